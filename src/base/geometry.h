// 2D vectors and headings. The unit is the tile, so the centre of tile (0,0) is (0.5,0.5). Headings
// are in degrees: 0 is east and 90 is south.
#pragma once

#include <math.h>

#include "base/tile_position.h"

constexpr double RADIANS_PER_DEGREE = 3.14159265358979323846 / 180;

struct vec {
    double x, y;
};

static inline struct vec vec_add(struct vec a, struct vec b)
{
    return (struct vec){a.x + b.x, a.y + b.y};
}

static inline struct vec vec_subtract(struct vec a, struct vec b)
{
    return (struct vec){a.x - b.x, a.y - b.y};
}

static inline struct vec vec_scale(struct vec vector, double factor)
{
    return (struct vec){vector.x * factor, vector.y * factor};
}

static inline double vec_get_dot_product(struct vec a, struct vec b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double vec_get_length(struct vec vector)
{
    return sqrt(vec_get_dot_product(vector, vector));
}

static inline double vec_get_distance(struct vec a, struct vec b)
{
    return vec_get_length(vec_subtract(a, b));
}

static inline struct vec vec_rotate_right(struct vec vector)
{
    return (struct vec){-vector.y, vector.x};
}

// Inline equivalents of fmin() and fmax() for arguments that are not NaN.
static inline double min_double(double a, double b)
{
    return a < b ? a : b;
}

static inline double max_double(double a, double b)
{
    return a > b ? a : b;
}

static inline double clamp_double(double value, double min_value, double max_value)
{
    return min_double(max_double(value, min_value), max_value);
}

// An inline equivalent of (int)floor(value).
static inline int floor_to_int(double value)
{
    const int truncated = (int)value;
    return truncated - (value < truncated);
}

static inline struct tile_position get_tile_position(struct vec point)
{
    return (struct tile_position){floor_to_int(point.x), floor_to_int(point.y)};
}

static inline struct vec get_tile_centre(struct tile_position tile)
{
    return (struct vec){tile.x + 0.5, tile.y + 0.5};
}

static inline struct vec clamp_to_tile(struct tile_position tile, struct vec point)
{
    return (struct vec){clamp_double(point.x, tile.x, tile.x + 1),
                        clamp_double(point.y, tile.y, tile.y + 1)};
}

static inline struct vec get_direction_vector(enum direction direction)
{
    const struct tile_position offset = step_tile_position((struct tile_position){0, 0}, direction);
    return (struct vec){offset.x, offset.y};
}

// Wraps `degrees` into the range [0, 360).
static inline double normalize_heading(double degrees)
{
    const double wrapped_degrees = degrees - 360.0 * floor_to_int(degrees / 360);
    return wrapped_degrees < 360 ? wrapped_degrees : 0;
}

// Returns the shortest rotation from `from_heading` to `to_heading`; positive is clockwise.
static inline double get_heading_difference(double from_heading, double to_heading)
{
    return normalize_heading(to_heading - from_heading + 180) - 180;
}

static inline enum direction get_nearest_direction(double heading)
{
    return (enum direction)(normalize_heading(heading + 45) / 90);
}

static inline double get_direction_heading(enum direction direction)
{
    return 90.0 * (int)direction;
}

// Returns the unit vector of `heading`. It is exact for multiples of 90 degrees.
static inline struct vec get_heading_vector(double heading)
{
    if (heading == get_direction_heading(get_nearest_direction(heading)))
        return get_direction_vector(get_nearest_direction(heading));
    return (struct vec){cos(heading * RADIANS_PER_DEGREE), sin(heading * RADIANS_PER_DEGREE)};
}

static inline double get_vector_heading(struct vec vector)
{
    return normalize_heading(atan2(vector.y, vector.x) / RADIANS_PER_DEGREE);
}

// Returns the rotation in degrees that turns an actor at `origin` from `heading` to face `target`.
static inline double get_relative_bearing(struct vec origin, double heading, struct vec target)
{
    return get_heading_difference(heading, get_vector_heading(vec_subtract(target, origin)));
}

// A point in space. `z` grows upward, in tiles.
struct vec3 {
    struct vec xy;
    double z;
};

static inline double vec3_get_distance(struct vec3 a, struct vec3 b)
{
    const struct vec offset = vec_subtract(a.xy, b.xy);
    return sqrt(vec_get_dot_product(offset, offset) + (a.z - b.z) * (a.z - b.z));
}
