// File leases. A lease is a file that one live process has locked with flock(). The kernel releases
// it when that process exits, and another process can revoke it without signalling the holder.
#pragma once

// The holder may store fewer than this many bytes in the file. A larger size marks revocation.
constexpr int MAX_LEASE_CONTENT_SIZE = 1 << 13;

// Creates or replaces `path`, already locked. Returns its descriptor, or -1 with errno set. Closing
// the descriptor releases the lease.
[[nodiscard]] int lease_acquire(const char *path);

// Returns whether another process has revoked the lease that the caller holds through `descriptor`.
bool lease_is_revoked(int descriptor);

enum lease_state { LEASE_RELEASED, LEASE_REVOKED, LEASE_HELD };

// Returns LEASE_RELEASED also if `path` is missing, or is not a regular file with one hard link.
enum lease_state lease_get_state(const char *path);

// Returns a read-only descriptor for the contents of `path`, or -1. The caller closes it.
[[nodiscard]] int lease_open_contents(const char *path);

// Marks the lease as revoked, and waits up to `timeout_seconds` for its holder to release it.
void lease_revoke(const char *path, double timeout_seconds);

// Locks the directory `path` for a short critical section. Returns a descriptor, which the caller
// closes to unlock, or -1 if another process still holds the lock after `timeout_seconds`.
[[nodiscard]] int lock_directory(const char *path, double timeout_seconds);
