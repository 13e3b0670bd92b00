// Tests that text is truncated only at character and grapheme boundaries.
#include "cli/bindings.h"
#include "render/hud/panel.h"
#include "support/suites.h"

START_TEST(test_remove_last_grapheme_removes_base_and_marks)
{
    static const char *const expected[] = {"я猫", "я", "", ""};
    char text[] = "я猫e\u0301";
    for (int i = 0; i < COUNT_OF(expected); i++) {
        remove_last_grapheme(text);
        ck_assert_str_eq(text, expected[i]);
    }
}

START_TEST(test_truncation_does_not_split_utf8_sequences)
{
    static const int expected_lengths[] = {0, 1, 1, 3, 3, 3, 6, 6, 6, 6, 10, 10};
    const char *text = "aя猫😀";
    for (int max_bytes = 0; max_bytes < COUNT_OF(expected_lengths); max_bytes++) {
        char buffer[16];
        format_text(buffer, (size_t)max_bytes + 1, "%s", text);
        ck_assert_int_eq(span_get_length(make_span(buffer)), expected_lengths[max_bytes]);
        ck_assert_int_eq(span_get_length(span_truncate(make_span(text), max_bytes)),
                         expected_lengths[max_bytes]);
    }
}

START_TEST(test_panel_lines_and_placeholders_truncate_at_character_boundaries)
{
    char text[200] = "";
    for (size_t i = 0; i < 60; i++)
        memcpy(text + 3 * i, "猫", sizeof "猫");
    struct panel panel = {};
    panel_add_line(&panel, text, text);
    ck_assert_uint_eq(strlen(panel.lines[0].label) % 3, 0);
    ck_assert_uint_eq(strlen(panel.lines[0].value) % 3, 0);
    char expanded[KEY_NAMES_SIZE + 4];
    bindings_expand_placeholders(&(struct bindings){}, text, expanded, sizeof expanded);
    ck_assert_str_eq(expanded, "猫猫");
}

TEST_SUITE(span)
{
    tcase_add_test(tests, test_remove_last_grapheme_removes_base_and_marks);
    tcase_add_test(tests, test_truncation_does_not_split_utf8_sequences);
    tcase_add_test(tests, test_panel_lines_and_placeholders_truncate_at_character_boundaries);
}
