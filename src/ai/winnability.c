#include "ai/winnability.h"

#include <stdlib.h>

#include "base/memory.h"
#include "game/door.h"
#include "game/enemy.h"
#include "game/walkability.h"

// The limit on the states that one prediction expands; beyond it, the level counts as winnable.
constexpr int MAX_STATE_COUNT = 256;
// An unlock beside the key and trigger bits: a boss must be reached before the exit.
constexpr unsigned BOSS_UNLOCK = 1U << 16;

struct unlock_source {
    struct tile_position position;
    unsigned unlocks;
};

struct player_state {
    struct tile_position node;
    unsigned unlocks;
};

struct prediction {
    const struct world *world;
    struct unlock_source *sources;
    int source_count;
    struct player_state states[MAX_STATE_COUNT]; // a queue
    int state_count;
    unsigned unlocks; // of the state that is being expanded
    struct bfs forward_bfs, backward_bfs;
};

static void collect_entity_sources(struct prediction *prediction)
{
    const struct world *world = prediction->world;
    for (int i = 0; i < world->entity_count; i++) {
        const struct entity *entity = &world->entities[i];
        const bool is_enemy = has_role(entity->kind, ROLE_ENEMY);
        if (entity->is_removed || (is_enemy && entity->state == STATE_DEAD))
            continue;
        unsigned unlocks =
            is_enemy ? entity_kinds[entity->dropped_item].key
                     : entity_kinds[entity->kind].key | get_trigger_bit(entity->trigger_id);
        if (has_flag(entity->kind, FLAG_BOSS))
            unlocks |=
                BOSS_UNLOCK | get_trigger_bit(BOSS_TRIGGER_ID) | get_trigger_bit(MAX_TRIGGER_ID);
        if (unlocks == 0)
            continue;
        prediction->sources =
            grow_array(prediction->sources, prediction->source_count, sizeof *prediction->sources);
        prediction->sources[prediction->source_count++] =
            (struct unlock_source){get_tile_position(entity->position), unlocks};
    }
}

static bool is_passable_with_unlocks(const void *context, struct tile_position position)
{
    const struct prediction *prediction = context;
    const struct world *world = prediction->world;
    const enum tile_shape shape = get_shape_at(&world->tiles, position);
    if (shape != SHAPE_DOOR && shape != SHAPE_FALSE_WALL)
        return shape_is_floor(shape) || shape == SHAPE_PUSHWALL;
    const struct placement *barrier = find_placement_at(world->level, position);
    return is_passable_with_keys(world, position, NO_KEY) ||
           !(get_required_unlocks(&barrier->definition) & ~prediction->unlocks);
}

static bool can_step_forward(const void *context, struct tile_position position)
{
    const struct prediction *prediction = context;
    return is_passable_with_unlocks(context, position) &&
           can_open_if_door(prediction->world, bfs_get_last_visited(&prediction->forward_bfs),
                            position);
}

static bool can_step_backward(const void *context, struct tile_position position)
{
    const struct prediction *prediction = context;
    return is_passable_with_unlocks(context, position) &&
           can_open_if_door(prediction->world, position,
                            bfs_get_last_visited(&prediction->backward_bfs));
}

static void add_state(struct prediction *prediction, struct player_state state)
{
    for (int i = 0; i < prediction->state_count; i++)
        if (prediction->states[i].unlocks == state.unlocks &&
            are_tile_positions_equal(prediction->states[i].node, state.node))
            return;
    if (prediction->state_count < MAX_STATE_COUNT)
        prediction->states[prediction->state_count++] = state;
}

// Returns the unlocks that a player obtains at `node`, and sets `*has_exit` if an exit is in reach.
static unsigned get_unlocks_at(const struct prediction *prediction, struct tile_position node,
                               bool *has_exit)
{
    const struct world *world = prediction->world;
    unsigned unlocks = 0;
    for (int i = 0; i < prediction->source_count; i++)
        if (are_tile_positions_equal(prediction->sources[i].position, node))
            unlocks |= prediction->sources[i].unlocks;
    for (enum direction side = 0; side < DIRECTION_COUNT; side++) {
        const struct tile_position tile = step_tile_position(node, side);
        const enum tile_shape shape = get_shape_at(&world->tiles, tile);
        if ((shape != SHAPE_SWITCH && shape != SHAPE_EXIT) ||
            !can_use_tile(world->level, node, tile))
            continue;
        if (shape == SHAPE_SWITCH)
            unlocks |= get_trigger_bit(get_switch_trigger_id(world, tile));
        *has_exit |= shape == SHAPE_EXIT;
    }
    return unlocks;
}

// Returns true if `state` reaches an exit. Otherwise adds the states that follow it: only one if
// the player can obtain an unlock and return, since that loses nothing.
static bool expand_state(struct prediction *prediction, struct player_state state)
{
    const struct level *level = prediction->world->level;
    prediction->unlocks = state.unlocks;
    bfs_clear(&prediction->forward_bfs);
    bfs_clear(&prediction->backward_bfs);
    bfs_add_source(&prediction->forward_bfs, state.node);
    bfs_add_source(&prediction->backward_bfs, state.node);
    struct tile_position node;
    while (bfs_visit_predecessors(&prediction->backward_bfs, level, can_step_backward, prediction,
                                  &node)) {
    }
    const int initial_state_count = prediction->state_count;
    unsigned free_unlocks = 0;
    while (bfs_visit_successors(&prediction->forward_bfs, level, can_step_forward, prediction,
                                &node)) {
        bool has_exit = false;
        const unsigned new_unlocks = get_unlocks_at(prediction, node, &has_exit) & ~state.unlocks;
        if (has_exit && state.unlocks & BOSS_UNLOCK)
            return true;
        if (bfs_has_reached(&prediction->backward_bfs, node))
            free_unlocks |= new_unlocks;
        else if (new_unlocks)
            add_state(prediction, (struct player_state){node, state.unlocks | new_unlocks});
    }
    if (free_unlocks) {
        prediction->state_count = initial_state_count;
        add_state(prediction, (struct player_state){state.node, state.unlocks | free_unlocks});
    }
    return false;
}

bool is_winnable_from(const struct world *world, struct tile_position node)
{
    struct prediction prediction = {.world = world};
    collect_entity_sources(&prediction);
    bfs_init(&prediction.forward_bfs, &world->tiles, SIZE_MAX);
    bfs_init(&prediction.backward_bfs, &world->tiles, SIZE_MAX);
    add_state(&prediction,
              (struct player_state){node, world->keys | world->active_triggers |
                                              (find_living_boss(world) ? 0 : BOSS_UNLOCK)});
    bool is_winnable = false;
    for (int i = 0; i < prediction.state_count && !is_winnable; i++)
        is_winnable = expand_state(&prediction, prediction.states[i]) ||
                      prediction.state_count == MAX_STATE_COUNT;
    bfs_free(&prediction.forward_bfs);
    bfs_free(&prediction.backward_bfs);
    free(prediction.sources);
    return is_winnable;
}
