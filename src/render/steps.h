// Draws the faces at which the floor height changes. Their top edge is a bright nosing.
#pragma once

#include "render/wall_column.h"

// Draws the side of a step, a platform or a lift. A high one has `texture`.
void draw_riser(const struct wall_column *wall_column, const struct wall_texture *texture,
                struct block_cache *cache);

// Draws the nosing of a floor that ends in a drop, over the rows of that floor.
void draw_ledge(const struct wall_column *wall_column);
