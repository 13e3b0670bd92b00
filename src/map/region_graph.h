// The tile graph, condensed to regions and the directed edges between them.
//
// A player can walk both ways between all tiles of a region. A locked barrier, a teleporter, and a
// pickup or tripwire that grants a key or a trigger are each a region of one tile.
#pragma once

#include "map/level.h"

constexpr int NO_REGION = -1;

struct region {
    int first_edge_index; // its edges end at that of the next region
    int tile_count;
    uint16_t required_unlocks; // any of these bits allows entry; 0 if it is not locked
    uint16_t granted_unlocks;  // on entry
    uint16_t optional_unlocks; // that a player in the region can obtain, or leave behind
    bool has_lava;
};

struct region_graph {
    const struct level *level;
    int *tile_labels;       // per tile; see get_region_index()
    struct region *regions; // followed by a sentinel for `first_edge_index`
    int region_count;
    struct tile_position *edges; // for each edge, a tile at which it arrives
    int edge_count;
};

// Builds the graph of the regions that are reachable from the start and the spawn points of
// `level`. `tiles` replaces the level's tiles in deciding which are passable. Release the result
// with region_graph_free().
[[nodiscard]] struct region_graph build_region_graph(const struct level *level,
                                                     const struct tile_grid *tiles);

void region_graph_free(struct region_graph *graph);

// Returns NO_REGION if `position` is not in the graph.
int get_region_index(const struct region_graph *graph, struct tile_position position);
