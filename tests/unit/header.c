// Tests the native map header.
#include "support/parse_cases.h"

// clang-format off
static const struct format_case format_cases[] = {
    {"My cellar\n\n#####\n#..2#\n#...#\n#####\n", BRICK_ROOM},
    {"# Level 1\n// by me\n#####\n#..2#\n#...#\n#####\n// the end\n", BRICK_ROOM},
    {"TITLE = x\nLegend: q = WALL Brick\n#####\n#..q#\n#...#\n#####\n", BRICK_ROOM},
    {"No way out, friend\n#####\n#..2#\n#...#\n#####\n", BRICK_ROOM},
    {"ROOM\n#####\n#..2#\n#...#\n#####\n", BRICK_ROOM},
};
// clang-format on

START_TEST(test_parses_with_any_line_ending)
{
    assert_parses_with_any_line_ending(&format_cases[_i]);
}

// clang-format off
static const struct diagnostic_case diagnostic_cases[] = {
    {"palette: pink\n.\n", "m:1:10: error: invalid value \"pink\"; expected keep, dungeon"},
    {"par: soon\n.\n", "m:1:6: error: invalid par time \"soon\""},
    {"floor: 1,2,300\n.\n", "m:1:8: error: invalid colour \"1,2,300\""},
    {"title: a\nmusic: b\n.\n", "m:2:1: warning: ignored \"music:\""},
    {"kit: pistol, ammo 100\n.\n", "m:1:14: error: invalid kit item \"ammo 100\""},
    {"...\ntitle: late\n", "m:2:1: error: this header line must come before the grid"},
    {"palette: \033[2J\xc2\x9b\n.\n", "\"?[2J?\""},
};
// clang-format on

START_TEST(test_reports_diagnostic_at_its_location)
{
    assert_diagnostic(&diagnostic_cases[_i]);
}

START_TEST(test_header_sets_level_properties_and_legend)
{
    const struct level *level =
        &parse_test_map(
             "title: \"Keep\"\nbriefing: One.\nbriefing: Two.\npar: 2:05\npalette: crypt\n"
             "walls: moss\nfloor: 1, 2, 3\nlegend: g = hound facing north patrol ambush hard\n"
             "legend: n = note Hello\n#####\n#vgn#\n#####\n")
             ->level;
    ck_assert_str_eq(level->title, "Keep");
    ck_assert_str_eq(level->briefing, "One. Two.");
    ck_assert_int_eq(level->par_seconds, 125);
    ck_assert(level->theme == THEME_CRYPT && level->floor_rgb == 0x010203 &&
              level->ceiling_rgb == NO_RGB);
    ck_assert(get_tile_material(get_tile_at(&level->tiles, (struct tile_position){0, 0})) == MOSS);
    const struct tile_definition *hound = &level->placements[0].definition;
    ck_assert(hound->kind == KIND_HOUND && hound->facing == NORTH && hound->is_patrolling &&
              hound->is_ambusher && hound->min_difficulty == HARD);
    ck_assert_str_eq(level->notes[level->placements[1].definition.note_index], "Hello");
    ck_assert(level->start.definition.facing == SOUTH);
}

TEST_SUITE(header)
{
    tcase_add_loop_test(tests, test_parses_with_any_line_ending, 0, COUNT_OF(format_cases));
    tcase_add_loop_test(tests, test_reports_diagnostic_at_its_location, 0,
                        COUNT_OF(diagnostic_cases));
    tcase_add_test(tests, test_header_sets_level_properties_and_legend);
}
