// DDA ray traversal, shared by rendering, lighting, line of sight, aiming and the use key.
#pragma once

#include "game/world.h"

// The points of an actor at which others look and aim, in tiles above its feet.
constexpr double CHEST_HEIGHT = 0.48;
constexpr double HEAD_HEIGHT = 0.85;

struct ray_hit {
    bool is_found;
    double distance; // the ray's `max_distance` unless `is_found`
    struct tile_position tile_position;
    uint8_t tile;
    enum direction entry_direction; // the direction in which the ray crossed the face
    double face_offset;             // from 0 at the left edge, as viewed, to 1
    bool is_jamb;                   // the face is the side of a doorway
    bool is_plane;                  // the ray hit the floor or the ceiling, and not a face
};

static inline bool is_east_west_face(const struct ray_hit *hit)
{
    return hit->entry_direction == NORTH || hit->entry_direction == SOUTH;
}

static inline bool are_hits_on_same_face(const struct ray_hit *a, const struct ray_hit *b)
{
    return are_tile_positions_equal(a->tile_position, b->tile_position) &&
           a->entry_direction == b->entry_direction;
}

static inline bool are_hits_coplanar(const struct ray_hit *a, const struct ray_hit *b)
{
    return a->entry_direction == b->entry_direction &&
           (is_east_west_face(a) ? a->tile_position.y == b->tile_position.y
                                 : a->tile_position.x == b->tile_position.x);
}

struct ray {
    struct vec origin;
    struct vec direction; // need not be normalized; distances are multiples of its length
    double max_distance;
    // Called for each tile that the ray enters. May be nullptr.
    void (*visit_tile)(void *context, const struct ray_hit *entry);
    void *context;
    bool stops_at_bars; // true for the use key; sight and shots pass through bars
    // If `tests_heights`, floors, ceilings and steps stop the ray too. Its height at a distance is
    // `origin_z` + `slope` * distance.
    bool tests_heights;
    double origin_z, slope;
};

// Returns the first solid surface on `ray` within its `max_distance`.
struct ray_hit cast_ray(const struct world *world, const struct ray *ray);

// The component of a ray on one axis.
struct ray_axis {
    double origin;
    double inverse_direction; // 0 if the ray is parallel to the grid lines
    int step;
};

static inline struct ray_axis make_ray_axis(double origin, double direction)
{
    return (struct ray_axis){origin, direction != 0 ? 1 / direction : 0, direction < 0 ? -1 : 1};
}

// Computed from the origin for each grid line, so that rounding errors do not accumulate.
static inline double get_grid_line_distance(struct ray_axis axis, double line)
{
    return axis.inverse_direction != 0 ? (line - axis.origin) * axis.inverse_direction : HUGE_VAL;
}

static inline double get_cell_exit_distance(struct ray_axis axis, int cell)
{
    return get_grid_line_distance(axis, cell + (axis.step > 0));
}

// An iterator over the tiles that a ray enters.
struct tile_traversal {
    struct ray_axis x, y;
    struct tile_position position;
    double distance;       // at which the ray entered `position`
    double next_x, next_y; // the distances of the next grid lines
    bool is_x_step;        // the ray entered `position` along the x axis
};

static inline struct tile_traversal start_traversal(const struct ray *ray)
{
    const struct ray_axis x = make_ray_axis(ray->origin.x, ray->direction.x);
    const struct ray_axis y = make_ray_axis(ray->origin.y, ray->direction.y);
    const struct tile_position position = get_tile_position(ray->origin);
    return (struct tile_traversal){.x = x,
                                   .y = y,
                                   .position = position,
                                   .next_x = get_cell_exit_distance(x, position.x),
                                   .next_y = get_cell_exit_distance(y, position.y),
                                   .is_x_step = true};
}

static inline double get_tile_exit_distance(const struct tile_traversal *traversal)
{
    return min_double(traversal->next_x, traversal->next_y);
}

static inline void advance_traversal(struct tile_traversal *traversal)
{
    traversal->is_x_step = traversal->next_x < traversal->next_y;
    if (traversal->is_x_step) {
        traversal->distance = traversal->next_x;
        traversal->position.x += traversal->x.step;
        traversal->next_x = get_cell_exit_distance(traversal->x, traversal->position.x);
    } else {
        traversal->distance = traversal->next_y;
        traversal->position.y += traversal->y.step;
        traversal->next_y = get_cell_exit_distance(traversal->y, traversal->position.y);
    }
}

static inline enum direction get_crossing_direction(const struct ray *ray, bool is_x_step)
{
    if (is_x_step)
        return ray->direction.x < 0 ? WEST : EAST;
    return ray->direction.y < 0 ? NORTH : SOUTH;
}

// Returns the point at which `ray` enters `tile`, the current tile of `traversal`.
static inline struct ray_hit get_tile_entry(const struct ray *ray,
                                            const struct tile_traversal *traversal, uint8_t tile,
                                            uint8_t previous_tile)
{
    return (struct ray_hit){.distance = traversal->distance,
                            .tile_position = traversal->position,
                            .tile = tile,
                            .entry_direction = get_crossing_direction(ray, traversal->is_x_step),
                            .is_jamb = get_tile_shape(previous_tile) == SHAPE_DOOR};
}

// Makes `hit`, a result of get_tile_entry(), a hit on the side of its tile.
void record_tile_hit(const struct ray *ray, struct ray_hit *hit);

// Intersects `ray` with the contents of the tile of `hit`, which it leaves at `exit_distance`. Sets
// `hit->is_found` if they intersect.
void intersect_tile(const struct world *world, const struct ray *ray, struct ray_hit *hit,
                    double exit_distance);

bool has_line_of_sight(const struct world *world, struct vec3 origin, struct vec3 target);

// Returns true if the head or the chest of an actor whose feet are at `target` is visible from
// `eye`.
bool is_actor_visible_from(const struct world *world, struct vec3 eye, struct vec3 target);

static inline bool can_see_entity(const struct world *world, const struct entity *viewer,
                                  const struct entity *target)
{
    return is_actor_visible_from(world, get_eye_point(viewer), get_base_point(target));
}
