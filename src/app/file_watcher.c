#include "app/file_watcher.h"

#include <stdio.h>

void file_watcher_init(struct file_watcher *watcher, const char *path)
{
    *watcher = (struct file_watcher){};
    snprintf(watcher->path, sizeof watcher->path, "%s", path);
    file_watcher_poll_change(watcher);
}

bool file_watcher_poll_change(struct file_watcher *watcher)
{
    struct stat status;
    if (stat(watcher->path, &status) != 0)
        return false; // some editors remove the file briefly while they save it
    const struct stat last_status = watcher->last_status;
    watcher->last_status = status;
    return status.st_ino != last_status.st_ino || status.st_size != last_status.st_size ||
           status.st_ctim.tv_sec != last_status.st_ctim.tv_sec ||
           status.st_ctim.tv_nsec != last_status.st_ctim.tv_nsec;
}
