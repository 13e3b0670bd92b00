// Tests that the emulated screen equals the rendered canvas, for each terminal type.
#include "base/random.h"
#include "support/game_driver.h"
#include "support/screen_comparison.h"
#include "tty/curses_output.h"

static const char *const terminal_types[] = {
    "xterm-256color", "xterm", "tmux-256color", "screen",      "screen-256color",
    "linux",          "putty", "vt100",         "xterm-kitty", "xterm-direct"};

// Renders a reference frame at the last traced position, and waits until every cell of the screen
// equals it.
static void assert_screen_matches_canvas(struct render_settings settings)
{
    const struct trace_sample sample = wait_for_ticks(10);
    char *map_text = read_file(ROOM_MAP);
    struct world *world = create_test_world(map_text);
    free(map_text);
    try_place_player(world, 0, (struct vec){sample.x, sample.y}, sample.heading);
    struct canvas canvas =
        render_test_frame(world, session->model.columns, session->model.rows,
                          make_render_settings(settings.style, settings.colour_depth, 0),
                          (struct hud_state){.level_number = 1});
    int mismatch_count = 1;
    char first_mismatch[MISMATCH_TEXT_SIZE] = "";
    for (int attempt = 0; mismatch_count > 0 && attempt < 1000; attempt++) {
        pty_run(session, 0.02);
        mismatch_count = count_mismatched_cells(session->vterm, &canvas, first_mismatch);
    }
    ck_assert_msg(mismatch_count == 0, "%d cells differ; the first is at %s", mismatch_count,
                  first_mismatch);
    canvas_free(&canvas);
}

static void turn_full_circle(void)
{
    for (int i = 0; i < 2; i++) {
        pty_send(session, "x");
        wait_for_ticks(25);
    }
}

START_TEST(test_screen_matches_canvas_for_each_terminal_and_locale)
{
    const char *term = terminal_types[_i / 2];
    const char *output = nullptr;
    const bool has_terminfo = run_shell(&output, "tput -T%s colors", term) == 0;
    const long colour_count = has_terminfo ? strtol(output, nullptr, 10) : 256;
    const bool has_direct_colour = strstr(term, "kitty") || strstr(term, "direct");
    const enum colour_depth colour_depth = has_direct_colour     ? COLOURS_24BIT
                                           : colour_count >= 256 ? COLOURS_256
                                           : colour_count >= 8   ? COLOURS_8
                                                                 : COLOURS_NONE;
    setenv("LC_ALL", _i % 2 ? "C" : "C.UTF-8", 1);
    start_game("--trace trace --minimap=off --detail 8 " ROOM_MAP,
               (struct terminal_model){.term = term});
    turn_full_circle();
    assert_screen_matches_canvas((struct render_settings){.colour_depth = colour_depth});
    quit_and_assert_restored();
    for (size_t i = 0; i < session->received_bytes.size; i++)
        if (session->received_bytes.bytes[i] & 0x80)
            ck_abort_msg("output byte %zu is not ASCII", i);
    ASSERT_NOT_CONTAINS(pty_get_screen_text(session), "Pistol");
}

START_TEST(test_screen_matches_canvas_after_style_change_resize_and_suspend)
{
    const struct render_settings settings = {.style = STYLE_BLOCKS, .colour_depth = COLOURS_256};
    start_game("--trace trace --minimap=off --detail 8 " ROOM_MAP, (struct terminal_model){});
    pty_send(session, "b");
    turn_full_circle();
    assert_screen_matches_canvas(settings);
    pty_resize(session, 39, 12);
    ASSERT_SCREEN_CONTAINS("Too small");
    pty_resize(session, 400, 120);
    assert_screen_matches_canvas(settings);
    pty_resize(session, 40, 12);
    pty_send(session, CTRL_Z); // without job control, the process resumes immediately
    ASSERT_SCREEN_CONTAINS("Paused");
    pty_send(session, "g");
    assert_screen_matches_canvas(settings);
    quit_and_assert_restored();
}

START_TEST(test_screen_matches_canvas_after_colour_depth_change)
{
    static const enum colour_depth colour_depths[] = {COLOURS_24BIT, COLOURS_256,  COLOURS_16,
                                                      COLOURS_8,     COLOURS_NONE, COLOURS_256};
    start_game("--trace trace --minimap=off --detail 8 " ROOM_MAP, (struct terminal_model){});
    for (int i = 0; i < COUNT_OF(colour_depths); i++) {
        pty_send(session, ESCAPE);
        ASSERT_SCREEN_CONTAINS("Resume");
        pty_send(session, DOWN ENTER DOWN ENTER);
        ASSERT_SCREEN_CONTAINS("Corner map");
        pty_send(session, ESCAPE);
        ASSERT_SCREEN_CONTAINS("Resume");
        pty_send(session, ESCAPE);
        ck_assert(pty_wait_for_no_text(session, "Resume"));
        assert_screen_matches_canvas((struct render_settings){.colour_depth = colour_depths[i]});
    }
    quit_and_assert_restored();
}

START_TEST(test_colors_option_limits_depth_and_overrides_no_color)
{
    static const struct {
        const char *option;
        enum colour_depth expected_depth;
    } cases[] = {{"--colors 16", COLOURS_16},
                 {"--colors 8", COLOURS_8},
                 {"--colors none", COLOURS_NONE},
                 {"", COLOURS_NONE}};
    char arguments[100];
    snprintf(arguments, sizeof arguments, "--trace trace --minimap=off --detail 8 %s " ROOM_MAP,
             cases[_i].option);
    setenv("NO_COLOR", "1", 1);
    start_game(arguments, (struct terminal_model){});
    turn_full_circle();
    assert_screen_matches_canvas(
        (struct render_settings){.colour_depth = cases[_i].expected_depth});
    ck_assert_int_eq(pty_count_received(session, 0, "8;5;"), 0);
    quit_and_assert_restored();
}

START_TEST(test_screen_matches_canvas_after_resize_from_1x1)
{
    start_command("exec $RAYKEEP --trace trace --minimap=off --detail 8 " ROOM_MAP,
                  (struct terminal_model){.columns = 1, .rows = 1});
    ck_assert(pty_wait_for_bytes(session, "\033[5n", 1));
    pty_resize(session, 240, 67);
    assert_screen_matches_canvas((struct render_settings){.colour_depth = COLOURS_256});
    quit_and_assert_restored();
}

// With `_i` set, a preloaded setenv() invalidates the inline "hex:" terminfo entry, which simulates
// a curses library that does not support such entries.
START_TEST(test_custom_terminfo_works_with_and_without_inline_entry_support)
{
    const char *output = nullptr;
    write_file(
        "shim.c",
        "#define _GNU_SOURCE\n#include <dlfcn.h>\n#include <string.h>\n"
        "int setenv(const char *name, const char *value, int flag) {\n"
        "  int (*real)(const char *, const char *, int) = dlsym(RTLD_NEXT, \"setenv\");\n"
        "  return real(name, strncmp(value, \"hex:\", 4) ? value : \"/nowhere\", flag); }\n");
    ck_assert_msg(run_shell(&output,
                            "cc -shared -fPIC shim.c -o shim.so && infocmp xterm-256color | "
                            "sed 's/^xterm-256color|/homespun|/' >entry && tic -o own entry") == 0,
                  "%s", output);
    start_command(
        _i ? "TERMINFO=$PWD/own LD_PRELOAD=$PWD/shim.so ASAN_OPTIONS=verify_asan_link_order=0 "
             "exec $RAYKEEP " ROOM_MAP
           : "TERMINFO=$PWD/own exec $RAYKEEP " ROOM_MAP,
        (struct terminal_model){.term = "homespun"});
    ASSERT_SCREEN_CONTAINS("Pistol");
    ck_assert_int_gt(pty_count_received(session, 0, "48;5;"), 0);
    ck_assert((pty_count_received(session, 0, "\033[39;49m") > 0) ==
              _i); // only the unreduced entry emits this
    quit_and_assert_restored();
}

static const struct {
    const char *term, *colorterm, *device_attributes, *arguments;
    enum colour_depth expected_depth;
} colour_depth_cases[] = {
    {"xterm-256color", "truecolor", "0;1", "", COLOURS_24BIT},
    {"tmux-256color", "truecolor", "84;0", "", COLOURS_256},
    {"xterm", "", "41;379", "", COLOURS_24BIT},
    {"xterm", "", "0;136", "", COLOURS_24BIT},
    {"xterm-256color", "", "65;7006", "", COLOURS_24BIT},
    {"xterm-256color", "", "1;95", "", COLOURS_256},
    {"xterm-256color", "", "1;10", "", COLOURS_256},
    {"xterm", "", "83;40900", "", COLOURS_8},
    {"xterm", "", "0;1", "--colors 256", COLOURS_256},
    {"screen", "", "83;40900", "--colors 24bit", COLOURS_24BIT},
    {"xterm", "", "41;379", "--colors 8", COLOURS_8},
};

START_TEST(test_colour_depth_is_detected_unless_overridden)
{
    char arguments[400];
    char reply[32];
    snprintf(arguments, sizeof arguments, "--trace trace --minimap=off --detail 8 %s " ROOM_MAP,
             colour_depth_cases[_i].arguments);
    snprintf(reply, sizeof reply, "\033[>%s;0c", colour_depth_cases[_i].device_attributes);
    setenv("COLORTERM", colour_depth_cases[_i].colorterm, 1);
    start_game(arguments, (struct terminal_model){
                              .term = colour_depth_cases[_i].term}); // renders before the reply
    const bool was_queried = pty_count_received(session, 0, "\033[>c") > 0;
    ck_assert(was_queried ==
              (*colour_depth_cases[_i].term == 'x' && !*colour_depth_cases[_i].colorterm));
    pty_send(session, was_queried ? reply : "");
    assert_screen_matches_canvas(
        (struct render_settings){.colour_depth = colour_depth_cases[_i].expected_depth});
    quit_and_assert_restored();
}

START_TEST(test_settings_page_previews_styles_and_saves_fov)
{
    start_game(ROOM_MAP, (struct terminal_model){});
    pty_send(session, ESCAPE);
    ASSERT_SCREEN_CONTAINS("Resume");
    pty_send(session, DOWN ENTER DOWN DOWN DOWN ENTER);
    ASSERT_SCREEN_CONTAINS("72  ");
    ASSERT_CONTAINS(pty_get_screen_text(session), " blocks ");
    ASSERT_CONTAINS(pty_get_screen_text(session), "\xe2\x96\x84");
    quit_and_assert_restored();
    const char *output = nullptr;
    ck_assert_int_eq(run_shell(&output, "grep -r '^fov 72$' ."), 0);
}

START_TEST(test_columns_beyond_canvas_stay_blank_without_deferred_wrap)
{
    start_game("--kiosk " ROOM_MAP, (struct terminal_model){300, 40, .term = "ansi"});
    for (int y = 0; y < 40; y++) {
        VTermScreenCell actual;
        vterm_screen_get_cell(vterm_obtain_screen(session->vterm), (VTermPos){y, 240}, &actual);
        ck_assert_int_eq(actual.chars[0], 0);
    }
}

START_TEST(test_every_frame_ends_with_sgr_reset)
{
    static const char *const depth_names[] = {"24bit", "256", "16", "8", "none"};
    const struct render_settings settings = {.style = (enum render_style)(_i / COLOUR_DEPTH_COUNT),
                                             .colour_depth =
                                                 (enum colour_depth)(_i % COLOUR_DEPTH_COUNT)};
    char arguments[100];
    snprintf(arguments, sizeof arguments,
             "--trace trace --minimap=off --detail 8 --colors %s --style %s " ROOM_MAP,
             depth_names[settings.colour_depth], style_names[settings.style]);
    start_game(arguments, (struct terminal_model){});
    turn_full_circle();
    assert_screen_matches_canvas(settings);
    ck_assert_int_gt(pty_count_received(session, 0, "\033[?2026l"), 1);
    ck_assert_int_eq(pty_count_received(session, 0, "\033[m\033[?2026l"),
                     pty_count_received(session, 0, "\033[?2026l"));
}

static void assert_graphemes_match(VTerm *vterm, const struct canvas *canvas, int frame)
{
    for (int i = 0; i < canvas->column_count * canvas->row_count; i++) {
        const VTermPos position = {i / canvas->column_count, i % canvas->column_count};
        const struct grapheme expected = canvas_get_grapheme(canvas, position.col, position.row);
        VTermScreenCell actual = {};
        vterm_screen_get_cell(vterm_obtain_screen(vterm), position, &actual);
        if (expected.width > 0 &&
            ((actual.chars[0] ? actual.chars[0] : ' ') != (uint32_t)expected.characters[0] ||
             actual.chars[1] != (uint32_t)expected.characters[1] || actual.width != expected.width))
            ck_abort_msg("frame %d, column %d, row %d: U+%x, expected U+%x", frame, position.col,
                         position.row, actual.chars[0], (unsigned)expected.characters[0]);
    }
}

START_TEST(test_terminal_matches_canvas_after_random_wide_text_overdraw)
{
    static const char *const texts[] = {"猫",      "犬猫", "😀", "я",          "e\u0301",
                                        "e\u0300", "x",    "  ", "plain text", "      "};
    uint64_t random_state = 1;
    setenv("TERM", "xterm-256color", 1);
    struct canvas canvas = {.settings = {.colour_depth = (enum colour_depth)_i}};
    canvas_resize(&canvas, 20, 4);
    canvas_fill(&canvas, (struct rectangle){0, 0, 20, 4},
                make_cell('.', (struct text_style){WHITE, BLACK}));
    struct screen *screen = screen_open(canvas.column_count, canvas.row_count);
    VTerm *vterm = vterm_new(canvas.row_count, canvas.column_count);
    vterm_set_utf8(vterm, 1);
    vterm_screen_reset(vterm_obtain_screen(vterm), 1);
    struct output_buffer output_buffer = {};
    for (int frame = 0; frame < 2000; frame++) {
        for (int count = get_random_int(&random_state, 1, 4); count > 0; count--) {
            const struct text_style text_style = {
                WHITE, sample_probability(&random_state, 50) ? BLUE : BLACK};
            const int x = get_random_int(&random_state, -2, canvas.column_count);
            const int y = get_random_int(&random_state, 0, canvas.row_count - 2);
            canvas_write_text(
                &canvas, x, y, text_style,
                make_span(texts[get_random_int(&random_state, 0, COUNT_OF(texts) - 1)]));
        }
        screen_write_frame(screen, &canvas, &output_buffer);
        vterm_input_write(vterm, output_buffer.bytes, output_buffer.size);
        assert_graphemes_match(vterm, &canvas, frame);
        output_buffer.size = 0;
        screen_write_frame(screen, &canvas, &output_buffer);
        ck_assert_uint_eq(output_buffer.size, 0);
    }
    output_buffer_free(&output_buffer);
    vterm_free(vterm);
    screen_close(screen);
    canvas_free(&canvas);
}

START_TEST(test_idle_records_page_sends_no_output)
{
    start_command("exec $RAYKEEP", (struct terminal_model){});
    ASSERT_SCREEN_CONTAINS("Records");
    pty_send(session, UP UP ENTER);
    ASSERT_SCREEN_CONTAINS("Best times");
    for (int i = 0; i < _i; i++)
        pty_send(session, DOWN);
    pty_send(session, ENTER);
    ASSERT_SCREEN_CONTAINS("Esc goes back");
    pty_run(session, 0.3);
    const size_t initial_size = session->received_bytes.size;
    pty_run(session, 1);
    ck_assert_uint_eq(session->received_bytes.size, initial_size);
    quit_and_assert_restored();
}

PTY_TEST_SUITE(rendering, nullptr)
{
    tcase_add_loop_test(tests, test_idle_records_page_sends_no_output, 0, 3);
    tcase_add_loop_test(tests, test_terminal_matches_canvas_after_random_wide_text_overdraw, 0,
                        COLOUR_DEPTH_COUNT);
    tcase_add_loop_test(tests, test_every_frame_ends_with_sgr_reset, 0,
                        STYLE_COUNT * COLOUR_DEPTH_COUNT);
    tcase_add_loop_test(tests, test_screen_matches_canvas_for_each_terminal_and_locale, 0,
                        2 * COUNT_OF(terminal_types));
    tcase_add_test(tests, test_screen_matches_canvas_after_style_change_resize_and_suspend);
    tcase_add_test(tests, test_screen_matches_canvas_after_colour_depth_change);
    tcase_add_loop_test(tests, test_colors_option_limits_depth_and_overrides_no_color, 0, 4);
    tcase_add_test(tests, test_screen_matches_canvas_after_resize_from_1x1);
    tcase_add_loop_test(tests, test_custom_terminfo_works_with_and_without_inline_entry_support, 0,
                        2);
    tcase_add_loop_test(tests, test_colour_depth_is_detected_unless_overridden, 0,
                        COUNT_OF(colour_depth_cases));
    tcase_add_test(tests, test_settings_page_previews_styles_and_saves_fov);
    tcase_add_test(tests, test_columns_beyond_canvas_stay_blank_without_deferred_wrap);
}
