// The held weapons, seen from behind. They are at a fixed distance, so they are drawn cell by cell.
#pragma once

#include "map/tile_types.h"
#include "render/canvas.h"

enum weapon_size { WEAPON_SMALL, WEAPON_LARGE, WEAPON_SIZE_COUNT };

// A bitmap is a string of newline-terminated rows of colour codes, where '.' is transparent. Its
// middle column is below the crosshair.
struct weapon_art {
    const char *const *bitmaps;                             // indexed by `enum weapon_size`
    const char *const *flash_bitmaps;                       // likewise; nullptr for no muzzle flash
    int attack_ticks;                                       // the duration of the attack frame
    struct tile_position attack_offsets[WEAPON_SIZE_COUNT]; // in cells, right and down
};

extern const struct weapon_art weapon_art[WEAPON_COUNT];

constexpr char OUTLINE_COLOUR_CODE = 'k';
constexpr char AURA_COLOUR_CODE = '0'; // the outline of a weapon while the rune is active

// Returns the colours of `colour_code`. If `has_rune`, metal is replaced with the rune's hue.
struct text_style get_weapon_style(enum colour_depth colour_depth, char colour_code, bool has_rune);
// Returns the glyph that represents `colour_code` without background colours.
char get_weapon_glyph(char colour_code);
