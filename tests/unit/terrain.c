// Tests steps, falls, headroom, lava and teleporters.
#include "game/terrain.h"
#include "game/collision.h"
#include "support/multiplayer_fixtures.h"
#include "support/world_fixtures.h"

static const struct {
    const char *map;
    double expected_x, expected_z;
} walk_cases[] = {
    {NARROW_MAP("#>.......#") NARROW_FLOORS("..1234444."), 9 - ACTOR_RADIUS, 1},
    {NARROW_MAP("#>.......#") NARROW_FLOORS("....22222."), 4 - ACTOR_RADIUS, 0},
    {NARROW_MAP("#>.......#") NARROW_FLOORS(".kk000000."), 9 - ACTOR_RADIUS, 0},
    {NARROW_MAP("#>.......#") NARROW_FLOORS(".444044444"), 5 - ACTOR_RADIUS, 0},
    {NARROW_MAP("#>.......#") NARROW_CEILINGS(".99944444."), 9 - ACTOR_RADIUS, 0},
    {NARROW_MAP("#>.......#") NARROW_CEILINGS(".99933333."), 4 - ACTOR_RADIUS, 0},
    {NARROW_MAP("#>.......#") NARROW_FLOORS("....11111.") NARROW_CEILINGS(".44499999."),
     4 - ACTOR_RADIUS, 0},
};

START_TEST(test_walk_ends_where_heights_allow)
{
    struct world *world = create_test_world(walk_cases[_i].map);
    run_ticks(world, forward_command, 4 * TICK_RATE);
    ck_assert_double_eq_tol(get_player_entity(world, 0)->position.x, walk_cases[_i].expected_x,
                            0.01);
    ck_assert_double_eq(get_player_entity(world, 0)->z, walk_cases[_i].expected_z);
    ck_assert_int_eq(get_player_health(), MAX_HEALTH);
}

START_TEST(test_fall_accelerates_under_gravity)
{
    struct world *world = create_test_world(NARROW_MAP("#>.......#") NARROW_FLOORS(".g........"));
    const struct entity *actor = get_player_entity(world, 0);
    while (is_grounded(actor))
        run_ticks(world, forward_command, 1);
    run_ticks(world, idle_command, TICK_RATE / 2 - 1);
    ck_assert_double_eq_tol(actor->z, 4 - GRAVITY * 0.5 * 0.5 / 2, 0.1);
}

START_TEST(test_ledge_blocks_pickup_and_use_key)
{
    struct world *world = create_test_world("#####\n#>$X#\n#####\n" NARROW_FLOORS("..2.."));
    run_ticks(world, (struct command){.forward = FULL_SPEED_PERCENT, .should_use = true},
              TICK_RATE);
    ck_assert_int_eq(count_active_entities(KIND_COINS), 1);
    ck_assert_int_eq(world->outcome, OUTCOME_PLAYING);
}

START_TEST(test_exit_cannot_be_used_across_a_pit)
{
    struct world *world = create_test_world(_i ? "#####\n#>..X\n#####\n" NARROW_FLOORS(".88.8")
                                               : "#####\n#>..X\n#####\n" NARROW_FLOORS(".8878"));
    run_ticks(world, use_command, 1);
    run_ticks(world, idle_command, 1);
    ck_assert_int_eq(world->outcome, _i ? OUTCOME_PLAYING : OUTCOME_WON);
}

START_TEST(test_lava_burns_only_an_actor_on_its_floor)
{
    struct world *world = create_test_world("legend: ~ = lava\n" NARROW_MAP("#>~~~~~~~#")
                                                NARROW_FLOORS(".2........"));
    run_ticks(world, forward_command, 11);
    ck_assert_double_gt(get_player_entity(world, 0)->position.x, 2);
    run_ticks(world, idle_command, TICK_RATE);
    ck_assert_int_eq(get_player_health(), MAX_HEALTH);
    run_ticks(world, forward_command, TICK_RATE / 2);
    const int health = get_player_health();
    run_ticks(world, idle_command, TICK_RATE);
    ck_assert_int_eq(get_player_health(), health - 30);
}

#define TELEPORTER_MAP                                                                             \
    "legend: t = teleporter 7\n" NARROW_MAP("#>t#.t...#") NARROW_FLOORS("....44444.")

START_TEST(test_teleporter_links_both_ways_and_fires_once_per_entry)
{
    struct world *world = create_test_world(TELEPORTER_MAP);
    const struct entity *actor = get_player_entity(world, 0);
    run_ticks(world, forward_command, 8);
    run_ticks(world, idle_command, TICK_RATE);
    ck_assert_double_eq(actor->position.x, 5.5);
    ck_assert_double_eq(actor->z, 1);
    run_ticks(world, forward_command, 12);
    run_ticks(world, (struct command){.forward = -FULL_SPEED_PERCENT}, 8);
    ck_assert_double_lt(actor->position.x, 3);
    ck_assert_double_eq(actor->z, 0);
}

START_TEST(test_teleport_kills_opponent_and_spares_teammate)
{
    struct world *world =
        create_two_player_world(TELEPORTER_MAP, _i ? coop_rules : deathmatch_rules, 1.5, 5.5);
    get_player_entity(world, 1)->has_teleported = true;
    run_ticks(world, forward_command, TICK_RATE / 2);
    ck_assert_double_gt(get_player_entity(world, 0)->position.x, 6);
    ck_assert(is_player_alive(world, 1) == (_i == 1));
    ck_assert_int_eq(world->players[0].frag_count, _i == 0);
}

START_TEST(test_actor_that_lands_on_another_can_walk_away)
{
    struct world *world = create_test_world_with_rules(
        NARROW_MAP("#>G......#") NARROW_FLOORS(".c........"), peaceful_rules, 1);
    struct entity *actor = get_player_entity(world, 0);
    force_move_actor(world, actor, (struct vec3){{2.6, 1.5}, 0});
    run_ticks(world, forward_command, TICK_RATE);
    ck_assert_double_gt(actor->position.x, 6);
}

START_TEST(test_item_dropped_at_a_ledge_stays_on_it)
{
    struct world *world = create_test_world(NARROW_MAP("#>.......#") NARROW_FLOORS(".88......."));
    run_ticks(world, forward_command, 27);
    ck_assert_double_gt(get_player_entity(world, 0)->position.x, 3);
    const struct vec3 point = find_drop_point(world, get_player_entity(world, 0));
    ck_assert_double_eq(point.xy.x, 2.5);
    ck_assert_double_eq(point.z, 2);
}

TEST_SUITE(terrain)
{
    tcase_add_loop_test(tests, test_walk_ends_where_heights_allow, 0, COUNT_OF(walk_cases));
    tcase_add_test(tests, test_fall_accelerates_under_gravity);
    tcase_add_test(tests, test_ledge_blocks_pickup_and_use_key);
    tcase_add_loop_test(tests, test_exit_cannot_be_used_across_a_pit, 0, 2);
    tcase_add_test(tests, test_lava_burns_only_an_actor_on_its_floor);
    tcase_add_test(tests, test_teleporter_links_both_ways_and_fires_once_per_entry);
    tcase_add_loop_test(tests, test_teleport_kills_opponent_and_spares_teammate, 0, 2);
    tcase_add_test(tests, test_actor_that_lands_on_another_can_walk_away);
    tcase_add_test(tests, test_item_dropped_at_a_ledge_stays_on_it);
}
