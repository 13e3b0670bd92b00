// Draws contact shadows on the floor below actors, props and projectiles.
#include "render/art/art.h"

constexpr double ACTOR_SHADOW_RADIUS = 0.3;
constexpr double PICKUP_SHADOW_RADIUS = 0.2;
constexpr double MIN_SHADOW_SCALE = 7.0; // in rows per tile
constexpr double PENUMBRA_SCALE = 1.35; // the outer radius of a soft shadow, relative to its radius
constexpr double MIN_PENUMBRA_ROWS = 1.2; // a shadow with a smaller projected radius has none
constexpr double UMBRA_REFLECTANCE = 0.5;
constexpr double PENUMBRA_REFLECTANCE = 0.72;

// Draws a disc of `radius` below `visible_sprite`, in the cells that show the floor of its tile.
static void draw_disc(struct renderer *renderer, const struct visible_sprite *visible_sprite,
                      double radius, bool is_penumbra)
{
    const struct projection *projection = &renderer->projection;
    const double height =
        get_floor_height(renderer->world, get_tile_position(visible_sprite->position));
    const double scale = get_rows_per_tile(projection, visible_sprite->depth);
    const struct vec centre = {
        floor_to_int(project_column(projection, visible_sprite->position, visible_sprite->depth)) +
            0.5,
        project_row(projection, height, visible_sprite->depth)};
    const double half_rows =
        max_double(radius * scale * (projection->eye_height - height) / visible_sprite->depth, 0.6);
    if ((is_penumbra && half_rows < MIN_PENUMBRA_ROWS) ||
        fabs(centre.x - projection->column_count / 2.0) >
            projection->column_count / 2.0 + 2 * radius * scale)
        return;
    const struct cell cell = palette_get_cell(
        renderer->palette, PALETTE_FLOOR,
        get_shade(renderer->lighting,
                  sample_illumination(renderer->lighting, visible_sprite->position, 0),
                  is_penumbra ? PENUMBRA_REFLECTANCE : UMBRA_REFLECTANCE));
    const int end_row = (int)clamp_double(centre.y + half_rows + 0.5, 0, projection->row_count);
    for (int y = (int)clamp_double(centre.y - half_rows + 0.5, 0, end_row); y < end_row; y++) {
        const double normalized_y = (y + 0.5 - centre.y) / half_rows;
        const double half_columns =
            2 * radius * scale * sqrt(max_double(1 - normalized_y * normalized_y, 0.3));
        const int end_column =
            (int)clamp_double(centre.x + half_columns + 0.5, 0, projection->column_count);
        for (int x = (int)clamp_double(centre.x - half_columns + 0.5, 0, end_column);
             x < end_column; x++)
            if (get_plane_codes(renderer, y)[x] == make_plane_code(PLANE_FLOOR, height) &&
                is_depth_visible(renderer, x, y, visible_sprite->depth))
                *canvas_get_cell(&renderer->canvas, x, y) = cell;
    }
}

static double get_shadow_radius(const struct entity *entity)
{
    if (actor_art[entity->kind].get_sprite)
        return entity->health > 0 ? ACTOR_SHADOW_RADIUS : 0;
    if (pickup_art[entity->kind].shapes)
        return PICKUP_SHADOW_RADIUS;
    return max_double(prop_art[entity->kind].shadow_radius,
                      projectile_art[entity->kind].shadow_radius);
}

void draw_shadows(struct renderer *renderer)
{
    const enum detail_level detail = get_detail_level(&renderer->canvas.settings);
    if (!uses_background_colours(&renderer->canvas.settings) || detail == DETAIL_MINIMAL)
        return;
    for (int i = 0; i < renderer->visible_sprite_count; i++) {
        const struct visible_sprite *visible_sprite = &renderer->visible_sprites[i];
        if (get_rows_per_tile(&renderer->projection, visible_sprite->depth) < MIN_SHADOW_SCALE)
            continue;
        const double radius =
            visible_sprite->kind == SPRITE_ENTITY
                ? get_shadow_radius(&renderer->world->entities[visible_sprite->entity_index])
                : 0;
        if (radius > 0 && detail == DETAIL_HIGH)
            draw_disc(renderer, visible_sprite, radius * PENUMBRA_SCALE, true);
        if (radius > 0)
            draw_disc(renderer, visible_sprite, radius, false);
    }
}
