// Player weapons. Each selects its targets within a cone, and is hitscan unless it has a
// projectile.
#pragma once

#include "game/world.h"

struct weapon_info {
    int cooldown_ticks;
    int ammo_per_shot; // a weapon that uses no ammunition alerts no enemies
    int min_damage, max_damage;
    double full_damage_range, range; // in tiles; damage falls linearly between the two
    double cone_half_angle;          // in degrees
    int max_target_count;            // per shot
    enum entity_kind projectile;     // KIND_UNKNOWN for a hitscan weapon
};

extern const struct weapon_info weapon_table[WEAPON_COUNT];

static inline bool weapon_is_owned(const struct player *player, enum weapon weapon)
{
    return weapon < WEAPON_COUNT && player->weapons & get_weapon_bit(weapon);
}

bool weapon_is_usable(const struct player *player, enum weapon weapon);
void update_weapon(struct world *world, int slot, const struct command *command);

// Returns the opponent or explosive that a shot by the player in `slot` would hit first, or
// nullptr.
const struct entity *find_weapon_target(const struct world *world, int slot);
