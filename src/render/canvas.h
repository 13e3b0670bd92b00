// A grid of character cells: the renderer's output and the terminal frontend's input.
#pragma once

#include <stdint.h>
#include <string.h>

#include "base/span.h"
#include "base/tile_position.h"
#include "render/render_quality.h"

// A colour is an xterm colour index, or 0xRRGGBB with COLOURS_24BIT. With COLOURS_8 or
// COLOURS_NONE, a BRIGHT foreground means bold. With COLOURS_NONE, a background other than BLACK
// means reverse video.
enum { BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE, BRIGHT = 8 };

// Non-ASCII text is stored in `canvas.graphemes`, and its cells hold these Unicode noncharacters.
// Either half of a wide grapheme may be overwritten; see canvas_get_grapheme().
constexpr int GLYPH_GRAPHEME = 0xfffe;
constexpr int GLYPH_CONTINUATION = 0xffff;

// Packed into 64 bits, because each frame copies and compares thousands of cells.
struct cell {
    uint64_t glyph : 16; // a code point of width 1, GLYPH_GRAPHEME or GLYPH_CONTINUATION
    uint64_t foreground : 24, background : 24;
};

struct text_style {
    uint32_t foreground, background;
};

struct rectangle {
    int x, y, width, height;
};

struct canvas {
    int column_count, row_count;
    int stride; // offset between consecutive rows, in cells
    struct cell *cells;
    struct grapheme *graphemes; // parallel to `cells`; valid where the glyph is GLYPH_GRAPHEME
    struct render_settings settings;
};

// Reallocates `canvas` with zeroed cells. The caller releases them with canvas_free().
void canvas_resize(struct canvas *canvas, int column_count, int row_count);
void canvas_free(struct canvas *canvas);

static inline struct cell *canvas_get_cell(const struct canvas *canvas, int x, int y)
{
    return &canvas->cells[(size_t)y * (size_t)canvas->stride + (size_t)x];
}

static inline struct cell make_cell(int glyph, struct text_style text_style)
{
    return (struct cell){(uint16_t)glyph, text_style.foreground & 0xffffff,
                         text_style.background & 0xffffff};
}

// Returns a view of `bounds`, which must lie within `canvas`. The view shares the cells of `canvas`
// and must not be resized or freed.
static inline struct canvas canvas_make_subview(const struct canvas *canvas,
                                                struct rectangle bounds)
{
    struct cell *cells = canvas_get_cell(canvas, bounds.x, bounds.y);
    return (struct canvas){.column_count = bounds.width,
                           .row_count = bounds.height,
                           .stride = canvas->stride,
                           .cells = cells,
                           .graphemes = canvas->graphemes + (cells - canvas->cells),
                           .settings = canvas->settings};
}

static inline bool are_cells_equal(struct cell a, struct cell b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

// Unicode block elements. The seven code points from GLYPH_LOWER_EIGHTH fill the lower 1/8 to 7/8
// of a cell.
constexpr int GLYPH_LOWER_EIGHTH = 0x2581;
constexpr int GLYPH_LOWER_HALF = 0x2584;

// Returns true if `cell` holds a partial block, whose foreground is a surface colour rather than a
// line colour.
static inline bool is_split_cell(struct cell cell)
{
    return cell.glyph >= GLYPH_LOWER_EIGHTH && cell.glyph < GLYPH_LOWER_EIGHTH + 7;
}

static inline bool are_cell_styles_equal(struct cell a, struct cell b)
{
    a.glyph = b.glyph;
    return are_cells_equal(a, b);
}

// Both functions clip to the bounds of `canvas`.
void canvas_set_cell(struct canvas *canvas, int x, int y, struct cell cell);
void canvas_fill(struct canvas *canvas, struct rectangle bounds, struct cell cell);

// Returns the grapheme displayed at (`x`, `y`). The right half of a wide grapheme is empty and has
// width 0. A half whose other half was overwritten is a space.
struct grapheme canvas_get_grapheme(const struct canvas *canvas, int x, int y);

// Writes `text` at (`x`, `y`) and returns the column after it. Only printable characters are
// stored, and only ASCII unless the locale is UTF-8.
int canvas_write_text(struct canvas *canvas, int x, int y, struct text_style text_style,
                      struct span text);
// Returns the width of `text` in columns.
int get_text_width(struct span text);

// Removes and returns the longest prefix of `*text` that ends at a word boundary and fits in
// `max_width` columns. Splits the first word if it is too wide.
struct span consume_wrapped_line(struct span *text, int max_width);
// Returns the column count (x) and row count (y) of `text` wrapped to `max_width`.
struct tile_position measure_wrapped_text(struct span text, int max_width);

// Writes the glyphs of `canvas` to `stream`, without colours.
void canvas_print(const struct canvas *canvas, FILE *stream);
