// Tests the multiplayer scoreboard.
#include "support/hud_fixture.h"

START_TEST(test_scoreboard_shows_max_length_names_at_every_width)
{
    struct world *world = create_named_deathmatch(2, _i);
    world->players[0].frag_count = 19;
    world->players[0].death_count = 12;
    world->players[1].is_absent = true;
    char expected[PLAYER_LABEL_SIZE];
    snprintf(expected, sizeof expected, ">1  %s ", world->players[0].identity.name);
    for (int columns = MIN_COLUMNS; columns <= 80; columns++) {
        const char *text =
            render_hud_text(columns, MIN_ROWS, (struct hud_state){.shows_scoreboard = true});
        ASSERT_CONTAINS(text, expected);
        ASSERT_CONTAINS(text, "2  abcdefghijklmnopqrst");
        ASSERT_CONTAINS(text, ", away");
    }
}

START_TEST(test_scoreboard_lists_spectators_even_when_it_scrolls)
{
    create_named_deathmatch(_i ? MAX_PLAYERS : 2, 3);
    ASSERT_NOT_CONTAINS(
        render_hud_text(40, 12, (struct hud_state){.shows_scoreboard = true, .spectators = ""}),
        "Spectators");
    const struct hud_state hud_state = {.shows_scoreboard = true,
                                        .spectators = "eve, mallory, trent, peggy, victor"};
    ASSERT_CONTAINS(render_hud_text(80, 24, hud_state),
                    "Spectators: eve, mallory, trent, peggy, victor");
    const char *text = render_hud_text(40, 12, hud_state);
    ASSERT_CONTAINS(text, "Spectators: eve, mallory, trent,");
    ASSERT_CONTAINS(text, _i ? "~" : "peggy, victor");
    ASSERT_CONTAINS(text, ">1  abc");
}

TEST_SUITE(scoreboard)
{
    tcase_add_loop_test(tests, test_scoreboard_shows_max_length_names_at_every_width, 22,
                        MAX_PLAYER_NAME_LENGTH + 1);
    tcase_add_loop_test(tests, test_scoreboard_lists_spectators_even_when_it_scrolls, 0, 2);
}
