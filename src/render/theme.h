// Level themes: light colours, and floor and ceiling patterns.
#pragma once

#include <stdint.h>

#include "map/tile_types.h"

enum floor_pattern { FLOOR_FLAGSTONES, FLOOR_CHEQUERS, FLOOR_BOARDS, FLOOR_GRASS };
enum ceiling_pattern { CEILING_VAULTS, CEILING_NIGHT_SKY };

// Colours are 0xRRGGBB. `shadow_rgb` and `fire_rgb` tint a surface without changing its brightness.
// A surface approaches `fog_rgb` with distance. The sky has `horizon_rgb` at the horizon.
struct theme_info {
    double ambient_intensity;
    uint32_t fog_rgb, shadow_rgb, fire_rgb, horizon_rgb;
    enum floor_pattern floor_pattern;
    uint32_t floor_rgb;
    enum ceiling_pattern ceiling_pattern;
    uint32_t ceiling_rgb;
};

extern const struct theme_info theme_table[THEME_COUNT];
extern const struct theme_info title_theme;
