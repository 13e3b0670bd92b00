#include "map/formats/level_builder.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "map/heights.h"
#include "map/player_start.h"

constexpr int MAX_NON_GRID_LINES = 1024;

constexpr char GLYPHS_SINCE_VERSION_1[] = "!SMJYRZ%Vj";

// A placeholder that level_builder_finish() replaces with the material of an adjacent wall.
constexpr enum material INHERITED_MATERIAL = MATERIAL_COUNT;
static_assert(INHERITED_MATERIAL < 16, "a tile has four bits for its material");

void level_builder_init(struct level_builder *builder, struct level *level,
                        struct parse_options options, struct diagnostics *diagnostics)
{
    *level = (struct level){.floor_rgb = NO_RGB, .ceiling_rgb = NO_RGB};
    *builder =
        (struct level_builder){.level = level, .diagnostics = diagnostics, .options = options};
    init_default_legend(&builder->legend);
    for (const char *glyph = GLYPHS_SINCE_VERSION_1; options.disables_inference && *glyph; glyph++)
        builder->legend.definitions[(uint8_t)*glyph].kind = KIND_UNKNOWN;
}

static void report_limit_exceeded(struct level_builder *builder, const char *location, int limit,
                                  const char *unit)
{
    if (!builder->is_aborted)
        report_error(builder->diagnostics, location, "the map exceeds the limit of %d %s", limit,
                     unit);
    builder->is_aborted = true;
}

static void report_row_limit_exceeded(struct level_builder *builder, const char *location)
{
    report_limit_exceeded(builder, location, MAX_MAP_SIDE, "rows");
}

bool row_list_add(struct row_list *rows, struct span line, struct level_builder *builder)
{
    if (rows->count == MAX_MAP_SIDE + MAX_NON_GRID_LINES) {
        report_row_limit_exceeded(builder, rows->items[MAX_MAP_SIDE].start);
        return false;
    }
    rows->items = grow_array(rows->items, rows->count, sizeof *rows->items);
    rows->items[rows->count++] = line;
    return true;
}

static void add_placement(struct level_builder *builder, const struct tile_definition *definition,
                          const char *location)
{
    struct level *level = builder->level;
    const struct placement placement = {*definition, builder->cursor,
                                        (int)(location - builder->diagnostics->text.start)};
    if (has_role(definition->kind, ROLE_PLAYER) && builder->has_start) {
        if (!builder->has_second_start)
            report_error(builder->diagnostics, location,
                         "a second start position; the first is at row %d, column %d of the grid; "
                         "remove one",
                         level->start.position.y + 1, level->start.position.x + 1);
        builder->has_second_start = true;
    } else if (has_role(definition->kind, ROLE_PLAYER)) {
        level->start = placement;
        builder->has_start = true;
    } else if (level->placement_count == MAX_ENTITIES) {
        report_limit_exceeded(builder, location, MAX_ENTITIES, "entities");
    } else {
        level->placements = grow_array(level->placements, level->placement_count, sizeof placement);
        level->placements[level->placement_count++] = placement;
    }
}

// Appends a row of SHAPE_VOID. The row stride is MAX_MAP_SIDE until the tiles are packed.
static void begin_row(struct tile_grid *tiles)
{
    tiles->data = grow_array(tiles->data, tiles->height, MAX_MAP_SIDE);
    memset(tiles->data + (size_t)tiles->height * MAX_MAP_SIDE, SHAPE_VOID, MAX_MAP_SIDE);
}

static bool inherits_material(enum tile_shape shape)
{
    return shape == SHAPE_PUSHWALL || (shape_is_wall(shape) && shape != SHAPE_WALL);
}

void level_builder_add_cell(struct level_builder *builder, const struct tile_definition *definition,
                            const char *location)
{
    if (builder->cursor.x == MAX_MAP_SIDE)
        report_limit_exceeded(builder, location, MAX_MAP_SIDE, "columns");
    if (builder->cursor.y == MAX_MAP_SIDE)
        report_row_limit_exceeded(builder, location);
    if (builder->is_aborted)
        return;
    if (builder->cursor.x == 0)
        begin_row(&builder->level->tiles);
    const enum tile_shape shape = get_shape_for_kind(definition->kind);
    const enum material default_material =
        inherits_material(shape) ? INHERITED_MATERIAL : builder->default_wall_material;
    builder->level->tiles.data[builder->cursor.y * MAX_MAP_SIDE + builder->cursor.x] =
        make_tile(shape, definition->has_material ? definition->material : default_material);
    builder->level->wall_count += shape_is_wall(shape) || shape == SHAPE_PUSHWALL;
    if (!has_role(definition->kind, ROLE_TERRAIN))
        add_placement(builder, definition, location);
    builder->cursor.x++;
}

void level_builder_add_number(struct level_builder *builder, int value,
                              const struct tile_definition *fallback, const char *location)
{
    struct number_entry *entry = find_or_add_number(&builder->numbers, value);
    if (entry && entry->count < MAX_RECORDED_POSITIONS) {
        if (entry->count == 0)
            entry->first_offset = (int)(location - builder->diagnostics->text.start);
        entry->positions[entry->count] = builder->cursor;
    }
    if (entry)
        entry->count++;
    level_builder_add_cell(builder, entry && entry->is_defined ? &entry->definition : fallback,
                           location);
}

// Returns true if `location` is in a line such as "floor_height:".
static bool is_misspelt_layer_key(struct span text, const char *location)
{
    while (location > text.start && !is_one_of(location[-1], "\r\n"))
        location--;
    const struct span line = span_trim(consume_line(&(struct span){location, text.end}));
    return span_contains_ignore_case(line, "height") && line.end[-1] == ':';
}

static void report_unknown_tile(struct level_builder *builder, const char *location)
{
    if (is_misspelt_layer_key(builder->diagnostics->text, location)) {
        report_error(builder->diagnostics, location,
                     "unknown layer key; expected \"floor-heights:\" or \"ceiling-heights:\"");
        builder->is_aborted = true;
    } else if (*location == '\t')
        report_error(builder->diagnostics, location,
                     "a tab in the grid has an ambiguous width; use spaces or dots");
    else if (*location < ' ' || *location > '~' || is_one_of(*location, RESERVED_GLYPHS))
        report_error(builder->diagnostics, location,
                     "unknown tile '%lc', which no legend can define; replace it with one such as "
                     "'#' or '.'",
                     (wint_t)consume_printable_character(
                         &(struct span){location, builder->diagnostics->text.end}));
    else
        report_error(builder->diagnostics, location,
                     "unknown tile '%c'; define it in the header, as in \"legend: %c = wall\" (or "
                     "floor, start, exit, guard...)",
                     *location, *location);
}

void level_builder_add_glyph(struct level_builder *builder, uint8_t glyph, const char *location)
{
    const struct tile_definition *definition = &builder->legend.definitions[glyph];
    if (glyph >= '1' && glyph <= '9') {
        level_builder_add_number(builder, glyph - '0', definition, location);
        return;
    }
    builder->has_standard_walls |= glyph == '#';
    builder->has_symbols |= definition->kind != KIND_FLOOR;
    if (definition->kind == KIND_UNKNOWN && !builder->is_glyph_reported[glyph] &&
        !builder->is_aborted) {
        builder->is_glyph_reported[glyph] = true;
        report_unknown_tile(builder, location);
    }
    level_builder_add_cell(builder, definition, location);
}

void level_builder_end_row(struct level_builder *builder)
{
    if (builder->cursor.x == 0)
        return;
    struct tile_grid *tiles = &builder->level->tiles;
    tiles->width = max_int(tiles->width, builder->cursor.x);
    tiles->height = ++builder->cursor.y;
    builder->cursor.x = 0;
}

void level_builder_pack_tiles(struct level_builder *builder)
{
    struct tile_grid *tiles = &builder->level->tiles;
    const size_t width = (size_t)tiles->width;
    for (size_t y = 1; y < (size_t)tiles->height; y++)
        memmove(tiles->data + y * width, tiles->data + y * MAX_MAP_SIDE, width);
    tiles->data = reallocate_array(tiles->data, tile_grid_get_area(tiles), 1);
}

// Returns the material of a wall adjacent to `position`, preferably one that faces the same room.
// Returns `default_material` if no adjacent tile is a plain wall other than bars.
static enum material find_adjacent_material(const struct tile_grid *tiles,
                                            struct tile_position position,
                                            enum material default_material)
{
    enum material material = default_material;
    for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        const uint8_t adjacent_tile = get_tile_at(tiles, step_tile_position(position, direction));
        if (get_tile_shape(adjacent_tile) != SHAPE_WALL || tile_is_barred(adjacent_tile))
            continue;
        material = get_tile_material(adjacent_tile);
        if (!door_has_jambs(tiles, position, rotate_direction(direction, 1)))
            break;
    }
    return material;
}

static void resolve_inherited_materials(struct tile_grid *tiles, enum tile_shape shape,
                                        enum material default_material)
{
    const uint8_t *end = tiles->data + tile_grid_get_area(tiles);
    for (uint8_t *tile = tiles->data;
         (tile = memchr(tile, make_tile(shape, INHERITED_MATERIAL), (size_t)(end - tile)));) {
        const int index = (int)(tile - tiles->data);
        *tile = make_tile(
            shape, find_adjacent_material(
                       tiles, (struct tile_position){index % tiles->width, index / tiles->width},
                       default_material));
    }
}

static enum direction get_direction_toward(struct tile_position from, struct tile_position to)
{
    if (abs(to.x - from.x) >= abs(to.y - from.y))
        return to.x > from.x ? EAST : WEST;
    return to.y > from.y ? SOUTH : NORTH;
}

bool level_builder_finish(struct level_builder *builder)
{
    struct level *level = builder->level;
    level_builder_pack_tiles(builder);
    for (int shape = 0; shape < SHAPE_COUNT; shape++)
        if (inherits_material((enum tile_shape)shape))
            resolve_inherited_materials(&level->tiles, (enum tile_shape)shape,
                                        builder->default_wall_material);
    if (!builder->has_start && level->placement_count == 1 &&
        level->placements[0].definition.kind == KIND_PLANT)
        report_warning(builder->diagnostics,
                       builder->diagnostics->text.start + level->placements[0].text_offset,
                       "'P' is read as a plant; use '@' for the player start");
    resolve_heights(level);
    if (!builder->has_start && !select_player_start(level))
        return false;
    if (!level->start.definition.has_facing)
        level->start.definition.facing =
            find_max_clearance_direction(&level->tiles, level->start.position);
    for (int i = 0; i < level->placement_count; i++) {
        struct placement *placement = &level->placements[i];
        if (!placement->definition.has_facing)
            placement->definition.facing =
                get_direction_toward(placement->position, level->start.position);
    }
    return true;
}
