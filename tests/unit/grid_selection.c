// Tests the selection of one grid in a file that has several.
#include "support/parse_cases.h"

// clang-format off
static const struct interpretation_case inference_cases[] = {
    {"floor = [[0,0,0,0,0],[0,2,2,2,0],[0,2,2,2,0],[0,0,0,0,0]]\nm = [[1,1,1,1,1],[1,0,0,2,1],[1,0,0,0,1],[1,1,1,1,1]]", BRICK_ROOM,
     "m:2:7: warning: the file has several grids; selected number 2; --grid accepts: 1 floor, 2 m\n"},
    {"wall_pixels = [[1,1,1,1,1,1],[1,0,0,0,0,1],[1,0,0,0,0,1],[1,0,0,0,0,1],[1,1,1,1,1,1]]\nm = [[1,1,1,1,1],[1,0,0,2,1],[1,0,0,0,1],[1,1,1,1,1]]", BRICK_ROOM, "number 2"},
    {"5 4\n1 1 1 1 1\n1 0 0 2 1\n1 0 0 0 1\n1 1 1 1 1\n\n3 3 3 3 3\n3 3 3 3 3\n3 3 3 3 3\n3 3 3 3 3\n", BRICK_ROOM, "ignored the rest of the file"},
    {"Level 1\n#####\n#@.2#\n#...#\n#####\nLevel 2\n######\n#@...#\n######\n", BRICK_ROOM, "--grid accepts: 1, 2 Level 2\n"},
};
// clang-format on

START_TEST(test_reports_inference_in_one_warning)
{
    assert_single_warning(&inference_cases[_i]);
}

// clang-format off
static const struct diagnostic_case diagnostic_cases[] = {
    {"m = [[1]*3,[1,0,1],[1,1,1]]", "m:1:13: warning: this row's length differs from the first row's"},
    {"floors = [[0,0,0,0],[0,7,7,0],[0,0,0,0]]", "error: no grid is a plausible level; --grid accepts: 1 floors"},
};
// clang-format on

START_TEST(test_reports_diagnostic_at_its_location)
{
    assert_diagnostic(&diagnostic_cases[_i]);
}

START_TEST(test_selects_grid_by_name_or_number)
{
    static const char text[] = "one = [[1,1,1],[1,0,1],[1,1,1]]\ntwo = [[2,2,2],[2,0,2],[2,2,2]]\n";
    ck_assert_str_eq(
        parse_test_map_with_options(text, (struct parse_options){.grid_name = "TWO"})->tile_string,
        "222/2.2/222/");
    ck_assert_str_eq(
        parse_test_map_with_options(text, (struct parse_options){.grid_name = "2"})->messages, "");
    ASSERT_CONTAINS(
        parse_test_map_with_options(text, (struct parse_options){.grid_name = "six"})->messages,
        "error: no grid has the name or number \"six\"; --grid accepts: 1 one, 2 two");
}

TEST_SUITE(grid_selection)
{
    tcase_add_loop_test(tests, test_reports_inference_in_one_warning, 0, COUNT_OF(inference_cases));
    tcase_add_loop_test(tests, test_reports_diagnostic_at_its_location, 0,
                        COUNT_OF(diagnostic_cases));
    tcase_add_test(tests, test_selects_grid_by_name_or_number);
}
