// Selects a match from the options, a menu or a save, and connects to its server.
#pragma once

#include "cli/game_setup.h"
#include "net/client.h"

// Returns the IDs and the generated name of a kiosk guest. `player_name` is from --player and may
// be empty. `public_key` is the guest's SSH key and may be nullptr.
struct guest_identity identify_guest(const char *player_name, const char *public_key);

#define MATCH_TOO_LARGE_MESSAGE "the maps of a match are limited to 4194304 tiles in total"

// Returns true if the maps of `setup->campaign` have at most MAX_MATCH_TILES tiles in total.
bool is_within_match_size_limit(const struct game_setup *setup);

// Sets `setup` to join `match_name`, or to start it from `setup->campaign` if it is not running.
// Bots fill a new match up to `min_players`.
void select_named_match(struct game_setup *setup, const char *match_name, int min_players);

// Applies --deathmatch, --coop or --spectate to `setup`. Prints an error and returns false if the
// match cannot be joined or started.
[[nodiscard]] bool select_requested_match(struct game_setup *setup, const struct options *options,
                                          struct lobby *lobby);

// If the player has a slot in a running match, frees `setup->campaign`, selects that match and
// returns true.
bool select_match_to_rejoin(struct game_setup *setup, const struct options *options,
                            struct lobby *lobby);

// Selects the match that is running `setup->campaign`, or else an unused name for a new match. A
// new campaign is assigned a match ID and, if it is hidden, a join code as its name.
void select_match_for_campaign(struct game_setup *setup, struct lobby *lobby);

// Connects to `setup->match_name`, and frees `setup->campaign` in every case. Returns a client that
// the caller closes and frees, or nullptr with the cause in `error_message`.
[[nodiscard]] struct client *connect_to_match(struct game_setup *setup,
                                              const struct options *options, struct lobby *lobby,
                                              char error_message[MESSAGE_SIZE]);
