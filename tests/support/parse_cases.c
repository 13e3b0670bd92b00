#include "support/parse_cases.h"

#include <check.h>

// Returns `prefix` and then `text`, with `line_ending` in place of each LF. The caller frees it.
static char *convert_line_endings(const char *prefix, const char *text, const char *line_ending)
{
    char *result = nullptr;
    size_t size = 0;
    FILE *stream = open_string_stream(&result, &size);
    fputs(prefix, stream);
    for (; *text; text++)
        *text == '\n' ? fputs(line_ending, stream) : fputc(*text, stream);
    fclose(stream);
    return result;
}

// Many cases are numeric grids with a single 2 and no start, which adds one warning.
static int count_messages_except_start_hint(const char *messages)
{
    int line_count = 0;
    for (const char *c = messages; *c; c++)
        line_count += *c == '\n';
    return line_count - (strstr(messages, "occurs once and the map has no start") != nullptr);
}

void assert_parses_with_any_line_ending(const struct format_case *test_case)
{
    static const struct {
        const char *prefix, *line_ending;
    } encodings[] = {{"", "\n"}, {"\xef\xbb\xbf", "\r\n"}, {"", "\r"}, {"\n\n", "\n\n"}};
    for (int i = 0; i < COUNT_OF(encodings); i++) {
        char *text =
            convert_line_endings(encodings[i].prefix, test_case->text, encodings[i].line_ending);
        const struct parse_result *result = parse_test_map(text);
        free(text);
        ck_assert_msg(count_messages_except_start_hint(result->messages) == 0,
                      "unexpected diagnostics with encoding %d:\n%s", i, result->messages);
        ck_assert_str_eq(result->tile_string, test_case->expected_tiles);
    }
}

void assert_diagnostic(const struct diagnostic_case *test_case)
{
    const struct parse_result *result = parse_test_map(test_case->text);
    ASSERT_CONTAINS(result->messages, test_case->expected_message);
    ck_assert(result->is_valid == !strstr(result->messages, "error:"));
}

void assert_interpretation(const struct interpretation_case *test_case)
{
    const struct parse_result *result = parse_test_map(test_case->text);
    if (test_case->expected_message)
        ASSERT_CONTAINS(result->messages, test_case->expected_message);
    else
        ck_assert_str_eq(result->messages, "");
    ck_assert(result->is_valid == (test_case->expected_tiles != nullptr));
    if (result->is_valid)
        ck_assert_str_eq(result->tile_string, test_case->expected_tiles);
}

void assert_single_warning(const struct interpretation_case *test_case)
{
    const struct parse_result *result = parse_test_map(test_case->text);
    ck_assert_str_eq(result->tile_string, test_case->expected_tiles);
    ASSERT_CONTAINS(result->messages, test_case->expected_message);
    ck_assert_int_eq(count_messages_except_start_hint(result->messages), 1);
}
