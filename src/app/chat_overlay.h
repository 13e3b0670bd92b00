// The chat messages that are on the screen, and the list of muted users.
#pragma once

#include "net/lobby.h"
#include "net/protocol.h"
#include "render/hud/hud.h"

constexpr int MAX_CHAT_LINES = 5;
constexpr int MAX_KNOWN_USERS = 4 * MAX_CLIENTS;

// A name that has appeared in a roster. A mute applies to every name with the same `mute_id`.
struct known_user {
    struct roster_entry entry;
    bool is_muted;
};

// A zeroed struct is an empty overlay.
struct chat_overlay {
    struct chat_message messages[MAX_CHAT_LINES]; // the oldest first
    double expiry_times[MAX_CHAT_LINES];
    int message_count;
    bool is_all_muted;
    struct known_user users[MAX_KNOWN_USERS]; // the most recently seen last
    int user_count;
};

// Records the users in `roster`, so that "/mute NAME" can find them even after they disconnect.
void chat_overlay_add_users(struct chat_overlay *chat_overlay, const struct roster *roster);

// Shows a copy of `message` unless its sender is muted. A message with no name is never muted.
void chat_overlay_add_message(struct chat_overlay *chat_overlay, const struct chat_message *message,
                              double now);

void chat_overlay_clear_messages(struct chat_overlay *chat_overlay);

// Executes `line` and returns true if it is a command, such as "/mute NAME", and not text to send.
bool chat_overlay_handle_command(struct chat_overlay *chat_overlay, const char *line, double now);

// Adds a message for each public match that has a human player in `current_matches` and had none in
// `previous_matches`. Returns true if there is such a match.
bool chat_overlay_announce_matches(struct chat_overlay *chat_overlay,
                                   const struct server_list *previous_matches,
                                   const struct server_list *current_matches, double now);

// Returns true if any message was removed.
bool chat_overlay_expire_messages(struct chat_overlay *chat_overlay, double now);

// Fills `chat_lines` with pointers into `chat_overlay`, and returns the number of lines.
int chat_overlay_get_lines(const struct chat_overlay *chat_overlay,
                           struct chat_line chat_lines[MAX_CHAT_LINES]);
