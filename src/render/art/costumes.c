#include "render/art/costumes.h"

// clang-format off
#define SHAPES(...) (const struct vector_shape[]){__VA_ARGS__, END}

#define SEGMENT(colour, flags, start_radius, end_radius) \
    POLY(colour, flags, {-(start_radius), 0}, {0, -4}, {start_radius, 0}, {end_radius, 20}, {0, 23}, {-(end_radius), 20})
#define UPPER_ARM(colour) SEGMENT(colour, FLAT, 6, 5), POLY(colour, LIGHT | DETAIL, {0, -4}, {6, 0}, {5, 18}, {2, 4})
#define FOREARM(colour, hand_colour) SEGMENT(colour, FLAT, 5, 4), ELLIPSE(hand_colour, DETAIL, 0, 20, 5, 6)
#define THIGH(colour) SEGMENT(colour, FLAT, 7, 5)
#define BOOT(colour) POLY(colour, FLAT, {-6, 0}, {6, 0}, {4, 13}, {11, 17}, {11, 20}, {-5, 20}, {-4, 12}), \
    BOX(colour, LIGHT | DETAIL, -7, 0, 7, 4)
#define CHEST(colour) POLY(colour, SHADED, {-10, 4}, {-16, 22}, {-16, 29}, {-6, 33}, {6, 33}, {16, 29}, {16, 22}, {10, 4})
#define BELT(colour) BOX(colour, DETAIL, -11, 3, 11, 7)
#define EYES(colour) BOX(colour, FLAT, -6, -1, -3, 2), BOX(colour, FLAT, 3, -1, 6, 2)
#define MUZZLE(colour, radius) ELLIPSE(colour, FLAT, 0, 0, radius, radius), ELLIPSE('k', FLAT, 0, 0, (radius) - 3, (radius) - 3)

// The guard: a kettle hat, a blue tabard and a musket.
#define KETTLE_HAT \
    POLY('a', SHADED, {-11, 5}, {-9, 12}, {-3, 16}, {3, 16}, {9, 12}, {11, 5}), \
    POLY('a', SHADED, {-20, 3}, {-15, 8}, {15, 8}, {20, 3})
static const struct vector_shape guard_front[] = {
    ELLIPSE('d', DETAIL, 0, -4, 12, 10),
    POLY('s', SHADED, {-9, 4}, {9, 4}, {9, -5}, {5, -12}, {-5, -12}, {-9, -5}), KETTLE_HAT,
    POLY('s', DARK | FINE, {-1, 1}, {1, 1}, {3, -5}, {-1, -5}), BOX('w', FINE, -7, -1, -3, 1), BOX('w', FINE, 3, -1, 7, 1),
    BOX('k', FLAT, -5, -1, -3, 1), BOX('k', FLAT, 3, -1, 5, 1),
    POLY('l', FINE, {-7, -10}, {-4, -5}, {4, -5}, {7, -10}, {0, -8}),
    END};
static const struct vector_shape guard_side[] = {
    POLY('s', FLAT, {-6, 4}, {9, 4}, {13, -3}, {9, -5}, {7, -12}, {-6, -10}), POLY('d', FLAT, {-11, 4}, {-2, 4}, {0, -12}, {-11, -12}),
    KETTLE_HAT, BOX('k', FLAT, 4, -1, 6, 1), BOX('l', FINE, 4, -8, 10, -5),
    END};
static const struct vector_shape guard_back[] = {ELLIPSE('d', SHADED, 0, -3, 11, 10), KETTLE_HAT, END};
static const struct vector_shape musket[] = {
    POLY('n', FLAT, {-18, -7}, {-18, 2}, {0, 3}, {24, 3}, {24, -2}, {-4, -2}), BOX('g', FLAT, 4, 1, 44, 6),
    BOX('a', DETAIL, 41, 0, 46, 7),
    END};

// The knight: a great helm with a plume, plate armour, a red cape and a repeater.
#define GREAT_HELM POLY('a', SHADED, {-8, -13}, {-12, -7}, {-12, 6}, {-7, 12}, {7, 12}, {12, 6}, {12, -7}, {8, -13})
#define PLUME POLY('r', SHADED, {3, 10}, {3, 17}, {-5, 21}, {-16, 18}, {-23, 6}, {-14, 12}, {-5, 10})
static const struct vector_shape knight_front[] = {
    PLUME, GREAT_HELM, POLY('k', FLAT, {-9, 3}, {9, 3}, {9, -2}, {-9, -2}), BOX('k', DETAIL, -1, -10, 1, 0), EYES('v'),
    END};
static const struct vector_shape knight_side[] = {
    PLUME, GREAT_HELM, POLY('a', DARK, {8, 4}, {17, -4}, {8, -12}), BOX('k', FLAT, 1, -2, 13, 3), BOX('v', FLAT, 6, -1, 9, 2),
    END};
static const struct vector_shape knight_back[] = {GREAT_HELM, PLUME, END};
static const struct vector_shape repeater[] = {
    POLY('l', DETAIL, {-16, -6}, {-16, 3}, {2, 4}, {2, -2}), BOX('d', DARK, 0, -1, 42, 7), ELLIPSE('y', SHADED | DETAIL, 11, -3, 7, 7),
    BOX('a', DETAIL, 38, -2, 44, 8),
    END};

// The crossbowman: a feathered cap, a mask, a quiver and a crossbow.
#define FEATHERED_CAP \
    POLY('w', FLAT, {-4, 8}, {-12, 20}, {-22, 24}, {-17, 13}, {-9, 6}), \
    POLY('e', SHADED, {-14, 3}, {-8, 13}, {-2, 17}, {8, 10}, {20, 4})
static const struct vector_shape crossbowman_front[] = {
    BOX('s', SHADED, -9, -4, 9, 5), POLY('j', SHADED, {-11, -3}, {11, -3}, {9, -10}, {0, -17}, {-9, -10}), FEATHERED_CAP,
    BOX('s', FLAT, -8, -1, 8, 1), EYES('k'),
    END};
static const struct vector_shape crossbowman_side[] = {
    BOX('l', FLAT, -9, -4, 0, 5), POLY('j', FLAT, {-9, -3}, {12, -3}, {7, -15}, {-9, -10}), FEATHERED_CAP,
    BOX('s', FLAT, -2, -3, 10, 3), BOX('k', FLAT, 4, -1, 7, 2),
    END};
static const struct vector_shape crossbowman_back[] = {ELLIPSE('l', SHADED, 0, -3, 9, 9), FEATHERED_CAP, END};
static const struct vector_shape crossbow[] = {
    POLY('n', FLAT, {-14, -4}, {-14, 3}, {34, 3}, {34, -2}),
    POLY('t', FLAT, {16, 22}, {28, 14}, {34, 0}, {28, -14}, {16, -22}, {24, -11}, {28, 0}, {24, 11}),
    POLY('a', DETAIL, {34, 4}, {42, 0}, {34, -3}),
    END};
static const struct vector_shape aimed_crossbow[] = {
    POLY('t', FLAT, {-36, -9}, {-22, 2}, {0, 5}, {22, 2}, {36, -9}, {20, -4}, {0, -2}, {-20, -4}),
    BOX('l', FLAT, -4, -8, 4, 5), ELLIPSE('o', FLAT, 0, 2, 3, 3),
    END};

// The shield-bearer: a horned helm, a teal surcoat and an axe.
#define HORNED_HELM \
    POLY('w', FLAT, {-9, 3}, {-19, 5}, {-23, 19}, {-17, 11}, {-8, 10}), POLY('w', DARK, {9, 3}, {19, 5}, {23, 19}, {17, 11}, {8, 10}), \
    POLY('g', SHADED, {-11, -11}, {-12, 5}, {-6, 12}, {0, 14}, {6, 12}, {12, 5}, {11, -11})
static const struct vector_shape shield_bearer_front[] = {
    HORNED_HELM, BOX('k', FLAT, -8, -2, 8, 3), BOX('k', DETAIL, -4, -11, 4, 0), EYES('f'), BOX('a', DETAIL, -1, -5, 1, 12),
    END};
static const struct vector_shape shield_bearer_side[] = {HORNED_HELM, BOX('k', FLAT, 2, -2, 12, 3), BOX('f', FLAT, 5, -1, 8, 2), END};
static const struct vector_shape shield_bearer_back[] = {HORNED_HELM, END};
static const struct vector_shape axe[] = {
    BOX('n', FLAT, -10, -2, 34, 2), POLY('a', SHADED, {22, 0}, {14, 14}, {25, 18}, {37, 14}, {31, 0}),
    END};

// The sapper: goggles, a red beard and a bare chest.
static const struct vector_shape sapper_front[] = {
    ELLIPSE('s', SHADED, 0, 0, 11, 12), POLY('m', SHADED, {-11, -4}, {11, -4}, {9, -14}, {0, -22}, {-9, -14}),
    BOX('k', FLAT, -11, -2, 11, 3), ELLIPSE('f', FLAT, -5, 0, 3, 3), ELLIPSE('f', FLAT, 5, 0, 3, 3),
    ELLIPSE('k', DETAIL, 0, -10, 4, 3), BOX('w', FINE, -3, -9, 3, -7),
    END};
static const struct vector_shape sapper_side[] = {
    ELLIPSE('s', SHADED, 0, 0, 11, 12), POLY('m', FLAT, {-3, -4}, {12, -4}, {14, -20}, {0, -13}),
    BOX('k', FLAT, -11, -2, 11, 3), ELLIPSE('f', FLAT, 9, 0, 3, 3),
    END};
static const struct vector_shape sapper_back[] = {ELLIPSE('s', SHADED, 0, 0, 11, 12), BOX('k', FLAT, -11, -2, 11, 3), END};

// The Castellan: a crowned skull, spiked pauldrons, a wide cloak and a hand cannon.
#define CROWN POLY('y', SHADED, {-10, 6}, {-15, 22}, {-6, 13}, {0, 25}, {6, 13}, {15, 22}, {10, 6})
static const struct vector_shape castellan_front[] = {
    ELLIPSE('k', FLAT, 0, -3, 13, 13),
    POLY('w', SHADED, {-10, 7}, {10, 7}, {10, -4}, {6, -7}, {5, -14}, {-5, -14}, {-6, -7}, {-10, -4}), CROWN,
    POLY('k', FLAT, {-8, 3}, {-2, 1}, {-2, -3}, {-8, -3}), POLY('k', FLAT, {8, 3}, {2, 1}, {2, -3}, {8, -3}),
    BOX('v', FLAT, -6, -1, -4, 1), BOX('v', FLAT, 4, -1, 6, 1), POLY('k', FINE, {0, -3}, {2, -7}, {-2, -7}),
    GLYPH(0, DETAIL, '|', -3, -11), GLYPH(0, DETAIL, '|', 0, -11), GLYPH(0, DETAIL, '|', 3, -11), ELLIPSE('r', FINE, 0, 10, 2, 2),
    END};
static const struct vector_shape castellan_side[] = {
    ELLIPSE('q', FLAT, -3, -3, 11, 13), POLY('w', FLAT, {-3, 7}, {10, 7}, {12, -5}, {9, -14}, {2, -13}, {-3, -5}), CROWN,
    BOX('k', FLAT, 3, -3, 9, 3), BOX('v', FLAT, 5, -1, 8, 1),
    END};
static const struct vector_shape castellan_back[] = {ELLIPSE('q', SHADED, 0, -3, 12, 13), CROWN, END};
static const struct vector_shape hand_cannon[] = {
    POLY('z', FLAT, {-14, -3}, {-14, 5}, {34, 8}, {34, -4}), POLY('y', FLAT, {30, -5}, {30, 9}, {42, 12}, {42, -8}),
    BOX('d', DETAIL, 2, -4, 6, 7), BOX('d', DETAIL, 18, -4, 22, 8), ELLIPSE('v', DETAIL, 42, 2, 3, 8),
    END};

// A player: a hood and a cape in the player's colour.
#define HOOD POLY('b', SHADED, {-16, -15}, {-12, -8}, {-13, 3}, {-8, 12}, {-3, 17}, {7, 13}, {13, 3}, {12, -8}, {16, -15}, {0, -19})
static const struct vector_shape player_front[] = {
    HOOD, POLY('k', FLAT, {-9, -4}, {-8, 3}, {0, 7}, {8, 3}, {9, -4}, {0, -12}), EYES('4'),
    END};
static const struct vector_shape player_side[] = {
    POLY('b', SHADED, {-10, -15}, {-12, 0}, {-19, 10}, {-2, 14}, {14, 7}, {11, -14}),
    POLY('k', FLAT, {2, 2}, {13, 5}, {11, -9}, {3, -5}), BOX('4', FLAT, 7, -1, 10, 2),
    END};
static const struct vector_shape player_back[] = {HOOD, POLY('b', DARK | DETAIL, {-7, 0}, {7, 0}, {0, -18}), END};

const struct costume costumes[KIND_COUNT] = {
    [KIND_GUARD] = {
        .heads = {guard_front, guard_side, guard_back},
        .torso = SHAPES(POLY('b', SHADED, {-11, 6}, {11, 6}, {15, -9}, {4, -12}, {0, -5}, {-4, -12}, {-15, -9}), CHEST('b'), BELT('l')),
        .emblem = SHAPES(POLY('y', DETAIL, {0, 28}, {6, 21}, {0, 13}, {-6, 21}), BOX('y', DETAIL, -2, 3, 2, 7)),
        .upper_arm = SHAPES(UPPER_ARM('b')), .forearm = SHAPES(FOREARM('c', 's')),
        .thigh = SHAPES(THIGH('c')), .shin = SHAPES(BOOT('n')),
        .weapon = musket, .aimed_weapon = SHAPES(BOX('n', FLAT, -4, -11, 4, 0), MUZZLE('a', 7)),
        .palette_swaps = "6s7a8b9c"},
    [KIND_KNIGHT] = {
        .heads = {knight_front, knight_side, knight_back},
        .torso = SHAPES(POLY('r', SHADED, {-11, 6}, {11, 6}, {10, -14}, {0, -19}, {-10, -14}), CHEST('r'), BELT('k')),
        .emblem = SHAPES(BOX('w', DETAIL, -2, 9, 2, 29), BOX('w', DETAIL, -8, 20, 8, 24)),
        .cape = SHAPES(POLY('u', SHADED, {-17, 31}, {17, 31}, {23, 0}, {31, -30}, {14, -26}, {0, -32}, {-12, -27}, {-24, -31}, {-21, 0})),
        .upper_arm = SHAPES(UPPER_ARM('g'), ELLIPSE('a', SHADED, 2, 1, 9, 10)), .forearm = SHAPES(FOREARM('g', 'a')),
        .thigh = SHAPES(THIGH('g')), .shin = SHAPES(BOOT('a')),
        .weapon = repeater, .aimed_weapon = SHAPES(ELLIPSE('y', SHADED, 0, -9, 8, 8), MUZZLE('a', 8)),
        .palette_swaps = "6g7a8r9g", .eye_palette_index = 'v'},
    [KIND_CROSSBOWMAN] = {
        .heads = {crossbowman_front, crossbowman_side, crossbowman_back},
        .torso = SHAPES(POLY('e', SHADED, {-10, 6}, {10, 6}, {15, -9}, {7, -4}, {0, -12}, {-7, -4}, {-15, -9}), CHEST('e'), BELT('l')),
        .emblem = SHAPES(SKEWED_BOX('l', DETAIL, 11, 31, -8, 7, 3)),
        .cape = SHAPES(SKEWED_BOX('n', FLAT, -2, 6, 18, 36, 5), POLY('r', DETAIL, {14, 36}, {18, 46}, {29, 44}, {23, 35})),
        .upper_arm = SHAPES(UPPER_ARM('e')), .forearm = SHAPES(FOREARM('j', 's')),
        .thigh = SHAPES(THIGH('j')), .shin = SHAPES(BOOT('n')),
        .weapon = crossbow, .aimed_weapon = aimed_crossbow,
        .palette_swaps = "6s7e8e9j"},
    [KIND_SHIELD_BEARER] = {
        .heads = {shield_bearer_front, shield_bearer_side, shield_bearer_back},
        .torso = SHAPES(POLY('3', SHADED, {-11, 6}, {11, 6}, {17, -12}, {-17, -12}), CHEST('3'), BELT('l')),
        .emblem = SHAPES(BOX('y', DETAIL, -3, 2, 3, 8)),
        .upper_arm = SHAPES(UPPER_ARM('3'), ELLIPSE('g', SHADED, 2, 0, 8, 8)), .forearm = SHAPES(FOREARM('g', 's')),
        .thigh = SHAPES(THIGH('d')), .shin = SHAPES(BOOT('g')),
        .weapon = axe, .carry_style = CARRY_SHIELD,
        .palette_swaps = "6a73839d", .eye_palette_index = 'f'},
    [KIND_SAPPER] = {
        .heads = {sapper_front, sapper_side, sapper_back},
        .torso = SHAPES(CHEST('t'), POLY('l', SHADED, {-12, 8}, {12, 8}, {14, -6}, {-14, -6}), BELT('k')),
        .emblem = SHAPES(SKEWED_BOX('l', DETAIL, -12, 30, 7, 8, 3)),
        .upper_arm = SHAPES(UPPER_ARM('s')), .forearm = SHAPES(FOREARM('s', 'l')),
        .thigh = SHAPES(THIGH('n')), .shin = SHAPES(BOOT('n')),
        .carry_style = CARRY_OVERHEAD,
        .palette_swaps = "6s7m8t9n", .eye_palette_index = 'f'},
    [KIND_CASTELLAN] = {
        .heads = {castellan_front, castellan_side, castellan_back},
        .torso = SHAPES(POLY('p', SHADED, {-11, 6}, {11, 6}, {17, -22}, {7, -17}, {0, -28}, {-7, -17}, {-17, -22}), CHEST('p'), BELT('y')),
        .emblem = SHAPES(POLY('y', DETAIL, {-11, 29}, {0, 24}, {11, 29}, {0, 13}), ELLIPSE('r', DETAIL, 0, 21, 3, 3)),
        .cape = SHAPES(POLY('q', SHADED, {-20, 46}, {0, 32}, {20, 46}, {20, 28}, {34, -2}, {42, -40}, {24, -34}, {0, -40}, {-22, -34},
                            {-38, -40}, {-32, -2}, {-20, 28})),
        .upper_arm = SHAPES(UPPER_ARM('p'), POLY('a', FLAT, {2, -6}, {17, -16}, {10, 2}), ELLIPSE('g', SHADED, 3, 1, 9, 9)),
        .forearm = SHAPES(FOREARM('p', 'w')),
        .thigh = SHAPES(THIGH('d')), .shin = SHAPES(BOOT('g')),
        .weapon = hand_cannon, .aimed_weapon = SHAPES(MUZZLE('y', 9), ELLIPSE('v', FLAT, 0, 0, 3, 3)),
        .palette_swaps = "6w7y8p9q", .eye_palette_index = 'v'},
    [KIND_PLAYER] = {
        .heads = {player_front, player_side, player_back},
        .torso = SHAPES(POLY('b', SHADED, {-10, 6}, {10, 6}, {14, -11}, {0, -5}, {-14, -11}), CHEST('b'), BELT('l')),
        .emblem = SHAPES(SKEWED_BOX('l', DETAIL, -11, 28, 7, 7, 3), BOX('y', DETAIL, -2, 3, 2, 7)),
        .cape = SHAPES(POLY('b', DARK | SHADED, {-15, 31}, {15, 31}, {19, 6}, {22, -18}, {8, -14}, {-6, -21}, {-16, -14}, {-31, -17}, {-21, 6}),
                       SKEWED_BOX('l', DETAIL, -13, 27, 15, 2, 3), BOX('l', DARK | DETAIL, -19, 0, 19, 5)),
        .upper_arm = SHAPES(UPPER_ARM('b')), .forearm = SHAPES(FOREARM('l', 's')),
        .thigh = SHAPES(THIGH('d')), .shin = SHAPES(BOOT('n')),
        .weapon = musket, .aimed_weapon = SHAPES(BOX('n', FLAT, -4, -11, 4, 0), MUZZLE('a', 7)),
        .palette_swaps = "6s7b8b9l", .eye_palette_index = '4'},
};
// clang-format on
