// Measures the executable on a pty in real time, over simulated links.
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/clock.h"
#include "bench.h"
#include "support/pty_session.h"

constexpr double WARM_UP_SECONDS = 3.0;
constexpr double KEY_REPEAT_SECONDS = 1.0 / 30;

constexpr int CONCURRENT_PLAYER_COUNT = 50;

double get_process_cpu_seconds(pid_t pid)
{
    clockid_t clock = 0;
    REQUIRE(clock_getcpuclockid(pid, &clock) == 0);
    return read_clock(clock);
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double compute_percentile(double *values, int count, int percent)
{
    if (count == 0)
        return 0;
    qsort(values, (size_t)count, sizeof *values, compare_doubles);
    return values[(count - 1) * percent / 100];
}

void hold_key(struct pty_session *session, const char *key, double seconds)
{
    const double start_time = get_monotonic_time();
    for (int i = 1; i <= seconds / KEY_REPEAT_SECONDS + 0.5; i++) {
        pty_send(session, key);
        pty_run(session, start_time + i * KEY_REPEAT_SECONDS - get_monotonic_time());
    }
}

struct pty_session *launch_game(const char *arguments, struct terminal_model model)
{
    char command[200];
    snprintf(command, sizeof command, "exec $RAYKEEP %s", arguments);
    return pty_start(command, model);
}

static void measure_session(const char *label, const char *arguments, const char *key,
                            double seconds, struct terminal_model model)
{
    struct pty_session *session = launch_game(arguments, model);
    hold_key(session, key, WARM_UP_SECONDS);
    const size_t start_offset = session->received_bytes.size;
    const double cpu_before = get_process_cpu_seconds(session->pid);
    const double writes_before = read_process_statistic(session->pid, "io", "syscw:");
    session->queue_delay_count = 0;
    hold_key(session, key, seconds);
    const double cpu_seconds = get_process_cpu_seconds(session->pid) - cpu_before;
    const int frame_count = pty_count_received(session, start_offset, FRAME_START_SEQUENCE);
    const double inverse_frame_count = 1.0 / max_int(frame_count, 1);
    printf("%-26s %3dx%-3d %5.1f %6.0f %6.1f %6.0f %5.2f %6.0f %5.1f\n", label, model.columns,
           model.rows, frame_count / seconds,
           (double)(session->received_bytes.size - start_offset) * inverse_frame_count,
           (read_process_statistic(session->pid, "io", "syscw:") - writes_before) *
               inverse_frame_count,
           frame_count ? 1e6 * cpu_seconds * inverse_frame_count : 0, 100 * cpu_seconds / seconds,
           1000 * compute_percentile(session->queue_delays, session->queue_delay_count, 95),
           read_process_statistic(session->pid, "status", "VmHWM:") / 1024);
    pty_free(session);
}

double measure_time_to_next_frame(struct pty_session *session, double start_time)
{
    for (const size_t start_offset = session->received_bytes.size;
         pty_count_received(session, start_offset, "\033[?2026l") == 0;)
        pty_step(session, 0.1);
    return get_monotonic_time() - start_time;
}

double measure_time_to_first_frame(const char *arguments, double *peak_megabytes)
{
    const double start_time = get_monotonic_time();
    struct pty_session *session =
        launch_game(arguments, (struct terminal_model){.columns = 160, .rows = 50});
    const double seconds = measure_time_to_next_frame(session, start_time);
    pty_run(session, peak_megabytes ? 1 : 0); // include the first autosave
    if (peak_megabytes)
        *peak_megabytes = read_process_statistic(session->pid, "status", "VmHWM:") / 1024;
    pty_free(session);
    return seconds;
}

static void measure_latencies(void)
{
    double samples[21];
    for (int i = 0; i < COUNT_OF(samples); i++)
        samples[i] = measure_time_to_first_frame("hall.map", nullptr);
    printf("Start-up to first frame: median %.1f ms\n",
           1000 * compute_percentile(samples, COUNT_OF(samples), 50));

    struct pty_session *session =
        launch_game("hall.map", (struct terminal_model){.columns = 160, .rows = 50});
    for (int i = 0; i < COUNT_OF(samples); i++) {
        pty_run(session, 0.4 + 0.0013 * i);
        const double start_time = get_monotonic_time();
        pty_send(session, TURN_LEFT_KEY);
        samples[i] = measure_time_to_next_frame(session, start_time);
    }
    printf("Input-to-frame latency: median %.1f ms",
           1000 * compute_percentile(samples, COUNT_OF(samples), 50));
    printf(", worst %.1f ms\n", 1000 * compute_percentile(samples, COUNT_OF(samples), 100));
    pty_free(session);
}

static void measure_outage_recovery(void)
{
    struct pty_session *session = launch_game(
        "hall.map", (struct terminal_model){160, 50, .bandwidth_kbit = 1000, .rtt_seconds = 0.05});
    hold_key(session, TURN_LEFT_KEY, WARM_UP_SECONDS);
    const double outage_end_time = session->link_idle_time = get_monotonic_time() + 5;
    hold_key(session, TURN_LEFT_KEY, 4.9);
    do
        hold_key(session, TURN_LEFT_KEY, KEY_REPEAT_SECONDS);
    while (session->queue_delays[session->queue_delay_count - 1] > 0.1 ||
           get_monotonic_time() < outage_end_time + 0.06);
    printf("After a 5 s outage at 1 Mbit/s: recovered in %.0f ms\n",
           1000 * (get_monotonic_time() - outage_end_time));
    pty_free(session);
}

static void measure_links(const char *colour_option)
{
    static const struct {
        const char *name;
        struct terminal_model model;
    } links[] = {
        {"local", {80, 24, .bandwidth_kbit = 0}},
        {"local", {160, 50, .bandwidth_kbit = 0}},
        {"local", {320, 90, .bandwidth_kbit = 0}},
        {"5 Mbit/s, 30 ms", {160, 50, .bandwidth_kbit = 5000, .rtt_seconds = 0.03}},
        {"1 Mbit/s, 50 ms", {160, 50, .bandwidth_kbit = 1000, .rtt_seconds = 0.05}},
        {"256 kbit/s, 150 ms", {80, 24, .bandwidth_kbit = 256, .rtt_seconds = 0.15}},
        {"256 kbit/s, 50 ms", {160, 50, .bandwidth_kbit = 256, .rtt_seconds = 0.05}},
        {"20 Mbit/s, 200 ms", {160, 50, .bandwidth_kbit = 20000, .rtt_seconds = 0.2}},
    };
    char arguments[64];
    snprintf(arguments, sizeof arguments, "--colors %s hall.map", colour_option);
    printf("\nA turn key held, --colors %-8s %5s %6s %6s %6s %5s %6s %5s\n", colour_option, "fps",
           "bytes", "writes", "CPU us", "CPU %", "lag ms", "MB");
    for (int i = 0; i < COUNT_OF(links); i++)
        measure_session(links[i].name, arguments, TURN_LEFT_KEY, 6, links[i].model);
    measure_session("no input: stationary", arguments, "", 6, links[1].model);
}

void benchmark_links(void)
{
    measure_links("256");
    measure_links("24bit");
    measure_session("no input: title screen", "--colors 24bit --seed 1", "", 10,
                    (struct terminal_model){.columns = 160, .rows = 50});
    measure_session("autopilot, 1 Mbit/s, 50 ms", "--colors 24bit --autopilot --seed 1", "", 40,
                    (struct terminal_model){160, 50, .bandwidth_kbit = 1000, .rtt_seconds = 0.05});
    measure_session("The Library, 256 kbit/s", "--colors 24bit --autopilot --seed 1 library", "",
                    30,
                    (struct terminal_model){160, 50, .bandwidth_kbit = 256, .rtt_seconds = 0.05});
    measure_latencies();
    measure_outage_recovery();
}

void benchmark_concurrent_players(void)
{
    const double seconds = 6;
    struct pty_session *sessions[CONCURRENT_PLAYER_COUNT];
    size_t start_offsets[CONCURRENT_PLAYER_COUNT];
    double fps[CONCURRENT_PLAYER_COUNT];
    for (int i = 0; i < CONCURRENT_PLAYER_COUNT; i++) {
        char arguments[64];
        snprintf(arguments, sizeof arguments, "--kiosk --player p%d hall.map", i);
        sessions[i] = launch_game(arguments, (struct terminal_model){});
    }
    for (int phase = 0; phase < 2; phase++) {
        for (int i = 0; i < CONCURRENT_PLAYER_COUNT; i++)
            start_offsets[i] = sessions[i]->received_bytes.size;
        double next_key_time = get_monotonic_time();
        for (const double deadline = next_key_time + (phase ? seconds : WARM_UP_SECONDS);
             get_monotonic_time() < deadline;) {
            const bool is_repeat_due = get_monotonic_time() >= next_key_time;
            next_key_time += is_repeat_due ? KEY_REPEAT_SECONDS : 0;
            for (int i = 0; i < CONCURRENT_PLAYER_COUNT; i++) {
                if (is_repeat_due)
                    pty_send(sessions[i], TURN_LEFT_KEY);
                pty_step(sessions[i], 0);
            }
        }
    }
    for (int i = 0; i < CONCURRENT_PLAYER_COUNT; i++) {
        fps[i] = pty_count_received(sessions[i], start_offsets[i], FRAME_START_SEQUENCE) / seconds;
        pty_free(sessions[i]);
    }
    printf("\n%d players at 80x24, all turning: median %.1f fps", CONCURRENT_PLAYER_COUNT,
           compute_percentile(fps, CONCURRENT_PLAYER_COUNT, 50));
    printf(", slowest %.1f fps\n", compute_percentile(fps, CONCURRENT_PLAYER_COUNT, 0));
}
