// The hooks that the rows of `game_modes` refer to.
#pragma once

#include "game/game_mode.h"

extern const struct game_mode_hooks cooperative_hooks;
extern const struct game_mode_hooks deathmatch_hooks;
