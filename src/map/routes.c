#include "map/routes.h"

#include <stdlib.h>

#include "base/memory.h"
#include "map/access.h"

// Each tracked unlock doubles the number of states. Keys are always tracked, and triggers while the
// regions and edges of all states stay within this limit. The gates of the others count as open.
constexpr size_t MAX_STATE_GRAPH_SIZE = 1 << 22;

// The flags of a region are the union of those of its states, and the last two.
enum state_flag : uint8_t {
    STATE_REACHED = 1 << 0,
    STATE_SAFE = 1 << 1, // the objective or lava is reachable from it
    REGION_OBJECTIVE = 1 << 2,
    REGION_REPORTED = 1 << 3,
};

// An element of a state's linked list of predecessors. List indices start at 1, and 0 ends a list.
struct predecessor {
    int state, next_index;
};

// A state is `region_index << unlock_count | unlocks`. Its unlocks have one bit for each tracked
// bit.
struct state_search {
    struct route_analysis *analysis;
    unsigned tracked_unlocks;
    int unlock_count;
    uint8_t *flags;         // per state
    int *predecessor_lists; // per state
    struct predecessor *predecessors;
    int predecessor_count;
    int *queue;
    int queue_length;
};

static void select_tracked_unlocks(struct state_search *search)
{
    const struct region_graph *graph = &search->analysis->graph;
    const size_t graph_size = (size_t)graph->region_count + (size_t)graph->edge_count;
    unsigned required_unlocks = 0;
    for (int i = 0; i < graph->region_count; i++)
        required_unlocks |= graph->regions[i].required_unlocks;
    for (unsigned bit = 1; bit <= required_unlocks; bit <<= 1) {
        if (required_unlocks & bit &&
            (bit & ALL_KEYS || graph_size << (search->unlock_count + 1) <= MAX_STATE_GRAPH_SIZE)) {
            search->tracked_unlocks |= bit;
            search->unlock_count++;
        }
    }
}

// Converts a mask of keys and triggers to the bits of a state.
static int pack_unlocks(const struct state_search *search, unsigned unlocks)
{
    int packed_unlocks = 0;
    int packed_bit = 1;
    for (unsigned bit = 1; bit <= (unlocks & search->tracked_unlocks); bit <<= 1) {
        packed_unlocks |= unlocks & search->tracked_unlocks & bit ? packed_bit : 0;
        packed_bit <<= (search->tracked_unlocks & bit) != 0;
    }
    return packed_unlocks;
}

static int get_state_region(const struct state_search *search, int state)
{
    return state >> search->unlock_count;
}

// Sets `flag` on `state` and enqueues it, unless it has the flag already.
static void mark_state(struct state_search *search, int state, enum state_flag flag)
{
    if (search->flags[state] & flag)
        return;
    search->flags[state] |= flag;
    search->analysis->region_flags[get_state_region(search, state)] |= flag;
    search->queue[search->queue_length++] = state;
}

// Returns the state after `state` follows the edge `edge_index`, or -1 if its target is locked.
static int follow_edge(const struct state_search *search, int state, int edge_index)
{
    const struct region_graph *graph = &search->analysis->graph;
    const int target_index = get_region_index(graph, graph->edges[edge_index]);
    const struct region *target = &graph->regions[target_index];
    const int unlocks = state & ((1 << search->unlock_count) - 1);
    if (target->required_unlocks && !(target->required_unlocks & ~search->tracked_unlocks) &&
        !(pack_unlocks(search, target->required_unlocks) & unlocks))
        return -1;
    return target_index << search->unlock_count | unlocks |
           pack_unlocks(search, target->granted_unlocks);
}

static void add_transition(struct state_search *search, int state, int successor)
{
    if (successor < 0 || successor == state)
        return;
    search->predecessors =
        grow_array(search->predecessors, search->predecessor_count, sizeof *search->predecessors);
    search->predecessors[search->predecessor_count++] =
        (struct predecessor){state, search->predecessor_lists[successor]};
    search->predecessor_lists[successor] = search->predecessor_count;
    mark_state(search, successor, STATE_REACHED);
}

static void mark_reached_states(struct state_search *search)
{
    for (int i = 0; i < search->queue_length; i++) {
        const int state = search->queue[i];
        const struct region *region =
            &search->analysis->graph.regions[get_state_region(search, state)];
        const int optional_unlocks = pack_unlocks(search, region->optional_unlocks);
        for (int bit = 1; bit <= optional_unlocks; bit <<= 1)
            add_transition(search, state, state | (optional_unlocks & bit));
        for (int edge_index = region->first_edge_index; edge_index < region[1].first_edge_index;
             edge_index++)
            add_transition(search, state, follow_edge(search, state, edge_index));
    }
}

// Returns false if the objective is unreachable.
static bool mark_safe_states(struct state_search *search, int state_count)
{
    const struct route_analysis *analysis = search->analysis;
    bool is_objective_reached = false;
    search->queue_length = 0;
    for (int state = 0; state < state_count; state++) {
        const int region_index = get_state_region(search, state);
        const bool is_objective = analysis->region_flags[region_index] & REGION_OBJECTIVE;
        if (search->flags[state] &&
            (is_objective || analysis->graph.regions[region_index].has_lava)) {
            mark_state(search, state, STATE_SAFE);
            is_objective_reached |= is_objective;
        }
    }
    for (int i = 0; i < search->queue_length; i++)
        for (int index = search->predecessor_lists[search->queue[i]]; index > 0;
             index = search->predecessors[index - 1].next_index)
            mark_state(search, search->predecessors[index - 1].state, STATE_SAFE);
    return is_objective_reached;
}

// Records `position`, at which a player arrives in `state`, if that is a new dead end.
static void add_dead_end(struct state_search *search, int state, struct tile_position position)
{
    struct route_analysis *analysis = search->analysis;
    if (state < 0 || search->flags[state] & STATE_SAFE)
        return;
    uint8_t *region_flags = &analysis->region_flags[get_state_region(search, state)];
    if (*region_flags & REGION_REPORTED)
        return;
    *region_flags |= REGION_REPORTED;
    analysis->dead_ends =
        grow_array(analysis->dead_ends, analysis->dead_end_count, sizeof *analysis->dead_ends);
    analysis->dead_ends[analysis->dead_end_count++] =
        (struct dead_end){position, *region_flags & STATE_SAFE};
}

static int get_initial_state(const struct state_search *search, struct tile_position position)
{
    return get_region_index(&search->analysis->graph, position) << search->unlock_count;
}

// Returns true if a player can begin at `placement`, which is not the start.
static bool is_active_spawn(const struct route_analysis *analysis,
                            const struct placement *placement)
{
    return analysis->objective == OBJECTIVE_SPAWN &&
           has_role(placement->definition.kind, ROLE_SPAWN);
}

// A dead end begins at an initial state, or at an edge that leaves the safe states.
static void collect_dead_ends(struct state_search *search)
{
    const struct region_graph *graph = &search->analysis->graph;
    const struct level *level = graph->level;
    for (int i = 0; i < search->queue_length; i++) {
        const int state = search->queue[i];
        const struct region *region = &graph->regions[get_state_region(search, state)];
        for (int edge_index = region->first_edge_index; edge_index < region[1].first_edge_index;
             edge_index++)
            add_dead_end(search, follow_edge(search, state, edge_index), graph->edges[edge_index]);
    }
    add_dead_end(search, get_initial_state(search, level->start.position), level->start.position);
    for (int i = 0; i < level->placement_count; i++) {
        const struct tile_position position = level->placements[i].position;
        if (is_active_spawn(search->analysis, &level->placements[i]))
            add_dead_end(search, get_initial_state(search, position), position);
    }
}

static enum objective get_objective_type(enum entity_kind kind)
{
    return has_role(kind, ROLE_EXIT)   ? OBJECTIVE_EXIT
           : has_flag(kind, FLAG_BOSS) ? OBJECTIVE_BOSS
                                       : OBJECTIVE_SPAWN;
}

static void mark_access_regions(struct route_analysis *analysis, const struct placement *objective)
{
    struct tile_position positions[DIRECTION_COUNT];
    for (int i = get_access_tiles(analysis->graph.level, objective, positions) - 1; i >= 0; i--) {
        const int region_index = get_region_index(&analysis->graph, positions[i]);
        if (region_index != NO_REGION)
            analysis->region_flags[region_index] |= REGION_OBJECTIVE;
    }
}

static int get_region_size(const struct region_graph *graph, const struct placement *placement)
{
    return graph->regions[get_region_index(graph, placement->position)].tile_count;
}

static void mark_objective_regions(struct route_analysis *analysis)
{
    const struct level *level = analysis->graph.level;
    const struct placement *main_spawn = &level->start;
    for (int i = 0; i < level->placement_count; i++) {
        const enum objective objective = get_objective_type(level->placements[i].definition.kind);
        analysis->objective = objective < analysis->objective ? objective : analysis->objective;
    }
    for (int i = 0; i < level->placement_count; i++) {
        const struct placement *placement = &level->placements[i];
        if (analysis->objective != OBJECTIVE_SPAWN &&
            get_objective_type(placement->definition.kind) == analysis->objective)
            mark_access_regions(analysis, placement);
        else if (is_active_spawn(analysis, placement) &&
                 get_region_size(&analysis->graph, placement) >
                     get_region_size(&analysis->graph, main_spawn))
            main_spawn = placement;
    }
    if (analysis->objective == OBJECTIVE_SPAWN)
        mark_access_regions(analysis, main_spawn);
}

struct route_analysis analyze_routes(const struct level *level, const struct tile_grid *tiles)
{
    struct route_analysis analysis = {.graph = build_region_graph(level, tiles),
                                      .objective = OBJECTIVE_SPAWN};
    analysis.region_flags = allocate_array((size_t)analysis.graph.region_count, 1);
    mark_objective_regions(&analysis);
    struct state_search search = {.analysis = &analysis};
    select_tracked_unlocks(&search);
    const int state_count = analysis.graph.region_count << search.unlock_count;
    search.flags = allocate_array((size_t)state_count, sizeof *search.flags);
    search.predecessor_lists =
        allocate_array((size_t)state_count, sizeof *search.predecessor_lists);
    search.predecessors = grow_array(nullptr, 0, sizeof *search.predecessors);
    search.queue = allocate_array((size_t)state_count, sizeof *search.queue);
    mark_state(&search, get_initial_state(&search, level->start.position), STATE_REACHED);
    for (int i = 0; i < level->placement_count; i++)
        if (is_active_spawn(&analysis, &level->placements[i]))
            mark_state(&search, get_initial_state(&search, level->placements[i].position),
                       STATE_REACHED);
    mark_reached_states(&search);
    if (mark_safe_states(&search, state_count))
        collect_dead_ends(&search);
    free(search.flags);
    free(search.predecessor_lists);
    free(search.predecessors);
    free(search.queue);
    return analysis;
}

void route_analysis_free(struct route_analysis *analysis)
{
    region_graph_free(&analysis->graph);
    free(analysis->region_flags);
    free(analysis->dead_ends);
    *analysis = (struct route_analysis){};
}

bool has_route_to(const struct route_analysis *analysis, const struct placement *placement)
{
    struct tile_position positions[DIRECTION_COUNT];
    for (int i = get_access_tiles(analysis->graph.level, placement, positions) - 1; i >= 0; i--) {
        const int region_index = get_region_index(&analysis->graph, positions[i]);
        if (region_index != NO_REGION && analysis->region_flags[region_index] & STATE_REACHED)
            return true;
    }
    return false;
}
