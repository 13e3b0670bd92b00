// Tests ray traversal and intersection.
#include "game/raycast.h"
#include "base/random.h"
#include "game/door.h"
#include "support/suites.h"

static struct ray_hit cast_test_ray(const struct world *world, struct vec origin,
                                    struct vec direction)
{
    return cast_ray(world,
                    &(struct ray){.origin = origin, .direction = direction, .max_distance = 100});
}

// The reference implementation: intersects the ray with every edge of every wall.
static double find_distance_by_brute_force(const struct tile_grid *tiles, struct vec origin,
                                           struct vec direction)
{
    double min_distance = HUGE_VAL;
    for (struct tile_position tile = {0, 0}; tile.y < tiles->height; tile.y++) {
        for (tile.x = 0; tile.x < tiles->width; tile.x++) {
            for (int side = 0; side <= 1 && get_shape_at(tiles, tile) == SHAPE_WALL; side++) {
                const double x_edge_distance = (tile.x + side - origin.x) / direction.x;
                const double y_edge_distance = (tile.y + side - origin.y) / direction.y;
                if (x_edge_distance > 0 &&
                    fabs(origin.y + x_edge_distance * direction.y - tile.y - 0.5) <= 0.5)
                    min_distance = fmin(min_distance, x_edge_distance);
                if (y_edge_distance > 0 &&
                    fabs(origin.x + y_edge_distance * direction.x - tile.x - 0.5) <= 0.5)
                    min_distance = fmin(min_distance, y_edge_distance);
            }
        }
    }
    return min_distance;
}

START_TEST(test_distances_match_brute_force)
{
    uint64_t random_state = (uint64_t)_i;
    char *map = generate_random_map(random_state, 24, 4 + 3 * _i, "#2");
    const struct world *world = create_test_world(map);
    free(map);
    for (int i = 0; i < 500; i++) {
        const struct vec origin = {get_random_int(&random_state, 11001, 13999) / 1000.3,
                                   get_random_int(&random_state, 11101, 13999) / 1000.7};
        const struct vec direction = vec_scale(
            get_heading_vector(get_random_int(&random_state, 0, 35999) / 100.0 + 0.003), 1.2);
        if (get_shape_at(&world->tiles, get_tile_position(origin)) == SHAPE_FLOOR)
            ck_assert_double_eq_tol(cast_test_ray(world, origin, direction).distance,
                                    find_distance_by_brute_force(&world->tiles, origin, direction),
                                    1e-9);
    }
}

START_TEST(test_axis_aligned_and_corner_rays_are_exact)
{
    const struct world *world = create_test_world("######\n#>...#\n#..#.#\n#.#..#\n######\n");
    const struct vec origin = {1.5, 1.5};
    ck_assert(cast_test_ray(world, origin, get_heading_vector(0)).distance == 3.5);
    ck_assert(cast_test_ray(world, origin, get_heading_vector(90)).distance == 2.5);
    ck_assert(cast_test_ray(world, origin, get_heading_vector(180)).distance == 0.5);
    ck_assert(cast_test_ray(world, origin, get_heading_vector(270)).entry_direction == NORTH);
    // A ray does not pass between walls that touch at a corner.
    ck_assert(cast_test_ray(world, origin, (struct vec){1, 1}).distance == 1.5);
    ck_assert(cast_test_ray(world, (struct vec){2, 1.5}, (struct vec){0, 1}).distance == 1.5);
}

START_TEST(test_ray_stops_at_max_distance_and_map_edge)
{
    const struct world *world = create_test_world(">.......\n");
    ck_assert(cast_test_ray(world, (struct vec){0.5, 0.5}, (struct vec){1, 0}).distance == 7.5);
    const struct ray_hit hit = cast_ray(
        world, &(struct ray){.origin = {0.5, 0.5}, .direction = {1, 0}, .max_distance = 3});
    ck_assert(!hit.is_found && hit.distance == 3);
}

START_TEST(test_door_panel_is_recessed_and_slides_sideways)
{
    struct world *world = create_test_world("######\n#>D..#\n######\n");
    ck_assert(cast_test_ray(world, (struct vec){1.5, 1.5}, (struct vec){1, 0}).distance == 1);
    ck_assert(cast_test_ray(world, (struct vec){1.5, 1.5}, (struct vec){1, 0.7}).is_jamb);
    run_ticks(world, (struct command){.should_use = true}, DOOR_SLIDE_TICKS / 2);
    ck_assert(cast_test_ray(world, (struct vec){1.5, 1.3}, (struct vec){1, 0}).distance == 3.5);
    ck_assert(cast_test_ray(world, (struct vec){1.5, 1.7}, (struct vec){1, 0}).distance == 1);
}

START_TEST(test_moving_pushwall_distance_increases_linearly)
{
    struct world *world = create_test_world("#######\n#>=...#\n#######\n");
    double previous_distance = 0.5;
    for (int i = 0; i < 100; i++) {
        run_ticks(world, (struct command){.should_use = i == 0}, 1);
        const double distance =
            cast_test_ray(world, (struct vec){1.5, 1.5}, (struct vec){1, 0}).distance;
        ck_assert_double_eq_tol(distance - previous_distance, 0.02, 1e-9);
        previous_distance = distance;
    }
}

TEST_SUITE(raycast)
{
    tcase_add_loop_test(tests, test_distances_match_brute_force, 0, 10);
    tcase_add_test(tests, test_axis_aligned_and_corner_rays_are_exact);
    tcase_add_test(tests, test_ray_stops_at_max_distance_and_map_edge);
    tcase_add_test(tests, test_door_panel_is_recessed_and_slides_sideways);
    tcase_add_test(tests, test_moving_pushwall_distance_increases_linearly);
}
