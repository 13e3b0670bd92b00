// Tests the layout of chat lines.
#include "support/hud_fixture.h"

START_TEST(test_spectator_chat_is_marked)
{
    create_named_deathmatch(1, 3);
    struct chat_line chat_line = {.slot = NO_INDEX, .name = "eve", .text = "well played"};
    const struct hud_state hud_state = {.chat_lines = &chat_line, .chat_line_count = 1};
    ASSERT_NOT_CONTAINS(render_hud_text(40, 12, hud_state), "spectator");
    chat_line.is_from_spectator = true;
    ASSERT_CONTAINS(render_hud_text(40, 12, hud_state), "[spectator] eve: well played");
    chat_line.name = "abcdefghijklmnopqrstuvwx";
    ASSERT_CONTAINS(render_hud_text(40, 12, hud_state), "[spectator] abcdefghijklmnopqrstuvwx:");
    ASSERT_CONTAINS(render_hud_text(40, 12, hud_state), "well played");
}

TEST_SUITE(chat_lines)
{
    tcase_add_test(tests, test_spectator_chat_is_marked);
}
