// A server and its clients in one process, connected by socket pairs and ticked without a clock.
#pragma once

#include "net/client.h"
#include "net/server.h"

extern struct server test_server;
extern struct client test_clients[3];
extern int received_chat_count; // by `test_clients[0]`

// Starts `test_server` in `mode`, joins `test_clients[0]` as "ann", and returns the server's world.
const struct world *start_test_server(enum game_mode mode);

// Adds one end of a socket pair to `test_server` as `account`, and returns the other end.
int connect_test_socket(int account);

// Sends `hello` from `client`, and runs one tick. A `user_id` of 0 is derived from the name.
void join_test_client(struct client *client, struct hello_message hello, int account);

// Only the first `active_client_count` clients send commands and read messages.
void run_server_ticks(int tick_count, int active_client_count);

// Asserts that `client` is connected and that its checksum equals the server's.
void assert_client_synchronized(const struct client *client);
