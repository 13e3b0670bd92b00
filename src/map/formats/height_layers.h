// Reads the "floor-heights:" and "ceiling-heights:" layers, which follow the grid of a text map.
#pragma once

#include "map/formats/level_builder.h"

enum layer_type { FLOOR_LAYER, CEILING_LAYER, LAYER_TYPE_COUNT };

struct layer_text {
    struct span key_line;   // empty if the map does not have the layer
    struct row_list rows;   // one for each grid row, from the top
    int margin;             // the number of cells before the grid's first column
    const char *separators; // of the cells; nullptr for one character per cell
};

// The source text of a map's layers, for diagnostics. Release it with height_layers_free().
struct height_layers {
    struct layer_text texts[LAYER_TYPE_COUNT];
};

// Returns true if `line` starts a layer.
bool is_layer_key_line(struct span line);

// Returns true if `line` has only characters that are valid in a layer row.
bool is_layer_row(struct span line);

// Returns the suffix of `text` that starts with its first layer, which is empty if it has none.
struct span find_height_layers(struct span text);

// Reads `text`, a result of find_height_layers(), into the level of `builder`, whose grid must be
// complete.
[[nodiscard]] struct height_layers read_height_layers(struct level_builder *builder,
                                                      struct span text);

// Returns the location of the cell for `position`, or of the end of a shorter row. Returns nullptr
// if `layer` does not have that row.
const char *locate_layer_cell(const struct layer_text *layer, struct tile_position position);

void height_layers_free(struct height_layers *layers);
