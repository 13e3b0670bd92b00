// Draws the visual effects of events (fire, blood, sparks and dust) and impact marks on walls.
#include "game/raycast.h"
#include "render/art/art.h"
#include "render/renderer.h"

// Offset toward the camera, in tiles, so that the target's sprite does not occlude the effect.
constexpr double EFFECT_DEPTH_BIAS = 0.3;
constexpr double MIN_EFFECT_DISTANCE = 0.6;
// In rows per tile. An effect on a smaller actor would cover it.
constexpr double MIN_HIT_EFFECT_SCALE = 6.0;
constexpr double IMPACT_JITTER = 0.3;
constexpr double MAX_IMPACT_MARK_DEPTH = 12.0;
constexpr double IMPACT_MARK_BRIGHTNESS = 0.6; // relative to the wall
constexpr int IMPACT_MARK_TICKS = MAX_EFFECT_TICKS;

static const struct effect *get_active_effect(const struct renderer *renderer,
                                              const struct event *event)
{
    const bool is_visible =
        find_player_slot(renderer->world, event->target.player_id) != renderer->viewer_slot &&
        (event->kind != EVENT_GATE || has_role(event->source.kind, ROLE_FALSE_WALL));
    const struct effect *effect = &effect_table[event->kind];
    return is_visible && renderer->world->tick - event->tick < effect->duration_ticks ? effect
                                                                                      : nullptr;
}

bool get_effect_position(const struct renderer *renderer, const struct event *event,
                         struct vec3 *position)
{
    const struct vec origin = event->target.kind ? event->impact_position : event->position;
    const struct vec to_camera = vec_subtract(renderer->projection.position, origin);
    if (!get_active_effect(renderer, event) || vec_get_length(to_camera) < MIN_EFFECT_DISTANCE ||
        vec_get_length(to_camera) > SIGHT_RANGE)
        return false;
    position->xy =
        vec_add(origin, vec_scale(to_camera, EFFECT_DEPTH_BIAS / vec_get_length(to_camera)));
    position->z = event->target.kind ? event->impact_z : event->z;
    // These events give the height of the point itself, and the others that of an actor's feet.
    if (event->kind != EVENT_MISS && event->kind != EVENT_EXPLOSION)
        position->z +=
            effect_table[event->kind].height / (actor_art[event->target.kind].is_quadruped ? 2 : 1);
    return true;
}

// Returns a pseudorandom offset in tiles, derived from `event->tick`.
static struct vec get_impact_jitter(const struct event *event)
{
    return (struct vec){(hash_coordinates(event->tick, 1) / 255.0 - 0.5) * IMPACT_JITTER,
                        (hash_coordinates(event->tick, 2) / 255.0 - 0.5) * IMPACT_JITTER};
}

void draw_effect(struct renderer *renderer, const struct visible_sprite *visible_sprite)
{
    const struct projection *projection = &renderer->projection;
    const struct event *event = visible_sprite->event;
    const struct effect *effect = get_active_effect(renderer, event);
    const int age_ticks = renderer->world->tick - event->tick;
    const double rows_per_tile = get_rows_per_tile(projection, visible_sprite->depth);
    if (actor_art[event->target.kind].get_sprite && rows_per_tile < MIN_HIT_EFFECT_SCALE)
        return;
    const struct vec jitter = event->target.kind ? get_impact_jitter(event) : (struct vec){0, 0};
    const struct sprite sprite = {
        {{.shapes = effect->frames[age_ticks * EFFECT_FRAME_COUNT / effect->duration_ticks]}},
        .palette_swaps = effect->palette_swaps,
        .is_mirrored = event->tick % 2};
    draw_sprite(renderer, &sprite,
                &(struct sprite_transform){
                    .centre_column = project_column(projection, visible_sprite->position,
                                                    visible_sprite->depth) +
                                     2 * rows_per_tile * jitter.x,
                    .base_row = project_row(projection, visible_sprite->z + jitter.y,
                                            visible_sprite->depth),
                    .scale = rows_per_tile * effect->scale,
                    .depth = visible_sprite->depth,
                    .shade = {FULL_LIGHT_LEVEL, TINT_FIRE}});
}

static void draw_impact_mark(struct renderer *renderer, const struct event *miss_event)
{
    const struct projection *projection = &renderer->projection;
    const double depth = project_depth(projection, miss_event->impact_position);
    if (depth < NEAR_PLANE_DISTANCE || depth > MAX_IMPACT_MARK_DEPTH)
        return;
    const double rows_per_tile = get_rows_per_tile(projection, depth);
    const struct vec jitter = get_impact_jitter(miss_event);
    const int y = floor_to_int(project_row(projection, miss_event->impact_z + jitter.y, depth));
    const int x = floor_to_int(project_column(projection, miss_event->impact_position, depth) +
                               2 * rows_per_tile * jitter.x);
    if (x < 0 || x >= projection->column_count || y < 0 || y >= projection->row_count)
        return;
    const struct face *face = find_face_at(renderer, x, y);
    if (face && fabs(face->hit.distance - depth) <= IMPACT_JITTER)
        darken_cell(&renderer->canvas.settings, canvas_get_cell(&renderer->canvas, x, y),
                    IMPACT_MARK_BRIGHTNESS);
}

void draw_impact_marks(struct renderer *renderer)
{
    for (struct event_iterator events = iterate_recent_events(renderer->world, IMPACT_MARK_TICKS);
         get_next_event(&events);)
        if (events.event->kind == EVENT_MISS && events.event->target.kind == KIND_WALL)
            draw_impact_mark(renderer, events.event);
}
