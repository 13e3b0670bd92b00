// RGB arithmetic, and quantization to the terminal's colour depth.
#pragma once

#include <stdint.h>

#include "render/render_quality.h"

// Each channel ranges from 0 to 255.
struct rgb {
    double red, green, blue;
};

struct rgb unpack_rgb(uint32_t packed_rgb); // `packed_rgb` is 0xRRGGBB
double rgb_get_brightness(struct rgb rgb);  // returns the luma, from 0 to 255

double rgb_get_chroma(struct rgb rgb); // returns 0 for a grey, and 255 for a primary colour
// Multiplies the chroma by `factor`, and keeps the luma. A channel may leave its range.
struct rgb rgb_saturate(struct rgb rgb, double factor);
struct rgb rgb_scale(struct rgb rgb, double factor);

// Interpolates linearly: returns `from` if `fraction` is 0, and `to` if it is 1.
struct rgb rgb_mix(struct rgb from, struct rgb to, double fraction);

// Returns the cell colour nearest to `rgb`. `colour_depth` must be COLOURS_24BIT or COLOURS_256.
// For COLOURS_256, `base_rgb` (the colour before lighting) selects the hue family.
uint32_t quantize_colour(enum colour_depth colour_depth, struct rgb rgb, struct rgb base_rgb);

// Returns the xterm colour nearest to `rgb` among the greys and `hues`, which is terminated by 0.
uint32_t find_nearest_hue_or_grey(struct rgb rgb, const uint8_t *hues);

// Returns the nearest of the seven non-black ANSI colours to `rgb`.
uint8_t find_nearest_ansi_colour(struct rgb rgb);

// Returns the RGB value that xterm displays for the cell colour `colour`.
struct rgb get_displayed_rgb(enum colour_depth colour_depth, uint32_t colour);
