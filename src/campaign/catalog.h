// The maps and packs that can be loaded by name: built-in ones, and those in
// $XDG_DATA_HOME/raykeep/maps.
#pragma once

#include "map/pack.h"

#define EPISODE_PACK "episode"
#define ARENA_PACK "arenas"

constexpr int MAX_CATALOG_TITLE_LENGTH = 60;

struct catalog_entry {
    char *name;
    char *path;                               // nullptr for a built-in entry
    bool is_in_pack;                          // part of a pack that has its own entry
    int level_count;                          // 0 if loading failed
    char title[MAX_CATALOG_TITLE_LENGTH + 1]; // of its first level, with the author
};

struct catalog {
    struct catalog_entry *entries; // user maps first, then built-in maps
    int entry_count;
};

// Returns all entries. The caller releases the result with catalog_free().
[[nodiscard]] struct catalog catalog_list(void);
void catalog_free(struct catalog *catalog);

// Appends the maps of `entry` to `pack`. Returns false on an error, as pack_load() does.
[[nodiscard]] bool catalog_load(struct pack *pack, const struct catalog_entry *entry,
                                struct diagnostics *diagnostics);

// Appends the built-in map or pack called `name` to `pack`. Returns false, without a diagnostic,
// if there is none.
bool catalog_load_builtin(struct pack *pack, const char *name, struct diagnostics *diagnostics);

// Like pack_load(), but resolves `name` as a path, then as a user map, then as a built-in map.
bool catalog_load_named(struct pack *pack, const char *name, struct parse_options options,
                        struct diagnostics *diagnostics);

// Returns the stable ID of a built-in `map`, or nullptr for any other map. The ID is the level's
// name in maps/, and is stored with scores, so a built-in level must never be renamed. A user map
// cannot have one: catalog_load_named() prefixes "./" to a path that equals such a name.
const char *catalog_get_builtin_id(const struct map *map);

bool catalog_is_builtin(const struct map *map);

// Returns true if `pack` consists of exactly the levels of the built-in episode, in order.
bool catalog_is_episode(const struct pack *pack);

// Returns true if the built-in level `builtin_id` exists, and its text no longer has `checksum`.
bool catalog_is_earlier_revision(const char *builtin_id, uint32_t checksum);
