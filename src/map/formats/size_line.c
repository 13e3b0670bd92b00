// Parses and checks the size declaration that some map files have above the grid.
#include "map/formats/formats.h"
#include "map/formats/plausibility.h"

// Appends the numbers of a `line` such as "4 6", "6x4" or "6,4,,," to `dimensions`. Returns false
// if there are more than two in total, or at an invalid word, which `*dimension_count` includes.
static bool parse_dimensions(struct span line, int dimensions[2], int *dimension_count)
{
    for (line = span_trim(line); !span_is_empty(line);) {
        const struct span word = consume_field(&line, " \t,;xX");
        if (span_is_empty(word))
            continue;
        if (*dimension_count == 2)
            return false;
        int *dimension = &dimensions[(*dimension_count)++];
        if (!span_parse_int(word, 2, INT32_MAX, dimension))
            return false;
    }
    return true;
}

static bool matches_dimension(struct declared_size size, int length)
{
    return size.dimensions[0] == length || size.dimensions[1] == length;
}

struct declared_size find_declared_size(struct row_list rows)
{
    int dimensions[2] = {0, 0};
    int dimension_count = 0;
    if (rows.count < 3 || !parse_dimensions(rows.items[0], dimensions, &dimension_count) ||
        dimension_count == 0)
        return (struct declared_size){};
    // A single number declares a square.
    struct declared_size size = {1, {dimensions[0], dimensions[dimension_count - 1]}};
    if (dimension_count == 1 && parse_dimensions(rows.items[1], dimensions, &dimension_count) &&
        dimension_count == 2)
        size = (struct declared_size){2, {dimensions[0], dimensions[1]}};

    // Above an ASCII grid, digits may be walls, so they must also match one of its dimensions.
    const struct row_list grid = row_list_skip(rows, size.line_count);
    if (is_delimited_grid(grid)
            ? get_delimited_grid_width(grid) > 2
            : matches_dimension(size, grid.count) ||
                  (dimension_count == 2 &&
                   matches_dimension(size, span_get_length(span_trim(grid.items[0])))))
        return size;
    return (struct declared_size){};
}

void check_declared_size(struct level_builder *builder, struct declared_size size,
                         const char *location)
{
    const struct tile_grid *tiles = &builder->level->tiles;
    for (int i = 0; i < 2; i++)
        if (size.dimensions[i] == tiles->width && size.dimensions[1 - i] == tiles->height)
            return;
    if (tiles->height >= (int64_t)size.dimensions[0] * size.dimensions[1] &&
        tiles->height > 2 * tiles->width)
        builder->defects |= DEFECT_LINE_PER_CELL;
    report_warning(builder->diagnostics, location,
                   "this line declares the size %dx%d, but the grid is %dx%d", size.dimensions[0],
                   size.dimensions[1], tiles->width, tiles->height);
}
