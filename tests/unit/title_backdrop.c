// Tests the scene behind the title menu.
#include "app/title_backdrop.h"
#include "support/suites.h"

START_TEST(test_viewer_drifts_and_returns_to_start)
{
    test_campaign = create_backdrop_campaign();
    struct world *world = &test_campaign->world;
    const struct entity start = *get_player_entity(world, 0);
    double max_distance = 0;
    for (int tick = 0; tick < 80 * TICK_RATE; tick++) {
        run_ticks(world, get_backdrop_command(tick), 1);
        max_distance = max_double(
            max_distance, vec_get_distance(start.position, get_player_entity(world, 0)->position));
    }
    const struct entity *viewer = get_player_entity(world, 0);
    ck_assert(max_distance > 0.5 && max_distance < 1.5);
    ck_assert_double_lt(vec_get_distance(start.position, viewer->position), 0.01);
    ck_assert(viewer->z == start.z && viewer->health == start.health);
}

TEST_SUITE(title_backdrop)
{
    tcase_add_test(tests, test_viewer_drifts_and_returns_to_start);
}
