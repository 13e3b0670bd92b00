#include "game/walkability.h"

#include "game/collision.h"
#include "game/lift.h"

struct tile_rectangle {
    struct tile_position first, last; // both are included
};

static struct tile_rectangle make_tile_rectangle(struct tile_position a, struct tile_position b)
{
    return (struct tile_rectangle){{min_int(a.x, b.x), min_int(a.y, b.y)},
                                   {max_int(a.x, b.x), max_int(a.y, b.y)}};
}

struct tile_position get_actor_node(const struct world *world, const struct entity *actor)
{
    if (actor->flight_ticks > 0)
        return follow_link(world->level, actor->jump_pad);
    const struct tile_position centre_tile = get_tile_position(actor->position);
    if (actor->z <= get_floor_height(world, centre_tile) + STEP_HEIGHT ||
        actor->vertical_speed != 0)
        return centre_tile;
    struct tile_position node = centre_tile;
    double min_distance = ACTOR_RADIUS;
    for (int i = 0; i < 9; i++) {
        const struct tile_position tile = {centre_tile.x + i % 3 - 1, centre_tile.y + i / 3 - 1};
        const double distance =
            vec_get_distance(actor->position, clamp_to_tile(tile, actor->position));
        const enum tile_shape shape = get_shape_at(&world->tiles, tile);
        if (distance < min_distance && shape_is_passable(shape) && shape != SHAPE_JUMP_PAD &&
            fabs(get_floor_height(world, tile) - actor->z) <= STEP_HEIGHT) {
            min_distance = distance;
            node = tile;
        }
    }
    return node;
}

bool is_link_pending(const struct world *world, const struct entity *actor)
{
    const struct tile_position tile = get_tile_position(actor->position);
    return !are_tile_positions_equal(follow_link(world->level, tile), tile) &&
           !actor->has_teleported && actor->flight_ticks == 0 &&
           are_tile_positions_equal(get_actor_node(world, actor), tile);
}

bool must_wait_for_lift(const struct world *world, const struct entity *actor,
                        struct tile_position origin, struct tile_position target)
{
    if (get_shape_at(&world->tiles, origin) != SHAPE_LIFT &&
        get_shape_at(&world->tiles, target) != SHAPE_LIFT)
        return false;
    if (is_tile_blocking(world, target)) // a closed door, which the actor approaches to open it
        return fabs(get_floor_height(world, target) - actor->z) > STEP_HEIGHT;
    return !can_board_or_leave_lift(world, actor, target);
}

bool is_rectangle_walkable(const struct world *world, struct tile_position origin,
                           struct tile_position corner)
{
    const struct level *level = world->level;
    if (get_shape_at(&world->tiles, corner) != SHAPE_FLOOR)
        return false;
    const struct tile_rectangle rectangle = make_tile_rectangle(origin, corner);
    double min_floor = SKY_HEIGHT;
    double max_floor = 0;
    double min_ceiling = SKY_HEIGHT;
    for (struct tile_position tile = rectangle.first; tile.y <= rectangle.last.y; tile.y++) {
        for (tile.x = rectangle.first.x; tile.x <= rectangle.last.x; tile.x++) {
            if (get_shape_at(&world->tiles, tile) != SHAPE_FLOOR &&
                !are_tile_positions_equal(tile, origin))
                return false;
            if (!level->heights)
                continue;
            min_floor = min_double(min_floor, get_floor_height(world, tile));
            max_floor = max_double(max_floor, get_floor_height(world, tile));
            min_ceiling = min_double(min_ceiling, get_ceiling_height(level, tile));
        }
    }
    return max_floor - min_floor <= STEP_HEIGHT && max_floor + ACTOR_HEIGHT <= min_ceiling;
}

bool is_displacement_safe(const struct world *world, struct vec3 origin, struct vec displacement)
{
    const struct tile_position origin_tile = get_tile_position(origin.xy);
    const struct tile_rectangle rectangle =
        make_tile_rectangle(origin_tile, get_tile_position(vec_add(origin.xy, displacement)));
    for (struct tile_position tile = rectangle.first; tile.y <= rectangle.last.y; tile.y++) {
        for (tile.x = rectangle.first.x; tile.x <= rectangle.last.x; tile.x++) {
            const enum tile_shape shape = get_shape_at(&world->tiles, tile);
            const double floor_height = get_floor_height(world, tile);
            if (!shape_is_passable(shape) || floor_height > origin.z + STEP_HEIGHT)
                continue;
            if (floor_height < origin.z - STEP_HEIGHT ||
                (shape_is_hazard(shape) && !are_tile_positions_equal(tile, origin_tile)))
                return false;
        }
    }
    return true;
}
