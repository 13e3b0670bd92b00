// Sets the floor and ceiling heights. Each tile gets the height that its room asks for, and is then
// lowered until no neighbour is more than one step below it. That turns every difference into
// stairs, so the level stays connected in both directions. Galleries and lava are applied last.
#include <stdlib.h>

#include "base/memory.h"
#include "map/bfs.h"
#include "map/generator/generator.h"

constexpr int MIN_ROOM_UNITS = 3;
constexpr int MAX_ROOM_UNITS = 14;
constexpr int MAX_FEATURE_UNITS = 3;
constexpr int CORRIDOR_HEADROOM_UNITS = 7;
constexpr int MIN_ROOM_HEADROOM_UNITS = 7;
constexpr int MAX_ROOM_HEADROOM_UNITS = 11;
constexpr int MERLON_UNITS = 2;

struct elevation {
    struct generator *generator;
    struct tile_grid units;
    struct tile_grid level_flags; // two adjacent tiles that both have this flag get equal heights
    struct bfs tiles;             // its queue lists every tile that has a floor
};

static char encode_height(int units)
{
    return "0123456789abcdefghijklmnopqrstuvwxyz"[units];
}

static bool has_floor(const void *generator, struct tile_position position)
{
    const char glyph = get_glyph_at(generator, position);
    return glyph && !(glyph >= '1' && glyph <= '9') && !is_one_of(glyph, "#!JX");
}

// The floor rises or falls with the distance from the start, so a level has an overall slope.
static void choose_room_heights(struct generator *generator)
{
    const int range = MAX_ROOM_UNITS - MIN_ROOM_UNITS;
    const int phase = sample_int(generator, 0, 2 * range);
    for (int i = 0; i < count_rooms(generator); i++) {
        struct room *room = &generator->rooms[i];
        const int wave =
            (phase + 3 * room->distance_from_start + sample_int(generator, 0, 1)) % (2 * range);
        room->floor_units = MIN_ROOM_UNITS + abs(wave - range);
    }
}

static int get_feature_offset(const struct room *room, struct tile_position position)
{
    const int ring_index = clamp_int(get_room_inset(room, position) - 1, 0, MAX_FEATURE_UNITS);
    const int entrance_distance = room->entrance_side == EAST || room->entrance_side == WEST
                                      ? abs(position.x - room->entrance_position.x)
                                      : abs(position.y - room->entrance_position.y);
    switch (room->feature) {
    case FEATURE_DAIS:
        return ring_index;
    case FEATURE_BASIN:
        return -ring_index;
    case FEATURE_TERRACES:
        return clamp_int((entrance_distance - 1) / 2, 0, MAX_FEATURE_UNITS);
    default:
        return 0;
    }
}

// Returns the distance around a tile with `glyph` within which the floor must be level, or -1.
static int get_level_radius(char glyph)
{
    if (glyph == '=')
        return PUSHWALL_TRAVEL_TILES + 1;
    return is_one_of(glyph, "DOM*") || glyph == LAVA_GLYPH ? 1 : -1;
}

static void init_tile(struct elevation *elevation, struct tile_position position)
{
    const struct generator *generator = elevation->generator;
    const int radius = get_tile_at(&generator->gallery_rises, position)
                           ? 0
                           : get_level_radius(get_glyph_at(generator, position));
    for (int y = position.y - radius; y <= position.y + radius; y++)
        for (int x = position.x - radius; x <= position.x + radius; x++)
            set_tile_at(&elevation->level_flags, (struct tile_position){x, y}, true);
    set_tile_at(&elevation->units, position, MAX_ROOM_UNITS + MAX_FEATURE_UNITS);
}

// Lowers the tile at `position` to within one step of its eight neighbours. Returns true if it
// changed.
static bool relax_tile(struct elevation *elevation, struct tile_position position)
{
    const int previous_units = get_tile_at(&elevation->units, position);
    const bool is_level = get_tile_at(&elevation->level_flags, position);
    int units = previous_units;
    for (int y = position.y - 1; y <= position.y + 1; y++) {
        for (int x = position.x - 1; x <= position.x + 1; x++) {
            const struct tile_position neighbour = {x, y};
            if (bfs_has_reached(&elevation->tiles, neighbour))
                units = min_int(units,
                                get_tile_at(&elevation->units, neighbour) +
                                    !(is_level && get_tile_at(&elevation->level_flags, neighbour)));
        }
    }
    set_tile_at(&elevation->units, position, (uint8_t)units);
    return units != previous_units;
}

static void compute_floors(struct elevation *elevation)
{
    const struct generator *generator = elevation->generator;
    const int tile_count = elevation->tiles.reached_count;
    for (int i = 0; i < tile_count; i++)
        init_tile(elevation, bfs_get_position(&elevation->tiles, i));
    for (const struct room *room = generator->rooms;
         room < generator->rooms + count_rooms(generator); room++)
        for (struct tile_position position = get_scan_start(room, 1);
             advance_room_scan(room, 1, &position);)
            set_tile_at(&elevation->units, position,
                        (uint8_t)(room->floor_units + get_feature_offset(room, position)));
    for (int pass = 0, change_count = 1; change_count > 0; pass++) {
        change_count = 0;
        for (int i = 0; i < tile_count; i++)
            change_count += relax_tile(
                elevation, bfs_get_position(&elevation->tiles, pass % 2 ? tile_count - 1 - i : i));
    }
}

static void write_tile(struct elevation *elevation, struct tile_position position)
{
    struct generator *generator = elevation->generator;
    const int units = max_int(get_tile_at(&elevation->units, position) +
                                  max_int(get_tile_at(&generator->gallery_rises, position) - 1, 0) -
                                  (get_glyph_at(generator, position) == LAVA_GLYPH),
                              0);
    set_tile_at(&elevation->units, position, (uint8_t)units);
    set_tile_at(&generator->floors, position, (uint8_t)encode_height(units));
    if (generator->style->sky_percent < 100)
        set_tile_at(&generator->ceilings, position,
                    (uint8_t)encode_height(units + CORRIDOR_HEADROOM_UNITS));
}

static int find_highest_floor(const struct elevation *elevation, const struct room *room)
{
    int highest_units = 0;
    for (struct tile_position position = get_scan_start(room, 1);
         advance_room_scan(room, 1, &position);)
        if (bfs_has_reached(&elevation->tiles, position))
            highest_units = max_int(highest_units, get_tile_at(&elevation->units, position));
    return highest_units;
}

// Gives `room` a ceiling that is higher in its middle, or open sky and battlements.
static void write_room_ceiling(struct elevation *elevation, const struct room *room)
{
    struct generator *generator = elevation->generator;
    const int ceiling_units =
        find_highest_floor(elevation, room) +
        sample_int(generator, MIN_ROOM_HEADROOM_UNITS, MAX_ROOM_HEADROOM_UNITS);
    const bool has_sky = sample_chance(generator, generator->style->sky_percent);
    for (struct tile_position position = get_scan_start(room, 1);
         advance_room_scan(room, 1, &position);) {
        const int inset = get_room_inset(room, position);
        const bool is_wall =
            !has_floor(generator, position) && get_glyph_at(generator, position) != 'X';
        if (has_sky && is_wall)
            set_tile_at(&generator->floors, position,
                        (uint8_t)encode_height(ceiling_units +
                                               MERLON_UNITS * ((position.x + position.y) % 2)));
        if (has_sky && (is_wall || inset >= 0))
            set_tile_at(&generator->ceilings, position, '*');
        else if (!has_sky && !is_wall && inset >= 0)
            set_tile_at(&generator->ceilings, position,
                        (uint8_t)encode_height(ceiling_units + (inset >= 2 ? 2 : 0)));
    }
}

void assign_heights(struct generator *generator)
{
    const struct tile_grid *glyphs = &generator->glyphs;
    const size_t area = tile_grid_get_area(glyphs);
    struct elevation elevation = {generator,
                                  {glyphs->width, glyphs->height, allocate_array(area, 1)},
                                  {glyphs->width, glyphs->height, allocate_array(area, 1)},
                                  {}};
    bfs_init(&elevation.tiles, glyphs, area);
    for (const struct room *room = generator->rooms;
         room < generator->rooms + count_rooms(generator); room++)
        for (struct tile_position position = get_scan_start(room, 0);
             advance_room_scan(room, 0, &position);)
            if (has_floor(generator, position))
                bfs_add_source(&elevation.tiles, position);
    bfs_visit_all(&elevation.tiles, has_floor, generator);
    choose_room_heights(generator);
    compute_floors(&elevation);
    for (int i = 0; i < elevation.tiles.reached_count; i++)
        write_tile(&elevation, bfs_get_position(&elevation.tiles, i));
    for (int i = 0; i < count_rooms(generator); i++)
        write_room_ceiling(&elevation, &generator->rooms[i]);
    bfs_free(&elevation.tiles);
    free(elevation.units.data);
    free(elevation.level_flags.data);
}
