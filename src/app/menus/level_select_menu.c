// The pages that select a map pack and a level, and show the player's medals.
#include <string.h>

#include "app/menus/pages.h"
#include "cli/game_setup.h"

void format_medals(char text[MEDALS_TEXT_SIZE], unsigned medals)
{
    static const char *const medal_names[] = {[MEDAL_PAR] = "Par",
                                              [MEDAL_KILLS] = "Kills",
                                              [MEDAL_SECRETS] = "Secrets",
                                              [MEDAL_TREASURE] = "Gold"};
    for (int medal = 0, length = 0; medal < COUNT_OF(medal_names); medal++)
        length += snprintf(text + length, MEDALS_TEXT_SIZE - (size_t)length,
                           medal ? " %.*s" : "%.*s", (int)strlen(medal_names[medal]),
                           medals >> medal & 1 ? medal_names[medal] : "-------");
}

void load_catalog(struct menu_state *state)
{
    catalog_free(&state->catalog);
    state->catalog = catalog_list();
}

static bool is_builtin_pack(const struct catalog_entry *entry, const char *name)
{
    return !entry->path && strcmp(entry->name, name) == 0;
}

static void add_pack_item(struct menu *menu, const struct catalog *catalog, int entry_index)
{
    const struct catalog_entry *entry = &catalog->entries[entry_index];
    if (entry->is_in_pack || is_builtin_pack(entry, ARENA_PACK))
        return;
    char value[sizeof menu->panel.lines->value];
    if (entry->level_count > 1)
        snprintf(value, sizeof value, "%d levels", entry->level_count);
    else
        snprintf(value, sizeof value, "%.*s",
                 SPAN_QUOTED(make_span(entry->level_count ? entry->title : "faulty")));
    menu_add_value_item(menu, entry->name, value,
                        (struct menu_action){MENU_SELECT_PACK, entry_index});
}

// Lists the episode first, and then the other packs in catalog order.
void build_packs_page(struct menu *menu, struct menu_context context)
{
    const struct catalog *catalog = &context.state->catalog;
    menu->panel.title = "Maps and medals";
    for (int i = 0; i < catalog->entry_count; i++)
        if (is_builtin_pack(&catalog->entries[i], EPISODE_PACK))
            add_pack_item(menu, catalog, i);
    for (int i = 0; i < catalog->entry_count; i++)
        if (!is_builtin_pack(&catalog->entries[i], EPISODE_PACK))
            add_pack_item(menu, catalog, i);
}

// Finishing a level unlocks the next one. A secret level needs the previous level's secret exit.
void build_levels_page(struct menu *menu, struct menu_context context)
{
    const struct pack *pack = &context.state->pack;
    bool is_unlocked = true;
    unsigned previous_medals = 0;
    menu->panel.title = "Levels";
    menu->panel.footer = "Enter starts there";
    for (int level_index = 0; level_index < pack->map_count; level_index++) {
        const struct level *level = &pack->maps[level_index]->level;
        const char *title = map_get_title(pack->maps[level_index]);
        unsigned medals = 0;
        const bool is_finished =
            score_table_find_medals(&context.state->scores, get_player_name(context.options),
                                    pack->maps[level_index], &medals);
        char medals_text[MEDALS_TEXT_SIZE];
        format_medals(medals_text, medals);
        if (level_index == 0 || is_finished ||
            (level->is_secret ? previous_medals >> MEDAL_SECRET_EXIT & 1 : is_unlocked))
            menu_add_value_item(menu, title, medals_text,
                                (struct menu_action){MENU_SELECT_LEVEL, level_index});
        else
            panel_add_line(&menu->panel, "? ? ?", level->is_secret ? "hidden" : "not reached");
        is_unlocked = level->is_secret ? is_unlocked : is_finished;
        previous_medals = medals;
    }
}
