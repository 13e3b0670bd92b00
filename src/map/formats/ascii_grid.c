// Reads grids that have one character per tile.
#include <limits.h>

#include "map/formats/formats.h"
#include "map/formats/legend_inference.h"

bool are_rows_spaced(struct row_list rows)
{
    bool has_separator = false;
    for (int i = 0; i < rows.count; i++) {
        const struct span row = span_trim(rows.items[i]);
        for (int x = 1; x < span_get_length(row); x += 2) {
            if (!is_whitespace(row.start[x]))
                return false;
            has_separator = true;
        }
    }
    return has_separator;
}

// Returns true if 'X' should be read as wall. This is the only inference that also applies to a map
// with a header, because a legend cannot redefine 'X'.
static bool is_top_row_mostly_x(struct row_list rows)
{
    const struct span top_row = span_trim(rows.items[0]);
    int x_count = 0;
    for (const char *c = top_row.start; c < top_row.end; c++)
        x_count += *c == 'X';
    return x_count >= 3 && 2 * x_count > span_get_length(top_row);
}

static int count_glyphs(struct glyph_table *glyph_table, struct span text)
{
    int count = 0;
    for (; !span_is_empty(text); count++)
        consume_glyph(glyph_table, &text);
    return count;
}

void read_ascii_grid(struct level_builder *builder, struct row_list rows)
{
    struct glyph_table glyph_table = {};
    infer_legend(&glyph_table, builder, rows, "");
    if (rows.count > 0 && has_role(builder->legend.definitions['X'].kind, ROLE_EXIT) &&
        is_top_row_mostly_x(rows)) {
        builder->legend.definitions['X'] = builder->legend.definitions['#'];
        report_warning(
            builder->diagnostics, rows.items[0].start,
            "inferred 'X' as wall instead of exit, because it forms most of the top row");
    }
    // Spaces outside the bounding box of the other characters are margin; those inside are floor.
    int first_column = INT_MAX;
    int end_column = 0;
    for (int i = 0; i < rows.count; i++) {
        const struct span trimmed_row = span_trim(rows.items[i]);
        if (!span_is_empty(trimmed_row)) {
            first_column = min_int(first_column, (int)(trimmed_row.start - rows.items[i].start));
            end_column = max_int(
                end_column,
                count_glyphs(&glyph_table, (struct span){rows.items[i].start, trimmed_row.end}));
        }
    }
    builder->left_margin = min_int(first_column, end_column);
    for (int i = 0; i < rows.count && !builder->is_aborted; i++) {
        struct span row = {rows.items[i].start +
                               min_int(first_column, span_get_length(rows.items[i])),
                           rows.items[i].end};
        for (int x = first_column; x < end_column && !span_is_empty(row) && !builder->is_aborted;
             x++) {
            const char *location = row.start;
            level_builder_add_glyph(builder, consume_glyph(&glyph_table, &row), location);
        }
        level_builder_end_row(builder);
    }
}
