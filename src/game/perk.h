// The table of upgrades that are offered between the levels of a run.
#pragma once

#include "map/tile_types.h"

enum perk {
    PERK_DAMAGE_RESISTANCE,
    PERK_DAMAGE_BONUS,
    PERK_FIRE_RATE,
    PERK_MOVE_SPEED,
    PERK_HEAL_ON_KILL,
    PERK_AMMO_BONUS,
    PERK_FIRE_RESISTANCE,
    PERMANENT_PERK_COUNT, // the following perks grant items once
    PERK_HEAL = PERMANENT_PERK_COUNT,
    PERK_MAIL,
    PERK_AMMO,
    PERK_SCATTERGUN,
    PERK_REPEATER,
    PERK_MORTAR,
    PERK_COUNT
};

constexpr int MAX_PERK_LEVEL = 3;

struct perk_info {
    const char *name, *description;
    int amount;            // the effect per level of a permanent perk, or else the item count
    enum entity_kind item; // the pickup that it grants; KIND_UNKNOWN for a permanent perk
};

extern const struct perk_info perk_table[PERK_COUNT];
