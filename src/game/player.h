// Applies a player's command: turning, movement, pickups, the weapon and the use key.
#pragma once

#include "game/raycast.h"

constexpr double WALK_SPEED = 3.8; // tiles per second
constexpr double BACKWARD_SPEED_FACTOR = 0.75;
constexpr double SNAP_DEGREES = 2.0;

void apply_player_command(struct world *world, int slot, const struct command *command);

// Returns the door, switch, pushwall or exit that the use key of `actor` would activate. `is_found`
// is false in the result if there is none.
struct ray_hit find_use_target(const struct world *world, const struct entity *actor);

// As find_use_target(), but within `range` tiles instead of the range of the use key.
struct ray_hit find_usable_tile(const struct world *world, const struct entity *actor,
                                double range);
