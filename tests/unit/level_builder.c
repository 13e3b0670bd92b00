// Tests map limits, tile errors and the defaults that the level builder sets.
#include "support/parse_cases.h"

// clang-format off
static const struct diagnostic_case diagnostic_cases[] = {
    {"####\r\n#.Q#\r\n####\r\n", "m:2:3: error: unknown tile 'Q'; define it in the header, as in \"legend: Q = "},
    {"####\n#\xc3\xa9Q#\n#..#\n", "m:2:3: error: unknown tile 'Q'"},
    {"#####\n#.\t.#\n#####\n", "m:2:3: error: a tab"},
    {"####\n#><#\n####\n", "m:2:3: error: a second start"},
    {"####\n#P.#\n####\n", "m:2:2: warning: 'P' is read as a plant"},
    {"title: a\nWWW\nW.W\nWWW\n", "m:2:1: error: unknown tile 'W'"},
};
// clang-format on

START_TEST(test_reports_diagnostic_at_its_location)
{
    assert_diagnostic(&diagnostic_cases[_i]);
}

START_TEST(test_default_start_is_in_largest_region_facing_longest_view)
{
    const struct placement *start =
        &parse_test_map("#####\n#.#.#\n###.#\n###.#\n###.#\n#####\n")->level.start;
    ck_assert(are_tile_positions_equal(start->position, (struct tile_position){3, 2}) &&
              start->definition.facing == SOUTH);
    ck_assert(parse_test_map("######\n#...@#\n######\n")->level.start.definition.facing == WEST);
}

// Parses a grid that is filled with `glyph`, except for a start in its first cell.
static const struct parse_result *parse_uniform_grid(int column_count, int row_count, char glyph)
{
    char *text = allocate_array((size_t)(column_count + 1) * (size_t)row_count + 1, 1);
    memset(text, glyph, (size_t)(column_count + 1) * (size_t)row_count);
    for (int y = 0; y < row_count; y++)
        text[y * (column_count + 1) + column_count] = '\n';
    text[0] = '>';
    const struct parse_result *result = parse_test_map(text);
    free(text);
    return result;
}

START_TEST(test_accepts_maximum_size_and_rejects_larger)
{
    ck_assert(parse_uniform_grid(MAX_MAP_SIDE, 2, '.')->is_valid);
    ASSERT_CONTAINS(parse_uniform_grid(MAX_MAP_SIDE + 1, 2, '.')->messages,
                    "m:1:4097: error: the map exceeds the limit of 4096 columns");
    ck_assert(parse_uniform_grid(2, MAX_MAP_SIDE, '.')->is_valid);
    ASSERT_CONTAINS(parse_uniform_grid(2, MAX_MAP_SIDE + 1, '.')->messages,
                    "m:4097:1: error: the map exceeds the limit of 4096 rows");
    ASSERT_CONTAINS(parse_uniform_grid(2, 100000, '.')->messages, "limit of 4096 rows");
    ck_assert(parse_uniform_grid(256, 256, 'L')->is_valid);
    ASSERT_CONTAINS(parse_uniform_grid(256, 257, 'L')->messages,
                    "m:257:1: error: the map exceeds the limit of 65535 entities");
}

START_TEST(test_torch_inherits_adjacent_wall_material)
{
    const struct world *world =
        create_test_world("wall-height: 2.25\nlegend: t = torch "
                          "marble\n3333333\n22!22t2\n4.>...4\n!.....4\n4444444\n");
    ck_assert_int_eq(get_tile_at(&world->tiles, (struct tile_position){2, 1}),
                     make_tile(SHAPE_TORCH, BRICK));
    ck_assert_int_eq(get_tile_at(&world->tiles, (struct tile_position){5, 1}),
                     make_tile(SHAPE_TORCH, MARBLE));
    ck_assert_int_eq(get_tile_at(&world->tiles, (struct tile_position){0, 3}),
                     make_tile(SHAPE_TORCH, MOSS));
    ck_assert_double_eq(world->level->wall_height, 2.25);
}

TEST_SUITE(level_builder)
{
    tcase_add_loop_test(tests, test_reports_diagnostic_at_its_location, 0,
                        COUNT_OF(diagnostic_cases));
    tcase_add_test(tests, test_default_start_is_in_largest_region_facing_longest_view);
    tcase_add_test(tests, test_accepts_maximum_size_and_rejects_larger);
    tcase_add_test(tests, test_torch_inherits_adjacent_wall_material);
}
