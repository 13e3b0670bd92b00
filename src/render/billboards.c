// Draws the visible sprites as billboards, back to front.
#include "render/billboards.h"

#include "render/art/art.h"
#include "render/colour.h"
#include "render/floor_features.h"
#include "render/labels.h"

// Minimum light levels, which keep gameplay objects visible in unlit areas.
constexpr int MIN_PICKUP_LIGHT_LEVEL = FULL_LIGHT_LEVEL - 2;
constexpr int MIN_KEG_LIGHT_LEVEL = FULL_LIGHT_LEVEL - 4;

// Thresholds of the projected scale, in rows per tile.
constexpr double MIN_MINOR_PICKUP_SCALE = 4.0;
constexpr double MIN_PICKUP_SCALE = 1.8;
constexpr double MIN_FIRE_SPRITE_SCALE = 5.5; // a smaller fire is one cell
constexpr double MIN_FLAME_TIP_SCALE = 2.5;
constexpr double MIN_PROP_SCALE = 2.0;

constexpr double PICKUP_SCALE = 0.7;
// A distant pickup is enlarged by ICON_SCALE, up to the size of its largest bitmap.
constexpr double ICON_SCALE = 1.2;
constexpr double MAX_ICON_ROWS_PER_TILE = 7.4;
constexpr double FLAME_OPACITY = 0.55; // of a distant fire
constexpr uint32_t FLAME_RGB = 0xffa038;

// A sprite that extends below the canvas is culled if its top is below this fraction of the height.
constexpr double MAX_CROPPED_TOP_FRACTION = 0.8;

// Replaces the sprite colours of scenery with surface colours, which fade into the fog.
static const char scenery_swaps[] = {'2', PALETTE_TRIM,  'x', PALETTE_TRIM,  'n', PALETTE_DOOR,
                                     'l', PALETTE_PANEL, 'j', PALETTE_MOSS,  'm', PALETTE_BRICK,
                                     'd', PALETTE_IRON,  'u', PALETTE_CLOTH, 'z', PALETTE_BRASS,
                                     '\0'};

constexpr double MIN_PROJECTILE_DEPTH = 0.5;

struct sprite_transform make_sprite_transform(struct renderer *renderer,
                                              const struct visible_sprite *visible_sprite,
                                              int min_light_level)
{
    const struct projection *projection = &renderer->projection;
    struct shade shade = get_shade(
        renderer->lighting,
        sample_illumination(renderer->lighting, visible_sprite->position, EYE_HEIGHT), 1.15);
    shade.level = clamp_int(shade.level, min_light_level, FULL_LIGHT_LEVEL + 1);
    // Snapping to a cell centre keeps the rasterized shape constant during horizontal movement.
    return (struct sprite_transform){
        .centre_column = floor_to_int(project_column(projection, visible_sprite->position,
                                                     visible_sprite->depth)) +
                         0.5,
        .base_row = project_row(projection, visible_sprite->z, visible_sprite->depth),
        .scale = get_rows_per_tile(projection, visible_sprite->depth),
        .depth = visible_sprite->depth,
        .shade = shade};
}

bool is_sprite_cropped(const struct renderer *renderer, const struct sprite *sprite,
                       const struct sprite_transform *transform)
{
    const int row_count = renderer->projection.row_count;
    return transform->base_row > row_count &&
           get_sprite_extent(sprite, transform).rows.min > row_count * MAX_CROPPED_TOP_FRACTION;
}

// Returns the height from the base of `visible_sprite` to its ceiling, or the wall height outdoors.
static double get_headroom(const struct renderer *renderer,
                           const struct visible_sprite *visible_sprite)
{
    const struct level *level = renderer->world->level;
    const struct tile_position tile = get_tile_position(visible_sprite->position);
    return has_open_sky(renderer, tile)
               ? get_wall_height(level)
               : max_double(get_ceiling_height(level, tile) - visible_sprite->z, HEIGHT_UNIT);
}

// Draws a distant fire as one translucent cell, with a glyph above it for the tip.
static void draw_distant_flame(struct renderer *renderer, const struct sprite_transform *transform,
                               double flame_height)
{
    const int x = floor_to_int(transform->centre_column);
    const int y = floor_to_int(transform->base_row - flame_height * transform->scale);
    const struct row_range rows = prepare_sprite_column(renderer, x, transform->depth);
    if (y < rows.start || y >= rows.end)
        return;
    struct cell *cell = canvas_get_cell(&renderer->canvas, x, y);
    if (!uses_background_colours(&renderer->canvas.settings)) {
        *cell = palette_blend_glyph(renderer->palette, 'o', transform->shade, '*', *cell);
        return;
    }
    const enum colour_depth colour_depth = renderer->canvas.settings.colour_depth;
    const struct rgb rgb = rgb_mix(get_displayed_rgb(colour_depth, cell->background),
                                   unpack_rgb(FLAME_RGB), FLAME_OPACITY);
    const uint32_t colour = quantize_colour(colour_depth, rgb, rgb);
    *cell = make_cell(' ', (struct text_style){BLACK, colour});
    if (y > rows.start && transform->scale >= MIN_FLAME_TIP_SCALE) {
        struct cell *tip = canvas_get_cell(&renderer->canvas, x, y - 1);
        *tip = make_cell(',', (struct text_style){colour, tip->background});
    }
}

// Draws `prop` in the light of the scene. Only an explosive has a minimum light level.
static void draw_scenery(struct renderer *renderer, const struct visible_sprite *visible_sprite,
                         const struct prop *prop, bool is_explosive)
{
    struct sprite_transform transform =
        make_sprite_transform(renderer, visible_sprite, is_explosive ? MIN_KEG_LIGHT_LEVEL : 0);
    const bool is_litter = prop->shadow_radius == 0 && prop->flame_height == 0;
    if (prop->anchor == ANCHOR_FLOOR_TO_CEILING)
        transform.vertical_scale = get_headroom(renderer, visible_sprite) / PROP_CEILING_HEIGHT;
    else if (transform.scale < (is_litter ? MIN_LITTER_SCALE : MIN_PROP_SCALE))
        return;
    if (prop->anchor == ANCHOR_CEILING)
        transform.base_row -=
            max_double(get_headroom(renderer, visible_sprite) - PROP_CEILING_HEIGHT, -0.2) *
            transform.scale;
    struct sprite sprite = get_prop_sprite(prop);
    if (!is_explosive && uses_background_colours(&renderer->canvas.settings))
        sprite.palette_swaps = scenery_swaps;
    if (prop->flame_height > 0 && transform.scale < MIN_FIRE_SPRITE_SCALE) {
        draw_distant_flame(renderer, &transform, prop->flame_height);
    } else if (!is_sprite_cropped(renderer, &sprite, &transform)) {
        struct rectangle bounds = draw_sprite(renderer, &sprite, &transform);
        // The sides of the bounds are mostly transparent.
        bounds.x += bounds.width / 5;
        bounds.width -= bounds.width / 5 * 2;
        queue_label_occluder(renderer, (struct label_occluder){bounds, transform.depth, false});
    }
}

static void draw_pickup(struct renderer *renderer, const struct visible_sprite *visible_sprite,
                        enum entity_kind kind, bool is_labelled)
{
    const struct prop *prop = &pickup_art[kind];
    struct sprite_transform transform =
        make_sprite_transform(renderer, visible_sprite, MIN_PICKUP_LIGHT_LEVEL);
    if (transform.scale < (prop->is_minor ? MIN_MINOR_PICKUP_SCALE : MIN_PICKUP_SCALE))
        return;
    transform.scale = max_double(transform.scale * PICKUP_SCALE,
                                 min_double(transform.scale * ICON_SCALE, MAX_ICON_ROWS_PER_TILE));
    struct sprite sprite = get_prop_sprite(prop);
    sprite.has_contour = renderer->canvas.settings.colour_depth == COLOURS_NONE;
    if (transform.depth < MIN_PASSABLE_DEPTH || is_sprite_cropped(renderer, &sprite, &transform))
        return;
    const struct rectangle bounds = draw_sprite(renderer, &sprite, &transform);
    queue_label_occluder(renderer, (struct label_occluder){bounds, transform.depth, false});
    if (!is_labelled)
        return;
    struct label label = {LABEL_PICKUP,
                          floor_to_int(transform.centre_column),
                          bounds.y - 1,
                          get_text_style(&renderer->canvas.settings, TEXT_NORMAL),
                          .depth = transform.depth,
                          .is_translucent = true};
    // The weapon covers the bottom third of the canvas, and the crosshair is on the horizon.
    label.row = min_int(label.row, renderer->projection.row_count * 2 / 3 - 1);
    label.row -= label.row == (int)renderer->projection.horizon_row;
    snprintf(label.text, sizeof label.text, "%s", entity_kinds[kind].name);
    queue_label(renderer, label);
}

static void draw_projectile(struct renderer *renderer, const struct visible_sprite *visible_sprite,
                            const struct prop *prop)
{
    const struct sprite_transform transform =
        make_sprite_transform(renderer, visible_sprite, MIN_ACTOR_LIGHT_LEVEL);
    const struct sprite sprite = get_prop_sprite(prop);
    const struct rectangle bounds = draw_sprite(renderer, &sprite, &transform);
    queue_label_occluder(renderer, (struct label_occluder){bounds, transform.depth, false});
}

static void draw_visible_sprite(struct renderer *renderer,
                                const struct visible_sprite *visible_sprite,
                                const struct entity *labelled_entity)
{
    const struct projection *projection = &renderer->projection;
    const double centre_offset =
        fabs(project_column(projection, visible_sprite->position, visible_sprite->depth) -
             projection->column_count / 2.0);
    if (centre_offset > projection->column_count / 2.0 +
                            get_rows_per_tile(projection, visible_sprite->depth) * 1.6 + 4)
        return;
    const struct entity *entity = &renderer->world->entities[visible_sprite->entity_index];
    renderer->sprite_row =
        project_row(projection, visible_sprite->z + CHEST_HEIGHT, visible_sprite->depth);
    if (visible_sprite->kind == SPRITE_EFFECT)
        draw_effect(renderer, visible_sprite);
    else if (visible_sprite->kind == SPRITE_MARKER)
        draw_floor_marker(renderer, visible_sprite);
    else if (visible_sprite->kind == SPRITE_TORCH)
        draw_scenery(renderer, visible_sprite, &torch_art, false);
    else if (actor_art[entity->kind].get_sprite)
        draw_actor(renderer, visible_sprite, *entity, entity == labelled_entity);
    else if (prop_art[entity->kind].outdoor_variant &&
             has_open_sky(renderer, get_tile_position(entity->position)))
        draw_scenery(renderer, visible_sprite, prop_art[entity->kind].outdoor_variant, false);
    else if (projectile_art[entity->kind].shapes && visible_sprite->depth > MIN_PROJECTILE_DEPTH)
        draw_projectile(renderer, visible_sprite, &projectile_art[entity->kind]);
    else if (prop_art[entity->kind].shapes)
        draw_scenery(renderer, visible_sprite, &prop_art[entity->kind],
                     has_flag(entity->kind, FLAG_EXPLOSIVE));
    else if (pickup_art[entity->kind].shapes)
        draw_pickup(renderer, visible_sprite, entity->kind, entity == labelled_entity);
}

void draw_billboards(struct renderer *renderer)
{
    const struct entity *labelled_entity = find_labelled_entity(renderer);
    for (int i = 0; i < renderer->visible_sprite_count; i++)
        draw_visible_sprite(renderer, &renderer->visible_sprites[i], labelled_entity);
}
