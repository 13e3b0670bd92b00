#include "ai/movement.h"

#include "game/collision.h"
#include "game/dash.h"
#include "game/player.h"
#include "game/walkability.h"

struct vec compute_velocity(const struct entity *actor, struct vec movement)
{
    const struct vec forward_axis = get_heading_vector(actor->heading);
    const struct vec direction =
        vec_add(vec_scale(forward_axis, movement.x * (movement.x < 0 ? BACKWARD_SPEED_FACTOR : 1)),
                vec_scale(vec_rotate_right(forward_axis), movement.y));
    return vec_scale(direction, WALK_SPEED / fmax(vec_get_length(direction), 1));
}

struct vec compute_movement(double heading, struct vec velocity)
{
    const struct vec forward_axis = get_heading_vector(heading);
    const double forward = vec_get_dot_product(velocity, forward_axis);
    const double strafe = vec_get_dot_product(velocity, vec_rotate_right(forward_axis));
    // A backward movement is slower, so the strafe must be too.
    return (struct vec){forward, strafe * (forward < 0 ? BACKWARD_SPEED_FACTOR : 1)};
}

bool is_movement_safe(const struct world *world, const struct entity *actor, struct vec movement,
                      bool is_dash)
{
    if (movement.x == 0 && movement.y == 0)
        return !is_dash; // the simulation would choose the direction of the dash
    const struct vec velocity = compute_velocity(actor, movement);
    const double distance = ACTOR_RADIUS + (is_dash ? DASH_DISTANCE : 0);
    return is_displacement_safe(world, get_base_point(actor),
                                vec_scale(velocity, distance / vec_get_length(velocity)));
}
