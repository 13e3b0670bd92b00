// The state that the stages of the level generator share. Each room occupies one cell of a lattice.
// room_graph.c connects the rooms and assigns their roles, carve.c writes their shapes,
// features.c adds galleries and lava, populate.c places their contents, and elevation.c sets the
// heights. All arithmetic is integer, so a seed gives the same level on
// every platform.
#pragma once

#include <string.h>

#include "base/random.h"
#include "map/generate.h"
#include "map/level.h"

constexpr char RESERVED_FLOOR_GLYPH = ':'; // floor that must stay empty

enum room_role { ROOM_COMBAT, ROOM_START, ROOM_KEY, ROOM_SWITCH, ROOM_EXIT, ROOM_VAULT };

constexpr char LAVA_GLYPH = '~';

enum room_feature {
    FEATURE_NONE,
    FEATURE_DAIS,
    FEATURE_BASIN,
    FEATURE_TERRACES,
    FEATURE_GALLERY,
    FEATURE_LAVA,
};

struct room {
    enum room_role role;
    enum room_feature feature;
    int floor_units;                   // before stairs connect the room to lower neighbours
    char door_glyphs[DIRECTION_COUNT]; // 0 on a side with no connection
    enum direction entrance_side;      // toward the start room
    int distance_from_start;           // in rooms
    struct tile_position min_corner, max_corner; // inclusive bounds of the floor
    struct tile_position entrance_position;
};

// The materials and props of one theme. sample_glyph() selects from each glyph string.
struct generator_style {
    enum theme theme;
    enum material corridor_material;
    const char *wall_glyphs, *ornament_glyphs, *furniture_glyphs;
    const char *title_nouns[3];
    int sky_percent; // of the rooms
    bool has_lava;
};

struct generator {
    struct generator_parameters parameters;
    uint64_t random_state;
    const struct generator_style *style;
    struct tile_grid glyphs;
    struct tile_grid gallery_rises;    // in height units above the room's floor, plus 1; else 0
    struct tile_grid floors, ceilings; // the characters of the two height layers
    int jump_pad_count;
    struct tile_position lattice_size; // in cells
    struct room *rooms;
};

void build_room_graph(struct generator *generator);
void carve_rooms(struct generator *generator);
void choose_room_features(struct generator *generator); // before carve_rooms()
void build_room_features(struct generator *generator);
void populate_rooms(struct generator *generator);
void assign_heights(struct generator *generator);

// Places `glyph` on free floor, unless it would disconnect the level. Returns true if it did.
bool try_place_glyph(struct generator *generator, struct tile_position position, char glyph);

// A jump pad and its landing have the glyphs at the same index.
#define JUMP_PAD_GLYPHS "adg"
#define LANDING_GLYPHS "ntw"
constexpr char LIFT_GLYPH = '_';

static inline int sample_int(struct generator *generator, int min_value, int max_value)
{
    return get_random_int(&generator->random_state, min_value, max_value);
}

static inline bool sample_chance(struct generator *generator, int percent)
{
    return sample_probability(&generator->random_state, percent);
}

static inline char sample_glyph(struct generator *generator, const char *glyphs)
{
    return glyphs[sample_int(generator, 0, (int)strlen(glyphs) - 1)];
}

static inline char get_glyph_at(const struct generator *generator, struct tile_position position)
{
    return (char)get_tile_at(&generator->glyphs, position);
}

static inline void set_glyph_at(struct generator *generator, struct tile_position position,
                                char glyph)
{
    set_tile_at(&generator->glyphs, position, (uint8_t)glyph);
}

static inline int count_rooms(const struct generator *generator)
{
    return generator->lattice_size.x * generator->lattice_size.y;
}

static inline struct tile_position get_room_cell(const struct generator *generator,
                                                 const struct room *room)
{
    const int index = (int)(room - generator->rooms);
    return (struct tile_position){index % generator->lattice_size.x,
                                  index / generator->lattice_size.x};
}

// Returns the neighbour of `room` in `direction`, or nullptr at the edge of the lattice.
static inline struct room *get_adjacent_room(const struct generator *generator,
                                             const struct room *room, enum direction direction)
{
    const struct tile_position cell = step_tile_position(get_room_cell(generator, room), direction);
    const bool is_inside = cell.x >= 0 && cell.y >= 0 && cell.x < generator->lattice_size.x &&
                           cell.y < generator->lattice_size.y;
    return is_inside ? &generator->rooms[cell.y * generator->lattice_size.x + cell.x] : nullptr;
}

static inline struct tile_position get_room_centre(const struct room *room)
{
    return (struct tile_position){(room->min_corner.x + room->max_corner.x) / 2,
                                  (room->min_corner.y + room->max_corner.y) / 2};
}

// Returns the number of tiles between `position` and the nearest side of `room`.
static inline int get_room_inset(const struct room *room, struct tile_position position)
{
    return min_int(min_int(position.x - room->min_corner.x, room->max_corner.x - position.x),
                   min_int(position.y - room->min_corner.y, room->max_corner.y - position.y));
}

// Advances `*position` in row-major order through `room` and `margin` tiles around it. Start at
// get_scan_start(). Returns false after the last tile.
static inline bool advance_room_scan(const struct room *room, int margin,
                                     struct tile_position *position)
{
    if (++position->x > room->max_corner.x + margin)
        *position = (struct tile_position){room->min_corner.x - margin, position->y + 1};
    return position->y <= room->max_corner.y + margin;
}

static inline struct tile_position get_scan_start(const struct room *room, int margin)
{
    return (struct tile_position){room->min_corner.x - margin - 1, room->min_corner.y - margin};
}
