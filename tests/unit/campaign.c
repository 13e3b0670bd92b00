// Tests level sequencing and medals.
#include "support/suites.h"

START_TEST(test_secret_level_requires_secret_exit)
{
    struct world *world = create_test_world(_i ? "legend: x = secret-exit\n#>x" : "#>X");
    add_test_map(&test_campaign->pack, "secret: yes\n#>X");
    add_test_map(&test_campaign->pack, "#>X");
    add_test_map(&test_campaign->pack, "secret: yes\n#>X");
    run_ticks(world, (struct command){.should_use = true}, 1);
    ck_assert((campaign_get_medals(test_campaign) >> MEDAL_SECRET_EXIT & 1) == (unsigned)_i);
    campaign_advance_level(test_campaign);
    ck_assert_int_eq(campaign_get_level_number(test_campaign), _i ? 3 : 2);
    ck_assert(campaign_is_last_level(test_campaign) == !_i);
}

START_TEST(test_medals_are_awarded_for_par_and_completed_nonempty_categories)
{
    run_ticks(create_test_world("par: 0:05\n#G#>$.X"),
              (struct command){.forward = FULL_SPEED_PERCENT}, 2 * TICK_RATE);
    ck_assert_uint_eq(campaign_get_medals(test_campaign), 1U << MEDAL_PAR | 1U << MEDAL_TREASURE);
}

TEST_SUITE(campaign)
{
    tcase_add_loop_test(tests, test_secret_level_requires_secret_exit, 0, 2);
    tcase_add_test(tests, test_medals_are_awarded_for_par_and_completed_nonempty_categories);
}
