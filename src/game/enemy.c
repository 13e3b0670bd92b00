#include "game/enemy.h"

#include "base/random.h"
#include "game/enemy_attack.h"
#include "game/enemy_leap.h"
#include "game/enemy_movement.h"
#include "game/entity.h"
#include "game/explosion.h"
#include "game/game_rules.h"
#include "game/raycast.h"
#include "game/terrain.h"
#include "game/trigger.h"

constexpr int DETECTION_RANGE = 14;
constexpr int FALLBACK_INTERVAL_TICKS = 4 * TICK_RATE;
constexpr int RECOVERY_TICKS = 28;      // after a lunge that hits, or a leap
constexpr double PROXIMITY_RANGE = 0.9; // a player this close is detected in any direction
constexpr double HALF_FOV_DEGREES = 80.0;
constexpr double AIM_TOLERANCE_DEGREES = 12.0; // the maximum bearing at which an attack starts
constexpr double CURRENT_TARGET_BIAS = 0.6;    // scales the distance to the current target

static void enter_state(struct world *world, struct entity *enemy, enum actor_state state);

typedef bool target_filter(const struct world *world, const struct entity *enemy,
                           const struct entity *player);

static bool can_see_player(const struct world *world, const struct entity *enemy,
                           const struct entity *player)
{
    return get_actor_distance(enemy, player) <= DETECTION_RANGE &&
           can_see_entity(world, enemy, player);
}

static bool can_detect_player(const struct world *world, const struct entity *enemy,
                              const struct entity *player)
{
    return can_see_player(world, enemy, player) &&
           (fabs(get_relative_bearing(enemy->position, enemy->heading, player->position)) <
                HALF_FOV_DEGREES ||
            get_actor_distance(enemy, player) < PROXIMITY_RANGE);
}

// Targets the nearest living player who passes `filter`, which may be nullptr, with a bias toward
// the current target. Returns false if no player passes.
static bool select_target(const struct world *world, struct entity *enemy, target_filter *filter)
{
    const int current_slot = enemy->player_slot;
    double min_cost = HUGE_VAL;
    for (int slot = 0; slot < get_game_mode(world)->max_players; slot++) {
        if (!is_player_alive(world, slot))
            continue;
        const struct entity *player = get_player_entity(world, slot);
        const double cost =
            get_actor_distance(enemy, player) * (slot == current_slot ? CURRENT_TARGET_BIAS : 1);
        if (cost < min_cost && (!filter || filter(world, enemy, player))) {
            min_cost = cost;
            enemy->player_slot = slot;
        }
    }
    return min_cost < HUGE_VAL;
}

void alert_enemy(struct world *world, struct entity *enemy, int slot)
{
    if (!has_role(enemy->kind, ROLE_ENEMY) || enemy_is_alert(enemy))
        return;
    if (slot != NO_INDEX)
        enemy->player_slot = slot;
    emit_entity_event(world, EVENT_ALERT, enemy, nullptr);
    enter_state(world, enemy, STATE_ALERT);
}

static void scan_for_players(struct world *world, struct entity *enemy)
{
    if (is_sight_check_due(world, enemy) && is_trigger_active(world, enemy->trigger_id) &&
        select_target(world, enemy, can_detect_player))
        alert_enemy(world, enemy, NO_INDEX);
}

static void update_patrol(struct world *world, struct entity *enemy)
{
    follow_patrol_route(world, enemy);
    scan_for_players(world, enemy);
}

static void track_target(struct world *world, struct entity *enemy)
{
    turn_enemy_toward(enemy, get_enemy_target(world, enemy)->position);
}

static bool can_start_attack(const struct world *world, const struct entity *enemy)
{
    const struct entity *target = get_enemy_target(world, enemy);
    return (enemy->sees_player || get_current_attack(enemy)->type == ATTACK_BOMBARDMENT) &&
           enemy->timer_ticks == 0 && enemy->flight_ticks == 0 && !world->rules.is_peaceful &&
           is_target_in_reach(world, enemy, get_current_attack(enemy)->range) &&
           (enemy_table[enemy->kind].turn_rate == 0 ||
            fabs(get_relative_bearing(enemy->position, enemy->heading, target->position)) <
                AIM_TOLERANCE_DEGREES);
}

static void start_attack(struct world *world, struct entity *enemy)
{
    enemy->remaining_shot_count = get_current_attack(enemy)->shot_count;
    enter_state(world, enemy, STATE_AIM);
}

// Does nothing unless `enemy` has such an attack, and cannot see its target.
static void select_fallback_attack(struct entity *enemy)
{
    if (enemy->state == STATE_CHASE && !enemy->sees_player)
        enemy->attack_index = find_next_attack(enemy->kind, enemy->attack_index, FALLBACK_PHASE);
}

static void update_chase(struct world *world, struct entity *enemy)
{
    const struct enemy_info *enemy_info = &enemy_table[enemy->kind];
    if (is_sight_check_due(world, enemy))
        enemy->sees_player = select_target(world, enemy, can_see_player);
    const struct entity *target = get_enemy_target(world, enemy);
    if (world->tick % FALLBACK_INTERVAL_TICKS == 0 &&
        get_actor_distance(enemy, target) <= DETECTION_RANGE)
        select_fallback_attack(enemy);
    const struct attack *attack = get_current_attack(enemy);
    const bool has_high_ground = !attack->is_melee && enemy->z > target->z + STEP_HEIGHT;
    enemy->timer_ticks -= enemy->timer_ticks > 0;
    if (can_start_attack(world, enemy)) {
        start_attack(world, enemy);
    } else if (enemy->sees_player &&
               is_target_in_reach(
                   world, enemy, has_high_ground ? attack->range : enemy_info->approach_distance)) {
        track_target(world, enemy);
        if (!has_high_ground && get_actor_distance(enemy, target) < enemy_info->retreat_distance)
            step_backward(world, enemy);
        else
            enemy->walk_ticks = 0;
    } else {
        follow_path_to_target(world, enemy);
    }
}

static void start_windup(struct world *world, struct entity *enemy)
{
    const int extra_ticks = world->rules.difficulty == EASY ? TICK_RATE / 4 : 0;
    // The later shots of a volley use the duration in `state_table`.
    if (enemy->remaining_shot_count == get_current_attack(enemy)->shot_count)
        enemy->timer_ticks = get_current_attack(enemy)->windup_ticks + extra_ticks;
}

// A lunge keeps its initial heading, so that one sidestep evades it.
static void update_aim(struct world *world, struct entity *enemy)
{
    if (get_current_attack(enemy)->type != ATTACK_LUNGE)
        track_target(world, enemy);
}

static bool is_leaping(const struct entity *enemy)
{
    return enemy->state == STATE_LUNGE && get_current_attack(enemy)->type == ATTACK_LEAP;
}

static void kill_enemy(struct world *world, struct entity *enemy, struct participant killer)
{
    // A flat level has no gravity that would end an interrupted leap.
    if (!world->level->heights)
        enemy->z = 0;
    world->achieved_statistics.kill_count++;
    enemy->health = 0;
    enemy->owner = killer;
    enter_state(world, enemy, STATE_STAGGER);
    if (has_flag(enemy->kind, FLAG_BOSS) && !find_living_boss(world))
        handle_boss_death(world);
}

static void execute_attack(struct world *world, struct entity *enemy)
{
    fire_enemy_attack(world, enemy);
    const enum attack_type type = get_current_attack(enemy)->type;
    if (type == ATTACK_LUNGE) {
        enter_state(world, enemy, STATE_LUNGE);
    } else if (type == ATTACK_LEAP) {
        select_leap_destination(world, enemy);
        enter_state(world, enemy, STATE_LUNGE);
        enemy->timer_ticks = LEAP_TICKS;
    } else if (type == ATTACK_EXPLOSION) {
        kill_enemy(world, enemy, get_participant(enemy));
    }
}

// A hit also causes a short recovery, so that a player who has no space to dodge can damage the
// enemy.
static void update_lunge(struct world *world, struct entity *enemy)
{
    const bool is_leap = is_leaping(enemy);
    if (!(is_leap ? update_leap(world, enemy) : update_enemy_lunge(world, enemy)))
        return;
    if (is_leap && is_player_alive(world, enemy->player_slot)) {
        track_target(world, enemy);
        fire_enemy_projectiles(world, enemy, nullptr);
    }
    enter_state(world, enemy, STATE_RECOVER);
    enemy->timer_ticks = RECOVERY_TICKS;
}

static void schedule_next_attack(struct world *world, struct entity *enemy)
{
    const int max_delay_ticks =
        (int)(enemy_table[enemy->kind].cooldown_ticks / get_phase_speed_factor(enemy));
    enemy->timer_ticks = get_random_int(&world->random_state, max_delay_ticks / 3, max_delay_ticks);
    enemy->attack_index = find_next_attack(enemy->kind, enemy->attack_index, enemy->phase);
}

static void explode_on_death(struct world *world, struct entity *enemy)
{
    if (explosion_table[enemy->kind].radius > 0)
        explode_entity(world, enemy);
}

static void drop_item(struct world *world, struct entity *enemy)
{
    const enum entity_kind item_kind =
        enemy->dropped_item ? enemy->dropped_item : enemy_table[enemy->kind].dropped_item;
    const struct vec3 point = find_drop_point(world, enemy);
    if (item_kind != KIND_UNKNOWN)
        queue_entity_spawn(
            world, (struct entity){
                       .kind = item_kind, .position = point.xy, .z = point.z, .is_dropped = true});
}

typedef void enemy_action(struct world *world, struct entity *enemy);

static const struct {
    int duration_ticks;               // 0 if the state has no timeout
    enum actor_state next_state;      // entered after `duration_ticks`
    enemy_action *on_entry, *on_tick; // either may be nullptr
} state_table[STATE_COUNT] = {
    [STATE_STAND] = {.on_tick = scan_for_players},
    [STATE_PATROL] = {.on_tick = update_patrol},
    [STATE_ALERT] = {.duration_ticks = 15, .next_state = STATE_CHASE},
    [STATE_CHASE] = {.on_entry = schedule_next_attack, .on_tick = update_chase},
    [STATE_AIM] = {.duration_ticks = 8,
                   .next_state = STATE_FIRE,
                   .on_entry = start_windup,
                   .on_tick = update_aim},
    [STATE_FIRE] = {.duration_ticks = 9, .next_state = STATE_CHASE, .on_entry = execute_attack},
    [STATE_LUNGE] = {.duration_ticks = LUNGE_TICKS,
                     .next_state = STATE_RECOVER,
                     .on_tick = update_lunge},
    [STATE_RECOVER] = {.duration_ticks = 80, .next_state = STATE_CHASE},
    [STATE_PAIN] = {.duration_ticks = 12, .next_state = STATE_CHASE, .on_tick = track_target},
    [STATE_STAGGER] = {.duration_ticks = 9, .next_state = STATE_KNEEL},
    [STATE_KNEEL] = {.duration_ticks = 9, .next_state = STATE_FALL, .on_entry = explode_on_death},
    [STATE_FALL] = {.duration_ticks = 9, .next_state = STATE_DEAD},
    [STATE_DEAD] = {.on_entry = drop_item},
};

static void enter_state(struct world *world, struct entity *enemy, enum actor_state state)
{
    enemy->state = state;
    enemy->timer_ticks = state_table[state].duration_ticks;
    enemy->walk_ticks = 0;
    if (state_table[state].on_entry)
        state_table[state].on_entry(world, enemy);
}

bool enemy_validate_target(const struct world *world, struct entity *enemy)
{
    if (enemy->health == 0 || !enemy_is_alert(enemy) ||
        is_player_alive(world, enemy->player_slot) || is_leaping(enemy))
        return true;
    // Restart from STATE_CHASE, so that the next target gets a full windup.
    enemy->state = STATE_CHASE;
    enemy->sees_player = false;
    enemy->walk_ticks = 0;
    return select_target(world, enemy, nullptr);
}

void update_enemy(struct world *world, struct entity *enemy)
{
    if (!enemy_validate_target(world, enemy))
        return;
    const enum actor_state state = enemy->state;
    if (state_table[state].on_tick)
        state_table[state].on_tick(world, enemy);
    if (enemy->state == state && state_table[state].duration_ticks > 0 && --enemy->timer_ticks <= 0)
        enter_state(world, enemy,
                    state == STATE_FIRE && enemy->remaining_shot_count > 0
                        ? STATE_AIM
                        : state_table[state].next_state);
}

void init_enemy(const struct world *world, struct entity *enemy,
                const struct tile_definition *definition)
{
    enemy->health = enemy_table[enemy->kind].health;
    enemy->is_ambusher = definition->is_ambusher;
    enemy->dropped_item = definition->dropped_item;
    enemy->state = definition->is_patrolling ? STATE_PATROL : STATE_STAND;
    if (world->rules.is_peaceful)
        enemy->state = STATE_CHASE;
}

// Advances the phase of `enemy` to match its health, and activates one boss trigger per phase.
// Returns true if the phase changed.
static bool update_phase(struct world *world, struct entity *enemy)
{
    const int phase_count = count_enemy_phases(enemy->kind);
    const int max_health = enemy_table[enemy->kind].health;
    const int phase =
        min_int(phase_count - 1, (max_health - enemy->health) * phase_count / max_health);
    const bool has_changed = phase > enemy->phase;
    while (enemy->phase < phase)
        activate_triggers(world, get_trigger_bit(BOSS_TRIGGER_ID + enemy->phase++),
                          enemy->player_slot);
    return has_changed;
}

void enemy_handle_damage(struct world *world, struct entity *enemy, struct participant attacker)
{
    // A phase change would interrupt a leap, perhaps over lava, so it waits for a later hit.
    const bool has_new_phase =
        (enemy->health == 0 || !is_leaping(enemy)) && update_phase(world, enemy);
    const int attacker_slot = find_player_slot(world, attacker.player_id);
    if (enemy->health == 0) {
        kill_enemy(world, enemy, attacker);
    } else if (has_new_phase) {
        emit_entity_event(world, EVENT_ALERT, enemy, nullptr);
        // Every phase starts with this attack, however quickly the boss loses health.
        enemy->attack_index = find_next_attack(enemy->kind, enemy->attack_index, FALLBACK_PHASE);
        start_attack(world, enemy);
    } else if (!enemy_is_alert(enemy) ||
               sample_probability(&world->random_state,
                                  enemy_table[enemy->kind].pain_chance_percent)) {
        enemy->player_slot = attacker_slot != NO_INDEX ? attacker_slot : enemy->player_slot;
        enter_state(world, enemy, STATE_PAIN);
    } else {
        select_fallback_attack(enemy);
    }
}

bool enemy_is_alert(const struct entity *enemy)
{
    return enemy->state != STATE_STAND && enemy->state != STATE_PATROL;
}

bool enemy_is_shielded_from(const struct entity *enemy, struct vec origin)
{
    return enemy->state != STATE_RECOVER &&
           fabs(get_relative_bearing(enemy->position, enemy->heading, origin)) <
               enemy_table[enemy->kind].shield_half_angle;
}

const char *get_enemy_name(const struct world *world, enum entity_kind kind)
{
    return has_flag(kind, FLAG_BOSS) && world->level->boss_name ? world->level->boss_name
                                                                : enemy_table[kind].name;
}

const struct entity *find_living_boss(const struct world *world)
{
    for (int i = 0; i < world->actor_count && !world->rules.is_peaceful; i++) {
        const struct entity *actor = &world->entities[world->actor_indices[i]];
        if (has_flag(actor->kind, FLAG_BOSS) && actor->health > 0)
            return actor;
    }
    return nullptr;
}
