// Draws a bordered text panel over the scene, for menus, help, statistics and the title screen.
#pragma once

#include "map/pack.h"
#include "render/text_styles.h"

constexpr int MAX_PANEL_LINES = MAX_LEVELS;
constexpr int NO_LINE = -1;

struct panel_line {
    char label[96], value[48];
};

struct panel {
    bool has_logo;
    bool has_backdrop; // covers the scene with draw_backdrop()
    bool has_image;    // reserves an image area above the text, if the canvas is large enough
    const char *title;
    const char *body_text; // wrapped above `lines`; may be nullptr
    const char *footnote;  // wrapped below `lines`, and not scrolled; may be nullptr
    const char *footer;
    struct panel_line lines[MAX_PANEL_LINES];
    int line_count;
    int selected_line_index; // index of the highlighted line, or NO_LINE
    int scroll_target_index; // index of the line that scrolling keeps visible
};

// Appends a line with copies of `label` and `value`. Returns its index, or NO_LINE if `panel` is
// full.
int panel_add_line(struct panel *panel, const char *label, const char *value);

// Returns the maximum width of a panel line on `canvas`, in cells.
int get_max_panel_width(const struct canvas *canvas);

// Copies `text` to `buffer`. If it is wider than `max_width` cells, the copy is truncated to that
// width and ends in '~'.
void truncate_text(char *buffer, size_t size, struct span text, int max_width);

// Draws `panel` centred on `canvas`. Returns the image area, whose height is 0 if there is none.
struct rectangle panel_draw(struct canvas *canvas, const struct panel *panel);

// Fills `canvas` with a dark brick pattern.
void draw_backdrop(struct canvas *canvas);

// Draws a border on the outermost cells of `box`, and clears its interior.
void draw_border(struct canvas *canvas, struct rectangle box);

// Centres `text` in the top row of `box`.
void panel_draw_caption(struct canvas *canvas, struct rectangle box, enum text_style_id style_id,
                        const char *text);
