// Saved games. Each is a directory games/SEQUENCE-ID, owned by the process that has its current
// name.
//
// Resuming a game renames its directory to the next sequence number. A previous owner still has the
// old path, so its writes fail, and it detects the takeover without a lock or a clock. The sequence
// numbers also order the saves.
#pragma once

#include <time.h>

#include "campaign/campaign.h"
#include "storage/storage.h"

constexpr int MAX_SAVE_TITLE_LENGTH = 40;

// Zero-initialized for a game that has not been saved yet.
struct save_handle {
    uint64_t id;
    int sequence_number;
};

struct save_summary {
    struct save_handle handle;
    enum file_status status; // the members below are set only for FILE_VALID
    enum campaign_type campaign_type;
    enum game_mode mode;
    enum difficulty difficulty;
    uint64_t maps_hash; // from campaign_hash_maps()
    char title[MAX_SAVE_TITLE_LENGTH + 1];
    int level_index, health;
    int level_number;    // for display; 0 in older saves
    int day;             // 0 unless it is a daily run
    int saved_at_minute; // since the Unix epoch; for display only
};

struct save_list {
    struct save_summary *items; // newest first
    int count;
    bool has_more; // older saves exist beyond `items`
};

// Returns at most `max_count` summaries, after skipping the newest `skipped_count`. The caller
// releases the list with save_list_free().
[[nodiscard]] struct save_list list_saves(struct storage *storage, int skipped_count,
                                          int max_count);
void save_list_free(struct save_list *saves);

// Finds the newest valid save that satisfies `is_match`. Returns false if there is none.
typedef bool save_predicate(const struct save_summary *summary, const void *context);
bool find_latest_save(struct storage *storage, save_predicate *is_match, const void *context,
                      struct save_summary *result);

// The process that plays a solo game holds its lease (base/lease.h). When save_resume() revokes it,
// the holder writes its current state and releases it. Returns a descriptor, or -1.
[[nodiscard]] int save_acquire_lease(const struct storage *storage, const struct save_handle *save);
void save_release_lease(const struct storage *storage, const struct save_handle *save,
                        int descriptor);

// Takes ownership of the save, updates `*save`, and returns a campaign for the caller to free.
// Returns nullptr and sets `storage->error_message` if the save is damaged or deleted. If the
// player was dead, the level restarts.
[[nodiscard]] struct campaign *save_resume(struct storage *storage, struct save_handle *save);

// Takes ownership of the save with the ID `save->id`, if it exists, without reading it.
void save_claim(struct storage *storage, struct save_handle *save);

// Writes `campaign`, and assigns `*save` if it is new. Returns false if another process has taken
// over the save, or on an I/O error, which also sets `storage->error_message`.
bool save_write(struct storage *storage, struct save_handle *save, const struct campaign *campaign,
                time_t save_time);

// Gives an existing save the highest sequence number, so that it is listed first.
void save_mark_as_latest(const struct storage *storage, struct save_handle *save);

bool save_exists(const struct storage *storage, const struct save_handle *save);
bool save_is_taken_over(const struct storage *storage, const struct save_handle *save);

// Deletes the save's files. The empty directory remains, so that a previous owner still detects the
// takeover and does not recreate the save.
void save_remove(const struct storage *storage, const struct save_handle *save);
