// Draws the horizontal surfaces and the sky by scanline. Light forms concentric bands on a floor,
// and each near segment (a slab or a board) offsets their level.
#include "render/floor_features.h"
#include "render/plane_seams.h"

constexpr double PATTERN_RANGE_SEGMENTS = 10.0; // maximum depth, in segment sizes
// Narrower segments are not shaded individually: the scanline uses `plain_layout`.
constexpr double MIN_SEGMENT_COLUMNS = 6.0;
constexpr double MIN_SEGMENT_ROWS = 1.3;
constexpr int LIGHT_SAMPLE_COLUMNS = 28; // the interval at which a scanline is sampled

constexpr struct vec CEILING_SEAM_SPACING = {3, 3};

// A floor consists of strips parallel to the x axis, divided into segments. Sizes are in tiles.
struct floor_layout {
    double width, length;
    int chequer_darkening; // of alternate segments, in light levels
};

// clang-format off
static const struct floor_layout plain_layout = {1, 1, 0};
static const struct floor_layout floor_layouts[] = {
    [FLOOR_FLAGSTONES] = {1,       1, 0},
    [FLOOR_CHEQUERS]   = {1,       1, 3},
    [FLOOR_BOARDS]     = {1.0 / 3, 8, 1},
    [FLOOR_GRASS]      = {1,       1, 0},
};

// The materials of planes, and their level offsets where the colour depends only on the row.
static const struct {
    enum palette_index palette_index;
    int level_offset;
} plane_materials[PLANE_FLOOR + 1] = {
    [PLANE_CEILING]        = {PALETTE_CEILING, 0},
    [PLANE_SOFFIT]         = {PALETTE_STONE,   -6},
    [PLANE_ROOF]           = {PALETTE_STONE,   3},
    [PLANE_FLOOR]          = {PALETTE_FLOOR,   0},
};
// clang-format on

// One canvas row of one floor or ceiling.
struct scanline {
    struct renderer *renderer;
    int y;
    uint16_t plane_code;
    double height, depth;
    struct vec start, step; // world position in column 0, and its increment per column
    const struct floor_layout *layout;
};

// Returns the number of columns until `coordinate`, which changes by `step` per column, crosses an
// integer.
static double get_columns_to_boundary(double coordinate, double step)
{
    const double fraction = coordinate - floor_to_int(coordinate);
    return fabs(step) < 1e-9 ? HUGE_VAL : (step > 0 ? 1 - fraction : -fraction) / step;
}

// Returns the projected height of a segment of `layout` at `depth`, in rows.
static double get_segment_rows(const struct scanline *scanline, const struct floor_layout *layout,
                               double depth)
{
    const struct projection *projection = &scanline->renderer->projection;
    return get_rows_per_tile(projection, depth) * (projection->eye_height - scanline->height) *
           min_double(layout->length, 1) / depth;
}

static void fill_run(const struct canvas *canvas, int y, int first_column, int end_column,
                     struct cell cell)
{
    struct cell *row = canvas_get_cell(canvas, 0, y);
    for (int x = first_column; x < end_column; x++)
        row[x] = cell;
}

static struct shade sample_plane_shade(const struct scanline *scanline, int x)
{
    struct renderer *renderer = scanline->renderer;
    const struct vec point = vec_add(scanline->start, vec_scale(scanline->step, x));
    if (get_plane_kind(scanline->plane_code) == PLANE_FLOOR)
        return get_floor_shade(renderer, point, scanline->height, scanline->depth);
    const double height =
        scanline->height - get_floor_height(renderer->world, get_tile_position(point));
    return get_shade(renderer->lighting,
                     sample_ceiling_illumination(renderer->lighting, point, max_double(height, 0),
                                                 scanline->depth),
                     1);
}

static bool are_shades_equal(struct shade a, struct shade b)
{
    return a.level == b.level && a.tint == b.tint;
}

// Returns the first column after `x` whose shade is not `shade`, or `end_column`.
static int find_band_end(const struct scanline *scanline, struct shade shade, int x, int end_column)
{
    // Advance in equal steps until the shade differs, and then bisect.
    bool is_bisecting = false;
    while (x + 1 < end_column) {
        const int sample_column =
            is_bisecting ? (x + end_column) / 2 : min_int(x + LIGHT_SAMPLE_COLUMNS, end_column - 1);
        if (are_shades_equal(sample_plane_shade(scanline, sample_column), shade)) {
            x = sample_column;
        } else {
            end_column = sample_column;
            is_bisecting = true;
        }
    }
    return end_column;
}

// Draws the segment that starts at `first_column`, and returns the column after it, which is at
// most `run_end_column`.
static int draw_segment(const struct scanline *scanline, struct shade shade, int first_column,
                        int run_end_column)
{
    const struct floor_layout *layout = scanline->layout;
    const struct vec point = vec_add(scanline->start, vec_scale(scanline->step, first_column));
    const double strip_v = point.y / layout->width;
    const double strip_u = point.x / layout->length;
    const struct tile_position segment = {floor_to_int(strip_u), floor_to_int(strip_v)};
    const struct vec boundary_columns = {
        get_columns_to_boundary(strip_u, scanline->step.x / layout->length),
        get_columns_to_boundary(strip_v, scanline->step.y / layout->width)};
    const int end_column = first_column + 1 +
                           (int)clamp_double(min_double(boundary_columns.x, boundary_columns.y), 0,
                                             run_end_column - first_column - 1);
    fill_run(&scanline->renderer->canvas, scanline->y, first_column, end_column,
             palette_get_cell(
                 scanline->renderer->palette, PALETTE_FLOOR,
                 adjust_shade(shade, -layout->chequer_darkening * ((segment.x + segment.y) & 1))));
    return end_column;
}

// Returns the layout of the floor at `depth`: the theme's pattern, unless that would alias.
static const struct floor_layout *select_layout(const struct scanline *scanline, double depth)
{
    const struct renderer *renderer = scanline->renderer;
    const enum detail_level detail = get_detail_level(&renderer->canvas.settings);
    const struct floor_layout *layout = &floor_layouts[renderer->theme.floor_pattern];
    const double segment_size = min_double(layout->width, layout->length);
    return detail >= DETAIL_MEDIUM && layout->chequer_darkening > 0 &&
                   renderer->canvas.settings.colour_depth != COLOURS_256 &&
                   depth < PATTERN_RANGE_SEGMENTS * segment_size *
                               max_double(renderer->projection.eye_height - scanline->height, 1) &&
                   segment_size * renderer->projection.focal_length / depth >=
                       MIN_SEGMENT_COLUMNS &&
                   get_segment_rows(scanline, layout, depth) > MIN_SEGMENT_ROWS
               ? layout
               : &plain_layout;
}

static struct cell shade_plane_row(struct renderer *renderer, enum plane_kind kind, double depth)
{
    const struct shade shade =
        get_shade(renderer->lighting, get_viewer_illumination(renderer->lighting, depth), 1);
    return palette_get_cell(renderer->palette, (int)plane_materials[kind].palette_index,
                            adjust_shade(shade, plane_materials[kind].level_offset));
}

// Draws the columns from `first_column` up to `end_column`, which have the same light.
static void draw_band(const struct scanline *scanline, struct shade shade, int first_column,
                      int end_column)
{
    struct renderer *renderer = scanline->renderer;
    if (scanline->layout == &plain_layout)
        fill_run(&renderer->canvas, scanline->y, first_column, end_column,
                 palette_get_cell(
                     renderer->palette,
                     (int)plane_materials[get_plane_kind(scanline->plane_code)].palette_index,
                     shade));
    else
        for (int x = first_column; x < end_column;)
            x = draw_segment(scanline, shade, x, end_column);
}

// Draws a run of a floor or a ceiling, with its light and its seams.
static void draw_lit_run(struct scanline *scanline, int first_column, int end_column)
{
    struct renderer *renderer = scanline->renderer;
    const struct render_settings *settings = &renderer->canvas.settings;
    const enum plane_kind kind = get_plane_kind(scanline->plane_code);
    const enum detail_level detail = get_detail_level(settings);
    const bool is_floor = kind == PLANE_FLOOR;
    const bool has_ceiling_detail =
        detail >= DETAIL_MEDIUM && settings->colour_depth == COLOURS_24BIT;
    scanline->layout = is_floor ? select_layout(scanline, scanline->depth) : &plain_layout;
    if (is_floor ? uses_background_colours(settings) && detail >= DETAIL_LOW : has_ceiling_detail) {
        for (int x = first_column, band_end = 0; x < end_column; x = band_end) {
            const struct shade shade = sample_plane_shade(scanline, x);
            band_end = find_band_end(scanline, shade, x, end_column);
            draw_band(scanline, shade, x, band_end);
        }
    } else if (is_floor && detail >= DETAIL_MEDIUM &&
               renderer->theme.floor_pattern !=
                   FLOOR_GRASS) { // a blank floor, on which the seams are visible
        fill_run(&renderer->canvas, scanline->y, first_column, end_column,
                 palette_get_cell(renderer->palette, PALETTE_FLOOR,
                                  (struct shade){FULL_LIGHT_LEVEL / 2 + 3, TINT_FIRE}));
    } else {
        fill_run(&renderer->canvas, scanline->y, first_column, end_column,
                 shade_plane_row(renderer, kind, scanline->depth));
    }
    const struct plane_run run = {scanline->y, first_column, end_column, scanline->height};
    const struct floor_layout *layout = &floor_layouts[renderer->theme.floor_pattern];
    if (is_floor && detail >= DETAIL_MEDIUM && renderer->theme.floor_pattern != FLOOR_GRASS)
        draw_plane_seams(renderer, &run, (struct vec){layout->length, layout->width});
    else if (!is_floor && has_ceiling_detail)
        draw_plane_seams(renderer, &run, CEILING_SEAM_SPACING);
}

static void draw_feature_run(const struct scanline *scanline, int first_column, int end_column)
{
    struct renderer *renderer = scanline->renderer;
    const double row_depth =
        scanline->depth / max_double(scanline->y + 0.5 - renderer->projection.horizon_row, 0.5);
    for (int x = first_column; x < end_column; x++)
        *canvas_get_cell(&renderer->canvas, x, scanline->y) =
            shade_floor_feature(renderer, get_plane_kind(scanline->plane_code),
                                vec_add(scanline->start, vec_scale(scanline->step, x)), row_depth);
}

// Draws the columns from `first_column` up to `end_column` of row `y`, which have one plane code.
static void draw_run(struct renderer *renderer, int y, int first_column, int end_column)
{
    const struct projection *projection = &renderer->projection;
    const uint16_t plane_code = get_plane_codes(renderer, y)[first_column];
    const enum plane_kind kind = get_plane_kind(plane_code);
    const double depth =
        max_double(get_plane_depth(projection, get_plane_height(plane_code), y + 0.5), 0.01);
    if (kind < PLANE_FLOOR && kind != PLANE_CEILING) {
        fill_run(&renderer->canvas, y, first_column, end_column,
                 kind == PLANE_SKY ? get_sky_cell(renderer, y)
                                   : shade_plane_row(renderer, kind, depth));
        return;
    }
    struct scanline scanline = {
        .renderer = renderer,
        .y = y,
        .plane_code = plane_code,
        .height = get_plane_height(plane_code),
        .depth = depth,
        .start = vec_add(projection->position, vec_scale(get_column_ray(projection, 0.5), depth)),
        .step = vec_scale(projection->right, depth / projection->focal_length)};
    if (kind <= PLANE_FLOOR)
        draw_lit_run(&scanline, first_column, end_column);
    else
        draw_feature_run(&scanline, first_column, end_column);
}

// Returns the first column after `x` whose plane code differs from that of `x`, or `column_count`.
static int find_run_end(const uint16_t *plane_codes, int x, int column_count)
{
    constexpr int CHUNK_LENGTH = 4;
    while (x + CHUNK_LENGTH < column_count &&
           memcmp(&plane_codes[x], &plane_codes[x + 1], CHUNK_LENGTH * sizeof *plane_codes) == 0)
        x += CHUNK_LENGTH;
    while (x + 1 < column_count && plane_codes[x] == plane_codes[x + 1])
        x++;
    return x + 1;
}

void draw_planes(struct renderer *renderer)
{
    const int column_count = renderer->projection.column_count;
    for (int y = 0; y < renderer->projection.row_count; y++) {
        const uint16_t *plane_codes = get_plane_codes(renderer, y);
        for (int x = 0, end_column = 0; x < column_count; x = end_column) {
            end_column = find_run_end(plane_codes, x, column_count);
            if (plane_codes[x] != PLANE_NONE)
                draw_run(renderer, y, x, end_column);
        }
    }
}
