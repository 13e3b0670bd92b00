// The night sky, outdoors and in windows. It is at infinity, so only camera rotation moves it.
#include "render/renderer.h"

constexpr double MOON_HEADING = 20.0;
constexpr double MOON_ELEVATION = 0.27; // tangent of the elevation angle
constexpr double MOON_RADIUS = 0.05;
constexpr double HALO_SCALE = 1.9; // the radius of the halo, relative to that of the moon
constexpr double MAX_HILL_ELEVATION = 0.07;

constexpr int MAX_STAR_COUNT = 200;

// The sky is brightest at the horizon, and the land below the horizon is dark.
static struct shade get_sky_shade(const struct renderer *renderer, int y)
{
    const double elevation =
        (renderer->projection.horizon_row - y) * 2 / renderer->projection.focal_length;
    return get_shade(renderer->lighting,
                     (struct illumination){elevation > 0 ? 1.25 / (1 + 3.5 * elevation) : 0.1,
                                           (enum tint)(TINT_COUNT - 1)},
                     1);
}

struct cell get_sky_cell(struct renderer *renderer, int y)
{
    return palette_get_cell(renderer->palette,
                            y < renderer->projection.horizon_row ? PALETTE_SKY : PALETTE_RECESS,
                            get_sky_shade(renderer, y));
}

static bool is_sky_visible(struct renderer *renderer, int x, int y)
{
    if (x < 0 || x >= renderer->projection.column_count || y < 0 ||
        y >= renderer->projection.row_count)
        return false;
    const struct face *face = find_face_at(renderer, x, y);
    const bool can_be_sky = face ? get_tile_material(face->hit.tile) == WINDOW_MATERIAL
                                 : get_plane_kind(get_plane_codes(renderer, y)[x]) == PLANE_SKY;
    return can_be_sky &&
           are_cells_equal(*canvas_get_cell(&renderer->canvas, x, y), get_sky_cell(renderer, y));
}

// Projects `direction` and `elevation` (a tangent) to `*screen_position`. Returns false if
// `direction` is behind the camera or far outside the field of view.
static bool project_sky_direction(const struct projection *projection, struct vec direction,
                                  double elevation, struct vec *screen_position)
{
    const double depth = vec_get_dot_product(direction, projection->forward);
    if (depth < 0.3)
        return false;
    *screen_position =
        (struct vec){project_column(projection, vec_add(projection->position, direction), depth),
                     projection->horizon_row - elevation * get_rows_per_tile(projection, depth)};
    return true;
}

// Returns the cell of the moon at `offset` from its centre, in multiples of its radius.
static struct cell shade_moon(struct renderer *renderer, struct vec offset)
{
    const bool is_mare = vec_get_distance(offset, (struct vec){-0.3, -0.25}) < 0.33 ||
                         vec_get_distance(offset, (struct vec){0.25, 0.35}) < 0.25;
    const bool is_shaded = vec_get_distance(offset, (struct vec){-0.35, -0.1}) > 1.1;
    struct cell cell = palette_get_cell(renderer->palette, 'w',
                                        (struct shade){FULL_LIGHT_LEVEL - (is_shaded ? 5
                                                                           : is_mare ? 2
                                                                                     : 0),
                                                       TINT_MIXED});
    if (!uses_background_colours(&renderer->canvas.settings))
        cell.glyph = is_shaded ? ')' : is_mare ? '.' : ' ';
    return cell;
}

static void draw_moon(struct renderer *renderer)
{
    struct vec centre;
    if (!project_sky_direction(&renderer->projection, get_heading_vector(MOON_HEADING),
                               MOON_ELEVATION, &centre))
        return;
    const double radius = MOON_RADIUS * renderer->projection.focal_length;
    const double outer_scale =
        get_detail_level(&renderer->canvas.settings) == DETAIL_HIGH ? HALO_SCALE : 1;
    for (int y = floor_to_int(centre.y - outer_scale * radius / 2);
         y <= centre.y + outer_scale * radius / 2; y++) {
        for (int x = floor_to_int(centre.x - outer_scale * radius);
             x <= centre.x + outer_scale * radius; x++) {
            const struct vec offset = {(x + 0.5 - centre.x) / radius,
                                       2 * (y + 0.5 - centre.y) / radius};
            const double distance = vec_get_length(offset);
            if (distance < outer_scale && is_sky_visible(renderer, x, y))
                *canvas_get_cell(&renderer->canvas, x, y) =
                    distance < 1 ? shade_moon(renderer, offset)
                                 : palette_get_cell(renderer->palette, PALETTE_SKY,
                                                    adjust_shade(get_sky_shade(renderer, y),
                                                                 distance < 1.4 ? 3 : 1));
        }
    }
}

// Extends the land above the horizon, where no wall hides it.
static void draw_hills(struct renderer *renderer)
{
    const struct projection *projection = &renderer->projection;
    const int horizon_row = (int)projection->horizon_row;
    const double max_rows = MAX_HILL_ELEVATION * get_rows_per_tile(projection, 1);
    const int first_row = max_int(horizon_row - (int)max_rows, 0);
    for (int x = 0; x < projection->column_count && first_row < horizon_row; x++) {
        if (get_plane_kind(get_plane_codes(renderer, first_row)[x]) != PLANE_SKY)
            continue;
        const struct vec ray = get_column_ray(projection, x + 0.5);
        const double angle = atan2(ray.y, ray.x);
        const double rows = max_rows * (0.5 + 0.3 * sin(5 * angle) + 0.2 * sin(13 * angle + 1));
        for (int y = max_int(horizon_row - (int)rows, first_row); y < horizon_row; y++)
            if (get_plane_kind(get_plane_codes(renderer, y)[x]) == PLANE_SKY)
                *canvas_get_cell(&renderer->canvas, x, y) = get_sky_cell(renderer, horizon_row);
    }
}

static bool can_see_sky(const struct renderer *renderer)
{
    bool has_sky = renderer->is_sky_visible;
    for (int i = 0; i < renderer->face_count && !has_sky; i++)
        has_sky = get_tile_material(renderer->faces[i].hit.tile) == WINDOW_MATERIAL;
    return has_sky;
}

void draw_sky_details(struct renderer *renderer)
{
    if (!can_see_sky(renderer))
        return;
    draw_hills(renderer);
    draw_moon(renderer);
    const int star_count =
        MAX_STAR_COUNT >> (DETAIL_HIGH - get_detail_level(&renderer->canvas.settings));
    for (int star_index = 0; star_index < star_count; star_index++) {
        const double height_fraction = hash_coordinates(star_index, 1) / 256.0;
        struct vec screen_position;
        if (!project_sky_direction(&renderer->projection, get_heading_vector(star_index * 137.5),
                                   0.02 + 0.5 * height_fraction * height_fraction,
                                   &screen_position) ||
            !is_sky_visible(renderer, floor_to_int(screen_position.x),
                            floor_to_int(screen_position.y)))
            continue;
        struct cell *cell =
            canvas_get_cell(&renderer->canvas, (int)screen_position.x, (int)screen_position.y);
        *cell = palette_blend_glyph(renderer->palette, 'a',
                                    (struct shade){FULL_LIGHT_LEVEL - 3, TINT_MOON},
                                    "*+..'.`."[star_index % 8], *cell);
    }
}
