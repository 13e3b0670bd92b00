#include "game/pathfinding.h"

#include "game/collision.h"
#include "game/door.h"
#include "game/entity.h"
#include "game/walkability.h"

constexpr double WAITING_RADIUS = 0.1; // in tiles, around the centre of the tile

static bool is_passable_for_enemies(const void *world, struct tile_position position)
{
    return is_passable_with_keys(world, position, NO_KEY) && !is_lava_tile(world, position);
}

// Returns true if the sources of `player_distance_field` are the distinct tiles of the living
// players, in slot order.
static bool are_field_sources_current(const struct world *world)
{
    const struct bfs *distance_field = &world->player_distance_field;
    int matched_count = 0;
    for (int slot = 0; slot < MAX_PLAYERS; slot++) {
        if (!is_player_alive(world, slot))
            continue;
        const struct tile_position position = get_actor_node(world, get_player_entity(world, slot));
        int source_index = 0;
        while (source_index < min_int(matched_count + 1, world->distance_field_source_count) &&
               !are_tile_positions_equal(bfs_get_position(distance_field, source_index), position))
            source_index++;
        if (source_index == min_int(matched_count + 1, world->distance_field_source_count))
            return false;
        matched_count += source_index == matched_count;
    }
    return matched_count == world->distance_field_source_count;
}

static void update_distance_field(struct world *world)
{
    struct bfs *field = &world->player_distance_field;
    if (!world->is_distance_field_stale && are_field_sources_current(world))
        return;
    bfs_clear(field);
    for (int slot = 0; slot < MAX_PLAYERS; slot++)
        if (is_player_alive(world, slot))
            bfs_add_source(field, get_actor_node(world, get_player_entity(world, slot)));
    world->distance_field_source_count = field->reached_count;
    world->is_distance_field_stale = false;
    if (!world->level->heights)
        bfs_visit_all(field, is_passable_for_enemies, world);
    for (struct tile_position position;
         bfs_visit_predecessors(field, world->level, is_passable_for_enemies, world, &position);) {
    }
}

// Returns the living actor at exactly `position`, or nullptr.
static const struct entity *find_actor_at(const struct world *world, struct vec position)
{
    for (struct entity_iterator nearby = iterate_nearby_entities(get_tile_position(position), 0);
         get_next_entity(world, &nearby);) {
        const struct entity *entity = &world->entities[nearby.index];
        if (entity->health > 0 && vec_get_distance(entity->position, position) == 0)
            return entity;
    }
    return nullptr;
}

static struct vec get_waiting_point(struct vec start, struct tile_position tile)
{
    const struct vec centre = get_tile_centre(tile);
    return vec_get_distance(start, centre) < WAITING_RADIUS ? start : centre;
}

static struct vec get_direct_waypoint(const struct world *world, struct vec start,
                                      struct vec target)
{
    const struct vec offset = vec_subtract(target, start);
    const struct vec displacement =
        vec_scale(offset, ACTOR_RADIUS / max_double(vec_get_length(offset), ACTOR_RADIUS));
    return is_lava_tile(world, get_tile_position(start)) ||
                   is_displacement_safe(world, get_point_above_floor(world, start, 0), displacement)
               ? target
               : start;
}

static bool find_step(const struct world *world, struct tile_position tile,
                      enum direction preferred_direction, enum direction *step)
{
    const struct bfs *field = &world->player_distance_field;
    return world->level->heights
               ? bfs_find_step_to_source(field, world->level, tile, preferred_direction, step)
               : bfs_find_direction_to_source(field, tile, preferred_direction, step);
}

struct vec find_waypoint_to_player(struct world *world, struct vec start, struct vec target)
{
    update_distance_field(world);
    const struct entity *actor = world->level->heights ? find_actor_at(world, start) : nullptr;
    const struct tile_position current_tile = get_tile_position(start);
    if (actor && is_link_pending(world, actor))
        return get_tile_centre(current_tile);
    // Measured between tile centres, so that the direction is constant within a tile.
    const struct vec offset =
        vec_subtract(get_tile_centre(get_tile_position(target)), get_tile_centre(current_tile));
    const enum direction x_direction = offset.x < 0 ? WEST : EAST;
    const enum direction y_direction = offset.y < 0 ? NORTH : SOUTH;
    const bool is_x_major = fabs(offset.x) > fabs(offset.y);
    enum direction first_step;
    if (!find_step(world, current_tile, is_x_major ? x_direction : y_direction, &first_step))
        return get_direct_waypoint(world, start, target);
    const struct tile_position next_tile = step_tile_position(current_tile, first_step);
    if (is_lava_tile(world, next_tile) ||
        (actor && must_wait_for_lift(world, actor, current_tile, next_tile)))
        return get_waiting_point(start, current_tile);

    // Merge two steps into one straight line if it is walkable.
    enum direction second_step;
    if (find_step(world, next_tile, first_step == x_direction ? y_direction : x_direction,
                  &second_step) &&
        get_shape_at(&world->tiles, next_tile) == SHAPE_FLOOR &&
        is_rectangle_walkable(world, current_tile, step_tile_position(next_tile, second_step)))
        return get_tile_centre(step_tile_position(next_tile, second_step));
    return get_tile_centre(next_tile);
}
