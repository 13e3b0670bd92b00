#include "support/world_fixtures.h"

void equip_weapon(struct world *world, enum weapon weapon)
{
    world->players[0].weapons |= 1U << weapon;
    world->players[0].weapon = weapon;
    world->players[0].ammo = MAX_AMMO;
}

int count_active_entities(enum entity_kind kind)
{
    int count = 0;
    for (int i = 0; i < test_campaign->world.entity_count; i++)
        count += test_campaign->world.entities[i].kind == kind &&
                 is_entity_active(&test_campaign->world, &test_campaign->world.entities[i]);
    return count;
}

int get_player_health(void)
{
    return get_player_entity(&test_campaign->world, 0)->health;
}

void wait_for_enemy_state(enum actor_state state)
{
    while (test_campaign->world.entities[1].state != state) {
        ck_assert(test_campaign->world.tick < 30 * TICK_RATE);
        run_ticks(&test_campaign->world, idle_command, 1);
    }
}
