// Searches the states that a player can be in: a region, and the keys and triggers obtained so far.
// With one-way edges, the order in which they are obtained decides what is reachable.
#pragma once

#include "map/region_graph.h"

// What a player must always be able to reach.
enum objective {
    OBJECTIVE_EXIT,
    OBJECTIVE_BOSS,  // in a level with no exit
    OBJECTIVE_SPAWN, // in a level with neither: the spawn point or start in the largest region
    OBJECTIVE_COUNT
};

// The first tile of a region from which a player can reach neither the objective nor lava.
struct dead_end {
    struct tile_position position;
    bool depends_on_unlocks; // it is no dead end for a player with other keys or triggers
};

struct route_analysis {
    struct region_graph graph;
    enum objective objective;
    uint8_t *region_flags;
    struct dead_end *dead_ends; // none if the objective is unreachable
    int dead_end_count;
};

// `tiles` is as for build_region_graph(). Release the result with route_analysis_free().
[[nodiscard]] struct route_analysis analyze_routes(const struct level *level,
                                                   const struct tile_grid *tiles);

void route_analysis_free(struct route_analysis *analysis);

// Returns true if one sequence of moves reaches `placement`.
bool has_route_to(const struct route_analysis *analysis, const struct placement *placement);
