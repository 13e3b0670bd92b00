// Tests the size declaration above a grid.
#include "support/parse_cases.h"

// clang-format off
static const struct format_case format_cases[] = {
    {"5 4\n1 1 1 1 1\n1 0 0 2 1\n1 0 0 0 1\n1 1 1 1 1\n", BRICK_ROOM},
    {"4 5\n1 1 1 1 1\n1 0 0 2 1\n1 0 0 0 1\n1 1 1 1 1\n", BRICK_ROOM},
    {"4,5,,,\n1,1,1,1,1\n1,,,2,1\n1,,,,1\n1,1,1,1,1\n", BRICK_ROOM},
    {"5 4\n11111\n10021\n10001\n11111\n", BRICK_ROOM},
    {"5x4\n#####\n#..2#\n#...#\n#####\n", BRICK_ROOM},
    {"5\n4\n1 1 1 1 1\n1 0 0 2 1\n1 0 0 0 1\n1 1 1 1 1\n", BRICK_ROOM},
};
// clang-format on

START_TEST(test_parses_with_any_line_ending)
{
    assert_parses_with_any_line_ending(&format_cases[_i]);
}

// clang-format off
static const struct diagnostic_case diagnostic_cases[] = {
    {"9 9\n1 1 1\n1 0 1\n", "m:1:1: warning: this line declares the size"},
    {"5 4\n11111\n10001\n11111\n", "m:1:1: warning: this line declares the size"},
};
// clang-format on

START_TEST(test_reports_diagnostic_at_its_location)
{
    assert_diagnostic(&diagnostic_cases[_i]);
}

TEST_SUITE(size_line)
{
    tcase_add_loop_test(tests, test_parses_with_any_line_ending, 0, COUNT_OF(format_cases));
    tcase_add_loop_test(tests, test_reports_diagnostic_at_its_location, 0,
                        COUNT_OF(diagnostic_cases));
}
