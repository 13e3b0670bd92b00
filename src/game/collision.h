// Horizontal movement of all actors: a cylinder that slides along tiles and other actors, and
// climbs steps.
#pragma once

#include "game/world.h"

constexpr double ACTOR_RADIUS = 0.35;
constexpr double OBSTACLE_RADIUS = 0.4;
constexpr double CONTACT_EPSILON = 1e-4; // in tiles; a smaller overlap is not a collision

constexpr double HEIGHT_EPSILON = 1e-9;

struct vertical_span {
    double floor, ceiling;
};

// Returns true if an actor at `position` overlaps `tile`.
static inline bool overlaps_tile(struct vec position, struct tile_position tile)
{
    const struct vec offset = vec_subtract(position, clamp_to_tile(tile, position));
    return vec_get_dot_product(offset, offset) <
           (ACTOR_RADIUS - CONTACT_EPSILON) * (ACTOR_RADIUS - CONTACT_EPSILON);
}

// Returns the highest floor and the lowest ceiling that an actor at `position` overlaps.
struct vertical_span get_vertical_span(const struct world *world, struct vec position);

static inline bool is_grounded(const struct entity *actor)
{
    return actor->vertical_speed == 0 && actor->flight_ticks == 0;
}

// Returns true if `actor` is on the floor of the tile that contains its centre.
static inline bool is_standing_on_tile(const struct world *world, const struct entity *actor)
{
    return is_grounded(actor) &&
           actor->z <= get_floor_height(world, get_tile_position(actor->position)) + HEIGHT_EPSILON;
}

// Returns true if `actor` can move onto `tile` from its present height, with lifts where they are.
bool can_actor_enter_tile(const struct world *world, const struct entity *actor,
                          struct tile_position tile);

// Returns true unless `tile` is floor or a passable door.
bool is_tile_blocking(const struct world *world, struct tile_position tile);

// Moves `actor` by `displacement`, whose length must be well below ACTOR_RADIUS, and resolves
// collisions. Returns the distance moved, in tiles.
double move_actor(struct world *world, struct entity *actor, struct vec displacement);

// Sets `actor` on the floor at `position`, or at an adjacent position without a collision. Returns
// false, and does not move `actor`, if there is none.
bool try_place_actor(struct world *world, struct entity *actor, struct vec position);

// Moves `actor` to `target`, within the floor and ceiling of its tile and clear of the adjacent
// tiles. Other actors do not block it.
void force_move_actor(struct world *world, struct entity *actor, struct vec3 target);
