// Warns about rare numbers that were read as walls but are positioned like doors or a start.
#include "map/bfs.h"
#include "map/formats/formats.h"

constexpr int MIN_WALLS_PER_RARE_TILE = 8;
constexpr int MAX_SEARCH_TILES = 1 << 16;
constexpr int MAX_START_HINTS = 3; // more unique values than this are probably wall textures

static bool is_adjacent_tile_floor(const struct tile_grid *tiles, struct tile_position position,
                                   enum direction direction)
{
    return shape_is_floor(get_shape_at(tiles, step_tile_position(position, direction)));
}

// Returns true if the whole region of `from` was searched without reaching `to`.
static bool is_region_disconnected(struct bfs *bfs, const struct tile_grid *tiles,
                                   struct tile_position from, struct tile_position to)
{
    bfs_clear(bfs);
    bfs_add_source(bfs, from);
    for (struct tile_position visited_position;
         bfs_visit_next(bfs, is_passable_tile, tiles, &visited_position);)
        if (bfs_has_reached(bfs, to))
            return false;
    return bfs->reached_count < bfs->capacity;
}

// Returns true if every recorded occurrence has floor on exactly two opposite sides, and one of
// them separates two regions.
static bool connects_regions(struct bfs *bfs, const struct tile_grid *tiles,
                             const struct number_entry *entry)
{
    bool is_only_connection = false;
    for (int i = 0; i < min_int(entry->count, MAX_RECORDED_POSITIONS); i++) {
        const struct tile_position position = entry->positions[i];
        const enum direction axis = is_adjacent_tile_floor(tiles, position, EAST) ? EAST : SOUTH;
        const struct tile_position front_position = step_tile_position(position, axis);
        const struct tile_position back_position =
            step_tile_position(position, rotate_direction(axis, 2));
        if (!is_passable_tile(tiles, front_position) || !is_passable_tile(tiles, back_position) ||
            !door_has_jambs(tiles, position, rotate_direction(axis, 1)))
            return false;
        is_only_connection = is_only_connection ||
                             is_region_disconnected(bfs, tiles, front_position, back_position) ||
                             is_region_disconnected(bfs, tiles, back_position, front_position);
    }
    return is_only_connection;
}

static bool is_start_candidate(const struct tile_grid *tiles, const struct number_entry *entry)
{
    bool has_adjacent_floor = false;
    for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        if (get_shape_at(tiles, step_tile_position(entry->positions[0], direction)) == SHAPE_VOID)
            return false;
        has_adjacent_floor |= is_adjacent_tile_floor(tiles, entry->positions[0], direction);
    }
    return entry->count == 1 && has_adjacent_floor;
}

static bool is_rare_undefined_wall(const struct level *level, const struct number_entry *entry)
{
    return entry->count > 0 && !entry->is_defined &&
           entry->count <= level->wall_count / MIN_WALLS_PER_RARE_TILE &&
           get_shape_at(&level->tiles, entry->positions[0]) == SHAPE_WALL;
}

static void report_hint(struct diagnostics *diagnostics, const struct number_entry *entry,
                        const char *reason, enum entity_kind kind)
{
    report_warning(diagnostics, diagnostics->text.start + entry->first_offset,
                   "%d is read as a wall, but it %s; if it is a %s, begin the file with "
                   "\"legend: %d = %s\"",
                   entry->value, reason, entity_kinds[kind].name, entry->value,
                   entity_kinds[kind].name);
}

void report_number_hints(const struct level_builder *builder)
{
    if (builder->has_symbols || builder->options.disables_inference)
        return;
    const struct tile_grid *tiles = &builder->level->tiles;
    const struct number_entry *start_glyphs[NUMBER_SLOT_COUNT];
    int start_count = 0;
    struct bfs bfs;
    bfs_init(&bfs, tiles, MAX_SEARCH_TILES);
    for (int i = 0; i < NUMBER_SLOT_COUNT; i++) {
        const struct number_entry *entry = &builder->numbers.slots[i];
        if (!is_rare_undefined_wall(builder->level, entry))
            continue;
        if (connects_regions(&bfs, tiles, entry))
            report_hint(builder->diagnostics, entry, "is the only connection between two regions",
                        KIND_DOOR);
        else if (!builder->has_start && is_start_candidate(tiles, entry))
            start_glyphs[start_count++] = entry;
    }
    bfs_free(&bfs);
    for (int i = 0; i < start_count && start_count <= MAX_START_HINTS; i++)
        report_hint(builder->diagnostics, start_glyphs[i], "occurs once and the map has no start",
                    KIND_PLAYER);
}
