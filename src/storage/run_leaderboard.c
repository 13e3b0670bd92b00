#include "storage/run_leaderboard.h"

#include <stdlib.h>
#include <string.h>

#include "campaign/roguelike.h"
#include "storage/journal.h"

// clang-format off
#define OWNER struct run_record
static const struct field record_fields[] = {
    FIELD("player", player_name),
    NUMBER_FIELD("day", day, 0, MAX_DAY_NUMBER),
    ENUM_FIELD("difficulty", difficulty, difficulty_names),
    NUMBER_FIELD("depth", depth, 1, INT32_MAX),
    NUMBER_FIELD("score", score, 0, INT32_MAX),
    FIELD("ended", has_ended),
    FIELD("id", id), // must be last: is_record_complete() tests it
    {}};
#undef OWNER
// clang-format on

static bool is_record_complete(const void *record)
{
    return ((const struct run_record *)record)->id;
}

static const struct journal run_journal = {"runs", "run", record_fields, sizeof(struct run_record),
                                           is_record_complete};

// Returns a nonzero ID. A run from an earlier release has no match ID, so its seed is used.
static uint64_t get_run_id(const struct campaign *campaign)
{
    return (campaign->match_config.id ? campaign->match_config.id : campaign->seed) | 1;
}

void run_leaderboard_record(struct storage *storage, const struct campaign *campaign,
                            const char *player_name)
{
    const bool has_won = campaign->world.outcome == OUTCOME_WON;
    struct run_record record = {.id = get_run_id(campaign),
                                .difficulty = campaign->rules.difficulty,
                                .day = campaign->day_number,
                                .depth = campaign->level_index + 1 + has_won,
                                .score = campaign->world.players[0].score +
                                         (has_won ? campaign_get_bonus(campaign) : 0),
                                .has_ended = campaign_is_lost_run(campaign)};
    snprintf(record.player_name, sizeof record.player_name, "%s", player_name);
    journal_append(storage, &run_journal, &record);
}

static int compare_by_run_id(const void *left, const void *right)
{
    const struct run_record *a = left;
    const struct run_record *b = right;
    return a->id != b->id ? (a->id < b->id ? -1 : 1) : a->start_order - b->start_order;
}

static int compare_by_day_and_player(const void *left, const void *right)
{
    const struct run_record *a = left;
    const struct run_record *b = right;
    const int name_order = strcmp(a->player_name, b->player_name);
    return a->day != b->day ? a->day - b->day
           : name_order     ? name_order
                            : a->start_order - b->start_order;
}

static int compare_by_table_and_rank(const void *left, const void *right)
{
    const struct run_record *a = left;
    const struct run_record *b = right;
    const int differences[] = {b->day - a->day, (int)b->difficulty - (int)a->difficulty,
                               b->depth - a->depth, b->score - a->score};
    for (int i = 0; i < COUNT_OF(differences); i++)
        if (differences[i])
            return differences[i];
    return a->start_order - b->start_order;
}

static void sort_records(struct run_leaderboard *leaderboard,
                         int (*compare)(const void *left, const void *right))
{
    qsort(leaderboard->records, (size_t)leaderboard->count, sizeof *leaderboard->records, compare);
}

// Reduces each run to its last record, which inherits the `start_order` of its first.
static void keep_latest_records(struct run_leaderboard *leaderboard)
{
    sort_records(leaderboard, compare_by_run_id);
    struct run_record *last_output = leaderboard->records;
    for (const struct run_record *record = last_output + 1;
         record < leaderboard->records + leaderboard->count; record++) {
        const int start_order =
            record->id == last_output->id ? last_output->start_order : record->start_order;
        last_output += record->id != last_output->id;
        *last_output = *record;
        last_output->start_order = start_order;
    }
    leaderboard->count = (int)(last_output - leaderboard->records) + 1;
}

// Removes each player's repeated attempts at a daily run.
static void keep_first_attempts(struct run_leaderboard *leaderboard)
{
    sort_records(leaderboard, compare_by_day_and_player);
    struct run_record *last_output = leaderboard->records;
    for (const struct run_record *record = last_output + 1;
         record < leaderboard->records + leaderboard->count; record++)
        if (!record->day || record->day != last_output->day ||
            strcmp(record->player_name, last_output->player_name) != 0)
            *++last_output = *record;
    leaderboard->count = (int)(last_output - leaderboard->records) + 1;
}

static void assign_ranks(struct run_leaderboard *leaderboard)
{
    sort_records(leaderboard, compare_by_table_and_rank);
    for (struct run_record *record = leaderboard->records;
         record < leaderboard->records + leaderboard->count; record++) {
        const bool is_same_table = record > leaderboard->records && record->day == record[-1].day &&
                                   record->difficulty == record[-1].difficulty;
        record->rank = is_same_table ? record[-1].rank + 1 : 1;
    }
}

struct run_leaderboard run_leaderboard_read(struct storage *storage)
{
    struct run_leaderboard leaderboard = {};
    leaderboard.records = journal_read(storage, &run_journal, &leaderboard.count);
    for (int i = 0; i < leaderboard.count; i++)
        leaderboard.records[i].start_order = i;
    if (leaderboard.count > 0) {
        keep_latest_records(&leaderboard);
        keep_first_attempts(&leaderboard);
        assign_ranks(&leaderboard);
    }
    return leaderboard;
}

void run_leaderboard_free(struct run_leaderboard *leaderboard)
{
    free(leaderboard->records);
    *leaderboard = (struct run_leaderboard){};
}

void format_run_table_name(const struct run_record *record, char name[RUN_TABLE_NAME_SIZE])
{
    char date[DATE_TEXT_SIZE];
    format_date(date, record->day);
    if (record->day)
        snprintf(name, RUN_TABLE_NAME_SIZE, "Daily run, %s", date);
    else
        snprintf(name, RUN_TABLE_NAME_SIZE, "Endless run (%s)",
                 difficulty_names[record->difficulty]);
}

int run_leaderboard_get_rank(const struct run_leaderboard *leaderboard,
                             const struct campaign *campaign)
{
    for (int i = 0; i < leaderboard->count; i++)
        if (leaderboard->records[i].id == get_run_id(campaign))
            return leaderboard->records[i].rank;
    return 0;
}
