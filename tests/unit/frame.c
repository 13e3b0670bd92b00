// Tests complete frames at many sizes and render settings.
#include "support/scene_fixture.h"

START_TEST(test_frame_cells_are_printable_and_within_colour_depth)
{
    static const uint32_t max_colour[COLOUR_DEPTH_COUNT] = {0xffffff, 255, 15, 15, 15};
    uint64_t random_state = (uint64_t)_i;
    char *map = generate_random_map(random_state, 16, 30, "#23456789DOX!=TALFGHK$ho");
    struct world *world = create_test_world(map);
    free(map);
    for (int i = 0; i < 200; i++) {
        const struct render_settings settings = make_render_settings(
            (enum render_style)(i % 2), (enum colour_depth)(i / 2 % COLOUR_DEPTH_COUNT),
            i % 3 ? 0 : i / 3 % QUALITY_LEVEL_COUNT);
        run_ticks(world, generate_random_command(&random_state), 3);
        struct canvas canvas =
            render_test_frame(world, MIN_COLUMNS + i * 7 % 170, MIN_ROWS + i * 3 % 70, settings,
                              (struct hud_state){.note = "\033[2J\xc3\xa9\xe4\xb8\x80\t",
                                                 .fov = MIN_FOV + i % 73,
                                                 .shows_minimap = true,
                                                 .shows_automap = i % 9 == 0});
        bool are_cells_valid = true;
        for (const struct cell *cell = canvas.cells;
             cell < canvas_get_cell(&canvas, 0, canvas.row_count); cell++)
            are_cells_valid &=
                cell->glyph >= ' ' &&
                (cell->glyph <= '~' || cell->glyph >= GLYPH_GRAPHEME ||
                 (settings.style == STYLE_BLOCKS && cell->glyph >= 0xa0)) &&
                (cell->foreground | cell->background) <= max_colour[settings.colour_depth];
        ck_assert_msg(are_cells_valid, "frame %d has an unprintable glyph or a colour out of range",
                      i);
        canvas_free(&canvas);
    }
}

TEST_SUITE(frame)
{
    tcase_add_loop_test(tests, test_frame_cells_are_printable_and_within_colour_depth, 0, 3);
}
