// The in-memory level that every map parser produces.
#pragma once

#include "map/tile_types.h"

constexpr int MAX_MAP_SIDE = 4096;
constexpr int MAX_ENTITIES = 65535;
constexpr int MAX_MAP_BYTES = 64 << 20;
constexpr int MAX_MAP_TEXT_LENGTH = 1000;

constexpr int PUSHWALL_TRAVEL_TILES = 2; // the distance that an unobstructed pushwall moves

struct tile_grid {
    int width, height;
    uint8_t *data; // in row-major order; see make_tile()
};

// An entity's initial position and attributes.
struct placement {
    struct tile_definition definition;
    struct tile_position position;
    int text_offset; // in the map's text, for diagnostics
};

constexpr int NO_RGB = -1;

constexpr double MIN_WALL_HEIGHT = 1.4;
constexpr double DEFAULT_WALL_HEIGHT = 1.7;
constexpr int MAX_WALL_HEIGHT = 4;

constexpr int MAX_HEALTH = 100;
constexpr int MAX_ARMOUR = 100;
constexpr int MAX_AMMO = 99;

// The player state that persists between levels.
struct inventory {
    int health, ammo, score;
    unsigned weapons; // a mask of get_weapon_bit()
    enum weapon weapon;
    int armour;
};

// The heights of one tile, as height codes; see map/heights.h.
struct tile_heights {
    uint8_t floor;        // of a lift, at its lower end
    uint8_t raised_floor; // of a lift, at its upper end; otherwise equal to `floor`
    uint8_t ceiling;
    uint8_t top; // of the wall or the roof, as seen from under open sky
};

struct lift_tile {
    struct tile_position position;
    int lift_index; // adjacent lift tiles with equal floors form one lift
};

// A jump pad and its landing, or a teleporter and its partner.
struct tile_link {
    struct tile_position source, destination;
};

struct level {
    struct tile_grid tiles;
    struct placement *placements; // sorted in row-major order; excludes `start`
    int placement_count;
    struct placement start;
    int wall_count;

    char *title, *author, *briefing, *ending, *boss_name; // nullptr if there is none
    int level_number;            // displayed number; 0 to derive it from the pack index
    int selected_grid;           // 0 unless --grid selected a grid other than the default
    bool is_secret;              // played only after a secret exit
    bool has_beacon;             // the ending screen shows the beacon animation
    bool pushwalls_ignore_items; // placements on floor tiles do not block pushwalls
    struct inventory inventory;  // for a game that starts here; unset if `health` is 0
    char **notes;
    int note_count;
    int par_seconds; // 0 if there is none
    enum theme theme;
    double wall_height;         // in tiles; 0 for the default
    int floor_rgb, ceiling_rgb; // 0xRRGGBB, or NO_RGB for the theme's colour

    // The map's height layers, with one layer value per tile; nullptr for an absent layer.
    uint8_t *floor_layer, *ceiling_layer;

    // resolve_heights() derives the remaining members.
    struct tile_heights *heights; // per tile; nullptr for a flat level
    struct lift_tile *lift_tiles; // sorted in row-major order
    int lift_tile_count, lift_count;
    struct tile_link *links;         // sorted by `source`
    struct tile_link *reverse_links; // the same links, sorted by `destination`
    int link_count;
};

static inline uint8_t make_tile(enum tile_shape shape, enum material material)
{
    return (uint8_t)(shape | material << 4);
}

static inline enum tile_shape get_tile_shape(uint8_t tile)
{
    return (enum tile_shape)(tile & 15);
}

static inline enum material get_tile_material(uint8_t tile)
{
    return (enum material)(tile >> 4);
}

static inline bool tile_grid_contains(const struct tile_grid *tiles, struct tile_position position)
{
    return position.x >= 0 && position.x < tiles->width && position.y >= 0 &&
           position.y < tiles->height;
}

static inline size_t tile_grid_get_area(const struct tile_grid *tiles)
{
    return (size_t)tiles->width * (size_t)tiles->height;
}

static inline size_t tile_grid_get_index(const struct tile_grid *tiles,
                                         struct tile_position position)
{
    return (size_t)position.y * (size_t)tiles->width + (size_t)position.x;
}

// Returns SHAPE_VOID if `position` is out of bounds.
static inline uint8_t get_tile_at(const struct tile_grid *tiles, struct tile_position position)
{
    return tile_grid_contains(tiles, position) ? tiles->data[tile_grid_get_index(tiles, position)]
                                               : SHAPE_VOID;
}

static inline enum tile_shape get_shape_at(const struct tile_grid *tiles,
                                           struct tile_position position)
{
    return get_tile_shape(get_tile_at(tiles, position));
}

// Returns true if an actor can stand anywhere on a tile of `shape`.
static inline bool shape_is_floor(enum tile_shape shape)
{
    return (1U << SHAPE_FLOOR | 1U << SHAPE_LAVA | 1U << SHAPE_LIFT | 1U << SHAPE_JUMP_PAD |
            1U << SHAPE_TELEPORTER) >>
               shape &
           1;
}

// Returns true if `shape` has nothing between its floor and its ceiling that blocks line of sight.
static inline bool shape_is_open(enum tile_shape shape)
{
    return shape_is_floor(shape) || shape == SHAPE_OBSTACLE;
}

// Returns true if an actor that enters a tile of `shape` is sent to another tile.
static inline bool shape_is_link_source(enum tile_shape shape)
{
    return shape == SHAPE_JUMP_PAD || shape == SHAPE_TELEPORTER;
}

static inline bool shape_is_wall(enum tile_shape shape)
{
    return shape == SHAPE_WALL || shape == SHAPE_TORCH || shape == SHAPE_SWITCH ||
           shape == SHAPE_FALSE_WALL;
}

// Returns true if `tile` is a wall of bars, which blocks movement but not sight, sound or shots.
static inline bool tile_is_barred(uint8_t tile)
{
    return tile == make_tile(SHAPE_WALL, BARS);
}

// Returns true if an actor can enter a tile of `shape`, assuming that doors can be opened.
static inline bool shape_is_passable(enum tile_shape shape)
{
    return shape_is_floor(shape) || shape == SHAPE_DOOR;
}

// Returns a deep copy of `tiles`. The caller frees its `data`.
[[nodiscard]] struct tile_grid tile_grid_copy(const struct tile_grid *tiles);

// Does nothing if `position` is out of bounds.
void set_tile_at(struct tile_grid *tiles, struct tile_position position, uint8_t tile);

// Returns true if the door at `position` has solid tiles on `side` and on the opposite side.
bool door_has_jambs(const struct tile_grid *tiles, struct tile_position position,
                    enum direction side);

int count_placements(const struct level *level, enum entity_role role);

// Returns the element of `level->placements` at `position`, or nullptr.
const struct placement *find_placement_at(const struct level *level, struct tile_position position);

// Returns true if a pushwall can move into `position`. It tests the placements of `level` instead
// of live entities, so that a pushwall's destination does not depend on where actors are.
bool can_pushwall_enter(const struct level *level, const struct tile_grid *tiles,
                        struct tile_position position);

void level_free(struct level *level);
