#include "game/collision.h"

#include "base/memory.h"
#include "game/damage.h"
#include "game/door.h"
#include "game/entity.h"

constexpr int MAX_RESOLUTION_PASSES = 4;

// The vertical state of an actor during one move.
struct mover {
    const struct entity *actor;
    double z;
    double max_floor;       // the highest floor that it can move onto
    bool tolerates_overlap; // with an actor that it already overlaps, if it comes no nearer
};

// Moves `*point` to at least `radius` from `centre`. Returns true if it moved.
static bool push_out_of_circle(struct vec *point, struct vec centre, double radius)
{
    const struct vec offset = vec_subtract(*point, centre);
    const double squared_distance = vec_get_dot_product(offset, offset);
    if (squared_distance >= (radius - CONTACT_EPSILON / 2) * (radius - CONTACT_EPSILON / 2))
        return false;
    const struct vec corrected_offset = squared_distance > 0
                                            ? vec_scale(offset, radius / sqrt(squared_distance))
                                            : (struct vec){radius, 0};
    *point = vec_add(centre, corrected_offset);
    return true;
}

bool is_tile_blocking(const struct world *world, struct tile_position tile)
{
    const enum tile_shape shape = get_shape_at(&world->tiles, tile);
    return shape == SHAPE_DOOR ? !door_is_passable(get_door_at(world, tile))
                               : !shape_is_floor(shape);
}

struct vertical_span get_vertical_span(const struct world *world, struct vec position)
{
    struct vertical_span span = {0, SKY_HEIGHT};
    for (int y = floor_to_int(position.y - ACTOR_RADIUS); y < position.y + ACTOR_RADIUS; y++) {
        for (int x = floor_to_int(position.x - ACTOR_RADIUS); x < position.x + ACTOR_RADIUS; x++) {
            const struct tile_position tile = {x, y};
            const enum tile_shape shape = get_shape_at(&world->tiles, tile);
            if ((shape_is_open(shape) || shape == SHAPE_DOOR) && overlaps_tile(position, tile)) {
                span.floor = max_double(span.floor, get_floor_height(world, tile));
                span.ceiling = min_double(span.ceiling, get_ceiling_height(world->level, tile));
            }
        }
    }
    return span;
}

static struct mover make_mover(const struct world *world, const struct entity *actor)
{
    if (!world->level->heights)
        return (struct mover){.actor = actor};
    const double max_floor =
        min_double(actor->z + (is_grounded(actor) ? STEP_HEIGHT : 0),
                   get_vertical_span(world, actor->position).ceiling - ACTOR_HEIGHT);
    return (struct mover){actor, actor->z, max_double(max_floor, actor->z), true};
}

static bool is_blocked_by_heights(const struct world *world, const struct mover *mover,
                                  struct tile_position tile)
{
    if (!world->level->heights)
        return false;
    const double floor_z = get_floor_height(world, tile);
    return floor_z > mover->max_floor + HEIGHT_EPSILON ||
           max_double(floor_z, mover->z) + ACTOR_HEIGHT >
               get_ceiling_height(world->level, tile) + HEIGHT_EPSILON;
}

bool can_actor_enter_tile(const struct world *world, const struct entity *actor,
                          struct tile_position tile)
{
    const struct mover mover = make_mover(world, actor);
    return !is_tile_blocking(world, tile) && !is_blocked_by_heights(world, &mover, tile);
}

static bool push_out_of_tiles(const struct world *world, const struct mover *mover,
                              struct vec *point)
{
    // Edge neighbours precede corners, so that an actor does not stop at the seam of two walls.
    static const struct tile_position neighbour_offsets[] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                                             {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    const struct tile_position current_tile = get_tile_position(*point);
    bool was_moved = false;
    for (int i = 0; i < COUNT_OF(neighbour_offsets); i++) {
        const struct tile_position tile = {current_tile.x + neighbour_offsets[i].x,
                                           current_tile.y + neighbour_offsets[i].y};
        const bool has_blocking_heights = is_blocked_by_heights(world, mover, tile);
        if (!has_blocking_heights && !is_tile_blocking(world, tile))
            continue;
        if (!has_blocking_heights && get_shape_at(&world->tiles, tile) == SHAPE_OBSTACLE)
            was_moved |=
                push_out_of_circle(point, get_tile_centre(tile), ACTOR_RADIUS + OBSTACLE_RADIUS);
        else
            was_moved |= push_out_of_circle(point, clamp_to_tile(tile, *point), ACTOR_RADIUS);
    }
    return was_moved;
}

static bool push_out_of_actors(const struct world *world, const struct mover *mover,
                               struct vec *point)
{
    const struct entity *actor = mover->actor;
    bool was_moved = false;
    for (struct entity_iterator entity_iterator =
             iterate_nearby_entities(get_tile_position(*point), 1);
         get_next_entity(world, &entity_iterator);) {
        const struct entity *other = &world->entities[entity_iterator.index];
        // Teammates do not collide, so that one cannot block a doorway.
        const bool are_teammates = has_role(actor->kind, ROLE_PLAYER) &&
                                   !is_hostile_to(world, get_participant(actor), other);
        if (other == actor || other->health == 0 || are_teammates ||
            fabs(other->z - mover->z) >= ACTOR_HEIGHT)
            continue;
        const double distance = mover->tolerates_overlap
                                    ? vec_get_distance(actor->position, other->position)
                                    : HUGE_VAL;
        was_moved |= push_out_of_circle(
            point, other->position,
            distance < 2 * ACTOR_RADIUS - CONTACT_EPSILON ? distance : 2 * ACTOR_RADIUS);
    }
    return was_moved;
}

// Moves `*point` out of tiles and actors. Returns false if it still collides after
// MAX_RESOLUTION_PASSES.
static bool resolve_collisions(const struct world *world, const struct mover *mover,
                               struct vec *point)
{
    for (int pass = 0;
         pass < MAX_RESOLUTION_PASSES && !is_tile_blocking(world, get_tile_position(*point)) &&
         !is_blocked_by_heights(world, mover, get_tile_position(*point));
         pass++) {
        const bool overlaps_actor = push_out_of_actors(world, mover, point);
        if (!push_out_of_tiles(world, mover, point) && !overlaps_actor)
            return true;
    }
    return false;
}

static bool try_move_to(struct world *world, struct entity *actor, const struct mover *mover,
                        struct vec position)
{
    if (!resolve_collisions(world, mover, &position))
        return false;
    if (world->level->heights) {
        const struct vertical_span span = get_vertical_span(world, position);
        const double z = max_double(mover->z, span.floor);
        if (z + ACTOR_HEIGHT > span.ceiling + HEIGHT_EPSILON)
            return false;
        actor->z = z;
    }
    move_entity(world, actor, position);
    return true;
}

bool try_place_actor(struct world *world, struct entity *actor, struct vec position)
{
    const double z = get_floor_height(world, get_tile_position(position));
    if (!try_move_to(world, actor, &(struct mover){actor, z, z + STEP_HEIGHT, false}, position))
        return false;
    actor->vertical_speed = 0;
    actor->flight_ticks = 0;
    actor->has_teleported = false;
    return true;
}

double move_actor(struct world *world, struct entity *actor, struct vec displacement)
{
    const struct vec start = actor->position;
    const struct mover mover = make_mover(world, actor);
    const struct vec target = vec_add(start, displacement);
    // If a step would raise the actor into a ceiling, the actor slides along that step.
    if (actor->flight_ticks == 0 && !try_move_to(world, actor, &mover, target) &&
        mover.max_floor > mover.z)
        try_move_to(world, actor, &(struct mover){actor, mover.z, mover.z, true}, target);
    return vec_get_distance(start, actor->position);
}

// The point is kept off the edges of its tile, where there is no direction to push it in.
void force_move_actor(struct world *world, struct entity *actor, struct vec3 target)
{
    const struct tile_position tile = get_tile_position(target.xy);
    const double z =
        max_double(get_floor_height(world, tile),
                   min_double(target.z, get_ceiling_height(world->level, tile) - ACTOR_HEIGHT));
    struct vec position = {
        clamp_double(target.xy.x, tile.x + CONTACT_EPSILON, tile.x + 1 - CONTACT_EPSILON),
        clamp_double(target.xy.y, tile.y + CONTACT_EPSILON, tile.y + 1 - CONTACT_EPSILON)};
    int pass = 0;
    while (pass < MAX_RESOLUTION_PASSES &&
           push_out_of_tiles(world, &(struct mover){actor, z, z, false}, &position))
        pass++;
    const bool is_clear =
        pass < MAX_RESOLUTION_PASSES && are_tile_positions_equal(get_tile_position(position), tile);
    move_entity(world, actor, is_clear ? position : get_tile_centre(tile));
    actor->z = z;
}
