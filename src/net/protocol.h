// The messages between a match server and its clients. Both are one build on one machine, and
// messages are never stored. Only the first two types and the version token that starts a hello
// message must stay compatible between releases.
#pragma once

#include "campaign/snapshot.h"
#include "net/message_socket.h"

// Increment this whenever the messages or the game rules change.
#define PROTOCOL_VERSION "4"

enum message_type : uint8_t {
    MESSAGE_HELLO,          // client to server: the first message
    MESSAGE_DISCONNECT,     // both directions; the server's payload is the reason
    MESSAGE_CHAT,           // both directions
    MESSAGE_COMMAND,        // client to server: once per tick
    MESSAGE_RESYNC_REQUEST, // client to server: after a checksum mismatch
    MESSAGE_MAPS,           // server to client, as are all the following types
    MESSAGE_SLOT,           // the slot index assigned to this client
    MESSAGE_SNAPSHOT,
    MESSAGE_MEMBER, // a slot that is reassigned at the next tick
    MESSAGE_TICK,
    MESSAGE_ROSTER, // the connected clients, whenever they change
};

constexpr int MAX_CHAT_LENGTH = 120;
constexpr int MAX_CLIENT_MESSAGE_SIZE = 1024;
constexpr int MAX_SERVER_MESSAGE_SIZE = 64 << 20;
constexpr int MAX_MATCH_TILES = 2048 * 2048; // the total for all maps of a match

constexpr int MAX_CLIENTS = 64;
constexpr int MAX_SPECTATORS = 24;

struct hello_message {
    char name[MAX_PLAYER_NAME_LENGTH + 1];
    bool is_spectator;
    bool takes_over_slot; // even if another client is still connected to the user's slot
    uint64_t user_id;     // determines slot ownership; `name` never does
    uint64_t mute_id;     // shared by all connections that are known to be one user's
    uint64_t player_id;   // the previous player ID of a reconnecting client; otherwise 0
};

struct chat_message {
    char name[MAX_PLAYER_NAME_LENGTH + 1]; // empty for a message from the server itself
    int slot;                              // NO_INDEX for a spectator
    char text[MAX_CHAT_LENGTH + 1];
    uint64_t mute_id;
};

struct roster_entry {
    char name[MAX_PLAYER_NAME_LENGTH + 1];
    bool is_spectator;
    uint64_t mute_id;
};

struct roster {
    struct roster_entry entries[MAX_CLIENTS];
    int count;
};

// Writes the spectators' names, separated by ", ".
constexpr int SPECTATOR_LIST_SIZE = MAX_SPECTATORS * (MAX_PLAYER_NAME_LENGTH + 2);
void format_spectator_list(const struct roster *roster, char buffer[SPECTATOR_LIST_SIZE]);

// Each send_ function queues a message without flushing. Each parse_ function returns false if
// `payload` is invalid.
void send_hello(struct message_socket *connection, const struct hello_message *hello);
bool has_current_protocol_version(struct span payload);
bool parse_hello(struct span payload, struct hello_message *hello);

void send_chat(struct message_socket *connection, const struct chat_message *chat);
bool parse_chat(struct span payload, struct chat_message *chat);

void send_roster(struct message_socket *connection, const struct roster *roster);
bool parse_roster(struct span payload, struct roster *roster);

void send_command(struct message_socket *connection, const struct command *command);
bool parse_command(struct span payload, struct command *command);

void send_slot(struct message_socket *connection, int slot);
bool parse_slot(struct span payload, int *slot);

// Queues a MESSAGE_MEMBER for each reassigned slot of `input`, and then a MESSAGE_TICK with the
// commands. `checksum` is that of the campaign after the tick, or 0 for none.
void send_tick_input(struct message_socket *connection, const struct tick_input *input,
                     uint64_t checksum);
bool parse_member(struct span payload, int slot_count, struct tick_input *input);
bool parse_tick(struct span payload, struct tick_input *input, uint64_t *checksum);
