#include "map/tile_graph.h"

#include <stdlib.h>

#include "base/memory.h"

static int compare_link_destinations(const void *element_a, const void *element_b)
{
    const struct tile_link *a = element_a;
    const struct tile_link *b = element_b;
    const int order = compare_tile_positions(a->destination, b->destination);
    return order ? order : compare_tile_positions(a->source, b->source);
}

// The first landing and the first two teleporters with one link ID; nullptr where there is none.
struct link_ends {
    const struct placement *landing, *teleporters[2];
};

static const struct placement *find_destination(const struct link_ends *ends,
                                                const struct placement *source)
{
    const enum tile_shape shape = get_shape_for_kind(source->definition.kind);
    if (shape == SHAPE_TELEPORTER)
        return ends->teleporters[source == ends->teleporters[0]];
    return shape == SHAPE_JUMP_PAD ? ends->landing : nullptr;
}

void resolve_links(struct level *level)
{
    if (count_placements(level, ROLE_LINK) == 0)
        return;
    struct link_ends *ends_by_id = allocate_array(MAX_LINK_ID + 1, sizeof *ends_by_id);
    for (int i = level->placement_count - 1; i >= 0; i--) {
        const struct placement *placement = &level->placements[i];
        struct link_ends *ends = &ends_by_id[placement->definition.link_id];
        if (placement->definition.kind == KIND_LANDING)
            ends->landing = placement;
        else if (placement->definition.kind == KIND_TELEPORTER)
            *ends = (struct link_ends){ends->landing, {placement, ends->teleporters[0]}};
    }
    for (int i = 0; i < level->placement_count; i++) {
        const struct placement *source = &level->placements[i];
        const struct placement *destination =
            find_destination(&ends_by_id[source->definition.link_id], source);
        if (!destination)
            continue;
        level->links = grow_array(level->links, level->link_count, sizeof *level->links);
        level->links[level->link_count++] =
            (struct tile_link){source->position, destination->position};
    }
    free(ends_by_id);
    if (level->link_count == 0)
        return;
    level->reverse_links = (struct tile_link *)copy_bytes(
        (const char *)level->links, (size_t)level->link_count * sizeof *level->links);
    qsort(level->reverse_links, (size_t)level->link_count, sizeof *level->links,
          compare_link_destinations);
}

static int compare_position_to_source(const void *position, const void *link)
{
    return compare_tile_positions(*(const struct tile_position *)position,
                                  ((const struct tile_link *)link)->source);
}

const struct tile_link *find_link(const struct level *level, struct tile_position position)
{
    return level->links ? bsearch(&position, level->links, (size_t)level->link_count,
                                  sizeof *level->links, compare_position_to_source)
                        : nullptr;
}

// Iterates over the tiles whose entry brings an actor to the node `destination`.
struct entry_iterator {
    const struct level *level;
    struct tile_position destination, entry;
    int link_index;    // into `reverse_links`
    bool is_own_entry; // `destination` is its own entry, and has not been returned yet
};

static struct entry_iterator iterate_entries(const struct level *level,
                                             struct tile_position destination)
{
    int low_index = 0;
    for (int high_index = level->link_count; low_index < high_index;) {
        const int middle_index = (low_index + high_index) / 2;
        if (compare_tile_positions(level->reverse_links[middle_index].destination, destination) < 0)
            low_index = middle_index + 1;
        else
            high_index = middle_index;
    }
    return (struct entry_iterator){
        level, destination, destination, low_index,
        are_tile_positions_equal(follow_link(level, destination), destination)};
}

static bool get_next_entry(struct entry_iterator *iterator)
{
    if (iterator->is_own_entry) {
        iterator->is_own_entry = false;
        return true;
    }
    const struct level *level = iterator->level;
    if (iterator->link_index == level->link_count ||
        !are_tile_positions_equal(level->reverse_links[iterator->link_index].destination,
                                  iterator->destination))
        return false;
    iterator->entry = level->reverse_links[iterator->link_index++].source;
    return true;
}

bool bfs_visit_predecessors(struct bfs *bfs, const struct level *level, bfs_tile_filter *filter,
                            const void *context, struct tile_position *visited_position)
{
    if (bfs->visited_count == bfs->reached_count)
        return false;
    const struct tile_position position = bfs_get_position(bfs, bfs->visited_count++);
    for (struct entry_iterator entries = iterate_entries(level, position);
         get_next_entry(&entries);) {
        if (!are_tile_positions_equal(entries.entry, position) && !filter(context, entries.entry))
            continue;
        for (enum direction side = 0; side < DIRECTION_COUNT; side++) {
            const struct tile_position neighbour = step_tile_position(entries.entry, side);
            if (bfs_can_enqueue(bfs, neighbour) && filter(context, neighbour) &&
                get_shape_at(&level->tiles, neighbour) != SHAPE_JUMP_PAD &&
                can_step_between(level, neighbour, entries.entry))
                bfs_enqueue_tile(bfs, neighbour, bfs_get_next_mark(bfs, position));
        }
    }
    *visited_position = position;
    return true;
}

// Returns true if `nearer_position` was reached one step before `position`.
static bool is_one_step_nearer(const struct bfs *bfs, struct tile_position nearer_position,
                               struct tile_position position)
{
    return bfs_has_reached(bfs, nearer_position) &&
           bfs_get_next_mark(bfs, nearer_position) == get_tile_at(&bfs->marks, position);
}

bool bfs_find_step_to_source(const struct bfs *bfs, const struct level *level,
                             struct tile_position position, enum direction preferred_direction,
                             enum direction *direction)
{
    for (int quarter_turns = 0; quarter_turns < DIRECTION_COUNT; quarter_turns++) {
        *direction = rotate_direction(preferred_direction, quarter_turns);
        const struct tile_position neighbour = step_tile_position(position, *direction);
        if (is_one_step_nearer(bfs, follow_link(level, neighbour), position) &&
            can_step_between(level, position, neighbour))
            return true;
    }
    return false;
}
