// Tests the recording and ranking of roguelike runs.
#include "storage/run_leaderboard.h"
#include "base/unique_id.h"
#include "campaign/roguelike.h"
#include "support/campaign_fixtures.h"
#include "support/suites.h"

// Records a run that is lost at level `depth`: a daily run, or an endless run if `day_number` is 0.
static void record_run(struct storage *storage, const char *player_name, int day_number, int depth)
{
    campaign_free(test_campaign);
    test_campaign = day_number ? create_daily_run(day_number)
                               : campaign_create_builtin(CAMPAIGN_ENDLESS,
                                                         (struct rules){.difficulty = HARD}, 1);
    test_campaign->match_config.id = generate_unique_id();
    for (;; campaign_resume_play(test_campaign, 0)) {
        test_campaign->world.outcome =
            test_campaign->level_index + 1 < depth ? OUTCOME_WON : OUTCOME_LOST;
        run_leaderboard_record(storage, test_campaign, player_name);
        if (campaign_is_finished(test_campaign))
            return;
    }
}

START_TEST(test_leaderboard_has_one_row_per_run_and_ranks_first_daily_attempt)
{
    struct storage storage;
    storage_init(&storage, "", false);
    record_run(&storage, "ann", 0, 2);
    record_run(&storage, "ann", 0, 4);
    record_run(&storage, "ann", TEST_DAY_NUMBER - 1, 1);
    record_run(&storage, "ann", TEST_DAY_NUMBER, 2);
    record_run(&storage, "bob", TEST_DAY_NUMBER, 3);
    const char *output = nullptr;
    run_shell(&output, "printf 'run player=cy depth=9 i' >>raykeep/runs"); // a truncated line
    record_run(&storage, "ann", TEST_DAY_NUMBER, 5);
    struct run_leaderboard leaderboard = run_leaderboard_read(&storage);
    ck_assert_int_eq(run_leaderboard_get_rank(&leaderboard, test_campaign), 0);
    run_leaderboard_free(&leaderboard);
    storage_free(&storage);
    run_shell(&output,
              "$RAYKEEP --scores | grep -v depth | sed -E '1d; s/^ *([0-9]+) +[0-9]+ /\\1/'");
    ck_assert_str_eq(output, "Daily run, 2027-01-04\n3 bob\n2 ann\nDaily run, 2027-01-03\n1 "
                             "ann\nEndless run (hard)\n4 ann\n2 ann\n");
}

TEST_SUITE(run_leaderboard)
{
    tcase_add_test(tests, test_leaderboard_has_one_row_per_run_and_ranks_first_daily_attempt);
}
