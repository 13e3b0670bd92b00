#include "support/server_fixture.h"

#include <signal.h>
#include <sys/socket.h>

#include "base/random.h"
#include "support/suites.h"

struct server test_server;
struct client test_clients[3];
int received_chat_count;

static void process_client_events(struct client *client)
{
    message_socket_receive(&client->connection);
    for (enum client_event event;
         (event = client_process_next_event(client)) != CLIENT_EVENT_NONE &&
         event != CLIENT_EVENT_DISCONNECTED;)
        received_chat_count += event == CLIENT_EVENT_CHAT && client == test_clients;
}

int connect_test_socket(int account)
{
    int descriptors[2];
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM, 0, descriptors) == 0);
    server_add_client(&test_server, descriptors[0], account);
    return descriptors[1];
}

void run_server_ticks(int tick_count, int active_client_count)
{
    for (int tick = 0; tick < tick_count; tick++) {
        for (int i = 0; i < active_client_count; i++)
            client_send_command(&test_clients[i], &(struct command){.forward = FULL_SPEED_PERCENT,
                                                                    .turn = TURN_UNITS_PER_DEGREE,
                                                                    .should_fire = true});
        server_tick(&test_server);
        for (int i = 0; i < active_client_count; i++)
            process_client_events(&test_clients[i]);
    }
}

void join_test_client(struct client *client, struct hello_message hello, int account)
{
    *client = (struct client){
        .connection = message_socket_open(connect_test_socket(account), MAX_SERVER_MESSAGE_SIZE)};
    hello.user_id = hello.user_id ? hello.user_id : hash_string_to_id(hello.name);
    hello.mute_id = hello.user_id;
    send_hello(&client->connection, &hello);
    message_socket_flush(&client->connection);
    run_server_ticks(1, client == test_clients ? 0 : 1);
    process_client_events(client);
}

const struct world *start_test_server(enum game_mode mode)
{
    signal(SIGPIPE, SIG_IGN);
    struct campaign *campaign =
        campaign_create_builtin(CAMPAIGN_EPISODE, (struct rules){.mode = mode}, 1);
    campaign->match_config = (struct match_config){.id = 1, .name = "test", .min_players = 4};
    server_init(&test_server, campaign);
    join_test_client(&test_clients[0], (struct hello_message){.name = "ann"}, 1);
    return &campaign->world;
}

void assert_client_synchronized(const struct client *client)
{
    ck_assert_str_eq(client->disconnect_reason, "");
    ck_assert(snapshot_compute_checksum(client->campaign) ==
              snapshot_compute_checksum(test_server.match.campaign));
}
