// The hostility test and damage application.
#pragma once

#include "game/raycast.h"
#include "game/world.h"

struct damage_info {
    struct participant attacker;
    struct vec3 origin;
    int amount;
    enum entity_kind cause; // the projectile or explosive, or KIND_UNKNOWN
    bool ignores_shields;   // true for explosions and pushwalls
};

static inline struct damage_info make_damage_info(const struct entity *attacker, int amount)
{
    return (struct damage_info){.attacker = get_participant(attacker),
                                .origin = get_base_point(attacker),
                                .amount = amount};
}

// Returns true if `attacker` may damage `entity`. Non-players are not hostile to each other, and
// the game mode decides between two players.
static inline bool is_hostile_to(const struct world *world, struct participant attacker,
                                 const struct entity *entity)
{
    if (!has_role(attacker.kind, ROLE_PLAYER) || !has_role(entity->kind, ROLE_PLAYER))
        return has_role(attacker.kind, ROLE_PLAYER) || has_role(entity->kind, ROLE_PLAYER);
    return get_game_mode(world)->hooks->are_opponents(world, attacker.player_id,
                                                      entity->owner.player_id);
}

constexpr double WALL_IMPACT_OFFSET = 0.02; // in tiles, from the impact point to the wall

static inline struct vec3 get_ray_point(const struct ray *ray, double distance)
{
    return (struct vec3){vec_add(ray->origin, vec_scale(ray->direction, distance)),
                         ray->origin_z + ray->slope * distance};
}

// Emits EVENT_MISS for a shot or projectile that hit `wall` at `impact_position`.
void emit_miss_event(struct world *world, const struct entity *shooter, const struct ray_hit *wall,
                     struct vec3 impact_position);

// Applies `damage` after scaling it for difficulty, perks and armour; an explosive is ignited
// instead. Requires `victim->health` > 0.
void apply_damage(struct world *world, struct entity *victim, struct damage_info damage);
