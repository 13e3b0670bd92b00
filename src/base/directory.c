#include "base/directory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file_buffer.h"

struct name_list list_directory(const char *directory)
{
    struct name_list list = {};
    DIR *stream = opendir(directory);
    if (!stream)
        return list;
    for (const struct dirent *entry; (entry = readdir(stream));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            name_list_add(&list, entry->d_name);
    closedir(stream);
    return list;
}

void name_list_add(struct name_list *list, const char *name)
{
    list->names = grow_array(list->names, list->count, sizeof *list->names);
    list->names[list->count++] = copy_string(name);
}

// Compares digit sequences by value and other characters case-insensitively. '.' sorts first, so
// "a.map" precedes "a-b.map". strcmp() breaks ties.
static int compare_names_naturally(const void *left, const void *right)
{
    static const char digits[] = "0123456789";
    const char *a = *(char *const *)left;
    const char *b = *(char *const *)right;
    for (; *a && *b; a++, b++) {
        if (is_digit(*a) && is_digit(*b)) {
            a += strspn(a, "0");
            b += strspn(b, "0");
            const size_t length = strspn(a, digits);
            const int order = length != strspn(b, digits) ? (int)length - (int)strspn(b, digits)
                                                          : strncmp(a, b, length);
            if (order)
                return order;
            a += (ptrdiff_t)length - 1;
            b += (ptrdiff_t)length - 1;
        } else if (strncasecmp(a, b, 1) != 0) {
            return *a == '.' || *b == '.' ? (*b == '.') - (*a == '.') : strncasecmp(a, b, 1);
        }
    }
    return *a || *b ? !*b - !*a : strcmp(*(char *const *)left, *(char *const *)right);
}

void name_list_sort(struct name_list *list)
{
    if (list->count > 0)
        qsort(list->names, (size_t)list->count, sizeof *list->names, compare_names_naturally);
}

void name_list_free(struct name_list *list)
{
    for (int i = 0; i < list->count; i++)
        free(list->names[i]);
    free(list->names);
    *list = (struct name_list){};
}

int create_directories(const char *directory)
{
    char *path = format_string("%s/", directory);
    int error = 0;
    for (char *slash = path; !error && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(path, 0700) == 0)
            sync_parent_directory(path);
        else if (errno != EEXIST)
            error = errno;
        *slash = '/';
    }
    free(path);
    return error;
}

void clear_directory(const char *directory, const char *const *excluded_names)
{
    struct name_list list = list_directory(directory);
    for (int i = 0; i < list.count; i++) {
        const char *const *name = excluded_names;
        while (*name && strcmp(*name, list.names[i]) != 0)
            name++;
        char *path = format_string("%s/%s", directory, list.names[i]);
        if (!*name)
            unlink(path);
        free(path);
    }
    name_list_free(&list);
}

char *get_parent_directory(const char *path)
{
    return format_string("%.*s.", (int)(get_base_name(path) - path), path);
}

bool sync_to_disk(int descriptor)
{
#ifdef F_FULLFSYNC // macOS, where fsync() leaves the data in the drive's cache
    if (fcntl(descriptor, F_FULLFSYNC) == 0)
        return true; // network file systems reject F_FULLFSYNC but accept fsync()
#endif
    return fsync(descriptor) == 0;
}

void sync_parent_directory(const char *path)
{
    char *directory = get_parent_directory(path);
    const int descriptor = open(directory, O_RDONLY);
    if (descriptor >= 0) {
        sync_to_disk(descriptor); // file systems that reject this do not need it
        close(descriptor);
    }
    free(directory);
}

char *get_xdg_directory(const char *variable_name, const char *default_subdirectory)
{
    const char *base_directory = getenv(variable_name);
    const char *home_directory = getenv("HOME");
    if (base_directory && base_directory[0] == '/')
        return format_string("%s/raykeep", base_directory);
    return home_directory && home_directory[0]
               ? format_string("%s/%s/raykeep", home_directory, default_subdirectory)
               : nullptr;
}

bool is_directory(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}
