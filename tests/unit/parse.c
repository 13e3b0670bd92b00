// Tests format detection and whole-file errors in parse_level().
#include "support/parse_cases.h"

// clang-format off
static const struct format_case format_cases[] = {
    {"```text\n#####\n#..2#\n#...#\n#####\n```\n", BRICK_ROOM},
    {"#####\n// a note\n#..2#\n#...#\n#####\n", BRICK_ROOM},
};
// clang-format on

START_TEST(test_parses_with_any_line_ending)
{
    assert_parses_with_any_line_ending(&format_cases[_i]);
}

// clang-format off
static const struct diagnostic_case diagnostic_cases[] = {
    {"", "m:1:1: error: the file is empty"},
    {"title: only\n", "m:1:11: error: the file ends with no grid"},
    {"###\n###\n", "error: the map has no free floor"},
    {"<?xml version=\"1.0\"?>\n<map/>\n", "error: XML is not read"},
    {"\x89PNG\r\n", "error: this is an image"},
};
// clang-format on

START_TEST(test_reports_diagnostic_at_its_location)
{
    assert_diagnostic(&diagnostic_cases[_i]);
}

// A version 1 save contains its map text, and a world that matches how that release parsed it.
START_TEST(test_disabled_inference_matches_version_1)
{
    static const struct format_case cases[] = {
        {"0000\n1  0\n0000\n", "..../1.../..../"},
        {"TTT\nT.T\nTTT\n", "ooo/o.o/ooo/"},
        {"XXXX\nX  X\nXXXX\n", "1111/1..1/1111/"},
        {"NO a.xpm\n11111\n10001\n10301\n1N001\n11111\n", "11111/1...1/1.3.1/1...1/11111/"},
        {"0,1,2,3\n5,-1,-1,5\n5,5,5,5\n", "6..6/6666/"},
        {"111\n101\n111\n\n222\n222\n222\n", "111/1.1/111/222/222/222/"},
        {"map = [[1,1,1],[1,0,1],[1,1,1]]\ntex = [[2,0,2,0],[0,2,0,2],[2,0,2,0]]",
         "2.2./.2.2/2.2./"},
        {"title: a\nsecret: the banner\n#.#\n", "1.1/"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        ck_assert_str_eq(parse_test_map_with_options(
                             cases[i].text, (struct parse_options){.disables_inference = true})
                             ->tile_string,
                         cases[i].expected_tiles);
}

START_TEST(test_comments_do_not_count_toward_row_limit)
{
    char *text = nullptr;
    size_t size = 0;
    FILE *stream = open_string_stream(&text, &size);
    for (int i = 0; i < 2 * MAX_MAP_SIDE; i++)
        fputs("// a comment\n", stream);
    fputs(_i ? "m = [[1,1,1],[1,0,1],[1,1,1]]" : "111\n101\n111\n", stream);
    fclose(stream);
    ck_assert_str_eq(parse_test_map(text)->tile_string, "111/1.1/111/");
    free(text);
}

TEST_SUITE(parse)
{
    tcase_add_loop_test(tests, test_parses_with_any_line_ending, 0, COUNT_OF(format_cases));
    tcase_add_loop_test(tests, test_reports_diagnostic_at_its_location, 0,
                        COUNT_OF(diagnostic_cases));
    tcase_add_test(tests, test_disabled_inference_matches_version_1);
    tcase_add_loop_test(tests, test_comments_do_not_count_toward_row_limit, 0, 2);
}
