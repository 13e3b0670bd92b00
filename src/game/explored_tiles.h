// The bitmap of tiles that any player has seen. The simulation updates it, so the automap does not
// depend on the window size or on the rendered frames.
#pragma once

#include "game/world.h"

void explore_all_directions(struct world *world, const struct entity *viewer);

constexpr int IDLE_EXPLORE_INTERVAL_TICKS =
    9; // The view of an idle player rarely changes, so it is sampled only at this interval.

// Marks the tiles on a few rays from `viewer`. Successive ticks offset the rays to cover the view.
void explore_field_of_view(struct world *world, const struct entity *viewer);

static inline size_t get_explored_bitmap_size(const struct tile_grid *tiles)
{
    return tile_grid_get_area(tiles) / 8 + 1;
}

static inline bool is_index_explored(const struct world *world, size_t index)
{
    return world->explored_tiles[index / 8] >> index % 8 & 1;
}

static inline void mark_index_explored(struct world *world, size_t index)
{
    world->explored_tiles[index / 8] |= (uint8_t)(1U << index % 8);
}

static inline bool is_tile_explored(const struct world *world, struct tile_position position)
{
    return tile_grid_contains(&world->tiles, position) &&
           (get_game_mode(world)->reveals_map ||
            is_index_explored(world, tile_grid_get_index(&world->tiles, position)));
}
