#include "map/formats/source_lexer.h"

#include <stdint.h>
#include <string.h>

#include "base/memory.h"

#define QUOTES "\"'`"

// Returns the first character from `cursor` that is in `characters`, or `end`. `characters` must
// contain no digit or comma: those are most of a large map, so they are skipped without a lookup.
static const char *skip_to_character(const char *cursor, const char *end, const char *characters)
{
    while (cursor < end && (is_digit(*cursor) || *cursor == ',' || !is_one_of(*cursor, characters)))
        cursor++;
    return cursor;
}

// Consumes `*remaining_text` up to the end of the next string literal, and stores its `contents`.
// Returns false if there is none. Only backquoted and triple-quoted strings can span lines.
static bool consume_string_literal(struct span *remaining_text, struct span *contents)
{
    const char *opening_quote =
        skip_to_character(remaining_text->start, remaining_text->end, QUOTES);
    remaining_text->start = opening_quote;
    if (opening_quote == remaining_text->end)
        return false;
    const int quote_count = remaining_text->end - opening_quote >= 3 &&
                                    opening_quote[1] == *opening_quote &&
                                    opening_quote[2] == *opening_quote
                                ? 3
                                : 1;
    const char terminators[] = {
        *opening_quote, quote_count == 1 && *opening_quote != '`' ? '\n' : '\0', '\r', '\0'};
    *contents = (struct span){
        opening_quote + quote_count,
        skip_to_character(opening_quote + quote_count, remaining_text->end, terminators)};
    remaining_text->start = remaining_text->end - contents->end > quote_count
                                ? contents->end + quote_count
                                : remaining_text->end;
    return true;
}

// Returns the end of the comment at the start of `text`, or nullptr if no comment starts there.
static const char *find_comment_end(struct span text, struct span preceding_code)
{
    if (*text.start == '#' || span_starts_with(text, "//") || span_starts_with(text, "--") ||
        span_starts_with(text, "```"))
        return skip_to_character(text.start, text.end, "\r\n");
    if (span_starts_with(text, "[0]=") ||
        span_starts_with(text, "[0] =")) // Lua's explicit index 0 is erased too
        return !span_is_empty(preceding_code) && preceding_code.end[-1] == '{'
                   ? span_find_any(text, "=") + 1
                   : nullptr;
    if (!span_starts_with(text, "/*"))
        return nullptr;
    const char *terminator = strstr(text.start + 2, "*/");
    return terminator ? terminator + 2 : text.end;
}

void erase_comments(char *text, size_t size)
{
    struct span remaining_text = {text, text + size};
    for (struct span string;
         (remaining_text.start = skip_to_character(remaining_text.start, remaining_text.end,
                                                   QUOTES "#/-[")) < remaining_text.end;) {
        const char *end = find_comment_end(
            remaining_text,
            span_trim_end((struct span){*remaining_text.start == '[' ? text : remaining_text.start,
                                        remaining_text.start}));
        if (!end && is_one_of(*remaining_text.start, QUOTES))
            consume_string_literal(&remaining_text, &string);
        else if (!end)
            remaining_text.start++;
        for (; end && remaining_text.start < end; remaining_text.start++)
            if (!is_whitespace(*remaining_text.start))
                text[remaining_text.start - text] = ' ';
    }
}

static bool is_identifier_character(char c)
{
    return is_letter(c) || is_digit(c) || c == '_';
}

bool parse_boolean(struct span word, int *value)
{
    const bool is_true = span_equals_ignore_case(word, "true");
    if (!is_true && !span_equals_ignore_case(word, "false"))
        return false;
    *value = is_true;
    return true;
}

static bool is_identifier(struct span word)
{
    bool has_letter = false;
    for (const char *c = word.start; c < word.end; c++) {
        if (!is_identifier_character(*c) && *c != '-')
            return false;
        has_letter |= is_letter(*c);
    }
    return has_letter;
}

// A row of tiles, unlike a word, has a run of three equal characters.
static bool has_triple_character(struct span word)
{
    for (const char *c = word.start; word.end - c > 2; c++)
        if (c[0] == c[1] && c[0] == c[2])
            return true;
    return false;
}

// Returns true if `text`, which was quoted, is a label such as "red key" and not a row of tiles.
static bool is_label(struct span text)
{
    bool has_letter = false;
    for (const char *c = text.start; c < text.end; c++)
        has_letter |= is_letter(*c);
    return has_letter && !span_find_any(text, QUOTES);
}

// Returns true if the cells of `list` are all booleans or numbers; or, unless it is in parentheses
// and so may be a call's arguments, all quoted words, or two or more numbers among words.
static bool is_word_row(struct span list)
{
    const bool may_be_call = list.start[-1] == '(';
    const char *separators = span_find_any(list, ",") ? "," : " \t\r\n";
    int cell_count = 0;
    int literal_count = 0;
    int quoted_word_count = 0;
    for (int value = 0; !span_is_empty(list);) {
        const struct span cell = consume_field(&list, separators);
        const struct span word = span_strip_quotes(cell);
        const bool is_quoted = word.start != cell.start;
        if (span_is_empty(cell))
            continue;
        cell_count++;
        if (parse_boolean(cell, &value) || span_parse_int(cell, INT32_MIN, INT32_MAX, &value))
            literal_count++;
        else if (may_be_call || !(is_quoted ? is_label(word) : is_identifier(word)) ||
                 (is_quoted && has_triple_character(word)))
            return false;
        else if (is_quoted && span_get_length(word) > 2 && is_identifier(word))
            quoted_word_count++;
    }
    return cell_count > 2 &&
           (literal_count >= 2 || literal_count + quoted_word_count == cell_count);
}

// If the list at `list_start` is a word row, returns its closing bracket; otherwise nullptr.
static const char *find_word_row_end(const char *list_start, const char *end)
{
    const char *list_end = skip_to_character(list_start, end, "[{()}]");
    return list_end < end && is_one_of(*list_end, ")}]") &&
                   is_word_row((struct span){list_start, list_end})
               ? list_end
               : nullptr;
}

// Returns true if `list` holds cell values, and is not a subscript, an array size or call
// arguments.
static bool is_value_list(struct span list, const char *code_start)
{
    struct span remaining_text = list;
    const struct span first_cell = consume_field(&remaining_text, ",");
    const bool is_first_cell_literal =
        !span_is_empty(first_cell) &&
        (span_get_length(first_cell) == 1 || !is_letter(*first_cell.start));
    if (!is_first_cell_literal || !span_is_empty(span_trim(remaining_text)) ||
        span_find_any(first_cell, " "))
        return is_first_cell_literal;
    return is_digit(*first_cell.start) && list.start - 1 > code_start &&
           is_one_of(list.start[-2], "[, \t\r\n");
}

bool consume_row_literal(struct span *remaining_text, struct row_literal *literal,
                         bool allows_words)
{
    const char *start = remaining_text->start;
    const char *list_start = nullptr;
    bool is_list_examined = false;
    while ((remaining_text->start = skip_to_character(remaining_text->start, remaining_text->end,
                                                      QUOTES "[{()}]")) < remaining_text->end) {
        const char *delimiter = remaining_text->start;
        struct span string = {delimiter, delimiter};
        if (is_one_of(*delimiter, QUOTES)) {
            const char *list_end = allows_words && list_start && !is_list_examined
                                       ? find_word_row_end(list_start, remaining_text->end)
                                       : nullptr;
            is_list_examined = true;
            if (list_end) {
                remaining_text->start = list_end;
                continue;
            }
            consume_string_literal(remaining_text, &string);
            *literal = (struct row_literal){string, {start, delimiter}, true};
            if (span_get_length(string) > 1 &&
                !span_starts_with(
                    span_trim((struct span){
                        remaining_text->start,
                        remaining_text->start +
                            (remaining_text->end - remaining_text->start > 1 ? 2 : 0)}),
                    ":"))
                return true;
        } else if (is_one_of(*remaining_text->start++, "[{(")) {
            list_start = remaining_text->start;
            is_list_examined = false;
        } else if (list_start) {
            *literal =
                (struct row_literal){{list_start, delimiter}, {start, list_start - 1}, false};
            list_start = nullptr;
            if (is_value_list(literal->text, start) || (allows_words && is_word_row(literal->text)))
                return true;
        }
    }
    *literal = (struct row_literal){
        .text = {list_start ? list_start : remaining_text->end, remaining_text->end}};
    return false;
}

bool has_adjacent_list(struct span code, struct span rows)
{
    struct span preceding_code = span_trim_end((struct span){code.start, rows.start - 1});
    struct span following_code = span_trim((struct span){rows.end + 1, code.end});
    if (span_starts_with(following_code, ",")) {
        following_code = span_trim((struct span){following_code.start + 1, following_code.end});
        if (!span_is_empty(following_code) && *following_code.start == rows.start[-1])
            return true;
    }
    if (span_is_empty(preceding_code) || preceding_code.end[-1] != ',')
        return false;
    preceding_code = span_trim_end((struct span){preceding_code.start, preceding_code.end - 1});
    return !span_is_empty(preceding_code) && preceding_code.end[-1] == *rows.end;
}

struct span find_name_field(struct span code)
{
    static const char *const keys[] = {"name", "identifier", "__identifier"};
    struct span name = {code.end, code.end};
    while (!span_is_empty(code)) {
        const struct span key = span_strip_quotes(consume_field(&code, " \t\r\n:=,"));
        if (span_find_name_index(key, keys, COUNT_OF(keys)) < 0)
            continue;
        while (!span_is_empty(code) && is_one_of(*code.start, " \t:="))
            code.start++;
        if (!span_is_empty(code) && is_one_of(*code.start, QUOTES))
            consume_string_literal(&code, &name);
    }
    return name;
}

// Scans from `cursor` by `step`, which is 1 or -1, and returns the position of the enclosing brace.
// Stops at the boundary of `code`, or after MAX_SCAN_LENGTH characters.
static const char *find_object_boundary(struct span code, const char *cursor, int step)
{
    constexpr int MAX_SCAN_LENGTH = 1000;
    const char *limit = step > 0 ? code.end : code.start;
    for (int depth = 0, distance = 0; cursor != limit && distance < MAX_SCAN_LENGTH; distance++) {
        const char c = cursor[step > 0 ? 0 : -1];
        depth += step * ((c == '{') - (c == '}'));
        if (depth < 0)
            return cursor;
        cursor += step;
    }
    return cursor;
}

struct span find_owner_name(struct span code, struct span array)
{
    const struct span name =
        find_name_field((struct span){find_object_boundary(code, array.start, -1), array.start});
    return !span_is_empty(name) ? name
                                : find_name_field((struct span){
                                      array.end, find_object_boundary(code, array.end, 1)});
}

// Returns the last identifier in `code`, ignoring subscripts and punctuation after it.
static struct span find_last_identifier(struct span code)
{
    for (int depth = 0;
         !span_is_empty(code) && (depth > 0 || !is_identifier_character(code.end[-1])); code.end--)
        depth += (code.end[-1] == ']') - (code.end[-1] == '[');
    const char *start = code.end;
    while (start > code.start && is_identifier_character(start[-1]))
        start--;
    return (struct span){start, code.end};
}

// Returns the last MAX_SUFFIX_LENGTH bytes of `code`; earlier ones cannot affect the next literal.
static struct span get_code_suffix(struct span code)
{
    constexpr int MAX_SUFFIX_LENGTH = 200;
    code = span_trim_end(code);
    return (struct span){span_get_length(code) > MAX_SUFFIX_LENGTH ? code.end - MAX_SUFFIX_LENGTH
                                                                   : code.start,
                         code.end};
}

struct span find_assignment_target(struct span code)
{
    code = get_code_suffix(code);
    const char *assignment_operator = code.end;
    while (assignment_operator > code.start && !is_one_of(assignment_operator[-1], "=:;"))
        assignment_operator--;
    if (assignment_operator == code.start ||
        assignment_operator[-1] == ';') { // no assignment, but possibly a method call
        const char *dot = span_find_any((struct span){assignment_operator, code.end}, ".");
        return find_last_identifier(
            (struct span){assignment_operator, dot ? dot : assignment_operator});
    }
    const struct span name = find_last_identifier((struct span){code.start, assignment_operator});
    const struct span preceding_code = span_trim_end((struct span){code.start, name.start});
    const bool is_type_annotation =
        assignment_operator[-1] == '=' && !span_is_empty(preceding_code) &&
        preceding_code.end[-1] == ':' &&
        !span_find_any((struct span){preceding_code.end, name.start}, "\r\n");
    return is_type_annotation &&
                   !(span_get_length(preceding_code) > 1 && preceding_code.end[-2] == ':')
               ? find_last_identifier(preceding_code)
               : name;
}

bool is_row_separator(struct span code)
{
    constexpr int MAX_SEPARATOR_LENGTH = 40;
    int character_count = 0;
    for (const char *c = code.start; c < code.end; c++) {
        if (span_starts_with((struct span){c, code.end}, "[]"))
            c++;
        else if (!is_whitespace(*c) &&
                 (is_one_of(*c, ";=:[{()}]") || ++character_count > MAX_SEPARATOR_LENGTH))
            return false;
    }
    return true;
}

bool is_append_statement(struct span code)
{
    const struct span statement = get_code_suffix(code);
    const char *semicolon = span_find_any(statement, ";");
    if (span_find_any(code, "{}") ||
        span_find_any((struct span){code.start, statement.start}, "=(") ||
        (semicolon && span_find_any((struct span){semicolon + 1, code.end}, ";")))
        return false;
    const char *assignment_operator = span_find_any(statement, "=");
    const struct span target = span_trim_end((struct span){
        statement.start, assignment_operator ? assignment_operator : statement.start});
    return span_find_any(statement, "+") || span_contains_ignore_case(statement, ".=") ||
           span_contains_ignore_case(statement, "append") ||
           span_contains_ignore_case(statement, "push") ||
           span_contains_ignore_case(statement, "add") ||
           (span_get_length(target) > 1 && target.end[-1] == ']' && is_digit(target.end[-2]));
}

int consume_width_constant(struct span *remaining_text)
{
    static const char *const width_names[] = {"w",    "mapx", "map_x",   "map_w",
                                              "mapw", "cols", "columns", "size"};
    static const char separators[] = " \t\r\n\"':=,;{}()";
    for (bool follows_width_name = false; !span_is_empty(*remaining_text);) {
        const struct span word = consume_field(remaining_text, separators);
        int number = 0;
        if (follows_width_name && span_parse_int(word, 2, 1 << 20, &number))
            return number;
        if (!span_is_empty(word) && !is_one_of(*word.start, "ui")) // skip a type such as u32 or int
            follows_width_name =
                !is_digit(*word.start) &&
                (span_contains_ignore_case(word, "wid") ||
                 span_contains_ignore_case(word, "_size") ||
                 span_find_name_index(word, width_names, COUNT_OF(width_names)) >= 0);
    }
    return 0;
}
