// Accumulates the cells that a format reader produces into a `struct level`.
#pragma once

#include "base/diagnostics.h"
#include "map/formats/number_table.h"
#include "map/level.h"

// The non-empty lines of a map. Each span points into the map text.
struct row_list {
    struct span *items;
    int count;
};

struct parse_options {
    const char *grid_name;     // the name or number of the grid to read; nullptr for the best score
    bool validates_all_levels; // also report design warnings for levels that the user cannot edit
    bool disables_inference;   // parse as version 1 did, for the map text in a version 1 save
};

struct level_builder {
    struct level *level;
    struct diagnostics *diagnostics;
    struct parse_options options;
    struct legend legend;
    struct number_table numbers;
    bool has_header;                     // a header key was read, which disables legend inference
    enum material default_wall_material; // the material of '#'
    struct tile_position cursor;         // the position of the next cell
    int left_margin;        // the number of spaces before the first column of an ASCII grid
    int empty_column_count; // the number of empty cells before the first column of a delimited grid
    bool is_delimited;
    bool has_start;
    bool has_symbols;        // some cell is neither a number nor floor
    bool has_standard_walls; // the grid contains '#', or is a cub3D scene
    unsigned defects;        // the `enum grid_defect` bits that the readers found in the text
    bool has_inferred_floor; // the grid has no conventional floor value, so another was selected
    bool has_selected_grid;  // read_best_candidate() selected the grid
    bool is_aborted;         // a fatal error was reported, so the reader must stop

    // Each of these errors is reported once, so that repetitions do not hide other diagnostics.
    bool is_glyph_reported[256];
    bool has_second_start, has_invalid_cell;
};

// Resets `*level` and initializes `*builder` to fill it. The caller owns the level.
void level_builder_init(struct level_builder *builder, struct level *level,
                        struct parse_options options, struct diagnostics *diagnostics);

// Appends a cell to the current row. `location` is the cell in the map text, for diagnostics.
void level_builder_add_cell(struct level_builder *builder, const struct tile_definition *definition,
                            const char *location);

// Appends the legend's definition of `glyph`, and reports an error if it has none.
void level_builder_add_glyph(struct level_builder *builder, uint8_t glyph, const char *location);

// Appends the legend's definition of `value`, or else `fallback`, and records the occurrence.
void level_builder_add_number(struct level_builder *builder, int value,
                              const struct tile_definition *fallback, const char *location);

// Starts the next row, unless the current row is empty.
void level_builder_end_row(struct level_builder *builder);

// Reduces the row stride from MAX_MAP_SIDE to the grid's width. No cell can be added afterwards.
void level_builder_pack_tiles(struct level_builder *builder);

// Packs the tiles, and sets the default materials, start position and facing directions.
// Returns false if the map has no start and no free floor tile for one.
[[nodiscard]] bool level_builder_finish(struct level_builder *builder);

// Appends `line` to `rows`, whose items the caller frees. Reports an error, aborts `builder` and
// returns false if `rows` already has more lines than a level can need.
bool row_list_add(struct row_list *rows, struct span line, struct level_builder *builder);

// Returns a view of the completed rows before packing, padded to MAX_MAP_SIDE with SHAPE_VOID.
static inline struct tile_grid level_builder_get_tiles(const struct level_builder *builder)
{
    return (struct tile_grid){MAX_MAP_SIDE, builder->level->tiles.height,
                              builder->level->tiles.data};
}

// Returns a view of `rows` without the first `skip_count` rows.
static inline struct row_list row_list_skip(struct row_list rows, int skip_count)
{
    return (struct row_list){rows.items + skip_count, rows.count - skip_count};
}
