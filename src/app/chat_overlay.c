#include "app/chat_overlay.h"

constexpr double CHAT_MESSAGE_SECONDS = 9.0;

static void remove_oldest_message(struct chat_overlay *chat_overlay)
{
    chat_overlay->message_count--;
    memmove(chat_overlay->messages, chat_overlay->messages + 1,
            (size_t)chat_overlay->message_count * sizeof *chat_overlay->messages);
    memmove(chat_overlay->expiry_times, chat_overlay->expiry_times + 1,
            (size_t)chat_overlay->message_count * sizeof *chat_overlay->expiry_times);
}

static bool is_user_muted(const struct chat_overlay *chat_overlay, uint64_t mute_id)
{
    for (int i = 0; i < chat_overlay->user_count; i++)
        if (chat_overlay->users[i].entry.mute_id == mute_id && chat_overlay->users[i].is_muted)
            return true;
    return false;
}

// Returns the index of the user that equals `entry`. If there is none, returns
// `chat_overlay->user_count`, or in a full list the index of the oldest user who is not muted.
static int find_replaced_user(const struct chat_overlay *chat_overlay,
                              const struct roster_entry *entry)
{
    for (int i = 0; i < chat_overlay->user_count; i++)
        if (chat_overlay->users[i].entry.mute_id == entry->mute_id &&
            strcmp(chat_overlay->users[i].entry.name, entry->name) == 0)
            return i;
    if (chat_overlay->user_count < MAX_KNOWN_USERS)
        return chat_overlay->user_count;
    int index = 0;
    while (index < MAX_KNOWN_USERS - 1 && chat_overlay->users[index].is_muted)
        index++;
    return index;
}

void chat_overlay_add_users(struct chat_overlay *chat_overlay, const struct roster *roster)
{
    for (int i = 0; i < roster->count; i++) {
        const struct roster_entry *entry = &roster->entries[i];
        const struct known_user user = {*entry, is_user_muted(chat_overlay, entry->mute_id)};
        const int index = find_replaced_user(chat_overlay, entry);
        if (index < chat_overlay->user_count) {
            chat_overlay->user_count--;
            memmove(chat_overlay->users + index, chat_overlay->users + index + 1,
                    (size_t)(chat_overlay->user_count - index) * sizeof user);
        }
        chat_overlay->users[chat_overlay->user_count++] = user;
    }
}

void chat_overlay_add_message(struct chat_overlay *chat_overlay, const struct chat_message *message,
                              double now)
{
    if (message->name[0] &&
        (chat_overlay->is_all_muted || is_user_muted(chat_overlay, message->mute_id)))
        return;
    if (chat_overlay->message_count == MAX_CHAT_LINES)
        remove_oldest_message(chat_overlay);
    chat_overlay->expiry_times[chat_overlay->message_count] = now + CHAT_MESSAGE_SECONDS;
    chat_overlay->messages[chat_overlay->message_count++] = *message;
}

void chat_overlay_clear_messages(struct chat_overlay *chat_overlay)
{
    chat_overlay->message_count = 0;
}

// Toggles the mute of the latest user called `name`, or of everyone if it is empty. Returns the
// text that follows the name in the reply.
static const char *toggle_mute(struct chat_overlay *chat_overlay, struct span name)
{
    if (span_is_empty(name))
        return (chat_overlay->is_all_muted = !chat_overlay->is_all_muted) ? "is muted"
                                                                          : "is not muted";
    int index = chat_overlay->user_count - 1;
    while (index >= 0 && !span_equals_ignore_case(name, chat_overlay->users[index].entry.name))
        index--;
    if (index < 0)
        return "was not muted: no player has that name";
    const struct known_user user = chat_overlay->users[index];
    for (int i = 0; i < chat_overlay->user_count; i++)
        if (chat_overlay->users[i].entry.mute_id == user.entry.mute_id)
            chat_overlay->users[i].is_muted = !user.is_muted;
    return user.is_muted ? "is not muted" : "is muted";
}

bool chat_overlay_handle_command(struct chat_overlay *chat_overlay, const char *line, double now)
{
    struct span remaining_input = make_span(line);
    if (*line != '/')
        return false;
    struct chat_message reply = {
        .slot = NO_INDEX,
        .text = "/mute NAME mutes one player, and /mute everyone. Again undoes it."};
    if (span_equals_ignore_case(consume_word(&remaining_input), "/mute")) {
        const struct span name = consume_word(&remaining_input);
        const struct span subject = span_is_empty(name) ? make_span("Chat") : name;
        snprintf(reply.text, sizeof reply.text, "%.*s %s.", SPAN_QUOTED(subject),
                 toggle_mute(chat_overlay, name));
        chat_overlay_clear_messages(chat_overlay);
    }
    chat_overlay_add_message(chat_overlay, &reply, now);
    return true;
}

bool chat_overlay_announce_matches(struct chat_overlay *chat_overlay,
                                   const struct server_list *previous_matches,
                                   const struct server_list *current_matches, double now)
{
    bool has_announced = false;
    for (int i = 0; i < current_matches->count; i++) {
        const struct server_info *server = &current_matches->items[i];
        bool is_new = !server->match_config.is_hidden && server->human_count > 0;
        for (int k = 0; k < previous_matches->count; k++)
            is_new &= previous_matches->items[k].match_config.id != server->match_config.id ||
                      !previous_matches->items[k].human_count;
        if (!is_new)
            continue;
        struct chat_message message = {.slot = NO_INDEX};
        snprintf(message.text, sizeof message.text,
                 "%.*s started a match. See Play together, on the title.",
                 (int)strcspn(server->player_names, " "), server->player_names);
        chat_overlay_add_message(chat_overlay, &message, now);
        has_announced = true;
    }
    return has_announced;
}

bool chat_overlay_expire_messages(struct chat_overlay *chat_overlay, double now)
{
    const int previous_count = chat_overlay->message_count;
    while (chat_overlay->message_count > 0 && now >= chat_overlay->expiry_times[0])
        remove_oldest_message(chat_overlay);
    return chat_overlay->message_count < previous_count;
}

int chat_overlay_get_lines(const struct chat_overlay *chat_overlay,
                           struct chat_line chat_lines[MAX_CHAT_LINES])
{
    for (int i = 0; i < chat_overlay->message_count; i++) {
        const struct chat_message *message = &chat_overlay->messages[i];
        chat_lines[i] =
            (struct chat_line){.slot = message->slot,
                               .name = message->name,
                               .text = message->text,
                               .is_from_spectator = message->name[0] && message->slot == NO_INDEX};
    }
    return chat_overlay->message_count;
}
