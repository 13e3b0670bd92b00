// Tests of several clients on ptys that share one lobby.
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/random.h"
#include "net/lobby.h"
#include "net/server.h"
#include "support/game_driver.h"

static struct pty_session *start_client(const char *arguments, const char *expected_text,
                                        struct terminal_model model)
{
    char *command = format_string("exec $RAYKEEP %s", arguments);
    write_file("duel.map", DUEL_MAP);
    struct pty_session *client = pty_start(command, model);
    free(command);
    ck_assert(pty_wait_for_text(client, expected_text));
    return client;
}

static struct pty_session *join_match(const char *arguments)
{
    return start_client(arguments, "AMMO", (struct terminal_model){});
}

static const char *list_matches(void)
{
    const char *output = nullptr;
    ck_assert_int_eq(run_shell(&output, "$RAYKEEP --matches"), 0);
    return output;
}

static void wait_for_match_list(const char *text, bool is_expected)
{
    for (const double deadline = get_monotonic_time() + 20;
         (strstr(list_matches(), text) != nullptr) != is_expected;)
        ck_assert_msg(get_monotonic_time() < deadline,
                      "timed out waiting for \"%s\" to %s; --matches prints:\n%s", text,
                      is_expected ? "appear" : "disappear", list_matches());
}

static void quit_client(struct pty_session *client)
{
    pty_send(client, CTRL_C);
    ck_assert(pty_wait_for_exit(client) == 0 && pty_is_restored(client));
    pty_free(client);
}

START_TEST(test_deathmatch_relays_chat_ends_at_frag_limit_and_records_stats)
{
    struct pty_session *ann = join_match("--deathmatch --player ann --bots 0 --frags 1 duel.map");
    struct pty_session *bob = join_match("--deathmatch --player bob");
    struct pty_session *spectator = start_client(
        "--spectate", "Watching ann", (struct terminal_model){.columns = 100, .rows = 30});
    ASSERT_CONTAINS(list_matches(), "ann bob");
    pty_send(bob, "t");
    ck_assert(pty_wait_for_text(bob, "Say:"));
    pty_send(bob, "Well met, and good luck \xc2\x9b" ENTER);
    ck_assert(pty_wait_for_text(ann, "bob: Well met, and good luck") &&
              pty_wait_for_text(spectator, "bob: Well met"));
    pty_send(spectator, "t");
    ck_assert(pty_wait_for_text(spectator, "Say:"));
    pty_send(spectator, "/mute bob" ENTER);
    ck_assert(pty_wait_for_text(spectator, "bob is muted") &&
              pty_wait_for_no_text(spectator, "Well met"));
    ASSERT_NOT_CONTAINS(pty_get_screen_text(spectator), "no player has");
    pty_send(spectator, "t");
    ck_assert(pty_wait_for_text(spectator, "Say:"));
    pty_send(spectator, "/mute bbo" ENTER);
    ck_assert(pty_wait_for_text(spectator, "no player has that name"));
    pty_send(bob, ESCAPE); // an open menu does not pause the match
    fire_until_text_appears(ann, "ann wins", bob);
    ck_assert(pty_wait_for_text(spectator, "ann wins"));
    quit_client(ann);
    quit_client(bob);
    quit_client(spectator);
    const char *output = nullptr;
    run_shell(&output, "$RAYKEEP --scores");
    ASSERT_CONTAINS(output,
                    "1       1       1       0  ann\n        0       1       0       1  bob");
    wait_for_match_list("deathmatch", false);
    ck_assert_int_eq(run_shell(&output, "test -z \"$(ls raykeep/lobby-*)\""), 0);
}

START_TEST(test_scores_survive_server_kill_and_client_reconnect)
{
    struct pty_session *ann = join_match("--deathmatch=duel --player ann --bots 0 duel.map");
    struct pty_session *bob = join_match("--deathmatch=duel --player bob");
    fire_until_text_appears(ann, "FRAGS 1 (+1)", bob);
    const pid_t server = find_server_process("duel");
    kill(server, SIGKILL);
    while (find_server_process("duel") <= 0 || find_server_process("duel") == server)
        pty_run(ann, 0.05);
    pty_disconnect(ann);
    ck_assert_int_eq(pty_wait_for_exit(ann), 0);
    pty_free(ann);
    ann = start_client("--resume --player ann", "FRAGS 1 (+1)", (struct terminal_model){});
    fire_until_text_appears(bob, "FRAGS 1 (+0)", ann);
    ck_assert(pty_wait_for_text(ann, "FRAGS 1 (+0)"));
    quit_client(ann);
    quit_client(bob);
}

START_TEST(test_concurrent_clients_join_requested_matches)
{
    struct pty_session *clients[20];
    for (int i = 0; i < COUNT_OF(clients); i++) {
        char command[100];
        snprintf(command, sizeof command,
                 "exec $RAYKEEP --fps 2 --deathmatch=m%d --bots 0 --player p%d-%d", i % 2, i % 2,
                 i);
        clients[i] = pty_start(command, (struct terminal_model){.columns = 40, .rows = 12});
    }
    for (int i = 0; i < COUNT_OF(clients); i++)
        ck_assert(pty_wait_for_text(clients[i], "HP"));
    const char *output = nullptr;
    run_shell(&output, "$RAYKEEP --matches | while read -r name rest; do echo $name $(echo $rest | "
                       "grep -o \"p${name#m}-\" | wc -l); done");
    ck_assert_str_eq(output, "m0 10\nm1 10\n");
    for (int i = 0; i < COUNT_OF(clients); i++)
        quit_client(clients[i]);
}

START_TEST(test_menu_creates_and_joins_public_and_hidden_matches)
{
    start_command("exec $RAYKEEP --player ann", (struct terminal_model){});
    ASSERT_SCREEN_CONTAINS("Play together");
    struct pty_session *bob =
        start_client("--player bob", "Play together", (struct terminal_model){});
    select_menu_item(3, "No match is running");
    select_menu_item(1, "the episode");
    pty_send(session, _i ? UP ENTER DOWN ENTER : ENTER);
    ASSERT_SCREEN_CONTAINS(_i ? "with the code" : "AMMO");
    pty_send(bob, DOWN DOWN DOWN ENTER);
    if (_i) {
        ASSERT_SCREEN_CONTAINS("join with the code");
        char join_code[8];
        snprintf(join_code, sizeof join_code, "%.5s\r",
                 strstr(pty_get_screen_text(session), "the code ") + strlen("the code "));
        ck_assert_str_eq(list_matches(), "");
        pty_send(bob, UP ENTER);
        pty_send(bob, join_code);
    } else {
        ck_assert(pty_wait_for_text(bob, "ann started a match") &&
                  pty_wait_for_text(bob, "Co-op: The Gatehouse"));
        pty_send(bob, ENTER);
    }
    ck_assert(pty_wait_for_text(bob, "AMMO"));
    ASSERT_SCREEN_CONTAINS("bob joins");
    quit_client(bob);
    quit_and_assert_restored();
}

START_TEST(test_coop_game_is_saved_and_resumed)
{
    struct pty_session *ann = join_match("--coop --player ann");
    struct pty_session *bob = join_match("--coop --player bob");
    pty_send(bob, " ");
    ck_assert(pty_wait_for_text(bob, "AMMO 15"));
    pty_send(ann, "1");
    ck_assert(pty_wait_for_text(ann, "Knife"));
    pty_disconnect(bob);
    ck_assert_int_eq(pty_wait_for_exit(bob), 0);
    pty_free(bob);
    quit_client(ann);
    kill(find_server_process("coop"), SIGKILL);
    wait_for_match_list("coop", false);
    ann = start_client("--resume --player ann", "Knife", (struct terminal_model){});
    bob = start_client("--resume --player bob", "AMMO 15", (struct terminal_model){});
    ASSERT_CONTAINS(list_matches(), "ann bob");
    quit_client(ann);
    quit_client(bob);
}

START_TEST(test_named_lobby_is_shared)
{
    const char *output = nullptr;
    ck_assert_int_eq(run_shell(&output, "mkdir -m 777 shared"), 0);
    struct pty_session *ann = join_match("--deathmatch --lobby shared --player ann");
    run_shell(&output, "$RAYKEEP --matches --lobby shared");
    ASSERT_CONTAINS(output, "ann + 3 bots");
    ck_assert_int_eq(run_shell(&output, "$RAYKEEP --coop=deathmatch --lobby shared"), 1);
    ASSERT_CONTAINS(output, "join it with --deathmatch");
    quit_client(ann);
}

START_TEST(test_guest_limit_rejects_login_until_slot_is_released)
{
    struct pty_session *first =
        start_client("--kiosk --guests 1", "New game", (struct terminal_model){});
    const char *output = nullptr;
    ck_assert_int_eq(run_shell(&output, "$RAYKEEP --kiosk --guests 1"), 1);
    ASSERT_CONTAINS(output, "the guest limit (1) is reached");
    quit_client(first);
    quit_client(start_client("--kiosk --guests 1", "New game", (struct terminal_model){}));
}

// The server runs in the test process, so that `lag_ticks` can be read. The unit tests cover its
// effect on hit detection.
START_TEST(test_commands_report_lag_ticks_on_high_latency_link)
{
    static struct server server;
    struct lobby lobby;
    struct server_endpoint endpoint;
    lobby_init(&lobby, nullptr);
    ck_assert(lobby_create_directory(&lobby) && lobby_create_endpoint(&lobby, "far", &endpoint));
    struct campaign *campaign =
        create_test_campaign_with_rules(DUEL_MAP, (struct rules){.mode = MODE_DEATHMATCH}, 1);
    campaign->match_config = (struct match_config){.id = 1, .name = "far", .min_players = 2};
    server_init(&server, campaign);
    start_command("exec $RAYKEEP --deathmatch=far", (struct terminal_model){.rtt_seconds = 0.15});
    for (int tick = 0; tick < 2 * TICK_RATE; tick += server.client_count) {
        const int descriptor = accept(endpoint.listener_descriptor, nullptr, nullptr);
        if (descriptor >= 0)
            server_add_client(&server, descriptor, 1);
        pty_send(session, tick % 2 ? LEFT : "");
        pty_run(session, 1.0 / TICK_RATE);
        server_tick(&server);
        ck_assert_int_lt(session->exit_status, 0);
    }
    ASSERT_IN_RANGE(server.clients[0].command.lag_ticks, 0.15 * TICK_RATE, MAX_LAG_TICKS);
    quit_and_assert_restored();
    server_free(&server);
    lobby_free(&lobby);
}

START_TEST(test_player_option_reserves_name_at_first_login)
{
    quit_client(start_client("--kiosk --player ann", "New game", (struct terminal_model){}));
    write_file("auth", "publickey ssh-ed25519 AAAA\n");
    setenv("SSH_USER_AUTH", "auth", 1);
    start_command("exec $RAYKEEP --kiosk", (struct terminal_model){});
    ASSERT_SCREEN_CONTAINS("Choose a name");
    pty_send(session, "Ann" ENTER);
    ASSERT_SCREEN_CONTAINS("That name is taken");
    quit_and_assert_restored();
}

START_TEST(test_hangup_keeps_slot_with_other_signals_pending)
{
    static const int signals[] = {SIGSTOP, SIGWINCH, SIGHUP, SIGCONT};
    struct pty_session *bob = join_match("--deathmatch --player bob --bots 0");
    start_game("--deathmatch --player ann", (struct terminal_model){});
    for (int i = 0; i < COUNT_OF(signals); i++)
        kill(session->pid, signals[i]);
    ck_assert_int_eq(pty_wait_for_exit(session), 0);
    start_game("--resume --player ann", (struct terminal_model){});
    quit_and_assert_restored();
    quit_client(bob);
}

START_TEST(test_joining_with_different_options_shows_notice)
{
    static const char *const options[] = {"duel.map", "forge", "--frags 3 duel.map"};
    char arguments[80];
    snprintf(arguments, sizeof arguments, "--deathmatch --player bob %s", options[_i]);
    struct pty_session *ann = join_match("--deathmatch --player ann --bots 0 duel.map");
    struct pty_session *bob = join_match(arguments);
    ck_assert((pty_count_received(bob, 0, "begun,") > 0) == (_i > 0));
    ck_assert_int_eq(pty_count_received(ann, 0, "begun,"), 0);
    quit_client(bob);
    quit_client(ann);
}

START_TEST(test_resume_matches_only_same_user_and_account)
{
    struct pty_session *ann = join_match("--deathmatch --player ann --bots 0 duel.map");
    wait_for_match_list("ann", true);
    struct lobby lobby;
    lobby_init(&lobby, nullptr);
    struct server_list servers = lobby_list_servers(&lobby);
    ck_assert_int_eq(servers.count, 1);
    ck_assert(
        server_info_has_user(servers.items, hash_string_to_id("ann"), get_account_id(geteuid())));
    ck_assert(!server_info_has_user(servers.items, hash_string_to_id("ann"),
                                    get_account_id(geteuid() + 1)));
    ck_assert(
        !server_info_has_user(servers.items, hash_string_to_id("bob"), get_account_id(geteuid())));
    server_list_free(&servers);
    lobby_free(&lobby);
    quit_client(ann);
}

static void send_chat_line(struct pty_session *sender, const char *line)
{
    pty_run(sender, 0.2); // keys are ignored briefly after a line that looks like a paste
    pty_send(sender, "t");
    ck_assert(pty_wait_for_text(sender, "Say:"));
    pty_send(sender, line);
    pty_send(sender, ENTER);
    ck_assert(pty_wait_for_no_text(sender, "Say:"));
}

// `_i` selects a second connection of a named player, or a new connection of a keyless guest.
START_TEST(test_mute_survives_new_connection)
{
    const char *arguments = _i ? "--deathmatch --kiosk" : "--deathmatch --player eve";
    setenv("SSH_CONNECTION", "192.0.2.1 50000 192.0.2.2 22", 1);
    struct pty_session *ann = join_match("--deathmatch --player ann --bots 0 duel.map");
    struct pty_session *first = join_match(arguments);
    char command[40];
    snprintf(command, sizeof command, "/mute %.*s", _i ? 13 : 3,
             strstr(list_matches(), "ann ") + 4);
    send_chat_line(ann, command);
    ck_assert(pty_wait_for_text(ann, "is muted"));
    setenv("SSH_CONNECTION", "192.0.2.1 50001 192.0.2.2 22", 1);
    struct pty_session *second = join_match(arguments);
    send_chat_line(second, "spam");
    ck_assert(pty_wait_for_text(second, ": spam"));
    send_chat_line(ann, "marker");
    ck_assert(pty_wait_for_text(ann, "ann: marker"));
    ASSERT_NOT_CONTAINS(pty_get_screen_text(ann), "spam");
    quit_client(second);
    quit_client(first);
    quit_client(ann);
}

START_TEST(test_private_lobby_ignores_tmpdir_and_allows_long_path)
{
    const char *output = nullptr;
    ck_assert_int_eq(run_shell(&output, "mkdir -m 755 raykeep-$(id -u)"), 0);
    char *state_directory = format_string("%s/%0150d", getenv("TMPDIR"), 0);
    setenv("XDG_STATE_HOME", state_directory, 1);
    free(state_directory);
    struct pty_session *ann = join_match("--kiosk --guests 3 --deathmatch --player ann");
    ASSERT_CONTAINS(list_matches(), "ann");
    quit_client(ann);
}

START_TEST(test_server_republishes_deleted_lobby_files)
{
    const char *output = nullptr;
    struct pty_session *ann = join_match("--deathmatch --player ann --bots 0 duel.map");
    ck_assert_int_eq(run_shell(&output, "rm -r raykeep/lobby-*"), 0);
    wait_for_match_list("ann", true);
    struct pty_session *bob = join_match("--deathmatch --player bob");
    ASSERT_CONTAINS(list_matches(), "ann bob");
    quit_client(bob);
    quit_client(ann);
}

// Directories cannot be unlinked, so they simulate another account's files in a sticky directory.
START_TEST(test_unremovable_stale_files_do_not_block_match_name)
{
    const char *output = nullptr;
    ck_assert_int_eq(run_shell(&output,
                               "mkdir -m 1777 shared; cd shared; mkdir duel.card duel.socket "
                               "duel.0.card duel.0.socket"),
                     0);
    quit_client(join_match("--deathmatch=duel --lobby shared --player ann"));
}

static void wait_for_process_exit(pid_t pid)
{
    const char *output = nullptr;
    for (const double deadline = get_monotonic_time() + 20;
         run_shell(&output, "test -e /proc/%ld/fd/0", (long)pid) == 0;)
        ck_assert_double_lt(get_monotonic_time(), deadline);
}

// `_i` selects whether a client with a copy of the match is still connected.
START_TEST(test_stopped_server_is_replaced_and_exits_on_wake)
{
    struct pty_session *ann = join_match("--deathmatch=duel --player ann --bots 0 duel.map");
    struct pty_session *bob = join_match("--deathmatch=duel --player bob");
    fire_until_text_appears(ann, "FRAGS 1 (+1)", bob);
    const pid_t server = find_server_process("duel");
    kill(server, SIGSTOP);
    pty_free(ann);
    if (!_i)
        pty_free(bob);
    ann = start_client("--kiosk --resume --player ann", _i ? "FRAGS 1 (+1)" : "New game",
                       (struct terminal_model){});
    kill(server, SIGCONT);
    wait_for_process_exit(server);
    ck_assert((strstr(list_matches(), "ann bob") != nullptr) == _i);
    quit_client(ann);
    if (_i)
        quit_client(bob);
}

static struct pty_session *log_in_with_key(const char *key, const char *expected_text)
{
    char *line = format_string("publickey ssh-ed25519 %s\n", key);
    write_file(key, line);
    free(line);
    setenv("SSH_USER_AUTH", key, 1);
    return start_client("--kiosk --guests 3", expected_text, (struct terminal_model){});
}

static void type_name(struct pty_session *guest, const char *name, const char *expected_text)
{
    pty_send(guest, name);
    pty_send(guest, ENTER);
    ck_assert(pty_wait_for_text(guest, expected_text));
}

START_TEST(test_newest_connection_of_key_replaces_oldest)
{
    struct pty_session *connections[3];
    for (int i = 0; i < COUNT_OF(connections); i++)
        connections[i] = log_in_with_key("AAAA", "Choose a name");
    ck_assert_int_eq(pty_wait_for_exit(connections[0]), 0);
    ck_assert_int_eq(pty_count_received(connections[0], 0, "replaced by a newer one"), 1);
    pty_free(connections[0]);
    quit_client(log_in_with_key("BBBB", "Choose a name"));
    quit_client(connections[1]);
    quit_client(connections[2]);
}

START_TEST(test_concurrent_logins_of_one_key_share_one_account)
{
    struct pty_session *first = log_in_with_key("AAAA", "Choose a name");
    struct pty_session *second = log_in_with_key("AAAA", "Choose a name");
    type_name(first, "ann", "New game");
    type_name(second, "bob", "already has the name ann");
    const char *output = nullptr;
    run_shell(&output, "ls -A raykeep/players");
    ck_assert_str_eq(output, "ann\n");
    quit_client(first);
    quit_client(second);
}

// `_i` selects whether the backup of the key file is missing, as it is in an account of 2.0.
START_TEST(test_truncated_key_file_is_reported_and_recoverable)
{
    const char *output = nullptr;
    struct pty_session *guest = log_in_with_key("AAAA", "Choose a name");
    type_name(guest, "ann", "New game");
    quit_client(guest);
    run_shell(&output, "cd raykeep/players/ann; truncate -s 20 key; %s", _i ? "rm key.2" : "");
    run_shell(&output, "$RAYKEEP --scores");
    ASSERT_CONTAINS(output, "players/ann/key is damaged");
    guest = log_in_with_key("AAAA", _i ? "Choose a name" : "has been restored");
    if (_i) {
        type_name(guest, "ann", "key file is damaged");
        ck_assert_int_eq(run_shell(&output, "cd raykeep/players/ann; mv key.request-* key"), 0);
    }
    quit_client(guest);
    quit_client(log_in_with_key("AAAA", "New game"));
    run_shell(&output, "$RAYKEEP --scores");
    ASSERT_NOT_CONTAINS(output, "damaged");
}

PTY_TEST_SUITE(multiplayer, nullptr)
{
    tcase_add_loop_test(tests, test_mute_survives_new_connection, 0, 2);
    tcase_add_test(tests, test_private_lobby_ignores_tmpdir_and_allows_long_path);
    tcase_add_test(tests, test_server_republishes_deleted_lobby_files);
    tcase_add_test(tests, test_unremovable_stale_files_do_not_block_match_name);
    tcase_add_loop_test(tests, test_stopped_server_is_replaced_and_exits_on_wake, 0, 2);
    tcase_add_test(tests, test_newest_connection_of_key_replaces_oldest);
    tcase_add_test(tests, test_concurrent_logins_of_one_key_share_one_account);
    tcase_add_loop_test(tests, test_truncated_key_file_is_reported_and_recoverable, 0, 2);
    tcase_add_test(tests, test_deathmatch_relays_chat_ends_at_frag_limit_and_records_stats);
    tcase_add_test(tests, test_scores_survive_server_kill_and_client_reconnect);
    tcase_add_test(tests, test_concurrent_clients_join_requested_matches);
    tcase_add_loop_test(tests, test_menu_creates_and_joins_public_and_hidden_matches, 0, 2);
    tcase_add_test(tests, test_coop_game_is_saved_and_resumed);
    tcase_add_test(tests, test_named_lobby_is_shared);
    tcase_add_test(tests, test_guest_limit_rejects_login_until_slot_is_released);
    tcase_add_test(tests, test_commands_report_lag_ticks_on_high_latency_link);
    tcase_add_test(tests, test_player_option_reserves_name_at_first_login);
    tcase_add_test(tests, test_hangup_keeps_slot_with_other_signals_pending);
    tcase_add_loop_test(tests, test_joining_with_different_options_shows_notice, 0, 3);
    tcase_add_test(tests, test_resume_matches_only_same_user_and_account);
}
