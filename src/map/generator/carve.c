// Carves rooms and corridors. A room and its walls stay inside their lattice cell. A corridor
// starts at any point of a side, and turns along the boundary between two cells.
#include <stdlib.h>

#include "map/generator/generator.h"

constexpr int MAX_ROOM_SIDE = 13;
constexpr int MIN_ROOM_SIDE = 5;
constexpr int MAX_JITTER_TILES = 2;
constexpr int MIN_JITTERED_CELL_SIZE = 9;
constexpr int MIN_SHAPED_ROOM_SIDE = 6;

enum room_shape {
    ROOM_SHAPE_RECTANGLE,
    ROOM_SHAPE_OCTAGON,
    ROOM_SHAPE_ELLIPSE,
    ROOM_SHAPE_CROSS,
    ROOM_SHAPE_L,
    ROOM_SHAPE_DIAMOND,
    ROOM_SHAPE_COUNT
};

// Returns the coordinate of the boundary before cell `cell_index`, on an axis that has `cell_count`
// cells and `axis_length` tiles.
static int get_cell_boundary(const struct generator *generator, int cell_index, int cell_count,
                             int axis_length)
{
    const int jitter = clamp_int(((axis_length - 1) / cell_count - MIN_JITTERED_CELL_SIZE) / 2 + 1,
                                 0, MAX_JITTER_TILES);
    uint64_t random_state =
        hash_mix(generator->parameters.seed, (uint64_t)cell_index << 16 | (uint64_t)axis_length);
    if (cell_index == 0 || cell_index == cell_count)
        return cell_index == 0 ? -1 : axis_length;
    return cell_index * (axis_length - 1) / cell_count +
           get_random_int(&random_state, -jitter, jitter);
}

static void choose_room_extent(struct generator *generator, int cell_index, int cell_count,
                               int axis_length, int *min_coordinate, int *max_coordinate)
{
    const int first_coordinate =
        get_cell_boundary(generator, cell_index, cell_count, axis_length) + 2;
    const int available_length =
        get_cell_boundary(generator, cell_index + 1, cell_count, axis_length) - 1 -
        first_coordinate;
    const int room_length =
        max_int(min_int(available_length, MAX_ROOM_SIDE) - sample_int(generator, 0, 2),
                min_int(available_length, MIN_ROOM_SIDE));
    *min_coordinate = first_coordinate + sample_int(generator, 0, available_length - room_length);
    *max_coordinate = *min_coordinate + room_length - 1;
}

// `x` and `y` range from -100 to 100 across the room. Every `shape` contains both axes.
static bool is_inside_shape(enum room_shape shape, int x, int y)
{
    switch (shape) {
    case ROOM_SHAPE_OCTAGON:
        return abs(x) + abs(y) <= 140;
    case ROOM_SHAPE_ELLIPSE:
        return x * x + y * y <= 100 * 100;
    case ROOM_SHAPE_CROSS:
        return abs(x) <= 45 || abs(y) <= 45;
    case ROOM_SHAPE_L:
        return x <= 20 || y <= 20;
    case ROOM_SHAPE_DIAMOND:
        return abs(x) + abs(y) <= 112;
    default:
        return true;
    }
}

static void carve_room(struct generator *generator, const struct room *room)
{
    const struct tile_position size = {room->max_corner.x - room->min_corner.x + 1,
                                       room->max_corner.y - room->min_corner.y + 1};
    const bool is_rectangular = min_int(size.x, size.y) < MIN_SHAPED_ROOM_SIDE ||
                                room->role == ROOM_KEY || room->role == ROOM_VAULT ||
                                room->feature == FEATURE_GALLERY;
    const enum room_shape shape =
        is_rectangular ? ROOM_SHAPE_RECTANGLE
                       : (enum room_shape)sample_int(generator, 0, ROOM_SHAPE_COUNT - 1);
    const int scale_x = sample_chance(generator, 50) ? 100 : -100;
    const int scale_y = sample_chance(generator, 50) ? 100 : -100;
    const char wall_glyph = sample_glyph(generator, generator->style->wall_glyphs);
    for (int y = -1; y <= size.y; y++) {
        for (int x = -1; x <= size.x; x++) {
            const bool is_floor = x >= 0 && y >= 0 && x < size.x && y < size.y &&
                                  is_inside_shape(shape, scale_x * (2 * x + 1 - size.x) / size.x,
                                                  scale_y * (2 * y + 1 - size.y) / size.y);
            set_glyph_at(generator,
                         (struct tile_position){room->min_corner.x + x, room->min_corner.y + y},
                         (char)(is_floor ? '.' : wall_glyph));
        }
    }
}

// Returns a random position in the wall of `room` on `side`, excluding the corners.
static struct tile_position choose_doorway(struct generator *generator, const struct room *room,
                                           enum direction side)
{
    if (side == EAST || side == WEST)
        return (struct tile_position){
            side == EAST ? room->max_corner.x + 1 : room->min_corner.x - 1,
            sample_int(generator, room->min_corner.y + 1, room->max_corner.y - 1)};
    return (struct tile_position){
        sample_int(generator, room->min_corner.x + 1, room->max_corner.x - 1),
        side == SOUTH ? room->max_corner.y + 1 : room->min_corner.y - 1};
}

// Writes the door glyph at `doorway`, and carves inward until it reaches the floor of `room`.
static void open_doorway(struct generator *generator, struct room *room, enum direction side,
                         struct tile_position doorway)
{
    struct tile_position position = doorway;
    for (bool has_reached_floor = false; !has_reached_floor;) {
        position = step_tile_position(position, rotate_direction(side, 2));
        has_reached_floor = get_glyph_at(generator, position) == '.' ||
                            get_glyph_at(generator, position) == RESERVED_FLOOR_GLYPH;
        set_glyph_at(generator, position, RESERVED_FLOOR_GLYPH);
    }
    set_glyph_at(generator, doorway, room->door_glyphs[side]);
    if (side == room->entrance_side)
        room->entrance_position = position;
}

static void carve_rectangle(struct generator *generator, struct tile_position corner,
                            struct tile_position opposite_corner)
{
    for (int y = min_int(corner.y, opposite_corner.y); y <= max_int(corner.y, opposite_corner.y);
         y++)
        for (int x = min_int(corner.x, opposite_corner.x);
             x <= max_int(corner.x, opposite_corner.x); x++)
            set_glyph_at(generator, (struct tile_position){x, y}, RESERVED_FLOOR_GLYPH);
}

// Connects `room` to its neighbour in `direction`, which must be EAST or SOUTH.
static void carve_corridor(struct generator *generator, struct room *room, enum direction direction)
{
    struct room *neighbour = get_adjacent_room(generator, room, direction);
    const struct tile_position cell = get_room_cell(generator, neighbour);
    const struct tile_position start_doorway = choose_doorway(generator, room, direction);
    const struct tile_position end_doorway =
        choose_doorway(generator, neighbour, rotate_direction(direction, 2));
    const int boundary = direction == EAST
                             ? get_cell_boundary(generator, cell.x, generator->lattice_size.x,
                                                 generator->glyphs.width)
                             : get_cell_boundary(generator, cell.y, generator->lattice_size.y,
                                                 generator->glyphs.height);
    const struct tile_position first_turn = direction == EAST
                                                ? (struct tile_position){boundary, start_doorway.y}
                                                : (struct tile_position){start_doorway.x, boundary};
    const struct tile_position second_turn = direction == EAST
                                                 ? (struct tile_position){boundary, end_doorway.y}
                                                 : (struct tile_position){end_doorway.x, boundary};
    carve_rectangle(generator, start_doorway, first_turn);
    carve_rectangle(generator, first_turn, second_turn);
    carve_rectangle(generator, second_turn, end_doorway);
    open_doorway(generator, room, direction, start_doorway);
    open_doorway(generator, neighbour, rotate_direction(direction, 2), end_doorway);
}

// The corridor to `vault` is straight and three tiles wide, so that a player can pass the pushwall
// after it has moved.
static void carve_vault_corridor(struct generator *generator, const struct room *vault)
{
    struct room *room = get_adjacent_room(generator, vault, vault->entrance_side);
    const enum direction direction = rotate_direction(vault->entrance_side, 2);
    const struct tile_position pushwall_position = choose_doorway(generator, room, direction);
    const struct tile_position corridor_end =
        direction == EAST || direction == WEST
            ? (struct tile_position){direction == EAST ? vault->min_corner.x : vault->max_corner.x,
                                     pushwall_position.y}
            : (struct tile_position){pushwall_position.x, direction == SOUTH ? vault->min_corner.y
                                                                             : vault->max_corner.y};
    carve_rectangle(generator,
                    step_tile_position(step_tile_position(pushwall_position, direction),
                                       rotate_direction(direction, 1)),
                    step_tile_position(corridor_end, rotate_direction(direction, -1)));
    open_doorway(generator, room, direction, pushwall_position);
}

// Aligns `vault` with the room that it is entered from, so that a straight corridor connects them.
static void align_vault(const struct generator *generator, struct room *vault)
{
    const struct room *room = get_adjacent_room(generator, vault, vault->entrance_side);
    if (vault->entrance_side == EAST || vault->entrance_side == WEST) {
        vault->min_corner.y = room->min_corner.y;
        vault->max_corner.y = room->max_corner.y;
    } else {
        vault->min_corner.x = room->min_corner.x;
        vault->max_corner.x = room->max_corner.x;
    }
}

void carve_rooms(struct generator *generator)
{
    struct room *const end = generator->rooms + count_rooms(generator);
    for (struct room *room = generator->rooms; room < end; room++) {
        const struct tile_position cell = get_room_cell(generator, room);
        choose_room_extent(generator, cell.x, generator->lattice_size.x, generator->glyphs.width,
                           &room->min_corner.x, &room->max_corner.x);
        choose_room_extent(generator, cell.y, generator->lattice_size.y, generator->glyphs.height,
                           &room->min_corner.y, &room->max_corner.y);
    }
    for (struct room *room = generator->rooms; room < end; room++) {
        if (room->role == ROOM_VAULT)
            align_vault(generator, room);
        carve_room(generator, room);
    }
    for (struct room *room = generator->rooms; room < end; room++) {
        if (room->role == ROOM_VAULT)
            carve_vault_corridor(generator, room);
        for (enum direction direction = EAST; direction <= SOUTH && room->role != ROOM_VAULT;
             direction++)
            if (room->door_glyphs[direction] &&
                get_adjacent_room(generator, room, direction)->role != ROOM_VAULT)
                carve_corridor(generator, room, direction);
    }
}
