// Tests the cub3D scene reader.
#include "support/parse_cases.h"

// clang-format off
static const struct format_case format_cases[] = {
    {"NO a.xpm\nF 100 100 0\nC 0 0 0\n1111\n1N21\n1111\n", "1111/1.o1/1111/"},
    {"F 1,2,3\nNO ./a.xpm\n\n 1111\n11121\n1ND01\n11111\n", " 1111/111o1/1.D.1/11111/"},
    {"no a.xpm\n\n1 1 1 1\n1 n 2 1\n1 1 1 1\n", "1111/1.o1/1111/"},
    {"1111\n1N21\n1111\n", "1111/1.o1/1111/"},
    {"NO a.xpm\n111131\n100001\n104001\n1N0001\n111111\n", "111131/1....1/1....1/1....1/111111/"},
};
// clang-format on

START_TEST(test_parses_with_any_line_ending)
{
    assert_parses_with_any_line_ending(&format_cases[_i]);
}

// clang-format off
static const struct interpretation_case inference_cases[] = {
    {"N a.xpm\nS b.xpm\nSB c.xpm\n11111\n1N031\n10001\n11111\n", "11111/1...1/1...1/11111/", "ignored the unknown key"},
};
// clang-format on

START_TEST(test_reports_inference_in_one_warning)
{
    assert_single_warning(&inference_cases[_i]);
}

// clang-format off
static const struct interpretation_case interpretation_cases[] = {
    {"NO a.xpm\n5 vase.xpm\n111111\n155001\n100N01\n111111\n", "111111/1....1/1....1/111111/", nullptr},
    {"NO a.xpm\n3 oak.xpm\n33333\n30003\n30N03\n33333\n", "33333/3...3/3...3/33333/", nullptr},
};
// clang-format on

START_TEST(test_selects_plausible_interpretation_or_reports_cause)
{
    assert_interpretation(&interpretation_cases[_i]);
}

// clang-format off
static const struct diagnostic_case diagnostic_cases[] = {
    {"R 1 1\nNO a.xpm\nNO b.xpm\n2 ./s.xpm\nF ./f.xpm\n1111\n1NV1\n1111\n",
     "m:1:1: warning: ignored the unknown key 'R', the duplicate key 'NO', the unknown key '2', the texture path of key 'F', the unknown tile 'V'\n"},
    {"NO a.xpm\nC 1,2\n111\n1N1\n111\n", "m:2:3: warning: ignored the invalid colour"},
    {"NO a.xpm\n111\n1N0\n111\n", "m:3:3: warning: the border is open to the east"},
    {"NO a.xpm\n111\n101\n111\n", "warning: no player start"},
    {"NO a.xpm\n\t111\n\t1N1\n\t111\n", "m:2:1: warning: tabs"},
    {"111\n1N1\n111\nNO a.xpm\n", "m:4:1: warning: this key follows the grid"},
};
// clang-format on

START_TEST(test_reports_diagnostic_at_its_location)
{
    assert_diagnostic(&diagnostic_cases[_i]);
}

TEST_SUITE(cub3d)
{
    tcase_add_loop_test(tests, test_parses_with_any_line_ending, 0, COUNT_OF(format_cases));
    tcase_add_loop_test(tests, test_reports_inference_in_one_warning, 0, COUNT_OF(inference_cases));
    tcase_add_loop_test(tests, test_selects_plausible_interpretation_or_reports_cause, 0,
                        COUNT_OF(interpretation_cases));
    tcase_add_loop_test(tests, test_reports_diagnostic_at_its_location, 0,
                        COUNT_OF(diagnostic_cases));
}
