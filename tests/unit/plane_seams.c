// Tests the seams of floors.
#include "support/scene_fixture.h"

// Returns the number of cells with `glyph` in `region` of an empty room.
static int count_glyphs(enum colour_depth colour_depth, struct rectangle region, char glyph)
{
    struct canvas canvas =
        render_map("..........\n..........\n>.........\n..........\n..........\n",
                   make_render_settings(STYLE_ASCII, colour_depth, 0));
    int glyph_count = 0;
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++)
            glyph_count += canvas_get_cell(&canvas, x, y)->glyph == glyph;
    canvas_free(&canvas);
    return glyph_count;
}

START_TEST(test_floor_seams_converge_toward_horizon)
{
    const enum colour_depth colour_depth = (enum colour_depth)_i;
    const struct rectangle left_region = {20, 19, 20, 5};
    const struct rectangle right_region = {40, 19, 20, 5};
    ck_assert_int_ge(count_glyphs(colour_depth, left_region, '/'), 3);
    ck_assert_int_ge(count_glyphs(colour_depth, right_region, '\\'), 3);
    ck_assert_int_eq(count_glyphs(colour_depth, left_region, '\\'), 0);
    ck_assert_int_eq(count_glyphs(colour_depth, right_region, '/'), 0);
}

TEST_SUITE(plane_seams)
{
    tcase_add_loop_test(tests, test_floor_seams_converge_toward_horizon, 0, COLOUR_DEPTH_COUNT);
}
