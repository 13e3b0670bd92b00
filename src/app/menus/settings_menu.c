// The settings, key binding and help pages.
#include <wctype.h>

#include "app/menus/pages.h"
#include "cli/settings.h"

void build_settings_page(struct menu *menu, struct menu_context context)
{
    static const char *const labels[] = {
        [SETTING_STYLE] = "Style",        [SETTING_COLOURS] = "Colours",
        [SETTING_DETAIL] = "Detail",      [SETTING_FOV] = "Field of view",
        [SETTING_MINIMAP] = "Corner map", [SETTING_MOUSE] = "Mouse",
        [SETTING_BELL] = "Bell",          [SETTING_LAYOUT] = "Keyboard",
        [SETTING_EFFECTS] = "Effects",    [SETTING_TURN] = "Turn speed, %"};
    menu->panel.title = "Settings";
    menu->panel.footer = "Enter changes, Esc goes back";
    menu->panel.has_image = true;
    for (int setting = 0; setting < COUNT_OF(labels); setting++) {
        char value[SETTING_TEXT_SIZE];
        format_setting((enum setting)setting, context.options->settings[setting], value);
        menu_add_value_item(menu, labels[setting], value,
                            (struct menu_action){MENU_INCREMENT_SETTING, setting});
    }
    menu_add_item(menu, "Change keys", MENU_OPEN_PAGE, PAGE_BINDINGS);
}

struct menu_action handle_settings_key(struct menu_state *state, const struct menu_key_event *event)
{
    const struct menu_action action = event->selected_action;
    if (action.type == MENU_INCREMENT_SETTING && is_shortcut_key(event, LEFT_KEY))
        return (struct menu_action){MENU_DECREMENT_SETTING, action.argument};
    if (action.type == MENU_INCREMENT_SETTING && is_shortcut_key(event, RIGHT_KEY))
        return action;
    return handle_list_key(state, event);
}

void draw_settings_image(const struct page_image_context *context)
{
    draw_style_previews(context->renderer, context->canvas, context->world, context->hud_state,
                        count_available_styles());
}

// ACTION_MENU cannot be rebound here, so that this page always remains reachable.
void build_bindings_page(struct menu *menu, struct menu_context context)
{
    menu->panel.title = "Change keys";
    menu->panel.footer = context.state->is_awaiting_key ? "Esc keeps it as it is"
                                                        : "Enter changes, Backspace resets";
    for (enum action action = 0; action < ACTION_COUNT; action++) {
        if (action == ACTION_MENU)
            continue;
        char key_text[KEY_NAMES_SIZE] = "press a key";
        if (!context.state->is_awaiting_key || action != context.state->action_to_bind)
            bindings_format_key_names(&context.options->bindings, action, KEYS_PER_ACTION,
                                      key_text);
        menu_add_value_item(menu, action_table[action].help, key_text,
                            (struct menu_action){MENU_EDIT_VALUE, (int)action});
    }
}

// Returns the action that binds the key of `input`, or NO_MENU_ACTION for Esc or an auto-repeat.
static struct menu_action capture_key(struct menu_state *state, const struct input_event *input)
{
    if (input->key_event == KEY_EVENT_REPEAT)
        return NO_MENU_ACTION;
    state->is_awaiting_key = false;
    if (input->key == ESCAPE_KEY)
        return NO_MENU_ACTION;
    const bool is_shifted_symbol = input->shifted_character && !iswalpha((wint_t)input->key);
    return (struct menu_action){MENU_BIND_KEY,
                                is_shifted_symbol ? input->shifted_character : input->key};
}

struct menu_action handle_bindings_key(struct menu_state *state, const struct menu_key_event *event)
{
    if (state->is_awaiting_key)
        return capture_key(state, event->input);
    if (event->selected_action.type != MENU_EDIT_VALUE ||
        !(is_shortcut_key(event, ENTER_KEY) || is_shortcut_key(event, BACKSPACE_KEY)))
        return handle_list_key(state, event);
    state->action_to_bind = (enum action)event->selected_action.argument;
    state->is_awaiting_key = event->input->key == ENTER_KEY;
    return state->is_awaiting_key ? NO_MENU_ACTION : (struct menu_action){MENU_BIND_KEY, 0};
}

// Adds one line for `action` and the next action. Returns false, and adds nothing, if they are not
// a pair or the line would be truncated in the smallest window.
static bool try_add_help_pair(struct panel *panel, const struct bindings *bindings,
                              enum action action)
{
    static const char *const labels[ACTION_COUNT] = {[TURN_LEFT] = "Turn left | right",
                                                     [STRAFE_LEFT] = "Step left | right",
                                                     [ACTION_LEFT_45] = "Turn 45 left | right",
                                                     [ACTION_KNIFE] = "Knife | pistol",
                                                     [ACTION_SCATTERGUN] = "Scattergun | repeater",
                                                     [ACTION_MAP] = "Map | corner map"};
    if (!labels[action])
        return false;
    char first_keys[KEY_NAMES_SIZE];
    char second_keys[KEY_NAMES_SIZE];
    char key_text[2 * KEY_NAMES_SIZE + 3];
    bindings_format_key_names(bindings, action, KEYS_PER_ACTION, first_keys);
    bindings_format_key_names(bindings, action + 1, KEYS_PER_ACTION, second_keys);
    snprintf(key_text, sizeof key_text, "%s | %s", first_keys, second_keys);
    const int width =
        get_text_width(make_span(labels[action])) + 1 + get_text_width(make_span(key_text));
    return width <= get_max_panel_width(&(struct canvas){.column_count = MIN_COLUMNS}) &&
           panel_add_line(panel, labels[action], key_text) != NO_LINE;
}

void build_help_page(struct menu *menu, struct menu_context context)
{
    menu->panel.title = "Help: keys";
    menu->panel.footer = "Esc goes back";
    for (enum action action = 0; action < ACTION_COUNT; action++) {
        char key_text[KEY_NAMES_SIZE];
        bindings_format_key_names(&context.options->bindings, action, KEYS_PER_ACTION, key_text);
        if (try_add_help_pair(&menu->panel, &context.options->bindings, action))
            action++;
        else if (session_is_multiplayer(context.session) ||
                 (action != ACTION_SCORES && action != ACTION_CHAT))
            panel_add_line(&menu->panel, action_table[action].help, key_text);
    }
    const bool saves_on_quit =
        context.session->autosave.storage ||
        (context.session->purpose == SESSION_BACKDROP && context.state->storage->player_directory);
    panel_add_line(&menu->panel, saves_on_quit ? "Save and quit" : "Quit", "Ctrl-C");
}
