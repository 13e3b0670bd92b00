// Splits rows into candidate grids at blank lines and prose, and detects the format of a grid.
#include "base/memory.h"
#include "map/formats/formats.h"
#include "map/formats/plausibility.h"

constexpr int MAX_BLOCK_COUNT = 1000;

void read_grid(struct level_builder *builder, struct row_list rows_with_size)
{
    const struct declared_size size = find_declared_size(rows_with_size);
    const struct row_list rows = row_list_skip(rows_with_size, size.line_count);
    builder->is_delimited = is_delimited_grid(rows);
    if (builder->is_delimited)
        read_delimited_grid(builder, rows);
    else if (is_cub3d_scene(rows))
        read_cub3d_scene(builder, rows);
    else
        read_ascii_grid(builder, rows);
    if (size.line_count > 0 && !builder->is_aborted)
        check_declared_size(builder, size, rows_with_size.items[0].start);
}

static int count_blank_lines_before(struct row_list rows, int index)
{
    int line_count = 0;
    for (struct span separator_text = {rows.items[index - 1].end, rows.items[index].start};
         !span_is_empty(separator_text);)
        line_count += span_is_empty(span_trim(consume_line(&separator_text)));
    return line_count;
}

// Appends `block` to `candidates`, with its own copy of `rows`.
static void add_block(struct grid_candidate_list *candidates, struct grid_candidate block,
                      struct row_list rows)
{
    if (rows.count == 0 || candidates->count == MAX_BLOCK_COUNT)
        return;
    block.rows =
        (struct row_list){(struct span *)(void *)copy_bytes(
                              (const char *)rows.items, (size_t)rows.count * sizeof *rows.items),
                          rows.count};
    candidates->items = grow_array(candidates->items, candidates->count, sizeof block);
    candidates->items[candidates->count++] = block;
}

// A block ends at a line of prose, or where more blank lines separate two rows than the minimum in
// the file. A blank line may be accidental, so the whole file is also a candidate, with no
// `origin`. Its `score_bonus` makes it win unless a block is a closed level by itself.
void read_grid_blocks(struct level_builder *builder, struct row_list rows)
{
    struct grid_candidate_list candidates = {};
    struct span name = {nullptr, nullptr};
    int min_blank_line_count = INT32_MAX;
    int first_row_index = 0;
    for (int i = 1; i < rows.count; i++)
        min_blank_line_count = min_int(min_blank_line_count, count_blank_lines_before(rows, i));
    for (int i = 1; i <= rows.count && !builder->has_header && !builder->options.disables_inference;
         i++) {
        const bool is_prose_line = i < rows.count && is_prose(builder, span_trim(rows.items[i]));
        if (i == rows.count
                ? first_row_index == 0
                : !is_prose_line && (i - first_row_index < MIN_GRID_SIDE ||
                                     count_blank_lines_before(rows, i) == min_blank_line_count))
            continue;
        add_block(&candidates,
                  (struct grid_candidate){
                      .name = name,
                      .is_in_grid_only_file = true,
                      .defects = 2 * (i - first_row_index) < rows.count ? DEFECT_PARTIAL_FILE : 0,
                      .origin = rows.items[min_int(first_row_index, i - 1)].start},
                  (struct row_list){rows.items + first_row_index, i - first_row_index});
        name = is_prose_line ? span_trim(rows.items[i]) : (struct span){nullptr, nullptr};
        first_row_index = i + is_prose_line;
    }
    const bool has_blocks = candidates.count > 0;
    if (has_blocks)
        add_block(&candidates, (struct grid_candidate){.score_bonus = 1}, rows);
    if (!has_blocks || !read_best_candidate(builder, candidates))
        read_grid(builder, rows);
}
