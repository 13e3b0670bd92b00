// Decodes the characters of a grid, and infers their definitions in a map with no header.
#pragma once

#include "map/formats/level_builder.h"

constexpr int FIRST_MULTIBYTE_GLYPH = 128;
constexpr int GLYPH_COUNT = 256;

// Assigns glyph codes to non-ASCII characters in order of first occurrence. Zero-initialize it.
struct glyph_table {
    struct span multibyte_characters[GLYPH_COUNT - FIRST_MULTIBYTE_GLYPH];
    int multibyte_count;
};

// Consumes one UTF-8 sequence and returns its glyph code. If `glyph_table` is full, new characters
// share the last code.
uint8_t consume_multibyte_glyph(struct glyph_table *glyph_table, struct span *remaining_text);

// Consumes one character of `*remaining_text`, which must not be empty, and returns its glyph code.
static inline uint8_t consume_glyph(struct glyph_table *glyph_table, struct span *remaining_text)
{
    return (uint8_t)*remaining_text->start < FIRST_MULTIBYTE_GLYPH
               ? (uint8_t)*remaining_text->start++
               : consume_multibyte_glyph(glyph_table, remaining_text);
}

// Updates `builder->legend` from the distribution of characters in `rows`, and reports the changes
// in a warning. The characters in `separators` are not counted as tiles.
void infer_legend(struct glyph_table *glyph_table, struct level_builder *builder,
                  struct row_list rows, const char *separators);
