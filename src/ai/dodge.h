// Evasion of projectiles, lunges and imminent explosions, for bots and the autopilot.
#pragma once

#include "game/world.h"

// All zeros means perfect evasion.
struct dodge_skill {
    int reaction_ticks; // the delay before a threat is detected
    int ignore_percent; // the probability that a projectile is never detected
};

// If a threat is about to hit `actor`, sets `forward` and `strafe` in `command` to the movement
// with the lowest risk. If `can_dash`, also sets `should_dash` when a dash is safer than any walk.
void dodge_threats(const struct world *world, const struct entity *actor, struct dodge_skill skill,
                   bool can_dash, struct command *command);
