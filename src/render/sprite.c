#include "render/sprite.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "render/colour.h"

// Vector shapes are used once the projected height exceeds the largest bitmap by this many rows.
constexpr double MAX_BITMAP_ROW_DEFICIT = 0.9;
// Vector shapes are always used from this projected height, in samples.
constexpr double MAX_BITMAP_SAMPLES = 9.0;

constexpr double MIN_CONTOUR_ROWS_PER_TILE = 5.0;
constexpr struct shade CONTOUR_SHADE = {FULL_LIGHT_LEVEL - 8, TINT_MOON};

constexpr int PLAYER_COLOUR_LIGHT_OFFSET = -3;     // the player colours are chosen for text
constexpr double BITMAP_CONTOUR_BRIGHTNESS = 0.55; // relative to the background

void darken_cell(const struct render_settings *settings, struct cell *cell, double factor)
{
    if (!uses_background_colours(settings))
        return;
    const struct rgb rgb =
        rgb_scale(get_displayed_rgb(settings->colour_depth, cell->background), factor);
    *cell = make_cell(
        ' ', (struct text_style){BLACK, quantize_colour(settings->colour_depth, rgb, rgb)});
}

// Without background colours, clears the glyph of `cell` to separate a sprite from the wall.
static void clear_margin(struct renderer *renderer, struct cell *cell)
{
    if (!uses_background_colours(&renderer->canvas.settings) && cell->background == BLACK)
        cell->glyph = ' ';
}

// Returns the glyph that outlines the silhouette at `fragment`, or 0 for an interior fragment.
static char select_outline_glyph(const struct fragment *fragment, int stride)
{
    const bool is_left_edge = !fragment[-1].palette_index;
    const bool is_right_edge = !fragment[1].palette_index;
    const bool is_top_edge = !fragment[-stride].palette_index;
    const bool is_bottom_edge = !fragment[stride].palette_index;
    if (is_left_edge && is_right_edge)
        return '|';
    if (!is_left_edge && !is_right_edge)
        return (char)(is_bottom_edge ? '_' : is_top_edge ? '-' : 0);
    if (is_top_edge && is_bottom_edge)
        return is_left_edge ? '(' : ')';
    const int inward = is_left_edge ? 1 : -1;
    const int outward_row = is_top_edge ? -stride : stride;
    const bool is_corner = !fragment[outward_row + inward].palette_index &&
                           !fragment[-outward_row - inward].palette_index;
    if ((!is_top_edge && !is_bottom_edge) || is_corner)
        return '|';
    return is_left_edge == is_top_edge ? '/' : '\\';
}

// Without colours, a sprite that has a contour is drawn in reverse video, except for its black
// parts.
static void apply_reverse_video(const struct renderer *renderer, const struct sprite *sprite,
                                int palette_index, struct cell *cell)
{
    if (renderer->canvas.settings.colour_depth == COLOURS_NONE && sprite->has_contour &&
        palette_index != 'k')
        *cell = make_cell(cell->glyph, (struct text_style){BLACK, WHITE});
}

// Tones and contours double the colour runs of a sprite, so the low detail levels omit them.
static bool allows_tones(const struct renderer *renderer)
{
    return get_detail_level(&renderer->canvas.settings) >= DETAIL_MEDIUM;
}

static struct cell shade_fragment(struct renderer *renderer, const struct fragment *fragment,
                                  struct shade shade)
{
    if (fragment->palette_index >= PALETTE_FIRST_PLAYER &&
        fragment->palette_index < PALETTE_FIRST_PLAYER + MAX_PLAYERS)
        shade = adjust_shade(shade, PLAYER_COLOUR_LIGHT_OFFSET);
    if (fragment->is_contour)
        return palette_get_cell(renderer->palette, 'k', CONTOUR_SHADE);
    if (uses_background_colours(&renderer->canvas.settings))
        return palette_get_cell(
            renderer->palette, fragment->palette_index,
            adjust_shade(shade, allows_tones(renderer) ? fragment->light_offset : 0));
    struct cell cell = palette_get_cell(renderer->palette, fragment->palette_index, shade);
    // The 16 ANSI colours have two tones of each hue.
    if (fragment->light_offset < 0 && cell.background > (BRIGHT | BLACK))
        cell.background -= BRIGHT;
    return cell;
}

static void draw_full_cell(struct renderer *renderer, const struct raster *raster,
                           const struct fragment *fragment, struct shade shade, struct cell *cell)
{
    const int width = raster->bounds.width;
    if (!fragment->palette_index) {
        if (fragment[-1].palette_index || fragment[1].palette_index ||
            fragment[-width].palette_index || fragment[width].palette_index)
            clear_margin(renderer, cell);
        return;
    }
    *cell = shade_fragment(renderer, fragment, shade);
    if (renderer->canvas.settings.colour_depth != COLOURS_NONE)
        return;
    const char outline = select_outline_glyph(fragment, width);
    if (outline)
        cell->glyph = (uint8_t)outline;
}

static void draw_half_blocks(struct renderer *renderer, const struct raster *raster,
                             const struct fragment *fragment, struct shade shade, struct cell *cell)
{
    const struct fragment *lower_fragment = fragment + raster->bounds.width;
    if (!fragment->palette_index && !lower_fragment->palette_index)
        return;
    const uint32_t upper_colour =
        (fragment->palette_index ? shade_fragment(renderer, fragment, shade) : *cell).background;
    const uint32_t lower_colour =
        (lower_fragment->palette_index ? shade_fragment(renderer, lower_fragment, shade) : *cell)
            .background;
    if (upper_colour == lower_colour || (fragment->glyph && !fragment->glyph_palette_index))
        *cell =
            make_cell(' ', (struct text_style){
                               BLACK, lower_fragment->palette_index ? lower_colour : upper_colour});
    else
        *cell = make_cell(GLYPH_LOWER_HALF, (struct text_style){lower_colour, upper_colour});
}

static int get_samples_per_row(const struct renderer *renderer)
{
    const struct render_settings *settings = &renderer->canvas.settings;
    return settings->style == STYLE_BLOCKS && settings->colour_depth != COLOURS_NONE ? 2 : 1;
}

// Returns a zeroed raster for `sprite_bounds`, or one without fragments if they are off the canvas.
// It has a border of one cell, so that clipping does not produce an outline.
static struct raster prepare_raster(struct renderer *renderer, struct rectangle sprite_bounds)
{
    const int left_column = max_int(sprite_bounds.x - 2, -1);
    const int top_row = max_int(sprite_bounds.y - 2, -1);
    const struct raster raster = {.bounds = {left_column, top_row,
                                             min_int(sprite_bounds.x + sprite_bounds.width + 2,
                                                     renderer->projection.column_count + 1) -
                                                 left_column,
                                             min_int(sprite_bounds.y + sprite_bounds.height + 2,
                                                     renderer->projection.row_count + 1) -
                                                 top_row},
                                  .samples_per_row = get_samples_per_row(renderer)};
    if (raster.bounds.width <= 2 || raster.bounds.height <= 2)
        return raster;
    const size_t fragment_count =
        (size_t)raster.bounds.width * (size_t)(raster.bounds.height * raster.samples_per_row);
    if (fragment_count > renderer->fragment_capacity) {
        renderer->fragment_capacity = fragment_count;
        renderer->fragments =
            reallocate_array(renderer->fragments, fragment_count, sizeof *renderer->fragments);
    }
    return (struct raster){
        memset(renderer->fragments, 0, fragment_count * sizeof *renderer->fragments), raster.bounds,
        raster.samples_per_row};
}

static bool casts_contour(const struct fragment *fragment)
{
    return fragment->palette_index && !fragment->is_contour &&
           !sprite_colours[fragment->palette_index].is_emissive;
}

// Fills the empty samples of `raster` that adjoin a non-emissive shape. A whole row would be too
// thick, so samples above a shape are filled only if they are half cells.
static void add_contour(const struct raster *raster)
{
    const int width = raster->bounds.width;
    const int stride = raster->samples_per_row == 2 ? width : 0;
    const int row_count = raster->bounds.height * raster->samples_per_row;
    for (int y = 1; y < row_count - 1; y++) {
        struct fragment *fragment = &raster->fragments[(ptrdiff_t)y * width + 1];
        for (int x = 1; x < width - 1; x++, fragment++)
            if (!fragment->palette_index && !fragment->glyph &&
                (casts_contour(fragment - 1) || casts_contour(fragment + 1) ||
                 casts_contour(fragment + stride)))
                *fragment = (struct fragment){.palette_index = 'k', .is_contour = true};
    }
}

static struct rectangle get_covered_cells(struct sprite_extent extent)
{
    const int left_column = floor_to_int(extent.columns.min);
    const int top_row = floor_to_int(extent.rows.min);
    return (struct rectangle){left_column, top_row,
                              floor_to_int(extent.columns.max) - left_column + 1,
                              floor_to_int(extent.rows.max) - top_row + 1};
}

static void draw_vector_layers(struct renderer *renderer, const struct sprite *sprite,
                               const struct sprite_transform *transform,
                               struct rectangle sprite_bounds)
{
    const struct raster raster = prepare_raster(renderer, sprite_bounds);
    const struct rectangle bounds = raster.bounds;
    if (!raster.fragments)
        return;
    rasterize_sprite(&raster, sprite, transform);
    if (sprite->has_contour && allows_tones(renderer) &&
        transform->scale >= MIN_CONTOUR_ROWS_PER_TILE &&
        uses_background_colours(&renderer->canvas.settings))
        add_contour(&raster);
    for (int x = bounds.x + 1; x < bounds.x + bounds.width - 1; x++) {
        const struct row_range rows = prepare_sprite_column(renderer, x, transform->depth);
        const int end_row = min_int(bounds.y + bounds.height - 1, rows.end);
        for (int y = max_int(bounds.y + 1, rows.start); y < end_row; y++) {
            const struct fragment *fragment =
                raster_get_fragment(&raster, x, y * raster.samples_per_row);
            struct cell *cell = canvas_get_cell(&renderer->canvas, x, y);
            (raster.samples_per_row == 2 ? draw_half_blocks : draw_full_cell)(
                renderer, &raster, fragment, transform->shade, cell);
            if (fragment->palette_index)
                apply_reverse_video(renderer, sprite, fragment->palette_index, cell);
            if (fragment->glyph_palette_index)
                *cell = palette_blend_glyph(renderer->palette, fragment->glyph_palette_index,
                                            transform->shade, fragment->glyph, *cell);
            else if (fragment->glyph && cell->glyph != GLYPH_LOWER_HALF)
                cell->glyph = (uint8_t)fragment->glyph;
        }
    }
}

static char mirror_glyph(char glyph)
{
    static const char mirror_pairs[] = "/\\()<>[]{}`'dbqp";
    const char *match = strchr(mirror_pairs, glyph);
    return (char)(match ? mirror_pairs[(match - mirror_pairs) ^ 1] : glyph);
}

static int count_bitmap_rows(const char *bitmap)
{
    return (int)(strlen(bitmap) / (strcspn(bitmap, "\n") + 1));
}

static void draw_bitmap_cell(struct renderer *renderer, const struct sprite *sprite,
                             struct shade shade, char glyph, char colour_code, struct cell *cell)
{
    const int palette_index = apply_palette_swaps(sprite, tolower((unsigned char)colour_code));
    if (palette_index == sprite->player_palette_index)
        shade = adjust_shade(shade, PLAYER_COLOUR_LIGHT_OFFSET);
    if (isupper((unsigned char)colour_code)) {
        *cell = palette_blend_glyph(renderer->palette, palette_index, shade, glyph, *cell);
        return;
    }
    *cell = palette_get_cell(renderer->palette, palette_index, shade);
    if (glyph != ' ')
        cell->glyph = (uint8_t)glyph;
    if (glyph != ' ' && sprite->glyph_palette_index &&
        renderer->canvas.settings.colour_depth != COLOURS_NONE)
        *cell = make_cell(
            glyph,
            (struct text_style){
                palette_get_cell(renderer->palette, sprite->glyph_palette_index, shade).background,
                cell->background});
    apply_reverse_video(renderer, sprite, palette_index, cell);
}

// Returns true if `colour_codes[column]` is the last of a run of three or more equal codes.
static bool is_run_end(const char *colour_codes, int column)
{
    const char code = colour_codes[column];
    return column >= 2 && colour_codes[column - 2] == code && colour_codes[column - 1] == code &&
           colour_codes[column + 1] != code;
}

// Returns the light offset of a cell that is `centre_offset` columns to the right of the centre.
static int get_lateral_light_offset(int centre_offset)
{
    return centre_offset <= 0 ? -1 : -1 - SHADOW_LEVELS;
}

// Returns true if `column` is in a row of `width` cells and has a background colour.
static bool is_solid_code(const char *colour_codes, int width, int column)
{
    return column >= 0 && column < width && colour_codes[column] != '.' &&
           !isupper((unsigned char)colour_codes[column]);
}

static struct rectangle draw_bitmap(struct renderer *renderer, const struct sprite *sprite,
                                    const struct sprite_transform *transform, const char *bitmap,
                                    int top_row)
{
    const int width = (int)strcspn(bitmap, "\n") / 2;
    const int left_column = floor_to_int(transform->centre_column - width / 2.0 + 0.5);
    const int end_row = top_row + count_bitmap_rows(bitmap);
    const struct shade shade = transform->shade;
    const bool has_tones = sprite->has_contour && allows_tones(renderer);
    for (int i = -1; i <= width; i++) {
        struct row_range rows = prepare_sprite_column(renderer, left_column + i, transform->depth);
        if (transform->disables_row_clipping &&
            max_int(top_row, rows.start) < min_int(end_row, rows.end))
            rows = (struct row_range){0, renderer->projection.row_count};
        const int source_column = sprite->is_mirrored ? width - 1 - i : i;
        for (int y = max_int(top_row, rows.start); y < min_int(end_row, rows.end); y++) {
            const char *row = bitmap + (ptrdiff_t)(y - top_row) * (2 * width + 1);
            struct cell *cell = canvas_get_cell(&renderer->canvas, left_column + i, y);
            const char *codes = row + width;
            // Exactly one solid neighbour excludes the gap between the legs.
            if (has_tones && !is_solid_code(codes, width, source_column) &&
                is_solid_code(codes, width, source_column - 1) !=
                    is_solid_code(codes, width, source_column + 1))
                darken_cell(&renderer->canvas.settings, cell, BITMAP_CONTOUR_BRIGHTNESS);
            if (i < 0 || i == width || codes[source_column] == '.') {
                clear_margin(renderer, cell);
                continue;
            }
            const int light_offset = has_tones ? get_lateral_light_offset(i - width / 2)
                                     : !sprite->has_contour && is_run_end(codes, source_column)
                                         ? -SHADOW_LEVELS
                                         : 0;
            draw_bitmap_cell(
                renderer, sprite, adjust_shade(shade, light_offset),
                (char)(sprite->is_mirrored ? mirror_glyph(row[source_column]) : row[source_column]),
                codes[source_column], cell);
        }
    }
    return (struct rectangle){left_column, top_row, width, end_row - top_row};
}

// Returns the bitmap of `sprite` nearest to `projected_rows`, or nullptr if all are too small.
static const char *select_bitmap(const struct sprite *sprite, double projected_rows)
{
    if (!sprite->bitmaps)
        return nullptr;
    const char *const *bitmap = sprite->bitmaps;
    while (bitmap[1] &&
           projected_rows > (count_bitmap_rows(bitmap[0]) + count_bitmap_rows(bitmap[1])) / 2.0)
        bitmap++;
    return projected_rows <= count_bitmap_rows(*bitmap) + MAX_BITMAP_ROW_DEFICIT ? *bitmap
                                                                                 : nullptr;
}

struct rectangle draw_sprite(struct renderer *renderer, const struct sprite *sprite,
                             const struct sprite_transform *transform)
{
    const struct sprite_extent extent = get_sprite_extent(sprite, transform);
    const struct rectangle bounds = get_covered_cells(extent);
    // The height excludes the part below the origin.
    const double projected_rows =
        min_double(extent.rows.max, transform->base_row) - extent.rows.min;
    const char *bitmap = projected_rows * get_samples_per_row(renderer) < MAX_BITMAP_SAMPLES
                             ? select_bitmap(sprite, projected_rows)
                             : nullptr;
    if (!bitmap) {
        draw_vector_layers(renderer, sprite, transform, bounds);
        return bounds;
    }
    const int top_row = min_int(bounds.y + bounds.height, floor_to_int(transform->base_row + 0.6)) -
                        count_bitmap_rows(bitmap);
    return draw_bitmap(renderer, sprite, transform, bitmap, top_row);
}
