// Tests the clamping, priority and occlusion of the labels in the scene.
#include "render/labels.h"

#include "support/suites.h"

constexpr int ROW_LENGTH = 12;

static struct renderer renderer;

// Draws the queued labels on a canvas of one row, asserts its text, and frees `renderer`.
static void assert_drawn_row(const char *expected)
{
    struct canvas canvas = {};
    canvas_resize(&canvas, ROW_LENGTH, 1);
    canvas_fill(&canvas, (struct rectangle){0, 0, ROW_LENGTH, 1}, (struct cell){.glyph = '.'});
    renderer.canvas = canvas;
    draw_labels(&renderer);
    char actual[ROW_LENGTH + 1] = {};
    for (int x = 0; x < ROW_LENGTH; x++)
        actual[x] = (char)canvas_get_cell(&canvas, x, 0)->glyph;
    ck_assert_str_eq(actual, expected);
    canvas_free(&canvas);
    renderer_free(&renderer);
}

START_TEST(test_label_is_clamped_to_the_canvas)
{
    queue_label(&renderer, (struct label){LABEL_WALL, 0, -3, .text = "EXIT"});
    queue_label(&renderer, (struct label){LABEL_PLAYER_NAME, 11, .text = "Brine"});
    assert_drawn_row("EXIT...Brine");
}

START_TEST(test_overlapping_label_of_lower_priority_is_omitted)
{
    queue_label(&renderer, (struct label){LABEL_PICKUP, 4, .text = "ammo", .depth = 1});
    queue_label(&renderer, (struct label){LABEL_WALL, 6, .text = "GOLD", .depth = 9});
    queue_label(&renderer, (struct label){LABEL_WALL, 7, .text = "EXIT", .depth = 5});
    assert_drawn_row(".....EXIT...");
}

START_TEST(test_only_a_nearer_prop_occludes_a_label)
{
    queue_label_occluder(&renderer, (struct label_occluder){{0, 0, ROW_LENGTH, 1}, .depth = 3});
    queue_label(&renderer, (struct label){LABEL_PICKUP, 2, .text = "ammo", .depth = 2});
    queue_label(&renderer, (struct label){LABEL_PICKUP, 9, .text = "mail", .depth = 4});
    assert_drawn_row("ammo........");
}

START_TEST(test_pickup_label_never_covers_a_living_actor)
{
    queue_label_occluder(&renderer, (struct label_occluder){{0, 0, 1, 1}, 9, true});
    queue_label(&renderer, (struct label){LABEL_PICKUP, 2, .text = "ammo", .depth = 2});
    assert_drawn_row("............");
}

TEST_SUITE(labels)
{
    tcase_add_test(tests, test_label_is_clamped_to_the_canvas);
    tcase_add_test(tests, test_overlapping_label_of_lower_priority_is_omitted);
    tcase_add_test(tests, test_only_a_nearer_prop_occludes_a_label);
    tcase_add_test(tests, test_pickup_label_never_covers_a_living_actor);
}
