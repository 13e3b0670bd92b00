// Tests of --connect: with a fake ssh, and with OpenSSH through a relay on loopback ports.
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/game_driver.h"
#include "support/sshd_fixture.h"
#include "support/tcp_relay.h"

#define FAKE_COMMAND "env PATH=\"$PWD:$PATH\" $RAYKEEP --connect "
#define DEFAULT_ARGUMENTS                                                                          \
    "-o|RequestTTY=yes|-o|Compression=yes|-o|ServerAliveInterval=3|-o|ServerAliveCountMax=3|-o|"   \
    "LogLevel=INFO|"
// Shell commands that set every mode that the game uses, and that report a dropped connection.
#define ENTER_GAME                                                                                 \
    "stty raw -echo; printf "                                                                      \
    "'\\033[?1049h\\033[?25l\\033[?2004h\\033[?1002;1003;1006h\\033[?1004h\\033[>15u\\033[?"       \
    "2026h\\033[41mFRAME'; "
#define DROP_CONNECTION "echo 'Connection to host closed by remote host.' >&2; exit 255"

// `script` runs for each connection, with its 1-based number in $attempt.
static void write_fake_ssh(const char *script)
{
    char *text = format_string("#!/bin/sh\n[ \"$1\" = -G ] && exec test -e modern\n"
                               "echo $$ >pid; printf '%%s|' \"$@\" >arguments; echo >>attempts\n"
                               "attempt=$(($(wc -l <attempts)))\n%s\n",
                               script);
    write_file("ssh", text);
    free(text);
    REQUIRE(chmod("ssh", 0755) == 0);
}

static void start_fake_connection(const char *script, double rtt_seconds)
{
    write_fake_ssh(script);
    start_command("echo PROMPT; exec " FAKE_COMMAND "host",
                  (struct terminal_model){.has_kitty_keyboard = true, .rtt_seconds = rtt_seconds});
}

static void assert_file_equals(const char *path, const char *expected_text)
{
    char *text = read_file(path);
    ck_assert_pstr_eq(text, expected_text);
    free(text);
}

static pid_t read_fake_ssh_pid(void)
{
    char *text = read_file("pid");
    int process_id = 0;
    REQUIRE(text && span_parse_int(span_trim(make_span(text)), 2, INT32_MAX, &process_id));
    free(text);
    return process_id;
}

static void assert_modes_reset(void)
{
    static const int private_modes[] = {1049, 1002, 1003, 1004, 1006, 2004, 2026};
    for (int i = 0; i < COUNT_OF(private_modes); i++)
        ck_assert(pty_wait_for_mode(session, private_modes[i], false));
    ck_assert(pty_wait_for_mode(session, 25, true));
    ck_assert_int_eq(session->kitty_stack_depth, 0);
    VTermValue background;
    vterm_state_get_penattr(vterm_obtain_state(session->vterm), VTERM_ATTR_BACKGROUND, &background);
    ck_assert(VTERM_COLOR_IS_DEFAULT_BG(&background.color));
}

static void assert_exit_restores_terminal(int expected_status)
{
    ck_assert_int_eq(pty_wait_for_exit(session), expected_status);
    ck_assert(pty_is_restored(session));
    assert_modes_reset();
}

START_TEST(test_user_options_precede_defaults_and_command_follows_host)
{
    const char *output = nullptr;
    write_fake_ssh("exit 7");
    ck_assert_int_eq(
        run_shell(&output, FAKE_COMMAND "'a@b;c' -- -4p 22 -i'$x y' -o A=b </dev/null"), 7);
    assert_file_equals("arguments", "-4p|22|-i$x y|-o|A=b|" DEFAULT_ARGUMENTS "--|a@b;c|");
    write_file("modern", "");
    run_shell(&output, FAKE_COMMAND "host -- -v raykeep --resume </dev/null");
    assert_file_equals("arguments", "-v|" DEFAULT_ARGUMENTS
                                    "-o|ObscureKeystrokeTiming=no|--|host|raykeep|--resume|");
    ck_assert_int_eq(run_shell(&output, "PATH=$PWD/missing $RAYKEEP --connect host </dev/null"),
                     127);
    ASSERT_CONTAINS(output, "cannot run ssh");
}

START_TEST(test_invalid_command_line_does_not_run_ssh)
{
    static const char *const arguments[] = {
        "''",      "-oProxyCommand=x", "ann@-x",       "ann@",        "@host",
        "-- host", "host a.map",       "host --kiosk", "host --dump", "host -- -p"};
    const char *output = nullptr;
    write_fake_ssh("");
    for (int i = 0; i < COUNT_OF(arguments); i++)
        ck_assert_int_eq(run_shell(&output, FAKE_COMMAND "%s", arguments[i]), 2);
    ck_assert_int_ne(access("attempts", F_OK), 0);
}

START_TEST(test_signal_restores_terminal_and_ends_ssh)
{
    static const struct {
        bool targets_ssh;
        int signal_number, expected_status;
    } cases[] = {{true, SIGKILL, 128 + SIGKILL},
                 {false, SIGTERM, 128 + SIGTERM},
                 {false, SIGHUP, 128 + SIGKILL}, // the fake ssh ignores SIGHUP
                 {false, SIGUSR1, 128 + SIGUSR1}};
    start_fake_connection("trap '' HUP; " ENTER_GAME "exec sleep 30", 0);
    ASSERT_SCREEN_CONTAINS("FRAME");
    kill(cases[_i].targets_ssh ? read_fake_ssh_pid() : session->pid, cases[_i].signal_number);
    assert_exit_restores_terminal(cases[_i].expected_status);
    ASSERT_SCREEN_CONTAINS("PROMPT");
    ck_assert_int_ne(kill(read_fake_ssh_pid(), 0), 0);
}

START_TEST(test_late_replies_are_discarded_and_error_stays_visible)
{
    start_fake_connection(ENTER_GAME "printf '\\033[5n\\033[c\\033[38;'; echo FAILURE >&2; exit 3",
                          0.3);
    assert_exit_restores_terminal(3);
    ASSERT_CONTAINS(pty_get_screen_text(session), "PROMPT\nFAILURE\n\n");
}

START_TEST(test_messages_after_normal_exit_stay_visible)
{
    start_fake_connection("printf '\\033[?1049hFRAME\\033[?1049lSaved.\\n'; echo Closed. >&2", 0);
    assert_exit_restores_terminal(0);
    ASSERT_CONTAINS(pty_get_screen_text(session), "PROMPT\nSaved.\nClosed.\n\n");
    ck_assert_int_eq(pty_count_received(session, 0, "\033[?1049l"), 1);
    ck_assert_int_eq(pty_count_received(session, 0, "\033[<u"), 0);
}

START_TEST(test_ctrl_c_cancels_countdown)
{
    start_fake_connection(ENTER_GAME DROP_CONNECTION, 0);
    ASSERT_SCREEN_CONTAINS("reconnecting in 1 s");
    ASSERT_SCREEN_CONTAINS("closed by remote host");
    pty_send(session, "www" CTRL_C);
    assert_exit_restores_terminal(255);
    ASSERT_SCREEN_CONTAINS("reconnection cancelled");
    ASSERT_NOT_CONTAINS(pty_get_screen_text(session), "www");
    assert_file_equals("attempts", "\n");
}

START_TEST(test_stopped_ssh_suspends_job_and_resumes_modes)
{
    write_fake_ssh(ENTER_GAME "kill -TSTP $$; printf RESUMED; head -c 1 >/dev/null");
    start_command("set -m; " FAKE_COMMAND "host; echo STOPPED; read line; fg",
                  (struct terminal_model){.has_kitty_keyboard = true});
    ASSERT_SCREEN_CONTAINS("STOPPED");
    assert_modes_reset();
    pty_send(session, ENTER);
    ck_assert(pty_wait_for_bytes(session, "RESUMED", 1));
    ck_assert(pty_wait_for_mode(session, 1049, true) && pty_wait_for_kitty_flags(session, true));
    pty_send(session, "q");
    assert_exit_restores_terminal(0);
}

PTY_TEST_SUITE(connect, nullptr)
{
    tcase_add_test(tests, test_user_options_precede_defaults_and_command_follows_host);
    tcase_add_test(tests, test_invalid_command_line_does_not_run_ssh);
    tcase_add_loop_test(tests, test_signal_restores_terminal_and_ends_ssh, 0, 4);
    tcase_add_test(tests, test_late_replies_are_discarded_and_error_stays_visible);
    tcase_add_test(tests, test_messages_after_normal_exit_stay_visible);
    tcase_add_test(tests, test_ctrl_c_cancels_countdown);
    tcase_add_test(tests, test_stopped_ssh_suspends_job_and_resumes_modes);
}

struct remote_host {
    struct pty_session *server;
    int server_port, relay_port;
    pid_t relay_pid;
};

// The client configuration has LogLevel QUIET, and an unknown option under its own IgnoreUnknown.
static void start_connection(int port, const char *ssh_arguments)
{
    write_file("ssh_config",
               "IgnoreUnknown Unknown\nUnknown yes\nLogLevel QUIET\nBatchMode yes\n"
               "IdentityFile guest\nIdentitiesOnly yes\nIdentityAgent none\nHostKeyAlias game\n"
               "UserKnownHostsFile known_hosts\nStrictHostKeyChecking accept-new\n");
    char *command = format_string("exec $RAYKEEP --connect 127.0.0.1 -- -F ssh_config -p %d %s",
                                  port, ssh_arguments);
    start_command(command, (struct terminal_model){.has_kitty_keyboard = true});
    free(command);
}

static struct remote_host connect_to_title_menu(const char *ssh_arguments)
{
    struct remote_host host = {.server_port = find_unused_port()};
    host.server = start_sshd(SERVER_CONFIG_FRIENDS, host.server_port);
    host.relay_port = find_unused_port();
    host.relay_pid = start_tcp_relay(host.relay_port, host.server_port);
    start_connection(host.relay_port, ssh_arguments);
    ASSERT_SCREEN_CONTAINS("New game");
    return host;
}

static void stop_remote_host(struct remote_host host)
{
    stop_tcp_relay(host.relay_pid);
    pty_free(host.server);
}

START_TEST(test_game_resumes_after_host_was_unreachable)
{
    struct remote_host host = connect_to_title_menu("");
    pty_send(session, ENTER ENTER);
    ASSERT_SCREEN_CONTAINS("Pistol");
    pty_send(session, " ");
    ASSERT_SCREEN_CONTAINS("AMMO 15");
    ck_assert(pty_wait_for_kitty_flags(session, true));
    stop_tcp_relay(host.relay_pid);
    ASSERT_SCREEN_CONTAINS("reconnecting in 1 s");
    assert_modes_reset();
    ASSERT_SCREEN_CONTAINS("Connection refused");
    ASSERT_SCREEN_CONTAINS("reconnecting in 2 s");
    host.relay_pid = start_tcp_relay(host.relay_port, host.server_port);
    ASSERT_SCREEN_CONTAINS("AMMO 15");
    pty_send(session, CTRL_C);
    assert_exit_restores_terminal(0);
    stop_remote_host(host);
}

START_TEST(test_game_resumes_while_old_session_is_still_open)
{
    const struct remote_host host = connect_to_title_menu("");
    pty_send(session, ENTER ENTER);
    ASSERT_SCREEN_CONTAINS("Pistol");
    pty_send(session, " ");
    ASSERT_SCREEN_CONTAINS("AMMO 15");
    disconnect_relay_client(host.relay_pid);
    ASSERT_SCREEN_CONTAINS("reconnecting in");
    ASSERT_SCREEN_CONTAINS("AMMO 15");
    stop_remote_host(host);
}

START_TEST(test_keep_alive_timeout_starts_countdown)
{
    const struct remote_host host =
        connect_to_title_menu("-o ServerAliveInterval=1 -o ServerAliveCountMax=1");
    kill(host.relay_pid, SIGSTOP);
    ASSERT_SCREEN_CONTAINS("reconnecting in");
    ASSERT_SCREEN_CONTAINS("not responding");
    pty_send(session, CTRL_C);
    assert_exit_restores_terminal(255);
    stop_remote_host(host);
}

// The second case multiplexes the session, so a drop and "~." have the same message.
START_TEST(test_drop_reconnects_and_escape_sequence_does_not)
{
    const struct remote_host host =
        connect_to_title_menu(_i ? "-M -S control -o ControlPersist=2" : "");
    disconnect_relay_client(host.relay_pid);
    ASSERT_SCREEN_CONTAINS("reconnecting in");
    ASSERT_SCREEN_CONTAINS("New game");
    pty_run(session, 0.1); // the replies to the first queries would separate the keys
    pty_send(session, ENTER "~.");
    assert_exit_restores_terminal(255);
    ck_assert_int_eq(pty_count_received(session, 0, "raykeep: reconnecting"), 1);
    stop_remote_host(host);
}

START_TEST(test_rejected_reconnection_is_not_retried)
{
    const struct remote_host host = connect_to_title_menu("");
    const char *output = nullptr;
    run_shell(&output, _i ? "echo game $(cat guest.pub) >known_hosts" : ": >keys");
    disconnect_relay_client(host.relay_pid);
    assert_exit_restores_terminal(255);
    ASSERT_SCREEN_CONTAINS(_i ? "Host key verification failed" : "Permission denied");
    ck_assert_int_eq(pty_count_received(session, 0, "raykeep: reconnecting"), 1);
    stop_remote_host(host);
}

START_TEST(test_failed_first_connection_is_not_retried)
{
    start_connection(find_unused_port(), "");
    ck_assert_int_eq(pty_wait_for_exit(session), 255);
    ASSERT_SCREEN_CONTAINS("Connection refused");
    ck_assert_int_eq(pty_count_received(session, 0, "reconnecting"), 0);
}

PTY_TEST_SUITE(connect_sshd, "/usr/sbin/sshd")
{
    tcase_add_test(tests, test_game_resumes_after_host_was_unreachable);
    tcase_add_test(tests, test_game_resumes_while_old_session_is_still_open);
    tcase_add_test(tests, test_keep_alive_timeout_starts_countdown);
    tcase_add_loop_test(tests, test_drop_reconnects_and_escape_sequence_does_not, 0, 2);
    tcase_add_loop_test(tests, test_rejected_reconnection_is_not_retried, 0, 2);
    tcase_add_test(tests, test_failed_first_connection_is_not_retried);
}
