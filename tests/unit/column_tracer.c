// Tests the rendering of heights: occlusion, windows above roofs, and full coverage of the canvas.
#include "base/random.h"
#include "support/random_layered_map.h"
#include "support/scene_fixture.h"

static void render_from_player(struct renderer *renderer, struct canvas *canvas, const char *map)
{
    const struct world *world = create_test_world(map);
    const struct entity *player = get_player_entity(world, 0);
    canvas_resize(canvas, 160, 50);
    render_scene(renderer, *canvas, world,
                 (struct camera){.position = player->position, .z = player->z});
}

// Returns the number of cells between two heights that differ if a guard stands 4 tiles ahead,
// behind a parapet of `parapet_height`, which is a layer character.
static int count_guard_cells(char parapet_height, double bottom_height, double top_height)
{
    struct canvas canvases[2] = {};
    struct projection projection = {};
    for (int i = 0; i < 2; i++) {
        struct renderer renderer = {};
        char *map = format_string(".......\n>...%c..\n.......\nfloor-heights:\n...%c\n...%c\n...%"
                                  "c\nceiling-heights:\n*******\n*******\n*******\n",
                                  i ? 'G' : '.', parapet_height, parapet_height, parapet_height);
        render_from_player(&renderer, &canvases[i], map);
        projection = renderer.projection;
        renderer_free(&renderer);
        free(map);
    }
    const int top_row = (int)project_row(&projection, top_height, 4);
    return count_differing_cells(
        canvases[0], canvases[1],
        (struct rectangle){0, top_row, 160,
                           (int)project_row(&projection, bottom_height, 4) - top_row});
}

START_TEST(test_parapet_hides_body_but_not_head)
{
    ck_assert_int_gt(count_guard_cells('0', -0.2, 0.7), 20);
    ck_assert_int_eq(count_guard_cells('3', -0.2, 0.7), 0);
    ck_assert_int_gt(count_guard_cells('3', 0.8, 1.2), 4);
    ck_assert_int_eq(count_guard_cells('6', -0.2, 1.2), 0);
}

// Returns the tile column of the face at `height` and `depth` straight ahead, or -1 for a plane.
static int find_face_tile_x(const struct renderer *renderer, double height, double depth)
{
    const struct face *face =
        find_face_at(renderer, 80, (int)project_row(&renderer->projection, height, depth));
    return face ? face->hit.tile_position.x : -1;
}

START_TEST(test_tower_is_visible_above_low_wall_and_below_sky)
{
    struct renderer renderer = {};
    struct canvas canvas = {};
    render_from_player(&renderer, &canvas,
                       "palette: garden\n>....#....#\nfloor-heights:\n.....4....c\n");
    ck_assert_int_eq(find_face_tile_x(&renderer, 0.8, 4.5), 5);
    ck_assert_int_eq(find_face_tile_x(&renderer, 2.5, 9.5), 10);
    ck_assert_int_eq(get_plane_kind(get_plane_codes(
                         &renderer, (int)project_row(&renderer.projection, 3.4, 9.5))[80]),
                     PLANE_SKY);
    renderer_free(&renderer);
    canvas_free(&canvas);
}

START_TEST(test_tower_is_visible_below_and_above_roof)
{
    struct renderer renderer = {};
    struct canvas canvas = {};
    render_from_player(
        &renderer, &canvas,
        ">...........#\nfloor-heights:\n............z\nceiling-heights:\n******66*****\n");
    ck_assert_int_eq(find_face_tile_x(&renderer, 0.6, 11.5), 12);
    ck_assert_int_eq(find_face_tile_x(&renderer, 1.75, 5.5), 6);
    ck_assert_int_eq(find_face_tile_x(&renderer, 2.4, 5.5), 12);
    // A sprite is clipped to the window that contains its centre.
    renderer.sprite_row = 0;
    ck_assert_int_eq(prepare_sprite_column(&renderer, 80, 10).start, 0);
    renderer.sprite_row = renderer.projection.horizon_row;
    ck_assert_int_gt(prepare_sprite_column(&renderer, 80, 10).end, 29);
    ck_assert_int_gt(prepare_sprite_column(&renderer, 80, 10).start, 10);
    renderer_free(&renderer);
    canvas_free(&canvas);
}

START_TEST(test_roof_is_not_visible_from_higher_interior)
{
    struct renderer renderer = {};
    struct canvas canvas = {};
    render_from_player(&renderer, &canvas, ">..........#\nceiling-heights:\nkkkkkkkk5555\n");
    ck_assert_int_eq(find_face_tile_x(&renderer, 3, 7.5), 8);
    ck_assert(!renderer.is_sky_visible);
    renderer_free(&renderer);
    canvas_free(&canvas);
}

START_TEST(test_riser_follows_lift_height)
{
    struct world *world = create_test_world("legend: l = lift\n>...l..\nfloor-heights:\n.....88\n");
    struct renderer renderer = {};
    struct canvas canvas = {};
    canvas_resize(&canvas, 160, 50);
    world->lifts[0].height = 0.75 * _i;
    render_scene(&renderer, canvas, world, (struct camera){.position = {0.5, 0.5}});
    ck_assert_int_eq(find_face_tile_x(&renderer, 0.7, 3.5), _i > 0 ? 4 : 5);
    ck_assert_int_eq(find_face_tile_x(&renderer, 1.3, 3.5), _i > 1 ? 4 : 5);
    renderer_free(&renderer);
    canvas_free(&canvas);
}

// Returns true if each cell of `view` has been drawn and belongs to exactly one plane or face, and
// no other cell of `canvas` has been drawn.
static bool is_view_covered_once(const struct renderer *renderer, struct canvas canvas,
                                 struct canvas view)
{
    int drawn_count = 0;
    for (int i = 0; i < canvas.column_count * canvas.row_count; i++)
        drawn_count += canvas.cells[i].glyph != 0;
    for (int y = 0; y < view.row_count; y++)
        for (int x = 0; x < view.column_count; x++)
            if (!canvas_get_cell(&view, x, y)->glyph ||
                (get_plane_codes(renderer, y)[x] != PLANE_NONE) ==
                    (find_face_at(renderer, x, y) != nullptr))
                return false;
    return drawn_count == view.column_count * view.row_count;
}

START_TEST(test_random_height_maps_cover_exactly_the_view)
{
    uint64_t random_state = (uint64_t)_i;
    char *map = create_random_layered_map(random_state);
    const struct world *world = create_test_world(map);
    struct renderer renderer = {};
    free(map);
    for (int frame_index = 0; frame_index < 100; frame_index++) {
        const struct vec position = {
            get_random_int(&random_state, 0, 64 * world->tiles.width - 1) / 64.0,
            get_random_int(&random_state, 0, 64 * world->tiles.height - 1) / 64.0};
        const struct rectangle bounds = {2, 2, get_random_int(&random_state, 1, 200),
                                         get_random_int(&random_state, 1, 60)};
        struct canvas canvas = {
            .settings = make_render_settings(
                (enum render_style)get_random_int(&random_state, 0, STYLE_COUNT - 1),
                (enum colour_depth)get_random_int(&random_state, 0, COLOUR_DEPTH_COUNT - 1),
                max_int(get_random_int(&random_state, -3, 4), 0))};
        canvas_resize(&canvas, bounds.width + 4, bounds.height + 4);
        const struct canvas view = canvas_make_subview(&canvas, bounds);
        render_scene(&renderer, view, world,
                     (struct camera){.position = position,
                                     .heading = 7.5 * get_random_int(&random_state, 0, 47),
                                     .fov = get_random_int(&random_state, MIN_FOV, MAX_FOV),
                                     .z = get_random_int(&random_state, 0, 39) * 0.1});
        ck_assert_msg(is_view_covered_once(&renderer, canvas, view),
                      "frame %d: a cell is not covered exactly once", frame_index);
        canvas_free(&canvas);
    }
    renderer_free(&renderer);
}

TEST_SUITE(column_tracer)
{
    tcase_add_test(tests, test_parapet_hides_body_but_not_head);
    tcase_add_test(tests, test_tower_is_visible_above_low_wall_and_below_sky);
    tcase_add_test(tests, test_tower_is_visible_below_and_above_roof);
    tcase_add_test(tests, test_roof_is_not_visible_from_higher_interior);
    tcase_add_loop_test(tests, test_riser_follows_lift_height, 0, 3);
    tcase_add_loop_test(tests, test_random_height_maps_cover_exactly_the_view, 0, 20);
}
