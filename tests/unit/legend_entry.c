// Tests invalid "legend:" lines.
#include "support/parse_cases.h"

// clang-format off
static const struct diagnostic_case diagnostic_cases[] = {
    {"legend: G = ammo\n.\n", "m:1:9: error: the legend cannot redefine 'G'"},
    {"legend: q = dragon\n.\n", "m:1:13: error: unknown kind \"dragon\""},
    {"legend: q = ammo north\n.\n", "m:1:18: error: invalid trait \"north\" for kind ammo"},
};
// clang-format on

START_TEST(test_reports_diagnostic_at_its_location)
{
    assert_diagnostic(&diagnostic_cases[_i]);
}

TEST_SUITE(legend_entry)
{
    tcase_add_loop_test(tests, test_reports_diagnostic_at_its_location, 0,
                        COUNT_OF(diagnostic_cases));
}
