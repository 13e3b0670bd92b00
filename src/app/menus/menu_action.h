// The actions that a menu page can request. app/menu_actions.c executes them.
#pragma once

// Each comment gives the meaning of `argument`, if the action has one.
enum menu_action_type {
    MENU_NO_ACTION,
    MENU_OPEN_PAGE, // an `enum page`
    MENU_QUIT,
    MENU_EXIT_TO_TITLE,
    MENU_RESUME_PLAY,       // in a roguelike run, an index into the perk offer
    MENU_RESUME_SAVE,       // an index into the menu's `saves`
    MENU_SCROLL_SAVES,      // a number of saves; negative for newer ones
    MENU_SELECT_GAME_TYPE,  // an `enum new_game_type`
    MENU_SELECT_PACK,       // an index into the menu's `catalog`
    MENU_SELECT_LEVEL,      // an index into the menu's `pack`
    MENU_START_GAME,        // an `enum difficulty`
    MENU_INCREMENT_SETTING, // an `enum setting`
    MENU_DECREMENT_SETTING, // an `enum setting`
    MENU_BIND_KEY,          // a key for the menu's `action_to_bind`, or 0 for its default keys
    MENU_CONFIGURE_MATCH,   // an `enum game_mode`
    MENU_HOST_MATCH,
    MENU_JOIN_MATCH,     // an index into the menu's `matches`
    MENU_SPECTATE_MATCH, // an index into the menu's `matches`
    MENU_SUBMIT_JOIN_CODE,
    MENU_SUBMIT_GUEST_NAME,
    MENU_SKIP_GUEST_NAME,
    MENU_SUBMIT_CHAT,
    MENU_EDIT_VALUE, // identifies a value that the page's own `handle_key` edits
    MENU_ACTION_COUNT
};

struct menu_action {
    enum menu_action_type type;
    int argument;
};

constexpr struct menu_action NO_MENU_ACTION = {.type = MENU_NO_ACTION};
