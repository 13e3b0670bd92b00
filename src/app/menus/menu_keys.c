// The standard key handlers of menu pages: one for lists and one for text input.
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <wctype.h>

#include "app/menus/pages.h"

constexpr int BORDER_ROW_COUNT = 2;

bool is_shortcut_key(const struct menu_key_event *event, int key)
{
    return event->input->key == key && event->input->key_event != KEY_EVENT_REPEAT &&
           event->cursor_step == 0;
}

// Selects the next selectable line cyclically, or scrolls if no line is selected.
static void move_cursor(struct menu_state *state, const struct menu_key_event *event)
{
    const struct panel *panel = &event->menu->panel;
    if (panel->selected_line_index == NO_LINE) {
        const int visible_line_count = event->window_row_count - BORDER_ROW_COUNT;
        state->cursor = clamp_int(state->cursor + event->cursor_step, 0,
                                  max_int(0, panel->line_count - visible_line_count));
        return;
    }
    state->cursor = panel->selected_line_index;
    do
        state->cursor =
            (state->cursor + event->cursor_step + panel->line_count) % panel->line_count;
    while (event->menu->actions[state->cursor].type == MENU_NO_ACTION);
}

struct menu_action handle_list_key(struct menu_state *state, const struct menu_key_event *event)
{
    const int key = event->input->key;
    const bool has_selection = event->selected_action.type != MENU_NO_ACTION;
    if (event->cursor_step != 0) {
        move_cursor(state, event);
        return NO_MENU_ACTION;
    }
    if (event->input->key_event == KEY_EVENT_REPEAT)
        return NO_MENU_ACTION;
    if (has_selection && (key == ENTER_KEY || key == ' ' || event->bound_action == ACTION_USE))
        return event->selected_action;
    if (key == ESCAPE_KEY || event->bound_action == ACTION_MENU || !has_selection)
        return menu_navigate_back(state, event->time);
    if (event->bound_action == ACTION_HELP)
        return page_table[state->page].help_action;
    if (key == 'q' && event->bound_action == ACTION_NONE)
        return (struct menu_action){.type = MENU_QUIT};
    return NO_MENU_ACTION;
}

// Ignores a character that is not printable or does not fit in `state->input_text`.
static void append_character(struct menu_state *state, const struct input_event *input)
{
    const size_t length = strlen(state->input_text);
    const wint_t character =
        (wint_t)(input->shifted_character ? input->shifted_character : input->character);
    char bytes[MB_LEN_MAX];
    const int byte_count =
        input->key < UP_KEY && iswprint(character) ? wctomb(bytes, (wchar_t)character) : 0;
    if (byte_count > 0 && length + (size_t)byte_count < sizeof state->input_text) {
        memcpy(state->input_text + length, bytes, (size_t)byte_count);
        state->input_text[length + (size_t)byte_count] = '\0';
    }
}

struct menu_action handle_text_key(struct menu_state *state, const struct menu_key_event *event)
{
    const struct input_event *input = event->input;
    if (input->key == ENTER_KEY)
        return page_table[state->page].submit_action;
    if (input->key == ESCAPE_KEY)
        return menu_navigate_back(state, event->time);
    if (input->key == BACKSPACE_KEY)
        remove_last_grapheme(state->input_text);
    else if (input->key_event != KEY_EVENT_REPEAT)
        append_character(state, input);
    return NO_MENU_ACTION;
}
