// Compares the CPU time per frame with that of doom-ascii, in alternating runs.
#include <stdlib.h>

#include "bench.h"

constexpr int ROUND_COUNT = 7;
constexpr double WARM_UP_SECONDS = 2.0;
constexpr double MEASURED_SECONDS = 4.0;

struct program {
    const char *label, *command;
    const char *frame_marker;
    int markers_per_frame;
    int row_count;
};

// doom-ascii needs one more row for the same 160x50 picture, and draws each frame twice.
static const struct program programs[] = {
    {"doom-ascii", "eval exec \"$BENCH_DOOM\"", "\033[;H", 2, 51},
    {"raykeep, 24-bit", "exec $RAYKEEP --colors 24bit hall.map", FRAME_START_SEQUENCE, 1, 50},
    {"raykeep, 256 colours", "exec $RAYKEEP --colors 256 hall.map", FRAME_START_SEQUENCE, 1, 50},
};

struct samples {
    double fps[ROUND_COUNT], bytes[ROUND_COUNT], cpu_seconds[ROUND_COUNT]; // the last two per frame
};

static void measure_program(const struct program *program, struct samples *samples, int round_index)
{
    struct pty_session *session = pty_start(
        program->command, (struct terminal_model){.columns = 160, .rows = program->row_count});
    hold_key(session, TURN_LEFT_KEY, WARM_UP_SECONDS);
    const size_t start_offset = session->received_bytes.size;
    const double start_cpu_seconds = get_process_cpu_seconds(session->pid);
    hold_key(session, TURN_LEFT_KEY, MEASURED_SECONDS);
    const double cpu_seconds = get_process_cpu_seconds(session->pid) - start_cpu_seconds;
    const int frame_count = pty_count_received(session, start_offset, program->frame_marker) /
                            program->markers_per_frame;
    REQUIRE(frame_count > 0);
    samples->fps[round_index] = frame_count / MEASURED_SECONDS;
    samples->bytes[round_index] =
        (double)(session->received_bytes.size - start_offset) / frame_count;
    samples->cpu_seconds[round_index] = cpu_seconds / frame_count;
    pty_free(session);
}

void benchmark_peer(void)
{
    if (!getenv("BENCH_DOOM")) {
        puts("\nThe comparison with doom-ascii is skipped: BENCH_DOOM is not set.");
        return;
    }
    struct samples samples[COUNT_OF(programs)];
    for (int round_index = 0; round_index < ROUND_COUNT; round_index++)
        for (int i = 0; i < COUNT_OF(programs); i++)
            measure_program(&programs[i], &samples[i], round_index);
    printf("\n%-28s %5s %7s %7s %6s\n", "Comparison with doom-ascii", "fps", "bytes", "CPU us",
           "ratio");
    const double peer_cpu_seconds = compute_percentile(samples[0].cpu_seconds, ROUND_COUNT, 50);
    for (int i = 0; i < COUNT_OF(programs); i++) {
        const double cpu_seconds = compute_percentile(samples[i].cpu_seconds, ROUND_COUNT, 50);
        printf("%-28s %5.1f %7.0f %7.0f %6.2f\n", programs[i].label,
               compute_percentile(samples[i].fps, ROUND_COUNT, 50),
               compute_percentile(samples[i].bytes, ROUND_COUNT, 50), 1e6 * cpu_seconds,
               cpu_seconds / peer_cpu_seconds);
    }
}
