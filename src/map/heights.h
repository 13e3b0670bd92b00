// Floor, ceiling and wall heights: the layer values of a map, and the heights derived from them.
#pragma once

#include "base/geometry.h"
#include "map/level.h"

// Heights are in tiles, and a layer gives them in units.
constexpr double HEIGHT_UNIT = 0.25;
constexpr int MAX_HEIGHT_UNITS = 35;
constexpr double STEP_HEIGHT = HEIGHT_UNIT; // the greatest rise that an actor can walk up
constexpr double ACTOR_HEIGHT = 1.0;        // the headroom that an actor needs
constexpr double SKY_HEIGHT = 64.0;         // the ceiling of a tile under open sky

// A layer value is one of these, or the result of make_layer_value().
constexpr uint8_t LAYER_DEFAULT = 0;
constexpr uint8_t LAYER_SKY = 255;

static inline uint8_t make_layer_value(int height_units)
{
    return (uint8_t)(height_units + 1);
}

// Returns the height units of `layer_value`, which must not be LAYER_SKY. The default is 0.
static inline int get_layer_units(uint8_t layer_value)
{
    return max_int(layer_value - 1, 0);
}

// A height code is HEIGHT_CODE_SKY, or a number of units, optionally with the bit that adds the
// level's wall height, which need not be a whole number of units. A floor never has that bit.
constexpr uint8_t HEIGHT_CODE_PLUS_WALL = 64;
constexpr uint8_t HEIGHT_CODE_SKY = 128;

static inline double get_wall_height(const struct level *level)
{
    return level->wall_height > 0 ? level->wall_height : DEFAULT_WALL_HEIGHT;
}

// Returns true if the default ceiling of `level` is open sky.
static inline bool has_default_sky(const struct level *level)
{
    return level->theme == THEME_GARDEN && level->ceiling_rgb == NO_RGB;
}

static inline double decode_height(const struct level *level, uint8_t height_code)
{
    if (height_code < HEIGHT_CODE_PLUS_WALL)
        return height_code * HEIGHT_UNIT;
    return height_code == HEIGHT_CODE_SKY
               ? SKY_HEIGHT
               : (height_code - HEIGHT_CODE_PLUS_WALL) * HEIGHT_UNIT + get_wall_height(level);
}

// A position that is out of bounds has the heights of a flat level.
static inline struct tile_heights get_tile_heights(const struct level *level,
                                                   struct tile_position position)
{
    if (level->heights && tile_grid_contains(&level->tiles, position))
        return level->heights[tile_grid_get_index(&level->tiles, position)];
    return (struct tile_heights){.ceiling = has_default_sky(level) ? HEIGHT_CODE_SKY
                                                                   : HEIGHT_CODE_PLUS_WALL,
                                 .top = HEIGHT_CODE_PLUS_WALL};
}

// Returns the floor height at `position` with every lift lowered; see also get_floor_height().
static inline double get_base_floor_height(const struct level *level, struct tile_position position)
{
    return level->heights ? get_tile_heights(level, position).floor * HEIGHT_UNIT : 0;
}

static inline double get_ceiling_height(const struct level *level, struct tile_position position)
{
    return decode_height(level, get_tile_heights(level, position).ceiling);
}

// Returns the index of the lift at `position`, which must be a SHAPE_LIFT tile.
int get_lift_index(const struct level *level, struct tile_position position);

// Derives the heights, lifts and links of `level` from its tiles, placements, layers and header.
// Call it once, when those are complete. A link source with no destination gets no link.
void resolve_heights(struct level *level);
