#include "render/floor_features.h"

#include "render/sprite.h"

constexpr double MAX_PATTERN_ROW_DEPTH = 0.45; // in tiles; a pattern would alias in coarser rows
constexpr double LAVA_NOISE_SCALE = 2.2;       // lattice points per tile
constexpr double DARKENING_PER_TILE = 2.0;     // of a floor below the viewer's, in light levels
constexpr int MAX_DROP_DARKENING = 2;
constexpr double MIN_MARKER_DEPTH = 0.9; // a nearer marker would fill the view

// clang-format off
// Sparks that rise from the plate.
static const struct vector_shape jump_pad_marker[] = {
    GLYPH('w', FLAT, '^', 0, 22), GLYPH(PALETTE_MAGIC, FLAT, '^', 0, 52), GLYPH(PALETTE_MAGIC, FLAT, '^', 0, 82),
    GLYPH(PALETTE_MAGIC, FLAT, '\'', -28, 34), GLYPH(PALETTE_MAGIC, FLAT, '\'', 28, 42),
    GLYPH(PALETTE_MAGIC, DETAIL, '*', -17, 62), GLYPH(PALETTE_MAGIC, DETAIL, '*', 15, 30), GLYPH(PALETTE_MAGIC, DETAIL, '.', 18, 74),
    END};

// An upright ring around a dark opening with sparks.
static const struct vector_shape teleporter_marker[] = {
    ELLIPSE(PALETTE_MAGIC, FLAT, 0, 60, 40, 58), ELLIPSE(PALETTE_MAGIC, DARK | DETAIL, 0, 60, 34, 51), ELLIPSE(PALETTE_RECESS, FLAT, 0, 60, 27, 43),
    GLYPH(PALETTE_MAGIC, FLAT, '@', 0, 60), GLYPH(PALETTE_MAGIC, DETAIL, '*', -11, 80), GLYPH(PALETTE_MAGIC, DETAIL, '*', 11, 38),
    GLYPH(PALETTE_MAGIC, DETAIL, '.', 13, 76), GLYPH(PALETTE_MAGIC, DETAIL, '.', -12, 42),
    END};
// clang-format on

struct shade get_floor_shade(struct renderer *renderer, struct vec point, double height,
                             double depth)
{
    const double drop = renderer->projection.eye_height - EYE_HEIGHT - height;
    return adjust_shade(get_shade(renderer->lighting,
                                  sample_floor_illumination(renderer->lighting, point, depth), 1),
                        -clamp_int((int)(drop * DARKENING_PER_TILE + 0.3), 0, MAX_DROP_DARKENING));
}

// Returns the cell of `palette_index`, `level_offset` light levels from full light. It has `glyph`,
// or `plain_glyph` without background colours.
static struct cell make_feature_cell(struct renderer *renderer, enum palette_index palette_index,
                                     int level_offset, char glyph, char plain_glyph)
{
    struct cell cell = palette_get_cell(renderer->palette, (int)palette_index,
                                        (struct shade){FULL_LIGHT_LEVEL + level_offset, TINT_FIRE});
    cell.glyph =
        (uint8_t)(uses_background_colours(&renderer->canvas.settings) ? glyph : plain_glyph);
    return cell;
}

// Returns bilinearly interpolated value noise, from 0 to 1.
static double sample_noise(struct vec point)
{
    const struct tile_position corner = get_tile_position(point);
    const struct vec fraction = {point.x - corner.x, point.y - corner.y};
    const double north = hash_coordinates(corner.x, corner.y) * (1 - fraction.x) +
                         hash_coordinates(corner.x + 1, corner.y) * fraction.x;
    const double south = hash_coordinates(corner.x, corner.y + 1) * (1 - fraction.x) +
                         hash_coordinates(corner.x + 1, corner.y + 1) * fraction.x;
    return (north + (south - north) * fraction.y) / 255;
}

// Yellow cores and a red crust on orange. The pattern doubles in size with distance.
static struct cell shade_lava(struct renderer *renderer, struct vec point, double row_depth)
{
    const double scale =
        row_depth > MAX_PATTERN_ROW_DEPTH / 2 ? LAVA_NOISE_SCALE / 2 : LAVA_NOISE_SCALE;
    const double heat = sample_noise(vec_scale(point, scale));
    if (heat < 0.36)
        return make_feature_cell(renderer, PALETTE_LAVA, -8, ' ', '.');
    if (heat > 0.56 && get_detail_level(&renderer->canvas.settings) >= DETAIL_MEDIUM)
        return make_feature_cell(renderer, PALETTE_LAVA, 5, ' ', '~');
    return make_feature_cell(renderer, PALETTE_LAVA, 0, ' ', '~');
}

// An iron tread plate with a brass rim. `offset` is from the centre of the tile.
static struct cell shade_lift(struct renderer *renderer, struct vec offset, bool has_pattern)
{
    if (has_pattern && max_double(fabs(offset.x), fabs(offset.y)) > 0.41)
        return make_feature_cell(renderer, PALETTE_BRASS, -7, ' ', '#');
    const bool is_stud =
        !has_pattern || (floor_to_int(offset.x * 7.3) + floor_to_int(offset.y * 7.3)) & 1;
    return make_feature_cell(renderer, PALETTE_IRON, -3, is_stud ? 'x' : ' ', is_stud ? 'x' : ' ');
}

struct cell shade_floor_feature(struct renderer *renderer, enum plane_kind kind, struct vec point,
                                double row_depth)
{
    if (kind == PLANE_LAVA)
        return shade_lava(renderer, point, row_depth);
    const bool has_pattern = row_depth < MAX_PATTERN_ROW_DEPTH;
    const struct vec offset = vec_subtract(point, get_tile_centre(get_tile_position(point)));
    if (kind == PLANE_LIFT)
        return shade_lift(renderer, offset, has_pattern);
    // A teleporter has concentric rings, a jump pad a disc in a brass rim, and a landing a dim
    // cross.
    const double radius = vec_get_length(offset);
    if (kind == PLANE_TELEPORTER && (!has_pattern || radius < 0.14 || fabs(radius - 0.38) < 0.08))
        return make_feature_cell(renderer, PALETTE_MAGIC, -1, ' ', 'o');
    if (kind == PLANE_JUMP_PAD && (!has_pattern || radius < 0.36))
        return make_feature_cell(renderer, PALETTE_MAGIC, radius < 0.2 ? 5 : -3,
                                 radius < 0.2 ? '^' : ' ', '^');
    if (kind == PLANE_JUMP_PAD && radius < 0.48)
        return make_feature_cell(renderer, PALETTE_BRASS, -3, ' ', '=');
    if (kind == PLANE_LANDING && (!has_pattern || fabs(fabs(offset.x) - fabs(offset.y)) < 0.1))
        return make_feature_cell(renderer, PALETTE_MAGIC, -7, '+', '+');
    return make_feature_cell(renderer, PALETTE_IRON, -9, ' ', ' ');
}

void draw_floor_marker(struct renderer *renderer, const struct visible_sprite *visible_sprite)
{
    const struct projection *projection = &renderer->projection;
    const double depth = visible_sprite->depth;
    if (depth < MIN_MARKER_DEPTH)
        return;
    draw_sprite(
        renderer,
        &(struct sprite){.layers = {{.shapes = visible_sprite->floor_kind == PLANE_JUMP_PAD
                                                   ? jump_pad_marker
                                                   : teleporter_marker}}},
        &(struct sprite_transform){
            .centre_column =
                floor_to_int(project_column(projection, visible_sprite->position, depth)) + 0.5,
            .base_row = project_row(projection, visible_sprite->z, depth),
            .scale = get_rows_per_tile(projection, depth),
            .depth = depth,
            .shade = {FULL_LIGHT_LEVEL, TINT_FIRE}});
}
