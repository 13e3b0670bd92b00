// One player's input for one tick. The keyboard, bots, the autopilot and tests all produce it.
#pragma once

#include <stdint.h>

#include "base/geometry.h"

constexpr int TICK_RATE = 60;

constexpr int FULL_SPEED_PERCENT = 100;
constexpr int TURN_UNITS_PER_DEGREE = 100;
// The turn rate while a key is held, and the limit for any input device, in turn units.
constexpr int TURN_PER_TICK = 2 * TURN_UNITS_PER_DEGREE;
constexpr int MAX_TURN_PER_TICK = 15 * TURN_UNITS_PER_DEGREE;
constexpr int MAX_LAG_TICKS = 12; // the limit of lag compensation

struct command {
    int8_t forward, strafe; // percent of full speed; negative is backward or left
    int16_t turn;           // in turn units; positive is clockwise
    bool should_fire, should_use, should_dash;
    bool should_cycle_weapon;
    bool should_select_weapon;
    uint8_t weapon;    // the `enum weapon` to select
    bool is_absent;    // the player is idle, in a menu or disconnected
    uint8_t lag_ticks; // the age of the frame that the player is reacting to
};

// Converts a `fraction` of full speed, clamped to [-1, 1], to percent.
static inline int8_t encode_speed(double fraction)
{
    return (int8_t)floor_to_int(clamp_double(fraction, -1, 1) * FULL_SPEED_PERCENT + 0.5);
}

// Converts `degrees` to turn units, clamped to +/-MAX_TURN_PER_TICK.
static inline int16_t encode_turn(double degrees)
{
    return (int16_t)floor_to_int(
        clamp_double(degrees * TURN_UNITS_PER_DEGREE, -MAX_TURN_PER_TICK, MAX_TURN_PER_TICK) + 0.5);
}

static inline bool command_is_idle(const struct command *command)
{
    return command->forward == 0 && command->strafe == 0 && command->turn == 0 &&
           !command->should_fire && !command->should_use && !command->should_cycle_weapon &&
           !command->should_select_weapon && !command->should_dash;
}
