#include "game/lift.h"

#include "base/memory.h"
#include "game/collision.h"
#include "game/enemy.h"
#include "game/entity.h"

constexpr double LIFT_SPEED = 2.0 / TICK_RATE; // tiles per tick
constexpr double NUDGE_DISTANCE = 0.04;        // per tick, for an actor that obstructs a lift
constexpr int BOARDING_TICKS = 24;
constexpr int DWELL_TICKS = 2 * TICK_RATE; // at an end, while somebody may yet board or leave

void init_lifts(struct world *world)
{
    const struct level *level = world->level;
    if (level->lift_count > 0)
        world->lifts = allocate_array((size_t)level->lift_count, sizeof *world->lifts);
    for (int i = 0; i < level->lift_tile_count; i++) {
        const struct tile_heights heights = get_tile_heights(level, level->lift_tiles[i].position);
        world->lifts[level->lift_tiles[i].lift_index] =
            (struct lift){.height = heights.floor * HEIGHT_UNIT,
                          .lower_height = heights.floor * HEIGHT_UNIT,
                          .upper_height = heights.raised_floor * HEIGHT_UNIT};
    }
}

// Returns nullptr if there is no lift at `tile`.
static struct lift *find_lift(const struct world *world, struct tile_position tile)
{
    return get_shape_at(&world->tiles, tile) == SHAPE_LIFT
               ? &world->lifts[get_lift_index(world->level, tile)]
               : nullptr;
}

static bool is_moving(const struct lift *lift)
{
    return lift->height != get_lift_target_height(lift);
}

bool can_board_or_leave_lift(const struct world *world, const struct entity *actor,
                             struct tile_position tile)
{
    const struct lift *own_lift = find_lift(world, get_tile_position(actor->position));
    const struct lift *next_lift = find_lift(world, tile);
    const bool is_drop = actor->z - get_floor_height(world, tile) > STEP_HEIGHT;
    const bool is_level_soon =
        (own_lift && own_lift != next_lift && !own_lift->is_raised && is_moving(own_lift)) ||
        (next_lift && next_lift->is_raised && is_moving(next_lift));
    return can_actor_enter_tile(world, actor, tile) && !(is_drop && is_level_soon);
}

// Records that an actor waits beside `lift` on a floor at `z`.
static void call_lift(struct lift *lift, double z)
{
    const bool needs_lower_end =
        z + STEP_HEIGHT < lift->upper_height && z + STEP_HEIGHT >= lift->lower_height;
    const bool needs_upper_end =
        z + STEP_HEIGHT >= lift->upper_height && z - STEP_HEIGHT > lift->lower_height;
    lift->sensors.has_near_caller |= lift->is_raised ? needs_upper_end : needs_lower_end;
    lift->sensors.has_far_caller |= lift->is_raised ? needs_lower_end : needs_upper_end;
}

// A lift does not raise an actor into the ceiling of an adjacent tile. It stops, and nudges the
// actor toward the centre of the actor's own tile.
static void check_headroom(struct world *world, struct entity *actor, struct lift *lift)
{
    if (!lift->is_raised || !is_moving(lift) ||
        min_double(lift->height + LIFT_SPEED, lift->upper_height) + ACTOR_HEIGHT <=
            get_vertical_span(world, actor->position).ceiling + HEIGHT_EPSILON)
        return;
    lift->sensors.is_obstructed = true;
    const struct vec offset =
        vec_subtract(get_tile_centre(get_tile_position(actor->position)), actor->position);
    move_actor(
        world, actor,
        vec_scale(offset, NUDGE_DISTANCE / max_double(vec_get_length(offset), NUDGE_DISTANCE)));
}

static void sense_actor(struct world *world, struct entity *actor)
{
    const struct tile_position actor_tile = get_tile_position(actor->position);
    const struct lift *own_lift = find_lift(world, actor_tile);
    const bool can_call =
        is_grounded(actor) && (has_role(actor->kind, ROLE_PLAYER) || enemy_is_alert(actor));
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            const struct tile_position tile = {actor_tile.x + x, actor_tile.y + y};
            struct lift *lift = find_lift(world, tile);
            if (lift && lift == own_lift && is_standing_on_tile(world, actor))
                lift->sensors.has_rider = true;
            else if (lift && can_call)
                call_lift(lift, actor->z);
            if (lift && overlaps_tile(actor->position, tile))
                check_headroom(world, actor, lift);
        }
    }
}

static bool should_depart(const struct lift *lift)
{
    if (lift->has_rider)
        return lift->rest_ticks >= (lift->has_delivered ? DWELL_TICKS : BOARDING_TICKS);
    return lift->sensors.has_far_caller &&
           (!lift->sensors.has_near_caller || lift->rest_ticks >= DWELL_TICKS);
}

static void update_lift(struct lift *lift)
{
    if (lift->has_rider != lift->sensors.has_rider && !lift->sensors.is_obstructed) {
        lift->has_rider = lift->sensors.has_rider;
        lift->has_delivered = false;
        lift->rest_ticks = 0;
    }
    if (is_moving(lift) && !lift->sensors.is_obstructed) {
        lift->height = clamp_double(get_lift_target_height(lift), lift->height - LIFT_SPEED,
                                    lift->height + LIFT_SPEED);
        lift->has_delivered = lift->has_rider;
        lift->rest_ticks = 0;
        return;
    }
    lift->rest_ticks = min_int(lift->rest_ticks + 1, DWELL_TICKS);
    if (is_moving(lift) ? lift->rest_ticks == DWELL_TICKS : should_depart(lift))
        lift->is_raised = !lift->is_raised;
}

// Raises the actors that overlap `tile`, and keeps the objects on it at its height.
static void carry_entities(struct world *world, struct tile_position tile, double height)
{
    for (struct entity_iterator iterator = iterate_nearby_entities(tile, 1);
         get_next_entity(world, &iterator);) {
        struct entity *entity = &world->entities[iterator.index];
        if (has_role(entity->kind, ROLE_PICKUP) &&
            are_tile_positions_equal(get_tile_position(entity->position), tile))
            entity->z = height;
        else if (has_flag(entity->kind, FLAG_MOBILE) && overlaps_tile(entity->position, tile))
            entity->z = max_double(entity->z, height);
    }
}

void update_lifts(struct world *world)
{
    const struct level *level = world->level;
    if (!world->lifts)
        return;
    for (int i = 0; i < world->actor_count; i++) {
        struct entity *actor = &world->entities[world->actor_indices[i]];
        if (has_flag(actor->kind, FLAG_MOBILE) && is_entity_alive(world, actor))
            sense_actor(world, actor);
    }
    for (int i = 0; i < level->lift_count; i++) {
        struct lift *lift = &world->lifts[i];
        const double previous_height = lift->height;
        const bool was_moving = is_moving(lift);
        update_lift(lift);
        lift->sensors = (struct lift_sensors){};
        lift->has_moved = lift->height != previous_height;
        lift->has_started = !was_moving && is_moving(lift);
    }
    for (int i = 0; i < level->lift_tile_count; i++) {
        const struct tile_position tile = level->lift_tiles[i].position;
        struct lift *lift = &world->lifts[level->lift_tiles[i].lift_index];
        if (lift->has_moved)
            carry_entities(world, tile, lift->height);
        if (lift->has_started)
            emit_event(world, (struct event){.kind = EVENT_LIFT,
                                             .position = get_tile_centre(tile),
                                             .z = lift->height,
                                             .source = {.kind = KIND_LIFT}});
        lift->has_started = false;
    }
}
