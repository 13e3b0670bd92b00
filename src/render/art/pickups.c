// Sprites of pickups. The smallest bitmap of each is its icon at any greater distance.
#include "render/art/art.h"

// clang-format off
static const struct vector_shape bread[] = {
    POLY('a', SHADED, {-26, 5}, {26, 5}, {19, 0}, {-19, 0}),
    POLY('z', LIGHT | SHADED, {-20, 5}, {-21, 13}, {-14, 21}, {0, 24}, {14, 21}, {21, 13}, {20, 5}),
    SKEWED_BOX('s', LIGHT, -12, 13, -8, 21, 1), SKEWED_BOX('s', LIGHT, -2, 13, 2, 23, 1), SKEWED_BOX('s', LIGHT, 8, 13, 12, 21, 1),
    END};

static const char *const bread_bitmaps[] = {
    " __ " ".NN.\n"
    " // " "tnnl\n",

    " / / " ".tnn.\n"
    "     " "annlg\n",
    nullptr};

static const struct vector_shape bandages[] = {
    POLY('n', DETAIL, {-8, 27}, {-7, 38}, {7, 38}, {8, 27}, {5, 27}, {4, 34}, {-4, 34}, {-5, 27}),
    BOX('w', FLAT, -19, 0, 16, 27), BOX('w', DARK, 16, 0, 20, 27), BOX('w', DARK | FINE, -19, 0, 16, 3),
    BOX('r', FLAT, -4, 4, 3, 24), BOX('r', FLAT, -11, 11, 9, 17),
    END};

static const char *const bandages_bitmaps[] = {
    " _ " ".X.\n"
    " + " "www\n",

    "     " "wwrwx\n"
    "     " "wrrrx\n"
    "     " "wwrwx\n",
    nullptr};

#define CARTRIDGE(x) \
    BOX('z', FLAT, (x) - 3, 10, (x) + 3, 20), POLY('m', LIGHT, {(x) - 3, 20}, {(x) - 2, 24}, {x, 27}, {(x) + 2, 24}, {(x) + 3, 20})

static const struct vector_shape ammo[] = {
    CARTRIDGE(-10), CARTRIDGE(0), CARTRIDGE(10),
    BOX('j', SHADED, -17, 0, 17, 13),
    END};

static const char *const ammo_bitmaps[] = {
    "|||" "yzz\n"
    " = " "jjj\n",

    "     " "m.m.m\n"
    "     " "y.y.z\n"
    " === " "jjjjj\n",
    nullptr};

static const struct vector_shape coins[] = {
    POLY('n', SHADED, {-16, 0}, {-21, 10}, {-16, 21}, {-9, 26}, {-14, 33}, {2, 33}, {-2, 26}, {6, 20}, {10, 9}, {6, 0}),
    BOX('r', DETAIL, -10, 24, -1, 27), GLYPH('f', FLAT, '$', -6, 13),
    POLY('y', SHADED, {-2, 0}, {6, 12}, {14, 17}, {21, 10}, {28, 0}), ELLIPSE('y', LIGHT | DETAIL, -20, 3, 6, 3),
    GLYPH(0, DETAIL, 'o', 8, 4), GLYPH(0, DETAIL, 'o', 14, 10), GLYPH(0, DETAIL, 'o', 19, 3), GLYPH('f', FLAT, '+', 19, 23),
    END};

static const char *const coins_bitmaps[] = {
    " _ +" ".Y.F\n"
    " $  " "yyz.\n",

    "       +" ".n.....F\n"
    " $      " "nnn.yy..\n"
    "     _  " "nnlyyyyz\n",
    nullptr};

static const struct vector_shape crown[] = {
    ELLIPSE('r', SHADED, 0, 14, 17, 12),
    POLY('y', SHADED, {-20, 8}, {-25, 32}, {-11, 15}, {0, 37}, {11, 15}, {25, 32}, {20, 8}), BOX('y', LIGHT | SHADED, -20, 0, 20, 10),
    ELLIPSE('b', LIGHT, -11, 5, 2, 2), ELLIPSE('r', FLAT, 0, 5, 3, 3), ELLIPSE('e', LIGHT, 11, 5, 2, 2), GLYPH('f', FLAT, '+', 9, 38),
    END};

static const char *const crown_bitmaps[] = {
    "     " "y.y.z\n"
    "     " "yyryz\n",

    "       " "y..y..z\n"
    "       " "yryyyrz\n"
    " o o o " "yyyyyyz\n",
    nullptr};

// Drawn above the floor, so that it is visible at a distance.
static const struct vector_shape key[] = {
    POLY('y', FLAT, {-6, 41}, {30, 41}, {30, 23}, {24, 23}, {24, 35}, {18, 35}, {18, 26}, {13, 26}, {13, 35}, {-6, 35}),
    ELLIPSE('y', SHADED, -17, 38, 14, 14), ELLIPSE(PALETTE_NONE, FLAT, -17, 38, 7, 6), GLYPH('w', FLAT, '+', 6, 52),
    END};

static const char *const key_bitmaps[] = {
    "O    " "yyyyy\n"
    "     " "..y.y\n",

    "        " "yyy.....\n"
    "        " "y.yyyyyy\n"
    "        " "yyy..y.y\n",
    nullptr};

static const struct vector_shape scattergun[] = {
    POLY('n', LIGHT, {-30, 3}, {-32, 17}, {-11, 22}, {10, 26}, {11, 19}, {-10, 14}, {-16, 10}),
    POLY('a', FLAT, {-10, 19}, {-10, 26}, {21, 34}, {22, 26}), POLY('y', SHADED, {19, 34}, {28, 42}, {32, 23}, {21, 26}),
    POLY('y', DETAIL, {-10, 15}, {-8, 8}, {-2, 10}, {-1, 17}, {-4, 16}, {-6, 11}), SKEWED_BOX('g', DETAIL, -10, 26, -14, 31, 2),
    END};

static const char *const scattergun_bitmaps[] = {
    "      " ".naaay\n"
    "      " "nn....\n",

    "          " "........y.\n"
    "          " ".nnaaaaayz\n"
    "   '      " "nn.Y......\n",
    nullptr};

static const struct vector_shape repeater[] = {
    POLY('n', LIGHT, {-30, 6}, {-32, 19}, {-11, 25}, {-10, 17}), POLY('a', FLAT, {8, 23}, {7, 30}, {32, 35}, {34, 29}),
    POLY('g', FLAT, {-13, 17}, {-14, 28}, {10, 34}, {13, 22}), ELLIPSE('y', SHADED, 2, 13, 9, 9), ELLIPSE('l', DETAIL, 2, 13, 2, 2),
    GLYPH(0, DETAIL, 'o', 17, 29), GLYPH(0, DETAIL, 'o', 23, 30),
    END};

static const char *const repeater_bitmaps[] = {
    "    ==" ".nggaa\n"
    "      " "n.y...\n",

    "       ooo " "...ggggaaaa\n"
    "           " "nnngyyy....\n"
    "           " "nn..yyz....\n",
    nullptr};

static const struct vector_shape mortar[] = {
    POLY('n', LIGHT, {-30, 3}, {-32, 17}, {-5, 24}, {-3, 14}), POLY('z', LIGHT, {-6, 13}, {-10, 26}, {19, 38}, {24, 17}),
    POLY('y', LIGHT | DETAIL, {-9, 22}, {-10, 26}, {19, 38}, {20, 33}), SKEWED_BOX('d', DETAIL, 6, 14, 2, 31, 2),
    ELLIPSE('y', FLAT, 23, 28, 7, 14), ELLIPSE('k', FLAT, 24, 28, 3, 9),
    END};
static const char *const mortar_bitmaps[] = {
    "    O" ".nzzy\n"
    "     " "n..zz\n",

    "          " ".....yyyy.\n"
    "          " ".nnzzzzyky\n"
    "          " "nnn..zzyy.\n",
    nullptr};

static const struct vector_shape mail[] = {
    POLY('b', LIGHT | SHADED, {-14, 42}, {14, 42}, {17, 28}, {12, 15}, {18, 0}, {-18, 0}, {-12, 15}, {-17, 28}),
    POLY('i', SHADED, {-16, 44}, {-7, 45}, {0, 38}, {7, 45}, {16, 44}, {15, 27}, {11, 15}, {-11, 15}, {-15, 27}),
    ELLIPSE('a', FLAT, -20, 39, 8, 7), ELLIPSE('a', DARK, 20, 39, 8, 7), BOX('y', DETAIL, -12, 12, 12, 16), LINE(DETAIL, 0, 18, 0, 36),
    END};
static const char *const mail_bitmaps[] = {
    "     " "gi.ig\n"
    "     " ".ibc.\n",

    "       " "aai.igg\n"
    "       " ".iiibb.\n"
    "       " "..bbc..\n",
    nullptr};

// A crystal with a lightning sigil, which floats above its shadow.
static const struct vector_shape rune[] = {
    POLY('1', FLAT, {0, 88}, {25, 54}, {0, 20}, {-25, 54}),
    POLY('p', LIGHT, {0, 88}, {25, 54}, {0, 20}, {13, 54}),
    POLY('4', FLAT, {5, 75}, {-11, 51}, {2, 51}), POLY('4', FLAT, {-5, 33}, {11, 57}, {-2, 57}),
    GLYPH('1', FLAT, '+', -27, 78), GLYPH('w', FLAT, '*', 28, 72), GLYPH('1', FLAT, '+', 22, 30),
    END};
static const char *const rune_bitmaps[] = {
    "/ \\" "111\n"
    "\\ /" "ppp\n",

    "     " "..1..\n"
    "  Z  " "11w1p\n"
    "     " "..p..\n",
    nullptr};

const struct prop pickup_art[KIND_COUNT] = {
    [KIND_BREAD]      = {bread,      bread_bitmaps,      .icon = '+', .is_minor = true},
    [KIND_BANDAGES]   = {bandages,   bandages_bitmaps,   .icon = '+', .glyph_palette_index = 'r'},
    [KIND_AMMO]       = {ammo,       ammo_bitmaps,       .icon = '=', .is_minor = true},
    [KIND_COINS]      = {coins,      coins_bitmaps,      .icon = '$', .is_minor = true},
    [KIND_CROWN]      = {crown,      crown_bitmaps,      .icon = 'W'},
    [KIND_GOLD_KEY]   = {key,        key_bitmaps,        .icon = 'G'},
    [KIND_IRON_KEY]   = {key,        key_bitmaps,        .icon = 'I', .palette_swaps = "yi"},
    [KIND_SCATTERGUN] = {scattergun, scattergun_bitmaps, .icon = '3'},
    [KIND_REPEATER]   = {repeater,   repeater_bitmaps,   .icon = '4'},
    [KIND_MORTAR]     = {mortar,     mortar_bitmaps,     .icon = '5'},
    [KIND_MAIL]       = {mail,       mail_bitmaps,       .icon = 'A'},
    [KIND_RUNE]       = {rune,       rune_bitmaps,       .icon = 'Z'},
};
// clang-format on
