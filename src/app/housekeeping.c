// The main loop's background tasks: autosave, lease checks, lobby polling and error notices.
#include <string.h>

#include "app/app.h"
#include "base/lease.h"

constexpr double AUTOSAVE_IDLE_SECONDS = 1.5;
constexpr double AUTOPILOT_PAGE_SECONDS = 3.0;
constexpr double LOBBY_POLL_INTERVAL_SECONDS = 2.0;

static void check_save_takeover(struct app *app)
{
    autosave_handle_takeover(&app->session->autosave, session_get_campaign(app->session));
    if (!page_has_flag(app->menu.page, PAGE_FLAG_REPORTS_TAKEOVER) &&
        session_is_taken_over(app->session))
        app_open_page(app, PAGE_TAKEN_OVER);
}

void app_run_periodic_tasks(struct app *app)
{
    presenter_update_timers(&app->presenter, app_get_menu_context(app), app->now);
    if (app->session->purpose == SESSION_EDITING)
        app_reload_changed_map(app);
    check_save_takeover(app);
    app->is_evicted = app->guest_lease >= 0 && lease_is_revoked(app->guest_lease);
    app->should_quit |= app->is_evicted;
}

// A dead link, or a player who moves to another terminal, appears as an idle player. Saving when
// idle makes the save current before another process can resume it.
static void write_due_autosave(struct app *app)
{
    const bool is_idle = !page_has_flag(app->menu.page, PAGE_FLAG_GAMEPLAY) ||
                         app_get_idle_seconds(app) > AUTOSAVE_IDLE_SECONDS;
    if (autosave_is_due(&app->session->autosave, session_get_campaign(app->session), is_idle))
        session_save(app->session);
}

static void report_storage_error(struct app *app)
{
    const char *message = app->storage->error_message;
    if (!message[0] || strcmp(message, app->last_storage_error) == 0)
        return;
    memcpy(app->last_storage_error, message, sizeof app->last_storage_error);
    presenter_show_notice(&app->presenter, message, app->now + WARNING_NOTICE_SECONDS);
}

static void advance_autopilot_page(struct app *app)
{
    const struct page_info *page = &page_table[app->menu.page];
    if (app->session->purpose == SESSION_AUTOPILOT && page->get_autopilot_action &&
        app->now > app->menu.open_time + AUTOPILOT_PAGE_SECONDS)
        app_execute_menu_action(app, page->get_autopilot_action(app->session));
}

static void poll_lobby(struct app *app)
{
    struct presenter *presenter = &app->presenter;
    struct server_list previous_matches = app->known_matches;
    app->known_matches = lobby_list_servers(app->lobby);
    if (previous_matches.items && !session_is_multiplayer(app->session))
        presenter->needs_redraw |= chat_overlay_announce_matches(
            &presenter->chat_overlay, &previous_matches, &app->known_matches, app->now);
    server_list_free(&previous_matches);
    presenter->needs_redraw |= menu_refresh_page(&app->menu);
}

void app_run_deferred_tasks(struct app *app)
{
    write_due_autosave(app);
    report_storage_error(app);
    advance_autopilot_page(app);
    if (app->now >= app->next_lobby_poll_time) {
        app->next_lobby_poll_time = app->now + LOBBY_POLL_INTERVAL_SECONDS;
        poll_lobby(app);
    }
    if (app->trace)
        fflush(app->trace);
}
