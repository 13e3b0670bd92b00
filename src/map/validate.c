#include "map/validate.h"

#include <stdlib.h>

#include "map/access.h"
#include "map/formats/height_layers.h"
#include "map/routes.h"

// A simulated traversal that collects every key, activates every trigger and pushes every pushwall.
// It assumes that a key or a trigger is available everywhere once reached; see also map/routes.h.
struct reachability_search {
    const struct level *level;
    // A copy of the level's tiles, in which SHAPE_FALSE_WALL marks any locked barrier and
    // SHAPE_MOVING_PUSHWALL marks the destination of a pushwall.
    struct tile_grid tiles;
    struct bfs bfs;
    unsigned unlocks;        // key and trigger bits collected so far
    int pushwall_scan_index; // the next entry of `bfs.queue` to test for adjacent pushwalls
};

// Returns true if a player can enter `position` from a reached neighbour.
static bool has_reached_entrance(const struct reachability_search *search,
                                 struct tile_position position)
{
    for (enum direction side = 0; side < DIRECTION_COUNT; side++) {
        const struct tile_position neighbour = step_tile_position(position, side);
        if (bfs_has_reached(&search->bfs, neighbour) &&
            can_enter_tile(search->level, neighbour, position))
            return true;
    }
    return false;
}

// bfs_visit_successors() tests the step. The destination of a link is never a door.
static bool is_enterable_tile(const void *context, struct tile_position position)
{
    const struct reachability_search *search = context;
    return is_passable_tile(&search->tiles, position) &&
           (get_shape_at(&search->level->tiles, position) != SHAPE_DOOR ||
            can_enter_tile(search->level, bfs_get_last_visited(&search->bfs), position));
}

static bool visit_next_tile(struct reachability_search *search, struct tile_position *position)
{
    return bfs_visit_successors(&search->bfs, search->level, is_enterable_tile, search, position);
}

static void visit_queued_tiles(struct reachability_search *search)
{
    if (!search->level->heights)
        bfs_visit_all(&search->bfs, is_passable_tile, &search->tiles);
    for (struct tile_position position; visit_next_tile(search, &position);) {
    }
}

static void open_tile(struct reachability_search *search, struct tile_position position)
{
    set_tile_at(&search->tiles, position, SHAPE_FLOOR);
    bfs_add_source(&search->bfs, position);
}

static void simulate_pushwall(struct reachability_search *search, struct tile_position position,
                              enum direction direction)
{
    struct tile_position destination = position;
    for (int i = 0; i < PUSHWALL_TRAVEL_TILES; i++) {
        const struct tile_position next_position = step_tile_position(destination, direction);
        if (!can_pushwall_enter(search->level, &search->tiles, next_position) ||
            get_tile_heights(search->level, next_position).floor !=
                get_tile_heights(search->level, position).floor)
            break;
        destination = next_position;
    }
    if (!are_tile_positions_equal(destination, position)) {
        set_tile_at(&search->tiles, destination, SHAPE_MOVING_PUSHWALL);
        open_tile(search, position);
    }
}

static void push_adjacent_pushwalls(struct reachability_search *search,
                                    struct tile_position position)
{
    for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        const struct tile_position neighbour = step_tile_position(position, direction);
        if (get_shape_at(&search->tiles, neighbour) == SHAPE_PUSHWALL &&
            can_enter_tile(search->level, position, neighbour))
            simulate_pushwall(search, neighbour, direction);
    }
}

static bool is_placement_reached(const struct reachability_search *search,
                                 const struct placement *placement)
{
    struct tile_position positions[DIRECTION_COUNT];
    for (int i = get_access_tiles(search->level, placement, positions) - 1; i >= 0; i--)
        if (bfs_has_reached(&search->bfs, positions[i]))
            return true;
    return false;
}

// Collects the keys and triggers of all reached placements, and opens the matching barriers.
// Returns true if `search->unlocks` changed.
static bool collect_and_apply_unlocks(struct reachability_search *search)
{
    const struct placement *placements = search->level->placements;
    const struct placement *end = placements + search->level->placement_count;
    const unsigned previous_unlocks = search->unlocks;
    for (const struct placement *source = placements; source < end; source++)
        if (is_placement_reached(search, source))
            search->unlocks |= get_granted_unlocks(&source->definition);
    for (const struct placement *barrier = placements; barrier < end; barrier++) {
        if (!(get_required_unlocks(&barrier->definition) & search->unlocks))
            continue;
        set_tile_at(&search->tiles, barrier->position, SHAPE_DOOR);
        if (has_reached_entrance(search, barrier->position))
            bfs_add_source(&search->bfs, barrier->position);
    }
    return search->unlocks != previous_unlocks;
}

// Runs `search` to a fixed point. A pushwall is pushed only when the queue is empty, because its
// destination may block a path.
static void visit_reachable_tiles(struct reachability_search *search)
{
    const bool has_pushwalls = count_placements(search->level, ROLE_PUSHWALL) > 0;
    do {
        visit_queued_tiles(search);
        while (has_pushwalls && search->pushwall_scan_index < search->bfs.reached_count) {
            push_adjacent_pushwalls(search,
                                    bfs_get_position(&search->bfs, search->pushwall_scan_index++));
            visit_queued_tiles(search);
        }
    } while (collect_and_apply_unlocks(search));
}

// Returns true if a player must be able to reach a placement of `definition`.
static bool is_goal_definition(const struct tile_definition *definition)
{
    const enum entity_role role = entity_kinds[definition->kind].role;
    return role == ROLE_EXIT || role == ROLE_PICKUP || role == ROLE_PUSHWALL ||
           get_granted_unlocks(definition);
}

static void check_barriers(const struct level *level, struct diagnostics *diagnostics)
{
    unsigned granted_unlocks = 0;
    // Only placements that exist at every difficulty count; a boss may be omitted at some.
    for (int i = 0; i < level->placement_count; i++)
        if (level->placements[i].definition.min_difficulty == EASY)
            granted_unlocks |= get_granted_unlocks(&level->placements[i].definition);
    for (int i = 0; i < level->placement_count; i++) {
        const struct placement *barrier = &level->placements[i];
        const struct entity_kind_info *kind_info = &entity_kinds[barrier->definition.kind];
        const char *location = diagnostics->text.start + barrier->text_offset;
        if (kind_info->role == ROLE_DOOR &&
            !door_has_jambs(&level->tiles, barrier->position, EAST) &&
            !door_has_jambs(&level->tiles, barrier->position, SOUTH))
            report_warning(diagnostics, location,
                           "this door has no frame; add walls on two opposite sides of it");
        if (get_required_unlocks(&barrier->definition) & ALL_KEYS & ~granted_unlocks)
            report_warning(diagnostics, location, "the map has no key for this %s; add one",
                           kind_info->name);
        else if (kind_info->role != ROLE_PICKUP &&
                 get_trigger_bit(barrier->definition.trigger_id) & ~granted_unlocks)
            report_warning(diagnostics, location,
                           "circuit %d of this %s is never activated; add a switch",
                           barrier->definition.trigger_id, kind_info->name);
    }
}

// Marks an unreached goal in the material bits of `search->tiles`, which the search does not use.
constexpr enum material UNREACHED_MARKER = MATERIAL_COUNT;

constexpr int CAUSE_SIZE = 200;

// Why the goals beyond a tile are unreachable.
struct blocker {
    struct tile_position position, cause_position; // of the blocked tile, and of what blocks it
    const struct placement *placement;             // nullptr if heights block the path
    const char *height_defect;
};

// `blocker` is nullptr if only walls separate `goal` from the start.
static void format_cause(const struct placement *goal, const struct blocker *blocker,
                         char cause[CAUSE_SIZE])
{
    if (!blocker) {
        format_text(cause, CAUSE_SIZE,
                    " from the start: it is enclosed by walls; add a path to it");
        return;
    }
    const int row = blocker->cause_position.y + 1;
    const int column = blocker->cause_position.x + 1;
    const struct tile_definition *definition =
        blocker->placement ? &blocker->placement->definition : nullptr;
    if (!definition)
        format_text(cause, CAUSE_SIZE, ": the tile at grid row %d, column %d %s", row, column,
                    blocker->height_defect);
    else if (get_required_unlocks(definition) & get_granted_unlocks(&goal->definition))
        format_text(cause, CAUSE_SIZE,
                    ": it is behind the %s that it unlocks, at grid row %d, column %d; move it to "
                    "the start side",
                    entity_kinds[definition->kind].name, row, column);
    else
        format_text(cause, CAUSE_SIZE, ": the %s at grid row %d, column %d %s",
                    entity_kinds[definition->kind].name, row, column,
                    get_required_unlocks(definition) ? "cannot be opened"
                    : has_role(definition->kind, ROLE_PUSHWALL)
                        ? "blocks the path after it is pushed"
                        : "blocks the path");
}

static void report_unreached_goal(const struct placement *goal, const char *cause,
                                  struct diagnostics *diagnostics)
{
    report_warning(diagnostics, diagnostics->text.start + goal->text_offset,
                   "this %s cannot be reached%s", entity_kinds[goal->definition.kind].name, cause);
}

static void report_goal_if_marked(struct reachability_search *search, struct tile_position position,
                                  const struct blocker *blocker, struct diagnostics *diagnostics)
{
    if (get_tile_material(get_tile_at(&search->tiles, position)) != UNREACHED_MARKER)
        return;
    const struct placement *goal = find_placement_at(search->level, position);
    char cause[CAUSE_SIZE];
    format_cause(goal, blocker, cause);
    report_unreached_goal(goal, cause, diagnostics);
    set_tile_at(&search->tiles, position, (uint8_t)get_shape_at(&search->tiles, position));
}

// Continues the search through `blocker`, and reports it as the cause for every marked goal that
// this reaches.
static void search_beyond_blocker(struct reachability_search *search, const struct blocker *blocker,
                                  struct diagnostics *diagnostics)
{
    report_goal_if_marked(search, blocker->position, blocker, diagnostics);
    if (get_shape_at(&search->tiles, blocker->position) != SHAPE_EXIT)
        open_tile(search, follow_link(search->level, blocker->position));
    for (struct tile_position visited_position; visit_next_tile(search, &visited_position);) {
        report_goal_if_marked(search, visited_position, blocker, diagnostics);
        for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
            const struct tile_position neighbour = step_tile_position(visited_position, direction);
            if (!shape_is_open(get_shape_at(&search->tiles, neighbour)))
                report_goal_if_marked(search, neighbour, blocker, diagnostics);
        }
    }
}

// Returns the obstacle or locked barrier at `position`, or the pushwall that stopped there. Returns
// nullptr if there is none.
static const struct placement *find_blocker_at(const struct reachability_search *search,
                                               struct tile_position position)
{
    const enum tile_shape shape = get_shape_at(&search->tiles, position);
    if (shape == SHAPE_OBSTACLE || shape == SHAPE_FALSE_WALL)
        return find_placement_at(search->level, position);
    for (int i = 0; shape == SHAPE_MOVING_PUSHWALL && i < DIRECTION_COUNT * PUSHWALL_TRAVEL_TILES;
         i++) {
        struct tile_position origin = position;
        for (int step = 0; step <= i / DIRECTION_COUNT; step++)
            origin = step_tile_position(origin, (enum direction)(i % DIRECTION_COUNT));
        if (get_shape_at(&search->level->tiles, origin) == SHAPE_PUSHWALL)
            return find_placement_at(search->level, origin);
    }
    return nullptr;
}

// Sets the defect of `blocker` if heights prevent a player on `origin` from entering or using it.
static void find_height_defect(const struct level *level, struct tile_position origin,
                               struct blocker *blocker)
{
    const struct tile_position target = blocker->position;
    const enum tile_shape shape = get_shape_at(&level->tiles, target);
    if (is_permanent_wall(shape) || (shape == SHAPE_EXIT ? can_use_tile(level, origin, target)
                                                         : can_enter_tile(level, origin, target)))
        return;
    const int rise_units =
        get_tile_heights(level, target).floor - get_tile_heights(level, origin).raised_floor;
    blocker->cause_position = target;
    if (rise_units * HEIGHT_UNIT > STEP_HEIGHT) {
        blocker->height_defect =
            shape == SHAPE_LIFT
                ? "is a lift that starts too high; give it the height of the lower floor"
            : get_shape_at(&level->tiles, origin) == SHAPE_LIFT
                ? "is higher than the adjacent lift can rise; raise the lift's ceiling"
                : "is too high to step onto; add stairs or a lift";
    } else if (shape == SHAPE_EXIT || can_step_between(level, origin, target)) {
        blocker->height_defect = "is too far below the adjacent floor to be used";
    } else {
        blocker->height_defect = "has too little headroom";
        if (get_ceiling_height(level, origin) < get_ceiling_height(level, target))
            blocker->cause_position = origin;
    }
}

// Searches beyond every blocking placement next to a reached tile and, if `includes_heights`,
// beyond every tile that its heights block.
static void search_beyond_blockers(struct reachability_search *search, bool includes_heights,
                                   struct diagnostics *diagnostics)
{
    for (int i = 0; i < search->bfs.reached_count; i++) {
        const struct tile_position origin = bfs_get_position(&search->bfs, i);
        for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
            struct blocker blocker = {.position = step_tile_position(origin, direction)};
            if (includes_heights &&
                !bfs_has_reached(&search->bfs, follow_link(search->level, blocker.position)))
                find_height_defect(search->level, origin, &blocker);
            if (!search->level->heights || can_enter_tile(search->level, origin, blocker.position))
                blocker.placement = find_blocker_at(search, blocker.position);
            if (blocker.placement)
                blocker.cause_position = blocker.placement->position;
            if (blocker.placement || blocker.height_defect)
                search_beyond_blocker(search, &blocker, diagnostics);
        }
    }
}

// Searches beyond every jump pad and teleporter that a player can enter, but cannot arrive at.
static void search_beyond_links(struct reachability_search *search, struct diagnostics *diagnostics)
{
    for (int i = 0; i < search->level->link_count; i++) {
        const struct tile_position source = search->level->links[i].source;
        if (bfs_has_reached(&search->bfs, source) || !has_reached_entrance(search, source))
            continue;
        const struct blocker blocker = {source, source, nullptr,
                                        "sends a player elsewhere, and cannot be walked past"};
        open_tile(search, source);
        search_beyond_blocker(search, &blocker, diagnostics);
    }
}

static void report_unreached_goals(struct reachability_search *search,
                                   struct diagnostics *diagnostics)
{
    const struct placement *placements = search->level->placements;
    const struct placement *end = placements + search->level->placement_count;
    bool has_unreached_goals = false;
    for (const struct placement *goal = placements; goal < end; goal++) {
        if (!is_goal_definition(&goal->definition) || is_placement_reached(search, goal))
            continue;
        if (has_role(goal->definition.kind, ROLE_PUSHWALL) &&
            has_reached_entrance(search, goal->position)) {
            report_warning(diagnostics, diagnostics->text.start + goal->text_offset,
                           "this secret wall cannot move; add an empty floor tile behind it%s",
                           search->level->heights ? ", at the same height" : "");
        } else {
            set_tile_at(&search->tiles, goal->position,
                        make_tile(get_shape_at(&search->tiles, goal->position), UNREACHED_MARKER));
            has_unreached_goals = true;
        }
    }
    if (has_unreached_goals)
        search_beyond_blockers(search, false, diagnostics);
    if (has_unreached_goals && search->level->heights)
        search_beyond_blockers(search, true, diagnostics);
    if (has_unreached_goals)
        search_beyond_links(search, diagnostics);
    for (const struct placement *goal = placements; has_unreached_goals && goal < end; goal++)
        report_goal_if_marked(search, goal->position, nullptr, diagnostics);
}

// Returns the location of the placement or the floor height at `position`, or else of a layer key.
static const char *locate_tile(const struct level *level, const struct height_layers *layers,
                               struct tile_position position, const struct diagnostics *diagnostics)
{
    const struct placement *placement = find_placement_at(level, position);
    if (placement)
        return diagnostics->text.start + placement->text_offset;
    if (!layers)
        return nullptr;
    const char *cell = locate_layer_cell(&layers->texts[FLOOR_LAYER], position);
    return cell ? cell : layers->texts[FLOOR_LAYER].key_line.start;
}

constexpr int MAX_REPORTED_DEAD_ENDS = 100; // locating each one scans a row of the floor layer

// Reports the defects that one-way edges cause, after `search` has reached its fixed point.
static void check_routes(const struct reachability_search *search,
                         const struct height_layers *layers, struct diagnostics *diagnostics)
{
    static const char *const objective_names[OBJECTIVE_COUNT] = {"an exit", "the castellan",
                                                                 "the other spawn points"};
    const struct level *level = search->level;
    // A player may have crossed the destination of a pushwall before pushing it.
    struct tile_grid tiles = tile_grid_copy(&search->tiles);
    for (int i = 0; i < search->bfs.reached_count; i++)
        set_tile_at(&tiles, bfs_get_position(&search->bfs, i), SHAPE_FLOOR);
    struct route_analysis analysis = analyze_routes(level, &tiles);
    for (int i = 0; i < level->placement_count; i++) {
        const struct placement *goal = &level->placements[i];
        if (is_goal_definition(&goal->definition) && is_placement_reached(search, goal) &&
            !has_route_to(&analysis, goal))
            report_unreached_goal(goal,
                                  ": there is no way back from a key or trigger that it needs; add "
                                  "stairs or a lift",
                                  diagnostics);
    }
    const bool is_start_objective =
        analysis.objective == OBJECTIVE_SPAWN && count_placements(level, ROLE_SPAWN) == 0;
    for (int i = 0; i < min_int(analysis.dead_end_count, MAX_REPORTED_DEAD_ENDS); i++) {
        const struct dead_end *dead_end = &analysis.dead_ends[i];
        report_warning(
            diagnostics, locate_tile(level, layers, dead_end->position, diagnostics),
            "a player who enters the region at grid row %d, column %d%s is trapped, with "
            "no path to %s; add stairs, a lift or lava",
            dead_end->position.y + 1, dead_end->position.x + 1,
            dead_end->depends_on_unlocks ? " without a key or trigger" : "",
            is_start_objective ? "the start" : objective_names[analysis.objective]);
    }
    route_analysis_free(&analysis);
    free(tiles.data);
}

void validate_level(const struct level *level, const struct height_layers *layers,
                    struct diagnostics *diagnostics)
{
    check_barriers(level, diagnostics);
    bool has_goals = false;
    for (int i = 0; i < level->placement_count; i++)
        has_goals |= is_goal_definition(&level->placements[i].definition);
    if (!has_goals && !level->heights)
        return;

    struct reachability_search search = {.level = level, .tiles = tile_grid_copy(&level->tiles)};
    for (int i = 0; i < level->placement_count; i++) {
        const struct placement *placement = &level->placements[i];
        if (get_required_unlocks(&placement->definition))
            set_tile_at(&search.tiles, placement->position, SHAPE_FALSE_WALL);
        else if (has_flag(placement->definition.kind, FLAG_EXPLOSIVE)) // one shot destroys it
            set_tile_at(&search.tiles, placement->position, SHAPE_FLOOR);
    }
    bfs_init(&search.bfs, &level->tiles, SIZE_MAX);
    bfs_add_source(&search.bfs, level->start.position);
    visit_reachable_tiles(&search);
    if (level->heights)
        check_routes(&search, layers, diagnostics);
    report_unreached_goals(&search, diagnostics);
    bfs_free(&search.bfs);
    free(search.tiles.data);
}
