#include "map/formats/height_layers.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "map/formats/formats.h"
#include "map/heights.h"

constexpr int INVALID_LAYER_VALUE = -1;
constexpr char CELL_DELIMITERS[] = ",;\t";
constexpr char CELL_SPACE[] = " ";

static const char *const layer_keys[LAYER_TYPE_COUNT] = {"floor-heights", "ceiling-heights"};

// Returns the `enum layer_type` that `line` starts, or -1. Stores the text after the key in
// `*value`.
static int find_layer_key(struct span line, struct span *value)
{
    constexpr int MAX_KEY_LINE_LENGTH = 40;
    *value = line = span_trim(line);
    if (!span_find_any(span_truncate(line, MAX_KEY_LINE_LENGTH), "-") || !is_letter(*line.start))
        return -1;
    const int type = span_find_name_index(consume_field(value, ":="), layer_keys, LAYER_TYPE_COUNT);
    *value = span_trim(*value);
    const bool is_source_code = !span_is_empty(*value) && is_one_of(*value->start, "[{(|");
    return is_source_code ? -1 : type;
}

bool is_layer_key_line(struct span line)
{
    struct span value;
    return find_layer_key(line, &value) >= 0;
}

struct span find_height_layers(struct span text)
{
    // Every key has a hyphen, and most rows have none.
    for (const char *hyphen; (hyphen = memchr(text.start, '-', (size_t)span_get_length(text)));) {
        const char *line_start = hyphen;
        while (line_start > text.start && !is_one_of(line_start[-1], "\r\n"))
            line_start--;
        text.start = line_start;
        if (is_layer_key_line(consume_line(&text)))
            return (struct span){line_start, text.end};
    }
    return (struct span){text.end, text.end};
}

static int parse_layer_character(char character)
{
    if (character == '.' || character == ' ')
        return LAYER_DEFAULT;
    if (is_digit(character))
        return make_layer_value(character - '0');
    if (is_letter(character))
        return make_layer_value((character | ('a' - 'A')) - 'a' + 10);
    return character == '*' ? LAYER_SKY : INVALID_LAYER_VALUE;
}

// A delimited cell can also be empty or a decimal number.
static int parse_layer_cell(struct span cell)
{
    int units = 0;
    if (span_get_length(cell) <= 1)
        return span_is_empty(cell) ? LAYER_DEFAULT : parse_layer_character(*cell.start);
    return span_parse_int(cell, 0, MAX_HEIGHT_UNITS, &units) ? make_layer_value(units)
                                                             : INVALID_LAYER_VALUE;
}

// Removes the trailing whitespace of `line`, and a comment that follows whitespace.
static struct span remove_trailing_comment(struct span line)
{
    const char *slash = memchr(line.start, '/', (size_t)span_get_length(line));
    if (slash && slash > line.start && is_whitespace(slash[-1]) &&
        is_comment((struct span){slash, line.end}))
        line.end = slash;
    return span_trim_end(line);
}

bool is_layer_row(struct span line)
{
    for (line = remove_trailing_comment(line); !span_is_empty(line); line.start++)
        if (parse_layer_character(*line.start) == INVALID_LAYER_VALUE &&
            !is_one_of(*line.start, CELL_DELIMITERS))
            return false;
    return true;
}

// No layer has '/' as a cell, so text after "//" is a comment, whatever its last character is.
static bool is_layer_comment(struct span line)
{
    line = span_trim(line);
    return is_ignored_line(line) || (is_comment(line) && span_find_any(line, " "));
}

// Consumes `*text` up to the next layer key. Counts the lines that have a cell in `*row_count`.
static struct span consume_layer_body(struct span *text, int *row_count)
{
    const struct span body = {text->start, find_height_layers(*text).start};
    text->start = body.end;
    *row_count = 0;
    for (struct span lines = body; !span_is_empty(lines);) {
        const struct span line = span_trim(consume_line(&lines));
        *row_count += !span_is_empty(line) && !is_layer_comment(line);
    }
    return body;
}

// Consumes the rows of `layer`. If it has too few, a line of spaces as wide as the grid is a row.
static void consume_rows(struct level_builder *builder, struct layer_text *layer, struct span *text)
{
    const struct tile_grid *tiles = &builder->level->tiles;
    int remaining_count = 0;
    for (struct span body = consume_layer_body(text, &remaining_count); remaining_count > 0;) {
        const struct span line = consume_line(&body);
        const bool is_blank = span_is_empty(span_trim(line));
        const int width = span_get_length(line) - builder->left_margin;
        if (is_blank ? width <= 0 || layer->rows.count + remaining_count >= tiles->height
                     : is_layer_comment(line))
            continue;
        if (is_blank && width < tiles->width) {
            report_warning(builder->diagnostics, line.start,
                           "ignored this line of spaces, which is shorter than a grid row; write "
                           "'.' for a row of default heights");
        } else if (is_header_line(line)) {
            report_error(builder->diagnostics, line.start,
                         "this header line must come before the grid");
            return;
        } else if (layer->rows.count == tiles->height) {
            report_error(builder->diagnostics, span_trim(line).start,
                         "the layer is larger than the grid: this is row %d, and the grid has %d",
                         tiles->height + 1, tiles->height);
            return;
        } else if (row_list_add(&layer->rows, remove_trailing_comment(line), builder)) {
            remaining_count -= !is_blank;
        }
    }
}

// The bounding columns of the characters of a layer.
struct column_range {
    int first_column, end_column;
    const char *first_character; // one that is in `first_column`
};

static struct column_range measure_columns(struct row_list rows)
{
    struct column_range range = {.first_column = INT_MAX};
    for (const struct span *row = rows.items; row < rows.items + rows.count; row++) {
        const struct span cells = span_trim(*row);
        if (!span_is_empty(cells) && cells.start - row->start < range.first_column) {
            range.first_column = (int)(cells.start - row->start);
            range.first_character = cells.start;
        }
        range.end_column = max_int(range.end_column, span_get_length(*row));
    }
    return range;
}

static bool has_inner_character(struct row_list rows, const char *characters)
{
    for (int i = 0; i < rows.count; i++)
        if (span_find_any(span_trim(rows.items[i]), characters))
            return true;
    return false;
}

// Sets the separators and the margin of `layer`, which must have a row. Leading spaces are default
// cells, except for the grid's own margin, or if the other characters are as wide as the grid.
static void detect_layout(struct level_builder *builder, struct layer_text *layer)
{
    const struct column_range range = measure_columns(layer->rows);
    const int excess_width = range.end_column - range.first_column - builder->level->tiles.width;
    if (builder->is_delimited && has_inner_character(layer->rows, CELL_DELIMITERS)) {
        layer->separators = CELL_DELIMITERS;
        layer->margin = builder->empty_column_count;
    } else if (builder->is_delimited && has_inner_character(layer->rows, CELL_SPACE) &&
               (excess_width > 0 || are_rows_spaced(layer->rows))) {
        layer->separators = CELL_SPACE;
    } else if (excess_width == 0) {
        layer->margin = range.first_column;
    } else {
        layer->margin = min_int(range.first_column, builder->left_margin);
        if (layer->margin > 0 && layer->margin < builder->left_margin)
            report_error(builder->diagnostics, range.first_character,
                         "the layer's indentation is %d, but the grid's is %d; indent both equally",
                         layer->margin, builder->left_margin);
    }
}

static struct span consume_cell(const struct layer_text *layer, struct span *row)
{
    if (!layer->separators) {
        row->start++;
        return (struct span){row->start - 1, row->start};
    }
    return *layer->separators == ' ' ? consume_word(row) : consume_field(row, layer->separators);
}

// Returns row `y` of `layer` from column `x` of the grid.
static struct span get_row_suffix(const struct layer_text *layer, int x, int y)
{
    struct span row = layer->rows.items[y];
    for (int i = 0; i < layer->margin + x && !span_is_empty(row); i++)
        consume_cell(layer, &row);
    return row;
}

const char *locate_layer_cell(const struct layer_text *layer, struct tile_position position)
{
    if (position.y >= layer->rows.count)
        return nullptr;
    struct span row = get_row_suffix(layer, position.x, position.y);
    return span_is_empty(row) ? row.end : consume_cell(layer, &row).start;
}

static void report_invalid_cell(struct diagnostics *diagnostics, enum layer_type type,
                                struct span cell)
{
    if (span_get_length(cell) > 1)
        report_error(diagnostics, cell.start,
                     "invalid height \"%.*s\"; expected one character, or a number from 0 to %d",
                     SPAN_QUOTED(cell), MAX_HEIGHT_UNITS);
    else if (*cell.start == '*')
        report_error(diagnostics, cell.start, "'*' (open sky) is valid only in %s",
                     layer_keys[CEILING_LAYER]);
    else if (*cell.start == '\t')
        report_error(diagnostics, cell.start,
                     "a tab in a layer has an ambiguous width; use spaces or dots");
    else
        report_error(
            diagnostics, cell.start, "unknown character '%lc' in %s; expected 0-9, a-z%s or '.'",
            (wint_t)consume_printable_character(&(struct span){cell.start, diagnostics->text.end}),
            layer_keys[type], type == CEILING_LAYER ? ", '*'" : "");
}

// Parses row `y` of `layer` into `values`. Reports the first error, and returns false.
static bool read_row(struct level_builder *builder, enum layer_type type,
                     const struct layer_text *layer, int y, uint8_t *values)
{
    const int width = builder->level->tiles.width;
    struct span row = get_row_suffix(layer, 0, y);
    for (int x = 0; !span_is_empty(row); x++) {
        const struct span cell = consume_cell(layer, &row);
        const int value = parse_layer_cell(cell);
        if (value == INVALID_LAYER_VALUE || (value == LAYER_SKY && type == FLOOR_LAYER)) {
            report_invalid_cell(builder->diagnostics, type, cell);
            return false;
        }
        if (x < width) {
            values[x] = (uint8_t)value;
        } else if (!span_is_empty(span_trim(cell))) {
            report_error(
                builder->diagnostics, cell.start,
                "the layer is larger than the grid: this is column %d, and the grid has %d", x + 1,
                width);
            return false;
        }
    }
    return true;
}

// Returns the values of `layer` for every tile, which the caller frees.
static uint8_t *read_values(struct level_builder *builder, enum layer_type type,
                            const struct layer_text *layer)
{
    const struct tile_grid *tiles = &builder->level->tiles;
    uint8_t *values = allocate_array(tile_grid_get_area(tiles), 1);
    for (int y = 0; y < layer->rows.count; y++)
        if (!read_row(builder, type, layer, y, values + (size_t)y * (size_t)tiles->width))
            break;
    return values;
}

struct height_layers read_height_layers(struct level_builder *builder, struct span text)
{
    struct height_layers layers = {};
    while (!span_is_empty(text)) {
        const struct span key_line = span_trim(consume_line(&text));
        struct span value;
        const enum layer_type type =
            find_layer_key(key_line, &value) == FLOOR_LAYER ? FLOOR_LAYER : CEILING_LAYER;
        struct layer_text *layer = &layers.texts[type];
        if (!span_is_empty(layer->key_line)) {
            report_error(builder->diagnostics, key_line.start,
                         "duplicate %s layer; a map has at most one", layer_keys[type]);
            break;
        }
        if (!span_is_empty(value) && !is_comment(value) &&
            !is_one_of(*value.start, CELL_DELIMITERS))
            report_error(builder->diagnostics, value.start,
                         "unexpected text after \"%s:\"; the rows start on the next line",
                         layer_keys[type]);
        layer->key_line = key_line;
        consume_rows(builder, layer, &text);
        if (layer->rows.count == 0)
            continue;
        detect_layout(builder, layer);
        *(type == FLOOR_LAYER ? &builder->level->floor_layer : &builder->level->ceiling_layer) =
            read_values(builder, type, layer);
    }
    return layers;
}

void height_layers_free(struct height_layers *layers)
{
    for (int type = 0; type < LAYER_TYPE_COUNT; type++)
        free(layers->texts[type].rows.items);
    *layers = (struct height_layers){};
}
