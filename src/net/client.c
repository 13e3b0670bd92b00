#include "net/client.h"

#include <poll.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "net/server_process.h"

constexpr double JOIN_TIMEOUT_SECONDS = 10.0;
constexpr double SERVER_TIMEOUT_SECONDS = 3.0;

// Longer than SERVER_TIMEOUT_SECONDS, so that a client with the current state replaces the server.
constexpr double JOINING_SERVER_TIMEOUT_SECONDS = 4.0;
constexpr double MAX_POLL_INTERVAL_SECONDS = 0.1;
constexpr double RECONNECT_DELAY_SECONDS = 0.005;

// Commands and chat are discarded while this much output is queued for a stalled server.
constexpr int MAX_BACKLOG_BYTES = 4096;

// Has no effect if a reason is already set.
PRINTF_LIKE(2)
static void set_disconnect_reason(struct client *client, const char *format, ...)
{
    if (client->disconnect_reason[0])
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(client->disconnect_reason, sizeof client->disconnect_reason, format, arguments);
    va_end(arguments);
}

// Starts a server from `campaign` unless another client has just started one. The new server is
// listed before `unresponsive_server` is revoked, so that `match_name` always resolves.
static struct server_address replace_server(struct lobby *lobby, const char *match_name,
                                            struct campaign *campaign,
                                            const struct server_address *unresponsive_server)
{
    if (!lobby_create_directory(lobby))
        return (struct server_address){""};
    const int lock_descriptor = lobby_lock(lobby);
    struct server_address address = lobby_find_server(lobby, match_name);
    if (!address.stem[0] || strcmp(address.stem, unresponsive_server->stem) == 0)
        address = campaign ? start_server_process(lobby, campaign) : (struct server_address){""};
    if (unresponsive_server->stem[0])
        lobby_revoke_server(lobby, unresponsive_server);
    lobby_unlock(lock_descriptor);
    return address;
}

// If the match has no server, or if `has_timed_out`, starts one from `campaign`, unless that is
// nullptr.
static void connect_to_server(struct client *client, const char *match_name,
                              struct campaign *campaign, bool has_timed_out)
{
    struct lobby *lobby = client->lobby;
    const struct server_address unresponsive_server =
        has_timed_out ? client->server_address : (struct server_address){""};
    const struct server_address previous_server = client->server_address;
    message_socket_close(&client->connection);
    client->is_synchronized = false;
    lobby->error_message[0] = '\0';
    client->server_address = lobby_find_server(lobby, match_name);
    if (has_timed_out || (!client->server_address.stem[0] && campaign))
        client->server_address = replace_server(lobby, match_name, campaign, &unresponsive_server);
    if (strcmp(client->server_address.stem, previous_server.stem) != 0)
        client->idle_seconds = 0;
    if (lobby->error_message[0])
        set_disconnect_reason(client, "%s", lobby->error_message);
    else if (!client->server_address.stem[0] && has_timed_out)
        set_disconnect_reason(client, "the server of match \"%s\" does not respond", match_name);
    else if (!client->server_address.stem[0])
        set_disconnect_reason(client, "no match named \"%s\" is running", match_name);
    const int descriptor =
        client->disconnect_reason[0] ? -1 : lobby_connect(lobby, &client->server_address);
    if (descriptor < 0)
        return;
    client->connection = message_socket_open(descriptor, MAX_SERVER_MESSAGE_SIZE);
    send_hello(&client->connection, &client->hello);
    message_socket_flush(&client->connection);
}

// Reads from the server, after reconnecting if the connection is broken or has timed out.
static void poll_server(struct client *client, const char *match_name, struct campaign *campaign,
                        double now)
{
    const struct byte_queue *input = &client->connection.input;
    const bool has_timed_out =
        client->idle_seconds >
        (client->campaign ? SERVER_TIMEOUT_SECONDS : JOINING_SERVER_TIMEOUT_SECONDS);
    if ((client->connection.is_broken || has_timed_out) && !client->disconnect_reason[0])
        connect_to_server(client, match_name, campaign, has_timed_out);
    const size_t previous_size = input->end - input->start;
    message_socket_receive(&client->connection);
    // Each interval is clamped, so that time during which this process was suspended does not
    // count.
    client->idle_seconds = input->end - input->start > previous_size
                               ? 0
                               : client->idle_seconds + clamp_double(now - client->last_poll_time,
                                                                     0, MAX_POLL_INTERVAL_SECONDS);
    client->last_poll_time = now;
}

bool client_connect(struct client *client, struct lobby *lobby, const char *match_name,
                    struct hello_message hello, struct campaign *initial_campaign)
{
    *client = (struct client){.lobby = lobby,
                              .connection = {.descriptor = -1, .is_broken = true},
                              .slot = NO_INDEX,
                              .hello = hello};
    const double deadline = get_monotonic_time() + JOIN_TIMEOUT_SECONDS;
    while (!client->campaign && !client->disconnect_reason[0] && get_monotonic_time() < deadline) {
        poll_server(client, match_name, initial_campaign, get_monotonic_time());
        for (enum client_event event = CLIENT_EVENT_TICK;
             !client->campaign && event != CLIENT_EVENT_NONE && event != CLIENT_EVENT_DISCONNECTED;)
            event = client_process_next_event(client);
        if (!client->campaign && !client->disconnect_reason[0])
            poll(&(struct pollfd){client->connection.descriptor, POLLIN, 0}, 1,
                 get_poll_timeout(get_monotonic_time() + (client->connection.is_broken
                                                              ? RECONNECT_DELAY_SECONDS
                                                              : MAX_POLL_INTERVAL_SECONDS / 2)));
    }
    if (!client->campaign)
        set_disconnect_reason(client, "the server of match \"%s\" did not respond within %g s",
                              match_name, JOIN_TIMEOUT_SECONDS);
    return client->campaign != nullptr;
}

void client_close(struct client *client, bool should_release_slot)
{
    if (should_release_slot) {
        message_socket_send(&client->connection, MESSAGE_DISCONNECT, make_span(""));
        message_socket_flush(&client->connection);
    }
    message_socket_close(&client->connection);
    campaign_free(client->campaign);
    free(client->serialized_maps);
    client->campaign = nullptr;
    client->serialized_maps = nullptr;
}

void client_receive(struct client *client, double now)
{
    poll_server(client, client->campaign->match_config.name, client->campaign, now);
}

static bool apply_snapshot(struct client *client, struct span payload)
{
    struct campaign *campaign = client->serialized_maps
                                    ? snapshot_read(make_span(client->serialized_maps), payload)
                                    : nullptr;
    if (!campaign || !game_modes[campaign->rules.mode].is_multiplayer ||
        is_roguelike(campaign->type) || !is_match_name(make_span(campaign->match_config.name))) {
        campaign_free(campaign);
        return false;
    }
    if (client->campaign && campaign->match_config.id != client->campaign->match_config.id) {
        set_disconnect_reason(client, "match \"%s\" has ended; a new match has the same name",
                              campaign->match_config.name);
        campaign_free(campaign);
        return false;
    }
    campaign->world_generation += client->campaign ? client->campaign->world_generation : 0;
    campaign_free(client->campaign);
    client->campaign = campaign;
    client->pending_input = (struct tick_input){};
    client->is_synchronized = true;
    if (client->slot != NO_INDEX)
        client->hello.player_id = campaign->members[client->slot].identity.id;
    client->hello.takes_over_slot = false;
    return true;
}

static bool apply_tick(struct client *client, struct span payload)
{
    uint64_t checksum = 0;
    if (!parse_tick(payload, &client->pending_input, &checksum))
        return false;
    campaign_tick(client->campaign, &client->pending_input);
    client->pending_input.reassigned_slots = 0;
    if (checksum && checksum != snapshot_compute_checksum(client->campaign)) {
        client->is_synchronized = false;
        message_socket_send(&client->connection, MESSAGE_RESYNC_REQUEST, make_span(""));
        message_socket_flush(&client->connection);
    }
    return true;
}

// Returns false if `message` is invalid. Sets `*event` if the message produces one.
static bool handle_message(struct client *client, struct message message, enum client_event *event)
{
    switch (message.type) {
    case MESSAGE_DISCONNECT:
        snprintf(client->disconnect_reason, sizeof client->disconnect_reason, "%.*s",
                 span_get_length(message.payload), message.payload.start);
        return client->disconnect_reason[0];
    case MESSAGE_CHAT:
        *event = CLIENT_EVENT_CHAT;
        return parse_chat(message.payload, &client->last_chat);
    case MESSAGE_ROSTER:
        *event = CLIENT_EVENT_ROSTER;
        return parse_roster(message.payload, &client->roster);
    case MESSAGE_MAPS:
        free(client->serialized_maps);
        client->serialized_maps = span_copy_string(message.payload);
        return true;
    case MESSAGE_SLOT:
        return parse_slot(message.payload, &client->slot);
    case MESSAGE_SNAPSHOT:
        *event = CLIENT_EVENT_SNAPSHOT;
        return apply_snapshot(client, message.payload);
    case MESSAGE_MEMBER:
        return !client->is_synchronized ||
               parse_member(message.payload, game_modes[client->campaign->rules.mode].max_players,
                            &client->pending_input);
    case MESSAGE_TICK:
        *event = client->is_synchronized ? CLIENT_EVENT_TICK : CLIENT_EVENT_NONE;
        return !client->is_synchronized || apply_tick(client, message.payload);
    default:
        return false;
    }
}

enum client_event client_process_next_event(struct client *client)
{
    enum client_event event = CLIENT_EVENT_NONE;
    for (struct message message; event == CLIENT_EVENT_NONE && !client->disconnect_reason[0] &&
                                 message_socket_pop(&client->connection, &message);)
        if (!handle_message(client, message, &event))
            set_disconnect_reason(client, "invalid message from the server: type %d, length %d",
                                  message.type, span_get_length(message.payload));
    return client->disconnect_reason[0] ? CLIENT_EVENT_DISCONNECTED : event;
}

void client_send_command(struct client *client, const struct command *command)
{
    if (message_socket_get_backlog(&client->connection) < MAX_BACKLOG_BYTES)
        send_command(&client->connection, command);
    message_socket_flush(&client->connection);
}

void client_send_chat(struct client *client, const char *text)
{
    struct chat_message chat = {};
    format_text(chat.text, sizeof chat.text, "%s", text);
    if (message_socket_get_backlog(&client->connection) < MAX_BACKLOG_BYTES)
        send_chat(&client->connection, &chat);
    message_socket_flush(&client->connection);
}
