// Tests that steps and ledges are visible in every colour depth.
#include "render/colour.h"
#include "support/scene_fixture.h"

// Renders three rows of floor whose heights are `layer_row`, under open sky.
static struct canvas render_floor_heights(const char *layer_row, enum colour_depth colour_depth)
{
    char *map = format_string(
        "palette: garden\n..........\n>.........\n..........\nfloor-heights:\n%s\n%s\n%s\n",
        layer_row, layer_row, layer_row);
    const struct canvas canvas =
        render_map(map, make_render_settings(STYLE_ASCII, colour_depth, 0));
    free(map);
    return canvas;
}

// Returns the number of separate nosings in the centre column. Frees `canvas`.
static int count_nosings(struct canvas canvas)
{
    int nosing_count = 0;
    for (int y = 1; y < SCENE_ROWS; y++)
        nosing_count += canvas_get_cell(&canvas, SCENE_COLUMNS / 2, y)->glyph == '=' &&
                        canvas_get_cell(&canvas, SCENE_COLUMNS / 2, y - 1)->glyph != '=';
    canvas_free(&canvas);
    return nosing_count;
}

START_TEST(test_each_step_and_ledge_has_edge_line_without_background_colours)
{
    const enum colour_depth colour_depth = (enum colour_depth)_i;
    ck_assert_int_eq(count_nosings(render_floor_heights("0000000000", colour_depth)), 0);
    ck_assert_int_eq(count_nosings(render_floor_heights("0012333333", colour_depth)), 3);
    ck_assert_int_eq(count_nosings(render_floor_heights("4440000000", colour_depth)), 1);
}

START_TEST(test_nosing_is_brighter_than_riser)
{
    // The riser is 2.5 tiles away, and covers rows 16 to 18.
    const enum colour_depth colour_depth = (enum colour_depth)_i;
    ck_assert_double_gt(measure_brightness(render_floor_heights("0001111111", colour_depth),
                                           (struct rectangle){36, 16, 8, 1}),
                        1.3 * measure_brightness(render_floor_heights("0001111111", colour_depth),
                                                 (struct rectangle){36, 17, 8, 2}));
}

TEST_SUITE(steps)
{
    tcase_add_loop_test(tests, test_each_step_and_ledge_has_edge_line_without_background_colours,
                        COLOURS_16, COLOUR_DEPTH_COUNT);
    tcase_add_loop_test(tests, test_nosing_is_brighter_than_riser, COLOURS_24BIT, COLOURS_256 + 1);
}
