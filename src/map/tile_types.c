#include "map/tile_types.h"

// Independent of MATERIAL_COUNT, so that adding a material does not change existing maps.
constexpr int NUMBERED_MATERIAL_COUNT = 9;

// clang-format off
const struct entity_kind_info entity_kinds[KIND_COUNT] = {
    [KIND_UNKNOWN]       = {"nothing",       0,   ROLE_TERRAIN,     SHAPE_FLOOR,      0, NO_KEY},
    [KIND_VOID]          = {"void",          0,   ROLE_TERRAIN,     SHAPE_VOID,       0, NO_KEY},
    [KIND_FLOOR]         = {"floor",         '.', ROLE_TERRAIN,     SHAPE_FLOOR,      0, NO_KEY},
    [KIND_WALL]          = {"wall",          '#', ROLE_TERRAIN,     SHAPE_WALL,       0, NO_KEY},
    [KIND_TORCH]         = {"torch",         '!', ROLE_TERRAIN,     SHAPE_TORCH,      FLAG_LIGHT_SOURCE, NO_KEY},
    [KIND_PUSHWALL]      = {"secret",        '=', ROLE_PUSHWALL,    SHAPE_PUSHWALL,   0, NO_KEY},
    [KIND_DOOR]          = {"door",          'D', ROLE_DOOR,        SHAPE_DOOR,       0, NO_KEY},
    [KIND_GOLD_DOOR]     = {"gold-door",     'O', ROLE_DOOR,        SHAPE_DOOR,       0, GOLD_KEY},
    [KIND_IRON_DOOR]     = {"iron-door",     'I', ROLE_DOOR,        SHAPE_DOOR,       0, IRON_KEY},
    [KIND_GATE]          = {"gate",          'M', ROLE_DOOR,        SHAPE_DOOR,       FLAG_USES_TRIGGER, NO_KEY},
    [KIND_SWITCH]        = {"switch",        'J', ROLE_SWITCH,      SHAPE_SWITCH,     FLAG_USES_TRIGGER, NO_KEY},
    [KIND_FALSE_WALL]    = {"false-wall",    0,   ROLE_FALSE_WALL,  SHAPE_FALSE_WALL, FLAG_USES_TRIGGER, NO_KEY},
    [KIND_EXIT]          = {"exit",          'X', ROLE_EXIT,        SHAPE_EXIT,       0, NO_KEY},
    [KIND_SECRET_EXIT]   = {"secret-exit",   0,   ROLE_EXIT,        SHAPE_EXIT,       FLAG_SECRET_EXIT, NO_KEY},
    [KIND_PATROL_TURN]   = {"turn",          0,   ROLE_PATROL_TURN, SHAPE_FLOOR,      0, NO_KEY},
    [KIND_SPAWN]         = {"spawn",         'S', ROLE_SPAWN,       SHAPE_FLOOR,      0, NO_KEY},
    [KIND_PLAYER]        = {"start",         '@', ROLE_PLAYER,      SHAPE_FLOOR,      FLAG_ACTOR | FLAG_MOBILE, NO_KEY},
    [KIND_GUARD]         = {"guard",         'G', ROLE_ENEMY,       SHAPE_FLOOR,      FLAG_ACTOR | FLAG_MOBILE | FLAG_CAMPAIGN_ONLY, NO_KEY},
    [KIND_HOUND]         = {"hound",         'H', ROLE_ENEMY,       SHAPE_FLOOR,      FLAG_ACTOR | FLAG_MOBILE | FLAG_CAMPAIGN_ONLY, NO_KEY},
    [KIND_KNIGHT]        = {"knight",        'K', ROLE_ENEMY,       SHAPE_FLOOR,      FLAG_ACTOR | FLAG_MOBILE | FLAG_CAMPAIGN_ONLY, NO_KEY},
    [KIND_CROSSBOWMAN]   = {"crossbowman",   'Y', ROLE_ENEMY,       SHAPE_FLOOR,      FLAG_ACTOR | FLAG_MOBILE | FLAG_CAMPAIGN_ONLY, NO_KEY},
    [KIND_SHIELD_BEARER] = {"shield-bearer", 'R', ROLE_ENEMY,       SHAPE_FLOOR,      FLAG_ACTOR | FLAG_MOBILE | FLAG_CAMPAIGN_ONLY, NO_KEY},
    [KIND_SAPPER]        = {"sapper",        'Z', ROLE_ENEMY,       SHAPE_FLOOR,      FLAG_ACTOR | FLAG_MOBILE | FLAG_CAMPAIGN_ONLY, NO_KEY},
    [KIND_CASTELLAN]     = {"castellan",     'C', ROLE_ENEMY,       SHAPE_FLOOR,      FLAG_ACTOR | FLAG_MOBILE | FLAG_BOSS | FLAG_CAMPAIGN_ONLY, NO_KEY},
    [KIND_KEG]           = {"keg",           '%', ROLE_OBSTACLE,    SHAPE_OBSTACLE,   FLAG_ACTOR | FLAG_MAP_OBJECT | FLAG_EXPLOSIVE, NO_KEY},
    [KIND_TABLE]         = {"table",         'T', ROLE_OBSTACLE,    SHAPE_OBSTACLE,   FLAG_MAP_OBJECT, NO_KEY},
    [KIND_ARMOUR]        = {"armour",        'A', ROLE_OBSTACLE,    SHAPE_OBSTACLE,   FLAG_MAP_OBJECT, NO_KEY},
    [KIND_PLANT]         = {"plant",         'P', ROLE_OBSTACLE,    SHAPE_OBSTACLE,   FLAG_MAP_OBJECT, NO_KEY},
    [KIND_BARREL]        = {"barrel",        'B', ROLE_OBSTACLE,    SHAPE_OBSTACLE,   FLAG_MAP_OBJECT, NO_KEY},
    [KIND_PILLAR]        = {"pillar",        'U', ROLE_OBSTACLE,    SHAPE_OBSTACLE,   FLAG_MAP_OBJECT, NO_KEY},
    [KIND_BRAZIER]       = {"brazier",       'F', ROLE_OBSTACLE,    SHAPE_OBSTACLE,   FLAG_MAP_OBJECT | FLAG_LIGHT_SOURCE, NO_KEY},
    [KIND_LAMP]          = {"lamp",          'L', ROLE_SCENERY,     SHAPE_FLOOR,      FLAG_MAP_OBJECT | FLAG_LIGHT_SOURCE, NO_KEY},
    [KIND_BONES]         = {"bones",         'b', ROLE_SCENERY,     SHAPE_FLOOR,      FLAG_MAP_OBJECT, NO_KEY},
    [KIND_BREAD]         = {"bread",         'f', ROLE_PICKUP,      SHAPE_FLOOR,      FLAG_MAP_OBJECT, NO_KEY},
    [KIND_BANDAGES]      = {"bandages",      'h', ROLE_PICKUP,      SHAPE_FLOOR,      FLAG_MAP_OBJECT, NO_KEY},
    [KIND_MAIL]          = {"mail",          'V', ROLE_PICKUP,      SHAPE_FLOOR,      FLAG_MAP_OBJECT, NO_KEY},
    [KIND_AMMO]          = {"ammo",          'm', ROLE_PICKUP,      SHAPE_FLOOR,      FLAG_MAP_OBJECT, NO_KEY},
    [KIND_COINS]         = {"coins",         '$', ROLE_PICKUP,      SHAPE_FLOOR,      FLAG_MAP_OBJECT | FLAG_CAMPAIGN_ONLY, NO_KEY},
    [KIND_CROWN]         = {"crown",         'c', ROLE_PICKUP,      SHAPE_FLOOR,      FLAG_MAP_OBJECT | FLAG_CAMPAIGN_ONLY, NO_KEY},
    [KIND_GOLD_KEY]      = {"gold-key",      'o', ROLE_PICKUP,      SHAPE_FLOOR,      FLAG_MAP_OBJECT | FLAG_CAMPAIGN_ONLY, GOLD_KEY},
    [KIND_IRON_KEY]      = {"iron-key",      'i', ROLE_PICKUP,      SHAPE_FLOOR,      FLAG_MAP_OBJECT | FLAG_CAMPAIGN_ONLY, IRON_KEY},
    [KIND_SCATTERGUN]    = {"scattergun",    'u', ROLE_PICKUP,      SHAPE_FLOOR,      FLAG_MAP_OBJECT, NO_KEY},
    [KIND_REPEATER]      = {"repeater",      'r', ROLE_PICKUP,      SHAPE_FLOOR,      FLAG_MAP_OBJECT, NO_KEY},
    [KIND_MORTAR]        = {"mortar",        'j', ROLE_PICKUP,      SHAPE_FLOOR,      FLAG_MAP_OBJECT, NO_KEY},
    [KIND_NOTE]          = {"note",          0,   ROLE_NOTE,        SHAPE_FLOOR,      FLAG_MAP_OBJECT | FLAG_CAMPAIGN_ONLY, NO_KEY},
    [KIND_TRIPWIRE]      = {"tripwire",      0,   ROLE_TRIPWIRE,    SHAPE_FLOOR,      FLAG_MAP_OBJECT | FLAG_USES_TRIGGER | FLAG_CAMPAIGN_ONLY, NO_KEY},
    [KIND_BOLT]          = {"bolt",          0,   ROLE_PROJECTILE,  SHAPE_FLOOR,      FLAG_ACTOR, NO_KEY},
    [KIND_FIREBALL]      = {"fireball",      0,   ROLE_PROJECTILE,  SHAPE_FLOOR,      FLAG_ACTOR | FLAG_FIRE_DAMAGE, NO_KEY},
    [KIND_SHELL]         = {"shell",         0,   ROLE_PROJECTILE,  SHAPE_FLOOR,      FLAG_ACTOR | FLAG_PROXIMITY_FUSE, NO_KEY},
    [KIND_LAVA]          = {"lava",          0,   ROLE_TERRAIN,     SHAPE_LAVA,       FLAG_LIGHT_SOURCE | FLAG_FIRE_DAMAGE, NO_KEY},
    [KIND_LIFT]          = {"lift",          0,   ROLE_TERRAIN,     SHAPE_LIFT,       0, NO_KEY},
    [KIND_JUMP_PAD]      = {"jump-pad",      0,   ROLE_LINK,        SHAPE_JUMP_PAD,   0, NO_KEY},
    [KIND_LANDING]       = {"landing",       0,   ROLE_LINK,        SHAPE_FLOOR,      0, NO_KEY},
    [KIND_TELEPORTER]    = {"teleporter",    0,   ROLE_LINK,        SHAPE_TELEPORTER, 0, NO_KEY},
    [KIND_RUNE]          = {"rune",          0,   ROLE_PICKUP,      SHAPE_FLOOR,      FLAG_ACTOR | FLAG_MAP_OBJECT | FLAG_POWER_UP, NO_KEY},
    [KIND_METEOR]        = {"meteor",        0,   ROLE_PROJECTILE,  SHAPE_FLOOR,      FLAG_ACTOR | FLAG_FIRE_DAMAGE, NO_KEY},
    [KIND_SHOCKWAVE]     = {"shockwave",     0,   ROLE_PROJECTILE,  SHAPE_FLOOR,      FLAG_ACTOR, NO_KEY},
};
// clang-format on

const char *const shape_names[SHAPE_COUNT] = {
    "void",  "floor",  "furnished", "door", "wall", "secret",   "sliding",   "exit",
    "torch", "switch", "false",     "lava", "lift", "jump-pad", "teleporter"};
const char *const material_names[MATERIAL_COUNT] = {"stone",  "brick", "wood",   "moss",  "bars",
                                                    "banner", "books", "marble", "window"};
const char *const theme_names[THEME_COUNT] = {"keep",    "dungeon", "garden",
                                              "library", "crypt",   "throne"};
const char *const difficulty_names[DIFFICULTY_COUNT] = {"easy", "normal", "hard"};
const char *const direction_names[DIRECTION_COUNT] = {"east", "south", "west", "north"};

const char *const weapon_names[WEAPON_COUNT] = {"knife", "pistol", "scattergun", "repeater",
                                                "mortar"};
const char *const key_names[IRON_KEY + 1] = {
    [NO_KEY] = "none", [GOLD_KEY] = "gold", [IRON_KEY] = "iron"};

enum entity_kind find_kind_by_name(struct span name)
{
    for (enum entity_kind kind = 0; kind < KIND_COUNT; kind++)
        if (span_equals_ignore_case(name, entity_kinds[kind].name))
            return kind;
    return KIND_UNKNOWN;
}

struct tile_definition make_tile_definition(enum entity_kind kind)
{
    return (struct tile_definition){.kind = kind,
                                    .trigger_id = has_flag(kind, FLAG_USES_TRIGGER),
                                    .link_id = has_role(kind, ROLE_LINK)};
}

static bool is_barrier_kind(enum entity_kind kind)
{
    return has_role(kind, ROLE_DOOR) || has_role(kind, ROLE_FALSE_WALL);
}

unsigned get_required_unlocks(const struct tile_definition *definition)
{
    return is_barrier_kind(definition->kind)
               ? entity_kinds[definition->kind].key | get_trigger_bit(definition->trigger_id)
               : 0;
}

unsigned get_granted_unlocks(const struct tile_definition *definition)
{
    const struct entity_kind_info *kind_info = &entity_kinds[definition->kind];
    if (kind_info->role == ROLE_ENEMY)
        return entity_kinds[definition->dropped_item].key |
               (kind_info->flags & FLAG_BOSS
                    ? get_trigger_bit(BOSS_TRIGGER_ID) | get_trigger_bit(MAX_TRIGGER_ID)
                    : 0);
    return is_barrier_kind(definition->kind)
               ? 0
               : kind_info->key | get_trigger_bit(definition->trigger_id);
}

struct tile_definition make_numbered_wall(int number)
{
    const enum material material = (enum material)((number - 1) % NUMBERED_MATERIAL_COUNT);
    return (struct tile_definition){.kind = KIND_WALL, .material = material, .has_material = true};
}

struct tile_definition make_start_definition(enum direction facing)
{
    return (struct tile_definition){.kind = KIND_PLAYER, .facing = facing, .has_facing = true};
}

void init_default_legend(struct legend *legend)
{
    *legend = (struct legend){};
    for (enum entity_kind kind = 0; kind < KIND_COUNT; kind++)
        if (entity_kinds[kind].glyph)
            legend->definitions[(uint8_t)entity_kinds[kind].glyph] = make_tile_definition(kind);
    for (int number = 1; number <= NUMBERED_MATERIAL_COUNT; number++)
        legend->definitions['0' + number] = make_numbered_wall(number);
    for (enum direction facing = 0; facing < DIRECTION_COUNT; facing++)
        legend->definitions[(uint8_t)">v<^"[facing]] = make_start_definition(facing);
    legend->definitions['0'] = legend->definitions[' '] = legend->definitions['.'];
    legend->definitions['+'] = legend->definitions['-'] = legend->definitions['|'] =
        legend->definitions['#'];
}

bool is_fixed_glyph(char glyph)
{
    return is_one_of(glyph, "#+-|. >v<^@XTAPLGD");
}
