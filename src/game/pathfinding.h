// Computes the enemies' waypoints from a breadth-first distance field.
#pragma once

#include "game/world.h"

// Returns the next waypoint of an actor at `start` toward the nearest living player, from one
// cached distance field that all enemies share. The route follows the tile graph and avoids lava.
// If there is none, the waypoint is `target`, unless a ledge or a hazard is in that direction. The
// waypoint is exactly `start` if the actor must stand still, as it must for a lift.
struct vec find_waypoint_to_player(struct world *world, struct vec start, struct vec target);
