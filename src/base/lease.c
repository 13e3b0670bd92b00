#include "base/lease.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/unique_id.h"

constexpr double LOCK_RETRY_SECONDS = 0.002;

// The permissions of the containing directory control access to a lease.
constexpr int LEASE_FILE_MODE = 0666;

static bool lock_with_timeout(int descriptor, int operation, double timeout_seconds)
{
    const double deadline = get_monotonic_time() + timeout_seconds;
    while (flock(descriptor, operation | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK || get_monotonic_time() >= deadline)
            return false;
        sleep_until(get_monotonic_time() + LOCK_RETRY_SECONDS);
    }
    return true;
}

// Returns -1 unless `path` is a regular file with one hard link. In a shared directory, another
// account may have created a link or a device there.
static int open_regular_file(const char *path, int flags)
{
    const int descriptor = open(path, flags | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    struct stat status;
    if (descriptor < 0 ||
        (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && status.st_nlink <= 1))
        return descriptor;
    close(descriptor);
    return -1;
}

// The file is locked under a temporary name, so that no process observes `path` unlocked.
int lease_acquire(const char *path)
{
    char *temporary_path = format_string("%s-%016" PRIx64, path, generate_unique_id());
    int descriptor = open(temporary_path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, LEASE_FILE_MODE);
    if (descriptor >= 0 &&
        (flock(descriptor, LOCK_EX | LOCK_NB) != 0 || rename(temporary_path, path) != 0)) {
        const int error = errno;
        unlink(temporary_path);
        close(descriptor);
        descriptor = -1;
        errno = error;
    }
    if (descriptor >= 0)
        fchmod(descriptor, LEASE_FILE_MODE); // overrides the umask
    free(temporary_path);
    return descriptor;
}

bool lease_is_revoked(int descriptor)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 && status.st_size >= MAX_LEASE_CONTENT_SIZE;
}

int lease_open_contents(const char *path)
{
    return open_regular_file(path, O_RDONLY);
}

// Probes with LOCK_SH, so that two concurrent probes do not mistake each other for the holder.
enum lease_state lease_get_state(const char *path)
{
    const int descriptor = open_regular_file(path, O_RDONLY);
    if (descriptor < 0)
        return LEASE_RELEASED;
    const enum lease_state state = lock_with_timeout(descriptor, LOCK_SH, 0) ? LEASE_RELEASED
                                   : lease_is_revoked(descriptor)            ? LEASE_REVOKED
                                                                             : LEASE_HELD;
    close(descriptor);
    return state;
}

// Extending the file needs no free disk space, and no later write by the holder can undo it.
void lease_revoke(const char *path, double timeout_seconds)
{
    const int descriptor = open_regular_file(path, O_RDWR);
    if (descriptor < 0)
        return;
    if (ftruncate(descriptor, MAX_LEASE_CONTENT_SIZE) == 0)
        lock_with_timeout(descriptor, LOCK_SH, timeout_seconds);
    close(descriptor);
}

int lock_directory(const char *path, double timeout_seconds)
{
    const int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0 || lock_with_timeout(descriptor, LOCK_EX, timeout_seconds))
        return descriptor;
    close(descriptor);
    return -1;
}
