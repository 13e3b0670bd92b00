#include "render/grain.h"

constexpr int GRAIN_STEP_COUNT = 16;
constexpr int SPARSE_STEP_COUNT = 4; // the steps that have glyphs with COLOURS_256

constexpr double WOOD_GRAIN_SCALE = 0.4; // of the minimum size; boards have no other detail

// Value noise selects one of GRAIN_STEP_COUNT glyphs and light level offsets.
struct grain {
    struct vec frequency; // of the noise, per tile
    char glyphs[GRAIN_STEP_COUNT + 1];
    int8_t level_offsets[GRAIN_STEP_COUNT];
};

// clang-format off
static const struct grain grains[PALETTE_FIRST_PLAYER] = {
    [PALETTE_STONE]  = {{13, 30},  "%%;::.       ...", {-1, -1, -1, -1, -1}},
    [PALETTE_TRIM]   = {{13, 30},  ":::..           ", {}},
    [PALETTE_BRICK]  = {{14, 44},  "==::..          ", {}},
    [PALETTE_MOSS]   = {{18, 26},  "&&%%;;;\"\"\"\",,,,,", {-2, -2, -2, -2, -2, -2}},
    [PALETTE_MARBLE] = {{10, 22},  "::..  ~~~    ...", {-1, -1, -1, -1, -1, -1}},
    [PALETTE_PANEL]  = {{22, 3.5}, "()||||:     ::||", {}},
    [PALETTE_DOOR]   = {{30, 3.5}, "()|||::      :::", {-1, -1, -1, -1, -1}},
    [PALETTE_IRON]   = {{12, 24},  "::::.           ", {}},
    [PALETTE_CLOTH]  = {{11, 0.8}, "::::::::::::::::", {-2, -2, -2, -2, -2, -2}},
};
// clang-format on

int sample_noise(double x, int seed)
{
    const int index = floor_to_int(x);
    const int left_value = (int)hash_coordinates(index, seed);
    return left_value + (int)(((int)hash_coordinates(index + 1, seed) - left_value) * (x - index));
}

bool is_grain_visible(const struct wall_column *wall_column, enum palette_index palette_index)
{
    static const double min_rows_per_tile[] = {[DETAIL_MINIMAL] = HUGE_VAL,
                                               [DETAIL_LOW] = HUGE_VAL,
                                               [DETAIL_MEDIUM] = 60,
                                               [DETAIL_HIGH] = 42};
    const struct render_settings *settings = &wall_column->renderer->canvas.settings;
    const double min_rows = min_rows_per_tile[get_detail_level(settings)] *
                            (palette_index == PALETTE_PANEL ? WOOD_GRAIN_SCALE : 1);
    return wall_column->rows_per_tile >= min_rows &&
           fabs(wall_column->wall_coordinate_step) * min_rows < 0.7 &&
           uses_background_colours(settings);
}

void draw_grain(const struct wall_column *wall_column, const struct surface_patch *patch)
{
    struct renderer *renderer = wall_column->renderer;
    const struct grain *grain = &grains[patch->palette_index];
    const struct cell base_cell =
        palette_get_textured_cell(renderer->palette, patch->palette_index, patch->shade);
    wall_column_fill(wall_column, patch->top_row, patch->bottom_row, base_cell);
    if (!grain->glyphs[0])
        return;
    const bool has_mottling = renderer->canvas.settings.colour_depth == COLOURS_24BIT;
    const int first_row = wall_column_clamp_row(wall_column, patch->top_row);
    const int end_row = wall_column_clamp_row(wall_column, patch->bottom_row);
    const double u = (wall_column->wall_coordinate - patch->origin) * grain->frequency.x;
    const double v_step = grain->frequency.y / wall_column->rows_per_tile;
    double v = -wall_column_get_height(wall_column, first_row + 0.5) * grain->frequency.y;
    for (int y = first_row; y < end_row;) {
        // Each lattice row has its own phase, which hides the lattice.
        const int lattice_row = floor_to_int(v);
        const int upper_value = sample_noise(u + 0.38 * lattice_row, patch->seed + lattice_row);
        const int lower_value =
            sample_noise(u + 0.38 * (lattice_row + 1), patch->seed + lattice_row + 1);
        for (; y < end_row && v < lattice_row + 1; y++) {
            const int step =
                (upper_value + (int)((lower_value - upper_value) * (v - lattice_row))) *
                GRAIN_STEP_COUNT / 256;
            struct cell *cell = canvas_get_cell(&renderer->canvas, wall_column->x, y);
            v += v_step;
            if (is_split_cell(*cell))
                continue;
            if (has_mottling && grain->level_offsets[step])
                *cell = palette_get_textured_cell(
                    renderer->palette, patch->palette_index,
                    adjust_shade(patch->shade, grain->level_offsets[step]));
            if (grain->glyphs[step] != ' ' && (has_mottling || step < SPARSE_STEP_COUNT))
                cell->glyph = (uint8_t)grain->glyphs[step];
        }
    }
}
