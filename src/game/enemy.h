// The enemy state machine, parameterized by `enemy_table`.
#pragma once

#include "game/enemy_info.h"
#include "game/world.h"

void init_enemy(const struct world *world, struct entity *enemy,
                const struct tile_definition *definition);
void update_enemy(struct world *world, struct entity *enemy);

// Updates the phase and state of `enemy` after its health has been reduced.
void enemy_handle_damage(struct world *world, struct entity *enemy, struct participant attacker);

// If an alert `enemy` targets a slot with no living player, cancels its attack and selects another
// target. Returns false if it needs a target and none exists.
bool enemy_validate_target(const struct world *world, struct entity *enemy);

// Moves an idle `enemy` to STATE_ALERT, and ignores any other entity. `slot` is the player to
// target, or NO_INDEX to keep the current target.
void alert_enemy(struct world *world, struct entity *enemy, int slot);

// Alerts the enemies that can hear a sound at `origin`, with `slot` as in alert_enemy(). Closed
// doors block sound. Defined in sound_propagation.c.
void propagate_sound(struct world *world, struct vec origin, int slot);

bool enemy_is_alert(const struct entity *enemy);

// Returns true if the shield of `enemy` blocks an attack from `origin`.
bool enemy_is_shielded_from(const struct entity *enemy, struct vec origin);

// Returns a name with its article, such as "a guard". The table or the level owns the string.
const char *get_enemy_name(const struct world *world, enum entity_kind kind);

// Returns a living boss, which blocks the exit, or nullptr if there is none or the game is
// peaceful.
const struct entity *find_living_boss(const struct world *world);
