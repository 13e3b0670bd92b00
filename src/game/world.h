// The simulation state. It is deterministic, given the level, rules, seed, players and commands.
#pragma once

#include "game/events.h"
#include "game/game_mode.h"
#include "map/tile_graph.h"

constexpr int SIGHT_RANGE = 32;
constexpr double EYE_HEIGHT = 0.6; // above an actor's feet, in tiles
constexpr int MAX_PLAYER_NAME_LENGTH = 24;
constexpr int MAX_FORMER_PLAYERS = 4 * MAX_PLAYERS;
constexpr int SPATIAL_HASH_SIDE = 128;
constexpr int INFINITE_TICK = 2000000000;

enum actor_state {
    STATE_STAND,
    STATE_PATROL,
    STATE_ALERT,
    STATE_CHASE,
    STATE_AIM,
    STATE_FIRE,
    STATE_LUNGE,
    STATE_RECOVER, // vulnerable after a lunge
    STATE_PAIN,
    STATE_STAGGER, // the first of the three frames of the death animation
    STATE_KNEEL,
    STATE_FALL,
    STATE_DEAD,
    STATE_COUNT
};

static inline bool is_death_state(enum actor_state state)
{
    return state == STATE_STAGGER || state == STATE_KNEEL || state == STATE_FALL ||
           state == STATE_DEAD;
}

// An object with a position: a player, enemy, projectile, obstacle, pickup or note.
struct entity {
    enum entity_kind kind;
    struct vec position;
    double z; // the height of an actor's feet, an object's base or a projectile's centre
    double vertical_speed; // in tiles per tick; 0 while it rests on a floor
    double heading;
    int health;         // above 0 only for living actors and explosives that are not ignited
    int next_in_bucket; // an entity index, or NO_INDEX
    int note_index;
    int player_slot;          // the slot of a player, or of an enemy's target
    struct participant owner; // the shooter, the igniter or, for a player entity, the player
    int trigger_id;           // the trigger that it activates, or that wakes an enemy
    enum entity_kind dropped_item;
    int inactive_until_tick; // the simulation ignores the entity before this tick
    bool is_removed;         // its index is free for reuse
    bool is_dropped;         // true for an item that an enemy dropped

    enum actor_state state;
    int timer_ticks;  // ticks until the state ends or the next attack, or since a player died
    int walk_ticks;   // the position in the walk cycle; 0 while stationary
    int detour_ticks; // remaining ticks of movement away from an obstruction
    int remaining_shot_count; // in the current attack
    int attack_index, phase;  // see `struct enemy_info`
    bool is_ambusher, sees_player;
    struct tile_position leap_destination; // of a boss's latest leap

    int flight_ticks;              // remaining until a jump pad's flight ends; 0 if there is none
    struct tile_position jump_pad; // the start of that flight
    bool has_teleported;           // it has not left the teleporter at which it arrived
};

// A ring buffer of an actor's recent positions, indexed by tick, for lag compensation.
struct position_history {
    struct vec3 positions[MAX_LAG_TICKS + 1];
};

struct player_identity {
    bool is_present; // false for an empty slot
    bool is_bot;
    char name[MAX_PLAYER_NAME_LENGTH + 1]; // for display only
    uint64_t id; // not 0, and unique in the match; unlike a slot index, it is never reused
};

static inline bool is_human_player(const struct player_identity *identity)
{
    return identity->is_present && !identity->is_bot;
}

struct player {
    struct player_identity identity;
    int entity_index; // constant while the player occupies the slot
    int ammo, score, armour;
    unsigned weapons;
    enum weapon weapon;
    int cooldown_ticks;      // remaining until the weapon can fire
    int dash_cooldown_ticks; // remaining until the next dash; see game/dash.h
    double dash_heading;     // the direction of the latest dash
    int protection_ticks;    // remaining ticks of spawn protection
    int absent_ticks;        // consecutive ticks with `is_absent` set, up to LONG_ABSENCE_TICKS
    int power_up_ticks;      // remaining ticks of the rune's effect
    int frag_count, death_count;
    double turned_degrees; // accumulated since the current turn began
    bool is_absent;        // copied from this tick's command
};

struct door {
    struct tile_position tile_position;
    enum key key;
    int trigger_id;           // the trigger that opens a gate; 0 for other doors
    bool is_east_west;        // the panel is parallel to the x axis
    int open_progress;        // from 0 to DOOR_SLIDE_TICKS
    int open_ticks_remaining; // until the door starts to close
};

// A pushwall that is moving.
struct pushwall {
    struct tile_position tile_position;
    enum direction direction;
    int progress_ticks; // since it started to enter the next tile
    int remaining_tile_count;
    uint64_t pusher_id;
};

struct lift {
    double height;  // of its floor
    bool is_raised; // it is at its upper end, or moving there
    int rest_ticks; // since it stopped, or since it became occupied or empty
    bool has_rider;
    bool has_delivered; // its rider has not left since it arrived

    // The remaining members are not saved.
    double lower_height, upper_height;
    bool has_started, has_moved; // in this tick
    struct lift_sensors {        // what the actors in this tick need
        bool has_rider, is_obstructed;
        bool has_near_caller, has_far_caller; // an actor waits at this end, or at the other
    } sensors;
};

struct level_statistics {
    int kill_count, secret_count, treasure_count;
};

struct world {
    const struct level *level;
    struct rules rules;
    uint64_t random_state;
    int tick;
    enum outcome outcome;
    struct level_statistics achieved_statistics, total;
    unsigned keys;            // a bit set of `enum key`, shared by all players
    unsigned active_triggers; // a set of get_trigger_bit() values
    int exit_tick;            // the tick at which the level ends; 0 until the exit is reached
    bool uses_secret_exit;

    struct tile_grid tiles;  // a mutable copy of the level's tiles
    uint8_t *explored_tiles; // a bitmap with one bit per tile
    struct player players[MAX_PLAYERS];
    struct player_identity former_players[MAX_FORMER_PLAYERS]; // of this level, newest first
    int former_player_count;
    int entity_count;
    struct entity *entities;
    struct position_history *position_histories; // per entity; nullptr unless multiplayer
    struct door *doors;                          // sorted in row-major order
    int door_count;
    struct pushwall *pushwalls;
    int pushwall_count;
    struct lift *lifts; // `level->lift_count` elements

    struct event_log events;

    // The remaining members are derived from those above, and are not saved.
    int entity_capacity, first_free_index; // no index below `first_free_index` is free
    int *actor_indices; // the indices of the FLAG_ACTOR entities, in ascending order
    int actor_count;
    struct entity *pending_entities; // added at the end of this tick
    int pending_entity_count;
    int *spatial_buckets; // the spatial hash: list heads by tile, modulo SPATIAL_HASH_SIDE
    struct tile_position *spawn_points;
    int spawn_point_count;
    struct bfs player_distance_field, scratch_bfs;
    int distance_field_source_count;
    bool is_distance_field_stale;
};

// Initializes `world` with every player slot empty. `level` must outlive it.
void world_init(struct world *world, const struct level *level, struct rules rules, uint64_t seed);
void world_free(struct world *world);
void world_tick(struct world *world, const struct command commands[MAX_PLAYERS]);

// Emits an event at the position of `source`, or of `target` if `source` is nullptr. At most one of
// the two may be nullptr.
void emit_entity_event(struct world *world, enum event_kind kind, const struct entity *source,
                       const struct entity *target);

// Sets the `tick` and `weapon` of `event`, and appends it to the log.
void emit_event(struct world *world, struct event event);

static inline struct participant get_participant(const struct entity *entity)
{
    if (entity && has_role(entity->kind, ROLE_PLAYER))
        return entity->owner;
    return (struct participant){.kind = entity ? entity->kind : KIND_UNKNOWN};
}

// Returns the slot of the player with `player_id`, or NO_INDEX if no current player has that ID.
int find_player_slot(const struct world *world, uint64_t player_id);

// Returns the current or former player with `player_id`, or nullptr if there is no record of it.
const struct player_identity *find_player_identity(const struct world *world, uint64_t player_id);

static inline uint64_t get_player_id(const struct world *world, int slot)
{
    return world->players[slot].identity.id;
}

static inline const struct game_mode_info *get_game_mode(const struct world *world)
{
    return &game_modes[world->rules.mode];
}

// Returns an iterator over the events of the last `ticks` ticks.
static inline struct event_iterator iterate_recent_events(const struct world *world, int ticks)
{
    return (struct event_iterator){
        .log = &world->events, .players = world->players, .start_tick = world->tick - ticks};
}

static inline bool is_slot_occupied(const struct world *world, int slot)
{
    return world->players[slot].identity.is_present;
}

// `slot` must be occupied.
static inline struct entity *get_player_entity(const struct world *world, int slot)
{
    return &world->entities[world->players[slot].entity_index];
}

static inline bool is_entity_active(const struct world *world, const struct entity *entity)
{
    return !entity->is_removed && entity->inactive_until_tick <= world->tick;
}

static inline bool is_entity_alive(const struct world *world, const struct entity *entity)
{
    return entity->health > 0 && is_entity_active(world, entity);
}

static inline bool is_player_alive(const struct world *world, int slot)
{
    return is_slot_occupied(world, slot) && is_entity_alive(world, get_player_entity(world, slot));
}

// Returns the present floor height at `position`, which for a lift changes over time.
static inline double get_floor_height(const struct world *world, struct tile_position position)
{
    if (world->lifts && get_shape_at(&world->tiles, position) == SHAPE_LIFT)
        return world->lifts[get_lift_index(world->level, position)].height;
    return get_base_floor_height(world->level, position);
}

static inline struct vec3 get_point_above_floor(const struct world *world, struct vec position,
                                                double height)
{
    return (struct vec3){position, get_floor_height(world, get_tile_position(position)) + height};
}

static inline struct vec3 get_base_point(const struct entity *entity)
{
    return (struct vec3){entity->position, entity->z};
}

static inline struct vec3 get_eye_point(const struct entity *entity)
{
    return (struct vec3){entity->position, entity->z + EYE_HEIGHT};
}

// Returns the point between the feet and the head of `actor` that is nearest to height `z`.
static inline struct vec3 get_nearest_axis_point(const struct entity *actor, double z)
{
    return (struct vec3){actor->position, clamp_double(z, actor->z, actor->z + ACTOR_HEIGHT)};
}
