// Tests the flight from a jump pad.
#include "game/jump_pad.h"
#include "support/world_fixtures.h"

#define PAD_LEGEND "legend: p = jump-pad 1\nlegend: q = landing 1\nlegend: ~ = lava\n"
#define SKY_CEILINGS NARROW_CEILINGS("**********")

static const struct {
    const char *map;
    double landing_x, landing_z;
} flight_cases[] = {
    {PAD_LEGEND NARROW_MAP("#>p~~~~q.#"), 7.5, 0},
    {PAD_LEGEND NARROW_MAP("#>pq.....#") NARROW_FLOORS("...cccccc.") SKY_CEILINGS, 3.5, 3},
    {PAD_LEGEND NARROW_MAP("#>p~~~q..#") NARROW_FLOORS(".88...111.") SKY_CEILINGS, 6.5, 0.25},
    {PAD_LEGEND NARROW_MAP("#>p....q.#") NARROW_FLOORS("....88....") SKY_CEILINGS, 7.5, 0},
};

START_TEST(test_flight_ends_on_the_landing_whatever_the_command)
{
    struct world *world = create_test_world(flight_cases[_i].map);
    const struct entity *actor = get_player_entity(world, 0);
    run_ticks(world, forward_command, 8);
    ck_assert_int_gt(actor->flight_ticks, 0);
    double max_z = 0;
    while (actor->flight_ticks > 0) {
        const struct vec3 previous_point = get_base_point(actor);
        run_ticks(world, (struct command){.forward = -FULL_SPEED_PERCENT, .should_dash = true}, 1);
        ck_assert_double_lt(vec3_get_distance(previous_point, get_base_point(actor)), 0.4);
        max_z = fmax(max_z, actor->z);
    }
    ck_assert_double_gt(max_z, flight_cases[_i].landing_z + 0.5);
    ck_assert_double_eq_tol(actor->position.x, flight_cases[_i].landing_x, 1e-9);
    ck_assert_double_eq_tol(actor->z, flight_cases[_i].landing_z, 1e-9);
    ck_assert_int_eq(get_player_health(), MAX_HEALTH);
}

TEST_SUITE(jump_pad)
{
    tcase_add_loop_test(tests, test_flight_ends_on_the_landing_whatever_the_command, 0,
                        COUNT_OF(flight_cases));
}
