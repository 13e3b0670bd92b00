// Fuzzes the client with server messages. A '~' ends each message, whose first byte is its type.
#include <stdlib.h>
#include <sys/socket.h>

#include "fuzz.h"
#include "net/client.h"
#include "simulate.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    int descriptors[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, descriptors) != 0)
        abort();
    struct message_socket server = message_socket_open(descriptors[0], 0);
    struct client client = {.connection =
                                message_socket_open(descriptors[1], MAX_SERVER_MESSAGE_SIZE)};
    for (struct span remaining_input = {(const char *)data, (const char *)data + size};
         !span_is_empty(remaining_input);) {
        const char *end = span_find_any(remaining_input, "~");
        const struct span message = {remaining_input.start, end ? end : remaining_input.end};
        remaining_input.start = end ? end + 1 : remaining_input.end;
        if (!span_is_empty(message))
            message_socket_send(&server, *message.start - '0',
                                (struct span){message.start + 1, message.end});
    }
    message_socket_flush(&server);
    message_socket_receive(&client.connection);
    for (enum client_event event = CLIENT_EVENT_TICK;
         event != CLIENT_EVENT_NONE && event != CLIENT_EVENT_DISCONNECTED;)
        event = client_process_next_event(&client);
    if (client.campaign)
        simulate_and_render(client.campaign);
    client_close(&client, false);
    message_socket_close(&server);
    return 0;
}
