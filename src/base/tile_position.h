// Integer tile coordinates and compass directions. x grows east and y grows south; tile (0,0) is
// the first cell of the first row.
#pragma once

struct tile_position {
    int x, y;
};

// Ordered by heading: east is 0 degrees and south is 90.
enum direction { EAST, SOUTH, WEST, NORTH, DIRECTION_COUNT };

static inline struct tile_position step_tile_position(struct tile_position origin,
                                                      enum direction direction)
{
    return (struct tile_position){origin.x + (direction == EAST) - (direction == WEST),
                                  origin.y + (direction == SOUTH) - (direction == NORTH)};
}

static inline bool are_tile_positions_equal(struct tile_position a, struct tile_position b)
{
    return a.x == b.x && a.y == b.y;
}

// Compares in row-major order. Returns a negative, zero or positive value, as strcmp() does.
static inline int compare_tile_positions(struct tile_position a, struct tile_position b)
{
    return a.y != b.y ? a.y - b.y : a.x - b.x;
}

// Positive `quarter_turns` rotate clockwise.
static inline enum direction rotate_direction(enum direction direction, int quarter_turns)
{
    return (enum direction)(((int)direction + quarter_turns + DIRECTION_COUNT) % DIRECTION_COUNT);
}

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

static inline int clamp_int(int value, int min_value, int max_value)
{
    return max_int(min_value, min_int(value, max_value));
}
