#include "net/message_socket.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"

constexpr int HEADER_SIZE = 1 + sizeof(uint32_t);
constexpr int MAX_READ_BYTES = 1 << 18;
constexpr int MAX_IDLE_CAPACITY = 1 << 14; // a larger output buffer is freed once it is empty

struct message_socket message_socket_open(int descriptor, size_t max_message_size)
{
    fcntl(descriptor, F_SETFL, O_NONBLOCK);
    return (struct message_socket){.descriptor = descriptor, .max_message_size = max_message_size};
}

void message_socket_close(struct message_socket *connection)
{
    if (connection->descriptor >= 0)
        close(connection->descriptor);
    free(connection->input.bytes);
    free(connection->output.bytes);
    *connection = (struct message_socket){.descriptor = -1, .is_broken = true};
}

// Compacts or grows `queue`, and returns a pointer to `size` writable bytes at its end.
static char *reserve_bytes(struct byte_queue *queue, size_t size)
{
    if (queue->start > 0 && queue->end + size > queue->capacity) {
        memmove(queue->bytes, queue->bytes + queue->start, queue->end - queue->start);
        queue->end -= queue->start;
        queue->start = 0;
    }
    if (queue->end + size > queue->capacity) {
        queue->capacity = 2 * queue->end + size;
        queue->bytes = reallocate_array(queue->bytes, queue->capacity, 1);
    }
    return queue->bytes + queue->end;
}

void message_socket_send(struct message_socket *connection, int type, struct span payload)
{
    const uint32_t length = (uint32_t)span_get_length(payload);
    char *header = reserve_bytes(&connection->output, HEADER_SIZE + length);
    *header = (char)type;
    memcpy(header + 1, &length, sizeof length);
    memcpy(header + HEADER_SIZE, payload.start, length);
    connection->output.end += HEADER_SIZE + length;
}

static bool is_fatal_io_error(ssize_t result)
{
    return result < 0 && errno != EAGAIN && errno != EINTR;
}

void message_socket_flush(struct message_socket *connection)
{
    struct byte_queue *output = &connection->output;
    if (output->start == output->end)
        return;
    const ssize_t bytes_written =
        write(connection->descriptor, output->bytes + output->start, output->end - output->start);
    // A write error discards the output but does not set `is_broken`: the peer's final messages may
    // still be readable.
    output->start = is_fatal_io_error(bytes_written)
                        ? output->end
                        : output->start + (bytes_written > 0 ? (size_t)bytes_written : 0);
    if (output->start < output->end)
        return;
    output->start = output->end = 0;
    if (output->capacity > MAX_IDLE_CAPACITY) {
        free(output->bytes);
        *output = (struct byte_queue){};
    }
}

void message_socket_receive(struct message_socket *connection)
{
    if (connection->is_broken)
        return;
    if (connection->input.start == connection->input.end)
        connection->input.start = connection->input.end = 0;
    const size_t read_size = connection->max_message_size < MAX_READ_BYTES
                                 ? connection->max_message_size
                                 : MAX_READ_BYTES;
    const ssize_t bytes_read =
        read(connection->descriptor, reserve_bytes(&connection->input, read_size), read_size);
    connection->input.end += bytes_read > 0 ? (size_t)bytes_read : 0;
    connection->is_broken = bytes_read == 0 || is_fatal_io_error(bytes_read);
}

bool message_socket_pop(struct message_socket *connection, struct message *message)
{
    struct byte_queue *input = &connection->input;
    if (input->end - input->start < HEADER_SIZE)
        return false;
    const char *header = input->bytes + input->start;
    uint32_t length = 0;
    memcpy(&length, header + 1, sizeof length);
    connection->is_broken |= length > connection->max_message_size;
    if (length > connection->max_message_size || input->end - input->start < HEADER_SIZE + length)
        return false;
    *message =
        (struct message){(uint8_t)*header, {header + HEADER_SIZE, header + HEADER_SIZE + length}};
    input->start += HEADER_SIZE + length;
    return true;
}
