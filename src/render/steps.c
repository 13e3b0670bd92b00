#include "render/steps.h"

#include "render/floor_features.h"

constexpr double NOSING_HEIGHT = 0.05;
constexpr double LEDGE_NOSING_DEPTH = 0.08;
constexpr double MIN_NOSING_ROWS = 1.001; // at least 1 after rounding, as sub-cell edges require
constexpr double MIN_NOSING_FACE_ROWS = 2.5;
constexpr double MIN_SHADOWED_FACE_ROWS = 4.0; // for a contact shadow at the base
constexpr int NOSING_LEVEL_OFFSET = 3;
constexpr int RISER_LEVEL_OFFSET = -7;
constexpr double LIFT_RIB_SPACING = 0.25;
constexpr double STEP_JOINT_SPACING = 0.5;
constexpr double MIN_JOINT_SPACING_COLUMNS = 9.0;
constexpr double LAVA_GLOW_HEIGHT = 0.2;

// Returns the shade of the floor that adjoins the top edge of the face. `side` is 1 if that floor
// is behind the face, and -1 if it is in front.
static struct shade get_tread_shade(const struct wall_column *wall_column, int side)
{
    struct renderer *renderer = wall_column->renderer;
    const struct ray_hit *hit = wall_column->hit;
    const struct vec edge_point = vec_add(
        renderer->projection.position,
        vec_scale(get_column_ray(&renderer->projection, wall_column->x + 0.5), hit->distance));
    return get_floor_shade(
        renderer,
        vec_add(edge_point, vec_scale(get_direction_vector(hit->entry_direction), 0.03 * side)),
        wall_column->top_height, hit->distance);
}

// Draws a nosing of at least one row, from the top edge of the face down to `bottom_row`.
static void draw_nosing(const struct wall_column *wall_column, enum palette_index palette_index,
                        struct shade shade, double bottom_row)
{
    struct renderer *renderer = wall_column->renderer;
    const double top_row = wall_column_project_row(wall_column, wall_column->top_height);
    if (top_row + 1 < wall_column->rows.start)
        return;
    struct cell cell = palette_get_cell(renderer->palette, (int)palette_index, shade);
    if (!uses_background_colours(&renderer->canvas.settings))
        cell = make_cell('=', (struct text_style){cell.foreground | BRIGHT, BLACK});
    wall_column_fill(wall_column, top_row, max_double(bottom_row, top_row + MIN_NOSING_ROWS), cell);
}

// Returns true if the column contains one of the vertical joints that are `spacing` tiles apart.
static bool crosses_joint(const struct wall_column *wall_column, double spacing)
{
    const double step = wall_column->wall_coordinate_step;
    return fabs(step) * MIN_JOINT_SPACING_COLUMNS < STEP_JOINT_SPACING &&
           floor_to_int(wall_column->wall_coordinate / spacing) !=
               floor_to_int((wall_column->wall_coordinate - step) / spacing);
}

// Returns the cell of a riser of `row_count` rows. A riser of less than one row is visible only in
// some columns, so it fades into the tread.
static struct cell shade_step(struct palette *palette, const struct wall_texture *texture,
                              struct shade tread_shade, double row_count)
{
    if (row_count < 0.9)
        return palette_get_cell(palette, PALETTE_FLOOR,
                                adjust_shade(tread_shade, row_count < 0.6 ? -3 : -7));
    return palette_get_cell(palette, (int)texture->primary_index,
                            adjust_shade(tread_shade, RISER_LEVEL_OFFSET));
}

// Reddens the foot of a riser that stands in lava, which shows lava that the near bank hides.
static void draw_lava_glow(const struct wall_column *wall_column, double top_row, double bottom_row)
{
    struct renderer *renderer = wall_column->renderer;
    const struct ray_hit *hit = wall_column->hit;
    const struct tile_position front_tile = get_tile_position(vec_subtract(
        get_tile_centre(hit->tile_position), get_direction_vector(hit->entry_direction)));
    if (get_shape_at(&renderer->world->tiles, front_tile) != SHAPE_LAVA)
        return;
    const double glow_rows = LAVA_GLOW_HEIGHT * wall_column->rows_per_tile;
    for (int i = 2; i > 0; i--)
        wall_column_fill(wall_column, max_double(bottom_row - glow_rows * i / 2, top_row),
                         bottom_row,
                         palette_get_cell(renderer->palette, PALETTE_LAVA,
                                          (struct shade){FULL_LIGHT_LEVEL + 3 - 6 * i, TINT_FIRE}));
}

void draw_riser(const struct wall_column *wall_column, const struct wall_texture *texture,
                struct block_cache *cache)
{
    struct renderer *renderer = wall_column->renderer;
    const bool is_lift = get_tile_shape(wall_column->hit->tile) == SHAPE_LIFT;
    const bool has_backgrounds = uses_background_colours(&renderer->canvas.settings);
    const double top_row = wall_column_project_row(wall_column, wall_column->top_height);
    const double bottom_row = wall_column_project_row(wall_column, wall_column->bottom_height);
    const struct shade tread_shade = get_tread_shade(wall_column, 1);
    if (!is_lift && wall_column->top_height - wall_column->bottom_height > STEP_HEIGHT) {
        draw_wall_texture(wall_column, texture, cache);
    } else {
        struct cell cell =
            is_lift ? palette_get_cell(renderer->palette, PALETTE_IRON, tread_shade)
                    : shade_step(renderer->palette, texture, tread_shade, bottom_row - top_row);
        cell.glyph = has_backgrounds ? ' ' : is_lift ? 'H' : ':';
        wall_column_fill(wall_column, top_row, bottom_row, cell);
        if (wall_column->is_edge ||
            crosses_joint(wall_column, is_lift ? LIFT_RIB_SPACING : STEP_JOINT_SPACING))
            wall_column_draw_glyph(wall_column, top_row, bottom_row, '|');
    }
    if (has_backgrounds && bottom_row - top_row >= MIN_SHADOWED_FACE_ROWS)
        wall_column_fill(wall_column, bottom_row - MIN_NOSING_ROWS, bottom_row,
                         palette_get_cell(renderer->palette, PALETTE_MORTAR,
                                          adjust_shade(tread_shade, RISER_LEVEL_OFFSET)));
    if (has_backgrounds)
        draw_lava_glow(wall_column, top_row, bottom_row);
    if (bottom_row - top_row >= MIN_NOSING_FACE_ROWS || !has_backgrounds)
        draw_nosing(wall_column, is_lift ? PALETTE_BRASS : PALETTE_FLOOR,
                    adjust_shade(tread_shade, NOSING_LEVEL_OFFSET),
                    top_row + NOSING_HEIGHT * wall_column->rows_per_tile);
}

void draw_ledge(const struct wall_column *wall_column)
{
    const struct renderer *renderer = wall_column->renderer;
    const double edge_row = wall_column_project_row(wall_column, wall_column->top_height);
    const double nosing_rows = (edge_row - renderer->projection.horizon_row) * LEDGE_NOSING_DEPTH /
                               max_double(wall_column->hit->distance, NEAR_PLANE_DISTANCE);
    // A nosing covers at least one row, so its contrast falls with its true size.
    const int level_offset = nosing_rows < 0.12 ? 1 : NOSING_LEVEL_OFFSET;
    draw_nosing(wall_column, PALETTE_FLOOR,
                adjust_shade(get_tread_shade(wall_column, -1), level_offset),
                edge_row + nosing_rows);
}
