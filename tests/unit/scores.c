// Tests the score table: merging, medals and concurrent writers.
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/settings.h"
#include "storage/scores.h"
#include "support/storage_fixture.h"
#include "support/suites.h"

static void add_score(struct storage *storage, const char *player_name, int duration_ticks)
{
    struct score score = {.level_checksum = "a",
                          .title = "A",
                          .difficulty = NORMAL,
                          .duration_ticks = duration_ticks,
                          .points = 10};
    snprintf(score.player_name, sizeof score.player_name, "%s", player_name);
    score_table_add(storage, &score);
}

START_TEST(test_corrupt_score_table_is_preserved_and_fallback_is_used)
{
    const char *output = nullptr;
    run_shell(&output, "mkdir raykeep; echo invalid >raykeep/scores");
    add_score(reset_test_storage(), "ann", 900);
    ASSERT_CONTAINS(test_storage.error_message, "scores is damaged");
    run_shell(&output, "cat raykeep/scores; rm raykeep/scores; $RAYKEEP --scores");
    ASSERT_CONTAINS(output, "invalid\nA (normal)");
}

START_TEST(test_best_time_and_score_are_stored_per_difficulty)
{
    static const struct score results[] = {{"a", "A", "ann", NORMAL, 900, 10, "", 0, ""},
                                           {"b", "B", "ann", NORMAL, 50, 1, "", 0, ""},
                                           {"a", "A", "bob", NORMAL, 800, 5, "", 0, ""},
                                           {"a", "A", "ann", NORMAL, 700, 2, "", 0, ""},
                                           {"a", "A", "ann", HARD, 999, 0, "", 0, ""},
                                           {"a", "A", "bob", NORMAL, 950, 70, "", 0, ""}};
    for (int i = 0; i < COUNT_OF(results); i++)
        score_table_add(reset_test_storage(), &results[i]);
    const char *output = nullptr;
    ck_assert_int_eq(run_shell(&output, "$RAYKEEP --scores | tr -s ' '"), 0);
    ck_assert_str_eq(
        output,
        "A (normal)\n 0:11 10 ann\n 0:13 70 bob\nB (normal)\n 0:00 1 ann\nA (hard)\n 0:16 0 ann\n");
}

START_TEST(test_duplicate_map_titles_are_disambiguated)
{
    static const struct score results[] = {{"aa", "Vault", "ann", NORMAL, 60, 1, "one.map", 0, ""},
                                           {"bb", "Vault", "ann", NORMAL, 60, 1, "two.map", 0, ""},
                                           {"cc", "Vault", "ann", NORMAL, 60, 1, "two.map", 0, ""},
                                           {"dd", "Other", "ann", NORMAL, 60, 1, "two.map", 0, ""}};
    for (int i = 0; i < COUNT_OF(results); i++)
        score_table_add(reset_test_storage(), &results[i]);
    const char *output = nullptr;
    run_shell(&output, "$RAYKEEP --scores | grep -v ann");
    ck_assert_str_eq(
        output,
        "Vault (normal, one.map)\nVault (normal, bb)\nVault (normal, cc)\nOther (normal)\n");
}

static const struct map *load_named_map(const char *name)
{
    struct pack pack = {};
    ck_assert(catalog_load_named(&pack, name, (struct parse_options){}, &(struct diagnostics){}));
    campaign_free(test_campaign);
    test_campaign =
        campaign_create(CAMPAIGN_MAPS, (struct rules){.difficulty = NORMAL}, 1, pack, 0);
    return campaign_get_map(test_campaign);
}

// Returns the medals of the player "ann", or -1 if she has not completed `map`. Frees `scores`.
static int get_medals(struct score_table scores, const struct map *map)
{
    unsigned medals = 0;
    const bool is_finished = score_table_find_medals(&scores, "ann", map, &medals);
    score_table_free(&scores);
    return is_finished ? (int)medals : -1;
}

static void record_par_score(void)
{
    test_campaign->world.tick = 1;
    const struct score score = make_score(test_campaign, "ann");
    score_table_add(reset_test_storage(), &score);
}

START_TEST(test_user_map_cannot_earn_builtin_medals)
{
    static const char *const paths[] = {"mine.map", "gatehouse.map", "gatehouse"};
    write_file(paths[_i], "title: The Gatehouse\npar: 9:00\n#>X\n");
    const struct map *map = load_named_map(paths[_i]);
    record_par_score();
    ck_assert_int_eq(get_medals(score_table_read(&test_storage), map), 1 << MEDAL_PAR);
    unlink(paths[_i]);
    ck_assert_int_eq(get_medals(score_table_read(&test_storage), load_named_map("gatehouse")), -1);
}

START_TEST(test_builtin_medals_persist_across_map_revisions)
{
    load_named_map("gatehouse");
    record_par_score();
    const struct map revised_map = {
        .name = (char[]){"gatehouse"}, .checksum = 1, .level.title = (char[]){"New"}};
    ck_assert_int_eq(get_medals(score_table_read(&test_storage), &revised_map), 1 << MEDAL_PAR);
}

START_TEST(test_legacy_scores_are_matched_to_builtin_levels_by_checksum)
{
    static const struct {
        const char *line;
        int version, expected_medals;
    } cases[] = {
        {"1e444884 hard ann 150 1100 The Gatehouse", 1, 0},
        {"12345678 hard ann 150 1100 The Gatehouse", 1, -1},
        {"score level=1e444884 player=ann ticks=9", 2, 0},
        {"score level=7f422bbc player=ann ticks=9 medals=par", 3, 1 << MEDAL_PAR},
        {"score level=12345678 player=ann ticks=9 file=gatehouse medals=par", 3, -1},
        {"score level=7f422bbc player=ann ticks=9 medals=par", 4, -1},
    };
    ck_assert_int_eq(get_medals(score_table_parse(make_span(cases[_i].line), cases[_i].version),
                                load_named_map("gatehouse")),
                     cases[_i].expected_medals);
}

// Stored scores refer to these IDs.
START_TEST(test_builtin_level_ids_are_stable)
{
    static const char *const ids[] = {"castle",    "cloister",  "crypt",    "forge",
                                      "gatehouse", "library",   "magazine", "moonwell",
                                      "ossuary",   "oubliette", "stacks",   "throne"};
    for (int i = 0; i < COUNT_OF(ids); i++)
        ck_assert_pstr_eq(catalog_get_builtin_id(load_named_map(ids[i])), ids[i]);
    for (int i = 0; i < builtin_map_count; i++)
        ck_assert_uint_le(strlen(builtin_maps[i].name), MAX_BUILTIN_ID_LENGTH);
}

START_TEST(test_held_lock_does_not_block_writers_or_lose_scores)
{
    const char *output = nullptr;
    add_score(reset_test_storage(), "ann", 900);
    const int lock_descriptor = open("raykeep/lock", O_RDWR);
    ck_assert_int_eq(
        fcntl(lock_descriptor, F_SETLK, &(struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET}),
        0);
    if (fork() == 0) {
        add_score(&test_storage, "bob", 800);
        save_setting(&test_storage, SETTING_BELL, true);
        _exit(!save_write(&test_storage, &test_save, create_test_campaign("#>.#"), 0));
    }
    int status = -1;
    wait(&status);
    ck_assert(status == 0 && count_stored_saves() == 1);
    run_shell(&output, "$RAYKEEP --scores");
    ASSERT_CONTAINS(output, "bob");
    close(lock_descriptor);
    add_score(&test_storage, "cy", 700);
    run_shell(&output, "rmdir raykeep/results && grep -c ^score raykeep/scores");
    ck_assert_str_eq(output, "3\n");
}

START_TEST(test_concurrent_writers_lose_no_scores)
{
    for (int i = 0; i < 50; i++) {
        if (fork() == 0) {
            struct score score = {"a", "A", "", NORMAL, 100 + i, i, "", 0, ""};
            snprintf(score.player_name, sizeof score.player_name, "p%d", i);
            score_table_add(reset_test_storage(), &score);
            _exit(0);
        }
    }
    while (wait(nullptr) > 0) {
    }
    struct score_table scores = score_table_read(reset_test_storage());
    ck_assert_int_eq(scores.count, 50);
    score_table_free(&scores);
}

START_TEST(test_time_from_release_2_is_not_ranked_against_the_rebuilt_level)
{
    struct score_table old_scores =
        score_table_parse(make_span("score level=7f422bbc difficulty=normal player=ann ticks=60 "
                                    "title=Gatehouse medals=par\n"),
                          3);
    score_table_add(reset_test_storage(), &old_scores.items[0]);
    score_table_free(&old_scores);
    test_campaign =
        campaign_create_builtin(CAMPAIGN_EPISODE, (struct rules){.difficulty = NORMAL}, 1);
    run_ticks(&test_campaign->world, (struct command){}, 100);
    const struct score score = make_score(test_campaign, "bob");
    ck_assert_int_eq(score_table_add(&test_storage, &score).duration_ticks, 0);
    struct score_table scores = score_table_read(&test_storage);
    char name[LEVEL_NAME_SIZE];
    score_table_format_level_name(&scores, &scores.items[0], name);
    ck_assert_str_eq(name, "Gatehouse (normal, earlier version)");
    score_table_format_level_name(&scores, &scores.items[1], name);
    ck_assert_str_eq(name, "The Gatehouse (normal)");
    unsigned medals = 0;
    ck_assert(score_table_find_medals(&scores, "ann", campaign_get_map(test_campaign), &medals));
    ck_assert_uint_eq(medals, 1U << MEDAL_PAR);
    score_table_free(&scores);
}

TEST_SUITE(scores)
{
    tcase_add_test(tests, test_corrupt_score_table_is_preserved_and_fallback_is_used);
    tcase_add_test(tests, test_best_time_and_score_are_stored_per_difficulty);
    tcase_add_test(tests, test_duplicate_map_titles_are_disambiguated);
    tcase_add_loop_test(tests, test_user_map_cannot_earn_builtin_medals, 0, 3);
    tcase_add_test(tests, test_builtin_medals_persist_across_map_revisions);
    tcase_add_loop_test(tests, test_legacy_scores_are_matched_to_builtin_levels_by_checksum, 0, 6);
    tcase_add_test(tests, test_builtin_level_ids_are_stable);
    tcase_add_test(tests, test_held_lock_does_not_block_writers_or_lose_scores);
    tcase_add_test(tests, test_concurrent_writers_lose_no_scores);
    tcase_add_test(tests, test_time_from_release_2_is_not_ranked_against_the_rebuilt_level);
}
