// Tests saved games: ownership, ordering and recovery from failures.
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "support/storage_fixture.h"
#include "support/suites.h"

static void create_and_save_game(const char *map)
{
    create_test_world(map);
    reset_test_storage();
    test_save = (struct save_handle){};
    ck_assert(write_test_save());
}

START_TEST(test_save_preserves_parsed_level_without_source_text)
{
    static const char *const maps[] = {
        "title: 100% odd\ttitle\nbriefing: \xc3\xa9 = x\npar: 1:05\npalette: crypt\nfloor: 0,0,0\n"
        "legend: ? = note Hi there\nlegend: k = knight west ambush hard patrol\n"
        " 23456789\n#^?k=.O.oX\n####T####\n",
        "int map[2][3] = {{1, 0, 12}, {1, 0, 1}};"};
    create_and_save_game(maps[_i]);
    struct campaign *original_campaign = create_test_campaign(maps[_i]);
    ck_assert(resume_save_at_index(0));
    const struct level *a = original_campaign->world.level;
    const struct level *b = test_campaign->world.level;
    ck_assert(a->tiles.width == b->tiles.width &&
              tile_grid_get_area(&a->tiles) == tile_grid_get_area(&b->tiles));
    ck_assert_mem_eq(a->tiles.data, b->tiles.data, tile_grid_get_area(&a->tiles));
    ck_assert_pstr_eq(a->title, b->title);
    ck_assert_pstr_eq(a->briefing, b->briefing);
    ck_assert_pstr_eq(a->note_count ? a->notes[0] : nullptr, b->note_count ? b->notes[0] : nullptr);
    ck_assert(a->par_seconds == b->par_seconds && a->theme == b->theme &&
              a->floor_rgb == b->floor_rgb && a->ceiling_rgb == b->ceiling_rgb);
    original_campaign->rules.difficulty = test_campaign->rules.difficulty = HARD;
    campaign_retry_level(original_campaign);
    campaign_retry_level(test_campaign);
    assert_snapshots_equal(original_campaign, test_campaign);
    campaign_free(original_campaign);
    const char *output = nullptr;
    ck_assert_int_eq(run_shell(&output, "grep -rE 'legend|int map' raykeep"), 1);
}

START_TEST(test_stale_handle_cannot_write_remove_or_reorder_save)
{
    create_and_save_game("#>..#");
    struct save_handle stale_handle = test_save;
    ck_assert(!save_is_taken_over(&test_storage, &stale_handle) && resume_save_at_index(0) &&
              save_is_taken_over(&test_storage, &stale_handle));
    run_ticks(&test_campaign->world, (struct command){}, 5);
    ck_assert(write_test_save());
    run_ticks(&test_campaign->world, (struct command){}, 5);
    ck_assert(!save_write(&test_storage, &stale_handle, test_campaign, 0));
    save_mark_as_latest(&test_storage, &stale_handle);
    save_remove(&test_storage, &stale_handle);
    ck_assert(count_stored_saves() == 1 && resume_save_at_index(0) &&
              test_campaign->world.tick == 5);
    save_remove(&test_storage, &test_save); // as when the campaign is won
    ck_assert(!save_write(&test_storage, &stale_handle, test_campaign, 0) &&
              count_stored_saves() == 0);
}

START_TEST(test_externally_deleted_save_is_recreated)
{
    const char *output = nullptr;
    create_and_save_game("#>..#");
    run_shell(&output, _i ? "rm -r raykeep" : "rm raykeep/games/*/*");
    ck_assert(!save_is_taken_over(&test_storage, &test_save) && write_test_save() &&
              resume_save_at_index(0));
}

START_TEST(test_save_ownership_and_order_ignore_timestamps)
{
    const char *output = nullptr;
    create_and_save_game("#>..#");
    struct save_handle first_handle = test_save;
    create_and_save_game("#>...#");
    ck_assert(save_write(&test_storage, &test_save, test_campaign, time(nullptr) + 3600));
    run_shell(&output, "touch -t 203701010000 raykeep/games/2-* raykeep/games/2-*/*");
    run_ticks(&test_campaign->world, (struct command){}, 5);
    ck_assert(save_write(&test_storage, &test_save, test_campaign, time(nullptr) + 3600));
    save_mark_as_latest(&test_storage, &first_handle);
    ck_assert(resume_save_at_index(0) && test_campaign->world.tiles.width == 5 &&
              resume_save_at_index(1) && test_campaign->world.tick == 5);
}

START_TEST(test_new_saves_never_delete_old_saves)
{
    constexpr int SAVE_COUNT = 110;
    for (int i = 0; i < SAVE_COUNT; i++) {
        create_test_world("#>..#");
        test_campaign->world.tick = i;
        ck_assert(save_write(reset_test_storage(), &(struct save_handle){}, test_campaign, 0));
    }
    ck_assert_int_eq(count_stored_saves(), SAVE_COUNT);
    ck_assert(resume_save_at_index(SAVE_COUNT - 1) && test_campaign->world.tick == 0);
}

START_TEST(test_endless_run_stores_only_current_map)
{
    const char *output = nullptr;
    test_campaign =
        campaign_create_builtin(CAMPAIGN_ENDLESS, (struct rules){.difficulty = EASY}, 4);
    reset_test_storage();
    ck_assert(write_test_save());
    campaign_advance_level(test_campaign);
    const int width = test_campaign->world.tiles.width;
    ck_assert(write_test_save() && resume_save_at_index(0) &&
              test_campaign->world.tiles.width == width);
    run_shell(&output, "ls raykeep/games/*");
    ck_assert_str_eq(output, "maps-1\nsave\n");
}

START_TEST(test_corrupt_or_newer_file_is_reported_and_preserved)
{
    static const char *const corruptions[][2] = {
        {"sed 's/ /  /2'", "is damaged"},
        {"head -c 100", "is damaged"},
        {"true", "is damaged"},
        {"sed '1s/ [0-9]*$/ 99/'", "is from a newer raykeep"}};
    const char *output = nullptr;
    const char *file_name = _i % 2 ? "save" : "maps-0";
    create_and_save_game("#>..#");
    run_shell(&output, "file=$(echo raykeep/games/*/%s); %s <$file >corrupted; cp corrupted $file",
              file_name, corruptions[_i / 2][0]);
    ck_assert(!resume_save_at_index(0));
    ASSERT_CONTAINS(test_storage.error_message, corruptions[_i / 2][1]);
    const struct save_handle corrupted_handle = test_save;
    create_and_save_game("#>...#");
    ck_assert(resume_save_at_index(0) && test_campaign->world.tiles.width == 6);
    ck_assert_int_eq(run_shell(&output, "cmp corrupted raykeep/games/%d-*/%s",
                               corrupted_handle.sequence_number, file_name),
                     0);
}

START_TEST(test_write_failure_preserves_previous_save)
{
    create_and_save_game("#>..#");
    const pid_t child_pid = fork();
    if (child_pid == 0) {
        run_ticks(&test_campaign->world, (struct command){}, 5);
        signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, 100});
        _exit(!write_test_save() && strstr(test_storage.error_message, "cannot save") ? 0 : 1);
    }
    int status = -1;
    waitpid(child_pid, &status, 0);
    ck_assert(status == 0 && resume_save_at_index(0) && test_campaign->world.tick == 0);
}

START_TEST(test_killed_concurrent_writers_leave_valid_save)
{
    create_and_save_game("#>..#");
    for (long iteration = 0; iteration < 20; iteration++) {
        pid_t child_pids[2];
        for (int i = 0; i < 2; i++)
            if ((child_pids[i] = fork()) == 0)
                for (;;
                     run_ticks(&test_campaign->world, (struct command){.turn = encode_turn(i)}, 1))
                    write_test_save();
        nanosleep(&(struct timespec){0, 300000 * iteration}, nullptr);
        for (int i = 0; i < 2; i++) {
            kill(child_pids[i], SIGKILL);
            waitpid(child_pids[i], nullptr, 0);
        }
        ck_assert(resume_save_at_index(0) && !test_storage.error_message[0]);
    }
}

START_TEST(test_resuming_after_death_restarts_level_with_full_health)
{
    struct world *world = create_test_world("#>.C#");
    test_campaign->members[0].inventory.health = world->entities[0].health = 1;
    run_ticks(world, (struct command){}, 60 * TICK_RATE);
    ck_assert(world->outcome == OUTCOME_LOST &&
              save_write(reset_test_storage(), &test_save, test_campaign, 0) &&
              resume_save_at_index(0));
    ck_assert(test_campaign->world.outcome == OUTCOME_PLAYING &&
              get_player_entity(&test_campaign->world, 0)->health == MAX_HEALTH);
}

TEST_SUITE(saves)
{
    tcase_add_loop_test(tests, test_save_preserves_parsed_level_without_source_text, 0, 2);
    tcase_add_test(tests, test_stale_handle_cannot_write_remove_or_reorder_save);
    tcase_add_loop_test(tests, test_externally_deleted_save_is_recreated, 0, 2);
    tcase_add_test(tests, test_save_ownership_and_order_ignore_timestamps);
    tcase_add_test(tests, test_new_saves_never_delete_old_saves);
    tcase_add_test(tests, test_endless_run_stores_only_current_map);
    tcase_add_loop_test(tests, test_corrupt_or_newer_file_is_reported_and_preserved, 0, 8);
    tcase_add_test(tests, test_write_failure_preserves_previous_save);
    tcase_add_test(tests, test_killed_concurrent_writers_leave_valid_save);
    tcase_add_test(tests, test_resuming_after_death_restarts_level_with_full_health);
}
