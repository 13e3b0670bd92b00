// Tests CSV and other delimited grids.
#include "support/parse_cases.h"

// clang-format off
static const struct format_case format_cases[] = {
    {"# # # # #\n# . . 2 #\n# . . . #\n# # # # #\n", BRICK_ROOM},
    {"#\t#\t#\t#\t#\n#\t\t\t2\t#\n#\t\t\t\t#\n#\t#\t#\t#\t#\n", BRICK_ROOM},
    {"1 1 1 1 1\n1 0 0 2 1\n1 0 0 0 1\n1 1 1 1 1\n", BRICK_ROOM},
    {" 1  1  1  1 10\n 1  0  0 11  1\n 1  0  0  0  1\n 1  1  1  1  1\n", BRICK_ROOM},
    {"1,1,1,1,1,\n1,0,0,2,1,\n1,0,0,0,1,\n1,1,1,1,1\n", BRICK_ROOM},
    {"My sheet;;;;;\n;;;;;\n;1;1;1;1;1\n;1;;;2;1\n;1;;;;1\n;1;1;1;1;1\n;;;;;\n", BRICK_ROOM},
    {"\"1\",\"1\",\"1\",\"1\",\"1\"\n\"1\",\"\",\"0\",\"2\",\"1\"\n1,0,0,0,1\n1,1,1,1,1\n", BRICK_ROOM},
    {"1.0 1.0 1.0 1.0 1.0\n1.0 0.0 0.0 2.0 1.0\n1.0 0.0 0.0 0.0 1.0\n1.0 1.0 1.0 1.0 1.0\n", BRICK_ROOM},
    {"0,0,0,0,0\n0,-1,-1,1,0\n0,-1,-1,-1,0\n0,0,0,0,0\n", BRICK_ROOM},
    {"1 1 1 1 10000\n1 0 . 2 1\n1 0 0 0 1\n1 1 1 1 1\n", BRICK_ROOM},
    {"1,1,1,1,-10\n1,0,0,2,1\n1,0,0,0,1\n1,1,1,1,1\n", BRICK_ROOM},
    {"0,1,2,3,4\n0,-1,-1,-2147483647,0\n0,-1,-1,-1,0\n0,1073741824,0,0,0\n", "12345/1..21/1...1/11111/"},
};
// clang-format on

START_TEST(test_parses_with_any_line_ending)
{
    assert_parses_with_any_line_ending(&format_cases[_i]);
}

// clang-format off
static const struct interpretation_case interpretation_cases[] = {
    {"m = [[True,True,True,True],[True,False,False,True],[True,True,True,True]]", "1111/1..1/1111/", nullptr},
    {"TRUE,TRUE,TRUE,TRUE\nTRUE,FALSE,FALSE,TRUE\nTRUE,TRUE,TRUE,TRUE\n", "1111/1..1/1111/", nullptr},
    {"bool m[3][4] = {{false,false,false,false},{false,true,true,false},{false,false,false,false}};", "1111/1..1/1111/", "1 (true) is read as floor"},
};
// clang-format on

START_TEST(test_selects_plausible_interpretation_or_reports_cause)
{
    assert_interpretation(&interpretation_cases[_i]);
}

// clang-format off
static const struct diagnostic_case diagnostic_cases[] = {
    {"oops,1,1\n1,0,1\n1,1,1\n", "m:1:1: error: the cell \"oops\""},
    {"1,1,1\n1,0.5,1\n1,0,1\n", "m:2:3: error: the cell \"0.5\""},
    {"1,1,1\n,,\n1,0,1\n", "m:2:1: warning: skipped an empty row"},
    {",0,1,2,3\n0,1,1,1,1\n1,1,0,0,1\n", "m:1:1: warning: skipped this row as a header of column indices, and the first"},
    {"0,0,0,0,0,0\n0,0,0,0,0,0\n0,0,0,0,0,-1\n", "warning: the grid contains -1"},
};
// clang-format on

START_TEST(test_reports_diagnostic_at_its_location)
{
    assert_diagnostic(&diagnostic_cases[_i]);
}

TEST_SUITE(delimited_grid)
{
    tcase_add_loop_test(tests, test_parses_with_any_line_ending, 0, COUNT_OF(format_cases));
    tcase_add_loop_test(tests, test_selects_plausible_interpretation_or_reports_cause, 0,
                        COUNT_OF(interpretation_cases));
    tcase_add_loop_test(tests, test_reports_diagnostic_at_its_location, 0,
                        COUNT_OF(diagnostic_cases));
}
