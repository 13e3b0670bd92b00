// Tests that the stored files of earlier releases load.
#include <sys/wait.h>
#include <unistd.h>

#include "campaign/roguelike.h"
#include "cli/settings.h"
#include "storage/migrate.h"
#include "storage/run_leaderboard.h"
#include "storage/scores.h"
#include "support/autopilot_runner.h"
#include "support/storage_fixture.h"
#include "support/suites.h"

// Copies the state directory of format `version` into the sandbox and migrates it. The fixtures of
// every version contain the same three saves, score and setting.
static void install_fixture_files(int version)
{
    const char *output = nullptr;
    ck_assert_int_eq(
        run_shell(&output,
                  "cp -R \"$SOURCE\"/tests/fixtures/version-%d raykeep && chmod -R u+w raykeep && "
                  "touch -ct 202601010000 raykeep/endless.save && touch -ct 202602010000 "
                  "raykeep/episode.save",
                  version),
        0);
    migrate_saves(reset_test_storage());
    ck_assert_str_eq(test_storage.error_message, "");
}

START_TEST(test_files_of_every_format_version_load)
{
    install_fixture_files(_i);
    ck_assert(count_stored_saves() == 3 && resume_save_at_index(0));
    const struct world *world = &test_campaign->world;
    ck_assert_str_eq(campaign_get_title(test_campaign), "Fixture");
    ck_assert(test_campaign->pack.map_count == 2 && test_campaign->rules.difficulty == HARD &&
              world->tick == 150);
    ck_assert(world->keys == GOLD_KEY && world->players[0].weapon == SCATTERGUN &&
              world->achieved_statistics.kill_count == 1);
    ck_assert(world->pushwalls[0].remaining_tile_count == 2 &&
              world->entities[1].state == STATE_DEAD && world->doors[0].key == GOLD_KEY);
    ck_assert_double_eq_tol(get_player_entity(world, 0)->position.x, 6.65, 1e-3);

    struct score_table scores = score_table_read(&test_storage);
    ck_assert(scores.count == 1 && scores.items[0].duration_ticks == 150 &&
              scores.items[0].difficulty == HARD);
    ck_assert_str_eq(scores.items[0].player_name, "ann");
    score_table_free(&scores);
    struct options options;
    options_init_defaults(&options);
    read_saved_settings(&test_storage, &options);
    ck_assert(options.settings[SETTING_STYLE] == STYLE_BLOCKS && !test_storage.error_message[0]);

    ck_assert(resume_save_at_index(1) && test_campaign->type == CAMPAIGN_EPISODE &&
              test_campaign->pack.map_count == 6);
    ck_assert(test_campaign->level_index == 1 &&
              test_campaign->world.achieved_statistics.kill_count == 7 &&
              test_campaign->world.players[0].score == 4100);
    ck_assert_str_eq(test_campaign->pack.maps[5]->level.title, "The Throne");
    ck_assert(resume_save_at_index(2) && test_campaign->type == CAMPAIGN_ENDLESS &&
              test_campaign->rules.difficulty == EASY);
    ck_assert(test_campaign->level_index == 2 &&
              get_player_entity(&test_campaign->world, 0)->health == 90);
}

START_TEST(test_concurrent_migration_converts_each_save_once_without_loss)
{
    const char *output = nullptr;
    run_shell(&output, "cp -R \"$SOURCE\"/tests/fixtures/version-1 raykeep; chmod -R u+w raykeep");
    for (int i = 0; i < 3; i++) {
        if (fork() == 0) {
            migrate_saves(reset_test_storage());
            _exit(0);
        }
    }
    while (wait(nullptr) > 0) {
    }
    ck_assert_int_eq(count_stored_saves(), 3);
    ck_assert_msg(
        run_shell(
            &output,
            "lines() { grep -hE '^(thing|door|seen|tile x)' \"$@\" | "
            "sed -E 's/( owner=start)? owner-id=[0-9a-f]+//' | sort; "
            "grep -hE '^(campaign|member|world|player|slider)' \"$@\" | sed "
            "'s/slider-//g' | tr ' ' '\\n' | "
            "grep = | grep -vE '^(restless|pusher-id=|id=|user=|mode|present|way)' | sort; }; "
            "lines \"$SOURCE\"/tests/fixtures/version-1/*.save >old; "
            "lines raykeep/games/*/save | diff old - && ! ls raykeep/*.save") == 0,
        "%s", output);
}

START_TEST(test_migrated_v1_episode_can_be_completed)
{
    install_fixture_files(1);
    ck_assert(resume_save_at_index(1));
    while (run_autopilot(&test_campaign->world, (struct handicap){}) != OUTCOME_PLAYING &&
           !campaign_is_finished(test_campaign) && test_campaign->failed_attempts < 5)
        campaign_resume_play(test_campaign, 0);
    ck_assert(campaign_is_finished(test_campaign));
    ck_assert_str_eq(campaign_get_title(test_campaign), "The Throne");
}

START_TEST(test_v3_daily_run_loads_with_perks_and_leaderboard_record)
{
    install_fixture_files(3);
    storage_free(&test_storage);
    storage_init(&test_storage, "ann", false);
    struct save_list saves = list_saves(&test_storage, 0, 1);
    test_campaign = save_resume(&test_storage, &saves.items[0].handle);
    save_list_free(&saves);
    int perk_count = 0;
    for (enum perk perk = 0; perk < PERMANENT_PERK_COUNT; perk++)
        perk_count += test_campaign->rules.perk_levels[perk];
    ck_assert(test_campaign->type == CAMPAIGN_DAILY && test_campaign->day_number == 20822 &&
              test_campaign->level_index == 2 && perk_count == 2);
    struct run_leaderboard leaderboard = run_leaderboard_read(&test_storage);
    ck_assert(leaderboard.count == 1 && leaderboard.records[0].depth == 3 &&
              run_leaderboard_get_rank(&leaderboard, test_campaign) == 1);
    run_leaderboard_free(&leaderboard);
}

START_TEST(test_v5_save_continues_a_flight_from_a_jump_pad)
{
    install_fixture_files(5);
    storage_free(&test_storage);
    storage_init(&test_storage, "ann", false);
    struct save_list saves = list_saves(&test_storage, 0, 1);
    test_campaign = save_resume(&test_storage, &saves.items[0].handle);
    save_list_free(&saves);
    struct world *world = &test_campaign->world;
    ck_assert(get_player_entity(world, 0)->flight_ticks == 20 && world->lifts[0].is_raised);
    run_ticks(world, (struct command){.forward = FULL_SPEED_PERCENT}, 3 * TICK_RATE);
    ck_assert_int_eq(world->outcome, OUTCOME_WON);
    ck_assert_double_eq(get_player_entity(world, 0)->z, 0.5);
}

TEST_SUITE(migrate)
{
    tcase_add_test(tests, test_v5_save_continues_a_flight_from_a_jump_pad);
    tcase_add_loop_test(tests, test_files_of_every_format_version_load, 1,
                        STORAGE_FORMAT_VERSION + 1);
    tcase_add_test(tests, test_concurrent_migration_converts_each_save_once_without_loss);
    tcase_add_test(tests, test_migrated_v1_episode_can_be_completed);
    tcase_add_test(tests, test_v3_daily_run_loads_with_perks_and_leaderboard_record);
}
