#include "game/pushwall.h"

#include "base/memory.h"
#include "game/collision.h"
#include "game/damage.h"
#include "game/entity.h"

constexpr double PUSH_SPEED = 0.15; // tiles per tick; over twice any walking speed
constexpr int CRUSH_DAMAGE = 3;

bool can_pushwall_move(const struct world *world, struct tile_position position,
                       enum direction direction)
{
    return can_pushwall_enter(world->level, &world->tiles, step_tile_position(position, direction));
}

static void set_pushwall_tile(struct world *world, const struct pushwall *pushwall,
                              struct tile_position position, enum tile_shape shape)
{
    set_tile_at(
        &world->tiles, position,
        make_tile(shape, get_tile_material(get_tile_at(&world->tiles, pushwall->tile_position))));
    world->is_distance_field_stale = true;
}

void start_pushwall(struct world *world, struct tile_position position, enum direction direction,
                    const struct entity *pusher)
{
    if (!can_pushwall_move(world, position, direction)) {
        emit_entity_event(world, EVENT_PUSHWALL_BLOCKED, pusher, nullptr);
        return;
    }
    const struct pushwall pushwall = {.tile_position = position,
                                      .direction = direction,
                                      .remaining_tile_count = PUSHWALL_TRAVEL_TILES,
                                      .pusher_id = get_participant(pusher).player_id};
    world->pushwalls = grow_array(world->pushwalls, world->pushwall_count, sizeof pushwall);
    world->pushwalls[world->pushwall_count++] = pushwall;
    set_pushwall_tile(world, &pushwall, position, SHAPE_MOVING_PUSHWALL);
    world->achieved_statistics.secret_count++;
    emit_entity_event(world, EVENT_SECRET, pusher, nullptr);
}

// Returns the unit vector from `tile` to adjacent floor: in `direction` if possible, or else
// perpendicular to it.
static struct vec find_push_direction(const struct world *world, struct tile_position tile,
                                      enum direction direction)
{
    static const int quarter_turns[] = {0, 1, -1};
    for (int i = 0; i < COUNT_OF(quarter_turns); i++)
        if (get_shape_at(&world->tiles,
                         step_tile_position(tile, rotate_direction(direction, quarter_turns[i]))) ==
            SHAPE_FLOOR)
            return get_direction_vector(rotate_direction(direction, quarter_turns[i]));
    return get_direction_vector(direction);
}

// Pushes `actor` out of the next tile. A blocked enemy takes crush damage; a blocked player only
// delays the pushwall.
static void push_actor(struct world *world, const struct pushwall *pushwall, struct entity *actor)
{
    const struct vec start = actor->position;
    const struct vec direction =
        find_push_direction(world, step_tile_position(pushwall->tile_position, pushwall->direction),
                            pushwall->direction);
    move_actor(world, actor, vec_scale(direction, PUSH_SPEED));
    if (!has_role(actor->kind, ROLE_PLAYER) &&
        vec_get_dot_product(vec_subtract(actor->position, start), direction) < PUSH_SPEED / 2)
        apply_damage(
            world, actor,
            (struct damage_info){.attacker = {KIND_PLAYER, pushwall->pusher_id},
                                 .origin = {get_tile_centre(pushwall->tile_position), actor->z},
                                 .amount = CRUSH_DAMAGE,
                                 .cause = KIND_PUSHWALL,
                                 .ignores_shields = true});
}

// Moves the entities in `covered_tile` to `vacated_tile`, so that no key becomes unreachable.
static void move_covered_entities(struct world *world, struct tile_position covered_tile,
                                  struct tile_position vacated_tile)
{
    for (struct entity_iterator entity_iterator = iterate_nearby_entities(covered_tile, 0);
         get_next_entity(world, &entity_iterator);
         entity_iterator = iterate_nearby_entities(covered_tile, 0))
        move_entity(world, &world->entities[entity_iterator.index], get_tile_centre(vacated_tile));
}

// Advances `pushwall` by one tick. Returns false once it has stopped, which includes when another
// pushwall has entered the next tile.
static bool advance_pushwall(struct world *world, struct pushwall *pushwall)
{
    const struct tile_position next_tile =
        step_tile_position(pushwall->tile_position, pushwall->direction);
    if (pushwall->progress_ticks == 0 &&
        can_pushwall_move(world, pushwall->tile_position, pushwall->direction)) {
        const int blocker_index = find_actor_in_tile(world, next_tile);
        if (blocker_index != NO_INDEX) {
            push_actor(world, pushwall, &world->entities[blocker_index]);
            return true;
        }
        set_pushwall_tile(world, pushwall, next_tile, SHAPE_MOVING_PUSHWALL);
    } else if (pushwall->progress_ticks == 0) {
        return false;
    }
    if (++pushwall->progress_ticks < PUSHWALL_TICKS_PER_TILE)
        return true;
    set_pushwall_tile(world, pushwall, pushwall->tile_position, SHAPE_FLOOR);
    move_covered_entities(world, next_tile, pushwall->tile_position);
    pushwall->tile_position = next_tile;
    pushwall->progress_ticks = 0;
    return --pushwall->remaining_tile_count > 0 &&
           can_pushwall_move(world, next_tile, pushwall->direction);
}

void update_pushwalls(struct world *world)
{
    int kept_count = 0;
    for (int i = 0; i < world->pushwall_count; i++) {
        struct pushwall *pushwall = &world->pushwalls[i];
        if (advance_pushwall(world, pushwall))
            world->pushwalls[kept_count++] = *pushwall;
        else
            set_pushwall_tile(world, pushwall, pushwall->tile_position, SHAPE_WALL);
    }
    world->pushwall_count = kept_count;
}

bool find_pushwall_corner(const struct world *world, struct tile_position position,
                          struct vec *corner)
{
    for (int i = 0; i < world->pushwall_count; i++) {
        const struct pushwall *pushwall = &world->pushwalls[i];
        if (are_tile_positions_equal(pushwall->tile_position, position) ||
            (pushwall->progress_ticks > 0 &&
             are_tile_positions_equal(
                 step_tile_position(pushwall->tile_position, pushwall->direction), position))) {
            *corner =
                vec_add((struct vec){pushwall->tile_position.x, pushwall->tile_position.y},
                        vec_scale(get_direction_vector(pushwall->direction),
                                  (double)pushwall->progress_ticks / PUSHWALL_TICKS_PER_TILE));
            return true;
        }
    }
    return false;
}
