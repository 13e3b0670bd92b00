// Draws horizontal bars for health, ammunition and timers.
#include "render/hud/hud.h"

struct gauge make_gauge(int value, int max_value, int width, enum text_style_id style_id)
{
    return (struct gauge){width, clamp_int(max_int(value * width / max_value, value > 0), 0, width),
                          style_id};
}

int draw_gauge(struct canvas *canvas, int x, int y, struct gauge gauge)
{
    struct text_style filled_style = get_text_style(&canvas->settings, gauge.style_id);
    // The glyphs remain in a solid bar, for output that has no colours.
    if (uses_background_colours(&canvas->settings))
        filled_style.background = filled_style.foreground;
    canvas_fill(canvas, (struct rectangle){x, y, gauge.width, 1},
                make_cell('.', get_text_style(&canvas->settings, TEXT_EMPTY_GAUGE)));
    canvas_fill(canvas, (struct rectangle){x, y, gauge.filled_width, 1},
                make_cell('|', filled_style));
    return x + gauge.width;
}

int measure_labelled_gauge(const char *label, struct gauge gauge)
{
    return get_text_width(make_span(label)) + 2 + (gauge.width > 0 ? gauge.width + 1 : 0);
}

void draw_labelled_gauge(struct canvas *canvas, int x, int y, const char *label,
                         enum text_style_id label_style_id, struct gauge gauge)
{
    const struct text_style text_style = get_text_style(&canvas->settings, label_style_id);
    canvas_fill(canvas, (struct rectangle){x, y, measure_labelled_gauge(label, gauge), 1},
                make_cell(' ', text_style));
    draw_gauge(canvas, canvas_write_text(canvas, x + 1, y, text_style, make_span(label)) + 1, y,
               gauge);
}
