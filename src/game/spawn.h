// Selects the position at which a player enters the world.
#pragma once

#include "game/world.h"

// Both move the entity of `slot` to a position that overlaps no living player. They return false,
// and do not move it, if no reachable position is free.
[[nodiscard]] bool place_player_at_safest_spawn(struct world *world, int slot);
[[nodiscard]] bool place_player_near_team(struct world *world, int slot);
