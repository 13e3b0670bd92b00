// Sprites of the items that enemies hold.
#include "render/art/art.h"

// clang-format off
static const struct vector_shape shield[] = {
    POLY('a', SHADED, {-25, 60}, {0, 65}, {25, 60}, {25, 34}, {16, 13}, {0, 0}, {-16, 13}, {-25, 34}),
    POLY('3', LIGHT, {-20, 56}, {0, 60}, {0, 7}, {-13, 17}, {-20, 35}),
    POLY('3', DARK, {20, 56}, {0, 60}, {0, 7}, {13, 17}, {20, 35}),
    POLY('w', SHADED, {0, 54}, {4, 42}, {14, 38}, {4, 34}, {0, 16}, {-4, 34}, {-14, 38}, {-4, 42}),
    ELLIPSE('y', DETAIL, 0, 38, 4, 4),
    END};
static const char *const shield_bitmaps[] = {
    " + " "a3g\n",

    "  +  " "a333g\n"
    "     " ".a3g.\n",

    "  +  " "a333g\n"
    "     " "a333g\n"
    "     " ".a3g.\n",

    "       " "a33w33g\n"
    "       " "a3www3g\n"
    "       " ".33w33.\n"
    "       " "..a3g..\n",

    "       " "a33w33g\n"
    "       " "a3www3g\n"
    "       " "a33w33g\n"
    "       " ".a333g.\n"
    "       " "..a3g..\n",
    nullptr};

// A round iron bomb with a burning fuse.
static const struct vector_shape bomb[] = {
    SKEWED_BOX('t', DETAIL, 12, 28, 24, 36, 2),
    ELLIPSE('d', DARK | SHADED, 0, 16, 21, 18), ELLIPSE('g', FLAT, -8, 22, 4, 4), GLYPH('f', FLAT, '*', 27, 36),
    END};
static const char *const bomb_bitmaps[] = {
    "    *" ".dkkF\n",

    "    ,* " "..gdkTF\n"
    "       " "..dkk..\n",
    nullptr};

const struct prop shield_art = {shield, shield_bitmaps, .has_contour = true};
const struct prop bomb_art = {bomb, bomb_bitmaps, .has_contour = true};
// clang-format on
