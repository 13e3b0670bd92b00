#include "game/player.h"

#include "base/memory.h"
#include "game/collision.h"
#include "game/dash.h"
#include "game/door.h"
#include "game/enemy.h"
#include "game/explored_tiles.h"
#include "game/game_rules.h"
#include "game/pickup.h"
#include "game/pushwall.h"
#include "game/trigger.h"
#include "game/weapon.h"

constexpr double USE_RANGE = 2.5; // to the door panel, which is recessed by half a tile
constexpr double USE_HEIGHT = 1.5 * STEP_HEIGHT; // a ledge that blocks walking blocks the use key
constexpr double PUSHWALL_USE_RANGE = 1.2;
constexpr double EXIT_CONTACT_RANGE = ACTOR_RADIUS + 0.15; // without the use key

// Snaps the heading of `actor` to a compass direction within SNAP_DEGREES, unless that would cancel
// the whole turn of `turned_degrees`.
static void snap_heading(struct entity *actor, double turned_degrees)
{
    const double correction = get_heading_difference(
        actor->heading, get_direction_heading(get_nearest_direction(actor->heading)));
    const bool cancels_turn =
        correction * turned_degrees < 0 && fabs(correction) > fabs(turned_degrees) - 1e-9;
    if (fabs(correction) <= SNAP_DEGREES && !cancels_turn)
        actor->heading = get_direction_heading(get_nearest_direction(actor->heading));
}

static void turn_player(struct player *player, struct entity *actor, double degrees)
{
    if (degrees == 0 && player->turned_degrees == 0)
        return;
    if (degrees == 0)
        snap_heading(actor, player->turned_degrees);
    actor->heading = normalize_heading(actor->heading + degrees);
    player->turned_degrees = degrees == 0 ? 0 : player->turned_degrees + degrees;
}

static double decode_speed(int percent)
{
    return clamp_double((double)percent / FULL_SPEED_PERCENT, -1, 1);
}

static void move_player(struct world *world, int slot, const struct command *command)
{
    const struct player *player = &world->players[slot];
    struct entity *actor = get_player_entity(world, slot);
    const struct vec forward_axis = get_heading_vector(actor->heading);
    const double forward =
        decode_speed(command->forward) * (command->forward < 0 ? BACKWARD_SPEED_FACTOR : 1);
    const struct vec movement =
        vec_add(vec_scale(forward_axis, forward),
                vec_scale(vec_rotate_right(forward_axis), decode_speed(command->strafe)));
    const double magnitude = vec_get_length(movement);
    const double speed = WALK_SPEED * (100 + get_perk_amount(&world->rules, PERK_MOVE_SPEED)) / 100;
    if (command->should_dash)
        try_start_dash(world, slot, movement);
    const struct vec displacement =
        is_dashing(player) ? get_dash_displacement(player)
                           : vec_scale(movement, speed / TICK_RATE / fmax(magnitude, 1));
    const bool has_moved = (magnitude > 0 || is_dashing(player)) &&
                           move_actor(world, actor, displacement) > CONTACT_EPSILON;
    actor->walk_ticks = has_moved ? actor->walk_ticks % TICK_RATE + 1 : 0;
}

static bool is_tile_usable(const struct world *world, const struct entity *actor,
                           const struct ray_hit *hit)
{
    const enum tile_shape shape = get_tile_shape(hit->tile);
    if (shape != SHAPE_SWITCH &&
        fabs(get_floor_height(world, hit->tile_position) - actor->z) > USE_HEIGHT)
        return false;
    switch (shape) {
    case SHAPE_DOOR:
        return get_door_at(world, hit->tile_position)->open_ticks_remaining == 0;
    case SHAPE_PUSHWALL:
        return hit->distance <= PUSHWALL_USE_RANGE;
    case SHAPE_SWITCH:
        return !is_switch_active(world, hit->tile_position);
    case SHAPE_EXIT:
        return true;
    default:
        return false;
    }
}

struct gap_test {
    const struct world *world;
    double min_floor;
    bool has_gap;
};

static void test_for_gap(void *context, const struct ray_hit *entry)
{
    struct gap_test *test = context;
    test->has_gap |= entry->distance > 0 && shape_is_open(get_tile_shape(entry->tile)) &&
                     get_floor_height(test->world, entry->tile_position) < test->min_floor;
}

// Nothing is usable across a pit, so the use key reaches only what a player could walk up to.
struct ray_hit find_usable_tile(const struct world *world, const struct entity *actor, double range)
{
    static const double angle_offsets[] = {0, -15, 15, -30, 30};
    for (int i = 0; i < COUNT_OF(angle_offsets); i++) {
        struct gap_test gap_test = {world, actor->z - USE_HEIGHT, false};
        const struct ray ray = {.origin = actor->position,
                                .visit_tile = test_for_gap,
                                .context = &gap_test,
                                .direction = get_heading_vector(actor->heading + angle_offsets[i]),
                                .max_distance = range,
                                .stops_at_bars = true,
                                .tests_heights = true,
                                .origin_z = actor->z + USE_HEIGHT};
        const struct ray_hit hit = cast_ray(world, &ray);
        if (hit.is_found && !gap_test.has_gap && is_tile_usable(world, actor, &hit))
            return hit;
    }
    return (struct ray_hit){};
}

struct ray_hit find_use_target(const struct world *world, const struct entity *actor)
{
    return find_usable_tile(world, actor, USE_RANGE);
}

static void use_tile(struct world *world, const struct entity *actor, const struct ray_hit *hit)
{
    const enum tile_shape shape = get_tile_shape(hit->tile);
    if (shape == SHAPE_PUSHWALL) {
        start_pushwall(world, hit->tile_position, hit->entry_direction, actor);
    } else if (shape == SHAPE_SWITCH) {
        emit_entity_event(world, EVENT_SWITCH, actor, nullptr);
        activate_triggers(world, get_trigger_bit(get_switch_trigger_id(world, hit->tile_position)),
                          actor->player_slot);
    } else if (shape == SHAPE_EXIT && !find_living_boss(world)) {
        handle_exit_reached(world, hit->tile_position);
    } else if (shape == SHAPE_EXIT || !open_door(world, hit->tile_position, actor, world->keys)) {
        emit_entity_event(world, EVENT_LOCKED, actor, nullptr);
    }
}

void apply_player_command(struct world *world, int slot, const struct command *command)
{
    struct entity *actor = get_player_entity(world, slot);
    turn_player(&world->players[slot], actor,
                (double)clamp_int(command->turn, -MAX_TURN_PER_TICK, MAX_TURN_PER_TICK) /
                    TURN_UNITS_PER_DEGREE);
    move_player(world, slot, command);
    collect_pickups(world, slot);
    check_tripwires(world, actor);
    update_weapon(world, slot, command);
    if (!command_is_idle(command) || is_dashing(&world->players[slot]) ||
        world->tick % IDLE_EXPLORE_INTERVAL_TICKS == 0)
        explore_field_of_view(world, actor);
    if (!command->should_use && (command->forward <= 0 || !get_game_mode(world)->exits_on_contact))
        return;
    const struct ray_hit hit = find_use_target(world, actor);
    const bool is_touching_exit =
        get_tile_shape(hit.tile) == SHAPE_EXIT && hit.distance < EXIT_CONTACT_RANGE;
    if (hit.is_found && (command->should_use || is_touching_exit))
        use_tile(world, actor, &hit);
}
