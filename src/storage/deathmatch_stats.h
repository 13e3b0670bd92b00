// Per-player deathmatch totals for this host.
#pragma once

#include "campaign/campaign.h"
#include "storage/storage.h"

struct deathmatch_stats {
    char player_name[MAX_PLAYER_NAME_LENGTH + 1];
    uint64_t guest_id; // distinguishes unnamed guests; 0 for a named player
    uint64_t round_id; // identifies the round, for deduplication
    int match_count, win_count, frag_count, death_count;
};

struct deathmatch_stats_list {
    struct deathmatch_stats *items; // sorted by wins and then by frags, descending
    int count;
};

// Appends the result of the user in `slot` for the round that has just ended. A user with several
// slots gets the result of the highest-ranked one. Duplicate results are counted once.
void deathmatch_stats_record(struct storage *storage, const struct campaign *campaign, int slot);

// Returns one total per player. The caller releases the list with deathmatch_stats_free().
[[nodiscard]] struct deathmatch_stats_list deathmatch_stats_read(struct storage *storage);
void deathmatch_stats_free(struct deathmatch_stats_list *stats);
