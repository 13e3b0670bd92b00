// A minimal lexer that finds array and string literals in C, JavaScript, Python and similar code.
#pragma once

#include "base/span.h"

// Overwrites the comments and Markdown fences in `text` with spaces, which preserves all offsets.
[[gnu::nonnull]] void erase_comments(char *text, size_t size);

// A possible grid row: a string literal, or an innermost list of plain values.
struct row_literal {
    struct span text;           // without the quotes or brackets
    struct span preceding_code; // the code between the previous literal and this one
    bool is_string;
};

// Consumes `*remaining_text` up to the end of the next literal. At the end of the input it returns
// false, and `literal->text` is the unclosed list, if any. If `allows_words` is true, a list of
// booleans, or of numbers and identifiers, is also a literal.
bool consume_row_literal(struct span *remaining_text, struct row_literal *literal,
                         bool allows_words);

// Converts "false" or "true", in any letter case, to 0 or 1. Returns false for another `word`.
bool parse_boolean(struct span word, int *value);

// Returns true if another list directly precedes or follows the sibling lists in `rows`, which
// extends from inside the first list's bracket to inside the last's, within `code`.
bool has_adjacent_list(struct span code, struct span rows);

// Returns the quoted value of the last `name` or `identifier` field in `code`, or an empty span.
struct span find_name_field(struct span code);

// Returns the name field of the object in `code` that has the array at `array` as a direct member.
struct span find_owner_name(struct span code, struct span array);

// Returns the identifier that the end of `code` assigns or appends to, such as "map" in `int
// map[8][8] = {` or `map.push(`. The span is empty if there is none.
struct span find_assignment_target(struct span code);

// Returns true if `code` can be the separator between two rows of one array.
bool is_row_separator(struct span code);

// Returns true if `code` starts a single statement that appends a row, such as `map += `.
bool is_append_statement(struct span code);

// Consumes and returns the next integer that is assigned to a name such as mapWidth, or returns 0.
int consume_width_constant(struct span *remaining_text);
