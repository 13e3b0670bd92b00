// The match browser, the match setup, and the entry of a join code or a guest name.
#include "app/menus/pages.h"

// The match browser has four other lines.
constexpr int MAX_LISTED_MATCHES = MAX_PANEL_LINES - 4;

// Reloads `state->matches`, and keeps the cursor on the same match or item.
void load_matches(struct menu_state *state)
{
    struct server_list previous_matches = state->matches;
    struct server_list *matches = &state->matches;
    *matches = lobby_list_servers(state->lobby);
    const bool is_match_selected = state->cursor < previous_matches.count;
    const uint64_t selected_id =
        is_match_selected ? previous_matches.items[state->cursor].match_config.id : 0;
    int visible_count = 0;
    for (int i = 0; i < matches->count; i++) {
        if (matches->items[i].match_config.is_hidden)
            continue;
        if (is_match_selected && matches->items[i].match_config.id == selected_id)
            state->cursor = visible_count;
        matches->items[visible_count++] = matches->items[i];
    }
    matches->count = visible_count;
    if (!is_match_selected && state->cursor != 0)
        state->cursor += visible_count - previous_matches.count;
    server_list_free(&previous_matches);
}

void build_match_browser_page(struct menu *menu, struct menu_context context)
{
    const struct server_list *matches = &context.state->matches;
    menu->panel.title = "Play together";
    menu->panel.footer = matches->count > 0 ? "Enter joins, V watches" : "Up, Down, Enter";
    for (int i = 0; i < min_int(matches->count, MAX_LISTED_MATCHES); i++) {
        const struct server_info *server = &matches->items[i];
        char label[sizeof menu->panel.lines->label];
        char value[sizeof menu->panel.lines->value];
        format_text(label, sizeof label, "%s: %s",
                    server->is_other_version ? server->match_config.name
                                             : game_modes[server->mode].title,
                    server->is_other_version ? "another version" : server->title);
        snprintf(value, sizeof value, "%d: %.28s", server->human_count, server->player_names);
        menu_add_value_item(menu, label, server->is_other_version ? "" : value,
                            (struct menu_action){MENU_JOIN_MATCH, i});
    }
    panel_add_line(&menu->panel, matches->count > 0 ? "" : "No match is running.", "");
    menu_add_item(menu, "Start a deathmatch", MENU_CONFIGURE_MATCH, MODE_DEATHMATCH);
    menu_add_item(menu, "Start co-op", MENU_CONFIGURE_MATCH, MODE_COOP);
    menu_add_item(menu, "Join by code", MENU_OPEN_PAGE, PAGE_JOIN_CODE);
}

struct menu_action handle_match_browser_key(struct menu_state *state,
                                            const struct menu_key_event *event)
{
    if (event->selected_action.type == MENU_JOIN_MATCH && is_shortcut_key(event, 'v'))
        return (struct menu_action){MENU_SPECTATE_MATCH, event->selected_action.argument};
    return handle_list_key(state, event);
}

void build_match_setup_page(struct menu *menu, struct menu_context context)
{
    const int *match_options = context.state->match_options;
    const int map_number = match_options[MATCH_OPTION_MAP];
    const char *builtin_maps_label =
        game_modes[context.state->match_mode].uses_arenas ? "every arena" : "the episode";
    menu->panel.title = game_modes[context.state->match_mode].title;
    menu->panel.footer = "Left and Right change, Esc goes back";
    menu_add_item(menu, "Start", MENU_HOST_MATCH, 0);
    menu_add_value_item(menu, "Map",
                        map_number ? context.state->catalog.entries[map_number - 1].name
                                   : builtin_maps_label,
                        (struct menu_action){MENU_EDIT_VALUE, MATCH_OPTION_MAP});
    menu_add_value_item(menu, "Difficulty",
                        difficulty_names[match_options[MATCH_OPTION_DIFFICULTY]],
                        (struct menu_action){MENU_EDIT_VALUE, MATCH_OPTION_DIFFICULTY});
    menu_add_value_item(menu, "Open to",
                        match_options[MATCH_OPTION_HIDDEN] ? "those with the code" : "everyone",
                        (struct menu_action){MENU_EDIT_VALUE, MATCH_OPTION_HIDDEN});
}

static void cycle_match_option(struct menu_state *state, enum match_option option, int step)
{
    const int value_counts[MATCH_OPTION_COUNT] = {[MATCH_OPTION_MAP] =
                                                      1 + state->catalog.entry_count,
                                                  [MATCH_OPTION_DIFFICULTY] = DIFFICULTY_COUNT,
                                                  [MATCH_OPTION_HIDDEN] = 2};
    int *value = &state->match_options[option];
    *value = (*value + step + value_counts[option]) % value_counts[option];
}

struct menu_action handle_match_setup_key(struct menu_state *state,
                                          const struct menu_key_event *event)
{
    const int step = (is_shortcut_key(event, RIGHT_KEY) || is_shortcut_key(event, ENTER_KEY)) -
                     is_shortcut_key(event, LEFT_KEY);
    if (event->selected_action.type != MENU_EDIT_VALUE || step == 0)
        return handle_list_key(state, event);
    cycle_match_option(state, (enum match_option)event->selected_action.argument, step);
    return NO_MENU_ACTION;
}

static void add_text_field(struct menu *menu, const struct menu_state *state)
{
    char line[sizeof menu->panel.lines->label];
    snprintf(line, sizeof line, "%.*s_", SPAN_QUOTED(make_span(state->input_text)));
    menu_add_value_item(menu, line, "", page_table[state->page].submit_action);
}

void build_join_code_page(struct menu *menu, struct menu_context context)
{
    menu->panel.title = "Type the code";
    menu->panel.footer = "Enter joins, Esc goes back";
    add_text_field(menu, context.state);
}

void build_guest_name_page(struct menu *menu, struct menu_context context)
{
    menu->panel.has_logo = true;
    menu->panel.title = "Welcome";
    menu->panel.body_text =
        "Choose a name. It will be yours whenever you come with this key, along "
        "with your saves, settings and standings.";
    menu->panel.footer = "Enter takes it, Esc plays unnamed";
    add_text_field(menu, context.state);
}
