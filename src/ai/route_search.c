#include "ai/route_search.h"

#include <stdlib.h>

#include "base/memory.h"
#include "game/door.h"
#include "game/walkability.h"

void route_search_init(struct route_search *search, const struct world *world,
                       size_t max_tile_count)
{
    *search = (struct route_search){
        .ranks = allocate_array(tile_grid_get_area(&world->tiles), sizeof *search->ranks)};
    bfs_init(&search->bfs, &world->tiles, max_tile_count);
}

void route_search_free(struct route_search *search)
{
    bfs_free(&search->bfs);
    free(search->ranks);
}

static void set_ranks(struct route_search *search, int first_index, int rank)
{
    const struct bfs *bfs = &search->bfs;
    for (int i = first_index; i < bfs->reached_count; i++)
        search->ranks[tile_grid_get_index(&bfs->marks, bfs_get_position(bfs, i))] = rank;
}

void route_search_start(struct route_search *search, struct tile_position source,
                        enum search_direction direction, int max_lava_count)
{
    search->direction = direction;
    search->max_lava_count = max_lava_count;
    search->lava_count = search->layer_start_index = 0;
    bfs_clear(&search->bfs);
    bfs_add_source(&search->bfs, source);
    set_ranks(search, 0, 0);
}

struct step_filter {
    const struct world *world;
    const struct route_search *search;
    bool allows_lava;
};

static inline bool is_tile_allowed(const void *context, struct tile_position position)
{
    const struct step_filter *filter = context;
    const struct world *world = filter->world;
    const enum tile_shape shape = get_shape_at(&world->tiles, position);
    return shape == SHAPE_DOOR   ? is_passable_with_keys(world, position, world->keys)
           : shape == SHAPE_LAVA ? filter->allows_lava
                                 : shape_is_floor(shape);
}

static inline bool is_step_allowed(const void *context, struct tile_position position)
{
    const struct step_filter *filter = context;
    const struct tile_position visited_tile = bfs_get_last_visited(&filter->search->bfs);
    return is_tile_allowed(context, position) &&
           (filter->search->direction == FROM_SOURCE
                ? can_open_if_door(filter->world, visited_tile, position)
                : can_open_if_door(filter->world, position, visited_tile));
}

static inline bool expand_next_tile(struct route_search *search, const struct world *world,
                                    bool allows_lava, struct tile_position *position)
{
    const struct step_filter filter = {world, search, allows_lava};
    if (!world->level->heights)
        return bfs_visit_next(&search->bfs, is_tile_allowed, &filter, position);
    return search->direction == TO_SOURCE
               ? bfs_visit_predecessors(&search->bfs, world->level, is_step_allowed, &filter,
                                        position)
               : bfs_visit_successors(&search->bfs, world->level, is_step_allowed, &filter,
                                      position);
}

// Expands the tiles of the current layer again, and so enqueues the lava tiles next to them.
static void start_next_layer(struct route_search *search, const struct world *world)
{
    struct bfs *bfs = &search->bfs;
    const int end_index = bfs->reached_count;
    bfs->visited_count = search->layer_start_index;
    for (struct tile_position position; bfs->visited_count < end_index;)
        expand_next_tile(search, world, true, &position);
    set_ranks(search, end_index, end_index); // no earlier tile has a rank above its index
    search->layer_start_index = end_index;
    search->lava_count++;
}

bool route_search_visit_next(struct route_search *search, const struct world *world,
                             struct tile_position *position)
{
    struct bfs *bfs = &search->bfs;
    if (bfs->visited_count == bfs->reached_count && search->lava_count < search->max_lava_count)
        start_next_layer(search, world);
    const int first_new_index = bfs->reached_count;
    if (!expand_next_tile(search, world, false, position))
        return false;
    set_ranks(search, first_new_index,
              search->ranks[tile_grid_get_index(&bfs->marks, *position)] + 1);
    return true;
}

bool route_search_extend_to(struct route_search *search, const struct world *world,
                            struct tile_position position)
{
    for (struct tile_position visited_position; !bfs_has_reached(&search->bfs, position);)
        if (!route_search_visit_next(search, world, &visited_position))
            return false;
    return true;
}
