#include "storage/migrate.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "storage/save_v1_import.h"
#include "storage/saves.h"

// Version 1 stored one file per campaign type, and used its modification time as the save time.
struct legacy_save {
    char *path;
    struct timespec modification_time;
};

static int compare_by_modification_time(const void *left, const void *right)
{
    const struct timespec a = ((const struct legacy_save *)left)->modification_time;
    const struct timespec b = ((const struct legacy_save *)right)->modification_time;
    return a.tv_sec != b.tv_sec ? (a.tv_sec < b.tv_sec ? -1 : 1) : (int)(a.tv_nsec - b.tv_nsec);
}

// Unlinks the legacy file only after the new save is written. If unlink() fails, another process
// has migrated it concurrently, so the new save is a duplicate and is removed.
static void migrate_legacy_save(struct storage *storage, struct legacy_save legacy_save)
{
    struct stored_file file = storage_read_file(storage, legacy_save.path, "save");
    struct campaign *campaign = import_v1_save(file.payload);
    struct save_handle save = {};
    if (!campaign && file.status == FILE_VALID)
        storage_report_damage(storage, file.path);
    if (campaign && save_write(storage, &save, campaign, legacy_save.modification_time.tv_sec) &&
        unlink(file.path) != 0)
        save_remove(storage, &save);
    campaign_free(campaign);
    stored_file_free(&file);
}

void migrate_saves(struct storage *storage)
{
    static const char *const file_names[] = {"episode.save", "endless.save", "maps.save"};
    struct legacy_save legacy_saves[COUNT_OF(file_names) * MAX_FALLBACK_FILES];
    int save_count = 0;
    for (int i = 0; storage->player_directory && i < COUNT_OF(legacy_saves); i++) {
        char *path =
            format_fallback_path(storage->player_directory, file_names[i / MAX_FALLBACK_FILES],
                                 1 + i % MAX_FALLBACK_FILES);
        struct stat status;
        if (stat(path, &status) == 0)
            legacy_saves[save_count++] = (struct legacy_save){path, status.st_mtim};
        else
            free(path);
    }
    qsort(legacy_saves, (size_t)save_count, sizeof *legacy_saves, compare_by_modification_time);
    for (int i = 0; i < save_count; i++)
        migrate_legacy_save(storage, legacy_saves[i]);
}
