// Creates a campaign from the options or from a save.
#pragma once

#include "campaign/match.h"
#include "cli/options.h"
#include "storage/saves.h"

// Describes the game to start. If `match_name` is not empty, the player joins that match, and
// `campaign` is used only to start its server if none is running.
struct game_setup {
    struct campaign *campaign; // owned; may be nullptr
    struct save_handle save;   // zero if the game has not been saved yet
    char match_name[MAX_MATCH_NAME_LENGTH + 1];
    bool is_spectator, takes_over_slot;
};

// Returns --seed if it was given. The default is 0 for non-interactive commands, so that they are
// reproducible, and is otherwise derived from the time and the process ID.
uint64_t get_seed(const struct options *options);

// Returns a new campaign of the built-in or generated levels for `type`. The caller frees it.
[[nodiscard]] struct campaign *create_builtin_campaign(const struct options *options,
                                                       enum campaign_type type,
                                                       enum game_mode mode);

// Returns a new campaign that starts at `level_index` and owns `pack`. The caller frees it.
[[nodiscard]] struct campaign *create_pack_campaign(const struct options *options,
                                                    enum game_mode mode, struct pack pack,
                                                    int level_index);

// Returns a new campaign of `options->maps`, or of `options->campaign_type` if there are none. The
// caller frees it. Prints an error and returns nullptr if a map, --level or --at is invalid.
[[nodiscard]] struct campaign *create_requested_campaign(const struct options *options);

// Initializes `match`, which takes ownership of `campaign`, and spawns the local player. Returns
// that player's slot.
int start_local_match(struct match *match, struct campaign *campaign, const char *player_name,
                      bool uses_autopilot);

// Returns the name for the score table: --player, a kiosk guest's generated name, or "player".
const char *get_player_name(const struct options *options);

// Returns the latest save that matches `options`, or `new_campaign` if none can be loaded. Takes
// ownership of `new_campaign`, which may be nullptr. The caller owns the result's campaign.
[[nodiscard]] struct game_setup load_requested_save(const struct options *options,
                                                    struct storage *storage,
                                                    struct campaign *new_campaign);
