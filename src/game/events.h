// The log of game events, for the renderer and the bots. No rule reads it, and it is not saved.
#pragma once

#include "game/command.h"
#include "map/tile_types.h"

constexpr int NO_INDEX = -1;
constexpr int POWER_UP_WARNING_SECONDS = 10;

enum event_kind {
    EVENT_ATTACK,
    EVENT_DAMAGE, // `position` is the origin of the damage, and `impact_position` its end
    EVENT_BLOCK,  // as EVENT_DAMAGE, but a shield blocked it
    EVENT_MISS,   // as EVENT_DAMAGE; the target is KIND_WALL, or KIND_DOOR if it can move
    EVENT_EXPLOSION,
    EVENT_KILL, // follows the fatal EVENT_DAMAGE
    EVENT_ALERT,
    EVENT_DOOR,
    EVENT_PICKUP,
    EVENT_LOCKED,
    EVENT_SECRET,
    EVENT_PUSHWALL_BLOCKED, // the tile behind a pushwall is occupied
    EVENT_SWITCH,
    EVENT_GATE, // a gate or a false wall opens
    EVENT_NO_AMMO,
    EVENT_JOIN,
    EVENT_LEAVE,
    EVENT_LIFT,             // a lift starts to move
    EVENT_JUMP,             // a jump pad throws `source`
    EVENT_TELEPORT,         // `source` moves from `position` to `impact_position`
    EVENT_POWER_UP_WARNING, // the power-up at `position` appears in POWER_UP_WARNING_SECONDS
    EVENT_POWER_UP_SPAWN,
    EVENT_COUNT
};

struct participant {
    enum entity_kind kind;
    uint64_t player_id; // 0 unless `kind` is KIND_PLAYER; that player may have left
};

struct event {
    enum event_kind kind;
    int tick;
    struct vec position, impact_position;
    // The heights of an actor's feet at those two positions. For an explosion's `z` and a miss's
    // `impact_z`, the height of the point itself.
    double z, impact_z;
    struct participant source, target;
    enum weapon weapon;     // the weapon of `source`, if that is a player
    enum entity_kind cause; // the projectile or explosive, or KIND_UNKNOWN
    int damage;
    int attack_index; // into the `attacks` of an enemy's `struct enemy_info`
};

constexpr int EVENT_LOG_CAPACITY = 1024;

struct event_log {
    struct event entries[EVENT_LOG_CAPACITY];
    unsigned total_count; // includes the entries that have been overwritten
};

void event_log_add(struct event_log *log, struct event event);

// Iterates over the events after `start_tick`, newest first:
//     struct event_iterator recent = iterate_recent_events(world, ticks);

//     while (get_next_event(&recent))
struct event_iterator {
    const struct event *event; // the current event
    const struct event_log *log;
    const struct player *players; // indexed by slot
    unsigned visited_count;
    int start_tick;
};

// Advances `iterator`. Returns false if no event remains.
static inline bool get_next_event(struct event_iterator *iterator)
{
    if (iterator->visited_count == iterator->log->total_count ||
        iterator->visited_count == EVENT_LOG_CAPACITY)
        return false;
    iterator->event =
        &iterator->log->entries[(iterator->log->total_count - ++iterator->visited_count) %
                                EVENT_LOG_CAPACITY];
    return iterator->event->tick > iterator->start_tick;
}

// Both return the latest event of `kind` whose `source` or `target` is the current occupant of
// `slot`, or is not a player if `slot` is NO_INDEX. They return nullptr if there is none.
const struct event *find_event_by_source(struct event_iterator iterator, enum event_kind kind,
                                         int slot);
const struct event *find_event_by_target(struct event_iterator iterator, enum event_kind kind,
                                         int slot);
