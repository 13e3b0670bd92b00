// Tests sprite culling and the column rays.
#include "support/scene_fixture.h"

START_TEST(test_occluded_sprites_are_culled_and_partly_visible_sprites_are_drawn)
{
    struct renderer renderer = {};
    struct canvas canvas = {};
    canvas_resize(&canvas, SCENE_COLUMNS, SCENE_ROWS);
    render_scene(&renderer, canvas, create_test_world("......#...GGG\n>.....#...GGG\n"),
                 (struct camera){.position = {0.5, 1.5}});
    ck_assert_int_eq(renderer.visible_sprite_count, 0);
    renderer_free(&renderer);
    canvas_free(&canvas);
    ck_assert_int_gt(count_map_differences("....\n....\n>...\n", "...T\n....\n>...\n",
                                           (struct render_settings){}),
                     0);
}

// 300 frames are enough for `stale_stamp` to wrap around.
START_TEST(test_reused_renderer_matches_new_renderer_and_per_column_rays)
{
    uint64_t random_state = (uint64_t)_i;
    char *map = generate_random_map(random_state, 20, 25, "#25DD=!TG$");
    struct world *world = create_test_world_with_rules(map, (struct rules){.is_peaceful = true}, 1);
    free(map);
    struct renderer reused_renderer = {};
    struct canvas canvas = {};
    canvas_resize(&canvas, 61 + 40 * _i, SCENE_ROWS);
    for (int frame_index = 0; frame_index < 300; frame_index++) {
        run_ticks(world, generate_random_command(&random_state), 8);
        const struct camera camera = {.position = get_player_entity(world, 0)->position,
                                      .heading = 37.0 * frame_index};
        struct renderer new_renderer = {};
        render_scene(&reused_renderer, canvas, world, camera);
        render_scene(&new_renderer, canvas, world, camera);
        bool are_results_equal =
            reused_renderer.visible_sprite_count == new_renderer.visible_sprite_count;
        renderer_free(&new_renderer);
        for (int x = 0; x < canvas.column_count; x++) {
            const struct ray_hit *actual_hit =
                &find_face_at(&reused_renderer, x, (int)reused_renderer.projection.horizon_row)
                     ->hit;
            const struct ray_hit expected_hit = cast_ray(
                world,
                &(struct ray){.origin = camera.position,
                              .direction = get_column_ray(&reused_renderer.projection, x + 0.5),
                              .max_distance = SIGHT_RANGE});
            are_results_equal &=
                are_tile_positions_equal(actual_hit->tile_position, expected_hit.tile_position) &&
                actual_hit->distance == expected_hit.distance &&
                actual_hit->face_offset == expected_hit.face_offset &&
                actual_hit->is_jamb == expected_hit.is_jamb;
        }
        ck_assert_msg(are_results_equal,
                      "frame %d: the sprite count or a ray hit differs from the reference",
                      frame_index);
    }
    renderer_free(&reused_renderer);
    canvas_free(&canvas);
}

TEST_SUITE(visibility)
{
    tcase_add_test(tests, test_occluded_sprites_are_culled_and_partly_visible_sprites_are_drawn);
    tcase_add_loop_test(tests, test_reused_renderer_matches_new_renderer_and_per_column_rays, 0, 3);
}
