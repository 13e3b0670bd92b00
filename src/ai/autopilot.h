// An AI player for campaigns. It knows the whole map, but acts only through commands, and turns at
// most TURN_PER_TICK.
#pragma once

#include "ai/autopilot_combat.h"
#include "ai/autopilot_goal.h"

struct autopilot {
    int slot;
    struct goal_selector goal_selector;
    struct path_follower path_follower;
    struct combat_state combat; // the caller may set `combat.handicap` after autopilot_init()
    int last_progress_tick;     // of the last kill, pickup, secret, switch or gate
    int last_busy_tick;         // the last at which it has a goal or is in combat
    int max_search_size;        // the largest tile count of any path search so far
    int next_plan_tick;
};

void autopilot_init(struct autopilot *autopilot, const struct world *world, int slot);
void autopilot_free(struct autopilot *autopilot);
struct command autopilot_get_command(struct autopilot *autopilot, const struct world *world);

// Returns true if it has long had nothing to do, or if the time since `last_progress_tick` far
// exceeds the duration of any planned path.
bool autopilot_is_stuck(const struct autopilot *autopilot, const struct world *world);
