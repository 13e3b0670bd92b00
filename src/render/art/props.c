// Sprites of furniture and lights. See vector_shape.h for units and sprite_colours.c for palette
// indices.
#include "render/art/art.h"

// clang-format off
static const struct vector_shape table[] = {
    BOX('l', DARK, -29, 5, -23, 34), BOX('l', DARK, 23, 5, 29, 34), BOX('l', DARK | DETAIL, -36, 11, 36, 15),
    POLY('l', LIGHT, {-41, 0}, {-39, 34}, {-31, 34}, {-34, 0}), POLY('l', FLAT, {41, 0}, {39, 34}, {31, 34}, {34, 0}),
    BOX('l', FLAT, -46, 32, 46, 38), POLY('n', FLAT, {-47, 38}, {-41, 45}, {41, 45}, {47, 38}),
    POLY('u', DETAIL, {-11, 45}, {7, 45}, {9, 38}, {9, 24}, {-2, 19}, {-13, 24}, {-13, 38}),
    BOX('g', DARK | DETAIL, 27, 47, 31, 53), BOX('g', DARK | SHADED, 16, 43, 27, 56),
    BOX('z', DETAIL, -30, 43, -20, 46), BOX('x', FLAT, -27, 45, -23, 57),
    POLY('o', DETAIL, {-28, 61}, {-25, 71}, {-22, 61}, {-25, 57}), ELLIPSE('f', FLAT, -25, 61, 1, 3),
    END};

static const char *const table_bitmaps[] = {
    "     " "nnnnn\n"
    "     " "l...l\n",

    " '      " ".O......\n"
    "        " "nnnnnnnn\n"
    "        " "l......l\n",
    nullptr};

// A stone effigy with a sword, on a plinth. It has no saturated colour, unlike every enemy.
static const struct vector_shape armour[] = {
    BOX('2', DARK | SHADED, -21, 0, 21, 28), BOX('2', SHADED | DETAIL, -26, 0, 26, 7), BOX('2', SHADED, -25, 24, 25, 31),
    BOX('z', DARK | DETAIL, -9, 12, 9, 19),
    POLY('2', SHADED, {-12, 62}, {-13, 36}, {-17, 31}, {-4, 31}, {-3, 54}, {3, 54}, {4, 31}, {17, 31}, {13, 36}, {12, 62}),
    POLY('2', SHADED, {-14, 54}, {-9, 67}, {-14, 88}, {14, 88}, {9, 67}, {14, 54}),
    POLY('2', LIGHT, {-12, 90}, {-21, 87}, {-23, 70}, {-4, 66}, {-4, 73}, {-15, 76}), POLY('2', DARK, {12, 90}, {21, 87}, {23, 70}, {4, 66}, {4, 73}, {15, 76}),
    POLY('2', SHADED, {-5, 88}, {-8, 93}, {-8, 105}, {0, 114}, {8, 105}, {8, 93}, {5, 88}), BOX('k', DETAIL, -5, 98, 5, 101), BOX('k', FINE, -1, 92, 1, 99),
    POLY('x', LIGHT, {-2, 78}, {2, 78}, {2, 38}, {0, 31}, {-2, 38}), BOX('x', LIGHT | DETAIL, -9, 61, 9, 65),
    POLY('j', DARK | FINE, {-21, 7}, {-21, 22}, {-15, 14}, {-9, 7}),
    END};

static const char *const armour_bitmaps[] = {
    "   " ".2.\n"
    "   " "222\n",

    "   " ".2.\n"
    " | " ".2.\n"
    "   " "222\n",

    "     " "..2..\n"
    "  |  " ".222.\n"
    " _|_ " ".222.\n"
    "     " "22222\n",
    nullptr};

static const struct vector_shape plant[] = {
    POLY('j', DARK, {0, 26}, {-14, 46}, {-30, 46}, {-40, 28}, {-27, 38}, {-14, 36}),
    POLY('j', DARK, {0, 26}, {14, 48}, {30, 50}, {41, 34}, {27, 41}, {15, 37}),
    POLY('j', FLAT, {0, 26}, {-7, 56}, {-19, 70}, {-35, 66}, {-21, 60}, {-13, 46}),
    POLY('j', FLAT, {0, 26}, {8, 58}, {19, 74}, {34, 73}, {22, 63}, {14, 46}),
    POLY('j', LIGHT | SHADED, {0, 26}, {-7, 58}, {-4, 76}, {5, 90}, {7, 62}),
    POLY('m', DARK | SHADED, {-13, 24}, {13, 24}, {16, 15}, {9, 0}, {-9, 0}, {-16, 15}), BOX('m', DARK | SHADED, -17, 23, 17, 29),
    END};

static const char *const plant_bitmaps[] = {
    "\\|/" "jjj\n"
    "   " ".l.\n",

    "     " ".j.j.\n"
    " \\|/ " "jjjjj\n"
    "     " ".mmm.\n",

    "       " ".j.j.j.\n"
    "       " "..jjj..\n"
    "  \\|/  " "jjjjjjj\n"
    "       " "..mmm..\n",
    nullptr};

static const struct vector_shape barrel[] = {
    POLY('n', DARK | SHADED, {-19, 0}, {-24, 14}, {-26, 30}, {-24, 46}, {-19, 59}, {19, 59}, {24, 46}, {26, 30}, {24, 14}, {19, 0}),
    LINE(DETAIL, -12, 2, -12, 56), LINE(DETAIL, 0, 2, 0, 56), LINE(DETAIL, 12, 2, 12, 56),
    BOX('d', SHADED, -24, 11, 24, 16), BOX('d', SHADED, -24, 43, 24, 48), ELLIPSE('n', FLAT, 0, 58, 19, 3),
    END};

static const char *const barrel_bitmaps[] = {
    "___" "nnn\n"
    "   " "nnn\n",

    "_____" "nnnnn\n"
    "_____" "nnnnn\n"
    "     " "nnnnn\n",
    nullptr};

static const struct vector_shape keg[] = {
    SKEWED_BOX('t', FLAT, 0, 44, 7, 56, 1), GLYPH('o', FLAT, '*', 8, 59),
    POLY('l', SHADED, {-16, 0}, {-21, 11}, {-23, 23}, {-21, 35}, {-16, 46}, {16, 46}, {21, 35}, {23, 23}, {21, 11}, {16, 0}),
    BOX('d', SHADED | DETAIL, -20, 5, 20, 9), BOX('d', SHADED | DETAIL, -20, 37, 20, 41),
    BOX('u', LIGHT | SHADED, -23, 12, 23, 34), POLY('y', FLAT, {0, 33}, {9, 23}, {0, 13}, {-9, 23}), GLYPH(0, FLAT, '!', 0, 23),
    END};
static const char *const keg_bitmaps[] = {
    " ! " "umu\n",

    " , " ".O.\n"
    " ! " "umu\n",

    "  ,  " ".nnl.\n"
    "  !  " "uuyuu\n"
    "     " ".nnl.\n",
    nullptr};

static const struct vector_shape pillar[] = {
    BOX('2', DARK | SHADED, -20, 0, 20, 170), LINE(DETAIL, -8, 22, -8, 144), LINE(DETAIL, 0, 22, 0, 144), LINE(DETAIL, 8, 22, 8, 144),
    POLY('2', DARK | SHADED | DETAIL, {-17, 148}, {-24, 160}, {24, 160}, {17, 148}), BOX('2', LIGHT | SHADED | DETAIL, -19, 144, 19, 148),
    BOX('2', SHADED | DETAIL, -27, 160, 27, 170),
    POLY('2', SHADED | DETAIL, {-17, 18}, {-23, 10}, {23, 10}, {17, 18}), BOX('2', DARK | SHADED | DETAIL, -26, 0, 26, 10),
    END};

// A flame of three nested layers, whose base is centred on (0, `y`). `size` is a percentage.
#define FLAME_VERTEX(x, height, y, size) {(x) * (size) / 100, (y) + (height) * (size) / 100}
#define FLAME_LAYER(colour, y, size, direction) \
    POLY(colour, FLAT, FLAME_VERTEX(-14 * (direction), 0, y, size), FLAME_VERTEX(-21 * (direction), 13, y, size), \
         FLAME_VERTEX(-17 * (direction), 35, y, size), FLAME_VERTEX(-10 * (direction), 23, y, size), \
         FLAME_VERTEX(-6 * (direction), 39, y, size), FLAME_VERTEX(5 * (direction), 54, y, size), \
         FLAME_VERTEX(4 * (direction), 38, y, size), FLAME_VERTEX(10 * (direction), 24, y, size), \
         FLAME_VERTEX(17 * (direction), 31, y, size), FLAME_VERTEX(21 * (direction), 12, y, size), \
         FLAME_VERTEX(14 * (direction), 0, y, size))
#define FLAME(y, size) FLAME_LAYER('v', y, size, 1), FLAME_LAYER('o', y, (size) * 78 / 100, 1), FLAME_LAYER('f', y, (size) * 36 / 100, -1)

static const struct vector_shape brazier[] = {
    POLY('d', SHADED, {-4, 34}, {-4, 14}, {-19, 0}, {-10, 0}, {0, 8}, {10, 0}, {19, 0}, {4, 14}, {4, 34}), ELLIPSE('z', DARK | DETAIL, 0, 20, 6, 3),
    FLAME(44, 70), GLYPH('o', DETAIL, '\'', -9, 82), GLYPH('o', DETAIL, '.', 12, 76),
    POLY('d', SHADED, {-24, 45}, {24, 45}, {18, 35}, {8, 30}, {-8, 30}, {-18, 35}), BOX('z', SHADED | DETAIL, -26, 42, 26, 47),
    END};

static const char *const brazier_bitmaps[] = {
    "   " ".o.\n"
    "   " "ddd\n"
    "   " ".d.\n",

    "  ,  " "..O..\n"
    "     " ".vov.\n"
    "     " "ddddd\n"
    "     " "..d..\n",

    "     " "..v..\n"
    "     " ".vov.\n"
    "     " "ddddd\n"
    "     " "..d..\n"
    "     " ".ddd.\n",
    nullptr};

static const struct vector_shape lamp[] = {
    BOX('d', FLAT, -1, 146, 1, 170),
    POLY('o', FLAT, {-10, 140}, {10, 140}, {8, 122}, {-8, 122}), POLY('f', FLAT, {0, 139}, {5, 128}, {3, 123}, {-3, 123}, {-5, 128}),
    SKEWED_BOX('l', DETAIL, -10, 140, -8, 122, 1), SKEWED_BOX('l', DETAIL, 10, 140, 8, 122, 1),
    POLY('z', DARK | SHADED, {-14, 139}, {-3, 149}, {3, 149}, {14, 139}), POLY('z', DARK | SHADED, {-10, 123}, {10, 123}, {0, 115}),
    END};

static const char *const lamp_bitmaps[] = {
    "|" "D\n"
    " " "o\n",

    " | " ".D.\n"
    "   " "lll\n"
    "   " "lol\n",
    nullptr};

static const struct vector_shape lamp_post[] = {
    BOX('d', FLAT, -2, 0, 2, 100), POLY('d', SHADED, {-10, 0}, {-3, 16}, {3, 16}, {10, 0}),
    POLY('o', FLAT, {-12, 120}, {12, 120}, {8, 100}, {-8, 100}), POLY('f', FLAT, {0, 120}, {6, 108}, {3, 101}, {-3, 101}, {-6, 108}),
    POLY('z', DARK | SHADED, {-16, 119}, {-4, 128}, {0, 137}, {4, 128}, {16, 119}), POLY('z', DARK | DETAIL, {-10, 101}, {10, 101}, {0, 92}),
    END};

static const struct vector_shape sconce[] = {
    POLY('l', SHADED, {-4, 92}, {4, 92}, {2, 68}, {-2, 68}), BOX('d', DETAIL, -5, 76, 5, 80),
    FLAME(95, 48), POLY('d', SHADED, {-10, 96}, {10, 96}, {4, 87}, {-4, 87}),
    END};

static const char *const sconce_bitmaps[] = {
    " " "o\n"
    " " "d\n",

    "," "O\n"
    " " "o\n"
    " " "d\n",

    "   " ".v.\n"
    "   " "vov\n"
    "   " ".d.\n"
    "   " ".l.\n",
    nullptr};

static const struct vector_shape bones[] = {
    SKEWED_BOX('x', DARK, 4, 1, 32, 9, 4), SKEWED_BOX('x', DARK, 30, 0, 8, 10, 4),
    ELLIPSE('x', DETAIL, 34, 9, 3, 3), ELLIPSE('x', DETAIL, 33, 2, 3, 3),
    BOX('x', DARK, -19, 0, -7, 8), ELLIPSE('x', SHADED, -13, 13, 11, 9),
    BOX('k', FLAT, -20, 9, -15, 14), BOX('k', FLAT, -11, 9, -6, 14), POLY('k', FINE, {-13, 9}, {-15, 5}, {-11, 5}),
    GLYPH(0, DETAIL, '"', -16, 2), GLYPH(0, DETAIL, '"', -13, 2), GLYPH(0, DETAIL, '"', -10, 2),
    END};

static const char *const bones_bitmaps[] = {
    "\"  " "xx.\n",

    " \"    " "xxx...\n"
    "   ---" ".x.XXX\n",
    nullptr};

static const struct prop lamp_post_art = {lamp_post, nullptr, .flame_height = 1.1, .shadow_radius = 0.14};

const struct prop prop_art[KIND_COUNT] = {
    [KIND_TABLE]   = {table,   table_bitmaps,   .shadow_radius = 0.46},
    [KIND_ARMOUR]  = {armour,  armour_bitmaps,  .shadow_radius = 0.32},
    [KIND_PLANT]   = {plant,   plant_bitmaps,   .shadow_radius = 0.24},
    [KIND_BARREL]  = {barrel,  barrel_bitmaps,  .shadow_radius = 0.3},
    [KIND_KEG]     = {keg,     keg_bitmaps,     .shadow_radius = 0.28},
    [KIND_PILLAR]  = {pillar,  nullptr,         .shadow_radius = 0.34,    .anchor = ANCHOR_FLOOR_TO_CEILING},
    [KIND_BRAZIER] = {brazier, brazier_bitmaps, .flame_height = 0.5, .shadow_radius = 0.22},
    [KIND_LAMP]    = {lamp,    lamp_bitmaps,    .flame_height = 1.3, .anchor = ANCHOR_CEILING, .outdoor_variant = &lamp_post_art},
    [KIND_BONES]   = {bones,   bones_bitmaps,   .shadow_radius = 0},
};

const struct prop torch_art = {sconce, sconce_bitmaps, .flame_height = 1.0};
// clang-format on
