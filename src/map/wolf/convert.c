// Converts Wolfenstein 3D wall and object codes to the closest equivalent tile definitions.
#include <stdlib.h>

#include "base/memory.h"
#include "map/wolf/wolf.h"

// Codes of the wall plane.
constexpr int ELEVATOR_CODE = 21;
constexpr int FIRST_DOOR_CODE = 90;
constexpr int GOLD_DOOR_CODE = 92;
constexpr int SILVER_DOOR_CODE = 94;
constexpr int LAST_DOOR_CODE = 101;
constexpr int AMBUSH_FLOOR_CODE = 106;
constexpr int SECRET_FLOOR_CODE = 107;

// Codes of the object plane.
constexpr int FIRST_START_CODE = 19;
constexpr int FIRST_PROP_CODE = 23;
constexpr int FIRST_PATROL_TURN_CODE = 90;
constexpr int PUSHWALL_CODE = 98;
constexpr int EXIT_TRIGGER_CODE = 99;
constexpr int CORPSE_CODE = 124;

constexpr int TORCH_SPACING_TILES = 4; // the Manhattan distance between torches exceeds this
constexpr int TORCH_STRIDE = 3;        // a torch requires x + y to be a multiple of this

// Glyphs of the default legend. `wall_glyphs` starts at code 1, and `prop_glyphs` at
// FIRST_PROP_CODE. Its second row is for Spear of Destiny, where 'X' (an exit) is the spear.
static const char wall_glyphs[] = "1166464887733889264688744411222298181218886228836";
static const char prop_glyphs[2][53] = {".BTFLAfUPbBPBTL.AUUboiT.fhmur$$$cVbBBBbABbbb.BA.m...",
                                        ".BTFLAfUPbBPBTLAAUUboiT.fhmur$$$cVbBBBbALbbbABA.UmBX"};

// Each of `first_codes` starts a range of eight: four directions standing, then four patrolling.
static const struct {
    enum entity_kind kind, dropped_item;
    int first_codes[DIFFICULTY_COUNT];
} directional_enemies[] = {
    {KIND_GUARD, KIND_UNKNOWN, {108, 144, 180}},
    {KIND_CROSSBOWMAN, KIND_UNKNOWN, {116, 152, 188}},
    {KIND_KNIGHT, KIND_SCATTERGUN, {126, 162, 198}},
    {KIND_HOUND, KIND_UNKNOWN, {134, 170, 206}},
    {KIND_SHIELD_BEARER, KIND_UNKNOWN, {216, 234, 252}},
};

// Enemies that have a single code. Some bosses drop the key to the exit; the levels of the other
// bosses have no exit, and end when the boss dies.
static const struct {
    int code;
    enum entity_kind kind, dropped_item;
} special_enemies[] = {
    {214, KIND_CASTELLAN, KIND_GOLD_KEY}, {197, KIND_CASTELLAN, KIND_GOLD_KEY},
    {125, KIND_CASTELLAN, KIND_GOLD_KEY}, {142, KIND_CASTELLAN, KIND_GOLD_KEY},
    {143, KIND_CASTELLAN, KIND_GOLD_KEY}, {161, KIND_CASTELLAN, KIND_GOLD_KEY},
    {178, KIND_CASTELLAN, KIND_UNKNOWN},  {179, KIND_CASTELLAN, KIND_UNKNOWN},
    {196, KIND_CASTELLAN, KIND_UNKNOWN},  {215, KIND_CASTELLAN, KIND_UNKNOWN},
    {107, KIND_CASTELLAN, KIND_UNKNOWN},  {160, KIND_CROSSBOWMAN, KIND_UNKNOWN},
    {106, KIND_HOUND, KIND_UNKNOWN},      {224, KIND_HOUND, KIND_UNKNOWN},
    {225, KIND_HOUND, KIND_UNKNOWN},      {226, KIND_HOUND, KIND_UNKNOWN},
    {227, KIND_HOUND, KIND_UNKNOWN},
};

// Returns the wall plane code at `position`, or 1 (a solid wall) if it is out of bounds.
static int get_wall_code(const struct wolf_level *level, struct tile_position position)
{
    const bool is_inside = position.x >= 0 && position.y >= 0 && position.x < level->width &&
                           position.y < level->height;
    return is_inside ? level->wall_plane[position.y * level->width + position.x] : 1;
}

static bool is_floor_code(int code)
{
    return code == 0 || code >= AMBUSH_FLOOR_CODE;
}

static bool is_door_code(int code)
{
    return code >= FIRST_DOOR_CODE && code <= LAST_DOOR_CODE;
}

// Wolfenstein 3D counts `quarter_turns` anticlockwise from east.
static enum direction convert_direction(int quarter_turns)
{
    return rotate_direction(EAST, -(quarter_turns % DIRECTION_COUNT));
}

static struct tile_definition convert_enemy_code(int code, bool is_ambusher)
{
    struct tile_definition definition = {.kind = KIND_FLOOR, .is_ambusher = is_ambusher};
    for (int i = 0; i < COUNT_OF(special_enemies); i++)
        if (special_enemies[i].code == code)
            return (struct tile_definition){.kind = special_enemies[i].kind,
                                            .dropped_item = special_enemies[i].dropped_item,
                                            .is_ambusher = true};
    for (int i = 0; i < COUNT_OF(directional_enemies); i++) {
        for (enum difficulty difficulty = 0; difficulty < DIFFICULTY_COUNT; difficulty++) {
            const int code_offset = code - directional_enemies[i].first_codes[difficulty];
            if (code_offset >= 0 && code_offset < 2 * DIRECTION_COUNT)
                definition =
                    (struct tile_definition){.kind = directional_enemies[i].kind,
                                             .dropped_item = directional_enemies[i].dropped_item,
                                             .min_difficulty = difficulty,
                                             .is_ambusher = is_ambusher,
                                             .facing = convert_direction(code_offset),
                                             .has_facing = true,
                                             .is_patrolling = code_offset >= DIRECTION_COUNT};
        }
    }
    return definition;
}

static struct tile_definition convert_object_code(const struct legend *legend, int code,
                                                  int floor_code, bool is_spear_of_destiny)
{
    const int octant = code - FIRST_PATROL_TURN_CODE;
    if (code >= FIRST_START_CODE && code < FIRST_PROP_CODE)
        return make_start_definition(rotate_direction(NORTH, code - FIRST_START_CODE));
    if (code >= FIRST_PROP_CODE && code - FIRST_PROP_CODE < COUNT_OF(prop_glyphs[0]) - 1)
        return legend
            ->definitions[(uint8_t)prop_glyphs[is_spear_of_destiny][code - FIRST_PROP_CODE]];
    if (octant >= 0 && code < PUSHWALL_CODE)
        return (struct tile_definition){.kind = KIND_PATROL_TURN,
                                        .facing = convert_direction((octant + 1) / 2),
                                        .has_facing = true,
                                        .is_diagonal = octant % 2};
    if (code == EXIT_TRIGGER_CODE || code == CORPSE_CODE)
        return make_tile_definition(code == EXIT_TRIGGER_CODE ? KIND_EXIT : KIND_BONES);
    return convert_enemy_code(code, floor_code == AMBUSH_FLOOR_CODE);
}

// Converts the wall or door at `position`. An elevator is an exit only if there is floor to its
// east or west, because its other faces have no switch.
static struct tile_definition convert_wall_code(const struct wolf_level *level,
                                                struct tile_position position, int object_code)
{
    const int code = get_wall_code(level, position);
    const int east_code = get_wall_code(level, step_tile_position(position, EAST));
    const int west_code = get_wall_code(level, step_tile_position(position, WEST));
    struct tile_definition wall = make_numbered_wall(
        code < COUNT_OF(wall_glyphs) ? wall_glyphs[code - 1] - '0' : 1 + code % 4);
    if (is_door_code(code))
        return make_tile_definition(code / 2 == GOLD_DOOR_CODE / 2     ? KIND_GOLD_DOOR
                                    : code / 2 == SILVER_DOOR_CODE / 2 ? KIND_IRON_DOOR
                                                                       : KIND_DOOR);
    if (object_code == PUSHWALL_CODE)
        wall.kind = KIND_PUSHWALL;
    else if (code == ELEVATOR_CODE && (is_floor_code(east_code) || is_floor_code(west_code)))
        wall.kind = east_code == SECRET_FLOOR_CODE || west_code == SECRET_FLOOR_CODE
                        ? KIND_SECRET_EXIT
                        : KIND_EXIT;
    return wall;
}

// Returns true if `position` has exactly one adjacent floor tile and no adjacent door.
static bool has_single_open_side(const struct wolf_level *level, struct tile_position position)
{
    int floor_count = 0;
    for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        const int code = get_wall_code(level, step_tile_position(position, direction));
        if (is_door_code(code))
            return false;
        floor_count += is_floor_code(code);
    }
    return floor_count == 1;
}

// Returns true if `grid` has a wall light within TORCH_SPACING_TILES of `position`, or another
// light source within one tile less.
static bool has_nearby_light(const struct wolf_level *level, const struct tile_definition *grid,
                             struct tile_position position)
{
    for (int y = max_int(position.y - TORCH_SPACING_TILES, 0);
         y <= min_int(position.y + TORCH_SPACING_TILES, level->height - 1); y++) {
        for (int x = max_int(position.x - TORCH_SPACING_TILES, 0);
             x <= min_int(position.x + TORCH_SPACING_TILES, level->width - 1); x++) {
            const enum entity_kind kind = grid[y * level->width + x].kind;
            const int max_distance = TORCH_SPACING_TILES - !has_role(kind, ROLE_TERRAIN);
            if (has_flag(kind, FLAG_LIGHT_SOURCE) &&
                abs(x - position.x) + abs(y - position.y) <= max_distance)
                return true;
        }
    }
    return false;
}

// Wolfenstein 3D has uniform lighting, but this renderer needs light sources. Converts walls of
// `grid` to torches where there is no light nearby.
static void place_torches(const struct wolf_level *level, struct tile_definition *grid)
{
    static const bool can_hold_torch[MATERIAL_COUNT] = {
        [STONE] = true, [BRICK] = true, [WOOD] = true, [MOSS] = true, [MARBLE] = true};
    for (int i = 0; i < level->width * level->height; i++) {
        const struct tile_position position = {i % level->width, i / level->width};
        if (get_shape_for_kind(grid[i].kind) == SHAPE_WALL && can_hold_torch[grid[i].material] &&
            (position.x + position.y) % TORCH_STRIDE == 0 &&
            has_single_open_side(level, position) && !has_nearby_light(level, grid, position))
            grid[i].kind = KIND_TORCH;
    }
}

static bool is_empty_floor(enum entity_kind kind)
{
    return has_role(kind, ROLE_TERRAIN) && get_shape_for_kind(kind) == SHAPE_FLOOR;
}

// Returns THEME_THRONE if `grid` has a boss, and otherwise the theme for the most frequent material
// among the walls that have empty floor to their east.
static enum theme select_theme(const struct wolf_level *level, const struct tile_definition *grid)
{
    static const enum theme material_themes[MATERIAL_COUNT] = {[BRICK] = THEME_DUNGEON,
                                                               [WOOD] = THEME_LIBRARY,
                                                               [MOSS] = THEME_CRYPT,
                                                               [MARBLE] = THEME_KEEP};
    int material_counts[MATERIAL_COUNT] = {};
    enum material dominant_material = STONE;
    for (int i = 0; i + 1 < level->width * level->height; i++) {
        if (has_flag(grid[i].kind, FLAG_BOSS))
            return THEME_THRONE;
        material_counts[grid[i].material] +=
            get_shape_for_kind(grid[i].kind) == SHAPE_WALL && is_empty_floor(grid[i + 1].kind);
        dominant_material = material_counts[grid[i].material] > material_counts[dominant_material]
                                ? grid[i].material
                                : dominant_material;
    }
    return material_themes[dominant_material];
}

void wolf_convert_level(struct level_builder *builder, const struct wolf_level *level,
                        bool is_spear_of_destiny)
{
    struct tile_definition *grid =
        allocate_array((size_t)level->width * (size_t)level->height, sizeof *grid);
    for (int i = 0; i < level->width * level->height; i++)
        grid[i] = is_floor_code(level->wall_plane[i])
                      ? convert_object_code(&builder->legend, level->object_plane[i],
                                            level->wall_plane[i], is_spear_of_destiny)
                      : convert_wall_code(
                            level, (struct tile_position){i % level->width, i / level->width},
                            level->object_plane[i]);
    builder->level->theme = select_theme(level, grid);
    builder->level->pushwalls_ignore_items = true;
    place_torches(level, grid);
    // Wolfenstein 3D uses the last start in the plane. The others become spawn points.
    int last_start_index = -1;
    for (int i = 0; i < level->width * level->height; i++)
        last_start_index = has_role(grid[i].kind, ROLE_PLAYER) ? i : last_start_index;
    for (int i = 0; i < level->width * level->height; i++) {
        const bool is_extra_start = has_role(grid[i].kind, ROLE_PLAYER) && i != last_start_index;
        level_builder_add_cell(builder,
                               is_extra_start ? &builder->legend.definitions['S'] : &grid[i],
                               builder->diagnostics->text.start + i + i / level->width);
        if ((i + 1) % level->width == 0)
            level_builder_end_row(builder);
    }
    free(grid);
}
