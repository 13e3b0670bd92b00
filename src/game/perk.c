#include "game/perk.h"

// clang-format off
const struct perk_info perk_table[PERK_COUNT] = {
    //                          name              description               amount item
    [PERK_DAMAGE_RESISTANCE] = {"Thick hide",     "15% less harm",             15, KIND_UNKNOWN},
    [PERK_DAMAGE_BONUS]      = {"Keen eye",       "25% more damage",           25, KIND_UNKNOWN},
    [PERK_FIRE_RATE]         = {"Quick hands",    "fire 20% faster",           20, KIND_UNKNOWN},
    [PERK_MOVE_SPEED]        = {"Fleet foot",     "walk 12% faster",           12, KIND_UNKNOWN},
    [PERK_HEAL_ON_KILL]      = {"Leech",          "2 health for each kill",     2, KIND_UNKNOWN},
    [PERK_AMMO_BONUS]        = {"Scavenger",      "40% more in supplies",      40, KIND_UNKNOWN},
    [PERK_FIRE_RESISTANCE]   = {"Salamander",     "a third less from fire",    33, KIND_UNKNOWN},
    [PERK_HEAL]              = {"A night's rest", "full health",                6, KIND_BANDAGES},
    [PERK_MAIL]              = {"Plate",          "full armour",                3, KIND_MAIL},
    [PERK_AMMO]              = {"Powder horn",    "full ammunition",           20, KIND_AMMO},
    [PERK_SCATTERGUN]        = {"Scattergun",     "slow, wide and brutal",      2, KIND_SCATTERGUN},
    [PERK_REPEATER]          = {"Repeater",       "fast and hungry",            2, KIND_REPEATER},
    [PERK_MORTAR]            = {"Mortar",         "its shells burst",           2, KIND_MORTAR},
};
// clang-format on
