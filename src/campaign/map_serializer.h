// Serializes a parsed map for saves and snapshots, in a format that is independent of the map
// parsers.
#pragma once

#include "campaign/campaign.h"

void serialize_map(FILE *stream, const struct map *map);

// Consumes one map from `*input`. Returns nullptr if the text is invalid. The caller releases the
// result with map_free().
[[nodiscard]] struct map *deserialize_map(struct span *input);
