#include "campaign/map_serializer.h"

#include <stdlib.h>
#include <string.h>

#include "base/serializer.h"
#include "map/access.h"

constexpr int MAX_MAP_NAME_LENGTH = 4096;
constexpr int MAX_PAR_SECONDS = 60000;
constexpr int MAX_RGB = 0xffffff;

// Each "tile" line defines the next glyph of the "rows" section, starting at FIRST_GLYPH.
constexpr int FIRST_GLYPH = '#';
constexpr int MAX_GLYPHS = 256 - FIRST_GLYPH;

// A layer row has one of these characters for each tile. The index is the layer value.
static const char layer_glyphs[] = ".0123456789abcdefghijklmnopqrstuvwxyz";
static_assert(sizeof layer_glyphs - 1 == MAX_HEIGHT_UNITS + 2);
constexpr char SKY_GLYPH = '*';
constexpr char FLOOR_LAYER_TAG[] = "floor-heights";
constexpr char CEILING_LAYER_TAG[] = "ceiling-heights";

struct map_record {
    char name[MAX_MAP_NAME_LENGTH + 1];
    uint64_t checksum;
};

struct text_record {
    char text[MAX_MAP_TEXT_LENGTH + 1];
};

struct tile_record {
    enum tile_shape shape;
    enum material material;
};

// clang-format off
#define OWNER struct map_record
static const struct field map_fields[] = {FIELD("name", name), FIELD("checksum", checksum), {}};
#undef OWNER

#define OWNER struct text_record
static const struct field text_fields[] = {FIELD("text", text), {}};
#undef OWNER

#define OWNER struct level
static const struct field level_fields[] = {
    NUMBER_FIELD("width", tiles.width, 1, MAX_MAP_SIDE),
    NUMBER_FIELD("height", tiles.height, 1, MAX_MAP_SIDE),
    NUMBER_FIELD("par", par_seconds, 0, MAX_PAR_SECONDS),
    ENUM_FIELD("palette", theme, theme_names),
    NUMBER_FIELD("wall-height", wall_height, 0, MAX_WALL_HEIGHT),
    NUMBER_FIELD("floor", floor_rgb, NO_RGB, MAX_RGB),
    NUMBER_FIELD("ceiling", ceiling_rgb, NO_RGB, MAX_RGB),
    NUMBER_FIELD("number", level_number, 0, MAX_LEVELS),
    FIELD("secret", is_secret),
    FIELD("beacon", has_beacon),
    FIELD("sweep", pushwalls_ignore_items),
    NUMBER_FIELD("health", inventory.health, 0, MAX_HEALTH),
    NUMBER_FIELD("armour", inventory.armour, 0, MAX_ARMOUR),
    NUMBER_FIELD("ammo", inventory.ammo, 0, MAX_AMMO),
    BIT_SET_FIELD("weapons", inventory.weapons, weapon_names),
    ENUM_FIELD("weapon", inventory.weapon, weapon_names),
    {}};
#undef OWNER

#define OWNER struct tile_record
static const struct field tile_fields[] = {
    ENUM_FIELD("shape", shape, shape_names),
    ENUM_FIELD("material", material, material_names),
    {}};
#undef OWNER

#define OWNER struct placement
static const struct field placement_fields[] = {
    OPTIONAL_TABLE_FIELD("kind", definition.kind, entity_kinds),
    NUMBER_FIELD("x", position.x, 0, MAX_MAP_SIDE),
    NUMBER_FIELD("y", position.y, 0, MAX_MAP_SIDE),
    ENUM_FIELD("facing", definition.facing, direction_names),
    ENUM_FIELD("from", definition.min_difficulty, difficulty_names),
    FIELD("veers", definition.is_diagonal),
    FIELD("patrol", definition.is_patrolling),
    FIELD("ambush", definition.is_ambusher),
    NUMBER_FIELD("note", definition.note_index, 0, MAX_ENTITIES),
    NUMBER_FIELD("circuit", definition.trigger_id, 0, MAX_TRIGGER_ID),
    NUMBER_FIELD("link", definition.link_id, 0, MAX_LINK_ID),
    OPTIONAL_TABLE_FIELD("carries", definition.dropped_item, entity_kinds),
    {}};
#undef OWNER
// clang-format on

static void write_text_line(FILE *stream, const char *tag, const char *text)
{
    if (!text)
        return;
    struct text_record record;
    format_text(record.text, sizeof record.text, "%s", text);
    serialize_fields(stream, tag, text_fields, &record);
}

static void write_tiles(FILE *stream, const struct tile_grid *tiles)
{
    uint8_t glyphs_by_tile[256] = {};
    uint8_t next_glyph = FIRST_GLYPH;
    for (const uint8_t *tile = tiles->data; tile < tiles->data + tile_grid_get_area(tiles);
         tile++) {
        if (!glyphs_by_tile[*tile]) {
            glyphs_by_tile[*tile] = next_glyph++;
            serialize_fields(
                stream, "tile", tile_fields,
                &(struct tile_record){get_tile_shape(*tile), get_tile_material(*tile)});
        }
    }
    fputs("rows\n", stream);
    uint8_t row[MAX_MAP_SIDE];
    for (int y = 0; y < tiles->height; y++) {
        const uint8_t *tile =
            &tiles->data[tile_grid_get_index(tiles, (struct tile_position){0, y})];
        for (int x = 0; x < tiles->width; x++)
            row[x] = glyphs_by_tile[tile[x]];
        fwrite(row, 1, (size_t)tiles->width, stream);
        fputc('\n', stream);
    }
}

static void write_layer(FILE *stream, const char *tag, const uint8_t *layer,
                        const struct tile_grid *tiles)
{
    if (!layer)
        return;
    fprintf(stream, "%s\n", tag);
    char row[MAX_MAP_SIDE];
    for (int y = 0; y < tiles->height; y++) {
        for (int x = 0; x < tiles->width; x++, layer++)
            row[x] = (char)(*layer == LAYER_SKY ? SKY_GLYPH : layer_glyphs[*layer]);
        fwrite(row, 1, (size_t)tiles->width, stream);
        fputc('\n', stream);
    }
}

void serialize_map(FILE *stream, const struct map *map)
{
    const struct level *level = &map->level;
    struct map_record record = {.checksum = map->checksum};
    format_text(record.name, sizeof record.name, "%s", map->name);
    serialize_fields(stream, "map", map_fields, &record);
    serialize_fields(stream, "level", level_fields, level);
    write_text_line(stream, "title", level->title);
    write_text_line(stream, "briefing", level->briefing);
    write_text_line(stream, "ending", level->ending);
    write_text_line(stream, "author", level->author);
    write_text_line(stream, "boss", level->boss_name);
    for (int i = 0; i < level->note_count; i++)
        write_text_line(stream, "note", level->notes[i]);
    write_tiles(stream, &level->tiles);
    write_layer(stream, FLOOR_LAYER_TAG, level->floor_layer, &level->tiles);
    write_layer(stream, CEILING_LAYER_TAG, level->ceiling_layer, &level->tiles);
    serialize_fields(stream, "start", placement_fields, &level->start);
    for (int i = 0; i < level->placement_count; i++)
        serialize_fields(stream, "place", placement_fields, &level->placements[i]);
}

// Returns the text of the next line if it has `tag`, or nullptr. The caller frees it.
static char *read_text_line(struct span *input, const char *tag)
{
    struct text_record record = {""};
    return deserialize_fields(input, tag, text_fields, &record)
               ? span_copy_string(make_span(record.text))
               : nullptr;
}

// Reads `tiles->data`, and adds the number of tiles of each shape to `shape_counts`. Returns false
// if the text is invalid.
static bool read_tiles(struct span *input, struct tile_grid *tiles, int shape_counts[SHAPE_COUNT])
{
    uint8_t tiles_by_glyph[MAX_GLYPHS];
    int glyph_count = 0;
    for (struct tile_record tile = {};
         glyph_count < MAX_GLYPHS && deserialize_fields(input, "tile", tile_fields, &tile);)
        tiles_by_glyph[glyph_count++] = make_tile(tile.shape, tile.material);
    if (!span_equals_ignore_case(consume_line(input), "rows") ||
        tile_grid_get_area(tiles) > (size_t)span_get_length(*input))
        return false;
    uint8_t *tile = tiles->data = allocate_array(tile_grid_get_area(tiles), 1);
    for (int y = 0; y < tiles->height; y++) {
        const struct span row = consume_line(input);
        if (span_get_length(row) != tiles->width)
            return false;
        for (const char *glyph = row.start; glyph < row.end; glyph++, tile++) {
            const uint8_t glyph_index = (uint8_t)(*glyph - FIRST_GLYPH);
            if (glyph_index >= glyph_count)
                return false;
            *tile = tiles_by_glyph[glyph_index];
            shape_counts[get_tile_shape(*tile)]++;
        }
    }
    return true;
}

// Reads `*layer` if the next line is `tag`. Returns false if the text is invalid.
static bool read_layer(struct span *input, const char *tag, const struct tile_grid *tiles,
                       uint8_t **layer)
{
    struct span remaining_text = *input;
    if (!span_equals_ignore_case(consume_line(&remaining_text), tag))
        return true;
    *input = remaining_text;
    uint8_t *value = *layer = allocate_array(tile_grid_get_area(tiles), 1);
    for (int y = 0; y < tiles->height; y++) {
        const struct span row = consume_line(input);
        if (span_get_length(row) != tiles->width)
            return false;
        for (const char *glyph = row.start; glyph < row.end; glyph++) {
            const char *match = memchr(layer_glyphs, *glyph, sizeof layer_glyphs - 1);
            if (!match && *glyph != SKY_GLYPH)
                return false;
            *value++ = match ? (uint8_t)(match - layer_glyphs) : LAYER_SKY;
        }
    }
    return true;
}

static bool read_layers(struct span *input, struct level *level)
{
    return read_layer(input, FLOOR_LAYER_TAG, &level->tiles, &level->floor_layer) &&
           read_layer(input, CEILING_LAYER_TAG, &level->tiles, &level->ceiling_layer) &&
           !(level->floor_layer &&
             memchr(level->floor_layer, LAYER_SKY, tile_grid_get_area(&level->tiles)));
}

static bool has_valid_ceilings(const struct level *level)
{
    for (int y = 0; level->ceiling_layer && y < level->tiles.height; y++)
        for (int x = 0; x < level->tiles.width; x++)
            if (is_ceiling_below_floor(level, (struct tile_position){x, y}))
                return false;
    return true;
}

static bool is_valid_placement(const struct level *level, const struct placement *placement)
{
    const enum entity_kind kind = placement->definition.kind;
    return !has_role(kind, ROLE_TERRAIN) && !has_role(kind, ROLE_PROJECTILE) &&
           (!placement->definition.dropped_item ||
            has_role(placement->definition.dropped_item, ROLE_PICKUP)) &&
           get_shape_at(&level->tiles, placement->position) == get_shape_for_kind(kind) &&
           (!has_role(kind, ROLE_NOTE) || placement->definition.note_index < level->note_count);
}

static bool read_placements(struct span *input, struct level *level)
{
    if (!deserialize_fields(input, "start", placement_fields, &level->start) ||
        !has_role(level->start.definition.kind, ROLE_PLAYER) ||
        !is_valid_placement(level, &level->start))
        return false;
    size_t min_tile_index = 0; // placements must be in row-major order, at most one per tile
    for (struct placement placement = {};
         deserialize_fields(input, "place", placement_fields, &placement);
         placement = (struct placement){}) {
        if (level->placement_count == MAX_ENTITIES ||
            has_role(placement.definition.kind, ROLE_PLAYER) ||
            !is_valid_placement(level, &placement) ||
            tile_grid_get_index(&level->tiles, placement.position) < min_tile_index)
            return false;
        min_tile_index = tile_grid_get_index(&level->tiles, placement.position) + 1;
        level->placements = grow_array(level->placements, level->placement_count, sizeof placement);
        level->placements[level->placement_count++] = placement;
    }
    return true;
}

static bool read_level(struct span *input, struct level *level)
{
    if (!deserialize_fields(input, "level", level_fields, level))
        return false;
    level->title = read_text_line(input, "title");
    level->briefing = read_text_line(input, "briefing");
    level->ending = read_text_line(input, "ending");
    level->author = read_text_line(input, "author");
    level->boss_name = read_text_line(input, "boss");
    for (char *note; (note = read_text_line(input, "note"));) {
        level->notes = grow_array(level->notes, level->note_count, sizeof *level->notes);
        level->notes[level->note_count++] = note;
    }
    int shape_counts[SHAPE_COUNT] = {};
    if (!read_tiles(input, &level->tiles, shape_counts) || !read_layers(input, level) ||
        !read_placements(input, level))
        return false;
    resolve_heights(level);
    return shape_counts[SHAPE_DOOR] == count_placements(level, ROLE_DOOR) &&
           shape_counts[SHAPE_MOVING_PUSHWALL] == 0 &&
           shape_counts[SHAPE_JUMP_PAD] + shape_counts[SHAPE_TELEPORTER] == level->link_count &&
           has_valid_ceilings(level);
}

struct map *deserialize_map(struct span *input)
{
    struct map_record record = {};
    if (!deserialize_fields(input, "map", map_fields, &record))
        return nullptr;
    struct map *map = allocate_array(1, sizeof *map);
    *map =
        (struct map){.name = span_copy_string(make_span(record.name)), .checksum = record.checksum};
    if (read_level(input, &map->level))
        return map;
    map_free(map);
    return nullptr;
}
