// Detects design defects in a syntactically valid map.
#pragma once

#include "base/diagnostics.h"
#include "map/level.h"

struct height_layers;

// Reports warnings to `diagnostics` for doors without jambs, locks that cannot be opened, dead
// ends, and unreachable exits, pickups, pushwalls and trigger sources in `level`. `layers` is the
// source of its heights, or nullptr.
void validate_level(const struct level *level, const struct height_layers *layers,
                    struct diagnostics *diagnostics);
