#include "game/jump_pad.h"

#include "game/collision.h"
#include "game/terrain.h"

// The actor first slides to the centre of the pad, where the line that the map check tested starts.
constexpr int CENTRING_TICKS = 5;
constexpr double MAX_FLIGHT_SPEED = 8.0; // horizontal, in tiles per second
constexpr double MIN_ARC_HEIGHT = 0.7;
constexpr double ARC_HEIGHT_PER_TILE = 0.1;
constexpr double MAX_ARC_HEIGHT = 9.0;
constexpr double FLOOR_CLEARANCE = 0.15;
constexpr int ARC_SAMPLE_COUNT = 12;

struct arc {
    struct vec3 start, end;
    double height; // above the straight line, at its middle
    bool is_steep; // the horizontal movement starts slowly, so that the actor clears a near ledge
    int duration_ticks;
};

// `progress` is the elapsed fraction of the duration.
static struct vec3 get_arc_point(const struct arc *arc, double progress)
{
    const double horizontal_progress = arc->is_steep ? progress * progress : progress;
    return (struct vec3){vec_add(arc->start.xy, vec_scale(vec_subtract(arc->end.xy, arc->start.xy),
                                                          horizontal_progress)),
                         arc->start.z + (arc->end.z - arc->start.z) * progress +
                             4 * arc->height * progress * (1 - progress)};
}

// Returns an arc that clears the floors below it. It depends only on the level.
static struct arc compute_arc(const struct level *level, struct tile_position jump_pad)
{
    const struct tile_position landing = follow_link(level, jump_pad);
    struct arc arc = {.start = {get_tile_centre(jump_pad), get_base_floor_height(level, jump_pad)},
                      .end = {get_tile_centre(landing), get_base_floor_height(level, landing)}};
    const double distance = vec_get_distance(arc.start.xy, arc.end.xy);
    const struct vec leading_edge =
        vec_scale(vec_subtract(arc.end.xy, arc.start.xy), ACTOR_RADIUS / max_double(distance, 1));
    arc.is_steep = arc.end.z - arc.start.z > distance / 2;
    double height = MIN_ARC_HEIGHT + ARC_HEIGHT_PER_TILE * distance;
    for (int i = 1; i < ARC_SAMPLE_COUNT - 1; i++) {
        const double progress = (double)i / ARC_SAMPLE_COUNT;
        const struct vec3 point = get_arc_point(&arc, progress);
        const double floor_z =
            get_base_floor_height(level, get_tile_position(vec_add(point.xy, leading_edge)));
        height = max_double(height, (floor_z + FLOOR_CLEARANCE - point.z) /
                                        (4 * progress * (1 - progress)));
    }
    arc.height = min_double(height, MAX_ARC_HEIGHT);
    const double seconds = max_double(sqrt(8 * arc.height / GRAVITY), distance / MAX_FLIGHT_SPEED);
    arc.duration_ticks = min_int((int)(seconds * TICK_RATE), MAX_FLIGHT_TICKS - CENTRING_TICKS);
    return arc;
}

void start_flight(struct world *world, struct entity *actor, const struct tile_link *link)
{
    actor->jump_pad = link->source;
    actor->flight_ticks = CENTRING_TICKS + compute_arc(world->level, link->source).duration_ticks;
    emit_entity_event(world, EVENT_JUMP, actor, nullptr);
}

void update_flight(struct world *world, struct entity *actor)
{
    const struct arc arc = compute_arc(world->level, actor->jump_pad);
    const int centring_ticks = actor->flight_ticks - arc.duration_ticks;
    actor->flight_ticks--;
    if (centring_ticks > 0)
        force_move_actor(
            world, actor,
            (struct vec3){
                vec_add(actor->position, vec_scale(vec_subtract(arc.start.xy, actor->position),
                                                   1.0 / centring_ticks)),
                arc.start.z});
    else
        force_move_actor(world, actor,
                         get_arc_point(&arc, 1 - (double)actor->flight_ticks / arc.duration_ticks));
}
