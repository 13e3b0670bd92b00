// The list of saved games, and the page for a game that another process has resumed.
#include <time.h>

#include "app/menus/pages.h"

constexpr int SAVES_PER_PAGE = 100;

void menu_load_saves(struct menu_state *state)
{
    save_list_free(&state->saves);
    state->saves = list_saves(state->storage, state->skipped_save_count, SAVES_PER_PAGE);
}

static void format_age(char *text, size_t size, int minutes)
{
    constexpr int MINUTES_PER_HOUR = 60;
    constexpr int MINUTES_PER_DAY = 24 * MINUTES_PER_HOUR;
    if (minutes < 1)
        snprintf(text, size, "now");
    else if (minutes < 2 * MINUTES_PER_HOUR)
        snprintf(text, size, "%d min", minutes);
    else if (minutes < 2 * MINUTES_PER_DAY)
        snprintf(text, size, "%d hours", minutes / MINUTES_PER_HOUR);
    else
        snprintf(text, size, "%d days", minutes / MINUTES_PER_DAY);
}

void build_saves_page(struct menu *menu, struct menu_context context)
{
    static const char *const campaign_titles[CAMPAIGN_TYPE_COUNT] = {"Episode", "Endless", "Daily",
                                                                     "Map"};
    menu->panel.title = "Continue";
    menu->panel.footer = context.state->is_confirming_delete ? "Delete it? Y deletes, N keeps"
                                                             : "Enter plays, D deletes";
    for (int i = 0; i < context.state->saves.count; i++) {
        const struct save_summary *save = &context.state->saves.items[i];
        char label[sizeof menu->panel.lines->label] = "A damaged or newer save";
        char value[sizeof menu->panel.lines->value] = "";
        char age_text[16];
        format_age(age_text, sizeof age_text, (int)(time(nullptr) / 60) - save->saved_at_minute);
        if (save->status == FILE_VALID) {
            format_text(label, sizeof label, "%s %d: %s (%s)",
                        game_modes[save->mode].is_multiplayer
                            ? game_modes[save->mode].title
                            : campaign_titles[save->campaign_type],
                        save->level_number ? save->level_number : save->level_index + 1,
                        save->title, difficulty_names[save->difficulty]);
            snprintf(value, sizeof value, "HP %-3d %8s", save->health, age_text);
        }
        menu_add_value_item(menu, label, value, (struct menu_action){MENU_RESUME_SAVE, i});
    }
    if (context.state->saves.has_more)
        menu_add_item(menu, "Older saves", MENU_SCROLL_SAVES, SAVES_PER_PAGE);
    if (context.state->skipped_save_count > 0)
        menu_add_item(menu, "Newer saves", MENU_SCROLL_SAVES, -SAVES_PER_PAGE);
    if (menu->panel.line_count == 0)
        panel_add_line(&menu->panel, "There is no saved game.", "");
}

// Returns true if `key` requested or answered the confirmation to delete the save at `save_index`.
static bool handle_delete_key(struct menu_state *state, int save_index, int key)
{
    const bool was_confirming = state->is_confirming_delete;
    state->is_confirming_delete = !was_confirming && (key == 'd' || key == BACKSPACE_KEY);
    if (was_confirming && key == 'y') {
        save_remove(state->storage, &state->saves.items[save_index].handle);
        menu_load_saves(state);
        state->cursor = max_int(0, min_int(state->cursor, state->saves.count - 1));
    }
    return was_confirming || state->is_confirming_delete;
}

struct menu_action handle_saves_key(struct menu_state *state, const struct menu_key_event *event)
{
    if (event->selected_action.type == MENU_RESUME_SAVE &&
        handle_delete_key(state, event->selected_action.argument, event->input->key))
        return NO_MENU_ACTION;
    return handle_list_key(state, event);
}

// Quit is the first item, because keys that a stalled link has buffered may still arrive.
void build_taken_over_page(struct menu *menu, struct menu_context)
{
    menu->panel.title = "Continued elsewhere";
    menu->panel.body_text =
        "This game has been resumed on another terminal, and goes on there. This "
        "copy is no longer saved.";
    menu_add_item(menu, "Quit", MENU_QUIT, 0);
    menu_add_item(menu, "Title menu", MENU_EXIT_TO_TITLE, 0);
}
