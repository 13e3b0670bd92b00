// Tests grids with one character per tile.
#include "support/parse_cases.h"

// clang-format off
static const struct format_case format_cases[] = {
    {"#####\n#..2#\n#...#\n#####\n", BRICK_ROOM},
    {"11111\n10021\n10001\n11111", BRICK_ROOM},
    {"11111\n1  21\n1   1\n11111\n", BRICK_ROOM},
    {"+---+\n|  2|\n|   |\n+---+\n", BRICK_ROOM},
    {"    #####  \n    #..2#\n\n    #...#\t\n    #####\n", BRICK_ROOM},
    {"####\n#..\n#\n", "1111/1.. /1   /"},
    {"111 111\n1 1 1 1\n111 111\n", "111.111/1.1.1.1/111.111/"},
};
// clang-format on

START_TEST(test_parses_with_any_line_ending)
{
    assert_parses_with_any_line_ending(&format_cases[_i]);
}

// clang-format off
static const struct interpretation_case inference_cases[] = {
    {"title: x\nXXXXX\nX..2X\nX...X\nXXXXX\n", BRICK_ROOM, "inferred 'X' as wall"},
};
// clang-format on

START_TEST(test_reports_inference_in_one_warning)
{
    assert_single_warning(&inference_cases[_i]);
}

TEST_SUITE(ascii_grid)
{
    tcase_add_loop_test(tests, test_parses_with_any_line_ending, 0, COUNT_OF(format_cases));
    tcase_add_loop_test(tests, test_reports_inference_in_one_warning, 0, COUNT_OF(inference_cases));
}
