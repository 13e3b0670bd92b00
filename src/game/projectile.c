#include "game/projectile.h"

#include "base/random.h"
#include "game/collision.h"
#include "game/damage.h"
#include "game/entity.h"
#include "game/explosion.h"
#include "game/raycast.h"

constexpr double PROXIMITY_FUSE_RADIUS =
    0.55; // comparable to the aim tolerance of a hitscan weapon
constexpr double MAX_AIM_SLOPE = 3.0;
constexpr double DAMAGE_ORIGIN_DISTANCE = 4.0; // tiles behind the point of impact
constexpr int APPROACH_STEP_DEGREES = 15;      // finds a direction even in a map of one row
constexpr double FALL_HEIGHT = 1.0; // keeps a falling projectile within the vertical field of view

const struct projectile_info projectile_table[KIND_COUNT] = {
    [KIND_BOLT] = {.speed = 5.5,
                   .lifetime_ticks = 4 * TICK_RATE,
                   .min_damage = 13,
                   .max_damage = 20},
    [KIND_FIREBALL] = {.speed = 4.2,
                       .lifetime_ticks = 5 * TICK_RATE,
                       .min_damage = 10,
                       .max_damage = 16},
    [KIND_SHELL] = {.speed = 10, .lifetime_ticks = 80},
    [KIND_METEOR] = {.trajectory = TRAJECTORY_FALLING, .speed = 2.8, .lifetime_ticks = 72},
    [KIND_SHOCKWAVE] = {.trajectory = TRAJECTORY_GROUND,
                        .speed = 3.6,
                        .lifetime_ticks = 2 * TICK_RATE,
                        .min_damage = 12,
                        .max_damage = 18},
};

// Aims at the chest of `target` if it is in the line of fire, and otherwise from the eye at its
// head.
static void aim_vertically(const struct world *world, struct entity *projectile,
                           const struct entity *shooter, const struct entity *target)
{
    struct vec3 aim_point = {target->position, target->z + CHEST_HEIGHT};
    if (!has_line_of_sight(world, get_base_point(projectile), aim_point)) {
        projectile->z = get_eye_point(shooter).z;
        if (!has_line_of_sight(world, get_base_point(projectile), aim_point))
            aim_point.z = target->z + HEAD_HEIGHT;
    }
    const double slope =
        (aim_point.z - projectile->z) /
        max_double(vec_get_distance(shooter->position, target->position), ACTOR_RADIUS);
    projectile->vertical_speed = clamp_double(slope, -MAX_AIM_SLOPE, MAX_AIM_SLOPE) *
                                 projectile_table[projectile->kind].speed / TICK_RATE;
}

void launch_projectile(struct world *world, const struct entity *shooter, enum entity_kind kind,
                       double heading, const struct entity *target)
{
    struct entity projectile = {.kind = kind,
                                .position = shooter->position,
                                .z = shooter->z + CHEST_HEIGHT,
                                .heading = normalize_heading(heading),
                                .owner = get_participant(shooter)};
    if (target && world->level->heights && projectile_table[kind].trajectory == TRAJECTORY_STRAIGHT)
        aim_vertically(world, &projectile, shooter, target);
    queue_entity_spawn(world, projectile);
}

void drop_projectile(struct world *world, const struct entity *shooter, enum entity_kind kind,
                     struct vec3 point, double heading)
{
    const struct projectile_info *projectile_info = &projectile_table[kind];
    const double distance = projectile_info->speed * projectile_info->lifetime_ticks / TICK_RATE;
    for (int angle = 0; angle < 360; angle += APPROACH_STEP_DEGREES) {
        const struct vec start =
            vec_add(point.xy, vec_scale(get_heading_vector(heading + angle), distance));
        if (!tile_grid_contains(&world->tiles, get_tile_position(start)))
            continue;
        queue_entity_spawn(
            world, (struct entity){.kind = kind,
                                   .position = start,
                                   .z = point.z + CHEST_HEIGHT + FALL_HEIGHT,
                                   .vertical_speed = -FALL_HEIGHT / projectile_info->lifetime_ticks,
                                   .heading = normalize_heading(heading + angle + 180),
                                   .owner = get_participant(shooter)});
        return;
    }
}

// Returns true if `projectile` runs along the ground, at another height than `floor_z`.
static bool is_on_other_floor(const struct entity *projectile, double floor_z)
{
    return projectile_table[projectile->kind].trajectory == TRAJECTORY_GROUND &&
           fabs(projectile->z - CHEST_HEIGHT - floor_z) > STEP_HEIGHT / 2;
}

static struct entity *find_victim(const struct world *world, const struct entity *projectile)
{
    for (struct entity_iterator entity_iterator =
             iterate_nearby_entities(get_tile_position(projectile->position), 1);
         get_next_entity(world, &entity_iterator);) {
        struct entity *entity = &world->entities[entity_iterator.index];
        const bool is_opponent = !has_flag(entity->kind, FLAG_EXPLOSIVE) &&
                                 is_hostile_to(world, projectile->owner, entity);
        const double hit_radius = is_opponent && has_flag(projectile->kind, FLAG_PROXIMITY_FUSE)
                                      ? PROXIMITY_FUSE_RADIUS
                                      : PROJECTILE_HIT_RADIUS;
        if (entity->health > 0 && (is_opponent || has_flag(entity->kind, FLAG_EXPLOSIVE)) &&
            !is_on_other_floor(projectile, entity->z) &&
            vec3_get_distance(get_nearest_axis_point(entity, projectile->z),
                              get_base_point(projectile)) < hit_radius)
            return entity;
    }
    return nullptr;
}

static void update_colliding_projectile(struct world *world, struct entity *projectile)
{
    const struct projectile_info *projectile_info = &projectile_table[projectile->kind];
    const struct vec direction = get_heading_vector(projectile->heading);
    const double step_length = projectile_info->speed / TICK_RATE;
    const struct ray ray = {.origin = projectile->position,
                            .direction = direction,
                            .max_distance = step_length + WALL_IMPACT_OFFSET,
                            .tests_heights = true,
                            .origin_z = projectile->z,
                            .slope = projectile->vertical_speed / step_length};
    const struct ray_hit wall_hit = cast_ray(world, &ray);
    const struct vec3 damage_origin = get_ray_point(&ray, -DAMAGE_ORIGIN_DISTANCE);
    const struct vec3 end_point =
        get_ray_point(&ray, fmax(wall_hit.distance - WALL_IMPACT_OFFSET, 0));
    move_entity(world, projectile, end_point.xy);
    projectile->z = end_point.z;
    struct entity *victim = find_victim(world, projectile);
    if (!victim && !wall_hit.is_found &&
        !is_on_other_floor(projectile, get_floor_height(world, get_tile_position(end_point.xy))) &&
        ++projectile->timer_ticks < projectile_info->lifetime_ticks)
        return;
    if (explosion_table[projectile->kind].radius > 0) {
        explode_entity(world, projectile);
    } else if (victim) {
        const int damage = get_random_int(&world->random_state, projectile_info->min_damage,
                                          projectile_info->max_damage);
        apply_damage(world, victim,
                     (struct damage_info){.attacker = projectile->owner,
                                          .origin = damage_origin,
                                          .amount = damage,
                                          .cause = projectile->kind});
    } else if (wall_hit.is_found) {
        emit_miss_event(world, projectile, &wall_hit, end_point);
    }
    remove_entity(world, projectile);
}

static void update_falling_projectile(struct world *world, struct entity *projectile)
{
    const struct projectile_info *projectile_info = &projectile_table[projectile->kind];
    const struct vec position =
        vec_add(projectile->position, vec_scale(get_heading_vector(projectile->heading),
                                                projectile_info->speed / TICK_RATE));
    if (tile_grid_contains(&world->tiles, get_tile_position(position)))
        move_entity(world, projectile, position);
    projectile->z += projectile->vertical_speed;
    if (++projectile->timer_ticks < projectile_info->lifetime_ticks)
        return;
    explode_entity(world, projectile);
    remove_entity(world, projectile);
}

void update_projectile(struct world *world, struct entity *projectile)
{
    if (projectile_table[projectile->kind].trajectory == TRAJECTORY_FALLING)
        update_falling_projectile(world, projectile);
    else
        update_colliding_projectile(world, projectile);
}
