// The ending animation: a beacon on a tower, and lamps that appear one by one in the valley.
#include <stdlib.h>

#include "render/frame.h"

constexpr int STAR_COUNT = 40;
constexpr int LAMP_COUNT = 30;
constexpr int FIRST_LAMP_STEP = 6;

constexpr double TOWER_CENTRE_FRACTION = 0.2; // of the canvas width
constexpr double TOWER_TOP_FRACTION = 0.46;   // of the canvas height

static struct cell get_moonlit_cell(struct palette *palette, int palette_index, int level)
{
    return palette_get_cell(palette, palette_index, (struct shade){level, TINT_MOON});
}

static void draw_glyph(struct palette *palette, struct canvas *canvas, int x, int y,
                       int palette_index, char glyph)
{
    if (x >= 0 && x < canvas->column_count && y >= 0 && y < canvas->row_count)
        *canvas_get_cell(canvas, x, y) =
            palette_blend_glyph(palette, palette_index, (struct shade){FULL_LIGHT_LEVEL, TINT_FIRE},
                                glyph, *canvas_get_cell(canvas, x, y));
}

// Returns the top row of the foreground or background hills in column `x`.
static int get_skyline_row(const struct canvas *canvas, int x, bool is_foreground)
{
    const double x_fraction = (double)x / canvas->column_count;
    const double height_offset = is_foreground
                                     ? sin(5 * x_fraction + 4.4)
                                     : sin(9 * x_fraction) * 0.6 + sin(23 * x_fraction) * 0.3;
    return (int)(canvas->row_count * (0.56 + 0.24 * is_foreground + 0.1 * height_offset));
}

static void draw_landscape(struct palette *palette, struct canvas *canvas)
{
    for (int y = 0; y < canvas->row_count; y++)
        canvas_fill(canvas, (struct rectangle){0, y, canvas->column_count, 1},
                    get_moonlit_cell(palette, PALETTE_SKY,
                                     FULL_LIGHT_LEVEL - 17 + 14 * y / canvas->row_count));
    for (int star_index = 0; star_index < STAR_COUNT; star_index++)
        draw_glyph(palette, canvas,
                   (int)hash_coordinates(star_index, 3) * canvas->column_count / 256,
                   (int)hash_coordinates(star_index, 4) * canvas->row_count / 512, 'a',
                   ".'.+"[star_index % 4]);
    for (int x = 0; x < 2 * canvas->column_count; x++) {
        const bool is_foreground = x >= canvas->column_count;
        canvas_fill(
            canvas,
            (struct rectangle){x % canvas->column_count,
                               get_skyline_row(canvas, x % canvas->column_count, is_foreground), 1,
                               canvas->row_count},
            get_moonlit_cell(palette, PALETTE_MOSS, FULL_LIGHT_LEVEL - 17 - 6 * is_foreground));
    }
}

static void draw_tower(struct palette *palette, struct canvas *canvas, int step)
{
    const int centre_column = (int)(canvas->column_count * TOWER_CENTRE_FRACTION);
    const int top_row = (int)(canvas->row_count * TOWER_TOP_FRACTION) + 1;
    const int half_width = canvas->row_count / 2;
    for (int flame_row = 0; flame_row < min_int(step + 1, top_row - 1); flame_row++) {
        const int flame_radius = (half_width - 1) * (top_row - 1 - flame_row) / top_row;
        const int x_jitter = flame_row > 1 ? (int)hash_coordinates(flame_row, step) % 3 - 1 : 0;
        for (int x = -flame_radius; x <= flame_radius; x++) {
            struct cell flame_cell = get_moonlit_cell(
                palette, 2 * abs(x) + flame_row < flame_radius + 1 ? 'f' : 'o', FULL_LIGHT_LEVEL);
            flame_cell.glyph = x == -flame_radius  ? '('
                               : x == flame_radius ? ')'
                                                   : flame_cell.glyph;
            canvas_set_cell(canvas, centre_column + x + x_jitter, top_row - 1 - flame_row,
                            flame_cell);
        }
    }
    for (int y = top_row - 1; y < canvas->row_count; y++) {
        const int row_radius = half_width + (y <= top_row);
        for (int x = -row_radius; x <= row_radius; x++) {
            struct cell stone_cell =
                palette_get_cell(palette, PALETTE_STONE,
                                 (struct shade){clamp_int(FULL_LIGHT_LEVEL - 3 - (y - top_row) -
                                                              4 * (x > half_width / 2),
                                                          0, FULL_LIGHT_LEVEL),
                                                TINT_FIRE});
            stone_cell.glyph = (x + row_radius + 3 * y) % 6 == 0 ? '|' : '_';
            if (y >= top_row || (x + row_radius) % 4 < 2)
                canvas_set_cell(canvas, centre_column + x, y, stone_cell);
        }
    }
}

void draw_ending_animation(struct renderer *renderer, struct canvas canvas, int step)
{
    struct palette *palette = renderer->palette;
    palette_prepare(palette, canvas.settings, &title_theme);
    draw_landscape(palette, &canvas);
    for (int lamp_index = 0; lamp_index < min_int(step - FIRST_LAMP_STEP, LAMP_COUNT);
         lamp_index++) {
        const int x = canvas.column_count * (LAMP_COUNT / 2 + lamp_index) * 2 / (3 * LAMP_COUNT);
        const int top_row = get_skyline_row(&canvas, x, false) + 1;
        draw_glyph(palette, &canvas, x,
                   top_row +
                       (int)hash_coordinates(lamp_index, 5) * (canvas.row_count - top_row) / 256,
                   lamp_index % 3 ? 'f' : 'o', '*');
    }
    draw_tower(palette, &canvas, step);
}
