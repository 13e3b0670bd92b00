// Sprites of projectiles and short animated effects. The origin of each sprite is its centre.
#include "render/art/art.h"

// clang-format off
static const struct vector_shape burst[] = {
    POLY('o', FLAT, {-58, 8}, {-22, 16}, {-30, 50}, {0, 26}, {26, 56}, {24, 16}, {60, 2}, {24, -12}, {30, -36}, {0, -22}, {-34, -34}, {-24, -8}),
    ELLIPSE('f', FLAT, 0, 2, 23, 21), ELLIPSE('4', FLAT, 0, 2, 12, 11),
    END};
static const struct vector_shape blaze[] = {
    ELLIPSE('v', FLAT, -34, 0, 28, 25), ELLIPSE('v', FLAT, 35, 6, 26, 26), ELLIPSE('v', FLAT, -6, 34, 34, 30), ELLIPSE('v', FLAT, 2, -12, 30, 20),
    ELLIPSE('o', FLAT, -26, 3, 22, 18), ELLIPSE('o', FLAT, 26, 8, 20, 19), ELLIPSE('o', FLAT, -5, 28, 24, 23),
    ELLIPSE('f', FLAT, -2, 10, 21, 18), ELLIPSE('f', FLAT, 18, 8, 13, 10),
    GLYPH('o', FLAT, '*', -74, 40), GLYPH('f', FLAT, '*', 72, 48), GLYPH('o', FLAT, '\'', -44, 72),
    END};
static const struct vector_shape smoke[] = {
    ELLIPSE('d', DARK, -34, 58, 17, 13), ELLIPSE('d', DARK, 34, 64, 15, 12), ELLIPSE('d', SHADED, -2, 78, 26, 17),
    GLYPH('o', FLAT, '.', -64, 10), GLYPH('o', FLAT, ',', 70, 22), GLYPH('o', FLAT, '\'', 30, -8), GLYPH('v', FLAT, '*', -36, -14),
    END};

static const struct vector_shape splash[] = {
    POLY('r', FLAT, {-11, 4}, {-3, 3}, {2, 11}, {4, 2}, {11, -2}, {3, -3}, {-2, -9}, {-4, -2}),
    END};
static const struct vector_shape spray[] = {
    ELLIPSE('r', FLAT, -12, 5, 2, 2), ELLIPSE('r', FLAT, 13, 8, 2, 2), ELLIPSE('r', DETAIL, 0, 0, 3, 3), ELLIPSE('r', FINE, 4, 14, 1, 1),
    END};
static const struct vector_shape drops[] = {
    ELLIPSE('r', DETAIL, -20, -6, 1, 2), ELLIPSE('r', DETAIL, 21, -2, 1, 2), ELLIPSE('r', FLAT, 6, -20, 1, 2),
    END};

static const struct vector_shape spark[] = {GLYPH('f', FLAT, '*', 0, 0), GLYPH('f', DETAIL, '\'', 6, 6), GLYPH('f', DETAIL, '`', -6, 6), END};
static const struct vector_shape dust[] = {GLYPH('x', FLAT, '.', -9, 2), GLYPH('x', DETAIL, ':', 9, 5), END};

const struct effect effect_table[EVENT_COUNT] = {
    // frames, palette_swaps, duration_ticks, scale, height
    [EVENT_EXPLOSION] = {{burst, blaze, smoke},  nullptr,    MAX_EFFECT_TICKS, 1,   0.4},
    [EVENT_DAMAGE]    = {{splash, spray, drops}, nullptr,    12,               1,   0.58},
    [EVENT_KILL]      = {{splash, spray, drops}, nullptr,    21,               1.4, 0.6},
    [EVENT_BLOCK]     = {{splash, spray, drops}, "rf",       12,               1,   0.55},
    [EVENT_MISS]      = {{spark, dust, dust},    nullptr,    12,               0.7, EYE_HEIGHT},
    [EVENT_GATE]      = {{blaze, smoke, smoke},  "vxoxfxdx", 27,               0.7, 0.4},
};

// A bolt seen along its axis would be a single point, so it is drawn with a flame.
static const struct vector_shape bolt[] = {
    POLY('o', FLAT, {-16, 0}, {-4, 4}, {0, 16}, {4, 4}, {16, 0}, {4, -4}, {0, -16}, {-4, -4}),
    ELLIPSE('f', FLAT, 0, 0, 4, 4),
    END};
static const char *const bolt_bitmaps[] = {"-+-" "ofo\n", nullptr};

static const struct vector_shape fireball[] = {
    POLY('v', FLAT, {-13, 2}, {-12, 18}, {-6, 11}, {1, 26}, {5, 12}, {11, 17}, {13, 2}), ELLIPSE('v', FLAT, 0, 0, 13, 12),
    POLY('o', FLAT, {-8, 3}, {0, 17}, {8, 3}), ELLIPSE('o', FLAT, 0, 0, 10, 9), ELLIPSE('f', FLAT, 0, -1, 6, 6), ELLIPSE('4', DETAIL, 0, -1, 3, 3),
    END};
static const char *const fireball_bitmaps[] = {"(@)" "ofo\n", nullptr};

static const struct vector_shape shell[] = {ELLIPSE('o', FLAT, 0, 0, 10, 10), ELLIPSE('d', SHADED, 0, -1, 8, 8), GLYPH('f', FLAT, '*', 5, 13), END};
static const char *const shell_bitmaps[] = {"(@)" "odo\n", nullptr};

static const struct vector_shape meteor[] = {
    POLY('v', FLAT, {-17, 4}, {-12, 34}, {3, 62}, {16, 30}, {17, 4}), POLY('o', FLAT, {-12, 4}, {1, 42}, {12, 4}),
    ELLIPSE('o', FLAT, 0, 0, 18, 17), ELLIPSE('f', FLAT, 0, -2, 11, 10),
    GLYPH('o', FLAT, '\'', -22, 44), GLYPH('f', FLAT, '*', 22, 52),
    END};
static const char *const meteor_bitmaps[] = {"\\|/" "OOO\n" "(@)" "ofo\n", nullptr};

// It is centred at chest height like every projectile, so its flames start 48 units lower.
static const struct vector_shape shockwave[] = {
    POLY('o', FLAT, {-36, -48}, {-22, -16}, {-6, -48}), POLY('o', FLAT, {6, -48}, {24, -18}, {36, -48}),
    POLY('o', FLAT, {-18, -48}, {0, 0}, {18, -48}), POLY('f', FLAT, {-30, -48}, {0, -26}, {30, -48}),
    END};

const struct prop projectile_art[KIND_COUNT] = {
    [KIND_BOLT]     = {bolt,     bolt_bitmaps,     .anchor = ANCHOR_AIRBORNE},
    [KIND_FIREBALL] = {fireball, fireball_bitmaps, .shadow_radius = 0.14, .anchor = ANCHOR_AIRBORNE},
    [KIND_SHELL]    = {shell,    shell_bitmaps,    .anchor = ANCHOR_AIRBORNE},
    [KIND_METEOR]   = {meteor,   meteor_bitmaps,   .shadow_radius = 0.2, .anchor = ANCHOR_AIRBORNE},
    [KIND_SHOCKWAVE] = {shockwave, nullptr,        .anchor = ANCHOR_AIRBORNE},
};
// clang-format on
