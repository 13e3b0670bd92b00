// The autopilot's selection of the next item, switch, enemy or exit to walk to.
#pragma once

#include "ai/path_follower.h"

struct goal_selector {
    struct route_search outward_search, return_search;
    int entity_index; // of the latest goal, or NO_INDEX if that was a tile
};

// Release `selector` with goal_selector_free().
void goal_selector_init(struct goal_selector *selector, const struct world *world);
void goal_selector_free(struct goal_selector *selector);

// Sets `*goal` to the nearest useful item, key carrier, switch, boss or unblocked exit for the
// player in `slot`, such that the level stays winnable. The fallbacks are a pushwall, an entity
// with an inactive trigger, and the boss despite low ammunition. Returns false if there is no goal.
bool select_goal(struct goal_selector *selector, const struct world *world, int slot,
                 struct goal *goal);
