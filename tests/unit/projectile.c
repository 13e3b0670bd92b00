// Tests projectile flight and impact.
#include "game/enemy_info.h"
#include "support/world_fixtures.h"

START_TEST(test_bolt_passes_through_bars_and_other_enemies)
{
    struct world *world = create_test_world("legend: g = guard 5\n#>5.g.Y#");
    while (get_player_health() == MAX_HEALTH && world->tick < 5 * TICK_RATE)
        run_ticks(world, idle_command, 1);
    ck_assert(get_player_health() < MAX_HEALTH && count_active_entities(KIND_BOLT) == 0);
    ck_assert_int_eq(world->entities[1].health, enemy_table[KIND_GUARD].health);
}

START_TEST(test_shell_explodes_on_group_and_ignores_shield)
{
    struct world *world = create_test_world(
        "legend: r = shield-bearer west 5\nlegend: g = guard 5\n" HALL_MAP("#>j.....rg.....#\n"));
    run_ticks(world, forward_command, 15);
    run_ticks(world, fire_command, 1);
    ck_assert(count_active_entities(KIND_SHELL) == 1 && world->achieved_statistics.kill_count == 0);
    run_ticks(world, idle_command, TICK_RATE);
    ck_assert(count_active_entities(KIND_SHELL) == 0 &&
              world->achieved_statistics.kill_count == 2 && get_player_health() == MAX_HEALTH);
}

TEST_SUITE(projectile)
{
    tcase_add_test(tests, test_bolt_passes_through_bars_and_other_enemies);
    tcase_add_test(tests, test_shell_explodes_on_group_and_ignores_shield);
}
