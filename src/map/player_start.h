// Selects the start position and direction for a map that does not specify them.
#pragma once

#include "map/level.h"

// Sets `level->start` to the free tile nearest to the centroid of the largest region of plain
// floor, at its most frequent height. Returns false if there is no such tile.
[[nodiscard]] bool select_player_start(struct level *level);

// Returns the direction with the longest straight run of floor tiles from `origin`.
enum direction find_max_clearance_direction(const struct tile_grid *tiles,
                                            struct tile_position origin);
