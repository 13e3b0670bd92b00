// Detects that a file has been written, either in place or by renaming another file over it.
#pragma once

#include <sys/stat.h>

struct file_watcher {
    char path[4096];
    struct stat last_status;
};

// Copies `path`, and records the file's current status.
void file_watcher_init(struct file_watcher *watcher, const char *path);

// Returns true if the file exists and has changed since the previous call or file_watcher_init().
bool file_watcher_poll_change(struct file_watcher *watcher);
