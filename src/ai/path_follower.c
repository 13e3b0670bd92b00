#include "ai/path_follower.h"

#include "ai/gaze.h"
#include "ai/movement.h"
#include "game/collision.h"
#include "game/door.h"
#include "game/player.h"
#include "game/walkability.h"

// In steps along the route.
constexpr int LOOK_AHEAD_STEPS = 5;
constexpr int MAX_SHORTCUT_STEPS = 3;
constexpr int LIFT_AHEAD_STEPS = 2; // the gaze is chosen for a lift this near
constexpr int USE_AHEAD_STEPS = 2;  // the actor faces a door this near, even around a corner

// In tiles.
constexpr double WALL_AVOIDANCE_OFFSET = 0.4; // of a waypoint from the centre of its tile
constexpr double EDGE_ON_DOOR_OFFSET = 0.1;
constexpr double STOP_RADIUS = 0.08;
constexpr double MIN_LOOK_DISTANCE = 0.7;
constexpr double VIEWPOINT_LEAD = 1.5; // the gaze is chosen for a point this far ahead

constexpr int SEGMENT_LIFETIME_TICKS = 20; // doors and lifts change the segment within a tile
constexpr int BLOCKED_TIMEOUT_TICKS = 6;
constexpr int CENTRING_TICKS = 12;
constexpr double TURN_EASING_TICKS = 5.0;      // each tick turns by the bearing divided by this
constexpr double SEARCH_BEARING_DEGREES = 3.0; // with no goal, the actor turns slowly
constexpr double MIN_SPEED_FACTOR = 0.45;      // for a walk opposite to the heading

constexpr struct tile_position NO_NODE = {-1, -1};

void path_follower_init(struct path_follower *follower, const struct world *world,
                        size_t max_tile_count)
{
    *follower = (struct path_follower){};
    route_search_init(&follower->search, world, max_tile_count);
}

void path_follower_free(struct path_follower *follower)
{
    route_search_free(&follower->search);
}

void path_follower_set_goal(struct path_follower *follower, const struct world *world,
                            const struct entity *actor, struct goal goal, int max_lava_count)
{
    struct route_search *search = &follower->search;
    const struct tile_position node = get_actor_node(world, actor);
    route_search_start(search, goal.tile, TO_SOURCE, max_lava_count);
    follower->goal = goal;
    follower->has_goal = route_search_extend_to(search, world, node);
    follower->segment.node = NO_NODE;
    // The search also covers the tiles to which a waypoint's offset or a dodge can take the actor.
    const int node_rank = route_search_get_rank(search, node);
    for (struct tile_position tile = node; search->bfs.visited_count < search->bfs.reached_count &&
                                           route_search_get_rank(search, tile) <= node_rank;)
        route_search_visit_next(search, world, &tile);
}

void path_follower_leave_hazard(struct path_follower *follower, const struct world *world,
                                const struct entity *actor)
{
    follower->has_goal = false;
    if (!is_in_transit(world, actor))
        return;
    route_search_start(&follower->search, get_actor_node(world, actor), FROM_SOURCE, INT32_MAX);
    for (struct tile_position tile; route_search_visit_next(&follower->search, world, &tile);) {
        if (!shape_is_hazard(get_shape_at(&world->tiles, tile))) {
            path_follower_set_goal(follower, world, actor, make_goal(get_tile_centre(tile)),
                                   INT32_MAX);
            return;
        }
    }
}

bool path_follower_is_off_path(const struct path_follower *follower, const struct world *world,
                               const struct entity *actor)
{
    return follower->has_goal &&
           !bfs_has_reached(&follower->search.bfs, get_actor_node(world, actor)) &&
           !is_link_pending(world, actor);
}

bool is_in_transit(const struct world *world, const struct entity *actor)
{
    return shape_is_hazard(get_shape_at(&world->tiles, get_actor_node(world, actor)));
}

// Returns the sum of the unit vectors from `tile` to those of its neighbours to which an actor can
// walk straight from `origin`. It points away from walls, ledges and hazards.
static struct vec get_open_direction(const struct world *world, struct tile_position origin,
                                     struct tile_position tile)
{
    struct vec sum = {0, 0};
    for (enum direction side = 0; side < DIRECTION_COUNT; side++) {
        const struct tile_position neighbour = step_tile_position(tile, side);
        if (world->level->heights ? is_rectangle_walkable(world, origin, neighbour)
                                  : get_shape_at(&world->tiles, neighbour) == SHAPE_FLOOR)
            sum = vec_add(sum, get_direction_vector(side));
    }
    return sum;
}

// Returns the cost of a step to `tile` among those that are equally near to the goal.
static double get_tie_cost(const struct path_follower *follower, const struct world *world,
                           struct tile_position tile)
{
    return vec_get_length(get_open_direction(world, tile, tile)) +
           vec_get_distance(get_tile_centre(tile), get_tile_centre(follower->goal.tile)) / 2;
}

// Returns the tile that the route enters from `node`, or `node` if the route ends there.
static struct tile_position find_next_tile(const struct path_follower *follower,
                                           const struct world *world, struct tile_position node)
{
    struct tile_position next_tile = node;
    int min_rank = route_search_get_rank(&follower->search, node);
    for (enum direction side = 0; side < DIRECTION_COUNT; side++) {
        const struct tile_position tile = step_tile_position(node, side);
        const int rank = route_search_get_rank(&follower->search, follow_link(world->level, tile));
        if (rank > min_rank || !can_step_between(world->level, node, tile) ||
            !can_open_if_door(world, node, tile))
            continue;
        if (rank < min_rank ||
            (!are_tile_positions_equal(next_tile, node) &&
             get_tie_cost(follower, world, tile) < get_tie_cost(follower, world, next_tile))) {
            min_rank = rank;
            next_tile = tile;
        }
    }
    return next_tile;
}

// Returns the point in `tile` to walk to from `node`.
static struct vec get_route_point(const struct path_follower *follower, const struct world *world,
                                  struct tile_position node, struct tile_position tile)
{
    const struct vec centre = get_tile_centre(tile);
    // The use key misses a door's panel that is seen exactly edge-on.
    if (get_shape_at(&world->tiles, tile) == SHAPE_DOOR &&
        get_door_at(world, tile)->is_east_west == (tile.y == node.y) &&
        !are_tile_positions_equal(tile, node))
        return vec_add(centre, (struct vec){EDGE_ON_DOOR_OFFSET, EDGE_ON_DOOR_OFFSET});
    if (are_tile_positions_equal(tile, follower->goal.tile) ||
        !is_rectangle_walkable(world, node, tile))
        return centre;
    return vec_add(centre, vec_scale(get_open_direction(world, node, tile), WALL_AVOIDANCE_OFFSET));
}

static bool is_closed_door(const struct world *world, struct tile_position tile)
{
    return get_shape_at(&world->tiles, tile) == SHAPE_DOOR &&
           get_door_at(world, tile)->open_ticks_remaining == 0;
}

// Returns true if `goal` is a tile that is used and not entered.
static bool is_use_goal(const struct goal *goal)
{
    return !are_tile_positions_equal(get_tile_position(goal->point), goal->tile);
}

static struct route_segment find_segment(const struct path_follower *follower,
                                         const struct world *world, struct tile_position node)
{
    const struct goal *goal = &follower->goal;
    struct route_segment segment = {.node = node, .next_tile = node, .lift_tile = NO_NODE};
    struct tile_position waypoint_tile = node;
    struct tile_position tile = node;
    bool is_line_walkable = true; // from `node` to `tile`
    for (int step = 1; step <= LOOK_AHEAD_STEPS && !segment.must_face_look_point; step++) {
        const struct tile_position previous_tile = tile;
        const bool is_in_use_range = step <= USE_AHEAD_STEPS || is_line_walkable;
        tile = find_next_tile(follower, world, previous_tile);
        if (are_tile_positions_equal(tile, previous_tile)) {
            segment.look_point = goal->point;
            segment.must_face_look_point = is_in_use_range && is_use_goal(goal);
            break;
        }
        if (step == 1)
            segment.next_tile = tile;
        is_line_walkable = is_line_walkable && step <= MAX_SHORTCUT_STEPS &&
                           is_rectangle_walkable(world, node, tile);
        if (step == 1 || is_line_walkable)
            waypoint_tile = tile;
        segment.look_point = get_tile_centre(tile);
        if (step <= LIFT_AHEAD_STEPS && get_shape_at(&world->tiles, tile) == SHAPE_LIFT)
            segment.lift_tile = tile;
        segment.must_face_look_point = is_in_use_range && is_closed_door(world, tile);
        if (shape_is_link_source(get_shape_at(&world->tiles, tile)))
            break;
    }
    segment.waypoint = are_tile_positions_equal(waypoint_tile, node) && !is_use_goal(goal)
                           ? goal->point
                           : get_route_point(follower, world, node, waypoint_tile);
    return segment;
}

// An actor that overhangs a drop on its route is already in the lower tile.
static struct tile_position find_route_node(const struct path_follower *follower,
                                            const struct world *world, const struct entity *actor)
{
    const struct tile_position node = get_actor_node(world, actor);
    const struct tile_position centre_tile = get_tile_position(actor->position);
    return actor->flight_ticks == 0 &&
                   get_shape_at(&world->tiles, centre_tile) != SHAPE_TELEPORTER &&
                   route_search_get_rank(&follower->search, centre_tile) <
                       route_search_get_rank(&follower->search, node)
               ? centre_tile
               : node;
}

static struct vec find_waypoint(struct path_follower *follower, const struct world *world,
                                const struct entity *actor)
{
    const struct tile_position node = find_route_node(follower, world, actor);
    const struct route_segment *segment = &follower->segment;
    if (is_link_pending(world, actor))
        return get_tile_centre(node);
    if (!follower->has_goal || !bfs_has_reached(&follower->search.bfs, node))
        return actor->position;
    if (!are_tile_positions_equal(node, segment->node) ||
        world->tick >= follower->next_segment_tick) {
        follower->segment = find_segment(follower, world, node);
        follower->next_segment_tick = world->tick + SEGMENT_LIFETIME_TICKS;
        follower->is_gaze_stale = true;
    }
    // A falling actor lands in its tile, so that it passes over no part of the route.
    if (world->tick < follower->centring_end_tick || actor->vertical_speed != 0 ||
        must_wait_for_lift(world, actor, node, segment->next_tile))
        return get_tile_centre(node);
    // A corner between a step and a low ceiling can block a walk, but not one between two centres.
    const bool is_blocked = world->level->heights && actor->flight_ticks == 0 &&
                            actor->walk_ticks == 0 && !is_tile_blocking(world, segment->next_tile);
    follower->blocked_ticks = is_blocked ? follower->blocked_ticks + 1 : 0;
    if (follower->blocked_ticks > BLOCKED_TIMEOUT_TICKS) {
        follower->blocked_ticks = 0;
        follower->centring_end_tick = world->tick + CENTRING_TICKS;
    }
    return segment->waypoint;
}

struct vec path_follower_get_velocity(struct path_follower *follower, const struct world *world,
                                      const struct entity *actor)
{
    const struct vec offset = vec_subtract(find_waypoint(follower, world, actor), actor->position);
    const double distance = vec_get_length(offset);
    return vec_scale(offset, distance < STOP_RADIUS ? 0 : 1 / distance);
}

// Returns where `actor` will be when it has had time to turn.
static struct vec predict_viewpoint(const struct route_segment *segment, const struct world *world,
                                    const struct entity *actor, struct vec velocity)
{
    const double lead =
        min_double(VIEWPOINT_LEAD, vec_get_distance(actor->position, segment->waypoint));
    const struct vec point = tile_grid_contains(&world->tiles, segment->lift_tile)
                                 ? get_tile_centre(segment->lift_tile)
                                 : vec_add(actor->position, vec_scale(velocity, lead));
    return can_actor_enter_tile(world, actor, get_tile_position(point)) ? point : actor->position;
}

// Returns the angle from the heading of `actor` to the heading in which it should look.
static double get_gaze_bearing(struct path_follower *follower, const struct world *world,
                               const struct entity *actor, struct vec velocity)
{
    const struct route_segment *segment = &follower->segment;
    const struct vec offset = vec_subtract(segment->look_point, actor->position);
    if (!follower->has_goal)
        return SEARCH_BEARING_DEGREES;
    if (segment->must_face_look_point)
        return get_heading_difference(actor->heading, get_vector_heading(offset));
    if (follower->is_gaze_stale) {
        const double route_heading = vec_get_length(offset) > MIN_LOOK_DISTANCE
                                         ? get_vector_heading(offset)
                                         : actor->heading;
        follower->gaze_heading =
            route_heading + select_gaze_offset(world, actor,
                                               predict_viewpoint(segment, world, actor, velocity),
                                               route_heading);
        follower->is_gaze_stale = false;
    }
    return get_heading_difference(actor->heading, follower->gaze_heading);
}

static bool should_use(const struct path_follower *follower, const struct world *world,
                       const struct entity *actor)
{
    if (!follower->has_goal || !follower->segment.must_face_look_point)
        return false;
    const struct ray_hit target = find_use_target(world, actor);
    return target.is_found &&
           are_tile_positions_equal(target.tile_position,
                                    get_tile_position(follower->segment.look_point));
}

struct command path_follower_get_command(struct path_follower *follower, const struct world *world,
                                         const struct entity *actor)
{
    const struct vec velocity = path_follower_get_velocity(follower, world, actor);
    const double bearing = get_gaze_bearing(follower, world, actor, velocity);
    struct command command = {
        .turn = (int16_t)(fabs(bearing) < 1 ? 0
                                            : clamp_int(encode_turn(bearing / TURN_EASING_TICKS),
                                                        -TURN_PER_TICK, TURN_PER_TICK)),
        .should_use = should_use(follower, world, actor)};
    const struct vec movement =
        compute_movement(actor->heading + (double)command.turn / TURN_UNITS_PER_DEGREE, velocity);
    const double speed_factor =
        is_in_transit(world, actor)
            ? 1
            : clamp_double(MIN_SPEED_FACTOR + movement.x, MIN_SPEED_FACTOR, 1);
    set_command_movement(&command, vec_scale(movement, speed_factor));
    return command;
}
