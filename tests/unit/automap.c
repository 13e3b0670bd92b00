// Tests the automap.
#include "support/hud_fixture.h"

START_TEST(test_automap_shows_explored_doors_locks_and_exit)
{
    create_test_world("#####\nX.>.O$\n##D##\n##$##\n");
    const char *text = render_hud_text(80, 24, (struct hud_state){.shows_automap = true});
    ASSERT_CONTAINS(text, "EX. ->. GG");
    ASSERT_CONTAINS(text, "####[]####");
    ASSERT_NOT_CONTAINS(text, "$ #");
    ASSERT_NOT_CONTAINS(text, "GG$");
}

START_TEST(test_automap_shows_level_statistics)
{
    run_ticks(create_test_world("#>$$#G=..#"), (struct command){.forward = FULL_SPEED_PERCENT},
              3 * TICK_RATE);
    ASSERT_CONTAINS(render_hud_text(80, 24, (struct hud_state){.shows_automap = true}),
                    "Time 0:03   Kills 0/1   Secrets 0/1   Treasure 2/2");
}

START_TEST(test_automap_legend_is_complete_at_every_width)
{
    static const char *const expected_entries[] = {
        "[] door",  "GG gold lock", "II iron lock", "Gk key", "EX exit", "MM gate",
        "o/ lever", "+ health",     "= ammo",       "A mail", "$ gold"};
    create_test_world("#>.#");
    for (int columns = MIN_COLUMNS; columns <= 120; columns++) {
        const char *text =
            render_hud_text(columns, MIN_ROWS, (struct hud_state){.shows_automap = true});
        ASSERT_CONTAINS(text, "->");
        for (int i = 0; i < COUNT_OF(expected_entries); i++)
            ASSERT_CONTAINS(text, expected_entries[i]);
    }
}

START_TEST(test_automap_shows_heights_ledges_and_movers)
{
    struct world *world = create_test_world(
        "legend: a = lava\nlegend: b = lift\nlegend: c = teleporter 1\nlegend: d = jump-pad 2\n"
        "legend: e = landing 2\n#>acdecb...#\nfloor-heights:\n........88..\n");
    memset(world->explored_tiles, 0xff, (tile_grid_get_area(&world->tiles) + 7) / 8);
    const char *text = render_hud_text(80, 24, (struct hud_state){.shows_automap = true});
    ASSERT_CONTAINS(text, "##->~~()^^. ()^v2 2|. ##");
    ASSERT_CONTAINS(text, "() teleporter");
}

START_TEST(test_minimap_omits_obstacles)
{
    struct world *world = create_test_world("#>U.#");
    memset(world->explored_tiles, 0xff, (tile_grid_get_area(&world->tiles) + 7) / 8);
    ASSERT_CONTAINS(render_hud_text(80, 24, (struct hud_state){.shows_minimap = true}), "#>..#");
    ASSERT_CONTAINS(render_hud_text(80, 24, (struct hud_state){.shows_automap = true}), "->o . ");
}

START_TEST(test_minimap_keeps_a_corridor_open_and_omits_minor_pickups)
{
    struct world *world = create_test_world("#######\n#>.m.o#\n#######\n");
    memset(world->explored_tiles, 0xff, (tile_grid_get_area(&world->tiles) + 7) / 8);
    ASSERT_CONTAINS(render_hud_text(80, 24, (struct hud_state){.shows_minimap = true}),
                    "#>\"\"\"k#");
}

TEST_SUITE(automap)
{
    tcase_add_test(tests, test_minimap_keeps_a_corridor_open_and_omits_minor_pickups);
    tcase_add_test(tests, test_minimap_omits_obstacles);
    tcase_add_test(tests, test_automap_shows_explored_doors_locks_and_exit);
    tcase_add_test(tests, test_automap_shows_level_statistics);
    tcase_add_test(tests, test_automap_legend_is_complete_at_every_width);
    tcase_add_test(tests, test_automap_shows_heights_ledges_and_movers);
}
