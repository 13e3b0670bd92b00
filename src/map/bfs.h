// Breadth-first search over tiles, for reachability, pathfinding and sound propagation.
#pragma once

#include "map/level.h"

struct bfs {
    struct tile_grid marks; // 0 if unreached, otherwise 1 + distance % BFS_DISTANCE_MODULUS
    uint32_t *queue;        // all reached tiles in order of distance, packed as y << 16 | x
    int visited_count, reached_count, capacity;
};

// Allocates a search over a grid of the size of `tiles`. The search stops after it has reached
// `capacity` tiles, which bounds its cost. The caller releases it with bfs_free().
void bfs_init(struct bfs *bfs, const struct tile_grid *tiles, size_t capacity);
void bfs_free(struct bfs *bfs);

// Resets the search in time proportional to the number of reached tiles.
void bfs_clear(struct bfs *bfs);

// Enqueues `position` at distance 0, unless it is out of bounds or already reached.
void bfs_add_source(struct bfs *bfs, struct tile_position position);

// Sets `*direction` to a step from `position` toward a source; `preferred_direction` breaks ties.
// Returns false if `position` is a source or has not been reached.
bool bfs_find_direction_to_source(const struct bfs *bfs, struct tile_position position,
                                  enum direction preferred_direction, enum direction *direction);

constexpr int BFS_DISTANCE_MODULUS = 255;

static inline bool bfs_has_reached(const struct bfs *bfs, struct tile_position position)
{
    return get_tile_at(&bfs->marks, position) != 0;
}

static inline struct tile_position bfs_get_position(const struct bfs *bfs, int index)
{
    return (struct tile_position){(int)(bfs->queue[index] & 0xffff),
                                  (int)(bfs->queue[index] >> 16)};
}

// Returns the number of steps from a source to `position`, modulo BFS_DISTANCE_MODULUS, or -1 if it
// has not been reached.
static inline int bfs_get_distance(const struct bfs *bfs, struct tile_position position)
{
    return get_tile_at(&bfs->marks, position) - 1;
}

static inline void bfs_enqueue_tile(struct bfs *bfs, struct tile_position position, uint8_t mark)
{
    bfs->marks.data[tile_grid_get_index(&bfs->marks, position)] = mark;
    bfs->queue[bfs->reached_count++] = (uint32_t)position.y << 16 | (uint32_t)position.x;
}

// Returns the mark of the tiles that are one step farther than `position`.
static inline uint8_t bfs_get_next_mark(const struct bfs *bfs, struct tile_position position)
{
    return (uint8_t)(get_tile_at(&bfs->marks, position) % BFS_DISTANCE_MODULUS + 1);
}

static inline bool bfs_can_enqueue(const struct bfs *bfs, struct tile_position position)
{
    return tile_grid_contains(&bfs->marks, position) && !bfs_has_reached(bfs, position) &&
           bfs->reached_count < bfs->capacity;
}

// Returns true if the search may enter `position`.
typedef bool bfs_tile_filter(const void *context, struct tile_position position);

// Dequeues one tile into `*visited_position` and enqueues its neighbours that `filter` accepts.
// Returns false if the queue is empty. It is inline so that `filter` can be inlined too.
static inline bool bfs_visit_next(struct bfs *bfs, bfs_tile_filter *filter, const void *context,
                                  struct tile_position *visited_position)
{
    if (bfs->visited_count == bfs->reached_count)
        return false;
    const struct tile_position position = bfs_get_position(bfs, bfs->visited_count++);
    const uint8_t mark = bfs_get_next_mark(bfs, position);
    for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        const struct tile_position neighbour = step_tile_position(position, direction);
        if (bfs_can_enqueue(bfs, neighbour) && filter(context, neighbour))
            bfs_enqueue_tile(bfs, neighbour, mark);
    }
    *visited_position = position;
    return true;
}

static inline void bfs_visit_all(struct bfs *bfs, bfs_tile_filter *filter, const void *context)
{
    for (struct tile_position position; bfs_visit_next(bfs, filter, context, &position);) {
    }
}

// A connected region, as a range of `bfs.queue`.
struct bfs_region {
    int first_index, tile_count;
};

// Visits every connected region of tiles that `filter` accepts, and returns the largest.
static inline struct bfs_region bfs_find_largest_region(struct bfs *bfs, bfs_tile_filter *filter,
                                                        const void *context)
{
    struct bfs_region largest_region = {0, 0};
    for (struct tile_position position = {0, 0}; position.y < bfs->marks.height; position.y++) {
        for (position.x = 0; position.x < bfs->marks.width; position.x++) {
            if (bfs_has_reached(bfs, position) || !filter(context, position))
                continue;
            const int first_index = bfs->reached_count;
            bfs_add_source(bfs, position);
            bfs_visit_all(bfs, filter, context);
            if (bfs->reached_count - first_index > largest_region.tile_count)
                largest_region = (struct bfs_region){first_index, bfs->reached_count - first_index};
        }
    }
    return largest_region;
}

// A bfs_tile_filter whose context `tiles` is a `struct tile_grid`.
static inline bool is_passable_tile(const void *tiles, struct tile_position position)
{
    return shape_is_passable(get_shape_at(tiles, position));
}
