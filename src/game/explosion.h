// Splash damage from kegs, sappers and shells.
#pragma once

#include "game/world.h"

constexpr double MAX_EXPLOSION_RADIUS = 2.6;

struct explosion_info {
    int damage;    // at the centre
    double radius; // in tiles; 0 for an entity type that does not explode
};

extern const struct explosion_info explosion_table[KIND_COUNT];

// Damages every entity within the radius and line of sight of `source`. That includes the player
// who owns `source`, but not that player's teammates.
void explode_entity(struct world *world, const struct entity *source);

// Starts the fuse of `explosive`. Its damage is credited to `attacker`.
void ignite_explosive(struct entity *explosive, struct participant attacker);
void update_explosive(struct world *world, struct entity *explosive);
