#include "game/raycast.h"

#include "game/door.h"
#include "game/pushwall.h"

// Returns the offset of `hit`, from 0 to 1, along a face that starts at `corner`.
static double get_face_offset(const struct ray *ray, const struct ray_hit *hit, struct vec corner)
{
    const struct vec point =
        vec_subtract(vec_add(ray->origin, vec_scale(ray->direction, hit->distance)), corner);
    return clamp_double(is_east_west_face(hit) ? point.x : point.y, 0, 1);
}

static void record_hit(const struct ray *ray, struct ray_hit *hit, struct vec corner)
{
    const double offset = get_face_offset(ray, hit, corner);
    hit->face_offset =
        hit->entry_direction == EAST || hit->entry_direction == NORTH ? offset : 1 - offset;
    hit->is_found = true;
}

void record_tile_hit(const struct ray *ray, struct ray_hit *hit)
{
    record_hit(ray, hit, (struct vec){hit->tile_position.x, hit->tile_position.y});
}

// The door panel is in the middle of its tile, and slides toward higher x or y.
static void intersect_door(const struct world *world, const struct ray *ray, struct ray_hit *hit,
                           double exit_distance)
{
    const struct door *door = get_door_at(world, hit->tile_position);
    const struct vec centre = get_tile_centre(hit->tile_position);
    struct ray_hit panel_hit = *hit;
    panel_hit.entry_direction = get_crossing_direction(ray, !door->is_east_west);
    panel_hit.distance =
        door->is_east_west
            ? get_grid_line_distance(make_ray_axis(ray->origin.y, ray->direction.y), centre.y)
            : get_grid_line_distance(make_ray_axis(ray->origin.x, ray->direction.x), centre.x);
    if (panel_hit.distance < hit->distance || panel_hit.distance > exit_distance ||
        door->open_progress == DOOR_SLIDE_TICKS)
        return;
    panel_hit.face_offset =
        get_face_offset(ray, &panel_hit, (struct vec){hit->tile_position.x, hit->tile_position.y}) -
        door_get_open_fraction(door);
    panel_hit.is_found = panel_hit.face_offset >= 0;
    panel_hit.is_jamb = false;
    if (panel_hit.is_found)
        *hit = panel_hit;
}

// Sets `*entry_distance`, and reduces `*exit_distance`, to the interval in which the ray is between
// `slab_min` and `slab_min + 1`.
static void clip_to_slab(struct ray_axis axis, double slab_min, double *entry_distance,
                         double *exit_distance)
{
    if (axis.inverse_direction == 0) {
        *entry_distance =
            axis.origin >= slab_min && axis.origin <= slab_min + 1 ? -HUGE_VAL : HUGE_VAL;
        return;
    }
    *entry_distance = get_grid_line_distance(axis, slab_min + (axis.step < 0));
    *exit_distance = fmin(*exit_distance, get_grid_line_distance(axis, slab_min + (axis.step > 0)));
}

static void intersect_pushwall(const struct world *world, const struct ray *ray,
                               struct ray_hit *hit, double exit_distance)
{
    struct vec corner;
    if (!find_pushwall_corner(world, hit->tile_position, &corner))
        return;
    struct vec entry_distances;
    double max_distance = exit_distance;
    clip_to_slab(make_ray_axis(ray->origin.x, ray->direction.x), corner.x, &entry_distances.x,
                 &max_distance);
    clip_to_slab(make_ray_axis(ray->origin.y, ray->direction.y), corner.y, &entry_distances.y,
                 &max_distance);
    const double distance = fmax(entry_distances.x, entry_distances.y);
    if (distance < 0 || distance > max_distance)
        return;
    hit->distance = distance;
    hit->entry_direction = get_crossing_direction(ray, entry_distances.x > entry_distances.y);
    record_hit(ray, hit, corner);
}

void intersect_tile(const struct world *world, const struct ray *ray, struct ray_hit *hit,
                    double exit_distance)
{
    if (get_tile_shape(hit->tile) == SHAPE_DOOR)
        intersect_door(world, ray, hit, exit_distance);
    else if (get_tile_shape(hit->tile) == SHAPE_MOVING_PUSHWALL)
        intersect_pushwall(world, ray, hit, exit_distance);
    else
        record_tile_hit(ray, hit);
}

// Intersects `ray` with the steps, floor and ceiling of the tile of `hit`, which it leaves at
// `exit_distance`. Updates `hit` if that intersection is its nearest.
static void intersect_heights(const struct world *world, const struct ray *ray, struct ray_hit *hit,
                              double entry_distance, double exit_distance)
{
    const double floor_z = get_floor_height(world, hit->tile_position);
    const double ceiling_z = get_ceiling_height(world->level, hit->tile_position);
    const double entry_z = ray->origin_z + ray->slope * entry_distance;
    const bool hits_step = entry_z < floor_z || entry_z > ceiling_z;
    if (!hits_step && ray->slope == 0)
        return;
    const double distance =
        hits_step ? entry_distance
                  : ((ray->slope < 0 ? floor_z : ceiling_z) - ray->origin_z) / ray->slope;
    if (distance > exit_distance || (hit->is_found && hit->distance <= distance))
        return;
    hit->distance = distance;
    hit->is_plane = !hits_step;
    record_tile_hit(ray, hit);
}

struct ray_hit cast_ray(const struct world *world, const struct ray *ray)
{
    uint8_t previous_tile = SHAPE_FLOOR;
    const bool tests_heights = ray->tests_heights && world->level->heights;
    for (struct tile_traversal traversal = start_traversal(ray);
         traversal.distance <= ray->max_distance; advance_traversal(&traversal)) {
        const uint8_t tile = get_tile_at(&world->tiles, traversal.position);
        struct ray_hit hit = get_tile_entry(ray, &traversal, tile, previous_tile);
        if (ray->visit_tile)
            ray->visit_tile(ray->context, &hit);
        const double exit_distance = get_tile_exit_distance(&traversal);
        if (!shape_is_open(get_tile_shape(tile)) && (ray->stops_at_bars || !tile_is_barred(tile)))
            intersect_tile(world, ray, &hit, exit_distance);
        if (tests_heights)
            intersect_heights(world, ray, &hit, traversal.distance, exit_distance);
        if (hit.is_found && hit.distance <= ray->max_distance)
            return hit;
        previous_tile = tile;
    }
    return (struct ray_hit){.distance = ray->max_distance};
}

bool has_line_of_sight(const struct world *world, struct vec3 origin, struct vec3 target)
{
    return !cast_ray(world, &(struct ray){.origin = origin.xy,
                                          .direction = vec_subtract(target.xy, origin.xy),
                                          .max_distance = 1,
                                          .tests_heights = true,
                                          .origin_z = origin.z,
                                          .slope = target.z - origin.z})
                .is_found;
}

bool is_actor_visible_from(const struct world *world, struct vec3 eye, struct vec3 target)
{
    return has_line_of_sight(world, eye, (struct vec3){target.xy, target.z + CHEST_HEIGHT}) ||
           (world->level->heights &&
            has_line_of_sight(world, eye, (struct vec3){target.xy, target.z + HEAD_HEIGHT}));
}
