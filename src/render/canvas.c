#include "render/canvas.h"

#include <langinfo.h>
#include <stdlib.h>

#include "base/memory.h"

void canvas_resize(struct canvas *canvas, int column_count, int row_count)
{
    free(canvas->cells);
    free(canvas->graphemes);
    canvas->cells = allocate_array((size_t)column_count * (size_t)row_count, sizeof *canvas->cells);
    canvas->graphemes =
        allocate_array((size_t)column_count * (size_t)row_count, sizeof *canvas->graphemes);
    canvas->column_count = canvas->stride = column_count;
    canvas->row_count = row_count;
}

void canvas_free(struct canvas *canvas)
{
    free(canvas->cells);
    free(canvas->graphemes);
    *canvas = (struct canvas){};
}

void canvas_set_cell(struct canvas *canvas, int x, int y, struct cell cell)
{
    if (x >= 0 && x < canvas->column_count && y >= 0 && y < canvas->row_count)
        *canvas_get_cell(canvas, x, y) = cell;
}

void canvas_fill(struct canvas *canvas, struct rectangle bounds, struct cell cell)
{
    const int end_column = min_int(bounds.x + bounds.width, canvas->column_count);
    const int end_row = min_int(bounds.y + bounds.height, canvas->row_count);
    for (int y = max_int(bounds.y, 0); y < end_row; y++) {
        struct cell *row = canvas_get_cell(canvas, 0, y);
        for (int x = max_int(bounds.x, 0); x < end_column; x++)
            row[x] = cell;
    }
}

struct grapheme canvas_get_grapheme(const struct canvas *canvas, int x, int y)
{
    static const struct grapheme blank = {{L' '}, 1};
    const struct cell *cell = canvas_get_cell(canvas, x, y);
    if (cell->glyph == GLYPH_CONTINUATION) {
        const bool has_left_half = x > 0 && cell[-1].glyph == GLYPH_GRAPHEME &&
                                   canvas->graphemes[cell - 1 - canvas->cells].width == 2;
        return has_left_half ? (struct grapheme){{}, 0} : blank;
    }
    if (cell->glyph != GLYPH_GRAPHEME)
        return (struct grapheme){{(wchar_t)cell->glyph}, 1};
    const struct grapheme *grapheme = &canvas->graphemes[cell - canvas->cells];
    const bool has_right_half = x + 1 < canvas->column_count && cell[1].glyph == GLYPH_CONTINUATION;
    return grapheme->width == 1 || has_right_half ? *grapheme : blank;
}

static void write_grapheme(struct canvas *canvas, struct rectangle bounds,
                           struct text_style text_style, const struct grapheme *grapheme)
{
    if (grapheme->characters[0] <= L'~' && !grapheme->characters[1]) {
        canvas_set_cell(canvas, bounds.x, bounds.y,
                        make_cell((int)grapheme->characters[0], text_style));
    } else if (strcmp(nl_langinfo(CODESET), "UTF-8") != 0) {
        canvas_fill(canvas, bounds, make_cell('?', text_style));
    } else if (bounds.x < 0 || bounds.x + bounds.width > canvas->column_count || bounds.y < 0 ||
               bounds.y >= canvas->row_count) {
        canvas_fill(canvas, bounds, make_cell(' ', text_style));
    } else {
        struct cell *cell = canvas_get_cell(canvas, bounds.x, bounds.y);
        canvas_fill(canvas, bounds, make_cell(GLYPH_CONTINUATION, text_style));
        cell->glyph = GLYPH_GRAPHEME;
        canvas->graphemes[cell - canvas->cells] = *grapheme;
        // libvterm wraps a combining mark in the last column to the next row, so omit it.
        if (bounds.x + bounds.width == canvas->column_count)
            canvas->graphemes[cell - canvas->cells].characters[1] = L'\0';
    }
}

int canvas_write_text(struct canvas *canvas, int x, int y, struct text_style text_style,
                      struct span text)
{
    while (!span_is_empty(text)) {
        const struct grapheme grapheme = consume_grapheme(&text);
        write_grapheme(canvas, (struct rectangle){x, y, grapheme.width, 1}, text_style, &grapheme);
        x += grapheme.width;
    }
    return x;
}

int get_text_width(struct span text)
{
    int width = 0;
    while (!span_is_empty(text))
        width += consume_grapheme(&text).width;
    return width;
}

struct span consume_wrapped_line(struct span *text, int max_width)
{
    *text = span_trim(*text);
    struct span remaining_text = *text;
    const char *last_word_end = nullptr;
    for (int used_width = 0; used_width < max_width && !span_is_empty(remaining_text);) {
        struct span next_text = remaining_text;
        used_width += consume_grapheme(&next_text).width;
        // Always consume the first grapheme, so that the caller's loop terminates.
        if (used_width > max_width && remaining_text.start > text->start)
            break;
        remaining_text = next_text;
        if (span_is_empty(remaining_text) || *remaining_text.start == ' ')
            last_word_end = remaining_text.start;
    }
    const struct span line = {text->start, last_word_end ? last_word_end : remaining_text.start};
    text->start = line.end;
    return line;
}

struct tile_position measure_wrapped_text(struct span text, int max_width)
{
    struct tile_position size = {0, 0};
    for (; !span_is_empty(text); size.y++)
        size.x = max_int(size.x, get_text_width(consume_wrapped_line(&text, max_width)));
    return size;
}

void canvas_print(const struct canvas *canvas, FILE *stream)
{
    for (int y = 0; y < canvas->row_count; y++) {
        for (int x = 0; x < canvas->column_count; x++)
            fprintf(stream, "%ls", canvas_get_grapheme(canvas, x, y).characters);
        fputc('\n', stream);
    }
}
