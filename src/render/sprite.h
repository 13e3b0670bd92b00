// Sprite drawing: vector shapes at any scale, or hand-drawn bitmaps when the sprite is small.
#pragma once

#include "render/renderer.h"
#include "render/vector_shape.h"

constexpr int MAX_LAYERS = 15;
constexpr int SHADOW_LEVELS = 4; // light levels between the base tone and the shadow tone

struct sprite_layer {
    const struct vector_shape *shapes;
    int x, y; // offset, in multiples of ART_UNIT
    bool is_mirrored;
    bool is_snapped;     // the origin moves to a sample's centre, which keeps a face symmetric
    int8_t light_offset; // added to the light level
    struct vec x_axis, y_axis; // rotate and scale the shapes; both are zero for the identity
};

// A bitmap is a string of newline-terminated rows. The left half of a row holds the glyphs, and the
// right half their palette indices: a lowercase letter sets the background of a dark glyph, an
// uppercase letter sets the foreground, and '.' is transparent. A sprite with a contour is shaded
// from left to right. In others, the last of three or more equal letters has the shadow tone.
struct sprite {
    struct sprite_layer layers[MAX_LAYERS]; // back to front
    const char *const *bitmaps; // by ascending height, nullptr-terminated; may be nullptr
    const char *palette_swaps;  // (source, replacement) pairs of palette indices; may be nullptr
    bool is_mirrored;
    bool has_contour;            // emphasized by a dark border, or without colours by reverse video
    uint8_t glyph_palette_index; // replaces the dark glyphs of bitmaps, unless it is PALETTE_NONE
    uint8_t player_palette_index; // replaces 'b', unless it is PALETTE_NONE
};

// The position, scale and lighting of a sprite on the canvas.
struct sprite_transform {
    double centre_column, base_row; // canvas position of the sprite's origin
    double scale;                   // rows per tile; the columns per tile are twice this
    double vertical_scale;          // additional factor for the height; 0 means 1
    double depth;                   // walls at a smaller depth occlude the sprite
    struct shade shade;
    // A bitmap is drawn at its full height in each column in which any of its rows is visible.
    bool disables_row_clipping;
};

// Draws `sprite`, depth-tested per column against the walls, and returns its bounds.
struct rectangle draw_sprite(struct renderer *renderer, const struct sprite *sprite,
                             const struct sprite_transform *transform);

// Scales the brightness of the background of `cell` by `factor`, if background colours are in use.
void darken_cell(const struct render_settings *settings, struct cell *cell, double factor);

// One rasterized sample of a sprite before shading: a cell, or half a cell with STYLE_BLOCKS.
struct fragment {
    uint8_t palette_index;
    int8_t light_offset; // added to the light level
    bool is_contour;
    char glyph;                  // from a line or glyph primitive; 0 for none
    uint8_t glyph_palette_index; // PALETTE_NONE selects the default dark foreground
};

// A fragment buffer that covers `bounds` on the canvas, with `samples_per_row` fragments per cell.
struct raster {
    struct fragment *fragments;
    struct rectangle bounds;
    int samples_per_row;
};

// A bounding box in canvas coordinates.
struct sprite_extent {
    struct extent columns, rows;
};

// Returns the unclipped bounding box of the shapes of `sprite`.
struct sprite_extent get_sprite_extent(const struct sprite *sprite,
                                       const struct sprite_transform *transform);
// Writes the shapes of `sprite` to `raster`, whose fragments must be zeroed.
void rasterize_sprite(const struct raster *raster, const struct sprite *sprite,
                      const struct sprite_transform *transform);
// Returns `palette_index` after the palette swaps and the player colour of `sprite` are applied.
int apply_palette_swaps(const struct sprite *sprite, int palette_index);

static inline struct fragment *raster_get_fragment(const struct raster *raster, int x, int y)
{
    return &raster->fragments[(y - raster->bounds.y * raster->samples_per_row) *
                                  raster->bounds.width +
                              x - raster->bounds.x];
}
