// Projects vector art onto walls: doors, banners, switches and windows.
#include "render/grain.h"

constexpr double MIN_DETAIL_ROWS_PER_TILE = 13.0;  // threshold for DETAIL shapes
constexpr double MIN_FINE_COLUMNS_PER_TILE = 56.0; // threshold for FINE shapes

constexpr int MIN_DOOR_LIGHT_LEVEL = FULL_LIGHT_LEVEL - 1;
constexpr int MAX_DECAL_LIGHT_LEVEL = FULL_LIGHT_LEVEL + 1; // keeps decals duller than sprites
constexpr int DARK_LEVEL_OFFSET = -5;
constexpr int LIGHT_LEVEL_OFFSET = 3;
constexpr double BEVEL_HEIGHT = 0.014; // in tiles

// One column of a decal.
struct decal_sample {
    double x, previous_x; // the position of this column and of the previous column, in art units
    struct shade shade;   // of the whole decal
    double origin;        // wall coordinate of the decal's centre
    bool has_grain;
};

// A decal stands on the floor in front of its face.
static double get_absolute_height(const struct wall_column *wall_column, double art_y)
{
    return wall_column->base_height + art_y * ART_UNIT;
}

static bool sample_crosses_x(struct decal_sample sample, double x)
{
    return (sample.x >= x) != (sample.previous_x >= x);
}

static void fill_with_sky(const struct wall_column *wall_column, double top_row, double bottom_row)
{
    const int end_row = wall_column_clamp_row(wall_column, bottom_row);
    for (int y = wall_column_clamp_row(wall_column, top_row); y < end_row; y++)
        *canvas_get_cell(&wall_column->renderer->canvas, wall_column->x, y) =
            get_sky_cell(wall_column->renderer, y);
}

// A SHADED shape stands out from the wall: it has a lit top edge and a dark lower edge.
static void fill_shape_rows(const struct wall_column *wall_column, const struct vector_shape *shape,
                            struct decal_sample sample, double top_row, double bottom_row)
{
    struct palette *palette = wall_column->renderer->palette;
    const int palette_index = shape->palette_index;
    const struct shade shade =
        adjust_shade(palette_index == PALETTE_EXIT ? (struct shade){FULL_LIGHT_LEVEL - 2, TINT_FIRE}
                                                   : sample.shade,
                     (shape->flags & DARK ? DARK_LEVEL_OFFSET : 0) +
                         (shape->flags & LIGHT ? LIGHT_LEVEL_OFFSET : 0));
    if (sample.has_grain)
        draw_grain(wall_column, &(struct surface_patch){top_row, bottom_row, palette_index, shade,
                                                        sample.origin, 0});
    else
        wall_column_fill(wall_column, top_row, bottom_row,
                         palette_get_cell(palette, palette_index, shade));
    const double bevel_rows = max_double(BEVEL_HEIGHT * wall_column->rows_per_tile, 1);
    if (!(shape->flags & SHADED) || bottom_row - top_row < 3 * bevel_rows ||
        !uses_background_colours(&palette->settings))
        return;
    wall_column_fill(
        wall_column, top_row, top_row + bevel_rows,
        palette_get_cell(palette, palette_index, adjust_shade(shade, LIGHT_LEVEL_OFFSET)));
    wall_column_fill(
        wall_column, bottom_row - bevel_rows, bottom_row,
        palette_get_cell(palette, palette_index, adjust_shade(shade, DARK_LEVEL_OFFSET)));
}

static void draw_filled_shape(const struct wall_column *wall_column,
                              const struct vector_shape *shape, struct decal_sample sample)
{
    const struct extent section = get_shape_section(shape, AXIS_Y, sample.x);
    const double bottom_height =
        max_double(get_absolute_height(wall_column, section.min), wall_column->bottom_height);
    const double top_height =
        min_double(get_absolute_height(wall_column, section.max), wall_column->top_height);
    if (bottom_height >= top_height)
        return;
    const double top_row = wall_column_project_row(wall_column, top_height);
    const double bottom_row = wall_column_project_row(wall_column, bottom_height);
    if (shape->palette_index == PALETTE_SKY) {
        fill_with_sky(wall_column, top_row, bottom_row);
        return;
    }
    fill_shape_rows(wall_column, shape, sample, top_row, bottom_row);
    if (!(shape->flags & OUTLINED) ||
        uses_background_colours(&wall_column->renderer->canvas.settings))
        return;
    const double step = sample.x - sample.previous_x;
    const struct extent x_extent = get_shape_extent(shape, AXIS_X);
    if (min_double(sample.previous_x, sample.x + step) < x_extent.min ||
        max_double(sample.previous_x, sample.x + step) > x_extent.max) {
        wall_column_draw_glyph(wall_column, top_row, bottom_row, '|');
    } else {
        wall_column_draw_line(wall_column, top_height);
        wall_column_draw_line(wall_column, bottom_height);
    }
}

// `shape` must be a vertical or a horizontal line.
static void draw_line(const struct wall_column *wall_column, const struct vector_shape *shape,
                      struct decal_sample sample)
{
    const struct vertex from = shape->vertices[0];
    const struct vertex to = shape->vertices[1];
    if (from.x == to.x && sample_crosses_x(sample, from.x))
        wall_column_draw_glyph(
            wall_column,
            wall_column_project_row(wall_column, min_double(get_absolute_height(wall_column, to.y),
                                                            wall_column->top_height)),
            wall_column_project_row(
                wall_column,
                max_double(get_absolute_height(wall_column, from.y), wall_column->bottom_height)),
            '|');
    else if (from.y == to.y && sample.x >= from.x && sample.x <= to.x &&
             get_absolute_height(wall_column, from.y) >= wall_column->bottom_height &&
             get_absolute_height(wall_column, from.y) <= wall_column->top_height)
        wall_column_draw_line(wall_column, get_absolute_height(wall_column, from.y));
}

// Returns the shape flags to cull in `wall_column`, which is `column_width` tiles wide.
static unsigned get_culled_flags(const struct wall_column *wall_column, double column_width)
{
    // Minimum columns per tile at which PATCH shapes are drawn.
    static const double min_patch_columns[DETAIL_HIGH + 1] = {[DETAIL_MINIMAL] = 60,
                                                              [DETAIL_LOW] = 24};
    const enum detail_level detail = get_detail_level(&wall_column->renderer->canvas.settings);
    const bool shows_detail = wall_column->rows_per_tile >= MIN_DETAIL_ROWS_PER_TILE &&
                              column_width * MIN_DETAIL_ROWS_PER_TILE < 1 &&
                              detail >= DETAIL_MEDIUM;
    return (shows_detail ? 0 : DETAIL) |
           (shows_detail && column_width * MIN_FINE_COLUMNS_PER_TILE < 1 ? 0 : FINE) |
           (column_width * min_patch_columns[detail] < 1 ? 0 : PATCH);
}

static struct shade get_decal_shade(const struct wall_column *wall_column)
{
    struct shade shade =
        wall_column_get_shade(wall_column, floor_to_int(wall_column->wall_coordinate) + 0.5,
                              wall_column->base_height + EYE_HEIGHT, 1.1);
    shade.level = min_int(shade.level, MAX_DECAL_LIGHT_LEVEL);
    // Doors and switches must stay visible in unlit areas and in fog.
    const enum tile_shape shape = get_tile_shape(wall_column->hit->tile);
    if (shape == SHAPE_DOOR || shape == SHAPE_SWITCH)
        return (struct shade){max_int(shade.level, MIN_DOOR_LIGHT_LEVEL), TINT_MIXED};
    return shade;
}

void draw_decal(const struct wall_column *wall_column, const struct vector_shape *shapes,
                double offset, double offset_step)
{
    // `offset` and the wall coordinate increase in opposite directions on half of the faces.
    const double direction = offset_step * wall_column->wall_coordinate_step < 0 ? -1 : 1;
    const struct decal_sample sample = {offset / ART_UNIT, (offset - offset_step) / ART_UNIT,
                                        get_decal_shade(wall_column),
                                        wall_column->wall_coordinate - direction * offset,
                                        is_grain_visible(wall_column, PALETTE_DOOR)};
    const unsigned culled_flags = get_culled_flags(wall_column, fabs(offset_step));
    // With background colours, lines would clutter a small decal.
    const bool shows_lines =
        !(culled_flags & FINE) || !uses_background_colours(&wall_column->renderer->canvas.settings);
    for (const struct vector_shape *shape = shapes; shape->type != PRIMITIVE_END; shape++) {
        if (shape->flags & culled_flags)
            continue;
        if (shape->type == PRIMITIVE_LINE) {
            if (shows_lines)
                draw_line(wall_column, shape, sample);
        } else if (shape->type != PRIMITIVE_GLYPH) {
            draw_filled_shape(wall_column, shape, sample);
        } else if (sample_crosses_x(sample, shape->vertices[0].x) &&
                   get_absolute_height(wall_column, shape->vertices[0].y) <
                       wall_column->top_height) {
            const double y = wall_column_project_row(
                wall_column, get_absolute_height(wall_column, shape->vertices[0].y));
            wall_column_draw_glyph(wall_column, y - 0.5, y + 0.5, (char)shape->vertex_count);
        }
    }
}
