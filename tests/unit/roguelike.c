// Tests perk offers and the daily run.
#include "campaign/roguelike.h"
#include "support/campaign_fixtures.h"
#include "support/suites.h"

START_TEST(test_offer_has_three_distinct_perks_at_every_depth)
{
    test_campaign = campaign_create_builtin(CAMPAIGN_ENDLESS, (struct rules){.difficulty = NORMAL},
                                            (uint64_t)_i);
    for (int level_index = 0; level_index < 60; level_index++) {
        enum perk offer[PERK_OFFER_SIZE];
        test_campaign->world.outcome = OUTCOME_WON;
        get_perk_offer(test_campaign, offer);
        ck_assert(offer[0] != offer[1] && offer[1] != offer[2] && offer[0] != offer[2]);
        campaign_resume_play(test_campaign, level_index % PERK_OFFER_SIZE);
    }
    for (enum perk perk = 0; perk < PERMANENT_PERK_COUNT; perk++)
        ck_assert_int_eq(test_campaign->rules.perk_levels[perk], MAX_PERK_LEVEL);
    ck_assert(test_campaign->world.players[0].weapons == (1U << WEAPON_COUNT) - 1 &&
              test_campaign->world.players[0].armour == MAX_ARMOUR);
}

START_TEST(test_daily_run_depends_only_on_utc_date)
{
    char date[DATE_TEXT_SIZE];
    format_date(date, get_day_number(1799020799));
    ck_assert_str_eq(date, "2027-01-03");
    ck_assert_int_eq(get_day_number(1799020800), TEST_DAY_NUMBER);
    uint64_t checksums[3];
    for (int i = 0; i < 3; i++) {
        campaign_free(test_campaign);
        test_campaign = create_daily_run(TEST_DAY_NUMBER + i / 2);
        checksums[i] =
            campaign_get_map(test_campaign)->checksum ^ test_campaign->world.random_state;
    }
    ck_assert(checksums[0] == checksums[1] && checksums[1] != checksums[2]);
    const char *output = nullptr;
    ck_assert_int_eq(run_shell(&output, "TZ=Etc/GMT+12 $RAYKEEP --daily --dump --seed 1 >a && "
                                        "TZ=Etc/GMT-14 $RAYKEEP --daily --dump | cmp - a"),
                     0);
}

TEST_SUITE(roguelike)
{
    tcase_add_loop_test(tests, test_offer_has_three_distinct_perks_at_every_depth, 0, 3);
    tcase_add_test(tests, test_daily_run_depends_only_on_utc_date);
}
