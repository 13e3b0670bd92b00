#include "game/weapon.h"

#include "base/random.h"
#include "game/collision.h"
#include "game/damage.h"
#include "game/enemy.h"
#include "game/entity.h"
#include "game/projectile.h"
#include "game/raycast.h"

constexpr int WEAPON_SWITCH_TICKS = 10;
constexpr double TARGET_HALF_WIDTH = 0.2; // in tiles, for the visibility test

const struct weapon_info weapon_table[WEAPON_COUNT] = {
    [KNIFE] = {.cooldown_ticks = 20,
               .min_damage = 13,
               .max_damage = 22,
               .full_damage_range = 1.7,
               .range = 1.7,
               .cone_half_angle = 20,
               .max_target_count = 1},
    [PISTOL] = {.cooldown_ticks = 20,
                .ammo_per_shot = 1,
                .min_damage = 13,
                .max_damage = 22,
                .full_damage_range = 7,
                .range = 24,
                .cone_half_angle = 6,
                .max_target_count = 1},
    [SCATTERGUN] = {.cooldown_ticks = 48,
                    .ammo_per_shot = 2,
                    .min_damage = 40,
                    .max_damage = 60,
                    .full_damage_range = 3,
                    .range = 9,
                    .cone_half_angle = 13,
                    .max_target_count = 3},
    [REPEATER] = {.cooldown_ticks = 7,
                  .ammo_per_shot = 1,
                  .min_damage = 10,
                  .max_damage = 18,
                  .full_damage_range = 6,
                  .range = 18,
                  .cone_half_angle = 5,
                  .max_target_count = 1},
    [MORTAR] = {.cooldown_ticks = 64,
                .ammo_per_shot = 4,
                .full_damage_range = 10,
                .range = 13,
                .cone_half_angle = 6,
                .max_target_count = 1,
                .projectile = KIND_SHELL},
};

bool weapon_is_usable(const struct player *player, enum weapon weapon)
{
    return weapon_is_owned(player, weapon) && player->ammo >= weapon_table[weapon].ammo_per_shot;
}

// A target that is partly behind a corner is visible if its centre or either edge is.
static bool is_target_visible(const struct world *world, struct vec3 eye, struct vec3 base)
{
    const struct vec offset = vec_subtract(base.xy, eye.xy);
    const struct vec edge_offset =
        vec_scale(vec_rotate_right(offset),
                  TARGET_HALF_WIDTH / fmax(vec_get_length(offset), TARGET_HALF_WIDTH));
    return is_actor_visible_from(world, eye, base) ||
           is_actor_visible_from(world, eye,
                                 (struct vec3){vec_add(base.xy, edge_offset), base.z}) ||
           is_actor_visible_from(world, eye,
                                 (struct vec3){vec_subtract(base.xy, edge_offset), base.z});
}

struct target {
    struct entity *entity;   // nullptr for none
    double depth;            // along the line of fire
    double lateral_distance; // from the line of fire to the nearer edge of the target
};

// Returns true if `target` has priority over `other`. The nearer has priority, except that between
// an explosive and an opponent the smaller angle from the line of fire decides.
static bool has_higher_priority(struct target target, struct target other)
{
    if (!other.entity)
        return true;
    const double angle_cross_product =
        other.lateral_distance * target.depth - target.lateral_distance * other.depth;
    const bool is_exactly_one_explosive = has_flag(target.entity->kind, FLAG_EXPLOSIVE) !=
                                          has_flag(other.entity->kind, FLAG_EXPLOSIVE);
    return is_exactly_one_explosive && angle_cross_product != 0 ? angle_cross_product > 0
                                                                : target.depth < other.depth;
}

static bool is_within_range(const struct weapon_info *weapon, double depth, double rise)
{
    return depth * depth + rise * rise <= weapon->range * weapon->range;
}

// Returns the target with the highest priority beyond `min_depth`, using the positions of
// `lag_ticks` ago. Aiming is automatic in the vertical direction.
static struct target find_target(const struct world *world, int slot, int lag_ticks,
                                 double min_depth)
{
    const struct weapon_info *weapon = &weapon_table[world->players[slot].weapon];
    const struct entity *shooter = get_player_entity(world, slot);
    const struct vec forward_axis = get_heading_vector(shooter->heading);
    const double cone_slope = tan(weapon->cone_half_angle * RADIANS_PER_DEGREE);
    struct target best_target = {};
    for (int i = 0; i < world->actor_count; i++) {
        struct entity *actor = &world->entities[world->actor_indices[i]];
        const struct vec3 position = get_past_position(world, actor, lag_ticks);
        const struct vec offset = vec_subtract(position.xy, shooter->position);
        const struct target target = {
            actor, vec_get_dot_product(offset, forward_axis),
            fmax(fabs(vec_get_dot_product(offset, vec_rotate_right(forward_axis))) -
                     ACTOR_RADIUS / 2,
                 0)};
        if (target.depth > min_depth && target.depth < weapon->range &&
            is_within_range(weapon, target.depth, position.z - shooter->z) &&
            target.lateral_distance <= target.depth * cone_slope && is_entity_alive(world, actor) &&
            is_hostile_to(world, get_participant(shooter), actor) &&
            (!has_flag(actor->kind, FLAG_EXPLOSIVE) || weapon->ammo_per_shot > 0) &&
            has_higher_priority(target, best_target) &&
            is_target_visible(world, get_eye_point(shooter), position))
            best_target = target;
    }
    return best_target;
}

const struct entity *find_weapon_target(const struct world *world, int slot)
{
    return find_target(world, slot, 0, 0).entity;
}

static void trace_missed_shot(struct world *world, const struct entity *shooter)
{
    const struct ray ray = {.origin = shooter->position,
                            .direction = get_heading_vector(shooter->heading),
                            .max_distance =
                                weapon_table[world->players[shooter->player_slot].weapon].range,
                            .tests_heights = true,
                            .origin_z = get_eye_point(shooter).z};
    const struct ray_hit wall_hit = cast_ray(world, &ray);
    if (wall_hit.is_found)
        emit_miss_event(world, shooter, &wall_hit,
                        get_ray_point(&ray, wall_hit.distance - WALL_IMPACT_OFFSET));
}

static void fire_hitscan(struct world *world, int slot, int lag_ticks)
{
    const struct weapon_info *weapon = &weapon_table[world->players[slot].weapon];
    const struct entity *shooter = get_player_entity(world, slot);
    struct target target = find_target(world, slot, lag_ticks, 0);
    if (!target.entity)
        trace_missed_shot(world, shooter);
    for (int remaining_count = weapon->max_target_count; target.entity;) {
        const double damage_factor =
            target.depth <= weapon->full_damage_range
                ? 1
                : (weapon->range - target.depth) / (weapon->range - weapon->full_damage_range);
        const int damage =
            get_random_int(&world->random_state, weapon->min_damage, weapon->max_damage);
        apply_damage(world, target.entity,
                     make_damage_info(shooter, 1 + (int)((damage - 1) * damage_factor)));
        target = --remaining_count > 0 ? find_target(world, slot, lag_ticks, target.depth)
                                       : (struct target){};
    }
}

static void fire_weapon(struct world *world, int slot, int lag_ticks)
{
    struct player *player = &world->players[slot];
    const struct weapon_info *weapon = &weapon_table[player->weapon];
    const struct entity *shooter = get_player_entity(world, slot);
    player->ammo -= weapon->ammo_per_shot;
    player->cooldown_ticks =
        weapon->cooldown_ticks * 100 / (100 + get_perk_amount(&world->rules, PERK_FIRE_RATE));
    player->protection_ticks = 0;
    emit_entity_event(world, EVENT_ATTACK, shooter, nullptr);
    if (weapon->projectile) {
        const struct entity *target = find_target(world, slot, lag_ticks, 0).entity;
        launch_projectile(world, shooter, weapon->projectile,
                          get_projectile_heading(shooter, target), target);
    } else {
        fire_hitscan(world, slot, lag_ticks);
    }
    if (weapon->ammo_per_shot > 0)
        propagate_sound(world, shooter->position, slot);
}

static void switch_weapon(struct player *player, enum weapon weapon)
{
    if (weapon == player->weapon || !weapon_is_owned(player, weapon))
        return;
    player->weapon = weapon;
    player->cooldown_ticks = max_int(player->cooldown_ticks, WEAPON_SWITCH_TICKS);
}

static enum weapon get_next_owned_weapon(const struct player *player)
{
    enum weapon weapon = player->weapon;
    do
        weapon = (weapon + 1) % WEAPON_COUNT;
    while (weapon != KNIFE && !weapon_is_owned(player, weapon));
    return weapon;
}

void update_weapon(struct world *world, int slot, const struct command *command)
{
    struct player *player = &world->players[slot];
    player->cooldown_ticks -= player->cooldown_ticks > 0;
    if (command->should_select_weapon)
        switch_weapon(player, (enum weapon)command->weapon);
    else if (command->should_cycle_weapon)
        switch_weapon(player, get_next_owned_weapon(player));
    if (!command->should_fire || player->cooldown_ticks > 0)
        return;
    if (weapon_is_usable(player, player->weapon)) {
        fire_weapon(world, slot, min_int(command->lag_ticks, MAX_LAG_TICKS));
    } else {
        emit_entity_event(world, EVENT_NO_AMMO, get_player_entity(world, slot), nullptr);
        switch_weapon(player, weapon_is_usable(player, PISTOL) ? PISTOL : KNIFE);
    }
}
