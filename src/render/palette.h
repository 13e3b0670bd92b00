// Maps a palette index and a shade to a cell, for the current colour depth and theme.
#pragma once

#include "render/canvas.h"
#include "render/text_styles.h"
#include "render/theme.h"

// Sprites use the indices 'a' to 'z', so that bitmaps can be string literals; see `sprite_colours`.
enum palette_index : uint8_t {
    PALETTE_NONE,
    PALETTE_STONE,
    PALETTE_BRICK,
    PALETTE_PANEL,
    PALETTE_MOSS,
    PALETTE_MARBLE,
    PALETTE_TRIM, // the stone frame of a door or a window
    PALETTE_MORTAR,
    PALETTE_FLOOR,
    PALETTE_CEILING,
    PALETTE_SKY, // the last index of a large surface
    PALETTE_DOOR,
    PALETTE_IRON,
    PALETTE_CLOTH,
    PALETTE_BRASS,
    PALETTE_RED_BOOK,
    PALETTE_BLUE_BOOK,
    PALETTE_GREEN_BOOK,
    PALETTE_RECESS,
    PALETTE_EXIT,
    PALETTE_LAVA,
    PALETTE_MAGIC,        // teleporters and jump pads
    PALETTE_FIRST_PLAYER, // one index per player slot; the first sprite colour
    PALETTE_SIZE = 'z' + 1
};

struct palette_entry {
    uint32_t rgb;
    uint8_t ansi_colour;
    // Used without background colours. Ordered from dark to bright; a sprite colour has one glyph.
    char glyph_ramp[11];
    bool is_emissive;
};

extern const struct palette_entry sprite_colours[PALETTE_SIZE];

// Each light level has 10/9 of the intensity of the previous level.
constexpr int LIGHT_LEVEL_COUNT = 36;
constexpr int FULL_LIGHT_LEVEL = 29;
// A tint is a hue plus HUE_COUNT times a fog step. The hues of the light range in equal steps from
// TINT_FIRE to TINT_MOON, which is that of shadows. Fog does not affect sprites or emissive
// colours.
constexpr int HUE_COUNT = 7;
constexpr int FOG_STEP_COUNT = 6;
enum tint {
    TINT_FIRE,
    TINT_MIXED = HUE_COUNT / 2,
    TINT_MOON = HUE_COUNT - 1,
    TINT_COUNT = HUE_COUNT * FOG_STEP_COUNT
};

struct shade {
    int level;
    enum tint tint;
};

// A lazily filled cache of cells. Must be zero-initialized.
struct palette {
    struct render_settings settings;
    struct theme_info theme;
    struct cell cells[PALETTE_SIZE][TINT_COUNT][LIGHT_LEVEL_COUNT];
    struct cell textured_cells[PALETTE_FIRST_PLAYER][TINT_COUNT][LIGHT_LEVEL_COUNT];
};

// Stores `settings` and a copy of `theme`. Clears the cache if the colour depth or the theme's
// colours changed.
void palette_prepare(struct palette *palette, struct render_settings settings,
                     const struct theme_info *theme);
// Returns the cell for `palette_index` at `shade`, without using the cache.
struct cell palette_compute_cell(const struct palette *palette, int palette_index,
                                 struct shade shade);

static inline struct cell palette_get_cell(struct palette *palette, int palette_index,
                                           struct shade shade)
{
    struct cell *cell = &palette->cells[palette_index][shade.tint][shade.level];
    if (!cell->glyph)
        *cell = palette_compute_cell(palette, palette_index, shade);
    return *cell;
}

// Returns the result of palette_get_textured_cell(), without using the cache.
struct cell palette_compute_textured_cell(const struct palette *palette, int palette_index,
                                          struct shade shade);

// Like palette_get_cell(), but the foreground has a low contrast with the background, which suits
// dense glyphs. `palette_index` must not be a sprite colour.
static inline struct cell palette_get_textured_cell(struct palette *palette, int palette_index,
                                                    struct shade shade)
{
    struct cell *cell = &palette->textured_cells[palette_index][shade.tint][shade.level];
    if (!cell->glyph)
        *cell = palette_compute_textured_cell(palette, palette_index, shade);
    return *cell;
}

static inline struct shade adjust_shade(struct shade shade, int level_offset)
{
    return (struct shade){clamp_int(shade.level + level_offset, 0, LIGHT_LEVEL_COUNT - 1),
                          shade.tint};
}

// Returns a cell with `glyph` in the sprite colour `palette_index`. Keeps the background of
// `destination` if the contrast is sufficient, and otherwise uses a dark background.
struct cell palette_blend_glyph(struct palette *palette, int palette_index, struct shade shade,
                                int glyph, struct cell destination);

double get_light_intensity(int level); // returns 1 at FULL_LIGHT_LEVEL
