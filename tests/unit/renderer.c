// Tests the projection, and the independence of consecutive frames.
#include "support/scene_fixture.h"

START_TEST(test_projection_has_no_fisheye_and_preserves_aspect_ratio)
{
    struct renderer renderer = {};
    struct canvas canvas = {};
    const struct world *world =
        create_test_world("....1\n....1\n....1\n>...2\n....1\n....1\n....1\n");
    canvas_resize(&canvas, 160, 50);
    render_scene(&renderer, canvas, world,
                 (struct camera){.position = {0.5, 3.5}, .fov = _i ? 90 : 0});
    int cube_columns = 0;
    for (int x = 0; x < 160; x++) {
        const struct ray_hit *hit = &find_face_at(&renderer, x, 25)->hit;
        ck_assert_double_eq_tol(hit->distance, 3.5, 1e-9);
        cube_columns += hit->tile_position.y == 3;
    }
    ck_assert_double_eq_tol(
        cube_columns,
        2 * (find_face_at(&renderer, 80, 25)->rows.end - renderer.projection.horizon_row) /
            EYE_HEIGHT,
        3.5);
    ck_assert_double_eq_tol(2 * get_vector_heading(get_column_ray(&renderer.projection, 160)),
                            _i ? 90 : 66, 0.1);
    renderer_free(&renderer);
    canvas_free(&canvas);
}

START_TEST(test_render_scene_overwrites_previous_frame)
{
    uint64_t random_state = (uint64_t)_i;
    char *grid = generate_random_map(random_state, 20, 12, "#2679DD5");
    char *map = format_string("wall-height: %.1f\n%s", 1.5 + 0.2 * (_i % 3), grid);
    struct world *world = create_test_world(map);
    free(map);
    free(grid);
    struct renderer renderer = {};
    for (int frame_index = 0; frame_index < 60; frame_index++) {
        run_ticks(world, generate_random_command(&random_state), 20);
        const struct render_settings settings = make_render_settings(
            (enum render_style)(_i / 3), COLOURS_24BIT, frame_index % 3 ? 0 : frame_index % 5);
        struct canvas prefilled_canvas = {.settings = settings};
        canvas_resize(&prefilled_canvas, 120, 40);
        const struct rectangle bounds = {0, 0, 120, 40};
        canvas_fill(&prefilled_canvas, bounds,
                    make_cell(GLYPH_LOWER_HALF, (struct text_style){201, 201}));
        render_scene(&renderer, prefilled_canvas, world,
                     (struct camera){.position = get_player_entity(world, 0)->position,
                                     .heading = get_player_entity(world, 0)->heading});
        ck_assert_int_eq(count_differing_cells(prefilled_canvas,
                                               render_test_scene(world, 120, 40, settings), bounds),
                         0);
    }
    renderer_free(&renderer);
}

START_TEST(test_camera_height_is_continuous_on_stairs)
{
    struct world *world = create_test_world(_i ? ">.........\nfloor-heights:\n4432100000\n"
                                               : ">.........\nfloor-heights:\n0012344444\n");
    const struct entity *player = get_player_entity(world, 0);
    for (int tick = 0; tick < 4 * TICK_RATE; tick++) {
        const double previous_x = player->position.x;
        const double previous_z = get_camera_z(world, player);
        run_ticks(world, (struct command){.forward = FULL_SPEED_PERCENT}, 1);
        ck_assert_double_le(fabs(get_camera_z(world, player) - previous_z),
                            STEP_HEIGHT * (player->position.x - previous_x) + 1e-9);
    }
    ck_assert_double_eq(get_camera_z(world, player), _i ? 0 : 1);
}

START_TEST(test_camera_stays_below_ceiling)
{
    struct renderer renderer = {};
    struct canvas canvas = {};
    canvas_resize(&canvas, SCENE_COLUMNS, SCENE_ROWS);
    render_scene(&renderer, canvas, create_test_world(">..\nceiling-heights:\n444\n"),
                 (struct camera){.position = {0.5, 0.5}, .z = 0.9});
    ck_assert_double_lt(renderer.projection.eye_height, 1);
    renderer_free(&renderer);
    canvas_free(&canvas);
}

TEST_SUITE(renderer)
{
    tcase_add_loop_test(tests, test_camera_height_is_continuous_on_stairs, 0, 2);
    tcase_add_test(tests, test_camera_stays_below_ceiling);
    tcase_add_loop_test(tests, test_projection_has_no_fisheye_and_preserves_aspect_ratio, 0, 2);
    tcase_add_loop_test(tests, test_render_scene_overwrites_previous_frame, 0, 3 * STYLE_COUNT);
}
