// Tests collision with tiles and actors.
#include "game/collision.h"
#include "game/door.h"
#include "game/player.h"
#include "support/world_fixtures.h"

static double get_tile_clearance(const struct world *world, struct vec position)
{
    double min_distance = HUGE_VAL;
    for (int i = 0; i < 9; i++) {
        const struct tile_position tile = {(int)position.x + i % 3 - 1,
                                           (int)position.y + i / 3 - 1};
        const enum tile_shape shape = get_shape_at(&world->tiles, tile);
        if (shape == SHAPE_OBSTACLE)
            min_distance = fmin(min_distance, vec_get_distance(position, get_tile_centre(tile)) -
                                                  OBSTACLE_RADIUS);
        else if (shape == SHAPE_DOOR ? !door_is_passable(get_door_at(world, tile))
                                     : shape != SHAPE_FLOOR)
            min_distance =
                fmin(min_distance, vec_get_distance(position, clamp_to_tile(tile, position)));
    }
    return min_distance;
}

static bool are_actors_collision_free(const struct world *world)
{
    for (int i = 0; i < world->actor_count; i++) {
        const struct entity *actor = &world->entities[i];
        if (actor->health > 0 && get_tile_clearance(world, actor->position) < ACTOR_RADIUS - 1e-3)
            return false;
        for (int j = 0; j < i && actor->health > 0; j++)
            if (world->entities[j].health > 0 &&
                vec_get_distance(actor->position, world->entities[j].position) <
                    2 * ACTOR_RADIUS - 1e-3)
                return false;
    }
    return true;
}

START_TEST(test_actors_never_overlap_walls_or_each_other)
{
    uint64_t random_state = (uint64_t)_i;
    char *map = generate_random_map(random_state, 20, 30, "####TPDD=GH");
    struct world *world = create_test_world_with_rules(map, peaceful_rules, random_state);
    free(map);
    for (int iteration = 0; iteration < 500; iteration++) {
        struct command command = generate_random_command(&random_state);
        command.should_fire = false;
        bool is_collision_free = true;
        for (int i = 0; i < 30; i++) {
            run_ticks(world, command, 1);
            is_collision_free &= are_actors_collision_free(world);
        }
        ck_assert_msg(is_collision_free,
                      "an actor overlapped a tile or another actor at or before tick %d",
                      world->tick);
    }
}

START_TEST(test_actor_slides_along_wall_across_tile_seams)
{
    struct world *world = create_test_world(SMALL_ROOM_MAP);
    try_place_player(world, 0, (struct vec){1.5, 1.35}, -45);
    run_ticks(world, (struct command){.forward = FULL_SPEED_PERCENT}, 2 * TICK_RATE);
    ck_assert_double_eq_tol(get_player_entity(world, 0)->position.x,
                            1.5 + 2 * WALK_SPEED * sqrt(0.5), 1e-3);
}

START_TEST(test_actor_slides_around_convex_corner)
{
    struct world *world = create_test_world("#######\n#..####\n#>....#\n#..####\n#######\n");
    try_place_player(world, 0, (struct vec){1.5, 2.1}, 0);
    run_ticks(world, (struct command){.forward = FULL_SPEED_PERCENT}, 2 * TICK_RATE);
    ck_assert_double_gt(get_player_entity(world, 0)->position.x, 5.5);
}

START_TEST(test_obstacles_block_movement_and_lamps_do_not)
{
    char map[] = "#######\n#>.?..#\n#######\n";
    for (const char *glyph = "TAPL"; *glyph; glyph++) {
        map[11] = *glyph;
        struct world *world = create_test_world(map);
        run_ticks(world, (struct command){.forward = FULL_SPEED_PERCENT}, 3 * TICK_RATE);
        ck_assert((get_player_entity(world, 0)->position.x > 3) == (*glyph == 'L'));
    }
}

START_TEST(test_bars_block_movement_and_use_but_not_shots)
{
    struct world *world = create_test_world("#######\n#>5.G.#\n#######\n");
    run_ticks(world, (struct command){.forward = FULL_SPEED_PERCENT}, 8 * TICK_RATE);
    ck_assert_double_lt(get_player_entity(world, 0)->position.x, 2);
    ck_assert_int_lt(get_player_entity(world, 0)->health, MAX_HEALTH);
    run_ticks(world, (struct command){.should_fire = true}, TICK_RATE);
    ck_assert_int_eq(world->achieved_statistics.kill_count, 1);

    world = create_test_world("####\n#>5X\n####\n");
    run_ticks(world, (struct command){.forward = FULL_SPEED_PERCENT, .should_use = true},
              TICK_RATE);
    ck_assert_int_eq(world->outcome, OUTCOME_PLAYING);
}

TEST_SUITE(collision)
{
    tcase_add_loop_test(tests, test_actors_never_overlap_walls_or_each_other, 0, 8);
    tcase_add_test(tests, test_actor_slides_along_wall_across_tile_seams);
    tcase_add_test(tests, test_actor_slides_around_convex_corner);
    tcase_add_test(tests, test_obstacles_block_movement_and_lamps_do_not);
    tcase_add_test(tests, test_bars_block_movement_and_use_but_not_shots);
}
