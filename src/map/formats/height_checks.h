// Detects the errors that involve several tiles or layers of a map with heights or links.
#pragma once

#include "map/formats/height_layers.h"

// Reports an error for each unmatched link, obstructed jump and actor without headroom in the
// finished `level`, and for the first ceiling that is below its floor. `layers` is its source.
void check_heights(const struct level *level, const struct height_layers *layers,
                   struct diagnostics *diagnostics);
