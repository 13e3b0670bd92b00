// Routes each terminal input event to the open page, the player's controls or the HUD.
#include "app/app.h"

static void resume_from_auto_pause(struct app *app)
{
    if (page_has_flag(app->menu.page, PAGE_FLAG_AUTO_RESUME))
        app_open_page(app, PAGE_GAMEPLAY);
}

// Handles a gameplay key that does not control the player. Returns the menu action that it selects.
static struct menu_action handle_hud_action(struct presenter *presenter, enum action action)
{
    switch (action) {
    case ACTION_MAP:
        presenter->shows_automap = !presenter->shows_automap;
        break;
    case ACTION_SCORES:
        presenter->shows_scoreboard = !presenter->shows_scoreboard;
        break;
    case ACTION_LINK_STATISTICS:
        presenter->shows_link_statistics = !presenter->shows_link_statistics;
        break;
    case ACTION_MINIMAP:
        return (struct menu_action){MENU_INCREMENT_SETTING, SETTING_MINIMAP};
    case ACTION_STYLE:
        return (struct menu_action){MENU_INCREMENT_SETTING, SETTING_STYLE};
    case ACTION_HELP:
        return (struct menu_action){MENU_OPEN_PAGE, PAGE_HELP};
    case ACTION_MENU:
        if (!presenter->shows_automap && !presenter->shows_scoreboard)
            return (struct menu_action){MENU_OPEN_PAGE, PAGE_PAUSE};
        presenter->shows_automap = presenter->shows_scoreboard = false;
        break;
    default:
        break;
    }
    return NO_MENU_ACTION;
}

// Returns the direction in which `action` cycles a spectator's viewed slot, or 0 if it does not.
static int get_spectator_step(enum action action)
{
    switch ((int)action) {
    case TURN_LEFT:
    case STRAFE_LEFT:
        return -1;
    case TURN_RIGHT:
    case STRAFE_RIGHT:
    case FIRE:
        return 1;
    default:
        return 0;
    }
}

static void handle_gameplay_key(struct app *app, const struct input_event *input,
                                enum action action)
{
    if (action == ACTION_CHAT && session_is_multiplayer(app->session) &&
        input->key_event != KEY_EVENT_REPEAT)
        app_open_page(app, PAGE_CHAT);
    else if (app->session->is_spectator && get_spectator_step(action) != 0)
        session_cycle_viewed_slot(app->session, get_spectator_step(action));
    else if (!player_input_handle_key(&app->player_input, input, action, app->now))
        app_execute_menu_action(app, handle_hud_action(&app->presenter, action));
}

static void handle_key(struct app *app, const struct input_event *input)
{
    const enum keyboard_layout_id detected_layout =
        layout_record_key(&app->options->bindings.layout, input->base_layout_key, input->key);
    if (detected_layout != LAYOUT_COUNT)
        app_change_setting(app, SETTING_LAYOUT, (int)detected_layout);
    const enum action action = bindings_find_action(&app->options->bindings, input);
    app->player_input.last_input_time = app->now;
    if (input->key_event == KEY_EVENT_RELEASE) {
        player_input_handle_release(&app->player_input, input, action);
        return;
    }
    app->presenter.needs_redraw |= app->session->is_spectator;
    resume_from_auto_pause(app);
    if (page_has_flag(app->menu.page, PAGE_FLAG_GAMEPLAY))
        handle_gameplay_key(app, input, action);
    else
        app_execute_menu_action(
            app, menu_handle_key(&app->menu, app_get_menu_context(app), input, action, app->now));
    app->terminal.parser.is_text_mode = page_has_flag(app->menu.page, PAGE_FLAG_TEXT_INPUT);
}

static void suspend_process(struct app *app)
{
    app_pause_for_absence(app);
    session_save(app->session); // a stopped process cannot handle SIGHUP
    terminal_suspend(&app->terminal);
    app->presenter.needs_redraw = true;
}

void app_handle_input(struct app *app, const struct input_event *input)
{
    switch (input->type) {
    case INPUT_KEY:
        handle_key(app, input);
        break;
    case INPUT_MOUSE:
        if (page_has_flag(app->menu.page, PAGE_FLAG_GAMEPLAY) &&
            app->options->settings[SETTING_MOUSE])
            player_input_handle_mouse(&app->player_input, input, app->terminal.columns, app->now);
        break;
    case INPUT_FOCUS:
        resume_from_auto_pause(app);
        break;
    case INPUT_RELEASE_REPORTING_DISABLED:
        key_state_release_pressed_keys(&app->player_input.keys);
        break;
    case INPUT_BLUR:
        app_pause_for_absence(app);
        break;
    case INPUT_SUSPEND:
        if (!app->options->is_kiosk)
            suspend_process(app);
        break;
    case INPUT_INTERRUPT:
        app->should_quit = true;
        break;
    default:
        app->presenter.needs_redraw = true;
        break;
    }
}
