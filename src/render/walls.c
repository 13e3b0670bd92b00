// Draws the faces: walls, doors, lintels and bars.
#include "game/door.h"
#include "game/trigger.h"
#include "render/art/art.h"
#include "render/steps.h"

constexpr int RISER_TEXTURE_LEVEL_OFFSET = -3;
constexpr double BAR_SPACING = 0.25;
constexpr double BAR_WIDTH = 0.045;
constexpr double MIN_BAR_SPACING_COLUMNS = 3.0; // keeps the gaps wider than the bars at any depth

// Returns true if no nearer or coplanar face in column `x` adjoins `face`.
static bool is_in_front_of_column(const struct renderer *renderer, const struct face *face, int x)
{
    const struct face *neighbour =
        find_face_at(renderer, x, (face->rows.start + face->rows.end) / 2);
    return x >= 0 && x < renderer->projection.column_count &&
           (!neighbour || (face->hit.distance <= neighbour->hit.distance &&
                           !are_hits_coplanar(&face->hit, &neighbour->hit)));
}

// Returns true if `face` needs a vertical line because its surface ends there. With background
// colours, the colour change shows the edge instead.
static bool is_vertical_edge(const struct renderer *renderer, const struct face *face)
{
    return !uses_background_colours(&renderer->canvas.settings) &&
           ((!face->has_previous && is_in_front_of_column(renderer, face, face->x - 1)) ||
            (face->next_index == NO_INDEX && is_in_front_of_column(renderer, face, face->x + 1)));
}

// Returns the texture of a riser or an upper face at `position`: that of an adjacent wall for a
// door, and otherwise that of the level's theme.
static const struct wall_texture *get_masonry_texture(const struct world *world,
                                                      struct tile_position position)
{
    static const enum material theme_materials[THEME_COUNT] = {[THEME_LIBRARY] = WOOD,
                                                               [THEME_THRONE] = MARBLE};
    const bool is_door = get_shape_at(&world->tiles, position) == SHAPE_DOOR;
    for (enum direction side = 0; is_door && side < DIRECTION_COUNT; side++) {
        const uint8_t tile = get_tile_at(&world->tiles, step_tile_position(position, side));
        if (shape_is_wall(get_tile_shape(tile)))
            return &wall_textures[get_tile_material(tile)];
    }
    return &wall_textures[theme_materials[world->level->theme]];
}

// Outlines the top and the bottom of a wall, unless background colours show them.
static void draw_horizontal_edges(const struct wall_column *wall_column)
{
    if (wall_column->rows_per_tile < 2.5 ||
        uses_background_colours(&wall_column->renderer->canvas.settings))
        return;
    wall_column_draw_line(wall_column, wall_column->top_height - 0.5 / wall_column->rows_per_tile);
    wall_column_draw_line(wall_column,
                          wall_column->bottom_height + 0.4 / wall_column->rows_per_tile);
}

// Returns the decal of the switch, exit or pushwall at `hit`, or nullptr for any other wall.
static const struct vector_shape *get_tile_decal(const struct world *world,
                                                 const struct ray_hit *hit)
{
    const enum tile_shape shape = get_tile_shape(hit->tile);
    if (shape == SHAPE_SWITCH)
        return switch_art[is_switch_active(world, hit->tile_position)];
    return shape == SHAPE_EXIT ? exit_art : shape == SHAPE_PUSHWALL ? crack_art : nullptr;
}

// Fills the column with a base colour, so that sub-cell edges do not blend with the previous frame.
static void clear_wall_column(const struct wall_column *wall_column,
                              const struct wall_texture *texture)
{
    struct renderer *renderer = wall_column->renderer;
    canvas_fill(
        &renderer->canvas,
        (struct rectangle){wall_column->x, wall_column->rows.start, 1,
                           wall_column->rows.end - wall_column->rows.start},
        palette_get_cell(
            renderer->palette, (int)texture->primary_index,
            get_shade(renderer->lighting,
                      get_viewer_illumination(renderer->lighting, wall_column->hit->distance), 1)));
}

static void draw_wall(struct wall_column *wall_column, const struct wall_texture *texture,
                      struct block_cache *cache)
{
    const struct world *world = wall_column->renderer->world;
    const struct ray_hit *hit = wall_column->hit;
    const enum tile_shape shape = get_tile_shape(hit->tile);
    const double offset_step = shape == SHAPE_DOOR ? wall_column->wall_coordinate_step
                                                   : fabs(wall_column->wall_coordinate_step);
    if (shape == SHAPE_DOOR) {
        const struct door *door = get_door_at(world, hit->tile_position);
        draw_decal(wall_column, door->trigger_id ? gate_art : door_art[door->key],
                   hit->face_offset - 0.5, offset_step);
        return;
    }
    const bool hides_material_decal =
        shape == SHAPE_EXIT || shape == SHAPE_SWITCH || shape == SHAPE_TORCH || hit->is_jamb;
    if (shape == SHAPE_MOVING_PUSHWALL) // the texture moves with the wall
        wall_column->wall_coordinate =
            (is_east_west_face(hit) ? hit->tile_position.x : hit->tile_position.y) +
            hit->face_offset;
    draw_wall_texture(wall_column, texture, cache);
    draw_horizontal_edges(wall_column);
    if (texture->decal && !hides_material_decal)
        draw_decal(wall_column, texture->decal, hit->face_offset - 0.5, offset_step);
    const struct vector_shape *tile_decal = get_tile_decal(world, hit);
    if (tile_decal)
        draw_decal(wall_column, tile_decal, hit->face_offset - 0.5, offset_step);
}

static void draw_opaque_face(struct renderer *renderer, const struct face *face,
                             struct block_cache *cache)
{
    struct wall_column wall_column = make_wall_column(renderer, face);
    const struct wall_texture *texture =
        face->kind == FACE_WALL ? &wall_textures[get_tile_material(face->hit.tile)]
                                : get_masonry_texture(renderer->world, face->hit.tile_position);
    if (face->kind == FACE_LEDGE) {
        draw_ledge(&wall_column);
        return;
    }
    wall_column.level_offset = face->kind == FACE_RISER ? RISER_TEXTURE_LEVEL_OFFSET : 0;
    wall_column.is_edge = wall_column.rows_per_tile > 2 && is_vertical_edge(renderer, face);
    if (renderer->has_subcell_edges)
        clear_wall_column(&wall_column, texture);
    if (face->kind == FACE_WALL) {
        draw_wall(&wall_column, texture, cache);
    } else if (face->kind == FACE_RISER) {
        draw_riser(&wall_column, texture, cache);
    } else {
        draw_wall_texture(&wall_column, texture, cache);
        draw_horizontal_edges(&wall_column);
    }
}

// Draws one surface at a time, so that its columns share the shaded blocks.
void draw_walls(struct renderer *renderer)
{
    struct block_cache cache = {};
    for (int first_index = 0; first_index < renderer->face_count; first_index++) {
        if (renderer->faces[first_index].has_previous || renderer->faces[first_index].is_pending)
            continue;
        for (int i = first_index; i != NO_INDEX; i = renderer->faces[i].next_index)
            draw_opaque_face(renderer, &renderer->faces[i], &cache);
    }
}

static void draw_door_frame(struct renderer *renderer, const struct face *face)
{
    const struct wall_column wall_column = make_wall_column(renderer, face);
    draw_decal(&wall_column, doorway_art,
               wall_column.wall_coordinate - floor_to_int(wall_column.wall_coordinate) - 0.5,
               wall_column.wall_coordinate_step);
}

// Returns true if the pending, and therefore nearer, faces of column `x` include bars.
static bool is_behind_bars(const struct renderer *renderer, int x)
{
    for (int i = renderer->columns[x].first_face; i < renderer->columns[x].end_face; i++)
        if (renderer->faces[i].is_pending && renderer->faces[i].kind == FACE_BARS)
            return true;
    return false;
}

// Returns true if `wall_column` intersects a bar. The spacing doubles with distance, so that bars
// stay `min_columns` apart.
static bool intersects_bar(const struct wall_column *wall_column, double min_columns)
{
    const double column_width = fabs(wall_column->wall_coordinate_step);
    double spacing = BAR_SPACING;
    while (spacing < min_columns * column_width && spacing < 1)
        spacing *= 2;
    const double bar_offset = wall_column->wall_coordinate -
                              spacing * floor_to_int(wall_column->wall_coordinate / spacing);
    return bar_offset < max_double(BAR_WIDTH, column_width) &&
           spacing >= MIN_BAR_SPACING_COLUMNS * column_width;
}

// Draws a bar that is thinner than a cell as a light glyph over the existing background.
static void draw_thin_bar(const struct wall_column *wall_column, double top_row, double bottom_row,
                          uint32_t colour)
{
    const int end_row = wall_column_clamp_row(wall_column, bottom_row);
    for (int y = wall_column_clamp_row(wall_column, top_row); y < end_row; y++) {
        struct cell *cell = canvas_get_cell(&wall_column->renderer->canvas, wall_column->x, y);
        *cell = make_cell('|', (struct text_style){colour, cell->background});
    }
    wall_column_draw_glyph(wall_column, top_row, bottom_row, '|'); // applies the render style
}

// A filled bar costs two colour changes per row, so closely spaced bars are drawn as glyphs.
static void draw_bars(struct renderer *renderer, const struct face *face)
{
    static const double solid_bar_spacings[] = {
        [DETAIL_MINIMAL] = 14, [DETAIL_LOW] = 11, [DETAIL_MEDIUM] = 8, [DETAIL_HIGH] = 6};
    const struct render_settings *settings = &renderer->canvas.settings;
    const bool has_backgrounds = uses_background_colours(settings);
    const struct wall_column wall_column = make_wall_column(renderer, face);
    const struct shade shade = {FULL_LIGHT_LEVEL + 1, TINT_MIXED}; // lighter than most backgrounds
    const struct cell bar_cell = palette_get_cell(renderer->palette, PALETTE_IRON, shade);
    const double top_row = wall_column_project_row(&wall_column, wall_column.top_height);
    const double bottom_row = wall_column_project_row(&wall_column, face->bottom_height);
    if (intersects_bar(&wall_column, MIN_BAR_SPACING_COLUMNS)) {
        const bool is_solid = fabs(wall_column.wall_coordinate_step) *
                                      solid_bar_spacings[get_detail_level(settings)] <
                                  BAR_SPACING &&
                              !is_behind_bars(renderer, face->x);
        if (is_solid || !has_backgrounds)
            wall_column_fill(&wall_column, top_row, bottom_row, bar_cell);
        if (!has_backgrounds)
            wall_column_draw_glyph(&wall_column, top_row, bottom_row, '|');
        else if (!is_solid)
            draw_thin_bar(&wall_column, top_row, bottom_row,
                          palette_get_cell(renderer->palette, PALETTE_IRON, adjust_shade(shade, 5))
                              .background);
    }
    const double rail_rows = max_double(BAR_WIDTH * wall_column.rows_per_tile, 1.001);
    if (bottom_row - top_row > 3 * rail_rows)
        wall_column_fill(&wall_column, top_row, top_row + rail_rows, bar_cell);
    if (bottom_row - top_row > 7 * rail_rows)
        wall_column_fill(&wall_column, bottom_row - 2 * rail_rows, bottom_row - rail_rows,
                         bar_cell);
}

void draw_transparent_faces(struct renderer *renderer, int x, double depth)
{
    struct screen_column *column = &renderer->columns[x];
    for (int i = column->end_face - 1; column->pending_face_count > 0 && i >= column->first_face;
         i--) {
        struct face *face = &renderer->faces[i];
        if (!face->is_pending || face->hit.distance <= depth)
            continue;
        face->is_pending = false;
        column->pending_face_count--;
        (face->kind == FACE_BARS ? draw_bars : draw_door_frame)(renderer, face);
    }
}
