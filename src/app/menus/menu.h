// Menu pages: the page table, the state of the open page, and navigation between pages.
#pragma once

#include "app/menus/menu_action.h"
#include "app/session.h"
#include "campaign/catalog.h"
#include "cli/options.h"
#include "net/lobby.h"
#include "render/frame.h"
#include "render/hud/hud.h"
#include "render/hud/panel.h"
#include "storage/deathmatch_stats.h"
#include "storage/run_leaderboard.h"

// Each page has a row in page_table.c. Exactly one page is open at any time.
enum page {
    PAGE_GAMEPLAY,
    PAGE_AUTO_PAUSE, // the player is absent, or the terminal has lost focus
    PAGE_CHAT,
    PAGE_TITLE,
    PAGE_DIFFICULTY,
    PAGE_SAVES,
    PAGE_TAKEN_OVER, // another process has resumed the game
    PAGE_PACKS,
    PAGE_LEVELS,
    PAGE_SETTINGS,
    PAGE_BINDINGS,
    PAGE_HELP,
    PAGE_PAUSE,
    PAGE_DEATH,
    PAGE_INTERMISSION,
    PAGE_ENDING,
    PAGE_RECORDS,
    PAGE_BEST_TIMES,
    PAGE_RUNS,
    PAGE_STANDINGS,
    PAGE_MATCH_BROWSER,
    PAGE_MATCH_SETUP,
    PAGE_JOIN_CODE,
    PAGE_GUEST_NAME, // for a guest whose SSH key is not registered
    PAGE_COUNT
};

enum page_flag : unsigned {
    PAGE_FLAG_GAMEPLAY = 1U << 0,          // keys control the player, and a local world advances
    PAGE_FLAG_MENU = 1U << 1,              // a panel is drawn over the game
    PAGE_FLAG_TEXT_INPUT = 1U << 2,        // keys edit `input_text`
    PAGE_FLAG_CHAT_PROMPT = 1U << 3,       // the HUD shows `input_text` as a chat message
    PAGE_FLAG_AUTO_RESUME = 1U << 4,       // any key, or regaining focus, returns to gameplay
    PAGE_FLAG_NO_BACK = 1U << 5,           // Esc does not close the page
    PAGE_FLAG_FOLLOWS_LEVEL = 1U << 6,     // shows the result of a level; a map reload closes it
    PAGE_FLAG_REPORTS_TAKEOVER = 1U << 7,  // remains open while the save is taken over
    PAGE_FLAG_ANIMATES_BACKDROP = 1U << 8, // the scene behind the page advances
};

enum new_game_type {
    NEW_GAME_EPISODE,
    NEW_GAME_ENDLESS,
    NEW_GAME_DAILY,
    NEW_GAME_DEATHMATCH,
    NEW_GAME_PACK
};

enum match_option {
    MATCH_OPTION_MAP, // 1 + an index into the catalog, or 0 for the mode's built-in maps
    MATCH_OPTION_DIFFICULTY,
    MATCH_OPTION_HIDDEN,
    MATCH_OPTION_COUNT
};

constexpr int MAX_MENU_HISTORY = 4;

struct menu_history_entry {
    enum page page;
    int cursor;
};

struct menu_state {
    struct storage *storage;
    struct lobby *lobby;
    enum page page;
    double open_time;
    int cursor; // the selected line, or the scroll offset if no line is selectable
    struct menu_history_entry history[MAX_MENU_HISTORY]; // the previous pages, the latest first

    // Reset whenever a page opens.
    char input_text[MAX_CHAT_LENGTH + 1];
    bool is_awaiting_key;      // the next key is bound to `action_to_bind`
    bool is_confirming_delete; // of the selected save
    int skipped_save_count;    // saves that are newer than those in `saves`
    struct score_table scores;
    struct run_leaderboard runs;
    struct deathmatch_stats_list standings;
    struct server_list matches; // without the hidden ones

    // Retained from page to page.
    struct save_list saves;
    struct catalog catalog;
    struct pack pack; // the selected pack; on PAGE_BEST_TIMES, the episode
    enum new_game_type new_game_type;
    int level_index; // in `pack`, at which a NEW_GAME_PACK starts
    enum action action_to_bind;
    enum game_mode match_mode;
    int match_options[MATCH_OPTION_COUNT];
};

// The contents of a page. It is rebuilt for every frame and every key.
struct menu {
    struct panel panel;
    struct menu_action actions[MAX_PANEL_LINES];  // by line; MENU_NO_ACTION if it is not selectable
    char text_buffer[2 * PLAYER_LABEL_SIZE + 40]; // for formatted text that `panel` points to
};

// The data from which a page is built.
struct menu_context {
    const struct menu_state *state;
    const struct options *options;
    const struct session *session;
    int window_row_count;
};

// A key press or repeat, with the page's contents at that time.
struct menu_key_event {
    const struct input_event *input;
    enum action bound_action; // that the key has in gameplay
    int cursor_step;          // -1 for up, 1 for down, and otherwise 0
    double time;
    const struct menu *menu;
    struct menu_action selected_action; // of the selected line
    int window_row_count;
};

struct page_image_context {
    struct renderer *renderer;
    struct canvas canvas; // the image's area of the panel
    const struct world *world;
    const struct hud_state *hud_state;
    int animation_step;
};

// A page with PAGE_FLAG_MENU requires `build` and `handle_key`, and one with PAGE_FLAG_TEXT_INPUT
// requires `handle_key` and `submit_action`. The other members are optional.
struct page_info {
    enum page_flag flags;
    int animation_step_count; // the last `animation_step` that `draw_image` receives

    // Loads the data that the page shows into `state`.
    void (*open)(struct menu_state *state);

    // Reloads that data, at each lobby poll.
    void (*refresh)(struct menu_state *state);

    // Sets the panel's title and adds its lines.
    void (*build)(struct menu *menu, struct menu_context context);

    // Returns the action that the key selects, which may be NO_MENU_ACTION.
    struct menu_action (*handle_key)(struct menu_state *state, const struct menu_key_event *event);

    // Required if `build` sets the panel's `has_image`.
    void (*draw_image)(const struct page_image_context *context);

    // Returns the action that --autopilot executes after a delay.
    struct menu_action (*get_autopilot_action)(const struct session *session);

    struct menu_action back_action;   // for Esc; by default, the previous page opens
    struct menu_action submit_action; // for Enter, with PAGE_FLAG_TEXT_INPUT
    struct menu_action help_action;   // for the help key
    const char *hud_note;             // shown in the HUD's note area
};

extern const struct page_info page_table[PAGE_COUNT];

static inline bool page_has_flag(enum page page, enum page_flag flag)
{
    return page_table[page].flags & flag;
}

// Pushes the open page on to the history, and opens `page` with the cursor on its first line.
void menu_open_page(struct menu_state *state, enum page page, double now);

// Calls the open page's `refresh`. Returns false if it has none.
bool menu_refresh_page(struct menu_state *state);

// Fills `menu` with the contents of the open page, which must have PAGE_FLAG_MENU.
void menu_build(struct menu *menu, struct menu_context context);

// Passes a key press or repeat to the open page. Returns the action for the caller to execute.
struct menu_action menu_handle_key(struct menu_state *state, struct menu_context context,
                                   const struct input_event *input, enum action bound_action,
                                   double now);

// Loads one page of `state->saves`, after the `state->skipped_save_count` newest saves.
void menu_load_saves(struct menu_state *state);

void menu_free_state(struct menu_state *state);
