// Buffers terminal output, so that a frame is sent in one write() and a stalled reader never blocks
// the process.
#pragma once

#include <stddef.h>

struct output_buffer {
    char *bytes;
    size_t size, sent_size, capacity;
};

// Returns a pointer to `size` writable bytes at the end of `buffer`, valid until it next grows. The
// caller adds the number of bytes that it wrote to `buffer->size`.
[[nodiscard]] char *output_buffer_reserve(struct output_buffer *buffer, size_t size);
void output_buffer_append(struct output_buffer *buffer, const char *text);

// Writes as much as standard output accepts without blocking. On a write error, discards the
// contents and returns false. Async-signal-safe.
[[nodiscard]] bool output_buffer_flush(struct output_buffer *buffer);

void output_buffer_free(struct output_buffer *buffer);

static inline bool output_buffer_is_empty(const struct output_buffer *buffer)
{
    return buffer->size == 0;
}
