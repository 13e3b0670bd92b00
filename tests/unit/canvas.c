// Tests non-ASCII text on a canvas: graphemes, cell widths and wrapping.
#include <locale.h>

#include "support/suites.h"

#define COMBINING_ACUTE "\u0301"

struct text_run {
    int x;
    const char *text;
};

// Draws `first` and then `second` on a row of 8 dots in the ASCII style, and compares the row with
// `expected`.
static void assert_rendered_row(struct text_run first, struct text_run second, const char *expected)
{
    const struct text_style text_style = {WHITE, BLACK};
    struct canvas canvas = {};
    canvas_resize(&canvas, 8, 1);
    canvas_fill(&canvas, (struct rectangle){0, 0, 8, 1}, make_cell('.', text_style));
    canvas_write_text(&canvas, first.x, 0, text_style, make_span(first.text));
    canvas_write_text(&canvas, second.x, 0, text_style, make_span(second.text));
    char *actual = get_canvas_text(&canvas);
    actual[strlen(actual) - 1] = '\0';
    ck_assert_str_eq(actual, expected);
    free(actual);
    canvas_free(&canvas);
}

static const struct {
    struct text_run first, second;
    const char *expected;
} row_cases[] = {
    {{0, "яé猫😀"}, {0, ""}, "яé猫😀.."},
    {{0, "e" COMBINING_ACUTE "猫" COMBINING_ACUTE},
     {0, ""},
     "e" COMBINING_ACUTE "猫" COMBINING_ACUTE "....."},
    {{0, COMBINING_ACUTE "a"}, {0, ""}, " " COMBINING_ACUTE "a......"},
    {{0, "e" COMBINING_ACUTE COMBINING_ACUTE COMBINING_ACUTE COMBINING_ACUTE COMBINING_ACUTE "x"},
     {0, ""},
     "e" COMBINING_ACUTE COMBINING_ACUTE COMBINING_ACUTE COMBINING_ACUTE "x......"},
    {{-1, "猫a"}, {7, "猫"}, " a..... "},
    {{2, "猫"}, {2, "a"}, "..a ...."},
    {{2, "猫"}, {3, "a"}, ".. a...."},
    {{2, "猫"}, {2, "я"}, "..я ...."},
    {{2, "猫猫"}, {3, "犬"}, ".. 犬 .."},
};

START_TEST(test_graphemes_keep_cell_widths_when_clipped_or_overdrawn)
{
    assert_rendered_row(row_cases[_i].first, row_cases[_i].second, row_cases[_i].expected);
}

START_TEST(test_control_and_bidirectional_characters_are_replaced)
{
    static const wchar_t control_characters[] = {
        0x07,   0x1b,   0x7f,   0x85,   0x9b,   0x061c, 0x200e, 0x200f, 0x2028, 0x2029,
        0x202a, 0x202b, 0x202c, 0x202d, 0x202e, 0x2066, 0x2067, 0x2068, 0x2069, 0xe0041};
    for (int i = 0; i < COUNT_OF(control_characters); i++) {
        char text[32];
        snprintf(text, sizeof text, "%lsя%ls", (wchar_t[]){control_characters[i], 0},
                 (wchar_t[]){control_characters[i], 0});
        assert_rendered_row((struct text_run){0, text}, (struct text_run){0, ""}, "?я?.....");
    }
}

START_TEST(test_c_locale_draws_only_ascii)
{
    setlocale(LC_CTYPE, "C");
    assert_rendered_row((struct text_run){0, "aé"}, (struct text_run){0, ""}, "a??.....");
    setlocale(LC_CTYPE, "C.UTF-8");
}

START_TEST(test_wrapping_counts_cells)
{
    struct span text = make_span("cafe" COMBINING_ACUTE "s 猫犬鳥 я");
    ck_assert_int_eq(get_text_width(text), 14);
    ck_assert_int_eq(measure_wrapped_text(text, 1).y, 9);
    ck_assert(span_equals_ignore_case(consume_wrapped_line(&text, 5), "cafe" COMBINING_ACUTE "s"));
    ck_assert(span_equals_ignore_case(consume_wrapped_line(&text, 5), "猫犬"));
    ck_assert(span_equals_ignore_case(consume_wrapped_line(&text, 5), "鳥 я"));
}

TEST_SUITE(canvas)
{
    tcase_add_loop_test(tests, test_graphemes_keep_cell_widths_when_clipped_or_overdrawn, 0,
                        COUNT_OF(row_cases));
    tcase_add_test(tests, test_control_and_bidirectional_characters_are_replaced);
    tcase_add_test(tests, test_c_locale_draws_only_ascii);
    tcase_add_test(tests, test_wrapping_counts_cells);
}
