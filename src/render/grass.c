// Draws tufts of grass at fixed pseudorandom world positions.
#include "render/renderer.h"

constexpr double MAX_TUFT_DEPTH = 5.0;
constexpr double MIN_TUFT_ROWS_PER_TILE = 8.0;

constexpr int TUFTS_PER_TILE_SIDE = 2;

// With background colours, a blade is lighter than the ground.
static void draw_blade(struct renderer *renderer, struct cell *cell, char glyph)
{
    cell->glyph = (uint8_t)glyph;
    if (uses_background_colours(&renderer->canvas.settings))
        cell->foreground = palette_get_cell(renderer->palette, PALETTE_FLOOR,
                                            (struct shade){FULL_LIGHT_LEVEL + 3, TINT_MIXED})
                               .background;
}

static void draw_tuft(struct renderer *renderer, struct tile_position grid_position)
{
    const struct projection *projection = &renderer->projection;
    const struct vec position = {
        (grid_position.x + hash_coordinates(grid_position.x, grid_position.y) / 256.0) /
            TUFTS_PER_TILE_SIDE,
        (grid_position.y + hash_coordinates(grid_position.y, ~grid_position.x) / 256.0) /
            TUFTS_PER_TILE_SIDE};
    const double depth = project_depth(projection, position);
    if (depth < NEAR_PLANE_DISTANCE || depth > MAX_TUFT_DEPTH)
        return;
    const double height =
        get_base_floor_height(renderer->world->level, get_tile_position(position));
    const int y = (int)project_row(projection, height, depth);
    const double rows_per_tile = get_rows_per_tile(projection, depth);
    if (rows_per_tile < MIN_TUFT_ROWS_PER_TILE)
        return;
    const char *glyphs = rows_per_tile < 1.5 * MIN_TUFT_ROWS_PER_TILE ? "\"" : "\\|/";
    for (int x = floor_to_int(project_column(projection, position, depth));
         *glyphs && y >= 0 && y < projection->row_count; x++, glyphs++)
        if (x >= 0 && x < projection->column_count &&
            get_plane_codes(renderer, y)[x] == make_plane_code(PLANE_FLOOR, height))
            draw_blade(renderer, canvas_get_cell(&renderer->canvas, x, y), *glyphs);
}

void draw_grass(struct renderer *renderer)
{
    const struct projection *projection = &renderer->projection;
    if (renderer->theme.floor_pattern != FLOOR_GRASS ||
        get_detail_level(&renderer->canvas.settings) < DETAIL_MEDIUM)
        return;
    const struct tile_position grid_centre =
        get_tile_position(vec_scale(projection->position, TUFTS_PER_TILE_SIDE));
    const int grid_radius = 1 + (int)(TUFTS_PER_TILE_SIDE * MAX_TUFT_DEPTH *
                                      vec_get_length(get_column_ray(projection, 0)));
    for (int y = grid_centre.y - grid_radius; y <= grid_centre.y + grid_radius; y++)
        for (int x = grid_centre.x - grid_radius; x <= grid_centre.x + grid_radius; x++)
            draw_tuft(renderer, (struct tile_position){x, y});
}
