// Tests the autopilot on built-in and generated levels.
#include "campaign/roguelike.h"
#include "map/generate.h"
#include "support/autopilot_runner.h"
#include "support/suites.h"

START_TEST(test_autopilot_finishes_episode_on_every_difficulty)
{
    const char *output = nullptr;
    ck_assert_int_eq(run_shell(&output, "$RAYKEEP --autopilot --headless --difficulty %s --seed %d",
                               difficulty_names[_i % DIFFICULTY_COUNT], _i),
                     0);
    ASSERT_CONTAINS(output, "throne: reached the exit");
    ASSERT_NOT_CONTAINS(output, "magazine");
}

static const struct handicap no_handicap = {};

// Returns true if the autopilot wins the level of `test_campaign` within three attempts.
static bool run_until_won(void)
{
    while (run_autopilot(&test_campaign->world, no_handicap) == OUTCOME_LOST &&
           test_campaign->failed_attempts < 2)
        campaign_retry_level(test_campaign);
    return test_campaign->world.outcome == OUTCOME_WON;
}

START_TEST(test_every_level_is_winnable_with_starting_inventory)
{
    char *map = read_builtin_map_text(_i);
    create_test_world(map);
    ck_assert(run_until_won());
    free(map);
}

START_TEST(test_autopilot_wins_generated_levels_and_default_size_takes_over_35_seconds)
{
    for (uint64_t seed = 0; seed < 50; seed++) {
        struct file_buffer source = generate_map(
            _i ? (struct generator_parameters){seed, DEFAULT_GENERATED_WIDTH,
                                               DEFAULT_GENERATED_HEIGHT, 1}
               : (struct generator_parameters){seed, 24 + (int)(seed % 40),
                                               24 + (int)(seed * 3 % 30), (int)(seed % 3)});
        create_test_world(source.text);
        ck_assert_msg(run_until_won() && (!_i || test_campaign->world.tick > 35 * TICK_RATE),
                      "seed %d: the level was not won, or was won in 35 seconds or less",
                      (int)seed);
        file_buffer_free(&source);
    }
}

START_TEST(test_endless_run_enemy_count_increases)
{
    test_campaign =
        campaign_create_builtin(CAMPAIGN_ENDLESS, (struct rules){.difficulty = EASY}, 5);
    const int initial_enemy_count = test_campaign->world.total.kill_count;
    for (int level_index = 0; level_index < 6; level_index++) {
        ck_assert_int_eq(run_autopilot(&test_campaign->world, no_handicap), OUTCOME_WON);
        ck_assert(!campaign_is_finished(test_campaign));
        campaign_resume_play(test_campaign, 0);
    }
    ck_assert_int_gt(test_campaign->world.total.kill_count / 2, initial_enemy_count);
}

START_TEST(test_handicapped_autopilot_death_rate_depends_on_difficulty)
{
    constexpr int EPISODE_COUNT = 5;
    const struct autopilot_statistics easy =
        run_autopilot_episodes(EASY, human_handicap, EPISODE_COUNT, nullptr);
    const struct autopilot_statistics hard =
        run_autopilot_episodes(HARD, human_handicap, EPISODE_COUNT, nullptr);
    ck_assert_msg(easy.death_count <= 1 && hard.death_count >= EPISODE_COUNT,
                  "death counts are out of range: %d on easy, %d on hard", easy.death_count,
                  hard.death_count);
    ck_assert(easy.stall_count + hard.stall_count == 0 && hard.total_ammo < easy.total_ammo / 2);
}

START_TEST(test_autopilot_unlocks_exit_path_and_stops_if_none_exists)
{
    static const char *const maps[] = {
        "#######\n###...X\n#>=...#\n#######\n", "#######\nJ..>M.X\n#######\n",
        "legend: t = tripwire\n#######\n#t.>M.X\n#######\n",
        "legend: k = guard ambush with iron-key\n########\n#kD.>I.X\n########\n", "#>...R..X"};
    for (int i = 0; i < COUNT_OF(maps); i++)
        ck_assert_msg(run_autopilot(create_test_world(maps[i]), no_handicap) == OUTCOME_WON,
                      "the autopilot did not win this map:\n%s", maps[i]);
    ck_assert_int_eq(run_autopilot(create_test_world("#>.#X"), no_handicap), OUTCOME_PLAYING);
}

START_TEST(test_autopilot_dodges_bolts_without_ammo)
{
    struct world *world =
        create_test_world("#.5.......#\n#.5.......#\n#>5......Y#\n#.5.......#\n#.5.......#\n");
    world->players[0].ammo = 0;
    run_autopilot(world, no_handicap);
    int bolt_count = 0;
    int hit_count = 0;
    for (struct event_iterator recent = iterate_recent_events(world, world->tick);
         get_next_event(&recent);) {
        bolt_count += recent.event->kind == EVENT_ATTACK;
        hit_count += recent.event->kind == EVENT_DAMAGE;
    }
    ck_assert_msg(bolt_count > 40 && hit_count < bolt_count / 20,
                  "%d of %d bolts hit; expected under 5%% of more than 40", hit_count, bolt_count);
}

// With this seed, an enemy is visible past a corner that a shell would hit.
START_TEST(test_autopilot_does_not_stall_when_mortar_shot_is_unsafe)
{
    test_campaign =
        campaign_create_builtin(CAMPAIGN_ENDLESS, (struct rules){.difficulty = EASY}, 36000);
    while (run_autopilot(&test_campaign->world, human_handicap) == OUTCOME_WON &&
           test_campaign->level_index < 10)
        campaign_resume_play(test_campaign, 0);
    ck_assert_int_ne(test_campaign->world.outcome, OUTCOME_PLAYING);
}

TEST_SUITE(autopilot)
{
    tcase_add_loop_test(tests, test_autopilot_finishes_episode_on_every_difficulty, 0, 6);
    tcase_add_loop_test(tests, test_every_level_is_winnable_with_starting_inventory, 0,
                        count_builtin_maps(EPISODE_PACK));
    tcase_add_loop_test(
        tests, test_autopilot_wins_generated_levels_and_default_size_takes_over_35_seconds, 0, 2);
    tcase_add_test(tests, test_endless_run_enemy_count_increases);
    tcase_add_test(tests, test_handicapped_autopilot_death_rate_depends_on_difficulty);
    tcase_add_test(tests, test_autopilot_unlocks_exit_path_and_stops_if_none_exists);
    tcase_add_test(tests, test_autopilot_dodges_bolts_without_ammo);
    tcase_add_test(tests, test_autopilot_does_not_stall_when_mortar_shot_is_unsafe);
}
