// Places lights, props, enemies and items. generate.c defines the glyphs that are not in the
// default legend.
#include <stdlib.h>

#include "base/memory.h"
#include "map/generator/generator.h"

constexpr int MAX_PLACEMENT_ATTEMPTS = 60;
constexpr int MAX_SCALING_DEPTH = 14;
constexpr int TILES_PER_ENEMY = 7;
constexpr int MIN_LARGE_ROOM_SIDE = 7;

// Sorted by `min_depth`. place_enemies() cycles through `glyphs` until it has placed the number of
// enemies that the room area and the depth allow.
static const struct encounter {
    int min_depth;
    const char *glyphs;
} encounters[] = {
    {0, "GpG"},   // guards, one patrolling
    {0, "G%G%G"}, // guards and kegs
    {0, "HHG"},   // hounds and a guard
    {0, "YGY"},   // crossbowmen and a guard
    {1, "RYG"},   // shield-bearer, crossbowman and guard
    {1, "ZGZ"},   // sappers and a guard
    {2, "KG%G"},  // knight, guards and a keg
    {3, "RRYY"},  // shield-bearers and crossbowmen
    {4, "ZZKH"},  // sappers, knight and hound
    {6, "KY%KY"}, // knights, crossbowmen and a keg
};

static bool is_passable_glyph(char glyph)
{
    return is_one_of(glyph, ".:DOMLb@GpHYRZKyqklfhm$cVurj" LANDING_GLYPHS);
}

// Returns true if the passable neighbours of `position` stay connected when it is blocked, which
// implies that the whole level stays connected.
static bool can_block_tile(const struct generator *generator, struct tile_position position)
{
    static const struct tile_position neighbour_offsets[] = {
        {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}, {1, 0}};
    int transition_count = 0;
    for (int i = 0; i + 1 < COUNT_OF(neighbour_offsets); i++)
        transition_count +=
            is_passable_glyph(get_glyph_at(
                generator, (struct tile_position){position.x + neighbour_offsets[i].x,
                                                  position.y + neighbour_offsets[i].y})) !=
            is_passable_glyph(get_glyph_at(
                generator, (struct tile_position){position.x + neighbour_offsets[i + 1].x,
                                                  position.y + neighbour_offsets[i + 1].y}));
    return transition_count <= 2;
}

bool try_place_glyph(struct generator *generator, struct tile_position position, char glyph)
{
    const bool can_place = get_glyph_at(generator, position) == '.' &&
                           (is_passable_glyph(glyph) || can_block_tile(generator, position));
    if (can_place)
        set_glyph_at(generator, position, glyph);
    return can_place;
}

static struct tile_position sample_room_position(struct generator *generator,
                                                 const struct room *room)
{
    const int x = sample_int(generator, room->min_corner.x, room->max_corner.x);
    return (struct tile_position){x, sample_int(generator, room->min_corner.y, room->max_corner.y)};
}

static int get_manhattan_distance(struct tile_position a, struct tile_position b)
{
    return abs(a.x - b.x) + abs(a.y - b.y);
}

// Samples `candidate_count` free tiles of `room`, and places `glyph` on the one farthest from the
// entrance. Returns that position.
static struct tile_position place_glyph_far_from_entrance(struct generator *generator,
                                                          const struct room *room, char glyph,
                                                          int candidate_count)
{
    struct tile_position best_position = room->entrance_position;
    for (int attempt = 0; attempt < MAX_PLACEMENT_ATTEMPTS && candidate_count > 0; attempt++) {
        const struct tile_position position = sample_room_position(generator, room);
        if (get_glyph_at(generator, position) != '.')
            continue;
        candidate_count--;
        if (get_manhattan_distance(position, room->entrance_position) >=
            get_manhattan_distance(best_position, room->entrance_position))
            best_position = position;
    }
    try_place_glyph(generator, best_position, glyph);
    return best_position;
}

static void scatter_glyphs(struct generator *generator, const struct room *room, const char *glyphs)
{
    for (; *glyphs; glyphs++)
        place_glyph_far_from_entrance(generator, room, *glyphs, 1);
}

// Replaces the first wall in `direction` from `position` with `glyph`, and reserves the floor tile
// in front of it. Returns false if that wall or floor tile is already in use.
static bool try_place_on_wall(struct generator *generator, struct tile_position position,
                              enum direction direction, char glyph)
{
    struct tile_position wall_position = step_tile_position(position, direction);
    for (; is_one_of(get_glyph_at(generator, wall_position), ".:L@kl");
         wall_position = step_tile_position(wall_position, direction))
        position = wall_position;
    if (!is_one_of(get_glyph_at(generator, wall_position), generator->style->wall_glyphs) ||
        !is_one_of(get_glyph_at(generator, position), ".:"))
        return false;
    set_glyph_at(generator, wall_position, glyph);
    set_glyph_at(generator, position, RESERVED_FLOOR_GLYPH);
    return true;
}

// Places `glyph` on the wall of `room` opposite its entrance, and retries until it succeeds.
static void place_glyph_opposite_entrance(struct generator *generator, const struct room *room,
                                          char glyph)
{
    const enum direction opposite_side = rotate_direction(room->entrance_side, 2);
    for (struct tile_position position = get_room_centre(room);
         !is_passable_glyph(get_glyph_at(generator, position)) ||
         !try_place_on_wall(generator, position, opposite_side, glyph);)
        position = sample_room_position(generator, room);
}

// Places `glyph` at `inset` tiles from each corner of `room`, where possible.
static void place_glyphs_in_corners(struct generator *generator, const struct room *room, int inset,
                                    char glyph)
{
    for (int i = 0; i < 4; i++)
        try_place_glyph(
            generator,
            (struct tile_position){i % 2 ? room->max_corner.x - inset : room->min_corner.x + inset,
                                   i / 2 ? room->max_corner.y - inset : room->min_corner.y + inset},
            glyph);
}

static void place_decorations(struct generator *generator, const struct room *room)
{
    const struct tile_position centre = get_room_centre(room);
    const bool is_large_room =
        min_int(room->max_corner.x - room->min_corner.x, room->max_corner.y - room->min_corner.y) +
            1 >=
        MIN_LARGE_ROOM_SIDE;
    const int torch_axis = sample_int(generator, 0, 1);
    for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++)
        if (!room->door_glyphs[direction] || (int)direction % 2 == torch_axis)
            try_place_on_wall(
                generator, centre, direction,
                (char)((int)direction % 2 == torch_axis
                           ? '!'
                           : sample_glyph(generator, generator->style->ornament_glyphs)));
    if (is_large_room && sample_chance(generator, 75))
        place_glyphs_in_corners(
            generator, room, 2,
            (char)(sample_chance(generator, 50)
                       ? sample_glyph(generator, generator->style->wall_glyphs)
                       : sample_glyph(generator, generator->style->furniture_glyphs)));
    place_glyphs_in_corners(generator, room, 0,
                            sample_glyph(generator, generator->style->furniture_glyphs));
    try_place_glyph(generator, centre, sample_glyph(generator, is_large_room ? "LF" : "L"));
}

// Places `enemy_count` enemies from `glyphs`. Placement is biased away from the entrance for
// crossbowmen, and toward it for shield-bearers and hounds. A keg is placed next to the previous
// enemy, and is not counted.
static void place_enemies(struct generator *generator, const struct room *room, const char *glyphs,
                          int enemy_count)
{
    struct tile_position last_enemy_position = get_room_centre(room);
    for (const char *glyph = glyphs; enemy_count > 0; glyph = glyph[1] ? glyph + 1 : glyphs) {
        if (*glyph == '%')
            try_place_glyph(
                generator,
                step_tile_position(last_enemy_position,
                                   (enum direction)sample_int(generator, 0, DIRECTION_COUNT - 1)),
                '%');
        else
            last_enemy_position =
                place_glyph_far_from_entrance(generator, room, *glyph,
                                              *glyph == 'Y'                    ? 9
                                              : *glyph == 'R' || *glyph == 'H' ? 2
                                                                               : 4);
        enemy_count -= *glyph != '%';
    }
}

static void place_encounter(struct generator *generator, const struct room *room)
{
    const int depth = min_int(generator->parameters.depth, MAX_SCALING_DEPTH);
    const int area = (room->max_corner.x - room->min_corner.x + 1) *
                     (room->max_corner.y - room->min_corner.y + 1);
    int eligible_count = 1;
    while (eligible_count < COUNT_OF(encounters) && encounters[eligible_count].min_depth <= depth)
        eligible_count++;
    const char *glyphs =
        encounters[sample_int(generator, depth > MAX_SCALING_DEPTH / 2 ? eligible_count / 3 : 0,
                              eligible_count - 1)]
            .glyphs;
    const int enemy_count =
        (sample_int(generator, 8, 15) + 3 * depth) / 5 + (room->role == ROOM_EXIT);
    place_enemies(generator, room, glyphs, min_int(enemy_count, area / TILES_PER_ENEMY));
    if (room->distance_from_start > 1)
        place_enemies(generator, room, sample_chance(generator, 50) ? "y" : "q",
                      sample_int(generator, 0, 1));
    scatter_glyphs(generator, room,
                   (const char[]){sample_glyph(generator, enemy_count > 2 ? "hffb" : "ffbb"),
                                  sample_glyph(generator, "mm$$"), '\0'});
}

// Places an enemy in each free corner of `room`, behind two false walls.
static void build_monster_closets(struct generator *generator, const struct room *room)
{
    for (int i = 0; i < 4; i++) {
        const struct tile_position corner = {i % 2 ? room->max_corner.x : room->min_corner.x,
                                             i / 2 ? room->max_corner.y : room->min_corner.y};
        const struct tile_position inner_position = {corner.x + (i % 2 ? -1 : 1),
                                                     corner.y + (i / 2 ? -1 : 1)};
        const struct tile_position walls[] = {{inner_position.x, corner.y},
                                              {corner.x, inner_position.y}};
        if (get_glyph_at(generator, walls[0]) != '.' || get_glyph_at(generator, walls[1]) != '.')
            continue;
        set_glyph_at(generator, corner,
                     sample_glyph(generator, generator->parameters.depth > 1 ? "esz" : "es"));
        set_glyph_at(generator, walls[0], '*');
        set_glyph_at(generator, walls[1], '*');
        set_glyph_at(generator, inner_position, RESERVED_FLOOR_GLYPH);
    }
}

// The gold key either triggers monster closets when it is picked up, or is dropped by a knight.
static void populate_key_room(struct generator *generator, const struct room *room)
{
    const bool is_trap =
        sample_chance(generator, 50) && min_int(room->max_corner.x - room->min_corner.x,
                                                room->max_corner.y - room->min_corner.y) >= 5;
    set_glyph_at(generator, get_room_centre(room), is_trap ? 'k' : 'l');
    if (is_trap)
        build_monster_closets(generator, room);
    place_decorations(generator, room);
    place_enemies(generator, room, "GY",
                  !is_trap + min_int(generator->parameters.depth, MAX_SCALING_DEPTH) / 3);
    scatter_glyphs(generator, room, generator->parameters.depth % 2 ? "hV" : "hu");
}

static void populate_room(struct generator *generator, const struct room *room)
{
    if (room->role == ROOM_VAULT) {
        scatter_glyphs(
            generator, room,
            (const char[]){"jru"[generator->parameters.depth % 3], 'c', '$', 'V', 'm', 'L', '\0'});
    } else if (room->role == ROOM_KEY) {
        populate_key_room(generator, room);
    } else if (room->role == ROOM_START) {
        set_glyph_at(generator, get_room_centre(room), '@');
        place_decorations(generator, room);
        scatter_glyphs(generator, room, "m");
    } else {
        if (room->role != ROOM_COMBAT)
            place_glyph_opposite_entrance(generator, room, room->role == ROOM_EXIT ? 'X' : 'J');
        place_decorations(generator, room);
        place_encounter(generator, room);
    }
}

void populate_rooms(struct generator *generator)
{
    for (int i = 0; i < count_rooms(generator); i++)
        populate_room(generator, &generator->rooms[i]);
}
