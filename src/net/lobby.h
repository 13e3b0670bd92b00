// Match discovery. The lobby is a directory with a socket and an info file for each server, named
// MATCH.RANDOM.socket and MATCH.RANDOM.card. The info file is a lease that contains a server_info.
// No file name is reused, so a stale file that cannot be removed never blocks a match name.
#pragma once

#include "base/diagnostics.h"
#include "net/server_info.h"

struct lobby {
    char *directory; // nullptr if neither XDG_STATE_HOME nor HOME is set
    bool is_private; // restricted to this Unix account
    char error_message[MESSAGE_SIZE];
};

struct server_list {
    struct server_info *items; // sorted by `human_count`, descending
    int count;
};

// Copies `directory`. If it is nullptr, selects the private lobby in the account's state directory.
void lobby_init(struct lobby *lobby, const char *directory);
void lobby_free(struct lobby *lobby);

// Returns false and sets `lobby->error_message` if the directory cannot be created or accessed.
[[nodiscard]] bool lobby_create_directory(struct lobby *lobby);

// Serializes the creation of servers and guest leases. Returns a descriptor for lobby_unlock(). If
// a suspended process holds the lock, returns -1 after a timeout, and the caller proceeds without
// it.
[[nodiscard]] int lobby_lock(const struct lobby *lobby);
void lobby_unlock(int descriptor);

// Returns the live servers, and unlinks the files of dead ones. The caller releases the list with
// server_list_free().
[[nodiscard]] struct server_list lobby_list_servers(struct lobby *lobby);
void server_list_free(struct server_list *servers);

bool is_match_name(struct span name);

// Writes `input` to `name` in lower case, truncated to MAX_MATCH_NAME_LENGTH.
void normalize_match_name(struct span input, char name[MAX_MATCH_NAME_LENGTH + 1]);

// The name of one server's socket and info file, without the extension.
struct server_address {
    char stem[MAX_MATCH_NAME_LENGTH + 18]; // empty for no server
};

// Returns the address of the live server of `match_name`, or an empty address.
struct server_address lobby_find_server(struct lobby *lobby, const char *match_name);

// Returns a connected non-blocking socket, which the caller closes, or -1.
[[nodiscard]] int lobby_connect(struct lobby *lobby, const struct server_address *address);

// Revokes the server's lease and unlinks its files. The server exits at its next tick.
void lobby_revoke_server(const struct lobby *lobby, const struct server_address *address);

struct server_endpoint {
    struct server_address address;
    int info_descriptor, listener_descriptor; // descriptors
};

// Creates the listening socket and the info file. The caller must hold the lobby lock. Returns
// false and sets `lobby->error_message` on failure.
[[nodiscard]] bool lobby_create_endpoint(struct lobby *lobby, const char *match_name,
                                         struct server_endpoint *endpoint);
bool lobby_has_endpoint_files(const struct lobby *lobby, const struct server_endpoint *endpoint);
void lobby_remove_files(const struct lobby *lobby, const struct server_address *address);
