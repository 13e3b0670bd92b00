// Random maps with heights, and the invariant that actors must keep on them.
#pragma once

#include "support/support.h"

// Returns the text of a valid map with random floors, ceilings, doors, keys, a gate, lifts, jump
// pads, teleporters, lava and items, and with enemies if `has_enemies`. Its exit may be
// unreachable;
// `*is_exit_reachable` is the validator's verdict. The caller frees the text.
[[nodiscard]] char *generate_height_map(uint64_t seed, bool has_enemies, bool *is_exit_reachable);

// Returns a living actor that is inside a solid tile, below a floor or above a ceiling, or nullptr.
const struct entity *find_misplaced_actor(const struct world *world);
