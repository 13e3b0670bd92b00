#include "game/damage.h"

#include "game/enemy.h"
#include "game/explosion.h"
#include "game/player_slot.h"

constexpr int SURPRISE_DAMAGE_PERCENT = 200;
constexpr int RESISTANCE_PERCENT_PER_TEAMMATE = 40;
constexpr int POWER_UP_DAMAGE_FACTOR = 3;
constexpr int ARMOUR_ABSORPTION_PERCENT = 50;

static const int damage_percent_by_difficulty[DIFFICULTY_COUNT] = {
    [EASY] = 50, [NORMAL] = 100, [HARD] = 140};

static int get_player_damage_percent(const struct world *world, struct damage_info damage)
{
    const struct rules *rules = &world->rules;
    const bool is_fire_damage = damage.ignores_shields || has_flag(damage.cause, FLAG_FIRE_DAMAGE);
    const int mode_percent = get_game_mode(world)->player_damage_percent;
    return (mode_percent ? mode_percent : damage_percent_by_difficulty[rules->difficulty]) *
           (100 - get_perk_amount(rules, PERK_DAMAGE_RESISTANCE)) *
           (100 - is_fire_damage * get_perk_amount(rules, PERK_FIRE_RESISTANCE)) / (100 * 100);
}

static int get_enemy_damage_percent(const struct world *world, const struct entity *enemy)
{
    const int teammate_count = max_int(count_active_players(world) - 1, 0);
    return (enemy_is_alert(enemy) ? 100 : SURPRISE_DAMAGE_PERCENT) *
           (100 + get_perk_amount(&world->rules, PERK_DAMAGE_BONUS)) /
           (100 + RESISTANCE_PERCENT_PER_TEAMMATE * teammate_count);
}

static void emit_damage_event(struct world *world, enum event_kind kind,
                              const struct entity *victim, struct damage_info damage)
{
    emit_event(world, (struct event){.kind = kind,
                                     .position = damage.origin.xy,
                                     .z = damage.origin.z,
                                     .impact_position = victim->position,
                                     .impact_z = victim->z,
                                     .source = damage.attacker,
                                     .target = get_participant(victim),
                                     .cause = damage.cause,
                                     .damage = damage.amount});
}

void emit_miss_event(struct world *world, const struct entity *shooter, const struct ray_hit *wall,
                     struct vec3 impact_position)
{
    const enum tile_shape shape = get_tile_shape(wall->tile);
    emit_event(world, (struct event){.kind = EVENT_MISS,
                                     .position = shooter->position,
                                     .z = shooter->z,
                                     .impact_position = impact_position.xy,
                                     .impact_z = impact_position.z,
                                     .source = get_participant(shooter),
                                     .target = {.kind = shape == SHAPE_WALL || shape == SHAPE_TORCH
                                                            ? KIND_WALL
                                                            : KIND_DOOR}});
}

// Reduces the health of `victim`, to no less than `min_health`. Returns true if it died.
static bool reduce_health(struct world *world, struct entity *victim, struct damage_info damage,
                          int min_health)
{
    victim->health = max_int(min_health, victim->health - damage.amount);
    emit_damage_event(world, EVENT_DAMAGE, victim, damage);
    if (victim->health == 0)
        emit_damage_event(world, EVENT_KILL, victim, damage);
    return victim->health == 0;
}

static void damage_player(struct world *world, struct entity *victim, struct damage_info damage)
{
    struct player *player = &world->players[victim->player_slot];
    if (player->protection_ticks > 0 || world->rules.is_peaceful)
        return;
    damage.amount = max_int(1, damage.amount * get_player_damage_percent(world, damage) / 100);
    const int absorbed_damage =
        min_int(player->armour, damage.amount * ARMOUR_ABSORPTION_PERCENT / 100);
    player->armour -= absorbed_damage;
    damage.amount -= absorbed_damage;
    // In single-player mode, an absent player keeps at least 1 health.
    if (!reduce_health(world, victim, damage,
                       player->is_absent && !get_game_mode(world)->is_multiplayer))
        return;
    player->death_count++;
    player->power_up_ticks = 0;
    victim->state = STATE_DEAD;
    victim->timer_ticks = victim->walk_ticks = 0;
    const int attacker_slot = find_player_slot(world, damage.attacker.player_id);
    if (attacker_slot != NO_INDEX && attacker_slot != victim->player_slot)
        world->players[attacker_slot].frag_count++;
}

static void award_kill(struct world *world, int slot, const struct entity *enemy)
{
    struct entity *killer = get_player_entity(world, slot);
    world->players[slot].score += enemy_table[enemy->kind].points;
    if (killer->health > 0)
        killer->health =
            min_int(MAX_HEALTH, killer->health + get_perk_amount(&world->rules, PERK_HEAL_ON_KILL));
}

static void damage_enemy(struct world *world, struct entity *enemy, struct damage_info damage)
{
    const int attacker_slot = find_player_slot(world, damage.attacker.player_id);
    if (!damage.ignores_shields && enemy_is_shielded_from(enemy, damage.origin.xy)) {
        emit_damage_event(world, EVENT_BLOCK, enemy, damage);
        alert_enemy(world, enemy, attacker_slot);
        return;
    }
    damage.amount = max_int(1, damage.amount * get_enemy_damage_percent(world, enemy) / 100);
    if (reduce_health(world, enemy, damage, 0) && attacker_slot != NO_INDEX)
        award_kill(world, attacker_slot, enemy);
    enemy_handle_damage(world, enemy, damage.attacker);
}

void apply_damage(struct world *world, struct entity *victim, struct damage_info damage)
{
    const int attacker_slot = find_player_slot(world, damage.attacker.player_id);
    if (attacker_slot != NO_INDEX && world->players[attacker_slot].power_up_ticks > 0 &&
        victim != get_player_entity(world, attacker_slot))
        damage.amount *= POWER_UP_DAMAGE_FACTOR;
    if (has_role(victim->kind, ROLE_PLAYER))
        damage_player(world, victim, damage);
    else if (has_flag(victim->kind, FLAG_EXPLOSIVE))
        ignite_explosive(victim, damage.attacker);
    else
        damage_enemy(world, victim, damage);
}
