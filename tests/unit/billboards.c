// Tests the visibility, occlusion and lighting of sprites.
#include "support/scene_fixture.h"

START_TEST(test_every_sprite_is_visible_within_the_range_of_its_category)
{
    const struct render_settings settings = make_render_settings(
        (enum render_style)(_i % STYLE_COUNT), (enum colour_depth)(_i / STYLE_COUNT), 0);
    static const char empty_map[] = "..................\n>.................\n..................\n";
    for (enum entity_kind kind = KIND_GUARD; kind < KIND_NOTE; kind++) {
        const bool is_minor = kind == KIND_BREAD || kind == KIND_AMMO || kind == KIND_COINS;
        const int max_distance = kind == KIND_BONES ? 5 : is_minor ? 7 : 15;
        for (int distance = 3; distance <= max_distance; distance += 2) {
            char map[sizeof empty_map];
            memcpy(map, empty_map, sizeof empty_map);
            map[19 + distance] = entity_kinds[kind].glyph;
            ck_assert_msg(count_map_differences(empty_map, map, settings) > 0,
                          "%s is not visible at a distance of %d tiles", entity_kinds[kind].name,
                          distance);
        }
    }
}

START_TEST(test_wall_occludes_billboard_per_column)
{
    const struct render_settings settings = {};
    ck_assert_int_eq(count_map_differences(">.#..\n", ">.#G.\n", settings), 0);
    // The camera is aligned with the wall's edge, which occludes the guard's left half.
    // Its labels are drawn whole, so their rows are excluded.
    struct canvas canvases[2][2];
    for (int i = 0; i < 4; i++) {
        struct world *world =
            create_test_world(i % 2 ? "..#...\n>...G.\n......\n" : "..#...\n>.....\n......\n");
        world->entities[i % 2].position.y = 1;
        world->entities[0].position.y = 1;
        canvases[i / 2][i % 2] = render_test_scene(world, SCENE_COLUMNS, SCENE_ROWS, settings);
    }
    ck_assert_int_eq(count_differing_cells(canvases[0][0], canvases[0][1],
                                           (struct rectangle){0, SCENE_ROWS / 2 - 1,
                                                              SCENE_COLUMNS / 2, SCENE_ROWS / 2}),
                     0);
    ck_assert_int_gt(count_differing_cells(
                         canvases[1][0], canvases[1][1],
                         (struct rectangle){SCENE_COLUMNS / 2, 0, SCENE_COLUMNS / 2, SCENE_ROWS}),
                     5);
}

START_TEST(test_opaque_fragments_occlude_farther_billboards)
{
    const struct render_settings settings = {};
    ck_assert_int_eq(count_map_differences(">.U....\n", ">.U...G\n", settings), 0);
    ck_assert_int_gt(count_map_differences(">.T....\n", ">.T...G\n", settings), 0);
}

START_TEST(test_enemy_has_minimum_brightness_in_unlit_area)
{
    const struct render_settings settings = {};
    const struct rectangle enemy_region = {SCENE_COLUMNS / 2 - 1, SCENE_ROWS / 2 - 1, 3, 3};
    ck_assert_double_gt(
        measure_brightness(render_map("palette: crypt\n>.........G...\n", settings), enemy_region),
        2 * measure_brightness(render_map("palette: crypt\n>.............\n", settings),
                               enemy_region));
}

START_TEST(test_distant_enemy_has_a_minimum_size_and_a_health_bar)
{
    const struct render_settings settings = {};
    static const char map[] = ">...................G.\n";
    ck_assert_int_ge(count_map_differences(">.....................\n", map, settings), 7);
    struct canvas canvas = render_map(map, settings);
    int marker_count = 0;
    for (int y = 0; y < SCENE_ROWS; y++)
        marker_count += canvas_get_cell(&canvas, SCENE_COLUMNS / 2, y)->glyph == '=';
    ck_assert_int_eq(marker_count, 1);
    canvas_free(&canvas);
}

START_TEST(test_enlarged_enemy_is_not_visible_through_a_wall)
{
    ck_assert_int_eq(count_map_differences(">.................#...\n", ">.................#.G.\n",
                                           (struct render_settings){}),
                     0);
}

START_TEST(test_distant_minor_objects_are_culled)
{
    char map[] = ">.............\n";
    map[12] = entity_kinds[_i == 0 ? KIND_BONES : KIND_AMMO].glyph;
    ck_assert_int_eq(count_map_differences(">.............\n", map, (struct render_settings){}), 0);
}

START_TEST(test_distant_boss_is_larger_than_a_guard)
{
#define MARGIN "..............\n..............\n..............\n"
    static const char empty_map[] = MARGIN ">.............\n" MARGIN;
    const struct render_settings settings = {};
    ck_assert_int_gt(
        count_map_differences(empty_map, MARGIN ">...........C.\n" MARGIN, settings),
        2L * count_map_differences(empty_map, MARGIN ">...........G.\n" MARGIN, settings));
#undef MARGIN
}

TEST_SUITE(billboards)
{
    tcase_add_test(tests, test_distant_boss_is_larger_than_a_guard);
    tcase_add_test(tests, test_distant_enemy_has_a_minimum_size_and_a_health_bar);
    tcase_add_test(tests, test_enlarged_enemy_is_not_visible_through_a_wall);
    tcase_add_loop_test(tests, test_distant_minor_objects_are_culled, 0, 2);
    tcase_add_loop_test(tests, test_every_sprite_is_visible_within_the_range_of_its_category, 0,
                        STYLE_COUNT * COLOUR_DEPTH_COUNT);
    tcase_add_test(tests, test_wall_occludes_billboard_per_column);
    tcase_add_test(tests, test_opaque_fragments_occlude_farther_billboards);
    tcase_add_test(tests, test_enemy_has_minimum_brightness_in_unlit_area);
}
