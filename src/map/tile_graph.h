// The directed graph of an actor's moves between tiles, and breadth-first search over it.
//
// A node is a tile on which an actor stands. An edge is a step to an adjacent tile. If that tile is
// a jump pad or a teleporter, the edge ends at its destination, so a jump pad is never a node.
#pragma once

#include "map/bfs.h"
#include "map/heights.h"

// Fills `level->links` and `level->reverse_links`. resolve_heights() calls it.
void resolve_links(struct level *level);

// Returns the link whose `source` is `position`, or nullptr.
const struct tile_link *find_link(const struct level *level, struct tile_position position);

// Returns true if the heights let an actor step from `origin` to the adjacent tile `target`. A lift
// counts as being at any height within its range.
static inline bool can_step_between(const struct level *level, struct tile_position origin,
                                    struct tile_position target)
{
    if (!level->heights)
        return true;
    const struct tile_heights a = get_tile_heights(level, origin);
    const struct tile_heights b = get_tile_heights(level, target);
    return (b.floor - a.raised_floor) * HEIGHT_UNIT <= STEP_HEIGHT &&
           max_int(a.floor, b.floor) * HEIGHT_UNIT + ACTOR_HEIGHT <=
               min_double(decode_height(level, a.ceiling), decode_height(level, b.ceiling));
}

// Returns the node at which an actor arrives after entering `position`.
static inline struct tile_position follow_link(const struct level *level,
                                               struct tile_position position)
{
    const struct tile_link *link =
        level->link_count > 0 && shape_is_link_source(get_shape_at(&level->tiles, position))
            ? find_link(level, position)
            : nullptr;
    return link ? link->destination : position;
}

// As bfs_visit_next(), but follows the edges of `level` forward, so the distances are those from
// the sources. `filter` must accept both the tile that is entered and the tile of arrival.
static inline bool bfs_visit_successors(struct bfs *bfs, const struct level *level,
                                        bfs_tile_filter *filter, const void *context,
                                        struct tile_position *visited_position)
{
    if (!level->heights)
        return bfs_visit_next(bfs, filter, context, visited_position);
    if (bfs->visited_count == bfs->reached_count)
        return false;
    const struct tile_position position = bfs_get_position(bfs, bfs->visited_count++);
    for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        const struct tile_position neighbour = step_tile_position(position, direction);
        const struct tile_position successor = follow_link(level, neighbour);
        if (bfs_can_enqueue(bfs, successor) && filter(context, neighbour) &&
            can_step_between(level, position, neighbour) &&
            (are_tile_positions_equal(neighbour, successor) || filter(context, successor)))
            bfs_enqueue_tile(bfs, successor, bfs_get_next_mark(bfs, position));
    }
    *visited_position = position;
    return true;
}

// As bfs_visit_next(), but follows the edges of `level` backward, so the distances are those to the
// sources.
bool bfs_visit_predecessors(struct bfs *bfs, const struct level *level, bfs_tile_filter *filter,
                            const void *context, struct tile_position *visited_position);

// After bfs_visit_predecessors(), sets `*direction` to the step from `position` toward a source;
// `preferred_direction` breaks ties. Returns false if `position` is a source or was not reached.
bool bfs_find_step_to_source(const struct bfs *bfs, const struct level *level,
                             struct tile_position position, enum direction preferred_direction,
                             enum direction *direction);
