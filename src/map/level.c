#include "map/level.h"

#include <stdlib.h>

#include "base/memory.h"

struct tile_grid tile_grid_copy(const struct tile_grid *tiles)
{
    struct tile_grid copy = *tiles;
    copy.data = (uint8_t *)copy_bytes((const char *)tiles->data, tile_grid_get_area(tiles));
    return copy;
}

void set_tile_at(struct tile_grid *tiles, struct tile_position position, uint8_t tile)
{
    if (tile_grid_contains(tiles, position))
        tiles->data[tile_grid_get_index(tiles, position)] = tile;
}

bool door_has_jambs(const struct tile_grid *tiles, struct tile_position position,
                    enum direction side)
{
    return !shape_is_open(get_shape_at(tiles, step_tile_position(position, side))) &&
           !shape_is_open(
               get_shape_at(tiles, step_tile_position(position, rotate_direction(side, 2))));
}

int count_placements(const struct level *level, enum entity_role role)
{
    int count = 0;
    for (int i = 0; i < level->placement_count; i++)
        count += entity_kinds[level->placements[i].definition.kind].role == role;
    return count;
}

static int compare_position_to_placement(const void *position, const void *placement)
{
    return compare_tile_positions(*(const struct tile_position *)position,
                                  ((const struct placement *)placement)->position);
}

const struct placement *find_placement_at(const struct level *level, struct tile_position position)
{
    if (!level->placements)
        return nullptr;
    return bsearch(&position, level->placements, (size_t)level->placement_count,
                   sizeof *level->placements, compare_position_to_placement);
}

// Returns true if no pushwall next to `position` has another floor height than `position`.
static bool is_level_with_pushwalls(const struct level *level, const struct tile_grid *tiles,
                                    struct tile_position position)
{
    for (enum direction side = 0; level->heights && side < DIRECTION_COUNT; side++) {
        const struct tile_position neighbour = step_tile_position(position, side);
        const enum tile_shape shape = get_shape_at(tiles, neighbour);
        if ((shape == SHAPE_PUSHWALL || shape == SHAPE_MOVING_PUSHWALL) &&
            level->heights[tile_grid_get_index(tiles, neighbour)].floor !=
                level->heights[tile_grid_get_index(tiles, position)].floor)
            return false;
    }
    return true;
}

bool can_pushwall_enter(const struct level *level, const struct tile_grid *tiles,
                        struct tile_position position)
{
    return get_shape_at(tiles, position) == SHAPE_FLOOR &&
           is_level_with_pushwalls(level, tiles, position) &&
           (level->pushwalls_ignore_items || !find_placement_at(level, position));
}

void level_free(struct level *level)
{
    for (int i = 0; i < level->note_count; i++)
        free(level->notes[i]);
    free(level->notes);
    free(level->title);
    free(level->briefing);
    free(level->ending);
    free(level->author);
    free(level->boss_name);
    free(level->placements);
    free(level->tiles.data);
    free(level->floor_layer);
    free(level->ceiling_layer);
    free(level->heights);
    free(level->lift_tiles);
    free(level->links);
    free(level->reverse_links);
    *level = (struct level){};
}
