#include "game/entity.h"

#include "base/memory.h"
#include "game/collision.h"

void clear_entities(struct world *world)
{
    for (int i = 0; i < SPATIAL_HASH_SIDE * SPATIAL_HASH_SIDE; i++)
        world->spatial_buckets[i] = NO_INDEX;
    world->entity_count = world->actor_count = world->first_free_index = 0;
}

// Returns the link that points to `entity`, or at which to insert it. Buckets are sorted by
// descending index, so that a loaded world iterates in the same order as the saved one.
static int *find_bucket_link(struct world *world, const struct entity *entity)
{
    int *link = get_spatial_bucket(world, get_tile_position(entity->position));
    while (*link > entity - world->entities)
        link = &world->entities[*link].next_in_bucket;
    return link;
}

static void insert_into_bucket(struct world *world, struct entity *entity)
{
    int *link = find_bucket_link(world, entity);
    entity->next_in_bucket = *link;
    *link = (int)(entity - world->entities);
}

static void prune_removed_actors(struct world *world)
{
    int kept_count = 0;
    for (int i = 0; i < world->actor_count; i++)
        if (!world->entities[world->actor_indices[i]].is_removed)
            world->actor_indices[kept_count++] = world->actor_indices[i];
    world->actor_count = kept_count;
}

static void insert_actor_index(struct world *world, int entity_index)
{
    int insertion_index = world->actor_count++;
    for (; insertion_index > 0 && world->actor_indices[insertion_index - 1] > entity_index;
         insertion_index--)
        world->actor_indices[insertion_index] = world->actor_indices[insertion_index - 1];
    world->actor_indices[insertion_index] = entity_index;
}

static struct entity *store_entity(struct world *world, int index, struct entity entity)
{
    struct entity *stored_entity = &world->entities[index];
    *stored_entity = entity;
    insert_into_bucket(world, stored_entity);
    if (!entity.is_removed && has_flag(entity.kind, FLAG_ACTOR))
        insert_actor_index(world, index);
    reset_position_history(world, stored_entity);
    return stored_entity;
}

struct entity *append_entity(struct world *world, struct entity entity)
{
    if (world->entity_count == world->entity_capacity) {
        const size_t capacity = (size_t)(world->entity_capacity = 2 * world->entity_capacity + 64);
        world->entities = reallocate_array(world->entities, capacity, sizeof *world->entities);
        world->actor_indices =
            reallocate_array(world->actor_indices, capacity, sizeof *world->actor_indices);
        if (get_game_mode(world)->is_multiplayer)
            world->position_histories = reallocate_array(world->position_histories, capacity,
                                                         sizeof *world->position_histories);
    }
    return store_entity(world, world->entity_count++, entity);
}

struct entity *add_entity(struct world *world, struct entity entity)
{
    while (world->first_free_index < world->entity_count &&
           !world->entities[world->first_free_index].is_removed)
        world->first_free_index++;
    if (world->first_free_index == world->entity_count)
        return append_entity(world, entity);
    const struct entity *removed_entity = &world->entities[world->first_free_index];
    *find_bucket_link(world, removed_entity) = removed_entity->next_in_bucket;
    prune_removed_actors(world);
    return store_entity(world, world->first_free_index, entity);
}

void queue_entity_spawn(struct world *world, struct entity entity)
{
    world->pending_entities =
        grow_array(world->pending_entities, world->pending_entity_count, sizeof entity);
    world->pending_entities[world->pending_entity_count++] = entity;
}

void remove_entity(struct world *world, struct entity *entity)
{
    entity->is_removed = true;
    entity->health = 0;
    world->first_free_index = min_int(world->first_free_index, (int)(entity - world->entities));
}

void finish_entity_updates(struct world *world)
{
    prune_removed_actors(world);
    for (int i = 0; i < world->pending_entity_count; i++)
        add_entity(world, world->pending_entities[i]);
    world->pending_entity_count = 0;
    for (int i = 0; world->position_histories && i < world->actor_count; i++)
        world->position_histories[world->actor_indices[i]]
            .positions[world->tick % (MAX_LAG_TICKS + 1)] =
            get_base_point(&world->entities[world->actor_indices[i]]);
}

void reset_position_history(struct world *world, const struct entity *actor)
{
    for (int i = 0; world->position_histories && i <= MAX_LAG_TICKS; i++)
        world->position_histories[actor - world->entities].positions[i] = get_base_point(actor);
}

void move_entity(struct world *world, struct entity *entity, struct vec position)
{
    if (are_tile_positions_equal(get_tile_position(entity->position),
                                 get_tile_position(position))) {
        entity->position = position;
        return;
    }
    entity->has_teleported = false;
    *find_bucket_link(world, entity) = entity->next_in_bucket;
    entity->position = position;
    insert_into_bucket(world, entity);
}

int find_actor_in_tile(const struct world *world, struct tile_position tile)
{
    for (struct entity_iterator entity_iterator = iterate_nearby_entities(tile, 1);
         get_next_entity(world, &entity_iterator);) {
        const struct entity *entity = &world->entities[entity_iterator.index];
        if (entity->health > 0 && overlaps_tile(entity->position, tile))
            return entity_iterator.index;
    }
    return NO_INDEX;
}
