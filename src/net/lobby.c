#include "net/lobby.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/directory.h"
#include "base/lease.h"
#include "base/unique_id.h"

#define INFO_EXTENSION ".card"
#define SOCKET_EXTENSION ".socket"
constexpr double LOCK_TIMEOUT_SECONDS = 1.0;

// The permissions of the lobby directory control who can connect.
constexpr int SOCKET_FILE_MODE = 0666;
constexpr int LISTEN_BACKLOG = 128;

// The path includes the host name, because machines that share a home directory cannot share
// sockets.
void lobby_init(struct lobby *lobby, const char *directory)
{
    char *state_directory = get_xdg_directory("XDG_STATE_HOME", ".local/state");
    struct utsname system_info = {};
    uname(&system_info);
    *lobby = (struct lobby){.is_private = !directory};
    if (directory)
        lobby->directory = copy_string(directory);
    else if (state_directory)
        lobby->directory = format_string("%s/lobby-%s", state_directory, system_info.nodename);
    free(state_directory);
}

void lobby_free(struct lobby *lobby)
{
    free(lobby->directory);
    lobby->directory = nullptr;
}

// Always returns false, so that a caller can return its result.
static bool set_lobby_error(struct lobby *lobby, const char *cause)
{
    snprintf(lobby->error_message, sizeof lobby->error_message, "cannot use the lobby %s: %s",
             lobby->directory, cause);
    return false;
}

bool lobby_create_directory(struct lobby *lobby)
{
    if (!lobby->directory) {
        snprintf(lobby->error_message, sizeof lobby->error_message,
                 "no lobby directory: set XDG_STATE_HOME or HOME, or pass --lobby DIR");
        return false;
    }
    const int error = create_directories(lobby->directory);
    if (error || (lobby->is_private && chmod(lobby->directory, S_IRWXU) != 0))
        return set_lobby_error(lobby, strerror(error ? error : errno));
    if (!is_directory(lobby->directory))
        return set_lobby_error(lobby, "it is not a directory");
    return access(lobby->directory, R_OK | W_OK | X_OK) == 0 ||
           set_lobby_error(lobby, strerror(errno));
}

int lobby_lock(const struct lobby *lobby)
{
    return lock_directory(lobby->directory, LOCK_TIMEOUT_SECONDS);
}

void lobby_unlock(int descriptor)
{
    if (descriptor >= 0)
        close(descriptor);
}

bool is_match_name(struct span name)
{
    bool is_valid = !span_is_empty(name) && span_get_length(name) <= MAX_MATCH_NAME_LENGTH;
    for (const char *c = name.start; c < name.end; c++)
        is_valid &= is_letter(*c) || is_digit(*c) || is_one_of(*c, "-_");
    return is_valid;
}

void normalize_match_name(struct span input, char name[MAX_MATCH_NAME_LENGTH + 1])
{
    snprintf(name, MAX_MATCH_NAME_LENGTH + 1, "%.*s", span_get_length(input), input.start);
    for (; *name; name++)
        *name = (char)tolower((unsigned char)*name);
}

static char *format_server_path(const struct lobby *lobby, const struct server_address *address,
                                const char *extension)
{
    return format_string("%s/%s%s", lobby->directory, address->stem, extension);
}

void lobby_remove_files(const struct lobby *lobby, const struct server_address *address)
{
    static const char *const extensions[] = {SOCKET_EXTENSION, INFO_EXTENSION};
    for (int i = 0; i < COUNT_OF(extensions); i++) {
        char *path = format_server_path(lobby, address, extensions[i]);
        unlink(path);
        free(path);
    }
}

static struct span get_match_name(const char *file_name)
{
    return (struct span){file_name, file_name + strcspn(file_name, ".")};
}

// Returns whether `file_name` is the info file of a live server, and sets `*address`. Unlinks the
// files of a dead or revoked server.
static bool probe_info_file(const struct lobby *lobby, const char *file_name,
                            struct server_address *address)
{
    const char *extension = strrchr(file_name, '.');
    if (!extension || strcmp(extension, INFO_EXTENSION) != 0 ||
        !is_match_name(get_match_name(file_name)) ||
        extension - file_name >= (ptrdiff_t)sizeof address->stem)
        return false;
    snprintf(address->stem, sizeof address->stem, "%.*s", (int)(extension - file_name), file_name);
    char *path = format_server_path(lobby, address, INFO_EXTENSION);
    const bool is_live = lease_get_state(path) == LEASE_HELD;
    free(path);
    if (!is_live)
        lobby_remove_files(lobby, address);
    return is_live;
}

// The list is sorted, so that all processes select the same server if two have one match name.
static struct name_list list_lobby_files(struct lobby *lobby)
{
    const bool is_present =
        lobby->directory && (access(lobby->directory, F_OK) == 0 || errno != ENOENT);
    struct name_list listing = is_present && lobby_create_directory(lobby)
                                   ? list_directory(lobby->directory)
                                   : (struct name_list){};
    name_list_sort(&listing);
    return listing;
}

static bool read_info_file(const struct lobby *lobby, const struct server_address *address,
                           struct server_info *info)
{
    char *path = format_server_path(lobby, address, INFO_EXTENSION);
    const int descriptor = lease_open_contents(path);
    free(path);
    if (descriptor < 0)
        return false;
    const bool is_valid = server_info_read(descriptor, get_match_name(address->stem), info);
    close(descriptor);
    return is_valid;
}

static int compare_by_human_count(const void *left, const void *right)
{
    const struct server_info *a = left;
    const struct server_info *b = right;
    return a->human_count != b->human_count ? b->human_count - a->human_count
                                            : strcmp(a->match_config.name, b->match_config.name);
}

struct server_list lobby_list_servers(struct lobby *lobby)
{
    struct name_list listing = list_lobby_files(lobby);
    struct server_list servers = {allocate_array((size_t)listing.count, sizeof *servers.items), 0};
    for (int i = 0; i < listing.count; i++) {
        struct server_address address;
        servers.count += probe_info_file(lobby, listing.names[i], &address) &&
                         read_info_file(lobby, &address, &servers.items[servers.count]);
    }
    qsort(servers.items, (size_t)servers.count, sizeof *servers.items, compare_by_human_count);
    name_list_free(&listing);
    return servers;
}

void server_list_free(struct server_list *servers)
{
    free(servers->items);
    *servers = (struct server_list){};
}

struct server_address lobby_find_server(struct lobby *lobby, const char *match_name)
{
    struct name_list listing = list_lobby_files(lobby);
    struct server_address result = {""};
    for (int i = 0; i < listing.count && !result.stem[0]; i++) {
        struct server_address address;
        if (spans_are_equal(get_match_name(listing.names[i]), make_span(match_name)) &&
            probe_info_file(lobby, listing.names[i], &address))
            result = address;
    }
    name_list_free(&listing);
    return result;
}

void lobby_revoke_server(const struct lobby *lobby, const struct server_address *address)
{
    char *path = format_server_path(lobby, address, INFO_EXTENSION);
    lease_revoke(path, 0);
    free(path);
    lobby_remove_files(lobby, address);
}

// `sun_path` is limited to about 100 bytes, so this temporarily changes to the lobby directory and
// uses a relative path. Returns a non-blocking socket, or -1 with errno set.
static int open_socket(const struct lobby *lobby, const struct server_address *address,
                       bool is_listener)
{
    struct sockaddr_un socket_address = {.sun_family = AF_UNIX};
    snprintf(socket_address.sun_path, sizeof socket_address.sun_path, "%s" SOCKET_EXTENSION,
             address->stem);
    const struct sockaddr *generic_address = (const struct sockaddr *)&socket_address;
    const int working_directory = open(".", O_RDONLY | O_CLOEXEC);
    const int descriptor = socket(AF_UNIX, SOCK_STREAM, 0);
    const bool is_open =
        descriptor >= 0 && fcntl(descriptor, F_SETFL, O_NONBLOCK) == 0 &&
        chdir(lobby->directory) == 0 &&
        (is_listener ? bind(descriptor, generic_address, sizeof socket_address) == 0 &&
                           chmod(socket_address.sun_path, SOCKET_FILE_MODE) == 0 &&
                           listen(descriptor, LISTEN_BACKLOG) == 0
                     : connect(descriptor, generic_address, sizeof socket_address) == 0);
    const int error = errno;
    if (working_directory >= 0) {
        (void)!fchdir(working_directory);
        close(working_directory);
    }
    if (!is_open && descriptor >= 0)
        close(descriptor);
    errno = error;
    return is_open ? descriptor : -1;
}

int lobby_connect(struct lobby *lobby, const struct server_address *address)
{
    return open_socket(lobby, address, false);
}

// The socket listens before the info file is created, so every listed server accepts connections.
bool lobby_create_endpoint(struct lobby *lobby, const char *match_name,
                           struct server_endpoint *endpoint)
{
    snprintf(endpoint->address.stem, sizeof endpoint->address.stem, "%.*s.%016" PRIx64,
             MAX_MATCH_NAME_LENGTH, match_name, generate_unique_id());
    char *path = format_server_path(lobby, &endpoint->address, INFO_EXTENSION);
    endpoint->listener_descriptor = open_socket(lobby, &endpoint->address, true);
    endpoint->info_descriptor = endpoint->listener_descriptor >= 0 ? lease_acquire(path) : -1;
    const bool is_created =
        endpoint->info_descriptor >= 0 || set_lobby_error(lobby, strerror(errno));
    free(path);
    if (!is_created && endpoint->listener_descriptor >= 0)
        close(endpoint->listener_descriptor);
    if (!is_created)
        lobby_remove_files(lobby, &endpoint->address);
    return is_created;
}

bool lobby_has_endpoint_files(const struct lobby *lobby, const struct server_endpoint *endpoint)
{
    char *info_path = format_server_path(lobby, &endpoint->address, INFO_EXTENSION);
    char *socket_path = format_server_path(lobby, &endpoint->address, SOCKET_EXTENSION);
    const bool has_files = access(info_path, F_OK) == 0 && access(socket_path, F_OK) == 0;
    free(info_path);
    free(socket_path);
    return has_files;
}
