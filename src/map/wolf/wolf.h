// Imports Wolfenstein 3D levels from data files that the user supplies.
#pragma once

#include "map/pack.h"

constexpr int WOLF_MAX_LEVELS = 100;
constexpr int WOLF_MAX_SIDE = 128;
constexpr int WOLF_NAME_SIZE = 16;

// One decompressed level. The planes are in row-major order.
struct wolf_level {
    char name[WOLF_NAME_SIZE + 1];
    int width, height;
    uint16_t wall_plane[WOLF_MAX_SIDE * WOLF_MAX_SIDE], object_plane[WOLF_MAX_SIDE * WOLF_MAX_SIDE];
};

// The contents of a MAPHEAD file and of its GAMEMAPS or MAPTEMP file.
struct wolf_data {
    struct span maphead, gamemaps;
    bool is_maptemp;          // `gamemaps` has RLEW compression only
    bool is_spear_of_destiny; // selects different object codes and secret level slots
};

// Returns true if the base name of `path` is GAMEMAPS.* or MAPTEMP.*, ignoring case.
bool is_wolf_file_name(const char *path);

// Appends the levels of the file at `path` to `pack`, using the MAPHEAD file in the same directory.
// Returns false after reporting an error to `diagnostics`.
[[nodiscard]] bool wolf_load(struct pack *pack, const char *path, struct parse_options options,
                             struct diagnostics *diagnostics);

// Like wolf_load(), but parses `data`, which is already in memory.
bool wolf_read(struct pack *pack, const struct wolf_data *data, struct parse_options options,
               struct diagnostics *diagnostics);

// Returns true if MAPHEAD has an offset for `slot`.
bool wolf_has_level(const struct wolf_data *data, int slot);

// Decompresses the level in `slot` into `level`. Returns false after reporting an error to
// `diagnostics`.
[[nodiscard]] bool wolf_decompress_level(const struct wolf_data *data, int slot,
                                         struct wolf_level *level, struct diagnostics *diagnostics);

// Adds the cells of `level` to `builder`. `builder->diagnostics->text` must have one line of
// `level->width` characters for each row.
void wolf_convert_level(struct level_builder *builder, const struct wolf_level *level,
                        bool is_spear_of_destiny);
