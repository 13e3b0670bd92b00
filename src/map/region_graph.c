#include "map/region_graph.h"

#include <stdlib.h>

#include "base/memory.h"
#include "map/access.h"

// A label is 1 + the region's index, or one of these for a tile that is not in a region yet.
constexpr int UNLABELLED = 0;
constexpr int UNLABELLED_SINGLETON = -1;

struct graph_builder {
    struct region_graph graph;
    const struct tile_grid *tiles;
    struct bfs bfs;    // its queue has the tiles of each region consecutively
    int *last_sources; // per region, the source region of the last edge into it
};

static int *get_label(const struct region_graph *graph, struct tile_position position)
{
    return &graph->tile_labels[tile_grid_get_index(&graph->level->tiles, position)];
}

int get_region_index(const struct region_graph *graph, struct tile_position position)
{
    return tile_grid_contains(&graph->level->tiles, position)
               ? max_int(*get_label(graph, position) - 1, NO_REGION)
               : NO_REGION;
}

// Returns the unlocks that a player cannot avoid on the tile of `definition`.
static unsigned get_automatic_unlocks(const struct tile_definition *definition)
{
    return has_role(definition->kind, ROLE_PICKUP) || has_role(definition->kind, ROLE_TRIPWIRE)
               ? get_granted_unlocks(definition)
               : 0;
}

static bool is_singleton(const struct tile_definition *definition)
{
    return get_required_unlocks(definition) || get_automatic_unlocks(definition) ||
           shape_is_link_source(get_shape_for_kind(definition->kind));
}

static bool is_in_same_region(const void *context, struct tile_position position)
{
    const struct graph_builder *builder = context;
    const struct tile_position origin = bfs_get_last_visited(&builder->bfs);
    return is_passable_tile(builder->tiles, position) &&
           *get_label(&builder->graph, position) == UNLABELLED &&
           can_enter_tile(builder->graph.level, origin, position) &&
           can_enter_tile(builder->graph.level, position, origin);
}

// Returns the index of the region of `position`, which it adds if necessary.
static int find_or_add_region(struct graph_builder *builder, struct tile_position position)
{
    struct region_graph *graph = &builder->graph;
    struct bfs *bfs = &builder->bfs;
    if (bfs_has_reached(bfs, position))
        return get_region_index(graph, position);
    const int first_index = bfs->reached_count;
    struct region region = {};
    bfs_add_source(bfs, position);
    if (*get_label(graph, position) == UNLABELLED_SINGLETON) {
        const struct tile_definition *definition =
            &find_placement_at(graph->level, position)->definition;
        region.required_unlocks = (uint16_t)get_required_unlocks(definition);
        region.granted_unlocks = (uint16_t)get_automatic_unlocks(definition);
        bfs->visited_count++;
    }
    bfs_visit_all(bfs, is_in_same_region, builder);
    region.tile_count = bfs->reached_count - first_index;
    for (int i = first_index; i < bfs->reached_count; i++) {
        *get_label(graph, bfs_get_position(bfs, i)) = graph->region_count + 1;
        region.has_lava |=
            get_shape_at(&graph->level->tiles, bfs_get_position(bfs, i)) == SHAPE_LAVA;
    }
    graph->regions = grow_array(graph->regions, graph->region_count, sizeof region);
    graph->regions[graph->region_count] = region;
    builder->last_sources =
        grow_array(builder->last_sources, graph->region_count, sizeof *builder->last_sources);
    builder->last_sources[graph->region_count] = NO_REGION;
    return graph->region_count++;
}

// Adds the edges that leave the tile `origin` of the region `source_index`, without duplicates.
static void add_edges(struct graph_builder *builder, int source_index, struct tile_position origin)
{
    struct region_graph *graph = &builder->graph;
    for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        const struct tile_position neighbour = step_tile_position(origin, direction);
        if (get_region_index(graph, neighbour) == source_index ||
            !is_passable_tile(builder->tiles, neighbour) ||
            !can_enter_tile(graph->level, origin, neighbour))
            continue;
        const struct tile_position successor = follow_link(graph->level, neighbour);
        const int target_index = find_or_add_region(builder, successor);
        if (builder->last_sources[target_index] == source_index)
            continue;
        builder->last_sources[target_index] = source_index;
        graph->edges = grow_array(graph->edges, graph->edge_count, sizeof *graph->edges);
        graph->edges[graph->edge_count++] = successor;
    }
}

static void add_optional_unlocks(struct region_graph *graph, const struct placement *source)
{
    struct tile_position positions[DIRECTION_COUNT];
    for (int i = get_access_tiles(graph->level, source, positions) - 1; i >= 0; i--) {
        const int index = get_region_index(graph, positions[i]);
        if (index != NO_REGION)
            graph->regions[index].optional_unlocks |=
                (uint16_t)get_granted_unlocks(&source->definition);
    }
}

struct region_graph build_region_graph(const struct level *level, const struct tile_grid *tiles)
{
    struct graph_builder builder = {
        .graph = {.level = level,
                  .tile_labels = allocate_array(tile_grid_get_area(tiles), sizeof(int))},
        .tiles = tiles};
    struct region_graph *graph = &builder.graph;
    bfs_init(&builder.bfs, tiles, SIZE_MAX);
    for (int i = 0; i < level->placement_count; i++)
        if (is_singleton(&level->placements[i].definition))
            *get_label(graph, level->placements[i].position) = UNLABELLED_SINGLETON;
    find_or_add_region(&builder, level->start.position);
    for (int i = 0; i < level->placement_count; i++)
        if (has_role(level->placements[i].definition.kind, ROLE_SPAWN))
            find_or_add_region(&builder, level->placements[i].position);
    for (int index = 0, queue_index = 0; index < graph->region_count; index++) {
        graph->regions[index].first_edge_index = graph->edge_count;
        for (int i = 0; i < graph->regions[index].tile_count; i++)
            add_edges(&builder, index, bfs_get_position(&builder.bfs, queue_index++));
    }
    graph->regions = grow_array(graph->regions, graph->region_count, sizeof *graph->regions);
    graph->regions[graph->region_count] = (struct region){.first_edge_index = graph->edge_count};
    for (int i = 0; i < level->placement_count; i++)
        add_optional_unlocks(graph, &level->placements[i]);
    bfs_free(&builder.bfs);
    free(builder.last_sources);
    return *graph;
}

void region_graph_free(struct region_graph *graph)
{
    free(graph->tile_labels);
    free(graph->regions);
    free(graph->edges);
    *graph = (struct region_graph){};
}
