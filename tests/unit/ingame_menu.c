// Tests the perk page and the death page of a roguelike run.
#include "app/menus/menu.h"
#include "campaign/roguelike.h"
#include "storage/run_leaderboard.h"
#include "support/campaign_fixtures.h"
#include "support/suites.h"

// Renders the page of `menus` for `test_campaign` at the minimum window size. The returned text is
// valid until the next call.
static const char *render_page(struct menu_state menus)
{
    static char *text;
    static struct menu menu;
    const struct session session = {.view.campaign = test_campaign};
    menu_build(&menu, (struct menu_context){
                          .state = &menus, .session = &session, .window_row_count = MIN_ROWS});
    struct canvas canvas = render_test_frame(&test_campaign->world, MIN_COLUMNS, MIN_ROWS,
                                             (struct render_settings){}, (struct hud_state){});
    panel_draw(&canvas, &menu.panel);
    free(text);
    text = get_canvas_text(&canvas);
    canvas_free(&canvas);
    return text;
}

// `_i` is the cursor's line index.
START_TEST(test_perk_page_shows_health_armour_and_ammo)
{
    test_campaign = create_daily_run(TEST_DAY_NUMBER);
    set_player_inventory(&test_campaign->world, 0,
                         (struct inventory){.health = 100, .armour = 100, .ammo = 42});
    test_campaign->world.outcome = OUTCOME_WON;
    ASSERT_CONTAINS(render_page((struct menu_state){.page = PAGE_INTERMISSION, .cursor = _i}),
                    "Health 100  Armour 100  Ammo 42");
}

START_TEST(test_daily_death_page_shows_anonymous_run_as_unranked)
{
    const bool is_anonymous = _i;
    struct storage storage;
    storage_init(&storage, is_anonymous ? "" : "ann", true);
    test_campaign = create_daily_run(TEST_DAY_NUMBER);
    get_player_entity(&test_campaign->world, 0)->health = 0;
    run_leaderboard_record(&storage, test_campaign, "ann");
    struct run_leaderboard leaderboard = run_leaderboard_read(&storage);
    const char *text = render_page(
        (struct menu_state){.storage = &storage, .page = PAGE_DEATH, .runs = leaderboard});
    ASSERT_CONTAINS(text, is_anonymous ? "Unranked: you have no name here." : "Place on the day");
    ASSERT_NOT_CONTAINS(text, is_anonymous ? "Place" : "Unranked");
    run_leaderboard_free(&leaderboard);
    storage_free(&storage);
}

TEST_SUITE(ingame_menu)
{
    tcase_add_loop_test(tests, test_perk_page_shows_health_armour_and_ammo, 0, 12);
    tcase_add_loop_test(tests, test_daily_death_page_shows_anonymous_run_as_unranked, 0, 2);
}
