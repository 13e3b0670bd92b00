// Fuzzes the server with client messages. A second, valid client must stay synchronized.
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "fuzz.h"
#include "net/client.h"
#include "net/server.h"

static struct message_socket connect_client(struct server *server)
{
    int descriptors[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, descriptors) != 0)
        abort();
    server_add_client(server, descriptors[0], 1);
    return message_socket_open(descriptors[1], MAX_SERVER_MESSAGE_SIZE);
}

// Each line of `data` is a message whose first byte is its type. An empty line runs one tick, and a
// line that starts with '!' is sent without framing.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct server server;
    static const char map_text[] = "#####\n#>.S#\n#####\n";
    signal(SIGPIPE, SIG_IGN);
    struct file_buffer file = file_buffer_create("fuzz", map_text, sizeof map_text - 1);
    struct pack pack = {};
    pack_read(&pack, &file, (struct parse_options){}, &(struct diagnostics){});
    file_buffer_free(&file);
    struct campaign *campaign = campaign_create(
        CAMPAIGN_MAPS, (struct rules){.mode = size % 2 ? MODE_COOP : MODE_DEATHMATCH}, 1, pack, 0);
    campaign->match_config = (struct match_config){.id = 1, .name = "fuzz", .min_players = 3};
    server_init(&server, campaign);
    struct client valid_client = {.connection = connect_client(&server)};
    send_hello(&valid_client.connection,
               &(struct hello_message){.name = "valid", .is_spectator = true});
    message_socket_flush(&valid_client.connection);
    struct message_socket fuzzed_connection = connect_client(&server);
    for (struct span remaining_input = {(const char *)data, (const char *)data + size};
         !span_is_empty(remaining_input);) {
        const struct span line = consume_line(&remaining_input);
        if (span_starts_with(line, "!"))
            (void)!write(fuzzed_connection.descriptor, line.start + 1,
                         (size_t)span_get_length(line) - 1);
        else if (!span_is_empty(line))
            message_socket_send(&fuzzed_connection, *line.start - '0',
                                (struct span){line.start + 1, line.end});
        message_socket_flush(&fuzzed_connection);
        if (!span_is_empty(line))
            continue;
        server_tick(&server);
        message_socket_receive(&valid_client.connection);
        while (client_process_next_event(&valid_client) != CLIENT_EVENT_NONE)
            if (valid_client.disconnect_reason[0])
                abort();
        if (snapshot_compute_checksum(valid_client.campaign) != snapshot_compute_checksum(campaign))
            abort();
    }
    message_socket_close(&fuzzed_connection);
    client_close(&valid_client, false);
    server_free(&server);
    return 0;
}
