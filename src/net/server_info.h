// The description of a match that its server publishes in the lobby.
#pragma once

#include <sys/types.h>

#include "net/protocol.h"

constexpr int MAX_SERVER_TITLE_LENGTH = 40;

struct server_info {
    struct match_config match_config;
    bool is_other_version; // the protocol version differs, so only the match name is set
    enum game_mode mode;
    char title[MAX_SERVER_TITLE_LENGTH + 1];

    // For each human player, followed by a space: the name, and a hexadecimal hash of the user ID
    // and account that own the slot.
    char player_names[MAX_PLAYERS * (MAX_PLAYER_NAME_LENGTH + 1) + 1];
    char owner_hashes[MAX_PLAYERS * 17 + 1];

    char spectator_names[SPECTATOR_LIST_SIZE];
    int human_count, bot_count;
};

// Overwrites the start of the info file `descriptor`. Write errors are ignored.
void server_info_write(int descriptor, const struct campaign *campaign,
                       const struct roster *roster);

// Parses the info file `descriptor` into `*info`. Returns false if it is empty or invalid.
[[nodiscard]] bool server_info_read(int descriptor, struct span match_name,
                                    struct server_info *info);

// Returns whether `user_id`, connecting from `account`, owns a slot in the match.
bool server_info_has_user(const struct server_info *info, uint64_t user_id, int account);

// Returns the positive ID that represents the Unix user `uid` in `struct member`.
int get_account_id(uid_t uid);
