// Tests of keyboard layout detection and of the digit row.
#include "cli/keyboard_layout.h"
#include "support/options_fixture.h"
#include "support/suites.h"

START_TEST(test_known_layout_is_detected_and_unknown_keys_are_recorded)
{
    load_test_config("");
    struct keyboard_layout *layout = &test_options.bindings.layout;
    ck_assert(layout_record_key(layout, 'e', 'e') == LAYOUT_COUNT &&
              layout_record_key(layout, 'm', ',') == LAYOUT_AZERTY);
    ck_assert_str_eq(format_test_key_names(STRAFE_LEFT), "Q");
    ck_assert(layout_record_key(layout, 's', 'u') == LAYOUT_COUNT &&
              find_test_action('u', 0, 0) == BACKWARD);
    ck_assert_str_eq(format_test_key_names(BACKWARD), "Down/U");
}

START_TEST(test_unshifted_digit_row_selects_weapons)
{
    load_test_config("");
    ck_assert(find_test_action('&', 0, 0) == ACTION_KNIFE &&
              find_test_action(0xe9, 0, 0) == ACTION_PISTOL &&
              find_test_action('"', 0, 0) == ACTION_SCATTERGUN &&
              find_test_action('\'', 0, 0) == ACTION_REPEATER);
    ck_assert_int_eq(find_test_action('\'', 0, '\''), ACTION_NONE);
}

TEST_SUITE(keyboard_layout)
{
    tcase_add_test(tests, test_known_layout_is_detected_and_unknown_keys_are_recorded);
    tcase_add_test(tests, test_unshifted_digit_row_selects_weapons);
}
