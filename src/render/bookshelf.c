// Books stand in sets of one colour. A set widens with distance and its spines merge, so that the
// number of colour changes per row is bounded.
#include "render/bookshelf.h"

#include "base/memory.h"
#include "render/grain.h"

constexpr double BOARD_THICKNESS = 0.04; // in tiles
constexpr double POST_WIDTH = 0.07;
constexpr double MIN_WIDE_SPINE_COLUMNS = 7.0;             // for a title and a recessed gap
constexpr int MAX_BOOK_LIGHT_LEVEL = FULL_LIGHT_LEVEL - 1; // keeps books duller than sprites
constexpr double MIN_SHELF_ROWS = 2.5;

static const uint8_t book_colours[] = {PALETTE_RED_BOOK, PALETTE_BLUE_BOOK, PALETTE_GREEN_BOOK,
                                       PALETTE_RED_BOOK};

// The minimum projected widths of a book that is drawn individually, and of a set.
static const struct width_limits {
    double spine_column_count, set_column_count;
} width_limits[] = {[DETAIL_MINIMAL] = {HUGE_VAL, 60},
                    [DETAIL_LOW] = {HUGE_VAL, 40},
                    [DETAIL_MEDIUM] = {5.5, 24},
                    [DETAIL_HIGH] = {2.5, 14}};

static struct width_limits get_width_limits(const struct wall_column *wall_column)
{
    return width_limits[get_detail_level(&wall_column->renderer->canvas.settings)];
}

// Fills the visible part of `wall_column` between two absolute heights.
static void fill_heights(const struct wall_column *wall_column, double bottom_height,
                         double top_height, struct cell cell)
{
    bottom_height = max_double(bottom_height, wall_column->bottom_height);
    top_height = min_double(top_height, wall_column->top_height);
    if (bottom_height < top_height)
        wall_column_fill(wall_column, wall_column_project_row(wall_column, top_height),
                         wall_column_project_row(wall_column, bottom_height), cell);
}

// Draws the spine of one book of `set`, with two bands and a title.
static void draw_spine(const struct wall_column *wall_column, const struct wall_block *set,
                       double book_width)
{
    struct palette *palette = wall_column->renderer->palette;
    const double book_coordinate = wall_column->wall_coordinate / book_width;
    const double offset = book_coordinate - floor_to_int(book_coordinate);
    const unsigned hash = hash_coordinates(floor_to_int(book_coordinate), set->hash);
    const double bottom = set->bottom_height + BOARD_THICKNESS;
    const double height =
        (set->top_height - bottom) * (0.62 + 0.1 * (set->hash % 3) + 0.06 * (hash % 3));
    const double book_columns = book_width / fabs(wall_column->wall_coordinate_step);
    const bool is_gap = offset * book_columns < 1;
    const bool is_wide = book_columns >= MIN_WIDE_SPINE_COLUMNS;
    if (hash < 16)
        return;
    const struct shade shade =
        adjust_shade(set->shade, is_wide && is_gap ? -4 : -2 * (floor_to_int(book_coordinate) & 1));
    struct cell cell = palette_get_cell(palette, set->palette_index, shade);
    cell.glyph = is_gap && !uses_background_colours(&palette->settings) ? '|' : cell.glyph;
    fill_heights(wall_column, bottom, bottom + height, cell);
    if (is_gap || !is_wide || !uses_background_colours(&palette->settings))
        return;
    const double row_height = 1 / wall_column->rows_per_tile;
    cell = make_cell(
        '=', (struct text_style){palette_get_cell(palette, PALETTE_BRASS, set->shade).background,
                                 cell.background});
    fill_heights(wall_column, bottom + 0.78 * height, bottom + 0.78 * height + row_height * 0.99,
                 cell);
    fill_heights(wall_column, bottom + 0.12 * height, bottom + 0.12 * height + row_height * 0.99,
                 cell);
    cell.glyph = (uint8_t)"*+o:"[hash >> 4 & 3];
    if (fabs(offset - 0.55) < 0.17)
        fill_heights(wall_column, bottom + 0.48 * height, bottom + 0.64 * height, cell);
}

static void draw_shelf(const struct wall_column *wall_column, const struct wall_texture *texture,
                       const struct wall_block *set)
{
    struct palette *palette = wall_column->renderer->palette;
    const double row_height = 1 / wall_column->rows_per_tile;
    const double column_width = fabs(wall_column->wall_coordinate_step);
    const double shelf_rows = texture->block_height * wall_column->rows_per_tile;
    const double board_top = set->bottom_height + max_double(BOARD_THICKNESS, row_height);
    const bool has_fine_detail = get_detail_level(&palette->settings) >= DETAIL_MEDIUM;
    fill_heights(wall_column, board_top, set->top_height,
                 palette_get_cell(palette,
                                  uses_background_colours(&palette->settings) ? PALETTE_MORTAR
                                                                              : PALETTE_RECESS,
                                  set->shade));
    if (texture->block_width >= get_width_limits(wall_column).spine_column_count * column_width) {
        draw_spine(wall_column, set, texture->block_width);
    } else {
        // The average of the spines and the gaps between them is darker than a spine.
        struct cell cell =
            palette_get_cell(palette, set->palette_index, adjust_shade(set->shade, -1));
        if (has_fine_detail && uses_background_colours(&palette->settings))
            cell.glyph = '|';
        fill_heights(wall_column, board_top,
                     set->top_height - (has_fine_detail && shelf_rows >= 2 * MIN_SHELF_ROWS
                                            ? 0.03 * (1 + set->hash % 3)
                                            : 0),
                     cell);
    }
    fill_heights(wall_column, set->bottom_height, board_top,
                 palette_get_cell(palette, (int)texture->primary_index, set->shade));
    if (BOARD_THICKNESS > 2 * row_height)
        fill_heights(
            wall_column, board_top - row_height, board_top,
            palette_get_cell(palette, (int)texture->primary_index, adjust_shade(set->shade, 3)));
}

// Returns the set of books, `set_width` tiles wide, that `wall_column` intersects on a shelf.
static struct wall_block make_book_set(const struct wall_column *wall_column, double shelf_height,
                                       int shelf_index, double set_width)
{
    const int set_index = floor_to_int(wall_column->wall_coordinate / set_width);
    const unsigned hash = hash_coordinates(
        set_width >= get_width_limits(wall_column).set_column_count * 0.7 *
                         fabs(wall_column->wall_coordinate_step)
            ? set_index
            : 0,
        shelf_height * wall_column->rows_per_tile < 1.3 * MIN_SHELF_ROWS ? 0 : shelf_index);
    return (struct wall_block){.start = (float)(set_index * set_width),
                               .end = (float)((set_index + 1) * set_width),
                               .bottom_height = (float)(shelf_index * shelf_height),
                               .top_height = (float)((shelf_index + 1) * shelf_height),
                               .hash = (uint8_t)hash,
                               .palette_index = book_colours[hash / 4 % COUNT_OF(book_colours)],
                               .shade = wall_column_get_shade(
                                   wall_column, floor_to_int(wall_column->wall_coordinate) + 0.5,
                                   (shelf_index + 0.5) * shelf_height, 1)};
}

void draw_bookshelf(const struct wall_column *wall_column, const struct wall_texture *texture,
                    struct block_cache *cache)
{
    const double column_width = fabs(wall_column->wall_coordinate_step);
    const double tile_offset =
        wall_column->wall_coordinate - floor_to_int(wall_column->wall_coordinate);
    const bool is_post = tile_offset < POST_WIDTH && POST_WIDTH > 1.5 * column_width;
    const double shelf_height =
        texture->block_height *
        (texture->block_height * wall_column->rows_per_tile < MIN_SHELF_ROWS ? 2 : 1);
    double set_width = 2 * texture->block_width;
    while (set_width < 1 &&
           set_width < get_width_limits(wall_column).set_column_count * column_width)
        set_width *= 2;
    const struct tile_position tile = wall_column->hit->tile_position;
    const uint32_t key =
        ((uint32_t)(tile.x << 16 ^ tile.y << 4) + wall_column->hit->entry_direction) * 0x9e3779b1U;
    for (int shelf_index = floor_to_int(wall_column->bottom_height / shelf_height);
         shelf_index * shelf_height < wall_column->top_height; shelf_index++) {
        struct wall_block *set = &cache->blocks[shelf_index & (MAX_BLOCK_ROWS - 1)];
        if (set->key != key || wall_column->wall_coordinate < set->start ||
            wall_column->wall_coordinate >= set->end ||
            set->top_height != (float)((shelf_index + 1) * shelf_height)) {
            *set = make_book_set(wall_column, shelf_height, shelf_index, set_width);
            set->key = key;
            set->shade.level = min_int(set->shade.level, MAX_BOOK_LIGHT_LEVEL);
        }
        if (is_post || shelf_height * wall_column->rows_per_tile < MIN_SHELF_ROWS)
            fill_heights(wall_column, set->bottom_height, set->top_height,
                         palette_get_cell(wall_column->renderer->palette,
                                          (int)texture->primary_index, set->shade));
        else
            draw_shelf(wall_column, texture, set);
    }
}
