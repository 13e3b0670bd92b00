// The scene behind the title menu: a castle, seen from a camera that drifts from side to side.
#pragma once

#include "campaign/campaign.h"

// The caller owns the result.
[[nodiscard]] struct campaign *create_backdrop_campaign(void);

// Returns the command that moves the backdrop's viewer at `tick`.
struct command get_backdrop_command(int tick);
