// Detects changes in the visible state at a fraction of the cost of rendering a frame.
#include "base/random.h"
#include "game/door.h"
#include "render/frame.h"

static uint64_t hash_double(uint64_t hash, double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return hash_mix(hash, bits);
}

uint64_t hash_visible_state(const struct world *world, int player_slot)
{
    if (get_game_mode(world)->is_multiplayer) // a multiplayer frame may change in any tick
        return hash_double(world->outcome, world->tick);
    const struct entity *player = get_player_entity(world, player_slot);
    struct event_iterator events = iterate_recent_events(world, MAX_NOTIFICATION_TICKS + 1);
    bool is_animating = get_next_event(&events) || world->pushwall_count > 0;
    uint64_t hash =
        hash_double(world->players[player_slot].weapon, world->players[player_slot].cooldown_ticks);
    hash = hash_double(hash, count_dash_cooldown_cells(&world->players[player_slot]));
    hash = hash_double(hash, get_rune_seconds(&world->players[player_slot]));
    for (int i = 0; i < world->level->lift_count; i++)
        hash = hash_double(hash, world->lifts[i].height);
    for (int i = 0; i < world->door_count && !is_animating; i++)
        is_animating =
            world->doors[i].open_progress > 0 &&
            !(world->doors[i].trigger_id && world->doors[i].open_progress == DOOR_SLIDE_TICKS);
    for (int i = 0; i < world->actor_count && !is_animating; i++) {
        const struct entity *actor = &world->entities[world->actor_indices[i]];
        if (fabs(actor->position.x - player->position.x) > SIGHT_RANGE ||
            fabs(actor->position.y - player->position.y) > SIGHT_RANGE)
            continue;
        is_animating = actor->sees_player && actor->health > 0 && !world->rules.is_peaceful;
        hash = hash_double(hash, actor->z);
        hash = hash_double(
            hash_double(hash_double(hash + actor->state, actor->position.x), actor->position.y),
            actor->heading + 360 * actor->walk_ticks);
    }
    return is_animating ? hash_double(world->outcome, world->tick) : hash;
}
