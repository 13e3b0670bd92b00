#include "game/enemy_leap.h"

#include "game/collision.h"
#include "game/enemy_attack.h"
#include "game/enemy_movement.h"
#include "game/pathfinding.h"
#include "game/raycast.h"
#include "game/terrain.h"
#include "game/walkability.h"

// In tiles.
constexpr int MAX_LEAP_DISTANCE = 12;
constexpr double MAX_LEAP_RISE = 3.0;
constexpr double MAX_BARRIER_HEIGHT = 0.5; // above the higher end of a leap

// The costs of a destination, relative to one tile of error in `landing_distance`.
constexpr double COST_PER_HEIGHT_ERROR = 5.0;
constexpr double COST_PER_LEAP_DISTANCE = 0.15;

constexpr int PATH_SAMPLES_PER_TILE = 4;
constexpr double GRAVITY_PER_TICK = GRAVITY / (TICK_RATE * TICK_RATE);
constexpr double ARC_GRAVITY_FACTOR = 0.4; // keeps the arc within the vertical field of view

// A key carrier leaps only along a level floor, so that it cannot fall where its key is lost.
static bool can_leap_over(const struct world *world, const struct entity *enemy,
                          struct tile_position tile, double max_end_z)
{
    const double floor_z = get_floor_height(world, tile);
    if (is_key_carrier(enemy) &&
        (floor_z != enemy->z || shape_is_hazard(get_shape_at(&world->tiles, tile))))
        return false;
    return !is_tile_blocking(world, tile) && floor_z <= max_end_z + MAX_BARRIER_HEIGHT &&
           max_double(floor_z, max_end_z) + ACTOR_HEIGHT <= get_ceiling_height(world->level, tile);
}

static bool can_leap_to(const struct world *world, const struct entity *enemy, struct vec3 end)
{
    const struct vec offset = vec_subtract(end.xy, enemy->position);
    const int sample_count = 1 + (int)(vec_get_length(offset) * PATH_SAMPLES_PER_TILE);
    if (vec_get_length(offset) > MAX_LEAP_DISTANCE || end.z - enemy->z > MAX_LEAP_RISE)
        return false;
    for (int i = 1; i <= sample_count; i++) {
        const struct vec point =
            vec_add(enemy->position, vec_scale(offset, (double)i / sample_count));
        if (!can_leap_over(world, enemy, get_tile_position(point), max_double(enemy->z, end.z)))
            return false;
    }
    return true;
}

static double get_landing_cost(const struct entity *enemy, const struct entity *target,
                               struct vec3 end)
{
    const struct attack *attack = get_current_attack(enemy);
    return fabs(vec_get_distance(end.xy, target->position) - attack->landing_distance) +
           COST_PER_HEIGHT_ERROR * fabs(end.z - target->z - attack->landing_height) +
           COST_PER_LEAP_DISTANCE * vec_get_distance(end.xy, enemy->position);
}

// A destination has a line of sight to the target and a path to a player.
void select_leap_destination(struct world *world, struct entity *enemy)
{
    const struct entity *target = get_enemy_target(world, enemy);
    const struct tile_position origin = get_tile_position(enemy->position);
    find_waypoint_to_player(world, enemy->position, target->position); // updates the distance field
    enemy->leap_destination = origin;
    double min_cost = HUGE_VAL;
    for (int y = -MAX_LEAP_DISTANCE; y <= MAX_LEAP_DISTANCE; y++) {
        for (int x = -MAX_LEAP_DISTANCE; x <= MAX_LEAP_DISTANCE; x++) {
            const struct tile_position tile = {origin.x + x, origin.y + y};
            if (get_shape_at(&world->tiles, tile) != SHAPE_FLOOR ||
                !bfs_has_reached(&world->player_distance_field, tile))
                continue;
            const struct vec3 end = get_point_above_floor(world, get_tile_centre(tile), 0);
            const double cost = get_landing_cost(enemy, target, end);
            if (cost < min_cost && can_leap_to(world, enemy, end) &&
                has_line_of_sight(world, (struct vec3){end.xy, end.z + CHEST_HEIGHT},
                                  get_eye_point(target))) {
                min_cost = cost;
                enemy->leap_destination = tile;
            }
        }
    }
}

// The velocity is recomputed in each tick, so a leap that a wall or a ceiling deflects still ends
// at its destination.
bool update_leap(struct world *world, struct entity *enemy)
{
    const struct vec3 end =
        is_tile_blocking(world, enemy->leap_destination)
            ? get_point_above_floor(world, enemy->position, 0)
            : get_point_above_floor(world, get_tile_centre(enemy->leap_destination), 0);
    const int ticks = max_int(enemy->timer_ticks, 1);
    const struct vec step = vec_scale(vec_subtract(end.xy, enemy->position), 1.0 / ticks);
    const double rise =
        (end.z - enemy->z) / ticks + ARC_GRAVITY_FACTOR * GRAVITY_PER_TICK * (ticks - 1) / 2;
    force_move_actor(world, enemy, (struct vec3){vec_add(enemy->position, step), enemy->z + rise});
    if (ticks == 1)
        try_place_actor(world, enemy, enemy->position);
    // `rise` includes gravity, so this cancels the acceleration in apply_terrain_effects().
    enemy->vertical_speed = ticks > 1 && world->level->heights ? GRAVITY_PER_TICK : 0;
    return ticks == 1;
}
