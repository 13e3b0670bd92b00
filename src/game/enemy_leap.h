// A boss's leap, which carries it over ledges and lava to a tile near its target.
#pragma once

#include "game/world.h"

constexpr int LEAP_TICKS = 54;

// Sets `leap_destination` to the tile that best fits the `landing_distance` and `landing_height` of
// the current attack, or to the enemy's own tile if it can reach no other.
void select_leap_destination(struct world *world, struct entity *enemy);

// Advances a leap by one tick. `timer_ticks` is the number of ticks that remain, including this
// one. Returns true if `enemy` has landed.
bool update_leap(struct world *world, struct entity *enemy);
