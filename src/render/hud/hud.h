// The head-up display: the status bar, overlays, messages, automap, scoreboard and chat.
#pragma once

#include "render/renderer.h"
#include "render/text_styles.h"

struct chat_line {
    const char *name, *text;
    int slot; // the sender's player slot, or NO_INDEX
    bool is_from_spectator;
};

enum effects_level { EFFECTS_FULL, EFFECTS_LOW, EFFECTS_OFF, EFFECTS_COUNT };

// The inputs to rendering that are not part of the world. The caller owns all pointers.
struct hud_state {
    int viewer_slot; // NO_INDEX if no player slot is occupied
    int level_number;
    enum effects_level effects;
    const char *stop_key_label; // label of the key that cancels an inferred walk, or nullptr
    int fov;                    // in degrees; 0 for the default
    const char *use_key_label, *help_key_label; // key labels
    const char *note;                           // the map's note for the viewer's tile, or nullptr

    const struct chat_line *chat_lines; // oldest first
    int chat_line_count;
    const char *spectators; // names separated by ", "; nullptr or empty for none
    const char *chat_input; // the chat line being edited, or nullptr

    const char *link_statistics; // formatted link statistics, or nullptr
    bool shows_minimap, shows_automap, shows_scoreboard;
    bool is_scene_only; // for the title screen: only the scene and chat, in `title_theme`
};

// gauge.c
struct gauge {
    int width, filled_width; // in cells
    enum text_style_id style_id;
};

// Only a `value` of 0 gives an empty gauge, and only `max_value` gives a full one.
struct gauge make_gauge(int value, int max_value, int width, enum text_style_id style_id);
// Returns the column after `gauge`.
int draw_gauge(struct canvas *canvas, int x, int y, struct gauge gauge);
// Draws `label` and `gauge` at (`x`, `y`), in the width that measure_labelled_gauge() returns.
void draw_labelled_gauge(struct canvas *canvas, int x, int y, const char *label,
                         enum text_style_id label_style_id, struct gauge gauge);
int measure_labelled_gauge(const char *label, struct gauge gauge);

constexpr int CRITICAL_HEALTH = 30; // the HUD warns at and below this value

// status_bar.c
int get_status_bar_height(const struct canvas *canvas);
void draw_status_bar(struct canvas *canvas, const struct world *world,
                     const struct hud_state *hud_state);

// weapon_overlay.c: draws the held weapon and the crosshair.
void draw_weapon_overlay(struct renderer *renderer);

// Returns the EVENT_KILL of the dead player in `slot`, or nullptr if it has left the event log.
static inline const struct event *find_death_event(const struct world *world, int slot)
{
    return find_event_by_target(
        iterate_recent_events(world, get_player_entity(world, slot)->timer_ticks + 1), EVENT_KILL,
        slot);
}

// Returns the quadrant of `position` relative to the heading of `viewer`: EAST is ahead, and SOUTH
// is to the right.
static inline enum direction get_relative_direction(const struct entity *viewer,
                                                    struct vec position)
{
    return get_nearest_direction(get_relative_bearing(viewer->position, viewer->heading, position));
}

// damage_indicator.c
void draw_damage_indicator(struct renderer *renderer, enum effects_level effects_level);

// sound_caption.c
struct sound_caption {
    char text[64];            // empty if `listener` hears nothing
    enum direction direction; // from get_relative_direction()
};

struct sound_caption get_sound_caption(const struct world *world, const struct entity *listener);

// The maximum time for which the HUD displays an event in a single-player game.
constexpr int MAX_NOTIFICATION_TICKS = 2 * TICK_RATE;

// hud_messages.c: draws sound captions, hints, notes and notifications. Those at the top of
// `canvas` leave `right_margin` columns free.
void draw_hud_messages(struct canvas *canvas, const struct world *world,
                       const struct hud_state *hud_state, int right_margin);
// Returns the number of empty cells in the dash cooldown bar of `player`; 0 hides the bar.
int count_dash_cooldown_cells(const struct player *player);
// Returns the remaining time of the rune of `player`, rounded up to seconds.
static inline int get_rune_seconds(const struct player *player)
{
    return (player->power_up_ticks + TICK_RATE - 1) / TICK_RATE;
}
// Draws the application message `text` at the top of `canvas`.
void draw_notice(struct canvas *canvas, const char *text);

// automap.c. draw_minimap() returns the columns that it used, or 0 if `canvas` is too narrow.
int draw_minimap(struct canvas *canvas, const struct world *world, int slot);
void draw_automap(struct canvas *canvas, const struct world *world, int slot);

// scoreboard.c
constexpr int PLAYER_LABEL_SIZE = MAX_PLAYER_NAME_LENGTH + 8;
// Returns the name of the player in `slot`, with " (bot)" appended for a bot. May write to `label`.
const char *format_player_label(const struct world *world, int slot, char label[PLAYER_LABEL_SIZE]);
// Returns the display name of an enemy, or of a current or former player. May write to `label`.
const char *format_participant_label(const struct world *world, struct participant participant,
                                     char label[PLAYER_LABEL_SIZE]);
void draw_scoreboard(struct canvas *canvas, const struct world *world,
                     const struct hud_state *hud_state);

// kill_feed.c
constexpr int KILL_FEED_TICKS = 5 * TICK_RATE;
// Draws the recent events as the player in `viewer_slot` sees them, and returns the row count.
int draw_kill_feed(struct canvas *canvas, const struct world *world, int viewer_slot);
// Writes the cause of death of the player in `slot` to `text`. Returns false, without writing, if
// the player is alive or find_death_event() returns nullptr.
bool format_death_message(const struct world *world, int slot, char *text, size_t size);

// chat_lines.c
void draw_chat_lines(struct canvas *canvas, const struct hud_state *hud_state);
