// The tables of entity kinds and materials, and the legend that maps glyphs to them.
#pragma once

#include <stdint.h>

#include "base/span.h"
#include "base/tile_position.h"

enum material {
    STONE,
    BRICK,
    WOOD,
    MOSS,
    BARS,
    BANNER,
    BOOKS,
    MARBLE,
    WINDOW_MATERIAL,
    MATERIAL_COUNT
};
enum theme {
    THEME_KEEP,
    THEME_DUNGEON,
    THEME_GARDEN,
    THEME_LIBRARY,
    THEME_CRYPT,
    THEME_THRONE,
    THEME_COUNT
};
enum difficulty { EASY, NORMAL, HARD, DIFFICULTY_COUNT };
enum weapon { KNIFE, PISTOL, SCATTERGUN, REPEATER, MORTAR, WEAPON_COUNT };

static inline unsigned get_weapon_bit(enum weapon weapon)
{
    return 1U << weapon;
}

enum key { NO_KEY = 0, GOLD_KEY = 1, IRON_KEY = 2, ALL_KEYS = 3 }; // bit flags

// A trigger ID ("circuit" in map files) links switches and tripwires to the gates, false walls and
// dormant enemies that they activate. A boss activates the last two IDs as it loses health.
constexpr int MAX_TRIGGER_ID = 9;
constexpr int BOSS_TRIGGER_ID = MAX_TRIGGER_ID - 1;
constexpr int ALL_TRIGGERS = 0x7fc; // get_trigger_bit() of every ID

// Returns the bit for `trigger_id`, or 0 for ID 0, which means no trigger. Trigger bits are above
// the bits of `enum key`, so one mask can hold both.
static inline unsigned get_trigger_bit(int trigger_id)
{
    return trigger_id ? 2U << trigger_id : 0;
}

// The low four bits of a tile. The high four bits are the `enum material` of a wall.
enum tile_shape {
    SHAPE_VOID, // outside the map, and solid
    SHAPE_FLOOR,
    SHAPE_OBSTACLE, // floor with an obstacle on it
    SHAPE_DOOR,
    SHAPE_WALL,
    SHAPE_PUSHWALL,
    SHAPE_MOVING_PUSHWALL, // partly covered by a moving pushwall
    SHAPE_EXIT,
    SHAPE_TORCH, // a wall with a torch on each open side
    SHAPE_SWITCH,
    SHAPE_FALSE_WALL, // a wall until its trigger is activated
    SHAPE_LAVA,
    SHAPE_LIFT,
    SHAPE_JUMP_PAD,
    SHAPE_TELEPORTER,
};

constexpr int SHAPE_COUNT = SHAPE_TELEPORTER + 1;

// A link ID connects jump pads to their landing, and a teleporter to its partner.
constexpr int MAX_LINK_ID = 999;

enum entity_kind {
    KIND_UNKNOWN,
    KIND_VOID,
    KIND_FLOOR,
    KIND_WALL,
    KIND_TORCH,
    KIND_PUSHWALL,
    KIND_DOOR,
    KIND_GOLD_DOOR,
    KIND_IRON_DOOR,
    KIND_GATE,
    KIND_SWITCH,
    KIND_FALSE_WALL,
    KIND_EXIT,
    KIND_SECRET_EXIT,
    KIND_PATROL_TURN,
    KIND_SPAWN,
    KIND_PLAYER,
    KIND_GUARD,
    KIND_HOUND,
    KIND_KNIGHT,
    KIND_CROSSBOWMAN,
    KIND_SHIELD_BEARER,
    KIND_SAPPER,
    KIND_CASTELLAN,
    KIND_KEG,
    KIND_TABLE,
    KIND_ARMOUR,
    KIND_PLANT,
    KIND_BARREL,
    KIND_PILLAR,
    KIND_BRAZIER,
    KIND_LAMP,
    KIND_BONES,
    KIND_BREAD,
    KIND_BANDAGES,
    KIND_MAIL,
    KIND_AMMO,
    KIND_COINS,
    KIND_CROWN,
    KIND_GOLD_KEY,
    KIND_IRON_KEY,
    KIND_SCATTERGUN,
    KIND_REPEATER,
    KIND_MORTAR,
    KIND_NOTE,
    KIND_TRIPWIRE,
    KIND_BOLT,
    KIND_FIREBALL,
    KIND_SHELL,
    KIND_LAVA,
    KIND_LIFT,
    KIND_JUMP_PAD,
    KIND_LANDING,
    KIND_TELEPORTER,
    KIND_RUNE,
    KIND_METEOR,
    KIND_SHOCKWAVE,
    KIND_COUNT
};

enum entity_role {
    ROLE_TERRAIN, // fully described by the tile, and has no placement
    ROLE_PUSHWALL,
    ROLE_DOOR,
    ROLE_SWITCH,
    ROLE_FALSE_WALL,
    ROLE_EXIT,
    ROLE_PATROL_TURN,
    ROLE_SPAWN,
    ROLE_PLAYER,
    ROLE_ENEMY,
    ROLE_OBSTACLE,
    ROLE_SCENERY,
    ROLE_PICKUP,
    ROLE_NOTE,
    ROLE_TRIPWIRE,
    ROLE_LINK,       // an end of a jump or a teleport
    ROLE_PROJECTILE, // created only at run time
};

enum entity_flags : unsigned {
    FLAG_ACTOR = 1 << 0,          // updated in every tick
    FLAG_MAP_OBJECT = 1 << 1,     // its placement becomes an entity that is not an enemy
    FLAG_EXPLOSIVE = 1 << 2,      // an obstacle that any damage ignites
    FLAG_BOSS = 1 << 3,           // blocks the exit while it is alive
    FLAG_USES_TRIGGER = 1 << 4,   // has trigger ID 1 unless the map gives another
    FLAG_CAMPAIGN_ONLY = 1 << 5,  // omitted from arenas
    FLAG_FIRE_DAMAGE = 1 << 6,    // the fire resistance perk applies to its damage
    FLAG_PROXIMITY_FUSE = 1 << 7, // a projectile that explodes near an opponent
    FLAG_SECRET_EXIT = 1 << 8,    // leads to a secret level
    FLAG_LIGHT_SOURCE = 1 << 9,   // illuminates the surrounding tiles
    FLAG_MOBILE = 1 << 10,        // an actor that walks, falls and rides lifts
    FLAG_POWER_UP = 1 << 11,      // a pickup whose appearance in an arena is announced
};

struct entity_kind_info {
    const char *name; // in legends and saved games
    char glyph;       // in the default legend; 0 for none
    enum entity_role role;
    enum tile_shape shape; // of the tile on which a map places it
    unsigned flags;        // of `enum entity_flags`
    enum key key;          // that a door requires or a pickup grants
};

// The tile and entity that one glyph of a grid represents.
struct tile_definition {
    enum entity_kind kind;
    enum material material;
    enum direction facing;
    enum difficulty min_difficulty; // the entity is omitted at lower difficulties
    bool has_material, has_facing;
    bool is_diagonal;   // a patrol turn points 45 degrees clockwise of `facing`
    bool is_patrolling; // walks forward, and turns at walls
    bool is_ambusher;   // is not alerted by gunfire
    int note_index;     // into `level.notes`
    int trigger_id;
    int link_id;
    enum entity_kind dropped_item; // overrides an enemy's default drop; KIND_UNKNOWN for none
};

#define RESERVED_GLYPHS ",;\"" // cell delimiters, which a legend cannot define

struct legend {
    struct tile_definition definitions[256];
};

extern const struct entity_kind_info entity_kinds[KIND_COUNT];
extern const char *const shape_names[SHAPE_COUNT];
extern const char *const material_names[MATERIAL_COUNT];
extern const char *const theme_names[THEME_COUNT];
extern const char *const difficulty_names[DIFFICULTY_COUNT];
extern const char *const direction_names[DIRECTION_COUNT];
extern const char *const weapon_names[WEAPON_COUNT];
extern const char *const key_names[IRON_KEY + 1]; // indexed by a single key, not by a mask

static inline bool has_role(enum entity_kind kind, enum entity_role role)
{
    return entity_kinds[kind].role == role;
}

static inline bool has_flag(enum entity_kind kind, enum entity_flags flag)
{
    return entity_kinds[kind].flags & flag;
}

static inline enum tile_shape get_shape_for_kind(enum entity_kind kind)
{
    return entity_kinds[kind].shape;
}

// Returns the kind called `name`, ignoring case, or KIND_UNKNOWN.
enum entity_kind find_kind_by_name(struct span name);

// Returns the definition of `kind` with default attributes.
struct tile_definition make_tile_definition(enum entity_kind kind);

// Returns the mask of key and trigger bits that open `definition`, or 0 if it is not locked.
unsigned get_required_unlocks(const struct tile_definition *definition);

// Returns the mask of key and trigger bits that a player obtains by reaching `definition`.
unsigned get_granted_unlocks(const struct tile_definition *definition);

void init_default_legend(struct legend *legend);

// Returns true if a map's legend cannot redefine `glyph`.
bool is_fixed_glyph(char glyph);

// Returns the wall for a numeric cell. `number` starts at 1, and cycles through the materials.
struct tile_definition make_numbered_wall(int number);

struct tile_definition make_start_definition(enum direction facing);
