// The score table: each player's best time and highest score per level and difficulty.
#pragma once

#include "campaign/campaign.h"
#include "storage/storage.h"

constexpr int MAX_BUILTIN_ID_LENGTH = 31;
constexpr int MAX_SCORE_TITLE_LENGTH = 40;
constexpr int LEVEL_NAME_SIZE = 2 * MAX_SCORE_TITLE_LENGTH + 32;

struct score {
    char level_checksum[9]; // hexadecimal; editing a map resets its scores
    char title[MAX_SCORE_TITLE_LENGTH + 1];
    char player_name[MAX_PLAYER_NAME_LENGTH + 1];
    enum difficulty difficulty;
    int duration_ticks, points;
    char file_name[MAX_SCORE_TITLE_LENGTH + 1]; // the map's base name; empty if unknown
    unsigned medals;                            // bit set of all medals ever earned
    char builtin_id[MAX_BUILTIN_ID_LENGTH + 1]; // empty unless the level is built in
};

// Grouped by level and difficulty, with the shortest time first in each group.
struct score_table {
    struct score *items;
    int count;
};

// The caller releases the result of either function with score_table_free().
[[nodiscard]] struct score_table score_table_read(struct storage *storage);
[[nodiscard]] struct score_table score_table_parse(struct span text, int version);
void score_table_free(struct score_table *scores);

// Returns the score for the level that `campaign` has just completed.
struct score make_score(const struct campaign *campaign, const char *player_name);

// Merges `score` into the stored table. Returns the previous fastest score of any player for that
// level and difficulty, or a zeroed score if there was none.
struct score score_table_add(struct storage *storage, const struct score *score);

bool are_scores_for_same_level(const struct score *a, const struct score *b);

// Matches a built-in level by its ID, so that medals persist across revisions, and any other level
// by its checksum.
bool score_matches_map(const struct score *score, const struct map *map);

// Writes "TITLE (DIFFICULTY)" to `name`. It marks an earlier version of a built-in level. If
// another map in `scores` has the same title, adds the file name, or the checksum if that is
// ambiguous too.
void score_table_format_level_name(const struct score_table *scores, const struct score *score,
                                   char name[LEVEL_NAME_SIZE]);

// Sets `*medals` to all that `player_name` has earned on `map`. Returns false if that player has
// never completed it.
bool score_table_find_medals(const struct score_table *scores, const char *player_name,
                             const struct map *map, unsigned *medals);
