// Draws text over the scene: sound captions, use hints, notifications, notes, the boss health
// bar and timers. All of it is at the edges, except while the viewer is inactive.
#include <ctype.h>

#include "base/memory.h"
#include "game/dash.h"
#include "game/door.h"
#include "game/enemy.h"
#include "game/game_rules.h"
#include "game/pickup.h"
#include "game/player.h"
#include "game/projectile.h"
#include "render/hud/hud.h"

constexpr int MAX_MESSAGE_WIDTH = 64;
constexpr int DASH_BAR_WIDTH = 10;
constexpr int BOSS_BAR_WIDTH = 30;
constexpr int MIN_ROWS_FOR_TOP_MARGIN = 30;

constexpr double HINT_RANGE = 3.75; // in tiles; greater than the range of the use key

// Wraps `text` and centres it on `canvas`, shifted left if necessary to fit in the first `columns`
// columns. Starts at row `y`, and returns the index of the row after the text.
static int draw_centred_text(struct canvas *canvas, int columns, int y, enum text_style_id style_id,
                             const char *text)
{
    const struct text_style text_style = get_text_style(&canvas->settings, style_id);
    const int max_width = min_int(columns - 2, max_int(MAX_MESSAGE_WIDTH, columns * 2 / 3));
    const int width = measure_wrapped_text(make_span(text), max_width).x;
    const int x = min_int((canvas->column_count - width) / 2, columns - width - 1);
    for (struct span remaining_text = make_span(text); !span_is_empty(remaining_text); y++) {
        canvas_fill(canvas, (struct rectangle){x - 1, y, width + 2, 1}, make_cell(' ', text_style));
        canvas_write_text(canvas, x, y, text_style,
                          consume_wrapped_line(&remaining_text, max_width));
    }
    return y;
}

// Draws `text` with one cell of padding, at the left or the right edge of row `y`.
static void draw_edge_text(struct canvas *canvas, bool is_right_aligned, int y,
                           enum text_style_id style_id, const char *text)
{
    const struct text_style text_style = get_text_style(&canvas->settings, style_id);
    const int width = get_text_width(make_span(text)) + 2;
    const int x = is_right_aligned ? max_int(canvas->column_count - width, -1) : 0;
    canvas_fill(canvas, (struct rectangle){x, y, width, 1}, make_cell(' ', text_style));
    canvas_write_text(canvas, x + 1, y, text_style, make_span(text));
}

// Draws the caption in a lower corner: at `right_row` for a sound on the right, otherwise on the
// left.
static void draw_sound_caption(struct canvas *canvas, const struct world *world,
                               const struct entity *player_entity, int right_row)
{
    const struct sound_caption caption = get_sound_caption(world, player_entity);
    const bool is_on_right = caption.direction == SOUTH;
    if (caption.text[0])
        draw_edge_text(canvas, is_on_right, is_on_right ? right_row : canvas->row_count - 2,
                       TEXT_DIM, caption.text);
}

// Returns the newest announcement of the rune, or nullptr. May write to `text`.
static const char *get_rune_announcement(const struct world *world, int slot,
                                         char text[MAX_MESSAGE_WIDTH])
{
    char label[PLAYER_LABEL_SIZE];
    for (struct event_iterator iterator = iterate_recent_events(world, MAX_NOTIFICATION_TICKS);
         get_next_event(&iterator);) {
        const struct event *event = iterator.event;
        if (event->kind == EVENT_POWER_UP_SPAWN)
            return "The rune has appeared";
        if (event->kind == EVENT_POWER_UP_WARNING) {
            snprintf(text, MAX_MESSAGE_WIDTH, "The rune appears in %d seconds",
                     POWER_UP_WARNING_SECONDS);
            return text;
        }
        if (event->kind == EVENT_PICKUP && event->target.kind == KIND_RUNE) {
            snprintf(text, MAX_MESSAGE_WIDTH, "%s has the rune",
                     format_participant_label(world, event->source, label));
            return event->source.player_id == get_player_id(world, slot) ? nullptr : text;
        }
    }
    return nullptr;
}

// Returns the message for the newest event caused by the player in `slot`, or nullptr. May write to
// `text`. Sets `*style_id` to TEXT_DIM for a pickup other than a key, a weapon or the rune.
static const char *get_latest_notification(const struct world *world, int slot,
                                           char text[MAX_MESSAGE_WIDTH],
                                           enum text_style_id *style_id)
{
    static const char *const notifications[EVENT_COUNT] = {
        [EVENT_SECRET] = "A secret passage!",
        [EVENT_PUSHWALL_BLOCKED] = "It is loose, but something blocks it from this side",
        [EVENT_SWITCH] = "Chains rattle in the walls",
        [EVENT_BLOCK] = "His shield turns it: get round him",
        [EVENT_NO_AMMO] = "Not enough ammunition"};
    char label[PLAYER_LABEL_SIZE];
    for (struct event_iterator iterator = iterate_recent_events(world, MAX_NOTIFICATION_TICKS);
         get_next_event(&iterator);) {
        const struct event *event = iterator.event;
        if (event->source.player_id != get_player_id(world, slot))
            continue;
        if (event->kind == EVENT_PICKUP) {
            const struct item_info *item = &item_table[event->target.kind];
            if (!entity_kinds[event->target.kind].key && item->weapon == KNIFE &&
                !item->power_up_seconds)
                *style_id = TEXT_DIM;
            return item->pickup_message;
        }
        if (notifications[event->kind])
            return notifications[event->kind];
        if (event->kind == EVENT_KILL && has_role(event->target.kind, ROLE_PLAYER) &&
            event->target.player_id != event->source.player_id) {
            snprintf(text, MAX_MESSAGE_WIDTH, "You killed %s",
                     format_participant_label(world, event->target, label));
            return text;
        }
    }
    return nullptr;
}

static void draw_use_hint(struct canvas *canvas, const struct world *world,
                          const struct entity *player_entity, int y, const char *use_key)
{
    const struct ray_hit use_target = find_use_target(world, player_entity);
    const struct ray_hit hit =
        use_target.is_found ? use_target : find_usable_tile(world, player_entity, HINT_RANGE);
    const enum tile_shape shape = get_tile_shape(hit.tile);
    if (!hit.is_found || shape == SHAPE_PUSHWALL)
        return;
    const unsigned missing_key =
        shape == SHAPE_DOOR ? get_door_at(world, hit.tile_position)->key & ~world->keys : NO_KEY;
    char hint[MAX_MESSAGE_WIDTH];
    if (missing_key)
        snprintf(hint, sizeof hint, "Locked: find the %s key", key_names[missing_key]);
    else if (shape == SHAPE_DOOR && is_closed_gate(world, get_door_at(world, hit.tile_position)))
        snprintf(hint, sizeof hint, "This gate is raised from elsewhere");
    else if (shape == SHAPE_EXIT && find_living_boss(world))
        snprintf(hint, sizeof hint, "Barred while %.*s lives",
                 SPAN_QUOTED(make_span(get_enemy_name(world, find_living_boss(world)->kind))));
    else if (!use_target.is_found)
        snprintf(hint, sizeof hint, "Move closer, then press %s", use_key);
    else
        snprintf(hint, sizeof hint, "[%s] %s", use_key,
                 shape == SHAPE_DOOR   ? "open"
                 : shape == SHAPE_EXIT ? "leave"
                                       : "pull the lever");
    const bool was_use_denied = find_event_by_source(iterate_recent_events(world, TICK_RATE / 2),
                                                     EVENT_LOCKED, player_entity->player_slot);
    draw_edge_text(canvas, true, y,
                   was_use_denied        ? TEXT_ALARM
                   : use_target.is_found ? TEXT_SELECTED
                                         : TEXT_BOLD,
                   hint);
}

// A player who faces a wall cannot see a projectile that falls from above.
static bool is_projectile_falling(const struct world *world)
{
    for (int i = 0; i < world->actor_count; i++) {
        const struct entity *actor = &world->entities[world->actor_indices[i]];
        if (!actor->is_removed && projectile_table[actor->kind].trajectory == TRAJECTORY_FALLING)
            return true;
    }
    return false;
}

// Draws the health bar at row `y` if a boss is alert. Returns the index of the next free row.
static int draw_boss_health(struct canvas *canvas, const struct world *world, int columns, int y)
{
    const struct entity *boss = find_living_boss(world);
    if (!boss || !enemy_is_alert(boss))
        return y;
    char name[MAX_MESSAGE_WIDTH];
    snprintf(name, sizeof name, "%.*s", SPAN_QUOTED(make_span(get_enemy_name(world, boss->kind))));
    for (char *letter = name; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    const struct gauge gauge = make_gauge(boss->health, enemy_table[boss->kind].health,
                                          min_int(columns / 3, BOSS_BAR_WIDTH), TEXT_NEGATIVE);
    const int width = measure_labelled_gauge(name, gauge);
    draw_labelled_gauge(canvas, min_int((canvas->column_count - width) / 2, columns - width), y,
                        name, gauge.style_id, gauge);
    return is_projectile_falling(world)
               ? draw_centred_text(canvas, columns, y + 1, TEXT_ALARM, "Falling fire: move!")
               : y + 1;
}

// Draws the reason why the player in `slot` is inactive: dead, absent or waiting to spawn.
static void draw_inactive_message(struct canvas *canvas, const struct world *world, int slot, int y)
{
    char text[2 * MAX_MESSAGE_WIDTH];
    if (format_death_message(world, slot, text, sizeof text))
        draw_centred_text(canvas, canvas->column_count, y, TEXT_ALARM, text);
    else if (world->players[slot].is_absent && get_game_mode(world)->is_multiplayer)
        draw_centred_text(canvas, canvas->column_count, y, TEXT_BOLD, "Away from the game");
    else if (get_player_entity(world, slot)->health > 0)
        draw_centred_text(canvas, canvas->column_count, y, TEXT_BOLD, "Waiting for room to spawn");
}

static void draw_stop_key_hint(struct canvas *canvas, const char *key_label)
{
    char text[MAX_MESSAGE_WIDTH];
    snprintf(text, sizeof text, "^^ %s stops", key_label);
    draw_edge_text(canvas, false, canvas->row_count - 1, TEXT_DIM, text);
}

int count_dash_cooldown_cells(const struct player *player)
{
    return (player->dash_cooldown_ticks * DASH_BAR_WIDTH + DASH_COOLDOWN_TICKS - 1) /
           DASH_COOLDOWN_TICKS;
}

// Draws the running timers upward from the bottom right. Returns the index of the row above them.
static int draw_timers(struct canvas *canvas, const struct player *player)
{
    int y = canvas->row_count - 1;
    const int empty_width = count_dash_cooldown_cells(player);
    if (player->power_up_ticks > 0) {
        char text[MAX_MESSAGE_WIDTH];
        snprintf(text, sizeof text, "RUNE %2d s", get_rune_seconds(player));
        draw_edge_text(canvas, true, y--, TEXT_RUNE, text);
    }
    if (empty_width > 0) {
        const struct gauge gauge = {DASH_BAR_WIDTH, DASH_BAR_WIDTH - empty_width, TEXT_IRON};
        draw_labelled_gauge(canvas, canvas->column_count - measure_labelled_gauge("DASH", gauge),
                            y--, "DASH", gauge.style_id, gauge);
    }
    return y;
}

void draw_notice(struct canvas *canvas, const char *text)
{
    draw_centred_text(canvas, canvas->column_count, 0, TEXT_SELECTED, text);
}

// Draws the kill feed, the boss health bar and the messages in the first `columns` columns. On a
// short canvas, a notification replaces the kill feed, and a minor one needs a free top row.
static void draw_top_messages(struct canvas *canvas, const struct world *world,
                              const struct hud_state *hud_state, int columns)
{
    const int slot = hud_state->viewer_slot;
    const bool is_tall = canvas->row_count >= MIN_ROWS_FOR_TOP_MARGIN;
    const bool is_multiplayer = get_game_mode(world)->is_multiplayer;
    char notification_text[MAX_MESSAGE_WIDTH];
    char announcement_text[MAX_MESSAGE_WIDTH];
    enum text_style_id style_id = TEXT_NORMAL;
    const char *notification = get_latest_notification(world, slot, notification_text, &style_id);
    const char *announcement = get_rune_announcement(world, slot, announcement_text);
    const bool is_minor = style_id == TEXT_DIM;
    const bool shows_feed =
        is_multiplayer && (is_tall || (!announcement && (!notification || is_minor)));
    int y =
        draw_boss_health(canvas, world, columns,
                         max_int(shows_feed ? draw_kill_feed(canvas, world, slot) : 0, is_tall));
    if (world->exit_tick && world->outcome == OUTCOME_PLAYING && is_multiplayer) {
        char text[MAX_MESSAGE_WIDTH];
        snprintf(text, sizeof text, "The party leaves in %d",
                 1 + get_remaining_ticks(world) / TICK_RATE);
        y = draw_centred_text(canvas, columns, y, TEXT_POSITIVE, text);
    }
    if (hud_state->note)
        y = draw_centred_text(canvas, columns, y, TEXT_NORMAL, hud_state->note);
    if (announcement)
        y = draw_centred_text(canvas, columns, y, TEXT_RUNE, announcement);
    if (notification && (is_tall || y == 0 || (!is_minor && !announcement)))
        draw_centred_text(canvas, columns, y, style_id, notification);
}

void draw_hud_messages(struct canvas *canvas, const struct world *world,
                       const struct hud_state *hud_state, int right_margin)
{
    const int rows = canvas->row_count;
    const struct entity *player_entity = get_player_entity(world, hud_state->viewer_slot);
    draw_top_messages(canvas, world, hud_state, canvas->column_count - right_margin);
    const bool is_absent =
        get_game_mode(world)->is_multiplayer && world->players[hud_state->viewer_slot].is_absent;
    if (world->outcome == OUTCOME_PLAYING &&
        (is_absent || !is_entity_alive(world, player_entity))) {
        draw_inactive_message(canvas, world, hud_state->viewer_slot, rows * 5 / 8);
    } else if (world->outcome == OUTCOME_PLAYING) {
        const int hint_row = draw_timers(canvas, &world->players[hud_state->viewer_slot]);
        draw_sound_caption(canvas, world, player_entity, hint_row - 1);
        draw_use_hint(canvas, world, player_entity, hint_row, hud_state->use_key_label);
        if (hud_state->stop_key_label)
            draw_stop_key_hint(canvas, hud_state->stop_key_label);
    }
}
