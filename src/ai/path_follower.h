// Steering along a route of the tile graph, for bots and the autopilot.
#pragma once

#include "ai/route_search.h"

// A point to walk to. For a tile that is used and not entered, such as a switch, `point` is its
// centre and `tile` is the adjacent tile from which to use it.
struct goal {
    struct tile_position tile;
    struct vec point;
};

static inline struct goal make_goal(struct vec point)
{
    return (struct goal){get_tile_position(point), point};
}

// The next few steps of a route.
struct route_segment {
    struct tile_position node, next_tile; // they are equal at the goal
    struct vec waypoint;                  // the line to it from anywhere in `node` is walkable
    struct tile_position lift_tile; // of a lift that the route boards soon; out of bounds if none
    struct vec look_point;
    bool must_face_look_point; // it is a tile that needs the use key
};

struct path_follower {
    struct route_search search; // the owner may use it to select the goal that it then sets
    struct goal goal;
    bool has_goal;
    struct route_segment segment;
    int next_segment_tick;
    int blocked_ticks;     // consecutive ticks in which the actor could not move
    int centring_end_tick; // before it, a blocked actor walks to the centre of its tile
    double gaze_heading;
    bool is_gaze_stale;
};

// Each search visits at most `max_tile_count` tiles. Release `follower` with path_follower_free().
void path_follower_init(struct path_follower *follower, const struct world *world,
                        size_t max_tile_count);
void path_follower_free(struct path_follower *follower);

// Finds the route of `actor` to `goal` that crosses the least lava, up to `max_lava_count` tiles.
// `has_goal` is false afterwards if there is none.
void path_follower_set_goal(struct path_follower *follower, const struct world *world,
                            const struct entity *actor, struct goal goal, int max_lava_count);

// Sets the goal to the nearest tile that is not a hazard, or clears it if `actor` is on such a
// tile.
void path_follower_leave_hazard(struct path_follower *follower, const struct world *world,
                                const struct entity *actor);

// Returns true if `follower` has a goal, but no route from where `actor` is now.
bool path_follower_is_off_path(const struct path_follower *follower, const struct world *world,
                               const struct entity *actor);

// Returns true if `actor` is on a hazard, such as lava or a lift, and so must follow its route even
// in combat.
bool is_in_transit(const struct world *world, const struct entity *actor);

// Returns the world velocity along the route, as a fraction of full speed. It is zero while `actor`
// waits for a lift, or has no route.
struct vec path_follower_get_velocity(struct path_follower *follower, const struct world *world,
                                      const struct entity *actor);

// Returns a command that moves `actor` along the route, looks ahead and opens doors. It turns at
// most TURN_PER_TICK.
struct command path_follower_get_command(struct path_follower *follower, const struct world *world,
                                         const struct entity *actor);
