#include "render/hud/panel.h"

#include <string.h>

#include "base/memory.h"

constexpr int PADDING = 2;
constexpr int COLUMN_SPACING = 3;
constexpr int BODY_TEXT_WIDTH = 52;
constexpr int MIN_WIDTH = 24;
constexpr int MIN_LABEL_WIDTH = 8;
constexpr int MIN_IMAGE_ROWS = 7;
constexpr int MAX_IMAGE_ROWS = 18;
constexpr int IMAGE_COLUMNS_PER_ROW = 7;

// clang-format off
static const char *const logo_bitmap[] = {
    "###   ##  #   # #  # #### #### ### ",
    "#  # #  #  # #  # #  #    #    #  #",
    "###  ####   #   ##   ###  ###  ### ",
    "# #  #  #   #   # #  #    #    #   ",
    "#  # #  #   #   #  # #### #### #   ",
};
// clang-format on

int panel_add_line(struct panel *panel, const char *label, const char *value)
{
    if (panel->line_count == MAX_PANEL_LINES)
        return NO_LINE;
    struct panel_line *line = &panel->lines[panel->line_count];
    format_text(line->label, sizeof line->label, "%s", label);
    format_text(line->value, sizeof line->value, "%s", value);
    return panel->line_count++;
}

int get_max_panel_width(const struct canvas *canvas)
{
    return canvas->column_count - 2 * (PADDING + 1);
}

void truncate_text(char *buffer, size_t size, struct span text, int max_width)
{
    const bool is_too_wide = get_text_width(text) > max_width;
    struct span remaining_text = text;
    for (int width = is_too_wide; !span_is_empty(remaining_text);) {
        struct span after_grapheme = remaining_text;
        width += consume_grapheme(&after_grapheme).width;
        if (width > max_width)
            break;
        remaining_text = after_grapheme;
    }
    format_text(buffer, size, "%.*s%s", (int)(remaining_text.start - text.start), text.start,
                is_too_wide && max_width > 0 ? "~" : "");
}

static int get_preferred_width(const struct panel *panel)
{
    int width = max_int(panel->body_text ? BODY_TEXT_WIDTH : MIN_WIDTH,
                        get_text_width(make_span(panel->footer)));
    width = max_int(width, get_text_width(make_span(panel->title)));
    if (panel->footnote)
        width =
            max_int(width, min_int(get_text_width(make_span(panel->footnote)), BODY_TEXT_WIDTH));
    for (int i = 0; i < panel->line_count; i++)
        width = max_int(width, get_text_width(make_span(panel->lines[i].label)) + COLUMN_SPACING +
                                   get_text_width(make_span(panel->lines[i].value)));
    return width;
}

// Returns the rows of `body_text` wrapped to `width`, including a blank row before any lines.
static int count_body_rows(const struct panel *panel, int width)
{
    const int row_count =
        measure_wrapped_text(make_span(panel->body_text ? panel->body_text : ""), width).y;
    return row_count + (row_count > 0 && panel->line_count > 0);
}

static int count_footnote_rows(const struct panel *panel, int width)
{
    return panel->footnote ? measure_wrapped_text(make_span(panel->footnote), width).y : 0;
}

void draw_backdrop(struct canvas *canvas)
{
    const struct text_style text_style = get_text_style(&canvas->settings, TEXT_BACKDROP);
    for (int y = 0; y < canvas->row_count; y++)
        for (int x = 0; x < canvas->column_count; x++)
            *canvas_get_cell(canvas, x, y) = make_cell((x + y / 2 * 6) % 12 == 0 ? '|'
                                                       : y % 2                   ? '_'
                                                                                 : ' ',
                                                       text_style);
}

static void draw_logo(struct canvas *canvas, int top_row)
{
    static const enum text_style_id row_styles[] = {
        TEXT_LOGO_TOP, TEXT_LOGO_MIDDLE, TEXT_LOGO_MIDDLE, TEXT_LOGO_BOTTOM, TEXT_LOGO_BOTTOM};
    const int width = (int)strlen(logo_bitmap[0]);
    const int scale = canvas->column_count >= 2 * width + 4 ? 2 : 1;
    const int left_column = (canvas->column_count - scale * width) / 2;
    const struct render_settings *settings = &canvas->settings;
    const struct cell shadow = make_cell(' ', get_text_style(settings, TEXT_NORMAL));
    // Without background colours, the scene's glyphs would obscure the letters.
    if (!uses_background_colours(settings))
        canvas_fill(canvas,
                    (struct rectangle){left_column - 2, top_row - 1, scale * width + 4,
                                       COUNT_OF(logo_bitmap) + 2},
                    shadow);
    for (int y = 0; y < COUNT_OF(logo_bitmap); y++)
        for (int x = 0; x < scale * width; x++)
            if (logo_bitmap[y][x / scale] == '#')
                canvas_fill(canvas, (struct rectangle){left_column + x - 1, top_row + y, 3, 2},
                            shadow);
    for (int y = 0; y < COUNT_OF(logo_bitmap); y++) {
        for (int x = 0; x < scale * width; x++)
            if (logo_bitmap[y][x / scale] == '#') // the glyphs form a brick pattern
                canvas_set_cell(canvas, left_column + x, top_row + y,
                                make_cell((x + 2 * y) % 4 == 3 ? '|' : '_',
                                          get_text_style(settings, row_styles[y])));
    }
}

void panel_draw_caption(struct canvas *canvas, struct rectangle box, enum text_style_id style_id,
                        const char *text)
{
    const int y = box.y;
    struct span remaining_text = make_span(text);
    const struct span line = consume_wrapped_line(&remaining_text, box.width - 4);
    const int width = get_text_width(line);
    const int x = box.x + (box.width - width) / 2;
    if (width > 0)
        canvas_fill(canvas, (struct rectangle){x - 1, y, width + 2, 1},
                    make_cell(' ', get_text_style(&canvas->settings, style_id)));
    canvas_write_text(canvas, x, y, get_text_style(&canvas->settings, style_id), line);
}

void draw_border(struct canvas *canvas, struct rectangle box)
{
    const struct text_style text_style = get_text_style(&canvas->settings, TEXT_BORDER);
    canvas_fill(canvas, box, make_cell('+', text_style));
    canvas_fill(canvas, (struct rectangle){box.x + 1, box.y, box.width - 2, box.height},
                make_cell('=', text_style));
    canvas_fill(canvas, (struct rectangle){box.x, box.y + 1, box.width, box.height - 2},
                make_cell('|', text_style));
    canvas_fill(canvas, (struct rectangle){box.x + 1, box.y + 1, box.width - 2, box.height - 2},
                make_cell(' ', text_style));
}

static void draw_captioned_border(struct canvas *canvas, struct rectangle box,
                                  const struct panel *panel)
{
    draw_border(canvas, box);
    panel_draw_caption(canvas, box, TEXT_GOLD, panel->title);
    panel_draw_caption(canvas, (struct rectangle){box.x, box.y + box.height - 1, box.width, 1},
                       TEXT_DIM, panel->footer);
}

static void draw_panel_line(struct canvas *canvas, struct rectangle row,
                            const struct panel_line *line, bool is_selected)
{
    const struct text_style label_style =
        get_text_style(&canvas->settings, is_selected ? TEXT_SELECTED : TEXT_NORMAL);
    const struct text_style value_style =
        get_text_style(&canvas->settings, is_selected ? TEXT_SELECTED : TEXT_BOLD);
    const int reserved_width =
        line->label[0] ? min_int(get_text_width(make_span(line->label)), MIN_LABEL_WIDTH) + 1 : 0;
    char label[sizeof line->label + 1];
    char value[sizeof line->value + 1];
    truncate_text(value, sizeof value, span_trim(make_span(line->value)),
                  row.width - reserved_width);
    const int value_width = get_text_width(make_span(value));
    truncate_text(label, sizeof label, span_trim(make_span(line->label)),
                  row.width - value_width - (value_width > 0));
    canvas_fill(canvas, (struct rectangle){row.x - 1, row.y, row.width + 2, 1},
                make_cell(' ', label_style));
    if (is_selected)
        canvas_set_cell(canvas, row.x - 1, row.y, make_cell('>', label_style));
    canvas_write_text(canvas, row.x, row.y, label_style, make_span(label));
    canvas_write_text(canvas, row.x + row.width - value_width, row.y, value_style,
                      make_span(value));
}

static void draw_footnote(struct canvas *canvas, struct rectangle area, const char *footnote)
{
    struct span remaining_text = make_span(footnote);
    for (int y = 0; y < area.height; y++) {
        char text[4 * BODY_TEXT_WIDTH + 2];
        truncate_text(text, sizeof text,
                      y < area.height - 1 ? consume_wrapped_line(&remaining_text, area.width)
                                          : span_trim(remaining_text),
                      area.width);
        canvas_write_text(canvas, area.x, area.y + y, get_text_style(&canvas->settings, TEXT_DIM),
                          make_span(text));
    }
}

static void draw_contents(struct canvas *canvas, struct rectangle area, const struct panel *panel)
{
    if (panel->footnote) {
        const int row_count = min_int(count_footnote_rows(panel, area.width),
                                      max_int(area.height - panel->line_count, 1));
        area.height -= row_count;
        draw_footnote(canvas,
                      (struct rectangle){area.x, area.y + area.height, area.width, row_count},
                      panel->footnote);
    }
    const int body_row_count =
        min_int(count_body_rows(panel, area.width), area.height - min_int(panel->line_count, 2));
    struct span body_text = make_span(panel->body_text ? panel->body_text : "");
    for (int y = 0; y < body_row_count; y++)
        canvas_write_text(canvas, area.x, area.y + y,
                          get_text_style(&canvas->settings, TEXT_NORMAL),
                          consume_wrapped_line(&body_text, area.width));

    const int visible_line_count = min_int(panel->line_count, area.height - body_row_count);
    const int preferred_first_index = panel->selected_line_index == NO_LINE
                                          ? panel->scroll_target_index
                                          : panel->scroll_target_index - visible_line_count / 2;
    const int first_index =
        clamp_int(preferred_first_index, 0, panel->line_count - visible_line_count);
    for (int i = 0; i < visible_line_count; i++)
        draw_panel_line(
            canvas, (struct rectangle){area.x, area.y + body_row_count + i, area.width, 1},
            &panel->lines[first_index + i], first_index + i == panel->selected_line_index);

    const struct text_style scroll_indicator_style =
        get_text_style(&canvas->settings, TEXT_SELECTED);
    if (first_index > 0)
        canvas_set_cell(canvas, area.x + area.width + PADDING, area.y + body_row_count,
                        make_cell('^', scroll_indicator_style));
    if (first_index + visible_line_count < panel->line_count)
        canvas_set_cell(canvas, area.x + area.width + PADDING, area.y + area.height - 1,
                        make_cell('v', scroll_indicator_style));
}

static int count_image_rows(const struct canvas *canvas, const struct panel *panel)
{
    const int row_count =
        min_int(canvas->row_count - panel->line_count - count_body_rows(panel, BODY_TEXT_WIDTH) - 5,
                get_max_panel_width(canvas) / IMAGE_COLUMNS_PER_ROW);
    return panel->has_image && row_count >= MIN_IMAGE_ROWS ? min_int(row_count, MAX_IMAGE_ROWS) : 0;
}

struct rectangle panel_draw(struct canvas *canvas, const struct panel *panel)
{
    const int image_row_count = count_image_rows(canvas, panel);
    const int text_offset = image_row_count + (image_row_count > 0);
    const int text_column_count = min_int(get_preferred_width(panel), get_max_panel_width(canvas));
    const int width = max_int(text_column_count, IMAGE_COLUMNS_PER_ROW * image_row_count);
    const int content_row_count = text_offset + count_body_rows(panel, text_column_count) +
                                  panel->line_count + count_footnote_rows(panel, text_column_count);
    const int logo_rows =
        panel->has_logo && canvas->row_count >= content_row_count + COUNT_OF(logo_bitmap) + 7
            ? COUNT_OF(logo_bitmap) + 3
            : 0;
    // One blank row inside the top and bottom borders, if they fit.
    const int margin = canvas->row_count >= content_row_count + logo_rows + 4;
    const int height = min_int(content_row_count + 2 + 2 * margin, canvas->row_count);
    const int top_row = (canvas->row_count - height - logo_rows) / 2 + logo_rows;
    const struct rectangle content_area = {(canvas->column_count - width) / 2, top_row + 1 + margin,
                                           width, height - 2 - 2 * margin};
    if (panel->has_backdrop)
        draw_backdrop(canvas);
    if (logo_rows)
        draw_logo(canvas, top_row - logo_rows + 1);
    draw_captioned_border(canvas,
                          (struct rectangle){content_area.x - PADDING - 1, top_row,
                                             width + 2 * (PADDING + 1), height},
                          panel);
    draw_contents(canvas,
                  (struct rectangle){(canvas->column_count - text_column_count) / 2,
                                     content_area.y + text_offset, text_column_count,
                                     content_area.height - text_offset},
                  panel);
    return (struct rectangle){content_area.x, content_area.y, width, image_row_count};
}
