// Distinguishes a line of prose, such as a title, from a grid row.
#include <string.h>

#include "map/formats/formats.h"
#include "map/formats/source_lexer.h"

static int count_numbers(struct span line, const char *separators)
{
    int count = 0;
    for (int number = 0; !span_is_empty(line);) {
        const struct span field = consume_field(&line, separators);
        count += span_parse_int(field, -1, INT32_MAX, &number) ||
                 parse_boolean(span_strip_quotes(field), &number);
    }
    return count;
}

bool is_prose(const struct level_builder *builder, struct span line)
{
    if (span_get_length(line) > MAX_MAP_TEXT_LENGTH && !span_find_any(line, " "))
        return false;
    int letter_count = 0;
    int grid_character_count = 0;
    int symbol_count = 0;
    int first_letter_count = 0;
    bool has_word_letters = false;
    bool has_run = false; // of four equal letters or zeros
    for (const char *c = line.start; c < line.end; c++) {
        letter_count += is_letter(*c);
        grid_character_count += *c == '#' || *c == '.' || is_digit(*c);
        symbol_count += !is_letter(*c) && !is_digit(*c) && *c != ' ';
        first_letter_count += is_letter(*c) && *c == *line.start;
        has_run |=
            c - line.start >= 3 && (is_letter(*c) || *c == '0') && memcmp(c - 3, c - 2, 3) == 0;
        has_word_letters |=
            is_letter(*c) && builder->legend.definitions[(uint8_t)*c].kind == KIND_UNKNOWN;
    }
    // A wall row can repeat one unknown letter, and a title can consist of legend letters only.
    if (!builder->options.disables_inference)
        has_word_letters = !has_run && 2 * first_letter_count < letter_count + (letter_count < 4) &&
                           (has_word_letters || (symbol_count == 0 && !builder->has_header));
    if (!has_word_letters || letter_count < 3 || count_numbers(line, ",;\t") >= 2 ||
        count_numbers(line, " ") >= 4)
        return false;
    if (span_find_any(line, " "))
        return 2 * letter_count > grid_character_count;
    return letter_count > grid_character_count && !(*line.start == '#' && line.end[-1] == '#');
}
