// Tests the marks that shots leave on walls.
#include "render/renderer.h"
#include "support/scene_fixture.h"

START_TEST(test_missed_shot_leaves_wall_decal)
{
    struct world *world = create_test_world("####\n>..#\n####\n");
    const struct render_settings settings = make_render_settings(STYLE_ASCII, COLOURS_24BIT, 0);
    const struct canvas initial_canvas =
        render_test_scene(world, SCENE_COLUMNS, SCENE_ROWS, settings);
    run_ticks(world, (struct command){.should_fire = true}, 1);
    run_ticks(world, (struct command){}, MAX_EFFECT_TICKS - 2);
    const int changed_count = count_differing_cells(
        initial_canvas, render_test_scene(world, SCENE_COLUMNS, SCENE_ROWS, settings),
        (struct rectangle){0, 0, SCENE_COLUMNS, SCENE_ROWS});
    ASSERT_IN_RANGE(changed_count, 1, 3);
}

TEST_SUITE(decal)
{
    tcase_add_test(tests, test_missed_shot_leaves_wall_decal);
}
