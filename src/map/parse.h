// Detects the format of a map's text, and parses it into a validated level.
#pragma once

#include "map/formats/level_builder.h"

// Parses `text` into `level`, and reports every problem to `diagnostics`. `text` must be a subrange
// of `diagnostics->text`. On success, the caller releases `level` with level_free(). On an error,
// returns false and leaves nothing to free.
[[nodiscard]] bool parse_level(struct level *level, struct span text, struct parse_options options,
                               struct diagnostics *diagnostics);

// Consumes and returns the text of the first level in `*input`. In a file with several levels, each
// starts with a header.
struct span consume_level_text(struct span *input);
