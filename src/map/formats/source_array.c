// Extracts candidate grids from the arrays and sequences of string literals in source code.
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "map/formats/formats.h"
#include "map/formats/plausibility.h"
#include "map/formats/source_lexer.h"

constexpr int MAX_CANDIDATE_COUNT = 1000;
constexpr int MAX_WIDTH_COUNT = 32;
constexpr int MIN_CELL_COUNT = 6;

struct array_search {
    struct grid_candidate_list candidates;
    int widths[MAX_WIDTH_COUNT];
    int width_count;                // -1 until collect_width_constants() has run
    struct span code_with_comments; // needed because #define is erased as a comment
    struct span code;               // without comments or trailing whitespace
    bool disables_inference;
    const char *unknown_width_array; // the first flat list or string of unknown width, or nullptr
};

// Consecutive literals that are the rows of one array.
struct literal_run {
    struct grid_candidate grid;
    struct row_literal first, last;
    int literal_count;
};

bool is_source_code_line(struct span line)
{
    const char *delimiter = span_find_any(line, "[{(\"'`");
    if (!delimiter || is_comment(line))
        return false;
    const struct span prefix = span_trim((struct span){line.start, delimiter});
    const bool is_assignment = span_find_any(prefix, "=:") && !span_find_any(prefix, "#");
    if (is_one_of(*delimiter, "[{("))
        return span_is_empty(prefix) || span_find_any(line, "=") ||
               (*delimiter == '(' && is_one_of(line.end[-1], ";{}")) ||
               (is_assignment && *delimiter != '(');
    const char *closing_quote =
        memchr(delimiter + 1, *delimiter, (size_t)(line.end - delimiter - 1));
    if (is_assignment)
        return span_find_any(prefix, "=") != nullptr;
    // Accept a quoted grid row, but not a spreadsheet's quoted cell or title.
    return span_is_empty(prefix) && closing_quote && closing_quote - delimiter > 3 &&
           ((is_one_of(delimiter[1], "#1+") && is_one_of(closing_quote[-1], "#1+")) ||
            (delimiter[1] == delimiter[2] && delimiter[1] == closing_quote[-1]));
}

static bool is_source_code(struct span text)
{
    for (struct span line; !span_is_empty(text) && !is_header_line(line = consume_line(&text));)
        if (is_source_code_line(span_trim(line)))
            return true;
    return false;
}

// Stops at MAX_MAP_SIDE + 1 rows, which is sufficient to cause the row limit error.
static void add_row(struct row_list *rows, struct span row)
{
    if (rows->count > MAX_MAP_SIDE)
        return;
    rows->items = grow_array(rows->items, rows->count, sizeof row);
    rows->items[rows->count++] = row;
}

// Appends the non-blank lines of the string literal `text`, in which a \n escape also ends a line.
static void add_lines(struct row_list *rows, struct span text)
{
    while (!span_is_empty(text)) {
        struct span line = consume_line(&text);
        for (const char *end; !span_is_empty(span_trim(line));
             line.start = end + min_int(2, (int)(line.end - end))) {
            end = span_find_any(line, "\\");
            end = end && (end + 1 == line.end || end[1] == 'n') ? end : line.end;
            if (end > line.start)
                add_row(rows, (struct span){line.start, end});
        }
    }
}

// Consumes up to `max_count` cells of `literal`, and returns the number consumed.
static int consume_cells(struct row_literal *literal, const char *separators, int max_count)
{
    int count = literal->is_string ? min_int(max_count, span_get_length(literal->text)) : 0;
    literal->text.start += count;
    while (count < max_count && !span_is_empty(literal->text))
        count += !span_is_empty(consume_field(&literal->text, separators));
    return count;
}

static const char *detect_list_separators(struct span list)
{
    return span_find_any(list, ",") ? "," : " \t\r\n"; // NumPy prints no commas
}

static int count_cells(struct span text, bool is_string)
{
    return consume_cells(&(struct row_literal){.text = text, .is_string = is_string},
                         detect_list_separators(text), INT32_MAX);
}

// Returns the start of the first row whose cell count differs from the top row's, or nullptr.
static const char *find_ragged_row(struct row_list rows)
{
    const int width = rows.count > 1 ? count_cells(rows.items[0], false) : 0;
    for (int i = 1; i < rows.count; i++)
        if (count_cells(rows.items[i], false) != width)
            return rows.items[i].start;
    return nullptr;
}

// Takes ownership of `grid.rows`. Discards a grid with fewer than two rows.
static void add_candidate(struct array_search *search, struct grid_candidate grid)
{
    if (grid.rows.count < 2 || search->candidates.count == MAX_CANDIDATE_COUNT) {
        free(grid.rows.items);
        return;
    }
    search->candidates.items =
        grow_array(search->candidates.items, search->candidates.count, sizeof grid);
    search->candidates.items[search->candidates.count++] = grid;
}

static void collect_width_constants(struct array_search *search)
{
    search->width_count = 0;
    for (int width; search->width_count < MAX_WIDTH_COUNT &&
                    (width = consume_width_constant(&search->code_with_comments)) > 0;) {
        int width_index = 0;
        while (width_index < search->width_count && search->widths[width_index] != width)
            width_index++;
        search->widths[width_index] = width;
        search->width_count += width_index == search->width_count;
    }
}

// Adds the interpretations of a `literal` that contains all rows: one row per line, and one
// candidate for each width constant that divides its cell count.
static void add_flat_array(struct array_search *search, struct grid_candidate grid,
                           struct row_literal literal)
{
    const int cell_count = count_cells(literal.text, literal.is_string);
    const int previous_candidate_count = search->candidates.count;
    if (cell_count < MIN_CELL_COUNT)
        return;
    add_lines(&grid.rows, literal.text);
    grid.rows.count = literal.is_string || !find_ragged_row(grid.rows) ? grid.rows.count : 0;
    add_candidate(search, grid);
    if (search->width_count < 0)
        collect_width_constants(search);
    for (int i = 0;
         i < search->width_count && !(literal.is_string && span_find_any(literal.text, "\\\r\n"));
         i++) {
        struct row_literal remaining_text = literal;
        grid.rows = (struct row_list){};
        for (const char *start = remaining_text.text.start,
                        *separators = detect_list_separators(literal.text);
             cell_count % search->widths[i] == 0 &&
             consume_cells(&remaining_text, separators, search->widths[i]) > 0;
             start = remaining_text.text.start)
            add_row(&grid.rows, (struct span){start, remaining_text.text.start});
        add_candidate(search, grid);
    }
    if (search->candidates.count == previous_candidate_count && !search->unknown_width_array &&
        is_one_of(*span_trim(literal.text).start, "#123456789"))
        search->unknown_width_array = literal.text.start;
}

// Map editors call every layer's array "data" or similar, and name the layer in another field.
static void apply_layer_name(const struct array_search *search, struct literal_run *run)
{
    static const char *const generic_names[] = {"data", "tiles", "cells", "intGridCsv"};
    if (run->first.is_string || search->disables_inference ||
        span_find_name_index(run->grid.name, generic_names, COUNT_OF(generic_names)) < 0)
        return;
    const struct span name = find_owner_name(
        search->code, (struct span){run->first.preceding_code.end, run->last.text.end + 1});
    if (!span_is_empty(name)) {
        run->grid.name = name;
        run->grid.score_bonus = score_grid_name(name);
    }
}

static void finish_run(struct array_search *search, struct literal_run *run)
{
    if (run->literal_count == 1) {
        apply_layer_name(search, run);
        free(run->grid.rows.items);
        run->grid.rows = (struct row_list){};
        add_flat_array(search, run->grid, run->first);
    } else if (run->literal_count > 1) {
        run->grid.ragged_row = run->first.is_string ? nullptr : find_ragged_row(run->grid.rows);
        if (!run->first.is_string &&
            has_adjacent_list(search->code,
                              (struct span){run->first.text.start, run->last.text.end}))
            run->grid.defects |= DEFECT_PARTIAL_ARRAY;
        add_candidate(search, run->grid);
    }
}

static bool is_run_continuation(const struct literal_run *run, const struct row_literal *literal)
{
    return run->literal_count > 0 && literal->is_string == run->first.is_string &&
           (is_row_separator(literal->preceding_code) ||
            (!span_is_empty(run->grid.name) && is_append_statement(literal->preceding_code) &&
             spans_are_equal(find_assignment_target(literal->preceding_code), run->grid.name)));
}

// Adds the grids in `remaining_text` to `search->candidates`. Returns the unclosed list, if any.
static struct span collect_candidates(struct array_search *search, struct span remaining_text)
{
    struct literal_run run = {};
    struct row_literal literal;
    while (consume_row_literal(&remaining_text, &literal, !search->disables_inference)) {
        if (!is_run_continuation(&run, &literal)) {
            finish_run(search, &run);
            const struct span name = find_assignment_target(literal.preceding_code);
            run = (struct literal_run){.grid = {.name = name,
                                                .origin = literal.text.start,
                                                .score_bonus = score_grid_name(name)},
                                       .first = literal};
        }
        run.literal_count++;
        run.last = literal;
        if (literal.is_string)
            add_lines(&run.grid.rows, literal.text);
        else
            add_row(&run.grid.rows, literal.text);
    }
    finish_run(search, &run);
    return literal.text;
}

static void read_arrays(struct level_builder *builder, struct span code,
                        struct span code_with_comments)
{
    struct array_search search = {.width_count = -1,
                                  .code_with_comments = code_with_comments,
                                  .code = span_trim_end(code),
                                  .disables_inference = builder->options.disables_inference};
    const struct span unclosed_list = collect_candidates(&search, code);
    if (span_find_any(unclosed_list, ",") && is_digit(*span_trim(unclosed_list).start))
        report_error(builder->diagnostics, unclosed_list.start,
                     "the array has no closing bracket; the file may be truncated");
    if (read_best_candidate(builder, search.candidates) || builder->diagnostics->error_count > 0)
        return;
    if (search.unknown_width_array)
        report_error(builder->diagnostics, search.unknown_width_array,
                     "the width of this flat array is unknown; write one row per line, or define a "
                     "width constant");
    else
        report_error(builder->diagnostics, nullptr,
                     "no grid found in the source code; expected rows with one integer or "
                     "character per tile");
}

bool read_source_arrays(struct level_builder *builder, struct span text)
{
    if (!span_find_any(text, "[{(\"'`"))
        return false;
    // The copy preserves all offsets, so diagnostics have the line and column of the original.
    const struct span original_text = builder->diagnostics->text;
    char *copy = copy_bytes(original_text.start, (size_t)(text.end - original_text.start));
    char *start = copy + (text.start - original_text.start);
    const struct span code = {start, start + span_get_length(text)};
    erase_comments(start, (size_t)span_get_length(text));
    const bool is_source = is_source_code(code);
    builder->diagnostics->text = (struct span){copy, code.end};
    if (is_source)
        read_arrays(builder, code, text);
    builder->diagnostics->text = original_text;
    free(copy);
    return is_source;
}
