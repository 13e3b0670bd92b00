// Wall textures, and decals for walls and doors. See vector_shape.h for the units.
#include "render/art/art.h"

// clang-format off
// A swallow-tailed banner on a rod, with the keep's tower as its emblem.
static const struct vector_shape banner[] = {
    BOX(PALETTE_MORTAR, DETAIL, 24, 36, 29, 138),
    BOX(PALETTE_CLOTH, FLAT, -25, 47, 25, 142),
    POLY(PALETTE_CLOTH, PATCH, {-25, 48}, {0, 48}, {-25, 28}), POLY(PALETTE_CLOTH, PATCH, {25, 48}, {0, 48}, {25, 28}),
    POLY(PALETTE_BRASS, DARK | DETAIL, {-25, 28}, {-25, 33}, {0, 53}, {0, 48}),
    POLY(PALETTE_BRASS, DARK | DETAIL, {25, 28}, {25, 33}, {0, 53}, {0, 48}),
    BOX(PALETTE_BRASS, DARK | DETAIL, -25, 124, 25, 128),
    BOX(PALETTE_BRASS, PATCH | SHADED, -32, 140, 32, 146),
    POLY(PALETTE_BRASS, PATCH, {-11, 66}, {-8, 98}, {8, 98}, {11, 66}),
    BOX(PALETTE_BRASS, PATCH | SHADED, -13, 94, 13, 104),
    BOX(PALETTE_BRASS, DETAIL, -13, 104, -7, 111), BOX(PALETTE_BRASS, DETAIL, -3, 104, 3, 111), BOX(PALETTE_BRASS, DETAIL, 7, 104, 13, 111),
    POLY(PALETTE_CLOTH, DARK | DETAIL, {-4, 66}, {-4, 76}, {0, 81}, {4, 76}, {4, 66}),
    END};

// A pointed arch with a splayed reveal, a mullion and a sill.
static const struct vector_shape window[] = {
    POLY(PALETTE_TRIM, PATCH | SHADED, {-31, 50}, {-31, 118}, {-17, 139}, {0, 149}, {17, 139}, {31, 118}, {31, 50}),
    POLY(PALETTE_MORTAR, DETAIL, {-25, 56}, {-25, 116}, {-13, 134}, {0, 142}, {13, 134}, {25, 116}, {25, 56}),
    POLY(PALETTE_SKY, FLAT, {-22, 57}, {-22, 114}, {-11, 130}, {0, 137}, {11, 130}, {22, 114}, {22, 57}),
    BOX(PALETTE_TRIM, DARK | DETAIL, -2, 57, 2, 136),
    BOX(PALETTE_TRIM, DARK | FINE, -22, 98, 22, 101),
    LINE(FLAT, -22, 100, 22, 100), LINE(FINE, -22, 78, 22, 78), LINE(FINE, -12, 57, -12, 126), LINE(FINE, 12, 57, 12, 126),
    BOX(PALETTE_MORTAR, DETAIL, -34, 43, 36, 48),
    BOX(PALETTE_TRIM, PATCH | SHADED, -37, 47, 37, 57),
    END};

// Raised panels below a rail.
#define PANEL(x) BOX(PALETTE_MORTAR, FINE, (x) - 20, 6, (x) + 20, 34), BOX(PALETTE_PANEL, DETAIL | SHADED, (x) - 16, 11, (x) + 16, 30)
static const struct vector_shape wainscot[] = {
    BOX(PALETTE_PANEL, DARK, -50, 0, 50, 42),
    PANEL(-25), PANEL(25),
    BOX(PALETTE_PANEL, PATCH | LIGHT, -50, 39, 50, 47),
    END};

#define MASONRY(secondary_index) PATTERN_ASHLAR, PALETTE_STONE, secondary_index, 0.25, 0.5
const struct wall_texture wall_textures[MATERIAL_COUNT] = {
    // pattern, primary and secondary palette index, block height and width, decal
    [STONE]           = {MASONRY(PALETTE_NONE), nullptr},
    [BRICK]           = {PATTERN_BOND,    PALETTE_BRICK,  PALETTE_NONE, 0.125, 0.25, nullptr},
    [WOOD]            = {PATTERN_BOARDS,  PALETTE_PANEL,  PALETTE_NONE, 0.25,  0.1667, wainscot},
    [MOSS]            = {MASONRY(PALETTE_MOSS), nullptr},
    [BARS]            = {MASONRY(PALETTE_NONE), nullptr},
    [BANNER]          = {MASONRY(PALETTE_NONE), banner},
    [BOOKS]           = {PATTERN_SHELVES, PALETTE_PANEL,  PALETTE_NONE, 0.25,  0.0625, nullptr},
    [MARBLE]          = {PATTERN_ASHLAR,  PALETTE_MARBLE, PALETTE_NONE, 0.25,  0.5, nullptr},
    [WINDOW_MATERIAL] = {MASONRY(PALETTE_NONE), window},
};

#define PLANK_GAP(x) LINE(FLAT, x, 0, x, 115)
#define PLANKS PLANK_GAP(-30), PLANK_GAP(-10), PLANK_GAP(10), PLANK_GAP(30)
#define RIVET(x, y) GLYPH(0, DETAIL, 'o', x, y), BOX(PALETTE_TRIM, FINE | LIGHT, (x) - 1, (y) - 1, (x) + 2, (y) + 2)
#define STRAP(palette_index, y) \
    BOX(PALETTE_RECESS, FINE, -50, (y) - 7, 50, y), BOX(palette_index, SHADED, -50, (y) - 5, 50, (y) + 5), \
    RIVET(-38, y), RIVET(-19, y), RIVET(0, y), RIVET(19, y), RIVET(38, y)
#define KEYHOLE(palette_index) \
    POLY(PALETTE_RECESS, FINE, {-16, 70}, {18, 70}, {18, 41}, {1, 29}, {-16, 41}), \
    POLY(palette_index, SHADED, {-16, 72}, {16, 72}, {16, 44}, {0, 32}, {-16, 44}), ELLIPSE(PALETTE_RECESS, FLAT, 0, 60, 6, 5), \
    POLY(PALETTE_RECESS, FLAT, {-2, 58}, {2, 58}, {5, 45}, {-5, 45})

static const struct vector_shape wooden_door[] = {
    BOX(PALETTE_DOOR, OUTLINED, -50, 0, 50, 115), PLANKS,
    STRAP(PALETTE_IRON, 26), STRAP(PALETTE_IRON, 84),
    POLY(PALETTE_IRON, FINE | SHADED, {-20, 70}, {-13, 62}, {-20, 54}, {-27, 62}),
    ELLIPSE(PALETTE_BRASS, SHADED, -20, 54, 8, 8), GLYPH(0, FLAT, 'O', -20, 54), ELLIPSE(PALETTE_DOOR, DARK | FINE, -20, 54, 5, 5),
    END};

static const struct vector_shape gold_door[] = {
    BOX(PALETTE_CLOTH, OUTLINED, -50, 0, 50, 115), PLANKS,
    STRAP(PALETTE_BRASS, 20), STRAP(PALETTE_BRASS, 86), KEYHOLE(PALETTE_BRASS),
    END};

#define PLATE(x) BOX(PALETTE_IRON, DETAIL | DARK, (x) - 9, 31, (x) + 9, 75), BOX(PALETTE_IRON, FINE | SHADED, (x) - 7, 33, (x) + 7, 73)
static const struct vector_shape iron_door[] = {
    BOX(PALETTE_IRON, OUTLINED, -50, 0, 50, 115), PLANK_GAP(0), PLATE(-31), PLATE(31),
    STRAP(PALETTE_MARBLE, 20), STRAP(PALETTE_MARBLE, 86), KEYHOLE(PALETTE_MARBLE),
    END};

// A spiked portcullis on a dark background.
#define VERTICAL_BAR(x) \
    POLY(PALETTE_IRON, LIGHT, {x, 0}, {(x) - 5, 12}, {(x) - 5, 115}, {(x) + 5, 115}, {(x) + 5, 12}), \
    BOX(PALETTE_IRON, FINE | DARK, (x) + 2, 10, (x) + 5, 115), LINE(FLAT, x, 0, x, 115)
#define HORIZONTAL_BAR(y) \
    BOX(PALETTE_IRON, LIGHT | SHADED, -50, (y) - 4, 50, (y) + 4), LINE(FLAT, -50, (y) - 3, 50, (y) - 3), \
    RIVET(-33, y), RIVET(-11, y), RIVET(11, y), RIVET(33, y)
const struct vector_shape gate_art[] = {
    BOX(PALETTE_RECESS, FLAT, -50, 0, 50, 115),
    VERTICAL_BAR(-33), VERTICAL_BAR(-11), VERTICAL_BAR(11), VERTICAL_BAR(33), HORIZONTAL_BAR(26), HORIZONTAL_BAR(56), HORIZONTAL_BAR(86),
    END};

// A lever on an iron plate. The handle's colour shows its state.
#define LEVER(palette_index, y, shaft_bottom, shaft_top) \
    BOX(PALETTE_RECESS, DETAIL, -18, 27, 23, 90), BOX(PALETTE_BRASS, OUTLINED | SHADED, -20, 30, 20, 94), \
    BOX(PALETTE_IRON, FLAT, -16, 35, 16, 89), BOX(PALETTE_RECESS, FLAT, -5, 40, 5, 84), \
    RIVET(-11, 40), RIVET(11, 40), RIVET(-11, 84), RIVET(11, 84), \
    BOX(PALETTE_MARBLE, DETAIL | LIGHT, -2, shaft_bottom, 2, shaft_top), ELLIPSE(PALETTE_BRASS, DETAIL | SHADED, 0, 62, 6, 5), \
    ELLIPSE(palette_index, LIGHT | SHADED, 0, y, 12, 7), GLYPH(0, FLAT, 'O', 0, y)
static const struct vector_shape lever_up[] = {LEVER(PALETTE_CLOTH, 79, 62, 79), END};
static const struct vector_shape lever_down[] = {LEVER(PALETTE_EXIT, 45, 45, 62), END};
const struct vector_shape *const switch_art[] = {lever_up, lever_down};

// The cracks that identify a pushwall.
#define CRACK(x, y, to_x, to_y, glyph) SKEWED_BOX(PALETTE_RECESS, FLAT, x, y, to_x, to_y, 3), GLYPH(0, FLAT, glyph, ((x) + (to_x)) / 2, ((y) + (to_y)) / 2)
const struct vector_shape crack_art[] = {
    CRACK(36, 0, 26, 20, '\\'), CRACK(26, 20, 38, 38, '/'), CRACK(38, 38, 28, 58, '\\'), CRACK(28, 58, 37, 76, '/'),
    CRACK(37, 76, 31, 94, '\\'), CRACK(26, 20, 8, 30, '\\'),
    BOX(PALETTE_RECESS, FLAT, -46, 0, 46, 5), LINE(FLAT, -47, 0, -47, 115), LINE(FLAT, 47, 0, 47, 115),
    END};

const struct vector_shape *const door_art[] = {[NO_KEY] = wooden_door, [GOLD_KEY] = gold_door, [IRON_KEY] = iron_door};

// The door frame: lintel, corbels, jambs and keystone.
#define QUOINS(y) BOX(PALETTE_TRIM, FINE | SHADED, -51, y, -43, (y) + 19), BOX(PALETTE_TRIM, FINE | SHADED, 43, y, 51, (y) + 19)
const struct vector_shape doorway_art[] = {
    POLY(PALETTE_TRIM, DARK, {-50, 116}, {-26, 116}, {-50, 96}),
    POLY(PALETTE_TRIM, DARK, {50, 116}, {26, 116}, {50, 96}),
    BOX(PALETTE_TRIM, OUTLINED, -51, 0, -43, 116), BOX(PALETTE_TRIM, OUTLINED, 43, 0, 51, 116),
    QUOINS(19), QUOINS(57), QUOINS(95),
    BOX(PALETTE_TRIM, SHADED, -50, 114, 50, 130),
    POLY(PALETTE_TRIM, LIGHT | SHADED | DETAIL, {-7, 111}, {-10, 136}, {10, 136}, {7, 111}),
    END};

// An archway with a staircase that rises toward an emissive opening.
#define STAIR(half_width, y) \
    BOX(PALETTE_STONE, DETAIL | SHADED | DARK, -(half_width), y, half_width, (y) + 11), LINE(FLAT, -(half_width), (y) + 1, half_width, (y) + 1)
const struct vector_shape exit_art[] = {
    POLY(PALETTE_TRIM, OUTLINED | SHADED, {-48, 0}, {-48, 100}, {-28, 126}, {0, 136}, {28, 126}, {48, 100}, {48, 0}),
    POLY(PALETTE_RECESS, DETAIL, {-40, 0}, {-40, 97}, {-23, 118}, {0, 126}, {23, 118}, {40, 97}, {40, 0}),
    POLY(PALETTE_EXIT, DARK | OUTLINED, {-36, 0}, {-36, 95}, {-20, 114}, {0, 121}, {20, 114}, {36, 95}, {36, 0}),
    POLY(PALETTE_EXIT, FLAT, {-27, 30}, {-27, 91}, {-15, 105}, {0, 111}, {15, 105}, {27, 91}, {27, 30}),
    POLY(PALETTE_EXIT, LIGHT, {-17, 44}, {-17, 86}, {-9, 96}, {0, 100}, {9, 96}, {17, 86}, {17, 44}),
    STAIR(36, 0), STAIR(32, 11), STAIR(28, 22), STAIR(23, 33),
    END};
// clang-format on
