// Tests the detail of near walls.
#include "render/colour.h"
#include "support/scene_fixture.h"

START_TEST(test_near_wall_has_dark_joints_and_grain)
{
    char map[] = "..?\n.>?\n..?\n";
    for (char *tile = map; (tile = strchr(tile, '?'));)
        *tile = "123478"[_i / 2];
    const enum colour_depth colour_depth = _i % 2 ? COLOURS_256 : COLOURS_24BIT;
    struct canvas canvas = render_test_scene(create_test_world(map), 160, 50,
                                             make_render_settings(STYLE_ASCII, colour_depth, 0));
    double min_brightness = 255;
    double max_brightness = 0;
    int glyph_count = 0;
    for (int i = 0; i < canvas.column_count * canvas.row_count; i++) {
        const double brightness =
            rgb_get_brightness(get_displayed_rgb(colour_depth, canvas.cells[i].background));
        min_brightness = min_double(min_brightness, brightness);
        max_brightness = max_double(max_brightness, brightness);
        glyph_count += canvas.cells[i].glyph != ' ';
    }
    ck_assert_double_gt(max_brightness, 1.4 * min_brightness);
    ck_assert_int_gt(glyph_count, 150);
    canvas_free(&canvas);
}

TEST_SUITE(wall_texture)
{
    tcase_add_loop_test(tests, test_near_wall_has_dark_joints_and_grain, 0, 12);
}
