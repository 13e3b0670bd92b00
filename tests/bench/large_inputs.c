// Measures large maps, ticks with many actors, and saves.
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "bench.h"
#include "campaign/match.h"
#include "storage/saves.h"

static void benchmark_enemy_ticks(const char *label, int region_side)
{
    constexpr int SIDE_LENGTH = 512;
    constexpr int ENEMY_COUNT = 1000;
    constexpr int TICK_COUNT = 1200;
    char *map_text = generate_random_map(1, SIDE_LENGTH, 8, "#");
    for (int i = 0, placed_count = 0; placed_count < ENEMY_COUNT; i++) {
        const int offset = (SIDE_LENGTH - region_side) / 2;
        const int tile_index = (int)((long)i * 7919 % ((long)region_side * region_side));
        char *tile = &map_text[(offset + tile_index / region_side) * (SIDE_LENGTH + 1) + offset +
                               tile_index % region_side];
        if (*tile == '.')
            *tile = "GGHKYR"[placed_count++ % 6];
    }
    struct campaign *campaign = create_test_campaign(map_text);
    struct world *world = &campaign->world;
    for (int i = 1; i < world->actor_count; i++)
        world->entities[i].state = STATE_CHASE;

    double total_seconds = 0;
    double max_seconds = 0;
    for (int tick = 0; tick < TICK_COUNT; tick++) {
        world->entities[0].health = 1 << 20; // so that the player survives every tick
        const double start_time = get_cpu_seconds();
        run_ticks(world,
                  (struct command){
                      .forward = FULL_SPEED_PERCENT, .turn = encode_turn(0.4), .should_fire = true},
                  1);
        const double elapsed_seconds = get_cpu_seconds() - start_time;
        total_seconds += elapsed_seconds;
        max_seconds = fmax(max_seconds, elapsed_seconds);
    }
    printf("A tick with 1000 alerted enemies on 512x512, %s: mean %.0f us, worst %.0f us\n", label,
           1e6 * total_seconds / TICK_COUNT, 1e6 * max_seconds);
    campaign_free(campaign);
    free(map_text);
}

static void benchmark_bot_ticks(void)
{
    constexpr int TICK_COUNT = 4 * 60 * TICK_RATE;
    for (int arena_index = 0; arena_index < count_builtin_maps(ARENA_PACK); arena_index++) {
        struct match match;
        match_init(&match, campaign_create_builtin(
                               CAMPAIGN_EPISODE,
                               (struct rules){.difficulty = HARD, .mode = MODE_DEATHMATCH}, 1));
        match.campaign->match_config.min_players = MAX_PLAYERS;
        match.campaign->level_index = arena_index;
        campaign_start_level(match.campaign);
        const double start_time = get_cpu_seconds();
        for (int tick = 0; tick < TICK_COUNT; tick++)
            match_tick(&match);
        printf("A tick with 16 bots in %s: mean %.0f us\n", campaign_get_title(match.campaign),
               1e6 * (get_cpu_seconds() - start_time) / TICK_COUNT);
        match_free(&match);
    }
}

void benchmark_command(const char *label, const char *command)
{
    const char *output = nullptr;
    const double start_time = get_monotonic_time();
    run_shell(&output, "%s", command);
    printf("%-44s %7.0f ms\n", label, 1000 * (get_monotonic_time() - start_time));
}

static void benchmark_startup(const char *label, const char *arguments)
{
    double peak_megabytes = 0;
    const double seconds = measure_time_to_first_frame(arguments, &peak_megabytes);
    printf("%-44s %7.0f ms %5.0f MB\n", label, 1000 * seconds, peak_megabytes);
}

static void benchmark_save(const char *label, struct campaign *campaign)
{
    struct storage storage;
    storage_init(&storage, "bench", false);
    struct save_handle save = {};
    double milliseconds[2];
    for (int i = 0; i < COUNT_OF(milliseconds); i++) {
        const double start_time = get_monotonic_time();
        REQUIRE(save_write(&storage, &save, campaign, 0));
        milliseconds[i] = 1000 * (get_monotonic_time() - start_time);
    }
    printf("%-44s %7.1f ms, then %.1f ms\n", label, milliseconds[0], milliseconds[1]);
    storage_free(&storage);
    campaign_free(campaign);
}

void benchmark_large_inputs(void)
{
    putchar('\n');
    benchmark_bot_ticks();
    benchmark_enemy_ticks("dispersed", 500);
    benchmark_enemy_ticks("clustered", 60);
    putchar('\n');
    benchmark_command("--generate, 1024x1024", "$RAYKEEP --generate 1 --size 1024x1024 >large.map");
    benchmark_command("--generate, 4096x4096", "$RAYKEEP --generate 1 --size 4096x4096 >huge.map");

    // An open map with no start and a distant exit is the worst case for the loader.
    char *open_map = generate_random_map(1, MAX_MAP_SIDE, 10, "#");
    *strchr(open_map, '>') = '.';
    open_map[1] = 'X';
    write_file("open.map", open_map);
    free(open_map);
    const char *output = nullptr;
    run_shell(&output,
              "head -n 1024 open.map | cut -c -1024 >field.map; tr '#.X' 101 <open.map | sed "
              "'s/./&,/g' >open.csv");

    benchmark_command("--check, 4096x4096 generated", "$RAYKEEP --check huge.map");
    benchmark_command("--check, 4096x4096 open", "$RAYKEEP --check open.map");
    benchmark_command("rejecting /dev/zero", "$RAYKEEP /dev/zero");
    benchmark_command("the episode, --autopilot --headless", "$RAYKEEP --autopilot --headless");
    benchmark_startup("first frame, 1024x1024 generated", "large.map");
    benchmark_startup("first frame, 1024x1024 open", "field.map");
    benchmark_startup("first frame, 4096x4096 generated", "huge.map");
    benchmark_startup("first frame, 4096x4096 open", "open.map");
    benchmark_startup("first frame, 4096x4096 open, as CSV", "open.csv");
    benchmark_save(
        "saving the episode",
        campaign_create_builtin(CAMPAIGN_EPISODE, (struct rules){.difficulty = NORMAL}, 1));
    char *largest_map = read_file("huge.map");
    benchmark_save("saving 4096x4096 generated", create_test_campaign(largest_map));
    free(largest_map);
}
