// Tests damage scaling, armour and shields.
#include "game/damage.h"
#include "support/multiplayer_fixtures.h"
#include "support/world_fixtures.h"

START_TEST(test_absent_solo_player_survives_lethal_damage)
{
    struct world *world = create_test_world("#>.C#");
    run_ticks(world, (struct command){.is_absent = true}, 60 * TICK_RATE);
    ck_assert(world->outcome == OUTCOME_PLAYING && get_player_entity(world, 0)->health == 1);
}

START_TEST(test_difficulty_raises_enemy_count_and_lowers_survival_time)
{
    int survival_ticks[DIFFICULTY_COUNT];
    for (enum difficulty difficulty = 0; difficulty < DIFFICULTY_COUNT; difficulty++) {
        struct world *world = create_test_world_with_rules(
            ENEMY_LEGEND "#>..G#z#", (struct rules){.difficulty = difficulty}, 1);
        ck_assert_int_eq(world->total.kill_count, 1 + (difficulty == HARD));
        run_ticks(world, idle_command, 200 * TICK_RATE);
        survival_ticks[difficulty] = world->tick;
    }
    ck_assert(survival_ticks[EASY] > survival_ticks[NORMAL] &&
              survival_ticks[NORMAL] > survival_ticks[HARD]);
}

START_TEST(test_shield_blocks_frontal_shots_except_during_recovery)
{
    struct world *world = create_test_world(HALL_MAP("#.>....R.......#\n"));
    const int max_health = world->entities[1].health;
    run_ticks(world, fire_command, TICK_RATE);
    ck_assert(world->entities[1].health == max_health &&
              find_event_by_source(iterate_recent_events(world, TICK_RATE), EVENT_BLOCK, 0));
    wait_for_enemy_state(STATE_RECOVER);
    run_ticks(world, fire_command, 1);
    ck_assert_int_lt(world->entities[1].health, max_health);

    world = create_test_world("legend: n = shield-bearer north\n#>...n#");
    run_ticks(world, fire_command, 1);
    ck_assert_int_lt(world->entities[1].health, max_health);
}

START_TEST(test_armour_absorbs_half_of_damage_until_depleted)
{
    struct world *world = create_test_world("#>V#");
    run_ticks(world, forward_command, TICK_RATE);
    const struct damage_info damage = {.attacker = {.kind = KIND_GUARD}, .amount = 60};
    apply_damage(world, get_player_entity(world, 0), damage);
    ck_assert(get_player_health() == 70 && world->players[0].armour == 20);
    apply_damage(world, get_player_entity(world, 0), damage);
    ck_assert(get_player_health() == 30 && world->players[0].armour == 0);
}

START_TEST(test_enemies_take_less_damage_with_more_players)
{
    int damage_totals[2];
    for (int i = 0; i < 2; i++) {
        struct world *world =
            create_two_player_world("#######\n#>...C#\n#######\n", coop_rules, 2.5, 1.5);
        run_two_player_ticks((struct command){}, (struct command){.is_absent = i == 0}, TICK_RATE);
        const int health = world->entities[1].health;
        run_two_player_ticks((struct command){.should_fire = true},
                             (struct command){.is_absent = i == 0}, 3 * TICK_RATE);
        damage_totals[i] = health - world->entities[1].health;
    }
    ASSERT_IN_RANGE(100.0 * damage_totals[1] / damage_totals[0], 55, 85);
}

TEST_SUITE(damage)
{
    tcase_add_test(tests, test_absent_solo_player_survives_lethal_damage);
    tcase_add_test(tests, test_difficulty_raises_enemy_count_and_lowers_survival_time);
    tcase_add_test(tests, test_shield_blocks_frontal_shots_except_during_recovery);
    tcase_add_test(tests, test_armour_absorbs_half_of_damage_until_depleted);
    tcase_add_test(tests, test_enemies_take_less_damage_with_more_players);
}
