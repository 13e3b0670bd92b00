// Vector art: arrays of filled shapes, lines and glyphs, back to front and terminated by END.
// The polygons of a sprite may be concave; those of a decal must be convex.
// Coordinates are in multiples of ART_UNIT, with x from the centre and y up from the floor.
#pragma once

#include <stdint.h>

constexpr double ART_UNIT = 0.01; // in tiles

enum primitive_type : uint8_t {
    PRIMITIVE_END,
    PRIMITIVE_POLYGON,
    PRIMITIVE_ELLIPSE,
    PRIMITIVE_LINE,
    PRIMITIVE_GLYPH
};

enum shape_flags : uint8_t {
    FLAT = 0,
    SHADED = 1,   // the left side is lightened and the right side is darkened
    OUTLINED = 2, // in a decal, has an outline
    DETAIL = 4,   // culled unless the projected size is large
    DARK = 8,     // drawn at a lower light level
    PATCH = 16,   // a colour patch in a decal; culled at low detail levels unless it is wide
    LIGHT = 32,   // in a sprite, drawn at a higher light level
    FINE = 64,    // in a sprite, culled unless the projected size is about twice that for DETAIL
};

constexpr int MAX_VERTICES = 12;

struct vertex {
    int16_t x, y;
};

struct vector_shape {
    enum primitive_type type;
    // PALETTE_NONE makes a filled shape transparent, and gives a line or a glyph the default dark
    // foreground.
    uint8_t palette_index;
    uint8_t flags;
    uint8_t vertex_count;                 // for PRIMITIVE_GLYPH, holds the character instead
    struct vertex vertices[MAX_VERTICES]; // for PRIMITIVE_ELLIPSE, the centre and the radii
};

// clang-format off
#define POLY(palette_index, flags, ...) \
    {PRIMITIVE_POLYGON, palette_index, flags, sizeof((struct vertex[]){__VA_ARGS__}) / sizeof(struct vertex), {__VA_ARGS__}}
#define BOX(palette_index, flags, min_x, min_y, max_x, max_y) \
    POLY(palette_index, flags, {min_x, min_y}, {min_x, max_y}, {max_x, max_y}, {max_x, min_y})
// A parallelogram whose horizontal sides are centred on (`x`, `y`) and (`to_x`, `to_y`).
#define SKEWED_BOX(palette_index, flags, x, y, to_x, to_y, half_width) \
    POLY(palette_index, flags, {(x) - (half_width), y}, {(x) + (half_width), y}, \
         {(to_x) + (half_width), to_y}, {(to_x) - (half_width), to_y})
#define ELLIPSE(palette_index, flags, x, y, radius_x, radius_y) \
    {PRIMITIVE_ELLIPSE, palette_index, flags, 2, {{x, y}, {radius_x, radius_y}}}
#define LINE(flags, x, y, to_x, to_y)            {PRIMITIVE_LINE, 0, flags, 2, {{x, y}, {to_x, to_y}}}
#define GLYPH(palette_index, flags, glyph, x, y) {PRIMITIVE_GLYPH, palette_index, flags, glyph, {{x, y}}}
#define END                                      {PRIMITIVE_END, 0, 0, 0, {{0, 0}}}
// clang-format on

enum axis { AXIS_X, AXIS_Y };

struct extent {
    double min, max; // the extent is empty if `min` > `max`
};

// Returns the bounds of `shape` along `axis`.
struct extent get_shape_extent(const struct vector_shape *shape, enum axis axis);

// Returns the extent along `axis` of the intersection of `shape` with the line on which the other
// coordinate equals `cross_coordinate`.
struct extent get_shape_section(const struct vector_shape *shape, enum axis axis,
                                double cross_coordinate);
