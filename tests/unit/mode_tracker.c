// Tests of the parser that records the modes of relayed output.
#include "tty/mode_tracker.h"
#include "support/suites.h"

static struct mode_tracker feed_single_bytes(const char *output)
{
    struct mode_tracker tracker = {};
    for (; *output; output++)
        mode_tracker_feed(&tracker, (struct span){output, output + 1});
    return tracker;
}

START_TEST(test_each_screen_has_its_own_keyboard_stack)
{
    const struct mode_tracker tracker = feed_single_bytes(
        "\033[<9u\033[>1u\033[?1004;1049h\033[>15u\033[>15u\033[>15u\033[?u\033[u\033[<u");
    ck_assert(tracker.screen == SCREEN_ALTERNATE && tracker.reporting.reports_focus);
    ck_assert_int_eq(tracker.keyboard_stack_depths[SCREEN_MAIN], 1);
    ck_assert_int_eq(tracker.keyboard_stack_depths[SCREEN_ALTERNATE], 2);
}

START_TEST(test_aborted_and_oversized_sequences_set_no_mode)
{
    const struct mode_tracker tracker =
        feed_single_bytes("[?1049h\033[?1049\030h\033[?25\033[l\033[?104999999999999999h\033[?;;;;;"
                          ";;;;;;;;;;;;;;;;h");
    ck_assert(tracker.is_ansi && !mode_tracker_is_full_screen(&tracker));
}

TEST_SUITE(mode_tracker)
{
    tcase_add_test(tests, test_each_screen_has_its_own_keyboard_stack);
    tcase_add_test(tests, test_aborted_and_oversized_sequences_set_no_mode);
}
