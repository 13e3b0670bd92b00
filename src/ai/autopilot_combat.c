#include "ai/autopilot_combat.h"

#include "ai/splash_avoidance.h"
#include "base/random.h"
#include "game/enemy.h"
#include "game/enemy_attack.h"
#include "game/entity.h"
#include "game/explosion.h"
#include "game/raycast.h"
#include "game/weapon.h"

constexpr int HIGH_AMMO_THRESHOLD = 50;
constexpr int STRAFE_INTERVAL_TICKS = TICK_RATE / 3;
constexpr int AIM_ERROR_INTERVAL_TICKS = 20;
// After facing an enemy for this long without damaging anything, it follows its route for a while.
constexpr int AIM_TIMEOUT_TICKS = 6 * TICK_RATE;
constexpr int NO_TARGET_TICK_WEIGHT = 6; // of a tick in which the weapon cannot hit that enemy
constexpr int DISENGAGEMENT_TICKS = 2 * TICK_RATE;

// In tiles.
constexpr double GUN_ENGAGEMENT_RANGE = 9.0;
constexpr double KNIFE_ENGAGEMENT_RANGE = 2.0;
constexpr double KNIFE_APPROACH_DISTANCE = 1.2;
constexpr double SCATTERGUN_RANGE = 3.5;
constexpr double SCATTERGUN_DESELECT_RANGE = 5.0; // hysteresis for SCATTERGUN_RANGE
constexpr double SHIELDED_ENGAGEMENT_RANGE = 4.0; // a shielded enemy beyond this is ignored
constexpr double EXPLOSIVE_LETHAL_RADIUS = 1.9;
constexpr double EXPLODING_ENEMY_DISTANCE = 4.0;

constexpr double HALF_FOV_DEGREES = 40.0;
constexpr double DEGREES_PER_TILE = 20.0;     // converts a bearing to a distance in the target cost
constexpr double AIM_TOLERANCE_DEGREES = 4.0; // from the estimated bearing of the target
constexpr double STRAFE_SPEED_FACTOR = 0.4;

static bool is_valid_target(const struct world *world, int slot, const struct entity *enemy)
{
    const struct entity *actor = get_player_entity(world, slot);
    const double distance = vec3_get_distance(get_base_point(enemy), get_base_point(actor));
    if (!has_role(enemy->kind, ROLE_ENEMY) || enemy->health == 0 ||
        distance > (world->players[slot].ammo > 0 ? GUN_ENGAGEMENT_RANGE : KNIFE_ENGAGEMENT_RANGE))
        return false;
    if (!enemy_is_alert(enemy))
        return fabs(get_relative_bearing(actor->position, actor->heading, enemy->position)) <
               HALF_FOV_DEGREES;
    return !enemy_is_shielded_from(enemy, actor->position) ||
           (distance < SHIELDED_ENGAGEMENT_RANGE && !world->rules.is_peaceful);
}

// Returns the entity index of the visible enemy with the lowest cost, or NO_INDEX. The cost grows
// with distance and bearing, and is lower for the current target.
static int select_enemy(const struct combat_state *combat, const struct world *world, int slot)
{
    const struct entity *actor = get_player_entity(world, slot);
    int enemy_index = NO_INDEX;
    double min_cost = HUGE_VAL;
    for (int i = 0; i < world->actor_count; i++) {
        const struct entity *enemy = &world->entities[world->actor_indices[i]];
        if (!is_valid_target(world, slot, enemy))
            continue;
        const double cost =
            vec_get_distance(enemy->position, actor->position) +
            fabs(get_relative_bearing(actor->position, actor->heading, enemy->position)) /
                DEGREES_PER_TILE -
            (world->actor_indices[i] == combat->target_index) -
            EXPLODING_ENEMY_DISTANCE * (explosion_table[enemy->kind].radius > 0) +
            SHIELDED_ENGAGEMENT_RANGE *
                (enemy_is_shielded_from(enemy, actor->position) + has_flag(enemy->kind, FLAG_BOSS));
        if (cost < min_cost && can_see_entity(world, actor, enemy)) {
            enemy_index = world->actor_indices[i];
            min_cost = cost;
        }
    }
    return enemy_index;
}

// Returns an explosive near `enemy` that `actor` can shoot safely, or else `enemy`.
static const struct entity *select_aim_target(const struct world *world, const struct entity *actor,
                                              const struct entity *enemy)
{
    for (struct entity_iterator entity_iterator =
             iterate_nearby_entities(get_tile_position(enemy->position), 2);
         get_next_entity(world, &entity_iterator);) {
        const struct entity *explosive = &world->entities[entity_iterator.index];
        if (has_flag(explosive->kind, FLAG_EXPLOSIVE) && explosive->health > 0 &&
            world->players[actor->player_slot].ammo > 0 &&
            vec3_get_distance(get_base_point(explosive), get_base_point(enemy)) <
                EXPLOSIVE_LETHAL_RADIUS &&
            vec_get_distance(explosive->position, actor->position) < GUN_ENGAGEMENT_RANGE &&
            !is_in_explosion_range(world, explosive->kind, get_chest_point(explosive), actor) &&
            can_see_entity(world, actor, explosive))
            return explosive;
    }
    return enemy;
}

static bool is_mortar_target(const struct world *world, const struct entity *actor,
                             const struct entity *aim_target)
{
    return aim_target->health >= enemy_table[KIND_SHIELD_BEARER].health &&
           can_see_entity(world, actor, aim_target) &&
           vec_get_distance(actor->position, aim_target->position) > SCATTERGUN_RANGE &&
           !is_in_explosion_range(world, KIND_SHELL, get_chest_point(aim_target), actor);
}

static enum weapon select_weapon(const struct combat_state *combat, const struct world *world,
                                 const struct entity *actor, const struct entity *aim_target)
{
    const struct player *player = &world->players[actor->player_slot];
    const double distance = vec3_get_distance(get_base_point(aim_target), get_base_point(actor));
    const bool has_high_health =
        enemy_table[aim_target->kind].health > weapon_table[SCATTERGUN].max_damage;
    if (!combat->is_splash_unsafe && weapon_is_usable(player, MORTAR) &&
        is_mortar_target(world, actor, aim_target))
        return MORTAR;
    if (distance < (player->weapon == SCATTERGUN ? SCATTERGUN_DESELECT_RANGE : SCATTERGUN_RANGE) &&
        weapon_is_usable(player, SCATTERGUN))
        return SCATTERGUN;
    if ((has_high_health || player->ammo > HIGH_AMMO_THRESHOLD) &&
        weapon_is_usable(player, REPEATER))
        return REPEATER;
    return weapon_is_usable(player, PISTOL) ? PISTOL : KNIFE;
}

// Returns fractions of full speed: x is forward and y is right.
static struct vec compute_combat_movement(const struct combat_state *combat,
                                          const struct world *world, const struct entity *actor,
                                          const struct entity *enemy)
{
    const struct attack *attack = get_current_attack(enemy);
    const double distance = vec_get_distance(enemy->position, actor->position);
    const bool is_attacking = enemy->state == STATE_AIM || enemy->state == STATE_FIRE;
    const bool has_reacted =
        enemy->state != STATE_AIM ||
        get_elapsed_windup_ticks(enemy) >= combat->handicap.dodge_skill.reaction_ticks;
    if (world->players[actor->player_slot].weapon == KNIFE)
        return (struct vec){distance > KNIFE_APPROACH_DISTANCE &&
                                !enemy_is_shielded_from(enemy, actor->position),
                            0};
    if (attack->type == ATTACK_EXPLOSION)
        return (struct vec){-(distance < EXPLODING_ENEMY_DISTANCE), 0};
    const bool should_strafe = attack->type == ATTACK_HITSCAN && is_attacking && has_reacted;
    return (struct vec){0, !should_strafe                            ? 0
                           : world->tick / STRAFE_INTERVAL_TICKS % 2 ? STRAFE_SPEED_FACTOR
                                                                     : -STRAFE_SPEED_FACTOR};
}

// Returns true to fire in this tick, and then schedules the next shot. Without aim error it tests
// for an actual target; with aim error it tests only the estimated `bearing`.
static bool decide_fire_input(struct combat_state *combat, const struct world *world,
                              const struct entity *actor, double bearing)
{
    const struct player *player = &world->players[actor->player_slot];
    const struct entity *target = find_weapon_target(world, actor->player_slot);
    const bool is_shot_blocked = target && player->weapon != MORTAR && enemy_is_alert(target) &&
                                 enemy_is_shielded_from(target, actor->position);
    if ((combat->handicap.max_aim_error_degrees > 0 ? fabs(bearing) > AIM_TOLERANCE_DEGREES
                                                    : !target) ||
        is_shot_blocked || player->cooldown_ticks > 1 || world->tick < combat->next_fire_tick ||
        is_self_damage_likely(world, actor->player_slot))
        return false;
    if (player->weapon != REPEATER)
        combat->next_fire_tick =
            world->tick + weapon_table[player->weapon].cooldown_ticks +
            get_random_int(&combat->random_state, 0, combat->handicap.max_fire_delay_ticks);
    return true;
}

static void update_aim_timeout(struct combat_state *combat, const struct world *world, int slot,
                               double bearing)
{
    if (fabs(bearing) < AIM_TOLERANCE_DEGREES)
        combat->futile_aim_ticks += find_weapon_target(world, slot) ? 1 : NO_TARGET_TICK_WEIGHT;
    if (combat->futile_aim_ticks > AIM_TIMEOUT_TICKS) {
        combat->futile_aim_ticks = 0;
        combat->disengagement_end_tick = world->tick + DISENGAGEMENT_TICKS;
    }
}

bool get_combat_command(struct combat_state *combat, const struct world *world, int slot,
                        struct command *command)
{
    const struct handicap *handicap = &combat->handicap;
    const struct entity *actor = get_player_entity(world, slot);
    const int enemy_index =
        world->tick < combat->disengagement_end_tick ? NO_INDEX : select_enemy(combat, world, slot);
    if (enemy_index != combat->target_index)
        combat->reaction_end_tick = world->tick + handicap->dodge_skill.reaction_ticks /
                                                      (combat->target_index == NO_INDEX ? 1 : 2);
    combat->is_splash_unsafe &= enemy_index == combat->target_index;
    combat->target_index = enemy_index;
    if (find_event_by_source(iterate_recent_events(world, 1), EVENT_DAMAGE, slot))
        combat->futile_aim_ticks = 0;
    *command = (struct command){};
    if (enemy_index == NO_INDEX || world->tick < combat->reaction_end_tick)
        return enemy_index != NO_INDEX;
    if (world->tick % AIM_ERROR_INTERVAL_TICKS == 0)
        combat->aim_error_degrees = handicap->max_aim_error_degrees *
                                    get_random_int(&combat->random_state, -100, 100) / 100;
    const struct entity *enemy = &world->entities[enemy_index];
    const struct entity *aim_target = select_aim_target(world, actor, enemy);
    const double bearing =
        get_relative_bearing(actor->position, actor->heading, aim_target->position) +
        combat->aim_error_degrees;
    const struct vec movement = compute_combat_movement(combat, world, actor, enemy);
    combat->is_splash_unsafe |=
        fabs(bearing) < AIM_TOLERANCE_DEGREES && is_self_damage_likely(world, slot);
    update_aim_timeout(combat, world, slot, bearing - combat->aim_error_degrees);
    const enum weapon weapon = select_weapon(combat, world, actor, aim_target);
    *command = (struct command){
        .forward = encode_speed(movement.x),
        .strafe = encode_speed(movement.y),
        .turn = (int16_t)clamp_int(encode_turn(bearing), -TURN_PER_TICK, TURN_PER_TICK),
        .should_fire = weapon == world->players[slot].weapon &&
                       decide_fire_input(combat, world, actor, bearing),
        .should_select_weapon = true,
        .weapon = (uint8_t)weapon,
    };
    return true;
}
