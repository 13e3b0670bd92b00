#include "campaign/builtin_maps.h"

#include "base/memory.h"

// clang-format off
const struct builtin_map builtin_maps[] = {
    {"episode", "gatehouse", (const char[]){
#embed "../../maps/episode/1-gatehouse.map" suffix(, 0)
    }},
    {"episode", "oubliette", (const char[]){
#embed "../../maps/episode/2-oubliette.map" suffix(, 0)
    }},
    {"episode", "cloister", (const char[]){
#embed "../../maps/episode/3-cloister.map" suffix(, 0)
    }},
    {"episode", "magazine", (const char[]){
#embed "../../maps/episode/4-magazine.map" suffix(, 0)
    }},
    {"episode", "library", (const char[]){
#embed "../../maps/episode/5-library.map" suffix(, 0)
    }},
    {"episode", "crypt", (const char[]){
#embed "../../maps/episode/6-crypt.map" suffix(, 0)
    }},
    {"episode", "throne", (const char[]){
#embed "../../maps/episode/7-throne.map" suffix(, 0)
    }},
    {"arenas", "forge", (const char[]){
#embed "../../maps/arenas/forge.map" suffix(, 0)
    }},
    {"arenas", "moonwell", (const char[]){
#embed "../../maps/arenas/moonwell.map" suffix(, 0)
    }},
    {"arenas", "ossuary", (const char[]){
#embed "../../maps/arenas/ossuary.map" suffix(, 0)
    }},
    {"arenas", "stacks", (const char[]){
#embed "../../maps/arenas/stacks.map" suffix(, 0)
    }},
    {"", "castle", (const char[]){
#embed "../../maps/castle.map" suffix(, 0)
    }},
};
// clang-format on

const int builtin_map_count = COUNT_OF(builtin_maps);
