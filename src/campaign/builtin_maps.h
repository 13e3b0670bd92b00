// The files in maps/, embedded in the executable.
#pragma once

struct builtin_map {
    const char *pack_name; // empty if the map is in no pack
    const char *name;      // stored with scores, so it must never change
    const char *text;
};

// The maps of a pack are adjacent, in the order of play.
extern const struct builtin_map builtin_maps[];
extern const int builtin_map_count;
