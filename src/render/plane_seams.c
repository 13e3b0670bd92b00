#include "render/plane_seams.h"

#include "render/line_drawing.h"

// The minimum projected distance between two parallel seams, as a fraction of the canvas size.
constexpr double MIN_SPACING_FRACTION = 0.075;
constexpr double XTERM_SPACING_FACTOR = 2.5; // with COLOURS_256
constexpr double MIN_SPACING_ROWS = 1.8;
constexpr double MIN_RAY_STEP = 1e-6; // avoids a division by 0 for a horizontal seam

// One world axis, in units of the seam spacing. At `depth` and `column`, the coordinate is
// `origin` + `depth` * (`ray` + `column` * `ray_step`).
struct seam_axis {
    double origin, ray, ray_step;
};

// Draws the seam that crosses the top of the row at `top_column` and its bottom at `bottom_column`.
static void draw_seam(const struct canvas *canvas, const struct plane_run *run, double top_column,
                      double bottom_column)
{
    struct cell *row = canvas_get_cell(canvas, 0, run->y);
    const double width = bottom_column - top_column;
    const double slope = width != 0 ? 1 / width : HUGE_VAL;
    if (fabs(slope) > 0.4) {
        const double x = top_column + width / 2;
        if (x >= run->first_column && x < run->end_column)
            row[(int)x].glyph = (uint8_t)select_line_glyph(0, slope);
        return;
    }
    const int first_column = (int)clamp_double(min_double(top_column, bottom_column) + 0.5,
                                               run->first_column, run->end_column);
    const int end_column = (int)clamp_double(max_double(top_column, bottom_column) + 0.5,
                                             run->first_column, run->end_column);
    for (int x = first_column; x < end_column; x++)
        row[x].glyph = (uint8_t)select_line_glyph((x + 0.5 - top_column) * slope, slope);
}

static void draw_axis_seams(const struct canvas *canvas, const struct plane_run *run,
                            struct seam_axis axis, double top_depth, double bottom_depth)
{
    const double min_spacing =
        MIN_SPACING_FRACTION *
        (canvas->settings.colour_depth == COLOURS_256 ? XTERM_SPACING_FACTOR : 1);
    if (fabs(axis.ray_step) * top_depth * min_spacing * canvas->column_count > 1)
        return;
    axis.ray_step = fabs(axis.ray_step) < MIN_RAY_STEP ? MIN_RAY_STEP : axis.ray_step;
    const double max_ray = 1 / (max_double(min_spacing * canvas->row_count, MIN_SPACING_ROWS) *
                                fabs(top_depth - bottom_depth));
    const double first_ray = axis.ray + run->first_column * axis.ray_step;
    const double end_ray = axis.ray + run->end_column * axis.ray_step;
    const double low_ray = max_double(min_double(first_ray, end_ray), -max_ray);
    const double high_ray = min_double(max_double(first_ray, end_ray), max_ray);
    if (low_ray > high_ray)
        return;
    const int last_index =
        floor_to_int(axis.origin + max_double(high_ray * top_depth, high_ray * bottom_depth));
    for (int index =
             floor_to_int(axis.origin + min_double(low_ray * top_depth, low_ray * bottom_depth)) +
             1;
         index <= last_index; index++)
        draw_seam(canvas, run, ((index - axis.origin) / top_depth - axis.ray) / axis.ray_step,
                  ((index - axis.origin) / bottom_depth - axis.ray) / axis.ray_step);
}

void draw_plane_seams(struct renderer *renderer, const struct plane_run *run, struct vec spacing)
{
    const struct projection *projection = &renderer->projection;
    if (fabs(run->y + 0.5 - projection->horizon_row) < 2)
        return;
    const double top_depth = max_double(get_plane_depth(projection, run->height, run->y), 0.01);
    const double bottom_depth =
        max_double(get_plane_depth(projection, run->height, run->y + 1), 0.01);
    const struct vec ray = get_column_ray(projection, 0);
    const struct vec ray_step = vec_scale(projection->right, 1 / projection->focal_length);
    draw_axis_seams(&renderer->canvas, run,
                    (struct seam_axis){projection->position.x / spacing.x, ray.x / spacing.x,
                                       ray_step.x / spacing.x},
                    top_depth, bottom_depth);
    draw_axis_seams(&renderer->canvas, run,
                    (struct seam_axis){projection->position.y / spacing.y, ray.y / spacing.y,
                                       ray_step.y / spacing.y},
                    top_depth, bottom_depth);
}
