#include "game/trigger.h"

#include "game/enemy.h"
#include "game/entity.h"

static void open_barrier(struct world *world, const struct placement *barrier)
{
    if (has_role(barrier->definition.kind, ROLE_FALSE_WALL))
        set_tile_at(&world->tiles, barrier->position, SHAPE_FLOOR);
    world->is_distance_field_stale = true;
    if (world->tick > 0)
        emit_event(world, (struct event){.kind = EVENT_GATE,
                                         .position = get_tile_centre(barrier->position),
                                         .z = get_floor_height(world, barrier->position),
                                         .source = {.kind = barrier->definition.kind},
                                         .target = get_participant(nullptr)});
}

void activate_triggers(struct world *world, unsigned trigger_mask, int slot)
{
    const unsigned new_triggers = trigger_mask & ~world->active_triggers;
    if (!new_triggers)
        return;
    world->active_triggers |= new_triggers;
    for (int i = 0; i < world->actor_count; i++)
        if (get_trigger_bit(world->entities[world->actor_indices[i]].trigger_id) & new_triggers)
            alert_enemy(world, &world->entities[world->actor_indices[i]], slot);
    for (int i = 0; i < world->level->placement_count; i++)
        if (get_required_unlocks(&world->level->placements[i].definition) & new_triggers)
            open_barrier(world, &world->level->placements[i]);
}

void check_tripwires(struct world *world, const struct entity *actor)
{
    for (struct entity_iterator entity_iterator =
             iterate_nearby_entities(get_tile_position(actor->position), 0);
         get_next_entity(world, &entity_iterator);)
        if (has_role(world->entities[entity_iterator.index].kind, ROLE_TRIPWIRE))
            activate_triggers(world,
                              get_trigger_bit(world->entities[entity_iterator.index].trigger_id),
                              actor->player_slot);
}

int get_switch_trigger_id(const struct world *world, struct tile_position position)
{
    const struct placement *placement = find_placement_at(world->level, position);
    return placement ? placement->definition.trigger_id : 0;
}
