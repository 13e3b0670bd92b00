// The authoritative match server. It validates all client input and never blocks on a client. All
// of its timeouts are counted in ticks; it reads no clock.
#pragma once

#include "campaign/match.h"
#include "net/protocol.h"

constexpr int SLOT_RESERVATION_TICKS = 60 * TICK_RATE;

struct remote_client {
    struct message_socket connection;
    enum {
        CLIENT_AWAITING_HELLO,
        CLIENT_JOINED,
        CLIENT_NEEDS_SNAPSHOT,
        CLIENT_SYNCHRONIZED,
        CLIENT_DISCONNECTING
    } state;
    char name[MAX_PLAYER_NAME_LENGTH + 1];
    int account_id;
    uint64_t mute_id;
    unsigned roster_version;  // the version last sent to this client
    int slot;                 // NO_INDEX for a spectator
    struct command command;   // merged from the commands since the last tick
    size_t max_backlog_bytes; // in bytes; a larger backlog forces a resync
    long last_command_tick, next_chat_tick, next_snapshot_tick;
};

struct server {
    struct match match;
    long tick;
    char *serialized_maps; // the payload of MESSAGE_MAPS
    struct remote_client clients[MAX_CLIENTS];
    int client_count;
    long reservation_end_ticks[MAX_PLAYERS]; // when a disconnected player's slot is freed
    struct roster roster;
    unsigned roster_version;
    unsigned info_version; // incremented when the server_info changes
};

// Takes ownership of `campaign`. The slots of its human players are reserved for
// SLOT_RESERVATION_TICKS.
void server_init(struct server *server, struct campaign *campaign);
void server_free(struct server *server);

// Takes ownership of `descriptor`. `account` is positive, and identifies the peer's Unix user.
void server_add_client(struct server *server, int descriptor, int account);

// Handles the clients' messages, advances the match by one tick, and broadcasts that tick's input.
void server_tick(struct server *server);

// Returns whether a client is connected, a slot is reserved, or the server has only just started.
bool server_is_in_use(const struct server *server);
