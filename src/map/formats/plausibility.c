#include "map/formats/plausibility.h"

#include "map/bfs.h"
#include "map/formats/formats.h"

constexpr int MIN_AREA = 12;
constexpr int MAX_AREA_PER_FLOOR_TILE = 12;
constexpr int MAX_RECORD_FIELDS = 8;
constexpr int REJECTION_WEIGHT = 4;

static const struct {
    enum grid_defect defect;
    int weight;
    const char *description;
} defect_table[] = {
    {DEFECT_OPEN_BORDER, 2, "an open border"},
    {DEFECT_DISCONNECTED, 1, "disconnected floor"},
    {DEFECT_INSUFFICIENT_AREA, 1, "too little floor or wall"},
    {DEFECT_RAGGED, 1, "rows of unequal length"},
    {DEFECT_ELONGATED, 1, "the shape of a list with one record per line"},
    {DEFECT_INFERRED_LEGEND, 1, "unknown tiles"},
    {DEFECT_WORDS_AS_TILES, 2, "words instead of tiles"},
    {DEFECT_PARTIAL_FILE, 1, "less than half of the file's lines"},
    {DEFECT_PARTIAL_ARRAY, 2, "only some of its array's rows"},
    {DEFECT_LINE_PER_CELL, REJECTION_WEIGHT, "one cell per line"},
};

static bool is_interior_tile(const void *tiles, struct tile_position position)
{
    const enum tile_shape shape = get_shape_at(tiles, position);
    return shape_is_open(shape) || shape == SHAPE_DOOR;
}

static void measure_border(const struct tile_grid *tiles, struct grid_metrics *metrics)
{
    for (int y = 0; y < tiles->height; y++) {
        const int step = y == 0 || y == tiles->height - 1 ? 1 : max_int(tiles->width - 1, 1);
        for (int x = 0; x < tiles->width; x += step) {
            metrics->border_count++;
            metrics->open_border_count += is_interior_tile(tiles, (struct tile_position){x, y});
        }
        if (get_shape_at(tiles, (struct tile_position){tiles->width - 1, y}) == SHAPE_VOID)
            metrics->defects |= DEFECT_RAGGED;
    }
}

struct grid_metrics measure_grid(const struct tile_grid *tiles)
{
    struct grid_metrics metrics = {.width = tiles->width, .height = tiles->height};
    struct bfs bfs;
    bfs_init(&bfs, tiles, SIZE_MAX);
    metrics.largest_region_size = bfs_find_largest_region(&bfs, is_interior_tile, tiles).tile_count;
    metrics.floor_count = bfs.reached_count;
    bfs_free(&bfs);
    measure_border(tiles, &metrics);

    const int area = (int)tile_grid_get_area(tiles);
    if (metrics.open_border_count > metrics.border_count / 32)
        metrics.defects |= DEFECT_OPEN_BORDER;
    if (metrics.largest_region_size <= metrics.floor_count * 3 / 5)
        metrics.defects |= DEFECT_DISCONNECTED;
    if (metrics.floor_count < area / MAX_AREA_PER_FLOOR_TILE || metrics.floor_count == area ||
        area < MIN_AREA || tiles->width < MIN_GRID_SIDE)
        metrics.defects |= DEFECT_INSUFFICIENT_AREA;
    if (tiles->width <= MAX_RECORD_FIELDS && tiles->height >= 4 * max_int(tiles->width, 3))
        metrics.defects |=
            DEFECT_ELONGATED |
            (2 * metrics.open_border_count > metrics.floor_count ? DEFECT_INSUFFICIENT_AREA : 0U);
    if (tiles->width == 1 && area >= MIN_AREA)
        metrics.defects |= DEFECT_LINE_PER_CELL;
    return metrics;
}

void add_source_defects(struct grid_metrics *metrics, unsigned defects)
{
    if (metrics->open_border_count == 0 && !(metrics->defects & DEFECT_RAGGED))
        defects &=
            ~(unsigned)DEFECT_WORDS_AS_TILES; // letters that form a closed rectangle are walls
    metrics->defects |= defects;
}

bool is_plausible(unsigned defects)
{
    int weight = 0;
    for (int i = 0; i < COUNT_OF(defect_table); i++)
        weight += defects & defect_table[i].defect ? defect_table[i].weight : 0;
    return weight < REJECTION_WEIGHT;
}

void format_defects(const struct grid_metrics *metrics, char *text, size_t size)
{
    size_t length =
        (size_t)snprintf(text, size, "the %dx%d grid has", metrics->width, metrics->height);
    const char *separator = "";
    unsigned remaining = metrics->defects;
    for (int i = 0; i < COUNT_OF(defect_table) && length < size; i++) {
        if (!(remaining & defect_table[i].defect))
            continue;
        remaining &= ~(unsigned)defect_table[i].defect;
        length += (size_t)snprintf(text + length, size - length, "%s %s",
                                   *separator && !remaining ? " and" : separator,
                                   defect_table[i].description);
        separator = ",";
    }
}

bool is_explicit_map(const struct level_builder *builder)
{
    return builder->has_header ||
           (builder->has_standard_walls && builder->level->tiles.width > 1) ||
           (builder->has_start && !(builder->defects & DEFECT_INFERRED_LEGEND));
}

// Equal row lengths show that characters were aligned deliberately, except in a list of records.
static bool is_rectangular_ascii_grid(const struct level_builder *builder,
                                      const struct grid_metrics *metrics)
{
    return builder->has_symbols && !(metrics->defects & (DEFECT_RAGGED | DEFECT_LINE_PER_CELL)) &&
           !(metrics->defects & DEFECT_WORDS_AS_TILES && metrics->height > 2 * metrics->width);
}

bool verify_plausibility(const struct level_builder *builder, const char *location)
{
    if (is_explicit_map(builder) || builder->options.disables_inference ||
        builder->options.grid_name ||
        tile_grid_get_area(&builder->level->tiles) > MAX_MEASURED_AREA)
        return true;
    struct grid_metrics metrics = measure_grid(&builder->level->tiles);
    add_source_defects(&metrics, builder->defects);
    if (is_rectangular_ascii_grid(builder, &metrics) || is_plausible(metrics.defects))
        return true;
    char description[DEFECT_DESCRIPTION_SIZE];
    format_defects(&metrics, description, sizeof description);
    report_error(
        builder->diagnostics, location,
        "not a level: %s; write one grid row per line, or add a \"title:\" line to skip this check",
        description);
    return false;
}
