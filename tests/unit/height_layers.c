// Tests the syntax of the height layers.
#include "map/heights.h"
#include "map/pack.h"
#include "support/parse_cases.h"

#define GRID "#####\n#>..#\n#...#\n#####\n"
#define LAYER "floor-heights:\n.....\n..1a.\n.z...\n.....\n"

static const char *const equivalent_maps[] = {
    GRID LAYER,
    "title: t\n\n" GRID "\n" LAYER,
    "\xef\xbb\xbf#####\r\n#>..#\r\n#...#\r\n#####\r\nfloor-heights:\r\n.\r\n..1a\r\n.z\r\n",
    "#####\r#>..#\r#...#\r#####\rfloor-heights:\r.\r..1a\r.z\r",
    GRID "FLOOR-Heights :\n.\n..1A\n.Z",
    GRID "floor-heights: // units\n// a wall: ###\n.\n\n..1a // ledge\n//\n.z\n```\n",
    GRID "floor-heights:   \n      \n.....   \n..1a.   \n.z...   \n.....   \n   \n",
    GRID "floor-heights:\n     \n  1a\n z\n",
    "  #####\n  #>..#\n  #...#\n  #####\n  \n  floor-heights:\n  .\n  \n    1a\n  .z\n",
    "  #####\n  #>..#\n  #...#\n  #####\nfloor-heights:\n.\n..1a\n.z\n",
    GRID "floor-heights:\n  .....\n  ..1a.\n  .z...\n",
    " ###\n#>..#\n#..#\n##\n" LAYER,
    GRID "ceiling-heights:\n*****\n*****\n*****\n" LAYER,
    "1,1,1,1,1\n1,0,0,0,1\n1,0,0,0,1\n1,1,1,1,1\n" LAYER,
    ",1,1,1,1,1\n,1,0,0,0,1\n,1,0,0,0,1\n,1,1,1,1,1\nfloor-heights:,,\n,,\n,,.,1,10,\n,,z\n",
    "1 1 1 1 1\n1 0 0 0 1\n1 0 0 0 1\n1 1 1 1 1\nfloor-heights:\n. . . . .\n. . 1 10 .\n. 35\n",
    "int map[] = {{1,1,1,1,1},\n{1,0,0,0,1},\n{1,0,0,0,1},\n{1,1,1,1,1}};\n" LAYER,
};

START_TEST(test_file_variations_give_the_same_layer)
{
    const struct parse_result *result = parse_test_map(equivalent_maps[_i]);
    ck_assert_msg(result->is_valid, "%s", result->messages);
    const uint8_t expected_layer[4 * 5] = {
        [7] = make_layer_value(1), [8] = make_layer_value(10), [11] = make_layer_value(35)};
    ck_assert_uint_eq(tile_grid_get_area(&result->level.tiles), sizeof expected_layer);
    ck_assert_mem_eq(result->level.floor_layer, expected_layer, sizeof expected_layer);
    ASSERT_NOT_CONTAINS(result->messages, "ignored");
}

static const struct diagnostic_case diagnostic_cases[] = {
    {GRID LAYER ".\n", "m:10:1: error: the layer is larger than the grid: this is row 5"},
    {GRID "floor-heights:\n.....1\n",
     "m:6:6: error: the layer is larger than the grid: this is column 6"},
    {GRID "floor-heights:\n.\n..?\n", "m:7:3: error: unknown character '?' in floor-heights"},
    {GRID "floor-heights:\n## a\n", "m:6:1: error: unknown character '#'"},
    {GRID "ceiling-heights:\n/////\n", "m:6:1: error: unknown character '/' in ceiling-heights"},
    {GRID "floor-heights:\n***\n", "m:6:1: error: '*' (open sky) is valid only in ceiling-heights"},
    {GRID "floor-heights:\n.\t1\n", "m:6:2: error: a tab in a layer"},
    {"title: t\n" GRID "floor_height:\n.\n..1\n", "error: unknown layer key"},
    {GRID LAYER LAYER, "m:10:1: error: duplicate floor-heights layer"},
    {GRID "floor-heights: 123\n", "m:5:16: error: unexpected text"},
    {"title: t\n" LAYER GRID, "m:2:1: error: this layer must come after the grid"},
    {GRID "floor-heights:\npar: 10\n", "m:6:1: error: this header line must come before the grid"},
    {"    ####\n    #>.#\n    ####\nfloor-heights:\n  .1\n",
     "m:5:3: error: the layer's indentation is 2"},
    {GRID "floor-heights:\n  \n.1\n", "m:6:1: warning: ignored this line of spaces"},
    {"1,1,1\n1,0,1\n1,1,1\nfloor-heights:\n0,36,0\n", "m:5:3: error: invalid height \"36\""},
};

START_TEST(test_invalid_layer_reports_line_and_column)
{
    assert_diagnostic(&diagnostic_cases[_i]);
}

START_TEST(test_layer_key_does_not_start_a_map_in_a_pack)
{
    const char text[] = "title: a\n" GRID LAYER "ceiling-heights:\nk   k\n"
                        "title: b\n" GRID "title: c\n" GRID LAYER;
    struct file_buffer file = file_buffer_create("pack", text, strlen(text));
    struct pack pack = {};
    ck_assert(pack_read(&pack, &file, (struct parse_options){}, &(struct diagnostics){}));
    ck_assert_int_eq(pack.map_count, 3);
    ck_assert_int_eq(pack.maps[0]->level.ceiling_layer[4], make_layer_value(20));
    ck_assert_ptr_null(pack.maps[1]->level.heights);
    ck_assert_ptr_nonnull(pack.maps[2]->level.floor_layer);
    pack_free(&pack);
    file_buffer_free(&file);
}

TEST_SUITE(height_layers)
{
    tcase_add_loop_test(tests, test_file_variations_give_the_same_layer, 0,
                        COUNT_OF(equivalent_maps));
    tcase_add_loop_test(tests, test_invalid_layer_reports_line_and_column, 0,
                        COUNT_OF(diagnostic_cases));
    tcase_add_test(tests, test_layer_key_does_not_start_a_map_in_a_pack);
}
