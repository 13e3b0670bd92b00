#include "storage/storage.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/directory.h"
#include "base/random.h"
#include "base/unique_id.h"

constexpr int MAX_FILE_BYTES = 1 << 30;

#define TRAILER_FORMAT "end %08lx\n"
constexpr int TRAILER_LENGTH = 13;

void storage_set_error(struct storage *storage, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(storage->error_message, sizeof storage->error_message, format, arguments);
    va_end(arguments);
}

void storage_init(struct storage *storage, const char *player_name, bool is_guest)
{
    *storage =
        (struct storage){.shared_directory = get_xdg_directory("XDG_STATE_HOME", ".local/state")};
    if (!storage->shared_directory)
        storage_set_error(storage, "cannot save: neither XDG_STATE_HOME nor HOME is set");
    else if (*player_name)
        storage->player_directory =
            format_string("%s/players/%s", storage->shared_directory, player_name);
    else if (!is_guest)
        storage->player_directory = copy_string(storage->shared_directory);
}

void storage_free(struct storage *storage)
{
    free(storage->shared_directory);
    free(storage->player_directory);
    *storage = (struct storage){};
}

bool storage_create_directory(struct storage *storage, const char *directory)
{
    const int error = create_directories(directory);
    if (error)
        storage_set_error(storage, "cannot save in %s: %s", directory, strerror(error));
    return !error;
}

void storage_report_damage(struct storage *storage, const char *path)
{
    storage_set_error(storage, "%s is damaged (invalid payload); the file is left unchanged", path);
}

// Verifies the header and the checksum trailer, and sets `file->version` and `file->payload`.
// Returns nullptr, or a description of the error that follows the path in a message.
static const char *extract_payload(struct stored_file *file, const char *file_type)
{
    struct span input = {file->contents.text, file->contents.text + file->contents.size};
    struct span header = consume_line(&input);
    if (!span_equals_ignore_case(consume_word(&header), "raykeep") ||
        !span_equals_ignore_case(consume_word(&header), file_type) ||
        !span_parse_int(consume_word(&header), 1, INT32_MAX, &file->version))
        return "is damaged (invalid header)";
    if (file->version > STORAGE_FORMAT_VERSION)
        return "is from a newer raykeep (unsupported format version)";
    if (span_get_length(input) < TRAILER_LENGTH)
        return "is damaged (truncated)";
    char expected_trailer[2 * TRAILER_LENGTH];
    input.end -= TRAILER_LENGTH;
    snprintf(expected_trailer, sizeof expected_trailer, TRAILER_FORMAT,
             (unsigned long)hash_bytes(file->contents.text, file->contents.size - TRAILER_LENGTH));
    if (memcmp(expected_trailer, input.end, TRAILER_LENGTH) != 0)
        return "is damaged (checksum mismatch)";
    file->payload = input;
    return nullptr;
}

struct stored_file storage_read_file(struct storage *storage, char *path, const char *file_type)
{
    struct stored_file file = {.path = path, .payload = make_span("")};
    const int error = file_buffer_read_path(&file.contents, path, MAX_FILE_BYTES);
    if (error && access(path, F_OK) != 0)
        return file;
    const char *format_error = error ? nullptr : extract_payload(&file, file_type);
    if (error)
        storage_set_error(storage, "%s cannot be read (%s); the file is left unchanged", path,
                          strerror(error));
    else if (format_error)
        storage_set_error(storage, "%s %s; the file is left unchanged", path, format_error);
    file.status = error || format_error ? FILE_INVALID : FILE_VALID;
    return file;
}

void stored_file_free(struct stored_file *file)
{
    file_buffer_free(&file->contents);
    free(file->path);
    *file = (struct stored_file){.payload = make_span("")};
}

char *format_fallback_path(const char *directory, const char *file_name, int fallback_number)
{
    return fallback_number == 1 ? format_string("%s/%s", directory, file_name)
                                : format_string("%s/%s.%d", directory, file_name, fallback_number);
}

struct stored_file storage_find_usable_file(struct storage *storage, const char *directory,
                                            const char *file_type)
{
    struct stored_file selected_file = {.payload = make_span("")};
    for (int fallback_number = 1;
         directory && fallback_number <= MAX_FALLBACK_FILES && selected_file.status != FILE_VALID;
         fallback_number++) {
        struct stored_file file = storage_read_file(
            storage, format_fallback_path(directory, file_type, fallback_number), file_type);
        if (file.status == FILE_VALID || (file.status == FILE_ABSENT && !selected_file.path)) {
            stored_file_free(&selected_file);
            selected_file = file;
        } else {
            stored_file_free(&file);
        }
    }
    return selected_file;
}

static bool write_and_sync_file(const char *path, const char *bytes, size_t size)
{
    FILE *stream = fopen(path, "wx");
    if (!stream)
        return false;
    const bool is_written = fwrite(bytes, 1, size, stream) == size && fflush(stream) == 0 &&
                            sync_to_disk(fileno(stream));
    return fclose(stream) == 0 && is_written;
}

bool storage_write_file(struct storage *storage, const char *path, const char *file_type,
                        payload_writer *write_payload, const void *context)
{
    char *text = nullptr;
    size_t size = 0;
    FILE *stream = open_string_stream(&text, &size);
    fprintf(stream, "raykeep %s %d\n", file_type, STORAGE_FORMAT_VERSION);
    write_payload(stream, context);
    fflush(stream);
    fprintf(stream, TRAILER_FORMAT, (unsigned long)hash_bytes(text, size));
    fclose(stream);

    char *temporary_path = format_string("%s.draft-%016" PRIx64, path, generate_unique_id());
    const bool is_replaced =
        write_and_sync_file(temporary_path, text, size) && rename(temporary_path, path) == 0;
    if (is_replaced) {
        sync_parent_directory(path);
    } else {
        storage_set_error(storage, "cannot save %s: %s", path, strerror(errno));
        unlink(temporary_path);
    }
    free(temporary_path);
    free(text);
    return is_replaced;
}
