#include "game/world.h"

#include <stdlib.h>

#include "base/memory.h"
#include "game/door.h"
#include "game/enemy.h"
#include "game/entity.h"
#include "game/explored_tiles.h"
#include "game/explosion.h"
#include "game/game_rules.h"
#include "game/lift.h"
#include "game/pickup.h"
#include "game/player.h"
#include "game/player_slot.h"
#include "game/projectile.h"
#include "game/pushwall.h"
#include "game/terrain.h"

// These tile counts bound the cost of a tick on any map.
constexpr int DISTANCE_FIELD_CAPACITY = 16384;
constexpr int SCRATCH_BFS_CAPACITY = 1024;

static struct entity make_entity_from_placement(const struct world *world,
                                                const struct placement *placement)
{
    return (struct entity){.kind = placement->definition.kind,
                           .position = get_tile_centre(placement->position),
                           .z = get_floor_height(world, placement->position),
                           .heading = get_direction_heading(placement->definition.facing),
                           .note_index = placement->definition.note_index,
                           .trigger_id = placement->definition.trigger_id,
                           .health = has_flag(placement->definition.kind, FLAG_EXPLOSIVE)};
}

static bool is_enabled_by_rules(const struct world *world, const struct tile_definition *definition)
{
    return definition->min_difficulty <= world->rules.difficulty &&
           !(get_game_mode(world)->uses_arenas && has_flag(definition->kind, FLAG_CAMPAIGN_ONLY));
}

static void add_enemies(struct world *world)
{
    for (int i = 0; i < world->level->placement_count; i++) {
        const struct placement *placement = &world->level->placements[i];
        if (has_role(placement->definition.kind, ROLE_ENEMY) &&
            is_enabled_by_rules(world, &placement->definition)) {
            init_enemy(world, add_entity(world, make_entity_from_placement(world, placement)),
                       &placement->definition);
            world->total.kill_count++;
        }
    }
}

static void add_doors_and_objects(struct world *world)
{
    for (int i = 0; i < world->level->placement_count; i++) {
        const struct placement *placement = &world->level->placements[i];
        const enum entity_role role = entity_kinds[placement->definition.kind].role;
        if (role == ROLE_DOOR) {
            add_door(world, placement);
        } else if (role == ROLE_PUSHWALL) {
            world->total.secret_count++;
        } else if (has_flag(placement->definition.kind, FLAG_MAP_OBJECT) &&
                   is_enabled_by_rules(world, &placement->definition)) {
            add_entity(world, make_entity_from_placement(world, placement));
            world->total.treasure_count += is_treasure(placement->definition.kind);
        }
    }
}

void world_init(struct world *world, const struct level *level, struct rules rules, uint64_t seed)
{
    *world = (struct world){
        .level = level,
        .rules = rules,
        .random_state = seed,
        .tiles = tile_grid_copy(&level->tiles),
        .explored_tiles = allocate_array(get_explored_bitmap_size(&level->tiles), 1),
        .spatial_buckets = allocate_array((size_t)SPATIAL_HASH_SIDE * SPATIAL_HASH_SIDE,
                                          sizeof *world->spatial_buckets),
        .is_distance_field_stale = true,
    };
    clear_entities(world);
    init_lifts(world);
    bfs_init(&world->player_distance_field, &world->tiles, DISTANCE_FIELD_CAPACITY);
    bfs_init(&world->scratch_bfs, &world->tiles, SCRATCH_BFS_CAPACITY);
    add_entity(world, make_entity_from_placement(
                          world, &level->start)); // reserves index 0 for the first player
    add_enemies(world);
    add_doors_and_objects(world);
    get_game_mode(world)->hooks->prepare_level(world);
    remove_entity(world, &world->entities[0]);
    finish_entity_updates(world);
}

void world_free(struct world *world)
{
    bfs_free(&world->player_distance_field);
    bfs_free(&world->scratch_bfs);
    void *const allocations[] = {world->spawn_points,       world->spatial_buckets,
                                 world->pending_entities,   world->actor_indices,
                                 world->pushwalls,          world->doors,
                                 world->position_histories, world->entities,
                                 world->explored_tiles,     world->lifts,
                                 world->tiles.data};
    for (int i = 0; i < COUNT_OF(allocations); i++)
        free(allocations[i]);
    *world = (struct world){};
}

void world_tick(struct world *world, const struct command commands[MAX_PLAYERS])
{
    if (world->outcome != OUTCOME_PLAYING)
        return;
    world->tick++;
    // The update order rotates, so that no slot always wins a simultaneous exchange of shots.
    for (int i = 0; i < MAX_PLAYERS; i++) {
        const int slot = (world->tick + i) % MAX_PLAYERS;
        if (is_slot_occupied(world, slot))
            update_player_slot(world, slot, &commands[slot]);
    }
    update_doors(world);
    update_pushwalls(world);
    update_lifts(world);
    for (int i = 0; i < world->actor_count; i++) {
        struct entity *actor = &world->entities[world->actor_indices[i]];
        if (has_role(actor->kind, ROLE_ENEMY))
            update_enemy(world, actor);
        else if (has_role(actor->kind, ROLE_PROJECTILE))
            update_projectile(world, actor);
        else if (has_flag(actor->kind, FLAG_EXPLOSIVE))
            update_explosive(world, actor);
        else if (has_flag(actor->kind, FLAG_POWER_UP))
            announce_power_up(world, actor);
        else if (actor->health == 0)
            update_dead_player(world, actor);
        if (has_flag(actor->kind, FLAG_MOBILE))
            apply_terrain_effects(world, actor);
    }
    finish_entity_updates(world);
    update_outcome(world);
}

int find_player_slot(const struct world *world, uint64_t player_id)
{
    for (int slot = 0; slot < MAX_PLAYERS; slot++)
        if (is_slot_occupied(world, slot) && get_player_id(world, slot) == player_id)
            return slot;
    return NO_INDEX;
}

const struct player_identity *find_player_identity(const struct world *world, uint64_t player_id)
{
    const int slot = find_player_slot(world, player_id);
    if (slot != NO_INDEX)
        return &world->players[slot].identity;
    for (int i = 0; i < world->former_player_count; i++)
        if (world->former_players[i].id == player_id)
            return &world->former_players[i];
    return nullptr;
}

void emit_event(struct world *world, struct event event)
{
    event.tick = world->tick;
    const int slot = find_player_slot(world, event.source.player_id);
    if (slot != NO_INDEX)
        event.weapon = world->players[slot].weapon;
    event_log_add(&world->events, event);
}

void emit_entity_event(struct world *world, enum event_kind kind, const struct entity *source,
                       const struct entity *target)
{
    emit_event(world, (struct event){.kind = kind,
                                     .position = (source ? source : target)->position,
                                     .z = (source ? source : target)->z,
                                     .source = get_participant(source),
                                     .target = get_participant(target)});
}
