// Tests the windup and evasion of enemy attacks.
#include "support/world_fixtures.h"
#include "tty/key_state.h"

START_TEST(test_every_attack_has_windup)
{
    char map[] = "#>...?#";
    map[5] = "GHKCYR"[_i];
    struct world *world = create_test_world(map);
    int aim_ticks = 0;
    while (!find_event_by_source(iterate_recent_events(world, 1), EVENT_ATTACK, NO_INDEX) &&
           world->tick < 600) {
        ck_assert_int_eq(get_player_entity(world, 0)->health, MAX_HEALTH);
        run_ticks(world, idle_command, 1);
        aim_ticks += world->entities[1].state == STATE_AIM;
    }
    ck_assert_int_ge(aim_ticks, 0.4 * TICK_RATE);
    run_ticks(world, idle_command, 120 * TICK_RATE);
    ck_assert(world->outcome == OUTCOME_LOST);
}

START_TEST(test_cover_blocks_shot_and_damage_interrupts_windup)
{
    struct world *world = create_test_world("########\n#>....G#\n#.######\n#.######\n");
    while (world->entities[1].state != STATE_AIM)
        run_ticks(world, idle_command, 1);
    run_ticks(world, (struct command){.strafe = FULL_SPEED_PERCENT}, 50);
    ck_assert(find_event_by_source(iterate_recent_events(world, 50), EVENT_ATTACK, NO_INDEX) &&
              get_player_entity(world, 0)->health == MAX_HEALTH);

    world = create_test_world("#>....G#");
    while (world->entities[1].state != STATE_AIM)
        run_ticks(world, idle_command, 1);
    run_ticks(world, fire_command, 1);
    ck_assert(world->entities[1].state == STATE_PAIN);
}

// Presses `control` once, as a terminal without key release events reports it, and runs `ticks`
// ticks.
static void tap_key(enum control control, int ticks)
{
    struct key_state key_state = {};
    key_state_handle_typed_key(&key_state, control, 100);
    for (int tick = 0; tick < ticks; tick++) {
        struct command command = {};
        key_state_fill_command(&key_state, 100 + (double)tick / TICK_RATE, &command);
        run_ticks(&test_campaign->world, command, 1);
    }
}

START_TEST(test_single_key_press_dodges_bolt_or_lunge_after_reaction_delay)
{
    const bool should_dodge = _i % 2;
    struct world *world =
        create_test_world(_i / 2 ? HALL_MAP("#.>....Y.......#\n") : HALL_MAP("#.>....R.......#\n"));
    wait_for_enemy_state(_i / 2 ? STATE_FIRE : STATE_AIM);
    run_ticks(world, idle_command, TICK_RATE / 3);
    ck_assert_int_eq(count_active_entities(KIND_BOLT), _i / 2);
    tap_key(should_dodge ? STRAFE_LEFT : FIRE, TICK_RATE);
    ck_assert((get_player_health() == MAX_HEALTH) == should_dodge);
}

TEST_SUITE(enemy_attack)
{
    tcase_add_loop_test(tests, test_every_attack_has_windup, 0, 6);
    tcase_add_test(tests, test_cover_blocks_shot_and_damage_interrupts_windup);
    tcase_add_loop_test(tests, test_single_key_press_dodges_bolt_or_lunge_after_reaction_delay, 0,
                        4);
}
