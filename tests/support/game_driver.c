#include "support/game_driver.h"

#include <unistd.h>

struct pty_session *session;

void start_command(const char *command, struct terminal_model model)
{
    if (session)
        pty_free(session);
    if (access(ROOM_MAP, F_OK) != 0)
        write_file(ROOM_MAP, "1234567891234\n2...........2\n3....T..L...3\n4.>.........D\n5......P."
                             "...5\n6...........6\n7891234567891\n");
    session = pty_start(command, model);
}

void start_game(const char *arguments, struct terminal_model model)
{
    char *command = format_string("exec $RAYKEEP %s", arguments);
    start_command(command, model);
    free(command);
    ASSERT_SCREEN_CONTAINS(strstr(arguments, "--resume") ? "AMMO" : "Pistol");
}

void quit_and_assert_restored(void)
{
    pty_send(session, CTRL_C);
    ck_assert_int_eq(pty_wait_for_exit(session), 0);
    ck_assert(pty_is_restored(session));
}

struct trace_sample read_last_trace_sample(void)
{
    struct trace_sample sample = {};
    char *text = read_file("trace");
    for (struct span remaining_input = make_span(text ? text : "");
         span_find_any(remaining_input, "\n"); sample.tick_count++) {
        struct span line = consume_line(&remaining_input);
        consume_word(&line);
        REQUIRE(span_parse_double(consume_word(&line), 0, MAX_MAP_SIDE, &sample.x) &&
                span_parse_double(consume_word(&line), 0, MAX_MAP_SIDE, &sample.y) &&
                span_parse_double(consume_word(&line), 0, 360, &sample.heading));
    }
    free(text);
    return sample;
}

struct trace_sample wait_for_ticks(int tick_count)
{
    for (const int end_tick = read_last_trace_sample().tick_count + tick_count;
         read_last_trace_sample().tick_count < end_tick;) {
        ck_assert_int_lt(session->exit_status, 0);
        pty_run(session, 0.02);
    }
    return read_last_trace_sample();
}

void select_menu_item(int item_index, const char *expected_text)
{
    for (int i = 0; i < item_index; i++)
        pty_send(session, DOWN);
    pty_send(session, ENTER);
    ASSERT_SCREEN_CONTAINS(expected_text);
}

void fire_until_text_appears(struct pty_session *shooter, const char *expected_text,
                             struct pty_session *victim)
{
    for (int shot_count = 0; !strstr(pty_get_screen_text(shooter), expected_text); shot_count++) {
        ck_assert_msg(shot_count < 200, "expected \"%s\" within 200 shots; the screen is:\n%s",
                      expected_text, pty_get_screen_text(shooter));
        pty_send(shooter, " ");
        pty_send(victim, "g");
        pty_run(shooter, 0.05);
        pty_run(victim, 0.05);
    }
}
