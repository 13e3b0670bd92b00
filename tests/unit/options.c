// Tests of the config file parser, and of the documentation of the option table.
#include "cli/options.h"
#include "support/options_fixture.h"
#include "support/suites.h"

static const char *get_sorted_output(const char *command)
{
    const char *output = nullptr;
    run_shell(&output, "%s | LC_ALL=C sort -u", command);
    return output;
}

START_TEST(test_config_accepts_each_syntax)
{
    ck_assert_str_eq(
        load_test_config("\xef\xbb\xbf# mine\r\n\r\n--style=blocks\r\nColors = 16  # "
                         "dim\r\nfps: 30\r\nmouse\r\nminimap OFF\r\nplayer \"ann\"\r\n"),
        "");
    ck_assert(test_options.settings[SETTING_STYLE] == STYLE_BLOCKS &&
              test_options.settings[SETTING_COLOURS] == COLOURS_16);
    ck_assert(test_options.max_fps == 30 && test_options.settings[SETTING_MOUSE] &&
              !test_options.settings[SETTING_MINIMAP]);
    ck_assert_str_eq(test_options.player_name, "ann");
}

START_TEST(test_invalid_config_line_is_reported)
{
    ASSERT_CONTAINS(load_test_config("\nstile blocks\n"), ":2:1: error: unknown option \"stile\"");
    ASSERT_CONTAINS(load_test_config("style fancy\n"),
                    ":1:7: error: style \"fancy\": expected ascii|blocks");
    ASSERT_CONTAINS(load_test_config("dump\n"), "is valid only on the command line");
    ASSERT_CONTAINS(load_test_config("connect host\n"), "is valid only on the command line");
    ASSERT_CONTAINS(load_test_config("bind jump=j\n"), "an action that raykeep(6) lists");
    ASSERT_CONTAINS(load_test_config("bind fire=ctrl\n"), "one to three keys");
    ASSERT_CONTAINS(load_test_config("player ../x\n"), "a name of");
}

START_TEST(test_help_manual_and_completion_match_option_table)
{
    FILE *names_file = fopen("names", "w");
    ck_assert_ptr_nonnull(names_file);
    for (int i = 0; i < option_count; i++)
        fprintf(names_file, "%s\n", option_table[i].name);
    fclose(names_file);
    char *expected_names = span_copy_string(make_span(get_sorted_output("cat names")));
    ck_assert_str_eq(get_sorted_output("$RAYKEEP --help | sed -n 's/^  --\\([a-z]*\\).*/\\1/p'"),
                     expected_names);
    ck_assert_str_eq(
        get_sorted_output("sed -n 's/^\\.It Fl -\\([a-z]*\\).*/\\1/p' \"$SOURCE/man/raykeep.6\""),
        expected_names);
    ck_assert_str_eq(
        get_sorted_output(
            "bash -c '. \"$SOURCE/man/raykeep.bash\"; COMP_WORDS=(raykeep --); COMP_CWORD=1; "
            "_raykeep; printf \"%s\\n\" \"${COMPREPLY[@]#--}\"'"),
        expected_names);
    free(expected_names);
}

START_TEST(test_completion_lists_setting_values_and_manual_lists_actions)
{
    const char *output = nullptr;
    for (const struct setting_info *definition = setting_table;
         definition < setting_table + SETTING_COUNT; definition++) {
        run_shell(
            &output,
            "bash -c '. \"$SOURCE/man/raykeep.bash\"; COMP_WORDS=(raykeep --%s =); COMP_CWORD=2; "
            "_raykeep; echo ${COMPREPLY[@]}'",
            definition->option_name);
        for (int i = 0; definition->value_names && i < definition->value_count; i++)
            ASSERT_CONTAINS(output, definition->value_names[i]);
    }
    for (enum action action = 0; action < ACTION_COUNT; action++)
        ck_assert_msg(run_shell(&output, "grep -q '^\\.It Cm %s ' \"$SOURCE/man/raykeep.6\"",
                                action_table[action].name) == 0,
                      "raykeep.6 does not document the action %s", action_table[action].name);
}

TEST_SUITE(options)
{
    tcase_add_test(tests, test_config_accepts_each_syntax);
    tcase_add_test(tests, test_invalid_config_line_is_reported);
    tcase_add_test(tests, test_help_manual_and_completion_match_option_table);
    tcase_add_test(tests, test_completion_lists_setting_values_and_manual_lists_actions);
}
