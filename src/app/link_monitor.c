// Detects an idle player or a dead link, and limits the terminal's event reporting accordingly.
#include "app/app.h"

// Timeouts since the last input. tmux, screen and mosh answer queries while the link is down, so
// only input proves that the player is connected.
constexpr double RELEASE_REPORTING_TIMEOUT_SECONDS = 4.0;
constexpr double EVENT_REPORTING_TIMEOUT_SECONDS = 8.0;
constexpr int KIOSK_IDLE_TIMEOUT_SECONDS = 600;

// Timeouts with neither input nor a reply from the terminal.
constexpr double KEY_RELEASE_TIMEOUT_SECONDS = 0.5;
constexpr double AUTO_PAUSE_TIMEOUT_SECONDS = 6.0;

static bool has_recent_input(const struct app *app, double timeout_seconds)
{
    return app->now - app->player_input.last_input_time < timeout_seconds ||
           (key_state_has_pressed_key(&app->player_input.keys) &&
            !presenter_is_view_static(&app->presenter));
}

// A link can fail with a key held down, and send no hangup for minutes. A held key stops repeating
// once another is pressed, but while it changes the view, replies to frames show that the link is
// up.
static void check_link_timeouts(struct app *app)
{
    const double unresponsive_seconds = fmin(terminal_get_reply_delay(&app->terminal, app->now),
                                             app->now - app->player_input.last_input_time);
    const bool needs_releases = page_has_flag(app->menu.page, PAGE_FLAG_GAMEPLAY) &&
                                session_accepts_input(app->session) &&
                                has_recent_input(app, RELEASE_REPORTING_TIMEOUT_SECONDS) &&
                                unresponsive_seconds < KEY_RELEASE_TIMEOUT_SECONDS;
    terminal_set_release_reporting(&app->terminal, needs_releases);
    if (unresponsive_seconds >= KEY_RELEASE_TIMEOUT_SECONDS)
        key_state_release_pressed_keys(&app->player_input.keys);
    if (unresponsive_seconds > AUTO_PAUSE_TIMEOUT_SECONDS)
        app_pause_for_absence(app);
}

// Focus reporting continues during an automatic pause until the timeout, so that regaining focus
// resumes play.
static void update_event_reporting(struct app *app)
{
    const bool is_gameplay = page_has_flag(app->menu.page, PAGE_FLAG_GAMEPLAY);
    const bool uses_focus = is_gameplay || page_has_flag(app->menu.page, PAGE_FLAG_AUTO_RESUME);
    const bool is_player = session_accepts_input(app->session) && !app->session->is_spectator;
    const bool is_active = is_player && has_recent_input(app, EVENT_REPORTING_TIMEOUT_SECONDS);
    const bool uses_mouse = is_player && is_gameplay && app->options->settings[SETTING_MOUSE];
    const struct event_reporting reporting = {.reports_mouse = is_active && uses_mouse,
                                              .reports_focus = is_active && uses_focus};
    terminal_set_reporting(&app->terminal, reporting);
    if (!reporting.reports_mouse)
        player_input_reset_mouse(&app->player_input);
    const bool is_mouse_idle = uses_mouse && !is_active;
    app->presenter.needs_redraw |= is_mouse_idle != app->presenter.is_mouse_idle;
    app->presenter.is_mouse_idle = is_mouse_idle;
}

int app_get_idle_timeout_seconds(const struct app *app)
{
    const struct options *options = app->options;
    return options->idle_timeout_seconds || !options->is_kiosk ? options->idle_timeout_seconds
                                                               : KIOSK_IDLE_TIMEOUT_SECONDS;
}

bool app_has_idle_timeout_expired(const struct app *app)
{
    const int timeout_seconds = app_get_idle_timeout_seconds(app);
    return timeout_seconds > 0 && app->now > app->player_input.last_input_time + timeout_seconds;
}

void app_monitor_link(struct app *app)
{
    check_link_timeouts(app);
    update_event_reporting(app);
    app->should_quit |= app_has_idle_timeout_expired(app);
}
