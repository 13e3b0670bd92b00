// The storage and the save handle that the storage tests share.
#pragma once

#include "storage/saves.h"

extern struct storage test_storage;
extern struct save_handle test_save;

// Reinitializes `test_storage` for the sandbox, which clears its error message, and returns it.
struct storage *reset_test_storage(void);

// Writes `test_campaign` to `test_save`, and returns the result of save_write().
bool write_test_save(void);

// Replaces `test_campaign` and `test_save` with the save at `index`, where 0 is the newest. Returns
// false if there is no such save or it cannot be resumed.
bool resume_save_at_index(int index);

int count_stored_saves(void);
void assert_snapshots_equal(const struct campaign *a, const struct campaign *b);
