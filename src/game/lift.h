// Lifts: floors that carry actors between two heights.
#pragma once

#include "game/world.h"

// Allocates `world->lifts`, with every lift lowered.
void init_lifts(struct world *world);

void update_lifts(struct world *world);

static inline double get_lift_target_height(const struct lift *lift)
{
    return lift->is_raised ? lift->upper_height : lift->lower_height;
}

// Returns true if `actor` can step onto the adjacent `tile` now, and neither it nor `tile` is on a
// lift that is about to bring the two floors level. If it returns false at a lift, the actor waits.
bool can_board_or_leave_lift(const struct world *world, const struct entity *actor,
                             struct tile_position tile);
