// Moves enemies. They enter a drop, a lift, a jump pad or a teleporter only as a step of their
// path.
#pragma once

#include "game/enemy_info.h"
#include "game/world.h"

constexpr int SIGHT_CHECK_INTERVAL_TICKS = 6;
constexpr double SPEED_BONUS_PER_PHASE = 0.35; // as a fraction of the base speed

static inline const struct entity *get_enemy_target(const struct world *world,
                                                    const struct entity *enemy)
{
    return get_player_entity(world, enemy->player_slot);
}

static inline double get_actor_distance(const struct entity *a, const struct entity *b)
{
    return vec3_get_distance(get_base_point(a), get_base_point(b));
}

static inline double get_phase_speed_factor(const struct entity *enemy)
{
    return 1 + SPEED_BONUS_PER_PHASE * enemy->phase;
}

// Sight checks are staggered by entity index, which distributes the cost of the rays over ticks.
static inline bool is_sight_check_due(const struct world *world, const struct entity *enemy)
{
    return (world->tick + (enemy - world->entities)) % SIGHT_CHECK_INTERVAL_TICKS == 0;
}

// Such an enemy makes no one-way move, so a player who can reach its start can reach its key.
static inline bool is_key_carrier(const struct entity *enemy)
{
    return entity_kinds[enemy->dropped_item].key != NO_KEY;
}

// Turns `enemy` toward `point`, by at most its turn rate.
void turn_enemy_toward(struct entity *enemy, struct vec point);

// As move_actor(), but does not move `enemy` over a ledge or into a hazard.
double move_enemy_safely(struct world *world, struct entity *enemy, struct vec displacement);

// Each of these moves `enemy` for one tick.
void follow_patrol_route(struct world *world, struct entity *enemy);
void follow_path_to_target(struct world *world, struct entity *enemy);
void step_backward(struct world *world, struct entity *enemy);

// Returns true if no ledge and no hazard lies between `enemy` and `target`. It ignores walls.
bool has_continuous_floor(const struct world *world, const struct entity *enemy,
                          const struct entity *target);
