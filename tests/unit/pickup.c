// Tests item collection.
#include "game/damage.h"
#include "support/multiplayer_fixtures.h"
#include "support/world_fixtures.h"

START_TEST(test_items_grant_less_on_hard)
{
    struct world *world =
        create_test_world_with_rules("#>mh#", (struct rules){.difficulty = HARD}, 1);
    get_player_entity(world, 0)->health = 10;
    run_ticks(world, forward_command, TICK_RATE);
    ck_assert(get_player_health() == 30 && world->players[0].ammo == 16 + 6);
}

START_TEST(test_pickups_add_table_amounts_to_inventory)
{
    struct world *world = create_test_world("#>fhm$cur.#");
    world->entities[0].health = 50;
    run_ticks(world, forward_command, 3 * TICK_RATE);
    const struct inventory inventory = get_player_inventory(world, 0);
    ck_assert(inventory.health == 85 && inventory.ammo == 16 + 8 + 8 + 12 &&
              inventory.score == 1100);
    ck_assert(inventory.weapons == 15 && inventory.weapon == REPEATER &&
              world->achieved_statistics.treasure_count == 2);
}

START_TEST(test_items_are_not_collected_at_full_capacity)
{
    struct world *world = create_test_world("#>hm.#");
    world->players[0].ammo = MAX_AMMO;
    run_ticks(world, forward_command, TICK_RATE);
    ck_assert(!world->entities[1].is_removed && !world->entities[2].is_removed);
    world->players[0].ammo = MAX_AMMO - 1;
    world->entities[0].health = MAX_HEALTH - 1;
    run_ticks(world, (struct command){.forward = -FULL_SPEED_PERCENT}, 2 * TICK_RATE);
    ck_assert(world->players[0].ammo == MAX_AMMO &&
              get_player_entity(world, 0)->health == MAX_HEALTH);
}

#define RUNE_MAP "legend: n = rune\n" NARROW_MAP("#>..n....#")

START_TEST(test_rune_triples_damage_for_twenty_seconds)
{
    struct world *world = create_two_player_world(RUNE_MAP, coop_rules, 1.5, 7.5);
    const struct entity *actor = get_player_entity(world, 0);
    struct entity *victim = get_player_entity(world, 1);
    run_ticks(world, forward_command, 45);
    apply_damage(world, victim, make_damage_info(actor, 10));
    ck_assert_int_eq(victim->health, MAX_HEALTH - 30);
    run_ticks(world, idle_command, 20 * TICK_RATE);
    apply_damage(world, victim, make_damage_info(actor, 10));
    ck_assert_int_eq(victim->health, MAX_HEALTH - 40);
}

START_TEST(test_rune_is_announced_before_it_appears_in_an_arena)
{
    struct world *world = create_two_player_world(RUNE_MAP, deathmatch_rules, 6.5, 7.5);
    run_ticks(world, idle_command, 35 * TICK_RATE - world->tick);
    ck_assert_ptr_nonnull(
        find_event_by_source(iterate_recent_events(world, 1), EVENT_POWER_UP_WARNING, NO_INDEX));
    run_ticks(world, idle_command, POWER_UP_WARNING_SECONDS * TICK_RATE - 1);
    ck_assert_int_eq(count_active_entities(KIND_RUNE), 0);
    run_ticks(world, idle_command, 1);
    ck_assert_int_eq(count_active_entities(KIND_RUNE), 1);
}

TEST_SUITE(pickup)
{
    tcase_add_test(tests, test_items_grant_less_on_hard);
    tcase_add_test(tests, test_pickups_add_table_amounts_to_inventory);
    tcase_add_test(tests, test_items_are_not_collected_at_full_capacity);
    tcase_add_test(tests, test_rune_triples_damage_for_twenty_seconds);
    tcase_add_test(tests, test_rune_is_announced_before_it_appears_in_an_arena);
}
