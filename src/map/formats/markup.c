// Reads the CSV tile layers of a Tiled TMX file.
#include "base/memory.h"
#include "map/formats/formats.h"
#include "map/formats/source_lexer.h"

constexpr int MAX_LAYER_COUNT = 1000;

// Returns the value of the `height` attribute of `tag`, or 0 if it has none.
static int parse_height_attribute(struct span tag)
{
    int height = 0;
    while (!span_is_empty(tag))
        if (span_equals_ignore_case(consume_field(&tag, " \t\r\n="), "height"))
            return span_parse_int(span_strip_quotes(consume_word(&tag)), 1, INT32_MAX, &height)
                       ? height
                       : 0;
    return 0;
}

// Appends the layer to `candidates`. Returns false unless `csv` has one line per row of the layer.
static bool add_layer(struct level_builder *builder, struct grid_candidate_list *candidates,
                      struct span layer_tag, struct span csv)
{
    const struct span name = find_name_field(layer_tag);
    candidates->items = grow_array(candidates->items, candidates->count, sizeof *candidates->items);
    struct grid_candidate *grid = &candidates->items[candidates->count++];
    *grid = (struct grid_candidate){
        .name = name, .origin = csv.start, .score_bonus = score_grid_name(name)};
    while (!span_is_empty(csv)) {
        const struct span line = span_trim(consume_line(&csv));
        if (!span_is_empty(line) && !row_list_add(&grid->rows, line, builder))
            return false;
    }
    const int height = parse_height_attribute(layer_tag);
    return grid->rows.count > 0 && (height == 0 || height == grid->rows.count);
}

bool read_tiled_tmx(struct level_builder *builder, struct span text)
{
    struct grid_candidate_list candidates = {};
    struct span layer_tag = {text.start, text.start};
    bool is_supported = !builder->options.disables_inference;
    consume_field(&text, "<");
    while (is_supported && !span_is_empty(text) && candidates.count < MAX_LAYER_COUNT) {
        const struct span tag = consume_field(&text, ">");
        const struct span element_text = consume_field(&text, "<");
        if (span_starts_with(tag, "layer")) {
            layer_tag = tag;
        } else if (span_starts_with(tag, "data") && !span_is_empty(layer_tag)) {
            is_supported = span_contains_ignore_case(tag, "csv") &&
                           add_layer(builder, &candidates, layer_tag, element_text);
            layer_tag.end = layer_tag.start;
        }
    }
    if (is_supported)
        return read_best_candidate(builder, candidates);
    free_grid_candidates(candidates);
    return builder->is_aborted;
}
