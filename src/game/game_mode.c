#include "game/game_mode.h"

#include "game/command.h"
#include "game/modes/modes.h"

const struct game_mode_info game_modes[MODE_COUNT] = {
    [MODE_SOLO] =
        {
            .name = "solo",
            .title = "Alone",
            .hooks = &cooperative_hooks,
            .max_players = 1,
            .has_locks = true,
            .exits_on_contact = true,
            .keeps_inventory = true,
            .starting_ammo = 16,
            .score_name = "score",
            .status_fields = {STATUS_KEYS, STATUS_SCORE, STATUS_LEVEL},
        },
    [MODE_COOP] =
        {
            .name = "coop",
            .title = "Co-op",
            .hooks = &cooperative_hooks,
            .max_players = 8,
            .is_multiplayer = true,
            .has_locks = true,
            .exits_on_contact = true,
            .keeps_weapon_pickups = true,
            .keeps_inventory = true,
            .removes_absent_players = true,
            .starting_ammo = 16,
            .respawn_ticks = 5 * TICK_RATE,
            .spawn_protection_ticks = 2 * TICK_RATE,
            .exit_delay_ticks = 8 * TICK_RATE,
            .intermission_ticks = 7 * TICK_RATE,
            .score_name = "score",
            .status_fields = {STATUS_KEYS, STATUS_SCORE, STATUS_LEVEL},
        },
    [MODE_DEATHMATCH] =
        {
            .name = "deathmatch",
            .title = "Deathmatch",
            .hooks = &deathmatch_hooks,
            .max_players = MAX_PLAYERS,
            .is_multiplayer = true,
            .is_competitive = true,
            .has_bots = true,
            .uses_arenas = true,
            .reveals_map = true,
            .respawns_items = true,
            .starting_ammo = 30,
            .player_damage_percent = 70, // allows time to turn around with terminal key input
            .respawn_ticks = 3 * TICK_RATE / 2,
            .spawn_protection_ticks = 2 * TICK_RATE,
            .intermission_ticks = 9 * TICK_RATE,
            .score_name = "frags",
            .status_fields = {STATUS_FRAGS, STATUS_TIME},
        },
};
