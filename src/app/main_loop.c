// The main loop: runs the due ticks, handles input, draws a frame if the link is ready, and sleeps.
#include "app/app.h"
#include "base/clock.h"
#include "net/server_process.h"

constexpr double TICK_SECONDS = 1.0 / TICK_RATE;
constexpr double COMMAND_LEAD_SECONDS = 0.004; // a command is sent this long before a server's tick
constexpr double MAX_CATCH_UP_SECONDS = 0.5;   // the ticks of a longer stall are dropped
constexpr double PERIODIC_TASK_INTERVAL_SECONDS = 0.25;
constexpr double TICK_BATCHING_IDLE_SECONDS = 1.0;

// Deadlines on the monotonic clock.
struct schedule {
    double next_tick_time, next_periodic_task_time;
};

static void run_due_ticks(struct app *app, struct schedule *schedule)
{
    schedule->next_tick_time =
        fmax(schedule->next_tick_time,
             get_next_tick_time(app->now - MAX_CATCH_UP_SECONDS) - COMMAND_LEAD_SECONDS);
    while (schedule->next_tick_time <= app->now) {
        if (app_is_world_running(app))
            app_run_tick(app, schedule->next_tick_time);
        schedule->next_tick_time += TICK_SECONDS;
    }
}

static void process_input(struct app *app)
{
    struct input_event input;
    while (!app->should_quit && terminal_read_event(&app->terminal, &input))
        app_handle_input(app, &input);
}

static void draw_frame_if_due(struct app *app)
{
    struct presenter *presenter = &app->presenter;
    presenter_update_render_settings(presenter, &app->terminal, app->options);
    if (presenter->needs_redraw && terminal_get_ready_time(&app->terminal, app->now) <= app->now)
        presenter_draw_frame(presenter, &app->terminal, app_get_menu_context(app));
}

// While the player is idle and the view is static, the process wakes only for the periodic tasks,
// and runs the ticks in batches.
static bool can_batch_ticks(const struct app *app)
{
    return presenter_is_view_static(&app->presenter) &&
           app_get_idle_seconds(app) > TICK_BATCHING_IDLE_SECONDS && !app->trace &&
           session_accepts_input(app->session) && session_can_pause(app->session);
}

static double get_wakeup_time(struct app *app, const struct schedule *schedule)
{
    const double wakeup_time = !app_is_world_running(app) || can_batch_ticks(app)
                                   ? schedule->next_periodic_task_time
                                   : schedule->next_tick_time;
    return app->presenter.needs_redraw
               ? fmin(wakeup_time, terminal_get_ready_time(&app->terminal, app->now))
               : wakeup_time;
}

void app_run_main_loop(struct app *app)
{
    struct schedule schedule = {};
    schedule.next_tick_time = get_next_tick_time(get_monotonic_time()) - COMMAND_LEAD_SECONDS;
    while (!app->should_quit) {
        app->now = get_monotonic_time();
        run_due_ticks(app, &schedule);
        app_process_session_events(app);
        process_input(app);
        if (app->should_quit)
            break;
        if (app->now >= schedule.next_periodic_task_time) {
            schedule.next_periodic_task_time = app->now + PERIODIC_TASK_INTERVAL_SECONDS;
            app_run_periodic_tasks(app);
        }
        draw_frame_if_due(app);
        app_monitor_link(app);
        app_run_deferred_tasks(app);
        if (!app->should_quit)
            terminal_wait(&app->terminal, session_get_descriptor(app->session),
                          get_wakeup_time(app, &schedule));
    }
}
