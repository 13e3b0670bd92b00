#include "render/palette.h"

#include <math.h>
#include <string.h>

#include "base/geometry.h"
#include "base/memory.h"
#include "render/colour.h"

constexpr double INTENSITY_RATIO_PER_LEVEL = 10.0 / 9;
constexpr double MIN_CONTRAST = 45.0; // luma difference, out of 255
constexpr double SPRITE_GAIN = 1.3;   // makes sprites stand out from surfaces in the same light
constexpr double MAX_SURFACE_CHROMA = 115.0;
constexpr double MAX_SURFACE_BRIGHTNESS = 160.0; // luma, out of 255
constexpr double MAX_CEILING_BRIGHTNESS = 58.0;
constexpr double MAX_FOG_FRACTION = 0.62;
constexpr uint32_t BLACK_POINT_RGB = 0x100e18; // the colour of a surface without light
constexpr uint32_t XTERM_LINE_COLOUR = 236;    // a dark grey, softer than BLACK
constexpr uint32_t ZENITH_RGB = 0x0c1030;

// clang-format off
static const struct palette_entry surface_colours[PALETTE_FIRST_PLAYER] = {
    [PALETTE_STONE]      = {0x807878, WHITE,   "..::;;;+++", false},
    [PALETTE_BRICK]      = {0x905c50, RED,     "...---~~==", false},
    [PALETTE_PANEL]      = {0x947050, YELLOW,  "...'''!!!!", false},
    [PALETTE_MOSS]       = {0x586c60, GREEN,   "...,,,,;;;", false},
    [PALETTE_MARBLE]     = {0x8c8890, CYAN,    "...```^^^^", false},
    [PALETTE_TRIM]       = {0xb8b4ac, WHITE,   "::++++####", false},
    [PALETTE_DOOR]       = {0xb87030, YELLOW,  " ",          false},
    [PALETTE_IRON]       = {0x747c88, CYAN,    "=",          false},
    [PALETTE_CLOTH]      = {0xa02c30, MAGENTA, "xxxxXXXXXX", false},
    [PALETTE_BRASS]      = {0xd0a448, YELLOW,  "o",          false},
    [PALETTE_BLUE_BOOK]  = {0x485878, BLUE,    "]",          false},
    [PALETTE_GREEN_BOOK] = {0x4c6858, GREEN,   "[",          false},
    [PALETTE_RECESS]     = {0x181414, WHITE,   " ",          false},
    [PALETTE_EXIT]       = {0x58d880, GREEN,   " ",          true},
    [PALETTE_LAVA]       = {0xff6c10, RED,     "~",          true},
    [PALETTE_MAGIC]      = {0xa888ff, MAGENTA,    "o",          true},
    [PALETTE_RED_BOOK]   = {0x784848, MAGENTA, "x",          false},
    [PALETTE_MORTAR]     = {0x3c3836, WHITE,   " ",          false},
    [PALETTE_FLOOR]      = {0,        0,       " ",          false},
    [PALETTE_CEILING]    = {0,        0,       " ",          false},
    [PALETTE_SKY]        = {0x5070d0, BLUE,    " ",          true},
};
// clang-format on

static struct palette_entry get_palette_entry(int palette_index)
{
    if (palette_index < PALETTE_FIRST_PLAYER)
        return surface_colours[palette_index];
    if (palette_index >= PALETTE_FIRST_PLAYER + MAX_PLAYERS)
        return sprite_colours[palette_index];
    const struct player_colour *player_colour =
        &player_colours[palette_index - PALETTE_FIRST_PLAYER];
    return (struct palette_entry){
        player_colour->rgb, player_colour->ansi_colour, {player_colour->glyph}, false};
}

double get_light_intensity(int level)
{
    return pow(INTENSITY_RATIO_PER_LEVEL, level - FULL_LIGHT_LEVEL);
}

static bool are_theme_colours_equal(const struct theme_info *a, const struct theme_info *b)
{
    return a->fog_rgb == b->fog_rgb && a->shadow_rgb == b->shadow_rgb &&
           a->fire_rgb == b->fire_rgb && a->horizon_rgb == b->horizon_rgb &&
           a->floor_rgb == b->floor_rgb && a->ceiling_rgb == b->ceiling_rgb;
}

// Writes only the cells in use, so that the pages of the others never become resident.
static void clear_cells(struct cell (*cells)[TINT_COUNT][LIGHT_LEVEL_COUNT], int index_count)
{
    for (int index = 0; index < index_count; index++)
        for (int tint = 0; tint < TINT_COUNT; tint++)
            for (int level = 0; level < LIGHT_LEVEL_COUNT; level++)
                if (cells[index][tint][level].glyph)
                    cells[index][tint][level] = (struct cell){};
}

void palette_prepare(struct palette *palette, struct render_settings settings,
                     const struct theme_info *theme)
{
    if (palette->theme.fire_rgb && (settings.colour_depth != palette->settings.colour_depth ||
                                    !are_theme_colours_equal(theme, &palette->theme))) {
        clear_cells(palette->cells, COUNT_OF(palette->cells));
        clear_cells(palette->textured_cells, COUNT_OF(palette->textured_cells));
    }
    palette->settings = settings;
    palette->theme = *theme;
}

static bool is_sprite_colour(int palette_index)
{
    return palette_index >= PALETTE_FIRST_PLAYER;
}

static struct rgb get_base_rgb(const struct palette *palette, int palette_index)
{
    if (palette_index == PALETTE_FLOOR || palette_index == PALETTE_CEILING)
        return unpack_rgb(palette_index == PALETTE_FLOOR ? palette->theme.floor_rgb
                                                         : palette->theme.ceiling_rgb);
    return unpack_rgb(get_palette_entry(palette_index).rgb);
}

// Returns 1 for the hue of fire, and 0 for that of shadows.
static double get_fire_fraction(struct shade shade)
{
    return 1 - (double)((int)shade.tint % HUE_COUNT) / (HUE_COUNT - 1);
}

static struct rgb get_light_rgb(const struct theme_info *theme, struct shade shade)
{
    return rgb_mix(unpack_rgb(theme->shadow_rgb), unpack_rgb(theme->fire_rgb),
                   pow(get_fire_fraction(shade), 0.85));
}

// Returns the colour of `palette_index` under light of intensity 1, whose hue has `tint_strength`.
static struct rgb compute_tinted_rgb(const struct palette *palette, int palette_index,
                                     struct shade shade, double tint_strength)
{
    const struct rgb base_rgb = get_base_rgb(palette, palette_index);
    const struct rgb tint_rgb =
        rgb_mix(unpack_rgb(0xffffff), get_light_rgb(&palette->theme, shade), tint_strength);
    return rgb_scale((struct rgb){base_rgb.red * tint_rgb.red, base_rgb.green * tint_rgb.green,
                                  base_rgb.blue * tint_rgb.blue},
                     1 / rgb_get_brightness(tint_rgb));
}

// Compresses a `value` above `threshold` asymptotically toward `limit` instead of clipping it.
static double apply_tone_curve(double value, double threshold, double limit)
{
    const double range = limit - threshold;
    return value < threshold ? value : limit - range * exp((threshold - value) / range);
}

static struct rgb compress_channels(struct rgb rgb)
{
    return (struct rgb){apply_tone_curve(rgb.red, 180, 255), apply_tone_curve(rgb.green, 180, 255),
                        apply_tone_curve(rgb.blue, 180, 255)};
}

static struct rgb limit_chroma(struct rgb rgb)
{
    const double chroma = rgb_get_chroma(rgb) + 1;
    return rgb_saturate(rgb, apply_tone_curve(chroma, 60, MAX_SURFACE_CHROMA) / chroma);
}

// Firelight penetrates fog, and ceilings and floors stay distinct from the walls between them.
static double get_fog_fraction(int palette_index, struct shade shade)
{
    const int fog_step = (int)shade.tint / HUE_COUNT;
    return MAX_FOG_FRACTION * fog_step / (FOG_STEP_COUNT - 1) *
           (1 - 0.45 * get_fire_fraction(shade)) *
           (palette_index == PALETTE_CEILING ? 0.45
            : palette_index == PALETTE_FLOOR ? 0.7
                                             : 1);
}

// Surfaces are limited to MAX_SURFACE_BRIGHTNESS and fade into fog, so that sprites stand out.
static struct rgb compute_surface_rgb(const struct palette *palette, int palette_index,
                                      struct shade shade)
{
    const double gain = get_light_intensity(shade.level);
    // Floors take less of the light's hue, which separates them from walls in the same light.
    // Ceilings take little, so that they never have the blue of the sky.
    const double tint_strength = palette_index == PALETTE_FLOOR     ? 0.68
                                 : palette_index == PALETTE_CEILING ? 0.45
                                 : palette_index < PALETTE_SKY      ? 1
                                                                    : 0.4;
    const struct rgb tinted_rgb = compute_tinted_rgb(palette, palette_index, shade, tint_strength);
    const struct rgb lit_rgb = gain < 1 ? rgb_mix(unpack_rgb(BLACK_POINT_RGB), tinted_rgb, gain)
                                        : rgb_scale(tinted_rgb, gain);
    const double brightness = rgb_get_brightness(lit_rgb) + 1;
    const double limit =
        palette_index == PALETTE_CEILING ? MAX_CEILING_BRIGHTNESS : MAX_SURFACE_BRIGHTNESS;
    const struct rgb limited_rgb =
        rgb_scale(lit_rgb, apply_tone_curve(brightness, 0.6 * limit, limit) / brightness);
    return compress_channels(
        rgb_mix(palette_index < PALETTE_SKY ? limit_chroma(limited_rgb) : limited_rgb,
                unpack_rgb(palette->theme.fog_rgb), get_fog_fraction(palette_index, shade)));
}

// The gradient passes through blue on its way from ZENITH_RGB to the theme's `horizon_rgb`.
static struct rgb compute_sky_rgb(const struct theme_info *theme, int level)
{
    const double fraction = min_double(get_light_intensity(level), 1.2);
    const struct rgb horizon_rgb = unpack_rgb(theme->horizon_rgb);
    return rgb_mix(unpack_rgb(ZENITH_RGB), rgb_mix(unpack_rgb(0x3850a8), horizon_rgb, fraction),
                   fraction);
}

// The level selects the temperature: a red crust, orange at FULL_LIGHT_LEVEL, and then yellow.
static struct rgb compute_lava_rgb(int level)
{
    const struct rgb orange_rgb = unpack_rgb(surface_colours[PALETTE_LAVA].rgb);
    const double offset = level - FULL_LIGHT_LEVEL;
    return offset > 0 ? rgb_mix(orange_rgb, unpack_rgb(0xffdc48), offset / 6)
                      : rgb_mix(orange_rgb, unpack_rgb(0x780808), min_double(-offset / 12, 1));
}

static struct rgb compute_lit_rgb(const struct palette *palette, int palette_index,
                                  struct shade shade)
{
    if (palette_index == PALETTE_SKY)
        return compute_sky_rgb(&palette->theme, shade.level);
    if (palette_index == PALETTE_LAVA)
        return compute_lava_rgb(shade.level);
    const bool is_emissive = get_palette_entry(palette_index).is_emissive;
    if (!is_sprite_colour(palette_index) && !is_emissive)
        return compute_surface_rgb(palette, palette_index, shade);
    if (is_sprite_colour(palette_index) && is_emissive)
        return get_base_rgb(palette, palette_index);
    const double gain = pow(get_light_intensity(shade.level), is_emissive ? 0.85 : 0.5);
    return compress_channels(
        rgb_scale(compute_tinted_rgb(palette, palette_index, shade, is_emissive ? 0 : 0.25),
                  is_emissive ? gain : SPRITE_GAIN * gain));
}

static uint8_t get_ansi_colour(const struct palette *palette, int palette_index)
{
    if (palette_index == PALETTE_FLOOR || palette_index == PALETTE_CEILING)
        return find_nearest_ansi_colour(get_base_rgb(palette, palette_index));
    const bool is_grey_unavailable =
        palette->settings.colour_depth == COLOURS_8 &&
        get_palette_entry(palette_index).ansi_colour == (BRIGHT | BLACK);
    return is_grey_unavailable ? CYAN : get_palette_entry(palette_index).ansi_colour;
}

static struct cell make_glyph_ramp_cell(const struct palette *palette, int palette_index,
                                        struct shade shade)
{
    constexpr int RAMP_START_LEVEL = FULL_LIGHT_LEVEL - 22;
    constexpr int MIN_NORMAL_LEVEL = FULL_LIGHT_LEVEL - 14;
    constexpr int MIN_BOLD_LEVEL = FULL_LIGHT_LEVEL - 3;
    const struct palette_entry entry = get_palette_entry(palette_index);
    const char *glyphs = entry.glyph_ramp;
    const int glyph_count = (int)strlen(glyphs);
    const int glyph_index = clamp_int((shade.level - RAMP_START_LEVEL) * glyph_count /
                                          (FULL_LIGHT_LEVEL + 2 - RAMP_START_LEVEL),
                                      0, glyph_count - 1);
    uint32_t foreground = get_ansi_colour(palette, palette_index);
    // With COLOURS_NONE, BLUE and WHITE display identically. BLUE lets is_sky_visible() identify
    // the sky.
    if (palette->settings.colour_depth == COLOURS_NONE)
        foreground = palette_index == PALETTE_SKY ? BLUE : WHITE;
    else if (shade.level >= MIN_BOLD_LEVEL)
        foreground |= BRIGHT;
    else if (shade.level < MIN_NORMAL_LEVEL && palette_index != PALETTE_SKY)
        foreground = palette->settings.colour_depth == COLOURS_16 ? BRIGHT | BLACK : BLUE;
    return make_cell(glyphs[glyph_index], (struct text_style){foreground, BLACK});
}

// The xterm palette has no dark, unsaturated hues. With COLOURS_256, a large surface is therefore
// grey unless one of its `hues` is nearer.
struct xterm_material {
    double chroma_gain; // compensates for the saturation of `hues`
    uint8_t hues[7];    // terminated by 0
};

// Returns nullptr if `palette_index` is quantized within a hue family instead.
static const struct xterm_material *get_xterm_material(const struct palette *palette,
                                                       int palette_index)
{
    // clang-format off
    static const struct xterm_material materials[PALETTE_SIZE] = {
        [PALETTE_STONE]      = {1.6, {95, 137, 179}},
        [PALETTE_MARBLE]     = {1.6, {95, 137, 179}},
        [PALETTE_TRIM]       = {1.6, {103, 137, 180}},
        [PALETTE_BRICK]      = {0.9, {95, 131}},
        [PALETTE_PANEL]      = {1.3, {95, 137}},
        [PALETTE_MOSS]       = {2.2, {65}},
        [PALETTE_MORTAR]     = {1,   {}},
        [PALETTE_FLOOR]      = {1.5, {180}},
        [PALETTE_CEILING]    = {1,   {}},
        [PALETTE_SKY]        = {1,   {17, 18}},
        [PALETTE_RECESS]     = {1,   {}},
        [PALETTE_IRON]       = {1,   {}},
        [PALETTE_LAVA]       = {1,   {88, 124, 160, 202, 214, 220}},
        [PALETTE_RED_BOOK]   = {2,   {95}},
        [PALETTE_BLUE_BOOK]  = {2,   {60}},
        [PALETTE_GREEN_BOOK] = {2.5, {23, 65}},
    };
    // clang-format on
    static const struct xterm_material grass = {2.5, {23, 29, 65, 107}};
    if (palette_index == PALETTE_FLOOR && palette->theme.floor_pattern == FLOOR_GRASS)
        return &grass;
    return materials[palette_index].chroma_gain > 0 ? &materials[palette_index] : nullptr;
}

// A colour never replaces a brighter one of a lower level, so the brightness is monotonic. The sky
// is blue at every level.
static struct cell make_xterm_cell(const struct palette *palette, int palette_index,
                                   struct shade shade, const struct xterm_material *material)
{
    uint32_t background = BLACK;
    if (palette_index == PALETTE_SKY)
        return make_cell(
            ' ', (struct text_style){BLACK, material->hues[shade.level > FULL_LIGHT_LEVEL - 1]});
    for (int level = 0; level <= shade.level; level++) {
        const struct rgb rgb =
            compute_lit_rgb(palette, palette_index, (struct shade){level, shade.tint});
        const uint32_t colour =
            find_nearest_hue_or_grey(rgb_saturate(rgb, material->chroma_gain), material->hues);
        if (rgb_get_brightness(get_displayed_rgb(COLOURS_256, colour)) >
            rgb_get_brightness(get_displayed_rgb(COLOURS_256, background)))
            background = colour;
    }
    return make_cell(' ', (struct text_style){XTERM_LINE_COLOUR, background});
}

// Returns the colour of line glyphs on a surface of `rgb`. There are few line colours, so that the
// foreground rarely changes along a row.
static uint32_t select_line_colour(struct rgb rgb)
{
    const double brightness = rgb_get_brightness(rgb);
    return brightness < 92 ? 0x141014 : 0x44362c;
}

struct cell palette_compute_cell(const struct palette *palette, int palette_index,
                                 struct shade shade)
{
    const enum colour_depth colour_depth = palette->settings.colour_depth;
    if (uses_background_colours(&palette->settings)) {
        const struct rgb rgb = compute_lit_rgb(palette, palette_index, shade);
        const struct xterm_material *material = get_xterm_material(palette, palette_index);
        if (colour_depth == COLOURS_256 && material)
            return make_xterm_cell(palette, palette_index, shade, material);
        const bool has_line_colour = colour_depth == COLOURS_24BIT && palette_index < PALETTE_SKY;
        return make_cell(
            ' ', (struct text_style){
                     has_line_colour ? select_line_colour(rgb) : BLACK,
                     quantize_colour(colour_depth, rgb, get_base_rgb(palette, palette_index))});
    }
    if (!is_sprite_colour(palette_index))
        return make_glyph_ramp_cell(palette, palette_index, shade);
    if (colour_depth == COLOURS_NONE)
        return make_cell(get_palette_entry(palette_index).glyph_ramp[0],
                         (struct text_style){BRIGHT | WHITE, BLACK});
    const uint8_t background = get_ansi_colour(palette, palette_index) &
                               (colour_depth == COLOURS_8 ? WHITE : BRIGHT | WHITE);
    return make_cell(' ', (struct text_style){background == BLACK ? WHITE : BLACK, background});
}

struct cell palette_compute_textured_cell(const struct palette *palette, int palette_index,
                                          struct shade shade)
{
    constexpr double GLYPH_BRIGHTNESS = 0.72; // relative to the background
    const struct cell cell = palette_compute_cell(palette, palette_index, shade);
    if (!uses_background_colours(&palette->settings))
        return cell;
    const enum colour_depth colour_depth = palette->settings.colour_depth;
    const struct rgb rgb =
        rgb_scale(get_displayed_rgb(colour_depth, cell.background), GLYPH_BRIGHTNESS);
    const uint32_t foreground = colour_depth == COLOURS_256
                                    ? find_nearest_hue_or_grey(rgb, (const uint8_t[]){0})
                                    : quantize_colour(colour_depth, rgb, rgb);
    return make_cell(cell.glyph, (struct text_style){foreground, cell.background});
}

struct cell palette_blend_glyph(struct palette *palette, int palette_index, struct shade shade,
                                int glyph, struct cell destination)
{
    const enum colour_depth colour_depth = palette->settings.colour_depth;
    if (!uses_background_colours(&palette->settings))
        return make_cell(glyph,
                         (struct text_style){colour_depth == COLOURS_NONE || palette_index == 'k'
                                                 ? BRIGHT | WHITE
                                                 : get_ansi_colour(palette, palette_index),
                                             BLACK});
    // A thin glyph appears darker than a filled cell of the same colour, so add 3 light levels.
    const uint32_t foreground =
        palette_get_cell(palette, palette_index, adjust_shade(shade, 3)).background;
    const double contrast =
        rgb_get_brightness(get_displayed_rgb(colour_depth, foreground)) -
        rgb_get_brightness(get_displayed_rgb(colour_depth, destination.background));
    if (fabs(contrast) >= MIN_CONTRAST)
        return make_cell(glyph, (struct text_style){foreground, destination.background});
    return make_cell(
        glyph, (struct text_style){
                   foreground, palette_get_cell(palette, palette_index,
                                                (struct shade){FULL_LIGHT_LEVEL - 18, shade.tint})
                                   .background});
}
