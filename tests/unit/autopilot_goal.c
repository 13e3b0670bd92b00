// Tests the autopilot's goals and routes on maps with heights.
#include "support/autopilot_runner.h"
#include "support/height_maps.h"
#include "support/world_fixtures.h"

static int count_events(const struct world *world, enum event_kind kind)
{
    int count = 0;
    for (struct event_iterator recent = iterate_recent_events(world, world->tick);
         get_next_event(&recent);)
        count += recent.event->kind == kind;
    return count;
}

static void assert_autopilot_wins(struct world *world, int max_seconds)
{
    ck_assert_int_eq(run_autopilot(world, (struct handicap){}), OUTCOME_WON);
    ck_assert_int_lt(world->tick / TICK_RATE, max_seconds);
}

static const char *const winnable_maps[] = {
    HEIGHT_CORRIDOR_MAP(">..........X", "001234555100"),
    HEIGHT_CORRIDOR_MAP(">..l.......X", "000088888888"),
    HEIGHT_CORRIDOR_MAP(">..l.......X", "888000000000"),
    HEIGHT_CORRIDOR_MAP(">..lD......X", "000088888888"),
    HEIGHT_CORRIDOR_MAP(">.p~~~q....X", "000000666666"),
    HEIGHT_CORRIDOR_MAP(">..t#t.....X", "0000.9999999"),
    HEIGHT_CORRIDOR_MAP("Xg>.l..t#t.k", "00000555.000"),
    HEIGHT_CORRIDOR_MAP(">........DDX", "0"),
};

START_TEST(test_autopilot_uses_stairs_drops_lifts_pads_and_teleporters)
{
    assert_autopilot_wins(create_test_world(winnable_maps[_i]), 15);
    ck_assert_int_eq(get_player_health(), MAX_HEALTH);
}

START_TEST(test_autopilot_reports_unclimbable_ledge_as_stuck_within_20_seconds)
{
    struct world *world = create_test_world(HEIGHT_CORRIDOR_MAP(">..........X", "000022222222"));
    ck_assert_int_eq(run_autopilot(world, (struct handicap){}), OUTCOME_PLAYING);
    ck_assert_int_lt(world->tick / TICK_RATE, 20);
}

START_TEST(test_autopilot_leaves_weapon_in_pit)
{
    assert_autopilot_wins(create_test_world(HEIGHT_CORRIDOR_MAP("w.>........X", "004444444444")),
                          5);
    ck_assert_int_eq(count_active_entities(KIND_SCATTERGUN), 1);
}

START_TEST(test_autopilot_collects_far_key_before_dropping_to_near_key)
{
    assert_autopilot_wins(
        create_test_world("legend: i = iron-key\nlegend: j = iron-door\n" HEIGHT_CORRIDOR_MAP(
            "X.g.jk>....i", "000000444444")),
        10);
}

START_TEST(test_autopilot_walks_around_lava_pad_and_teleporter)
{
    struct world *world =
        create_test_world(FEATURE_LEGEND "###########\n#>.~.p.t..X\n#..~...~..#\n"
                                         "#.........#\n#q.......t#\n###########\n");
    assert_autopilot_wins(world, 6);
    ck_assert_int_eq(count_events(world, EVENT_DAMAGE) + count_events(world, EVENT_JUMP) +
                         count_events(world, EVENT_TELEPORT),
                     0);
}

START_TEST(test_autopilot_crosses_lava_where_it_is_narrowest)
{
    struct world *world =
        create_test_world(FEATURE_LEGEND "###########\n#>.~~~~~..X\n#..~~~~~..#\n"
                                         "#..~~~~~..#\n#....~....#\n###########\n");
    assert_autopilot_wins(world, 6);
    ASSERT_IN_RANGE(get_player_health(), MAX_HEALTH - 12, MAX_HEALTH - 1);
}

START_TEST(test_autopilot_leaves_lava_although_it_has_no_goal)
{
    struct world *world = create_test_world(HEIGHT_CORRIDOR_MAP(">~~~~~~.....", "0"));
    ck_assert(try_place_player(world, 0, (struct vec){6.5, 1.5}, 180));
    ck_assert_int_eq(run_autopilot(world, (struct handicap){}), OUTCOME_PLAYING);
    ck_assert_double_gt(get_player_entity(world, 0)->position.x, 8);
}

// `_i` is the ammunition, in units of 20 rounds.
START_TEST(test_autopilot_passes_enemy_on_unreachable_ledge)
{
    struct world *world =
        create_test_world(FEATURE_LEGEND "##########\n#>.......X\n#....e...#\n##########\n"
                                         "floor-heights:\n.\n.\n.....3\n");
    world->players[0].ammo = 20 * _i;
    assert_autopilot_wins(world, 10);
}

START_TEST(test_autopilot_recovers_after_fall_from_its_route)
{
    struct world *world = create_test_world("##########\n#>.......X\n#........#\n##########\n"
                                            "floor-heights:\n.\n.33333333\n.21000000\n");
    struct autopilot autopilot;
    autopilot_init(&autopilot, world, 0);
    while (world->outcome == OUTCOME_PLAYING && world->tick < 10 * TICK_RATE) {
        if (world->tick == TICK_RATE / 2)
            ck_assert(try_place_player(world, 0, (struct vec){8.5, 2.5}, 0));
        run_ticks(world, autopilot_get_command(&autopilot, world), 1);
    }
    autopilot_free(&autopilot);
    ck_assert_int_eq(world->outcome, OUTCOME_WON);
    ck_assert_int_ge(world->tick / TICK_RATE, 3);
}

TEST_SUITE(autopilot_goal)
{
    tcase_add_loop_test(tests, test_autopilot_uses_stairs_drops_lifts_pads_and_teleporters, 0,
                        COUNT_OF(winnable_maps));
    tcase_add_test(tests, test_autopilot_reports_unclimbable_ledge_as_stuck_within_20_seconds);
    tcase_add_test(tests, test_autopilot_leaves_weapon_in_pit);
    tcase_add_test(tests, test_autopilot_collects_far_key_before_dropping_to_near_key);
    tcase_add_test(tests, test_autopilot_walks_around_lava_pad_and_teleporter);
    tcase_add_test(tests, test_autopilot_crosses_lava_where_it_is_narrowest);
    tcase_add_test(tests, test_autopilot_leaves_lava_although_it_has_no_goal);
    tcase_add_loop_test(tests, test_autopilot_passes_enemy_on_unreachable_ledge, 0, 2);
    tcase_add_test(tests, test_autopilot_recovers_after_fall_from_its_route);
}
