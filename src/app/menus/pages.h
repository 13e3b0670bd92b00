// Internal to menus/: the functions that page_table.c lists, and the helpers that they share.
#pragma once

#include "app/menus/menu.h"

// menu.c

// Returns the open page's `back_action`, or an action that resumes gameplay, or else reopens the
// previous page and returns NO_MENU_ACTION. Does nothing on a page with PAGE_FLAG_NO_BACK.
struct menu_action menu_navigate_back(struct menu_state *state, double now);

// menu_builder.c

// Adds a selectable line with `label` on the left and `value` on the right.
void menu_add_value_item(struct menu *menu, const char *label, const char *value,
                         struct menu_action action);

// Adds a selectable line that has only a label.
void menu_add_item(struct menu *menu, const char *label, enum menu_action_type type, int argument);

// Adds a line that is not selectable, with the formatted text on the right.
void menu_add_statistic(struct menu *menu, const char *label, const char *format, ...)
    PRINTF_LIKE(3);

// menu_keys.c: the standard key handlers. A page's own handler passes them the keys it does not
// use.

// Moves the cursor, activates the selected line, or navigates back.
struct menu_action handle_list_key(struct menu_state *state, const struct menu_key_event *event);

// Edits `state->input_text`. Enter returns the page's `submit_action`.
struct menu_action handle_text_key(struct menu_state *state, const struct menu_key_event *event);

// Returns true if `event` is a press of `key` that is not an auto-repeat or a cursor movement.
bool is_shortcut_key(const struct menu_key_event *event, int key);

// main_menu.c
void open_title_page(struct menu_state *state);
void build_title_page(struct menu *menu, struct menu_context context);
void build_difficulty_page(struct menu *menu, struct menu_context context);

// save_menu.c
void build_saves_page(struct menu *menu, struct menu_context context);
struct menu_action handle_saves_key(struct menu_state *state, const struct menu_key_event *event);
void build_taken_over_page(struct menu *menu, struct menu_context context);

// level_select_menu.c
constexpr int MEDALS_TEXT_SIZE = 32;

// Writes the name of each medal whose bit is set in `medals`, and dashes for the others.
void format_medals(char text[MEDALS_TEXT_SIZE], unsigned medals);
void load_catalog(struct menu_state *state);
void build_packs_page(struct menu *menu, struct menu_context context);
void build_levels_page(struct menu *menu, struct menu_context context);

// settings_menu.c
void build_settings_page(struct menu *menu, struct menu_context context);
struct menu_action handle_settings_key(struct menu_state *state,
                                       const struct menu_key_event *event);
void draw_settings_image(const struct page_image_context *context);
void build_bindings_page(struct menu *menu, struct menu_context context);
struct menu_action handle_bindings_key(struct menu_state *state,
                                       const struct menu_key_event *event);
void build_help_page(struct menu *menu, struct menu_context context);

// ingame_menu.c
void build_pause_page(struct menu *menu, struct menu_context context);
struct menu_action handle_level_end_key(struct menu_state *state,
                                        const struct menu_key_event *event);
void build_death_page(struct menu *menu, struct menu_context context);
struct menu_action get_death_autopilot_action(const struct session *session);
void build_intermission_page(struct menu *menu, struct menu_context context);
struct menu_action get_intermission_autopilot_action(const struct session *session);
void build_ending_page(struct menu *menu, struct menu_context context);
void draw_ending_image(const struct page_image_context *context);
struct menu_action get_ending_autopilot_action(const struct session *session);

// leaderboard_menu.c
void build_records_page(struct menu *menu, struct menu_context context);
void load_scores(struct menu_state *state);
void open_best_times_page(struct menu_state *state);
void build_best_times_page(struct menu *menu, struct menu_context context);
void load_runs(struct menu_state *state);
void build_runs_page(struct menu *menu, struct menu_context context);
void load_standings(struct menu_state *state);
void build_standings_page(struct menu *menu, struct menu_context context);

// multiplayer_menu.c
void load_matches(struct menu_state *state);
void build_match_browser_page(struct menu *menu, struct menu_context context);
struct menu_action handle_match_browser_key(struct menu_state *state,
                                            const struct menu_key_event *event);
void build_match_setup_page(struct menu *menu, struct menu_context context);
struct menu_action handle_match_setup_key(struct menu_state *state,
                                          const struct menu_key_event *event);
void build_join_code_page(struct menu *menu, struct menu_context context);
void build_guest_name_page(struct menu *menu, struct menu_context context);
