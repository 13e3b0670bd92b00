// Compares the screen of libvterm with random canvases that were sent through curses.
#include <vterm.h>

#include "base/random.h"
#include "support/screen_comparison.h"
#include "support/suites.h"
#include "tty/curses_output.h"

// Each side crosses the limit of the short cursor token, in both directions.
static const struct tile_position window_sizes[] = {{40, 12},  {255, 40}, {256, 13}, {530, 37},
                                                    {130, 61}, {41, 300}, {80, 24}};

static struct cell generate_cell(uint64_t *random_state, struct render_settings settings)
{
    static const int max_colours[COLOUR_DEPTH_COUNT] = {0xffffff, 255, 15, WHITE, 15};
    static const uint16_t glyphs[] = {' ', ' ', ' ', '$', '<', '_', '|', GLYPH_LOWER_HALF};
    const int max_colour = max_colours[settings.colour_depth];
    const int max_glyph_index = COUNT_OF(glyphs) - 1 - (settings.style == STYLE_ASCII);
    const bool uses_line_colour =
        settings.colour_depth <= COLOURS_256 && sample_probability(random_state, 60);
    return make_cell(
        glyphs[get_random_int(random_state, 0, max_glyph_index)],
        (struct text_style){
            uses_line_colour ? BLACK : (uint32_t)get_random_int(random_state, 1, max_colour),
            (uint32_t)get_random_int(random_state, 0,
                                     settings.colour_depth >= COLOURS_8 ? WHITE : max_colour)});
}

static void draw_random_runs(struct canvas *canvas, uint64_t *random_state, int run_count)
{
    for (int i = 0; i < run_count; i++) {
        const int x = get_random_int(random_state, 0, canvas->column_count - 1);
        const int y = get_random_int(random_state, 0, canvas->row_count - 1);
        const int width = sample_probability(random_state, 2) ? canvas->column_count
                                                              : get_random_int(random_state, 1, 9);
        canvas_fill(canvas, (struct rectangle){x, y, width, 1},
                    generate_cell(random_state, canvas->settings));
    }
}

// At 24 bits this allocates enough colour pairs to restart curses.
START_TEST(test_screen_equals_canvas_in_every_depth_style_and_size)
{
    uint64_t random_state = (uint64_t)_i;
    setenv("TERM", "xterm-256color", 1);
    struct canvas canvas = {
        .settings = {.style = _i % STYLE_COUNT, .colour_depth = _i / STYLE_COUNT}};
    struct screen *screen = screen_open(window_sizes[0].x, window_sizes[0].y);
    struct output_buffer output = {};
    for (int size_index = 0; size_index < COUNT_OF(window_sizes); size_index++) {
        const struct tile_position size = window_sizes[size_index];
        VTerm *vterm = vterm_new(size.y, size.x);
        vterm_set_utf8(vterm, 1);
        vterm_screen_reset(vterm_obtain_screen(vterm), 1);
        canvas_resize(&canvas, size.x, size.y);
        canvas_fill(&canvas, (struct rectangle){0, 0, size.x, size.y},
                    make_cell('.', (struct text_style){WHITE, BLACK}));
        for (int frame_index = 0; frame_index < (size_index < 6 ? 4 : 60); frame_index++) {
            draw_random_runs(&canvas, &random_state, 500);
            output.size = 0;
            ck_assert_int_eq(screen_write_frame(screen, &canvas, &output), 0);
            vterm_input_write(vterm, output.bytes, output.size);
            char mismatch[MISMATCH_TEXT_SIZE];
            if (count_mismatched_cells(vterm, &canvas, mismatch) > 0)
                ck_abort_msg("%dx%d, frame %d: %s", size.x, size.y, frame_index, mismatch);
        }
        vterm_free(vterm);
    }
    output_buffer_free(&output);
    screen_close(screen);
    canvas_free(&canvas);
}

static struct canvas create_dotted_canvas(void)
{
    setenv("TERM", "xterm-256color", 1);
    struct canvas canvas = {.settings = {.colour_depth = COLOURS_256}};
    canvas_resize(&canvas, 40, 12);
    canvas_fill(&canvas, (struct rectangle){0, 0, 40, 12},
                make_cell('.', (struct text_style){WHITE, BLACK}));
    return canvas;
}

START_TEST(test_text_is_grouped_by_colour_pair)
{
    struct canvas canvas = create_dotted_canvas();
    struct screen *screen = screen_open(canvas.column_count, canvas.row_count);
    struct output_buffer output = {};
    ck_assert_int_eq(screen_write_frame(screen, &canvas, &output), 0);
    for (int y = 1; y <= 2; y++) {
        canvas_write_text(&canvas, 2, y, (struct text_style){100, 200}, make_span("a"));
        canvas_write_text(&canvas, 3, y, (struct text_style){101, 200}, make_span("b"));
    }
    canvas_write_text(&canvas, 20, 2, (struct text_style){101, 200}, make_span("c"));
    output.size = 0;
    ck_assert_int_eq(screen_write_frame(screen, &canvas, &output), 0);
    ck_assert_str_eq(output.bytes, "\033[38;5;100;48;5;200m\033[2;3Ha\n\ba"
                                   "\033[38;5;101m\033[2;4Hb\n\bb\033[16Cc\033[m");
    output_buffer_free(&output);
    screen_close(screen);
    canvas_free(&canvas);
}

// A movement before `smcup` would displace the shell's cursor.
START_TEST(test_resume_enters_alternate_screen_before_moving_cursor)
{
    struct canvas canvas = create_dotted_canvas();
    struct screen *screen = screen_open(canvas.column_count, canvas.row_count);
    struct output_buffer output = {};
    for (int x = 0; x < 2; x++) {
        canvas_write_text(&canvas, x, 5, (struct text_style){WHITE, BLUE}, make_span("a"));
        ck_assert_int_eq(screen_write_frame(screen, &canvas, &output), 0);
    }
    screen_write_restore_sequence(screen, nullptr);
    output.size = 0;
    screen_write_init_sequence(screen, &output);
    static const char expected_prefix[] = "\033[m\033[?1049h";
    ck_assert_mem_eq(output.bytes, expected_prefix, sizeof expected_prefix - 1);
    output_buffer_free(&output);
    screen_close(screen);
    canvas_free(&canvas);
}

TEST_SUITE(curses_output)
{
    tcase_add_test(tests, test_resume_enters_alternate_screen_before_moving_cursor);
    tcase_add_loop_test(tests, test_screen_equals_canvas_in_every_depth_style_and_size, 0,
                        STYLE_COUNT * COLOUR_DEPTH_COUNT);
    tcase_add_test(tests, test_text_is_grouped_by_colour_pair);
}
