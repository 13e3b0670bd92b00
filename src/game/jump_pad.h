// The flight from a jump pad to its landing. It follows a fixed arc, so that it always arrives.
#pragma once

#include "game/world.h"

constexpr int MAX_FLIGHT_TICKS = 10 * TICK_RATE;

void start_flight(struct world *world, struct entity *actor, const struct tile_link *link);

// Advances the flight of `actor` by one tick. Requires `flight_ticks` > 0.
void update_flight(struct world *world, struct entity *actor);
