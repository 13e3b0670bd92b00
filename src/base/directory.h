// Lists, creates, clears and syncs directories, and resolves the XDG base directories.
#pragma once

// A growable array that owns its strings. Release it with name_list_free().
struct name_list {
    char **names;
    int count;
};

// Returns the unsorted entries of `directory`, except "." and "..". The list is empty if
// `directory` cannot be read.
[[nodiscard]] struct name_list list_directory(const char *directory);

// Appends a copy of `name`.
void name_list_add(struct name_list *list, const char *name);

// Sorts in case-insensitive natural order, in which "map2" precedes "map10".
void name_list_sort(struct name_list *list);

void name_list_free(struct name_list *list);

// Creates `directory` and any missing parents, with mode 0700. Returns 0 or an errno value.
[[nodiscard]] int create_directories(const char *directory);

// Unlinks every file in `directory` except `excluded_names`, a nullptr-terminated array.
void clear_directory(const char *directory, const char *const *excluded_names);

// Flushes the file or directory `descriptor` through the drive's cache. Returns false on failure.
bool sync_to_disk(int descriptor);

// Syncs the directory that contains `path`, so that its creation or renaming survives power loss.
void sync_parent_directory(const char *path);

bool is_directory(const char *path);

// Returns the directory that contains `path`, as "DIRECTORY/." or ".". The caller frees it.
[[nodiscard]] char *get_parent_directory(const char *path);

// Returns "$`variable_name`/raykeep" if that variable is an absolute path, otherwise
// "$HOME/`default_subdirectory`/raykeep", or nullptr if HOME is unset too. The caller frees it.
[[nodiscard]] char *get_xdg_directory(const char *variable_name, const char *default_subdirectory);
