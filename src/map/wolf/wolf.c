// Builds a pack from MAPHEAD and GAMEMAPS. Each secret level follows the level that leads to it.
#include "map/wolf/wolf.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/directory.h"
#include "base/memory.h"
#include "base/random.h"
#include "map/validate.h"

constexpr int SLOTS_PER_EPISODE = 10;
constexpr int FIRST_SPEAR_SECRET_SLOT = 18;
constexpr int PAR_SECONDS_PER_ENEMY = 4;
constexpr int MIN_PAR_SECONDS = 60;

static struct span get_file_stem(const char *path)
{
    return consume_field(&(struct span){get_base_name(path), path + strlen(path)}, ".");
}

static const char *get_file_extension(const char *path)
{
    return get_file_stem(path).end;
}

bool is_wolf_file_name(const char *path)
{
    return (span_equals_ignore_case(get_file_stem(path), "gamemaps") ||
            span_equals_ignore_case(get_file_stem(path), "maptemp")) &&
           strlen(get_file_extension(path)) == 4 &&
           !span_equals_ignore_case(make_span(get_file_extension(path)), ".txt") &&
           !span_equals_ignore_case(make_span(get_file_extension(path)), ".map");
}

// Converts `wolf_level` into `map->level`. Returns false if it has no floor. Diagnostics refer to a
// placeholder text, so that their line and column are a tile's row and column.
static bool build_level(struct map *map, const struct wolf_level *wolf_level,
                        const struct wolf_data *data, struct parse_options options,
                        struct diagnostics *diagnostics)
{
    const size_t size = (size_t)(wolf_level->width + 1) * (size_t)wolf_level->height;
    char *text = allocate_array(size, 1);
    for (size_t newline_index = (size_t)wolf_level->width; newline_index < size;
         newline_index += (size_t)wolf_level->width + 1)
        text[newline_index] = '\n';
    set_diagnostics_file(diagnostics, map->name, (struct span){text, text + size});
    struct level_builder builder;
    level_builder_init(&builder, &map->level, options, diagnostics);
    wolf_convert_level(&builder, wolf_level, data->is_spear_of_destiny);
    const bool has_floor = level_builder_finish(&builder);
    if (has_floor && options.validates_all_levels)
        validate_level(&map->level, nullptr, diagnostics);
    free(text);
    return has_floor;
}

// Returns a new map that the caller owns, or nullptr if `wolf_level` has no floor, as in a slot
// that a level editor left unused.
static struct map *convert_to_map(const struct wolf_level *wolf_level, int slot,
                                  const struct wolf_data *data, struct parse_options options,
                                  struct diagnostics *diagnostics)
{
    const char *file_name = diagnostics->file_name;
    const size_t plane_size =
        (size_t)wolf_level->width * (size_t)wolf_level->height * sizeof *wolf_level->wall_plane;
    struct map *map = allocate_array(1, sizeof *map);
    map->name = format_string("%s#%d", file_name, slot + 1);
    map->checksum = hash_bytes((const char *)wolf_level->wall_plane, plane_size) ^
                    31 * hash_bytes((const char *)wolf_level->object_plane, plane_size);
    const bool has_floor = build_level(map, wolf_level, data, options, diagnostics);
    set_diagnostics_file(diagnostics, file_name, make_span(""));
    if (!has_floor) {
        map_free(map);
        return nullptr;
    }
    map->level.level_number = slot + 1;
    map->level.title = span_copy_string(span_trim(make_span(wolf_level->name)));
    map->level.par_seconds =
        MIN_PAR_SECONDS +
        PAR_SECONDS_PER_ENEMY * min_int(count_placements(&map->level, ROLE_ENEMY), 1000);
    return map;
}

static bool has_secret_exit(const struct level *level)
{
    for (int i = 0; i < level->placement_count; i++)
        if (has_flag(level->placements[i].definition.kind, FLAG_SECRET_EXIT))
            return true;
    return false;
}

// Returns the slot of the secret level that `maps[slot]` leads to, or -1. In Spear of Destiny it is
// the first remaining of two fixed slots; otherwise it is the last slot of the episode.
static int find_secret_slot(struct map *const *maps, int slot, bool is_spear_of_destiny)
{
    int secret_slot = slot - slot % SLOTS_PER_EPISODE + SLOTS_PER_EPISODE - 1;
    if (is_spear_of_destiny)
        secret_slot = FIRST_SPEAR_SECRET_SLOT + !maps[FIRST_SPEAR_SECRET_SLOT];
    return secret_slot > slot && maps[secret_slot] && has_secret_exit(&maps[slot]->level)
               ? secret_slot
               : -1;
}

bool wolf_read(struct pack *pack, const struct wolf_data *data, struct parse_options options,
               struct diagnostics *diagnostics)
{
    struct map *maps[WOLF_MAX_LEVELS] = {nullptr};
    struct wolf_level *wolf_level = allocate_array(1, sizeof *wolf_level);
    const int initial_map_count = pack->map_count;
    bool is_valid = true;
    for (int slot = 0; slot < WOLF_MAX_LEVELS && is_valid; slot++) {
        if (!wolf_has_level(data, slot))
            continue;
        is_valid = wolf_decompress_level(data, slot, wolf_level, diagnostics);
        if (is_valid)
            maps[slot] = convert_to_map(wolf_level, slot, data, options, diagnostics);
    }
    for (int slot = 0; slot < WOLF_MAX_LEVELS; slot++) {
        if (!maps[slot])
            continue;
        const int secret_slot = find_secret_slot(maps, slot, data->is_spear_of_destiny);
        pack_add_map(pack, maps[slot]);
        if (secret_slot >= 0) {
            maps[secret_slot]->level.is_secret = true;
            pack_add_map(pack, maps[secret_slot]);
            maps[secret_slot] = nullptr;
        }
    }
    free(wolf_level);
    if (is_valid && pack->map_count == initial_map_count)
        report_error(diagnostics, nullptr,
                     "MAPHEAD lists no playable level; the file may be corrupt");
    return is_valid && pack->map_count > initial_map_count;
}

// Returns the path of the MAPHEAD file with the same directory and extension as `path`, ignoring
// case, or nullptr. The caller frees it.
static char *find_maphead_path(const char *path)
{
    char *directory = get_parent_directory(path);
    struct name_list listing = list_directory(directory);
    char *maphead_path = nullptr;
    for (int i = 0; i < listing.count && !maphead_path; i++)
        if (span_equals_ignore_case(get_file_stem(listing.names[i]), "maphead") &&
            span_equals_ignore_case(make_span(get_file_extension(listing.names[i])),
                                    get_file_extension(path)))
            maphead_path = format_string("%s/%s", directory, listing.names[i]);
    name_list_free(&listing);
    free(directory);
    return maphead_path;
}

bool wolf_load(struct pack *pack, const char *path, struct parse_options options,
               struct diagnostics *diagnostics)
{
    struct file_buffer gamemaps = {};
    struct file_buffer maphead = {};
    char *maphead_path = find_maphead_path(path);
    int error = file_buffer_read_path(&gamemaps, path, MAX_MAP_BYTES);
    if (error)
        report_error(diagnostics, nullptr, "cannot read the level data file: %s", strerror(error));
    else if ((error = maphead_path ? file_buffer_read_path(&maphead, maphead_path, MAX_MAP_BYTES)
                                   : ENOENT))
        report_error(diagnostics, nullptr,
                     "cannot read MAPHEAD%s, which must be in the same directory: %s",
                     get_file_extension(path), strerror(error));
    const bool is_valid =
        !error &&
        wolf_read(pack,
                  &(struct wolf_data){
                      .maphead = {maphead.text, maphead.text + maphead.size},
                      .gamemaps = {gamemaps.text, gamemaps.text + gamemaps.size},
                      .is_maptemp = span_equals_ignore_case(get_file_stem(path), "maptemp"),
                      .is_spear_of_destiny = is_one_of(get_file_extension(path)[1], "Ss")},
                  options, diagnostics);
    file_buffer_free(&gamemaps);
    file_buffer_free(&maphead);
    free(maphead_path);
    return is_valid;
}
