// The seams between the slabs or boards of a floor or a ceiling, drawn as line glyphs.
#pragma once

#include "render/renderer.h"

// The cells from `first_column` up to `end_column` of row `y`, which show one horizontal plane.
struct plane_run {
    int y, first_column, end_column;
    double height;
};

// Draws the lines of a world-aligned grid with `spacing` over `run`, and keeps the colours. Omits
// the lines that are too close together on the canvas.
void draw_plane_seams(struct renderer *renderer, const struct plane_run *run, struct vec spacing);
