// Alerts the enemies near a shot or explosion, by breadth-first search. Declared in enemy.h.
#include "game/door.h"
#include "game/enemy.h"
#include "game/entity.h"
#include "game/trigger.h"

constexpr int MAX_SOUND_PATH_LENGTH = 18;

// Returns true if there is air between the tile that the search is visiting and `position`.
static bool has_opening_to(const struct world *world, struct tile_position position)
{
    const struct tile_position origin =
        bfs_get_position(&world->scratch_bfs, world->scratch_bfs.visited_count - 1);
    return max_double(get_floor_height(world, origin), get_floor_height(world, position)) <
           min_double(get_ceiling_height(world->level, origin),
                      get_ceiling_height(world->level, position));
}

static bool can_sound_pass(const void *context, struct tile_position position)
{
    const struct world *world = context;
    if (world->level->heights && !has_opening_to(world, position))
        return false;
    const enum tile_shape shape = get_shape_at(&world->tiles, position);
    return shape_is_open(shape) || tile_is_barred(get_tile_at(&world->tiles, position)) ||
           (shape == SHAPE_DOOR && get_door_at(world, position)->open_progress > 0);
}

void propagate_sound(struct world *world, struct vec origin, int slot)
{
    if (world->achieved_statistics.kill_count == world->total.kill_count)
        return;
    bfs_clear(&world->scratch_bfs);
    bfs_add_source(&world->scratch_bfs, get_tile_position(origin));
    const double origin_z = get_floor_height(world, get_tile_position(origin));
    struct tile_position position;
    while (bfs_visit_next(&world->scratch_bfs, can_sound_pass, world, &position) &&
           bfs_get_distance(&world->scratch_bfs, position) <= MAX_SOUND_PATH_LENGTH) {
        for (struct entity_iterator entity_iterator = iterate_nearby_entities(position, 0);
             get_next_entity(world, &entity_iterator);) {
            struct entity *entity = &world->entities[entity_iterator.index];
            const double path_length =
                bfs_get_distance(&world->scratch_bfs, position) + fabs(entity->z - origin_z);
            if (path_length <= MAX_SOUND_PATH_LENGTH && !entity->is_ambusher &&
                is_trigger_active(world, entity->trigger_id))
                alert_enemy(world, entity, slot);
        }
    }
}
