// Tests the drawing of lifts, lava, jump pads, landings and teleporters.
#include "support/scene_fixture.h"

// Returns a world with the tile `glyph` 2 tiles ahead of the player. The other ends of its links
// are behind the player.
static struct world *create_feature_world(char glyph)
{
    char *map = format_string("legend: l = lift\nlegend: p = jump-pad 1\nlegend: q = landing "
                              "1\nlegend: t = teleporter 2\nlegend: ~ = lava\n"
                              "......\n%c.>.%c.\n......\n",
                              glyph == 'p'   ? 'q'
                              : glyph == 'q' ? 'p'
                              : glyph == 't' ? 't'
                                             : '.',
                              glyph);
    struct world *world = create_test_world(map);
    free(map);
    return world;
}

static struct canvas render_feature(char glyph, enum colour_depth colour_depth, int tick_count)
{
    struct world *world = create_feature_world(glyph);
    run_ticks(world, (struct command){}, tick_count);
    return render_test_scene(world, SCENE_COLUMNS, SCENE_ROWS,
                             make_render_settings(STYLE_ASCII, colour_depth, 0));
}

START_TEST(test_floor_features_are_distinguishable_and_static)
{
    static const char glyphs[] = ".l~pqt";
    const enum colour_depth colour_depth = (enum colour_depth)_i;
    const struct rectangle region = {0, SCENE_ROWS / 2, SCENE_COLUMNS, SCENE_ROWS / 2};
    for (const char *a = glyphs; *a; a++) {
        ck_assert_int_eq(count_differing_cells(render_feature(*a, colour_depth, 0),
                                               render_feature(*a, colour_depth, 37), region),
                         0);
        for (const char *b = glyphs; b < a; b++)
            ck_assert_msg(count_differing_cells(render_feature(*a, colour_depth, 0),
                                                render_feature(*b, colour_depth, 0), region) >= 20,
                          "tiles '%c' and '%c' differ in fewer than 20 cells", *a, *b);
    }
}

START_TEST(test_lift_height_changes_visible_state_hash)
{
    struct world *world = create_feature_world('l');
    run_ticks(world, (struct command){}, 20 * TICK_RATE);
    const uint64_t hash = hash_visible_state(world, 0);
    world->lifts[0].height += 0.01;
    ck_assert_uint_ne(hash_visible_state(world, 0), hash);
}

TEST_SUITE(floor_features)
{
    tcase_add_loop_test(tests, test_floor_features_are_distinguishable_and_static, 0,
                        COLOUR_DEPTH_COUNT);
    tcase_add_test(tests, test_lift_height_changes_visible_state_hash);
}
