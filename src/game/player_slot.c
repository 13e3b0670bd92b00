#include "game/player_slot.h"

#include <string.h>

#include "game/collision.h"
#include "game/enemy.h"
#include "game/entity.h"
#include "game/explored_tiles.h"
#include "game/game_rules.h"
#include "game/player.h"
#include "game/weapon.h"

constexpr int CORPSE_TICKS = 12 * TICK_RATE;
constexpr int RESPAWN_HEALTH = 60;

// An absent co-op player remains vulnerable for this long before leaving the world.
constexpr int ABSENCE_TIMEOUT_TICKS = TICK_RATE;

struct inventory get_default_inventory(enum game_mode mode)
{
    return (struct inventory){.health = MAX_HEALTH,
                              .ammo = game_modes[mode].starting_ammo,
                              .weapons = get_weapon_bit(KNIFE) | get_weapon_bit(PISTOL),
                              .weapon = PISTOL};
}

struct inventory get_player_inventory(const struct world *world, int slot)
{
    const struct player *player = &world->players[slot];
    const int health = get_player_entity(world, slot)->health;
    return (struct inventory){.health = health > 0 ? health : RESPAWN_HEALTH,
                              .ammo = player->ammo,
                              .score = player->score,
                              .weapons = player->weapons,
                              .weapon = player->weapon,
                              .armour = player->armour};
}

void set_player_inventory(struct world *world, int slot, struct inventory inventory)
{
    struct player *player = &world->players[slot];
    get_player_entity(world, slot)->health = inventory.health;
    player->ammo = inventory.ammo;
    player->armour = inventory.armour;
    player->score = inventory.score;
    player->weapons = inventory.weapons;
    player->weapon = inventory.weapon;
}

bool try_place_player(struct world *world, int slot, struct vec position, double heading)
{
    struct entity *actor = get_player_entity(world, slot);
    if (!try_place_actor(world, actor, position))
        return false;
    actor->heading = normalize_heading(heading);
    reset_position_history(world, actor);
    explore_all_directions(world, actor);
    return true;
}

// If no position is free, the entity stays inactive and a later tick retries.
static void try_spawn_player(struct world *world, int slot)
{
    if (!get_game_mode(world)->hooks->place_player(world, slot))
        return;
    get_player_entity(world, slot)->inactive_until_tick = 0;
    world->players[slot].protection_ticks = get_game_mode(world)->spawn_protection_ticks;
}

// Inserts `identity` at index 0, and evicts its previous entry or, if the list is full, the oldest.
static void record_former_player(struct world *world, const struct player_identity *identity)
{
    struct player_identity *entries = world->former_players;
    int evicted_index = 0;
    while (evicted_index < min_int(world->former_player_count, MAX_FORMER_PLAYERS - 1) &&
           entries[evicted_index].id != identity->id)
        evicted_index++;
    memmove(entries + 1, entries, (size_t)evicted_index * sizeof *entries);
    entries[0] = *identity;
    world->former_player_count = max_int(world->former_player_count, evicted_index + 1);
}

// Also clears every reference to `slot`: the player's entity, its corpses and the enemies' targets.
static void remove_player(struct world *world, int slot)
{
    emit_entity_event(world, EVENT_LEAVE, get_player_entity(world, slot), nullptr);
    record_former_player(world, &world->players[slot].identity);
    world->players[slot].identity.is_present = false;
    for (int i = 0; i < world->actor_count; i++) {
        struct entity *actor = &world->entities[world->actor_indices[i]];
        if (has_role(actor->kind, ROLE_PLAYER) && actor->player_slot == slot)
            remove_entity(world, actor);
        else if (has_role(actor->kind, ROLE_ENEMY))
            enemy_validate_target(world, actor);
    }
}

void assign_player_slot(struct world *world, int slot, const struct player_identity *identity,
                        struct inventory inventory)
{
    struct player *player = &world->players[slot];
    if (is_slot_occupied(world, slot))
        remove_player(world, slot);
    if (!identity->is_present)
        return;
    const struct placement *start = &world->level->start;
    const struct entity *actor = add_entity(
        world, (struct entity){.kind = KIND_PLAYER,
                               .position = get_tile_centre(start->position),
                               .z = get_floor_height(world, start->position),
                               .heading = get_direction_heading(start->definition.facing),
                               .player_slot = slot,
                               .owner = {KIND_PLAYER, identity->id},
                               .inactive_until_tick = INFINITE_TICK});
    *player =
        (struct player){.identity = *identity, .entity_index = (int)(actor - world->entities)};
    set_player_inventory(world, slot, inventory);
    try_spawn_player(world, slot);
    if (world->tick > 0)
        emit_entity_event(world, EVENT_JOIN, actor, nullptr);
}

// Resets the inventory, unless the mode has `keeps_inventory`; the player then gets at least the
// starting ammunition.
static void reset_dead_player(struct world *world, int slot)
{
    struct entity *actor = get_player_entity(world, slot);
    const struct inventory default_inventory = get_default_inventory(world->rules.mode);
    struct inventory inventory = get_game_mode(world)->keeps_inventory
                                     ? get_player_inventory(world, slot)
                                     : default_inventory;
    inventory.ammo = max_int(inventory.ammo, default_inventory.ammo);
    queue_entity_spawn(world, *actor); // the copy remains as the corpse
    actor->state = STATE_STAND;
    actor->inactive_until_tick = INFINITE_TICK;
    actor->timer_ticks = 0;
    world->players[slot].dash_cooldown_ticks = 0;
    set_player_inventory(world, slot, inventory);
}

void update_player_slot(struct world *world, int slot, const struct command *command)
{
    const struct game_mode_info *mode = get_game_mode(world);
    struct player *player = &world->players[slot];
    struct entity *actor = get_player_entity(world, slot);
    player->is_absent = command->is_absent;
    player->absent_ticks =
        command->is_absent ? min_int(player->absent_ticks + 1, LONG_ABSENCE_TICKS) : 0;
    player->protection_ticks -= player->protection_ticks > 0;
    player->power_up_ticks -= player->power_up_ticks > 0;
    player->dash_cooldown_ticks -= player->dash_cooldown_ticks > 0;
    if (actor->health == 0 && actor->timer_ticks >= mode->respawn_ticks &&
        mode->hooks->can_respawn(world, slot))
        reset_dead_player(world, slot);
    if (actor->health == 0)
        return;
    const bool is_absent = mode->is_multiplayer && command->is_absent;
    if (is_absent)
        actor->walk_ticks = 0;
    if (is_absent && mode->removes_absent_players) {
        if (player->absent_ticks >= ABSENCE_TIMEOUT_TICKS)
            actor->inactive_until_tick = INFINITE_TICK;
    } else if (!is_entity_active(world, actor)) {
        try_spawn_player(world, slot);
    } else if (!is_absent) {
        apply_player_command(world, slot, command);
    }
}

void update_dead_player(struct world *world, struct entity *corpse)
{
    const bool is_current_entity = is_slot_occupied(world, corpse->player_slot) &&
                                   get_player_entity(world, corpse->player_slot) == corpse;
    corpse->timer_ticks = min_int(corpse->timer_ticks + 1, CORPSE_TICKS);
    if (!corpse->is_removed && !is_current_entity && corpse->timer_ticks == CORPSE_TICKS)
        remove_entity(world, corpse);
}

int count_active_players(const struct world *world)
{
    int active_count = 0;
    for (int slot = 0; slot < MAX_PLAYERS; slot++)
        active_count += is_slot_occupied(world, slot) &&
                        is_entity_active(world, get_player_entity(world, slot));
    return active_count;
}
