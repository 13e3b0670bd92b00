#include "net/server.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/diagnostics.h"
#include "base/random.h"

constexpr int HELLO_TIMEOUT_TICKS = 2 * TICK_RATE;
constexpr int COMMAND_REPEAT_TICKS = 6; // the last movement repeats while a command is late
constexpr int ABSENCE_TIMEOUT_TICKS = 3 * TICK_RATE / 2;
constexpr int MIN_CHAT_INTERVAL_TICKS = 7 * TICK_RATE / 10;
constexpr int MIN_SNAPSHOT_INTERVAL_TICKS = TICK_RATE;
constexpr int CHECKSUM_INTERVAL_TICKS = TICK_RATE;

// A client with a larger backlog is sent no ticks until its queue drains, and then a snapshot.
constexpr int MAX_BACKLOG_BYTES = 1 << 15;

void server_init(struct server *server, struct campaign *campaign)
{
    *server = (struct server){.serialized_maps = snapshot_serialize_maps(campaign)};
    match_init(&server->match, campaign);
    for (int slot = 0; slot < MAX_PLAYERS; slot++)
        server->reservation_end_ticks[slot] = SLOT_RESERVATION_TICKS;
}

void server_free(struct server *server)
{
    for (int i = 0; i < server->client_count; i++)
        message_socket_close(&server->clients[i].connection);
    match_free(&server->match);
    free(server->serialized_maps);
}

PRINTF_LIKE(2)
static void disconnect_client(struct remote_client *client, const char *format, ...)
{
    char reason[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    message_socket_send(&client->connection, MESSAGE_DISCONNECT, make_span(reason));
    client->state = CLIENT_DISCONNECTING;
    client->slot = NO_INDEX;
}

void server_add_client(struct server *server, int descriptor, int account)
{
    struct remote_client client = {.connection =
                                       message_socket_open(descriptor, MAX_CLIENT_MESSAGE_SIZE),
                                   .account_id = account,
                                   .slot = NO_INDEX,
                                   .last_command_tick = server->tick};
    if (server->client_count < MAX_CLIENTS) {
        server->clients[server->client_count++] = client;
        return;
    }
    disconnect_client(&client, "the server has reached its limit of %d clients", MAX_CLIENTS);
    message_socket_flush(&client.connection);
    message_socket_close(&client.connection);
}

static bool is_human_slot(const struct server *server, int slot)
{
    return is_human_player(&match_get_member(&server->match, slot)->identity);
}

static const char *get_slot_name(const struct server *server, int slot)
{
    return match_get_member(&server->match, slot)->identity.name;
}

static struct remote_client *find_client_by_slot(struct server *server, int slot)
{
    for (struct remote_client *client = server->clients;
         client < server->clients + server->client_count; client++)
        if (client->slot == slot)
            return client;
    return nullptr;
}

static int find_slot_by_name(const struct server *server, const char *name)
{
    for (int slot = 0; slot < MAX_PLAYERS; slot++)
        if (is_human_slot(server, slot) && strcmp(get_slot_name(server, slot), name) == 0)
            return slot;
    return NO_INDEX;
}

static bool is_slot_owned_by_client(const struct server *server, int slot,
                                    const struct remote_client *client,
                                    const struct hello_message *hello)
{
    return is_member_owned_by(match_get_member(&server->match, slot), hello->user_id,
                              client->account_id);
}

// Returns the slot of `hello->player_id`, else an unconnected slot of the user, else a connected
// one, else NO_INDEX.
static int find_owned_slot(struct server *server, const struct remote_client *client,
                           const struct hello_message *hello)
{
    int best_slot = NO_INDEX;
    for (int slot = 0; slot < MAX_PLAYERS; slot++) {
        if (!is_slot_owned_by_client(server, slot, client, hello))
            continue;
        if (match_get_member(&server->match, slot)->identity.id == hello->player_id)
            return slot;
        if (best_slot == NO_INDEX ||
            (find_client_by_slot(server, best_slot) && !find_client_by_slot(server, slot)))
            best_slot = slot;
    }
    return best_slot;
}

static int allocate_slot(struct server *server, const struct remote_client *client,
                         const struct hello_message *hello)
{
    struct campaign_member member = {
        .identity.is_present = true, .account_id = client->account_id, .user_id = hello->user_id};
    memcpy(member.user_name, hello->name, sizeof member.user_name);
    memcpy(member.identity.name, hello->name, sizeof member.identity.name);
    for (unsigned suffix = 2; find_slot_by_name(server, member.identity.name) != NO_INDEX; suffix++)
        snprintf(member.identity.name, sizeof member.identity.name, "%.*s#%u",
                 MAX_PLAYER_NAME_LENGTH - 3, hello->name, suffix % 100);
    return match_add_user(&server->match, &member);
}

// Returns nullptr, or the reason for rejecting `client`.
static const char *assign_slot(struct server *server, struct remote_client *client,
                               const struct hello_message *hello)
{
    static const char takeover_message[] = "your slot was taken over from another terminal";
    int slot = find_owned_slot(server, client, hello);
    struct remote_client *current_client =
        slot == NO_INDEX ? nullptr : find_client_by_slot(server, slot);
    if (current_client && match_get_member(&server->match, slot)->identity.id == hello->player_id)
        return takeover_message;
    if (current_client && hello->takes_over_slot)
        disconnect_client(current_client, "%s", takeover_message);
    else if (current_client || slot == NO_INDEX)
        slot = allocate_slot(server, client, hello);
    if (slot == NO_INDEX)
        return "the match is full: all player slots are in use";
    client->slot = slot;
    memcpy(client->name, get_slot_name(server, slot), sizeof client->name);
    return nullptr;
}

static bool has_joined(const struct remote_client *client)
{
    return client->state != CLIENT_AWAITING_HELLO && client->state != CLIENT_DISCONNECTING;
}

static int count_spectators(const struct server *server)
{
    int spectator_count = 0;
    for (const struct remote_client *client = server->clients;
         client < server->clients + server->client_count; client++)
        spectator_count += client->slot == NO_INDEX && has_joined(client);
    return spectator_count;
}

static void handle_hello(struct server *server, struct remote_client *client, struct span payload)
{
    struct hello_message hello;
    if (!has_current_protocol_version(payload)) {
        disconnect_client(client, "the server runs another version of raykeep (protocol %s)",
                          PROTOCOL_VERSION);
    } else if (!parse_hello(payload, &hello)) {
        disconnect_client(
            client, "invalid hello message or player name: use printable ASCII without spaces");
    } else {
        memcpy(client->name, hello.name, sizeof client->name);
        client->mute_id = hash_mix(hello.mute_id, (uint64_t)client->account_id);
        const char *rejection_reason = !hello.is_spectator ? assign_slot(server, client, &hello)
                                       : count_spectators(server) >= MAX_SPECTATORS
                                           ? "the match is full: the spectator limit is reached"
                                           : nullptr;
        client->state = CLIENT_JOINED;
        if (rejection_reason)
            disconnect_client(client, "%s", rejection_reason);
    }
}

static void try_send_chat(struct remote_client *client, const struct chat_message *chat)
{
    if (client->state == CLIENT_SYNCHRONIZED &&
        message_socket_get_backlog(&client->connection) < MAX_BACKLOG_BYTES)
        send_chat(&client->connection, chat);
}

static void broadcast_chat(struct server *server, struct remote_client *sender,
                           struct chat_message chat)
{
    if (server->tick < sender->next_chat_tick) {
        try_send_chat(sender, &(struct chat_message){
                                  .slot = NO_INDEX,
                                  .text = "Chat rate limit exceeded: the message was not sent."});
        return;
    }
    sender->next_chat_tick = server->tick + MIN_CHAT_INTERVAL_TICKS;
    memcpy(chat.name, sender->name, sizeof chat.name);
    chat.slot = sender->slot;
    chat.mute_id = sender->mute_id;
    // A spectator sees every player's position, so its chat is hidden from players during a round.
    const struct world *world = &server->match.campaign->world;
    const bool is_visible_to_players = sender->slot != NO_INDEX ||
                                       !get_game_mode(world)->is_competitive ||
                                       world->outcome != OUTCOME_PLAYING;
    for (int i = 0; i < server->client_count; i++)
        if (is_visible_to_players || server->clients[i].slot == NO_INDEX)
            try_send_chat(&server->clients[i], &chat);
}

// Merges `next` into `*accumulated`. All commands of one tick become one, so that no button press
// is lost and sending more commands gives no advantage.
static void merge_command(struct command *merged_command, struct command next)
{
    next.turn =
        (int16_t)clamp_int(merged_command->turn + next.turn, -MAX_TURN_PER_TICK, MAX_TURN_PER_TICK);
    next.should_fire |= merged_command->should_fire;
    next.should_use |= merged_command->should_use;
    next.should_dash |= merged_command->should_dash;
    next.should_cycle_weapon |= merged_command->should_cycle_weapon;
    next.weapon = next.should_select_weapon ? next.weapon : merged_command->weapon;
    next.should_select_weapon |= merged_command->should_select_weapon;
    *merged_command = next;
}

static void handle_message(struct server *server, struct remote_client *client,
                           struct message message)
{
    struct command command;
    struct chat_message chat;
    if (client->state == CLIENT_AWAITING_HELLO && message.type == MESSAGE_HELLO) {
        handle_hello(server, client, message.payload);
    } else if (client->state == CLIENT_AWAITING_HELLO) {
        disconnect_client(client, "expected a hello message, but received type %d", message.type);
    } else if (message.type == MESSAGE_COMMAND && parse_command(message.payload, &command)) {
        merge_command(&client->command, command);
        client->last_command_tick = server->tick;
    } else if (message.type == MESSAGE_CHAT && parse_chat(message.payload, &chat)) {
        broadcast_chat(server, client, chat);
    } else if (message.type == MESSAGE_RESYNC_REQUEST) {
        client->state =
            client->state == CLIENT_SYNCHRONIZED ? CLIENT_NEEDS_SNAPSHOT : client->state;
    } else if (message.type == MESSAGE_DISCONNECT) {
        if (client->slot != NO_INDEX)
            match_remove_player(&server->match, client->slot);
        disconnect_client(client, "you left the match");
    } else {
        disconnect_client(client, "the server received an invalid message: type %d, length %d",
                          message.type, span_get_length(message.payload));
    }
}

static void receive_messages(struct server *server, struct remote_client *client)
{
    message_socket_receive(&client->connection);
    for (struct message message; client->state != CLIENT_DISCONNECTING &&
                                 message_socket_pop(&client->connection, &message);)
        handle_message(server, client, message);
    if (client->connection.is_broken ||
        (client->state == CLIENT_AWAITING_HELLO &&
         server->tick > client->last_command_tick + HELLO_TIMEOUT_TICKS)) {
        client->state = CLIENT_DISCONNECTING;
        client->slot = NO_INDEX;
    }
}

static void collect_commands(struct server *server)
{
    for (int slot = 0; slot < MAX_PLAYERS; slot++) {
        struct remote_client *client = find_client_by_slot(server, slot);
        struct command *command = &server->match.pending_input.commands[slot];
        if (client) {
            const long idle_ticks = server->tick - client->last_command_tick;
            *command = idle_ticks <= COMMAND_REPEAT_TICKS
                           ? client->command
                           : (struct command){.is_absent = idle_ticks > ABSENCE_TIMEOUT_TICKS ||
                                                           client->command.is_absent};
            client->command = (struct command){.forward = command->forward,
                                               .strafe = command->strafe,
                                               .is_absent = command->is_absent,
                                               .lag_ticks = command->lag_ticks};
            server->reservation_end_ticks[slot] = server->tick + SLOT_RESERVATION_TICKS;
        } else if (is_human_slot(server, slot)) {
            command->is_absent = true;
            if (server->tick >= server->reservation_end_ticks[slot])
                match_remove_player(&server->match, slot);
        }
    }
}

// Sends the maps to a new `client`, and a snapshot to a new or desynchronized one.
// `*cached_snapshot` is serialized on first use and shared for the rest of the tick.
static void resync_client(struct server *server, struct remote_client *client,
                          char **cached_snapshot)
{
    if (client->state == CLIENT_JOINED) {
        message_socket_send(&client->connection, MESSAGE_MAPS, make_span(server->serialized_maps));
        send_slot(&client->connection, client->slot);
        client->state = CLIENT_NEEDS_SNAPSHOT;
        message_socket_flush(&client->connection);
    }
    if (client->state != CLIENT_NEEDS_SNAPSHOT ||
        message_socket_get_backlog(&client->connection) > 0 ||
        server->tick < client->next_snapshot_tick)
        return;
    if (!*cached_snapshot)
        *cached_snapshot = snapshot_serialize(server->match.campaign);
    message_socket_send(&client->connection, MESSAGE_SNAPSHOT, make_span(*cached_snapshot));
    client->next_snapshot_tick = server->tick + MIN_SNAPSHOT_INTERVAL_TICKS;
    client->state = CLIENT_SYNCHRONIZED;
    client->max_backlog_bytes = message_socket_get_backlog(&client->connection) + MAX_BACKLOG_BYTES;
}

static void update_roster(struct server *server)
{
    struct roster *roster = &server->roster;
    int entry_count = 0;
    bool has_changed = false;
    for (const struct remote_client *client = server->clients;
         client < server->clients + server->client_count; client++) {
        if (!has_joined(client))
            continue;
        struct roster_entry *entry = &roster->entries[entry_count++];
        has_changed |= entry->mute_id != client->mute_id ||
                       strcmp(entry->name, client->name) != 0 ||
                       entry->is_spectator != (client->slot == NO_INDEX);
        *entry = (struct roster_entry){.is_spectator = client->slot == NO_INDEX,
                                       .mute_id = client->mute_id};
        memcpy(entry->name, client->name, sizeof entry->name);
    }
    has_changed |= entry_count != roster->count;
    roster->count = entry_count;
    server->roster_version += has_changed;
    server->info_version += has_changed;
}

static void broadcast_tick(struct server *server, const struct tick_input *input)
{
    const uint64_t checksum = server->tick % CHECKSUM_INTERVAL_TICKS
                                  ? 0
                                  : snapshot_compute_checksum(server->match.campaign);
    char *cached_snapshot = nullptr;
    int retained_count = 0;
    for (struct remote_client *client = server->clients;
         client < server->clients + server->client_count; client++) {
        if (client->state == CLIENT_SYNCHRONIZED &&
            message_socket_get_backlog(&client->connection) > client->max_backlog_bytes)
            client->state = CLIENT_NEEDS_SNAPSHOT;
        if (client->state == CLIENT_SYNCHRONIZED)
            send_tick_input(&client->connection, input, checksum);
        else
            resync_client(server, client, &cached_snapshot);
        if (client->state == CLIENT_SYNCHRONIZED &&
            client->roster_version != server->roster_version) {
            send_roster(&client->connection, &server->roster);
            client->roster_version = server->roster_version;
        }
        message_socket_flush(&client->connection);
        if (client->state == CLIENT_DISCONNECTING)
            message_socket_close(&client->connection);
        else
            server->clients[retained_count++] = *client;
    }
    server->client_count = retained_count;
    free(cached_snapshot);
}

void server_tick(struct server *server)
{
    server->tick++;
    for (int i = 0; i < server->client_count; i++)
        receive_messages(server, &server->clients[i]);
    update_roster(server);
    collect_commands(server);
    // Pause while no client is connected. Otherwise a round could end with no client to record it,
    // and enemies could kill the absent co-op players.
    if (server->client_count == 0 && !server->match.pending_input.reassigned_slots)
        return;
    const unsigned previous_generation = server->match.campaign->world_generation;
    const struct tick_input input = match_tick(&server->match);
    server->info_version +=
        input.reassigned_slots || previous_generation != server->match.campaign->world_generation;
    broadcast_tick(server, &input);
}

bool server_is_in_use(const struct server *server)
{
    bool is_in_use = server->client_count > 0 || server->tick < TICK_RATE / 2;
    for (int slot = 0; slot < MAX_PLAYERS; slot++)
        is_in_use |= is_human_slot(server, slot);
    return is_in_use;
}
