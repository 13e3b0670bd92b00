#include "ai/splash_avoidance.h"

#include "game/collision.h"
#include "game/damage.h"
#include "game/entity.h"
#include "game/explosion.h"
#include "game/projectile.h"
#include "game/raycast.h"
#include "game/weapon.h"

static double get_distance_to_actor(struct vec3 point, const struct entity *actor)
{
    return vec3_get_distance(point, get_nearest_axis_point(actor, point.z));
}

bool is_in_explosion_range(const struct world *world, enum entity_kind kind, struct vec3 centre,
                           const struct entity *actor)
{
    if (get_distance_to_actor(centre, actor) < explosion_table[kind].radius + ACTOR_RADIUS)
        return true;
    // Assume that a chain reaction reaches any explosive within three radii of `centre`.
    for (struct entity_iterator entity_iterator = iterate_nearby_entities(
             get_tile_position(actor->position), 1 + (int)MAX_EXPLOSION_RADIUS);
         get_next_entity(world, &entity_iterator);) {
        const struct entity *entity = &world->entities[entity_iterator.index];
        const double radius = explosion_table[entity->kind].radius;
        if (has_flag(entity->kind, FLAG_EXPLOSIVE) &&
            get_distance_to_actor(get_chest_point(entity), actor) < radius &&
            get_distance_to_actor(centre, entity) < 3 * radius)
            return true;
    }
    return false;
}

bool is_self_damage_likely(const struct world *world, int slot)
{
    const struct entity *shooter = get_player_entity(world, slot);
    const struct entity *target = find_weapon_target(world, slot);
    if (target && has_flag(target->kind, FLAG_EXPLOSIVE))
        return is_in_explosion_range(world, target->kind, get_chest_point(target), shooter);
    const struct weapon_info *weapon = &weapon_table[world->players[slot].weapon];
    if (explosion_table[weapon->projectile].radius == 0)
        return false;
    const double max_distance =
        target ? vec_get_distance(target->position, shooter->position) : weapon->range;
    // A shell that has a target is aimed over the steps on its way, and any other flies level.
    const struct ray ray = {
        .origin = shooter->position,
        .direction = get_heading_vector(get_projectile_heading(shooter, target)),
        .max_distance = max_distance,
        .tests_heights = !target,
        .origin_z = get_chest_point(shooter).z,
        .slope = target ? (target->z - shooter->z) / max_double(max_distance, ACTOR_RADIUS) : 0};
    return is_in_explosion_range(
        world, weapon->projectile,
        get_ray_point(&ray, cast_ray(world, &ray).distance - PROJECTILE_HIT_RADIUS), shooter);
}
