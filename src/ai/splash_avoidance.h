// Predicts self-inflicted splash damage, for bots and the autopilot.
#pragma once

#include "game/raycast.h"

static inline struct vec3 get_chest_point(const struct entity *entity)
{
    return (struct vec3){entity->position, entity->z + CHEST_HEIGHT};
}

// Returns true if the explosion of a `kind` entity at `centre`, or a chain reaction from it, could
// reach `actor`.
bool is_in_explosion_range(const struct world *world, enum entity_kind kind, struct vec3 centre,
                           const struct entity *actor);

// Returns true if firing now would probably cause an explosion that damages the player in `slot`.
bool is_self_damage_likely(const struct world *world, int slot);
