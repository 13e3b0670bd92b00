// Tests player movement and turning.
#include "game/player.h"
#include "game/collision.h"
#include "support/world_fixtures.h"

START_TEST(test_forward_backward_and_strafe_commands_move_player)
{
    struct world *world = create_test_world(SMALL_ROOM_MAP);
    run_ticks(world, (struct command){.forward = FULL_SPEED_PERCENT}, TICK_RATE);
    ck_assert_double_eq_tol(get_player_entity(world, 0)->position.x, 1.5 + WALK_SPEED, 1e-9);
    run_ticks(world, (struct command){.forward = -FULL_SPEED_PERCENT}, 5 * TICK_RATE);
    ck_assert_double_eq_tol(get_player_entity(world, 0)->position.x, 1 + ACTOR_RADIUS, 1e-3);
    run_ticks(world, (struct command){.strafe = FULL_SPEED_PERCENT}, TICK_RATE);
    ck_assert_double_eq_tol(get_player_entity(world, 0)->position.y, 4 - ACTOR_RADIUS, 1e-3);
}

static double turn_and_get_heading(struct world *world, double degrees)
{
    run_ticks(world, (struct command){.turn = encode_turn(degrees / 10)}, 10);
    run_ticks(world, (struct command){}, 1);
    return get_player_entity(world, 0)->heading;
}

START_TEST(test_heading_snaps_to_compass_without_cancelling_small_turns)
{
    struct world *world = create_test_world(SMALL_ROOM_MAP);
    ck_assert(turn_and_get_heading(world, 88.5) == 90);
    ck_assert(turn_and_get_heading(world, 91.5) == 180);
    ck_assert_double_eq_tol(turn_and_get_heading(world, 87), 267, 1e-9);
    ck_assert(turn_and_get_heading(world, 1.5) == 270);
    for (int i = 1; i <= 5; i++)
        ck_assert_double_eq_tol(turn_and_get_heading(world, 0.5), 270 + 0.5 * i, 1e-9);
}

TEST_SUITE(player)
{
    tcase_add_test(tests, test_forward_backward_and_strafe_commands_move_player);
    tcase_add_test(tests, test_heading_snaps_to_compass_without_cancelling_small_turns);
}
