#include "render/colour.h"

#include "base/geometry.h"
#include "base/memory.h"
#include "render/canvas.h"

constexpr int XTERM_FIRST_CUBE_INDEX = 16;
constexpr int XTERM_FIRST_GREY_INDEX = 232;

struct rgb unpack_rgb(uint32_t packed_rgb)
{
    return (struct rgb){packed_rgb >> 16 & 0xff, packed_rgb >> 8 & 0xff, packed_rgb & 0xff};
}

double rgb_get_brightness(struct rgb rgb)
{
    return 0.3 * rgb.red + 0.59 * rgb.green + 0.11 * rgb.blue;
}

struct rgb rgb_scale(struct rgb rgb, double factor)
{
    return (struct rgb){rgb.red * factor, rgb.green * factor, rgb.blue * factor};
}

struct rgb rgb_mix(struct rgb from, struct rgb to, double fraction)
{
    return (struct rgb){from.red + (to.red - from.red) * fraction,
                        from.green + (to.green - from.green) * fraction,
                        from.blue + (to.blue - from.blue) * fraction};
}

struct rgb rgb_saturate(struct rgb rgb, double factor)
{
    const double brightness = rgb_get_brightness(rgb);
    return rgb_mix((struct rgb){brightness, brightness, brightness}, rgb, factor);
}

static struct rgb get_xterm_rgb(uint32_t colour)
{
    static const uint8_t cube_levels[] = {0, 95, 135, 175, 215, 255};
    if (colour >= XTERM_FIRST_GREY_INDEX)
        return unpack_rgb((8 + 10 * (colour - XTERM_FIRST_GREY_INDEX)) * 0x010101);
    if (colour >= XTERM_FIRST_CUBE_INDEX) {
        const uint32_t index = colour - XTERM_FIRST_CUBE_INDEX;
        return unpack_rgb((uint32_t)(cube_levels[index / 36] << 16 |
                                     cube_levels[index / 6 % 6] << 8 | cube_levels[index % 6]));
    }
    if (colour == (BRIGHT | BLACK))
        return unpack_rgb(0x7f7f7f);
    const double level = colour & BRIGHT ? 0xff : 0xcd;
    return (struct rgb){colour & RED ? level : 0, colour & GREEN ? level : 0,
                        colour & BLUE ? level : 0};
}

struct rgb get_displayed_rgb(enum colour_depth colour_depth, uint32_t colour)
{
    return colour_depth == COLOURS_24BIT ? unpack_rgb(colour) : get_xterm_rgb(colour);
}

// Returns a vector whose angle is the hue of `rgb` and whose length is its chroma.
static struct vec get_chroma(struct rgb rgb)
{
    return (struct vec){rgb.red - (rgb.green + rgb.blue) / 2, 0.866 * (rgb.green - rgb.blue)};
}

double rgb_get_chroma(struct rgb rgb)
{
    return vec_get_length(get_chroma(rgb));
}

// The xterm palette has many greys but few dark hues: the nearest entry to a dark brown is a green.
// Quantization is therefore restricted to the family whose `reference_rgb` is nearest in hue to the
// unlit colour.
// clang-format off
static const struct hue_family {
    uint32_t reference_rgb;
    uint8_t xterm_colours[32]; // terminated by 0; the first is the darkest
} hue_families[] = {
    {0x909090, {232, 233, 234, 235, 236, 237, 238, 239, 240, 241, 242, 243, 244, 246,
                248, 250, 252, 254, 231, 137, 180, 223, 230, 146}},
    {0x906838, {232, 234, 52, 94, 130, 179, 222}},
    {0xb02020, {232, 233, 52, 88, 124, 160, 196, 202}},
    {0xe8b490, {137, 173, 180, 216, 223}},
    {0xffc038, {232, 234, 94, 136, 172, 178, 208, 214, 220, 221, 228}},
    {0x48a038, {232, 22, 28, 34, 70, 76}},
    {0x58d880, {22, 29, 35, 41, 78, 84, 121}},
    {0x98dce8, {30, 37, 73, 116, 117, 159}},
    {0x3858b0, {232, 233, 17, 18, 19, 24, 25, 26, 32, 33, 69}},
    {0x7838a8, {232, 53, 54, 55, 91, 92, 98, 135}},
};
// clang-format on

static double compute_square(double value)
{
    return value * value;
}

// Returns the distance between the chroma vectors of `a` and `b`, normalized by brightness.
static double get_hue_distance(struct rgb a, struct rgb b)
{
    return vec_get_distance(vec_scale(get_chroma(a), 1 / (rgb_get_brightness(a) + 1)),
                            vec_scale(get_chroma(b), 1 / (rgb_get_brightness(b) + 1)));
}

static uint32_t find_nearest_xterm_colour(struct rgb target_rgb, struct rgb base_rgb)
{
    const struct hue_family *family = hue_families;
    for (const struct hue_family *candidate = hue_families;
         candidate < hue_families + COUNT_OF(hue_families); candidate++) {
        const bool is_min_brightness_in_range =
            rgb_get_brightness(get_xterm_rgb(candidate->xterm_colours[0])) <=
            rgb_get_brightness(base_rgb);
        if (is_min_brightness_in_range &&
            get_hue_distance(base_rgb, unpack_rgb(candidate->reference_rgb)) <
                get_hue_distance(base_rgb, unpack_rgb(family->reference_rgb)))
            family = candidate;
    }
    uint32_t nearest_colour = 0;
    double min_error = HUGE_VAL;
    for (const uint8_t *colour = family->xterm_colours; *colour; colour++) {
        const struct rgb rgb = get_xterm_rgb(*colour);
        const double error =
            compute_square(rgb_get_brightness(rgb) - rgb_get_brightness(target_rgb)) +
            0.15 * compute_square(vec_get_distance(get_chroma(rgb), get_chroma(target_rgb)));
        if (error < min_error) {
            min_error = error;
            nearest_colour = *colour;
        }
    }
    return nearest_colour;
}

uint32_t find_nearest_hue_or_grey(struct rgb rgb, const uint8_t *hues)
{
    constexpr int GREY_COUNT = 24;
    const double brightness = rgb_get_brightness(rgb);
    const struct vec chroma = get_chroma(rgb);
    uint32_t nearest_colour =
        XTERM_FIRST_GREY_INDEX + (uint32_t)clamp_int((int)(brightness - 3) / 10, 0, GREY_COUNT - 1);
    double min_error = vec_get_dot_product(chroma, chroma);
    for (; *hues; hues++) {
        const struct rgb candidate = get_xterm_rgb(*hues);
        const double error = 3 * compute_square(rgb_get_brightness(candidate) - brightness) +
                             compute_square(vec_get_distance(get_chroma(candidate), chroma));
        if (error < min_error) {
            min_error = error;
            nearest_colour = *hues;
        }
    }
    return nearest_colour;
}

// Returns at least 1, because the colour 0 (BLACK) is reserved for the foreground of lines.
static uint32_t quantize_channel(double channel)
{
    return (uint32_t)clamp_double(channel + 0.5, 1, 255);
}

uint32_t quantize_colour(enum colour_depth colour_depth, struct rgb rgb, struct rgb base_rgb)
{
    if (colour_depth == COLOURS_24BIT)
        return quantize_channel(rgb.red) << 16 | quantize_channel(rgb.green) << 8 |
               quantize_channel(rgb.blue);
    return find_nearest_xterm_colour(rgb, base_rgb);
}

uint8_t find_nearest_ansi_colour(struct rgb rgb)
{
    const double threshold = max_double(rgb.red, max_double(rgb.green, rgb.blue)) * 0.7;
    return (uint8_t)((rgb.red >= threshold ? RED : 0) | (rgb.green >= threshold ? GREEN : 0) |
                     (rgb.blue >= threshold ? BLUE : 0));
}
