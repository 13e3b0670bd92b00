// Predicts whether a level can still be won after a move that cannot be undone.
#pragma once

#include "game/world.h"

// Returns true if a player at `node` can reach an exit, after collecting keys and activating
// triggers in some order. It assumes that every pushwall can be moved.
bool is_winnable_from(const struct world *world, struct tile_position node);
