// The table of game modes. Everything that differs between modes is a column or a hook here, and
// each family of modes implements its hooks in one file of modes/.
#pragma once

#include <stdint.h>

#include "game/perk.h"
#include "map/tile_types.h"

constexpr int MAX_PLAYERS = 16;
constexpr int MAX_FRAG_LIMIT = 999;
constexpr int MAX_TIME_LIMIT_MINUTES = 999;

enum game_mode { MODE_SOLO, MODE_COOP, MODE_DEATHMATCH, MODE_COUNT };

enum outcome { OUTCOME_PLAYING, OUTCOME_WON, OUTCOME_LOST, OUTCOME_COUNT };

// The fields that a mode can add to the status bar, after health, ammunition and the weapon.
enum status_field : uint8_t {
    STATUS_NONE,
    STATUS_KEYS,
    STATUS_SCORE,
    STATUS_LEVEL,
    STATUS_FRAGS,
    STATUS_TIME,
};

constexpr int MAX_MODE_STATUS_FIELDS = 3;

struct world;

// Every hook is required.
struct game_mode_hooks {
    // Called once the level's entities exist, and before any player has joined.
    void (*prepare_level)(struct world *world);

    // Returns true if the two players are on different teams. Either may have left the match.
    bool (*are_opponents)(const struct world *world, uint64_t player_id, uint64_t other_id);

    // Called for a dead player whose respawn delay has passed.
    bool (*can_respawn)(const struct world *world, int slot);

    // Moves the player's entity to a free position. Returns false if there is none.
    bool (*place_player)(struct world *world, int slot);

    // Returns the value that the scoreboard shows for the player in `slot`.
    int (*get_score)(const struct world *world, int slot);

    // Returns the tick at which the level ends with OUTCOME_WON, or 0 for none.
    int (*get_end_tick)(const struct world *world);

    // Returns the outcome so far. Called at the end of every tick before the end tick.
    enum outcome (*evaluate_outcome)(const struct world *world);

    // Writes the scoreboard's footer during play. It may leave `text` empty.
    void (*format_objective)(const struct world *world, char *text, size_t size);
};

struct game_mode_info {
    const char *name; // on the command line and in stored files
    const char *title;
    const struct game_mode_hooks *hooks;

    int max_players;
    bool is_multiplayer; // runs on a server, and never pauses
    bool is_competitive; // a round has limits, a winner and a recorded result, and no save
    bool has_bots;

    // The default maps are the arenas, and any other map loses its FLAG_CAMPAIGN_ONLY entities.
    bool uses_arenas;
    bool has_locks;
    bool reveals_map;
    bool exits_on_contact; // walking into an exit activates it without the use key
    bool respawns_items;
    bool keeps_weapon_pickups; // a weapon pickup is not consumed, so every player can take it

    bool keeps_inventory; // through death, the next level and a reconnection
    bool removes_absent_players;
    int starting_ammo;
    int player_damage_percent; // scales damage to players; 0 to scale it by the difficulty
    int respawn_ticks, spawn_protection_ticks;
    int exit_delay_ticks;   // from one player reaching the exit to the end of the level
    int intermission_ticks; // 0 to wait for the player

    const char *score_name;
    enum status_field status_fields[MAX_MODE_STATUS_FIELDS];
};

extern const struct game_mode_info game_modes[MODE_COUNT];

struct rules {
    enum difficulty difficulty;
    bool is_peaceful;
    enum game_mode mode;
    int frag_limit, time_limit_minutes;    // in competitive modes; 0 for no limit
    int perk_levels[PERMANENT_PERK_COUNT]; // from 0 to MAX_PERK_LEVEL
};

static inline int get_perk_amount(const struct rules *rules, enum perk perk)
{
    return rules->perk_levels[perk] * perk_table[perk].amount;
}
