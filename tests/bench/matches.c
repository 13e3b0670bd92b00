// Measures latency, frame rate and server load in multiplayer matches.
#include <assert.h>
#include <signal.h>
#include <stdlib.h>

#include "base/clock.h"
#include "bench.h"
#include "support/pty_session.h"

constexpr double MEASUREMENT_SECONDS = 6.0;

constexpr int MAX_CLIENTS = 64;

static void run_sessions(struct pty_session **sessions, int client_count, double seconds)
{
    for (const double deadline = get_monotonic_time() + seconds; get_monotonic_time() < deadline;
         sleep_until(get_monotonic_time() + 0.002))
        for (int i = 0; i < client_count; i++)
            pty_step(sessions[i], 0);
}

static int count_traced_ticks(void)
{
    const char *output = nullptr;
    run_shell(&output, "wc -l <trace");
    return (int)strtol(output, nullptr, 10);
}

// The autopilot controls each client. A stationary or dead player receives no frames.
static void measure_match_load(int client_count, bool stops_one_client)
{
    assert(client_count > 0 && client_count <= MAX_CLIENTS);
    struct pty_session *sessions[MAX_CLIENTS];
    size_t start_offsets[MAX_CLIENTS];
    double fps[MAX_CLIENTS];
    for (int i = 0; i < client_count; i++) {
        char arguments[128];
        snprintf(arguments, sizeof arguments,
                 "--deathmatch=c%d-%d --autopilot --frags 0 --player p%d %s forge",
                 client_count + stops_one_client, i / MAX_PLAYERS, i, i ? "" : "--trace trace");
        sessions[i] = launch_game(arguments, (struct terminal_model){.discards_output = true});
    }
    run_sessions(sessions, client_count, 3);
    char match_name[16];
    snprintf(match_name, sizeof match_name, "c%d-0", client_count + stops_one_client);
    const pid_t server = find_server_process(match_name);
    if (stops_one_client)
        kill(sessions[client_count - 1]->pid, SIGSTOP);
    const int start_tick = count_traced_ticks();
    const double start_time = get_monotonic_time();
    const double start_cpu_seconds = get_process_cpu_seconds(server);
    for (int i = 0; i < client_count; i++)
        start_offsets[i] = sessions[i]->received_bytes.size;
    run_sessions(sessions, client_count, MEASUREMENT_SECONDS);
    const double server_cpu_percent =
        100 * (get_process_cpu_seconds(server) - start_cpu_seconds) / MEASUREMENT_SECONDS;
    const double tick_rate =
        (count_traced_ticks() - start_tick) / (get_monotonic_time() - start_time);
    for (int i = 0; i < client_count; i++)
        fps[i] = pty_count_received(sessions[i], start_offsets[i], FRAME_START_SEQUENCE) /
                 MEASUREMENT_SECONDS;
    printf("%d clients at 80x24%s: median %.1f fps", client_count,
           stops_one_client ? ", one stopped" : "",
           compute_percentile(fps, client_count - stops_one_client, 50));
    printf(", slowest %.1f; %.1f ticks/s; server %.1f%% CPU, %.1f MB\n",
           compute_percentile(fps, client_count - stops_one_client, 0), tick_rate,
           server_cpu_percent, read_process_statistic(server, "status", "VmHWM:") / 1024);
    for (int i = 0; i < client_count; i++)
        pty_free(sessions[i]);
    kill(server, SIGKILL);
}

void benchmark_matches(void)
{
    struct pty_session *session = launch_game("--deathmatch --bots 0 --minutes 0 hall.map",
                                              (struct terminal_model){.columns = 160, .rows = 50});
    double samples[41];
    pty_run(session, 1);
    for (int i = 0; i < COUNT_OF(samples); i++)
        samples[i] = measure_time_to_first_frame("--deathmatch", nullptr);
    printf("\nJoining a match, to the first frame: median %.0f ms",
           1000 * compute_percentile(samples, COUNT_OF(samples), 50));
    printf(", worst %.0f ms\n", 1000 * compute_percentile(samples, COUNT_OF(samples), 100));
    pty_free(session);

    session = launch_game("--coop hall.map", (struct terminal_model){.columns = 160, .rows = 50});
    for (int i = 0; i < COUNT_OF(samples); i++) {
        pty_run(session, 0.4 + 0.0013 * i);
        const double start_time = get_monotonic_time();
        pty_send(session, "\033[D");
        samples[i] = measure_time_to_next_frame(session, start_time);
    }
    printf("Input-to-frame latency in a match: median %.1f ms",
           1000 * compute_percentile(samples, COUNT_OF(samples), 50));
    printf(", 95th percentile %.1f ms\n",
           1000 * compute_percentile(samples, COUNT_OF(samples), 95));
    pty_free(session);
    measure_match_load(MAX_PLAYERS, false);
    measure_match_load(MAX_PLAYERS, true);
    measure_match_load(MAX_CLIENTS, false);
}
