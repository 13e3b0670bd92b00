// The characters that form the border are walls. If they are not standard wall characters and the
// grid has no standard start character, the default legend is assumed not to apply: every character
// is then a wall, except for the floor, one start and the exit.
#include "map/formats/legend_inference.h"

#include <stdlib.h>
#include <string.h>

#include "map/formats/plausibility.h"

constexpr int MAX_EXIT_TILES = 4;

constexpr int MAX_UNKNOWN_GLYPHS = 4;
constexpr int MAX_LISTED_GLYPHS = 5;
constexpr int MAX_OPEN_BORDER_PERCENT = 20;
constexpr int NONSTANDARD_BORDER_PERCENT = 20;

// Occurrences of each glyph code in the whole grid, and on its border.
struct glyph_histogram {
    int counts[GLYPH_COUNT], border_counts[GLYPH_COUNT];
    int total_count, total_border_count;
    bool is_zero_floor, has_start, is_closed;
};

uint8_t consume_multibyte_glyph(struct glyph_table *glyph_table, struct span *remaining_text)
{
    struct span glyph = {remaining_text->start, remaining_text->start + 1};
    while ((*glyph.start & 0xc0) == 0xc0 && glyph.end < remaining_text->end &&
           (*glyph.end & 0xc0) == 0x80)
        glyph.end++;
    remaining_text->start = glyph.end;
    int index = 0;
    while (index < glyph_table->multibyte_count &&
           !spans_are_equal(glyph_table->multibyte_characters[index], glyph))
        index++;
    if (index == glyph_table->multibyte_count &&
        index < COUNT_OF(glyph_table->multibyte_characters))
        glyph_table->multibyte_characters[glyph_table->multibyte_count++] = glyph;
    return (uint8_t)min_int(FIRST_MULTIBYTE_GLYPH + index, GLYPH_COUNT - 1);
}

// Returns true for U+2500 to U+25BF: box-drawing lines, block elements and geometric shapes.
static bool is_box_drawing_glyph(const struct glyph_table *glyph_table, int glyph)
{
    const struct span character =
        glyph >= FIRST_MULTIBYTE_GLYPH
            ? glyph_table->multibyte_characters[glyph - FIRST_MULTIBYTE_GLYPH]
            : make_span("");
    return span_starts_with(character, "\xe2\x94") || span_starts_with(character, "\xe2\x95") ||
           span_starts_with(character, "\xe2\x96");
}

static bool is_floor_glyph(const struct glyph_histogram *histogram, int glyph)
{
    return glyph == '.' || glyph == ' ' || (glyph == '0' && histogram->is_zero_floor);
}

static void add_row_to_histogram(struct glyph_table *glyph_table, struct glyph_histogram *histogram,
                                 struct span row, bool is_border_row, const char *separators)
{
    while (!span_is_empty(row) && (is_whitespace(*row.start) || is_one_of(*row.start, separators)))
        row.start++;
    while (!span_is_empty(row) &&
           (is_whitespace(row.end[-1]) || is_one_of(row.end[-1], separators)))
        row.end--;
    for (bool is_first = true; !span_is_empty(row); is_first = false) {
        const uint8_t glyph = consume_glyph(glyph_table, &row);
        histogram->counts[glyph]++;
        if (is_border_row || is_first || span_is_empty(row))
            histogram->border_counts[glyph]++;
    }
}

static void build_histogram(struct glyph_table *glyph_table, struct glyph_histogram *histogram,
                            struct row_list rows, const char *separators)
{
    for (int y = 0; y < rows.count; y++)
        add_row_to_histogram(glyph_table, histogram, rows.items[y], y == 0 || y == rows.count - 1,
                             separators);
    for (; *separators; separators++)
        histogram->counts[(uint8_t)*separators] = histogram->border_counts[(uint8_t)*separators] =
            0;
    histogram->is_zero_floor = histogram->counts[' '] - histogram->border_counts[' '] <=
                               histogram->counts['0'] - histogram->border_counts['0'];
    int start_count = 0;
    int open_border_count = 0;
    for (int glyph = 0; glyph < GLYPH_COUNT; glyph++) {
        histogram->total_count += histogram->counts[glyph];
        histogram->total_border_count += histogram->border_counts[glyph];
        start_count += is_one_of((char)glyph, "><^v@") ? histogram->counts[glyph] : 0;
        open_border_count += is_floor_glyph(histogram, glyph) ? histogram->border_counts[glyph] : 0;
    }
    histogram->has_start = start_count == 1;
    histogram->is_closed =
        rows.count >= 3 &&
        100 * open_border_count <= MAX_OPEN_BORDER_PERCENT * histogram->total_border_count;
}

static bool is_border_glyph(const struct glyph_histogram *histogram, const struct legend *legend,
                            int glyph)
{
    const int border_percent =
        100 * histogram->border_counts[glyph] / max_int(histogram->total_border_count, 1);
    if (has_role(legend->definitions[glyph].kind, ROLE_PLAYER) &&
        histogram->counts[glyph] > MAX_UNKNOWN_GLYPHS) // too many to be duplicate starts
        return true;
    if (!histogram->is_closed || is_floor_glyph(histogram, glyph) ||
        histogram->border_counts[glyph] < 2 ||
        histogram->counts[glyph] + 1 >= histogram->total_count)
        return false;
    return legend->definitions[glyph].kind == KIND_UNKNOWN ||
           border_percent > (histogram->has_start ? 50 : NONSTANDARD_BORDER_PERCENT);
}

// Defines the border glyphs and box-drawing glyphs as walls. Returns true if the redefined glyphs
// exceed NONSTANDARD_BORDER_PERCENT of the border, or include a start character.
static bool infer_walls(const struct glyph_table *glyph_table,
                        const struct glyph_histogram *histogram, struct legend *legend)
{
    int nonstandard_count = 0;
    for (int glyph = 0; glyph < GLYPH_COUNT; glyph++) {
        if (!histogram->counts[glyph] ||
            shape_is_wall(get_shape_for_kind(legend->definitions[glyph].kind)) ||
            !(is_border_glyph(histogram, legend, glyph) ||
              is_box_drawing_glyph(glyph_table, glyph)))
            continue;
        nonstandard_count += has_role(legend->definitions[glyph].kind, ROLE_PLAYER)
                                 ? histogram->total_border_count
                                 : histogram->border_counts[glyph];
        legend->definitions[glyph] = legend->definitions['#'];
    }
    return 100 * nonstandard_count > NONSTANDARD_BORDER_PERCENT * histogram->total_border_count;
}

// Returns the first of `candidate_letters` that occurs 1 to `max_count` times and is not a wall, or
// 0. A letter that `legend` defines qualifies only if it is in `overridable_letters`.
static uint8_t find_marker_letter(const struct glyph_histogram *histogram,
                                  const struct legend *legend, const char *candidate_letters,
                                  const char *overridable_letters, int max_count)
{
    for (; *candidate_letters; candidate_letters++) {
        const uint8_t letter = (uint8_t)*candidate_letters;
        if (histogram->counts[letter] > 0 && histogram->counts[letter] <= max_count &&
            !shape_is_wall(get_shape_for_kind(legend->definitions[letter].kind)) &&
            (legend->definitions[letter].kind == KIND_UNKNOWN ||
             is_one_of(*candidate_letters, overridable_letters)))
            return letter;
    }
    return 0;
}

static int count_letters(const struct glyph_histogram *histogram, const struct legend *legend)
{
    int count = 0;
    for (int glyph = 0; glyph < FIRST_MULTIBYTE_GLYPH; glyph++)
        count += is_letter((char)glyph) && legend->definitions[glyph].kind != KIND_WALL
                     ? histogram->counts[glyph]
                     : 0;
    return count;
}

// Redefining a letter of the default legend as the start or the exit needs more evidence: the other
// marker was inferred too, the walls are nonstandard, or the grid has only two letters. If both
// markers are inferred, 'C' is read as coins, which is its common meaning in other games.
static void infer_start_and_exit(const struct glyph_histogram *histogram, struct legend *legend,
                                 bool is_nonstandard)
{
    const bool has_exit =
        histogram->counts['X'] && has_role(legend->definitions['X'].kind, ROLE_EXIT);
    const bool has_two_letters = count_letters(histogram, legend) == 2;
    const bool has_only_a_and_b =
        has_two_letters && histogram->counts['A'] && histogram->counts['B'];
    uint8_t exit_glyph = has_exit ? 0 : find_marker_letter(histogram, legend, "Egex", "", 1);
    const uint8_t start_glyph = histogram->has_start
                                    ? 0
                                    : find_marker_letter(histogram, legend, "pSsPA",
                                                         has_only_a_and_b               ? "A"
                                                         : exit_glyph || is_nonstandard ? "SP"
                                                                                        : "S",
                                                         1);
    if (!has_exit && !exit_glyph && (start_glyph || is_nonstandard))
        exit_glyph = find_marker_letter(histogram, legend, "GFB", has_two_letters ? "GFB" : "G",
                                        is_nonstandard ? MAX_EXIT_TILES : 1);
    if (start_glyph)
        legend->definitions[start_glyph] = make_tile_definition(KIND_PLAYER);
    if (exit_glyph)
        legend->definitions[exit_glyph] = make_tile_definition(KIND_EXIT);
    if (start_glyph && exit_glyph && has_flag(legend->definitions['C'].kind, FLAG_BOSS))
        legend->definitions['C'] = make_tile_definition(KIND_COINS);
}

// Defines as wall every glyph that is not floor, an inferred marker or a unique exit. If the
// interior has no standard floor glyph, the most frequent glyph that is not on the border becomes
// floor.
static void define_remaining_glyphs_as_walls(const struct glyph_histogram *histogram,
                                             const struct legend *original_legend,
                                             struct legend *legend)
{
    int floor_glyph = 0;
    bool has_floor = false;
    for (int glyph = 1; glyph < GLYPH_COUNT; glyph++) {
        const enum entity_kind kind = legend->definitions[glyph].kind;
        has_floor |=
            kind == KIND_FLOOR && histogram->counts[glyph] > histogram->border_counts[glyph];
        floor_glyph = !histogram->border_counts[glyph] &&
                              histogram->counts[glyph] > max_int(histogram->counts[floor_glyph], 1)
                          ? glyph
                          : floor_glyph;
        if (histogram->counts[glyph] && glyph > ' ' && !shape_is_wall(get_shape_for_kind(kind)) &&
            kind != KIND_FLOOR && kind == original_legend->definitions[glyph].kind &&
            !(kind == KIND_EXIT && histogram->counts[glyph] == 1))
            legend->definitions[glyph] = legend->definitions['#'];
    }
    if (!has_floor && floor_glyph)
        legend->definitions[floor_glyph] = legend->definitions['.'];
}

// Prints up to MAX_LISTED_GLYPHS glyphs that were redefined as `kind`, or, for KIND_UNKNOWN, that
// remain undefined. Returns their total number.
static int print_inferred_glyphs(FILE *stream, const struct glyph_table *glyph_table,
                                 const struct glyph_histogram *histogram,
                                 const struct legend *original_legend,
                                 const struct legend *inferred_legend, enum entity_kind kind)
{
    int count = 0;
    for (int glyph = 1; glyph < GLYPH_COUNT; glyph++) {
        const char ascii_string[] = {(char)glyph, '\0'};
        if (!histogram->counts[glyph] || inferred_legend->definitions[glyph].kind != kind ||
            (kind && original_legend->definitions[glyph].kind == kind))
            continue;
        const struct span text =
            glyph < FIRST_MULTIBYTE_GLYPH
                ? make_span(ascii_string)
                : glyph_table->multibyte_characters[glyph - FIRST_MULTIBYTE_GLYPH];
        if (++count <= MAX_LISTED_GLYPHS)
            fprintf(stream, "%s'%.*s'",
                    count > 1           ? " "
                    : ftell(stream) > 0 ? ", "
                                        : "",
                    SPAN_QUOTED(text));
    }
    fputs(count > MAX_LISTED_GLYPHS ? " and more" : "", stream);
    return count;
}

// Returns true if so many distinct lowercase letters became walls that the rows are probably words.
static bool has_words_as_walls(const struct glyph_histogram *histogram,
                               const struct legend *original_legend,
                               const struct legend *inferred_legend)
{
    constexpr int MAX_WALL_LETTERS = 4;
    int letter_count = 0;
    for (int glyph = 'a'; glyph <= 'z'; glyph++)
        letter_count += histogram->counts[glyph] &&
                        inferred_legend->definitions[glyph].kind == KIND_WALL &&
                        original_legend->definitions[glyph].kind != KIND_WALL;
    return letter_count > MAX_WALL_LETTERS;
}

// Warns about the inferred definitions. If more than MAX_UNKNOWN_GLYPHS glyphs remain undefined,
// reports an error and aborts `builder` instead.
static void report_inferred_legend(struct level_builder *builder,
                                   const struct glyph_table *glyph_table,
                                   const struct glyph_histogram *histogram,
                                   const struct legend *original_legend, const char *location)
{
    static const enum entity_kind inferred_kinds[] = {KIND_WALL, KIND_FLOOR, KIND_PLAYER, KIND_EXIT,
                                                      KIND_COINS};
    char *text = nullptr;
    size_t size = 0;
    FILE *stream = open_string_stream(&text, &size);
    builder->is_aborted =
        print_inferred_glyphs(stream, glyph_table, histogram, original_legend, &builder->legend,
                              KIND_UNKNOWN) > MAX_UNKNOWN_GLYPHS;
    if (!builder->is_aborted)
        fseek(stream, 0, SEEK_SET);
    for (int i = 0; i < COUNT_OF(inferred_kinds) && !builder->is_aborted; i++)
        if (print_inferred_glyphs(stream, glyph_table, histogram, original_legend, &builder->legend,
                                  inferred_kinds[i]))
            fprintf(stream, " as %s", entity_kinds[inferred_kinds[i]].name);
    fclose(stream);
    builder->defects |= size > 0 ? DEFECT_INFERRED_LEGEND : 0U;
    builder->defects |= has_words_as_walls(histogram, original_legend, &builder->legend)
                            ? DEFECT_WORDS_AS_TILES
                            : 0U;
    if (builder->is_aborted)
        report_error(
            builder->diagnostics, location,
            "unrecognized map format: too many unknown tiles, such as %s; see raykeep-map(5)",
            text);
    else if (size > 0)
        report_warning(builder->diagnostics, location,
                       "inferred %.*s; add \"legend:\" lines to override this", (int)size, text);
    free(text);
}

void infer_legend(struct glyph_table *glyph_table, struct level_builder *builder,
                  struct row_list rows, const char *separators)
{
    if (builder->has_header || builder->options.disables_inference || rows.count == 0)
        return;
    struct glyph_histogram histogram = {};
    struct legend *legend = &builder->legend;
    const struct legend original_legend = *legend;
    build_histogram(glyph_table, &histogram, rows, separators);
    const bool is_nonstandard =
        infer_walls(glyph_table, &histogram, legend) && !histogram.has_start;
    infer_start_and_exit(&histogram, legend, is_nonstandard);
    if (is_nonstandard)
        define_remaining_glyphs_as_walls(&histogram, &original_legend, legend);
    report_inferred_legend(builder, glyph_table, &histogram, &original_legend, rows.items[0].start);
}
