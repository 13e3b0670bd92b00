// Tests the label of the entity under the crosshair.
#include "support/hud_fixture.h"

START_TEST(test_label_shows_enemy_name_and_health)
{
    struct world *world = create_test_world("#>..h.G#");
    ASSERT_CONTAINS(render_default_hud_text(), "guard");
    ASSERT_CONTAINS(render_default_hud_text(), "=====");
    world->entities[world->actor_indices[1]].health = 13;
    ASSERT_CONTAINS(render_default_hud_text(), "==...");
    ASSERT_CONTAINS(render_hud_text(MIN_COLUMNS, MIN_ROWS, (struct hud_state){}), "==...");
    ASSERT_NOT_CONTAINS(render_default_hud_text(), "bandages");
}

START_TEST(test_label_shows_nearest_visible_centred_pickup)
{
    create_test_world("#>..h.f#");
    ASSERT_CONTAINS(render_default_hud_text(), "bandages");
    ASSERT_NOT_CONTAINS(render_default_hud_text(), "bread");
    create_test_world("#>.Dh.#");
    ASSERT_NOT_CONTAINS(render_default_hud_text(), "bandages");
    create_test_world("#######\n#>....#\n#...h.#\n#######\n");
    ASSERT_NOT_CONTAINS(render_default_hud_text(), "bandages");
}

TEST_SUITE(target_label)
{
    tcase_add_test(tests, test_label_shows_enemy_name_and_health);
    tcase_add_test(tests, test_label_shows_nearest_visible_centred_pickup);
}
