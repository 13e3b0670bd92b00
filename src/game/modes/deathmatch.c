// Deathmatch: every player opposes every other, until a frag limit or a time limit.
#include "game/arena_setup.h"
#include "game/modes/modes.h"
#include "game/spawn.h"

static bool are_opponents(const struct world *, uint64_t player_id, uint64_t other_id)
{
    return player_id != other_id;
}

static bool can_respawn(const struct world *, int)
{
    return true;
}

static int get_frags(const struct world *world, int slot)
{
    return world->players[slot].frag_count;
}

static int get_time_limit_tick(const struct world *world)
{
    return world->rules.time_limit_minutes * 60 * TICK_RATE;
}

static enum outcome evaluate_outcome(const struct world *world)
{
    for (int slot = 0; slot < MAX_PLAYERS && world->rules.frag_limit > 0; slot++)
        if (is_slot_occupied(world, slot) && get_frags(world, slot) >= world->rules.frag_limit)
            return OUTCOME_WON;
    return OUTCOME_PLAYING;
}

static void format_objective(const struct world *world, char *text, size_t size)
{
    if (world->rules.frag_limit > 0)
        snprintf(text, size, "First to %d", world->rules.frag_limit);
}

const struct game_mode_hooks deathmatch_hooks = {
    .prepare_level = prepare_arena,
    .are_opponents = are_opponents,
    .can_respawn = can_respawn,
    .place_player = place_player_at_safest_spawn,
    .get_score = get_frags,
    .get_end_tick = get_time_limit_tick,
    .evaluate_outcome = evaluate_outcome,
    .format_objective = format_objective,
};
