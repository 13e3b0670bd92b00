#include "render/renderer.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "render/labels.h"

constexpr double MAX_TAN_HALF_FOV = 1.85; // a field of view of 123 degrees
constexpr double MAX_FOV_SCALE = 1.85;    // limits the widening for a very wide window
constexpr double MIN_FOV_SCALE = 0.65;    // limits the narrowing for a very tall window
// Outside this range of aspect ratios, the field of view scales with the aspect ratio.
constexpr double MAX_COLUMNS_PER_ROW = 3.9;
constexpr double MIN_COLUMNS_PER_ROW = 1.7;
constexpr double HORIZON_FRACTION = 0.52; // of the canvas height, from the top
constexpr double MAX_SPRITE_HEIGHT = 2.0; // in tiles
constexpr double MIN_EYE_CLEARANCE = 0.1; // from the floor and the ceiling, in tiles

// Interpolates the floors of the four nearest tiles. The weight of a floor falls to 0 as its
// distance from the actor's feet grows from one step to two, so that a passing lift causes no jump.
double get_camera_z(const struct world *world, const struct entity *actor)
{
    if (!world->level->heights || actor->vertical_speed != 0 || actor->flight_ticks > 0)
        return actor->z;
    const struct tile_position corner =
        get_tile_position(vec_subtract(actor->position, (struct vec){0.5, 0.5}));
    double weight_sum = 0;
    double offset_sum = 0;
    for (int i = 0; i < 4; i++) {
        const struct tile_position tile = {corner.x + i % 2, corner.y + i / 2};
        const struct vec distance = vec_subtract(get_tile_centre(tile), actor->position);
        const double offset = get_floor_height(world, tile) - actor->z;
        const double weight = (1 - fabs(distance.x)) * (1 - fabs(distance.y)) *
                              clamp_double(2 - fabs(offset) / STEP_HEIGHT, 0, 1) *
                              shape_is_passable(get_shape_at(&world->tiles, tile));
        weight_sum += weight;
        offset_sum += weight * offset;
    }
    return weight_sum > 0 ? actor->z + offset_sum / weight_sum : actor->z;
}

static double get_eye_height(const struct world *world, struct camera camera)
{
    const struct tile_position tile = get_tile_position(camera.position);
    const double floor = get_floor_height(world, tile);
    const double ceiling = min_double(
        get_ceiling_height(world->level, tile),
        get_shape_at(&world->tiles, tile) == SHAPE_DOOR ? floor + DOOR_HEIGHT : SKY_HEIGHT);
    return max_double(min_double(camera.z + EYE_HEIGHT, ceiling - MIN_EYE_CLEARANCE),
                      floor + MIN_EYE_CLEARANCE);
}

static struct projection make_projection(const struct world *world, struct camera camera,
                                         int column_count, int row_count)
{
    const struct vec forward = get_heading_vector(camera.heading);
    const double columns_per_row = (double)column_count / row_count;
    const double fov_scale = clamp_double(
        columns_per_row / clamp_double(columns_per_row, MIN_COLUMNS_PER_ROW, MAX_COLUMNS_PER_ROW),
        MIN_FOV_SCALE, MAX_FOV_SCALE);
    const double tan_half_fov =
        tan((camera.fov ? camera.fov : DEFAULT_FOV) * RADIANS_PER_DEGREE / 2) * fov_scale;
    return (struct projection){.position = camera.position,
                               .forward = forward,
                               .right = vec_rotate_right(forward),
                               .column_count = column_count,
                               .row_count = row_count,
                               .focal_length =
                                   column_count / 2.0 / min_double(tan_half_fov, MAX_TAN_HALF_FOV),
                               .horizon_row = round(row_count * HORIZON_FRACTION),
                               .eye_height = get_eye_height(world, camera)};
}

// Returns the theme of `level` with its colour overrides.
static struct theme_info get_level_theme(const struct level *level)
{
    struct theme_info theme = theme_table[level->theme];
    if (level->floor_rgb != NO_RGB)
        theme.floor_rgb = (uint32_t)level->floor_rgb;
    if (level->ceiling_rgb != NO_RGB)
        theme.ceiling_rgb = (uint32_t)level->ceiling_rgb;
    return theme;
}

static void reserve_buffers(struct renderer *renderer, int column_count, int row_count)
{
    if (!renderer->palette) {
        renderer->palette = allocate_array(1, sizeof *renderer->palette);
        renderer->lighting = allocate_array(1, sizeof *renderer->lighting);
    }
    if (renderer->column_capacity < column_count) {
        renderer->column_capacity = column_count;
        renderer->columns =
            reallocate_array(renderer->columns, (size_t)column_count, sizeof *renderer->columns);
    }
    const size_t cell_count = (size_t)column_count * (size_t)row_count;
    if (renderer->plane_code_capacity < cell_count) {
        renderer->plane_code_capacity = cell_count;
        renderer->plane_codes =
            reallocate_array(renderer->plane_codes, cell_count, sizeof *renderer->plane_codes);
    }
}

static void update_level_summary(struct level_summary *summary, const struct level *level)
{
    if (summary->level == level)
        return;
    const size_t tile_count = tile_grid_get_area(&level->tiles);
    free(summary->landing_tiles);
    *summary = (struct level_summary){
        level, get_wall_height(level),
        level->link_count > 0 ? allocate_array(tile_count, sizeof *summary->landing_tiles)
                              : nullptr};
    for (size_t i = 0; level->heights && i < tile_count; i++) {
        const struct tile_heights heights = level->heights[i];
        const double interior_top = heights.ceiling == HEIGHT_CODE_SKY
                                        ? heights.raised_floor * HEIGHT_UNIT + MAX_SPRITE_HEIGHT
                                        : decode_height(level, heights.ceiling);
        summary->max_height = max_double(
            summary->max_height, max_double(decode_height(level, heights.top), interior_top));
    }
    for (int i = 0; summary->landing_tiles && i < level->link_count; i++)
        summary->landing_tiles[tile_grid_get_index(&level->tiles, level->links[i].destination)] =
            true;
}

void render_scene(struct renderer *renderer, struct canvas canvas, const struct world *world,
                  struct camera camera)
{
    reserve_buffers(renderer, canvas.column_count, canvas.row_count);
    update_level_summary(&renderer->level_summary, world->level);
    renderer->world = world;
    renderer->viewer_slot = camera.viewer_slot;
    renderer->canvas = canvas;
    renderer->projection = make_projection(world, camera, canvas.column_count, canvas.row_count);
    renderer->theme = camera.theme ? *camera.theme : get_level_theme(world->level);
    renderer->hides_roofs = camera.theme && camera.theme->ceiling_pattern == CEILING_NIGHT_SKY;
    renderer->has_subcell_edges = canvas.settings.style == STYLE_BLOCKS &&
                                  uses_background_colours(&canvas.settings) &&
                                  get_detail_level(&canvas.settings) >= DETAIL_MEDIUM;
    palette_prepare(renderer->palette, canvas.settings, &renderer->theme);
    lighting_prepare(renderer->lighting, world,
                     (struct vec3){camera.position, renderer->projection.eye_height},
                     &canvas.settings, &renderer->theme);
    if (get_detail_level(&canvas.settings) >= DETAIL_MEDIUM && !camera.disables_flashes)
        lighting_add_flashes(renderer->lighting, camera.viewer_slot);

    compute_visibility(renderer);
    draw_planes(renderer);
    draw_grass(renderer);
    draw_shadows(renderer);
    draw_walls(renderer);
    draw_outlines(renderer);
    draw_sky_details(renderer);
    draw_subcell_edges(renderer);
    draw_impact_marks(renderer);
    queue_wall_labels(renderer);
    draw_billboards(renderer);
    for (int x = 0; x < canvas.column_count; x++)
        draw_transparent_faces(renderer, x, -1);
    draw_labels(renderer);
}

void renderer_invalidate(struct renderer *renderer)
{
    renderer->level_summary.level = nullptr;
    if (renderer->lighting)
        lighting_invalidate(renderer->lighting);
}

void renderer_free(struct renderer *renderer)
{
    free(renderer->palette);
    free(renderer->lighting);
    free(renderer->columns);
    free(renderer->level_summary.landing_tiles);
    free(renderer->plane_codes);
    free(renderer->faces);
    free(renderer->sprite_windows);
    free(renderer->edges);
    free(renderer->visible_sprites);
    free(renderer->fragments);
    free(renderer->labels);
    free(renderer->label_occluders);
    memset(renderer, 0, sizeof *renderer);
}
