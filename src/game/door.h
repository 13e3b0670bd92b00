// Sliding doors.
#pragma once

#include "game/trigger.h"

constexpr int DOOR_SLIDE_TICKS = 30;
constexpr int DOOR_HOLD_TICKS = 5 * TICK_RATE;

void add_door(struct world *world, const struct placement *placement);

// Returns the door at `position`, which must be a door tile.
const struct door *get_door_at(const struct world *world, struct tile_position position);

// Opens and permanently unlocks the door at `position`. Returns false if it requires a key that is
// not in the bit set `keys`, or is a closed gate.
bool open_door(struct world *world, struct tile_position position, const struct entity *opener,
               unsigned keys);

void update_doors(struct world *world);

// Returns true if the tile at `position` is floor, or a door that can be opened with `keys`.
bool is_passable_with_keys(const struct world *world, struct tile_position position, unsigned keys);

static inline bool is_closed_gate(const struct world *world, const struct door *door)
{
    return !is_trigger_active(world, door->trigger_id);
}

static inline bool door_is_passable(const struct door *door)
{
    return door->open_progress >= DOOR_SLIDE_TICKS * 4 / 5;
}

// Returns a value from 0 (closed) to 1 (fully open).
static inline double door_get_open_fraction(const struct door *door)
{
    return (double)door->open_progress / DOOR_SLIDE_TICKS;
}
