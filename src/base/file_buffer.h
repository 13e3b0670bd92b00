// A file's name and contents, held in memory.
#pragma once

#include "base/diagnostics.h"

// Owns `name` and `text`. Release it with file_buffer_free().
struct file_buffer {
    char *name;
    char *text;  // null-terminated
    size_t size; // in bytes, without the terminator
};

// These read to the end of the file. They return 0, or an errno value with `*buffer` zeroed: EFBIG
// if the file is larger than `max_bytes`.
[[nodiscard]] int file_buffer_read_descriptor(struct file_buffer *buffer, const char *name,
                                              int descriptor, size_t max_bytes);
int file_buffer_read_path(struct file_buffer *buffer, const char *path, size_t max_bytes);

// Returns a buffer with copies of `name` and of `size` bytes of `text`.
[[nodiscard]] struct file_buffer file_buffer_create(const char *name, const char *text,
                                                    size_t size);

// Returns the contents without any UTF-8 byte order mark.
struct span file_buffer_get_text(const struct file_buffer *buffer);

void file_buffer_free(struct file_buffer *buffer);

// Returns a pointer to the last component of `path`.
const char *get_base_name(const char *path);
