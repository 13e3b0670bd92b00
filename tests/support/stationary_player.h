// Fights a boss with a player who turns and fires but never moves, to search for safe positions.
#pragma once

#include "game/world.h"

struct stationary_statistics {
    int fight_count, win_count;
    int min_boss_health; // at the end of any fight
};

// Fights the boss of `map_text` on NORMAL from every `tile_stride`th floor tile, once with each
// gun. The player starts with full health, armour and ammunition. The other enemies are removed,
// and the doors, gates and false walls are open.
struct stationary_statistics run_stationary_fights(const char *map_text, int tile_stride);
