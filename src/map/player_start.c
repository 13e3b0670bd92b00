#include "map/player_start.h"

#include <limits.h>
#include <stdlib.h>

#include "map/access.h"

static bool is_plain_floor(const void *tiles, struct tile_position position)
{
    return get_shape_at(tiles, position) == SHAPE_FLOOR;
}

static struct tile_position compute_centroid(const struct bfs *bfs, struct bfs_region region)
{
    int64_t sum_x = 0;
    int64_t sum_y = 0;
    for (int i = region.first_index; i < region.first_index + region.tile_count; i++) {
        sum_x += bfs_get_position(bfs, i).x;
        sum_y += bfs_get_position(bfs, i).y;
    }
    return (struct tile_position){(int)(sum_x / region.tile_count),
                                  (int)(sum_y / region.tile_count)};
}

static bool is_valid_start(const struct level *level, struct tile_position position)
{
    return get_headroom(level, position) >= ACTOR_HEIGHT && !find_placement_at(level, position);
}

// Returns the floor height, in units, of the most valid starts in `region`. That height is unlikely
// to be a pit or a parapet.
static int find_main_floor(const struct level *level, const struct bfs *bfs,
                           struct bfs_region region)
{
    int tile_counts[MAX_HEIGHT_UNITS + 1] = {};
    int main_units = 0;
    for (int i = 0; level->heights && i < region.tile_count; i++) {
        const struct tile_position position = bfs_get_position(bfs, region.first_index + i);
        const int units = get_tile_heights(level, position).floor;
        if (is_valid_start(level, position))
            tile_counts[units]++;
        main_units = tile_counts[units] > tile_counts[main_units] ? units : main_units;
    }
    return main_units;
}

bool select_player_start(struct level *level)
{
    struct bfs bfs;
    bfs_init(&bfs, &level->tiles, SIZE_MAX);
    const struct bfs_region region = bfs_find_largest_region(&bfs, is_plain_floor, &level->tiles);
    int min_distance = INT_MAX;
    if (region.tile_count > 0) {
        const struct tile_position centroid = compute_centroid(&bfs, region);
        const int main_units = find_main_floor(level, &bfs, region);
        for (int i = region.first_index; i < region.first_index + region.tile_count; i++) {
            const struct tile_position position = bfs_get_position(&bfs, i);
            const int distance = abs(position.x - centroid.x) + abs(position.y - centroid.y);
            if (distance < min_distance && get_tile_heights(level, position).floor == main_units &&
                is_valid_start(level, position)) {
                min_distance = distance;
                level->start =
                    (struct placement){.definition.kind = KIND_PLAYER, .position = position};
            }
        }
    }
    bfs_free(&bfs);
    return min_distance != INT_MAX;
}

enum direction find_max_clearance_direction(const struct tile_grid *tiles,
                                            struct tile_position origin)
{
    enum direction best_direction = EAST;
    int max_length = 0;
    for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        int length = 0;
        for (struct tile_position position = origin; shape_is_floor(get_shape_at(tiles, position));
             position = step_tile_position(position, direction))
            length++;
        if (length > max_length) {
            max_length = length;
            best_direction = direction;
        }
    }
    return best_direction;
}
