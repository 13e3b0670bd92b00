#include "net/protocol.h"

#include <stdlib.h>
#include <string.h>

constexpr int ENCODED_COMMAND_SIZE = 7;

enum command_flag : uint8_t {
    COMMAND_FLAG_FIRE = 1 << 0,
    COMMAND_FLAG_USE = 1 << 1,
    COMMAND_FLAG_CYCLE_WEAPON = 1 << 2,
    COMMAND_FLAG_SELECT_WEAPON = 1 << 3,
    COMMAND_FLAG_ABSENT = 1 << 4,
    COMMAND_FLAG_DASH = 1 << 5,
};

// clang-format off
#define OWNER struct hello_message
static const struct field hello_fields[] = {
    FIELD("name", name), FIELD("spectates", is_spectator), FIELD("resumes", takes_over_slot),
    FIELD("user", user_id), FIELD("mute", mute_id),
    FIELD("player", player_id), {}};
#undef OWNER

#define OWNER struct chat_message
static const struct field chat_fields[] = {
    FIELD("name", name), NUMBER_FIELD("seat", slot, NO_INDEX, MAX_PLAYERS - 1), FIELD("text", text),
    FIELD("mute", mute_id), {}};
#undef OWNER

#define OWNER struct roster_entry
static const struct field roster_entry_fields[] = {
    FIELD("name", name), FIELD("spectator", is_spectator), FIELD("mute", mute_id), {}};
#undef OWNER
// clang-format on

static void send_fields(struct message_socket *connection, enum message_type type, const char *tag,
                        const struct field *fields, const void *structure)
{
    char *text = nullptr;
    size_t size = 0;
    FILE *stream = open_string_stream(&text, &size);
    serialize_fields(stream, tag, fields, structure);
    fclose(stream);
    message_socket_send(connection, (int)type, (struct span){text, text + size});
    free(text);
}

void format_spectator_list(const struct roster *roster, char buffer[SPECTATOR_LIST_SIZE])
{
    buffer[0] = '\0';
    for (int i = 0; i < roster->count; i++) {
        const size_t length = strlen(buffer);
        if (roster->entries[i].is_spectator)
            snprintf(buffer + length, SPECTATOR_LIST_SIZE - length, "%s%s", length ? ", " : "",
                     roster->entries[i].name);
    }
}

void send_hello(struct message_socket *connection, const struct hello_message *hello)
{
    send_fields(connection, MESSAGE_HELLO, PROTOCOL_VERSION, hello_fields, hello);
}

bool has_current_protocol_version(struct span payload)
{
    return span_equals_ignore_case(consume_word(&payload), PROTOCOL_VERSION);
}

bool parse_hello(struct span payload, struct hello_message *hello)
{
    *hello = (struct hello_message){};
    bool is_valid =
        deserialize_fields(&payload, PROTOCOL_VERSION, hello_fields, hello) && hello->name[0];
    for (const char *c = hello->name; *c; c++)
        is_valid &= *c > ' ' && *c <= '~';
    return is_valid;
}

void send_chat(struct message_socket *connection, const struct chat_message *chat)
{
    send_fields(connection, MESSAGE_CHAT, "chat", chat_fields, chat);
}

bool parse_chat(struct span payload, struct chat_message *chat)
{
    *chat = (struct chat_message){};
    return deserialize_fields(&payload, "chat", chat_fields, chat);
}

void send_roster(struct message_socket *connection, const struct roster *roster)
{
    char *text = nullptr;
    size_t size = 0;
    FILE *stream = open_string_stream(&text, &size);
    for (int i = 0; i < roster->count; i++)
        serialize_fields(stream, "client", roster_entry_fields, &roster->entries[i]);
    fclose(stream);
    message_socket_send(connection, MESSAGE_ROSTER, (struct span){text, text + size});
    free(text);
}

bool parse_roster(struct span payload, struct roster *roster)
{
    *roster = (struct roster){};
    while (roster->count < MAX_CLIENTS &&
           deserialize_fields(&payload, "client", roster_entry_fields,
                              &roster->entries[roster->count]))
        roster->count++;
    return span_is_empty(payload);
}

// Writes ENCODED_COMMAND_SIZE bytes, and returns a pointer past the last.
static char *encode_command(char *bytes, const struct command *command)
{
    bytes[0] = (char)command->forward;
    bytes[1] = (char)command->strafe;
    memcpy(bytes + 2, &command->turn, sizeof command->turn);
    bytes[4] =
        (char)(command->should_fire * COMMAND_FLAG_FIRE | command->should_use * COMMAND_FLAG_USE |
               command->should_cycle_weapon * COMMAND_FLAG_CYCLE_WEAPON |
               command->should_select_weapon * COMMAND_FLAG_SELECT_WEAPON |
               command->is_absent * COMMAND_FLAG_ABSENT | command->should_dash * COMMAND_FLAG_DASH);
    bytes[5] = (char)command->weapon;
    bytes[6] = (char)command->lag_ticks;
    return bytes + ENCODED_COMMAND_SIZE;
}

// Needs no validation, because the simulation limits each member of a command to its range.
static struct command decode_command(const char *bytes)
{
    struct command command = {.forward = (int8_t)bytes[0],
                              .strafe = (int8_t)bytes[1],
                              .should_fire = bytes[4] & COMMAND_FLAG_FIRE,
                              .should_use = bytes[4] & COMMAND_FLAG_USE,
                              .should_dash = bytes[4] & COMMAND_FLAG_DASH,
                              .should_cycle_weapon = bytes[4] & COMMAND_FLAG_CYCLE_WEAPON,
                              .should_select_weapon = bytes[4] & COMMAND_FLAG_SELECT_WEAPON,
                              .weapon = (uint8_t)bytes[5],
                              .is_absent = bytes[4] & COMMAND_FLAG_ABSENT,
                              .lag_ticks = (uint8_t)bytes[6]};
    memcpy(&command.turn, bytes + 2, sizeof command.turn);
    return command;
}

void send_command(struct message_socket *connection, const struct command *command)
{
    char bytes[ENCODED_COMMAND_SIZE];
    message_socket_send(connection, MESSAGE_COMMAND,
                        (struct span){bytes, encode_command(bytes, command)});
}

bool parse_command(struct span payload, struct command *command)
{
    if (span_get_length(payload) == ENCODED_COMMAND_SIZE)
        *command = decode_command(payload.start);
    return span_get_length(payload) == ENCODED_COMMAND_SIZE;
}

void send_slot(struct message_socket *connection, int slot)
{
    char digits[16];
    snprintf(digits, sizeof digits, "%d", slot);
    message_socket_send(connection, MESSAGE_SLOT, make_span(digits));
}

bool parse_slot(struct span payload, int *slot)
{
    return span_parse_int(payload, NO_INDEX, MAX_PLAYERS - 1, slot);
}

void send_tick_input(struct message_socket *connection, const struct tick_input *input,
                     uint64_t checksum)
{
    char bytes[sizeof checksum + (size_t)MAX_PLAYERS * ENCODED_COMMAND_SIZE];
    char *end = (char *)memcpy(bytes, &checksum, sizeof checksum) + sizeof checksum;
    for (int slot = 0; slot < MAX_PLAYERS; slot++) {
        end = encode_command(end, &input->commands[slot]);
        if (input->reassigned_slots >> slot & 1) {
            char tag[16];
            snprintf(tag, sizeof tag, "%d", slot);
            send_fields(connection, MESSAGE_MEMBER, tag, member_fields, &input->members[slot]);
        }
    }
    message_socket_send(connection, MESSAGE_TICK, (struct span){bytes, end});
}

bool parse_member(struct span payload, int slot_count, struct tick_input *input)
{
    struct span lookahead = payload;
    int slot = 0;
    char tag[16];
    if (!span_parse_int(consume_word(&lookahead), 0, slot_count - 1, &slot))
        return false;
    snprintf(tag, sizeof tag, "%d", slot);
    input->reassigned_slots |= 1U << slot;
    input->members[slot] = (struct campaign_member){};
    return deserialize_fields(&payload, tag, member_fields, &input->members[slot]);
}

bool parse_tick(struct span payload, struct tick_input *input, uint64_t *checksum)
{
    if ((size_t)span_get_length(payload) !=
        sizeof *checksum + (size_t)MAX_PLAYERS * ENCODED_COMMAND_SIZE)
        return false;
    memcpy(checksum, payload.start, sizeof *checksum);
    for (size_t slot = 0; slot < MAX_PLAYERS; slot++)
        input->commands[slot] =
            decode_command(payload.start + sizeof *checksum + slot * ENCODED_COMMAND_SIZE);
    return true;
}
