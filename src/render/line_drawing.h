// Line rasterization with ASCII glyphs that approximate the slope and the sub-cell position.
#pragma once

#include "base/geometry.h"

// Returns the glyph for a line that crosses the centre of a column at row coordinate `y`. `slope`
// is in rows per column, and positive if the line descends to the right.
static inline char select_line_glyph(double y, double slope)
{
    const double y_fraction = y - floor_to_int(y);
    if (fabs(slope) > 0.4)
        return (char)(fabs(slope) > 1.6 ? '|' : slope > 0 ? '\\' : '/');
    if (fabs(slope) < 0.06)
        return y_fraction < 0.62 ? '-' : '_';
    if (y_fraction < 0.28)
        return slope > 0 ? '`' : '\'';
    if (y_fraction < 0.62)
        return '-';
    return y_fraction < 0.8 ? '.' : '_';
}

typedef void plot_callback(void *context, int x, int y, char glyph);

// Calls `plot` for each cell of the line between `from` and `to`, clipped to `column_count` x
// `row_count`. Defined inline so that the compiler can inline `plot`.
static inline void rasterize_line(struct vec from, struct vec to, int column_count, int row_count,
                                  plot_callback *plot, void *context)
{
    const struct vec delta = vec_subtract(to, from);
    const double slope = delta.x != 0 ? delta.y / delta.x : HUGE_VAL;
    if (fabs(slope) > 0.4) {
        const int end = (int)clamp_double(max_double(from.y, to.y) + 0.5, 0, row_count);
        for (int y = (int)clamp_double(min_double(from.y, to.y) + 0.5, 0, row_count); y < end;
             y++) {
            const double x = from.x + (y + 0.5 - from.y) / slope;
            if (x >= 0 && x < column_count)
                plot(context, (int)x, y, select_line_glyph(0, slope));
        }
        return;
    }
    const int end = (int)clamp_double(max_double(from.x, to.x) + 0.5, 0, column_count);
    for (int x = (int)clamp_double(min_double(from.x, to.x) + 0.5, 0, column_count); x < end; x++) {
        const double y = from.y + (x + 0.5 - from.x) * slope;
        if (y >= 0 && y < row_count)
            plot(context, x, (int)y, select_line_glyph(y, slope));
    }
}
