#include "tty/output_buffer.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"

char *output_buffer_reserve(struct output_buffer *buffer, size_t size)
{
    if (buffer->size + size > buffer->capacity) {
        buffer->capacity = 2 * (buffer->size + size);
        buffer->bytes = reallocate_array(buffer->bytes, buffer->capacity, 1);
    }
    return buffer->bytes + buffer->size;
}

void output_buffer_append(struct output_buffer *buffer, const char *text)
{
    const size_t length = strlen(text);
    memcpy(output_buffer_reserve(buffer, length + 1), text, length + 1);
    buffer->size += length;
}

bool output_buffer_flush(struct output_buffer *buffer)
{
    if (output_buffer_is_empty(buffer))
        return true;
    // The shell shares the open file description, so O_NONBLOCK is set only during the write().
    const int status_flags = fcntl(STDOUT_FILENO, F_GETFL);
    fcntl(STDOUT_FILENO, F_SETFL, status_flags | O_NONBLOCK);
    const ssize_t written_size =
        write(STDOUT_FILENO, buffer->bytes + buffer->sent_size, buffer->size - buffer->sent_size);
    const bool is_writable = written_size >= 0 || errno == EAGAIN || errno == EINTR;
    fcntl(STDOUT_FILENO, F_SETFL, status_flags);
    buffer->sent_size += written_size > 0 ? (size_t)written_size : 0;
    if (buffer->sent_size == buffer->size || !is_writable)
        buffer->sent_size = buffer->size = 0;
    return is_writable;
}

void output_buffer_free(struct output_buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (struct output_buffer){};
}
