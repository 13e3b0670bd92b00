#include "net/server_info.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "base/lease.h"
#include "base/random.h"

constexpr int OWNER_HASH_SIZE = 18;

// clang-format off
#define OWNER struct server_info
static const struct field server_info_fields[] = {
    FIELD("id", match_config.id),
    FIELD("hidden", match_config.is_hidden),
    TABLE_FIELD("mode", mode, game_modes),
    FIELD("title", title),
    FIELD("people", player_names),
    FIELD("owners", owner_hashes),
    FIELD("spectators", spectator_names),
    NUMBER_FIELD("count", human_count, 0, MAX_PLAYERS),
    NUMBER_FIELD("bots", bot_count, 0, MAX_PLAYERS),
    {}};
#undef OWNER
// clang-format on

int get_account_id(uid_t uid)
{
    return 1 + (int)(uid % INT32_MAX);
}

static void format_owner_hash(char hash[OWNER_HASH_SIZE], uint64_t user_id, int account)
{
    snprintf(hash, OWNER_HASH_SIZE, "%016" PRIx64 " ", hash_mix(user_id, (uint64_t)account));
}

// Account 0 marks a slot that its user may claim from any Unix account.
bool server_info_has_user(const struct server_info *info, uint64_t user_id, int account)
{
    char account_hash[OWNER_HASH_SIZE];
    char any_account_hash[OWNER_HASH_SIZE];
    format_owner_hash(account_hash, user_id, account);
    format_owner_hash(any_account_hash, user_id, 0);
    return strstr(info->owner_hashes, account_hash) || strstr(info->owner_hashes, any_account_hash);
}

// A reader parses only the first line, so the end of a longer previous line may stay in the file.
void server_info_write(int descriptor, const struct campaign *campaign, const struct roster *roster)
{
    struct server_info info = {.match_config = campaign->match_config,
                               .mode = campaign->rules.mode};
    format_text(info.title, sizeof info.title, "%s", campaign_get_title(campaign));
    for (const struct campaign_member *member = campaign->members;
         member < campaign->members + MAX_PLAYERS; member++) {
        const size_t length = strlen(info.player_names);
        if (is_human_player(&member->identity)) {
            snprintf(info.player_names + length, sizeof info.player_names - length, "%s ",
                     member->identity.name);
            format_owner_hash(info.owner_hashes + strlen(info.owner_hashes), member->user_id,
                              member->account_id);
            info.human_count++;
        }
        info.bot_count += member->identity.is_present && member->identity.is_bot;
    }
    format_spectator_list(roster, info.spectator_names);
    char text[MAX_LEASE_CONTENT_SIZE] = "";
    FILE *stream = fmemopen(text, sizeof text - 1, "w");
    if (!stream)
        return;
    serialize_fields(stream, PROTOCOL_VERSION, server_info_fields, &info);
    fclose(stream);
    (void)!pwrite(descriptor, text, strlen(text), 0); // on failure, the match is only unlisted
}

bool server_info_read(int descriptor, struct span match_name, struct server_info *info)
{
    char bytes[MAX_LEASE_CONTENT_SIZE];
    const ssize_t size = read(descriptor, bytes, sizeof bytes);
    if (size <= 0)
        return false;
    struct span text = {bytes, bytes + size};
    *info = (struct server_info){.is_other_version = !has_current_protocol_version(text)};
    snprintf(info->match_config.name, sizeof info->match_config.name, "%.*s",
             span_get_length(match_name), match_name.start);
    return info->is_other_version ||
           deserialize_fields(&text, PROTOCOL_VERSION, server_info_fields, info);
}
