// An ordered list of maps, loaded from a file, a directory or Wolfenstein 3D data files.
#pragma once

#include "base/file_buffer.h"
#include "map/parse.h"

constexpr int MAX_LEVELS = 1000; // per pack; its files may total MAX_MAP_BYTES

// A level with the name and checksum of its source.
struct map {
    char *name;
    uint64_t checksum; // of the source data
    struct level level;
};

// A zero-initialized pack is empty. It owns `maps`.
struct pack {
    struct map **maps;
    int map_count;
    size_t total_bytes;
};

// Appends the maps at `path` to `pack`, and reports every problem to `diagnostics`. `path` is a
// file, a directory, or "-" for standard input. Returns false on an error; some maps may still
// have been appended.
[[nodiscard]] bool pack_load(struct pack *pack, const char *path, struct parse_options options,
                             struct diagnostics *diagnostics);

// Like pack_load(), but parses `file`, which is already in memory.
bool pack_read(struct pack *pack, const struct file_buffer *file, struct parse_options options,
               struct diagnostics *diagnostics);

// Appends `map` to `pack`, which takes ownership of it.
void pack_add_map(struct pack *pack, struct map *map);

void pack_free(struct pack *pack);
void map_free(struct map *map); // `map` may be nullptr

// Returns false if the directory entry `name` is a hidden file, a backup, a README or a licence.
bool is_map_file_name(const char *name);

// Returns the displayed number of the map at `index`. Unless the map sets its own, numbers start
// at 1, and secret levels are numbered after all others.
int pack_get_level_number(const struct pack *pack, int index);

// Returns the title of `map`, or its base name if it has none. `map` owns the string.
static inline const char *map_get_title(const struct map *map)
{
    return map->level.title && *map->level.title ? map->level.title : get_base_name(map->name);
}
