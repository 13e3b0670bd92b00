// Tests the errors of check_heights().
#include "support/parse_cases.h"

#define LEGEND "legend: p = jump-pad 7\nlegend: q = landing 7\nlegend: t = teleporter 7\n"

static const struct diagnostic_case error_cases[] = {
    {"#>..#\nfloor-heights:\n...8\nceiling-heights:\n...7\n",
     "m:5:4: error: this ceiling, at 7 units, is below its floor, at 8"},
    {"#>D.#\nfloor-heights:\n.8.8\nceiling-heights:\n..7\n", "m:5:3: error: this ceiling"},
    {"#>..#\nceiling-heights:\n.3\n",
     "m:1:2: error: this start has 3 units of headroom, and needs 4"},
    {"#>.G#\nfloor-heights:\n...4\nceiling-heights:\n...6\n",
     "m:1:4: error: this guard has 2 units"},
    {LEGEND "#>t#t#\nceiling-heights:\n....2\n", "m:4:5: error: this teleporter has 2 units"},
    {LEGEND "#>p.#\n",
     "m:4:3: error: this jump-pad has no landing; add a tile of kind \"landing 7\""},
    {LEGEND "#>pqq#\n", "m:4:5: error: a second landing with the number 7"},
    {LEGEND "#>t.#\n", "m:4:3: error: this is the only teleporter with the number 7"},
    {LEGEND "#>ttt#\n", "m:4:5: error: this is the third teleporter"},
    {LEGEND "#>p#q#\n", "m:4:3: error: the straight line from this jump-pad to its landing crosses "
                        "a wall, at grid row 1, column 4"},
    {LEGEND "#qDp>#\n", "crosses a door, at grid row 1, column 3"},
    {LEGEND ">p.\n.#q\n", "crosses a wall, at grid row 2, column 2"},
    {LEGEND "q...\n.#..\n>...\n....\n.p..\n#.#.\np#..\n", "m:10:1: error: the straight line"},
    {LEGEND "#>p.q#\nceiling-heights:\n...3\n", "a gap without headroom, at grid row 1, column 4"},
    {LEGEND "#>p.q#\nfloor-heights:\n...66\nceiling-heights:\n..8\n", "a gap without headroom"},
    {"legend: p = jump-pad 1000\n#>p#\n", "m:1:22: error: invalid trait \"1000\""},
};

START_TEST(test_inconsistent_map_reports_line_and_column)
{
    assert_diagnostic(&error_cases[_i]);
}

START_TEST(test_jump_passes_obstacles_and_adjacent_walls)
{
    ck_assert_str_eq(parse_test_map(LEGEND ">pU.##\n.#...q\n....#p\n")->messages, "");
}

START_TEST(test_top_of_wall_is_not_a_floor)
{
    ck_assert_str_eq(parse_test_map("#>#\nfloor-heights:\nz.z\nceiling-heights:\n444\n")->messages,
                     "");
}

TEST_SUITE(height_checks)
{
    tcase_add_loop_test(tests, test_inconsistent_map_reports_line_and_column, 0,
                        COUNT_OF(error_cases));
    tcase_add_test(tests, test_jump_passes_obstacles_and_adjacent_walls);
    tcase_add_test(tests, test_top_of_wall_is_not_a_floor);
}
