// Rasterizes the vector shapes of a sprite to fragments.
#include "render/line_drawing.h"
#include "render/sprite.h"

constexpr double MIN_DETAIL_ROWS_PER_TILE = 15.0; // threshold for DETAIL shapes
constexpr double MIN_FINE_ROWS_PER_TILE = 28.0;   // threshold for FINE shapes
constexpr int MIN_SHADED_COLUMNS = 3;             // narrower spans ignore the SHADED flag
constexpr int MIN_HIGHLIGHTED_COLUMNS = 14;       // narrower SHADED spans have no highlight
constexpr int HIGHLIGHT_LEVELS = 3;

// The affine transform from a layer's art units to samples, and the fragment to write.
struct layer_context {
    const struct raster *raster;
    struct vec origin, x_axis, y_axis;
    struct fragment source_fragment;
};

static struct layer_context make_layer_context(const struct sprite *sprite,
                                               const struct sprite_layer *layer,
                                               const struct sprite_transform *transform,
                                               int samples_per_row)
{
    const double scale_x = 2 * transform->scale * ART_UNIT * (sprite->is_mirrored ? -1 : 1);
    const double scale_y = -transform->scale * ART_UNIT * samples_per_row *
                           (transform->vertical_scale > 0 ? transform->vertical_scale : 1);
    const bool is_identity = layer->x_axis.x == 0 && layer->x_axis.y == 0;
    const struct vec x_axis =
        vec_scale(is_identity ? (struct vec){1, 0} : layer->x_axis, layer->is_mirrored ? -1 : 1);
    const struct vec y_axis = is_identity ? (struct vec){0, 1} : layer->y_axis;
    const struct vec origin = {transform->centre_column + layer->x * scale_x,
                               transform->base_row * samples_per_row + layer->y * scale_y};
    return (struct layer_context){
        .origin = layer->is_snapped
                      ? (struct vec){floor_to_int(origin.x) + 0.5, floor_to_int(origin.y) + 0.5}
                      : origin,
        .x_axis = {x_axis.x * scale_x, x_axis.y * scale_y},
        .y_axis = {y_axis.x * scale_x, y_axis.y * scale_y}};
}

static struct vec transform_vertex(const struct layer_context *layer_context, struct vertex vertex)
{
    return vec_add(layer_context->origin, vec_add(vec_scale(layer_context->x_axis, vertex.x),
                                                  vec_scale(layer_context->y_axis, vertex.y)));
}

// A shape in sample coordinates.
struct projected_shape {
    struct vec vertices[MAX_VERTICES]; // for an ellipse, the centre and two conjugate radii
    struct sprite_extent extent;
};

static struct sprite_extent merge_extents(struct sprite_extent a, struct sprite_extent b)
{
    return (struct sprite_extent){
        {min_double(a.columns.min, b.columns.min), max_double(a.columns.max, b.columns.max)},
        {min_double(a.rows.min, b.rows.min), max_double(a.rows.max, b.rows.max)}};
}

static void project_shape(const struct layer_context *layer_context,
                          const struct vector_shape *shape, struct projected_shape *projected)
{
    const struct vec first = transform_vertex(layer_context, shape->vertices[0]);
    struct vec half_size = {0, 0};
    projected->vertices[0] = first;
    if (shape->type == PRIMITIVE_ELLIPSE) {
        const struct vec u = vec_scale(layer_context->x_axis, shape->vertices[1].x);
        const struct vec v = vec_scale(layer_context->y_axis, shape->vertices[1].y);
        projected->vertices[1] = u;
        projected->vertices[2] = v;
        half_size = (struct vec){sqrt(u.x * u.x + v.x * v.x), sqrt(u.y * u.y + v.y * v.y)};
    }
    projected->extent = (struct sprite_extent){{first.x - half_size.x, first.x + half_size.x},
                                               {first.y - half_size.y, first.y + half_size.y}};
    if (shape->type == PRIMITIVE_ELLIPSE || shape->type == PRIMITIVE_GLYPH)
        return;
    for (int i = 1; i < shape->vertex_count; i++) {
        const struct vec vertex = transform_vertex(layer_context, shape->vertices[i]);
        projected->vertices[i] = vertex;
        projected->extent = merge_extents(
            projected->extent, (struct sprite_extent){{vertex.x, vertex.x}, {vertex.y, vertex.y}});
    }
}

static unsigned get_culled_flags(const struct sprite_transform *transform)
{
    return (transform->scale < MIN_DETAIL_ROWS_PER_TILE ? DETAIL : 0U) |
           (transform->scale < MIN_FINE_ROWS_PER_TILE ? FINE : 0U);
}

struct sprite_extent get_sprite_extent(const struct sprite *sprite,
                                       const struct sprite_transform *transform)
{
    const unsigned culled_flags = get_culled_flags(transform);
    struct sprite_extent extent = {{HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, -HUGE_VAL}};
    for (const struct sprite_layer *layer = sprite->layers;
         layer < sprite->layers + MAX_LAYERS && layer->shapes; layer++) {
        struct sprite_layer unsnapped_layer = *layer;
        unsnapped_layer.is_snapped = false; // so that the extent is continuous in the scale
        const struct layer_context layer_context =
            make_layer_context(sprite, &unsnapped_layer, transform, 1);
        for (const struct vector_shape *shape = layer->shapes; shape->type != PRIMITIVE_END;
             shape++) {
            if (shape->flags & culled_flags)
                continue;
            struct projected_shape projected;
            project_shape(&layer_context, shape, &projected);
            extent = merge_extents(extent, projected.extent);
        }
    }
    return extent;
}

int apply_palette_swaps(const struct sprite *sprite, int palette_index)
{
    const char *pair = sprite->palette_swaps;
    while (pair && *pair && *pair != palette_index)
        pair += 2;
    palette_index = pair && *pair ? pair[1] : palette_index;
    return sprite->player_palette_index && palette_index == 'b' ? sprite->player_palette_index
                                                                : palette_index;
}

struct sample_range {
    int first, end;
};

// Returns the samples whose centres lie in `extent`. The range contains at least one sample, so
// that thin shapes stay visible.
static struct sample_range get_covered_range(struct extent extent)
{
    const struct sample_range range = {floor_to_int(extent.min + 0.5),
                                       floor_to_int(extent.max + 0.5)};
    const int centre = floor_to_int((extent.min + extent.max) / 2);
    return range.end > range.first ? range : (struct sample_range){centre, centre + 1};
}

static void fill_span(const struct layer_context *layer_context, const struct vector_shape *shape,
                      int y, struct extent span)
{
    const struct rectangle bounds = layer_context->raster->bounds;
    const struct sample_range columns = get_covered_range(span);
    const int width = columns.end - columns.first;
    const bool is_shaded = shape->flags & SHADED && width >= MIN_SHADED_COLUMNS;
    const int highlight_end =
        columns.first + (is_shaded && width >= MIN_HIGHLIGHTED_COLUMNS ? width / 4 : 0);
    const int shadow_start = columns.end - (is_shaded ? (width + 1) * 3 / 10 : 0);
    const int end = min_int(columns.end, bounds.x + bounds.width);
    for (int x = max_int(columns.first, bounds.x); x < end; x++) {
        struct fragment *fragment = raster_get_fragment(layer_context->raster, x, y);
        *fragment = layer_context->source_fragment;
        if (x < highlight_end)
            fragment->light_offset += HIGHLIGHT_LEVELS;
        else if (x >= shadow_start)
            fragment->light_offset -= SHADOW_LEVELS;
    }
}

// Both functions store the ascending x coordinates at which the boundary of `projected` crosses `y`
// in `crossings`, and return their number.
static int find_ellipse_crossings(const struct projected_shape *projected, double y,
                                  double crossings[static 2])
{
    const struct vec u = projected->vertices[1];
    const struct vec v = projected->vertices[2];
    const double offset = y - projected->vertices[0].y;
    const double squared_half_height = u.y * u.y + v.y * v.y;
    const double centre =
        projected->vertices[0].x + offset * (u.x * u.y + v.x * v.y) / squared_half_height;
    const double half_width = fabs(u.x * v.y - u.y * v.x) / squared_half_height *
                              sqrt(max_double(squared_half_height - offset * offset, 0));
    crossings[0] = centre - half_width;
    crossings[1] = centre + half_width;
    return 2;
}

static int find_polygon_crossings(const struct projected_shape *projected, int vertex_count,
                                  double y, double crossings[static MAX_VERTICES])
{
    int crossing_count = 0;
    struct vec from = projected->vertices[vertex_count - 1];
    for (int i = 0; i < vertex_count; from = projected->vertices[i++]) {
        const struct vec to = projected->vertices[i];
        if ((from.y <= y) == (to.y <= y))
            continue;
        const double x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
        int index = crossing_count++;
        for (; index > 0 && crossings[index - 1] > x; index--)
            crossings[index] = crossings[index - 1];
        crossings[index] = x;
    }
    return crossing_count;
}

static void fill_shape(const struct layer_context *layer_context, const struct vector_shape *shape)
{
    const struct raster *raster = layer_context->raster;
    struct projected_shape projected;
    project_shape(layer_context, shape, &projected);
    const struct extent y_extent = projected.extent.rows;
    const struct sample_range rows = get_covered_range(y_extent);
    const int end =
        min_int(rows.end, (raster->bounds.y + raster->bounds.height) * raster->samples_per_row);
    const double margin = min_double((y_extent.max - y_extent.min) / 2, 0.25);
    for (int y = max_int(rows.first, raster->bounds.y * raster->samples_per_row); y < end; y++) {
        const double sample_y = clamp_double(y + 0.5, y_extent.min + margin, y_extent.max - margin);
        double crossings[MAX_VERTICES];
        const int crossing_count =
            shape->type == PRIMITIVE_ELLIPSE
                ? find_ellipse_crossings(&projected, sample_y, crossings)
                : find_polygon_crossings(&projected, shape->vertex_count, sample_y, crossings);
        for (int i = 0; i + 1 < crossing_count; i += 2)
            fill_span(layer_context, shape, y, (struct extent){crossings[i], crossings[i + 1]});
    }
}

// A plot_callback. `x` and `y` are in whole cells, relative to the raster's top left corner.
static void plot_glyph(void *context, int x, int y, char glyph)
{
    const struct layer_context *layer_context = context;
    const struct raster *raster = layer_context->raster;
    struct fragment *fragment = raster_get_fragment(
        raster, raster->bounds.x + x, (raster->bounds.y + y) * raster->samples_per_row);
    fragment->glyph = glyph;
    fragment->glyph_palette_index = layer_context->source_fragment.palette_index;
}

static struct vec get_raster_position(const struct layer_context *layer_context,
                                      struct vertex vertex)
{
    const struct vec position = transform_vertex(layer_context, vertex);
    return (struct vec){position.x - layer_context->raster->bounds.x,
                        position.y / layer_context->raster->samples_per_row -
                            layer_context->raster->bounds.y};
}

static void rasterize_shape(struct layer_context *layer_context, const struct vector_shape *shape)
{
    const struct rectangle bounds = layer_context->raster->bounds;
    const struct vec position = get_raster_position(layer_context, shape->vertices[0]);
    if (shape->type == PRIMITIVE_LINE)
        rasterize_line(position, get_raster_position(layer_context, shape->vertices[1]),
                       bounds.width, bounds.height, plot_glyph, layer_context);
    else if (shape->type != PRIMITIVE_GLYPH)
        fill_shape(layer_context, shape);
    else if (position.x >= 0 && position.x < bounds.width && position.y >= 0 &&
             position.y < bounds.height)
        plot_glyph(layer_context, (int)position.x, (int)position.y, (char)shape->vertex_count);
}

void rasterize_sprite(const struct raster *raster, const struct sprite *sprite,
                      const struct sprite_transform *transform)
{
    const unsigned culled_flags = get_culled_flags(transform);
    for (const struct sprite_layer *layer = sprite->layers;
         layer < sprite->layers + MAX_LAYERS && layer->shapes; layer++) {
        struct layer_context layer_context =
            make_layer_context(sprite, layer, transform, raster->samples_per_row);
        layer_context.raster = raster;
        for (const struct vector_shape *shape = layer->shapes; shape->type != PRIMITIVE_END;
             shape++) {
            if (shape->flags & culled_flags)
                continue;
            layer_context.source_fragment = (struct fragment){
                .palette_index = (uint8_t)apply_palette_swaps(sprite, shape->palette_index),
                .light_offset =
                    (int8_t)(layer->light_offset + (shape->flags & LIGHT ? HIGHLIGHT_LEVELS : 0) -
                             (shape->flags & DARK ? SHADOW_LEVELS : 0))};
            rasterize_shape(&layer_context, shape);
        }
    }
}
