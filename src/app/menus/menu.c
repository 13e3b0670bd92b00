#include "app/menus/menu.h"

#include <string.h>

#include "app/menus/pages.h"

static void free_page_data(struct menu_state *state)
{
    score_table_free(&state->scores);
    run_leaderboard_free(&state->runs);
    deathmatch_stats_free(&state->standings);
    server_list_free(&state->matches);
}

static void switch_page(struct menu_state *state, struct menu_history_entry target, double now)
{
    state->page = target.page;
    state->open_time = now;
    state->cursor = state->skipped_save_count = 0;
    state->is_confirming_delete = state->is_awaiting_key = false;
    state->input_text[0] = '\0';
    free_page_data(state);
    if (page_table[target.page].open)
        page_table[target.page].open(state);
    state->cursor = target.cursor;
}

void menu_open_page(struct menu_state *state, enum page page, double now)
{
    memmove(state->history + 1, state->history, sizeof state->history - sizeof *state->history);
    state->history[0] = (struct menu_history_entry){.page = state->page, .cursor = state->cursor};
    switch_page(state, (struct menu_history_entry){.page = page}, now);
}

struct menu_action menu_navigate_back(struct menu_state *state, double now)
{
    const struct menu_action back_action = page_table[state->page].back_action;
    const struct menu_history_entry previous = state->history[0];
    if (page_has_flag(state->page, PAGE_FLAG_NO_BACK))
        return NO_MENU_ACTION;
    if (back_action.type != MENU_NO_ACTION)
        return back_action;
    if (page_has_flag(previous.page, PAGE_FLAG_GAMEPLAY)) // the action also resets the held keys
        return (struct menu_action){MENU_OPEN_PAGE, (int)previous.page};
    memmove(state->history, state->history + 1, sizeof state->history - sizeof *state->history);
    switch_page(state, previous, now);
    return NO_MENU_ACTION;
}

bool menu_refresh_page(struct menu_state *state)
{
    if (!page_table[state->page].refresh)
        return false;
    page_table[state->page].refresh(state);
    return true;
}

struct menu_action menu_handle_key(struct menu_state *state, struct menu_context context,
                                   const struct input_event *input, enum action bound_action,
                                   double now)
{
    struct menu menu = {.panel.selected_line_index = NO_LINE};
    if (page_has_flag(state->page, PAGE_FLAG_MENU))
        menu_build(&menu, context);
    const int selected_line_index = menu.panel.selected_line_index;
    const struct menu_key_event event = {
        .input = input,
        .bound_action = bound_action,
        .cursor_step = (input->key == DOWN_KEY || (int)bound_action == BACKWARD) -
                       (input->key == UP_KEY || (int)bound_action == FORWARD),
        .time = now,
        .menu = &menu,
        .selected_action =
            selected_line_index == NO_LINE ? NO_MENU_ACTION : menu.actions[selected_line_index],
        .window_row_count = context.window_row_count,
    };
    return page_table[state->page].handle_key(state, &event);
}

void menu_free_state(struct menu_state *state)
{
    free_page_data(state);
    catalog_free(&state->catalog);
    pack_free(&state->pack);
    save_list_free(&state->saves);
}
