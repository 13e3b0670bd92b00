#include "ai/autopilot.h"

#include "ai/movement.h"
#include "game/walkability.h"

constexpr int REPLAN_INTERVAL_TICKS = 90;
constexpr int BASE_STUCK_TIMEOUT_TICKS = 120 * TICK_RATE;
constexpr int STUCK_TIMEOUT_TICKS_PER_TILE = 40;
constexpr int NO_GOAL_TIMEOUT_TICKS = 15 * TICK_RATE;
constexpr int REPLAN_BACKOFF_SEARCH_SIZE = 20000; // in tiles visited

void autopilot_init(struct autopilot *autopilot, const struct world *world, int slot)
{
    *autopilot = (struct autopilot){
        .slot = slot,
        .last_progress_tick = world->tick,
        .last_busy_tick = world->tick,
        .combat = {.random_state = world->random_state, .target_index = NO_INDEX}};
    path_follower_init(&autopilot->path_follower, world, SIZE_MAX);
    goal_selector_init(&autopilot->goal_selector, world);
}

void autopilot_free(struct autopilot *autopilot)
{
    path_follower_free(&autopilot->path_follower);
    goal_selector_free(&autopilot->goal_selector);
}

static void plan_path(struct autopilot *autopilot, const struct world *world)
{
    struct path_follower *follower = &autopilot->path_follower;
    const struct entity *actor = get_player_entity(world, autopilot->slot);
    struct goal goal;
    const bool has_goal = select_goal(&autopilot->goal_selector, world, autopilot->slot, &goal);
    const int search_size = autopilot->goal_selector.outward_search.bfs.reached_count;
    autopilot->next_plan_tick =
        world->tick + REPLAN_INTERVAL_TICKS * (1 + search_size / REPLAN_BACKOFF_SEARCH_SIZE);
    if (!has_goal) {
        path_follower_leave_hazard(follower, world, actor);
        return;
    }
    path_follower_set_goal(follower, world, actor, goal, INT32_MAX);
    autopilot->last_busy_tick = autopilot->next_plan_tick;
    autopilot->max_search_size =
        max_int(autopilot->max_search_size, follower->search.bfs.reached_count);
}

static void update_plan(struct autopilot *autopilot, const struct world *world)
{
    const struct entity *actor = get_player_entity(world, autopilot->slot);
    if (!is_link_pending(world, actor) &&
        (world->tick >= autopilot->next_plan_tick ||
         path_follower_is_off_path(&autopilot->path_follower, world, actor)))
        plan_path(autopilot, world);
}

// Returns true if an event in the last tick may have opened a path or changed the item priorities.
static bool has_progress_event(const struct world *world, int slot)
{
    const struct event_iterator event_iterator = iterate_recent_events(world, 1);
    return find_event_by_source(event_iterator, EVENT_PICKUP, slot) ||
           find_event_by_source(event_iterator, EVENT_KILL, slot) ||
           find_event_by_source(event_iterator, EVENT_SECRET, slot) ||
           find_event_by_source(event_iterator, EVENT_SWITCH, slot) ||
           find_event_by_source(event_iterator, EVENT_GATE, NO_INDEX);
}

struct command autopilot_get_command(struct autopilot *autopilot, const struct world *world)
{
    const struct entity *actor = get_player_entity(world, autopilot->slot);
    if (has_progress_event(world, autopilot->slot)) {
        autopilot->last_progress_tick = world->tick;
        autopilot->next_plan_tick = 0;
    }
    if (find_event_by_source(iterate_recent_events(world, 1), EVENT_ATTACK, NO_INDEX))
        autopilot->last_busy_tick = max_int(autopilot->last_busy_tick, world->tick);
    struct command command;
    if (!get_combat_command(&autopilot->combat, world, autopilot->slot, &command)) {
        update_plan(autopilot, world);
        command = path_follower_get_command(&autopilot->path_follower, world, actor);
    } else if (is_in_transit(world, actor)) {
        update_plan(autopilot, world);
        set_command_movement(
            &command,
            compute_movement(actor->heading,
                             path_follower_get_velocity(&autopilot->path_follower, world, actor)));
    } else {
        autopilot->next_plan_tick = 0;
        autopilot->last_busy_tick = world->tick;
        if (!is_movement_safe(world, actor, get_command_movement(&command), false))
            command.forward = command.strafe = 0;
    }
    dodge_threats(world, actor, autopilot->combat.handicap.dodge_skill, false, &command);
    return command;
}

bool autopilot_is_stuck(const struct autopilot *autopilot, const struct world *world)
{
    return world->tick - autopilot->last_busy_tick > NO_GOAL_TIMEOUT_TICKS ||
           world->tick - autopilot->last_progress_tick >
               BASE_STUCK_TIMEOUT_TICKS + STUCK_TIMEOUT_TICKS_PER_TILE * autopilot->max_search_size;
}
