#include "support/screen_comparison.h"

constexpr int SOFT_BLACK = 0x1e1612;

static uint32_t get_colour_value(VTermColor colour)
{
    if (VTERM_COLOR_IS_INDEXED(&colour))
        return colour.indexed.idx;
    return (uint32_t)(colour.rgb.red << 16 | colour.rgb.green << 8 | colour.rgb.blue);
}

static bool is_cell_equal(struct cell expected, VTermScreenCell actual,
                          enum colour_depth colour_depth)
{
    if ((actual.chars[0] ? actual.chars[0] : ' ') != expected.glyph)
        return false;
    if (colour_depth == COLOURS_NONE)
        return actual.attrs.reverse == (expected.background != BLACK) &&
               (expected.glyph == ' ' || actual.attrs.bold == (expected.foreground >= BRIGHT));
    if (colour_depth == COLOURS_8) // the bold attribute encodes BRIGHT
        return get_colour_value(actual.bg) == (expected.background & WHITE) &&
               (expected.glyph == ' ' || (get_colour_value(actual.fg) |
                                          (actual.attrs.bold ? BRIGHT : 0)) == expected.foreground);
    const uint32_t foreground = colour_depth == COLOURS_24BIT && expected.foreground == BLACK
                                    ? SOFT_BLACK
                                    : expected.foreground;
    return get_colour_value(actual.bg) == expected.background &&
           (expected.glyph == ' ' || get_colour_value(actual.fg) == foreground);
}

int count_mismatched_cells(VTerm *vterm, const struct canvas *canvas,
                           char first_mismatch[MISMATCH_TEXT_SIZE])
{
    int mismatch_count = 0;
    for (int i = 0; i < canvas->column_count * canvas->row_count; i++) {
        const VTermPos position = {i / canvas->column_count, i % canvas->column_count};
        const struct cell expected = canvas->cells[i];
        VTermScreenCell actual;
        vterm_screen_get_cell(vterm_obtain_screen(vterm), position, &actual);
        if (!is_cell_equal(expected, actual, canvas->settings.colour_depth) &&
            mismatch_count++ == 0)
            snprintf(first_mismatch, MISMATCH_TEXT_SIZE,
                     "%d,%d: U+%x in %x on %x, expected U+%x in %x on %x", position.col,
                     position.row, actual.chars[0], get_colour_value(actual.fg),
                     get_colour_value(actual.bg), expected.glyph, expected.foreground,
                     expected.background);
    }
    return mismatch_count;
}
