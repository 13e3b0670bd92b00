#include "game/terrain.h"

#include "game/collision.h"
#include "game/damage.h"
#include "game/entity.h"
#include "game/jump_pad.h"

constexpr int LAVA_INTERVAL_TICKS = 12;
constexpr int LAVA_DAMAGE = 6;
constexpr int TELEFRAG_DAMAGE = 1000;

// An actor on the ground follows a step or a lift down without falling.
static void apply_gravity(const struct world *world, struct entity *actor)
{
    const double floor_z = get_vertical_span(world, actor->position).floor;
    const bool follows_floor =
        is_grounded(actor) && actor->z - floor_z <= STEP_HEIGHT + HEIGHT_EPSILON;
    actor->vertical_speed -= GRAVITY / (TICK_RATE * TICK_RATE);
    actor->z += actor->vertical_speed;
    if (follows_floor || actor->z <= floor_z) {
        actor->z = floor_z;
        actor->vertical_speed = 0;
    }
}

static void burn_actor(struct world *world, struct entity *actor)
{
    if (world->tick % LAVA_INTERVAL_TICKS == 0)
        apply_damage(world, actor,
                     (struct damage_info){.attacker = {.kind = KIND_LAVA},
                                          .origin = get_base_point(actor),
                                          .amount = LAVA_DAMAGE,
                                          .cause = KIND_LAVA,
                                          .ignores_shields = true});
}

static struct entity *find_next_occupant(const struct world *world,
                                         struct entity_iterator *iterator, struct vec3 point)
{
    while (get_next_entity(world, iterator)) {
        struct entity *entity = &world->entities[iterator->index];
        if (entity->health > 0 && vec_get_distance(entity->position, point.xy) < 2 * ACTOR_RADIUS &&
            fabs(entity->z - point.z) < ACTOR_HEIGHT)
            return entity;
    }
    return nullptr;
}

// An enemy waits until the destination is free. A player kills the opponents there, other than a
// boss, and shares the tile with any actor that remains.
static void teleport_actor(struct world *world, struct entity *actor,
                           struct tile_position destination)
{
    const struct vec3 arrival = get_point_above_floor(world, get_tile_centre(destination), 0);
    struct entity_iterator iterator = iterate_nearby_entities(destination, 1);
    for (struct entity *occupant; (occupant = find_next_occupant(world, &iterator, arrival));) {
        if (occupant == actor)
            continue;
        if (!has_role(actor->kind, ROLE_PLAYER))
            return;
        if (is_hostile_to(world, get_participant(actor), occupant) &&
            !has_flag(occupant->kind, FLAG_BOSS))
            apply_damage(world, occupant,
                         (struct damage_info){.attacker = get_participant(actor),
                                              .origin = arrival,
                                              .amount = TELEFRAG_DAMAGE,
                                              .cause = KIND_TELEPORTER,
                                              .ignores_shields = true});
    }
    emit_event(world, (struct event){.kind = EVENT_TELEPORT,
                                     .position = actor->position,
                                     .z = actor->z,
                                     .impact_position = arrival.xy,
                                     .impact_z = arrival.z,
                                     .source = get_participant(actor)});
    force_move_actor(world, actor, arrival);
    actor->has_teleported = true;
    reset_position_history(world, actor);
}

void apply_terrain_effects(struct world *world, struct entity *actor)
{
    if (!is_entity_active(world, actor))
        return;
    if (actor->flight_ticks > 0) {
        update_flight(world, actor);
        return;
    }
    if (world->level->heights)
        apply_gravity(world, actor);
    const struct tile_position tile = get_tile_position(actor->position);
    const enum tile_shape shape = get_shape_at(&world->tiles, tile);
    if (shape == SHAPE_FLOOR || actor->health == 0 || !is_standing_on_tile(world, actor))
        return;
    const struct tile_link *link = find_link(world->level, tile);
    if (shape == SHAPE_LAVA)
        burn_actor(world, actor);
    else if (link && shape == SHAPE_JUMP_PAD)
        start_flight(world, actor, link);
    else if (link && !actor->has_teleported)
        teleport_actor(world, actor, link->destination);
}

struct vec3 find_drop_point(const struct world *world, const struct entity *actor)
{
    if (actor->flight_ticks > 0)
        return get_point_above_floor(
            world, get_tile_centre(follow_link(world->level, actor->jump_pad)), 0);
    const struct tile_position actor_tile = get_tile_position(actor->position);
    struct vec3 point = get_point_above_floor(world, actor->position, 0);
    for (int y = -1; y <= 1 && world->level->heights; y++) {
        for (int x = -1; x <= 1; x++) {
            const struct tile_position tile = {actor_tile.x + x, actor_tile.y + y};
            if (overlaps_tile(actor->position, tile) &&
                shape_is_floor(get_shape_at(&world->tiles, tile)) &&
                get_floor_height(world, tile) > point.z)
                point = get_point_above_floor(world, get_tile_centre(tile), 0);
        }
    }
    return point;
}
