#include "cli/multiplayer_setup.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/random.h"
#include "base/unique_id.h"
#include "storage/guest_accounts.h"

constexpr int JOIN_CODE_LENGTH = 5;
constexpr int GUEST_NUMBER_COUNT = 100000000;

struct guest_identity identify_guest(const char *player_name, const char *public_key)
{
    const char *credential = *player_name ? player_name : public_key;
    struct guest_identity guest = {.id = credential ? hash_string_to_id(credential)
                                                    : generate_unique_id()};
    const char *connection = getenv("SSH_CONNECTION"); // starts with the client's address
    guest.mute_id =
        credential || !connection ? guest.id : hash_bytes(connection, strcspn(connection, " "));
    snprintf(guest.name, sizeof guest.name, "guest%08" PRIu64, guest.id % GUEST_NUMBER_COUNT);
    return guest;
}

// Returns a hello message with only `name`, `user_id` and `mute_id` set.
static struct hello_message create_hello(const struct options *options)
{
    const char *login_name = getenv("USER");
    const bool uses_login_name = !options->player_name[0] && !options->is_kiosk && login_name &&
                                 is_player_name(make_span(login_name));
    const bool is_unnamed_guest = options->is_kiosk && !options->player_name[0];
    struct hello_message hello = {};
    snprintf(hello.name, sizeof hello.name, "%s",
             uses_login_name ? login_name : get_player_name(options));
    hello.user_id = is_unnamed_guest ? options->guest.id : hash_string_to_id(hello.name);
    hello.mute_id = options->is_kiosk ? options->guest.mute_id : hello.user_id;
    return hello;
}

static const struct server_info *find_server_by_name(const struct server_list *servers,
                                                     const char *name)
{
    for (int i = 0; i < servers->count; i++)
        if (strcmp(servers->items[i].match_config.name, name) == 0)
            return &servers->items[i];
    return nullptr;
}

bool is_within_match_size_limit(const struct game_setup *setup)
{
    static_assert(MAX_MATCH_TILES == 4194304, "update MATCH_TOO_LARGE_MESSAGE");
    const struct campaign *campaign = setup->campaign;
    size_t tile_count = 0;
    for (int i = 0; i < campaign->pack.map_count; i++)
        tile_count += tile_grid_get_area(&campaign->pack.maps[i]->level.tiles);
    return tile_count <= MAX_MATCH_TILES;
}

static bool select_match_to_spectate(struct game_setup *setup, const struct server_list *servers)
{
    for (int i = 0; i < servers->count && !setup->match_name[0]; i++)
        if (!servers->items[i].match_config.is_hidden)
            memcpy(setup->match_name, servers->items[i].match_config.name,
                   sizeof setup->match_name);
    if (!setup->match_name[0])
        print_diagnostic("error", "--spectate: no match is running");
    return setup->match_name[0];
}

void select_named_match(struct game_setup *setup, const char *match_name, int min_players)
{
    struct match_config *match_config = &setup->campaign->match_config;
    *match_config = (struct match_config){.id = generate_unique_id(), .min_players = min_players};
    snprintf(match_config->name, sizeof match_config->name, "%s", match_name);
    memcpy(setup->match_name, match_config->name, sizeof setup->match_name);
}

static bool select_match_to_play(struct game_setup *setup, const struct options *options,
                                 const struct server_list *servers)
{
    const enum game_mode mode = options->mode;
    select_named_match(setup, options->match_name[0] ? options->match_name : game_modes[mode].name,
                       options->min_players);
    const struct server_info *server = find_server_by_name(servers, setup->match_name);
    if (server && !server->is_other_version && server->mode != mode)
        print_diagnostic("error", "the match \"%s\" is running in another mode; join it with --%s",
                         setup->match_name, game_modes[server->mode].name);
    else if (!is_within_match_size_limit(setup))
        print_diagnostic("error", MATCH_TOO_LARGE_MESSAGE);
    else
        return true;
    return false;
}

bool select_requested_match(struct game_setup *setup, const struct options *options,
                            struct lobby *lobby)
{
    struct server_list servers = lobby_list_servers(lobby);
    memcpy(setup->match_name, options->match_name, sizeof setup->match_name);
    setup->is_spectator = options->is_spectator;
    setup->takes_over_slot = options->should_resume;
    if (lobby->error_message[0])
        print_diagnostic("error", "%s", lobby->error_message);
    const bool is_selected =
        !lobby->error_message[0] &&
        (options->is_spectator ? select_match_to_spectate(setup, &servers)
                               : select_match_to_play(setup, options, &servers));
    server_list_free(&servers);
    return is_selected;
}

bool select_match_to_rejoin(struct game_setup *setup, const struct options *options,
                            struct lobby *lobby)
{
    const uint64_t user_id = create_hello(options).user_id;
    struct server_list servers = lobby_list_servers(lobby);
    for (int i = 0; i < servers.count && !setup->takes_over_slot; i++) {
        if (server_info_has_user(&servers.items[i], user_id, get_account_id(geteuid()))) {
            campaign_free(setup->campaign);
            *setup = (struct game_setup){.takes_over_slot = true};
            memcpy(setup->match_name, servers.items[i].match_config.name, sizeof setup->match_name);
        }
    }
    server_list_free(&servers);
    return setup->takes_over_slot;
}

// Derives `match_config->name` from the ID. `alphabet` has no vowels, so that a code cannot spell a
// word, and no letters that look alike.
static void generate_join_code(struct match_config *match_config)
{
    static const char alphabet[] = "bcdfghjkmnpqrstvwxz";
    uint64_t random_state = match_config->id;
    for (int i = 0; i < JOIN_CODE_LENGTH; i++)
        match_config->name[i] =
            alphabet[get_random_int(&random_state, 0, (int)strlen(alphabet) - 1)];
    match_config->name[JOIN_CODE_LENGTH] = '\0';
}

void select_match_for_campaign(struct game_setup *setup, struct lobby *lobby)
{
    struct match_config *match_config = &setup->campaign->match_config;
    if (!match_config->id) {
        match_config->id = generate_unique_id();
        snprintf(match_config->name, sizeof match_config->name, "%s",
                 game_modes[setup->campaign->rules.mode].name);
        if (match_config->is_hidden)
            generate_join_code(match_config);
    }
    struct server_list servers = lobby_list_servers(lobby);
    const struct match_config original_config = *match_config;
    for (unsigned suffix = 2; find_server_by_name(&servers, match_config->name); suffix++)
        snprintf(match_config->name, sizeof match_config->name, "%.*s-%u",
                 MAX_MATCH_NAME_LENGTH - 6, original_config.name, suffix % 100000);
    for (int i = 0; i < servers.count; i++)
        if (servers.items[i].match_config.id == match_config->id)
            memcpy(match_config->name, servers.items[i].match_config.name,
                   sizeof match_config->name);
    memcpy(setup->match_name, match_config->name, sizeof setup->match_name);
    setup->takes_over_slot = setup->save.id != 0;
    // Account IDs are local to a host, and the save may have been copied from another.
    for (int slot = 0; slot < MAX_PLAYERS; slot++) {
        setup->campaign->members[slot].account_id = 0;
        setup->campaign->departed_members[slot].account_id = 0;
    }
    server_list_free(&servers);
}

struct client *connect_to_match(struct game_setup *setup, const struct options *options,
                                struct lobby *lobby, char error_message[MESSAGE_SIZE])
{
    struct hello_message hello = create_hello(options);
    hello.is_spectator = setup->is_spectator;
    // A kiosk guest is limited to one slot in each match.
    hello.takes_over_slot = setup->takes_over_slot || options->is_kiosk;
    struct client *client = allocate_array(1, sizeof *client);
    const bool is_connected =
        client_connect(client, lobby, setup->match_name, hello, setup->campaign);
    campaign_free(setup->campaign);
    setup->campaign = nullptr;
    if (is_connected)
        return client;
    memcpy(error_message, client->disconnect_reason, MESSAGE_SIZE);
    client_close(client, false);
    free(client);
    return nullptr;
}
