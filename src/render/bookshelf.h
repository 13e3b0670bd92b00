// The procedural texture of bookshelves.
#pragma once

#include "render/wall_column.h"

// Fills `wall_column` with shelves that are `texture->block_height` apart, and with books that are
// about `texture->block_width` wide. Reuses and updates the shelves in `cache`.
void draw_bookshelf(const struct wall_column *wall_column, const struct wall_texture *texture,
                    struct block_cache *cache);
