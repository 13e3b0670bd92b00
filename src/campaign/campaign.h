// A sequence of levels, its players, and the world of the current level.
#pragma once

#include "base/file_buffer.h"
#include "game/world.h"
#include "map/pack.h"

enum campaign_type {
    CAMPAIGN_EPISODE,
    CAMPAIGN_ENDLESS,
    CAMPAIGN_DAILY,
    CAMPAIGN_MAPS,
    CAMPAIGN_TYPE_COUNT
};
extern const char *const campaign_type_names[CAMPAIGN_TYPE_COUNT];

// A roguelike run has one life and an unbounded sequence of generated levels.
static inline bool is_roguelike(enum campaign_type type)
{
    return type == CAMPAIGN_ENDLESS || type == CAMPAIGN_DAILY;
}

// The occupant of a player slot. It persists across levels.
struct campaign_member {
    struct player_identity identity;
    struct inventory inventory; // at the start of the level
    int account_id;             // the account that may reclaim the slot; 0 for any
    uint64_t user_id;           // the same for all connections of one user; 0 for a bot
    char user_name[MAX_PLAYER_NAME_LENGTH + 1]; // `identity.name` without a suffix such as "#2"
};

static inline bool is_member_owned_by(const struct campaign_member *member, uint64_t user_id,
                                      int account)
{
    return is_human_player(&member->identity) && member->user_id == user_id &&
           (member->account_id == 0 || member->account_id == account);
}

// All external input to one tick. Equal input keeps every replica of a campaign identical.
struct tick_input {
    unsigned reassigned_slots; // a bit for each slot whose member changes before the tick
    struct campaign_member members[MAX_PLAYERS]; // the new members of `reassigned_slots`
    struct command commands[MAX_PLAYERS];
};

constexpr int MAX_MATCH_NAME_LENGTH = 20;

// The identity and settings of a multiplayer match. They persist when its server is replaced.
struct match_config {
    uint64_t id;
    char name[MAX_MATCH_NAME_LENGTH + 1];
    bool is_hidden;  // unlisted; `name` is its join code
    int min_players; // bots are added up to this player count
};

constexpr int MAX_CAMPAIGN_TOTAL = 1000000000;
constexpr int MAX_DAY_NUMBER = 2000000;

// Summed over levels.
struct campaign_totals {
    int seconds, deaths, kills, secrets;
};

enum medal {
    MEDAL_PAR,
    MEDAL_KILLS,
    MEDAL_SECRETS,
    MEDAL_TREASURE,
    MEDAL_SECRET_EXIT,
    MEDAL_COUNT
};

struct campaign {
    struct match_config match_config;
    enum campaign_type type;
    struct rules rules;
    uint64_t seed;
    struct pack pack;       // a roguelike run holds only the current level
    int level_index;        // from 0
    int failed_attempts;    // at the current level
    bool has_custom_start;  // the player did not begin at the level's start position
    int intermission_ticks; // since a multiplayer level ended
    int day_number;         // of a daily run, in days since 1970-01-01
    struct campaign_totals previous_totals; // of all earlier levels and attempts
    struct campaign_member members[MAX_PLAYERS];
    // Players who left, with the inventory to restore if they rejoin. The most recent is first.
    struct campaign_member departed_members[MAX_PLAYERS];
    struct world world;
    unsigned world_generation; // incremented when `world` is replaced, to invalidate caches
};

// Returns a new campaign at `level_index`, which takes ownership of `pack`. A solo campaign has
// its player in slot 0, and a multiplayer campaign starts with no players. The caller releases it
// with campaign_free().
[[nodiscard]] struct campaign *campaign_create(enum campaign_type type, struct rules rules,
                                               uint64_t seed, struct pack pack, int level_index);

// Like campaign_create(), with the built-in episode, the built-in arenas or generated levels,
// depending on `type` and `rules.mode`.
[[nodiscard]] struct campaign *campaign_create_builtin(enum campaign_type type, struct rules rules,
                                                       uint64_t seed);

void campaign_free(struct campaign *campaign); // `campaign` may be nullptr

// Returns a hash of the maps of `campaign`. A built-in map is hashed by name instead of by content,
// so that a release can modify it without changing the hash.
uint64_t campaign_hash_maps(const struct campaign *campaign);

// These return the current level's map, title and displayed number. `campaign` owns the results.
const struct map *campaign_get_map(const struct campaign *campaign);
const char *campaign_get_title(const struct campaign *campaign);
int campaign_get_level_number(const struct campaign *campaign);

// Returns the inventory of a player who starts at the current level.
struct inventory campaign_get_starting_inventory(const struct campaign *campaign);

// Replaces `campaign->world` with a new world for `campaign->level_index`.
void campaign_start_level(struct campaign *campaign);

// Applies `input` and advances one tick. If the game mode has a timed intermission, this also
// advances or retries the level when the intermission ends.
void campaign_tick(struct campaign *campaign, const struct tick_input *input);

// Restarts the current level. Every member gets full health and at least the starting ammunition,
// so that the level is winnable regardless of the inventory that it was entered with.
void campaign_retry_level(struct campaign *campaign);

// Returns true if no level follows. A secret level counts only after a secret exit is used.
bool campaign_is_last_level(const struct campaign *campaign);

// Returns true for a roguelike run from the tick in which the player dies.
bool campaign_is_lost_run(const struct campaign *campaign);

// Returns true if the last level is won or a roguelike run is lost.
bool campaign_is_finished(const struct campaign *campaign);

// Starts the next level, or the first level after the last. Inventories are reset when it wraps
// around, and in a game mode without `keeps_inventory`.
void campaign_advance_level(struct campaign *campaign);

// Replaces the maps with `pack` and restarts the level, keeping the player's position if possible.
// Takes ownership of `pack`.
void campaign_reload_maps(struct campaign *campaign, struct pack pack);

// Returns a mask with a bit for each `enum medal` earned in the current level, once it is won.
unsigned campaign_get_medals(const struct campaign *campaign);

// Returns the score bonus for time under par and for completion medals.
int campaign_get_bonus(const struct campaign *campaign);

// Returns `previous_totals` plus the values of the current level.
struct campaign_totals campaign_get_totals(const struct campaign *campaign);
