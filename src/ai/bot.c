#include "ai/bot.h"

#include <stdlib.h>

#include "ai/dodge.h"
#include "ai/movement.h"
#include "ai/splash_avoidance.h"
#include "base/random.h"
#include "game/damage.h"
#include "game/entity.h"
#include "game/pickup.h"
#include "game/raycast.h"
#include "game/walkability.h"
#include "game/weapon.h"

static const struct bot_skill {
    int reaction_ticks;    // from seeing an opponent to firing
    int max_turn_per_tick; // in turn units
    double max_aim_error_degrees;
    int max_pause_ticks;      // between bursts
    double combat_speed;      // a fraction of full speed
    int travel_speed_percent; // outside combat
    int retreat_health;       // it retreats below this health
    struct dodge_skill dodge_skill;
    bool uses_mortar; // off on EASY, where splash damage would offset the aim error
} skill_table[DIFFICULTY_COUNT] = {
    [EASY] = {.reaction_ticks = 100,
              .max_turn_per_tick = 90,
              .max_aim_error_degrees = 24,
              .max_pause_ticks = 170,
              .combat_speed = 0.3,
              .travel_speed_percent = 60,
              .dodge_skill = {.reaction_ticks = 30, .ignore_percent = 80}},
    [NORMAL] = {.reaction_ticks = 36,
                .max_turn_per_tick = 170,
                .max_aim_error_degrees = 14,
                .max_pause_ticks = 45,
                .combat_speed = 0.55,
                .travel_speed_percent = 90,
                .retreat_health = 30,
                .dodge_skill = {.reaction_ticks = 18, .ignore_percent = 40},
                .uses_mortar = true},
    [HARD] = {.reaction_ticks = 13,
              .max_turn_per_tick = 320,
              .max_aim_error_degrees = 8,
              .combat_speed = 1,
              .travel_speed_percent = 100,
              .retreat_health = 40,
              .dodge_skill = {.reaction_ticks = 10, .ignore_percent = 10},
              .uses_mortar = true},
};

constexpr int PERCEPTION_INTERVAL_TICKS = 6;
constexpr int AIM_ERROR_INTERVAL_TICKS = 24;
constexpr int BURST_TICKS = 40;
constexpr int STUCK_CHECK_INTERVAL_TICKS = 45;
constexpr int DETOUR_TICKS = 18;
constexpr int REPLAN_INTERVAL_TICKS = 2 * TICK_RATE;
constexpr int OPPONENT_TIMEOUT_TICKS = 5 * TICK_RATE;
constexpr int EXPIRED_TICK = -OPPONENT_TIMEOUT_TICKS;
constexpr int RUNE_TIMEOUT_TICKS = 30 * TICK_RATE; // after its appearance

// A route may cross one lava tile for each HEALTH_PER_LAVA_TILE above MIN_HEALTH_AFTER_LAVA.
constexpr int HEALTH_PER_LAVA_TILE = 16;
constexpr int MIN_HEALTH_AFTER_LAVA = 36;
constexpr int FAILED_PLANS_PER_LAVA_TILE = 8; // raises that limit for a bot that lava encloses

// Search sizes, in tiles visited.
constexpr int MAX_PATH_SEARCH_SIZE = 8192;
constexpr int HIGH_PRIORITY_SEARCH_SIZE = 400;
constexpr int MEDIUM_PRIORITY_SEARCH_SIZE = 250;
constexpr int LOW_PRIORITY_SEARCH_SIZE = 30;

// In tiles.
constexpr double DETECTION_RANGE = 20.0;
constexpr double HEARING_RANGE = 14.0;
constexpr double PROXIMITY_RANGE = 1.0;
constexpr double ARRIVAL_RADIUS = 0.6;
constexpr double STUCK_RADIUS = 0.4;
constexpr double MIN_MORTAR_DISTANCE = 4.0;

constexpr double HALF_FOV_DEGREES = 55.0;
constexpr double AIM_TOLERANCE_DEGREES = 5.0; // from the estimated bearing of the opponent

void bot_init(struct bot *bot, const struct world *world, int slot, uint64_t seed)
{
    *bot = (struct bot){.slot = slot,
                        .random_state = seed,
                        .target_item_index = NO_INDEX,
                        .rune_index = NO_INDEX,
                        .opponent.tick = EXPIRED_TICK,
                        .last_seen_tick = EXPIRED_TICK,
                        .strafe_sign = 1};
    path_follower_init(&bot->path_follower, world, MAX_PATH_SEARCH_SIZE);
}

void bot_free(struct bot *bot)
{
    path_follower_free(&bot->path_follower);
}

static bool is_in_combat(const struct bot *bot, const struct world *world)
{
    return world->tick - bot->last_seen_tick <= 2 * PERCEPTION_INTERVAL_TICKS;
}

static bool can_perceive_entity(const struct world *world, const struct entity *actor,
                                const struct entity *entity)
{
    const double distance = vec_get_distance(actor->position, entity->position);
    return distance < DETECTION_RANGE &&
           (distance < PROXIMITY_RANGE ||
            fabs(get_relative_bearing(actor->position, actor->heading, entity->position)) <
                HALF_FOV_DEGREES) &&
           can_see_entity(world, actor, entity);
}

// Targets the nearest visible opponent, but keeps the current one while it is visible.
static void scan_for_opponents(struct bot *bot, const struct world *world,
                               const struct entity *actor)
{
    int nearest_slot = NO_INDEX;
    double min_cost = HUGE_VAL;
    for (int slot = 0; slot < MAX_PLAYERS; slot++) {
        if (!is_player_alive(world, slot) ||
            !is_hostile_to(world, get_participant(actor), get_player_entity(world, slot)))
            continue;
        const struct vec position = get_player_entity(world, slot)->position;
        const double cost =
            is_in_combat(bot, world) && get_player_id(world, slot) == bot->opponent.player_id
                ? 0
                : vec_get_distance(actor->position, position);
        if (cost < min_cost && can_perceive_entity(world, actor, get_player_entity(world, slot))) {
            min_cost = cost;
            nearest_slot = slot;
        }
    }
    if (nearest_slot == NO_INDEX)
        return;
    if (!is_in_combat(bot, world) ||
        get_player_id(world, nearest_slot) != bot->opponent.player_id) {
        const int reaction_ticks = skill_table[world->rules.difficulty].reaction_ticks;
        bot->next_fire_tick =
            world->tick +
            get_random_int(&bot->random_state, reaction_ticks * 3 / 4, reaction_ticks * 5 / 4);
        bot->next_plan_tick = 0;
    }
    bot->opponent =
        (struct last_known_position){get_player_id(world, nearest_slot),
                                     get_player_entity(world, nearest_slot)->position, world->tick};
    bot->last_seen_tick = world->tick;
}

static void record_missing_item(struct bot *bot, const struct world *world)
{
    if (bot->target_item_index == bot->rune_index)
        bot->rune_index = NO_INDEX;
    const int entry_index = bot->missing_item_count++ % MAX_MISSING_ITEMS;
    bot->missing_items[entry_index].entity_index = bot->target_item_index;
    bot->missing_items[entry_index].expiry_tick =
        world->tick +
        item_table[world->entities[bot->target_item_index].kind].respawn_seconds * TICK_RATE;
    bot->target_item_index = NO_INDEX;
    bot->next_plan_tick = 0;
}

// Returns the index of the rune at `position`, whether or not it has appeared, or NO_INDEX.
static int find_rune(const struct world *world, struct vec position)
{
    int index = *get_spatial_bucket(world, get_tile_position(position));
    while (index != NO_INDEX && (world->entities[index].kind != KIND_RUNE ||
                                 vec_get_distance(world->entities[index].position, position) > 0))
        index = world->entities[index].next_in_bucket;
    return index;
}

static void process_announcement(struct bot *bot, const struct world *world,
                                 const struct event *event)
{
    if (event->kind != EVENT_POWER_UP_WARNING && event->kind != EVENT_POWER_UP_SPAWN)
        return;
    bot->rune_index = find_rune(world, event->position);
    bot->next_plan_tick = 0;
    bot->rune_spawn_tick = event->tick + (event->kind == EVENT_POWER_UP_WARNING) *
                                             POWER_UP_WARNING_SECONDS * TICK_RATE;
}

static bool is_rune_due(const struct bot *bot, const struct world *world)
{
    return bot->rune_index != NO_INDEX &&

           world->tick < bot->rune_spawn_tick + RUNE_TIMEOUT_TICKS;
}

// Updates `bot->opponent` from recent events: damage to the bot, a nearby shot, or the opponent's
// death. Also records the announcements of the rune.
static void process_events(struct bot *bot, const struct world *world, const struct entity *actor)
{
    const uint64_t own_id = get_player_id(world, bot->slot);
    bool is_opponent_updated = false;
    for (struct event_iterator event_iterator =
             iterate_recent_events(world, PERCEPTION_INTERVAL_TICKS);
         get_next_event(&event_iterator);) {
        const struct event *event = event_iterator.event;
        process_announcement(bot, world, event);
        if (is_opponent_updated)
            continue;
        const bool is_damaged = event->kind == EVENT_DAMAGE && event->target.player_id == own_id &&
                                event->source.kind != KIND_LAVA && event->cause != KIND_LAVA;
        const bool is_audible_shot =
            event->kind == EVENT_ATTACK && event->source.player_id != own_id &&
            event->weapon != KNIFE &&
            vec_get_distance(event->position, actor->position) < HEARING_RANGE &&
            world->tick - bot->opponent.tick > REPLAN_INTERVAL_TICKS;
        if (event->kind == EVENT_KILL && event->target.player_id == bot->opponent.player_id &&
            is_in_combat(bot, world)) {
            bot->opponent.tick = bot->last_seen_tick = EXPIRED_TICK;
            bot->next_plan_tick = 0;
            is_opponent_updated = true;
        } else if ((is_damaged || is_audible_shot) && !is_in_combat(bot, world)) {
            bot->opponent =
                (struct last_known_position){event->source.player_id, event->position, world->tick};
            bot->next_plan_tick = 0;
            is_opponent_updated = true;
        }
    }
}

static bool is_starting_weapon(enum weapon weapon)
{
    return weapon == KNIFE || weapon == PISTOL;
}

// Returns the largest search size, in tiles, at which the entity at `entity_index` is accepted as a
// goal.
static int get_search_limit(const struct bot *bot, const struct world *world, int entity_index)
{
    const enum entity_kind kind = world->entities[entity_index].kind;
    const struct player *player = &world->players[bot->slot];
    const int health = get_player_entity(world, bot->slot)->health;
    if (!pickup_is_useful(world, bot->slot, kind))
        return 0;
    if (kind == KIND_RUNE) {
        const struct entity *rune = &world->entities[entity_index];
        const bool is_known =
            (entity_index == bot->rune_index && is_rune_due(bot, world)) ||
            (is_entity_active(world, rune) &&
             can_perceive_entity(world, get_player_entity(world, bot->slot), rune));
        return is_known ? HIGH_PRIORITY_SEARCH_SIZE : 0;
    }
    for (int i = 0; i < MAX_MISSING_ITEMS; i++)
        if (bot->missing_items[i].entity_index == entity_index &&
            bot->missing_items[i].expiry_tick > world->tick)
            return 0;
    if (item_table[kind].health)
        return health < MAX_HEALTH / 2       ? MEDIUM_PRIORITY_SEARCH_SIZE
               : health < MAX_HEALTH * 4 / 5 ? LOW_PRIORITY_SEARCH_SIZE
                                             : 0;
    if (item_table[kind].armour)
        return player->armour < MAX_ARMOUR / 2 ? 2 * LOW_PRIORITY_SEARCH_SIZE : 0;
    if (player->ammo < weapon_table[SCATTERGUN].ammo_per_shot * 4)
        return HIGH_PRIORITY_SEARCH_SIZE;
    if (!weapon_is_owned(player, item_table[kind].weapon))
        return is_starting_weapon(player->weapon) && !is_in_combat(bot, world)
                   ? MEDIUM_PRIORITY_SEARCH_SIZE
                   : LOW_PRIORITY_SEARCH_SIZE;
    return player->ammo < MAX_AMMO / 2 ? LOW_PRIORITY_SEARCH_SIZE : 0;
}

static int get_max_lava_count(const struct bot *bot, const struct entity *actor)
{
    return max_int(actor->health - MIN_HEALTH_AFTER_LAVA, 0) / HEALTH_PER_LAVA_TILE +
           bot->failed_plan_count / FAILED_PLANS_PER_LAVA_TILE;
}

// Returns the entity index of the nearest useful pickup, or NO_INDEX. It reads the spatial hash
// directly because get_next_entity() skips inactive pickups, which the bot must not know about.
static int find_pickup(struct bot *bot, const struct world *world, const struct entity *actor)
{
    struct route_search *search = &bot->path_follower.search;
    route_search_start(search, get_actor_node(world, actor), FROM_SOURCE, 0);
    for (struct tile_position position; search->bfs.visited_count < HIGH_PRIORITY_SEARCH_SIZE &&
                                        route_search_visit_next(search, world, &position);)
        for (int entity_index = *get_spatial_bucket(world, position); entity_index != NO_INDEX;
             entity_index = world->entities[entity_index].next_in_bucket)
            if (!world->entities[entity_index].is_removed &&
                are_tile_positions_equal(get_tile_position(world->entities[entity_index].position),
                                         position) &&
                get_search_limit(bot, world, entity_index) >= search->bfs.visited_count)
                return entity_index;
    return NO_INDEX;
}

// Selects a goal: a useful pickup, or else the announced rune, or else the opponent's last known
// position, or else a random spawn point.
static void plan_path(struct bot *bot, const struct world *world, const struct entity *actor)
{
    struct path_follower *follower = &bot->path_follower;
    const bool has_unreached_goal =
        follower->has_goal && bot->target_item_index == NO_INDEX &&
        vec_get_distance(actor->position, follower->goal.point) > ARRIVAL_RADIUS;
    struct vec goal = follower->goal.point;
    if (vec_get_distance(actor->position, bot->opponent.position) < 2 * ARRIVAL_RADIUS &&
        !is_in_combat(bot, world))
        bot->opponent.tick = EXPIRED_TICK;
    bot->target_item_index = find_pickup(bot, world, actor);
    if (bot->target_item_index == NO_INDEX && is_rune_due(bot, world))
        bot->target_item_index = bot->rune_index;
    if (bot->target_item_index != NO_INDEX)
        goal = world->entities[bot->target_item_index].position;
    else if (world->tick - bot->opponent.tick < OPPONENT_TIMEOUT_TICKS &&
             !shape_is_hazard(
                 get_shape_at(&world->tiles, get_tile_position(bot->opponent.position))))
        goal = bot->opponent.position;
    else if (!has_unreached_goal)
        goal = get_tile_centre(world->spawn_points[get_random_int(&bot->random_state, 0,
                                                                  world->spawn_point_count - 1)]);
    path_follower_set_goal(follower, world, actor, make_goal(goal), get_max_lava_count(bot, actor));
    bot->failed_plan_count = follower->has_goal ? 0 : bot->failed_plan_count + 1;
    bot->next_plan_tick =
        world->tick + (follower->has_goal ? REPLAN_INTERVAL_TICKS : 3 * PERCEPTION_INTERVAL_TICKS);
    if (follower->has_goal)
        return;
    if (bot->target_item_index != NO_INDEX)
        record_missing_item(bot, world);
    bot->opponent.tick = is_in_combat(bot, world) ? bot->opponent.tick : EXPIRED_TICK;
    path_follower_leave_hazard(follower, world, actor);
}

static void update_perception_and_plan(struct bot *bot, const struct world *world,
                                       const struct entity *actor)
{
    scan_for_opponents(bot, world, actor);
    process_events(bot, world, actor);
    if (bot->target_item_index != NO_INDEX) {
        const struct entity *pickup = &world->entities[bot->target_item_index];
        const bool is_awaited =
            bot->target_item_index == bot->rune_index && world->tick <= bot->rune_spawn_tick + 1;
        if (!is_entity_active(world, pickup) && !is_awaited &&
            can_perceive_entity(world, actor, pickup))
            record_missing_item(bot, world);
    }
    const struct path_follower *follower = &bot->path_follower;
    const bool has_arrived =
        follower->has_goal &&
        vec_get_distance(actor->position, follower->goal.point) < ARRIVAL_RADIUS;
    // A crossing of lava is completed as planned, although it lowers the limit for the next one.
    const bool is_plan_due = is_lava_tile(world, get_actor_node(world, actor))
                                 ? !follower->has_goal
                                 : world->tick >= bot->next_plan_tick;
    if ((is_plan_due || has_arrived || path_follower_is_off_path(follower, world, actor)) &&
        !is_link_pending(world, actor))
        plan_path(bot, world, actor);
}

static enum weapon select_weapon(const struct bot_skill *skill, const struct player *player,
                                 double distance)
{
    const double scattergun_range =
        weapon_table[SCATTERGUN].full_damage_range + (player->weapon == SCATTERGUN ? 3 : 1);
    if (distance < scattergun_range && weapon_is_usable(player, SCATTERGUN))
        return SCATTERGUN;
    if (skill->uses_mortar && distance > MIN_MORTAR_DISTANCE - (player->weapon == MORTAR) &&
        distance < weapon_table[MORTAR].full_damage_range && weapon_is_usable(player, MORTAR))
        return MORTAR;
    if (weapon_is_usable(player, REPEATER))
        return REPEATER;
    return weapon_is_usable(player, PISTOL) ? PISTOL : KNIFE;
}

// Returns fractions of full speed: x is forward and y is right. The bot strafes where that is safe,
// follows its path if `is_out_of_range`, it has a target item or it is on a hazard, and otherwise
// retreats at low health.
static struct vec compute_combat_movement(struct bot *bot, const struct world *world,
                                          const struct entity *actor, bool is_out_of_range)
{
    const struct bot_skill *skill = &skill_table[world->rules.difficulty];
    if (world->tick >= bot->strafe_end_tick ||
        (actor->walk_ticks == 0 && sample_probability(&bot->random_state, 10))) {
        bot->strafe_sign = -bot->strafe_sign;
        bot->strafe_end_tick =
            world->tick + get_random_int(&bot->random_state, TICK_RATE / 2, 3 * TICK_RATE / 2);
    }
    const struct vec strafe = {0, bot->strafe_sign * skill->combat_speed};
    const bool is_on_hazard = is_in_transit(world, actor);
    if (bot->path_follower.has_goal &&
        (bot->target_item_index != NO_INDEX || is_out_of_range || is_on_hazard)) {
        const struct vec advance = compute_movement(
            actor->heading, path_follower_get_velocity(&bot->path_follower, world, actor));
        if (is_on_hazard)
            return advance;
        const struct vec movement =
            vec_add(vec_scale(advance, skill->combat_speed), vec_scale(strafe, 0.3));
        return is_movement_safe(world, actor, movement, false)
                   ? movement
                   : vec_scale(advance, skill->combat_speed);
    }
    const struct vec movement = {actor->health < skill->retreat_health ? -1 : 0, strafe.y};
    if (is_movement_safe(world, actor, movement, false))
        return movement;
    if (movement.x != 0 && is_movement_safe(world, actor, strafe, false))
        return strafe;
    return (struct vec){0, 0};
}

// Returns true if the bot took damage in the last second, and its reaction time has elapsed since.
static bool is_under_fire(const struct bot *bot, const struct world *world)
{
    const struct event *damage =
        find_event_by_target(iterate_recent_events(world, TICK_RATE), EVENT_DAMAGE, bot->slot);
    return damage && world->tick - damage->tick >=
                         skill_table[world->rules.difficulty].dodge_skill.reaction_ticks;
}

static struct command make_combat_command(struct bot *bot, const struct world *world,
                                          const struct entity *actor)
{
    const struct bot_skill *skill = &skill_table[world->rules.difficulty];
    if ((world->tick + bot->slot) % AIM_ERROR_INTERVAL_TICKS == 0)
        bot->aim_error_degrees =
            skill->max_aim_error_degrees * get_random_int(&bot->random_state, -100, 100) / 100;
    if (world->tick > bot->next_fire_tick + BURST_TICKS)
        bot->next_fire_tick =
            world->tick +
            get_random_int(&bot->random_state, skill->max_pause_ticks / 2, skill->max_pause_ticks);
    const double distance = vec_get_distance(actor->position, bot->opponent.position);
    const enum weapon weapon = select_weapon(skill, &world->players[bot->slot], distance);
    const double bearing =
        get_relative_bearing(actor->position, actor->heading, bot->opponent.position) +
        bot->aim_error_degrees;
    const struct vec movement =
        compute_combat_movement(bot, world, actor,
                                distance > weapon_table[weapon].full_damage_range * 0.8 &&
                                    actor->health >= skill->retreat_health);
    return (struct command){
        .forward = encode_speed(movement.x),
        .strafe = encode_speed(movement.y),
        .turn = (int16_t)clamp_int(encode_turn(bearing / 2), -skill->max_turn_per_tick,
                                   skill->max_turn_per_tick),
        .should_fire =
            world->tick >= bot->next_fire_tick && fabs(bearing) < AIM_TOLERANCE_DEGREES &&
            distance < weapon_table[weapon].range && !is_self_damage_likely(world, bot->slot),
        .should_dash = actor->health < skill->retreat_health && is_under_fire(bot, world) &&
                       is_movement_safe(world, actor, movement, true),
        .should_select_weapon = true,
        .weapon = (uint8_t)weapon,
    };
}

static struct command make_navigation_command(struct bot *bot, const struct world *world,
                                              const struct entity *actor)
{
    struct command command = path_follower_get_command(&bot->path_follower, world, actor);
    const int speed_percent = is_in_transit(world, actor)
                                  ? FULL_SPEED_PERCENT
                                  : skill_table[world->rules.difficulty].travel_speed_percent;
    command.forward = (int8_t)(command.forward * speed_percent / 100);
    command.strafe = (int8_t)(command.strafe * speed_percent / 100);
    return command;
}

static void apply_detour_if_stuck(struct bot *bot, const struct world *world,
                                  const struct entity *actor, struct command *command)
{
    if ((world->tick + bot->slot) % STUCK_CHECK_INTERVAL_TICKS == 0) {
        if (vec_get_distance(actor->position, bot->previous_position) < STUCK_RADIUS &&
            !is_in_combat(bot, world) && !command->should_use &&
            (command->forward != 0 || command->strafe != 0) && abs(command->turn) < TURN_PER_TICK) {
            bot->detour_direction = get_heading_vector(get_random_int(&bot->random_state, 60, 300));
            bot->detour_end_tick = world->tick + DETOUR_TICKS;
        }
        bot->previous_position = actor->position;
    }
    if (world->tick < bot->detour_end_tick &&
        is_movement_safe(world, actor, bot->detour_direction, false))
        set_command_movement(command, bot->detour_direction);
}

struct command bot_get_command(struct bot *bot, const struct world *world)
{
    const struct entity *actor = get_player_entity(world, bot->slot);
    if (!is_entity_alive(world, actor)) {
        bot->path_follower.has_goal = false;
        bot->opponent.tick = bot->last_seen_tick = EXPIRED_TICK;
        bot->next_plan_tick = 0;
        return (struct command){};
    }
    if ((world->tick + bot->slot) % PERCEPTION_INTERVAL_TICKS == 0)
        update_perception_and_plan(bot, world, actor);
    struct command command = is_in_combat(bot, world) ? make_combat_command(bot, world, actor)
                                                      : make_navigation_command(bot, world, actor);
    apply_detour_if_stuck(bot, world, actor, &command);
    dodge_threats(world, actor, skill_table[world->rules.difficulty].dodge_skill,
                  world->players[bot->slot].dash_cooldown_ticks == 0, &command);
    return command;
}
