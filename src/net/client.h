// The match client. It replicates the campaign from the server's messages. If the server exits or
// stops responding, a client starts a replacement from its replica.
#pragma once

#include "net/lobby.h"
#include "net/protocol.h"

struct client {
    struct lobby *lobby;
    struct message_socket connection;
    char *serialized_maps;               // from the last MESSAGE_MAPS
    struct campaign *campaign;           // nullptr until the first snapshot
    double last_poll_time, idle_seconds; // `idle_seconds` is the time without server input
    int slot;                            // NO_INDEX for a spectator
    struct tick_input pending_input;     // accumulated for the next tick
    struct chat_message last_chat;       // valid after CLIENT_EVENT_CHAT
    struct hello_message hello;
    struct roster roster;
    struct server_address server_address; // the peer of `connection`
    bool is_synchronized;                 // false while waiting for a snapshot
    char disconnect_reason[MESSAGE_SIZE]; // empty until the client is disconnected
};

enum client_event {
    CLIENT_EVENT_NONE,
    CLIENT_EVENT_TICK,
    CLIENT_EVENT_SNAPSHOT,
    CLIENT_EVENT_CHAT,
    CLIENT_EVENT_ROSTER,
    CLIENT_EVENT_DISCONNECTED
};

// Joins the match `match_name`. If it has no server and `initial_campaign` is not nullptr, starts
// one from a copy of that campaign. Returns false and sets `client->disconnect_reason` on failure,
// or after a 10 s timeout. The caller must call client_close() in either case.
[[nodiscard]] bool client_connect(struct client *client, struct lobby *lobby,
                                  const char *match_name, struct hello_message hello,
                                  struct campaign *initial_campaign);

// Closes the connection and frees the replica. Unless `should_release_slot` is true, the server
// reserves the client's slot for SLOT_RESERVATION_TICKS.
void client_close(struct client *client, bool should_release_slot);

// Reads from the server without blocking, and reconnects if necessary. `now` is the monotonic time.
void client_receive(struct client *client, double now);

// Handles buffered messages until one produces an event, and returns that event. Call it after
// client_receive() until it returns CLIENT_EVENT_NONE or CLIENT_EVENT_DISCONNECTED.
enum client_event client_process_next_event(struct client *client);

// These discard the message if the server has stopped reading.
void client_send_command(struct client *client, const struct command *command);
void client_send_chat(struct client *client, const char *text);
