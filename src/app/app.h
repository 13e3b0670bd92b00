// The state of the interactive program, and the functions that operate on all of it.
#pragma once

#include "app/file_watcher.h"
#include "app/player_input.h"
#include "app/presenter.h"
#include "cli/game_setup.h"

// How long a notice shows a warning or a storage error.
constexpr double WARNING_NOTICE_SECONDS = 8.0;

// Times are in seconds on the monotonic clock.
struct app {
    struct options *options;
    struct storage *storage;
    struct lobby *lobby;
    FILE *trace; // nullptr without --trace
    struct terminal terminal;
    struct player_input player_input;
    struct menu_state menu;
    struct session *session; // nullptr only until the first session starts
    struct presenter presenter;
    struct file_watcher map_watcher;  // for --watch
    struct server_list known_matches; // at the previous lobby poll

    const char *unregistered_key;    // as in `struct startup_request`
    struct game_setup pending_setup; // starts once that key has a name
    int guest_lease;                 // as in `struct startup_request`
    bool is_evicted;                 // a newer connection of the same guest has revoked the lease

    char join_error[MESSAGE_SIZE];         // why the requested match could not be joined
    char last_storage_error[MESSAGE_SIZE]; // the latest that a notice has shown
    double now;                            // at the start of this iteration of the main loop
    double last_bell_time, next_lobby_poll_time;
    bool should_quit;
};

struct startup_request {
    struct game_setup setup;      // with no campaign and no match name, shows the title menu
    const char *unregistered_key; // the SSH public key of a guest who has no name, or nullptr
    FILE *trace;                  // may be nullptr
    int guest_lease;              // the descriptor that counts against --guests, or -1
};

static inline struct menu_context app_get_menu_context(const struct app *app)
{
    return (struct menu_context){.state = &app->menu,
                                 .options = app->options,
                                 .session = app->session,
                                 .window_row_count = app->terminal.rows};
}

static inline double app_get_idle_seconds(const struct app *app)
{
    return player_input_get_idle_seconds(&app->player_input, app->now);
}

// app.c

// Opens the terminal, runs the game and returns the exit status. Takes ownership of
// `request.setup.campaign`.
[[nodiscard]] int app_run(struct options *options, struct storage *storage, struct lobby *lobby,
                          struct startup_request request);
void app_open_page(struct app *app, enum page page);
void app_show_notice(struct app *app, const char *text);

// Releases all held keys, and pauses and saves the game if the session can pause.
void app_pause_for_absence(struct app *app);

// main_loop.c

// Returns once `app->should_quit` is set.
void app_run_main_loop(struct app *app);

// session_driver.c

// Returns false while the world is paused.
bool app_is_world_running(const struct app *app);

// Builds the player's command for the tick that is due at `tick_time`, and submits it.
void app_run_tick(struct app *app, double tick_time);
void app_process_session_events(struct app *app);

// input_dispatch.c

void app_handle_input(struct app *app, const struct input_event *input);

// menu_actions.c

void app_execute_menu_action(struct app *app, struct menu_action action);

// Sets `setting` to `value`, and saves it unless --autopilot is given.
void app_change_setting(struct app *app, enum setting setting, int value);

// link_monitor.c

// Adapts the terminal's event reporting to the player's activity, and pauses if the link is down.
void app_monitor_link(struct app *app);

// Returns the --idle timeout or its default, or 0 if there is none.
int app_get_idle_timeout_seconds(const struct app *app);
bool app_has_idle_timeout_expired(const struct app *app);

// housekeeping.c

// Expires timed text, and checks the files that other processes may change.
void app_run_periodic_tasks(struct app *app);

// Does the work that can wait until the frame has been sent, such as the autosave.
void app_run_deferred_tasks(struct app *app);

// hot_reload.c

void app_watch_map_file(struct app *app);

// Reloads the map if its file has changed, and shows the result as a notice.
void app_reload_changed_map(struct app *app);

// session_start.c: a failure leaves the current session in place, and is shown as a notice.

// Takes ownership of `request.setup.campaign`. If a match from the command line cannot be joined,
// sets `app->join_error` and `app->should_quit` instead of starting a session.
void app_start_first_session(struct app *app, struct startup_request request);

// Takes ownership of `setup.campaign`. An empty `setup` shows the title menu.
void app_start_session(struct app *app, struct game_setup setup);
void app_start_new_game(struct app *app, enum new_game_type type);
void app_resume_save(struct app *app, const struct save_summary *summary);

// Starts the match that is configured on PAGE_MATCH_SETUP.
void app_host_match(struct app *app);
void app_join_match(struct app *app, const char *name, bool is_spectator);

// Loads an entry of `app->menu.catalog` into `app->menu.pack`. Returns false if it is invalid.
[[nodiscard]] bool app_load_pack(struct app *app, int entry_index);

// Registers `app->unregistered_key` under `name`, unless that is nullptr, and then starts
// `app->pending_setup`.
void app_register_guest(struct app *app, const char *name);
