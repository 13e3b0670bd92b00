// Tests the scrolling and truncation of panel lines.
#include "render/hud/panel.h"
#include "support/hud_fixture.h"

START_TEST(test_panel_scrolls_to_selected_line)
{
    struct panel panel = {.has_logo = true,
                          .title = "Title",
                          .footer = "",
                          .selected_line_index = 25,
                          .scroll_target_index = 25};
    for (int i = 0; i < 30; i++)
        panel_add_line(&panel,
                       i == 25 ? "wanted" : "a very long line, far wider than this narrow window",
                       "value");
    struct canvas canvas = render_test_frame(create_test_world(">."), MIN_COLUMNS, MIN_ROWS,
                                             (struct render_settings){}, (struct hud_state){});
    panel_draw(&canvas, &panel);
    ASSERT_CONTAINS(consume_canvas_text(canvas), "| >wanted                       value  |");
}

START_TEST(test_panel_truncates_both_columns_of_overlong_line)
{
    struct panel panel = {.title = "", .footer = "", .selected_line_index = NO_LINE};
    panel_add_line(&panel, "1. abcdefghijklmnopqrstuvwx", "12+  34567");
    panel_add_line(&panel, "You beat", "0:12 by abcdefghijklmnopqrstuvwx");
    struct canvas canvas = render_test_frame(create_test_world(">."), MIN_COLUMNS, MIN_ROWS,
                                             (struct render_settings){}, (struct hud_state){});
    panel_draw(&canvas, &panel);
    const char *text = consume_canvas_text(canvas);
    ASSERT_CONTAINS(text, "|  1. abcdefghijklmnopqrs~ 12+  34567  |");
    ASSERT_CONTAINS(text, "|  You beat 0:12 by abcdefghijklmnop~  |");
}

TEST_SUITE(panel)
{
    tcase_add_test(tests, test_panel_scrolls_to_selected_line);
    tcase_add_test(tests, test_panel_truncates_both_columns_of_overlong_line);
}
