// Smooths the top and the bottom edges of faces in STYLE_ASCII, with a line glyph at the edge's
// position within its cell, and an intermediate colour where the edge of a wall halves the cell.
#include "render/line_drawing.h"
#include "render/renderer.h"

constexpr double MAX_OUTLINE_DISTANCE = 8.0;
constexpr double MAX_XTERM_OUTLINE_DISTANCE = 4.0; // with COLOURS_256
constexpr double MAX_LEVEL_SLOPE = 0.02;           // in rows per column
constexpr double MIN_BLENDED_COVERAGE = 0.25; // of a cell, by the surface that misses its centre
constexpr int HIGHLIGHT_LEVEL = FULL_LIGHT_LEVEL - 1;

// Returns the mean of the 24-bit colours `a` and `b`.
static uint32_t average_colours(uint32_t a, uint32_t b)
{
    return (a & b) + ((a ^ b) >> 1 & 0x7f7f7f);
}

// Draws the edge of `face` at `height`, provided that it is visible at the row boundary
// `boundary_row`. `highlight` is the line colour, or BLACK to keep that of the cell.
static void draw_outline(struct renderer *renderer, const struct face *face, double height,
                         int boundary_row, uint32_t highlight)
{
    const struct projection *projection = &renderer->projection;
    double y = project_row(projection, height, face->hit.distance);
    if (fabs(y - boundary_row) > 0.5 || boundary_row < 1 || boundary_row >= projection->row_count)
        return;
    const double slope =
        project_row(projection, height, renderer->faces[face->next_index].hit.distance) - y;
    if (fabs(slope) < MAX_LEVEL_SLOPE)
        y = boundary_row - 0.1;
    struct cell *cell = canvas_get_cell(&renderer->canvas, face->x, (int)y);
    const bool is_half_covered = face->kind == FACE_WALL &&
                                 fabs(y - boundary_row) > MIN_BLENDED_COVERAGE &&
                                 renderer->canvas.settings.colour_depth == COLOURS_24BIT;
    const uint32_t background =
        is_half_covered
            ? average_colours(
                  canvas_get_cell(&renderer->canvas, face->x, boundary_row - 1)->background,
                  canvas_get_cell(&renderer->canvas, face->x, boundary_row)->background)
            : cell->background;
    *cell = make_cell(
        select_line_glyph(y, clamp_double(slope, -1, 1)),
        (struct text_style){highlight != BLACK ? highlight : cell->foreground, background});
}

void draw_outlines(struct renderer *renderer)
{
    const struct render_settings *settings = &renderer->canvas.settings;
    if (renderer->has_subcell_edges || !uses_background_colours(settings) ||
        get_detail_level(settings) < DETAIL_MEDIUM)
        return;
    const double max_distance =
        settings->colour_depth == COLOURS_256 ? MAX_XTERM_OUTLINE_DISTANCE : MAX_OUTLINE_DISTANCE;
    const uint32_t highlight = palette_get_cell(renderer->palette, PALETTE_TRIM,
                                                (struct shade){HIGHLIGHT_LEVEL, TINT_MIXED})
                                   .background;
    for (int i = 0; i < renderer->face_count; i++) {
        const struct face *face = &renderer->faces[i];
        if (face->is_pending || face->next_index == NO_INDEX || face->hit.distance > max_distance ||
            face->hit.distance < NEAR_PLANE_DISTANCE)
            continue;
        const bool is_floor_edge = face->kind == FACE_RISER || face->kind == FACE_LEDGE;
        draw_outline(renderer, face, face->top_height, face->rows.start,
                     is_floor_edge ? highlight : BLACK);
        if (!is_floor_edge)
            draw_outline(renderer, face, face->bottom_height, face->rows.end, BLACK);
    }
}
