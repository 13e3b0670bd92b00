// The fine texture of near surfaces: mottling, pits, veins and wood fibres.
#pragma once

#include "render/wall_column.h"

// A part of one wall column that has a single material.
struct surface_patch {
    double top_row, bottom_row;
    int palette_index;
    struct shade shade;
    double origin; // the wall coordinate to which the grain is fixed
    int seed;
};

// Returns true if `wall_column` is near enough, and the quality level high enough, to show the
// grain of `palette_index`.
bool is_grain_visible(const struct wall_column *wall_column, enum palette_index palette_index);

// Fills `patch` with the grain of its palette index, or with a flat colour if that has none.
void draw_grain(const struct wall_column *wall_column, const struct surface_patch *patch);

// Returns smooth noise from 0 to 255, whose features are about 1 apart in `x`.
int sample_noise(double x, int seed);
