#include "map/heights.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "map/access.h"

constexpr int ROOF_THICKNESS_UNITS = 2;

static struct tile_heights *get_mutable_heights(struct level *level, struct tile_position position)
{
    return &level->heights[tile_grid_get_index(&level->tiles, position)];
}

static uint8_t get_layer_value(const struct level *level, const uint8_t *layer,
                               struct tile_position position)
{
    return layer ? layer[tile_grid_get_index(&level->tiles, position)] : LAYER_DEFAULT;
}

static uint8_t select_higher_code(const struct level *level, uint8_t a, uint8_t b)
{
    return decode_height(level, a) >= decode_height(level, b) ? a : b;
}

static void set_floor(struct level *level, struct tile_position position, int floor_units)
{
    struct tile_heights *heights = get_mutable_heights(level, position);
    heights->floor = heights->raised_floor = (uint8_t)floor_units;
}

// Returns true for a door, an exit, a pushwall or a false wall.
static bool is_barrier(enum tile_shape shape)
{
    return !shape_is_open(shape) && !is_permanent_wall(shape);
}

// Returns true if the floor layer gives the floor at `position`.
static bool has_own_floor(const struct level *level, struct tile_position position)
{
    const enum tile_shape shape = get_shape_at(&level->tiles, position);
    return shape_is_open(shape) ||
           (is_barrier(shape) &&
            get_layer_value(level, level->floor_layer, position) != LAYER_DEFAULT);
}

static void resolve_own_floor(struct level *level, struct tile_position position)
{
    if (has_own_floor(level, position))
        set_floor(level, position,
                  get_layer_units(get_layer_value(level, level->floor_layer, position)));
}

// Returns the highest floor, in units, of the neighbours of `position` that have their own, or -1.
static int find_highest_adjacent_floor(const struct level *level, struct tile_position position)
{
    int highest_units = -1;
    for (enum direction side = 0; side < DIRECTION_COUNT; side++) {
        const struct tile_position neighbour = step_tile_position(position, side);
        if (has_own_floor(level, neighbour))
            highest_units = max_int(highest_units, get_tile_heights(level, neighbour).floor);
    }
    return highest_units;
}

static bool lacks_barrier_floor(const void *context, struct tile_position position)
{
    const struct level *level = context;
    return is_barrier(get_shape_at(&level->tiles, position)) && !has_own_floor(level, position);
}

// A barrier without its own floor takes the highest adjacent one. If its neighbours are all such
// barriers or walls, it takes the floor of the nearest barrier that has one.
static void resolve_barrier_floors(struct level *level)
{
    struct bfs bfs;
    bfs_init(&bfs, &level->tiles, (size_t)level->placement_count + 1);
    for (int i = 0; i < level->placement_count; i++) {
        const struct tile_position position = level->placements[i].position;
        const int floor_units = find_highest_adjacent_floor(level, position);
        if (lacks_barrier_floor(level, position) && floor_units >= 0) {
            set_floor(level, position, floor_units);
            bfs_add_source(&bfs, position);
        }
    }
    int resolved_count = bfs.reached_count;
    for (struct tile_position origin; bfs_visit_next(&bfs, lacks_barrier_floor, level, &origin);)
        while (resolved_count < bfs.reached_count)
            set_floor(level, bfs_get_position(&bfs, resolved_count++),
                      get_tile_heights(level, origin).floor);
    bfs_free(&bfs);
}

// Returns the highest floor, in units, of the neighbours of `position` that are not permanent
// walls, or -1. If `raises_lifts`, a lift counts at its upper end.
static int find_adjacent_base(const struct level *level, struct tile_position position,
                              bool raises_lifts)
{
    int highest_units = -1;
    for (enum direction side = 0; side < DIRECTION_COUNT; side++) {
        const struct tile_position neighbour = step_tile_position(position, side);
        if (is_permanent_wall(get_shape_at(&level->tiles, neighbour)))
            continue;
        const struct tile_heights heights = get_tile_heights(level, neighbour);
        highest_units = max_int(highest_units, raises_lifts ? heights.raised_floor : heights.floor);
    }
    return highest_units;
}

// A wall with no adjacent floor, such as the corner of a room, takes the base of its neighbours.
static int find_wall_base(const struct level *level, struct tile_position position)
{
    int base_units = find_adjacent_base(level, position, false);
    const bool has_adjacent_floor = base_units >= 0;
    for (enum direction side = 0; !has_adjacent_floor && side < DIRECTION_COUNT; side++)
        base_units = max_int(base_units,
                             find_adjacent_base(level, step_tile_position(position, side), false));
    return base_units;
}

// Visits the walls within two steps of the floor at `position`. All other walls keep a base of 0,
// so a large solid region costs little. Until resolve_top(), `top` marks a wall as visited.
static void resolve_nearby_wall_bases(struct level *level, struct tile_position position)
{
    for (enum direction side = 0;
         side < DIRECTION_COUNT && !is_permanent_wall(get_shape_at(&level->tiles, position));
         side++) {
        const struct tile_position neighbour = step_tile_position(position, side);
        for (int i = 0;
             i <= DIRECTION_COUNT && is_permanent_wall(get_shape_at(&level->tiles, neighbour));
             i++) {
            const struct tile_position wall =
                i < DIRECTION_COUNT ? step_tile_position(neighbour, (enum direction)i) : neighbour;
            if (tile_grid_contains(&level->tiles, wall) &&
                is_permanent_wall(get_shape_at(&level->tiles, wall)) &&
                !get_tile_heights(level, wall).top) {
                set_floor(level, wall, find_wall_base(level, wall));
                get_mutable_heights(level, wall)->top = true;
            }
        }
    }
}

static uint8_t find_default_ceiling(const struct level *level)
{
    if (has_default_sky(level))
        return HEIGHT_CODE_SKY;
    int highest_units = 0;
    for (size_t i = 0; i < tile_grid_get_area(&level->tiles); i++)
        if (!is_permanent_wall(get_tile_shape(level->tiles.data[i])))
            highest_units = max_int(highest_units, level->heights[i].floor);
    return (uint8_t)(highest_units | HEIGHT_CODE_PLUS_WALL);
}

static void resolve_ceilings(struct level *level)
{
    const uint8_t default_ceiling = find_default_ceiling(level);
    for (size_t i = 0; i < tile_grid_get_area(&level->tiles); i++) {
        const uint8_t value = level->ceiling_layer ? level->ceiling_layer[i] : LAYER_DEFAULT;
        level->heights[i].ceiling = value == LAYER_DEFAULT ? default_ceiling
                                    : value == LAYER_SKY   ? HEIGHT_CODE_SKY
                                                           : (uint8_t)get_layer_units(value);
    }
}

// Returns the height code of the roof above an open tile, or 0 if there is none at `position`.
static uint8_t get_roof_top(const struct level *level, struct tile_position position)
{
    const uint8_t ceiling = get_tile_heights(level, position).ceiling;
    return ceiling != HEIGHT_CODE_SKY && shape_is_open(get_shape_at(&level->tiles, position))
               ? (uint8_t)(ceiling + ROOF_THICKNESS_UNITS)
               : 0;
}

// A wall reaches the roofs that it supports, unless it is under open sky and has its own height.
static void resolve_top(struct level *level, struct tile_position position)
{
    struct tile_heights *heights = get_mutable_heights(level, position);
    const enum tile_shape shape = get_shape_at(&level->tiles, position);
    const uint8_t value = get_layer_value(level, level->floor_layer, position);
    if (shape_is_open(shape)) {
        heights->top = select_higher_code(level, get_roof_top(level, position), heights->floor);
        return;
    }
    const bool is_near_floor = heights->top || !is_permanent_wall(shape);
    const int base_units = is_near_floor && is_permanent_wall(shape)
                               ? max_int(heights->floor, find_adjacent_base(level, position, true))
                               : heights->floor;
    heights->top = (uint8_t)(base_units | HEIGHT_CODE_PLUS_WALL);
    if (is_permanent_wall(shape) && get_layer_units(value) > 0) {
        const uint8_t own_top = (uint8_t)get_layer_units(value);
        const bool is_under_sky = heights->ceiling == HEIGHT_CODE_SKY;
        heights->top = is_under_sky ? own_top : select_higher_code(level, own_top, heights->top);
        if (is_under_sky)
            return;
    }
    for (enum direction side = 0; side < DIRECTION_COUNT && is_near_floor; side++)
        heights->top = select_higher_code(level, heights->top,
                                          get_roof_top(level, step_tile_position(position, side)));
}

// Raises a door, an exit or a secret wall to the lowest of the walls beside it.
static void match_adjacent_walls(struct level *level, struct tile_position position)
{
    const enum tile_shape shape = get_shape_at(&level->tiles, position);
    uint8_t lowest_top = HEIGHT_CODE_SKY;
    for (enum direction side = 0; side < DIRECTION_COUNT && is_barrier(shape); side++) {
        const struct tile_position neighbour = step_tile_position(position, side);
        const enum tile_shape neighbour_shape = get_shape_at(&level->tiles, neighbour);
        const uint8_t top = get_tile_heights(level, neighbour).top;
        if (is_permanent_wall(neighbour_shape) && neighbour_shape != SHAPE_VOID &&
            decode_height(level, top) < decode_height(level, lowest_top))
            lowest_top = top;
    }
    struct tile_heights *heights = get_mutable_heights(level, position);
    if (lowest_top != HEIGHT_CODE_SKY)
        heights->top = select_higher_code(level, heights->top, lowest_top);
}

static void for_each_tile(struct level *level,
                          void (*update_tile)(struct level *level, struct tile_position position))
{
    for (int y = 0; y < level->tiles.height; y++)
        for (int x = 0; x < level->tiles.width; x++)
            update_tile(level, (struct tile_position){x, y});
}

static int compare_position_to_lift_tile(const void *position, const void *lift_tile)
{
    return compare_tile_positions(*(const struct tile_position *)position,
                                  ((const struct lift_tile *)lift_tile)->position);
}

static struct lift_tile *find_lift_tile(const struct level *level, struct tile_position position)
{
    return bsearch(&position, level->lift_tiles, (size_t)level->lift_tile_count,
                   sizeof *level->lift_tiles, compare_position_to_lift_tile);
}

int get_lift_index(const struct level *level, struct tile_position position)
{
    return find_lift_tile(level, position)->lift_index;
}

// memchr() makes this several times cheaper than a loop over the tiles of a flat level.
static bool has_lift_tile(const uint8_t *tiles, size_t tile_count)
{
    for (enum material material = 0; material < MATERIAL_COUNT; material++)
        if (memchr(tiles, make_tile(SHAPE_LIFT, material), tile_count))
            return true;
    return false;
}

static void collect_lift_tiles(struct level *level)
{
    const size_t area = tile_grid_get_area(&level->tiles);
    if (!has_lift_tile(level->tiles.data, area))
        return;
    for (size_t i = 0; i < area; i++) {
        if (get_tile_shape(level->tiles.data[i]) != SHAPE_LIFT)
            continue;
        level->lift_tiles =
            grow_array(level->lift_tiles, level->lift_tile_count, sizeof *level->lift_tiles);
        level->lift_tiles[level->lift_tile_count++] = (struct lift_tile){
            .position = {(int)i % level->tiles.width, (int)i / level->tiles.width}};
    }
}

struct lift_filter {
    const struct level *level;
    int floor_units;
};

static bool is_part_of_lift(const void *context, struct tile_position position)
{
    const struct lift_filter *filter = context;
    return get_shape_at(&filter->level->tiles, position) == SHAPE_LIFT &&
           get_tile_heights(filter->level, position).floor == filter->floor_units;
}

// Completes the lift whose tiles are `bfs->queue` from `first_index`. It stops where an actor still
// fits under its lowest ceiling.
static void add_lift(struct level *level, const struct bfs *bfs, int first_index, int floor_units)
{
    int raised_units = 0;
    double lowest_ceiling = SKY_HEIGHT;
    for (int i = first_index; i < bfs->reached_count; i++) {
        const struct tile_position position = bfs_get_position(bfs, i);
        lowest_ceiling = min_double(lowest_ceiling, get_ceiling_height(level, position));
        raised_units = max_int(raised_units, find_adjacent_base(level, position, false));
    }
    raised_units =
        min_int(raised_units, floor_to_int((lowest_ceiling - ACTOR_HEIGHT) / HEIGHT_UNIT));
    for (int i = first_index; i < bfs->reached_count; i++) {
        get_mutable_heights(level, bfs_get_position(bfs, i))->raised_floor =
            (uint8_t)max_int(raised_units, floor_units);
        find_lift_tile(level, bfs_get_position(bfs, i))->lift_index = level->lift_count;
    }
    level->lift_count++;
}

static void resolve_lifts(struct level *level)
{
    struct bfs bfs;
    bfs_init(&bfs, &level->tiles, (size_t)level->lift_tile_count);
    for (int i = 0; i < level->lift_tile_count; i++) {
        const struct tile_position position = level->lift_tiles[i].position;
        const struct lift_filter filter = {level, get_tile_heights(level, position).floor};
        const int first_index = bfs.reached_count;
        if (bfs_has_reached(&bfs, position))
            continue;
        bfs_add_source(&bfs, position);
        bfs_visit_all(&bfs, is_part_of_lift, &filter);
        add_lift(level, &bfs, first_index, filter.floor_units);
    }
    bfs_free(&bfs);
}

void resolve_heights(struct level *level)
{
    resolve_links(level);
    collect_lift_tiles(level);
    if (!level->floor_layer && !level->ceiling_layer && level->lift_tile_count == 0 &&
        level->link_count == 0)
        return;
    level->heights = allocate_array(tile_grid_get_area(&level->tiles), sizeof *level->heights);
    for_each_tile(level, resolve_own_floor);
    resolve_barrier_floors(level);
    for_each_tile(level, resolve_nearby_wall_bases);
    resolve_ceilings(level);
    if (level->lift_tile_count > 0)
        resolve_lifts(level);
    for_each_tile(level, resolve_top);
    for_each_tile(level, match_adjacent_walls);
}
