// The interface between visibility.c and the column tracer.
#pragma once

#include "base/memory.h"
#include "render/renderer.h"

// Offsets from `renderer->stale_stamp` in `visibility_stamps`.
constexpr int STAMP_SEARCHED = 1; // the tile's sprites have been collected
// A ray has entered the tile, and its neighbours have been searched.
constexpr int STAMP_TRAVERSED = 2;

// Returns `array` with capacity for an element at index `count`, and updates `*capacity`.
static inline void *reserve_element(void *array, int count, int *capacity, size_t element_size)
{
    return count < *capacity ? array : grow_array(array, (*capacity)++, element_size);
}

// Returns the plane kind of the floor at `position`, whose tile has `shape`.
static inline enum plane_kind get_floor_kind(const struct renderer *renderer,
                                             struct tile_position position, enum tile_shape shape)
{
    static const enum plane_kind feature_kinds[SHAPE_COUNT] = {[SHAPE_LAVA] = PLANE_LAVA,
                                                               [SHAPE_LIFT] = PLANE_LIFT,
                                                               [SHAPE_JUMP_PAD] = PLANE_JUMP_PAD,
                                                               [SHAPE_TELEPORTER] =
                                                                   PLANE_TELEPORTER};
    const bool *landing_tiles = renderer->level_summary.landing_tiles;
    if (landing_tiles && shape == SHAPE_FLOOR &&
        landing_tiles[tile_grid_get_index(&renderer->world->tiles, position)])
        return PLANE_LANDING;
    return feature_kinds[shape] ? feature_kinds[shape] : PLANE_FLOOR;
}

static inline bool is_tile_traversed(const struct renderer *renderer, struct tile_position tile)
{
    return renderer->visibility_stamps[tile.y - renderer->visibility_origin.y]
                                      [tile.x - renderer->visibility_origin.x] ==
           renderer->stale_stamp + STAMP_TRAVERSED;
}

// Adds the sprites that can overlap `tile` to `renderer->visible_sprites`, and marks it as
// traversed.
void collect_nearby_sprites(struct renderer *renderer, struct tile_position tile);

// Assigns every cell to a plane or a face, and collects the sprites of the tiles that the rays
// enter.
void trace_columns(struct renderer *renderer);
