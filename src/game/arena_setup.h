// Adapts any level for deathmatch.
#pragma once

#include "game/world.h"

// Replaces the exits with walls, activates all triggers, and adds the spawn points and items that
// the level lacks.
void prepare_arena(struct world *world);
