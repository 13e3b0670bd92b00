// The tiles from which a player can enter or use another tile.
#pragma once

#include "map/tile_graph.h"

// Returns true if a player on `origin` is at the right height to use the adjacent tile `target`.
// A switch is usable at any height.
bool can_use_tile(const struct level *level, struct tile_position origin,
                  struct tile_position target);

// As can_step_between(), but a door or a pushwall at `target` must also be usable from `origin`.
bool can_enter_tile(const struct level *level, struct tile_position origin,
                    struct tile_position target);

// Stores the tiles on which a player has reached `placement` in `positions`, and returns how many
// there are. They may be solid or out of bounds.
int get_access_tiles(const struct level *level, const struct placement *placement,
                     struct tile_position positions[DIRECTION_COUNT]);

// Returns the tile whose neighbours `bfs` is testing, for a filter that depends on both tiles.
static inline struct tile_position bfs_get_last_visited(const struct bfs *bfs)
{
    return bfs_get_position(bfs, bfs->visited_count - 1);
}

static inline double get_headroom(const struct level *level, struct tile_position position)
{
    return get_ceiling_height(level, position) - get_base_floor_height(level, position);
}

// Returns true if `shape` is never entered, so that its value in the floor layer is its top.
static inline bool is_permanent_wall(enum tile_shape shape)
{
    return shape == SHAPE_VOID || (shape_is_wall(shape) && shape != SHAPE_FALSE_WALL);
}

static inline bool is_ceiling_below_floor(const struct level *level, struct tile_position position)
{
    return !is_permanent_wall(get_shape_at(&level->tiles, position)) &&
           get_headroom(level, position) < 0;
}
