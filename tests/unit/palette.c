// Tests the mapping from light levels to colours.
#include "render/colour.h"
#include "support/scene_fixture.h"

START_TEST(test_brightness_is_monotonic_in_light_level)
{
    static struct palette palette;
    const enum colour_depth colour_depth = _i % 2 ? COLOURS_256 : COLOURS_24BIT;
    palette_prepare(&palette, make_render_settings(STYLE_ASCII, colour_depth, 0),
                    &theme_table[_i / 2]);
    for (int palette_index = 0; palette_index < PALETTE_SIZE; palette_index++) {
        double previous_brightness = 0;
        for (int level = palette_index >= PALETTE_FIRST_PLAYER ? FULL_LIGHT_LEVEL - 11 : 0;
             is_palette_index_defined(palette_index) && level < LIGHT_LEVEL_COUNT; level += 3) {
            const double brightness = rgb_get_brightness(
                get_displayed_rgb(colour_depth, palette_get_cell(&palette, palette_index,
                                                                 (struct shade){level, TINT_FIRE})
                                                    .background));
            if (brightness < previous_brightness - 3)
                ck_abort_msg("palette index %d: brightness falls from %g to %g at level %d",
                             palette_index, previous_brightness, brightness, level);
            previous_brightness = brightness;
        }
    }
}

START_TEST(test_surface_brightness_is_limited_and_never_black)
{
    static struct palette palette;
    palette_prepare(&palette, make_render_settings(STYLE_ASCII, COLOURS_24BIT, 0),
                    &theme_table[_i]);
    for (int palette_index = PALETTE_STONE; palette_index < PALETTE_SKY; palette_index++) {
        for (int level = 0; level < LIGHT_LEVEL_COUNT; level++) {
            const struct cell cell =
                palette_get_cell(&palette, palette_index, (struct shade){level, TINT_FIRE});
            ASSERT_IN_RANGE((int)rgb_get_brightness(unpack_rgb(cell.background)), 15, 160);
        }
    }
}

static struct rgb get_surface_rgb(struct palette *palette, int palette_index, int level, int tint)
{
    return unpack_rgb(
        palette_get_cell(palette, palette_index, (struct shade){level, (enum tint)tint})
            .background);
}

START_TEST(test_floor_is_lighter_than_wall_and_ceiling_is_darker)
{
    static struct palette palette;
    palette_prepare(&palette, make_render_settings(STYLE_ASCII, COLOURS_24BIT, 0),
                    &theme_table[_i]);
    constexpr int LEVEL = FULL_LIGHT_LEVEL - 6;
    const double wall_brightness =
        rgb_get_brightness(get_surface_rgb(&palette, PALETTE_STONE, LEVEL, TINT_MOON));
    // Even a ceiling in the brightest firelight is darker than a wall in shadow.
    ck_assert_double_gt(wall_brightness,
                        1.15 * rgb_get_brightness(get_surface_rgb(
                                   &palette, PALETTE_CEILING, LIGHT_LEVEL_COUNT - 1, TINT_FIRE)));
    if (theme_table[_i].floor_pattern != FLOOR_GRASS) // grass differs by hue
        ck_assert_double_gt(
            rgb_get_brightness(get_surface_rgb(&palette, PALETTE_FLOOR, LEVEL, TINT_MOON)),
            1.15 * wall_brightness);
}

START_TEST(test_ceiling_in_shadow_is_not_blue_and_sky_is)
{
    static struct palette palette;
    palette_prepare(&palette, make_render_settings(STYLE_ASCII, COLOURS_24BIT, 0),
                    &theme_table[_i]);
    constexpr int LEVEL = FULL_LIGHT_LEVEL - 8;
    const struct rgb ceiling_rgb = get_surface_rgb(&palette, PALETTE_CEILING, LEVEL, TINT_MOON);
    const struct rgb sky_rgb = get_surface_rgb(&palette, PALETTE_SKY, LEVEL, TINT_MOON);
    ck_assert_double_lt(ceiling_rgb.blue - ceiling_rgb.red, 8);
    ck_assert_double_gt(sky_rgb.blue - sky_rgb.red, 25);
}

START_TEST(test_lava_is_orange_in_any_light_and_fog)
{
    static struct palette palette;
    palette_prepare(&palette, make_render_settings(STYLE_ASCII, COLOURS_24BIT, 0),
                    &theme_table[_i]);
    for (int tint = 0; tint < TINT_COUNT; tint++) {
        const struct rgb rgb = get_surface_rgb(&palette, PALETTE_LAVA, FULL_LIGHT_LEVEL, tint);
        ck_assert_double_gt(rgb.red, 240);
        ck_assert_double_lt(rgb.blue, 40);
    }
}

TEST_SUITE(palette)
{
    tcase_add_loop_test(tests, test_floor_is_lighter_than_wall_and_ceiling_is_darker, 0,
                        THEME_COUNT);
    tcase_add_loop_test(tests, test_ceiling_in_shadow_is_not_blue_and_sky_is, 0, THEME_COUNT);
    tcase_add_loop_test(tests, test_lava_is_orange_in_any_light_and_fog, 0, THEME_COUNT);
    tcase_add_loop_test(tests, test_surface_brightness_is_limited_and_never_black, 0, THEME_COUNT);
    tcase_add_loop_test(tests, test_brightness_is_monotonic_in_light_level, 0, 2 * THEME_COUNT);
}
