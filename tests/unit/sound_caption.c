// Tests the text of sound captions.
#include "support/hud_fixture.h"

START_TEST(test_caption_gives_sound_direction_and_height)
{
    static const struct {
        struct event event;
        const char *expected_text;
    } cases[] = {
        {{.kind = EVENT_LIFT, .position = {6, 0.5}}, "^ a lift ahead"},
        {{.kind = EVENT_LIFT, .position = {1.5, 0.5}}, ""},
        {{.kind = EVENT_JUMP, .position = {1.5, 5}, .z = 2}, "a jump pad above >"},
        {{.kind = EVENT_DOOR, .position = {-4, 0.5}, .z = 0.5}, "v a door behind"},
        {{.kind = EVENT_TELEPORT, .impact_position = {1.5, -5}, .impact_z = -1},
         "< a teleporter below"},
        {{.kind = EVENT_DOOR, .position = {40, 0.5}}, ""},
    };
    struct world *world = create_test_world("#>.#");
    emit_event(world, cases[_i].event);
    const struct sound_caption caption = get_sound_caption(world, get_player_entity(world, 0));
    ck_assert_str_eq(caption.text, cases[_i].expected_text);
}

START_TEST(test_sound_in_view_has_no_caption)
{
    struct world *world = create_test_world("#>....D.#");
    emit_event(world, (struct event){.kind = EVENT_DOOR, .position = {6.5, 0.5}});
    struct entity *listener = get_player_entity(world, 0);
    ck_assert(!get_sound_caption(world, listener).text[0]);
    listener->heading = 180;
    const struct sound_caption caption = get_sound_caption(world, listener);
    ck_assert_str_eq(caption.text, "v a door behind");
}

TEST_SUITE(sound_caption)
{
    tcase_add_test(tests, test_sound_in_view_has_no_caption);
    tcase_add_loop_test(tests, test_caption_gives_sound_direction_and_height, 0, 6);
}
