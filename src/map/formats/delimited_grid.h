// The interface between the delimited grid reader and the selection of its floor value.
#pragma once

#include "map/formats/legend_inference.h"

// Properties of the whole grid that determine how its cells are read.
struct delimited_grid_info {
    const char *separator;        // nullptr for whitespace
    int first_column, end_column; // the half-open range of columns with a non-empty cell
    int minus_one_count, zero_count;
    bool has_booleans;
    int floor_value;
    struct glyph_table *glyph_table;
};

// delimited_grid.c: adds the cells of `rows` to `builder`, with `grid_info->floor_value` as floor.
void add_delimited_rows(struct level_builder *builder, struct row_list rows,
                        const struct delimited_grid_info *grid_info);

// floor_value.c: returns the number that means floor. That is -1 if the grid contains it and
// otherwise 0, unless another value gives a more plausible level.
int select_floor_value(const struct level_builder *builder, struct row_list rows,
                       const struct delimited_grid_info *grid_info);
