// Tests the Castellan's phases, leaps, shockwaves and falling fire, and his throne room.
#include "game/damage.h"
#include "game/enemy.h"
#include "game/enemy_attack.h"
#include "game/entity.h"
#include "game/projectile.h"
#include "game/trigger.h"
#include "support/autopilot_runner.h"
#include "support/multiplayer_fixtures.h"
#include "support/stationary_player.h"
#include "support/world_fixtures.h"
#include "tty/key_state.h"

#define FLAT_MAP HALL_MAP("#.>......C.....#\n")
#define DAIS_ROWS                                                                                  \
    "#.........~....#\n#.>.......~..C.#\n#..............#\n\nfloor-heights:\n"                     \
    "...........4444.\n...........4444.\n........1234444.\n\nceiling-heights:\n"                   \
    ".kkkkkkkkkkkkkk.\n.kkkkkkkkkkkkkk.\n.kkkkkkkkkkkkkk.\n"
#define DAIS_MAP "legend: ~ = lava\n" DAIS_ROWS

static struct entity *get_boss(void)
{
    return &test_campaign->world.entities[1];
}

static void damage_boss(struct world *world, int amount)
{
    apply_damage(world, get_boss(), make_damage_info(get_player_entity(world, 0), amount));
}

static void advance_phase(struct world *world)
{
    alert_enemy(world, get_boss(), 0);
    damage_boss(world, enemy_table[KIND_CASTELLAN].health / 3);
}

static void run_invulnerable_tick(struct world *world)
{
    get_player_entity(world, 0)->health = MAX_HEALTH;
    run_ticks(world, idle_command, 1);
}

static void wait_for_boss_state(struct world *world, enum actor_state state)
{
    for (int tick = 0; get_boss()->state != state; tick++) {
        ck_assert(tick < 30 * TICK_RATE);
        run_invulnerable_tick(world);
    }
}

// The caller frees the result.
static char *read_throne_map_text(void)
{
    return read_builtin_map_text(count_builtin_maps(EPISODE_PACK) - 1);
}

START_TEST(test_each_phase_uses_all_its_attacks_and_activates_one_trigger)
{
    struct world *world = create_test_world(_i ? DAIS_MAP : FLAT_MAP);
    const struct attack *attacks = enemy_table[KIND_CASTELLAN].attacks;
    for (int phase = 0; phase < 3; phase++) {
        unsigned attack_mask = 0;
        for (int tick = 0; tick < 30 * TICK_RATE || get_boss()->state != STATE_CHASE; tick++) {
            run_invulnerable_tick(world);
            const struct event *event =
                find_event_by_source(iterate_recent_events(world, 1), EVENT_ATTACK, NO_INDEX);
            attack_mask |= event ? 1U << event->attack_index : 0;
        }
        for (int i = 0; attacks[i].caption; i++)
            if (attacks[i].phase != FALLBACK_PHASE)
                ck_assert_int_eq(attack_mask >> i & 1, attacks[i].phase == phase);
        ck_assert(is_trigger_active(world, 8) == (phase >= 1) &&
                  is_trigger_active(world, 9) == (phase == 2));
        advance_phase(world);
    }
    ck_assert_ptr_null(find_living_boss(world));
}

START_TEST(test_boss_holds_dais_then_leaps_down_over_lava_then_leaps_back_up)
{
    struct world *world = create_test_world(DAIS_MAP);
    for (int tick = 0; tick < 15 * TICK_RATE; tick++)
        run_invulnerable_tick(world);
    ck_assert_double_eq(get_boss()->z, 1);
    advance_phase(world);
    const int health = get_boss()->health;
    wait_for_boss_state(world, STATE_RECOVER);
    ck_assert(get_boss()->z == 0 && get_boss()->position.x < 7 && get_boss()->health == health);
    ck_assert_int_gt(count_active_entities(KIND_SHOCKWAVE), 0);
    advance_phase(world);
    wait_for_boss_state(world, STATE_RECOVER);
    ck_assert_double_eq(get_boss()->z, 1);
}

START_TEST(test_boss_with_key_does_not_leap_from_ledge)
{
    struct world *world =
        create_test_world("legend: ~ = lava\nlegend: C = castellan with gold-key\n" DAIS_ROWS);
    advance_phase(world);
    wait_for_boss_state(world, STATE_RECOVER);
    ck_assert_double_eq(get_boss()->z, 1);
}

START_TEST(test_boss_killed_during_leap_falls_to_floor)
{
    struct world *world = create_test_world(_i ? DAIS_MAP : FLAT_MAP);
    advance_phase(world);
    wait_for_boss_state(world, STATE_LUNGE);
    run_ticks(world, idle_command, TICK_RATE / 2);
    ck_assert_double_gt(get_boss()->z, 0.5);
    damage_boss(world, get_boss()->health);
    run_ticks(world, idle_command, TICK_RATE / 2);
    ck_assert_double_eq(get_boss()->z,
                        get_floor_height(world, get_tile_position(get_boss()->position)));
}

START_TEST(test_shockwave_harms_only_player_on_its_floor_height)
{
    char map[] = "legend: C = castellan 1\n#>...C#\n\nfloor-heights:\n.?1111.";
    *strchr(map, '?') = "012"[_i];
    struct world *world = create_test_world(map);
    launch_projectile(world, get_boss(), KIND_SHOCKWAVE, 180, get_player_entity(world, 0));
    run_ticks(world, idle_command, 3 * TICK_RATE);
    ck_assert((get_player_health() < MAX_HEALTH) == (_i == 1));
}

START_TEST(test_single_key_press_after_reaction_delay_evades_meteor)
{
    struct world *world = create_test_world("legend: C = castellan 1\n" FLAT_MAP);
    drop_projectile(world, get_boss(), KIND_METEOR, get_base_point(get_player_entity(world, 0)), 0);
    run_ticks(world, idle_command, 3 * TICK_RATE / 4);
    struct key_state key_state = {};
    if (_i)
        key_state_handle_typed_key(&key_state, STRAFE_LEFT, 100);
    for (int tick = 0; tick < TICK_RATE; tick++) {
        struct command command = {};
        key_state_fill_command(&key_state, 100 + (double)tick / TICK_RATE, &command);
        run_ticks(world, command, 1);
    }
    ck_assert_int_eq(count_active_entities(KIND_METEOR), 0);
    ck_assert((get_player_health() == MAX_HEALTH) == _i);
}

START_TEST(test_falling_fire_kills_player_hidden_behind_wall)
{
    struct world *world = create_test_world("#>.#....C#");
    alert_enemy(world, get_boss(), 0);
    run_ticks(world, idle_command, 10 * TICK_RATE);
    ck_assert_int_eq(get_player_health(), 0);
}

START_TEST(test_distant_player_is_bombarded_only_after_sniping)
{
    struct world *world = create_test_world("#>...................5C#");
    alert_enemy(world, get_boss(), 0);
    run_ticks(world, idle_command, 10 * TICK_RATE);
    ck_assert_int_eq(get_player_health(), MAX_HEALTH);
    damage_boss(world, 1);
    run_ticks(world, idle_command, 3 * TICK_RATE);
    ck_assert_int_lt(get_player_health(), MAX_HEALTH);
}

START_TEST(test_falling_fire_hits_every_cooperating_player)
{
    struct world *world = create_two_player_world(
        "##############\n#>......#...C#\n##############\n", coop_rules, 1.5, 5.5);
    alert_enemy(world, get_boss(), 0);
    while (world->tick < 10 * TICK_RATE && get_player_health() == MAX_HEALTH)
        run_idle_ticks(1);
    ck_assert_int_lt(get_player_health(), MAX_HEALTH);
    ck_assert_int_eq(get_player_entity(world, 1)->health, get_player_health());
}

START_TEST(test_snapshot_at_any_time_of_fight_continues_identically)
{
    struct world *world = create_test_world(_i ? DAIS_MAP : FLAT_MAP);
    advance_phase(world);
    advance_phase(world);
    for (int interval = 0; interval < 40; interval++) {
        struct campaign *copy = copy_campaign(test_campaign);
        for (int tick = 0; tick < 23; tick++) {
            run_invulnerable_tick(world);
            run_invulnerable_tick(&copy->world);
        }
        ck_assert_int_eq(copy->world.entity_count, world->entity_count);
        for (int i = 0; i < world->entity_count; i++)
            ck_assert(world->entities[i].is_removed ||
                      vec3_get_distance(get_base_point(&copy->world.entities[i]),
                                        get_base_point(&world->entities[i])) == 0);
        campaign_free(copy);
    }
}

// With RAYKEEP_SOAK set, this tests every tile, which takes minutes: raise CK_TIMEOUT_MULTIPLIER.
START_TEST(test_stationary_player_does_not_win)
{
    char *map = read_throne_map_text();
    const struct stationary_statistics statistics =
        run_stationary_fights(_i ? map : FLAT_MAP, getenv("RAYKEEP_SOAK") ? 1 : (_i ? 61 : 7));
    free(map);
    ck_assert_int_ge(statistics.fight_count, 40);
    ck_assert_int_eq(statistics.win_count, 0);
}

START_TEST(test_autopilot_wins_throne_on_every_difficulty)
{
    char *map = read_throne_map_text();
    enum outcome outcome = OUTCOME_LOST;
    for (uint64_t seed = 0; seed < 4 && outcome == OUTCOME_LOST; seed++)
        outcome = run_autopilot(create_test_world_with_rules(
                                    map, (struct rules){.difficulty = (enum difficulty)_i}, seed),
                                (struct handicap){});
    free(map);
    ck_assert_int_eq(outcome, OUTCOME_WON);
}

TEST_SUITE(castellan)
{
    tcase_add_loop_test(tests, test_each_phase_uses_all_its_attacks_and_activates_one_trigger, 0,
                        2);
    tcase_add_test(tests, test_boss_holds_dais_then_leaps_down_over_lava_then_leaps_back_up);
    tcase_add_test(tests, test_boss_with_key_does_not_leap_from_ledge);
    tcase_add_loop_test(tests, test_boss_killed_during_leap_falls_to_floor, 0, 2);
    tcase_add_loop_test(tests, test_shockwave_harms_only_player_on_its_floor_height, 0, 3);
    tcase_add_loop_test(tests, test_single_key_press_after_reaction_delay_evades_meteor, 0, 2);
    tcase_add_test(tests, test_falling_fire_kills_player_hidden_behind_wall);
    tcase_add_test(tests, test_distant_player_is_bombarded_only_after_sniping);
    tcase_add_test(tests, test_falling_fire_hits_every_cooperating_player);
    tcase_add_loop_test(tests, test_snapshot_at_any_time_of_fight_continues_identically, 0, 2);
    tcase_add_loop_test(tests, test_stationary_player_does_not_win, 0, 2);
    tcase_add_loop_test(tests, test_autopilot_wins_throne_on_every_difficulty, 0, DIFFICULTY_COUNT);
}
