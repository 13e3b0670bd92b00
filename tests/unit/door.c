// Tests doors and locks.
#include "game/door.h"
#include "support/world_fixtures.h"

START_TEST(test_door_blocks_until_used_and_closes_after_timeout)
{
    struct world *world = create_test_world("#######\n#>D...#\n#######\n");
    run_ticks(world, forward_command, TICK_RATE);
    ck_assert_double_lt(get_player_entity(world, 0)->position.x, 2);
    run_ticks(world, use_command, 1);
    run_ticks(world, forward_command, 2 * TICK_RATE);
    ck_assert_double_gt(get_player_entity(world, 0)->position.x, 5);
    run_ticks(world, idle_command, DOOR_HOLD_TICKS);
    ck_assert_int_eq(world->doors[0].open_progress, 0);
}

START_TEST(test_door_does_not_close_on_actor)
{
    struct world *world = create_test_world("#######\n#>D...#\n#######\n");
    run_ticks(world, use_command, DOOR_SLIDE_TICKS);
    ck_assert(try_place_player(world, 0, (struct vec){3.2, 1.5}, 0));
    run_ticks(world, idle_command, 3 * DOOR_HOLD_TICKS);
    ck_assert_int_eq(world->doors[0].open_progress, DOOR_SLIDE_TICKS);
}

START_TEST(test_locked_door_requires_matching_key)
{
    static const char *const maps[] = {"#>.O..#", "#>iO..#", "#>oI..#", "#>oO..#", "#>iI..#"};
    for (int i = 0; i < COUNT_OF(maps); i++) {
        struct world *world = create_test_world(maps[i]);
        run_ticks(world, (struct command){.forward = FULL_SPEED_PERCENT, .should_use = true},
                  3 * TICK_RATE);
        ck_assert((get_player_entity(world, 0)->position.x > 4) == (i >= 3));
        ck_assert((find_event_by_source(iterate_recent_events(world, 1), EVENT_LOCKED, 0) !=
                   nullptr) == (i < 3));
    }
}

TEST_SUITE(door)
{
    tcase_add_test(tests, test_door_blocks_until_used_and_closes_after_timeout);
    tcase_add_test(tests, test_door_does_not_close_on_actor);
    tcase_add_test(tests, test_locked_door_requires_matching_key);
}
