// Tests the procedural level generator.
#include "map/generate.h"
#include "base/random.h"
#include "support/map_parser.h"
#include "support/suites.h"

static int count_floor_heights(const struct level *level)
{
    uint64_t height_bits = 0;
    for (size_t i = 0; level->heights && i < tile_grid_get_area(&level->tiles); i++)
        if (shape_is_floor(get_tile_shape(level->tiles.data[i])))
            height_bits |= UINT64_C(1) << level->heights[i].floor;
    return __builtin_popcountll(height_bits);
}

START_TEST(test_generated_maps_are_valid_and_complete)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        const int width = MIN_GENERATED_SIDE + (int)(seed % 61);
        const int height = MIN_GENERATED_SIDE + (int)(seed * 7 % 43);
        struct file_buffer map_file =
            generate_map((struct generator_parameters){seed, width, height, (int)(seed % 15)});
        const struct parse_result *result = parse_test_map(map_file.text);
        ck_assert_str_eq(result->messages, "");
        ck_assert(result->level.tiles.width == width && result->level.tiles.height == height);
        const char *grid = strstr(map_file.text, "\n\n");
        for (const char *glyph = "DOX=m@"; *glyph; glyph++)
            ck_assert_msg(strchr(grid, *glyph), "the map for seed %d has no '%c' glyph", (int)seed,
                          *glyph);
        ck_assert_int_gt(count_placements(&result->level, ROLE_ENEMY), 0);
        ck_assert_int_ge(count_floor_heights(&result->level), 3);
        file_buffer_free(&map_file);
    }
}

// The expected hash is fixed, so this detects a generator that depends on the platform.
START_TEST(test_generated_map_is_platform_independent)
{
    struct file_buffer map_file = generate_map((struct generator_parameters){1, 48, 36, 1});
    ck_assert_uint_eq(hash_bytes(map_file.text, map_file.size), 530941361U);
    file_buffer_free(&map_file);
}

START_TEST(test_generated_glyphs_match_theme)
{
    bool has_theme[THEME_COUNT] = {false};
    for (uint64_t seed = 0; seed < 60; seed++) {
        struct file_buffer map_file = generate_map((struct generator_parameters){seed, 48, 36, 1});
        const enum theme theme = parse_test_map(map_file.text)->level.theme;
        const char *grid = strstr(map_file.text, "\n\n");
        *strstr(map_file.text, "floor-heights:") = '\0';
        ck_assert((strchr(grid, '7') != nullptr) <= (theme == THEME_LIBRARY));
        ck_assert((strchr(grid, 'P') != nullptr) <= (theme == THEME_GARDEN));
        has_theme[theme] = true;
        file_buffer_free(&map_file);
    }
    ck_assert_ptr_null(memchr(has_theme, false, sizeof has_theme));
}

TEST_SUITE(generate)
{
    tcase_add_test(tests, test_generated_maps_are_valid_and_complete);
    tcase_add_test(tests, test_generated_map_is_platform_independent);
    tcase_add_test(tests, test_generated_glyphs_match_theme);
}
