// Tests the effect of a level's header properties on the game.
#include "support/campaign_fixtures.h"
#include "support/suites.h"

START_TEST(test_level_inventory_applies_only_when_starting_at_that_level)
{
    const char *output = nullptr;
    write_file("p", TWO_LEVEL_MAP_TEXT);
    run_shell(&output, "$RAYKEEP --dump --level 2 p | tail -n 1 | tr -s ' '");
    ASSERT_CONTAINS(output, "HP 40 |... MAIL 0 AMMO 7 Repeater SCORE 0 LEVEL 2");
    run_shell(&output, "$RAYKEEP --autopilot --headless p | tail -n 1");
    ASSERT_CONTAINS(output, "100 health and 16 rounds");
}

START_TEST(test_boss_name_is_displayed_and_boss_death_wins_level_without_exit)
{
    struct world *world = create_test_world("boss: Old Tom\nkit: repeater, ammo 99\n#>.C#");
    world->entities[1].health = 200;
    run_ticks(world, (struct command){.should_fire = true}, 20);
    struct canvas canvas =
        render_test_frame(world, 80, 24, (struct render_settings){}, (struct hud_state){});
    char *text = get_canvas_text(&canvas);
    ASSERT_CONTAINS(text, "OLD TOM |");
    free(text);
    canvas_free(&canvas);
    run_ticks(world, (struct command){.should_fire = true}, 6 * TICK_RATE);
    ck_assert(world->outcome == OUTCOME_WON);
}

TEST_SUITE(level)
{
    tcase_add_test(tests, test_level_inventory_applies_only_when_starting_at_that_level);
    tcase_add_test(tests, test_boss_name_is_displayed_and_boss_death_wins_level_without_exit);
}
