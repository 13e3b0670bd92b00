// Persistent player files. Each has a version and a checksum, is replaced atomically, and is never
// overwritten if it cannot be parsed. No function here waits for another process.
#pragma once

#include <stdint.h>

#include "base/file_buffer.h"

constexpr int STORAGE_FORMAT_VERSION = 5;
constexpr int MAX_FALLBACK_FILES = 9;

struct storage {
    char *shared_directory;           // for scores and journals; nullptr disables storage
    char *player_directory;           // for saves and settings; nullptr for an anonymous guest
    char error_message[MESSAGE_SIZE]; // the most recent error, for display
};

enum file_status { FILE_ABSENT, FILE_VALID, FILE_INVALID };

struct stored_file {
    char *path; // nullptr if no path is usable
    enum file_status status;
    int version;
    struct span payload; // empty unless `status` is FILE_VALID
    struct file_buffer contents;
};

// Selects the directories under $XDG_STATE_HOME, without creating them. `player_name` may be "".
void storage_init(struct storage *storage, const char *player_name, bool is_guest);
void storage_free(struct storage *storage);
void storage_set_error(struct storage *storage, const char *format, ...) PRINTF_LIKE(2);
void storage_report_damage(struct storage *storage, const char *path);

// Creates `directory` and its parents. Returns false and sets `storage->error_message` on failure.
bool storage_create_directory(struct storage *storage, const char *directory);

// Reads and verifies `path`, and takes ownership of that string. `file_type` is the second token of
// the header, such as "save". Sets `storage->error_message` if the status is FILE_INVALID. The
// caller releases the result with stored_file_free().
[[nodiscard]] struct stored_file storage_read_file(struct storage *storage, char *path,
                                                   const char *file_type);
void stored_file_free(struct stored_file *file);

// Reads the first valid file of `file_type`, `file_type`.2, `file_type`.3 ... in `directory`,
// skipping damaged and newer files. If none is valid, returns the first unused path as FILE_ABSENT.
[[nodiscard]] struct stored_file
storage_find_usable_file(struct storage *storage, const char *directory, const char *file_type);

// Returns "DIRECTORY/NAME" if `fallback_number` is 1, otherwise "DIRECTORY/NAME.NUMBER". The caller
// frees it.
[[nodiscard]] char *format_fallback_path(const char *directory, const char *file_name,
                                         int fallback_number);

// Atomically replaces `path`, whose directory must exist, and syncs it to disk. Returns false and
// sets `storage->error_message` on failure.
typedef void payload_writer(FILE *stream, const void *context);
bool storage_write_file(struct storage *storage, const char *path, const char *file_type,
                        payload_writer *write_payload, const void *context);
