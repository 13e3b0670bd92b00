// The entity pool, its spatial hash and the position history.
#pragma once

#include "game/world.h"

void clear_entities(struct world *world);

// Stores `entity` at the lowest free index and returns a pointer to it. This may reallocate
// `world->entities`, so use queue_entity_spawn() during a tick.
struct entity *add_entity(struct world *world, struct entity entity);

// As add_entity(), but always uses a new index at the end of the array.
struct entity *append_entity(struct world *world, struct entity entity);

// Adds `entity` at the end of the current tick.
void queue_entity_spawn(struct world *world, struct entity entity);
void remove_entity(struct world *world, struct entity *entity);
void move_entity(struct world *world, struct entity *entity, struct vec position);

// Adds the queued entities and records each actor's position. Called at the end of a tick.
void finish_entity_updates(struct world *world);

// Fills the history of `actor` with its current position. Call it after a teleport.
void reset_position_history(struct world *world, const struct entity *actor);

// Returns the position of `actor` at the end of tick `world->tick - 1 - lag_ticks`, or its current
// position if `lag_ticks` is 0 or there is no history.
static inline struct vec3 get_past_position(const struct world *world, const struct entity *actor,
                                            int lag_ticks)
{
    if (!world->position_histories || lag_ticks == 0 || lag_ticks >= world->tick)
        return get_base_point(actor);
    return world->position_histories[actor - world->entities]
        .positions[(world->tick - 1 - lag_ticks) % (MAX_LAG_TICKS + 1)];
}

// Returns the index of a living actor that overlaps `tile`, or NO_INDEX.
int find_actor_in_tile(const struct world *world, struct tile_position tile);

// Returns the head of the entity list for `position`. Distant tiles can share a list.
static inline int *get_spatial_bucket(const struct world *world, struct tile_position position)
{
    return &world->spatial_buckets[(position.y & (SPATIAL_HASH_SIDE - 1)) * SPATIAL_HASH_SIDE +
                                   (position.x & (SPATIAL_HASH_SIDE - 1))];
}

// Iterates over the active entities in a square that extends `radius` tiles from a tile:
//     struct entity_iterator nearby = iterate_nearby_entities(position, 1);

//     while (get_next_entity(world, &nearby))
struct entity_iterator {
    int index; // of the current entity
    struct tile_position tile, first_tile, last_tile;
};

static inline struct entity_iterator iterate_nearby_entities(struct tile_position position,
                                                             int radius)
{
    const struct tile_position first_tile = {position.x - radius, position.y - radius};
    return (struct entity_iterator){.index = NO_INDEX,
                                    .tile = {first_tile.x - 1, first_tile.y},
                                    .first_tile = first_tile,
                                    .last_tile = {position.x + radius, position.y + radius}};
}

// Advances `iterator`. Returns false if no entity remains.
static inline bool get_next_entity(const struct world *world, struct entity_iterator *iterator)
{
    if (iterator->index != NO_INDEX)
        iterator->index = world->entities[iterator->index].next_in_bucket;
    for (;;) {
        for (; iterator->index != NO_INDEX;
             iterator->index = world->entities[iterator->index].next_in_bucket) {
            const struct entity *entity = &world->entities[iterator->index];
            if (is_entity_active(world, entity) && (int)entity->position.x == iterator->tile.x &&
                (int)entity->position.y == iterator->tile.y)
                return true;
        }
        if (++iterator->tile.x > iterator->last_tile.x)
            iterator->tile = (struct tile_position){iterator->first_tile.x, iterator->tile.y + 1};
        if (iterator->tile.y > iterator->last_tile.y)
            return false;
        iterator->index = *get_spatial_bucket(world, iterator->tile);
    }
}
