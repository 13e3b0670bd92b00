// A search of the tile graph that orders tiles by the number of lava tiles on the way, and then by
// the number of steps.
#pragma once

#include "game/world.h"

enum search_direction { FROM_SOURCE, TO_SOURCE };

struct route_search {
    struct bfs bfs;
    int *ranks; // per reached tile; one step nearer to the source, there is a tile of lower rank
    enum search_direction direction;
    int lava_count, max_lava_count; // `lava_count` is that of the latest visited tile
    int layer_start_index; // in `bfs.queue`, of the first tile with the current `lava_count`
};

// Each search reaches at most `max_tile_count` tiles. Release `search` with route_search_free().
void route_search_init(struct route_search *search, const struct world *world,
                       size_t max_tile_count);
void route_search_free(struct route_search *search);

// Enumerates the tiles whose route from or to `source` crosses at most `max_lava_count` lava tiles:
//     route_search_start(search, source, FROM_SOURCE, 0);

//     for (struct tile_position tile; route_search_visit_next(search, world, &tile);)
void route_search_start(struct route_search *search, struct tile_position source,
                        enum search_direction direction, int max_lava_count);
bool route_search_visit_next(struct route_search *search, const struct world *world,
                             struct tile_position *position);

// Continues `search` until it has reached `position`. Returns false if it cannot.
bool route_search_extend_to(struct route_search *search, const struct world *world,
                            struct tile_position position);

// Returns INT32_MAX if `position` has not been reached.
static inline int route_search_get_rank(const struct route_search *search,
                                        struct tile_position position)
{
    return bfs_has_reached(&search->bfs, position)
               ? search->ranks[tile_grid_get_index(&search->bfs.marks, position)]
               : INT32_MAX;
}
