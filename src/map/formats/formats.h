// The readers of the text map formats. map/parse.c detects the format from the content.
// A reader adds cells to `builder`, and reports errors and warnings to `builder->diagnostics`.
#pragma once

#include "map/formats/level_builder.h"

// header.c

// Reads the native header at the start of `rows`. Returns the grid rows, as a view into `rows`.
struct row_list read_header(struct level_builder *builder, struct row_list rows);

// Returns true if `line` is "KEY: VALUE" or "KEY = VALUE" with a known header key.
bool is_header_line(struct span line);

// If `line` is "legend: INTEGER = ...", stores the text after the colon and returns true.
bool find_number_legend_entry(struct span line, struct span *entry);

// Returns true if `line` starts with "//".
bool is_comment(struct span line);

// Returns true if `line` is a comment or a Markdown code fence. A legend may define '/' as a tile,
// so a line that ends in a wall glyph is a grid row, not a comment.
bool is_ignored_line(struct span line);

// Parses three components from 0 to 255 into `*rgb`, as 0xRRGGBB. Returns false, and leaves `*rgb`
// unchanged, if `text` has another form.
[[nodiscard]] bool parse_rgb(struct span text, int *rgb);

// Appends a space and `suffix` to the heap string `*text`, or copies `suffix` if `*text` is
// nullptr. Reports an error instead if the result would exceed MAX_MAP_TEXT_LENGTH bytes.
void append_header_text(struct level_builder *builder, char **text, struct span suffix);

// text_line_detection.c

// Returns true if `line` is natural-language text, and not a grid row that has unknown tiles.
bool is_prose(const struct level_builder *builder, struct span line);

// legend_entry.c

// Adds the definition in `value`, the text after "legend:", to the legend of `builder`.
void read_legend(struct level_builder *builder, struct span value);

// Consumes "INTEGER =" from the front of `*entry`. Returns false if it has another form.
[[nodiscard]] bool parse_number_key(struct span *entry, int *number);

// number_hints.c

// Warns about rare numbers that may be doors or the start. Requires packed tiles.
void report_number_hints(const struct level_builder *builder);

// ascii_grid.c

// Reads `rows` with one character per tile.
void read_ascii_grid(struct level_builder *builder, struct row_list rows);

// Returns true if every second character of each trimmed row is whitespace.
bool are_rows_spaced(struct row_list rows);

// delimited_grid.c

// Returns true if the cells of `rows` are separated by commas, semicolons, tabs or spaces.
bool is_delimited_grid(struct row_list rows);

// Returns the number of columns, excluding empty columns on the left and the right.
int get_delimited_grid_width(struct row_list rows);

void read_delimited_grid(struct level_builder *builder, struct row_list rows);

// size_line.c

struct declared_size {
    int line_count;    // lines that the declaration occupies; 0 if there is no declaration
    int dimensions[2]; // the width and the height, in either order
};

// Returns the size that the first one or two of `rows` declare, such as "5 4" or "5x4".
struct declared_size find_declared_size(struct row_list rows);

// Reports a warning at `location` if the grid in `builder` does not match `size`.
void check_declared_size(struct level_builder *builder, struct declared_size size,
                         const char *location);

// grid_selection.c

constexpr int MIN_GRID_SIDE = 3;

// One interpretation of a part of the file as a grid.
struct grid_candidate {
    struct span name; // may be empty
    // The start of the grid in the map text, which all interpretations of one array share.
    // It is nullptr for the candidate that covers the whole file.
    const char *origin;
    struct row_list rows;      // owned by the candidate
    const char *ragged_row;    // the first row whose length differs from the top row's, or nullptr
    bool is_in_grid_only_file; // the file is plain grids, and not source code or markup
    unsigned defects;          // the `enum grid_defect` bits that are known from the source text
    int score_bonus;           // added to the score of the trial parse
};

struct grid_candidate_list {
    struct grid_candidate *items;
    int count;
};

void free_grid_candidates(struct grid_candidate_list candidates);

// Returns the `score_bonus` for `name`: positive for a name such as "map", negative for a name such
// as "texture", and otherwise 0.
int score_grid_name(struct span name);

// Reads the candidate that `builder->options.grid_name` names, or else the best one, and frees
// `candidates`. Returns false if it neither read a grid nor reported an error.
[[nodiscard]] bool read_best_candidate(struct level_builder *builder,
                                       struct grid_candidate_list candidates);

// grid_splitter.c

// Reads one delimited, cub3D or ASCII grid, which may follow a size declaration.
void read_grid(struct level_builder *builder, struct row_list rows_with_size);

// Reads `rows` as one grid, or selects one of several that blank lines or prose separate.
void read_grid_blocks(struct level_builder *builder, struct row_list rows);

// source_array.c

// Returns true if the trimmed `line` resembles an array, a string literal, an assignment or a call.
bool is_source_code_line(struct span line);

// Reads a grid from the arrays and string literals in `text`. Returns false, with no diagnostic, if
// `text` is not source code.
[[nodiscard]] bool read_source_arrays(struct level_builder *builder, struct span text);

// markup.c

// Reads a layer of a Tiled TMX file. Returns false, with no diagnostic, if `text` has no usable CSV
// layer.
[[nodiscard]] bool read_tiled_tmx(struct level_builder *builder, struct span text);

// cub3d.c

// Returns true if `rows` has a cub3D colour or texture key, or is a grid of cub3D tiles only.
bool is_cub3d_scene(struct row_list rows);

void read_cub3d_scene(struct level_builder *builder, struct row_list rows);
