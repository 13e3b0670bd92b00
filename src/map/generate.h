// The procedural level generator, which outputs the native map format.
#pragma once

#include <stdint.h>

#include "base/file_buffer.h"

constexpr int MIN_GENERATED_SIDE = 24;
constexpr int DEFAULT_GENERATED_WIDTH = 48;
constexpr int DEFAULT_GENERATED_HEIGHT = 36;

struct generator_parameters {
    uint64_t seed;
    int width, height; // from MIN_GENERATED_SIDE to MAX_MAP_SIDE
    int depth;         // from 0; greater values add more and stronger enemies
};

// Returns the map text, which depends only on `parameters`. The caller releases it with
// file_buffer_free().
[[nodiscard]] struct file_buffer generate_map(struct generator_parameters parameters);
