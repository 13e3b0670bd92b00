// Procedural masonry and boards. Each block is flat-shaded, so that light banding coincides with
// joints. Near blocks have recessed joints, farther blocks have line glyphs, and distant walls are
// smooth.
#include "base/memory.h"
#include "render/bookshelf.h"
#include "render/grain.h"
#include "render/line_drawing.h"

constexpr double JOINT_WIDTH = 0.012;         // in tiles
constexpr double MAX_BLOCK_HEIGHT = 0.5;      // of a scaled block, in tiles
constexpr double MIN_BEVELLED_ROWS = 6.5;     // the block height for a lit top edge
constexpr double MIN_LINED_COURSE_ROWS = 3.0; // for horizontal joints without vertical ones
constexpr double XTERM_BLOCK_SCALE = 1.5;     // of the minimum sizes, with COLOURS_256
constexpr int BEVEL_LEVEL_OFFSET = 1;
constexpr int MAX_JOINT_DARKENING = 6; // in light levels

// A texture's level of detail. The block size doubles with distance, to avoid aliasing of joints.
struct texture_lod {
    const struct wall_texture *texture;
    double block_height, block_width;
    double row_height;   // half of `block_height` if blocks are divided
    double column_width; // in tiles
    int joint_darkening; // of a recessed joint, in light levels
    bool has_horizontal_joints, has_vertical_joints, has_relief, has_grain;
    bool is_lit_per_block; // each block is lit at its own centre, and not at its tile's
    bool has_fine_shades;  // blocks differ in reflectance, and their edges have their own shades
    uint32_t key;          // the `key` of a block in row 0
};

static uint32_t make_block_key(const struct wall_column *wall_column, const struct texture_lod *lod)
{
    const struct ray_hit *hit = wall_column->hit;
    const int plane = is_east_west_face(hit) ? hit->tile_position.y : hit->tile_position.x;
    const int parts[] = {plane,
                         (int)hit->entry_direction,
                         (int)lod->texture->primary_index,
                         (int)lod->texture->secondary_index,
                         (int)(lod->row_height * 48),
                         (int)(lod->block_width * 48),
                         wall_column->level_offset,
                         lod->has_relief,
                         lod->has_vertical_joints,
                         (int)(wall_column->base_height * 16)};
    uint32_t key = 1;
    for (int i = 0; i < COUNT_OF(parts); i++)
        key = (key + (uint32_t)parts[i]) * 0x9e3779b1U;
    return key;
}

// The minimum projected sizes of a block. Vertical joints dominate the output size while the camera
// turns.
// clang-format off
static const struct block_limits {
    double row_count, column_count;               // for joints
    double relief_row_count, relief_column_count; // for recessed joints
    double divided_row_count;                     // for dividing an ashlar block
} block_limits[] = {
    [DETAIL_MINIMAL] = {6,   26, HUGE_VAL, 0,  0},
    [DETAIL_LOW]     = {4,   22, 9,        30, HUGE_VAL},
    [DETAIL_MEDIUM]  = {2.5, 14, 7,        18, 20},
    [DETAIL_HIGH]    = {1.7, 9,  7,        17, 16},
};
// clang-format on

static struct block_limits get_block_limits(const struct canvas *canvas)
{
    struct block_limits limits = block_limits[get_detail_level(&canvas->settings)];
    if (canvas->settings.colour_depth == COLOURS_256) {
        limits.column_count *= XTERM_BLOCK_SCALE;
        limits.relief_row_count *= XTERM_BLOCK_SCALE;
    }
    // The limits follow the canvas size, so that joints appear at a similar distance in any window.
    const double scale = clamp_double(canvas->column_count / 160.0, 0.55, 2);
    limits.column_count *= scale;
    limits.relief_column_count *= scale;
    limits.relief_row_count *= scale;
    limits.row_count *= max_double(scale, 0.8);
    if (!uses_background_colours(&canvas->settings)) {
        limits.row_count = max_double(limits.row_count, 3.5);

        limits.relief_row_count = HUGE_VAL;
    }
    return limits;
}

static struct texture_lod select_texture_lod(const struct wall_column *wall_column,
                                             const struct wall_texture *texture)
{
    const struct canvas *canvas = &wall_column->renderer->canvas;
    const struct block_limits limits = get_block_limits(canvas);
    struct texture_lod lod = {.texture = texture,
                              .block_height = texture->block_height,
                              .block_width = texture->block_width,
                              .column_width = fabs(wall_column->wall_coordinate_step)};
    const bool has_boards = texture->pattern == PATTERN_BOARDS;
    while ((lod.block_height * wall_column->rows_per_tile < limits.row_count ||
            (texture->pattern == PATTERN_BOND && lod.block_height == texture->block_height &&
             lod.block_height * wall_column->rows_per_tile < MIN_LINED_COURSE_ROWS)) &&
           2 * lod.block_height <= MAX_BLOCK_HEIGHT) {
        lod.block_height *= 2;
        lod.block_width *= 2;
    }
    // Foreshortened blocks and distant boards double in width.
    for (int i = 0;
         i <= has_boards && lod.block_width < min_double(lod.column_width * limits.column_count, 1);
         i++)
        lod.block_width *= 2;
    const double block_rows = lod.block_height * wall_column->rows_per_tile;
    const double block_columns = lod.block_width / lod.column_width;
    const bool is_distant = block_rows < limits.row_count;
    lod.has_relief = lod.block_width <= 2 * texture->block_width &&
                     block_rows >= limits.relief_row_count &&
                     block_columns >= limits.relief_column_count;
    const bool is_divided = texture->pattern == PATTERN_ASHLAR && lod.has_relief &&
                            block_rows >= limits.divided_row_count &&
                            block_columns >= 3 * limits.relief_column_count;
    lod.row_height = is_divided ? lod.block_height / 2 : lod.block_height;
    lod.has_horizontal_joints = !is_distant && !has_boards;
    lod.has_vertical_joints = !is_distant && block_columns >= limits.column_count;
    // With fewer colours, a small change of shade would be invisible or would change the hue.
    lod.has_fine_shades = canvas->settings.colour_depth == COLOURS_24BIT;
    const double relief_scale =
        min_double(block_rows / limits.relief_row_count,
                   block_columns / max_double(limits.relief_column_count, 1));
    lod.joint_darkening = (int)min_double(5 * relief_scale, MAX_JOINT_DARKENING);
    lod.is_lit_per_block =
        lod.has_vertical_joints &&
        (lod.has_relief || (lod.has_fine_shades && block_columns >= limits.relief_column_count));
    lod.block_width = lod.has_vertical_joints ? lod.block_width : 1;
    lod.has_grain = lod.has_relief && is_grain_visible(wall_column, texture->primary_index);
    lod.key = make_block_key(wall_column, &lod);
    return lod;
}

// Returns the wall coordinate at which block `index` of `course` starts.
static double get_joint_coordinate(const struct texture_lod *lod, int course, int index)
{
    if (!lod->has_vertical_joints)
        return index * lod->block_width;
    const enum wall_pattern pattern = lod->texture->pattern;
    const double stagger = pattern == PATTERN_BOARDS ? 0 : 0.5 * (course & 1);
    const double jitter =
        pattern == PATTERN_ASHLAR ? 0.36 * hash_coordinates(index, course) / 256 : 0;
    return (index + stagger + jitter) * lod->block_width;
}

// Returns the bounds and the hash of the block at `wall_coordinate` in `block_row`.
static struct wall_block locate_block(const struct texture_lod *lod, double wall_coordinate,
                                      int block_row)
{
    const bool is_divided = lod->row_height < lod->block_height;
    const int course = is_divided ? block_row >> 1 : block_row;
    int index = floor_to_int(wall_coordinate / lod->block_width);
    index -= wall_coordinate < get_joint_coordinate(lod, course, index);
    struct wall_block block = {
        .start = (float)get_joint_coordinate(lod, course, index),
        .end = (float)get_joint_coordinate(lod, course, index + 1),
        .bottom_height = (float)(course * lod->block_height),
        .top_height = (float)((course + 1) * lod->block_height),
        .hash = (uint8_t)hash_coordinates(lod->texture->pattern == PATTERN_BOARDS ? 0 : course,
                                          index + 71)};
    if (!is_divided || block.hash % 8 == 0)
        return block;
    // Divide the block in two columns, and then some columns in two rows.
    const float middle = block.start + (block.end - block.start) * (block.hash & 8 ? 0.42F : 0.6F);
    const bool is_first = wall_coordinate < middle;
    *(is_first ? &block.end : &block.start) = middle;
    int part_index = is_first;
    if (is_first != (bool)(block.hash & 8) || block.hash & 16) {
        block.bottom_height = (float)(block_row * lod->row_height);
        block.top_height = (float)((block_row + 1) * lod->row_height);
        part_index += 2 + 2 * (block_row & 1);
    }
    block.hash = (uint8_t)((block.hash + hash_coordinates(block.hash, part_index)) / 2);
    return block;
}

static void shade_block(const struct wall_column *wall_column, const struct texture_lod *lod,
                        struct wall_block *block)
{
    static const int8_t level_offsets[] = {1, -1, 0, 1, 0, -1, 0, 0};
    const enum detail_level detail = get_detail_level(&wall_column->renderer->canvas.settings);
    const double tile_centre = floor_to_int(wall_column->wall_coordinate) + 0.5;
    const double centre = lod->is_lit_per_block ? (block->start + block->end) / 2 : tile_centre;
    const double block_centre = (block->bottom_height + block->top_height) / 2;
    const double eye_height = wall_column->base_height + EYE_HEIGHT;
    // Without joints, a change of shade between rows would appear as noise.
    const double height = detail == DETAIL_MINIMAL ? eye_height
                          : lod->has_vertical_joints
                              ? block_centre
                              : eye_height + max_int(floor_to_int(block_centre - eye_height), 0);
    // Few of the blocks without relief vary, so that runs of one colour are long.
    const bool has_variation =
        lod->is_lit_per_block && lod->has_fine_shades && (lod->has_relief || block->hash < 80);
    block->shade = wall_column_get_shade(wall_column, centre, height, 1);
    block->shade = adjust_shade(
        block->shade, has_variation ? level_offsets[block->hash % COUNT_OF(level_offsets)] : 0);
    const bool is_secondary = lod->texture->secondary_index && !lod->has_relief && !has_variation;
    block->palette_index =
        (uint8_t)(is_secondary ? lod->texture->secondary_index : lod->texture->primary_index);
}

static struct cell get_block_cell(const struct wall_column *wall_column,
                                  const struct wall_block *block, int level_offset)
{
    return palette_get_cell(wall_column->renderer->palette, block->palette_index,
                            adjust_shade(block->shade, level_offset));
}

// Without fine shades, a darker shade of the block could quantize to the colour of the block.
static struct cell get_mortar_cell(const struct wall_column *wall_column,
                                   const struct texture_lod *lod, const struct wall_block *block)
{
    return lod->has_fine_shades
               ? get_block_cell(wall_column, block, -lod->joint_darkening)
               : palette_get_cell(wall_column->renderer->palette, PALETTE_MORTAR, block->shade);
}

// Draws a jagged crack across some blocks, between `top_row` and `bottom_row`.
static void draw_crack(const struct wall_column *wall_column, const struct wall_block *block,
                       double top_row, double bottom_row)
{
    constexpr double SEGMENT_WIDTH = 0.025;
    if (block->hash % 5 != 0)
        return;
    const double offset = wall_column->wall_coordinate - (block->start + block->end) / 2;
    const double gradient = block->hash & 1 ? 0.9 : -0.9;
    double rows[2];
    for (int i = 0; i < 2; i++) {
        const double x = offset - i * wall_column->wall_coordinate_step;
        rows[i] = wall_column_project_row(
            wall_column, (block->bottom_height + block->top_height) / 2 + gradient * x +
                             SEGMENT_WIDTH * sample_noise(x / SEGMENT_WIDTH, block->hash) / 200);
    }
    const int y = floor_to_int(rows[0]);
    if (y >= top_row && y + 1 <= bottom_row && y >= wall_column->rows.start &&
        y < wall_column->rows.end) {
        struct cell *cell = canvas_get_cell(&wall_column->renderer->canvas, wall_column->x, y);
        *cell = make_cell(select_line_glyph(rows[0], clamp_double(rows[0] - rows[1], -1, 1)),
                          (struct text_style){cell->foreground, cell->background});
    }
}

static void draw_block_face(const struct wall_column *wall_column, const struct texture_lod *lod,
                            const struct wall_block *block, double top_row, double bottom_row)
{
    if (!lod->has_grain) {
        wall_column_fill(wall_column, top_row, bottom_row, get_block_cell(wall_column, block, 0));
        return;
    }
    draw_grain(wall_column, &(struct surface_patch){top_row, bottom_row, block->palette_index,
                                                    block->shade, block->start, 64 * block->hash});
    if (lod->has_horizontal_joints)
        draw_crack(wall_column, block, top_row, bottom_row);
}

// Draws the secondary material, which hangs from the top of `block` to a random depth.
static void draw_growth(const struct wall_column *wall_column, const struct texture_lod *lod,
                        const struct wall_block *block, double top_row, double bottom_row)
{
    const int seed = (int)(block->top_height * 16);
    const int coarse_noise = sample_noise(wall_column->wall_coordinate * 2.3, seed);
    if (coarse_noise < 140)
        return;
    const double depth = (min_int(3 * (coarse_noise - 140), 90) +
                          sample_noise(wall_column->wall_coordinate * 7, seed) * 0.4) /
                         1200;
    const struct surface_patch patch = {
        top_row,
        min_double(wall_column_project_row(wall_column, block->top_height - depth), bottom_row),
        (int)lod->texture->secondary_index,
        block->shade,
        0,
        0};
    if (lod->has_grain)
        draw_grain(wall_column, &patch);
    else
        wall_column_fill(
            wall_column, top_row, patch.bottom_row,
            palette_get_cell(wall_column->renderer->palette, patch.palette_index, patch.shade));
}

// Draws a near block between recessed joints, with a lit top edge and a dark lower edge.
// `edge_distance` is the column's distance from the nearer vertical joint, in tiles.
static void draw_bevelled_block(const struct wall_column *wall_column,
                                const struct texture_lod *lod, const struct wall_block *block,
                                double top_row, double bottom_row, double edge_distance)
{
    // A steep joint needs as many rows as it descends per column, to be continuous.
    const double slope =
        wall_column->slope * (wall_column->renderer->projection.eye_height - block->bottom_height);
    const double joint_rows =
        max_double(JOINT_WIDTH * wall_column->rows_per_tile, clamp_double(fabs(slope), 1, 2));
    const double chamfer_rows = lod->has_grain ? max_double(1.3 * JOINT_WIDTH - edge_distance, 0) *
                                                     wall_column->rows_per_tile
                                               : 0;
    const double face_top = wall_column_project_row(wall_column, block->top_height) + chamfer_rows;
    const double face_bottom =
        wall_column_project_row(wall_column, block->bottom_height) - joint_rows - chamfer_rows;
    const bool has_bevel = lod->has_fine_shades && face_bottom - face_top >= MIN_BEVELLED_ROWS;
    const double shadow_rows = has_bevel && lod->has_grain ? joint_rows : 0;
    const double highlight_rows = has_bevel ? joint_rows : 0;
    // The boundaries between the mortar, the highlight, the face, the shadow and the mortar.
    double rows[] = {top_row,     face_top,  face_top + highlight_rows, face_bottom - shadow_rows,
                     face_bottom, bottom_row};
    for (int i = 1; i < COUNT_OF(rows) - 1; i++)
        rows[i] = clamp_double(rows[i], rows[i - 1], bottom_row);
    const struct cell mortar_cell = get_mortar_cell(wall_column, lod, block);
    if (rows[1] > rows[0])
        wall_column_fill(wall_column, rows[0], rows[1], mortar_cell);
    wall_column_fill(wall_column, rows[1], rows[2],
                     get_block_cell(wall_column, block, BEVEL_LEVEL_OFFSET));
    draw_block_face(wall_column, lod, block, rows[2], rows[3]);
    if (rows[4] > rows[3])
        wall_column_fill(wall_column, rows[3], rows[4],
                         get_block_cell(wall_column, block, -BEVEL_LEVEL_OFFSET));
    wall_column_fill(wall_column, rows[4], rows[5], mortar_cell);
    if (lod->texture->secondary_index)
        draw_growth(wall_column, lod, block, rows[1], rows[4]);
}

static void draw_relief_block(const struct wall_column *wall_column, const struct texture_lod *lod,
                              const struct wall_block *block, double top_row, double bottom_row)
{
    const double joint_width = max_double(JOINT_WIDTH, lod->column_width);
    const double start_offset = wall_column->wall_coordinate - block->start - joint_width;
    if (lod->has_vertical_joints && start_offset < 0)
        wall_column_fill(wall_column, top_row, bottom_row,
                         get_mortar_cell(wall_column, lod, block));
    else if (lod->has_horizontal_joints)
        draw_bevelled_block(wall_column, lod, block, top_row, bottom_row,
                            min_double(start_offset, block->end - wall_column->wall_coordinate));
    else if (lod->has_grain && lod->has_fine_shades && start_offset < joint_width)
        wall_column_fill(wall_column, top_row, bottom_row,
                         get_block_cell(wall_column, block, BEVEL_LEVEL_OFFSET));
    else
        draw_block_face(wall_column, lod, block, top_row, bottom_row);
}

// Draws a block in one colour. Line glyphs show its joints.
static void draw_flat_block(const struct wall_column *wall_column, const struct texture_lod *lod,
                            const struct wall_block *block, double top_row, double bottom_row)
{
    wall_column_fill(wall_column, top_row, bottom_row, get_block_cell(wall_column, block, 0));
    if (uses_background_colours(&wall_column->renderer->canvas.settings) &&
        !lod->has_vertical_joints && bottom_row - top_row < MIN_LINED_COURSE_ROWS)
        return;
    if (wall_column->is_edge || (lod->has_vertical_joints &&
                                 wall_column->wall_coordinate - block->start < lod->column_width))
        wall_column_draw_glyph(wall_column, top_row, bottom_row, '|');
    else if (lod->has_horizontal_joints && block->bottom_height > wall_column->bottom_height)
        wall_column_draw_line(wall_column,
                              block->bottom_height +
                                  (lod->has_fine_shades ? 0 : 0.4 / wall_column->rows_per_tile));
}

void draw_wall_texture(const struct wall_column *wall_column, const struct wall_texture *texture,
                       struct block_cache *cache)
{
    if (texture->pattern == PATTERN_SHELVES) {
        draw_bookshelf(wall_column, texture, cache);
        return;
    }
    const struct texture_lod lod = select_texture_lod(wall_column, texture);
    const double min_height = max_double(
        wall_column->bottom_height, wall_column_get_height(wall_column, wall_column->rows.end));
    double height = min_double(wall_column->top_height,
                               wall_column_get_height(wall_column, wall_column->rows.start));
    double top_row = wall_column_project_row(wall_column, height);
    while (height > min_height + 1e-4) {
        const int block_row = floor_to_int((height - 1e-4) / lod.row_height);
        struct wall_block *block = &cache->blocks[block_row & (MAX_BLOCK_ROWS - 1)];
        if (block->key != lod.key + (uint32_t)block_row ||
            wall_column->wall_coordinate < block->start ||
            wall_column->wall_coordinate >= block->end) {
            *block = locate_block(&lod, wall_column->wall_coordinate, block_row);
            block->key = lod.key + (uint32_t)block_row;
            shade_block(wall_column, &lod, block);
        }
        height = max_double(block->bottom_height, min_height);
        const double bottom_row = wall_column_project_row(wall_column, height);
        (lod.has_relief ? draw_relief_block : draw_flat_block)(wall_column, &lod, block, top_row,
                                                               bottom_row);
        top_row = bottom_row;
    }
}
