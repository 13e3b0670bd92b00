// The autopilot's target selection, weapon selection and movement in combat.
#pragma once

#include "ai/dodge.h"
#include "game/world.h"

// Simulated human error. All zeros means perfect play.
struct handicap {
    // Its `reaction_ticks` also delays the first attack, and half of it delays a change of target.
    struct dodge_skill dodge_skill;
    double max_aim_error_degrees;
    int max_fire_delay_ticks; // the maximum extra delay between shots
};

struct combat_state {
    struct handicap handicap;
    uint64_t random_state;
    int target_index;      // an entity index, or NO_INDEX
    int reaction_end_tick; // it does not act on a new target before this tick
    int next_fire_tick;
    int futile_aim_ticks;       // spent facing an enemy since it last caused damage
    int disengagement_end_tick; // it ignores all enemies before this tick
    double aim_error_degrees;
    bool is_splash_unsafe; // a shell fired at this target would damage the shooter
};

// Sets `*command` for the player in `slot`. Returns false if there is no target.
bool get_combat_command(struct combat_state *combat, const struct world *world, int slot,
                        struct command *command);
