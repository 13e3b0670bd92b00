// Framed messages on a non-blocking socket: a type byte, a 32-bit length, and the payload.
#pragma once

#include <stdint.h>

#include "base/span.h"

struct byte_queue {
    char *bytes;
    size_t start, end, capacity;
};

struct message_socket {
    int descriptor;          // -1 for none
    size_t max_message_size; // a larger incoming payload sets `is_broken`
    bool is_broken;          // complete buffered messages can still be popped
    struct byte_queue input, output;
};

struct message {
    int type;
    struct span payload; // valid until the next message_socket_receive()
};

// Takes ownership of `descriptor`, and makes it non-blocking.
[[nodiscard]] struct message_socket message_socket_open(int descriptor, size_t max_message_size);
void message_socket_close(struct message_socket *connection);

// Appends a message to the output queue.
void message_socket_send(struct message_socket *connection, int type, struct span payload);

// Writes as much queued output as the socket accepts in one write().
void message_socket_flush(struct message_socket *connection);

// Calls read() once, for a bounded number of bytes. Sets `is_broken` on an error or end of file.
void message_socket_receive(struct message_socket *connection);

// Removes the next message from the input queue. Returns false if no complete message is queued.
bool message_socket_pop(struct message_socket *connection, struct message *message);

// Returns the number of queued bytes that have not been written.
static inline size_t message_socket_get_backlog(const struct message_socket *connection)
{
    return connection->output.end - connection->output.start;
}
