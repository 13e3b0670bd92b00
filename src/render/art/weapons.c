#include "render/art/weapons.h"

// clang-format off
static const struct weapon_colour {
    uint32_t rgb;
    uint8_t xterm_colour, ansi_colour;
    char rune_colour_code; // replaces this colour while the rune is active; 0 for none
    char glyph;            // represents this colour without background colours
} weapon_colours['z' + 1] = {
    // Steel, from dark to bright.
    ['k'] = {0x0e0f14, 232, BLACK,            0,   '#'},
    ['a'] = {0x2e333e, 236, BRIGHT | BLACK,   '1', ' '},
    ['b'] = {0x485060, 239, BRIGHT | BLACK,   '1', '='},
    ['c'] = {0x707a8c, 243, WHITE,            '2', ' '},
    ['d'] = {0xa0acbc, 248, WHITE,            '3', ' '},
    // Green enamel.
    ['i'] = {0x1c3028, 235, BRIGHT | BLACK,   '1', ':'},
    ['j'] = {0x2e5040, 22,  GREEN,            '1', ' '},
    ['u'] = {0x4c7c60, 65,  GREEN,            '2', ' '},
    // Wood.
    ['l'] = {0x47200f, 52,  RED,              0,   ':'},
    ['m'] = {0x683014, 94,  RED,              0,   ':'},
    ['n'] = {0x8c4820, 130, RED,              0,   ':'},
    // Brass.
    ['x'] = {0x684818, 94,  YELLOW,           0,   '='},
    ['y'] = {0x9c7428, 136, YELLOW,           0,   '='},
    ['z'] = {0xe0b848, 179, BRIGHT | YELLOW,  0,   '^'},
    // Gloves and sleeves.
    ['e'] = {0x201a1a, 234, BLUE,             0,   ' '},
    ['f'] = {0x42322a, 236, BLUE,             0,   ' '},
    ['g'] = {0x644c3c, 239, BLUE,             0,   ' '},
    ['s'] = {0x18223c, 17,  BLUE,             0,   '.'},
    ['t'] = {0x263658, 17,  BLUE,             0,   '.'},
    // Fire.
    ['o'] = {0xff8c20, 208, BRIGHT | RED,     0,   '*'},
    ['p'] = {0xffe070, 227, BRIGHT | YELLOW,  0,   '*'},
    ['q'] = {0xfffce8, 230, BRIGHT | WHITE,   0,   ' '},
    // The rune.
    ['0'] = {0xff58e0, 206, BRIGHT | MAGENTA, 0,   ' '},
    ['1'] = {0x582c98, 55,  MAGENTA,          0,   ' '},
    ['2'] = {0x9c64e8, 135, MAGENTA,          0,   ' '},
    ['3'] = {0xd8b4ff, 183, BRIGHT | MAGENTA, 0,   ' '},
};

static const char *const pistol_bitmaps[WEAPON_SIZE_COUNT] = {
    ".......cdc.......\n"
    "......bcdcb......\n"
    ".....ccckccb.....\n"
    "...ggbbbcbaagf...\n"
    "tfggggggfegggffes\n",

    "...............z...............\n"
    ".............cdddc.............\n"
    ".............cdddc.............\n"
    "............bcdddcb............\n"
    "..........kkkcdddckkk..........\n"
    "..........kzkcdddckzk..........\n"
    "..........ccccccccccb..........\n"
    "..........cbbbkkkbbba..........\n"
    "..........cbbbkdkbbba..........\n"
    ".........ggfaakckaaeff.........\n"
    ".......fggggfmnnnmlfggff.......\n"
    ".....fggggggfmnnnmlfggggfe.....\n"
    "....ffggggggggfmmefggggfffe....\n"
    "..sttfffgggffffeeffggffffesss..\n"
    "stttttttfffffe...effffeesssssss\n"};

static const char *const scattergun_bitmaps[WEAPON_SIZE_COUNT] = {
    "........cdckcdc........\n"
    ".......bcdckcdcb.......\n"
    "....gfmbcdckcdcbmff....\n"
    "..ggfmyyyyyxyyyyxlffe..\n"
    "sttgfabbbbnnnmbbbaalfss\n",

    "...............bcdckcdcb...............\n"
    "...............bcdckcdcb...............\n"
    "..............bcddckcddcb..............\n"
    "..............bcddckcddcb..............\n"
    ".............bccddckcddccb.............\n"
    "...........nmbccddckcddccbml...........\n"
    ".........ggnmbccddckcddccbmlff.........\n"
    ".......gggfmbccdddckcdddccblffff.......\n"
    "......fgggfmbccdddckcdddccblffffe......\n"
    "....fgggffyyyyyyyyyxyyyyyyyxxlffffe....\n"
    "...ttfggffcbbbbbbbkckbbbbbbbalffffss...\n"
    ".stttttffcbbbbbbbnnnnmbbbbbbalffssssss.\n"
    "stttttts.aaaaaannnnnnmmmaaaaaa.ssssssss\n"};

static const char *const repeater_bitmaps[WEAPON_SIZE_COUNT] = {
    ".........cadac.........\n"
    "........xyyyyyx........\n"
    ".......bcadddacb.......\n"
    "....gfyyyyyyyyyyxff....\n"
    "sttgfcbbbbkkkbbbbaffsss\n",

    "...............cckdddkcb...............\n"
    "..............xyyyyyyyyxx..............\n"
    "...............cckdddkcb...............\n"
    "..............bcckdddkcbb..............\n"
    "..............bcckdddkcbb..............\n"
    "............xyyyyyyyyyyyyxx............\n"
    "............bccckdddddkccbb............\n"
    "...........bcccckdddddkcccbb...........\n"
    ".........ccccccccccccccccccccb.........\n"
    "......gggcbbbbbbbbkzkbbbbbbbbafff......\n"
    "....fggggcbbbbbbbbkkkbbbbbbbbaffffe....\n"
    "..ttfggffcbbbbbbbnnnnmbbbbbbbaffffess..\n"
    "sttttttffaaaaaaannnnnmmaaaaaaaffsssssss\n"};

static const char *const mortar_bitmaps[WEAPON_SIZE_COUNT] = {
    ".......xyyyyyyyyxx.......\n"
    ".......juuuujjjjii.......\n"
    "......jjuuuujjjjjii......\n"
    "...ggfxyyyyyyyyyyxxfff...\n"
    "sttggfjjuuuujjjjjiiffesss\n",

    ".....................c.....................\n"
    "..............xyyyyyyyyyyyyxx..............\n"
    ".............xyyyyyyyyyyyyyyxx.............\n"
    "..............iiiiiiiiiiiiiii..............\n"
    ".............jjuuuujjjjjjjjiii.............\n"
    ".............jjuuuujjjjjjjjiii.............\n"
    "............jjuuuuujjjjjjjjjiii............\n"
    "...........xyyyyyyyyyyyyyyyyyxxx...........\n"
    "........ggfjjuuuuujjjjjjjjjjjiiifff........\n"
    ".....fggggfjjuuuuujjjjjjjjjjjiiifffffe.....\n"
    "....fggggfjjuuuuuujjjjjjjjjjjjiiifffffe....\n"
    "..sttfggffjjuuuuuujjjjjjjjjjjjiiiffffesss..\n"
    "sttttttffjjjuuuuuujjjjjjjjjjjjiiiiffsssssss\n"};

static const char *const knife_bitmaps[WEAPON_SIZE_COUNT] = {
    "............d......\n"
    "...........ddc.....\n"
    "...........ddc.....\n"
    "........xyyyyyyxx..\n"
    ".........fggggggff.\n"
    ".........ffggggffts\n",

    ".........................d.............\n"
    "........................ddc............\n"
    ".......................dddcb...........\n"
    ".......................dddcb...........\n"
    "......................ddddccb..........\n"
    "......................ddddccb..........\n"
    "......................ddddccb..........\n"
    "...................yy.ddddccb.xx.......\n"
    "...................xyyyyyyyyyyxx.......\n"
    "......................fggggggff........\n"
    "....................fgggggegggggfe.....\n"
    "....................ffffffeggggggffe...\n"
    "....................fgggggfggggggffss..\n"
    ".....................ffffffffffffttttss\n"};

static const char *const muzzle_flash_bitmaps[WEAPON_SIZE_COUNT] = {
    "..o..p..o..\n"
    "..opqqqpo..\n"
    "oppqqqqqppo\n",

    ".........p.........\n"
    "...o....opo....o...\n"
    "....opo.pqp.opo....\n"
    ".....opqqqqqpo.....\n"
    "oooppqqqqqqqqqppooo\n"
    "...oppqqqqqqqppo...\n"};
// clang-format on

const struct weapon_art weapon_art[WEAPON_COUNT] = {
    [KNIFE] = {knife_bitmaps, nullptr, 10, {{-3, 0}, {-6, -1}}},
    [PISTOL] = {pistol_bitmaps, muzzle_flash_bitmaps, 5, {{0, 1}, {0, 1}}},
    [SCATTERGUN] = {scattergun_bitmaps, muzzle_flash_bitmaps, 7, {{0, 1}, {0, 2}}},
    [REPEATER] = {repeater_bitmaps, muzzle_flash_bitmaps, 4, {{0, 0}, {0, 1}}},
    [MORTAR] = {mortar_bitmaps, muzzle_flash_bitmaps, 8, {{0, 1}, {0, 3}}},
};

struct text_style get_weapon_style(enum colour_depth colour_depth, char colour_code, bool has_rune)
{
    const struct weapon_colour *colour = &weapon_colours[(unsigned char)colour_code];
    if (has_rune && colour->rune_colour_code)
        colour = &weapon_colours[(unsigned char)colour->rune_colour_code];
    const bool is_grey = colour->ansi_colour == (BRIGHT | BLACK);
    if (colour_depth > COLOURS_256 && colour->ansi_colour == BLACK)
        return (struct text_style){WHITE, BLACK};
    switch (colour_depth) {
    case COLOURS_24BIT:
        return (struct text_style){BLACK, colour->rgb};
    case COLOURS_256:
        return (struct text_style){BLACK, colour->xterm_colour};
    case COLOURS_16:
        return (struct text_style){BLACK, colour->ansi_colour};
    case COLOURS_8:
        return (struct text_style){BLACK, is_grey ? CYAN : colour->ansi_colour & WHITE};
    default: // a silhouette in reverse video
        return (struct text_style){BLACK, WHITE};
    }
}

char get_weapon_glyph(char colour_code)
{
    return weapon_colours[(unsigned char)colour_code].glyph;
}
