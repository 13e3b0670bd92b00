// Tests enemy pathfinding.
#include "game/pathfinding.h"
#include "support/height_maps.h"
#include "support/world_fixtures.h"

START_TEST(test_enemy_group_reaches_player_through_one_door)
{
    struct world *world = create_test_world_with_rules(
        "##############\n#>.....#.GGG.#\n#......#.GGG.#\n#......#TT.T.#\n#......#.....#\n"
        "#......##.####\n#......D.....#\n#......#######\n##############\n",
        peaceful_rules, (uint64_t)_i);
    run_ticks(world, (struct command){}, 60 * TICK_RATE);
    for (int i = 1; i < world->actor_count; i++)
        ck_assert_double_lt(world->entities[i].position.x, 7);
}

static const struct {
    const char *map;
    double waypoint_x; // from x = 7.25
} waypoint_cases[] = {
    {HEIGHT_CORRIDOR_MAP(">...........", "000000444444"), 6.5}, // a drop
    {HEIGHT_CORRIDOR_MAP(">t#....t....", "0"), 8.5}, // a teleporter in the opposite direction
    {HEIGHT_CORRIDOR_MAP(">q.....p....", "444440000000"),
     8.5},                                            // a jump pad in the opposite direction
    {HEIGHT_CORRIDOR_MAP(">....~......", "0"), 7.25}, // lava
};

START_TEST(test_waypoint_follows_directed_edges_and_avoids_lava)
{
    struct world *world = create_test_world(waypoint_cases[_i].map);
    const struct vec waypoint =
        find_waypoint_to_player(world, (struct vec){7.25, 1.5}, (struct vec){1.5, 1.5});
    ck_assert_double_eq(waypoint.x, waypoint_cases[_i].waypoint_x);
}

TEST_SUITE(pathfinding)
{
    tcase_add_loop_test(tests, test_waypoint_follows_directed_edges_and_avoids_lava, 0,
                        COUNT_OF(waypoint_cases));
    tcase_add_loop_test(tests, test_enemy_group_reaches_player_through_one_door, 0, 8);
}
