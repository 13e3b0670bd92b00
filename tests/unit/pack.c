// Tests the loading of directories and multi-level files, and the identity of their maps.
#include <sys/stat.h>

#include "storage/scores.h"
#include "support/campaign_fixtures.h"
#include "support/suites.h"

START_TEST(test_directory_loads_in_order_and_skips_non_map_files)
{
    const char *output = nullptr;
    mkdir("p", 0700);
    write_file("p/10.map", "#>..X\n");
    write_file("p/2.txt", TWO_LEVEL_MAP_TEXT);
    write_file("p/README.md", "Enjoy!\n");
    write_file("p/2.txt~", "junk");
    write_file("p/2.txt.BAK", "junk");
    write_file("p/#2.txt#", "junk");
    write_file("p/.hidden", "junk");
    ck_assert_int_eq(
        run_shell(&output, "mkdir p/old; $RAYKEEP --autopilot --headless p/ | cut -d ' ' -f 1,2"),
        0);
    ck_assert_str_eq(output, "p/2.txt#1: reached\np/2.txt#2: reached\np/10.map: reached\n");
}

START_TEST(test_non_map_file_in_directory_reports_hint)
{
    const char *output = nullptr;
    mkdir("p", 0700);
    write_file("p/1.map", "#>..X\n");
    write_file(_i ? "p/2.map" : "p/notes.txt", "More guards by the door, I think.\n");
    ck_assert_int_eq(run_shell(&output, "$RAYKEEP --check p"), 1);
    ck_assert((strstr(output, "p/notes.txt:1:1: warning: if this file is not a map") != nullptr) ==
              !_i);
    ASSERT_NOT_CONTAINS(output, "2.map:1:1: warning");
}

START_TEST(test_error_in_later_level_reports_file_line_number)
{
    const char *output = nullptr;
    write_file("p", TWO_LEVEL_MAP_TEXT "title: Three\n#>?X\n");
    ck_assert_int_eq(run_shell(&output, "$RAYKEEP --check p"), 1);
    ASSERT_CONTAINS(output, "p:10:3: error: unknown tile");
}

START_TEST(test_pack_enforces_level_limit)
{
    const char *output = nullptr;
    ck_assert_int_eq(
        run_shell(&output,
                  "for i in $(seq %d); do printf 'title: a\\n#>X\\n'; done >p; $RAYKEEP "
                  "--check p >/dev/null",
                  MAX_LEVELS + _i),
        _i);
    ck_assert((strstr(output, "over the limit of 1000 levels") != nullptr) == _i);
}

START_TEST(test_medals_are_not_shared_between_maps_with_equal_titles)
{
    create_test_world("title: One\n#>X\n");
    struct score score = make_score(test_campaign, "ann");
    const struct score_table scores = {&score, 1};
    unsigned medals = 0;
    ck_assert(score_table_find_medals(&scores, "ann", campaign_get_map(test_campaign), &medals));
    create_test_world("title: One\n#>.X\n");
    ck_assert(!score_table_find_medals(&scores, "ann", campaign_get_map(test_campaign), &medals));
}

START_TEST(test_concatenated_maps_may_each_have_a_byte_order_mark)
{
    struct pack pack = {};
    struct diagnostics diagnostics = {};
    write_file("p.txt",
               "\xef\xbb\xbftitle: One\n#>X\nfloor-heights:\n.11\n\xef\xbb\xbftitle: Two\n#>.X\n");
    ck_assert(pack_load(&pack, "p.txt", (struct parse_options){}, &diagnostics));
    ck_assert_int_eq(diagnostics.warning_count, 0);
    ck_assert_str_eq(map_get_title(pack.maps[pack.map_count - 1]), "Two");
    pack_free(&pack);
}

TEST_SUITE(pack)
{
    tcase_add_test(tests, test_concatenated_maps_may_each_have_a_byte_order_mark);
    tcase_add_test(tests, test_directory_loads_in_order_and_skips_non_map_files);
    tcase_add_loop_test(tests, test_non_map_file_in_directory_reports_hint, 0, 2);
    tcase_add_test(tests, test_error_in_later_level_reports_file_line_number);
    tcase_add_loop_test(tests, test_pack_enforces_level_limit, 0, 2);
    tcase_add_test(tests, test_medals_are_not_shared_between_maps_with_equal_titles);
}
