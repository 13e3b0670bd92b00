// Builds the room graph: a spanning tree, plus extra edges that form cycles. Two corner rooms, the
// locked exit and the secret vault, are attached as leaves. Of CANDIDATE_GRAPH_COUNT random graphs,
// the one with the most distant key is selected.
#include <stdlib.h>

#include "base/memory.h"
#include "map/generator/generator.h"

constexpr int CANDIDATE_GRAPH_COUNT = 24;
constexpr int ROOMS_PER_CYCLE = 12;
constexpr int GATE_CHANCE_PERCENT = 50;

static bool is_tree_room(const struct room *room)
{
    return room && room->role != ROOM_EXIT && room->role != ROOM_VAULT;
}

static int count_connections(const struct room *room)
{
    int count = 0;
    for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++)
        count += room->door_glyphs[direction] != 0;
    return count;
}

// Connects `room` to its neighbour in `direction`. Only the end at `room` gets `door_glyph`,
// because a second door in the same corridor would obstruct movement.
static void connect_rooms(const struct generator *generator, struct room *room,
                          enum direction direction, char door_glyph)
{
    room->door_glyphs[direction] = door_glyph;
    get_adjacent_room(generator, room, direction)->door_glyphs[rotate_direction(direction, 2)] =
        RESERVED_FLOOR_GLYPH;
}

// Sets `*direction` to a random side of `room` that has a tree room and no connection. If
// `requires_isolated_room`, that neighbour must have no connections at all. Returns false if there
// is no such side.
static bool choose_unconnected_side(struct generator *generator, const struct room *room,
                                    bool requires_isolated_room, enum direction *direction)
{
    const int first_direction = sample_int(generator, 0, DIRECTION_COUNT - 1);
    for (int quarter_turns = 0; quarter_turns < DIRECTION_COUNT; quarter_turns++) {
        *direction = rotate_direction((enum direction)first_direction, quarter_turns);
        const struct room *neighbour = get_adjacent_room(generator, room, *direction);
        if (is_tree_room(neighbour) && !room->door_glyphs[*direction] &&
            (!requires_isolated_room || count_connections(neighbour) == 0))
            return true;
    }
    return false;
}

static void build_spanning_tree(struct generator *generator, struct room *start_room)
{
    for (struct room *room = start_room;;) {
        enum direction direction;
        if (choose_unconnected_side(generator, room, true, &direction)) {
            connect_rooms(generator, room, direction,
                          sample_glyph(generator, room == start_room ? "D" : "DDD:"));
            room = get_adjacent_room(generator, room, direction);
            room->entrance_side = rotate_direction(direction, 2);
        } else if (room == start_room) {
            return;
        } else {
            room = get_adjacent_room(generator, room, room->entrance_side);
        }
    }
}

static struct room *sample_tree_room(struct generator *generator)
{
    struct room *room;
    do
        room = &generator->rooms[sample_int(generator, 0, count_rooms(generator) - 1)];
    while (!is_tree_room(room));
    return room;
}

// Connects `corner_room` to a neighbour with `door_glyph`, and returns that neighbour.
static struct room *attach_corner_room(struct generator *generator, struct room *corner_room,
                                       char door_glyph)
{
    choose_unconnected_side(generator, corner_room, false, &corner_room->entrance_side);
    struct room *parent_room =
        get_adjacent_room(generator, corner_room, corner_room->entrance_side);
    connect_rooms(generator, parent_room, rotate_direction(corner_room->entrance_side, 2),
                  door_glyph);
    return parent_room;
}

// Returns an array that holds 1 + the distance from `origin` for each room, or 0 if it is
// unreachable. The caller frees it.
static int *compute_room_distances(const struct generator *generator, const struct room *origin)
{
    int *distances = allocate_array(2 * (size_t)count_rooms(generator), sizeof *distances);
    int *queue = distances + count_rooms(generator);
    queue[0] = (int)(origin - generator->rooms);
    distances[queue[0]] = 1;
    for (int queue_head = 0, queue_length = 1; queue_head < queue_length; queue_head++) {
        const struct room *room = &generator->rooms[queue[queue_head]];
        for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
            const int neighbour_index =
                room->door_glyphs[direction]
                    ? (int)(get_adjacent_room(generator, room, direction) - generator->rooms)
                    : queue[0];
            if (!distances[neighbour_index]) {
                distances[neighbour_index] = distances[queue[queue_head]] + 1;
                queue[queue_length++] = neighbour_index;
            }
        }
    }
    return distances;
}

// Assigns `role` to the combat room that is farthest from both `first_room` and `second_room`, and
// stores it in `*selected_room`. Returns its distance score.
static int assign_farthest_room(struct generator *generator, enum room_role role,
                                const struct room *first_room, const struct room *second_room,
                                struct room **selected_room)
{
    int *first_distances = compute_room_distances(generator, first_room);
    int *second_distances = compute_room_distances(generator, second_room);
    int best_score = 0;
    for (int i = 0; i < count_rooms(generator); i++) {
        const int distance_score = 2 * min_int(first_distances[i], second_distances[i]) +
                                   first_distances[i] + second_distances[i];
        if (generator->rooms[i].role == ROOM_COMBAT && distance_score > best_score) {
            best_score = distance_score;
            *selected_room = &generator->rooms[i];
        }
    }
    (*selected_room)->role = role;
    for (int i = 0; first_room->role == ROOM_START && i < count_rooms(generator); i++)
        generator->rooms[i].distance_from_start = first_distances[i] - 1;
    free(first_distances);
    free(second_distances);
    return best_score;
}

// Overwrites `generator->rooms` with a random graph. Returns the distance score of the key room.
static int generate_candidate_graph(struct generator *generator)
{
    const int room_count = count_rooms(generator);
    const int corner_indices[] = {0, generator->lattice_size.x - 1, room_count - 1,
                                  room_count - generator->lattice_size.x};
    const int exit_corner = sample_int(generator, 0, 3);
    struct room *exit_room = &generator->rooms[corner_indices[exit_corner]];
    struct room *vault_room =
        &generator->rooms[corner_indices[(exit_corner + sample_int(generator, 1, 3)) % 4]];
    memset(generator->rooms, 0, (size_t)room_count * sizeof *generator->rooms);
    exit_room->role = ROOM_EXIT;
    vault_room->role = ROOM_VAULT;
    struct room *start_room = sample_tree_room(generator);
    start_room->role = ROOM_START;
    build_spanning_tree(generator, start_room);
    for (int cycle_index = 0; cycle_index <= room_count / ROOMS_PER_CYCLE; cycle_index++) {
        struct room *room = sample_tree_room(generator);
        enum direction direction;
        if (choose_unconnected_side(generator, room, false, &direction))
            connect_rooms(generator, room, direction, 'D');
    }
    attach_corner_room(generator, vault_room, '=');
    struct room *key_room = start_room;
    const int distance_score = assign_farthest_room(
        generator, ROOM_KEY, start_room, attach_corner_room(generator, exit_room, 'O'), &key_room);
    if (count_connections(key_room) == 1 && sample_chance(generator, GATE_CHANCE_PERCENT)) {
        struct room *switch_room = start_room;
        key_room->door_glyphs[key_room->entrance_side] = 'M';
        get_adjacent_room(generator, key_room, key_room->entrance_side)
            ->door_glyphs[rotate_direction(key_room->entrance_side, 2)] = RESERVED_FLOOR_GLYPH;
        assign_farthest_room(generator, ROOM_SWITCH, start_room, key_room, &switch_room);
    }
    return distance_score;
}

void build_room_graph(struct generator *generator)
{
    uint64_t best_random_state = 0;
    for (int candidate_index = 0, best_score = 0; candidate_index < CANDIDATE_GRAPH_COUNT;
         candidate_index++) {
        const uint64_t random_state = generator->random_state;
        const int distance_score = generate_candidate_graph(generator);
        best_random_state = distance_score > best_score ? random_state : best_random_state;
        best_score = max_int(best_score, distance_score);
    }
    generator->random_state = best_random_state;
    generate_candidate_graph(generator);
}
