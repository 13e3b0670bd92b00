// Measures game difficulty with an autopilot that has a human reaction time and aim error.
#include "bench.h"
#include "campaign/roguelike.h"
#include "map/generate.h"
#include "support/autopilot_runner.h"

constexpr int EPISODE_COUNT = 100;
constexpr int RUN_COUNT = 50;
constexpr int GENERATED_LEVEL_COUNT = 200;
constexpr int MAX_RUN_DEPTH = 20;

static void print_statistics(const char *label, struct autopilot_statistics statistics)
{
    const int win_count =
        statistics.attempt_count - statistics.death_count - statistics.stall_count;
    printf("  %-12s %8d %6.1f%% %6d %7d %6d\n", label, statistics.attempt_count,
           100.0 * statistics.death_count / statistics.attempt_count, statistics.stall_count,
           statistics.total_health / win_count, statistics.total_ammo / win_count);
}

static void measure_episode_difficulty(enum difficulty difficulty)
{
    struct autopilot_statistics level_statistics[MAX_LEVELS] = {{}};
    const struct autopilot_statistics statistics =
        run_autopilot_episodes(difficulty, human_handicap, EPISODE_COUNT, level_statistics);
    printf("%-14s attempts    died stalls  health   ammo\n", difficulty_names[difficulty]);
    for (int level_index = 0; level_index < count_builtin_maps(EPISODE_PACK); level_index++)
        if (level_statistics[level_index].attempt_count > 0)
            print_statistics(builtin_maps[level_index].name, level_statistics[level_index]);
    print_statistics("all", statistics);
}

static void measure_run_depth(enum difficulty difficulty)
{
    double depths[RUN_COUNT];
    int stall_count = 0;
    for (int run_index = 0; run_index < RUN_COUNT; run_index++) {
        struct campaign *campaign = campaign_create_builtin(
            CAMPAIGN_ENDLESS, (struct rules){.difficulty = difficulty}, 1000 * (uint64_t)run_index);
        while (run_autopilot(&campaign->world, human_handicap) == OUTCOME_WON &&
               campaign->level_index + 1 < MAX_RUN_DEPTH)
            campaign_resume_play(campaign, 0);
        depths[run_index] = campaign->level_index + 1;
        stall_count += campaign->world.outcome == OUTCOME_PLAYING;
        campaign_free(campaign);
    }
    printf("Depth of a run on %s: 10th percentile %.0f, median %.0f, 90th %.0f; %d stalled\n",
           difficulty_names[difficulty], compute_percentile(depths, RUN_COUNT, 10),
           compute_percentile(depths, RUN_COUNT, 50), compute_percentile(depths, RUN_COUNT, 90),
           stall_count);
}

static void measure_generated_level_duration(void)
{
    double seconds[GENERATED_LEVEL_COUNT];
    for (int seed = 0; seed < GENERATED_LEVEL_COUNT; seed++) {
        struct file_buffer map_file = generate_map((struct generator_parameters){
            (uint64_t)seed, DEFAULT_GENERATED_WIDTH, DEFAULT_GENERATED_HEIGHT, 1});
        struct campaign *campaign = create_test_campaign(map_file.text);
        run_autopilot(&campaign->world, (struct handicap){});
        seconds[seed] = (double)campaign->world.tick / TICK_RATE;
        campaign_free(campaign);
        file_buffer_free(&map_file);
    }
    printf("Seconds for a generated level, with no handicap: minimum %.0f, median %.0f\n",
           compute_percentile(seconds, GENERATED_LEVEL_COUNT, 0),
           compute_percentile(seconds, GENERATED_LEVEL_COUNT, 50));
}

void benchmark_balance(void)
{
    putchar('\n');
    for (enum difficulty difficulty = 0; difficulty < DIFFICULTY_COUNT; difficulty++)
        measure_episode_difficulty(difficulty);
    for (enum difficulty difficulty = 0; difficulty < DIFFICULTY_COUNT; difficulty++)
        measure_run_depth(difficulty);
    measure_generated_level_duration();
}
