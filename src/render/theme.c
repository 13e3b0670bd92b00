#include "render/theme.h"

// clang-format off
const struct theme_info theme_table[THEME_COUNT] = {
    // ambient_intensity, fog_rgb, shadow_rgb, fire_rgb, horizon_rgb, floor pattern and RGB, ceiling
    // pattern and RGB
    [THEME_KEEP]    = {0.36, 0x181c30, 0x98a8e0, 0xffb868, 0x8c74a4, FLOOR_FLAGSTONES, 0x90989c, CEILING_VAULTS,    0x483830},
    [THEME_DUNGEON] = {0.36, 0x142028, 0x90acd8, 0xffa860, 0x588ca0, FLOOR_FLAGSTONES, 0x88949c, CEILING_VAULTS,    0x443830},
    [THEME_GARDEN]  = {0.31, 0x142034, 0x90ace0, 0xffc070, 0x6890b8, FLOOR_GRASS,      0x507c54, CEILING_NIGHT_SKY, 0x403c30},
    [THEME_LIBRARY] = {0.41, 0x201c2c, 0xa0acd8, 0xffc880, 0x7078b8, FLOOR_BOARDS,     0x9c9484, CEILING_VAULTS,    0x4c3424},
    [THEME_CRYPT]   = {0.35, 0x14182c, 0x90a4e4, 0xffb878, 0x6470b4, FLOOR_FLAGSTONES, 0x849498, CEILING_VAULTS,    0x443830},
    [THEME_THRONE]  = {0.36, 0x20182c, 0xa0a4d8, 0xffbc70, 0xb46878, FLOOR_CHEQUERS,   0x9c98a0, CEILING_VAULTS,    0x483434},
};

const struct theme_info title_theme = {0.42, 0x283464, 0x8094e8, 0xffc078, 0x6c68a8, FLOOR_FLAGSTONES, 0x909098, CEILING_NIGHT_SKY, 0x000000};
// clang-format on
