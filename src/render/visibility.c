// Visibility: traces the columns, collects the potentially visible sprites, and answers occlusion
// queries.
#include "render/visibility.h"

#include <stdlib.h>
#include <string.h>

#include "game/entity.h"

static void add_visible_sprite(struct renderer *renderer, struct visible_sprite sprite)
{
    sprite.depth = project_depth(&renderer->projection, sprite.position);
    if (sprite.depth < NEAR_PLANE_DISTANCE)
        return;
    renderer->visible_sprites =
        reserve_element(renderer->visible_sprites, renderer->visible_sprite_count,
                        &renderer->visible_sprite_capacity, sizeof sprite);
    renderer->visible_sprites[renderer->visible_sprite_count++] = sprite;
}

static void collect_tile_sprites(struct renderer *renderer, struct tile_position tile)
{
    const struct world *world = renderer->world;
    for (struct entity_iterator entity_iterator = iterate_nearby_entities(tile, 0);
         get_next_entity(world, &entity_iterator);) {
        const struct entity *entity = &world->entities[entity_iterator.index];
        add_visible_sprite(renderer,
                           (struct visible_sprite){SPRITE_ENTITY, entity_iterator.index,
                                                   .position = entity->position, .z = entity->z});
    }
    const enum tile_shape shape = get_shape_at(&world->tiles, tile);
    for (enum direction side = 0; shape == SHAPE_TORCH && side < DIRECTION_COUNT; side++) {
        const struct tile_position front_tile = step_tile_position(tile, side);
        if (shape_is_open(get_shape_at(&world->tiles, front_tile)))
            add_visible_sprite(
                renderer,
                (struct visible_sprite){SPRITE_TORCH, .position = get_torch_position(tile, side),
                                        .z = get_base_floor_height(world->level, front_tile)});
    }
    if (shape_is_link_source(shape))
        add_visible_sprite(
            renderer, (struct visible_sprite){
                          SPRITE_MARKER, .floor_kind = get_floor_kind(renderer, tile, shape),
                          .position = get_tile_centre(tile), .z = get_floor_height(world, tile)});
}

// A billboard can extend beyond its tile, so the 8 neighbours of `tile` are searched too.
void collect_nearby_sprites(struct renderer *renderer, struct tile_position tile)
{
    const struct tile_position stamp_index = {tile.x - renderer->visibility_origin.x,
                                              tile.y - renderer->visibility_origin.y};
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            uint8_t *stamp = &renderer->visibility_stamps[stamp_index.y + y][stamp_index.x + x];
            if (*stamp <= renderer->stale_stamp) {
                *stamp = (uint8_t)(renderer->stale_stamp + STAMP_SEARCHED);
                collect_tile_sprites(renderer, (struct tile_position){tile.x + x, tile.y + y});
            }
        }
    }
    renderer->visibility_stamps[stamp_index.y][stamp_index.x] =
        (uint8_t)(renderer->stale_stamp + STAMP_TRAVERSED);
}

// Invalidates the stamps by advancing `stale_stamp`. The array is large, so it is cleared only when
// the counter wraps around.
static void advance_visibility_stamps(struct renderer *renderer)
{
    const struct tile_position camera_tile = get_tile_position(renderer->projection.position);
    renderer->visibility_origin = (struct tile_position){camera_tile.x - VISIBILITY_RADIUS,
                                                         camera_tile.y - VISIBILITY_RADIUS};
    renderer->stale_stamp = (uint8_t)((renderer->stale_stamp + STAMP_TRAVERSED) % (UINT8_MAX - 1));
    if (renderer->stale_stamp == 0)
        memset(renderer->visibility_stamps, 0, sizeof renderer->visibility_stamps);
}

static int compare_back_to_front(const void *element_a, const void *element_b)
{
    const struct visible_sprite *a = element_a;
    const struct visible_sprite *b = element_b;
    if (a->depth != b->depth)
        return a->depth < b->depth ? 1 : -1;
    return a->kind != b->kind ? (int)b->kind - (int)a->kind : a->entity_index - b->entity_index;
}

void compute_visibility(struct renderer *renderer)
{
    const struct projection *projection = &renderer->projection;
    renderer->visible_sprite_count = 0;
    renderer->is_sky_visible = false;
    renderer->face_count = renderer->sprite_window_count = renderer->edge_count = 0;
    memset(renderer->plane_codes, PLANE_NONE,
           (size_t)projection->column_count * (size_t)projection->row_count *
               sizeof *renderer->plane_codes);
    advance_visibility_stamps(renderer);
    collect_nearby_sprites(renderer, get_tile_position(projection->position));
    trace_columns(renderer);
    struct vec3 position;
    for (struct event_iterator events = iterate_recent_events(renderer->world, MAX_EFFECT_TICKS);
         get_next_event(&events);)
        if (get_effect_position(renderer, events.event, &position))
            add_visible_sprite(renderer,
                               (struct visible_sprite){SPRITE_EFFECT, .event = events.event,
                                                       .position = position.xy, .z = position.z});
    if (renderer->visible_sprite_count > 1)
        qsort(renderer->visible_sprites, (size_t)renderer->visible_sprite_count,
              sizeof *renderer->visible_sprites, compare_back_to_front);
}

const struct face *find_face_at(const struct renderer *renderer, int x, int y)
{
    if (x < 0 || x >= renderer->projection.column_count)
        return nullptr;
    for (int i = renderer->columns[x].first_face; i < renderer->columns[x].end_face; i++) {
        const struct face *face = &renderer->faces[i];
        if (face->kind < FACE_LEDGE && y >= face->rows.start && y < face->rows.end)
            return face;
    }
    return nullptr;
}

// Returns the rows of column `x` in which nothing occludes `depth`. Of several such ranges, returns
// the nearest to row coordinate `y`.
static struct row_range find_unoccluded_rows(const struct renderer *renderer, int x, double y,
                                             double depth)
{
    struct row_range rows = {};
    double min_row_distance = HUGE_VAL;
    for (int i = renderer->columns[x].first_window; i < renderer->columns[x].end_window; i++) {
        const struct sprite_window *window = &renderer->sprite_windows[i];
        if (depth <= window->near_depth || depth > window->far_depth)
            continue;
        const double row_distance = max_double(window->rows.start - y, y - window->rows.end);
        if (row_distance < min_row_distance) {
            min_row_distance = row_distance;
            rows = window->rows;
        }
    }
    return rows;
}

bool is_depth_visible(const struct renderer *renderer, int x, int y, double depth)
{
    const struct row_range rows = find_unoccluded_rows(renderer, x, y + 0.5, depth);
    return y >= rows.start && y < rows.end;
}

struct row_range prepare_sprite_column(struct renderer *renderer, int x, double depth)
{
    if (x < 0 || x >= renderer->projection.column_count)
        return (struct row_range){};
    if (renderer->columns[x].pending_face_count > 0)
        draw_transparent_faces(renderer, x, depth);
    return find_unoccluded_rows(renderer, x, renderer->sprite_row, depth);
}
