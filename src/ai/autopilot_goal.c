#include "ai/autopilot_goal.h"

#include "ai/winnability.h"
#include "game/enemy.h"
#include "game/entity.h"
#include "game/pickup.h"
#include "game/pushwall.h"
#include "game/raycast.h"
#include "game/trigger.h"
#include "game/walkability.h"
#include "game/weapon.h"

// Search sizes, in tiles visited.
constexpr int LOW_PRIORITY_SEARCH_SIZE = 160;
constexpr int HIGH_PRIORITY_SEARCH_SIZE = 2500;
constexpr int LOW_HEALTH_THRESHOLD = 60;
constexpr int LOW_AMMO_THRESHOLD = 12;
constexpr double VANTAGE_RANGE = 7.0; // in tiles, from a boss that cannot be reached

// The search takes the nearest goal of the highest priority.
enum priority {
    PRIORITY_NONE,
    PRIORITY_UNWINNABLE, // a required goal after which the level seems to be lost
    PRIORITY_VANTAGE,    // a tile from which the boss is visible
    PRIORITY_FALLBACK,
    PRIORITY_PRIMARY,
};

struct selection {
    struct goal_selector *selector;
    const struct world *world;
    int slot;
    const struct entity *boss;
    struct goal goal;
    int entity_index;
    enum priority priority;
};

void goal_selector_init(struct goal_selector *selector, const struct world *world)
{
    *selector = (struct goal_selector){.entity_index = NO_INDEX};
    route_search_init(&selector->outward_search, world, SIZE_MAX);
    if (world->level->heights)
        route_search_init(&selector->return_search, world, SIZE_MAX);
}

void goal_selector_free(struct goal_selector *selector)
{
    route_search_free(&selector->outward_search);
    route_search_free(&selector->return_search);
}

// Returns the largest search size, in tiles, at which `entity` is accepted as a goal.
static int get_search_limit(const struct world *world, int slot, const struct entity *entity)
{
    const struct item_info *item = &item_table[entity->kind];
    const struct player *player = &world->players[slot];
    const int health = get_player_entity(world, slot)->health;
    if (has_role(entity->kind, ROLE_ENEMY))
        return entity->health > 0 && entity_kinds[entity->dropped_item].key & ~world->keys
                   ? INT32_MAX
                   : 0;
    if (!pickup_is_useful(world, slot, entity->kind))
        return 0;
    if (entity_kinds[entity->kind].key || !weapon_is_owned(player, item->weapon))
        return INT32_MAX;
    if (item->health && health > MAX_HEALTH - item->health)
        return 0;
    const bool is_high_priority = (item->armour && player->armour < MAX_ARMOUR / 2) ||
                                  (item->health && health < LOW_HEALTH_THRESHOLD) ||
                                  (item->ammo && player->ammo < LOW_AMMO_THRESHOLD);
    return is_high_priority ? HIGH_PRIORITY_SEARCH_SIZE : LOW_PRIORITY_SEARCH_SIZE;
}

static bool can_activate_tile(const struct world *world, struct tile_position position,
                              enum direction direction)
{
    const enum tile_shape shape = get_shape_at(&world->tiles, position);
    if (shape == SHAPE_PUSHWALL)
        return can_pushwall_move(world, position, direction);
    return shape != SHAPE_SWITCH || !is_switch_active(world, position);
}

// Returns true if the player can walk to `tile` and back without crossing lava.
static bool is_round_trip_free(const struct selection *selection, struct tile_position tile)
{
    struct goal_selector *selector = selection->selector;
    return selector->outward_search.lava_count == 0 &&
           (!selection->world->level->heights ||
            route_search_extend_to(&selector->return_search, selection->world, tile));
}

// Offers a goal that winning the level may require.
static void offer_required_goal(struct selection *selection, struct goal goal, int entity_index,
                                enum priority priority)
{
    if (priority <= selection->priority)
        return;
    if (selection->world->level->heights && !is_round_trip_free(selection, goal.tile) &&
        !is_winnable_from(selection->world, goal.tile))
        priority = PRIORITY_UNWINNABLE;
    if (priority > selection->priority) {
        selection->goal = goal;
        selection->entity_index = entity_index;
        selection->priority = priority;
    }
}

static void offer_entity(struct selection *selection, int entity_index)
{
    const struct world *world = selection->world;
    const struct goal_selector *selector = selection->selector;
    const struct entity *entity = &world->entities[entity_index];
    const struct goal goal = make_goal(entity->position);
    if (entity == selection->boss) {
        const bool has_enough_ammo = world->players[selection->slot].ammo >= LOW_AMMO_THRESHOLD;
        offer_required_goal(selection, goal, entity_index,
                            has_enough_ammo ? PRIORITY_PRIMARY : PRIORITY_FALLBACK);
        return;
    }
    // The latest goal stays in range, so that the player does not alternate between two goals.
    const int search_size =
        entity_index == selector->entity_index ? 1 : selector->outward_search.bfs.visited_count;
    const bool is_enemy = has_role(entity->kind, ROLE_ENEMY);
    const bool is_required = is_enemy || entity_kinds[entity->kind].key & ~world->keys;
    if (get_search_limit(world, selection->slot, entity) >= search_size &&
        (is_required || is_round_trip_free(selection, goal.tile)))
        offer_required_goal(selection, goal, entity_index, PRIORITY_PRIMARY);
    else if (!is_enemy && !is_trigger_active(world, entity->trigger_id))
        offer_required_goal(selection, goal, entity_index, PRIORITY_FALLBACK);
}

static void offer_adjacent_tiles(struct selection *selection, struct tile_position node)
{
    const struct world *world = selection->world;
    for (enum direction side = 0; side < DIRECTION_COUNT; side++) {
        const struct tile_position tile = step_tile_position(node, side);
        const enum tile_shape shape = get_shape_at(&world->tiles, tile);
        const bool is_usable = shape == SHAPE_SWITCH || shape == SHAPE_PUSHWALL ||
                               (shape == SHAPE_EXIT && !selection->boss);
        if (is_usable && can_activate_tile(world, tile, side) &&
            can_use_tile(world->level, node, tile))
            offer_required_goal(selection, (struct goal){node, get_tile_centre(tile)}, NO_INDEX,
                                shape == SHAPE_PUSHWALL ? PRIORITY_FALLBACK : PRIORITY_PRIMARY);
    }
}

static void offer_vantage_point(struct selection *selection, struct tile_position node)
{
    const struct world *world = selection->world;
    const struct vec3 eye = get_point_above_floor(world, get_tile_centre(node), EYE_HEIGHT);
    if (selection->boss && selection->priority < PRIORITY_VANTAGE &&
        get_shape_at(&world->tiles, node) == SHAPE_FLOOR &&
        vec_get_distance(eye.xy, selection->boss->position) < VANTAGE_RANGE &&
        is_actor_visible_from(world, eye, get_base_point(selection->boss)))
        offer_required_goal(selection, make_goal(eye.xy), NO_INDEX, PRIORITY_VANTAGE);
}

bool select_goal(struct goal_selector *selector, const struct world *world, int slot,
                 struct goal *goal)
{
    struct selection selection = {.selector = selector,
                                  .world = world,
                                  .slot = slot,
                                  .boss = find_living_boss(world),
                                  .entity_index = NO_INDEX};
    const struct tile_position origin = get_actor_node(world, get_player_entity(world, slot));
    route_search_start(&selector->outward_search, origin, FROM_SOURCE, INT32_MAX);
    if (world->level->heights)
        route_search_start(&selector->return_search, origin, TO_SOURCE, 0);
    for (struct tile_position node;
         selection.priority < PRIORITY_PRIMARY &&
         route_search_visit_next(&selector->outward_search, world, &node);) {
        for (struct entity_iterator nearby = iterate_nearby_entities(node, 0);
             get_next_entity(world, &nearby);)
            offer_entity(&selection, nearby.index);
        offer_adjacent_tiles(&selection, node);
        offer_vantage_point(&selection, node);
    }
    selector->entity_index = selection.entity_index;
    *goal = selection.goal;
    return selection.priority != PRIORITY_NONE;
}
