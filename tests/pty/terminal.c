// Tests of signals, blocked output and terminal restoration, on a pty.
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/random.h"
#include "support/game_driver.h"

START_TEST(test_unsupported_terminal_is_reported)
{
    start_command("exec $RAYKEEP " ROOM_MAP, (struct terminal_model){.term = _i ? "" : "dumb"});
    ck_assert_int_eq(pty_wait_for_exit(session), 1);
    ASSERT_CONTAINS(session->received_bytes.bytes,
                    _i ? "TERM is not set" : "TERM=dumb cannot move the cursor");
    ck_assert(pty_is_restored(session) && pty_count_received(session, 0, "\033") == 0);
}

static void assert_modes_reset(void)
{
    static const char *const modes[][2] = {
        {"?1049h", "?1049l"}, {"?1004h", "?1004l"}, {"?2004h", "?2004l"}, {"?1003h", "?1003l"},
        {"?2026h", "?2026l"}, {"?25l", "?25h"},     {">15u", "<u"},       {"\033=", "\033>"}};
    for (int i = 0; i < COUNT_OF(modes); i++) {
        const char *last_occurrence = nullptr;
        for (const char *cursor = session->received_bytes.bytes;
             (cursor = strstr(cursor, modes[i][0])); cursor++)
            last_occurrence = cursor;
        ck_assert_msg(last_occurrence && strstr(last_occurrence, modes[i][1]),
                      "mode %s was not set, or was not reset by %s", modes[i][0], modes[i][1]);
    }
}

START_TEST(test_each_exit_path_restores_terminal_on_high_latency_link)
{
    static const int signals[] = {0, SIGINT, SIGTERM, SIGSEGV, SIGABRT, SIGQUIT};
    start_command("ulimit -c 0; exec $RAYKEEP --mouse " ROOM_MAP,
                  (struct terminal_model){.rtt_seconds = 0.3, .has_kitty_keyboard = true});
    ck_assert(pty_wait_for_bytes(session, "\033[>15u", 1));
    pty_send(session, LEFT);
    ck_assert(pty_wait_for_bytes(session, "\033[5n", 20));
    if (signals[_i])
        kill(session->pid, signals[_i]);
    else
        pty_send(session, "\033[99;5u");
    pty_send_after(session, 0.05, "\033[1;1:3D"); // a key release that arrives during the exit
    ck_assert_int_eq(pty_wait_for_exit(session), _i < 3 ? 0 : 128 + signals[_i]);
    ck_assert(pty_is_restored(session));
    assert_modes_reset();
}

START_TEST(test_suspend_restores_terminal_and_fg_resumes)
{
    start_command("PS1='ready> ' exec sh -i", (struct terminal_model){.has_kitty_keyboard = _i});
    pty_send(session, "$RAYKEEP " ROOM_MAP ENTER);
    ASSERT_SCREEN_CONTAINS("Pistol");
    ck_assert(pty_wait_for_kitty_flags(session, _i));
    pty_send(session, _i ? "\033[122;5u" : CTRL_Z);
    ASSERT_SCREEN_CONTAINS("Stopped");
    pty_send(session, "echo $((6 * 7))" ENTER);
    ASSERT_SCREEN_CONTAINS("42\n");
    pty_send(session, "fg" ENTER);
    ASSERT_SCREEN_CONTAINS("Paused");
    pty_send(session, CTRL_C);
    ck_assert(pty_wait_for_no_text(session, "Paused"));
    ck_assert(pty_wait_for_bytes(session, "ready> ", 4));
    pty_send(session, "exit" ENTER);
    ck_assert(pty_wait_for_exit(session) == 0 && pty_is_restored(session));
}

START_TEST(test_suspended_game_exits_on_sigterm)
{
    start_command("PS1='ready> ' exec bash --norc -i", (struct terminal_model){});
    pty_send(session, "$RAYKEEP " ROOM_MAP ENTER);
    ASSERT_SCREEN_CONTAINS("Pistol");
    pty_send(session, CTRL_Z);
    ASSERT_SCREEN_CONTAINS("Stopped");
    pty_send(session,
             "kill %1; while jobs %1 >/dev/null; do sleep 0.1; done; echo $((6 * 7))" ENTER);
    ASSERT_SCREEN_CONTAINS("42\n");
}

START_TEST(test_hangup_saves_and_exits_with_sighup_ignored_or_output_blocked)
{
    start_command(_i == 1 ? "trap '' HUP; exec $RAYKEEP " ROOM_MAP : "exec $RAYKEEP " ROOM_MAP,
                  (struct terminal_model){200, 60, .is_unresponsive = true});
    ASSERT_SCREEN_CONTAINS("Pistol");
    session->is_stalled = _i >= 2;
    for (int i = 0; i < 20; i++) {
        pty_send(session, LEFT);
        pty_run(session, 0.03);
    }
    if (_i == 3)
        kill(session->pid, SIGHUP);
    else
        pty_disconnect(session);
    ck_assert_int_eq(pty_wait_for_exit(session), 0);
    start_game("--resume --trace trace", (struct terminal_model){});
    ck_assert_double_ne(wait_for_ticks(1).heading, 0);
}

START_TEST(test_idle_game_sends_no_output_and_frames_are_synchronized)
{
    start_game("--trace trace " ROOM_MAP, (struct terminal_model){});
    pty_send(session, LEFT);
    wait_for_ticks(60);
    const size_t size = session->received_bytes.size;
    wait_for_ticks(60);
    ck_assert_uint_eq(session->received_bytes.size, size);
    ck_assert_int_eq(pty_count_received(session, 0, "\033[?2026h"),
                     pty_count_received(session, 0, "\033[?2026l\033[5n"));
    ck_assert_int_eq(
        pty_count_received(session, 0, "$p") + pty_count_received(session, 0, "\033[>1"), 0);
}

// The environment variable RAYKEEP_SOAK overrides `round_count`.
START_TEST(test_game_survives_random_keys_resizes_suspends_and_stalls)
{
    static const char *const keys[] = {
        "w",       "w",    "a",      "s",      "d",     "e",    "x",
        "\t",      "b",    "n",      "f",      "?",     "r",    LEFT,
        LEFT,      ESCAPE, "\033[I", "\033[O", "\033[", "\xff", "\033[<35;900;2M",
        "\033[0n", CTRL_Z};
    const char *round_count_text = getenv("RAYKEEP_SOAK");
    const long round_count = round_count_text ? strtol(round_count_text, nullptr, 10) : 300;
    uint64_t random_state = 1;
    start_game("--mouse --peaceful --bind use=o --bind fire=e castle", (struct terminal_model){});
    for (long round = 0; round < round_count && session->exit_status < 0; round++) {
        pty_send(session, keys[get_random_int(&random_state, 0, COUNT_OF(keys) - 1)]);
        if (sample_probability(&random_state, 10)) {
            const int scale = sample_probability(&random_state, 10) ? 10 : 1;
            pty_resize(session, get_random_int(&random_state, 1, 100 * scale),
                       get_random_int(&random_state, 1, 30 * scale));
        }
        session->is_stalled = sample_probability(&random_state, session->is_stalled ? 90 : 2);
        session->received_bytes.size = session->displayed_size = 0;
        session->queue_delay_count = 0;
        pty_run(session, 0.01);
    }
    session->is_stalled = false;
    pty_run(session, 0.3);
    quit_and_assert_restored();
}

// In each case the process has a message to print at exit while terminal output is suspended.
START_TEST(test_blocked_output_does_not_prevent_exit)
{
    static const int signals[] = {0, SIGHUP, SIGTERM, SIGINT};
    write_file("raykeep", "a regular file at the path of the state directory");
    start_command(_i ? "exec $RAYKEEP " ROOM_MAP : "exec $RAYKEEP --kiosk --idle 2 " ROOM_MAP,
                  (struct terminal_model){.is_unresponsive = true});
    ASSERT_SCREEN_CONTAINS("Pistol");
    pty_send(session, " ");
    ASSERT_SCREEN_CONTAINS(_i ? "cannot save" : "AMMO 15");
    tcflow(session->slave_fd, TCOOFF);
    pty_send(session, LEFT);
    pty_run(session, 0.1);
    kill(session->pid, signals[_i]);
    ck_assert(pty_wait_for_exit(session) == 0 && pty_is_restored(session));
}

START_TEST(test_blocked_trace_pipe_does_not_prevent_exit)
{
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    const int fifo_descriptor = open("pipe", O_RDWR | O_NONBLOCK);
    start_game("--trace pipe " ROOM_MAP, (struct terminal_model){});
    pty_send(session, " ");
    ASSERT_SCREEN_CONTAINS("AMMO 15");
    while (write(fifo_descriptor, "x", 1) == 1) {
    }
    pty_run(session, 0.1);
    kill(session->pid, SIGTERM);
    ck_assert(pty_wait_for_exit(session) >= 0 && pty_is_restored(session));
    start_game("--resume", (struct terminal_model){});
    ASSERT_SCREEN_CONTAINS("AMMO 15");
}

START_TEST(test_background_job_exits_on_sigterm)
{
    start_command("PS1='ready> ' exec bash --norc -i", (struct terminal_model){});
    pty_send(session,
             "$RAYKEEP " ROOM_MAP " & until jobs -s | grep -q .; do sleep 0.1; done; kill %1; "
             "while jobs %1 >/dev/null; do sleep 0.1; done; echo $((6 * 7))" ENTER);
    ASSERT_SCREEN_CONTAINS("42\n");
}

START_TEST(test_file_size_limit_is_reported)
{
    start_command("ulimit -f 1; exec $RAYKEEP " ROOM_MAP, (struct terminal_model){});
    ck_assert(pty_wait_for_exit(session) == 1 && pty_is_restored(session));
    ASSERT_SCREEN_CONTAINS("cannot draw");
}

START_TEST(test_crash_during_write_restores_blocking_mode)
{
    start_command("ulimit -c 0; exec $RAYKEEP " ROOM_MAP, (struct terminal_model){});
    ASSERT_SCREEN_CONTAINS("Pistol");
    kill(session->pid, SIGSTOP);
    fcntl(session->slave_fd, F_SETFL, O_NONBLOCK); // the state during a frame write
    kill(session->pid, SIGABRT);
    kill(session->pid, SIGCONT);
    ck_assert(pty_wait_for_exit(session) == 128 + SIGABRT && pty_is_restored(session));
}

START_TEST(test_signal_during_exit_restores_termios)
{
    start_command("ulimit -c 0; exec $RAYKEEP " ROOM_MAP, (struct terminal_model){});
    ASSERT_SCREEN_CONTAINS("Pistol");
    session->model.is_unresponsive = true;
    pty_send(session, CTRL_C);
    ck_assert(pty_wait_for_bytes(session, "\033[6n", 1));
    kill(session->pid, SIGQUIT);
    ck_assert(pty_wait_for_exit(session) >= 0 && pty_is_restored(session));
}

START_TEST(test_signal_during_blocked_exit_sends_restore_sequence)
{
    start_command("ulimit -c 0; exec $RAYKEEP " ROOM_MAP, (struct terminal_model){});
    ASSERT_SCREEN_CONTAINS("Pistol");
    tcflow(session->slave_fd, TCOOFF);
    kill(session->pid, SIGTERM);
    pty_run(session, 0.1); // if the exit has not started by then, this tests only a crash
    kill(session->pid, SIGQUIT);
    tcflow(session->slave_fd, TCOON);
    ck_assert(pty_wait_for_exit(session) >= 0);
    ck_assert_int_gt(pty_count_received(session, 0, "\033[?1049l"), 0);
}

START_TEST(test_continue_after_stop_reapplies_modes_without_popping_keyboard_flags)
{
    start_command("exec $RAYKEEP", (struct terminal_model){.has_kitty_keyboard = true});
    ASSERT_SCREEN_CONTAINS("New game");
    pty_send(session, DOWN DOWN DOWN ENTER); // queued after the reply to the keyboard query
    ASSERT_SCREEN_CONTAINS("No match is running");
    kill(session->pid, _i ? SIGSTOP : SIGTSTP);
    if (_i)
        kill(session->pid, SIGCONT);
    ck_assert(pty_wait_for_bytes(session, "\033[?2004h", 2));
    ck_assert_int_eq(pty_count_received(session, 0, "\033[<u"), 0);
}

constexpr int MOUSE_MODE = 1003;
constexpr int FOCUS_MODE = 1004;

static void assert_reporting_state(bool is_enabled)
{
    ck_assert(pty_wait_for_mode(session, MOUSE_MODE, is_enabled));
    ck_assert(pty_wait_for_mode(session, FOCUS_MODE, is_enabled));
}

// Sends input meanwhile, so that the idle timeout cannot be what disables the mode.
static void assert_mode_is_reset_despite_input(int private_mode)
{
    char sequence[16];
    snprintf(sequence, sizeof sequence, "\033[?%dl", private_mode);
    for (int i = 0; pty_count_received(session, 0, sequence) == 0; i++) {
        ck_assert_int_lt(i, 400);
        pty_send(session, "\033[122;1:3u"); // a key release
        pty_run(session, 0.05);
    }
}

START_TEST(test_mouse_reporting_is_off_in_menu_chat_and_pause)
{
    static const char *const cases[][3] = {
        {"?", "Ctrl-C", "?"}, {"t", "Say:", ENTER}, {"\033[O", "Paused", "\033[I"}};
    start_game(_i == 1 ? "--mouse --coop --bots 0 " ROOM_MAP : "--mouse " ROOM_MAP,
               (struct terminal_model){});
    assert_reporting_state(true);
    pty_send(session, cases[_i][0]);
    ASSERT_SCREEN_CONTAINS(cases[_i][1]);
    assert_mode_is_reset_despite_input(MOUSE_MODE);
    if (_i < 2)
        assert_mode_is_reset_despite_input(FOCUS_MODE);
    pty_send(session, cases[_i][2]);
    assert_reporting_state(true);
    quit_and_assert_restored();
}

START_TEST(test_title_and_spectator_never_enable_reporting)
{
    start_game("--coop --bots 0 --player ann " ROOM_MAP, (struct terminal_model){});
    struct pty_session *viewer =
        pty_start(_i ? "exec $RAYKEEP --mouse --spectate" : "exec $RAYKEEP --mouse",
                  (struct terminal_model){});
    ck_assert(pty_wait_for_text(viewer, _i ? "Watching ann" : "New game"));
    pty_send(viewer, CTRL_C);
    ck_assert_int_eq(pty_wait_for_exit(viewer), 0);
    ck_assert_int_eq(
        pty_count_received(viewer, 0, "?1003h") + pty_count_received(viewer, 0, "?1004h"), 0);
    pty_free(viewer);
    quit_and_assert_restored();
}

START_TEST(test_reporting_times_out_only_without_input_and_key_restores_it)
{
    start_game("--mouse --trace trace " ROOM_MAP, (struct terminal_model){});
    for (int second = 0; second < 10; second++) {
        pty_send(session, "\033[<35;40;9M");
        wait_for_ticks(TICK_RATE);
    }
    ck_assert_int_eq(pty_count_received(session, 0, "?1003l"), 0);
    assert_reporting_state(false);
    ASSERT_SCREEN_CONTAINS("Press any key to use the mouse");
    pty_send(session, "g");
    assert_reporting_state(true);
    ck_assert(pty_wait_for_no_text(session, "Press any key"));
    pty_send(session, "\033[<35;60;9M\033[<35;70;9M"); // it moved while reporting was off
    ck_assert_double_eq_tol(wait_for_ticks(30).heading, 30, 1e-3);
}

PTY_TEST_SUITE(terminal, nullptr)
{
    tcase_add_loop_test(tests, test_mouse_reporting_is_off_in_menu_chat_and_pause, 0, 3);
    tcase_add_loop_test(tests, test_title_and_spectator_never_enable_reporting, 0, 2);
    tcase_add_test(tests, test_reporting_times_out_only_without_input_and_key_restores_it);
    tcase_add_loop_test(tests, test_blocked_output_does_not_prevent_exit, 0, 4);
    tcase_add_test(tests, test_blocked_trace_pipe_does_not_prevent_exit);
    tcase_add_test(tests, test_background_job_exits_on_sigterm);
    tcase_add_test(tests, test_file_size_limit_is_reported);
    tcase_add_loop_test(tests, test_unsupported_terminal_is_reported, 0, 2);
    tcase_add_loop_test(tests, test_each_exit_path_restores_terminal_on_high_latency_link, 0, 6);
    tcase_add_loop_test(tests, test_suspend_restores_terminal_and_fg_resumes, 0, 2);
    tcase_add_loop_test(tests, test_hangup_saves_and_exits_with_sighup_ignored_or_output_blocked, 0,
                        4);
    tcase_add_test(tests, test_suspended_game_exits_on_sigterm);
    tcase_add_test(tests, test_idle_game_sends_no_output_and_frames_are_synchronized);
    tcase_add_test(tests, test_game_survives_random_keys_resizes_suspends_and_stalls);
    tcase_add_test(tests, test_crash_during_write_restores_blocking_mode);
    tcase_add_test(tests, test_signal_during_exit_restores_termios);
    tcase_add_test(tests, test_signal_during_blocked_exit_sends_restore_sequence);
    tcase_add_loop_test(
        tests, test_continue_after_stop_reapplies_modes_without_popping_keyboard_flags, 0, 2);
}
