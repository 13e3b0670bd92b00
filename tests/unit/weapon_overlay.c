// Tests the held weapon and the combat markers.
#include "render/art/weapons.h"
#include "support/hud_fixture.h"

START_TEST(test_aiming_enemy_and_hit_show_markers)
{
    struct world *world = create_test_world("#>....G#");
    while (world->entities[1].state != STATE_AIM)
        run_ticks(world, (struct command){}, 1);
    ASSERT_CONTAINS(render_default_hud_text(), "!");
    run_ticks(world, (struct command){.should_fire = true}, 1);
    ASSERT_CONTAINS(render_default_hud_text(), ">>");
}

START_TEST(test_weapon_sways_only_while_walking)
{
    struct world *world = create_test_world(">.......................................");
    const char *text = render_default_hud_text();
    const ptrdiff_t idle_offset = strstr(text, "/  #  \\") - text;
    run_ticks(world, (struct command){.forward = FULL_SPEED_PERCENT}, TICK_RATE / 4);
    text = render_default_hud_text();
    ck_assert_int_ne(strstr(text, "/  #  \\") - text, idle_offset);
    run_ticks(world, (struct command){}, 1);
    text = render_default_hud_text();
    ck_assert_int_eq(strstr(text, "/  #  \\") - text, idle_offset);
}

START_TEST(test_weapon_bitmaps_are_rectangular_and_use_defined_colours)
{
    for (int i = 0; i < 2 * WEAPON_COUNT * WEAPON_SIZE_COUNT; i++) {
        const struct weapon_art *art = &weapon_art[i / 2 % WEAPON_COUNT];
        const char *const *bitmaps =
            i % 2 && art->flash_bitmaps ? art->flash_bitmaps : art->bitmaps;
        const char *bitmap = bitmaps[i / 2 / WEAPON_COUNT];
        const size_t width = strcspn(bitmap, "\n");
        for (const char *row = bitmap; *row; row += width + 1) {
            ck_assert_uint_eq(strcspn(row, "\n"), width);
            for (const char *code = row; *code != '\n'; code++)
                if (*code != '.' && !get_weapon_style(COLOURS_24BIT, *code, true).background)
                    ck_abort_msg("undefined colour code '%c' in:\n%s", *code, bitmap);
        }
    }
}

START_TEST(test_rune_recolours_weapon_only_in_bottom_third)
{
    static const struct tile_position sizes[] = {{40, 12}, {80, 24}, {160, 50}, {300, 90}};
    struct world *world = create_test_world("#>.....#");
    for (int i = 0; i < WEAPON_COUNT * COUNT_OF(sizes); i++) {
        const struct tile_position size = sizes[i / WEAPON_COUNT];
        struct canvas frames[2];
        world->players[0].weapon = (enum weapon)(i % WEAPON_COUNT);
        for (int j = 0; j < COUNT_OF(frames); j++) {
            world->players[0].power_up_ticks = j;
            frames[j] = render_test_frame(world, size.x, size.y,
                                          make_render_settings(STYLE_BLOCKS, COLOURS_24BIT, 0),
                                          (struct hud_state){});
        }
        int first_difference = 0;
        while (
            first_difference < size.x * size.y &&
            are_cells_equal(frames[0].cells[first_difference], frames[1].cells[first_difference]))
            first_difference++;
        ck_assert_int_ge(first_difference / size.x,
                         (size.y - 2) * 2 / 3 - 3); // the outline is above it
        ck_assert_int_lt(first_difference / size.x, size.y - 3);
        canvas_free(&frames[0]);
        canvas_free(&frames[1]);
    }
}

START_TEST(test_small_crosshair_has_side_marks)
{
    create_test_world("#>.....#");
    ASSERT_CONTAINS(render_default_hud_text(), "- + -");
}

START_TEST(test_crosshair_leaves_the_target_uncovered)
{
    create_test_world("#>....G#");
    const char *bracket = strchr(render_default_hud_text(), '[');
    ck_assert_ptr_nonnull(bracket);
    ck_assert_int_eq(bracket[8], ']');
    ck_assert_int_ne(bracket[4], '+');
}

TEST_SUITE(weapon_overlay)
{
    tcase_add_test(tests, test_crosshair_leaves_the_target_uncovered);
    tcase_add_test(tests, test_small_crosshair_has_side_marks);
    tcase_add_test(tests, test_aiming_enemy_and_hit_show_markers);
    tcase_add_test(tests, test_weapon_sways_only_while_walking);
    tcase_add_test(tests, test_weapon_bitmaps_are_rectangular_and_use_defined_colours);
    tcase_add_test(tests, test_rune_recolours_weapon_only_in_bottom_third);
}
