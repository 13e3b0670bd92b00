// Parses the text of a map and captures the diagnostics, for the parser tests.
#pragma once

#include "map/parse.h"

struct parse_result {
    bool is_valid;
    struct level level;
    char *messages;
    char *tile_string; // the tiles, one character each, with '/' after each row
};

// The result is static, and is valid until the next call of either function.
const struct parse_result *parse_test_map(const char *text);
const struct parse_result *parse_test_map_with_options(const char *text,
                                                       struct parse_options options);
