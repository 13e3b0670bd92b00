// The leaderboards of endless and daily runs.
#pragma once

#include "campaign/campaign.h"
#include "storage/storage.h"

struct run_record {
    uint64_t id;
    char player_name[MAX_PLAYER_NAME_LENGTH + 1];
    enum difficulty difficulty;
    int day;          // 0 for an endless run
    int depth, score; // `depth` is the 1-based number of the level reached
    bool has_ended;
    int start_order; // journal index of the run's first entry
    int rank;        // 1-based, within its table
};

// One record per run; for a daily run, only each player's first attempt. There is one table per
// day, newest first, followed by one endless table per difficulty, hardest first. Each is in rank
// order.
struct run_leaderboard {
    struct run_record *records;
    int count;
};

// Appends the progress of `campaign`. Call it when a daily run starts, and when any run completes a
// level or ends. A later entry supersedes the earlier ones of the same run.
void run_leaderboard_record(struct storage *storage, const struct campaign *campaign,
                            const char *player_name);

// The caller releases the result with run_leaderboard_free().
[[nodiscard]] struct run_leaderboard run_leaderboard_read(struct storage *storage);
void run_leaderboard_free(struct run_leaderboard *leaderboard);

constexpr int RUN_TABLE_NAME_SIZE = 32;
void format_run_table_name(const struct run_record *record, char name[RUN_TABLE_NAME_SIZE]);

// Returns the 1-based rank of `campaign` in its table, or 0 if it is unranked.
int run_leaderboard_get_rank(const struct run_leaderboard *leaderboard,
                             const struct campaign *campaign);
