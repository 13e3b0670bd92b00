#include "net/guest_limit.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/directory.h"
#include "base/lease.h"

// A lease is named GUEST_ID.MICROSECONDS.guest, so a guest's oldest lease sorts first.
#define LEASE_EXTENSION ".guest"
#define LEASE_PREFIX_FORMAT "%s/%016" PRIx64 "."

constexpr int MAX_CONNECTIONS_PER_GUEST = 2;

struct connection_counts {
    int total_count, guest_count;
    char *oldest_guest_path; // nullptr if `guest_count` is 0
};

// Counts the held leases of all guests and of `guest_id`. Unlinks released and revoked leases.
static struct connection_counts count_connections(const struct lobby *lobby, uint64_t guest_id)
{
    struct connection_counts counts = {};
    struct name_list listing = list_directory(lobby->directory);
    char *guest_prefix = format_string(LEASE_PREFIX_FORMAT, lobby->directory, guest_id);
    for (int i = 0; i < listing.count; i++) {
        const char *extension = strrchr(listing.names[i], '.');
        if (!extension || strcmp(extension, LEASE_EXTENSION) != 0)
            continue;
        char *path = format_string("%s/%s", lobby->directory, listing.names[i]);
        const bool is_held = lease_get_state(path) == LEASE_HELD;
        const bool is_same_guest = is_held && span_starts_with(make_span(path), guest_prefix);
        counts.total_count += is_held;
        counts.guest_count += is_same_guest;
        if (!is_held)
            unlink(path);
        if (is_same_guest &&
            (!counts.oldest_guest_path || strcmp(path, counts.oldest_guest_path) < 0)) {
            free(counts.oldest_guest_path);
            counts.oldest_guest_path = copy_string(path);
        }
        free(path);
    }
    free(guest_prefix);
    name_list_free(&listing);
    return counts;
}

int acquire_guest_lease(struct lobby *lobby, uint64_t guest_id, int max_connections)
{
    if (!lobby_create_directory(lobby))
        return -1;
    const int lock_descriptor = lobby_lock(lobby);
    struct connection_counts counts = count_connections(lobby, guest_id);
    const int max_guest_connections = clamp_int(max_connections - 1, 1, MAX_CONNECTIONS_PER_GUEST);
    const bool is_full = counts.total_count >= max_connections;
    int descriptor = -1;
    if (!is_full || counts.oldest_guest_path) {
        char *path =
            format_string(LEASE_PREFIX_FORMAT "%016" PRIx64 LEASE_EXTENSION, lobby->directory,
                          guest_id, (uint64_t)(get_monotonic_time() * 1e6));
        if ((descriptor = lease_acquire(path)) < 0)
            snprintf(lobby->error_message, sizeof lobby->error_message, "cannot create %s: %s",
                     path, strerror(errno));
        free(path);
    }
    if (descriptor >= 0 && counts.oldest_guest_path &&
        (is_full || counts.guest_count >= max_guest_connections))
        lease_revoke(counts.oldest_guest_path, 0);
    free(counts.oldest_guest_path);
    lobby_unlock(lock_descriptor);
    return descriptor;
}
