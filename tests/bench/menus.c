// Measures menu latency with many saves, records and running matches.
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "bench.h"
#include "map/generate.h"
#include "storage/run_leaderboard.h"
#include "storage/saves.h"
#include "storage/scores.h"

#define DOWN "\033[B"

constexpr int MATCH_COUNT = 30;
constexpr int SAVE_COUNT = 50;
constexpr int RUN_COUNT = 10000;
constexpr int SCORE_COUNT = 2000;
constexpr int SAMPLE_COUNT = 5;

// Prints the time from Enter until `expected_text` is displayed, and the CPU usage on that page.
static void benchmark_page(const char *label, const char *navigation_keys,
                           const char *expected_text)
{
    double samples[SAMPLE_COUNT];
    double cpu_percent = 0;
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        struct pty_session *session =
            launch_game("--seed 1", (struct terminal_model){.columns = 160, .rows = 50});
        REQUIRE(pty_wait_for_text(session, "Records"));
        pty_send(session, navigation_keys);
        pty_run(session, 0.3);
        const double start_time = get_monotonic_time();
        pty_send(session, "\r");
        while (!strstr(pty_get_screen_text(session), expected_text)) {
            REQUIRE(get_monotonic_time() < start_time + 10);
            pty_step(session, 0.001);
        }
        samples[i] = get_monotonic_time() - start_time;
        const double start_cpu_seconds = get_process_cpu_seconds(session->pid);
        pty_run(session, 1);
        cpu_percent +=
            100 * (get_process_cpu_seconds(session->pid) - start_cpu_seconds) / SAMPLE_COUNT;
        pty_free(session);
    }
    printf("%-44s %7.0f ms %5.1f%% CPU\n", label,
           1000 * compute_percentile(samples, SAMPLE_COUNT, 50), cpu_percent);
}

static void populate_storage(void)
{
    struct storage storage;
    storage_init(&storage, "", false);
    struct campaign *campaign =
        campaign_create_builtin(CAMPAIGN_ENDLESS, (struct rules){.difficulty = NORMAL}, 1);
    for (int i = 0; i < SAVE_COUNT; i++)
        REQUIRE(save_write(&storage, &(struct save_handle){}, campaign, 0));
    for (int i = 0; i < RUN_COUNT; i++) {
        char player[16];
        snprintf(player, sizeof player, "p%d", i % 97);
        campaign->match_config.id = 2 * (uint64_t)i + 1;
        campaign->world.players[0].score = i * 7919 % 50000;
        run_leaderboard_record(&storage, campaign, player);
    }
    for (int i = 0; i < SCORE_COUNT; i++) {
        struct score score = {.duration_ticks = 1000 + i, .points = i};
        snprintf(score.level_checksum, sizeof score.level_checksum, "%08x", (unsigned)i / 4);
        snprintf(score.title, sizeof score.title, "Level %d", i / 4);
        snprintf(score.player_name, sizeof score.player_name, "p%d", i % 97);
        score_table_add(&storage, &score);
    }
    campaign_free(campaign);
    storage_free(&storage);
}

static void benchmark_lobby(void)
{
    struct pty_session *sessions[MATCH_COUNT];
    char argument_text[48];
    for (int i = 0; i < MATCH_COUNT; i++) {
        snprintf(argument_text, sizeof argument_text, "--deathmatch=m%d --fps 1", i);
        sessions[i] = launch_game(argument_text, (struct terminal_model){});
        REQUIRE(pty_wait_for_text(sessions[i], "AMMO"));
    }
    benchmark_page("Play together, with 30 matches", DOWN DOWN DOWN DOWN, "Deathmatch: ");
    benchmark_command("--matches, with 30 matches", "$RAYKEEP --matches");
    for (int i = 0; i < MATCH_COUNT; i++) {
        snprintf(argument_text, sizeof argument_text, "m%d", i);
        pty_free(sessions[i]);
        kill(find_server_process(argument_text), SIGKILL);
    }
}

static void benchmark_large_map_join(void)
{
    struct file_buffer large_map = generate_map((struct generator_parameters){1, 1024, 1024, 1});
    write_file("large.map", large_map.text);
    file_buffer_free(&large_map);
    struct pty_session *session =
        launch_game("--deathmatch=large large.map", (struct terminal_model){});
    REQUIRE(pty_wait_for_text(session, "AMMO"));
    double samples[SAMPLE_COUNT];
    for (int i = 0; i < SAMPLE_COUNT; i++)
        samples[i] = measure_time_to_first_frame("--deathmatch=large", nullptr);
    printf("%-44s %7.0f ms\n", "joining a match on 1024x1024",
           1000 * compute_percentile(samples, SAMPLE_COUNT, 50));
    pty_free(session);
    kill(find_server_process("large"), SIGKILL);
}

void benchmark_menus(void)
{
    const char *output = nullptr;
    run_shell(&output, "rm -rf raykeep");
    populate_storage();
    printf("\n%-44s %7.0f ms\n", "Title screen, with 50 saves",
           1000 * measure_time_to_first_frame("--seed 1", nullptr));
    benchmark_page("Continue, with 50 saves", "", "Enter plays");
    benchmark_page("Best times, with 2,000 scores", "\033[A\033[A\r", "Level 499");
    benchmark_page("Runs, with 10,000 runs", "\033[A\033[A\r" DOWN, "still alive");
    benchmark_command("--scores, with all these records", "$RAYKEEP --scores");
    benchmark_lobby();
    benchmark_large_map_join();
    run_shell(&output, "rm -rf raykeep");
}
