#include "map/bfs.h"

#include <stdlib.h>

#include "base/memory.h"

void bfs_init(struct bfs *bfs, const struct tile_grid *tiles, size_t capacity)
{
    capacity = capacity < tile_grid_get_area(tiles) ? capacity : tile_grid_get_area(tiles);
    *bfs = (struct bfs){
        .marks = {tiles->width, tiles->height, allocate_array(tile_grid_get_area(tiles), 1)},
        .queue = allocate_array(capacity, sizeof *bfs->queue),
        .capacity = (int)capacity,
    };
}

void bfs_free(struct bfs *bfs)
{
    free(bfs->marks.data);
    free(bfs->queue);
    *bfs = (struct bfs){};
}

void bfs_clear(struct bfs *bfs)
{
    for (int i = 0; i < bfs->reached_count; i++)
        bfs->marks.data[tile_grid_get_index(&bfs->marks, bfs_get_position(bfs, i))] = 0;
    bfs->visited_count = bfs->reached_count = 0;
}

void bfs_add_source(struct bfs *bfs, struct tile_position position)
{
    if (bfs_can_enqueue(bfs, position))
        bfs_enqueue_tile(bfs, position, 1);
}

bool bfs_find_direction_to_source(const struct bfs *bfs, struct tile_position position,
                                  enum direction preferred_direction, enum direction *direction)
{
    const int mark = get_tile_at(&bfs->marks, position);
    const int predecessor_mark = mark == 1 ? BFS_DISTANCE_MODULUS : mark - 1;
    for (int quarter_turns = 0; mark && quarter_turns < DIRECTION_COUNT; quarter_turns++) {
        *direction = rotate_direction(preferred_direction, quarter_turns);
        if (get_tile_at(&bfs->marks, step_tile_position(position, *direction)) == predecessor_mark)
            return true;
    }
    return false;
}
