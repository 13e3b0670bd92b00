#include "support/stationary_player.h"

#include "game/collision.h"
#include "game/door.h"
#include "game/enemy.h"
#include "game/entity.h"
#include "game/weapon.h"
#include "support/support.h"

constexpr int FIGHT_TIMEOUT_TICKS = 120 * TICK_RATE;

static void prepare_fight(struct world *world, struct tile_position tile)
{
    for (int i = 0; i < world->entity_count; i++) {
        struct entity *entity = &world->entities[i];
        if (has_role(entity->kind, ROLE_ENEMY) && !has_flag(entity->kind, FLAG_BOSS)) {
            entity->health = 0;
            entity->state = STATE_DEAD;
        }
        alert_enemy(world, entity, 0);
    }
    world->keys = GOLD_KEY | IRON_KEY;
    activate_triggers(world, get_trigger_bit(BOSS_TRIGGER_ID) | get_trigger_bit(MAX_TRIGGER_ID), 0);
    for (int i = 0; i < world->door_count; i++) {
        world->doors[i].key = NO_KEY;
        world->doors[i].open_ticks_remaining = FIGHT_TIMEOUT_TICKS;
    }
    struct player *player = &world->players[0];
    player->ammo = MAX_AMMO;
    player->armour = MAX_ARMOUR;
    for (enum weapon weapon = 0; weapon < WEAPON_COUNT; weapon++)
        player->weapons |= get_weapon_bit(weapon);
    force_move_actor(world, get_player_entity(world, 0),
                     get_point_above_floor(world, get_tile_centre(tile), 0));
}

// Returns the health of the boss when it or the player has died, or at the timeout.
static int run_fight(struct world *world, enum weapon gun)
{
    while (find_living_boss(world) && is_player_alive(world, 0) &&
           world->tick < FIGHT_TIMEOUT_TICKS) {
        struct entity *actor = get_player_entity(world, 0);
        actor->heading = normalize_heading(
            get_vector_heading(vec_subtract(find_living_boss(world)->position, actor->position)));
        const struct command command = {
            .should_fire = find_weapon_target(world, 0) != nullptr,
            .should_select_weapon = true,
            .weapon = (uint8_t)(weapon_is_usable(&world->players[0], gun) ? gun : KNIFE)};
        run_ticks(world, command, 1);
    }
    return find_living_boss(world) ? find_living_boss(world)->health : 0;
}

struct stationary_statistics run_stationary_fights(const char *map_text, int tile_stride)
{
    struct stationary_statistics statistics = {.min_boss_health = INT32_MAX};
    struct campaign *campaign = create_test_campaign(map_text);
    const struct level *level = campaign->world.level;
    const struct inventory inventory = {.health = MAX_HEALTH};
    int floor_count = 0;
    for (struct tile_position tile = {0, 0}; tile.y < level->tiles.height; tile.y++) {
        for (tile.x = 0; tile.x < level->tiles.width; tile.x++) {
            if (get_shape_at(&level->tiles, tile) != SHAPE_FLOOR || floor_count++ % tile_stride)
                continue;
            for (enum weapon gun = PISTOL; gun < WEAPON_COUNT; gun++) {
                struct world world;
                world_init(&world, level, campaign->world.rules,
                           (uint64_t)statistics.fight_count++);
                assign_player_slot(&world, 0, &campaign->world.players[0].identity, inventory);
                prepare_fight(&world, tile);
                const int boss_health = run_fight(&world, gun);
                statistics.win_count += boss_health == 0;
                statistics.min_boss_health = min_int(statistics.min_boss_health, boss_health);
                world_free(&world);
            }
        }
    }
    campaign_free(campaign);
    return statistics;
}
