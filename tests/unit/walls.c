// Tests wall shading, textures, bars and windows.
#include "render/colour.h"
#include "support/scene_fixture.h"

static struct canvas render_wall(double distance, char material, double heading,
                                 enum colour_depth colour_depth)
{
    char map[64 * 65 + 1] = "";
    for (int i = 0; i < 64 * 65; i++)
        map[i] = (char)(i % 65 == 64 ? '\n' : i % 65 == 63 || i / 65 == 63 ? material : '.');
    struct world *world = create_test_world(map);
    try_place_player(world, 0,
                     heading == 0 ? (struct vec){63 - distance, 9.2}
                                  : (struct vec){9.8, 63 - distance},
                     heading);
    return render_test_scene(world, SCENE_COLUMNS, SCENE_ROWS,
                             make_render_settings(STYLE_ASCII, colour_depth, 0));
}

static char find_most_frequent_glyph(struct canvas canvas)
{
    int glyph_counts[128] = {};
    uint32_t most_frequent_glyph = ' ';
    for (int i = 0; i < 2 * 12; i++) {
        const uint32_t glyph =
            canvas_get_cell(&canvas, SCENE_COLUMNS / 2 - 6 + i / 2, SCENE_ROWS / 2 - 1 - i % 2)
                ->glyph;
        most_frequent_glyph =
            glyph != '_' && ++glyph_counts[glyph] > glyph_counts[most_frequent_glyph]
                ? glyph
                : most_frequent_glyph; // ignores joints
    }
    canvas_free(&canvas);
    return (char)most_frequent_glyph;
}

// Returns the difference in brightness between the two wall orientations at `distance`.
static double measure_orientation_contrast(double distance, char material)
{
    const struct rectangle region = {SCENE_COLUMNS / 2 - 10, SCENE_ROWS / 2 - 1, 30, 1};
    return measure_brightness(render_wall(distance, material, 0, COLOURS_24BIT), region) -
           measure_brightness(render_wall(distance, material, 90, COLOURS_24BIT), region);
}

START_TEST(test_orientation_contrast_decreases_with_depth)
{
    for (const char *material = "12348"; *material; material++) {
        ck_assert_double_gt(measure_orientation_contrast(8, *material),
                            1.2 * measure_orientation_contrast(20, *material));
        for (enum colour_depth colour_depth = COLOURS_24BIT; colour_depth <= COLOURS_256;
             colour_depth++)
            ck_assert_int_eq(find_most_frequent_glyph(render_wall(20, *material, 0, colour_depth)),
                             ' ');
        for (int distance = 2; distance < 9; distance += 3)
            ck_assert_double_gt(
                measure_brightness(render_wall(distance, *material, 0, COLOURS_24BIT),
                                   (struct rectangle){0, 10, SCENE_COLUMNS, 2}),
                measure_brightness(render_wall(distance, *material, 90, COLOURS_24BIT),
                                   (struct rectangle){0, 10, SCENE_COLUMNS, 2}));
    }
}

START_TEST(test_monochrome_glyph_density_decreases_with_depth)
{
    char glyphs[5] = "";
    for (int i = 0; i < 4; i++)
        glyphs[i] = find_most_frequent_glyph(
            render_wall((double[]){2.4, 4.5, 7, 14}[i], '1', 0, COLOURS_NONE));
    ck_assert_str_eq(glyphs, "+;:.");
}

START_TEST(test_wall_types_are_distinguishable_in_monochrome)
{
    static const char tile_glyphs[] = "123456789DOIX";
    char map_a[] = "...#\n>..?\n...#\n";
    char map_b[] = "...#\n>..?\n...#\n";
    for (const char *glyph_a = tile_glyphs; *glyph_a; glyph_a++) {
        for (const char *glyph_b = tile_glyphs; glyph_b < glyph_a; glyph_b++) {
            map_a[8] = *glyph_a;
            map_b[8] = *glyph_b;
            ck_assert_msg(
                count_map_differences(map_a, map_b,
                                      (struct render_settings){.colour_depth = COLOURS_NONE}) >= 10,
                "tiles '%c' and '%c' differ in fewer than 10 cells", *glyph_a, *glyph_b);
        }
    }
}

START_TEST(test_bars_are_transparent_and_window_shows_sky)
{
    ck_assert_int_gt(count_map_differences("#####\n>.5..\n#####\n", "#####\n>.5.G\n#####\n",
                                           (struct render_settings){}),
                     10);
    struct canvas canvas = render_map("..#\n>.9\n..#\n", (struct render_settings){});
    const struct rgb window_rgb =
        unpack_rgb(canvas_get_cell(&canvas, SCENE_COLUMNS / 2 + 4, SCENE_ROWS / 2 - 3)->background);
    ck_assert_double_gt(window_rgb.blue, 1.2 * window_rgb.red);
    canvas_free(&canvas);
}

START_TEST(test_wall_height_affects_walls_but_not_doors)
{
    struct canvas default_canvas = render_map(
        "......#\n>.....D\n......#\n", (struct render_settings){.colour_depth = COLOURS_NONE});
    struct canvas tall_wall_canvas =
        render_map("wall-height: 2.5\n......#\n>.....D\n......#\n", default_canvas.settings);
    ck_assert_int_eq(
        count_differing_cells(default_canvas, tall_wall_canvas, (struct rectangle){38, 10, 4, 5}),
        0);
    ck_assert_int_gt(count_map_differences("......#\n>.....#\n......#\n",
                                           "wall-height: 2.5\n......#\n>.....#\n......#\n",
                                           tall_wall_canvas.settings),
                     40);
}

static int count_corridor_colour_changes(int material_number)
{
    char map[] = "??????????????\n?>...........?\n?............?\n??????????????\n";
    for (char *tile = map; (tile = strchr(tile, '?'));)
        *tile = (char)('0' + material_number);
    struct canvas canvas = render_test_scene(create_test_world(map), 160, 50,
                                             make_render_settings(STYLE_ASCII, COLOURS_256, 4));
    int change_count = 0;
    for (int i = 1; i < canvas.column_count * canvas.row_count; i++)
        change_count += canvas.cells[i].background != canvas.cells[i - 1].background;
    canvas_free(&canvas);
    return change_count;
}

START_TEST(test_minimal_detail_averages_at_most_15_colour_changes_per_row)
{
    ck_assert_int_le(count_corridor_colour_changes(_i + 1), 15L * 50);
}

TEST_SUITE(walls)
{
    tcase_add_test(tests, test_orientation_contrast_decreases_with_depth);
    tcase_add_test(tests, test_monochrome_glyph_density_decreases_with_depth);
    tcase_add_test(tests, test_wall_types_are_distinguishable_in_monochrome);
    tcase_add_test(tests, test_bars_are_transparent_and_window_shows_sky);
    tcase_add_test(tests, test_wall_height_affects_walls_but_not_doors);
    tcase_add_loop_test(tests, test_minimal_detail_averages_at_most_15_colour_changes_per_row, 0,
                        9);
}
