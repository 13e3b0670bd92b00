#include "storage/scores.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/directory.h"
#include "base/serializer.h"
#include "base/unique_id.h"
#include "campaign/catalog.h"

#define COPY_SPAN_TO_ARRAY(array, span)                                                            \
    snprintf(array, sizeof(array), "%.*s", span_get_length(span), (span).start)

// While another process has the table locked, each new score is written to its own file here.
#define PENDING_PATH_FORMAT "%s/results"

static const char *const medal_names[MEDAL_COUNT] = {"par", "kills", "secrets", "treasure",
                                                     "secret-exit"};

// clang-format off
#define OWNER struct score
static const struct field score_fields[] = {
    FIELD("level", level_checksum),
    ENUM_FIELD("difficulty", difficulty, difficulty_names),
    FIELD("player", player_name),
    NUMBER_FIELD("ticks", duration_ticks, 1, INT32_MAX),
    NUMBER_FIELD("points", points, 0, INT32_MAX),
    FIELD("title", title),
    FIELD("file", file_name),
    BIT_SET_FIELD("medals", medals, medal_names),
    FIELD("builtin", builtin_id),
    {}};
#undef OWNER

// Earlier formats identify a level only by its checksum.
constexpr int FIRST_VERSION_WITH_BUILTIN_ID = 4;

// The checksum of every revision of each built-in level up to release 2.0. Later ones need no entry.
static const struct {
    const char *builtin_id, *checksums;
} legacy_levels[] = {
    {"castle", "ed8757e9 bca786bf e6f9d1d8"},
    {"cloister", "2338b920 fe002110 541ffb1e"},
    {"crypt", "8d9bb998 3312a10a b2be6025 38e1e431"},
    {"forge", "5859a5df 5d741e03"},
    {"gatehouse", "1e444884 c73d0772 7f422bbc"},
    {"library", "9bfc9a2c 35990f66 4f115628 0395b97d"},
    {"magazine", "0636f354"},
    {"moonwell", "c4f87482 43d01716"},
    {"ossuary", "fd8c13c8 619cfe14"},
    {"oubliette", "b2155109 b9c7013c 24779486"},
    {"stacks", "673f5e21 30481115"},
    {"throne", "91c4b98a c098feee 40246ec3 eee24e89"},
};
// clang-format on

static void infer_builtin_id(struct score *score)
{
    for (int i = 0; i < COUNT_OF(legacy_levels); i++)
        for (struct span checksums = make_span(legacy_levels[i].checksums);
             !span_is_empty(checksums);)
            if (span_equals_ignore_case(consume_word(&checksums), score->level_checksum))
                COPY_SPAN_TO_ARRAY(score->builtin_id, make_span(legacy_levels[i].builtin_id));
}

// A version 1 line is "LEVEL DIFFICULTY PLAYER TICKS POINTS TITLE".
static bool parse_v1_score(struct span line, struct score *score)
{
    const struct span level_checksum = consume_word(&line);
    const int difficulty =
        span_find_name_index(consume_word(&line), difficulty_names, DIFFICULTY_COUNT);
    const struct span player_name = consume_word(&line);
    if (difficulty < 0 ||
        !span_parse_int(consume_word(&line), 1, INT32_MAX, &score->duration_ticks) ||
        !span_parse_int(consume_word(&line), 0, INT32_MAX, &score->points))
        return false;
    score->difficulty = (enum difficulty)difficulty;
    COPY_SPAN_TO_ARRAY(score->level_checksum, level_checksum);
    COPY_SPAN_TO_ARRAY(score->player_name, player_name);
    COPY_SPAN_TO_ARRAY(score->title, span_trim(line));
    return true;
}

struct score_table score_table_parse(struct span text, int version)
{
    struct score_table scores = {};
    while (!span_is_empty(text)) {
        struct span line = consume_line(&text);
        struct score score = {};
        if (version == 1 ? parse_v1_score(line, &score)
                         : deserialize_fields(&line, "score", score_fields, &score)) {
            if (version < FIRST_VERSION_WITH_BUILTIN_ID)
                infer_builtin_id(&score);
            scores.items = grow_array(scores.items, scores.count, sizeof score);
            scores.items[scores.count++] = score;
        }
    }
    return scores;
}

static void write_scores(FILE *stream, const void *context)
{
    const struct score_table *scores = context;
    for (int i = 0; i < scores->count; i++)
        serialize_fields(stream, "score", score_fields, &scores->items[i]);
}

void score_table_free(struct score_table *scores)
{
    free(scores->items);
    *scores = (struct score_table){};
}

static void set_map_fields(struct score *score, const struct map *map)
{
    snprintf(score->level_checksum, sizeof score->level_checksum, "%08" PRIx32,
             (uint32_t)map->checksum);
    format_text(score->title, sizeof score->title, "%s", map_get_title(map));
    format_text(score->file_name, sizeof score->file_name, "%s", get_base_name(map->name));
    const char *builtin_id = catalog_get_builtin_id(map);
    format_text(score->builtin_id, sizeof score->builtin_id, "%s", builtin_id ? builtin_id : "");
}

struct score make_score(const struct campaign *campaign, const char *player_name)
{
    const struct world *world = &campaign->world;
    struct score score = {
        .difficulty = campaign->rules.difficulty,
        .duration_ticks = world->tick,
        .medals = campaign_get_medals(campaign),
        .points = max_int(0, world->players[0].score - campaign->members[0].inventory.score) +
                  campaign_get_bonus(campaign),
    };
    set_map_fields(&score, campaign_get_map(campaign));
    snprintf(score.player_name, sizeof score.player_name, "%s", player_name);
    return score;
}

static bool is_same_map_revision(const struct score *a, const struct score *b)
{
    return strcmp(a->level_checksum, b->level_checksum) == 0 &&
           strcmp(a->builtin_id, b->builtin_id) == 0;
}

bool are_scores_for_same_level(const struct score *a, const struct score *b)
{
    return a->difficulty == b->difficulty && is_same_map_revision(a, b);
}

bool score_matches_map(const struct score *score, const struct map *map)
{
    struct score expected;
    set_map_fields(&expected, map);
    return expected.builtin_id[0] ? strcmp(score->builtin_id, expected.builtin_id) == 0
                                  : strcmp(score->level_checksum, expected.level_checksum) == 0;
}

static bool is_earlier_revision(const struct score *score)
{
    return catalog_is_earlier_revision(score->builtin_id,
                                       (uint32_t)strtoul(score->level_checksum, nullptr, 16));
}

void score_table_format_level_name(const struct score_table *scores, const struct score *score,
                                   char name[LEVEL_NAME_SIZE])
{
    const bool is_earlier = is_earlier_revision(score);
    bool is_title_ambiguous = false;
    bool is_file_name_unique = score->file_name[0] != '\0';
    for (const struct score *other = scores->items; other < scores->items + scores->count;
         other++) {
        if (strcmp(other->title, score->title) == 0 && !is_same_map_revision(other, score) &&
            is_earlier_revision(other) == is_earlier) {
            is_title_ambiguous = true;
            is_file_name_unique &= strcmp(other->file_name, score->file_name) != 0;
        }
    }
    format_text(name, LEVEL_NAME_SIZE, "%s (%s%s%s%s)", score->title,
                difficulty_names[score->difficulty], is_earlier ? ", earlier version" : "",
                is_title_ambiguous ? ", " : "",
                !is_title_ambiguous   ? ""
                : is_file_name_unique ? score->file_name
                                      : score->level_checksum);
}

// Inserts `score`, combined with the same player's existing score for the level. It is idempotent.
static void merge_score(struct score_table *scores, struct score score)
{
    int insertion_index = scores->count; // the start of the level's group, if it has one
    int retained_count = 0;
    for (int i = 0; i < scores->count; i++) {
        const struct score existing_score = scores->items[i];
        const bool is_same_level = are_scores_for_same_level(&existing_score, &score);
        insertion_index =
            is_same_level ? min_int(insertion_index, retained_count) : insertion_index;
        if (is_same_level && strcmp(existing_score.player_name, score.player_name) == 0) {
            score.duration_ticks = min_int(score.duration_ticks, existing_score.duration_ticks);
            score.points = max_int(score.points, existing_score.points);
            score.medals |= existing_score.medals;
        } else {
            scores->items[retained_count++] = existing_score;
        }
    }
    while (insertion_index < retained_count &&
           are_scores_for_same_level(&scores->items[insertion_index], &score) &&
           scores->items[insertion_index].duration_ticks <= score.duration_ticks)
        insertion_index++;
    scores->items = grow_array(scores->items, retained_count, sizeof score);
    memmove(scores->items + insertion_index + 1, scores->items + insertion_index,
            (size_t)(retained_count - insertion_index) * sizeof score);
    scores->items[insertion_index] = score;
    scores->count = retained_count + 1;
}

// The stored table with the pending scores merged in.
struct merged_table {
    struct score_table scores;
    struct stored_file file;
    struct name_list pending_paths; // the files of the merged pending scores
};

// Reads the pending scores before the table, so that none is missed if another process is moving
// them into the table concurrently.
static struct merged_table read_merged_table(struct storage *storage)
{
    struct merged_table table = {};
    struct score_table pending_scores = {};
    char *directory = format_string(PENDING_PATH_FORMAT, storage->shared_directory);
    struct name_list listing = list_directory(directory);
    for (int i = 0; i < listing.count; i++) {
        if (strchr(listing.names[i], '.')) // a temporary file of storage_write_file()
            continue;
        struct stored_file file = storage_read_file(
            storage, format_string("%s/%s", directory, listing.names[i]), "scores");
        struct score_table file_scores = score_table_parse(file.payload, file.version);
        if (file_scores.count == 1) {
            merge_score(&pending_scores, file_scores.items[0]);
            name_list_add(&table.pending_paths, file.path);
        }
        score_table_free(&file_scores);
        stored_file_free(&file);
    }
    table.file = storage_find_usable_file(storage, storage->shared_directory, "scores");
    table.scores = score_table_parse(table.file.payload, table.file.version);
    for (int i = 0; i < pending_scores.count; i++)
        merge_score(&table.scores, pending_scores.items[i]);
    score_table_free(&pending_scores);
    name_list_free(&listing);
    free(directory);
    return table;
}

// Frees everything but `table->scores`, whose ownership passes to the caller.
static struct score_table close_merged_table(struct merged_table *table)
{
    stored_file_free(&table->file);
    name_list_free(&table->pending_paths);
    return table->scores;
}

struct score_table score_table_read(struct storage *storage)
{
    if (!storage->shared_directory)
        return (struct score_table){};
    struct merged_table table = read_merged_table(storage);
    return close_merged_table(&table);
}

// Returns a descriptor that holds the lock until it is closed, or -1. Does not block.
static int try_lock_table(const struct storage *storage)
{
    char *path = format_string("%s/lock", storage->shared_directory);
    const int lock_descriptor = open(path, O_RDWR | O_CREAT, 0600);
    free(path);
    if (lock_descriptor < 0 || fcntl(lock_descriptor, F_SETLK,
                                     &(struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET}) == 0)
        return lock_descriptor;
    close(lock_descriptor);
    return -1;
}

static void write_pending_score(struct storage *storage, struct score score)
{
    char *directory = format_string(PENDING_PATH_FORMAT, storage->shared_directory);
    char *path = format_string("%s/%016" PRIx64, directory, generate_unique_id());
    if (storage_create_directory(storage, directory))
        storage_write_file(storage, path, "scores", write_scores, &(struct score_table){&score, 1});
    free(path);
    free(directory);
}

struct score score_table_add(struct storage *storage, const struct score *score)
{
    struct score previous_best = {};
    if (!storage->shared_directory || !storage_create_directory(storage, storage->shared_directory))
        return previous_best;
    const int lock_descriptor = try_lock_table(storage);
    struct merged_table table = read_merged_table(storage);
    for (int i = table.scores.count - 1; i >= 0; i--)
        if (are_scores_for_same_level(&table.scores.items[i], score))
            previous_best = table.scores.items[i];
    merge_score(&table.scores, *score);
    if (lock_descriptor < 0 || !table.file.path)
        write_pending_score(storage, *score);
    else if (storage_write_file(storage, table.file.path, "scores", write_scores, &table.scores))
        for (int i = 0; i < table.pending_paths.count; i++)
            unlink(table.pending_paths.names[i]);
    if (lock_descriptor >= 0)
        close(lock_descriptor);
    struct score_table scores = close_merged_table(&table);
    score_table_free(&scores);
    return previous_best;
}

bool score_table_find_medals(const struct score_table *scores, const char *player_name,
                             const struct map *map, unsigned *medals)
{
    bool is_finished = false;
    *medals = 0;
    for (int i = 0; i < scores->count; i++) {
        const struct score *score = &scores->items[i];
        if (strcmp(score->player_name, player_name) == 0 && score_matches_map(score, map)) {
            is_finished = true;
            *medals |= score->medals;
        }
    }
    return is_finished;
}
