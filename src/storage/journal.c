#include "storage/journal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/directory.h"

constexpr int MAX_JOURNAL_BYTES = 1 << 28;

void journal_append(struct storage *storage, const struct journal *journal, const void *entry)
{
    if (!storage->shared_directory || !storage_create_directory(storage, storage->shared_directory))
        return;
    char *path = format_string("%s/%s", storage->shared_directory, journal->file_name);
    FILE *stream = fopen(path, "a");
    bool is_written = false;
    if (stream) {
        fputc('\n', stream); // terminates any truncated previous line
        serialize_fields(stream, journal->tag, journal->fields, entry);
        is_written = fflush(stream) == 0 && sync_to_disk(fileno(stream));
    }
    if (!stream || fclose(stream) != 0 || !is_written)
        storage_set_error(storage, "cannot save %s: %s", path, strerror(errno));
    free(path);
}

void *journal_read(struct storage *storage, const struct journal *journal, int *entry_count)
{
    char *entries = nullptr;
    struct file_buffer contents = {};
    char *path = format_string("%s/%s", storage->shared_directory ? storage->shared_directory : "",
                               journal->file_name);
    const int error = storage->shared_directory
                          ? file_buffer_read_path(&contents, path, MAX_JOURNAL_BYTES)
                          : ENOENT;
    if (error && error != ENOENT && error != ENOTDIR)
        storage_set_error(storage, "cannot read %s: %s", path, strerror(error));
    void *entry = allocate_array(1, journal->entry_size);
    *entry_count = 0;
    for (struct span input = error ? make_span("") : file_buffer_get_text(&contents);
         !span_is_empty(input);) {
        struct span line = consume_line(&input);
        memset(entry, 0, journal->entry_size);
        if (deserialize_fields(&line, journal->tag, journal->fields, entry) &&
            journal->is_complete(entry)) {
            entries = grow_array(entries, *entry_count, journal->entry_size);
            memcpy(entries + (size_t)(*entry_count)++ * journal->entry_size, entry,
                   journal->entry_size);
        }
    }
    free(entry);
    file_buffer_free(&contents);
    free(path);
    return entries;
}
