// Tests of the mapping from key events to actions.
#include "cli/bindings.h"
#include "support/options_fixture.h"
#include "support/suites.h"

START_TEST(test_rebinding_removes_key_from_previous_action)
{
    load_test_config("bind forward=Z,up\nbind strafe-left = q\nbind use=w\nbind left=\xc3\xa9\n");
    ck_assert(find_test_action('z', 0, 0) == FORWARD && find_test_action('w', 0, 0) == ACTION_USE &&
              find_test_action('e', 0, 0) == ACTION_NONE);
    ck_assert(find_test_action(0xe9, 0, 0) == TURN_LEFT &&
              find_test_action('w', 0, 'z') == ACTION_USE);
    char text[100];
    bindings_expand_placeholders(&test_options.bindings, "{forward}, {fire} {nothing}", text,
                                 sizeof text);
    ck_assert_str_eq(text, "Z, Space {nothing}");
}

START_TEST(test_movement_keys_match_reported_position)
{
    load_test_config("");
    ck_assert(find_test_action('z', 0, 'w') == FORWARD &&
              find_test_action('w', 0, 'z') == ACTION_LEFT_45); // AZERTY
    ck_assert(find_test_action('&', 0, '1') == ACTION_KNIFE &&
              find_test_action(',', '?', 'm') == ACTION_HELP);
    ck_assert(find_test_action('e', 0, 'd') == STRAFE_RIGHT &&
              find_test_action('.', 0, 'e') == ACTION_USE); // Dvorak
    ck_assert(find_test_action(0x446, 0, 'w') == FORWARD &&
              find_test_action(0x44c, 0, 'm') == ACTION_MAP); // Russian
}

START_TEST(test_displayed_keys_trigger_their_actions_on_each_layout)
{
    static const char *const expected_forward_keys[LAYOUT_COUNT] = {"Up/W", "Up/Z", "Up/Comma",
                                                                    "Up/W", "Up/\xd0\xa6"};
    load_test_config("");
    options_set_setting(&test_options, SETTING_LAYOUT, _i);
    ck_assert_str_eq(format_test_key_names(FORWARD), expected_forward_keys[_i]);
    for (enum action action = 0; action < ACTION_COUNT; action++) {
        if (!action_table[action].is_positional)
            continue;
        const int position = action_table[action].default_keys[0];
        const int label = layout_get_label(&test_options.bindings.layout, position);
        ck_assert(find_test_action(label, 0, position) == (int)action &&
                  find_test_action(label, 0, 0) == (int)action);
    }
    ck_assert(find_test_action('?', 0, 0) == ACTION_HELP &&
              find_test_action('1', 0, 0) == ACTION_KNIFE);
    ck_assert_str_eq(format_test_key_names(ACTION_LINK_STATISTICS),
                     _i == LAYOUT_COLEMAK ? "(no key)" : "F");
}

START_TEST(test_turn_and_dash_keys_shadow_no_action_on_each_layout)
{
    static const char *const expected_keys[LAYOUT_COUNT] = {
        "Left/I Right/O Z C V", "Left/I Right/O W C V", "Left/C Right/R ; J K",
        "Left/U Right/Y Z C V", "Left/Ш Right/Щ Я С М"};
    static const int actions[] = {TURN_LEFT, TURN_RIGHT, ACTION_LEFT_45, ACTION_RIGHT_45,
                                  ACTION_DASH};
    load_test_config("");
    options_set_setting(&test_options, SETTING_LAYOUT, _i);
    char text[100];
    size_t length = 0;
    for (int i = 0; i < COUNT_OF(actions); i++)
        length += (size_t)snprintf(text + length, sizeof text - length, i ? " %s" : "%s",
                                   format_test_key_names(actions[i]));
    ck_assert_str_eq(text, expected_keys[_i]);
    for (enum action action = 0; action < ACTION_COUNT; action++)
        if (action != ACTION_LINK_STATISTICS)
            ck_assert_str_ne(format_test_key_names(action), "(no key)");
}

START_TEST(test_custom_binding_overrides_default_key_on_each_layout)
{
    load_test_config("bind fire=z,c,v\nbind use=i,o\nbind left=standard\nbind right=standard\n");
    options_set_setting(&test_options, SETTING_LAYOUT, _i);
    for (const char *key = "zcvio"; *key; key++)
        ck_assert_int_eq(find_test_action(*key, 0, 0), strchr("io", *key) ? ACTION_USE : (int)FIRE);
    ck_assert_int_eq(find_test_action(LEFT_KEY, 0, 0), TURN_LEFT);
    ck_assert_str_eq(format_test_key_names(ACTION_LEFT_45), _i == LAYOUT_AZERTY   ? "W"
                                                            : _i == LAYOUT_DVORAK ? ";"
                                                                                  : "(no key)");
}

TEST_SUITE(bindings)
{
    tcase_add_loop_test(tests, test_turn_and_dash_keys_shadow_no_action_on_each_layout, 0,
                        LAYOUT_COUNT);
    tcase_add_loop_test(tests, test_custom_binding_overrides_default_key_on_each_layout, 0,
                        LAYOUT_COUNT);
    tcase_add_test(tests, test_rebinding_removes_key_from_previous_action);
    tcase_add_test(tests, test_movement_keys_match_reported_position);
    tcase_add_loop_test(tests, test_displayed_keys_trigger_their_actions_on_each_layout, 0,
                        LAYOUT_COUNT);
}
