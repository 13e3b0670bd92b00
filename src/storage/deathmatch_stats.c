#include "storage/deathmatch_stats.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "game/game_rules.h"
#include "storage/journal.h"

constexpr int MAX_COUNT_PER_ROUND = 100000;
constexpr int MAX_TOTAL_COUNT = 2000000000;

// clang-format off
#define OWNER struct deathmatch_stats
static const struct field result_fields[] = {
    FIELD("player", player_name),
    FIELD("guest", guest_id),
    FIELD("round", round_id),
    NUMBER_FIELD("wins", win_count, 0, 1),
    NUMBER_FIELD("frags", frag_count, 0, MAX_COUNT_PER_ROUND),
    NUMBER_FIELD("deaths", death_count, 0, MAX_COUNT_PER_ROUND),
    NUMBER_FIELD("matches", match_count, 0, 1), // must be last: is_result_complete() tests it
    {}};
#undef OWNER
// clang-format on

static bool is_result_complete(const void *result)
{
    return ((const struct deathmatch_stats *)result)->match_count;
}

static const struct journal result_journal = {"standings", "result", result_fields,
                                              sizeof(struct deathmatch_stats), is_result_complete};

void deathmatch_stats_record(struct storage *storage, const struct campaign *campaign, int slot)
{
    const struct world *world = &campaign->world;
    const uint64_t round_id =
        campaign->match_config.id + (campaign->seed << 20) + (uint64_t)campaign->level_index;
    int ranked_slots[MAX_PLAYERS];
    rank_players(world, ranked_slots);
    const struct campaign_member *user = &campaign->members[slot];
    int rank = 0;
    while (ranked_slots[rank] != slot && !is_member_owned_by(&campaign->members[ranked_slots[rank]],
                                                             user->user_id, user->account_id))
        rank++;
    const struct player *best_player = &world->players[ranked_slots[rank]];
    struct deathmatch_stats result = {
        .guest_id = user->user_id == hash_string_to_id(user->user_name) ? 0 : user->user_id,
        .round_id = round_id,
        .match_count = 1,
        .win_count = find_winner_slot(world) == ranked_slots[rank],
        .frag_count = best_player->frag_count,
        .death_count = best_player->death_count};
    memcpy(result.player_name, user->user_name, sizeof result.player_name);
    journal_append(storage, &result_journal, &result);
}

static int compare_users(const struct deathmatch_stats *a, const struct deathmatch_stats *b)
{
    const int order = strcmp(a->player_name, b->player_name);
    return order ? order : (a->guest_id > b->guest_id) - (a->guest_id < b->guest_id);
}

static int compare_by_user_and_round(const void *left, const void *right)
{
    const uint64_t a = ((const struct deathmatch_stats *)left)->round_id;
    const uint64_t b = ((const struct deathmatch_stats *)right)->round_id;
    return compare_users(left, right) ? compare_users(left, right) : (a > b) - (a < b);
}

static int compare_by_rank(const void *left, const void *right)
{
    const struct deathmatch_stats *a = left;
    const struct deathmatch_stats *b = right;
    if (a->win_count != b->win_count)
        return b->win_count - a->win_count;
    return a->frag_count != b->frag_count ? b->frag_count - a->frag_count : compare_users(a, b);
}

// Replaces the per-round results in `stats` with one total per user, skipping duplicate rounds.
static void aggregate_by_user(struct deathmatch_stats_list *stats)
{
    qsort(stats->items, (size_t)stats->count, sizeof *stats->items, compare_by_user_and_round);
    struct deathmatch_stats *total = stats->items;
    for (const struct deathmatch_stats *result = total + 1; result < stats->items + stats->count;
         result++) {
        if (compare_users(total, result) != 0) {
            *++total = *result;
            continue;
        }
        if (result->round_id == total->round_id)
            continue;
        total->round_id = result->round_id;
        total->match_count += result->match_count;
        total->win_count += result->win_count;
        total->frag_count = min_int(total->frag_count + result->frag_count, MAX_TOTAL_COUNT);
        total->death_count = min_int(total->death_count + result->death_count, MAX_TOTAL_COUNT);
    }
    stats->count = (int)(total - stats->items) + 1;
    qsort(stats->items, (size_t)stats->count, sizeof *stats->items, compare_by_rank);
}

struct deathmatch_stats_list deathmatch_stats_read(struct storage *storage)
{
    struct deathmatch_stats_list stats = {};
    stats.items = journal_read(storage, &result_journal, &stats.count);
    if (stats.count > 0)
        aggregate_by_user(&stats);
    return stats;
}

void deathmatch_stats_free(struct deathmatch_stats_list *stats)
{
    free(stats->items);
    *stats = (struct deathmatch_stats_list){};
}
