// Counts the instructions of a frame with callgrind. Unlike CPU time, the count is repeatable.
#include <stdlib.h>

#include "frame_loop.h"

// Set in the child process that runs under callgrind: "SCENARIO_INDEX TURN_COUNT".
#define CHILD_VARIABLE "BENCH_CALLGRIND_CHILD"

constexpr int FRAMES_PER_TURN = 360 * TURN_UNITS_PER_DEGREE / TURN_PER_TICK;

static const struct {
    const char *label;
    const char *map_text;
    enum render_style style;
    enum colour_depth colour_depth;
} scenarios[] = {{"hall, 24-bit", hall_map, STYLE_ASCII, COLOURS_24BIT},
                 {"hall, 256 colours", hall_map, STYLE_ASCII, COLOURS_256},
                 {"hall, 24-bit, block style", hall_map, STYLE_BLOCKS, COLOURS_24BIT},
                 {"bailey, 24-bit", bailey_map, STYLE_ASCII, COLOURS_24BIT},
                 {"bailey, 256 colours", bailey_map, STYLE_ASCII, COLOURS_256}};

// Turns `turn_count` times at 160x50, and returns the mean CPU seconds per frame.
static double render_turns(int scenario_index, int turn_count)
{
    const struct scenario scenario = {160, 50, scenarios[scenario_index].style,
                                      .frame_count = turn_count * FRAMES_PER_TURN,
                                      .command.turn = -TURN_PER_TICK};
    setenv("TERM", "xterm-256color", 1);
    struct screen *screen = screen_open(scenario.columns, scenario.rows);
    struct campaign *campaign = create_test_campaign(scenarios[scenario_index].map_text);
    const struct frame_cost cost =
        measure_frame_cost(screen, scenarios[scenario_index].colour_depth, campaign, scenario);
    screen_close(screen);
    return cost.seconds / cost.frame_count;
}

static double count_instructions(int scenario_index, int turn_count)
{
    const char *output = nullptr;
    REQUIRE(run_shell(&output,
                      CHILD_VARIABLE
                      "='%d %d' valgrind -q --tool=callgrind --callgrind-out-file=profile "
                      "\"${RAYKEEP%%/*}/tests/bench/run\" instructions && sed -n 's/^totals: //p' "
                      "\"$PWD/profile\"",
                      scenario_index, turn_count) == 0);
    return strtod(output, nullptr);
}

// The difference between two turns and one excludes start-up and the filling of caches.
void benchmark_instructions(void)
{
    const char *child_arguments = getenv(CHILD_VARIABLE);
    const char *output = nullptr;
    if (child_arguments) {
        char *end = nullptr;
        const int scenario_index = (int)strtol(child_arguments, &end, 10);
        render_turns(clamp_int(scenario_index, 0, COUNT_OF(scenarios) - 1),
                     (int)strtol(end, nullptr, 10));
    } else if (run_shell(&output, "command -v valgrind") != 0) {
        puts("\nInstruction counts are skipped: valgrind is not installed.");
    } else {
        printf("\n%-30s %12s %7s\n", "One frame of a turn, 160x50", "instructions", "CPU us");
        for (int i = 0; i < COUNT_OF(scenarios); i++)
            printf("%-30s %12.0f %7.0f\n", scenarios[i].label,
                   (count_instructions(i, 2) - count_instructions(i, 1)) / FRAMES_PER_TURN,
                   1e6 * render_turns(i, 2));
    }
}
