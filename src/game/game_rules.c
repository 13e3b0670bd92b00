#include "game/game_rules.h"

#include "game/player_slot.h"

constexpr int VICTORY_DELAY_TICKS = 3 * TICK_RATE;

int get_remaining_ticks(const struct world *world)
{
    const int end_tick = get_game_mode(world)->hooks->get_end_tick(world);
    return end_tick > 0 ? max_int(end_tick - world->tick, 0) : -1;
}

void update_outcome(struct world *world)
{
    world->outcome = get_remaining_ticks(world) == 0
                         ? OUTCOME_WON
                         : get_game_mode(world)->hooks->evaluate_outcome(world);
}

void handle_exit_reached(struct world *world, struct tile_position exit_tile)
{
    const struct placement *placement = find_placement_at(world->level, exit_tile);
    world->uses_secret_exit |= placement && has_flag(placement->definition.kind, FLAG_SECRET_EXIT);
    if (!world->exit_tick)
        world->exit_tick =
            world->tick +
            (count_active_players(world) > 1 ? get_game_mode(world)->exit_delay_ticks : 0);
}

void handle_boss_death(struct world *world)
{
    if (!world->exit_tick && count_placements(world->level, ROLE_EXIT) == 0)
        world->exit_tick = world->tick + VICTORY_DELAY_TICKS;
}

static int get_mode_score(const struct world *world, const struct player *player)
{
    return get_game_mode(world)->hooks->get_score(world, (int)(player - world->players));
}

static bool is_eligible_to_win(const struct world *world, const struct player *player)
{
    return !get_game_mode(world)->is_competitive || player->absent_ticks < LONG_ABSENCE_TICKS;
}

static bool has_higher_rank(const struct world *world, const struct player *a,
                            const struct player *b)
{
    if (is_eligible_to_win(world, a) != is_eligible_to_win(world, b))
        return is_eligible_to_win(world, a);
    const int score_difference = get_mode_score(world, a) - get_mode_score(world, b);
    return score_difference != 0 ? score_difference > 0 : a->death_count < b->death_count;
}

int rank_players(const struct world *world, int slots[MAX_PLAYERS])
{
    int player_count = 0;
    for (int slot = 0; slot < MAX_PLAYERS; slot++) {
        if (!is_slot_occupied(world, slot))
            continue;
        int rank = player_count++;
        for (; rank > 0 &&
               has_higher_rank(world, &world->players[slot], &world->players[slots[rank - 1]]);
             rank--)
            slots[rank] = slots[rank - 1];
        slots[rank] = slot;
    }
    return player_count;
}

bool is_round_tied(const struct world *world)
{
    int ranking[MAX_PLAYERS];
    return rank_players(world, ranking) > 1 &&
           is_eligible_to_win(world, &world->players[ranking[1]]) &&
           get_mode_score(world, &world->players[ranking[0]]) ==
               get_mode_score(world, &world->players[ranking[1]]);
}

int find_winner_slot(const struct world *world)
{
    int ranking[MAX_PLAYERS];
    if (rank_players(world, ranking) < 2 || is_round_tied(world))
        return NO_INDEX;
    return is_eligible_to_win(world, &world->players[ranking[0]]) ? ranking[0] : NO_INDEX;
}
