#include "render/wall_column.h"

#include "render/line_drawing.h"

constexpr double MAX_HORIZONTAL_SLOPE = 0.03;
constexpr double MAX_SHADED_HORIZONTAL_SLOPE = 0.16; // with background colours
constexpr int SIDE_LEVEL_OFFSET = -3;                // distinguishes the two faces at a corner
constexpr double LIGHT_SAMPLE_OFFSET = 0.03;         // in tiles, in front of the face

constexpr int GLYPH_BOX_VERTICAL = 0x2502;

struct wall_column make_wall_column(struct renderer *renderer, const struct face *face)
{
    const struct ray_hit *hit = &face->hit;
    const int x = face->x;
    const struct projection *projection = &renderer->projection;
    const struct vec ray = get_column_ray(projection, x + 0.5);
    const struct vec previous_ray = get_column_ray(projection, x - 0.5);
    const struct vec normal = get_direction_vector(hit->entry_direction);
    const struct vec axis = {is_east_west_face(hit), !is_east_west_face(hit)};
    const double distance = max_double(hit->distance, 0.01);
    const double normal_component = max_double(vec_get_dot_product(ray, normal), 1e-6);
    const double previous_distance =
        distance * normal_component / max_double(vec_get_dot_product(previous_ray, normal), 1e-6);
    return (struct wall_column){
        .renderer = renderer,
        .x = x,
        .hit = hit,
        .bottom_height = face->bottom_height,
        .top_height = face->top_height,
        .base_height = face->base_height,
        .room_height = face->room_height,
        .rows = face->rows,
        .rows_per_tile = get_rows_per_tile(projection, distance),
        .slope = vec_get_dot_product(projection->right, normal) / (2 * distance * normal_component),
        .wall_coordinate = vec_get_dot_product(projection->position, axis) +
                           vec_get_dot_product(ray, axis) * distance,
        .wall_coordinate_step = vec_get_dot_product(ray, axis) * distance -
                                vec_get_dot_product(previous_ray, axis) * previous_distance,
    };
}

struct shade wall_column_get_shade(const struct wall_column *wall_column, double wall_coordinate,
                                   double height, double reflectance)
{
    const struct renderer *renderer = wall_column->renderer;
    const struct ray_hit *hit = wall_column->hit;
    struct vec point = vec_add(
        renderer->projection.position,
        vec_scale(get_column_ray(&renderer->projection, wall_column->x + 0.5), hit->distance));
    point = vec_subtract(
        point, vec_scale(get_direction_vector(hit->entry_direction), LIGHT_SAMPLE_OFFSET));
    if (is_east_west_face(hit))
        point.x = clamp_double(wall_coordinate, hit->tile_position.x + LIGHT_SAMPLE_OFFSET,
                               hit->tile_position.x + 1 - LIGHT_SAMPLE_OFFSET);
    else
        point.y = clamp_double(wall_coordinate, hit->tile_position.y + LIGHT_SAMPLE_OFFSET,
                               hit->tile_position.y + 1 - LIGHT_SAMPLE_OFFSET);
    const struct illumination illumination = sample_illumination(
        renderer->lighting, point, max_double(height - wall_column->base_height, 0.01));
    return adjust_shade(get_shade(renderer->lighting, illumination, reflectance),
                        wall_column->level_offset +
                            (is_east_west_face(hit) ? SIDE_LEVEL_OFFSET : 0));
}

static struct cell *get_column_cell(const struct wall_column *wall_column, int y)
{
    return canvas_get_cell(&wall_column->renderer->canvas, wall_column->x, y);
}

// Fills the part of a cell below row coordinate `y` if `fills_below`, or else the part above it.
static void blend_edge(struct cell *cell, double y, uint32_t colour, bool fills_below)
{
    const int lower_eighths = (int)((1 - (y - (int)y)) * 8 + 0.5);
    const uint32_t lower_colour = fills_below            ? colour
                                  : is_split_cell(*cell) ? cell->foreground
                                                         : cell->background;
    const uint32_t upper_colour = fills_below ? cell->background : colour;
    if (lower_eighths == 0 || lower_eighths == 8 || lower_colour == upper_colour)
        *cell = make_cell(
            ' ', (struct text_style){BLACK, lower_eighths == 0 ? upper_colour : lower_colour});
    else
        *cell = make_cell(GLYPH_LOWER_EIGHTH + lower_eighths - 1,
                          (struct text_style){lower_colour, upper_colour});
}

void wall_column_blend_edges(const struct wall_column *wall_column, double top_row,
                             double bottom_row, uint32_t colour)
{
    if (top_row >= wall_column->rows.start && top_row < wall_column->rows.end)
        blend_edge(get_column_cell(wall_column, (int)top_row), top_row, colour, true);
    if (bottom_row >= wall_column->rows.start && bottom_row < wall_column->rows.end)
        blend_edge(get_column_cell(wall_column, (int)bottom_row), bottom_row, colour, false);
}

// A cell shows the surface that covers its centre, so the other colour of an edge is that of the
// nearer adjacent cell.
void draw_subcell_edges(struct renderer *renderer)
{
    for (int i = 0; i < renderer->edge_count; i++) {
        const struct surface_edge edge = renderer->edges[i];
        const int y = (int)edge.y;
        const bool fills_below = edge.y - y >= 0.5;
        const int adjacent_row = fills_below ? y + 1 : y - 1;
        if (adjacent_row < 0 || max_int(y, adjacent_row) >= renderer->canvas.row_count)
            continue;
        const struct cell adjacent_cell = *canvas_get_cell(&renderer->canvas, edge.x, adjacent_row);
        blend_edge(canvas_get_cell(&renderer->canvas, edge.x, y), edge.y,
                   !fills_below && is_split_cell(adjacent_cell) ? adjacent_cell.foreground
                                                                : adjacent_cell.background,
                   fills_below);
    }
}

void wall_column_draw_glyph(const struct wall_column *wall_column, double top_row,
                            double bottom_row, char glyph)
{
    const bool uses_box_drawing =
        glyph == '|' && wall_column->renderer->canvas.settings.style == STYLE_BLOCKS;
    const int end_row = wall_column_clamp_row(wall_column, bottom_row);
    for (int y = wall_column_clamp_row(wall_column, top_row); y < end_row; y++)
        if (!is_split_cell(*get_column_cell(wall_column, y)))
            get_column_cell(wall_column, y)->glyph =
                uses_box_drawing ? GLYPH_BOX_VERTICAL : (uint8_t)glyph;
}

// A nearly horizontal line snaps to the bottom of a cell, where '_' glyphs are continuous.
void wall_column_draw_line(const struct wall_column *wall_column, double height)
{
    const double slope =
        wall_column->slope * (wall_column->renderer->projection.eye_height - height);
    const double max_slope = uses_background_colours(&wall_column->renderer->canvas.settings)
                                 ? MAX_SHADED_HORIZONTAL_SLOPE
                                 : MAX_HORIZONTAL_SLOPE;
    const double exact_row = wall_column_project_row(wall_column, height);
    const double y = (fabs(slope) < max_slope ? floor_to_int(exact_row + 0.5) : exact_row) - 0.1;
    if (y >= wall_column->rows.start && y < wall_column->rows.end &&
        !is_split_cell(*get_column_cell(wall_column, (int)y)))
        get_column_cell(wall_column, (int)y)->glyph =
            (uint8_t)select_line_glyph(y, clamp_double(slope, -1, 1));
}
