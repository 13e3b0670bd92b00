// Draws the special floors: lifts, lava, jump pads, landings and teleporters. None is animated, so
// an idle view produces no output.
#pragma once

#include "render/renderer.h"

// Returns the shade of a plain floor of `height` at `point`. Floors below the viewer's are darker,
// which separates the levels of a room.
struct shade get_floor_shade(struct renderer *renderer, struct vec point, double height,
                             double depth);

// Returns the cell at `point` of a floor of `kind`. One row covers `row_depth` tiles there.
struct cell shade_floor_feature(struct renderer *renderer, enum plane_kind kind, struct vec point,
                                double row_depth);

// Draws the upright symbol that identifies a jump pad or a teleporter from a distance.
void draw_floor_marker(struct renderer *renderer, const struct visible_sprite *visible_sprite);
