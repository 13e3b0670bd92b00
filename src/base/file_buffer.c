#include "base/file_buffer.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int file_buffer_read_descriptor(struct file_buffer *buffer, const char *name, int descriptor,
                                size_t max_bytes)
{
    *buffer = file_buffer_create(name, "", 0);
    size_t capacity = 0;
    for (;;) {
        if (buffer->size == capacity) {
            capacity = 2 * capacity + 4096 <= max_bytes ? 2 * capacity + 4096 : max_bytes + 1;
            buffer->text = reallocate_array(buffer->text, capacity + 1, 1);
        }
        const ssize_t bytes_read =
            read(descriptor, buffer->text + buffer->size, capacity - buffer->size);
        if (bytes_read == 0)
            break;
        if (bytes_read < 0 && errno == EINTR)
            continue;
        if (bytes_read < 0 || (buffer->size += (size_t)bytes_read) > max_bytes) {
            const int error = bytes_read < 0 ? errno : EFBIG;
            file_buffer_free(buffer);
            return error;
        }
    }
    buffer->text = reallocate_array(buffer->text, buffer->size + 1, 1);
    buffer->text[buffer->size] = '\0';
    return 0;
}

int file_buffer_read_path(struct file_buffer *buffer, const char *path, size_t max_bytes)
{
    *buffer = (struct file_buffer){};
    const int descriptor = open(path, O_RDONLY | O_NOCTTY);
    if (descriptor < 0)
        return errno;
    const int error = file_buffer_read_descriptor(buffer, path, descriptor, max_bytes);
    close(descriptor);
    return error;
}

struct file_buffer file_buffer_create(const char *name, const char *text, size_t size)
{
    return (struct file_buffer){copy_string(name), copy_bytes(text, size), size};
}

struct span file_buffer_get_text(const struct file_buffer *buffer)
{
    return skip_byte_order_mark(buffer->text, buffer->size);
}

const char *get_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

void file_buffer_free(struct file_buffer *buffer)
{
    free(buffer->name);
    free(buffer->text);
    *buffer = (struct file_buffer){};
}
