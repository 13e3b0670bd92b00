// Tests the warnings about rare numbers that may be doors or the start.
#include "support/parse_cases.h"

#define DOOR_CSV "1,1,1,1,1,1,1\n1,0,0,0,1,0,1\n1,0,0,0,64,0,1\n1,1,1,1,1,1,1\n"
#define START_CSV "1,1,1,1,1\n1,0,0,0,1\n1,7,0,0,1\n1,1,1,1,1\n"

// clang-format off
static const struct interpretation_case interpretation_cases[] = {
    {DOOR_CSV, "1111111/1...1.1/1...1.1/1111111/", "m:3:9: warning: 64 is read as a wall, but it is the only connection between two regions; if it is a door, begin the file with \"legend: 64 = door\""},
    {"legend: 64 = door\n" DOOR_CSV, "1111111/1...1.1/1...D.1/1111111/", nullptr},
    {START_CSV, "11111/1...1/17..1/11111/", "m:3:3: warning: 7 is read as a wall, but it occurs once and the map has no start; if it is a start, begin the file with \"legend: 7 = start\""},
    {"legend: 7 = start\n5 4\n" START_CSV, EMPTY_ROOM, nullptr},
    {"legend: 7 = start\nm = [[1,1,1,1,1],[1,0,0,0,1],[1,7,0,0,1],[1,1,1,1,1]]\nfloor = 3\n", EMPTY_ROOM, nullptr},
    {"1,1,1,1,1\n1,@,0,2,1\n1,0,0,0,1\n1,1,1,1,1\n", BRICK_ROOM, nullptr},
    {"#####\n#..2#\n#...#\n#####\n", BRICK_ROOM, nullptr},
};
// clang-format on

START_TEST(test_selects_plausible_interpretation_or_reports_cause)
{
    assert_interpretation(&interpretation_cases[_i]);
}

TEST_SUITE(number_hints)
{
    tcase_add_loop_test(tests, test_selects_plausible_interpretation_or_reports_cause, 0,
                        COUNT_OF(interpretation_cases));
}
