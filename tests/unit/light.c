// Tests static lights, shadows and muzzle flashes.
#include "base/memory.h"
#include "support/scene_fixture.h"

START_TEST(test_static_light_illuminates_walls_and_floors_and_is_occluded_by_walls)
{
    static const char *const maps[] = {"#######\n.....L#\n>.....#\n......#\n#######\n",
                                       "#######\n.....F#\n>.....#\n......#\n#######\n",
                                       "#####!#\n......#\n>.....#\n......#\n#######\n"};
    static const struct rectangle regions[] = {{38, 11, 4, 2}, {36, 15, 8, 1}};
    const struct render_settings settings = {};
    for (int i = 0; i < COUNT_OF(regions); i++)
        ck_assert_double_gt(
            measure_brightness(render_map(maps[_i], settings), regions[i]),
            1.1 * measure_brightness(
                      render_map("#######\n......#\n>.....#\n......#\n#######\n", settings),
                      regions[i]));
    ck_assert_int_eq(count_map_differences("#####\n>...#\n#####\n.....\n",
                                           "#####\n>...#\n#####\n...L.\n", settings),
                     0);
}

START_TEST(test_light_passes_through_open_door)
{
    struct world *world = create_test_world("#######\n#.>.DF#\n#######\n");
    struct lighting *lighting = allocate_array(1, sizeof *lighting);
    double intensities[2];
    for (int i = 0; i < 2; i++) {
        lighting_prepare(lighting, world, (struct vec3){{1.5, 1.5}, EYE_HEIGHT},
                         &(struct render_settings){}, &theme_table[0]);
        intensities[i] = sample_illumination(lighting, (struct vec){3.8, 1.5}, 0).total;
        run_ticks(world, (struct command){.should_use = i == 0}, 1);
        run_ticks(world, (struct command){}, TICK_RATE);
    }
    ck_assert_double_gt(intensities[1], intensities[0] + 0.15);
    free(lighting);
}

START_TEST(test_muzzle_flash_increases_brightness_temporarily)
{
    const struct rectangle centre_region = {SCENE_COLUMNS / 2 - 2, SCENE_ROWS / 2 - 1, 4, 2};
    struct world *world = create_test_world("####\n>..#\n####\n");
    double brightnesses[3];
    for (int i = 0; i < 3; i++) {
        run_ticks(world, (struct command){.should_fire = i == 1}, i == 2 ? TICK_RATE / 3 : 1);
        brightnesses[i] = measure_brightness(
            render_test_scene(world, SCENE_COLUMNS, SCENE_ROWS, (struct render_settings){}),
            centre_region);
    }
    ck_assert_double_gt(brightnesses[1], 1.2 * brightnesses[0]);
    ck_assert_double_eq(brightnesses[2], brightnesses[0]);
}

// Returns the illumination at `point` of `map`, without the ambient light and the headlight.
static struct illumination sample_static_light(const char *map, struct vec point, double height)
{
    struct lighting *lighting = allocate_array(1, sizeof *lighting);
    lighting_prepare(lighting, create_test_world(map), (struct vec3){point, EYE_HEIGHT},
                     &(struct render_settings){}, &theme_table[0]);
    lighting->ambient_intensity = 0;
    lighting->headlight_intensity = 0;
    const struct illumination illumination = sample_illumination(lighting, point, height);
    free(lighting);
    return illumination;
}

START_TEST(test_light_attenuates_with_vertical_distance)
{
    const char *map = "#####\n#>F.#\n#####\n\nceiling-heights:\n.....\n.www.\n";
    const struct vec point = {3.5, 1.5};
    ck_assert_double_gt(sample_static_light(map, point, 1).total,
                        4 * sample_static_light(map, point, 5).total);
    ck_assert_double_gt(sample_static_light(map, point, 5).total, 0);
}

START_TEST(test_raised_floor_shadows_only_low_points)
{
    const char *map = "######\n#F..>#\n######\n\nfloor-heights:\n......\n..5...\n\nceiling-heights:"
                      "\n......\n.kkkk.\n";
    const struct vec point = {3.5, 1.5};
    ck_assert_double_eq(sample_static_light(map, point, 0.5).total, 0);
    ck_assert_double_gt(sample_static_light(map, point, 3).total, 0.05);
}

START_TEST(test_lava_emits_firelight_and_sky_emits_moonlight)
{
    const struct vec point = {1.5, 1.5};
    const struct illumination lava_light =
        sample_static_light("legend: ~ = lava\n####\n#>~#\n####\n", point, 0.5);
    ck_assert_double_gt(lava_light.total, 0.05);
    ck_assert_int_lt(lava_light.tint, TINT_MOON);
    const struct illumination sky_light =
        sample_static_light("####\n#>.#\n####\n\nceiling-heights:\n....\n.**.\n", point, 0.5);
    ck_assert_double_gt(sky_light.total, 0.1);
    ck_assert_int_eq(sky_light.tint, TINT_MOON);
}

START_TEST(test_lift_movement_keeps_lightmaps_valid)
{
    struct world *world = create_test_world(
        "legend: _ = lift\n######\n#F_>.#\n######\n\nfloor-heights:\n......\n...88.\n");
    struct lighting *lighting = allocate_array(1, sizeof *lighting);
    unsigned generations[2];
    struct tile_lightmap lightmaps[2];
    for (int i = 0; i < 2; i++) {
        world->lifts[0].height = 2 * i;
        lighting_prepare(lighting, world, (struct vec3){{3.5, 1.5}, 2.6},
                         &(struct render_settings){}, &theme_table[0]);
        generations[i] = lighting->generation;
        compute_lightmap(&lightmaps[i], world, (struct tile_position){2, 1});
    }
    ck_assert_uint_eq(generations[0], generations[1]);
    ck_assert_mem_eq(&lightmaps[0], &lightmaps[1], sizeof *lightmaps);
    free(lighting);
}

TEST_SUITE(light)
{
    tcase_add_test(tests, test_light_attenuates_with_vertical_distance);
    tcase_add_test(tests, test_raised_floor_shadows_only_low_points);
    tcase_add_test(tests, test_lava_emits_firelight_and_sky_emits_moonlight);
    tcase_add_test(tests, test_lift_movement_keeps_lightmaps_valid);
    tcase_add_loop_test(
        tests, test_static_light_illuminates_walls_and_floors_and_is_occluded_by_walls, 0, 3);
    tcase_add_test(tests, test_light_passes_through_open_door);
    tcase_add_test(tests, test_muzzle_flash_increases_brightness_temporarily);
}
