// Selects the number that means floor in a delimited grid, by comparing trial interpretations.
#include <string.h>

#include "map/formats/delimited_grid.h"
#include "map/formats/plausibility.h"

constexpr int SAMPLE_ROW_COUNT = MAX_MEASURED_AREA / MAX_MAP_SIDE;
constexpr int DOMINANCE_RATIO = 4;
constexpr int MAX_MARKER_REGION_SIZE = 4;

struct trial_result {
    struct grid_metrics metrics;
    int interior_value; // the most frequent number that first occurs off the top and left edges
};

static int find_interior_value(const struct number_table *numbers)
{
    const struct number_entry *best_entry = nullptr;
    for (int i = 0; i < NUMBER_SLOT_COUNT; i++) {
        const struct number_entry *entry = &numbers->slots[i];
        if (entry->count > (best_entry ? best_entry->count : 0) && !entry->is_defined &&
            entry->positions[0].x > 0 && entry->positions[0].y > 0)
            best_entry = entry;
    }
    return best_entry ? best_entry->value : 0;
}

static struct trial_result try_floor_value(const struct level_builder *builder,
                                           struct row_list rows,
                                           struct delimited_grid_info grid_info, int floor_value)
{
    struct level level = {};
    struct diagnostics diagnostics = {.text = builder->diagnostics->text};
    struct level_builder trial = *builder;
    trial.level = &level;
    trial.diagnostics = &diagnostics;
    grid_info.floor_value = floor_value;
    add_delimited_rows(&trial, rows, &grid_info);
    struct trial_result result = {.interior_value = find_interior_value(&trial.numbers)};
    if (level.tiles.height > 0 && !trial.is_aborted) {
        level_builder_pack_tiles(&trial);
        result.metrics = measure_grid(&level.tiles);
    }
    level_free(&level);
    return result;
}

static bool is_enclosed(const struct grid_metrics *metrics)
{
    return metrics->floor_count > 0 && 4 * metrics->open_border_count <= metrics->border_count;
}

// Returns true if `alternative` should replace the `conventional` interpretation.
static bool is_more_plausible(const struct grid_metrics *alternative,
                              const struct grid_metrics *conventional)
{
    if (!is_plausible(alternative->defects))
        return false;
    // Accept an open border only if the conventional floor value occurs as a few isolated markers.
    if (!is_enclosed(alternative))
        return conventional->floor_count > 0 && conventional->defects & DEFECT_INSUFFICIENT_AREA &&
               conventional->largest_region_size <= MAX_MARKER_REGION_SIZE &&
               alternative->floor_count + conventional->floor_count <
                   alternative->width * alternative->height;
    // If the conventional floor is the whole border, it may be the outer wall.
    if (conventional->open_border_count == conventional->border_count &&
        !(alternative->defects & DEFECT_DISCONNECTED) &&
        alternative->largest_region_size > conventional->floor_count - conventional->border_count)
        return true;
    const unsigned shape_defects =
        DEFECT_OPEN_BORDER | DEFECT_DISCONNECTED | DEFECT_INSUFFICIENT_AREA;
    const int size_ratio = conventional->defects & shape_defects ? 1 : DOMINANCE_RATIO;
    return alternative->largest_region_size > size_ratio * conventional->largest_region_size;
}

// Returns `conventional_value`, or an alternative that gives a more plausible level. `rows` may be
// a sample of the grid.
static int compare_floor_values(const struct level_builder *builder, struct row_list rows,
                                const struct delimited_grid_info *grid_info, int conventional_value)
{
    const struct trial_result conventional =
        try_floor_value(builder, rows, *grid_info, conventional_value);
    int alternative_value = conventional_value == -1 ? 0 : 1;
    if (conventional.metrics.floor_count == 0)
        alternative_value = conventional.interior_value;
    else if (conventional_value == 0 && !grid_info->has_booleans)
        return 0;
    const struct trial_result alternative =
        try_floor_value(builder, rows, *grid_info, alternative_value);
    return is_more_plausible(&alternative.metrics, &conventional.metrics) ? alternative_value
                                                                          : conventional_value;
}

int select_floor_value(const struct level_builder *builder, struct row_list rows,
                       const struct delimited_grid_info *grid_info)
{
    const struct tile_definition *minus_one_definition =
        find_number_definition(&builder->numbers, -1);
    if (minus_one_definition)
        return minus_one_definition->kind == KIND_FLOOR ? -1 : 0;
    const int conventional_value = grid_info->minus_one_count > 0 ? -1 : 0;
    const bool has_zeros = grid_info->zero_count > 0;
    const bool is_ambiguous = grid_info->minus_one_count > 0 ? has_zeros : grid_info->has_booleans;
    if (builder->options.disables_inference || find_number_definition(&builder->numbers, 0))
        return conventional_value;
    if ((int64_t)rows.count * grid_info->end_column <= MAX_MEASURED_AREA ||
        rows.count <= SAMPLE_ROW_COUNT)
        return is_ambiguous || (!has_zeros && conventional_value == 0)
                   ? compare_floor_values(builder, rows, grid_info, conventional_value)
                   : conventional_value;
    if (!is_ambiguous || 2 * grid_info->zero_count < grid_info->minus_one_count)
        return conventional_value;
    // Sample evenly spaced runs of rows, which include the top and bottom borders.
    constexpr int RUN_COUNT = 4;
    constexpr int RUN_LENGTH = SAMPLE_ROW_COUNT / RUN_COUNT / 2;
    struct span sample[RUN_COUNT][RUN_LENGTH];
    for (int run_index = 0; run_index < RUN_COUNT; run_index++)
        memcpy(sample[run_index],
               rows.items + run_index * (rows.count - RUN_LENGTH) / (RUN_COUNT - 1),
               sizeof sample[run_index]);
    return compare_floor_values(builder, (struct row_list){sample[0], RUN_COUNT * RUN_LENGTH},
                                grid_info, conventional_value);
}
