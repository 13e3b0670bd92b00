// Tests how a client handles checksum mismatches and unusable servers.
#include "support/server_fixture.h"
#include "support/suites.h"

START_TEST(test_client_resyncs_after_checksum_mismatch)
{
    start_test_server(MODE_DEATHMATCH);
    test_clients[0].campaign->world.random_state++;
    run_server_ticks(2 * TICK_RATE + 2, 1);
    assert_client_synchronized(&test_clients[0]);
}

START_TEST(test_version_mismatch_and_invalid_server_message_set_disconnect_reason)
{
    start_test_server(MODE_DEATHMATCH);
    test_clients[1] = (struct client){
        .connection = message_socket_open(connect_test_socket(1), MAX_SERVER_MESSAGE_SIZE)};
    message_socket_send(&test_clients[1].connection, MESSAGE_HELLO,
                        make_span("999 name=bob colour=red"));
    message_socket_flush(&test_clients[1].connection);
    message_socket_send(&test_server.clients[0].connection, MESSAGE_SLOT + _i,
                        make_span("17 invalid"));
    run_server_ticks(1, 2);
    ASSERT_CONTAINS(test_clients[1].disconnect_reason, "another version");
    ASSERT_CONTAINS(test_clients[0].disconnect_reason, "invalid message");
}

START_TEST(test_client_leaves_server_of_another_match)
{
    start_test_server(MODE_COOP);
    test_clients[0].campaign->match_config.id++;
    run_server_ticks(2 * TICK_RATE + 1, 1);
    ASSERT_CONTAINS(test_clients[0].disconnect_reason, "a new match has the same name");
}

TEST_SUITE(client)
{
    tcase_add_test(tests, test_client_resyncs_after_checksum_mismatch);
    tcase_add_loop_test(
        tests, test_version_mismatch_and_invalid_server_message_set_disconnect_reason, 0, 5);
    tcase_add_test(tests, test_client_leaves_server_of_another_match);
}
