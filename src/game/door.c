#include "game/door.h"

#include <stdlib.h>

#include "base/memory.h"
#include "game/entity.h"

void add_door(struct world *world, const struct placement *placement)
{
    world->doors = grow_array(world->doors, world->door_count, sizeof *world->doors);
    world->doors[world->door_count++] = (struct door){
        .tile_position = placement->position,
        .key =
            get_game_mode(world)->has_locks ? entity_kinds[placement->definition.kind].key : NO_KEY,
        .trigger_id = placement->definition.trigger_id,
        .is_east_west = door_has_jambs(&world->tiles, placement->position, EAST)};
}

static int compare_position_to_door(const void *position, const void *door)
{
    return compare_tile_positions(*(const struct tile_position *)position,
                                  ((const struct door *)door)->tile_position);
}

static struct door *find_door(const struct world *world, struct tile_position position)
{
    return bsearch(&position, world->doors, (size_t)world->door_count, sizeof *world->doors,
                   compare_position_to_door);
}

const struct door *get_door_at(const struct world *world, struct tile_position position)
{
    return find_door(world, position);
}

static bool can_open_door(const struct world *world, const struct door *door, unsigned keys)
{
    return !(door->key & ~keys) && !is_closed_gate(world, door);
}

bool is_passable_with_keys(const struct world *world, struct tile_position position, unsigned keys)
{
    const enum tile_shape shape = get_shape_at(&world->tiles, position);
    return shape_is_floor(shape) ||
           (shape == SHAPE_DOOR && can_open_door(world, get_door_at(world, position), keys));
}

bool open_door(struct world *world, struct tile_position position, const struct entity *opener,
               unsigned keys)
{
    struct door *door = find_door(world, position);
    if (!can_open_door(world, door, keys))
        return false;
    if (door->key)
        world->is_distance_field_stale = true;
    if (door->open_ticks_remaining == 0)
        emit_entity_event(world, EVENT_DOOR, opener, nullptr);
    door->key = NO_KEY;
    door->open_ticks_remaining = DOOR_HOLD_TICKS;
    return true;
}

void update_doors(struct world *world)
{
    for (int i = 0; i < world->door_count; i++) {
        struct door *door = &world->doors[i];
        // An activated gate stays open.
        if (get_trigger_bit(door->trigger_id) & world->active_triggers)
            door->open_ticks_remaining = DOOR_HOLD_TICKS;
        if (door->open_ticks_remaining == 0 && door->open_progress == 0)
            continue;
        if (door->open_ticks_remaining <= 1 &&
            find_actor_in_tile(world, door->tile_position) != NO_INDEX)
            door->open_ticks_remaining = TICK_RATE;
        door->open_progress = door->open_ticks_remaining > 0
                                  ? min_int(door->open_progress + 1, DOOR_SLIDE_TICKS)
                                  : door->open_progress - 1;
        door->open_ticks_remaining -= door->open_ticks_remaining > 0;
    }
}
