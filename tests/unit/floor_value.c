// Tests the selection of the number that means floor.
#include "support/parse_cases.h"

// clang-format off
static const struct interpretation_case interpretation_cases[] = {
    {"1,1,1,1,1\n1,-1,0,0,1\n1,0,0,0,1\n1,0,0,-1,1\n1,1,1,1,1\n", "11111/11..1/1...1/1..11/11111/", "0 is read as floor and -1 as wall"},
    {"-1 -1 -1 -1 -1\n-1 0 0 0 -1\n-1 0 0 0 -1\n-1 -1 -1 -1 -1\n", EMPTY_ROOM, "0 is read as floor and -1 as wall"},
    {"int m[] = {\n-1,1,1,1,-3,\n1,0,0,0,1,\n1,0,0,0,1,\n1,1,1,1,1};", "11113/1...1/1...1/11111/", "0 is read as floor"},
    {"4,4,4,4,4\n4,0,-1,-1,4\n4,-1,-1,0,4\n4,4,4,4,4\n", "55555/51..5/5..15/55555/", nullptr},
    {"legend: -1 = floor\n0,0,0,0\n0,-1,0,0\n0,0,0,0\n", "1111/1.11/1111/", nullptr},
    {"1,1,1,1,1\n1,6,6,6,1\n1,6,6,6,1\n1,1,1,1,1\n", EMPTY_ROOM, "6 is read as floor"},
};
// clang-format on

START_TEST(test_selects_plausible_interpretation_or_reports_cause)
{
    assert_interpretation(&interpretation_cases[_i]);
}

TEST_SUITE(floor_value)
{
    tcase_add_loop_test(tests, test_selects_plausible_interpretation_or_reports_cause, 0,
                        COUNT_OF(interpretation_cases));
}
