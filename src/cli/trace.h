// The per-tick log of --trace.
#pragma once

#include "game/world.h"

// Writes a tab-separated line with the time in milliseconds and the x, y, heading and health of the
// player in `slot`. Does nothing if `trace_file` is nullptr.
void trace_tick(FILE *trace_file, const struct world *world, int slot, double time_seconds);
