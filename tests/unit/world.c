// Tests the determinism of the simulation.
#include "support/suites.h"

START_TEST(test_world_state_is_independent_of_frame_rate)
{
    char *map = generate_random_map(3, 20, 20, "##TDGH$m");
    char *snapshots[2];
    for (int run_index = 0; run_index < 2; run_index++) {
        struct world *world = create_test_world(map);
        uint64_t random_state = 9;
        for (int tick = 0; tick < 600; tick++) {
            run_ticks(world, generate_random_command(&random_state), 1);
            struct canvas canvas =
                tick % (run_index ? 2 : 45)
                    ? (struct canvas){}
                    : render_test_frame(world, 40 + 40 * run_index, 24, (struct render_settings){},
                                        (struct hud_state){});
            canvas_free(&canvas);
        }
        snapshots[run_index] = snapshot_serialize(test_campaign);
    }
    ck_assert(strcmp(snapshots[0], snapshots[1]) == 0);
    free(snapshots[0]);
    free(snapshots[1]);
    free(map);
}

TEST_SUITE(world)
{
    tcase_add_test(tests, test_world_state_is_independent_of_frame_rate);
}
