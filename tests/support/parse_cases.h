// Table rows and assertions that the tests of the map format readers share.
#pragma once

#include "support/map_parser.h"
#include "support/suites.h"

// The `tile_string` of a 5x4 room, without and with one brick wall tile inside it.
#define EMPTY_ROOM "11111/1...1/1...1/11111/"
#define BRICK_ROOM "11111/1..21/1...1/11111/"

struct format_case {
    const char *text, *expected_tiles;
};

struct diagnostic_case {
    const char *text, *expected_message;
};

struct interpretation_case {
    const char *text;
    const char *expected_tiles;   // nullptr if the map must be rejected
    const char *expected_message; // a substring of the diagnostics; nullptr if there must be none
};

// Asserts the tiles, and that there is no diagnostic other than the start hint. It repeats this
// with LF, CRLF and CR line endings, a byte order mark, and blank lines between the rows.
void assert_parses_with_any_line_ending(const struct format_case *test_case);

// Asserts that the diagnostics contain the message, and that only an error rejects the map.
void assert_diagnostic(const struct diagnostic_case *test_case);

// Asserts whether the map is accepted, its tiles and its diagnostics.
void assert_interpretation(const struct interpretation_case *test_case);

// Asserts the tiles, and that the message is the only diagnostic other than the start hint.
void assert_single_warning(const struct interpretation_case *test_case);
