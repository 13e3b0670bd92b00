#include "game/arena_setup.h"

#include <stdlib.h>

#include "base/memory.h"
#include "game/entity.h"
#include "game/pickup.h"
#include "game/trigger.h"

constexpr int MIN_GENERATED_SPAWNS = 4;
constexpr int MAX_GENERATED_SPAWNS = 20;
constexpr int MAX_SPAWNS = 64;
constexpr int FIRST_POWER_UP_TICK = 45 * TICK_RATE;
constexpr int RETURN_SEARCH_CAPACITY = 65536;
constexpr int TILES_PER_SPAWN = 6;
constexpr int TILES_PER_ITEM_SET = 150;

// The tiles that are reachable from the start. On a large map, the capacity of `bfs` limits them to
// the nearest, so that players meet.
struct placement_area {
    const struct bfs *bfs;
    int *squared_distances; // per tile of `bfs`, to the nearest tile in use
};

static void mark_tile_used(const struct placement_area *area, struct tile_position used_tile)
{
    for (int i = 0; i < area->bfs->reached_count; i++) {
        const struct tile_position position = bfs_get_position(area->bfs, i);
        area->squared_distances[i] =
            min_int(area->squared_distances[i],
                    (position.x - used_tile.x) * (position.x - used_tile.x) +
                        (position.y - used_tile.y) * (position.y - used_tile.y));
    }
}

// Sets `*position` to the tile farthest from those in use, and marks it as used. Returns false if
// every tile was already in use.
static bool claim_farthest_tile(const struct placement_area *area, struct tile_position *position)
{
    int best_index = 0;
    for (int i = 1; i < area->bfs->reached_count; i++)
        best_index =
            area->squared_distances[i] > area->squared_distances[best_index] ? i : best_index;
    *position = bfs_get_position(area->bfs, best_index);
    const bool is_free = area->squared_distances[best_index] > 0;
    mark_tile_used(area, *position);
    return is_free;
}

static void add_spawn_point(struct world *world, const struct placement_area *area,
                            struct tile_position position)
{
    world->spawn_points =
        grow_array(world->spawn_points, world->spawn_point_count, sizeof position);
    world->spawn_points[world->spawn_point_count++] = position;
    mark_tile_used(area, position);
}

static void add_spawn_points(struct world *world, const struct placement_area *area)
{
    const struct level *level = world->level;
    for (int i = 0; i < level->placement_count && world->spawn_point_count < MAX_SPAWNS; i++)
        if (has_role(level->placements[i].definition.kind, ROLE_SPAWN))
            add_spawn_point(world, area, level->placements[i].position);
    const int target_count =
        world->spawn_point_count >= 2
            ? 0
            : clamp_int(1 + area->bfs->reached_count / TILES_PER_SPAWN,
                        world->spawn_point_count ? 0 : MIN_GENERATED_SPAWNS, MAX_GENERATED_SPAWNS);
    add_spawn_point(world, area, level->start.position);
    for (struct tile_position position;
         world->spawn_point_count < target_count && claim_farthest_tile(area, &position);)
        add_spawn_point(world, area, position);
}

static void add_missing_items(struct world *world, const struct placement_area *area)
{
    static const enum entity_kind required_items[] = {KIND_SCATTERGUN, KIND_REPEATER, KIND_AMMO,
                                                      KIND_BANDAGES,   KIND_MORTAR,   KIND_MAIL};
    bool is_present[KIND_COUNT] = {false};
    for (int i = 0; i < world->entity_count; i++) {
        const struct entity *entity = &world->entities[i];
        if (has_role(entity->kind, ROLE_PICKUP) &&
            bfs_has_reached(area->bfs, get_tile_position(entity->position))) {
            is_present[entity->kind] = true;
            mark_tile_used(area, get_tile_position(entity->position));
        }
    }
    struct tile_position position;
    for (int set_index = 0; set_index <= area->bfs->reached_count / TILES_PER_ITEM_SET; set_index++)
        for (int i = 0; i < COUNT_OF(required_items); i++)
            if (!is_present[required_items[i]] && claim_farthest_tile(area, &position))
                add_entity(world, (struct entity){.kind = required_items[i],
                                                  .position = get_tile_centre(position),
                                                  .z = get_floor_height(world, position)});
}

struct play_area_filter {
    const struct tile_grid *tiles;
    const struct bfs *return_search; // nullptr if every move can be reversed
};

static bool is_in_play_area(const void *context, struct tile_position position)
{
    const struct play_area_filter *filter = context;
    return is_passable_tile(filter->tiles, position) &&
           (!filter->return_search || bfs_has_reached(filter->return_search, position) ||
            shape_is_link_source(get_shape_at(filter->tiles, position)));
}

// Fills `bfs` with the tiles that a player can reach from the start, and return from.
static void find_play_area(const struct world *world, struct bfs *bfs)
{
    const struct level *level = world->level;
    struct bfs return_search;
    struct tile_position position;
    bfs_init(&return_search, &world->tiles, level->heights ? RETURN_SEARCH_CAPACITY : 1);
    bfs_add_source(&return_search, level->start.position);
    while (
        bfs_visit_predecessors(&return_search, level, is_passable_tile, &world->tiles, &position)) {
    }
    bfs_add_source(bfs, level->start.position);
    const struct play_area_filter filter = {&world->tiles,
                                            level->heights ? &return_search : nullptr};
    while (bfs_visit_successors(bfs, level, is_in_play_area, &filter, &position)) {
    }
    bfs_free(&return_search);
}

static void delay_power_ups(struct world *world)
{
    for (int i = 0; i < world->entity_count; i++)
        if (has_flag(world->entities[i].kind, FLAG_POWER_UP))
            world->entities[i].inactive_until_tick = FIRST_POWER_UP_TICK;
}

void prepare_arena(struct world *world)
{
    const struct level *level = world->level;
    for (int i = 0; i < level->placement_count; i++) {
        const struct tile_position position = level->placements[i].position;
        if (has_role(level->placements[i].definition.kind, ROLE_EXIT))
            set_tile_at(
                &world->tiles, position,
                make_tile(SHAPE_TORCH, get_tile_material(get_tile_at(&world->tiles, position))));
    }

    activate_triggers(world, ALL_TRIGGERS, NO_INDEX);
    struct bfs *bfs = &world->scratch_bfs;
    find_play_area(world, bfs);
    delay_power_ups(world);
    const struct placement_area area = {
        bfs, allocate_array((size_t)bfs->reached_count, sizeof *area.squared_distances)};
    for (int i = 0; i < bfs->reached_count; i++)
        area.squared_distances[i] =
            get_shape_at(&world->tiles, bfs_get_position(bfs, i)) == SHAPE_FLOOR ? INT32_MAX : 0;
    add_spawn_points(world, &area);
    add_missing_items(world, &area);
    free(area.squared_distances);
}
