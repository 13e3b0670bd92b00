// Tests the validity and distinctness of the sprite assets.
#include "render/art/costumes.h"
#include "support/scene_fixture.h"

static struct canvas render_sprite(const struct sprite *sprite)
{
    struct renderer renderer = {};
    struct canvas canvas = {};
    canvas_resize(&canvas, SCENE_COLUMNS, SCENE_ROWS);
    render_scene(&renderer, canvas, create_test_world(">.....\n"),
                 (struct camera){.position = {0.5, 0.5}});
    draw_sprite(&renderer, sprite,
                &(struct sprite_transform){.centre_column = SCENE_COLUMNS / 2.0,
                                           .base_row = SCENE_ROWS,
                                           .scale = 20,
                                           .shade.level = FULL_LIGHT_LEVEL});
    renderer_free(&renderer);
    return canvas;
}

static void assert_sprite_is_valid(const struct sprite *sprite)
{
    for (const struct sprite_layer *layer = sprite->layers;
         layer < sprite->layers + MAX_LAYERS && layer->shapes; layer++)
        for (const struct vector_shape *shape = layer->shapes; shape->type != PRIMITIVE_END;
             shape++)
            if (shape->palette_index &&
                !is_palette_index_defined(apply_palette_swaps(sprite, shape->palette_index)))
                ck_abort_msg("shape has the undefined palette index %d", shape->palette_index);
    for (const char *const *bitmap = sprite->bitmaps; bitmap && *bitmap; bitmap++) {
        const size_t row_length = strcspn(*bitmap, "\n") + 1;
        for (size_t i = 0; (*bitmap)[i]; i++) {
            const char character = (*bitmap)[i];
            const bool is_colour_code =
                character == '.' ||
                is_palette_index_defined(apply_palette_swaps(sprite, character | ('a' - 'A')));
            if (row_length % 2 == 0 || (character == '\n') != (i % row_length == row_length - 1) ||
                (character != '\n' && i % row_length >= row_length / 2 && !is_colour_code))
                ck_abort_msg("bitmap has an invalid row length or colour code:\n%s", *bitmap);
        }
    }
}

START_TEST(test_all_sprites_have_valid_palette_indices_and_bitmaps)
{
    for (int i = 0; i < 2 * KIND_COUNT; i++) {
        const struct sprite sprite = get_prop_sprite(i % 2 ? &prop_art[i / 2] : &pickup_art[i / 2]);
        assert_sprite_is_valid(&sprite);
    }
    for (enum entity_kind kind = KIND_PLAYER; actor_art[kind].get_sprite; kind++) {
        if (actor_art[kind].held_item) {
            const struct sprite item = get_prop_sprite(actor_art[kind].held_item);
            assert_sprite_is_valid(&item);
        }
        for (int i = 0; i < STATE_COUNT * 3 * 8; i++) {
            const struct entity enemy = {.kind = kind,
                                         .state = (enum actor_state)(i % STATE_COUNT),
                                         .walk_ticks = i / STATE_COUNT / 3 * 8};
            const struct sprite sprite =
                actor_art[kind].get_sprite(&enemy, (enum view_angle)(i / STATE_COUNT % 3));
            assert_sprite_is_valid(&sprite);
        }
    }
    const struct sprite torch_sprite = get_prop_sprite(&torch_art);
    assert_sprite_is_valid(&torch_sprite);
}

START_TEST(test_guard_has_12_distinct_sprites)
{
    struct sprite sprites[12];
    int sprite_count = 0;
    for (enum actor_state state = STATE_CHASE; state <= STATE_DEAD; state++)
        if (state != STATE_LUNGE && state != STATE_RECOVER)
            sprites[sprite_count++] = get_humanoid_sprite(
                &(struct entity){.kind = KIND_GUARD, .state = state}, VIEW_FRONT);
    for (int walk_ticks = 16; walk_ticks < TICK_RATE; walk_ticks += 30)
        sprites[sprite_count++] = get_humanoid_sprite(
            &(struct entity){.kind = KIND_GUARD, .walk_ticks = walk_ticks}, VIEW_FRONT);
    sprites[sprite_count++] = get_humanoid_sprite(&(struct entity){.kind = KIND_GUARD}, VIEW_SIDE);
    sprites[sprite_count++] = get_humanoid_sprite(&(struct entity){.kind = KIND_GUARD}, VIEW_BACK);
    for (int a = 0; a < sprite_count; a++)
        for (int b = 0; b < a; b++)
            ck_assert_int_gt(
                count_differing_cells(render_sprite(&sprites[a]), render_sprite(&sprites[b]),
                                      (struct rectangle){0, 0, SCENE_COLUMNS, SCENE_ROWS}),
                5);
}

// A parapet of height 0.75 must hide all of a humanoid but its head.
START_TEST(test_humanoid_eyes_are_between_parapet_and_actor_height)
{
    static const enum entity_kind kinds[] = {KIND_PLAYER, KIND_GUARD, KIND_KNIGHT, KIND_CROSSBOWMAN,
                                             KIND_SHIELD_BEARER};
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        const struct sprite sprite =
            get_humanoid_sprite(&(struct entity){.kind = kinds[i]}, VIEW_FRONT);
        const struct sprite_layer *head = sprite.layers;
        while (head->shapes != costumes[kinds[i]].heads[VIEW_FRONT])
            head++;
        ck_assert_double_eq_tol(head->y * ART_UNIT * actor_art[kinds[i]].scale, 0.85, 0.05);
    }
}

static int count_colour_runs(const char *map, struct render_settings settings)
{
    struct canvas canvas = render_map(map, settings);
    int run_count = 0;
    for (int y = 0; y < canvas.row_count; y++)
        for (int x = 1; x < canvas.column_count; x++)
            run_count += !are_cell_styles_equal(*canvas_get_cell(&canvas, x - 1, y),
                                                *canvas_get_cell(&canvas, x, y));
    canvas_free(&canvas);
    return run_count;
}

// Returns the number of colour runs that a knight at a distance of 2 tiles adds to a frame.
static int count_knight_colour_runs(enum colour_depth colour_depth, int quality_level)
{
    const struct render_settings settings =
        make_render_settings(STYLE_ASCII, colour_depth, quality_level);
    return count_colour_runs(">.K...\n", settings) - count_colour_runs(">.....\n", settings);
}

START_TEST(test_low_quality_level_reduces_the_colour_runs_of_an_actor)
{
    ck_assert_int_lt(count_knight_colour_runs(COLOURS_256, 3),
                     count_knight_colour_runs(COLOURS_256, 2));
}

START_TEST(test_actor_is_in_reverse_video_without_colours)
{
    struct canvas canvas =
        render_map(">.K...\n", make_render_settings(STYLE_ASCII, COLOURS_NONE, 0));
    ck_assert_uint_eq(canvas_get_cell(&canvas, SCENE_COLUMNS / 2, SCENE_ROWS / 2 + 3)->background,
                      WHITE);
    canvas_free(&canvas);
}

TEST_SUITE(art)
{
    tcase_add_test(tests, test_low_quality_level_reduces_the_colour_runs_of_an_actor);
    tcase_add_test(tests, test_actor_is_in_reverse_video_without_colours);
    tcase_add_test(tests, test_humanoid_eyes_are_between_parapet_and_actor_height);
    tcase_add_test(tests, test_all_sprites_have_valid_palette_indices_and_bitmaps);
    tcase_add_test(tests, test_guard_has_12_distinct_sprites);
}
