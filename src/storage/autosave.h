// Decides when the active game is saved, and detects that another process has taken over its save.
#pragma once

#include "storage/saves.h"

struct autosave {
    struct storage *storage; // nullptr disables saving
    struct save_handle save;
    bool has_input;            // nothing is saved before the first non-idle command
    bool has_input_since_save; // reset by each attempt to save
    bool is_exclusive;         // only one process may play it; false for a co-op save
    bool has_lease;
    bool is_lease_revoked; // another process revoked the lease and owns the save
    int lease_descriptor;
    int last_attempt_tick, last_save_tick; // in the current level; -1 for none
};

// Initializes `autosave`. If `is_exclusive`, acquires the lease of `save` as soon as it exists.
void autosave_begin(struct autosave *autosave, struct storage *storage, struct save_handle save,
                    bool is_exclusive);

// Releases the lease, without saving.
void autosave_end(struct autosave *autosave);

// Counts a level change as input, so that the new level is saved immediately.
void autosave_enter_level(struct autosave *autosave);
void autosave_record_command(struct autosave *autosave, const struct command *command);

// Returns whether to call autosave_flush(). `is_idle` is true while the game is paused or the
// player is pressing no keys, and makes any unsaved input due.
bool autosave_is_due(const struct autosave *autosave, const struct campaign *campaign,
                     bool is_idle);

// Writes `campaign` if it has unsaved changes, or removes its save if the campaign is over.
void autosave_flush(struct autosave *autosave, const struct campaign *campaign);

// If another process has revoked the lease, writes `campaign`, releases the lease and stops saving.
void autosave_handle_takeover(struct autosave *autosave, const struct campaign *campaign);

// Returns whether another process has resumed this save.
bool autosave_is_taken_over(const struct autosave *autosave);
