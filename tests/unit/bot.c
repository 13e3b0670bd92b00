// Tests deathmatch bots.
#include "ai/bot.h"
#include "campaign/match.h"
#include "game/entity.h"
#include "game/game_rules.h"
#include "game/raycast.h"
#include "game/walkability.h"
#include "support/height_maps.h"
#include "support/multiplayer_fixtures.h"
#include "tty/key_state.h"

START_TEST(test_bot_commands_are_independent_of_undetected_opponent_position)
{
    struct command commands[2][200];
    for (int i = 0; i < 2; i++) {
        struct world *world = create_two_player_world(
            "##############\n#>.S...S.#...#\n#........#...#\n##############\n", deathmatch_rules,
            1.5, 10.5 + 2 * i);
        struct bot bot;
        bot_init(&bot, world, 0, 7);
        for (int tick = 0; tick < COUNT_OF(commands[i]); tick++)
            run_two_player_ticks(commands[i][tick] = bot_get_command(&bot, world),
                                 (struct command){}, 1);
        bot_free(&bot);
    }
    for (int tick = 0; tick < COUNT_OF(commands[0]); tick++)
        ck_assert(commands[0][tick].turn == commands[1][tick].turn &&
                  commands[0][tick].forward == commands[1][tick].forward);
}

START_TEST(test_bots_finish_match_on_every_map_without_getting_stuck)
{
    constexpr int BOT_COUNT = 8;
    constexpr int TIMEOUT_TICKS = 20 * TICK_RATE;
    char *map = create_numbered_map(_i);
    struct match match;
    match_init(&match, create_test_campaign_with_rules(
                           map,
                           (struct rules){.difficulty = (enum difficulty)(_i % 3),
                                          .mode = MODE_DEATHMATCH,
                                          .frag_limit = 6,
                                          .time_limit_minutes = 8},
                           (uint64_t)_i));
    match.campaign->match_config.min_players = BOT_COUNT;
    free(map);
    const struct world *world = &match.campaign->world;
    struct vec last_positions[BOT_COUNT] = {{0, 0}};
    int last_progress_ticks[BOT_COUNT] = {};
    while (world->outcome == OUTCOME_PLAYING) {
        match_tick(&match);
        for (int slot = 0; slot < BOT_COUNT; slot++) {
            if (vec_get_distance(last_positions[slot], get_player_entity(world, slot)->position) >
                    2 ||
                find_event_by_source(iterate_recent_events(world, 1), EVENT_DAMAGE, slot)) {
                last_positions[slot] = get_player_entity(world, slot)->position;
                last_progress_ticks[slot] = world->tick;
            } else if (world->tick > last_progress_ticks[slot] + TIMEOUT_TICKS) {
                ck_abort_msg("the bot in slot %d is stuck at (%g, %g)", slot,
                             last_positions[slot].x, last_positions[slot].y);
            }
        }
    }
    ck_assert_int_gt(get_remaining_ticks(world), 0);
    match_free(&match);
}

// A simulated novice. It reacts only to what is on the screen, with a delay of a third of a second,
// and presses one key at a time. It moves between pickups and never dodges.
struct novice_player {
    struct key_state key_state;
    struct path_follower path_follower;
    struct vec opponent_history[TICK_RATE / 3]; // visible positions; (0, 0) for none
    enum control held_control;                  // CONTROL_COUNT for none
};

static struct vec find_visible_opponent(const struct world *world, const struct entity *actor)
{
    const struct event *damage_event =
        find_event_by_target(iterate_recent_events(world, TICK_RATE), EVENT_DAMAGE, 0);
    struct vec opponent = damage_event ? damage_event->position : (struct vec){0, 0};
    double min_bearing = DEFAULT_FOV / 2.0;
    for (int slot = 1; slot < MAX_PLAYERS; slot++) {
        const struct vec position = is_player_alive(world, slot)
                                        ? get_player_entity(world, slot)->position
                                        : actor->position;
        const double bearing =
            fabs(get_relative_bearing(actor->position, actor->heading, position));
        if (is_player_alive(world, slot) && bearing < min_bearing &&
            is_actor_visible_from(world, get_eye_point(actor),
                                  get_point_above_floor(world, position, 0))) {
            min_bearing = bearing;
            opponent = position;
        }
    }
    return opponent;
}

static struct command get_novice_command(struct novice_player *novice, const struct world *world)
{
    const struct entity *actor = get_player_entity(world, 0);
    const double now_seconds = (double)world->tick / TICK_RATE;
    struct vec *opponent =
        &novice->opponent_history[world->tick % COUNT_OF(novice->opponent_history)];
    struct path_follower *follower = &novice->path_follower;
    if (world->tick % (TICK_RATE / 5) == 0) {
        const struct entity *entity = &world->entities[world->tick / 7 % world->entity_count];
        if (!follower->has_goal || path_follower_is_off_path(follower, world, actor) ||
            vec_get_distance(actor->position, follower->goal.point) < 0.7)
            path_follower_set_goal(
                follower, world, actor,
                make_goal(has_role(entity->kind, ROLE_PICKUP) ? entity->position : actor->position),
                0);
        const bool has_opponent = opponent->x > 0;
        const struct vec velocity = path_follower_get_velocity(follower, world, actor);
        const double bearing =
            get_relative_bearing(actor->position, actor->heading,
                                 has_opponent ? *opponent : vec_add(actor->position, velocity));
        const bool is_hazard_ahead =
            !has_opponent &&
            !is_displacement_safe(world, get_base_point(actor), get_heading_vector(actor->heading));
        const enum control turn_control = bearing < 0 ? TURN_LEFT : TURN_RIGHT;
        novice->held_control = fabs(bearing) > (is_hazard_ahead ? 20 : 35) ? turn_control
                               : has_opponent                              ? CONTROL_COUNT
                                                                           : FORWARD;
        if (novice->held_control == CONTROL_COUNT)
            key_state_handle_typed_key(&novice->key_state, fabs(bearing) < 7 ? FIRE : turn_control,
                                       now_seconds);
    }
    if (novice->held_control != CONTROL_COUNT && world->tick % 2 == 0)
        key_state_handle_typed_key(&novice->key_state, novice->held_control, now_seconds);
    *opponent = find_visible_opponent(world, actor);
    struct command command = {};
    key_state_fill_command(&novice->key_state, now_seconds, &command);
    return command;
}

START_TEST(test_novice_without_key_releases_beats_easy_bots_but_not_hard_bots)
{
    int frag_count = 0;
    int death_count = 0; // except in lava, which does not measure the bots
    for (uint64_t seed = 0; seed < 4; seed++) {
        char *map = create_numbered_map(count_builtin_maps(EPISODE_PACK) + (int)seed % 3);
        struct match match;
        match_init(&match,
                   create_test_campaign_with_rules(map,
                                                   (struct rules){.difficulty = _i ? HARD : EASY,
                                                                  .mode = MODE_DEATHMATCH,
                                                                  .frag_limit = 20,
                                                                  .time_limit_minutes = 8},
                                                   seed));
        match.campaign->match_config.min_players = 4;
        const struct world *world = &match.campaign->world;
        struct novice_player novice = {};
        path_follower_init(&novice.path_follower, world, SIZE_MAX);
        match_add_local_player(&match, "newcomer");
        for (match_tick(&match); world->outcome == OUTCOME_PLAYING; match_tick(&match)) {
            match.pending_input.commands[0] = get_novice_command(&novice, world);
            const struct event *death =
                find_event_by_target(iterate_recent_events(world, 1), EVENT_KILL, 0);
            death_count += death && death->source.kind != KIND_LAVA;
        }
        frag_count += world->players[0].frag_count;
        path_follower_free(&novice.path_follower);
        match_free(&match);
        free(map);
    }
    ck_assert_msg(_i ? death_count > 2 * frag_count : 2 * frag_count > 3 * death_count,
                  "the ratio of %d frags to %d deaths is out of range", frag_count, death_count);
}

START_TEST(test_bots_reach_frag_limit_on_minimal_map)
{
    for (uint64_t seed = 0; seed < 60; seed++) {
        struct match match;
        match_init(&match,
                   create_test_campaign_with_rules("#######\n#>..$.X\n#######\n",
                                                   (struct rules){.difficulty = (enum difficulty)_i,
                                                                  .mode = MODE_DEATHMATCH,
                                                                  .frag_limit = 2,
                                                                  .time_limit_minutes = 1},
                                                   seed));
        match.campaign->match_config.min_players = 4;
        match_add_local_player(&match, "ann");
        match_add_local_player(&match, "bob");
        const struct world *world = &match.campaign->world;
        do {
            match.pending_input.commands[0] = match.pending_input.commands[1] =
                (struct command){.turn = TURN_UNITS_PER_DEGREE};
            match_tick(&match);
        } while (world->outcome == OUTCOME_PLAYING);
        ck_assert_msg(world->tick < 60 * TICK_RATE,
                      "seed %d: no bot reached frag_limit before the time limit", (int)seed);
        match_free(&match);
    }
}

START_TEST(test_bot_restarts_reaction_time_when_target_slot_is_reused)
{
    struct world *world = create_two_player_world(CORRIDOR_MAP, deathmatch_rules, 1.5, 4.5);
    struct bot bot;
    bot_init(&bot, world, 0, 7);
    for (int tick = 0; tick < TICK_RATE; tick++, run_idle_ticks(1))
        bot_get_command(&bot, world);
    add_player(1, "eve");
    ck_assert(try_place_player(world, 1, (struct vec){4.5, 1.5}, 0));
    const int join_tick = world->tick;
    ck_assert_int_lt(bot.next_fire_tick, join_tick);
    for (int tick = 0; tick < TICK_RATE / 5; tick++, run_idle_ticks(1))
        bot_get_command(&bot, world);
    ck_assert_int_gt(bot.next_fire_tick, world->tick);
    bot_free(&bot);
}

START_TEST(test_bot_under_fire_dashes_only_at_low_health)
{
    struct world *world = create_two_player_world(CORRIDOR_MAP, deathmatch_rules, 2.5, 8.5);
    struct entity *actor = get_player_entity(world, 0);
    actor->health = _i ? 20 : MAX_HEALTH;
    emit_entity_event(world, EVENT_DAMAGE, get_player_entity(world, 1), actor);
    struct bot bot;
    bot_init(&bot, world, 0, 7);
    for (int tick = 0; tick < TICK_RATE / 2; tick++)
        run_two_player_ticks(bot_get_command(&bot, world), (struct command){}, 1);
    ck_assert_int_eq(world->players[0].dash_cooldown_ticks > 0, _i);
    bot_free(&bot);
}

// Runs a bot in slot 0 until it collects an item of `kind`. Returns false after `timeout_seconds`.
static bool run_bot_until_pickup(struct world *world, enum entity_kind kind, int timeout_seconds)
{
    struct bot bot;
    bot_init(&bot, world, 0, 7);
    bool is_collected = false;
    for (int tick = 0; tick < timeout_seconds * TICK_RATE && !is_collected; tick++) {
        run_ticks(world, bot_get_command(&bot, world), 1);
        const struct event *pickup =
            find_event_by_source(iterate_recent_events(world, 1), EVENT_PICKUP, 0);
        is_collected = pickup && pickup->target.kind == kind;
    }
    bot_free(&bot);
    return is_collected;
}

static struct world *create_single_bot_world(const char *map)
{
    struct world *world = create_two_player_world(map, deathmatch_rules, 1.5, 2.5);
    world->players[1].identity.is_present = false;
    remove_entity(world, get_player_entity(world, 1));
    return world;
}

static const char *const maps_with_raised_weapon[] = {
    HEIGHT_CORRIDOR_MAP(">SS.l......w", "000008888888"),
    HEIGHT_CORRIDOR_MAP(">SSp~~~q...w", "000000066666"),
    HEIGHT_CORRIDOR_MAP(">SS.t#t....w", "00000.999999"),
};

START_TEST(test_bot_uses_lift_pad_or_teleporter_to_reach_weapon)
{
    struct world *world = create_single_bot_world(maps_with_raised_weapon[_i]);
    ck_assert(run_bot_until_pickup(world, KIND_SCATTERGUN, 8));
    ck_assert_int_eq(get_player_entity(world, 0)->health, MAX_HEALTH);
}

START_TEST(test_bot_collects_announced_rune_as_it_appears)
{
    struct world *world = create_single_bot_world(
        FEATURE_LEGEND
        "##############\n#>...S......S#\n############.#\n#r...........#\n##############\n");
    ck_assert(run_bot_until_pickup(world, KIND_RUNE, 100));
    const int window_ticks = (POWER_UP_WARNING_SECONDS + 1) * TICK_RATE;
    ck_assert_ptr_nonnull(find_event_by_source(iterate_recent_events(world, window_ticks),
                                               EVENT_POWER_UP_WARNING, NO_INDEX));
}

START_TEST(test_bots_fight_on_bridges_and_rarely_die_in_lava)
{
    struct match match;
    match_init(&match,
               create_test_campaign_with_rules(
                   FEATURE_LEGEND
                   "#############\n#>..~~~~~..S#\n#...........#\n#...~~.~~...#\n#~.~~~.~~~.~#\n#~.~"
                   "~...~~.~#\n"
                   "#...~~.~~...#\n#...........#\n#S..~~~~~..S#\n#############\n"
                   "floor-heights:\n.\n.222.....222\n.22222222222\n.222..2..222\n..2...2...2\n..2.."
                   "222..2\n.222..2..222\n.22222222222\n.222.....222\n",
                   (struct rules){.difficulty = (enum difficulty)_i, .mode = MODE_DEATHMATCH}, 1));
    match.campaign->match_config.min_players = 6;
    int death_count = 0;
    int lava_death_count = 0;
    for (int tick = 0; tick < 180 * TICK_RATE; tick++) {
        match_tick(&match);
        for (struct event_iterator recent = iterate_recent_events(&match.campaign->world, 1);
             get_next_event(&recent);) {
            death_count += recent.event->kind == EVENT_KILL;
            lava_death_count +=
                recent.event->kind == EVENT_KILL && recent.event->source.kind == KIND_LAVA;
        }
    }
    match_free(&match);
    ck_assert_msg(death_count >= 15 && lava_death_count <= death_count / 15,
                  "%d of %d deaths were in lava", lava_death_count, death_count);
}

TEST_SUITE(bot)
{
    tcase_add_loop_test(tests, test_bot_uses_lift_pad_or_teleporter_to_reach_weapon, 0,
                        COUNT_OF(maps_with_raised_weapon));
    tcase_add_test(tests, test_bot_collects_announced_rune_as_it_appears);
    tcase_add_loop_test(tests, test_bots_fight_on_bridges_and_rarely_die_in_lava, 0,
                        DIFFICULTY_COUNT);
    tcase_add_loop_test(tests, test_bot_under_fire_dashes_only_at_low_health, 0, 2);
    tcase_add_test(tests, test_bot_commands_are_independent_of_undetected_opponent_position);
    tcase_add_loop_test(tests, test_bots_finish_match_on_every_map_without_getting_stuck, 0, 16);
    tcase_add_loop_test(tests, test_novice_without_key_releases_beats_easy_bots_but_not_hard_bots,
                        0, 2);
    tcase_add_loop_test(tests, test_bots_reach_frag_limit_on_minimal_map, 0, DIFFICULTY_COUNT);
    tcase_add_test(tests, test_bot_restarts_reaction_time_when_target_slot_is_reused);
}
