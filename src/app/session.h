// The interface to the active game, which local_session.c and network_session.c implement.
#pragma once

#include "net/protocol.h"
#include "storage/autosave.h"
#include "storage/scores.h"

enum session_purpose {
    SESSION_NORMAL,    // the only purpose that writes saves, scores and statistics
    SESSION_EDITING,   // --watch
    SESSION_AUTOPILOT, // --autopilot
    SESSION_BACKDROP,  // the scene behind the title menu
};

enum session_event_type {
    SESSION_EVENT_NONE,
    SESSION_EVENT_TICK,         // the world has advanced by one tick
    SESSION_EVENT_WORLD_LOADED, // the world has been replaced, as by a snapshot
    SESSION_EVENT_CHAT,
    SESSION_EVENT_ROSTER,
    SESSION_EVENT_DISCONNECTED,
};

// The pointers belong to the session, and are valid until its next event.
struct session_event {
    enum session_event_type type;
    bool has_level_ended; // tick: the level is won or lost, and needs session_resume_play()
    bool has_run_ended;   // tick: the player of a roguelike run has just taken fatal damage
    const struct chat_message *chat;
    const struct roster *roster;
    const char *disconnect_reason;
};

struct session;

// The properties and operations of one implementation. Each operation is specified at the
// session_*() function that calls it. `close` and `tick` are required; the others may be nullptr.
struct session_interface {
    bool can_pause;      // the world advances only in `tick`, so it stops while a menu is open
    bool is_multiplayer; // there are other users, chat, a scoreboard and lag compensation

    void (*close)(struct session *session, bool may_rejoin);
    struct session_event (*tick)(struct session *session, const struct command *command);
    int (*get_descriptor)(const struct session *session);
    void (*receive)(struct session *session, double now);
    struct session_event (*poll_event)(struct session *session);
    void (*save)(struct session *session);
    bool (*resume_play)(struct session *session, int perk_index);
    void (*replace_maps)(struct session *session, struct pack pack);
    void (*send_chat)(struct session *session, const char *text);
    const struct roster *(*get_roster)(const struct session *session);
};

// What is rendered. The implementation owns `campaign`, and may replace it with any event.
struct session_view {
    struct campaign *campaign;
    int slot; // of the player whom the camera follows; NO_INDEX if the match is empty
};

// The common state. An implementation embeds it as the first member of its own struct.
struct session {
    const struct session_interface *interface;
    enum session_purpose purpose;
    struct session_view view;
    bool is_spectator;
    struct autosave autosave;
    struct score previous_best; // of the level just won; zero if it had none or is unranked
};

// Frees `session`, which may be nullptr. With `may_rejoin`, a server reserves the player's slot.
void session_close(struct session *session, bool may_rejoin);

// Submits the player's `command` for the next tick. Returns the tick's event if the world has
// advanced, or SESSION_EVENT_NONE if that event will come from session_poll_event().
struct session_event session_tick(struct session *session, const struct command *command);

// Returns a descriptor that is readable when session_receive() has data, or -1 if there is none.
int session_get_descriptor(const struct session *session);

// Reads pending data without blocking. Then call session_poll_event() until it returns
// SESSION_EVENT_NONE.
void session_receive(struct session *session, double now);
struct session_event session_poll_event(struct session *session);

// Writes any unsaved progress.
void session_save(struct session *session);

// Returns true if another process has resumed this session's exclusive save.
bool session_is_taken_over(const struct session *session);

// Starts the next level if this one is won, and otherwise restarts it. A roguelike run applies the
// perk at `perk_index` of the offer. Returns false if there is no level to play.
bool session_resume_play(struct session *session, int perk_index);

// Continues from the same position in a new version of the maps. Takes ownership of `pack`.
void session_replace_maps(struct session *session, struct pack pack);

void session_send_chat(struct session *session, const char *text);

// Returns the connected users, or nullptr if the session has no roster.
const struct roster *session_get_roster(const struct session *session);

// Moves a spectator's camera to the next (`step` 1) or previous (`step` -1) occupied slot.
void session_cycle_viewed_slot(struct session *session, int step);

// Returns true if the viewed player's weapon is aimed at a target that is not an explosive.
bool session_is_aiming_at_opponent(const struct session *session);

static inline const struct campaign *session_get_campaign(const struct session *session)
{
    return session->view.campaign;
}

static inline const struct world *session_get_world(const struct session *session)
{
    return &session_get_campaign(session)->world;
}

static inline int session_get_viewed_slot(const struct session *session)
{
    return session->view.slot;
}

static inline bool session_can_pause(const struct session *session)
{
    return session->interface->can_pause;
}

static inline bool session_can_restart_level(const struct session *session)
{
    return session->interface->resume_play != nullptr;
}

static inline bool session_is_multiplayer(const struct session *session)
{
    return session->interface->is_multiplayer;
}

// Returns true if the commands come from the keyboard and mouse, and not from an AI controller.
static inline bool session_accepts_input(const struct session *session)
{
    return session->purpose == SESSION_NORMAL || session->purpose == SESSION_EDITING;
}
