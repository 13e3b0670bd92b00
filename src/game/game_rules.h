// Win and loss conditions, and the player ranking.
#pragma once

#include "game/world.h"

constexpr int DYING_TICKS = 100; // from the last player's death to the end of the level

// Long enough to reconnect after a dropped connection.
constexpr int LONG_ABSENCE_TICKS = 30 * TICK_RATE;

// Sets `world->outcome`. Called at the end of each tick.
void update_outcome(struct world *world);

// Schedules the end of the level, after `exit_delay_ticks` if several players are active.
void handle_exit_reached(struct world *world, struct tile_position exit_tile);

// Schedules the end of the level if it has no exit.
void handle_boss_death(struct world *world);

// Returns the ticks until the scheduled end of the level, or -1 if none is scheduled.
int get_remaining_ticks(const struct world *world);

// Fills `slots` with the occupied slot indices in rank order, and returns their count. In a
// competitive mode, players who have been absent for LONG_ABSENCE_TICKS rank below all others.
int rank_players(const struct world *world, int slots[MAX_PLAYERS]);

// Returns the slot of the player who wins a competitive round if it ends now. Returns NO_INDEX if
// the first two are tied on frags, if there is no opponent, or if every player has been absent for
// LONG_ABSENCE_TICKS.
int find_winner_slot(const struct world *world);

// Returns true if the first two players of the ranking are eligible to win and have equal frags.
bool is_round_tied(const struct world *world);
