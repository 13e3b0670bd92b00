#include "game/spawn.h"

#include "base/random.h"
#include "game/collision.h"
#include "game/door.h"
#include "game/entity.h"
#include "game/player_slot.h"
#include "game/raycast.h"
#include "map/player_start.h"

// In tiles.
constexpr double SAFE_DISTANCE = 12.0;
constexpr double OCCLUSION_BONUS = 6.0;
constexpr double MAX_RANDOM_BONUS = 3.0;

struct pose {
    struct vec position;
    double heading;
};

struct spawn_candidate {
    struct tile_position tile;
    double score; // negative until a free tile is found
};

static bool overlaps_other_player(const struct world *world, int slot)
{
    for (int other_slot = 0; other_slot < MAX_PLAYERS; other_slot++)
        if (other_slot != slot && is_player_alive(world, other_slot) &&
            vec_get_distance(get_player_entity(world, other_slot)->position,
                             get_player_entity(world, slot)->position) <
                2 * ACTOR_RADIUS - CONTACT_EPSILON)
            return true;
    return false;
}

// Collision resolution can displace the entity and ignores teammates, so overlap is tested after
// it.
static bool try_spawn_at_pose(struct world *world, int slot, struct pose pose)
{
    struct entity *actor = get_player_entity(world, slot);
    const struct vec3 original_position = get_base_point(actor);
    if (try_place_actor(world, actor, pose.position) && !overlaps_other_player(world, slot))
        return try_place_player(world, slot, actor->position, pose.heading);
    move_entity(world, actor, original_position.xy);
    actor->z = original_position.z;
    return false;
}

static bool is_floor_tile(const void *world, struct tile_position tile)
{
    return get_shape_at(&((const struct world *)world)->tiles, tile) == SHAPE_FLOOR;
}

static bool is_walkable_tile(const void *world, struct tile_position tile)
{
    return is_passable_with_keys(world, tile, ((const struct world *)world)->keys);
}

// A player must not appear in a pit or on a ledge beside the team.
static bool is_level_with(const struct world *world, struct tile_position tile, struct vec origin)
{
    return fabs(get_floor_height(world, tile) -
                get_floor_height(world, get_tile_position(origin))) <= STEP_HEIGHT;
}

// Tries the floor tiles in breadth-first order from `origin`, through tiles that pass `filter`.
static bool try_spawn_on_nearest_tiles(struct world *world, int slot, struct pose origin,
                                       bfs_tile_filter *filter)
{
    struct bfs *bfs = &world->scratch_bfs;
    bfs_clear(bfs);
    bfs_add_source(bfs, get_tile_position(origin.position));
    for (struct tile_position tile; bfs_visit_successors(bfs, world->level, filter, world, &tile);)
        if (is_floor_tile(world, tile) && is_level_with(world, tile, origin.position) &&
            try_spawn_at_pose(world, slot, (struct pose){get_tile_centre(tile), origin.heading}))
            return true;
    return false;
}

// Prefers the room that contains `origin` to the rooms behind its doors.
static bool try_spawn_near_position(struct world *world, int slot, struct pose origin)
{
    return try_spawn_on_nearest_tiles(world, slot, origin, is_floor_tile) ||
           try_spawn_on_nearest_tiles(world, slot, origin, is_walkable_tile);
}

static bool try_spawn_near_teammate(struct world *world, int slot, const struct entity *teammate)
{
    const struct vec rear_position = vec_subtract(
        teammate->position, vec_scale(get_heading_vector(teammate->heading), 2 * ACTOR_RADIUS));
    return (is_floor_tile(world, get_tile_position(rear_position)) &&
            is_level_with(world, get_tile_position(rear_position), teammate->position) &&
            has_line_of_sight(world, get_eye_point(teammate),
                              (struct vec3){rear_position, teammate->z + EYE_HEIGHT}) &&
            try_spawn_at_pose(world, slot, (struct pose){rear_position, teammate->heading})) ||
           try_spawn_near_position(world, slot,
                                   (struct pose){teammate->position, teammate->heading});
}

// Returns the minimum over all opponents of the distance to `position`, plus OCCLUSION_BONUS if the
// opponent has no line of sight. Returns -1 if `position` is occupied.
static double compute_safety_score(const struct world *world, int slot, struct vec position)
{
    double safety_score = SAFE_DISTANCE + OCCLUSION_BONUS;
    for (int other_slot = 0; other_slot < MAX_PLAYERS; other_slot++) {
        if (other_slot == slot || !is_player_alive(world, other_slot))
            continue;
        const struct vec opponent = get_player_entity(world, other_slot)->position;
        const double distance = vec_get_distance(opponent, position);
        if (distance < 2 * ACTOR_RADIUS)
            return -1;
        if (distance < safety_score &&
            get_game_mode(world)->hooks->are_opponents(world, get_player_id(world, slot),
                                                       get_player_id(world, other_slot)))
            safety_score =
                fmin(safety_score,
                     distance + (is_actor_visible_from(
                                     world, get_point_above_floor(world, opponent, EYE_HEIGHT),
                                     get_point_above_floor(world, position, 0))
                                     ? 0
                                     : OCCLUSION_BONUS));
    }
    return safety_score;
}

static void update_best_candidate(struct world *world, int slot, struct tile_position tile,
                                  struct spawn_candidate *best_candidate)
{
    const double safety_score = compute_safety_score(world, slot, get_tile_centre(tile));
    const double score =
        safety_score + MAX_RANDOM_BONUS * get_random_int(&world->random_state, 0, 100) / 100;
    if (safety_score >= 0 && score > best_candidate->score && is_floor_tile(world, tile))
        *best_candidate = (struct spawn_candidate){tile, score};
}

// Tries the safest spawn point or, if all are occupied, the safest reachable floor tile.
bool place_player_at_safest_spawn(struct world *world, int slot)
{
    struct spawn_candidate best_candidate = {.score = -1};
    for (int i = 0; i < world->spawn_point_count; i++)
        update_best_candidate(world, slot, world->spawn_points[i], &best_candidate);
    if (best_candidate.score < 0) {
        struct bfs *bfs = &world->scratch_bfs;
        bfs_clear(bfs);
        for (int i = 0; i < world->spawn_point_count; i++)
            bfs_add_source(bfs, world->spawn_points[i]);
        for (struct tile_position tile;
             bfs_visit_predecessors(bfs, world->level, is_walkable_tile, world, &tile);)
            update_best_candidate(world, slot, tile, &best_candidate);
    }
    return best_candidate.score >= 0 &&
           try_spawn_at_pose(world, slot,
                             (struct pose){get_tile_centre(best_candidate.tile),
                                           get_direction_heading(find_max_clearance_direction(
                                               &world->tiles, best_candidate.tile))});
}

bool place_player_near_team(struct world *world, int slot)
{
    for (int other_slot = 0; other_slot < MAX_PLAYERS; other_slot++)
        if (other_slot != slot && is_player_alive(world, other_slot) &&
            is_standing_on_tile(world, get_player_entity(world, other_slot)) &&
            try_spawn_near_teammate(world, slot, get_player_entity(world, other_slot)))
            return true;
    const struct pose pose = {get_player_entity(world, slot)->position,
                              get_player_entity(world, slot)->heading};
    const bool is_on_lava =
        get_shape_at(&world->tiles, get_tile_position(pose.position)) == SHAPE_LAVA;
    return (!is_on_lava && try_spawn_at_pose(world, slot, pose)) ||
           try_spawn_near_position(world, slot, pose);
}
