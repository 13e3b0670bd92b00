// Selects one of several candidate grids. Each is parsed in a trial, and scored for a closed
// border, connected floor and the absence of diagnostics.
#include <stdlib.h>

#include "base/memory.h"
#include "map/formats/formats.h"
#include "map/formats/plausibility.h"

constexpr int CLOSED_BORDER_SCORE = 100;
constexpr int CONNECTED_FLOOR_SCORE = 50;
constexpr int ERROR_SCORE = -25;
constexpr int WARNING_SCORE = -5;
constexpr int INSUFFICIENT_AREA_SCORE = -45;
constexpr int MIN_ACCEPTED_SCORE = 10;
constexpr int UNUSABLE_SCORE = -1000;
constexpr int LEVEL_NAME_SCORE = 60;
constexpr int NON_LEVEL_NAME_SCORE = -70;
constexpr int MAX_TRIAL_ROW_COUNT = 100; // a sole candidate with more rows is not scored

struct evaluation {
    int score;
    bool is_alternative;   // usable enough to be mentioned in a warning if not selected
    bool is_implausible;   // rejected only because of `metrics.defects`
    bool has_invalid_cell; // the grid is rectangular, but a cell cannot be parsed
    struct grid_metrics metrics;
};

int score_grid_name(struct span name)
{
    static const char *const non_level_words[] = {"flo",    "ceil",  "roof",    "tex",  "pix",
                                                  "sprite", "colo",  "palette", "font", "icon",
                                                  "bitmap", "image", "light"};
    static const char *const level_words[] = {"map",  "wall",  "level", "maze",   "world",
                                              "grid", "board", "plan",  "layout", "dungeon"};
    for (int i = 0; i < COUNT_OF(non_level_words); i++)
        if (span_contains_ignore_case(name, non_level_words[i]))
            return NON_LEVEL_NAME_SCORE;
    for (int i = 0; i < COUNT_OF(level_words); i++)
        if (span_contains_ignore_case(name, level_words[i]))
            return LEVEL_NAME_SCORE;
    return 0;
}

static int score_grid_shape(const struct grid_metrics *metrics)
{
    if (metrics->floor_count == 0)
        return UNUSABLE_SCORE;
    return (!(metrics->defects & DEFECT_OPEN_BORDER)                  ? CLOSED_BORDER_SCORE
            : metrics->open_border_count <= metrics->border_count / 2 ? CLOSED_BORDER_SCORE / 2
                                                                      : 0) +
           (metrics->defects & DEFECT_DISCONNECTED ? 0 : CONNECTED_FLOOR_SCORE) +
           (metrics->defects & DEFECT_INSUFFICIENT_AREA ? INSUFFICIENT_AREA_SCORE : 0);
}

// Lowers `evaluation->score` if the `trial` is implausible or needed an inferred floor value.
static void apply_plausibility(struct evaluation *evaluation, const struct level_builder *trial,
                               const struct grid_candidate *grid)
{
    struct grid_metrics *metrics = &evaluation->metrics;
    add_source_defects(metrics, grid->defects | trial->defects);
    evaluation->has_invalid_cell =
        trial->has_invalid_cell && !grid->ragged_row && !grid->is_in_grid_only_file &&
        grid->origin && min_int(metrics->width, metrics->height) >= MIN_GRID_SIDE &&
        evaluation->metrics.open_border_count < metrics->border_count / 2;
    if (trial->has_inferred_floor) { // floor and ceiling layers have this form too
        evaluation->score = min_int(
            evaluation->score,
            grid->score_bonus < 0 ? UNUSABLE_SCORE : MIN_ACCEPTED_SCORE + (grid->score_bonus > 0));
        evaluation->is_alternative = false;
    }
    if (evaluation->score >= MIN_ACCEPTED_SCORE && !is_explicit_map(trial) &&
        !is_plausible(metrics->defects)) {
        evaluation->is_implausible = true;
        evaluation->score = MIN_ACCEPTED_SCORE - 1;
    }
}

// Parses `grid` into a temporary level, without printing diagnostics, and scores the result.
static struct evaluation evaluate_candidate(const struct level_builder *builder,
                                            const struct grid_candidate *grid)
{
    struct level level = {};
    struct diagnostics diagnostics = {.text = builder->diagnostics->text};
    struct level_builder trial = *builder;
    trial.level = &level;
    trial.diagnostics = &diagnostics;
    read_grid(&trial, grid->rows);
    struct evaluation evaluation = {.score = UNUSABLE_SCORE};
    if (trial.is_aborted) { // accept an oversized grid, so that its limit error is reported
        evaluation.score =
            level.tiles.height > 0 || trial.cursor.x > 0 ? MIN_ACCEPTED_SCORE : UNUSABLE_SCORE;
    } else if (level.tiles.height > 0) {
        level_builder_pack_tiles(&trial);
        evaluation.metrics = measure_grid(&level.tiles);
        const int shape_score = score_grid_shape(&evaluation.metrics);
        const int weighted_error_count = diagnostics.error_count + 4 * trial.has_invalid_cell;
        evaluation.score = shape_score + grid->score_bonus + ERROR_SCORE * weighted_error_count +
                           WARNING_SCORE * min_int(diagnostics.warning_count, 2) +
                           2 * (shape_score >= CLOSED_BORDER_SCORE + CONNECTED_FLOOR_SCORE &&
                                weighted_error_count == 0 && grid->origin);
        evaluation.is_alternative =
            shape_score > UNUSABLE_SCORE && weighted_error_count == 0 &&
            level.tiles.height >= MIN_GRID_SIDE && level.tiles.width >= MIN_GRID_SIDE &&
            !grid->ragged_row &&
            (diagnostics.warning_count == 0 || shape_score >= CLOSED_BORDER_SCORE ||
             grid->is_in_grid_only_file);
        evaluation.score = grid->is_in_grid_only_file &&
                                   min_int(level.tiles.width, level.tiles.height) < MIN_GRID_SIDE
                               ? UNUSABLE_SCORE
                               : evaluation.score;
        if (builder->options.disables_inference) // version 1 selected the largest grid
            evaluation.score = weighted_error_count
                                   ? UNUSABLE_SCORE
                                   : MIN_ACCEPTED_SCORE + (int)tile_grid_get_area(&level.tiles);
        else
            apply_plausibility(&evaluation, &trial, grid);
    }
    level_free(&level);
    return evaluation;
}

// The grids that --grid can select, each with the evaluation of its best interpretation.
struct scored_grid_list {
    struct scored_grid {
        const struct grid_candidate *grid;
        struct evaluation evaluation;
    } *items;
    int count;
};

// The caller frees the `items` of the result, which point into `candidates`.
static struct scored_grid_list evaluate_candidates(const struct level_builder *builder,
                                                   struct grid_candidate_list candidates)
{
    struct scored_grid_list list = {
        allocate_array((size_t)candidates.count + 1, sizeof *list.items), 0};
    for (int i = 0; i < candidates.count; i++) {
        const struct grid_candidate *grid = &candidates.items[i];
        const bool skips_trial = candidates.count == 1 && grid->rows.count > MAX_TRIAL_ROW_COUNT;
        const struct scored_grid entry = {
            grid, skips_trial
                      ? (struct evaluation){.score = MIN_ACCEPTED_SCORE, .is_alternative = true}
                      : evaluate_candidate(builder, grid)};
        const bool is_same_origin =
            list.count > 0 && list.items[list.count - 1].grid->origin == grid->origin;
        if (is_same_origin && entry.evaluation.score > list.items[list.count - 1].evaluation.score)
            list.items[list.count - 1] = entry;
        else if (!is_same_origin &&
                 (entry.evaluation.is_alternative || entry.evaluation.score >= MIN_ACCEPTED_SCORE ||
                  entry.evaluation.is_implausible || entry.evaluation.has_invalid_cell))
            list.items[list.count++] = entry;
    }
    return list;
}

// Writes the values that --grid accepts, such as "1 floor, 2 walls", to `buffer`.
static void format_candidate_names(struct scored_grid_list list, char *buffer, size_t size)
{
    constexpr int MAX_LISTED_NAMES = 6;
    size_t length = 0;
    for (int i = 0, listed_count = 0;
         i < list.count && length < size && listed_count <= MAX_LISTED_NAMES; i++) {
        const struct span name = list.items[i].grid->name;
        if (list.items[i].grid->origin)
            length += (size_t)snprintf(buffer + length, size - length,
                                       ++listed_count > MAX_LISTED_NAMES ? "%s..." : "%s%d%s%.*s",
                                       length ? ", " : "", i + 1, span_is_empty(name) ? "" : " ",
                                       min_int(span_get_length(name), 20), name.start);
    }
}

// Returns the index of the best item whose name or 1-based number is `requested_name`, or of the
// best acceptable item if that is nullptr. Returns -1 if there is none.
static int select_candidate(struct scored_grid_list list, const char *requested_name)
{
    int best_index = -1;
    for (int i = 0, number = 0; i < list.count; i++) {
        const bool is_eligible =
            requested_name ? span_equals_ignore_case(list.items[i].grid->name, requested_name) ||
                                 span_parse_int(make_span(requested_name), i + 1, i + 1, &number)
                           : list.items[i].evaluation.score >= MIN_ACCEPTED_SCORE;
        if (is_eligible && (best_index < 0 || list.items[i].evaluation.score >
                                                  list.items[best_index].evaluation.score))
            best_index = i;
    }
    // In a file of several plain levels, prefer the first usable one to the highest score.
    for (int i = 0;
         !requested_name && i < best_index && list.items[best_index].grid->is_in_grid_only_file;
         i++)
        if (list.items[i].evaluation.is_alternative &&
            list.items[i].evaluation.score > CLOSED_BORDER_SCORE / 2)
            return i;
    return best_index;
}

static void read_selected_candidate(struct level_builder *builder, struct scored_grid_list list,
                                    int selected_index, const char *names)
{
    const struct grid_candidate *grid = list.items[selected_index].grid;
    bool has_alternative = false;
    for (int i = 0; i < list.count; i++)
        has_alternative |= i != selected_index && list.items[i].evaluation.is_alternative &&
                           list.items[i].grid->origin;
    if (grid->origin && !has_alternative && grid->is_in_grid_only_file &&
        !builder->options.grid_name)
        report_warning(builder->diagnostics, grid->origin,
                       "selected the grid that starts here, and ignored the rest of the file, "
                       "which is not a plausible level");
    else if (grid->origin && has_alternative && !builder->options.grid_name)
        report_warning(builder->diagnostics, grid->origin,
                       "the file has several grids; selected number %d; --grid accepts: %s",
                       selected_index + 1, names);
    if (grid->ragged_row)
        report_warning(builder->diagnostics, grid->ragged_row,
                       "this row's length differs from the first row's; missing cells are solid");
    read_grid(builder, grid->rows);
}

// Reports why no entry of `list` was selected.
static void report_rejection(struct level_builder *builder, struct scored_grid_list list,
                             const char *names)
{
    if (builder->options.grid_name) {
        report_error(builder->diagnostics, list.items[0].grid->origin,
                     "no grid has the name or number \"%.40s\"; --grid accepts: %s",
                     builder->options.grid_name, names);
        return;
    }
    const struct scored_grid *largest_grid = &list.items[0];
    for (const struct scored_grid *entry = list.items; entry < list.items + list.count; entry++)
        if (entry->grid->rows.count > largest_grid->grid->rows.count)
            largest_grid = entry;
    char description[DEFECT_DESCRIPTION_SIZE] = "";
    if (largest_grid->evaluation.has_invalid_cell) {
        read_grid(builder, largest_grid->grid->rows); // reports the cell
        return;
    }
    if (largest_grid->evaluation.is_implausible)
        format_defects(&largest_grid->evaluation.metrics, description, sizeof description);
    report_error(builder->diagnostics, largest_grid->grid->rows.items[0].start,
                 "no grid is a plausible level%s%s; --grid accepts: %s", description[0] ? ": " : "",
                 description, names);
}

void free_grid_candidates(struct grid_candidate_list candidates)
{
    for (int i = 0; i < candidates.count; i++)
        free(candidates.items[i].rows.items);
    free(candidates.items);
}

bool read_best_candidate(struct level_builder *builder, struct grid_candidate_list candidates)
{
    const struct scored_grid_list list = evaluate_candidates(builder, candidates);
    const int selected_index = select_candidate(list, builder->options.grid_name);
    builder->has_selected_grid |= selected_index >= 0;
    builder->level->selected_grid =
        selected_index == select_candidate(list, nullptr) ? 0 : selected_index + 1;
    char names[160] = "";
    format_candidate_names(list, names, sizeof names);
    if (selected_index >= 0)
        read_selected_candidate(builder, list, selected_index, names);
    else if (names[0])
        report_rejection(builder, list, names);
    free_grid_candidates(candidates);
    free(list.items);
    return selected_index >= 0 || names[0];
}
