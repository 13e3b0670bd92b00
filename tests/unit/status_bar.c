// Tests the status bar.
#include "support/hud_fixture.h"

START_TEST(test_status_bar_shows_all_fields_at_every_size)
{
    struct world *world = create_test_world("#>.#");
    world->entities[0].health = 87;
    world->players[0].ammo = 42;
    world->players[0].score = 12300;
    world->players[0].armour = 50;
    world->keys = ALL_KEYS;
    ASSERT_CONTAINS(render_hud_text(40, 12, (struct hud_state){}),
                    "HP 87  M50  AM 42 Pistol  GI $12300 L3");
    ASSERT_CONTAINS(render_default_hud_text(),
                    "HP 87  |||.  MAIL 50   AMMO 42  Pistol      G  I   SCORE 12300  LEVEL 3");
    ASSERT_CONTAINS(render_hud_text(120, 40, (struct hud_state){}), "Gold Iron");
}

START_TEST(test_lowest_quality_level_shrinks_viewport_and_keeps_status_bar)
{
    const struct render_settings settings =
        make_render_settings(STYLE_ASCII, COLOURS_NONE, QUALITY_LEVEL_COUNT - 1);
    const char *text = consume_canvas_text(
        render_test_frame(create_test_world("#>..#"), 80, 24, settings, (struct hud_state){}));
    ASSERT_CONTAINS(text, "+==========================================+");
    ASSERT_CONTAINS(text, "AMMO 16");
    ASSERT_NOT_CONTAINS(
        consume_canvas_text(render_test_frame(&test_campaign->world, MIN_COLUMNS, MIN_ROWS,
                                              settings, (struct hud_state){})),
        "+====");
}

START_TEST(test_large_status_bar_has_gauges)
{
    struct world *world = create_test_world("#>.#");
    world->entities[0].health = 1;
    world->players[0].armour = 50;
    world->players[0].ammo = MAX_AMMO;
    const char *text = render_hud_text(160, 50, (struct hud_state){});
    ASSERT_CONTAINS(text, "1   |................... ");
    ASSERT_CONTAINS(text, "50  |||||..... ");
    ASSERT_CONTAINS(text, "99 |||||||||| ");
    ASSERT_CONTAINS(text, "? help");
}

START_TEST(test_critical_health_marks_status_bar_and_corners)
{
    struct world *world = create_test_world("#>.#");
    const struct render_settings settings = make_render_settings(STYLE_ASCII, COLOURS_24BIT, 0);
    const uint32_t alarm_colour = get_text_style(&settings, TEXT_ALARM).background;
    world->entities[0].health = CRITICAL_HEALTH + _i;
    struct canvas frame = render_test_frame(world, 80, 24, settings, (struct hud_state){});
    ck_assert_int_eq(canvas_get_cell(&frame, 1, 23)->background == alarm_colour, !_i);
    ck_assert_int_eq(canvas_get_cell(&frame, 0, 0)->background == alarm_colour, !_i);
    canvas_free(&frame);
}

TEST_SUITE(status_bar)
{
    tcase_add_loop_test(tests, test_critical_health_marks_status_bar_and_corners, 0, 2);
    tcase_add_test(tests, test_status_bar_shows_all_fields_at_every_size);
    tcase_add_test(tests, test_lowest_quality_level_shrinks_viewport_and_keeps_status_bar);
    tcase_add_test(tests, test_large_status_bar_has_gauges);
}
