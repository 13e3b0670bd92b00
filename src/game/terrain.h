// What the floor under an actor does to it: gravity, lava, jump pads and teleporters.
#pragma once

#include "game/world.h"

constexpr double GRAVITY = 18.0; // tiles per second squared

// Applies one tick of those effects to `actor`, which is a player or an enemy, alive or dead.
void apply_terrain_effects(struct world *world, struct entity *actor);

// Returns a point on the floor that supports `actor`, or at which its flight ends. An item dropped
// there does not fall from the ledge on which `actor` stands.
struct vec3 find_drop_point(const struct world *world, const struct entity *actor);
