// Tests the line glyphs at the edges of faces.
#include "render/colour.h"
#include "support/scene_fixture.h"

// Returns the number of lines in the centre column that are lighter than their background.
static int count_highlights(const char *layer_row)
{
    char *map = format_string("..........\n>.........\n..........\nfloor-heights:\n%s\n%s\n%s\n",
                              layer_row, layer_row, layer_row);
    struct canvas canvas = render_map(map, make_render_settings(STYLE_ASCII, COLOURS_24BIT, 0));
    free(map);
    int highlight_count = 0;
    for (int y = 0; y < SCENE_ROWS; y++) {
        const struct cell cell = *canvas_get_cell(&canvas, SCENE_COLUMNS / 2, y);
        highlight_count += cell.glyph == '_' && rgb_get_brightness(unpack_rgb(cell.foreground)) >
                                                    rgb_get_brightness(unpack_rgb(cell.background));
    }
    canvas_free(&canvas);
    return highlight_count;
}

START_TEST(test_each_step_and_ledge_has_light_edge_line)
{
    ck_assert_int_eq(count_highlights("0000000000"), 0);
    ck_assert_int_eq(count_highlights("0001222222"), 2);
    ck_assert_int_eq(count_highlights("2220000000"), 1);
}

TEST_SUITE(outlines)
{
    tcase_add_test(tests, test_each_step_and_ledge_has_light_edge_line);
}
