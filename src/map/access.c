#include "map/access.h"

bool can_use_tile(const struct level *level, struct tile_position origin,
                  struct tile_position target)
{
    const struct tile_heights origin_heights = get_tile_heights(level, origin);
    const int target_units = get_tile_heights(level, target).floor;
    const int nearest_units =
        clamp_int(target_units, origin_heights.floor, origin_heights.raised_floor);
    return fabs((target_units - nearest_units) * HEIGHT_UNIT) <= STEP_HEIGHT ||
           get_shape_at(&level->tiles, target) == SHAPE_SWITCH;
}

// A gate is opened by its trigger instead.
static bool is_opened_by_use(const struct level *level, struct tile_position position)
{
    const enum tile_shape shape = get_shape_at(&level->tiles, position);
    const struct placement *door =
        shape == SHAPE_DOOR ? find_placement_at(level, position) : nullptr;
    return shape == SHAPE_PUSHWALL || (door && door->definition.kind != KIND_GATE);
}

bool can_enter_tile(const struct level *level, struct tile_position origin,
                    struct tile_position target)
{
    return can_step_between(level, origin, target) &&
           (!is_opened_by_use(level, target) || can_use_tile(level, origin, target));
}

int get_access_tiles(const struct level *level, const struct placement *placement,
                     struct tile_position positions[DIRECTION_COUNT])
{
    const enum entity_role role = entity_kinds[placement->definition.kind].role;
    if (role != ROLE_EXIT && role != ROLE_SWITCH) {
        positions[0] = placement->position;
        return 1;
    }
    int count = 0;
    for (enum direction side = 0; side < DIRECTION_COUNT; side++) {
        const struct tile_position neighbour = step_tile_position(placement->position, side);
        if (can_use_tile(level, neighbour, placement->position))
            positions[count++] = neighbour;
    }
    return count;
}
