// Runs the autopilot through levels, for the tests and the benchmark.
#pragma once

#include "ai/autopilot.h"
#include "campaign/campaign.h"

// Models a human player: a reaction time of 1/3 s, an aim error of up to 11 degrees, 25% of
// projectiles not dodged, and a delay of up to 1/3 s between shots.
extern const struct handicap human_handicap;

// Ticks `world` until the level ends or the autopilot is stuck, and returns the outcome. Aborts if
// a command turns by more than TURN_PER_TICK.
enum outcome run_autopilot(struct world *world, struct handicap handicap);

struct autopilot_statistics {
    int attempt_count, death_count, stall_count;
    int total_health, total_ammo; // sums over the attempts that were won
};

// Plays the whole episode `seed_count` times, retrying a level after a death, and returns the
// totals. `level_statistics`, if not nullptr, accumulates one element for each level.
struct autopilot_statistics run_autopilot_episodes(enum difficulty difficulty,
                                                   struct handicap handicap, int seed_count,
                                                   struct autopilot_statistics *level_statistics);
