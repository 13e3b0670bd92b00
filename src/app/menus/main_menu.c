// The title page, and the difficulty selection for a new game.
#include "app/menus/pages.h"

// Lists no saves: `has_more` then tells whether any save exists.
void open_title_page(struct menu_state *state)
{
    save_list_free(&state->saves);
    state->saves = list_saves(state->storage, 0, 0);
}

void build_title_page(struct menu *menu, struct menu_context context)
{
    menu->panel.has_logo = true;
    menu->panel.title = "RAYKEEP";
    if (context.state->saves.has_more)
        menu_add_item(menu, "Continue", MENU_OPEN_PAGE, PAGE_SAVES);
    menu_add_item(menu, "New game", MENU_SELECT_GAME_TYPE, NEW_GAME_EPISODE);
    menu_add_item(menu, "Endless run", MENU_SELECT_GAME_TYPE, NEW_GAME_ENDLESS);
    menu_add_item(menu, "Deathmatch", MENU_SELECT_GAME_TYPE, NEW_GAME_DEATHMATCH);
    menu_add_item(menu, "Play together", MENU_OPEN_PAGE, PAGE_MATCH_BROWSER);
    if (context.state->cursor == menu->panel.line_count)
        menu->panel.footer = "One ranked attempt a day";
    menu_add_item(menu, "Daily run", MENU_SELECT_GAME_TYPE, NEW_GAME_DAILY);
    menu_add_item(menu, "Maps and medals", MENU_OPEN_PAGE, PAGE_PACKS);
    menu_add_item(menu, "Settings", MENU_OPEN_PAGE, PAGE_SETTINGS);
    menu_add_item(menu, "Keys", MENU_OPEN_PAGE, PAGE_HELP);
    menu_add_item(menu, "Records", MENU_OPEN_PAGE, PAGE_RECORDS);
    menu_add_item(menu, "Quit", MENU_QUIT, 0);
}

void build_difficulty_page(struct menu *menu, struct menu_context context)
{
    static const char *const labels[DIFFICULTY_COUNT] = {"Easy", "Normal", "Hard"};
    static const char *const enemy_hints[] = {"they aim slowly, hit lightly", "a fair fight",
                                              "more of them, fewer supplies"};
    static const char *const bot_hints[] = {"bots are slow, and miss", "a fair fight",
                                            "bots are quick and sure"};
    const char *const *hints =
        context.state->new_game_type == NEW_GAME_DEATHMATCH ? bot_hints : enemy_hints;
    menu->panel.title = "Difficulty";
    for (int difficulty = 0; difficulty < DIFFICULTY_COUNT; difficulty++)
        menu_add_value_item(menu, labels[difficulty], hints[difficulty],
                            (struct menu_action){MENU_START_GAME, difficulty});
}
