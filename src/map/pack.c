#include "map/pack.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/directory.h"
#include "base/memory.h"
#include "base/random.h"
#include "map/wolf/wolf.h"

void map_free(struct map *map)
{
    if (!map)
        return;
    level_free(&map->level);
    free(map->name);
    free(map);
}

void pack_add_map(struct pack *pack, struct map *map)
{
    pack->maps = grow_array(pack->maps, pack->map_count, sizeof(struct map *));
    pack->maps[pack->map_count++] = map;
}

void pack_free(struct pack *pack)
{
    for (int i = 0; i < pack->map_count; i++)
        map_free(pack->maps[i]);
    free(pack->maps);
    *pack = (struct pack){};
}

int pack_get_level_number(const struct pack *pack, int index)
{
    const struct level *level = &pack->maps[index]->level;
    int number = 1;
    for (int i = 0; i < pack->map_count; i++)
        number += pack->maps[i]->level.is_secret == level->is_secret ? i < index : level->is_secret;
    return level->level_number ? level->level_number : number;
}

static bool is_pack_full(const struct pack *pack)
{
    return pack->map_count >= MAX_LEVELS || pack->total_bytes > MAX_MAP_BYTES;
}

// Reports an error and returns false if `pack` cannot accept another map.
static bool check_pack_limits(const struct pack *pack, struct diagnostics *diagnostics)
{
    if (is_pack_full(pack))
        report_error(
            diagnostics, nullptr,
            "the pack is over the limit of %d levels or %d MiB: it has %d levels in %zu bytes",
            MAX_LEVELS, MAX_MAP_BYTES >> 20, pack->map_count, pack->total_bytes);
    return !is_pack_full(pack);
}

bool pack_read(struct pack *pack, const struct file_buffer *file, struct parse_options options,
               struct diagnostics *diagnostics)
{
    const int initial_error_count = diagnostics->error_count;
    set_diagnostics_file(diagnostics, file->name, file_buffer_get_text(file));
    struct span input = diagnostics->text;
    pack->total_bytes += file->size;
    for (int level_number = 1;
         (level_number == 1 || !span_is_empty(input)) && level_number <= MAX_LEVELS + 1 &&
         check_pack_limits(pack, diagnostics);
         level_number++) {
        const struct span text = consume_level_text(&input);
        const bool is_only_level = level_number == 1 && span_is_empty(input);
        struct map *map = allocate_array(1, sizeof *map);
        map->name = format_string(is_only_level ? "%s" : "%s#%d", file->name, level_number);
        map->checksum = is_only_level ? hash_bytes(file->text, file->size)
                                      : hash_bytes(text.start, (size_t)span_get_length(text));
        const bool is_valid = parse_level(&map->level, text, options, diagnostics);
        map->checksum += (uint64_t)map->level.selected_grid;
        if (is_valid)
            pack_add_map(pack, map);
        else
            map_free(map);
    }
    return diagnostics->error_count == initial_error_count;
}

static bool load_file(struct pack *pack, const char *path, bool is_in_directory,
                      struct parse_options options, struct diagnostics *diagnostics)
{
    const bool is_stdin = strcmp(path, "-") == 0;
    struct file_buffer file;
    set_diagnostics_file(diagnostics, is_stdin ? "stdin" : path, make_span(""));
    if (is_wolf_file_name(path))
        return wolf_load(pack, path, options, diagnostics);
    const int error = is_stdin ? file_buffer_read_descriptor(&file, diagnostics->file_name,
                                                             STDIN_FILENO, MAX_MAP_BYTES)
                               : file_buffer_read_path(&file, path, MAX_MAP_BYTES);
    if (error == EFBIG)
        report_error(diagnostics, nullptr, "the file size is over the limit of %d MiB",
                     MAX_MAP_BYTES >> 20);
    else if (error)
        report_error(
            diagnostics, nullptr, "cannot read the map: %s%s", strerror(error),
            error == ENOENT && !strchr(path, '/') ? "; --list prints the available map names" : "");
    const bool is_skipped = !error && is_in_directory && memchr(file.text, '\0', file.size);
    if (is_skipped)
        report_warning(diagnostics, nullptr,
                       "file skipped: it contains a null byte, so it is binary or UTF-16");
    const bool is_valid = !error && (is_skipped || pack_read(pack, &file, options, diagnostics));
    if (!is_valid && !error && is_in_directory &&
        !span_contains_ignore_case(make_span(get_base_name(path)), ".map"))
        report_warning(
            diagnostics, nullptr,
            "if this file is not a map, move it out of the directory or rename it to README");
    file_buffer_free(&file);
    return is_valid;
}

bool is_map_file_name(const char *name)
{
    static const char *const excluded_stems[] = {"readme", "license", "licence", "copying"};
    static const char *const backup_extensions[] = {".bak", ".orig", ".old", ".swp", ".tmp"};
    struct span remaining_name = make_span(name);
    const char *extension = strrchr(name, '.');
    return *name != '.' && !is_one_of(remaining_name.end[-1], "~#") &&
           !(extension && span_find_name_index(make_span(extension), backup_extensions,
                                               COUNT_OF(backup_extensions)) >= 0) &&
           span_find_name_index(consume_field(&remaining_name, "."), excluded_stems,
                                COUNT_OF(excluded_stems)) < 0;
}

// Loads the maps in `directory` in natural order. If it contains Wolfenstein 3D data files, all
// other files are ignored.
static bool load_directory(struct pack *pack, const char *directory, struct parse_options options,
                           struct diagnostics *diagnostics)
{
    struct name_list listing = list_directory(directory);
    const int initial_map_count = pack->map_count;
    bool is_wolf_directory = false;
    bool is_valid = true;
    name_list_sort(&listing);
    for (int i = 0; i < listing.count; i++)
        is_wolf_directory |= is_wolf_file_name(listing.names[i]);
    for (int i = 0; i < listing.count && (is_valid || !is_pack_full(pack)); i++) {
        char *path = format_string("%s%s%s", directory, *get_base_name(directory) ? "/" : "",
                                   listing.names[i]);
        struct stat file_status;
        if ((is_wolf_directory ? is_wolf_file_name(path) : is_map_file_name(listing.names[i])) &&
            (stat(path, &file_status) != 0 || S_ISREG(file_status.st_mode)))
            is_valid &= load_file(pack, path, true, options, diagnostics);
        free(path);
    }
    name_list_free(&listing);
    set_diagnostics_file(diagnostics, directory, make_span(""));
    if (is_valid && pack->map_count == initial_map_count)
        report_error(diagnostics, nullptr,
                     "the directory contains no map files or is not readable");
    return is_valid && pack->map_count > initial_map_count;
}

bool pack_load(struct pack *pack, const char *path, struct parse_options options,
               struct diagnostics *diagnostics)
{
    pack->total_bytes = 0;
    return is_directory(path) ? load_directory(pack, path, options, diagnostics)
                              : load_file(pack, path, false, options, diagnostics);
}
