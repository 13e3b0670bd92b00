// Draws the recent chat lines and the chat input line at the bottom left of the scene.
#include "render/hud/hud.h"

// In cells. If the sender's name leaves less than MIN_CHAT_WIDTH, the text starts on the next row.
constexpr int MIN_CHAT_WIDTH = 12;
constexpr int CHAT_HANGING_INDENT = 3;

// Draws `chat_line` so that it ends on `bottom_row`. Returns the index of the row above it.
static int draw_chat_line(struct canvas *canvas, int bottom_row, const struct chat_line *chat_line)
{
    const struct text_style text_style =
        get_text_style(&canvas->settings, *chat_line->name ? TEXT_BOLD : TEXT_DIM);
    const struct span marker = make_span(chat_line->is_from_spectator ? "[spectator] " : "");
    const int prefix_width = 1 + get_text_width(marker) +
                             get_text_width(make_span(chat_line->name)) +
                             (*chat_line->name ? 2 : 0);
    const bool is_prefix_on_own_row = canvas->column_count - prefix_width < MIN_CHAT_WIDTH;
    const int indent = is_prefix_on_own_row ? CHAT_HANGING_INDENT : prefix_width;
    const int wrap_width = max_int(canvas->column_count - indent, 1);
    const int row_count =
        measure_wrapped_text(make_span(chat_line->text), wrap_width).y + is_prefix_on_own_row;
    int y = bottom_row - row_count + 1;
    canvas_fill(canvas, (struct rectangle){0, y, indent, row_count}, make_cell(' ', text_style));
    int x = canvas_write_text(canvas, 1, y, get_text_style(&canvas->settings, TEXT_DIM), marker);
    x = canvas_write_text(canvas, x, y,
                          chat_line->slot == NO_INDEX
                              ? text_style
                              : get_player_text_style(&canvas->settings, chat_line->slot),
                          make_span(chat_line->name));
    canvas_write_text(canvas, x, y, text_style, make_span(*chat_line->name ? ": " : ""));
    y += is_prefix_on_own_row;
    for (struct span remaining_text = make_span(chat_line->text); !span_is_empty(remaining_text);
         y++)
        canvas_set_cell(canvas,
                        canvas_write_text(canvas, indent, y, text_style,
                                          consume_wrapped_line(&remaining_text, wrap_width)),
                        y, make_cell(' ', text_style));
    return bottom_row - row_count;
}

void draw_chat_lines(struct canvas *canvas, const struct hud_state *hud_state)
{
    int y = canvas->row_count - 1;
    if (hud_state->chat_input) {
        const struct text_style text_style = get_text_style(&canvas->settings, TEXT_SELECTED);
        struct span visible_text = make_span(hud_state->chat_input);
        canvas_fill(canvas, (struct rectangle){0, y, canvas->column_count, 1},
                    make_cell(' ', text_style));
        const int x = canvas_write_text(canvas, 1, y, text_style, make_span("Say: "));
        while (x + get_text_width(visible_text) >= canvas->column_count &&
               !span_is_empty(visible_text))
            consume_grapheme(&visible_text);
        canvas_set_cell(canvas, canvas_write_text(canvas, x, y, text_style, visible_text), y,
                        make_cell('_', text_style));
        y--;
    }
    for (int i = hud_state->chat_line_count - 1; i >= 0 && y > canvas->row_count / 2; i--)
        y = draw_chat_line(canvas, y, &hud_state->chat_lines[i]);
}
