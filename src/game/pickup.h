// The table of items, and their collection by players.
#pragma once

#include "game/world.h"

struct item_info {
    const char *pickup_message; // displayed to the player who collects the item
    int health, armour, ammo, score;
    enum weapon weapon; // KNIFE if the item is not a weapon
    int power_up_seconds;
    int respawn_seconds; // in modes with `respawns_items`
};

extern const struct item_info item_table[KIND_COUNT];

bool is_treasure(enum entity_kind kind);

// Adds the contents of an item of `kind` to `inventory`, scaled by the difficulty and perks in
// `rules`. An item that an enemy dropped (`is_dropped`) has less ammunition.
void inventory_add_item(struct inventory *inventory, const struct rules *rules,
                        enum entity_kind kind, bool is_dropped);

// Returns false if `kind` is not a pickup, or the player in `slot` has no capacity for its
// contents.
bool pickup_is_useful(const struct world *world, int slot, enum entity_kind kind);

void collect_pickups(struct world *world, int slot);

// Emits the events that precede and accompany the appearance of `power_up` in an arena.
void announce_power_up(struct world *world, const struct entity *power_up);
