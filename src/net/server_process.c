#include "net/server_process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/lease.h"
#include "net/server.h"

// After a longer stall, the server skips the excess ticks.
constexpr double MAX_CATCH_UP_SECONDS = 0.25;

constexpr int MAX_ACCEPTS_PER_TICK = 8;
constexpr int MAX_INHERITED_DESCRIPTORS = 1024;
constexpr int SIGNAL_COUNT = 32;
constexpr int ENDPOINT_CHECK_INTERVAL_TICKS = TICK_RATE / 2;

double get_next_tick_time(double time_seconds)
{
    return (floor(time_seconds * TICK_RATE + 0.01) + 1) / TICK_RATE;
}

// Returns false if the system does not identify the peer of the socket `descriptor`.
static bool get_peer_uid(int descriptor, uid_t *uid)
{
#ifdef __linux__
    struct ucred credentials = {};
    const int result = getsockopt(descriptor, SOL_SOCKET, SO_PEERCRED, &credentials,
                                  &(socklen_t){sizeof credentials});
    *uid = credentials.uid;
    return result == 0;
#else
    return getpeereid(descriptor, uid, &(gid_t){}) == 0;
#endif
}

// Resets the inherited signal handlers, which would write to the player's terminal. Closes all
// descriptors except those of `endpoint`, because an open terminal would keep the login session
// alive.
static void detach_from_terminal(const struct server_endpoint *endpoint)
{
    for (int signal_number = 1; signal_number < SIGNAL_COUNT; signal_number++)
        signal(signal_number,
               signal_number == SIGPIPE || signal_number == SIGXFSZ ? SIG_IGN : SIG_DFL);
    const int null_descriptor = open("/dev/null", O_RDWR);
    for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++)
        dup2(null_descriptor, descriptor);
    for (int descriptor = STDERR_FILENO + 1; descriptor < MAX_INHERITED_DESCRIPTORS; descriptor++)
        if (descriptor != endpoint->info_descriptor && descriptor != endpoint->listener_descriptor)
            close(descriptor);
}

static void accept_clients(struct server *server, int listener)
{
    for (int i = 0;
         i < MAX_ACCEPTS_PER_TICK && poll(&(struct pollfd){listener, POLLIN, 0}, 1, 0) > 0; i++) {
        const int descriptor = accept(listener, nullptr, nullptr);
        uid_t uid;
        if (descriptor >= 0 && get_peer_uid(descriptor, &uid))
            server_add_client(server, descriptor, get_account_id(uid));
        else if (descriptor >= 0)
            close(descriptor);
    }
}

// Writes queued output until `deadline`. A large map exceeds the socket buffer, and would otherwise
// be sent at one buffer per tick.
static void flush_until(struct server *server, double deadline)
{
    for (;;) {
        struct pollfd poll_entries[MAX_CLIENTS];
        nfds_t entry_count = 0;
        for (int i = 0; i < server->client_count; i++) {
            struct message_socket *connection = &server->clients[i].connection;
            message_socket_flush(connection);
            if (!connection->is_broken && message_socket_get_backlog(connection) > 0)
                poll_entries[entry_count++] = (struct pollfd){connection->descriptor, POLLOUT, 0};
        }
        const int timeout_milliseconds = get_poll_timeout(deadline) - 1;
        if (entry_count == 0 || timeout_milliseconds <= 0 ||
            poll(poll_entries, entry_count, timeout_milliseconds) <= 0)
            return;
    }
}

static void close_endpoint(const struct server_endpoint *endpoint)
{
    close(endpoint->listener_descriptor);
    close(endpoint->info_descriptor);
}

// Replaces an endpoint whose files were deleted, unless another server has taken the match name.
static void republish_endpoint(struct lobby *lobby, struct server_endpoint *endpoint,
                               const struct server *server)
{
    const struct campaign *campaign = server->match.campaign;
    if (!lobby_create_directory(lobby))
        return;
    lobby_remove_files(lobby, &endpoint->address);
    const int lock_descriptor = lobby_lock(lobby);
    struct server_endpoint replacement;
    if (!lobby_find_server(lobby, campaign->match_config.name).stem[0] &&
        lobby_create_endpoint(lobby, campaign->match_config.name, &replacement)) {
        close_endpoint(endpoint);
        *endpoint = replacement;
        server_info_write(endpoint->info_descriptor, campaign, &server->roster);
    }
    lobby_unlock(lock_descriptor);
}

// Wakes once per tick, which uses much less CPU time than waking for each client message.
static void run_server_loop(struct lobby *lobby, struct server_endpoint *endpoint,
                            struct campaign *campaign)
{
    struct server *server = allocate_array(1, sizeof *server);
    server_init(server, campaign);
    unsigned published_version = server->info_version;
    for (double next_tick_time = get_monotonic_time(); server_is_in_use(server);
         next_tick_time = get_next_tick_time(
             fmax(next_tick_time, get_monotonic_time() - MAX_CATCH_UP_SECONDS))) {
        flush_until(server, next_tick_time);
        sleep_until(next_tick_time);
        if (lease_is_revoked(endpoint->info_descriptor)) // another server has replaced this one
            break;
        accept_clients(server, endpoint->listener_descriptor);
        server_tick(server);
        if (published_version != server->info_version)
            server_info_write(endpoint->info_descriptor, campaign, &server->roster);
        published_version = server->info_version;
        if (server->tick % ENDPOINT_CHECK_INTERVAL_TICKS == 0 &&
            !lobby_has_endpoint_files(lobby, endpoint)) {
            if (server->client_count == 0) // the deletion may be intentional
                break;
            republish_endpoint(lobby, endpoint, server);
        }
    }
    lobby_remove_files(lobby, &endpoint->address);
    server_free(server);
    free(server);
}

struct server_address start_server_process(struct lobby *lobby, struct campaign *campaign)
{
    struct server_endpoint endpoint;
    if (!lobby_create_endpoint(lobby, campaign->match_config.name, &endpoint))
        return (struct server_address){""};
    server_info_write(endpoint.info_descriptor, campaign, &(struct roster){});
    const pid_t child_pid = fork();
    if (child_pid == 0) {
        setsid();
        detach_from_terminal(&endpoint);
        const pid_t server_pid = fork();
        if (server_pid == 0)
            run_server_loop(lobby, &endpoint, campaign);
        _exit(server_pid < 0 ? errno : 0);
    }
    int status = 0;
    int error = child_pid < 0 ? errno : 0;
    while (child_pid > 0 && waitpid(child_pid, &status, 0) < 0 && errno == EINTR) {
    }
    error = error ? error : WEXITSTATUS(status);
    if (error)
        snprintf(lobby->error_message, sizeof lobby->error_message,
                 "cannot start the server process: %s", strerror(error));
    close_endpoint(&endpoint);
    return error ? (struct server_address){""} : endpoint.address;
}
