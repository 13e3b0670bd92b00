#include "game/enemy_info.h"

#include "base/tile_position.h"

// clang-format off
// Expands to an array of `struct attack` with its terminator.
#define ATTACKS(...) (const struct attack[]){__VA_ARGS__, {}}

// Members that several of the Castellan's attacks share. Falling fire outranges every weapon.
#define FAN_OF_FIRE .caption = "a fan of fire", .type = ATTACK_PROJECTILE, .range = 14, \
    .windup_ticks = 54, .shot_count = 2, .projectile = KIND_FIREBALL, .projectiles_per_shot = 3, \
    .spread_degrees = 22, .has_muzzle_flash = true
#define FALLING_FIRE .caption = "falling fire", .type = ATTACK_BOMBARDMENT, .range = 26, \
    .windup_ticks = 30, .projectile = KIND_METEOR, .has_muzzle_flash = true
#define LEAP .caption = "a leap", .type = ATTACK_LEAP, .range = 14, .windup_ticks = 24, \
    .shot_count = 1
#define SHOCKWAVE .projectile = KIND_SHOCKWAVE, .projectiles_per_shot = 20, .spread_degrees = 18

const struct enemy_info enemy_table[KIND_COUNT] = {
    [KIND_GUARD] = {
        .name = "a guard", .alert_caption = "a shout", .weapon_name = "pistol",
        .health = 25, .points = 100, .speed = 1.5, .walk_cycle_ticks = 60, .approach_distance = 4,
        .cooldown_ticks = 70, .pain_chance_percent = 100, .dropped_item = KIND_AMMO,
        .opens_doors = true,
        .attacks = ATTACKS(
            {.caption = "a shot", .type = ATTACK_HITSCAN, .range = 10, .windup_ticks = 42,
             .shot_count = 1, .min_damage = 6, .max_damage = 13, .has_muzzle_flash = true}),
    },
    [KIND_HOUND] = {
        .name = "a hound", .alert_caption = "barking", .weapon_name = "bite",
        .health = 12, .points = 200, .speed = 3.4, .walk_cycle_ticks = 28,
        .approach_distance = 1.1, .cooldown_ticks = 30, .pain_chance_percent = 100,
        .attacks = ATTACKS(
            {.caption = "snapping", .type = ATTACK_HITSCAN, .range = 1.5, .windup_ticks = 24,
             .shot_count = 1, .min_damage = 5, .max_damage = 10, .is_melee = true}),
    },
    [KIND_KNIGHT] = {
        .name = "a knight", .alert_caption = "a shout", .weapon_name = "repeater",
        .health = 80, .points = 500, .speed = 1.9, .walk_cycle_ticks = 48, .approach_distance = 3,
        .cooldown_ticks = 70, .pain_chance_percent = 35, .dropped_item = KIND_AMMO,
        .opens_doors = true,
        .attacks = ATTACKS(
            {.caption = "a volley", .type = ATTACK_HITSCAN, .range = 11, .windup_ticks = 40,
             .shot_count = 3, .min_damage = 4, .max_damage = 9, .has_muzzle_flash = true}),
    },
    [KIND_CROSSBOWMAN] = {
        .name = "a crossbowman", .alert_caption = "a whistle", .weapon_name = "crossbow",
        .health = 32, .points = 200, .speed = 1.7, .walk_cycle_ticks = 54, .approach_distance = 9,
        .retreat_distance = 4, .cooldown_ticks = 100, .pain_chance_percent = 70,
        .opens_doors = true,
        .attacks = ATTACKS(
            {.caption = "a bolt", .type = ATTACK_PROJECTILE, .range = 14, .windup_ticks = 36,
             .shot_count = 1, .projectile = KIND_BOLT, .projectiles_per_shot = 1}),
    },
    [KIND_SHIELD_BEARER] = {
        .name = "a shield-bearer", .alert_caption = "a clang", .weapon_name = "shield",
        .health = 40, .points = 400, .speed = 1.7, .walk_cycle_ticks = 56, .turn_rate = 1.1,
        .approach_distance = 1.6, .cooldown_ticks = 60, .opens_doors = true,
        .shield_half_angle = 60,
        .attacks = ATTACKS(
            {.caption = "a charge", .type = ATTACK_LUNGE, .range = 2.8, .windup_ticks = 40,
             .shot_count = 1, .min_damage = 14, .max_damage = 20, .is_melee = true}),
    },
    [KIND_SAPPER] = {
        .name = "a sapper", .alert_caption = "a fuse", .weapon_name = "bomb",
        .health = 20, .points = 300, .speed = 3, .walk_cycle_ticks = 30, .approach_distance = 1,
        .opens_doors = true,
        .attacks = ATTACKS(
            {.caption = "a fuse", .type = ATTACK_EXPLOSION, .range = 1.3, .windup_ticks = 26,
             .shot_count = 1, .is_melee = true}),
    },
    [KIND_CASTELLAN] = {
        .name = "the Castellan", .alert_caption = "a roar", .weapon_name = "repeater",
        .health = 1500, .points = 5000, .speed = 1.3, .walk_cycle_ticks = 72,
        .approach_distance = 4.5, .cooldown_ticks = 100, .dropped_item = KIND_CROWN,
        .opens_doors = true,
        .attacks = ATTACKS(
            // Phase 0: he fires from where he stands. A fight starts with the second attack.
            {.caption = "a volley", .type = ATTACK_HITSCAN, .range = 14, .windup_ticks = 60,
             .shot_count = 4, .min_damage = 4, .max_damage = 8, .has_muzzle_flash = true},
            {FAN_OF_FIRE},
            {FALLING_FIRE, .shot_count = 2, .projectiles_per_shot = 1},
            // Phase 1: he leaps to the height of his target, and sends shockwaves along it.
            {LEAP, SHOCKWAVE, .phase = 1, .landing_distance = 3.5},
            {.caption = "a shockwave", .type = ATTACK_PROJECTILE, SHOCKWAVE, .phase = 1,
             .range = 7, .windup_ticks = 54, .shot_count = 1},
            {FAN_OF_FIRE, .phase = 1},
            // Phase 2: he withdraws to high ground, fills the room with fire, and leaps back.
            {LEAP, .phase = 2, .landing_distance = 7, .landing_height = 1.5},
            {FALLING_FIRE, .phase = 2, .shot_count = 6, .projectiles_per_shot = 3},
            {.caption = "a sweep of fire", .type = ATTACK_PROJECTILE, .phase = 2, .range = 14,
             .windup_ticks = 50, .shot_count = 7, .projectile = KIND_FIREBALL,
             .projectiles_per_shot = 1, .sweep_degrees = 9, .has_muzzle_flash = true},
            {LEAP, SHOCKWAVE, .phase = 2, .landing_distance = 3.5},
            {FALLING_FIRE, .phase = FALLBACK_PHASE, .shot_count = 4, .projectiles_per_shot = 1}),
    },
};
// clang-format on

int count_enemy_attacks(enum entity_kind kind)
{
    int attack_count = 0;
    while (enemy_table[kind].attacks[attack_count].caption)
        attack_count++;
    return attack_count;
}

int count_enemy_phases(enum entity_kind kind)
{
    int phase_count = 1;
    for (const struct attack *attack = enemy_table[kind].attacks; attack->caption; attack++)
        phase_count = max_int(phase_count, attack->phase + 1);
    return phase_count;
}

int find_next_attack(enum entity_kind kind, int attack_index, int phase)
{
    const int attack_count = count_enemy_attacks(kind);
    for (int offset = 1; offset < attack_count; offset++) {
        const int index = (attack_index + offset) % attack_count;
        if (enemy_table[kind].attacks[index].phase == phase)
            return index;
    }
    return attack_index;
}
