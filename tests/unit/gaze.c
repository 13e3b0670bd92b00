// Tests where the autopilot looks and walks.
#include "game/raycast.h"
#include "support/autopilot_runner.h"
#include "support/height_maps.h"
#include "support/world_fixtures.h"

static double get_view_depth(const struct world *world, double heading)
{
    const struct entity *actor = get_player_entity(world, 0);
    return cast_ray(world, &(struct ray){.origin = actor->position,
                                         .direction = get_heading_vector(heading),
                                         .max_distance = SIGHT_RANGE,
                                         .tests_heights = true,
                                         .origin_z = get_eye_point(actor).z})
        .distance;
}

// Runs the autopilot to the exit of `map`. Returns the percentage of ticks in which a surface is
// within `distance`, straight ahead or, if `is_northward`, to the north.
static int measure_near_surface_percent(const char *map, double distance, bool is_northward)
{
    struct world *world = create_test_world(map);
    struct autopilot autopilot;
    autopilot_init(&autopilot, world, 0);
    int near_tick_count = 0;
    while (world->outcome == OUTCOME_PLAYING && world->tick < 20 * TICK_RATE) {
        run_ticks(world, autopilot_get_command(&autopilot, world), 1);
        near_tick_count +=
            get_view_depth(world, is_northward ? 270 : get_player_entity(world, 0)->heading) <
            distance;
    }
    autopilot_free(&autopilot);
    ck_assert_int_eq(world->outcome, OUTCOME_WON);
    return 100 * near_tick_count / world->tick;
}

START_TEST(test_autopilot_looks_away_from_riser_on_lift)
{
    ck_assert_int_lt(measure_near_surface_percent(
                         FEATURE_LEGEND "##############\n#............#\n#............#\n#>....l..."
                                        "...X\n#............#\n#............#\n##############\n"
                                        "floor-heights:\n.\n.......gggggg\n.......gggggg\n......."
                                        "gggggg\n.......gggggg\n.......gggggg\n",
                         1, false),
                     10);
}

START_TEST(test_autopilot_keeps_away_from_wall_along_its_route)
{
    ck_assert_int_lt(measure_near_surface_percent(
                         WALL_ROW "#>.............X\n" FLOOR_ROW FLOOR_ROW WALL_ROW, 0.7, true),
                     25);
}

TEST_SUITE(gaze)
{
    tcase_add_test(tests, test_autopilot_looks_away_from_riser_on_lift);
    tcase_add_test(tests, test_autopilot_keeps_away_from_wall_along_its_route);
}
