#include "render/vector_shape.h"

#include "base/geometry.h"

static const struct extent empty_extent = {HUGE_VAL, -HUGE_VAL};

static double get_coordinate(struct vertex vertex, enum axis axis)
{
    return axis == AXIS_X ? vertex.x : vertex.y;
}

static double get_cross_coordinate(struct vertex vertex, enum axis axis)
{
    return axis == AXIS_X ? vertex.y : vertex.x;
}

static struct extent extend_extent(struct extent extent, double value)
{
    return (struct extent){min_double(value, extent.min), max_double(value, extent.max)};
}

struct extent get_shape_extent(const struct vector_shape *shape, enum axis axis)
{
    const double first_coordinate = get_coordinate(shape->vertices[0], axis);
    if (shape->type == PRIMITIVE_ELLIPSE)
        return (struct extent){first_coordinate - get_coordinate(shape->vertices[1], axis),
                               first_coordinate + get_coordinate(shape->vertices[1], axis)};
    struct extent extent = {first_coordinate, first_coordinate};
    for (int i = 1; shape->type != PRIMITIVE_GLYPH && i < shape->vertex_count; i++)
        extent = extend_extent(extent, get_coordinate(shape->vertices[i], axis));
    return extent;
}

static struct extent get_ellipse_section(const struct vector_shape *shape, enum axis axis,
                                         double cross_coordinate)
{
    const double normalized_offset =
        (cross_coordinate - get_cross_coordinate(shape->vertices[0], axis)) /
        get_cross_coordinate(shape->vertices[1], axis);
    if (fabs(normalized_offset) > 1)
        return empty_extent;
    const double half_length =
        get_coordinate(shape->vertices[1], axis) * sqrt(1 - normalized_offset * normalized_offset);
    return (struct extent){get_coordinate(shape->vertices[0], axis) - half_length,
                           get_coordinate(shape->vertices[0], axis) + half_length};
}

struct extent get_shape_section(const struct vector_shape *shape, enum axis axis,
                                double cross_coordinate)
{
    if (shape->type == PRIMITIVE_ELLIPSE)
        return get_ellipse_section(shape, axis, cross_coordinate);
    struct extent extent = empty_extent;
    struct vertex from = shape->vertices[shape->vertex_count - 1];
    for (int i = 0; i < shape->vertex_count; from = shape->vertices[i++]) {
        const struct vertex to = shape->vertices[i];
        const double from_offset = get_cross_coordinate(from, axis) - cross_coordinate;
        const double to_offset = get_cross_coordinate(to, axis) - cross_coordinate;
        if (from_offset * to_offset <= 0 && from_offset != to_offset)
            extent =
                extend_extent(extent, get_coordinate(from, axis) +
                                          (get_coordinate(to, axis) - get_coordinate(from, axis)) *
                                              from_offset / (from_offset - to_offset));
    }
    return extent;
}
