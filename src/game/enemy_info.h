// The table of statistics and attacks for each enemy type.
#pragma once

#include "map/tile_types.h"

enum attack_type {
    ATTACK_HITSCAN,
    ATTACK_PROJECTILE,
    ATTACK_LUNGE,
    ATTACK_EXPLOSION,
    ATTACK_LEAP,        // fires its projectiles on landing
    ATTACK_BOMBARDMENT, // drops projectiles on every player in range, with no line of sight
};

// The `phase` of the attack that is used at a phase change, and against a target out of sight.
constexpr int FALLBACK_PHASE = -1;

struct attack {
    const char *caption; // the sound caption; nullptr terminates an array of attacks
    enum attack_type type;
    int phase;
    double range;     // in tiles
    int windup_ticks; // the delay before the first shot
    int shot_count;
    int min_damage, max_damage; // unused by projectile and explosion attacks
    enum entity_kind projectile;
    int projectiles_per_shot;
    double spread_degrees;                   // between the projectiles of one shot
    double sweep_degrees;                    // between successive shots
    double landing_distance, landing_height; // preferred for a leap, in tiles from the target
    bool is_melee;                           // it does not cross a ledge or a hazard
    bool has_muzzle_flash;
};

// An enemy's health is divided equally among its phases. It cycles through the attacks of its
// phase.
struct enemy_info {
    const char *name, *alert_caption; // displayed in sound captions
    const struct attack *attacks;
    const char *weapon_name; // for the kill feed, unless a projectile caused the death
    int health, points;
    double speed; // tiles per second
    int walk_cycle_ticks;
    double turn_rate;         // degrees per tick; 0 for no limit
    double approach_distance; // it stops at this distance from a visible target
    double retreat_distance;  // it moves away from a visible target within this distance
    int cooldown_ticks;       // the maximum delay between attacks
    int pain_chance_percent;
    enum entity_kind dropped_item;
    bool opens_doors;
    double shield_half_angle; // in degrees; 0 for no shield
};

extern const struct enemy_info enemy_table[KIND_COUNT];

int count_enemy_attacks(enum entity_kind kind);
int count_enemy_phases(enum entity_kind kind);

// Returns the index of the first attack of `phase` after `attack_index`, in cyclic order, or
// `attack_index` if `phase` has no other attack.
int find_next_attack(enum entity_kind kind, int attack_index, int phase);
