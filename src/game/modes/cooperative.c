// Solo play and co-op: all players are one team, which must reach the exit.
#include "game/game_rules.h"
#include "game/modes/modes.h"
#include "game/spawn.h"

static void keep_level_unchanged(struct world *)
{
}

static bool are_opponents(const struct world *, uint64_t, uint64_t)
{
    return false;
}

static bool has_living_player(const struct world *world, int)
{
    for (int slot = 0; slot < MAX_PLAYERS; slot++)
        if (is_player_alive(world, slot))
            return true;
    return false;
}

static int get_player_score(const struct world *world, int slot)
{
    return world->players[slot].score;
}

static int get_exit_tick(const struct world *world)
{
    return world->exit_tick;
}

static bool are_all_players_dead(const struct world *world)
{
    int dead_count = 0;
    for (int slot = 0; slot < MAX_PLAYERS; slot++) {
        const bool is_dead =
            is_slot_occupied(world, slot) && get_player_entity(world, slot)->health == 0;
        if (is_player_alive(world, slot) ||
            (is_dead && get_player_entity(world, slot)->timer_ticks < DYING_TICKS))
            return false;
        dead_count += is_dead;
    }
    return dead_count > 0;
}

static enum outcome evaluate_outcome(const struct world *world)
{
    return !world->exit_tick && are_all_players_dead(world) ? OUTCOME_LOST : OUTCOME_PLAYING;
}

static void format_objective(const struct world *world, char *text, size_t size)
{
    snprintf(text, size, "%d of %d enemies down", world->achieved_statistics.kill_count,
             world->total.kill_count);
}

const struct game_mode_hooks cooperative_hooks = {
    .prepare_level = keep_level_unchanged,
    .are_opponents = are_opponents,
    .can_respawn = has_living_player,
    .place_player = place_player_near_team,
    .get_score = get_player_score,
    .get_end_tick = get_exit_tick,
    .evaluate_outcome = evaluate_outcome,
    .format_objective = format_objective,
};
