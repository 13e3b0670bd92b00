// Renders test maps and measures the resulting canvases.
#pragma once

#include "render/canvas.h"
#include "support/suites.h"

constexpr int SCENE_COLUMNS = 80;
constexpr int SCENE_ROWS = 24;

// Renders `world` from the position of player 0 with a new renderer. The caller frees the canvas.
struct canvas render_test_scene(const struct world *world, int column_count, int row_count,
                                struct render_settings settings);

// Renders `map` at SCENE_COLUMNS x SCENE_ROWS. The caller frees the canvas.
struct canvas render_map(const char *map, struct render_settings settings);

// Returns the number of cells in `region` that differ between `a` and `b`. Frees both canvases.
int count_differing_cells(struct canvas a, struct canvas b, struct rectangle region);

// Renders `map_a` and `map_b`, and returns the number of cells that differ.
int count_map_differences(const char *map_a, const char *map_b, struct render_settings settings);

// Returns the mean brightness of the background colours in `region`. Frees `canvas`.
double measure_brightness(struct canvas canvas, struct rectangle region);

// Returns true if `palette_index` is in range and the palette has an entry for it.
bool is_palette_index_defined(int palette_index);
