// Maps the SSH public keys of guests to player names. An account is the directory players/NAME,
// which contains the key file.
#pragma once

#include "game/world.h"
#include "storage/storage.h"

#define PLAYER_NAME_SYNTAX                                                                         \
    "1 to 24 ASCII letters, digits, '_', '.' and '-' that does not start with '.' or '-'"

// Returns whether `name` satisfies PLAYER_NAME_SYNTAX, which makes it safe as a directory name and
// as a token in the score table.
bool is_player_name(struct span name);

// Returns the public key that sshd authenticated, read from the file $SSH_USER_AUTH, or nullptr.
// The caller frees it.
[[nodiscard]] char *read_guest_key(void);

// If `key` has an account, writes its name to `name`, sets `storage->player_directory` and returns
// true. Restores a damaged key file from its backup, and reports that in `storage->error_message`.
bool log_in_guest(struct storage *storage, const char *key, char name[MAX_PLAYER_NAME_LENGTH + 1]);

// Creates the account `requested_name` unless `key` already has one, and then logs in as
// log_in_guest() does. Returns nullptr, or an error message that the caller must not free.
const char *claim_guest_name(struct storage *storage, const char *key, const char *requested_name,
                             char name[MAX_PLAYER_NAME_LENGTH + 1]);

// Prints a warning with recovery instructions for each account whose key file is damaged.
void report_damaged_keys(const struct storage *storage);
