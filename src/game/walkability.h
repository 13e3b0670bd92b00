// Tests whether an actor can walk somewhere now, without falling, burning or being sent elsewhere.
#pragma once

#include "game/world.h"
#include "map/access.h"

// Returns true if an actor should enter a tile of `shape` only as a step of its route.
static inline bool shape_is_hazard(enum tile_shape shape)
{
    return shape == SHAPE_LAVA || shape == SHAPE_LIFT || shape_is_link_source(shape);
}

static inline bool is_lava_tile(const struct world *world, struct tile_position position)
{
    return get_shape_at(&world->tiles, position) == SHAPE_LAVA;
}

// Returns false if `target` is a door that is too far below the adjacent tile `origin` to be
// opened.
static inline bool can_open_if_door(const struct world *world, struct tile_position origin,
                                    struct tile_position target)
{
    return get_shape_at(&world->tiles, target) != SHAPE_DOOR ||
           can_enter_tile(world->level, origin, target);
}

// Returns the node of the tile graph at which `actor` is: the landing during a jump pad's flight,
// the ledge that supports it if its centre is over a drop, and otherwise the tile of its centre.
struct tile_position get_actor_node(const struct world *world, const struct entity *actor);

// Returns true if `actor` is on a jump pad or a teleporter that has yet to send it away.
bool is_link_pending(const struct world *world, const struct entity *actor);

// Returns true if the step of `actor` from `origin` to the adjacent tile `target`, which is an edge
// of the tile graph, must be delayed until a lift has moved.
bool must_wait_for_lift(const struct world *world, const struct entity *actor,
                        struct tile_position origin, struct tile_position target);

// Returns true if an actor in `origin` can walk along any straight line in the rectangle whose
// opposite corners are `origin` and `corner`, and meets no door and no hazard.
bool is_rectangle_walkable(const struct world *world, struct tile_position origin,
                           struct tile_position corner);

// Returns false if moving by `displacement`, or sliding along a wall instead, could take an actor
// whose feet are at `origin` over a ledge or into another tile that is a hazard.
bool is_displacement_safe(const struct world *world, struct vec3 origin, struct vec displacement);
