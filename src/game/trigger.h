// Triggers, which link switches, tripwires and pickups to gates, false walls and dormant enemies.
#pragma once

#include "game/world.h"

// Activates the triggers in `trigger_mask`, a set of get_trigger_bit() values, unless they are
// already active. The enemies that this alerts target `slot`, which may be NO_INDEX.
void activate_triggers(struct world *world, unsigned trigger_mask, int slot);

void check_tripwires(struct world *world, const struct entity *actor);

// Returns the trigger ID of the switch at `position`, which must be a switch tile.
int get_switch_trigger_id(const struct world *world, struct tile_position position);

// Also returns true if `trigger_id` is 0, which means no trigger.
static inline bool is_trigger_active(const struct world *world, int trigger_id)
{
    return !(get_trigger_bit(trigger_id) & ~world->active_triggers);
}

static inline bool is_switch_active(const struct world *world, struct tile_position position)
{
    return is_trigger_active(world, get_switch_trigger_id(world, position));
}
