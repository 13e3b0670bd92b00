// Projectiles: attacks that have a finite speed and can be dodged.
#pragma once

#include "game/world.h"

constexpr double PROJECTILE_HIT_RADIUS = 0.36; // in tiles, from the centre of the victim

enum trajectory {
    TRAJECTORY_STRAIGHT,
    TRAJECTORY_GROUND,  // it hits only actors on its own floor height, and ends where that does
    TRAJECTORY_FALLING, // it passes through everything, and explodes when its lifetime ends
};

struct projectile_info {
    double speed; // tiles per second
    enum trajectory trajectory;
    int lifetime_ticks;
    int min_damage, max_damage; // unused if the projectile has a row in `explosion_table`
};

extern const struct projectile_info projectile_table[KIND_COUNT];

// The projectile climbs or descends to the height of `target`, or flies level if that is nullptr.
void launch_projectile(struct world *world, const struct entity *shooter, enum entity_kind kind,
                       double heading, const struct entity *target);

// Creates a TRAJECTORY_FALLING projectile that lands on `point`, where an actor's feet could be. It
// approaches from `heading`, or from another side if that is outside the map.
void drop_projectile(struct world *world, const struct entity *shooter, enum entity_kind kind,
                     struct vec3 point, double heading);

// Advances `projectile` by one tick and handles its impact. Its timer counts the ticks since
// launch.
void update_projectile(struct world *world, struct entity *projectile);

// Returns the heading from `shooter` to `target`, or that of `shooter` if `target` is nullptr.
static inline double get_projectile_heading(const struct entity *shooter,
                                            const struct entity *target)
{
    return target ? get_vector_heading(vec_subtract(target->position, shooter->position))
                  : shooter->heading;
}
