// Draws one screen column of a vertical face.
#pragma once

#include "render/renderer.h"
#include "render/vector_shape.h"

struct wall_column {
    struct renderer *renderer;
    int x;
    const struct ray_hit *hit;
    // Heights are absolute, in tiles. A face may start above `base_height`, as a lintel does.
    double bottom_height, top_height;
    double base_height;    // of the floor in front of the face
    double room_height;    // from that floor to its ceiling, or to the wall's top under open sky
    struct row_range rows; // the visible rows, to which the drawing functions clip
    double rows_per_tile;
    double slope;                // of a horizontal line, in rows per column, per tile below the eye
    double wall_coordinate;      // world x or y, whichever is parallel to the face
    double wall_coordinate_step; // difference from the previous column
    int level_offset;            // added to the light level of the texture
    bool is_edge;                // the column is at a vertical edge of the wall
};

enum wall_pattern : uint8_t {
    PATTERN_BOND,   // equal blocks, with staggered joints
    PATTERN_ASHLAR, // blocks of random widths, most of which divide into smaller ones when near
    PATTERN_BOARDS, // vertical boards
    PATTERN_SHELVES,
};

// Parameters of a procedural wall texture.
struct wall_texture {
    enum wall_pattern pattern;
    // The grain of `secondary_index`, if there is one, covers parts of the blocks.
    enum palette_index primary_index, secondary_index;
    double block_height, block_width; // in tiles
    const struct vector_shape *decal;
};

constexpr int MAX_BLOCK_ROWS = 32;

// The shaded blocks of the previous column, which the next column usually reuses. Must be
// zero-initialized.
struct block_cache {
    struct wall_block {
        uint32_t key;                    // identifies the plane, the texture, the scale and the row
        float start, end;                // wall coordinates
        float bottom_height, top_height; // absolute
        uint8_t hash, palette_index;
        struct shade shade;
    } blocks[MAX_BLOCK_ROWS]; // indexed by the block row modulo MAX_BLOCK_ROWS
};

// The result retains `renderer` and `face`.
struct wall_column make_wall_column(struct renderer *renderer, const struct face *face);
// Returns the shade at `wall_coordinate` and the absolute `height`. `wall_coordinate` is clamped to
// the tile.
struct shade wall_column_get_shade(const struct wall_column *wall_column, double wall_coordinate,
                                   double height, double reflectance);

static inline double wall_column_project_row(const struct wall_column *wall_column, double height)
{
    return wall_column->renderer->projection.horizon_row -
           (height - wall_column->renderer->projection.eye_height) * wall_column->rows_per_tile;
}

// The inverse of wall_column_project_row().
static inline double wall_column_get_height(const struct wall_column *wall_column, double y)
{
    return wall_column->renderer->projection.eye_height +
           (wall_column->renderer->projection.horizon_row - y) / wall_column->rows_per_tile;
}

// Returns the first row whose centre is below `y`, clamped to the visible rows.
static inline int wall_column_clamp_row(const struct wall_column *wall_column, double y)
{
    return (int)clamp_double(y + 0.5, wall_column->rows.start, wall_column->rows.end);
}

// Blends `colour` into the partly covered cells at `top_row` and `bottom_row`.
void wall_column_blend_edges(const struct wall_column *wall_column, double top_row,
                             double bottom_row, uint32_t colour);

// Fills the rows between `top_row` and `bottom_row` with `cell`. With `has_subcell_edges`, the
// edges are accurate to 1/8 row.
static inline void wall_column_fill(const struct wall_column *wall_column, double top_row,
                                    double bottom_row, struct cell cell)
{
    const struct canvas *canvas = &wall_column->renderer->canvas;
    if (wall_column->renderer->has_subcell_edges && bottom_row - top_row >= 1) {
        wall_column_blend_edges(wall_column, top_row, bottom_row, cell.background);
        top_row = floor_to_int(top_row) + 1;
        bottom_row = floor_to_int(bottom_row);
    }
    const int end_row = wall_column_clamp_row(wall_column, bottom_row);
    struct cell *column_cells = canvas_get_cell(canvas, wall_column->x, 0);
    const ptrdiff_t stride = canvas->stride;
    for (ptrdiff_t offset = wall_column_clamp_row(wall_column, top_row) * stride;
         offset < end_row * stride; offset += stride)
        column_cells[offset] = cell;
}

// Draws this column's part of the horizontal line at `height`.
void wall_column_draw_line(const struct wall_column *wall_column, double height);
// Sets the glyph of the cells between `top_row` and `bottom_row`, and keeps their colours.
void wall_column_draw_glyph(const struct wall_column *wall_column, double top_row,
                            double bottom_row, char glyph);

// Fills `wall_column` with `texture`, reusing and updating the blocks in `cache`.
void draw_wall_texture(const struct wall_column *wall_column, const struct wall_texture *texture,
                       struct block_cache *cache);

// Draws one column of the decal `shapes`. `offset` is the column's distance from the decal's
// centre, in tiles, and `offset_step` its difference from the previous column.
void draw_decal(const struct wall_column *wall_column, const struct vector_shape *shapes,
                double offset, double offset_step);
