// Tests the design warnings of validate_level().
#include "support/map_parser.h"
#include "support/suites.h"

static const struct {
    const char *text, *expected_message;
} warning_cases[] = {
    {"#####\n#>..#\n#.D.#\n#...#\n#####\n", "m:3:3: warning: this door has no frame"},
    {"######\n#>#.X#\n######\n", "m:2:5: warning: this exit cannot be reached from the start"},
    {"######\n#>T.$#\n######\n", "m:2:5: warning: this coins cannot be reached: the table at grid "
                                 "row 2, column 3 blocks the path\n"},
    {"######\n#>O.o#\n######\n",
     "m:2:5: warning: this gold-key cannot be reached: it is behind the gold-door that it unlocks"},
    {"#######\n#iO>Io#\n#######\n", "m:2:2: warning: this iron-key cannot be reached: the "
                                    "gold-door at grid row 2, column 3 cannot be opened"},
    {"#####\n#>I.#\n#####\n", "m:2:3: warning: the map has no key for this iron-door"},
    {"####\n#>=#\n####\n", "m:2:3: warning: this secret wall cannot move"},
    {"#######\n#>=..$#\n#######\n", "m:2:6: warning: this coins cannot be reached: the secret at "
                                    "grid row 2, column 3 blocks the path after it is pushed"},
    {"#####\n#>M.#\n#####\n", "m:2:3: warning: circuit 1 of this gate is never activated"},
    {"#####\n#>M.J\n#####\n", "m:2:5: warning: this switch cannot be reached"},
    {"legend: c = castellan hard\nlegend: g = gate 9\n######\n#>cg.#\n######\n",
     "warning: circuit 9 of this gate is never activated"},
    {"legend: k = guard with gold-key\n######\n#>O.k#\n######\n",
     "m:3:5: warning: this guard cannot be reached: it is behind the gold-door that it unlocks"},
};

START_TEST(test_design_defect_reports_warning)
{
    const struct parse_result *result = parse_test_map(warning_cases[_i].text);
    ASSERT_CONTAINS(result->messages, warning_cases[_i].expected_message);
    ck_assert(result->is_valid);
}

START_TEST(test_keys_pushwalls_and_kegs_do_not_block_reachability)
{
    ck_assert_str_eq(parse_test_map("########\n#>...%.X\n########\n")->messages, "");
    ck_assert_str_eq(
        parse_test_map("##########\n#iO>o#####\n###I##.$.#\n###..=...X\n##########\n")->messages,
        "");
}

START_TEST(test_switches_dropped_keys_and_tripwires_unlock_barriers)
{
    ck_assert_str_eq(
        parse_test_map(
            "legend: k = hound with iron-key\nlegend: t = tripwire 4\nlegend: w = false-wall 4\n"
            "##########\nJ>MkItw$.X\n##########\n")
            ->messages,
        "");
    ASSERT_CONTAINS(parse_test_map("legend: k = guard hard with gold-key\n#>k#")->messages,
                    "must be in every game");
    ASSERT_CONTAINS(parse_test_map("legend: k = bolt\n#>k#")->messages, "unknown kind");
}

START_TEST(test_optional_pushwall_does_not_block_exit)
{
    ck_assert_str_eq(
        parse_test_map("#######\n#>....#\n#.##.##\n#.=..##\n####.##\n####X##\n")->messages, "");
}

START_TEST(test_single_parse_reports_all_errors_and_warnings)
{
    const char *messages =
        parse_test_map("#######\n#>Q.<.#\n#..D..#\n#.....#\n###X###\n###$###\n")->messages;
    ASSERT_CONTAINS(messages, "m:2:3: error: unknown tile");
    ASSERT_CONTAINS(messages, "m:2:5: error: a second start");
    ASSERT_CONTAINS(messages, "m:3:4: warning: this door");
    ASSERT_CONTAINS(messages, "m:6:4: warning: this coins");
}

#define HEIGHT_LEGEND                                                                              \
    "legend: l = lift\nlegend: ~ = lava\nlegend: p = jump-pad\nlegend: q = landing\n"              \
    "legend: t = teleporter\nlegend: j = switch 2\nlegend: g = gate 2\n"

static const struct {
    const char *grid, *layers;
    const char *expected_message; // the only warning; nullptr if there must be none
} height_cases[] = {
    {"#>...X", "..123", nullptr},
    {"#>...X", "...22",
     "m:8:6: warning: this exit cannot be reached: the tile at grid row 1, "
     "column 4 is too high"},
    {"#>l..X", "...99", nullptr},
    {"#>l..X", "..999", "column 3 is a lift that starts too high"},
    {"#>l..X", "...99\nceiling-heights:\n..a",
     "column 4 is higher than the adjacent lift can rise"},
    {"#>q.p.X", ".", "column 5 sends a player elsewhere"},
    {"#>p.qX", "....9", nullptr},
    {"#>t#tX", "....9", nullptr},
    {"#>..X", "\nceiling-heights:\n..3", "column 3 has too little headroom"},
    // Exits, doors and pushwalls are usable within one step, and switches at any height.
    {"#>.X", "...1", nullptr},
    {"#>.X", "...2", "column 4 is too high"},
    {"#>.X", ".440", "column 4 is too far below"},
    {"#>D.X", ".40", "column 3 is too far below"},
    {"J>M.X", "z40", nullptr},
    {"#>=..\n##.##\n##X##", ".3333\n..3", nullptr},
    {"X>=..", ".0011", "this secret wall cannot move"},
    // Traps.
    {"X>..#", ".22",
     "m:10:4: warning: a player who enters the region at grid row 1, column 4 is "
     "trapped, with no path to an exit"},
    {"X>.~#", ".22", nullptr},
    {"X>.l#", ".22", nullptr},
    {"Xt>..t", ".222", nullptr},
    {"X>p.q#", "...2", "m:8:5: warning: a player who enters the region at grid row 1, column 5"},
    {"C>..#", "222", "no path to the castellan"},
    {"#>..#", ".22", "no path to the start"},
    {"S>..S#", "2222", "column 5 is trapped, with no path to the other spawn points"},
    {"#>.S..#", ".2", nullptr},
    // Keys and triggers with one-way drops.
    {"XO>.o#", "2222", "this exit cannot be reached: there is no way back from a key"},
    {"#>o.OX", ".22", nullptr},
    {"#o>.OX", ".22", "column 4 without a key or trigger is trapped"},
    {"J>.MX", ".2", "column 3 without a key or trigger is trapped"},
    {"#J###\nj>M.gX", ".\n.22", "column 4 without a key or trigger is trapped"},
    {"#J#j#\n#>M.gX", ".\n.22", nullptr},
};

START_TEST(test_reachability_follows_directed_edges)
{
    char *text = format_string(HEIGHT_LEGEND "%s\nfloor-heights:\n%s\n", height_cases[_i].grid,
                               height_cases[_i].layers);
    const struct parse_result *result = parse_test_map(text);
    free(text);
    ck_assert_msg(result->is_valid, "%s", result->messages);
    if (height_cases[_i].expected_message) {
        ASSERT_CONTAINS(result->messages, height_cases[_i].expected_message);
        ck_assert_str_eq(strchr(result->messages, '\n'), "\n");
    } else {
        ck_assert_str_eq(result->messages, "");
    }
}

START_TEST(test_builtin_maps_have_no_warnings)
{
    for (int i = 0; i < builtin_map_count; i++) {
        char *map = read_builtin_map_text(i);
        ck_assert_str_eq(parse_test_map(map)->messages, "");
        free(map);
    }
}

// Removes the zero-width escapes that let a line of roff start with a dot.
static char *remove_roff_escapes(char *text)
{
    for (char *escape = text; (escape = strstr(escape, "\\&"));)
        memmove(escape, escape + 2, strlen(escape + 2) + 1);
    return text;
}

// In the manual, each example follows the roff comment line `.\" example`.
START_TEST(test_manual_has_valid_examples_and_lists_every_kind)
{
    char *manual = read_file(SOURCE_PATH "/man/raykeep-map.5");
    int example_count = 0;
    for (char *cursor = manual; (cursor = strstr(cursor, ".\\\" example\n.Bd")); example_count++) {
        char *start = strchr(strstr(cursor, ".Bd"), '\n') + 1;
        char *end = strstr(start, "\n.Ed");
        *end = '\0';
        ck_assert_str_eq(parse_test_map(remove_roff_escapes(start))->messages, "");
        cursor = end + 1;
    }
    ck_assert_int_ge(example_count, 4);
    for (enum entity_kind kind = KIND_FLOOR; kind < KIND_COUNT; kind++) {
        const char *output = nullptr;
        ck_assert_msg(entity_kinds[kind].role == ROLE_PROJECTILE ||
                          run_shell(&output, "grep -qw -- '%s' \"$SOURCE/man/raykeep-map.5\"",
                                    entity_kinds[kind].name) == 0,
                      "raykeep-map.5 does not mention the kind \"%s\"", entity_kinds[kind].name);
    }
    free(manual);
}

TEST_SUITE(validate)
{
    tcase_add_loop_test(tests, test_design_defect_reports_warning, 0, COUNT_OF(warning_cases));
    tcase_add_test(tests, test_keys_pushwalls_and_kegs_do_not_block_reachability);
    tcase_add_test(tests, test_switches_dropped_keys_and_tripwires_unlock_barriers);
    tcase_add_test(tests, test_optional_pushwall_does_not_block_exit);
    tcase_add_test(tests, test_single_parse_reports_all_errors_and_warnings);
    tcase_add_loop_test(tests, test_reachability_follows_directed_edges, 0, COUNT_OF(height_cases));
    tcase_add_test(tests, test_builtin_maps_have_no_warnings);
    tcase_add_test(tests, test_manual_has_valid_examples_and_lists_every_kind);
}
