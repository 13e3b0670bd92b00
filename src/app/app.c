#include "app/app.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "tty/signals.h"

constexpr double NOTICE_SECONDS = 5.0;
constexpr int KIOSK_MAX_COLUMNS = 240;
constexpr int KIOSK_MAX_ROWS = 80;

void app_open_page(struct app *app, enum page page)
{
    menu_open_page(&app->menu, page, app->now);
    player_input_reset(&app->player_input);
    app->terminal.parser.is_text_mode = page_has_flag(page, PAGE_FLAG_TEXT_INPUT);
    app->presenter.needs_redraw = true;
}

void app_show_notice(struct app *app, const char *text)
{
    presenter_show_notice(&app->presenter, text, app->now + NOTICE_SECONDS);
}

void app_pause_for_absence(struct app *app)
{
    player_input_reset(&app->player_input);
    if (!page_has_flag(app->menu.page, PAGE_FLAG_GAMEPLAY) ||
        !session_accepts_input(app->session) || !session_can_pause(app->session))
        return;
    app_open_page(app, PAGE_AUTO_PAUSE);
    session_save(app->session);
}

static struct terminal_config make_terminal_config(const struct options *options)
{
    bool is_map_from_stdin = false;
    for (int i = 0; i < options->map_count; i++)
        is_map_from_stdin |= strcmp(options->map_names[i], "-") == 0;
    return (struct terminal_config){
        .max_columns = options->is_kiosk ? KIOSK_MAX_COLUMNS : MAX_COLUMNS,
        .max_rows = options->is_kiosk ? KIOSK_MAX_ROWS : MAX_ROWS,
        .max_kbit_per_second = options->max_kbit,
        .max_fps = options->max_fps,
        .allows_suspend = !options->is_kiosk,
        .is_stdin_consumed = is_map_from_stdin,
        .disables_key_releases = options->settings[SETTING_KEYBOARD],
    };
}

// Call it after the terminal is restored, so that the messages remain visible.
static void print_exit_messages(const struct app *app)
{
    if (app_has_idle_timeout_expired(app))
        print_diagnostic("note", "idle timeout: exited after %d seconds with no key press",
                         app_get_idle_timeout_seconds(app));
    if (app->join_error[0])
        print_diagnostic("error", "%s", app->join_error);
    else if (app->session && session_is_taken_over(app->session))
        print_diagnostic("note", "the game was continued elsewhere, so this copy was not saved");
    else if (app->storage->error_message[0])
        print_diagnostic("warning", "%s", app->storage->error_message);
    if (app->is_evicted)
        print_diagnostic("note", "this connection was replaced by a newer one of the same user");
}

static void shut_down_app(struct app *app)
{
    begin_shutdown();
    if (app->session)
        session_save(app->session);
    terminal_close(&app->terminal);
    print_exit_messages(app);
    session_close(app->session, app->terminal.is_hung_up || app->is_evicted);
    campaign_free(app->pending_setup.campaign);
    server_list_free(&app->known_matches);
    menu_free_state(&app->menu);
    presenter_free(&app->presenter);
}

int app_run(struct options *options, struct storage *storage, struct lobby *lobby,
            struct startup_request request)
{
    struct app *app = allocate_array(1, sizeof *app);
    app->options = options;
    app->storage = app->menu.storage = storage;
    app->lobby = app->menu.lobby = lobby;
    app->trace = request.trace;
    app->guest_lease = request.guest_lease;
    const bool is_terminal_open = terminal_open(&app->terminal, make_terminal_config(options));
    if (is_terminal_open) {
        app->now = app->player_input.last_input_time = get_monotonic_time();
        app_start_first_session(app, request);
        app_run_main_loop(app);
        shut_down_app(app);
    } else {
        campaign_free(request.setup.campaign);
    }
    const bool has_failed = !is_terminal_open || app->terminal.error_number || app->join_error[0];
    free(app);
    return has_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
