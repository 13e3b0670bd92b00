// Tests pushwall movement.
#include "game/damage.h"
#include "game/entity.h"
#include "support/multiplayer_fixtures.h"
#include "support/world_fixtures.h"

START_TEST(test_pushwall_does_not_cover_dropped_key)
{
    struct world *world = create_test_world_with_rules(
        "legend: k = hound with gold-key\n########\n#>=..kK#\n########\n",
        (struct rules){.is_peaceful = true}, 1);
    run_ticks(world, idle_command, 4 * TICK_RATE);
    apply_damage(world, &world->entities[1], make_damage_info(get_player_entity(world, 0), 100));
    run_ticks(world, (struct command){.forward = FULL_SPEED_PERCENT, .should_use = true},
              10 * TICK_RATE);
    ck_assert(get_shape_at(&world->tiles, (struct tile_position){4, 1}) == SHAPE_WALL &&
              world->keys == GOLD_KEY);
}

START_TEST(test_pushwall_moves_two_tiles_and_counts_as_one_secret)
{
    struct world *world = create_test_world("#>=....#");
    run_ticks(world, (struct command){.forward = FULL_SPEED_PERCENT, .should_use = true},
              6 * TICK_RATE);
    ck_assert_double_eq_tol(get_player_entity(world, 0)->position.x, 3.65, 1e-3);
    ck_assert(get_shape_at(&world->tiles, (struct tile_position){4, 0}) == SHAPE_WALL);
    ck_assert(world->achieved_statistics.secret_count == 1 && world->total.secret_count == 1);
}

START_TEST(test_pushwall_stops_before_treasure)
{
    struct world *world = create_test_world("#>=.$.#");
    run_ticks(world, use_command, 4 * TICK_RATE);
    ck_assert(get_shape_at(&world->tiles, (struct tile_position){3, 0}) == SHAPE_WALL &&
              get_shape_at(&world->tiles, (struct tile_position){4, 0}) == SHAPE_FLOOR);
}

START_TEST(test_pushwall_displaces_or_crushes_blocking_enemies)
{
    static const struct {
        const char *map;
        bool expects_kill;
    } cases[] = {{"###.....#\n#>=....G#\n###.....#\n", false},
                 {"#########\n#>=....H#\n#########\n", false},
                 {"######\n#>=..#\n###.G#\n", false},
                 {"#########\n#>=..GKG#\n#########\n", true},
                 {"########\n#>=..KK#\n########\n", true}};
    struct world *world = create_test_world_with_rules(
        cases[_i].map, (struct rules){.difficulty = NORMAL, .is_peaceful = true}, 1);
    run_ticks(world, idle_command, 8 * TICK_RATE);
    ck_assert_int_ne(find_actor_in_tile(world, (struct tile_position){3, 1}), NO_INDEX);
    run_ticks(world, use_command, 6 * TICK_RATE);
    ck_assert(get_shape_at(&world->tiles, (struct tile_position){2, 1}) == SHAPE_FLOOR &&
              get_shape_at(&world->tiles, (struct tile_position){4, 1}) == SHAPE_WALL);
    ck_assert((world->achieved_statistics.kill_count > 0) == cases[_i].expects_kill);
}

START_TEST(test_concurrent_pushwalls_never_share_tile)
{
    struct world *world =
        create_two_player_world("#########\n#>=...=.#\n#########\n", coop_rules, 1.5, 7.5);
    try_place_player(world, 1, (struct vec){7.5, 1.5}, 180);
    run_two_player_ticks((struct command){.should_use = true}, (struct command){.should_use = true},
                         1);
    ck_assert_int_eq(world->pushwall_count, 2);
    run_idle_ticks(3 * TICK_RATE);
    int wall_count = 0;
    for (int x = 2; x <= 6; x++)
        wall_count += get_shape_at(&world->tiles, (struct tile_position){x, 1}) != SHAPE_FLOOR;
    ck_assert(wall_count == 2 && world->pushwall_count == 0);
}

START_TEST(test_pushwall_kill_is_credited_only_to_pusher)
{
    struct world *world =
        create_two_player_world("#########\n#..>=.#G#\n#########\n", coop_rules, 3.5, 1.5);
    move_entity(world, &world->entities[1], (struct vec){5.5, 1.5});
    run_two_player_ticks((struct command){.should_use = true}, (struct command){}, 1);
    if (_i)
        add_player(0, "eve");
    run_idle_ticks(4 * TICK_RATE);
    ck_assert_int_eq(world->achieved_statistics.kill_count, 1);
    ck_assert_int_eq(world->players[0].score, _i ? 0 : 100);
}

TEST_SUITE(pushwall)
{
    tcase_add_test(tests, test_pushwall_does_not_cover_dropped_key);
    tcase_add_test(tests, test_pushwall_moves_two_tiles_and_counts_as_one_secret);
    tcase_add_test(tests, test_pushwall_stops_before_treasure);
    tcase_add_loop_test(tests, test_pushwall_displaces_or_crushes_blocking_enemies, 0, 5);
    tcase_add_test(tests, test_concurrent_pushwalls_never_share_tile);
    tcase_add_loop_test(tests, test_pushwall_kill_is_credited_only_to_pusher, 0, 2);
}
