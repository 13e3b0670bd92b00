#include "game/enemy_movement.h"

#include "base/memory.h"
#include "base/random.h"
#include "game/collision.h"
#include "game/door.h"
#include "game/entity.h"
#include "game/pathfinding.h"
#include "game/walkability.h"

constexpr int DETOUR_CHANCE_PERCENT = 5;
constexpr int MIN_DETOUR_TICKS = 8;
constexpr int MAX_DETOUR_TICKS = 24;
constexpr int MIN_DETOUR_DEGREES = 70;
constexpr double PATROL_SPEED_FACTOR = 0.5;
constexpr double PATROL_TURN_RADIUS = 0.35;
constexpr double DOOR_USE_RANGE = 0.8;
constexpr int FLOOR_SAMPLES_PER_TILE = 4;

void turn_enemy_toward(struct entity *enemy, struct vec point)
{
    const double max_turn_degrees =
        enemy_table[enemy->kind].turn_rate > 0 ? enemy_table[enemy->kind].turn_rate : 180;
    enemy->heading = normalize_heading(
        enemy->heading + clamp_double(get_relative_bearing(enemy->position, enemy->heading, point),
                                      -max_turn_degrees, max_turn_degrees));
}

static bool is_move_safe(const struct world *world, struct vec origin, struct vec destination)
{
    return are_tile_positions_equal(get_tile_position(origin), get_tile_position(destination)) ||
           is_lava_tile(world, get_tile_position(origin)) ||
           is_displacement_safe(world, get_point_above_floor(world, origin, 0),
                                vec_subtract(destination, origin));
}

// Returns the distance moved. `waypoint` is the next point of the path, whose tile may be a hazard
// or below a ledge, or nullptr if `enemy` is not following a path.
static double displace_enemy(struct world *world, struct entity *enemy, struct vec displacement,
                             const struct vec *waypoint)
{
    const struct vec3 origin = get_base_point(enemy);
    const bool has_teleported = enemy->has_teleported;
    const struct vec leading_edge =
        vec_add(origin.xy, vec_scale(displacement, ACTOR_RADIUS / vec_get_length(displacement)));
    if (!waypoint && !is_move_safe(world, origin.xy, leading_edge))
        return 0;
    const double distance = move_actor(world, enemy, displacement);
    // A collision can deflect the move, so its result is tested too.
    if (is_move_safe(world, origin.xy, enemy->position) ||
        (waypoint && are_tile_positions_equal(get_tile_position(*waypoint),
                                              get_tile_position(enemy->position))))
        return distance;
    move_entity(world, enemy, origin.xy);
    enemy->z = origin.z;
    enemy->has_teleported = has_teleported;
    return 0;
}

double move_enemy_safely(struct world *world, struct entity *enemy, struct vec displacement)
{
    return displace_enemy(world, enemy, displacement, nullptr);
}

// Moves `enemy` along the unit vector `direction`, with `waypoint` as in displace_enemy(). Returns
// false if it is blocked, unless by a door that it is opening.
static bool walk_enemy(struct world *world, struct entity *enemy, struct vec direction,
                       double speed_factor, const struct vec *waypoint)
{
    const struct enemy_info *enemy_info = &enemy_table[enemy->kind];
    const struct tile_position next_tile =
        get_tile_position(vec_add(enemy->position, vec_scale(direction, DOOR_USE_RANGE)));
    if (get_shape_at(&world->tiles, next_tile) == SHAPE_DOOR &&
        !door_is_passable(get_door_at(world, next_tile)) &&
        fabs(get_floor_height(world, next_tile) - enemy->z) <= STEP_HEIGHT) {
        const bool is_opening =
            enemy_info->opens_doors && open_door(world, next_tile, enemy, NO_KEY);
        enemy->walk_ticks = 0;
        return is_opening;
    }
    const double step_length =
        enemy_info->speed * get_phase_speed_factor(enemy) * speed_factor / TICK_RATE;
    if (displace_enemy(world, enemy, vec_scale(direction, step_length), waypoint) <
        step_length / 4) {
        enemy->walk_ticks = 0;
        return false;
    }
    enemy->walk_ticks = enemy->walk_ticks % enemy_info->walk_cycle_ticks + 1;
    return true;
}

static bool can_patrol_toward(const struct world *world, struct tile_position tile, double heading)
{
    const struct vec centre = get_tile_centre(tile);
    const struct vec next_point = vec_add(centre, get_heading_vector(heading));
    return is_passable_with_keys(world, get_tile_position(next_point), NO_KEY) &&
           can_step_between(world->level, tile, get_tile_position(next_point)) &&
           is_move_safe(world, centre, next_point);
}

// Moves forward, or in the direction of a patrol turn marker. At a wall, a ledge or a hazard, tries
// right, left and back, in that order.
void follow_patrol_route(struct world *world, struct entity *enemy)
{
    static const int turn_angles[] = {0, 90, -90, 180};
    const struct tile_position current_tile = get_tile_position(enemy->position);
    const struct vec centre_offset = vec_subtract(enemy->position, get_tile_centre(current_tile));
    const struct placement *marker = find_placement_at(world->level, current_tile);
    double heading = normalize_heading(45 * round(enemy->heading / 45));
    const bool is_past_centre =
        vec_get_dot_product(centre_offset, get_heading_vector(heading)) >= 0;
    if (is_past_centre && marker && has_role(marker->definition.kind, ROLE_PATROL_TURN) &&
        vec_get_length(centre_offset) < PATROL_TURN_RADIUS)
        heading =
            get_direction_heading(marker->definition.facing) + 45 * marker->definition.is_diagonal;
    double new_heading = heading;
    for (int i = 0; is_past_centre && i < COUNT_OF(turn_angles); i++) {
        new_heading = normalize_heading(heading + turn_angles[i]);
        if (can_patrol_toward(world, current_tile, new_heading))
            break;
    }
    if (!walk_enemy(world, enemy, get_heading_vector(new_heading), PATROL_SPEED_FACTOR, nullptr) &&
        is_sight_check_due(world, enemy))
        new_heading = normalize_heading(new_heading + 180);
    enemy->heading = new_heading;
}

// Two actors can deadlock in a doorway. A detour at a random time and heading resolves that.
static void try_start_detour(struct world *world, struct entity *enemy)
{
    if (!sample_probability(&world->random_state, DETOUR_CHANCE_PERCENT))
        return;
    enemy->heading =
        normalize_heading(enemy->heading + get_random_int(&world->random_state, MIN_DETOUR_DEGREES,
                                                          360 - MIN_DETOUR_DEGREES));
    enemy->detour_ticks = get_random_int(&world->random_state, MIN_DETOUR_TICKS, MAX_DETOUR_TICKS);
}

static bool is_one_way_step(const struct world *world, struct tile_position origin,
                            struct tile_position target)
{
    return get_shape_at(&world->tiles, target) == SHAPE_JUMP_PAD ||
           !can_step_between(world->level, target, origin);
}

void follow_path_to_target(struct world *world, struct entity *enemy)
{
    if (enemy->detour_ticks > 0) {
        enemy->detour_ticks--;
        walk_enemy(world, enemy, get_heading_vector(enemy->heading), 1, nullptr);
        return;
    }
    const struct vec target_position = get_enemy_target(world, enemy)->position;
    const struct vec waypoint = find_waypoint_to_player(world, enemy->position, target_position);
    const struct vec offset = vec_subtract(waypoint, enemy->position);
    const double length = vec_get_length(offset);
    const struct tile_position tile = get_tile_position(enemy->position);
    const bool has_path = bfs_has_reached(&world->player_distance_field, tile);
    const bool should_hold =
        length == 0 || enemy->flight_ticks > 0 ||
        (has_path
             ? is_key_carrier(enemy) && is_one_way_step(world, tile, get_tile_position(waypoint))
             : world->level->heights && !is_lava_tile(world, tile));
    turn_enemy_toward(enemy, enemy->sees_player || should_hold ? target_position : waypoint);
    if (should_hold)
        enemy->walk_ticks = 0;
    else if (!walk_enemy(world, enemy, vec_scale(offset, 1 / length), 1,
                         has_path ? &waypoint : nullptr) &&
             has_path)
        try_start_detour(world, enemy);
}

void step_backward(struct world *world, struct entity *enemy)
{
    walk_enemy(world, enemy, get_heading_vector(enemy->heading + 180), 1, nullptr);
}

bool has_continuous_floor(const struct world *world, const struct entity *enemy,
                          const struct entity *target)
{
    const struct vec offset = vec_subtract(target->position, enemy->position);
    const int sample_count = 1 + (int)(vec_get_length(offset) * FLOOR_SAMPLES_PER_TILE);
    double z = enemy->z;
    for (int i = 1; i < sample_count; i++) {
        const struct tile_position tile = get_tile_position(
            vec_add(enemy->position, vec_scale(offset, (double)i / sample_count)));
        const enum tile_shape shape = get_shape_at(&world->tiles, tile);
        if (!shape_is_passable(shape) ||
            are_tile_positions_equal(tile, get_tile_position(enemy->position)) ||
            are_tile_positions_equal(tile, get_tile_position(target->position)))
            continue;
        if (shape_is_hazard(shape) || fabs(get_floor_height(world, tile) - z) > STEP_HEIGHT)
            return false;
        z = get_floor_height(world, tile);
    }
    return fabs(target->z - z) <= STEP_HEIGHT;
}
