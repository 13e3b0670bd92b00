// Tests lifts.
#include "game/lift.h"
#include "game/collision.h"
#include "support/multiplayer_fixtures.h"
#include "support/storage_fixture.h"
#include "support/world_fixtures.h"

#define LIFT_MAP "legend: l = lift\n" NARROW_MAP("#>.l.....#") NARROW_FLOORS("....88888.")

START_TEST(test_lift_carries_a_walking_player_up)
{
    struct world *world = create_test_world(LIFT_MAP);
    run_ticks(world, forward_command, 4 * TICK_RATE);
    ck_assert_double_gt(get_player_entity(world, 0)->position.x, 8);
    ck_assert_double_eq(get_player_entity(world, 0)->z, 2);
}

START_TEST(test_lift_comes_to_a_caller_at_either_end)
{
    struct world *world = create_test_world(LIFT_MAP);
    for (int round = 0; round < 4; round++) {
        const bool is_upstairs = round % 2 == 0;
        ck_assert(try_place_player(world, 0, (struct vec){is_upstairs ? 4.5 : 2.5, 1.5}, 0));
        ck_assert(!is_upstairs || world->lifts[0].height == 0);
        run_ticks(world, idle_command, 5 * TICK_RATE);
        ck_assert_double_eq(world->lifts[0].height, is_upstairs ? 2 : 0);
        ck_assert(can_board_or_leave_lift(world, get_player_entity(world, 0),
                                          (struct tile_position){3, 1}));
    }
}

START_TEST(test_rider_who_stays_is_carried_both_ways)
{
    struct world *world = create_test_world(LIFT_MAP);
    const struct entity *actor = get_player_entity(world, 0);
    ck_assert(try_place_player(world, 0, (struct vec){3.5, 1.5}, 0));
    int arrival_count = 0;
    for (int tick = 0; tick < 10 * TICK_RATE; tick++) {
        run_ticks(world, idle_command, 1);
        ck_assert_double_eq(actor->z, world->lifts[0].height);
        arrival_count += actor->z == (arrival_count % 2 ? 0 : 2);
    }
    ck_assert_int_eq(arrival_count, 3);
}

START_TEST(test_lift_does_not_raise_a_rider_into_a_ceiling)
{
    struct world *world = create_test_world(LIFT_MAP NARROW_CEILINGS(".55......."));
    const struct entity *actor = get_player_entity(world, 0);
    ck_assert(try_place_player(world, 0, (struct vec){3.1, 1.5}, 0));
    for (int tick = 0; tick < 2 * TICK_RATE; tick++) {
        run_ticks(world, idle_command, 1);
        ck_assert_double_le(actor->z + ACTOR_HEIGHT,
                            get_vertical_span(world, actor->position).ceiling + HEIGHT_EPSILON);
    }
    ck_assert_double_eq(actor->z, 2);
    ck_assert_int_eq(get_player_health(), MAX_HEALTH);
}

START_TEST(test_snapshot_restores_a_moving_lift)
{
    struct world *world = create_test_world(LIFT_MAP);
    run_ticks(world, forward_command, 80);
    ck_assert(world->lifts[0].height > 0 && world->lifts[0].height < 2);
    struct campaign *copy = copy_campaign(test_campaign);
    run_ticks(world, idle_command, 4 * TICK_RATE);
    run_ticks(&copy->world, idle_command, 4 * TICK_RATE);
    assert_snapshots_equal(test_campaign, copy);
    copy->world.lifts[0].height += HEIGHT_UNIT;
    ck_assert(snapshot_compute_checksum(copy) != snapshot_compute_checksum(test_campaign));
    campaign_free(copy);
}

TEST_SUITE(lift)
{
    tcase_add_test(tests, test_lift_carries_a_walking_player_up);
    tcase_add_test(tests, test_lift_comes_to_a_caller_at_either_end);
    tcase_add_test(tests, test_rider_who_stays_is_carried_both_ways);
    tcase_add_test(tests, test_lift_does_not_raise_a_rider_into_a_ceiling);
    tcase_add_test(tests, test_snapshot_restores_a_moving_lift);
}
