// A non-owning string view, and the tokenizer that all parsers use for lines, words and numbers.
#pragma once

#include <stddef.h>
#include <stdio.h>

#include "base/memory.h"

struct span {
    const char *start, *end;
};

// Expands to the two arguments of "%.*s", truncated to 40 bytes to limit the length of a message.
#define SPAN_QUOTED(span) span_get_length(span_truncate(span, 40)), (span).start

static inline int span_get_length(struct span span)
{
    return (int)(span.end - span.start);
}

static inline bool span_is_empty(struct span span)
{
    return span.start == span.end;
}

static inline bool is_whitespace(char c)
{
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline bool is_one_of(char c, const char *characters)
{
    while (*characters && *characters != c)
        characters++;
    return *characters != '\0';
}

struct span make_span(const char *string);

// Returns a span of `size` bytes at `bytes`, without any leading UTF-8 byte order mark.
struct span skip_byte_order_mark(const char *bytes, size_t size);

// These remove whitespace from both ends, or from the end only.
struct span span_trim(struct span span);
struct span span_trim_end(struct span span);

// Removes one matching pair of single or double quotes.
struct span span_strip_quotes(struct span span);

// Returns a prefix of at most `max_bytes` that does not end within a UTF-8 sequence.
struct span span_truncate(struct span span, int max_bytes);

// Returns a null-terminated copy, which the caller frees.
[[nodiscard]] char *span_copy_string(struct span span);

// Returns the first byte of `span` that occurs in `characters`, or nullptr.
const char *span_find_any(struct span span, const char *characters);

// These comparisons are case-sensitive.
bool span_starts_with(struct span span, const char *prefix);
bool spans_are_equal(struct span a, struct span b);

// These comparisons are case-insensitive.
bool span_contains_ignore_case(struct span span, const char *substring);
bool span_equals_ignore_case(struct span span, const char *word);

// Returns the index of `word` in `names`, ignoring case and nullptr entries, or -1.
int span_find_name_index(struct span word, const char *const *names, int name_count);

// These return false, with `*value` unchanged, unless all of `span` is a number from `min_value` to
// `max_value`.
bool span_parse_long(struct span span, long long min_value, long long max_value, long long *value);
bool span_parse_int(struct span span, int min_value, int max_value, int *value);
bool span_parse_double(struct span span, double min_value, double max_value, double *value);

// Consumes one line of `input`, and returns it without its terminator: LF, CRLF or CR.
struct span consume_line(struct span *input);

// Consumes and returns one whitespace-delimited token, which is empty at the end of `input`.
struct span consume_word(struct span *input);

// Consumes `input` through the first of `separators`, and returns the trimmed text before it.
struct span consume_field(struct span *input, const char *separators);

// Decodes the first character of `text` in the locale's encoding. Returns its size in bytes, or 0
// if the sequence is invalid or incomplete.
int decode_character(struct span text, wchar_t *character);

// Consumes and returns one character in the locale's encoding. Returns '?' for an invalid byte or
// for a control, zero-width or formatting character.
wchar_t consume_printable_character(struct span *input);

// A spacing character and the zero-width characters that follow it. It occupies one or two cells.
constexpr int MAX_GRAPHEME_LENGTH = 5; // the capacity of a curses cell
struct grapheme {
    wchar_t characters[MAX_GRAPHEME_LENGTH + 1]; // null-terminated
    int width;                                   // in cells
};

// Consumes one grapheme of `input`, which must not be empty. An invalid byte, a control character
// or a bidirectional formatting character is returned as '?'. Combining marks beyond
// MAX_GRAPHEME_LENGTH are discarded.
struct grapheme consume_grapheme(struct span *input);

// Truncates `text` in place before its last grapheme.
void remove_last_grapheme(char *text);

// Prints `text` with the replacements of consume_grapheme(), so that it cannot control a terminal.
void print_sanitized(FILE *stream, const char *text);

// Formats like snprintf(), but never truncates within a UTF-8 sequence. `size` must not be 0.
void format_text(char *buffer, size_t size, const char *format, ...) PRINTF_LIKE(3);

// Writes `names` to `buffer` in the form "a, b or c".
void format_name_list(char *buffer, size_t size, const char *const *names, int name_count);

// Writes `seconds` as minutes and seconds, such as "2:05".
constexpr int DURATION_TEXT_SIZE = 16;
void format_duration(char text[DURATION_TEXT_SIZE], int seconds);
