// Generates small maps with random heights, for property tests.
#pragma once

#include <stdint.h>

// Returns the text of a valid map with both layers, lifts, lava, a jump pad and two teleporters. It
// may have warnings. The caller frees it.
[[nodiscard]] char *create_random_layered_map(uint64_t seed);
