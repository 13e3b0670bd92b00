// The plausibility check, which rejects an inferred grid that does not resemble a level.
#pragma once

#include "map/formats/level_builder.h"

// Bit flags with weights. Only DEFECT_LINE_PER_CELL is sufficient by itself to reject a grid.
enum grid_defect : unsigned {
    DEFECT_OPEN_BORDER = 1 << 0,
    DEFECT_DISCONNECTED = 1 << 1,
    DEFECT_INSUFFICIENT_AREA = 1 << 2,
    DEFECT_RAGGED = 1 << 3,
    DEFECT_ELONGATED = 1 << 4,
    // These depend on the source text, so the readers record them.
    DEFECT_INFERRED_LEGEND = 1 << 5,
    DEFECT_PARTIAL_FILE = 1 << 6,
    DEFECT_PARTIAL_ARRAY = 1 << 7,
    DEFECT_LINE_PER_CELL = 1 << 8,
    DEFECT_WORDS_AS_TILES = 1 << 9,
};

struct grid_metrics {
    int width, height;
    int floor_count, largest_region_size;
    int border_count, open_border_count;
    unsigned defects;
};

// In tiles. A larger grid is sampled or accepted unmeasured, which bounds the cost of inference.
constexpr int MAX_MEASURED_AREA = 1 << 20;

constexpr int DEFECT_DESCRIPTION_SIZE = 300;

// Returns the metrics of the packed `tiles`, with the defects that their layout shows.
struct grid_metrics measure_grid(const struct tile_grid *tiles);

// Adds the `defects` that the readers recorded to `metrics`, except those that its shape disproves.
void add_source_defects(struct grid_metrics *metrics, unsigned defects);

// Returns false if the combined weight of `defects` rejects the interpretation.
bool is_plausible(unsigned defects);

// Writes a clause such as "the 3x9 grid has an open border, ..." to `text`.
void format_defects(const struct grid_metrics *metrics, char *text, size_t size);

// Returns true if the grid of `builder` is in a documented notation that needs no inference.
bool is_explicit_map(const struct level_builder *builder);

// Reports an error at `location` and returns false if the packed grid of `builder` is implausible.
[[nodiscard]] bool verify_plausibility(const struct level_builder *builder, const char *location);
