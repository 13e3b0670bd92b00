#include "storage/guest_accounts.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <syslog.h>
#include <unistd.h>

#include "base/directory.h"
#include "base/lease.h"
#include "base/random.h"
#include "base/unique_id.h"

#define PLAYERS_PATH_FORMAT "%s/players"
#define KEY_PATH_FORMAT PLAYERS_PATH_FORMAT "/%s/key%s" // takes a suffix below, or ""
#define BACKUP_SUFFIX ".2"
#define DAMAGED_SUFFIX ".damaged"
#define REQUEST_SUFFIX_FORMAT ".request-%016" PRIx64
constexpr double LOCK_TIMEOUT_SECONDS = 3.0;

constexpr int MAX_AUTH_FILE_BYTES = 1 << 16;

bool is_player_name(struct span name)
{
    bool is_valid = !span_is_empty(name) && span_get_length(name) <= MAX_PLAYER_NAME_LENGTH &&
                    !is_one_of(*name.start, ".-");
    for (const char *c = name.start; c < name.end; c++)
        is_valid &= is_letter(*c) || is_digit(*c) || is_one_of(*c, "._-");
    return is_valid;
}

char *read_guest_key(void)
{
    const char *path = getenv("SSH_USER_AUTH");
    struct file_buffer auth_file;
    if (!path || file_buffer_read_path(&auth_file, path, MAX_AUTH_FILE_BYTES) != 0)
        return nullptr;
    char *key = nullptr;
    for (struct span input = file_buffer_get_text(&auth_file); !key && !span_is_empty(input);) {
        struct span line = consume_line(&input);
        if (span_equals_ignore_case(consume_word(&line), "publickey") &&
            !span_is_empty(span_trim(line)))
            key = span_copy_string(span_trim(line));
    }
    file_buffer_free(&auth_file);
    return key;
}

static struct name_list list_players(const struct storage *storage)
{
    char *directory = format_string(PLAYERS_PATH_FORMAT, storage->shared_directory);
    const struct name_list listing = list_directory(directory);
    free(directory);
    return listing;
}

enum key_file_state { KEY_ABSENT, KEY_MISMATCH, KEY_MATCH, KEY_DAMAGED, KEY_DAMAGED_MATCH };

// Compares the key file of the account `name` with `key`. A damaged file is KEY_DAMAGED_MATCH if it
// contains all of `key`.
static enum key_file_state compare_key_file(const struct storage *storage, const char *name,
                                            const char *suffix, const char *key)
{
    // The copy receives any error, so that one guest is not shown another's damaged file.
    struct storage storage_copy = *storage;
    struct stored_file file = storage_read_file(
        &storage_copy, format_string(KEY_PATH_FORMAT, storage->shared_directory, name, suffix),
        "key");
    enum key_file_state state = KEY_ABSENT;
    if (file.status == FILE_VALID)
        state = spans_are_equal(span_trim(file.payload), make_span(key)) ? KEY_MATCH : KEY_MISMATCH;
    else if (file.status == FILE_INVALID && file.version > STORAGE_FORMAT_VERSION)
        state = KEY_MISMATCH;
    else if (file.status == FILE_INVALID)
        state = *key && file.contents.size > 0 &&
                        memmem(file.contents.text, file.contents.size, key, strlen(key))
                    ? KEY_DAMAGED_MATCH
                    : KEY_DAMAGED;
    stored_file_free(&file);
    return state;
}

static void write_key(FILE *stream, const void *key)
{
    fprintf(stream, "%s\n", (const char *)key);
}

static bool write_key_file(struct storage *storage, const char *name, const char *suffix,
                           const char *key)
{
    char *path = format_string(KEY_PATH_FORMAT, storage->shared_directory, name, suffix);
    const bool is_written = storage_write_file(storage, path, "key", write_key, key);
    free(path);
    return is_written;
}

static void repair_key_file(struct storage *storage, const char *name, const char *key)
{
    char *path = format_string(KEY_PATH_FORMAT, storage->shared_directory, name, "");
    char *damaged_path =
        format_string(KEY_PATH_FORMAT, storage->shared_directory, name, DAMAGED_SUFFIX);
    (void)!link(path, damaged_path);
    if (write_key_file(storage, name, "", key))
        storage_set_error(storage, "the key file of %s was damaged, and has been restored", name);
    syslog(LOG_WARNING, "%s", storage->error_message);
    free(damaged_path);
    free(path);
}

// Returns whether `key` owns the account `name`, and repairs its key files if so. The backup is
// accepted only while the primary file is damaged, so that an operator can delete or replace a key.
static bool authenticate_key(struct storage *storage, const char *name, const char *key)
{
    const enum key_file_state state = compare_key_file(storage, name, "", key);
    if (state == KEY_ABSENT || state == KEY_MISMATCH)
        return false;
    const bool has_matching_backup =
        compare_key_file(storage, name, BACKUP_SUFFIX, key) == KEY_MATCH;
    if (state == KEY_DAMAGED && !has_matching_backup)
        return false;
    if (state != KEY_MATCH)
        repair_key_file(storage, name, key);
    if (!has_matching_backup)
        write_key_file(storage, name, BACKUP_SUFFIX, key);
    return true;
}

bool log_in_guest(struct storage *storage, const char *key, char name[MAX_PLAYER_NAME_LENGTH + 1])
{
    struct name_list player_names =
        storage->shared_directory ? list_players(storage) : (struct name_list){};
    bool is_found = false;
    for (int i = 0; i < player_names.count && !is_found; i++) {
        is_found = is_player_name(make_span(player_names.names[i])) &&
                   authenticate_key(storage, player_names.names[i], key);
        if (is_found) {
            snprintf(name, MAX_PLAYER_NAME_LENGTH + 1, "%s", player_names.names[i]);
            free(storage->player_directory);
            storage->player_directory =
                format_string(PLAYERS_PATH_FORMAT "/%s", storage->shared_directory, name);
        }
    }
    name_list_free(&player_names);
    return is_found;
}

// Anonymous players are displayed as "guest...", "player" or the Unix login name.
static bool is_reserved_name(const char *name)
{
    const char *login_name = getenv("USER");
    return strncasecmp(name, "guest", strlen("guest")) == 0 ||
           span_equals_ignore_case(make_span(name), "player") ||
           (login_name && span_equals_ignore_case(make_span(name), login_name));
}

// Writes `key` to a request file, for the operator to verify and rename. Returns the message to
// display.
static const char *request_key_recovery(struct storage *storage, const char *name, const char *key)
{
    char *suffix = format_string(REQUEST_SUFFIX_FORMAT, hash_string_to_id(key));
    const bool is_written = write_key_file(storage, name, suffix, key);
    syslog(LOG_WARNING, KEY_PATH_FORMAT " is damaged; if key%s is the owner's, rename it to key",
           storage->shared_directory, name, "", suffix);
    free(suffix);
    return is_written ? "That name's key file is damaged. If it is yours, ask the operator to "
                        "restore it: your request is stored."
                      : storage->error_message;
}

// Returns an error message if `name` is reserved or matches an account, ignoring case. Otherwise
// returns nullptr.
static const char *check_name_availability(struct storage *storage, const char *name,
                                           const char *key)
{
    static const char name_taken_message[] = "That name is taken.";
    struct name_list player_names = list_players(storage);
    const char *error_message = is_reserved_name(name) ? name_taken_message : nullptr;
    for (int i = 0; i < player_names.count; i++)
        if (span_equals_ignore_case(make_span(player_names.names[i]), name))
            error_message = compare_key_file(storage, player_names.names[i], "", key) == KEY_DAMAGED
                                ? request_key_recovery(storage, player_names.names[i], key)
                                : name_taken_message;
    name_list_free(&player_names);
    return error_message;
}

// Writes the key in a temporary directory and renames it, so that a crash cannot leave an account
// without a key.
static bool create_account(struct storage *storage, const char *name, const char *key)
{
    char *temporary_name = format_string(".new-%016" PRIx64, generate_unique_id());
    char *temporary_path =
        format_string(PLAYERS_PATH_FORMAT "/%s", storage->shared_directory, temporary_name);
    char *path = format_string(PLAYERS_PATH_FORMAT "/%s", storage->shared_directory, name);
    bool is_created = storage_create_directory(storage, temporary_path) &&
                      write_key_file(storage, temporary_name, "", key);
    if (is_created && rename(temporary_path, path) != 0) {
        storage_set_error(storage, "cannot create %s: %s", path, strerror(errno));
        is_created = false;
    }
    if (is_created) {
        sync_parent_directory(path);
    } else {
        clear_directory(temporary_path, (const char *const[]){nullptr});
        rmdir(temporary_path);
    }
    free(path);
    free(temporary_path);
    free(temporary_name);
    return is_created;
}

const char *claim_guest_name(struct storage *storage, const char *key, const char *requested_name,
                             char name[MAX_PLAYER_NAME_LENGTH + 1])
{
    if (!is_player_name(make_span(requested_name)))
        return "Use letters, digits, '_', '.' and '-', and start with a letter or a digit.";
    if (!storage->shared_directory)
        return storage->error_message;
    char *directory = format_string(PLAYERS_PATH_FORMAT, storage->shared_directory);
    const bool has_directory = storage_create_directory(storage, directory);
    const int lock_descriptor =
        has_directory ? lock_directory(directory, LOCK_TIMEOUT_SECONDS) : -1;
    free(directory);
    if (lock_descriptor < 0)
        return has_directory ? "Timed out waiting for the account lock. Press Enter to retry."
                             : storage->error_message;
    const char *error_message = nullptr;
    if (!log_in_guest(storage, key, name) &&
        !(error_message = check_name_availability(storage, requested_name, key)) &&
        !(create_account(storage, requested_name, key) && log_in_guest(storage, key, name)))
        error_message = storage->error_message;
    close(lock_descriptor);
    return error_message;
}

void report_damaged_keys(const struct storage *storage)
{
    struct name_list player_names =
        storage->shared_directory ? list_players(storage) : (struct name_list){};
    for (int i = 0; i < player_names.count; i++)
        if (compare_key_file(storage, player_names.names[i], "", "") == KEY_DAMAGED)
            print_diagnostic("warning",
                             KEY_PATH_FORMAT " is damaged; rename key" BACKUP_SUFFIX
                                             ", or the owner's key.request file, to key",
                             storage->shared_directory, player_names.names[i], "");
    name_list_free(&player_names);
}
