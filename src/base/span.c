#include "base/span.h"

#include <limits.h>
#include <stdarg.h>
#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <wchar.h>

#include "base/memory.h"

struct span make_span(const char *string)
{
    return (struct span){string, string + strlen(string)};
}

struct span skip_byte_order_mark(const char *bytes, size_t size)
{
    struct span text = {bytes, bytes + size};
    if (span_starts_with(text, "\xef\xbb\xbf"))
        text.start += 3;
    return text;
}

struct span span_trim_end(struct span span)
{
    while (!span_is_empty(span) && is_whitespace(span.end[-1]))
        span.end--;
    return span;
}

struct span span_trim(struct span span)
{
    while (!span_is_empty(span) && is_whitespace(*span.start))
        span.start++;
    return span_trim_end(span);
}

struct span span_strip_quotes(struct span span)
{
    if (span_get_length(span) >= 2 && is_one_of(*span.start, "\"'") && span.end[-1] == *span.start)
        return (struct span){span.start + 1, span.end - 1};
    return span;
}

// Returns `length` minus the size of any incomplete UTF-8 sequence at the end of `bytes`.
static int get_valid_prefix_length(const char *bytes, int length)
{
    for (int suffix_length = 1; suffix_length <= 3 && suffix_length <= length; suffix_length++) {
        const unsigned char byte = (unsigned char)bytes[length - suffix_length];
        const int sequence_length = byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : byte >= 0xc0 ? 2 : 1;
        if ((byte & 0xc0) != 0x80)
            return sequence_length > suffix_length ? length - suffix_length : length;
    }
    return length;
}

struct span span_truncate(struct span span, int max_bytes)
{
    if (span_get_length(span) > max_bytes)
        span.end = span.start + get_valid_prefix_length(span.start, max_bytes);
    return span;
}

char *span_copy_string(struct span span)
{
    return copy_bytes(span.start, (size_t)span_get_length(span));
}

const char *span_find_any(struct span span, const char *characters)
{
    const char *first_match = nullptr;
    for (; *characters; characters++) {
        const char *match = memchr(span.start, *characters, (size_t)span_get_length(span));
        if (match)
            first_match = span.end = match;
    }
    return first_match;
}

bool span_starts_with(struct span span, const char *prefix)
{
    const size_t length = strlen(prefix);
    return (size_t)span_get_length(span) >= length && memcmp(span.start, prefix, length) == 0;
}

bool span_contains_ignore_case(struct span span, const char *substring)
{
    const size_t length = strlen(substring);
    for (; (size_t)span_get_length(span) >= length; span.start++)
        if (strncasecmp(span.start, substring, length) == 0)
            return true;
    return false;
}

bool spans_are_equal(struct span a, struct span b)
{
    return span_get_length(a) == span_get_length(b) &&
           (span_is_empty(a) || memcmp(a.start, b.start, (size_t)span_get_length(a)) == 0);
}

bool span_equals_ignore_case(struct span span, const char *word)
{
    const size_t length = strlen(word);
    return (size_t)span_get_length(span) == length && strncasecmp(span.start, word, length) == 0;
}

int span_find_name_index(struct span word, const char *const *names, int name_count)
{
    for (int i = 0; i < name_count; i++)
        if (names[i] && span_equals_ignore_case(word, names[i]))
            return i;
    return -1;
}

bool span_parse_long(struct span span, long long min_value, long long max_value, long long *value)
{
    const bool is_negative = !span_is_empty(span) && *span.start == '-';
    span.start += is_negative;
    long long number = 0;
    for (const char *c = span.start; c < span.end; c++)
        if (!is_digit(*c) || ckd_mul(&number, number, 10) || ckd_add(&number, number, *c - '0'))
            return false;
    number = is_negative ? -number : number;
    if (span_is_empty(span) || number < min_value || number > max_value)
        return false;
    *value = number;
    return true;
}

bool span_parse_int(struct span span, int min_value, int max_value, int *value)
{
    long long number = 0;
    if (!span_parse_long(span, min_value, max_value, &number))
        return false;
    *value = (int)number;
    return true;
}

bool span_parse_double(struct span span, double min_value, double max_value, double *value)
{
    char digits[40] = "";
    if (span_is_empty(span) || span_get_length(span) >= COUNT_OF(digits))
        return false;
    memcpy(digits, span.start, (size_t)span_get_length(span));
    char *end = nullptr;
    const double number = strtod(digits, &end);
    if (*end || !(number >= min_value && number <= max_value))
        return false;
    *value = number;
    return true;
}

struct span consume_line(struct span *input)
{
    struct span line = {input->start, input->start};
    while (line.end < input->end &&
           ((unsigned char)*line.end > '\r' || !is_one_of(*line.end, "\r\n")))
        line.end++;
    input->start = line.end;
    if (!span_is_empty(*input) && *input->start == '\r')
        input->start++;
    if (!span_is_empty(*input) && *input->start == '\n')
        input->start++;
    return line;
}

struct span consume_word(struct span *input)
{
    while (!span_is_empty(*input) && is_whitespace(*input->start))
        input->start++;
    const char *start = input->start;
    while (!span_is_empty(*input) && !is_whitespace(*input->start))
        input->start++;
    return (struct span){start, input->start};
}

struct span consume_field(struct span *input, const char *separators)
{
    struct span field = {input->start, input->start};
    while (field.end < input->end && !is_one_of(*field.end, separators))
        field.end++;
    input->start = field.end + (field.end < input->end);
    return span_trim(field);
}

// Uses a local mbstate_t: mbtowc() would retain an incomplete sequence and corrupt later calls.
int decode_character(struct span text, wchar_t *character)
{
    const size_t size =
        mbrtowc(character, text.start, (size_t)span_get_length(text), &(mbstate_t){});
    return size <= MB_LEN_MAX ? (int)size : 0;
}

// Returns whether `character` reorders, breaks or hides the surrounding text.
static bool is_format_control(wchar_t character)
{
    static const wchar_t ranges[][2] = {{0x061c, 0x061c}, {0x200e, 0x200f}, {0x2028, 0x202e},
                                        {0x2061, 0x206f}, {0xfff9, 0xfffb}, {0xe0000, 0xe007f}};
    for (int i = 0; i < COUNT_OF(ranges); i++)
        if (character >= ranges[i][0] && character <= ranges[i][1])
            return true;
    return false;
}

wchar_t consume_printable_character(struct span *input)
{
    wchar_t character = 0;
    const int size = decode_character(*input, &character);
    input->start += size > 0 ? size : 1;
    return size > 0 && wcwidth(character) > 0 && !is_format_control(character) ? character : L'?';
}

// Consumes and returns a zero-width character that is not a format control. Otherwise returns 0.
static wchar_t consume_combining_character(struct span *input)
{
    wchar_t character = 0;
    if (span_is_empty(*input) || !(*input->start & 0x80))
        return 0;
    const int size = decode_character(*input, &character);
    if (size == 0 || wcwidth(character) != 0 || is_format_control(character))
        return 0;
    input->start += size;
    return character;
}

struct grapheme consume_grapheme(struct span *input)
{
    struct grapheme grapheme = {{L' '}, 1}; // a leading combining mark gets a space as its base
    struct span lookahead = *input;
    if (*input->start >= ' ' && *input->start <= '~') {
        grapheme.characters[0] = (unsigned char)*input->start++;
    } else if (!consume_combining_character(&lookahead)) {
        grapheme.characters[0] = consume_printable_character(input);
        grapheme.width = wcwidth(grapheme.characters[0]);
    }
    int length = 1;
    for (wchar_t mark; (mark = consume_combining_character(input));)
        if (length < MAX_GRAPHEME_LENGTH)
            grapheme.characters[length++] = mark;
    return grapheme;
}

void remove_last_grapheme(char *text)
{
    const char *last_grapheme = text;
    for (struct span input = make_span(text); !span_is_empty(input); consume_grapheme(&input))
        last_grapheme = input.start;
    text[last_grapheme - text] = '\0';
}

void print_sanitized(FILE *stream, const char *text)
{
    for (struct span input = make_span(text); !span_is_empty(input);)
        fprintf(stream, "%ls", consume_grapheme(&input).characters);
}

void format_text(char *buffer, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(buffer, size, format, arguments);
    va_end(arguments);
    if (length >= (int)size)
        buffer[get_valid_prefix_length(buffer, (int)size - 1)] = '\0';
}

void format_name_list(char *buffer, size_t size, const char *const *names, int name_count)
{
    size_t length = 0;
    for (int i = 0; i < name_count && length < size; i++) {
        const char *separator = i == name_count - 1 ? " or " : ", ";
        length +=
            (size_t)snprintf(buffer + length, size - length, "%s%s", i ? separator : "", names[i]);
    }
}

void format_duration(char text[DURATION_TEXT_SIZE], int seconds)
{
    snprintf(text, DURATION_TEXT_SIZE, "%d:%02d", seconds / 60, seconds % 60);
}
