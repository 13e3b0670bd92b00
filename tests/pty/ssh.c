// Tests of the executable inside tmux, and behind an OpenSSH server on a loopback port.
#include <signal.h>
#include <unistd.h>

#include "support/game_driver.h"
#include "support/sshd_fixture.h"

START_TEST(test_game_runs_inside_tmux)
{
    start_command("exec tmux -S socket -f /dev/null new-session \"$RAYKEEP --trace trace " ROOM_MAP
                  "\"",
                  (struct terminal_model){});
    ASSERT_SCREEN_CONTAINS("Pistol");
    pty_send(session, UP);
    ASSERT_IN_RANGE(wait_for_ticks(60).x - 2.5, 0.1, 0.8);
    pty_resize(session, 120, 40);
    ASSERT_SCREEN_CONTAINS("HEALTH");
    pty_send(session, CTRL_C);
    ck_assert_int_eq(pty_wait_for_exit(session), 0);
}

PTY_TEST_SUITE(tmux, "tmux")
{
    tcase_add_test(tests, test_game_runs_inside_tmux);
}

#define SSH_COMMAND_FORMAT                                                                         \
    "ssh -F /dev/null -i guest -o IdentitiesOnly=yes -o BatchMode=yes -o "                         \
    "StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -p %d "

static void start_ssh_session(int port)
{
    char *command =
        format_string("exec " SSH_COMMAND_FORMAT "-Ct 127.0.0.1 \"touch $PWD/escaped\"", port);
    start_command(command, (struct terminal_model){});
    free(command);
}

START_TEST(test_documented_sshd_configs_deny_shell_and_forwarding)
{
    const int port = find_unused_port();
    const char *output = nullptr;
    struct pty_session *server = start_sshd((enum server_config)_i, port);
    run_shell(&output, SSH_COMMAND_FORMAT "127.0.0.1 \"touch $PWD/escaped\"", port);
    ASSERT_CONTAINS(output, "is not a terminal");
    ck_assert_int_ne(access("escaped", F_OK), 0);
    run_shell(&output, SSH_COMMAND_FORMAT "-W 127.0.0.1:%d 127.0.0.1", port, port);
    ASSERT_CONTAINS(output, "administratively prohibited");
    run_shell(&output, SSH_COMMAND_FORMAT "-o ExitOnForwardFailure=yes -R 0:127.0.0.1:%d 127.0.0.1",
              port, port);
    ASSERT_CONTAINS(output, "remote port forwarding failed");
    // SERVER_CONFIG_OPEN forces the command for password logins too. SERVER_CONFIG_FRIENDS cannot,
    // so it disables password authentication.
    run_shell(&output, SSH_COMMAND_FORMAT "-o PubkeyAuthentication=no 127.0.0.1", port);
    ASSERT_CONTAINS(output, _i ? "denied (publickey)" : "denied (publickey,password");
    pty_free(server);
}

START_TEST(test_reconnect_restores_saved_state)
{
    const int port = find_unused_port();
    const char *output = nullptr;
    struct pty_session *server = start_sshd((enum server_config)_i, port);

    start_ssh_session(port);
    ASSERT_SCREEN_CONTAINS("New game");
    pty_send(session, ENTER ENTER);
    ASSERT_SCREEN_CONTAINS("Pistol");
    pty_send(session, " ");
    ASSERT_SCREEN_CONTAINS("AMMO 15");
    kill(session->pid, SIGKILL);
    while (run_shell(&output, "grep -q '^player.* ammo=15' raykeep/players/ann/games/*/save") != 0)
        pty_run(server, 0.05);

    start_ssh_session(port);
    ASSERT_SCREEN_CONTAINS("AMMO 15");
    quit_and_assert_restored();
    ck_assert_int_ne(access("escaped", F_OK), 0);
    pty_free(server);
}

static struct pty_session *connect_guest(const char *key_path, int port, const char *expected_text)
{
    const char *output = nullptr;
    run_shell(&output, "test -f %s || ssh-keygen -qt ed25519 -N '' -f %s", key_path, key_path);
    char *command = format_string("exec ssh -F /dev/null -i %s -o IdentitiesOnly=yes -o "
                                  "BatchMode=yes -o StrictHostKeyChecking=no "
                                  "-o UserKnownHostsFile=/dev/null -p %d -Ct 127.0.0.1",
                                  key_path, port);
    struct pty_session *guest = pty_start(command, (struct terminal_model){});
    free(command);
    ck_assert(pty_wait_for_text(guest, expected_text));
    return guest;
}

static void send_keys_and_expect(struct pty_session *guest, const char *keys,
                                 const char *expected_text)
{
    pty_send(guest, keys);
    ck_assert(pty_wait_for_text(guest, expected_text));
}

START_TEST(test_public_guests_register_join_reconnect_and_spectate)
{
    const int port = find_unused_port();
    struct pty_session *server = start_sshd(SERVER_CONFIG_PUBLIC, port);
    write_file("duel.map", DUEL_MAP);
    start_command("exec $RAYKEEP --deathmatch --bots 0 --player host duel.map",
                  (struct terminal_model){});
    ASSERT_SCREEN_CONTAINS("AMMO");
    struct pty_session *ann = connect_guest("ann", port, "Choose a name");
    struct pty_session *bob = connect_guest("bob", port, "Choose a name");
    send_keys_and_expect(ann, "Ann" ENTER, "New game");
    send_keys_and_expect(bob, "ann" ENTER, "That name is taken");
    send_keys_and_expect(bob, "\177\177\177Bob" ENTER, "New game");
    send_keys_and_expect(ann, DOWN DOWN DOWN ENTER, "1: host");
    send_keys_and_expect(ann, ENTER, "FRAGS 0");
    quit_and_assert_restored();
    send_keys_and_expect(bob, DOWN DOWN DOWN ENTER, "1: Ann");
    send_keys_and_expect(bob, ENTER, "FRAGS 0");
    fire_until_text_appears(ann, "FRAGS 1 (+1)", bob);

    pty_free(bob); // kills the ssh client
    bob = connect_guest("bob", port, "FRAGS 0 (-1)");
    struct pty_session *cat = connect_guest("cat", port, "Choose a name");
    send_keys_and_expect(cat, ESCAPE, "New game");
    send_keys_and_expect(cat, DOWN DOWN DOWN ENTER, "2: ");
    send_keys_and_expect(cat, "v", "Watching");
    struct pty_session *const sessions[] = {cat, bob, ann, server};
    for (int i = 0; i < COUNT_OF(sessions); i++)
        pty_free(sessions[i]);
}

PTY_TEST_SUITE(ssh, "/usr/sbin/sshd")
{
    tcase_add_loop_test(tests, test_documented_sshd_configs_deny_shell_and_forwarding, 0, 2);
    tcase_add_loop_test(tests, test_reconnect_restores_saved_state, 0, 2);
    tcase_add_test(tests, test_public_guests_register_join_reconnect_and_spectate);
}
