// Draws players and enemies, with their held items, markers and names.
#include "base/memory.h"
#include "game/enemy.h"
#include "render/art/art.h"
#include "render/billboards.h"
#include "render/hud/hud.h"
#include "render/labels.h"

// In rows per tile. A living actor is enlarged to this scale, and by 1 more from TALL_CANVAS_ROWS.
constexpr double MIN_ACTOR_SCALE = 3.0;
constexpr int TALL_CANVAS_ROWS = 36;
constexpr double MIN_CLIPPED_ACTOR_SCALE = 4.5; // see `disables_row_clipping`

constexpr double MIN_PLAYER_DEPTH = 0.5; // a nearer player would fill the view
constexpr double CARRIED_KEY_SCALE = 0.7;
constexpr double CORPSE_SCALE = 0.8;
constexpr int CORPSE_LIGHT_OFFSET = -3;
constexpr int MAX_CORPSE_LIGHT_LEVEL = FULL_LIGHT_LEVEL - 9;

static struct sprite get_actor_sprite(const struct renderer *renderer, const struct entity *actor)
{
    const double bearing =
        get_relative_bearing(actor->position, actor->heading, renderer->projection.position);
    enum view_angle view_angle = VIEW_SIDE;
    if (fabs(bearing) < 50 || fabs(bearing) > 130)
        view_angle = fabs(bearing) < 50 ? VIEW_FRONT : VIEW_BACK;
    struct sprite sprite = actor_art[actor->kind].get_sprite(actor, view_angle);
    sprite.is_mirrored ^= view_angle == VIEW_SIDE && bearing < 0;
    return sprite;
}

// Returns true if any row between `top_row` and the base of the sprite is visible in column `x`.
static bool is_sprite_column_visible(struct renderer *renderer,
                                     const struct sprite_transform *transform, int x, int top_row)
{
    const struct row_range rows = prepare_sprite_column(renderer, x, transform->depth);
    return max_int(rows.start, top_row) < min_double(rows.end, transform->base_row);
}

// The simulation has no animation state for players, so derive it from the health and recent
// events.
static enum actor_state get_player_pose(const struct world *world, const struct entity *player)
{
    constexpr int FIRING_TICKS = 6;
    constexpr int PAIN_TICKS = 7;
    constexpr int TICKS_PER_DEATH_POSE = 9;
    static const enum actor_state death_poses[] = {STATE_STAGGER, STATE_KNEEL, STATE_FALL,
                                                   STATE_DEAD};
    if (player->health == 0)
        return death_poses[clamp_int(player->timer_ticks / TICKS_PER_DEATH_POSE, 0,
                                     COUNT_OF(death_poses) - 1)];
    const struct event *attack = find_event_by_source(iterate_recent_events(world, FIRING_TICKS),
                                                      EVENT_ATTACK, player->player_slot);
    if (attack)
        return attack->weapon == KNIFE ? STATE_PAIN : STATE_FIRE;
    return find_event_by_target(iterate_recent_events(world, PAIN_TICKS), EVENT_DAMAGE,
                                player->player_slot)
               ? STATE_PAIN
               : STATE_STAND;
}

// Writes the health bar of `actor` to `label`, between exclamation marks if `is_aiming`. It
// consists of glyphs, because filled cells would merge with the head of a small sprite.
static void format_health_bar(struct label *label, const struct entity *actor, bool is_aiming)
{
    constexpr int BAR_WIDTH = 5;
    const int max_health =
        has_role(actor->kind, ROLE_PLAYER) ? MAX_HEALTH : enemy_table[actor->kind].health;
    const int filled_width =
        make_gauge(actor->health, max_health, BAR_WIDTH, TEXT_NEGATIVE).filled_width;
    snprintf(label->text, sizeof label->text, is_aiming ? "!%.*s%.*s!" : "%.*s%.*s", filled_width,
             "=====", BAR_WIDTH - filled_width, ".....");
}

// Queues the marker of a hostile actor, which becomes a warning before it attacks, and the name of
// a player. The target has a health bar in place of the marker, and always a name. Angle brackets
// around a name indicate spawn protection.
static void queue_actor_labels(struct renderer *renderer, const struct entity *actor,
                               const struct sprite_transform *transform, int top_row,
                               bool is_target)
{
    const struct render_settings *settings = &renderer->canvas.settings;
    const bool is_player = has_role(actor->kind, ROLE_PLAYER);
    const bool is_aiming = actor->state == STATE_AIM;
    const bool has_bar =
        is_target && !has_flag(actor->kind, FLAG_BOSS); // a boss has a bar in the HUD
    struct label label = {has_bar ? LABEL_TARGET : LABEL_THREAT,
                          floor_to_int(transform->centre_column), top_row - 1,
                          .depth = transform->depth, .is_translucent = has_bar && !is_aiming};
    if (!is_player || get_game_mode(renderer->world)->is_competitive) {
        label.text_style =
            get_text_style(settings, label.is_translucent ? TEXT_NEGATIVE : TEXT_ALARM);
        if (has_bar)
            format_health_bar(&label, actor, is_aiming);
        else
            snprintf(label.text, sizeof label.text, "%s", is_aiming ? "!!!" : "v");
        queue_label(renderer, label);
        label.row--;
    }
    if (is_player) {
        const struct player *player = &renderer->world->players[actor->player_slot];
        label.kind = has_bar ? LABEL_TARGET : LABEL_PLAYER_NAME;
        label.text_style = get_player_text_style(settings, actor->player_slot);
        snprintf(label.text, sizeof label.text, player->protection_ticks > 0 ? "<%s>" : "%s",
                 player->identity.name);
    } else if (has_bar) {
        label.text_style = get_text_style(settings, TEXT_NORMAL);
        snprintf(label.text, sizeof label.text, "%s", entity_kinds[actor->kind].name);
    } else {
        return;
    }
    label.is_translucent = get_text_width(make_span(label.text)) == (int)strlen(label.text);
    queue_label(renderer, label);
}

// Draws `prop` at `offset` from the actor's origin (x right and y up, in tiles), and returns its
// top row.
static int draw_held_item(struct renderer *renderer, struct sprite_transform transform,
                          const struct prop *prop, struct vec offset, double scale)
{
    const struct sprite sprite = get_prop_sprite(prop);
    transform.centre_column += round(2 * offset.x * transform.scale);
    transform.base_row -= offset.y * transform.scale;
    transform.scale *= scale;
    return draw_sprite(renderer, &sprite, &transform).y;
}

// Draws `actor` and its held items, and returns the bounds. The held item is offset in the actor's
// facing direction, which makes the heading visible.
static struct rectangle draw_actor_sprites(struct renderer *renderer, const struct entity *actor,
                                           const struct sprite_transform *transform)
{
    const struct sprite sprite = get_actor_sprite(renderer, actor);
    const struct actor_art *art = &actor_art[actor->kind];
    const enum held_item_pose pose = held_item_poses[actor->state];
    const bool shows_item = art->held_item && pose != HELD_ITEM_HIDDEN;
    const struct vec camera_direction = get_heading_vector(
        get_relative_bearing(actor->position, actor->heading, renderer->projection.position));
    const struct vec offset = {art->is_item_overhead ? 0 : 0.3 * camera_direction.y,
                               pose == HELD_ITEM_RAISED ? art->raised_item_height
                                                        : art->lowered_item_height};
    const bool is_item_in_front = camera_direction.x > 0.5 || art->is_item_overhead;
    if (shows_item && !is_item_in_front)
        draw_held_item(renderer, *transform, art->held_item, offset, 1);
    struct rectangle bounds = draw_sprite(renderer, &sprite, transform);
    if (shows_item && is_item_in_front) {
        const int extra_rows =
            max_int(bounds.y - draw_held_item(renderer, *transform, art->held_item, offset, 1), 0);
        bounds.y -= extra_rows;
        bounds.height += extra_rows;
    }
    if (entity_kinds[actor->dropped_item].key && actor->health > 0)
        draw_held_item(renderer, *transform, &pickup_art[actor->dropped_item],
                       (struct vec){0.22, 0.16}, CARRIED_KEY_SCALE);
    return bounds;
}

static void draw_corpse(struct renderer *renderer, const struct visible_sprite *visible_sprite,
                        const struct entity *actor)
{
    struct sprite_transform transform = make_sprite_transform(renderer, visible_sprite, 0);
    if (transform.scale < MIN_LITTER_SCALE || transform.depth < MIN_PASSABLE_DEPTH)
        return;
    transform.scale *= CORPSE_SCALE * actor_art[actor->kind].scale;
    transform.shade = adjust_shade(transform.shade, 2 * CORPSE_LIGHT_OFFSET);
    transform.shade.level = min_int(transform.shade.level, MAX_CORPSE_LIGHT_LEVEL);
    const struct sprite sprite = get_actor_sprite(renderer, actor);
    if (!is_sprite_cropped(renderer, &sprite, &transform))
        draw_sprite(renderer, &sprite, &transform);
}

// Draws a living actor at no less than the minimum scale. Visibility is decided at the true scale,
// so that the enlargement reveals no actor behind cover.
static void draw_living_actor(struct renderer *renderer, const struct entity *actor,
                              struct sprite_transform transform, bool is_target)
{
    const int centre_column = floor_to_int(transform.centre_column);
    const int top_row = floor_to_int(transform.base_row - transform.scale + 0.5);
    const bool is_visible = is_sprite_column_visible(renderer, &transform, centre_column, top_row);
    const double min_scale = MIN_ACTOR_SCALE + actor_art[actor->kind].extra_min_scale +
                             (renderer->projection.row_count >= TALL_CANVAS_ROWS);
    if (transform.scale < min_scale && !is_visible)
        return;
    transform.disables_row_clipping = is_visible && transform.scale < MIN_CLIPPED_ACTOR_SCALE;
    transform.scale = max_double(transform.scale, min_scale);
    const struct rectangle bounds = draw_actor_sprites(renderer, actor, &transform);
    if (!is_visible)
        return;
    queue_label_occluder(renderer, (struct label_occluder){bounds, transform.depth, true});
    queue_actor_labels(renderer, actor, &transform, bounds.y, is_target);
}

void draw_actor(struct renderer *renderer, const struct visible_sprite *visible_sprite,
                struct entity actor, bool is_target)
{
    const bool is_player = has_role(actor.kind, ROLE_PLAYER);
    if (is_player && visible_sprite->depth < MIN_PLAYER_DEPTH)
        return;
    if (is_player)
        actor.state = get_player_pose(renderer->world, &actor);
    if (actor.state == STATE_DEAD) {
        draw_corpse(renderer, visible_sprite, &actor);
        return;
    }
    struct sprite_transform transform =
        make_sprite_transform(renderer, visible_sprite, MIN_ACTOR_LIGHT_LEVEL);
    transform.scale *= actor_art[actor.kind].scale;
    if (!is_death_state(actor.state)) {
        draw_living_actor(renderer, &actor, transform, is_target);
        return;
    }
    // Each frame of the death animation is darker than the previous one.
    transform.shade =
        adjust_shade(transform.shade, CORPSE_LIGHT_OFFSET * (int)(actor.state - STATE_PAIN));
    const struct rectangle bounds = draw_actor_sprites(renderer, &actor, &transform);
    queue_label_occluder(renderer, (struct label_occluder){bounds, transform.depth, false});
}
