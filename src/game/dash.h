// The dash: a fast movement over a fixed distance, followed by a cooldown.
#pragma once

#include "game/world.h"

constexpr double DASH_DISTANCE = 1.5; // in tiles
constexpr int DASH_TICKS = 10;
constexpr int DASH_COOLDOWN_TICKS = 2 * TICK_RATE; // includes the DASH_TICKS of movement

static inline bool is_dashing(const struct player *player)
{
    return player->dash_cooldown_ticks > DASH_COOLDOWN_TICKS - DASH_TICKS;
}

// Starts a dash along `direction`, unless the cooldown is running. If `direction` is zero, the dash
// goes to the player's right, or to the left if that side has more clearance.
void try_start_dash(struct world *world, int slot, struct vec direction);

// Returns the displacement for one tick of the dash of `player`.
struct vec get_dash_displacement(const struct player *player);
