#include "game/pickup.h"

#include "game/entity.h"
#include "game/player_slot.h"
#include "game/raycast.h"
#include "game/trigger.h"
#include "game/weapon.h"

constexpr double PICKUP_RADIUS = 0.75;
constexpr double PICKUP_HEIGHT = 1.5 * STEP_HEIGHT; // excludes an item on a ledge

// `base_percent` scales the health, armour and ammunition of every item. `dropped_percent` further
// scales the ammunition of an item that an enemy dropped.
static const struct {
    int base_percent, dropped_percent;
} item_scales[DIFFICULTY_COUNT] = {
    [EASY] = {.base_percent = 100, .dropped_percent = 50},
    [NORMAL] = {.base_percent = 100, .dropped_percent = 25},
    [HARD] = {.base_percent = 80, .dropped_percent = 35},
};

const struct item_info item_table[KIND_COUNT] = {
    [KIND_BREAD] = {.pickup_message = "Bread", .health = 10, .respawn_seconds = 15},
    [KIND_BANDAGES] = {.pickup_message = "Bandages", .health = 25, .respawn_seconds = 20},
    [KIND_MAIL] = {.pickup_message = "Mail: it takes half of each blow",
                   .armour = 50,
                   .respawn_seconds = 25},
    [KIND_AMMO] = {.pickup_message = "Ammunition", .ammo = 8, .respawn_seconds = 12},
    [KIND_COINS] = {.pickup_message = "Coins: 100 points", .score = 100},
    [KIND_CROWN] = {.pickup_message = "A crown: 1000 points", .score = 1000},
    [KIND_GOLD_KEY] = {.pickup_message = "You have the gold key"},
    [KIND_IRON_KEY] = {.pickup_message = "You have the iron key"},
    [KIND_SCATTERGUN] = {.pickup_message = "The scattergun: slow, wide and brutal",
                         .ammo = 8,
                         .weapon = SCATTERGUN,
                         .respawn_seconds = 6},
    [KIND_REPEATER] = {.pickup_message = "The repeater: hold fire to keep firing",
                       .ammo = 12,
                       .weapon = REPEATER,
                       .respawn_seconds = 10},
    [KIND_RUNE] = {.pickup_message = "The rune: triple damage for 20 seconds",
                   .power_up_seconds = 20,
                   .respawn_seconds = 90},
    [KIND_MORTAR] = {.pickup_message = "The mortar: its shells burst, so stand back",
                     .ammo = 12,
                     .weapon = MORTAR,
                     .respawn_seconds = 20},
};

bool is_treasure(enum entity_kind kind)
{
    return item_table[kind].score > 0;
}

// With `keeps_weapon_pickups`, a weapon is not consumed, so that every player can collect it.
static bool is_pickup_persistent(const struct world *world, enum entity_kind kind)
{
    return item_table[kind].weapon != KNIFE && get_game_mode(world)->keeps_weapon_pickups;
}

bool pickup_is_useful(const struct world *world, int slot, enum entity_kind kind)
{
    const struct item_info *item = &item_table[kind];
    const struct player *player = &world->players[slot];
    if (!has_role(kind, ROLE_PICKUP))
        return false;
    if (item->health)
        return get_player_entity(world, slot)->health < MAX_HEALTH;
    if (item->armour)
        return player->armour < MAX_ARMOUR;
    return !item->ammo || !weapon_is_owned(player, item->weapon) ||
           (player->ammo < MAX_AMMO && !is_pickup_persistent(world, kind));
}

void inventory_add_item(struct inventory *inventory, const struct rules *rules,
                        enum entity_kind kind, bool is_dropped)
{
    const struct item_info *item = &item_table[kind];
    const enum difficulty difficulty =
        game_modes[rules->mode].is_competitive ? NORMAL : rules->difficulty;
    const int percent =
        item_scales[difficulty].base_percent + get_perk_amount(rules, PERK_AMMO_BONUS);
    const int ammo_percent =
        is_dropped ? percent * item_scales[difficulty].dropped_percent / 100 : percent;
    if (!(inventory->weapons & get_weapon_bit(item->weapon)))
        inventory->weapon = item->weapon;
    else if (item->ammo && inventory->ammo == 0 && inventory->weapon == KNIFE)
        inventory->weapon = PISTOL;
    inventory->health = min_int(MAX_HEALTH, inventory->health + item->health * percent / 100);
    inventory->armour = min_int(MAX_ARMOUR, inventory->armour + item->armour * percent / 100);
    inventory->ammo = min_int(MAX_AMMO, inventory->ammo + item->ammo * ammo_percent / 100);
    inventory->score += item->score;
    inventory->weapons |= get_weapon_bit(item->weapon);
}

static void collect_pickup(struct world *world, int slot, struct entity *pickup)
{
    const struct item_info *item = &item_table[pickup->kind];
    const struct entity *actor = get_player_entity(world, slot);
    struct inventory inventory = get_player_inventory(world, slot);
    inventory_add_item(&inventory, &world->rules, pickup->kind, pickup->is_dropped);
    set_player_inventory(world, slot, inventory);
    activate_triggers(world, get_trigger_bit(pickup->trigger_id), slot);
    world->players[slot].power_up_ticks =
        max_int(world->players[slot].power_up_ticks, item->power_up_seconds * TICK_RATE);
    world->keys |= entity_kinds[pickup->kind].key;
    world->achieved_statistics.treasure_count += is_treasure(pickup->kind) && !pickup->is_dropped;
    emit_entity_event(world, EVENT_PICKUP, actor, pickup);
    if (get_game_mode(world)->respawns_items)
        pickup->inactive_until_tick = world->tick + item->respawn_seconds * TICK_RATE;
    else if (!is_pickup_persistent(world, pickup->kind))
        remove_entity(world, pickup);
}

void collect_pickups(struct world *world, int slot)
{
    const struct entity *actor = get_player_entity(world, slot);
    const struct vec position = actor->position;
    for (struct entity_iterator entity_iterator =
             iterate_nearby_entities(get_tile_position(position), 1);
         get_next_entity(world, &entity_iterator);) {
        struct entity *entity = &world->entities[entity_iterator.index];
        // A pickup with an inactive trigger is always collected, since finishing the level may
        // require that trigger.
        const bool has_inactive_trigger =
            has_role(entity->kind, ROLE_PICKUP) && !is_trigger_active(world, entity->trigger_id);
        if ((has_inactive_trigger || pickup_is_useful(world, slot, entity->kind)) &&
            vec_get_distance(entity->position, position) < PICKUP_RADIUS &&
            fabs(entity->z - actor->z) < PICKUP_HEIGHT && can_see_entity(world, actor, entity))
            collect_pickup(world, slot, entity);
    }
}

void announce_power_up(struct world *world, const struct entity *power_up)
{
    const int remaining_ticks = power_up->inactive_until_tick - world->tick;
    if (remaining_ticks == 0 || remaining_ticks == POWER_UP_WARNING_SECONDS * TICK_RATE)
        emit_entity_event(world, remaining_ticks ? EVENT_POWER_UP_WARNING : EVENT_POWER_UP_SPAWN,
                          power_up, nullptr);
}
