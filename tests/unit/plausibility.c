// Tests the check that an inferred grid resembles a level.
#include "support/parse_cases.h"

// clang-format off
static const struct interpretation_case interpretation_cases[] = {
    {"[[1,1,1,1,1],[1,0,0,0,1],[1,0,0,0,1],[1,0,[2,3],0,1],[1,1,1,1,1]]", nullptr, "only some of its array's rows"},
    {"aaaa\nk..k\nk..k\ndddd\nk..k\nk..k\neeee\nn..n\nn..n\nwwww\n", "1111/1..1/1..1/1111/1..1/1..1/1111/1..1/1..1/1111/", "as wall"},
};
// clang-format on

START_TEST(test_selects_plausible_interpretation_or_reports_cause)
{
    assert_interpretation(&interpretation_cases[_i]);
}

static const struct {
    const char *header, *wall_line, *floor_line;
} record_formats[] = {
    {"", "1", "0"},
    {"8\n8\n", "#", "."},
    {"8 8\n", "1 0 3 1", "0 0 0 1"},
    {"", "1 0 0", "0 0 0"},
    {"8 8\n2.5 2.5\n", "gfx/brick.bmp gfx/tile.bmp", "gfx/tile.bmp  "},
    {"8 8\n2 2\n", "gfx/brick.bmp", "gfx/grass.bmp"},
};

START_TEST(test_rejects_one_line_per_cell)
{
    char *text = nullptr;
    size_t size = 0;
    FILE *stream = open_string_stream(&text, &size);
    fputs(record_formats[_i].header, stream);
    for (int i = 0; i < 64; i++) {
        const bool is_border = i / 8 % 7 == 0 || i % 8 % 7 == 0;
        fprintf(stream, "%s\n",
                is_border ? record_formats[_i].wall_line : record_formats[_i].floor_line);
    }
    fclose(stream);
    const struct parse_result *result = parse_test_map(text);
    free(text);
    ck_assert(!result->is_valid);
    ASSERT_CONTAINS(result->messages, "error: not a level: the ");
}

START_TEST(test_title_disables_plausibility_check)
{
    ck_assert(!parse_test_map("1\n0\n0\n1\n1\n0\n0\n1\n1\n0\n0\n1\n")->is_valid);
    ck_assert(parse_test_map("title: Shaft\n1\n0\n0\n1\n1\n0\n0\n1\n1\n0\n0\n1\n")->is_valid);
}

TEST_SUITE(plausibility)
{
    tcase_add_loop_test(tests, test_selects_plausible_interpretation_or_reports_cause, 0,
                        COUNT_OF(interpretation_cases));
    tcase_add_loop_test(tests, test_rejects_one_line_per_cell, 0, COUNT_OF(record_formats));
    tcase_add_test(tests, test_title_disables_plausibility_check);
}
