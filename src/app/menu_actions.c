// Executes menu actions, through a table with one handler for each `enum menu_action_type`.
#include "app/app.h"
#include "cli/settings.h"

static void open_page(struct app *app, int page)
{
    app_open_page(app, (enum page)page);
}

static void quit_program(struct app *app, int)
{
    app->should_quit = true;
}

static void exit_to_title(struct app *app, int)
{
    session_save(app->session);
    app_start_session(app, (struct game_setup){});
}

static void resume_play(struct app *app, int perk_index)
{
    app_open_page(app, session_resume_play(app->session, perk_index) ? PAGE_GAMEPLAY : PAGE_ENDING);
}

static void resume_save(struct app *app, int save_index)
{
    app_resume_save(app, &app->menu.saves.items[save_index]);
}

static void scroll_saves(struct app *app, int save_count)
{
    app->menu.skipped_save_count += save_count;
    app->menu.cursor = 0;
    menu_load_saves(&app->menu);
}

static void select_game_type(struct app *app, int type)
{
    app->menu.new_game_type = (enum new_game_type)type;
    if (type == NEW_GAME_DAILY) { // it has a fixed difficulty
        app_start_new_game(app, NEW_GAME_DAILY);
        return;
    }
    app_open_page(app, PAGE_DIFFICULTY);
    app->menu.cursor = app->options->settings[SETTING_DIFFICULTY];
}

static void select_pack(struct app *app, int entry_index)
{
    if (app_load_pack(app, entry_index))
        app_open_page(app, PAGE_LEVELS);
}

static void select_level(struct app *app, int level_index)
{
    app->menu.level_index = level_index;
    select_game_type(app, NEW_GAME_PACK);
}

static void start_game(struct app *app, int difficulty)
{
    if (difficulty != app->options->settings[SETTING_DIFFICULTY])
        app_change_setting(app, SETTING_DIFFICULTY, difficulty);
    app_start_new_game(app, app->menu.new_game_type);
}

void app_change_setting(struct app *app, enum setting setting, int value)
{
    options_set_setting(app->options, setting, value);
    if (!app->options->uses_autopilot)
        save_setting(app->storage, setting, value);
    if (setting == SETTING_STYLE && (int)get_effective_style(app->options) != value)
        app_show_notice(app, "Blocks need a UTF-8 locale");
}

static void step_setting(struct app *app, enum setting setting, int step)
{
    app_change_setting(app, setting, cycle_setting(setting, app->options->settings[setting], step));
}

static void increment_setting(struct app *app, int setting)
{
    step_setting(app, (enum setting)setting, 1);
}

static void decrement_setting(struct app *app, int setting)
{
    step_setting(app, (enum setting)setting, -1);
}

static void bind_key(struct app *app, int key)
{
    char binding[KEY_NAMES_SIZE];
    format_binding(app->menu.action_to_bind, key, binding);
    if (!bindings_parse(&app->options->bindings, make_span(binding)))
        save_binding(app->storage, binding);
}

static void configure_match(struct app *app, int mode)
{
    app_open_page(app, PAGE_MATCH_SETUP);
    app->menu.match_mode = (enum game_mode)mode;
    app->menu.match_options[MATCH_OPTION_MAP] = 0;
    app->menu.match_options[MATCH_OPTION_DIFFICULTY] = app->options->settings[SETTING_DIFFICULTY];
}

static void host_match(struct app *app, int)
{
    app_host_match(app);
}

static void join_match(struct app *app, int match_index)
{
    app_join_match(app, app->menu.matches.items[match_index].match_config.name, false);
}

static void spectate_match(struct app *app, int match_index)
{
    app_join_match(app, app->menu.matches.items[match_index].match_config.name, true);
}

static void submit_join_code(struct app *app, int)
{
    app_join_match(app, app->menu.input_text, false);
}

static void submit_guest_name(struct app *app, int)
{
    app_register_guest(app, app->menu.input_text);
}

static void skip_guest_name(struct app *app, int)
{
    app_register_guest(app, nullptr);
}

static void submit_chat(struct app *app, int)
{
    const char *text = app->menu.input_text;
    if (!span_is_empty(span_trim(make_span(text))) &&
        !chat_overlay_handle_command(&app->presenter.chat_overlay, text, app->now))
        session_send_chat(app->session, text);
    app_open_page(app, PAGE_GAMEPLAY);
}

// An action without a handler only causes a redraw.
static void (*const action_handlers[MENU_ACTION_COUNT])(struct app *app, int argument) = {
    [MENU_OPEN_PAGE] = open_page,
    [MENU_QUIT] = quit_program,
    [MENU_EXIT_TO_TITLE] = exit_to_title,
    [MENU_RESUME_PLAY] = resume_play,
    [MENU_RESUME_SAVE] = resume_save,
    [MENU_SCROLL_SAVES] = scroll_saves,
    [MENU_SELECT_GAME_TYPE] = select_game_type,
    [MENU_SELECT_PACK] = select_pack,
    [MENU_SELECT_LEVEL] = select_level,
    [MENU_START_GAME] = start_game,
    [MENU_INCREMENT_SETTING] = increment_setting,
    [MENU_DECREMENT_SETTING] = decrement_setting,
    [MENU_BIND_KEY] = bind_key,
    [MENU_CONFIGURE_MATCH] = configure_match,
    [MENU_HOST_MATCH] = host_match,
    [MENU_JOIN_MATCH] = join_match,
    [MENU_SPECTATE_MATCH] = spectate_match,
    [MENU_SUBMIT_JOIN_CODE] = submit_join_code,
    [MENU_SUBMIT_GUEST_NAME] = submit_guest_name,
    [MENU_SKIP_GUEST_NAME] = skip_guest_name,
    [MENU_SUBMIT_CHAT] = submit_chat,
};

void app_execute_menu_action(struct app *app, struct menu_action action)
{
    app->presenter.needs_redraw = true;
    if (action_handlers[action.type])
        action_handlers[action.type](app, action.argument);
}
