// Converts between the movement of a command and world directions, and tests it for hazards.
#pragma once

#include "game/world.h"

// A movement is in fractions of full speed: x is forward and y is right.
static inline struct vec get_command_movement(const struct command *command)
{
    return (struct vec){(double)command->forward / FULL_SPEED_PERCENT,
                        (double)command->strafe / FULL_SPEED_PERCENT};
}

static inline void set_command_movement(struct command *command, struct vec movement)
{
    command->forward = encode_speed(movement.x);
    command->strafe = encode_speed(movement.y);
}

// Returns the world velocity that `movement` gives to `actor`, in tiles per second.
struct vec compute_velocity(const struct entity *actor, struct vec movement);

// Returns the movement that takes an actor with `heading` along `velocity`, whose length is a
// fraction of full speed.
struct vec compute_movement(double heading, struct vec velocity);

// Returns false if `movement`, as a walk or as a dash, could take `actor` over a ledge or onto
// lava, a lift, a jump pad or a teleporter.
bool is_movement_safe(const struct world *world, const struct entity *actor, struct vec movement,
                      bool is_dash);
