// The colours of sprites, indexed by the characters that shapes and bitmaps use.
#include "render/palette.h"

static_assert(PALETTE_FIRST_PLAYER + MAX_PLAYERS <= '1',
              "the palette indices of the players overlap the sprite colours '1' to '9'");

// clang-format off
const struct palette_entry sprite_colours[PALETTE_SIZE] = {
    ['1'] = {0xff58e0, BRIGHT | MAGENTA, "%", true},  // the rune's glow
    ['2'] = {0x8e9298, BRIGHT | BLACK,   ":", false}, // weathered stone
    ['3'] = {0x2c9c98, CYAN,             "#", false}, // teal
    ['4'] = {0xe8f8ff, BRIGHT | WHITE,   "o", true},  // white light
    ['5'] = {0xc8642c, YELLOW,           "%", false}, // orange
    ['a'] = {0xbcc6d4, BRIGHT | WHITE,   " ", false}, // bright steel
    ['b'] = {0x4478d8, BRIGHT | BLUE,    "#", false}, // blue
    ['c'] = {0x30509c, BLUE,             "#", false}, // dark blue
    ['d'] = {0x5c606c, BRIGHT | BLACK,   "=", false}, // dark steel
    ['e'] = {0x62a040, BRIGHT | GREEN,   "%", false}, // leaf
    ['f'] = {0xffe878, BRIGHT | YELLOW,  "*", true},  // flame core
    ['g'] = {0x9098a4, WHITE,            " ", false}, // steel
    ['h'] = {0xb8b4c0, WHITE,            "%", false}, // fur
    ['i'] = {0x98dce8, BRIGHT | CYAN,    "#", false}, // iron key
    ['j'] = {0x307034, GREEN,            "%", false}, // dark leaf
    ['k'] = {0x181414, BLACK,            " ", false}, // black
    ['l'] = {0x5c3c28, RED,              "#", false}, // leather
    ['m'] = {0xc06438, RED,              " ", false}, // terracotta
    ['n'] = {0x9c6030, YELLOW,           " ", false}, // wood
    ['o'] = {0xff9020, BRIGHT | RED,     "*", true},  // flame
    ['p'] = {0x9048c4, BRIGHT | MAGENTA, "#", false}, // purple
    ['q'] = {0x582880, MAGENTA,          "#", false}, // dark purple
    ['r'] = {0xd0302c, BRIGHT | RED,     "#", false}, // red
    ['s'] = {0xe8b490, BRIGHT | YELLOW,  " ", false}, // skin
    ['t'] = {0xe0b070, YELLOW,           "=", false}, // pale wood
    ['u'] = {0x841c1c, RED,              "#", false}, // dark red
    ['v'] = {0xf04818, BRIGHT | RED,     "o", true},  // embers and eyes
    ['w'] = {0xf4f0e8, BRIGHT | WHITE,   " ", false}, // white
    ['x'] = {0xb0aca0, WHITE,            " ", false}, // bone and carved stone
    ['y'] = {0xffcc38, BRIGHT | YELLOW,  "$", false}, // gold
    ['z'] = {0xb08020, YELLOW,           "$", false}, // dark gold
};
// clang-format on
