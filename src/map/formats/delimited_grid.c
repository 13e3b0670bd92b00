// Reads grids whose cells are separated by spaces, tabs, commas or semicolons.
#include <limits.h>
#include <stdlib.h>

#include "map/formats/delimited_grid.h"
#include "map/formats/formats.h"
#include "map/formats/source_lexer.h"

constexpr int MAX_NUMBER_LENGTH = 4; // a longer run of digits is a row of ASCII walls

constexpr int TILED_ID_MASK = 0x0fffffff;

struct cell_iterator {
    struct span remaining_text;
    const char *separator; // nullptr for any run of whitespace
    bool is_finished;
};

// Returns the separator that occurs in more than half of `rows`, or nullptr for whitespace.
static const char *detect_separator(struct row_list rows)
{
    static const char *const separators[] = {";", ",", "\t"};
    for (int separator_index = 0; separator_index < COUNT_OF(separators); separator_index++) {
        int row_count = 0;
        for (int i = 0; i < rows.count; i++)
            row_count +=
                span_find_any(span_trim(rows.items[i]), separators[separator_index]) != nullptr;
        if (2 * row_count > rows.count)
            return separators[separator_index];
    }
    return nullptr;
}

static bool read_next_cell(struct cell_iterator *iterator, struct span *cell)
{
    if (!iterator->separator) {
        *cell = consume_word(&iterator->remaining_text);
        return !span_is_empty(*cell);
    }
    if (iterator->is_finished)
        return false;
    *cell = consume_field(&iterator->remaining_text, iterator->separator);
    iterator->is_finished = span_is_empty(iterator->remaining_text) &&
                            (cell->end == iterator->remaining_text.end ||
                             iterator->remaining_text.end[-1] != *iterator->separator);
    *cell = span_strip_quotes(*cell);
    return true;
}

// Accepts an integer, a boolean, or an integral real such as the 1.0 of spreadsheets and NumPy.
// Clears the top four bits, in which Tiled stores a tile's flip flags.
static bool parse_cell_number(struct span cell, int *number)
{
    double real_value = 0;
    long long integer_value = 0;
    if (span_parse_long(cell, INT32_MIN, UINT32_MAX, &integer_value)) {
        *number = (int)(llabs(integer_value) > TILED_ID_MASK ? integer_value & TILED_ID_MASK
                                                             : integer_value);
        return true;
    }
    if (parse_boolean(cell, number))
        return true;
    if (span_get_length(cell) < 2 || !span_parse_double(cell, -1e9, 1e9, &real_value))
        return false;
    *number = (int)real_value;
    return *number == real_value;
}

// Distinguishes space-separated numbers ("1 0 0 1") from ASCII rows ("1  2  1", "111 1"). A number
// grid needs a floor value of 0 or less. Unless all rows have the same cell count, its numbers must
// also be at most MAX_NUMBER_LENGTH characters long.
static bool is_spaced_number_grid(struct row_list rows)
{
    bool has_floor = false;
    bool has_glyph_run = false;
    bool is_rectangular = true;
    for (int i = 0, width = 0; i < rows.count; i++) {
        struct span remaining_text = rows.items[i];
        int word_count = 0;
        for (struct span word;
             word_count <= MAX_MAP_SIDE && !span_is_empty(word = consume_word(&remaining_text));
             word_count++) {
            int number = 0;
            const bool is_number = parse_cell_number(word, &number);
            has_floor |= is_number && number <= 0 && !span_starts_with(word, "00");
            has_glyph_run |=
                is_number ? span_get_length(word) > MAX_NUMBER_LENGTH && !span_find_any(word, ".")
                          : !is_letter(*word.start) && *word.start != '_';
        }
        is_rectangular &= word_count > 2 && (i == 0 || word_count == width);
        width = word_count;
        if (word_count > MAX_MAP_SIDE)
            return true; // exceeds MAX_MAP_SIDE in either interpretation
        if ((word_count == 1 && i > 0) || (has_glyph_run && !is_rectangular))
            return false;
    }
    return has_floor;
}

// Distinguishes space-separated characters ("# . . #") from ASCII rows ("# # #" above "#   #").
static bool is_spaced_glyph_grid(struct row_list rows)
{
    for (int i = 0; i < rows.count; i++) {
        const struct span row = span_trim(rows.items[i]);
        for (int x = 0; x < span_get_length(row); x += 2)
            if (is_whitespace(row.start[x]))
                return false;
    }
    return rows.count > 1 && are_rows_spaced(rows);
}

bool is_delimited_grid(struct row_list rows)
{
    return detect_separator(rows) || is_spaced_number_grid(rows) || is_spaced_glyph_grid(rows);
}

// Updates the column range and the value counts of `grid_info` with the non-empty cells of `row`.
static void scan_row(struct span row, struct delimited_grid_info *grid_info)
{
    struct cell_iterator iterator = {row, grid_info->separator, false};
    struct span cell;
    for (int x = 0; x <= MAX_MAP_SIDE + grid_info->first_column % MAX_MAP_SIDE &&
                    read_next_cell(&iterator, &cell);
         x++) {
        if (!span_is_empty(cell)) {
            grid_info->first_column = min_int(grid_info->first_column, x);
            grid_info->end_column = max_int(grid_info->end_column, x + 1);
            int number = 0;
            grid_info->minus_one_count +=
                *cell.start == '-' && parse_cell_number(cell, &number) && number == -1;
            grid_info->zero_count += *cell.start == '0';
            grid_info->has_booleans |= span_get_length(cell) > 3 && parse_boolean(cell, &number);
        }
    }
}

static struct delimited_grid_info scan_grid(struct row_list rows, const char *separator)
{
    struct delimited_grid_info grid_info = {.separator = separator, .first_column = INT_MAX};
    for (int i = 0; i < rows.count; i++)
        scan_row(rows.items[i], &grid_info);
    return grid_info;
}

static bool is_empty_row(struct span row, const char *separator)
{
    struct cell_iterator iterator = {row, separator, false};
    for (struct span cell; read_next_cell(&iterator, &cell);)
        if (!span_is_empty(cell))
            return false;
    return true;
}

int get_delimited_grid_width(struct row_list rows)
{
    const struct delimited_grid_info grid_info = scan_grid(rows, detect_separator(rows));
    return grid_info.end_column > 0 ? grid_info.end_column - grid_info.first_column : 0;
}

static void add_cell(struct level_builder *builder, struct glyph_table *glyph_table,
                     struct span cell, int floor_value)
{
    struct span remaining_text = cell;
    const uint8_t glyph = span_is_empty(cell) ? 0 : consume_glyph(glyph_table, &remaining_text);
    const struct tile_definition *floor = &builder->legend.definitions['.'];
    int number = 0;
    if (span_is_empty(cell) ||
        (span_get_length(cell) == 1 && *cell.start == '_')) { // Python code often writes floor as _
        level_builder_add_cell(builder, floor, cell.start);
    } else if (parse_cell_number(cell, &number)) {
        if (number == floor_value) {
            level_builder_add_number(builder, number, floor, cell.start);
            return;
        }
        // Tiled numbers its tiles from 0, and materials are numbered from 1.
        const struct tile_definition wall =
            make_numbered_wall(max_int(1, abs(number + (floor_value == -1))));
        level_builder_add_number(builder, number, &wall, cell.start);
    } else if (span_is_empty(remaining_text)) {
        level_builder_add_glyph(builder, glyph, cell.start);
    } else {
        if (!builder->has_invalid_cell)
            report_error(builder->diagnostics, cell.start,
                         "the cell \"%.*s\" is not an integer or a single tile character; use 0 "
                         "for floor and 1 for wall",
                         SPAN_QUOTED(cell));
        builder->has_invalid_cell = true;
        level_builder_add_cell(builder, floor, cell.start);
    }
}

static void add_row(struct level_builder *builder, struct span row,
                    const struct delimited_grid_info *grid_info)
{
    struct cell_iterator iterator = {row, grid_info->separator, false};
    struct span cell;
    for (int x = 0;
         x < grid_info->end_column && !builder->is_aborted && read_next_cell(&iterator, &cell); x++)
        if (x >= grid_info->first_column)
            add_cell(builder, grid_info->glyph_table, cell, grid_info->floor_value);
    level_builder_end_row(builder);
}

// Returns true if the last completed row has a wall at both ends. An empty row after it is then
// spreadsheet padding; in a grid with an open border it is a row of floor.
static bool is_last_row_enclosed(const struct level_builder *builder)
{
    const struct tile_grid *tiles = &builder->level->tiles;
    const struct tile_grid unpacked_tiles = level_builder_get_tiles(builder);
    return get_shape_at(&unpacked_tiles, (struct tile_position){0, tiles->height - 1}) ==
               SHAPE_WALL &&
           get_shape_at(&unpacked_tiles,
                        (struct tile_position){tiles->width - 1, tiles->height - 1}) == SHAPE_WALL;
}

// Returns true if `row` is a pandas column header: 0,1,2,3 and so on. Sets `*has_index_column` if
// an empty cell precedes the numbers.
static bool is_column_header(struct span row, const char *separator, bool *has_index_column)
{
    struct cell_iterator iterator = {row, separator, false};
    const bool is_first_cell_empty = separator && *row.start == *separator;
    iterator.remaining_text.start += is_first_cell_empty;
    int column_count = 0;
    for (struct span cell; read_next_cell(&iterator, &cell); column_count++)
        if (!span_parse_int(cell, column_count, column_count, &column_count))
            return false;
    *has_index_column = is_first_cell_empty && column_count >= 4;
    return column_count >= 4;
}

void add_delimited_rows(struct level_builder *builder, struct row_list rows,
                        const struct delimited_grid_info *grid_info)
{
    for (int i = 0; i < rows.count && !builder->is_aborted; i++) {
        if (!is_empty_row(rows.items[i], grid_info->separator) || !is_last_row_enclosed(builder))
            add_row(builder, rows.items[i], grid_info);
        else if (!span_is_empty(span_trim(rows.items[i])))
            report_warning(builder->diagnostics, rows.items[i].start,
                           "skipped an empty row; write 0s for a row of floor");
    }
}

static void report_floor_value(struct diagnostics *diagnostics,
                               const struct delimited_grid_info *grid_info, const char *location)
{
    if (grid_info->floor_value == -1 && grid_info->minus_one_count < grid_info->zero_count / 8)
        report_warning(diagnostics, location,
                       "the grid contains -1, so -1 is read as floor and 0 as wall, as in Tiled; "
                       "if 0 is floor, begin the file with \"legend: -1 = wall\"");
    else if (grid_info->floor_value == 0 && grid_info->minus_one_count > 0)
        report_warning(diagnostics, location,
                       "0 is read as floor and -1 as wall, which is the more plausible level; for "
                       "the reverse, begin the file with \"legend: -1 = floor\"");
    else if (grid_info->floor_value != 0 && grid_info->minus_one_count == 0)
        report_warning(diagnostics, location,
                       "%d%s is read as floor, because the other values enclose it",
                       grid_info->floor_value, grid_info->has_booleans ? " (true)" : "");
}

void read_delimited_grid(struct level_builder *builder, struct row_list rows)
{
    const char *separator = detect_separator(rows);
    while (rows.count > 0 && is_empty_row(rows.items[rows.count - 1], separator))
        rows.count--;
    while (rows.count > 0 && is_empty_row(rows.items[0], separator))
        rows = row_list_skip(rows, 1);
    bool has_index_column = false;
    // If the next row contains -1, this is a Tiled export and the top row is walls 0, 1, 2, 3.
    if (rows.count > 1 && is_column_header(rows.items[0], separator, &has_index_column) &&
        (has_index_column || builder->options.disables_inference ||
         scan_grid((struct row_list){rows.items + 1, 1}, separator).minus_one_count == 0)) {
        report_warning(builder->diagnostics, rows.items[0].start,
                       "skipped this row as a header of column indices%s",
                       has_index_column ? ", and the first column as row indices" : "");
        rows = row_list_skip(rows, 1);
    }
    struct glyph_table glyph_table = {};
    struct delimited_grid_info grid_info = scan_grid(rows, separator);
    if (rows.count > 0 && !grid_info.has_booleans && !span_find_any(rows.items[0], "0123456789"))
        infer_legend(&glyph_table, builder, rows, " \t\r\n,;'\"_");
    grid_info.first_column = has_index_column ? 1 : grid_info.first_column;
    builder->empty_column_count = grid_info.end_column > 0 ? grid_info.first_column : 0;
    grid_info.glyph_table = &glyph_table;
    grid_info.floor_value = select_floor_value(builder, rows, &grid_info);
    builder->has_inferred_floor =
        grid_info.floor_value != 0 && grid_info.minus_one_count == 0 && !grid_info.has_booleans;
    if (rows.count > 0 && !find_number_definition(&builder->numbers, -1))
        report_floor_value(builder->diagnostics, &grid_info, rows.items[0].start);
    add_delimited_rows(builder, rows, &grid_info);
}
