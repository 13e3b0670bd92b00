// The life cycle of a player slot: joining, spawning, respawning, absence and leaving.
#pragma once

#include "game/world.h"

struct inventory get_default_inventory(enum game_mode mode);

// For a dead player, the result has the health with which that player would respawn.
struct inventory get_player_inventory(const struct world *world, int slot);
void set_player_inventory(struct world *world, int slot, struct inventory inventory);

// Removes the occupant of `slot`, and then adds a player with `inventory` if
// `identity->is_present`. Call it only between ticks.
void assign_player_slot(struct world *world, int slot, const struct player_identity *identity,
                        struct inventory inventory);

// Teleports the player in `slot` to `position` and `heading`. Returns false if `position` is
// blocked.
bool try_place_player(struct world *world, int slot, struct vec position, double heading);

void update_player_slot(struct world *world, int slot, const struct command *command);

// Advances the timer of `corpse`, and removes it after a timeout once its player has respawned.
void update_dead_player(struct world *world, struct entity *corpse);

// Returns the number of players whose entities are active, whether alive or dead.
int count_active_players(const struct world *world);
