#include "map/parse.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "map/formats/formats.h"
#include "map/formats/height_checks.h"
#include "map/formats/plausibility.h"
#include "map/validate.h"

// In a pack made by concatenation, each map can start with a byte order mark.
static struct span consume_map_line(struct span *text)
{
    const struct span line = consume_line(text);
    return skip_byte_order_mark(line.start, (size_t)span_get_length(line));
}

static void split_rows(struct level_builder *builder, struct span text, struct row_list *rows)
{
    while (!span_is_empty(text)) {
        const struct span line = consume_map_line(&text);
        // A line of spaces is a row of floor only if it follows a row of the same length.
        const bool is_row =
            !span_is_empty(span_trim(line)) ||
            (rows->count > 0 && !span_is_empty(line) &&
             span_get_length(line) == span_get_length(rows->items[rows->count - 1]));
        if (is_row && !is_ignored_line(line) && !row_list_add(rows, line, builder))
            return;
    }
    while (rows->count > 0 && span_is_empty(span_trim(rows->items[rows->count - 1])))
        rows->count--;
}

// Returns the first line of `text` that is neither blank nor ignored, trimmed.
static struct span find_first_content_line(struct span text)
{
    struct span line = {text.end, text.end};
    while (!span_is_empty(text) &&
           (span_is_empty(line = span_trim(consume_map_line(&text))) || is_ignored_line(line))) {
    }
    return line;
}

// Returns true if `legend` defines a bracket or a quotation mark as a tile.
static bool has_redefined_delimiters(const struct legend *legend)
{
    for (const char *delimiter = "[{('`"; *delimiter; delimiter++)
        if (legend->definitions[(uint8_t)*delimiter].kind != KIND_UNKNOWN)
            return true;
    return false;
}

// Reads the leading lines that define numbers, and returns the remaining text. They annotate a file
// of any format, which is then detected as if they were absent.
static struct span read_number_legend(struct level_builder *builder, struct span text)
{
    for (struct span line, entry;
         find_number_legend_entry(line = find_first_content_line(text), &entry);) {
        read_legend(builder, entry);
        text.start = line.end;
    }
    return text;
}

static bool is_markup(struct span text)
{
    return span_starts_with(find_first_content_line(text), "<?xml") ||
           span_starts_with(find_first_content_line(text), "<map ");
}

static void detect_and_read_format(struct level_builder *builder, struct span text)
{
    if (is_markup(text)) {
        if (!read_tiled_tmx(builder, text))
            report_error(builder->diagnostics, find_first_content_line(text).start,
                         "XML is not read unless it is a finite Tiled map with CSV layers and one "
                         "line per row; export the map from Tiled as CSV");
        return;
    }
    const bool is_native = is_header_line(find_first_content_line(text));
    if (!is_native && !builder->options.disables_inference && read_source_arrays(builder, text))
        return;
    struct row_list rows = {};
    split_rows(builder, text, &rows);
    if (!builder->is_aborted && !is_native && is_cub3d_scene(rows)) {
        read_cub3d_scene(builder, rows);
    } else if (!builder->is_aborted && (is_native || !builder->options.disables_inference ||
                                        !read_source_arrays(builder, text))) {
        const struct row_list grid_rows = read_header(builder, rows);
        if (grid_rows.count > 0 &&
            (!is_native || has_redefined_delimiters(&builder->legend) ||
             !read_source_arrays(builder, (struct span){grid_rows.items[0].start, text.end})))
            read_grid_blocks(builder, grid_rows);
    }
    free(rows.items);
}

static bool is_image(struct span text)
{
    static const char *const signatures[] = {"\x89PNG", "GIF8", "\xff\xd8\xff",
                                             "/* XPM",  "<svg", "qoif"};
    const bool is_binary = memchr(text.start, '\0', (size_t)span_get_length(text));
    for (int i = 0; i < COUNT_OF(signatures); i++)
        if (span_starts_with(text, signatures[i]))
            return true;
    if (span_get_length(text) > 3 && *text.start == 'P' && is_one_of(text.start[1], "123456"))
        return is_one_of(text.start[2], "\r\n");
    return is_binary && (span_starts_with(text, "BM") || span_starts_with(text, "RIFF") ||
                         span_starts_with(text, "II*"));
}

// Reports an error and returns false if `text` is an image, binary data or blank.
static bool check_text_input(struct span text, struct diagnostics *diagnostics)
{
    const char *first_null_byte = memchr(text.start, '\0', (size_t)span_get_length(text));
    if (is_image(text))
        report_error(diagnostics, nullptr,
                     "this is an image file; expected text with one character per tile");
    else if (first_null_byte)
        report_error(diagnostics, first_null_byte,
                     "the file is binary or UTF-16: it has a null byte; save it as UTF-8 or ASCII");
    else if (span_is_empty(span_trim(text)))
        report_error(diagnostics, nullptr,
                     "the file is empty; expected a grid of '#' (wall) and '.' (floor)");
    else
        return true;
    return false;
}

static void finish_level(struct level_builder *builder, struct span text,
                         const struct height_layers *layers, int initial_error_count)
{
    struct diagnostics *diagnostics = builder->diagnostics;
    if (!level_builder_finish(builder)) {
        report_error(
            diagnostics, text.start,
            "the map has no free floor tile for the player start; add a '.', a space or a 0");
        return;
    }
    if (diagnostics->error_count == initial_error_count) {
        if (!builder->level->heights && !verify_plausibility(builder, text.start))
            return;
        report_number_hints(builder);
        check_heights(builder->level, layers, diagnostics);
    }
    // Incomplete layers or links would cause false warnings.
    if (diagnostics->error_count == initial_error_count || !builder->level->heights)
        validate_level(builder->level, layers, diagnostics);
}

bool parse_level(struct level *level, struct span text, struct parse_options options,
                 struct diagnostics *diagnostics)
{
    const int initial_error_count = diagnostics->error_count;
    struct level_builder builder;
    level_builder_init(&builder, level, options, diagnostics);
    const struct span layer_text =
        options.disables_inference ? (struct span){text.end, text.end} : find_height_layers(text);
    const struct span grid_text = {text.start, layer_text.start};
    if (check_text_input(text, diagnostics))
        detect_and_read_format(&builder, read_number_legend(&builder, grid_text));
    if (level->tiles.height > 0 && !builder.is_aborted) {
        if (options.grid_name && !builder.has_selected_grid)
            report_warning(diagnostics, nullptr,
                           "--grid has no effect: the file contains only one grid");
        struct height_layers layers = read_height_layers(&builder, layer_text);
        finish_level(&builder, text, &layers, initial_error_count);
        height_layers_free(&layers);
    } else if (diagnostics->error_count == initial_error_count && !span_is_empty(layer_text)) {
        report_error(diagnostics, layer_text.start, "this layer must come after the grid");
    } else if (diagnostics->error_count == initial_error_count) {
        report_error(diagnostics, span_trim_end(text).end - 1,
                     "the file ends with no grid; add rows of wall and floor tiles");
    }
    if (diagnostics->error_count > initial_error_count)
        level_free(level);
    return diagnostics->error_count == initial_error_count;
}

// Returns true if `line` is free text, which the header parser skips.
static bool is_free_text_line(struct span line)
{
    const struct span word = consume_word(&line);
    return !span_is_empty(word) &&
           (word.end[-1] == ':' || (is_letter(*word.start) && !span_is_empty(line)) ||
            (span_equals_ignore_case(word, "#") && is_letter(line.end[-1])));
}

struct span consume_level_text(struct span *input)
{
    struct span text = *input;
    struct span remaining_lines = *input;
    const char *last_row_end = nullptr;
    bool is_in_layer = false;
    struct span entry;
    const bool has_number_legend = find_number_legend_entry(find_first_content_line(text), &entry);
    input->start = input->end;
    for (bool is_native = is_header_line(find_first_content_line(text));
         is_native && !span_is_empty(remaining_lines);) {
        const struct span line = span_trim(consume_map_line(&remaining_lines));
        is_in_layer |= is_layer_key_line(line);
        if (has_number_legend && !is_in_layer && !is_header_line(line) && is_source_code_line(line))
            break; // source code, whose assignments may resemble header lines
        if (is_header_line(line) && last_row_end &&
            !span_is_empty(find_first_content_line(remaining_lines))) {
            input->start = text.end = last_row_end;
            break;
        }
        if (!span_is_empty(line) && !is_ignored_line(line) && !is_header_line(line) &&
            (!is_free_text_line(line) ||
             (is_in_layer && (is_layer_key_line(line) || is_layer_row(line)))))
            last_row_end = remaining_lines.start;
    }
    return text;
}
