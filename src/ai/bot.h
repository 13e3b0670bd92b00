// An AI opponent for deathmatch. It knows the map, but perceives other players only by sight and
// sound, and acts only through commands.
#pragma once

#include "ai/path_follower.h"

constexpr int MAX_MISSING_ITEMS = 6;

// The latest observation of an opponent.
struct last_known_position {
    uint64_t player_id;
    struct vec position;
    int tick;
};

struct bot {
    int slot;
    uint64_t random_state;
    struct path_follower path_follower;
    int next_plan_tick;
    int failed_plan_count; // consecutive plans whose goal was unreachable
    int target_item_index; // the entity index of the goal pickup, or NO_INDEX
    struct {
        int entity_index, expiry_tick;
    } missing_items[MAX_MISSING_ITEMS]; // a ring buffer of pickups that it has seen to be absent
    int missing_item_count;
    int rune_index; // the entity index of the announced rune, or NO_INDEX
    int rune_spawn_tick;

    struct last_known_position opponent;
    int last_seen_tick; // the last tick at which `opponent` was visible
    int next_fire_tick; // the end of the reaction delay or of the pause between bursts
    double aim_error_degrees;
    int strafe_sign, strafe_end_tick; // `strafe_sign` is 1 for right and -1 for left

    struct vec previous_position; // at the last stuck check
    int detour_end_tick;
    struct vec detour_direction; // x is forward and y is right
};

void bot_init(struct bot *bot, const struct world *world, int slot, uint64_t seed);
void bot_free(struct bot *bot);
struct command bot_get_command(struct bot *bot, const struct world *world);
