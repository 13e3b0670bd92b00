#include "render/text_styles.h"

#include "base/geometry.h"
#include "base/memory.h"
#include "render/colour.h"

constexpr int PANEL_RGB = 0x171210;

// clang-format off
static const struct text_style text_styles[TEXT_STYLE_COUNT][COLOUR_DEPTH_COUNT] = {
    // Columns: COLOURS_24BIT, COLOURS_256, COLOURS_16, COLOURS_8, COLOURS_NONE.
    [TEXT_NORMAL]      = {{0xdcccb0, PANEL_RGB}, {187, 233},   {WHITE, BLACK},           {WHITE, BLACK},           {WHITE, BLACK}},
    [TEXT_DIM]         = {{0xa08e78, PANEL_RGB}, {137, 233},   {CYAN, BLACK},            {CYAN, BLACK},            {WHITE, BLACK}},
    [TEXT_BOLD]        = {{0xfff4dc, PANEL_RGB}, {230, 233},   {BRIGHT | WHITE, BLACK},  {BRIGHT | WHITE, BLACK},  {BRIGHT | WHITE, BLACK}},
    [TEXT_SELECTED]    = {{PANEL_RGB, 0xf0b050}, {16, 215},    {BLACK, BRIGHT | YELLOW}, {BLACK, WHITE},           {BLACK, WHITE}},
    [TEXT_POSITIVE]    = {{0x98c870, PANEL_RGB}, {113, 233},   {BRIGHT | GREEN, BLACK},  {BRIGHT | GREEN, BLACK},  {WHITE, BLACK}},
    [TEXT_NEGATIVE]    = {{0xff6048, PANEL_RGB}, {203, 233},   {BRIGHT | RED, BLACK},    {BRIGHT | RED, BLACK},    {BRIGHT | WHITE, BLACK}},
    [TEXT_GOLD]        = {{0xffc450, PANEL_RGB}, {221, 233},   {BRIGHT | YELLOW, BLACK}, {BRIGHT | YELLOW, BLACK}, {BRIGHT | WHITE, BLACK}},
    [TEXT_IRON]        = {{0x98d4e8, PANEL_RGB}, {116, 233},   {BRIGHT | CYAN, BLACK},   {BRIGHT | CYAN, BLACK},   {BRIGHT | WHITE, BLACK}},
    [TEXT_GOLD_CHIP]   = {{PANEL_RGB, 0xffc450}, {16, 221},    {BLACK, BRIGHT | YELLOW}, {BLACK, YELLOW},          {BLACK, WHITE}},
    [TEXT_IRON_CHIP]   = {{PANEL_RGB, 0x98d4e8}, {16, 116},    {BLACK, BRIGHT | CYAN},   {BLACK, CYAN},            {BLACK, WHITE}},
    [TEXT_ALARM]       = {{0xfff4dc, 0xc42018},  {231, 160},   {BRIGHT | WHITE, RED},    {BRIGHT | WHITE, RED},    {BLACK, WHITE}},
    [TEXT_RUNE]        = {{0xd8a0ff, PANEL_RGB}, {177, 233},   {BRIGHT | MAGENTA, BLACK}, {BRIGHT | MAGENTA, BLACK}, {BRIGHT | WHITE, BLACK}},
    [TEXT_EMPTY_GAUGE] = {{0x3c3028, 0x3c3028},  {237, 237},   {BRIGHT | BLACK, BLACK},  {WHITE, BLACK},           {WHITE, BLACK}},
    [TEXT_WALL]        = {{0xa09078, 0xa09078},  {144, 144},   {BRIGHT | BLACK, BRIGHT | BLACK}, {WHITE, BLACK},           {WHITE, BLACK}},
    [TEXT_DOOR]        = {{0xfff4dc, 0x8c5020},  {230, 94},    {BLACK, YELLOW},          {BLACK, YELLOW},          {BRIGHT | WHITE, BLACK}},
    [TEXT_LAVA]        = {{0x9c3814, 0x9c3814},  {124, 124},   {BRIGHT | YELLOW, RED},   {BRIGHT | YELLOW, RED},   {BRIGHT | WHITE, BLACK}},
    [TEXT_BORDER]      = {{0x8c6030, PANEL_RGB}, {94, 233},    {YELLOW, BLACK},          {YELLOW, BLACK},          {WHITE, BLACK}},
    [TEXT_BACKDROP]    = {{0x3c3028, PANEL_RGB}, {236, 233},   {BRIGHT | BLACK, BLACK},  {BLUE, BLACK},            {WHITE, BLACK}},
    [TEXT_LOGO_TOP]    = {{BLACK, 0xffe8a0},     {BLACK, 229}, {BLACK, BRIGHT | YELLOW}, {BLACK, YELLOW},          {BLACK, WHITE}},
    [TEXT_LOGO_MIDDLE] = {{BLACK, 0xffb838},     {BLACK, 214}, {BLACK, YELLOW},          {BLACK, YELLOW},          {BLACK, WHITE}},
    [TEXT_LOGO_BOTTOM] = {{BLACK, 0xe06820},     {BLACK, 166}, {BLACK, RED},             {BLACK, RED},             {BLACK, WHITE}},
};

const struct player_colour player_colours[MAX_PLAYERS] = {
    {0x3c80f0, BRIGHT | BLUE, '#'},    {0xe83830, BRIGHT | RED, '%'},   {0x48c040, BRIGHT | GREEN, '&'},
    {0xf8d030, BRIGHT | YELLOW, '$'},  {0xb050e8, BRIGHT | MAGENTA, '@'}, {0x38d8d8, BRIGHT | CYAN, 'X'},
    {0xf88820, YELLOW, '8'},           {0xf0f0f0, BRIGHT | WHITE, '='}, {0xf878b8, MAGENTA, '+'},
    {0xb0e848, GREEN, 'S'},            {0x90b0f8, BLUE, 'N'},           {0xa02848, RED, 'W'},
    {0x188870, CYAN, 'Z'},             {0xa07040, YELLOW, 'B'},         {0x6048c0, MAGENTA, 'M'},
    {0x808890, WHITE, 'E'},
};
// clang-format on

struct text_style get_text_style(const struct render_settings *settings,
                                 enum text_style_id style_id)
{
    return text_styles[style_id][settings->colour_depth];
}

struct text_style get_floor_text_style(const struct render_settings *settings, int height_units)
{
    static const struct {
        int min_units;
        uint32_t backgrounds[COLOURS_256 + 1];
    } shades[] = {{0, {0x222a36, 235}}, {1, {0x283444, 236}}, {3, {0x304054, 237}},
                  {5, {0x384c64, 238}}, {8, {0x405874, 239}}, {12, {0x486484, 240}},
                  {18, {0x507094, 60}}};
    if (!uses_background_colours(settings))
        return get_text_style(settings, TEXT_DIM);
    int index = COUNT_OF(shades) - 1;
    while (height_units < shades[index].min_units)
        index--;
    return (struct text_style){get_text_style(settings, TEXT_NORMAL).foreground,
                               shades[index].backgrounds[settings->colour_depth]};
}

struct text_style get_player_text_style(const struct render_settings *settings, int player_slot)
{
    struct text_style text_style = get_text_style(settings, TEXT_BOLD);
    const struct rgb base_rgb = unpack_rgb(player_colours[player_slot].rgb);
    if (uses_background_colours(settings))
        text_style.foreground = quantize_colour(
            settings->colour_depth, rgb_mix(base_rgb, unpack_rgb(0xffffff), 0.3), base_rgb);
    else if (settings->colour_depth != COLOURS_NONE)
        text_style.foreground = player_colours[player_slot].ansi_colour | BRIGHT;
    return text_style;
}
