// Tests resolve_heights(), and the rules of a level that depend on its result.
#include "map/heights.h"
#include "support/map_parser.h"
#include "support/suites.h"

#define LIFT_LEGEND "legend: l = lift\n"

static const struct level *parse_valid_level(const char *text)
{
    const struct parse_result *result = parse_test_map(text);
    ck_assert_msg(result->is_valid, "%s", result->messages);
    return &result->level;
}

static double get_top_height(const struct level *level, int x)
{
    return decode_height(level, level->heights[x].top);
}

START_TEST(test_flat_level_has_no_heights)
{
    ck_assert_ptr_null(parse_valid_level("legend: ~ = lava\n#>~X\n")->heights);
}

static const struct {
    const char *text;
    struct tile_position position;
    int expected_units;
} floor_cases[] = {
    {"#>D.#\nfloor-heights:\n.3.4\n", {2, 0}, 4},    {"#>D.#\nfloor-heights:\n.324\n", {2, 0}, 2},
    {"#>D.#\nfloor-heights:\n.101\n", {2, 0}, 0},    {"#>=.#\nfloor-heights:\n.5.5\n", {2, 0}, 5},
    {"#>DDDDX\nfloor-heights:\n.6\n", {6, 0}, 6},    {"#>DX\nfloor-heights:\n.23\n", {3, 0}, 3},
    {"#>DX#.\nfloor-heights:\n.2...9\n", {3, 0}, 2}, // not the floor behind the wall
    {"##\n#>\nfloor-heights:\n.\n.7\n", {0, 0}, 7},
};

START_TEST(test_door_exit_and_wall_take_floor_from_neighbours)
{
    const struct level *level = parse_valid_level(floor_cases[_i].text);
    ck_assert_int_eq(get_tile_heights(level, floor_cases[_i].position).floor,
                     floor_cases[_i].expected_units);
}

START_TEST(test_default_ceiling_is_above_highest_floor)
{
    const struct level *level =
        parse_valid_level("wall-height: 2\n#>...#\nfloor-heights:\nz..6\nceiling-heights:\n..*c\n");
    ck_assert_double_eq(get_ceiling_height(level, (struct tile_position){1, 0}), 3.5);
    ck_assert_double_eq(get_ceiling_height(level, (struct tile_position){2, 0}), SKY_HEIGHT);
    ck_assert_double_eq(get_ceiling_height(level, (struct tile_position){3, 0}), 3);
    level = parse_valid_level("palette: garden\n#>.#\nfloor-heights:\n..1\n");
    ck_assert_double_eq(get_ceiling_height(level, (struct tile_position){1, 0}), SKY_HEIGHT);
}

START_TEST(test_wall_top_under_sky)
{
    const struct level *level = parse_valid_level(
        LIFT_LEGEND "palette: garden\nwall-height: 2\n#>#.#.l#\nfloor-heights:\nk4.208\n");
    ck_assert_double_eq(get_top_height(level, 0), 5);
    ck_assert_double_eq(get_top_height(level, 2), 3);
    ck_assert_double_eq(get_top_height(level, 4), 4); // 0 is the default
    ck_assert_double_eq(get_top_height(level, 7), 4); // above the raised lift
}

START_TEST(test_lift_rises_to_highest_adjacent_floor_with_headroom)
{
    const struct level *level = parse_valid_level(
        LIFT_LEGEND "#>ll.l#\nfloor-heights:\n..1182z\nceiling-heights:\n.....a\n");
    ck_assert_int_eq(level->lift_count, 2);
    ck_assert_int_eq(get_lift_index(level, (struct tile_position){3, 0}), 0);
    ck_assert_int_eq(level->heights[2].floor, 1);
    ck_assert_int_eq(level->heights[2].raised_floor, 8);
    ck_assert_int_eq(level->heights[5].raised_floor, 6);
}

static const struct {
    const char *text;
    int expected_x;
} start_cases[] = {
    {"legend: ~ = lava\n#.~~~~~#\n", 1},
    {LIFT_LEGEND "#lllll.#\n", 6},
    {"legend: p = jump-pad\nlegend: q = landing\n#.pppqp#\n", 1},
    {"#.....#\nfloor-heights:\n...9\n", 2},
    {"#.....#\nceiling-heights:\n.222\n", 4},
};

START_TEST(test_automatic_start_is_on_plain_main_floor)
{
    ck_assert_int_eq(parse_valid_level(start_cases[_i].text)->start.position.x,
                     start_cases[_i].expected_x);
}

START_TEST(test_pushwall_enters_only_plain_floor_at_its_height)
{
    const struct level *level =
        parse_valid_level("legend: ~ = lava\n#~#\n.=.\n#>#\nfloor-heights:\n.2\n223\n.2\n");
    ck_assert(can_pushwall_enter(level, &level->tiles, (struct tile_position){0, 1}));
    ck_assert(!can_pushwall_enter(level, &level->tiles, (struct tile_position){2, 1}));
    ck_assert(!can_pushwall_enter(level, &level->tiles, (struct tile_position){1, 0}));
}

TEST_SUITE(heights)
{
    tcase_add_test(tests, test_flat_level_has_no_heights);
    tcase_add_loop_test(tests, test_door_exit_and_wall_take_floor_from_neighbours, 0,
                        COUNT_OF(floor_cases));
    tcase_add_test(tests, test_default_ceiling_is_above_highest_floor);
    tcase_add_test(tests, test_wall_top_under_sky);
    tcase_add_test(tests, test_lift_rises_to_highest_adjacent_floor_with_headroom);
    tcase_add_loop_test(tests, test_automatic_start_is_on_plain_main_floor, 0,
                        COUNT_OF(start_cases));
    tcase_add_test(tests, test_pushwall_enters_only_plain_floor_at_its_height);
}
