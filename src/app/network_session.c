#include "app/network_session.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/multiplayer_setup.h"
#include "game/game_rules.h"
#include "storage/deathmatch_stats.h"

struct network_session {
    struct session base;
    struct client *client;
    struct storage *storage;
    struct ai_controller autopilot;       // controls the player if the session accepts no input
    unsigned world_generation;            // at the previous tick or snapshot
    bool has_level_ended;                 // at the previous tick or snapshot
    bool is_result_recorded[MAX_PLAYERS]; // by slot, for the current level
};

static struct network_session *get_network_session(struct session *session)
{
    return (struct network_session *)session;
}

static struct client *get_client(const struct session *session)
{
    return ((const struct network_session *)session)->client;
}

// Call it after the client has processed messages: a snapshot replaces the campaign and the slot.
static void copy_client_state(struct session *session)
{
    const struct client *client = get_client(session);
    session->view.campaign = client->campaign;
    session->is_spectator = client->slot == NO_INDEX;
}

// A player views their own slot. A spectator whose viewed slot is empty moves to the first human
// player, or to a bot if there is none.
static void update_viewed_slot(struct session *session)
{
    const struct world *world = session_get_world(session);
    struct session_view *view = &session->view;
    if (!session->is_spectator)
        view->slot = get_client(session)->slot;
    if (view->slot != NO_INDEX && is_slot_occupied(world, view->slot))
        return;
    session_cycle_viewed_slot(session, 1);
    for (int slot = MAX_PLAYERS - 1; slot >= 0; slot--)
        if (is_human_player(&world->players[slot].identity))
            view->slot = slot;
}

static void close_session(struct session *session, bool may_rejoin)
{
    struct network_session *network = get_network_session(session);
    client_close(network->client, !may_rejoin);
    free(network->client);
    ai_controller_reset(&network->autopilot);
    free(network);
}

static struct session_event submit_command(struct session *session, const struct command *command)
{
    struct network_session *network = get_network_session(session);
    const int slot = session->view.slot;
    if (slot != NO_INDEX && slot == network->client->slot) {
        const struct command outgoing_command =
            session_accepts_input(session)
                ? *command
                : ai_controller_get_command(&network->autopilot, network->client->campaign, slot);
        client_send_command(network->client, &outgoing_command);
    }
    return (struct session_event){.type = SESSION_EVENT_NONE};
}

static int get_socket_descriptor(const struct session *session)
{
    return get_client(session)->connection.descriptor;
}

static void receive_messages(struct session *session, double now)
{
    client_receive(get_client(session), now);
    copy_client_state(session);
}

// A teammate who uses the same storage directory may have claimed the save, so claim it back.
static void save_game(struct session *session)
{
    struct autosave *autosave = &session->autosave;
    if (autosave_is_taken_over(autosave))
        save_claim(autosave->storage, &autosave->save);
    autosave_flush(autosave, session_get_campaign(session));
}

// Returns the first slot after `slot`, cyclically, whose player is human and not absent. Returns
// NO_INDEX if there is none, or if `slot` is NO_INDEX.
static int find_next_human_slot(const struct world *world, int slot)
{
    for (int offset = 1; offset < MAX_PLAYERS && slot != NO_INDEX; offset++) {
        const struct player *player = &world->players[(slot + offset) % MAX_PLAYERS];
        if (is_human_player(&player->identity) && !player->is_absent)
            return (slot + offset) % MAX_PLAYERS;
    }
    return NO_INDEX;
}

// Records the results of this client's player, of the next human player, who may be disconnecting,
// and of absent players. Absence is detected after a delay, so call it throughout the intermission.
static void record_results(struct network_session *network)
{
    const struct campaign *campaign = network->client->campaign;
    const struct world *world = &campaign->world;
    const int own_slot = network->client->slot;
    const int next_human_slot = find_next_human_slot(world, own_slot);
    for (int slot = 0; slot < MAX_PLAYERS && get_game_mode(world)->is_competitive; slot++) {
        const struct player *player = &world->players[slot];
        const struct campaign_member *member = &campaign->members[slot];
        // Statistics are stored per Unix account, so only members of the effective UID count.
        if (is_member_owned_by(member, member->user_id, get_account_id(geteuid())) &&
            (player->frag_count + player->death_count > 0 || find_winner_slot(world) == slot) &&
            (slot == own_slot || slot == next_human_slot || player->is_absent) &&
            !network->is_result_recorded[slot]) {
            deathmatch_stats_record(network->storage, campaign, slot);
            network->is_result_recorded[slot] = true;
        }
    }
}

static void handle_world_update(struct network_session *network)
{
    struct session *session = &network->base;
    const struct campaign *campaign = network->client->campaign;
    const bool has_level_ended = campaign->world.outcome != OUTCOME_PLAYING;
    update_viewed_slot(session);
    if (network->world_generation != campaign->world_generation) {
        memset(network->is_result_recorded, 0, sizeof network->is_result_recorded);
        if (session->autosave.has_input)
            autosave_enter_level(&session->autosave);
    }
    network->world_generation = campaign->world_generation;
    if (has_level_ended && session->purpose == SESSION_NORMAL) {
        record_results(network);
        if (!network->has_level_ended)
            save_game(session);
    }
    network->has_level_ended = has_level_ended;
}

// The server starts the next level, so no event sets `has_level_ended`.
static struct session_event poll_event(struct session *session)
{
    struct client *client = get_client(session);
    const enum client_event event = client_process_next_event(client);
    copy_client_state(session);
    switch (event) {
    case CLIENT_EVENT_TICK:
        handle_world_update(get_network_session(session));
        return (struct session_event){.type = SESSION_EVENT_TICK};
    case CLIENT_EVENT_SNAPSHOT:
        handle_world_update(get_network_session(session));
        return (struct session_event){.type = SESSION_EVENT_WORLD_LOADED};
    case CLIENT_EVENT_CHAT:
        return (struct session_event){.type = SESSION_EVENT_CHAT, .chat = &client->last_chat};
    case CLIENT_EVENT_ROSTER:
        return (struct session_event){.type = SESSION_EVENT_ROSTER, .roster = &client->roster};
    case CLIENT_EVENT_DISCONNECTED:
        return (struct session_event){.type = SESSION_EVENT_DISCONNECTED,
                                      .disconnect_reason = client->disconnect_reason};
    case CLIENT_EVENT_NONE:
        break;
    }
    return (struct session_event){.type = SESSION_EVENT_NONE};
}

static void send_chat_text(struct session *session, const char *text)
{
    client_send_chat(get_client(session), text);
}

static const struct roster *get_roster(const struct session *session)
{
    return &get_client(session)->roster;
}

static const struct session_interface network_interface = {
    .is_multiplayer = true,
    .close = close_session,
    .tick = submit_command,
    .get_descriptor = get_socket_descriptor,
    .receive = receive_messages,
    .poll_event = poll_event,
    .save = save_game,
    .send_chat = send_chat_text,
    .get_roster = get_roster,
};

static bool is_save_at_later_level(const struct save_summary *summary, const void *context)
{
    const struct campaign *campaign = context;
    return summary->handle.id == campaign->match_config.id &&
           summary->level_index > campaign->level_index;
}

// Each co-op player saves the campaign under the match's ID. If that would overwrite a save at a
// later level, the new save gets its own ID.
static void start_autosave(struct session *session, struct storage *storage)
{
    const struct campaign *campaign = session_get_campaign(session);
    const bool is_saved = session->purpose == SESSION_NORMAL && storage->player_directory &&
                          !session->is_spectator &&
                          !get_game_mode(&campaign->world)->is_competitive;
    struct save_handle save = {};
    if (is_saved &&
        !find_latest_save(storage, is_save_at_later_level, campaign, &(struct save_summary){}))
        save.id = campaign->match_config.id;
    if (save.id)
        save_claim(storage, &save);
    autosave_begin(&session->autosave, is_saved ? storage : nullptr, save, false);
}

struct session *network_session_open(struct game_setup setup, enum session_purpose purpose,
                                     const struct options *options, struct storage *storage,
                                     struct lobby *lobby, char error_message[MESSAGE_SIZE])
{
    struct client *client = connect_to_match(&setup, options, lobby, error_message);
    if (!client)
        return nullptr;
    struct network_session *network = allocate_array(1, sizeof *network);
    struct session *session = &network->base;
    session->interface = &network_interface;
    session->purpose = purpose;
    session->view.slot = NO_INDEX;
    network->client = client;
    network->storage = storage;
    network->world_generation = client->campaign->world_generation;
    copy_client_state(session);
    update_viewed_slot(session);
    start_autosave(session, storage);
    return session;
}
