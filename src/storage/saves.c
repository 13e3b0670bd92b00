#include "storage/saves.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/directory.h"
#include "base/lease.h"
#include "base/serializer.h"
#include "base/unique_id.h"
#include "campaign/snapshot.h"

#define STATE_FILE_NAME "save"
#define LEASE_FILE_NAME ".lease"
constexpr double TAKEOVER_TIMEOUT_SECONDS = 3.0;

constexpr int MAX_SEQUENCE_NUMBER = 2000000000;
constexpr int MAX_CLAIM_ATTEMPTS = 10;
constexpr int MAPS_FILE_NAME_SIZE = 24;
constexpr int RECENT_DIRECTORY_COUNT = 100;

// clang-format off
#define OWNER struct save_summary
static const struct field summary_fields[] = {
    ENUM_FIELD("course", campaign_type, campaign_type_names),
    TABLE_FIELD("mode", mode, game_modes),
    ENUM_FIELD("difficulty", difficulty, difficulty_names),
    FIELD("maps", maps_hash),
    FIELD("title", title),
    NUMBER_FIELD("stage", level_index, 0, INT32_MAX - 1),
    NUMBER_FIELD("health", health, 0, MAX_HEALTH),
    NUMBER_FIELD("number", level_number, 0, INT32_MAX),
    NUMBER_FIELD("day", day, 0, MAX_DAY_NUMBER),
    NUMBER_FIELD("minute", saved_at_minute, 0, INT32_MAX),
    {}};
#undef OWNER
// clang-format on

// Returns the path of `file_name` in the directory of `save`, or of that directory if `file_name`
// is "". The caller frees it.
static char *format_save_path(const struct storage *storage, const struct save_handle *save,
                              const char *file_name)
{
    return format_string("%s/games/%d-%016" PRIx64 "%s%s", storage->player_directory,
                         save->sequence_number, save->id, *file_name ? "/" : "", file_name);
}

static bool save_file_exists(const struct storage *storage, const struct save_handle *save,
                             const char *file_name)
{
    char *path = format_save_path(storage, save, file_name);
    const bool is_present = access(path, F_OK) == 0;
    free(path);
    return is_present;
}

// A run generates a map for each level. The name includes `level_index`, so that the previous map
// remains valid until the state file is replaced.
static void format_maps_file_name(char name[MAPS_FILE_NAME_SIZE],
                                  const struct save_summary *summary)
{
    snprintf(name, MAPS_FILE_NAME_SIZE, "maps-%d",
             is_roguelike(summary->campaign_type) ? summary->level_index : 0);
}

static int compare_newest_first(const void *left, const void *right)
{
    const struct save_handle *a = &((const struct save_summary *)left)->handle;
    const struct save_handle *b = &((const struct save_summary *)right)->handle;
    return a->sequence_number != b->sequence_number ? b->sequence_number - a->sequence_number
                                                    : (a->id < b->id) - (a->id > b->id);
}

// Returns one summary per save directory, newest first, with only `handle` set.
static struct save_list list_save_directories(const struct storage *storage)
{
    char *games_directory = format_string("%s/games", storage->player_directory);
    struct name_list listing = list_directory(games_directory);
    struct save_list saves = {allocate_array((size_t)listing.count, sizeof *saves.items), 0, false};
    for (int i = 0; i < listing.count; i++) {
        struct span id_text = make_span(listing.names[i]);
        struct save_handle *save = &saves.items[saves.count].handle;
        char *end = nullptr;
        const bool has_sequence_number = span_parse_int(
            consume_field(&id_text, "-"), 1, MAX_SEQUENCE_NUMBER, &save->sequence_number);
        save->id = strtoull(id_text.start, &end, 16);
        saves.count += has_sequence_number && span_get_length(id_text) == 16 && end == id_text.end;
    }
    qsort(saves.items, (size_t)saves.count, sizeof *saves.items, compare_newest_first);
    name_list_free(&listing);
    free(games_directory);
    return saves;
}

// Returns the highest sequence number of the save `id`, or of all saves if `id` is 0. Returns 0 if
// there is none.
static int find_last_sequence_number(const struct storage *storage, uint64_t id)
{
    struct save_list saves = list_save_directories(storage);
    int sequence_number = 0;
    for (int i = 0; i < saves.count && !sequence_number; i++)
        sequence_number =
            !id || saves.items[i].handle.id == id ? saves.items[i].handle.sequence_number : 0;
    save_list_free(&saves);
    return sequence_number;
}

// Renames the directory of `save`. Returns 0 or an errno value: ENOENT if `*save` is stale.
static int assign_next_sequence_number(const struct storage *storage, struct save_handle *save)
{
    const struct save_handle next_handle = {save->id, find_last_sequence_number(storage, 0) + 1};
    char *old_path = format_save_path(storage, save, "");
    char *new_path = format_save_path(storage, &next_handle, "");
    const int error = rename(old_path, new_path) == 0 ? 0 : errno;
    if (!error) {
        sync_parent_directory(new_path);
        *save = next_handle;
    }
    free(old_path);
    free(new_path);
    return error;
}

// Parses the summary line into `*summary`. The payload of the returned file is the snapshot.
static struct stored_file read_state_file(struct storage *storage, struct save_summary *summary)
{
    struct stored_file file = storage_read_file(
        storage, format_save_path(storage, &summary->handle, STATE_FILE_NAME), "save");
    summary->status = file.status;
    if (file.status == FILE_VALID &&
        !deserialize_fields(&file.payload, "summary", summary_fields, summary)) {
        storage_report_damage(storage, file.path);
        summary->status = FILE_INVALID;
    }
    return file;
}

static void read_summary(struct storage *storage, struct save_summary *summary)
{
    struct stored_file file = read_state_file(storage, summary);
    stored_file_free(&file);
}

static void clear_save_directory(const struct storage *storage, const struct save_handle *save,
                                 const char *const *excluded_names)
{
    char *directory = format_save_path(storage, save, "");
    clear_directory(directory, excluded_names);
    free(directory);
}

void save_remove(const struct storage *storage, const struct save_handle *save)
{
    char *state_path = format_save_path(storage, save, STATE_FILE_NAME);
    unlink(state_path); // before the maps, so that no state file exists without its maps
    free(state_path);
    clear_save_directory(storage, save, (const char *const[]){LEASE_FILE_NAME, nullptr});
}

// Removes the empty directories of finished and deleted games, except the most recent. rmdir()
// fails on a directory that still has a save.
static void remove_empty_directories(const struct storage *storage)
{
    struct save_list saves = list_save_directories(storage);
    for (int i = RECENT_DIRECTORY_COUNT; i < saves.count; i++) {
        char *path = format_save_path(storage, &saves.items[i].handle, "");
        rmdir(path);
        free(path);
    }
    save_list_free(&saves);
}

int save_acquire_lease(const struct storage *storage, const struct save_handle *save)
{
    char *path = format_save_path(storage, save, LEASE_FILE_NAME);
    const int descriptor = lease_acquire(path);
    free(path);
    return descriptor;
}

void save_release_lease(const struct storage *storage, const struct save_handle *save,
                        int descriptor)
{
    char *path = format_save_path(storage, save, LEASE_FILE_NAME);
    unlink(path);
    free(path);
    close(descriptor);
}

bool save_exists(const struct storage *storage, const struct save_handle *save)
{
    return save_file_exists(storage, save, STATE_FILE_NAME);
}

bool save_is_taken_over(const struct storage *storage, const struct save_handle *save)
{
    return save->sequence_number > 0 && !save_file_exists(storage, save, "") &&
           find_last_sequence_number(storage, save->id) > 0;
}

// Creates the directory of a new save, or recreates one that was deleted during play.
static bool create_save_directory(struct storage *storage, struct save_handle *save)
{
    *save = (struct save_handle){save->id ? save->id : generate_unique_id(),
                                 find_last_sequence_number(storage, 0) + 1};
    char *directory = format_save_path(storage, save, "");
    const bool is_created = storage_create_directory(storage, directory);
    free(directory);
    return is_created;
}

struct save_contents {
    struct save_summary summary;
    const struct campaign *campaign;
};

static void write_maps_payload(FILE *stream, const void *contents)
{
    snapshot_write_maps(stream, ((const struct save_contents *)contents)->campaign);
}

static void write_state_payload(FILE *stream, const void *context)
{
    const struct save_contents *contents = context;
    serialize_fields(stream, "summary", summary_fields, &contents->summary);
    snapshot_write(stream, contents->campaign);
}

static bool write_save_files(struct storage *storage, const struct save_handle *save,
                             const struct save_contents *contents)
{
    char maps_file_name[MAPS_FILE_NAME_SIZE];
    format_maps_file_name(maps_file_name, &contents->summary);
    char *maps_path = format_save_path(storage, save, maps_file_name);
    char *state_path = format_save_path(storage, save, STATE_FILE_NAME);
    const bool is_written =
        (access(maps_path, F_OK) == 0 ||
         storage_write_file(storage, maps_path, "maps", write_maps_payload, contents)) &&
        storage_write_file(storage, state_path, "save", write_state_payload, contents);
    if (is_written)
        clear_save_directory(
            storage, save,
            (const char *const[]){maps_file_name, STATE_FILE_NAME, LEASE_FILE_NAME, nullptr});
    free(maps_path);
    free(state_path);
    return is_written;
}

static int get_highest_health(const struct world *world)
{
    int health = 0;
    for (int slot = 0; slot < MAX_PLAYERS; slot++)
        health = max_int(
            health, is_slot_occupied(world, slot) ? get_player_entity(world, slot)->health : 0);
    return health;
}

bool save_write(struct storage *storage, struct save_handle *save, const struct campaign *campaign,
                time_t save_time)
{
    if (!storage->player_directory)
        return false;
    struct save_contents contents = {{.campaign_type = campaign->type,
                                      .mode = campaign->rules.mode,
                                      .difficulty = campaign->rules.difficulty,
                                      .maps_hash = campaign_hash_maps(campaign),
                                      .level_index = campaign->level_index,
                                      .level_number = campaign_get_level_number(campaign),
                                      .day = campaign->day_number,
                                      .health = get_highest_health(&campaign->world),
                                      .saved_at_minute = max_int(0, (int)(save_time / 60))},
                                     campaign};
    format_text(contents.summary.title, sizeof contents.summary.title, "%s",
                campaign_get_title(campaign));
    const bool is_new = !save_file_exists(storage, save, "");
    if (is_new && (save_is_taken_over(storage, save) || !create_save_directory(storage, save)))
        return false;
    const bool is_written = write_save_files(storage, save, &contents);
    if (is_written && is_new)
        remove_empty_directories(storage);
    return is_written;
}

void save_mark_as_latest(const struct storage *storage, struct save_handle *save)
{
    if (save->sequence_number != find_last_sequence_number(storage, 0))
        assign_next_sequence_number(storage, save);
}

// Retries on ENOENT, because the current owner may rename the directory concurrently.
void save_claim(struct storage *storage, struct save_handle *save)
{
    int error = ENOENT;
    for (int i = 0; error == ENOENT && i < MAX_CLAIM_ATTEMPTS; i++) {
        save->sequence_number = find_last_sequence_number(storage, save->id);
        error = assign_next_sequence_number(storage, save);
    }
    if (error && error != ENOENT)
        storage_set_error(storage, "cannot save in %s: %s", storage->player_directory,
                          strerror(error));
}

// Revokes the lease of the save `id`, and waits for its holder to write its state and release it.
static void request_takeover(const struct storage *storage, uint64_t id)
{
    char *path =
        format_save_path(storage, &(struct save_handle){id, find_last_sequence_number(storage, id)},
                         LEASE_FILE_NAME);
    lease_revoke(path, TAKEOVER_TIMEOUT_SECONDS);
    free(path);
}

struct campaign *save_resume(struct storage *storage, struct save_handle *save)
{
    request_takeover(storage, save->id);
    save_claim(storage, save);
    struct save_summary summary = {.handle = *save};
    struct stored_file state_file = read_state_file(storage, &summary);
    char maps_file_name[MAPS_FILE_NAME_SIZE];
    format_maps_file_name(maps_file_name, &summary);
    struct stored_file maps_file =
        storage_read_file(storage, format_save_path(storage, save, maps_file_name), "maps");
    struct campaign *campaign = snapshot_read(maps_file.payload, state_file.payload);
    if (summary.status == FILE_ABSENT)
        storage_set_error(storage, "cannot resume: the save was deleted or its game is finished");
    else if (!campaign && summary.status == FILE_VALID && maps_file.status != FILE_INVALID)
        storage_report_damage(storage, state_file.path);
    stored_file_free(&maps_file);
    stored_file_free(&state_file);
    if (campaign && campaign->world.outcome == OUTCOME_LOST)
        campaign_retry_level(campaign);
    return campaign;
}

struct save_list list_saves(struct storage *storage, int skipped_count, int max_count)
{
    if (!storage->player_directory)
        return (struct save_list){};
    struct save_list saves = list_save_directories(storage);
    int result_count = 0;
    for (int i = 0; i < saves.count && !saves.has_more; i++) {
        if (!save_exists(storage, &saves.items[i].handle) || skipped_count-- > 0)
            continue;
        saves.has_more = result_count == max_count;
        if (!saves.has_more) {
            saves.items[result_count] = saves.items[i];
            read_summary(storage, &saves.items[result_count++]);
        }
    }
    saves.count = result_count;
    return saves;
}

bool find_latest_save(struct storage *storage, save_predicate *is_match, const void *context,
                      struct save_summary *result)
{
    struct save_list saves =
        storage->player_directory ? list_save_directories(storage) : (struct save_list){};
    bool is_found = false;
    for (int i = 0; i < saves.count && !is_found; i++) {
        *result = saves.items[i];
        read_summary(storage, result);
        is_found = result->status == FILE_VALID && is_match(result, context);
    }
    save_list_free(&saves);
    return is_found;
}

void save_list_free(struct save_list *saves)
{
    free(saves->items);
    *saves = (struct save_list){};
}
