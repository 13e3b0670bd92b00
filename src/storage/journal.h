// An append-only file that is shared between processes. Each entry is one appended line, so writers
// need no lock. Readers skip invalid lines.
#pragma once

#include "base/serializer.h"
#include "storage/storage.h"

struct journal {
    const char *file_name, *tag;
    const struct field *fields;
    size_t entry_size;                      // in bytes
    bool (*is_complete)(const void *entry); // detects a truncated line by its missing last field
};

// Appends `entry` and syncs the file. Sets `storage->error_message` on failure.
void journal_append(struct storage *storage, const struct journal *journal, const void *entry);

// Returns an array of `*entry_count` entries, oldest first. The caller frees it.
[[nodiscard]] void *journal_read(struct storage *storage, const struct journal *journal,
                                 int *entry_count);
