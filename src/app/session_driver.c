// Submits the player's commands to the session, and handles the session's events.
#include "app/app.h"
#include "cli/trace.h"

constexpr double MIN_BELL_INTERVAL_SECONDS = 0.7;

// The title menu's backdrop stops after this long without input.
constexpr double BACKDROP_TIMEOUT_SECONDS = 180.0;

// A player is absent after this long without input. The timeout is longer in a match, where a
// player may wait in ambush.
constexpr double SOLO_ABSENCE_SECONDS = 3.0;
constexpr double MATCH_ABSENCE_SECONDS = 12.0;

// In a match, a player is also absent while a reply from the terminal is this late.
constexpr double MAX_REPLY_DELAY_SECONDS = 1.5;

bool app_is_world_running(const struct app *app)
{
    const bool is_window_usable =
        app->terminal.columns >= MIN_COLUMNS && app->terminal.rows >= MIN_ROWS;
    if (app->session->purpose == SESSION_BACKDROP)
        return is_window_usable && page_has_flag(app->menu.page, PAGE_FLAG_ANIMATES_BACKDROP) &&
               app_get_idle_seconds(app) < BACKDROP_TIMEOUT_SECONDS;
    return !session_can_pause(app->session) ||
           (is_window_usable && page_has_flag(app->menu.page, PAGE_FLAG_GAMEPLAY));
}

static bool is_player_absent(const struct app *app)
{
    if (!session_is_multiplayer(app->session))
        return app_get_idle_seconds(app) > SOLO_ABSENCE_SECONDS;
    return app_get_idle_seconds(app) > MATCH_ABSENCE_SECONDS ||
           terminal_get_reply_delay(&app->terminal, app->now) > MAX_REPLY_DELAY_SECONDS;
}

static struct command build_command(struct app *app, double tick_time)
{
    struct player_input *player_input = &app->player_input;
    player_input->keys.turn_boost_percent = app->options->settings[SETTING_TURN] - 100;
    struct command command =
        player_input_build_command(player_input, app->terminal.columns, tick_time);
    command.should_fire |= key_state_is_fire_inferred(&player_input->keys, tick_time) &&
                           session_is_aiming_at_opponent(app->session);
    command.is_absent = is_player_absent(app);
    // The frame takes half the round trip to reach the player, and the key press the other half.
    if (session_is_multiplayer(app->session))
        command.lag_ticks =
            (uint8_t)clamp_double(app->terminal.pacer.rtt * TICK_RATE + 0.5, 0, MAX_LAG_TICKS);
    return command;
}

// The bell signals damage to the viewed player, and an enemy's alert.
static void update_bell(struct app *app, bool is_damaged)
{
    const struct world *world = session_get_world(app->session);
    if (app->options->settings[SETTING_BELL] &&
        app->now > app->last_bell_time + MIN_BELL_INTERVAL_SECONDS &&
        world->outcome == OUTCOME_PLAYING &&
        (is_damaged ||
         find_event_by_source(iterate_recent_events(world, 1), EVENT_ALERT, NO_INDEX))) {
        terminal_send_bell(&app->terminal);
        app->last_bell_time = app->now;
    }
}

static void handle_tick(struct app *app, const struct session_event *event, double tick_time)
{
    const struct world *world = session_get_world(app->session);
    const int slot = session_get_viewed_slot(app->session);
    presenter_handle_tick(&app->presenter, app->session,
                          key_state_get_inferred_walk(&app->player_input.keys, tick_time));
    if (app->session->purpose == SESSION_BACKDROP || slot == NO_INDEX)
        return;
    trace_tick(app->trace, world, slot, tick_time);
    const bool is_damaged =
        find_event_by_target(iterate_recent_events(world, 1), EVENT_DAMAGE, slot);
    update_bell(app, is_damaged);
    if (event->has_level_ended)
        app_open_page(app, world->outcome == OUTCOME_WON ? PAGE_INTERMISSION : PAGE_DEATH);
    else if (!event->has_run_ended && is_damaged && world->players[slot].is_absent)
        app_pause_for_absence(app);
}

static void handle_event(struct app *app, const struct session_event *event, double event_time)
{
    switch (event->type) {
    case SESSION_EVENT_NONE:
        return;
    case SESSION_EVENT_TICK:
        handle_tick(app, event, event_time);
        return;
    case SESSION_EVENT_WORLD_LOADED:
        break;
    case SESSION_EVENT_CHAT:
        chat_overlay_add_message(&app->presenter.chat_overlay, event->chat, app->now);
        break;
    case SESSION_EVENT_ROSTER:
        chat_overlay_add_users(&app->presenter.chat_overlay, event->roster);
        break;
    case SESSION_EVENT_DISCONNECTED:
        app_show_notice(app, event->disconnect_reason);
        app_execute_menu_action(app, (struct menu_action){.type = MENU_EXIT_TO_TITLE});
        break;
    }
    app->presenter.needs_redraw = true;
}

void app_run_tick(struct app *app, double tick_time)
{
    const struct command command = build_command(app, tick_time);
    const struct session_event event = session_tick(app->session, &command);
    handle_event(app, &event, tick_time);
}

void app_process_session_events(struct app *app)
{
    session_receive(app->session, app->now);
    struct session_event event;
    do {
        event = session_poll_event(app->session);
        handle_event(app, &event, app->now);
    } while (event.type != SESSION_EVENT_NONE);
}
