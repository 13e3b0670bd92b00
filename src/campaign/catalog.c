#include "campaign/catalog.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/directory.h"
#include "base/memory.h"
#include "base/random.h"
#include "campaign/builtin_maps.h"

// Returns true if `name` equals `file_name`, with or without its extension.
static bool matches_file_name(const char *file_name, const char *name)
{
    const size_t length = strlen(name);
    return strncmp(file_name, name, length) == 0 &&
           (!file_name[length] || strrchr(file_name, '.') == file_name + length);
}

bool catalog_load_builtin(struct pack *pack, const char *name, struct diagnostics *diagnostics)
{
    const int initial_map_count = pack->map_count;
    for (const struct builtin_map *map = builtin_maps;
         map < builtin_maps + builtin_map_count && *name; map++) {
        char file_name[64];
        snprintf(file_name, sizeof file_name, "%s.map", map->name);
        if (strcmp(map->pack_name, name) != 0 && !matches_file_name(file_name, name))
            continue;
        struct file_buffer map_file = file_buffer_create(map->name, map->text, strlen(map->text));
        pack_read(pack, &map_file, (struct parse_options){}, diagnostics);
        file_buffer_free(&map_file);
    }
    return pack->map_count > initial_map_count;
}

static bool is_builtin_name(const char *name)
{
    for (int i = 0; i < builtin_map_count; i++)
        if (strcmp(builtin_maps[i].name, name) == 0)
            return true;
    return false;
}

bool catalog_is_builtin(const struct map *map)
{
    return is_builtin_name(map->name);
}

const char *catalog_get_builtin_id(const struct map *map)
{
    return catalog_is_builtin(map) ? map->name : nullptr;
}

bool catalog_is_earlier_revision(const char *builtin_id, uint32_t checksum)
{
    for (int i = 0; i < builtin_map_count; i++)
        if (strcmp(builtin_maps[i].name, builtin_id) == 0)
            return hash_bytes(builtin_maps[i].text, strlen(builtin_maps[i].text)) != checksum;
    return false;
}

bool catalog_is_episode(const struct pack *pack)
{
    int matched_count = 0;
    for (const struct builtin_map *map = builtin_maps; map < builtin_maps + builtin_map_count;
         map++) {
        if (strcmp(map->pack_name, EPISODE_PACK) != 0)
            continue;
        if (matched_count == pack->map_count ||
            strcmp(map->name, pack->maps[matched_count]->name) != 0)
            return false;
        matched_count++;
    }
    return matched_count == pack->map_count;
}

static void add_catalog_entry(struct catalog *catalog, const char *name, const char *directory,
                              bool is_in_pack)
{
    catalog->entries = grow_array(catalog->entries, catalog->entry_count, sizeof *catalog->entries);
    catalog->entries[catalog->entry_count++] = (struct catalog_entry){
        .name = copy_string(name),
        .path = directory ? format_string("%s/%s", directory, name) : nullptr,
        .is_in_pack = is_in_pack};
}

// Returns the names and paths of the user's maps without loading them. MAPHEAD files are omitted,
// because they are loaded through their GAMEMAPS file.
static struct catalog list_user_maps(void)
{
    struct catalog catalog = {};
    char *data_directory = get_xdg_directory("XDG_DATA_HOME", ".local/share");
    char *directory = format_string("%s/maps", data_directory ? data_directory : "");
    struct name_list listing = data_directory ? list_directory(directory) : (struct name_list){};
    name_list_sort(&listing);
    for (int i = 0; i < listing.count; i++)
        if (is_map_file_name(listing.names[i]) &&
            !span_contains_ignore_case(make_span(listing.names[i]), "maphead."))
            add_catalog_entry(&catalog, listing.names[i], directory, false);
    name_list_free(&listing);
    free(directory);
    free(data_directory);
    return catalog;
}

bool catalog_load(struct pack *pack, const struct catalog_entry *entry,
                  struct diagnostics *diagnostics)
{
    return entry->path ? pack_load(pack, entry->path, (struct parse_options){}, diagnostics)
                       : catalog_load_builtin(pack, entry->name, diagnostics);
}

static void load_entry_metadata(struct catalog_entry *entry)
{
    struct pack pack = {};
    if (catalog_load(&pack, entry, &(struct diagnostics){})) {
        const char *author = pack.maps[0]->level.author;
        entry->level_count = pack.map_count;
        format_text(entry->title, sizeof entry->title, "%s%s%s", map_get_title(pack.maps[0]),
                    author ? ", by " : "", author ? author : "");
    }
    pack_free(&pack);
}

struct catalog catalog_list(void)
{
    struct catalog catalog = list_user_maps();
    for (int i = 0; i < builtin_map_count; i++) {
        const char *pack_name = builtin_maps[i].pack_name;
        if (*pack_name && (i == 0 || strcmp(pack_name, builtin_maps[i - 1].pack_name) != 0))
            add_catalog_entry(&catalog, pack_name, nullptr, false);
        add_catalog_entry(&catalog, builtin_maps[i].name, nullptr, *pack_name);
    }
    for (int i = 0; i < catalog.entry_count; i++)
        load_entry_metadata(&catalog.entries[i]);
    return catalog;
}

void catalog_free(struct catalog *catalog)
{
    for (int i = 0; i < catalog->entry_count; i++) {
        free(catalog->entries[i].name);
        free(catalog->entries[i].path);
    }
    free(catalog->entries);
    *catalog = (struct catalog){};
}

bool catalog_load_named(struct pack *pack, const char *name, struct parse_options options,
                        struct diagnostics *diagnostics)
{
    if (strcmp(name, "-") == 0 || access(name, F_OK) == 0) {
        // The "./" prefix keeps a file from being identified as the built-in map of the same name.
        char *file_path = format_string("%s%s", is_builtin_name(name) ? "./" : "", name);
        const bool is_valid = pack_load(pack, file_path, options, diagnostics);
        free(file_path);
        return is_valid;
    }
    struct catalog user_maps = list_user_maps();
    const char *path = nullptr;
    for (int i = 0; i < user_maps.entry_count; i++)
        if (path ? strcmp(user_maps.entries[i].name, name) == 0
                 : matches_file_name(user_maps.entries[i].name, name))
            path = user_maps.entries[i].path;
    const bool is_valid = (!path && catalog_load_builtin(pack, name, diagnostics)) ||
                          pack_load(pack, path ? path : name, options, diagnostics);
    catalog_free(&user_maps);
    return is_valid;
}
