// Executes an enemy's attack after its windup.
#pragma once

#include "game/enemy_info.h"
#include "game/world.h"

constexpr double LUNGE_SPEED = 7.0; // tiles per second
constexpr int LUNGE_TICKS = 26;

static inline const struct attack *get_current_attack(const struct entity *enemy)
{
    return &enemy_table[enemy->kind].attacks[enemy->attack_index];
}

// Returns the windup ticks that have elapsed for an `enemy` in STATE_AIM.
static inline int get_elapsed_windup_ticks(const struct entity *enemy)
{
    return get_current_attack(enemy)->windup_ticks - enemy->timer_ticks;
}

// Returns true if the target of `enemy` is within `range` tiles and, if the current attack is a
// melee attack, has_continuous_floor() holds.
bool is_target_in_reach(const struct world *world, const struct entity *enemy, double range);

// Fires one shot of the current attack of `enemy` at its target.
void fire_enemy_attack(struct world *world, struct entity *enemy);

// Launches the projectiles of one shot of the current attack. `target` may be nullptr.
void fire_enemy_projectiles(struct world *world, const struct entity *enemy,
                            const struct entity *target);

// Advances a lunge by one tick. Returns true if it hit the target.
bool update_enemy_lunge(struct world *world, struct entity *enemy);
