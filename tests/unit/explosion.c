// Tests splash damage and explosives.
#include "game/explosion.h"
#include "game/projectile.h"
#include "support/multiplayer_fixtures.h"
#include "support/world_fixtures.h"

START_TEST(test_sapper_explodes_near_player_or_on_death)
{
    struct world *world = create_test_world("#>.......Z#");
    run_ticks(world, idle_command, 5 * TICK_RATE);
    ck_assert(world->achieved_statistics.kill_count == 1 && world->players[0].score == 0);
    ASSERT_IN_RANGE(get_player_health(), 45, 70);

    world = create_test_world("legend: z = sapper 5\nlegend: g = guard 5\n#>....zg#");
    run_ticks(world, fire_command, 1);
    run_ticks(world, idle_command, TICK_RATE);
    ck_assert(world->achieved_statistics.kill_count == 2 && world->players[0].score == 400 &&
              get_player_health() == MAX_HEALTH);
}

START_TEST(test_keg_chain_reaction_stops_at_walls_and_clears_tiles)
{
    struct world *world = create_test_world("legend: g = guard 5\n#>...%.%.%g#%g#");
    run_ticks(world, fire_command, 1);
    run_ticks(world, idle_command, 15);
    ck_assert_int_eq(count_active_entities(KIND_KEG), 3);
    run_ticks(world, idle_command, TICK_RATE);
    ck_assert(count_active_entities(KIND_KEG) == 1 && world->achieved_statistics.kill_count == 1 &&
              world->players[0].score == 100);
    run_ticks(world, forward_command, 4 * TICK_RATE);
    ck_assert(get_player_health() == MAX_HEALTH && get_player_entity(world, 0)->position.x > 10);
}

START_TEST(test_keg_respawns_in_deathmatch_and_does_not_damage_coop_teammate)
{
    const enum game_mode mode = _i ? MODE_COOP : MODE_DEATHMATCH;
    struct world *world = create_test_world_with_rules(HALL_MAP("#.>...%.......S#\n"),
                                                       (struct rules){.mode = mode}, 1);
    for (int slot = 0; slot < 2; slot++) {
        assign_player_slot(world, slot,
                           &(struct player_identity){.is_present = true, .id = 1 + (uint64_t)slot},
                           get_default_inventory(mode));
        ck_assert(
            try_place_player(world, slot, (struct vec){slot ? 7.5 : 2.5, slot ? 4.5 : 3.5}, 0));
        world->players[slot].protection_ticks = 0;
    }
    run_ticks(world, fire_command, 1);
    run_ticks(world, idle_command, TICK_RATE);
    ck_assert(count_active_entities(KIND_KEG) == 0 &&
              (get_player_entity(world, 1)->health == MAX_HEALTH) == _i);
    run_ticks(world, idle_command, 31 * TICK_RATE);
    ck_assert_int_eq(count_active_entities(KIND_KEG), !_i);
}

static void reload_snapshot(void)
{
    struct campaign *copy = copy_campaign(test_campaign);
    campaign_free(test_campaign);
    test_campaign = copy;
}

// Bit 0 of `_i` selects a keg instead of a shell, and bit 1 a snapshot before the explosion.
START_TEST(test_explosion_is_not_credited_to_next_slot_occupant)
{
    struct world *world =
        create_two_player_world("################\n#>....%........#\n#.............S#\n#S......."
                                "......#\n################\n",
                                deathmatch_rules, 1.5, 5.5);
    get_player_entity(world, 1)->health = 1;
    if (_i & 1)
        ignite_explosive(&world->entities[world->actor_indices[1]],
                         get_participant(get_player_entity(world, 0)));
    else
        launch_projectile(world, get_player_entity(world, 0), KIND_SHELL, 0, nullptr);
    run_idle_ticks(1);
    add_player(0, "eve");
    if (_i & 2)
        reload_snapshot();
    run_idle_ticks(TICK_RATE);
    ck_assert_int_eq(test_campaign->world.players[1].death_count, 1);
    ck_assert_int_eq(test_campaign->world.players[0].frag_count, 0);
    ASSERT_CONTAINS(render_player_view(1, (struct hud_state){}),
                    _i & 1 ? "ann [keg] bob" : "ann [mortar] bob");
}

START_TEST(test_explosion_does_not_reach_over_a_ledge)
{
    struct world *world =
        create_test_world(_i ? NARROW_MAP("#>...%.G.#") NARROW_FLOORS("......666.")
                             : NARROW_MAP("#>...%.G.#") NARROW_FLOORS("......111."));
    const int health = world->entities[1].health;
    explode_entity(world, &world->entities[2]);
    ck_assert((world->entities[1].health == health) == (_i == 1));
}

TEST_SUITE(explosion)
{
    tcase_add_test(tests, test_sapper_explodes_near_player_or_on_death);
    tcase_add_test(tests, test_keg_chain_reaction_stops_at_walls_and_clears_tiles);
    tcase_add_loop_test(tests, test_keg_respawns_in_deathmatch_and_does_not_damage_coop_teammate, 0,
                        2);
    tcase_add_loop_test(tests, test_explosion_is_not_credited_to_next_slot_occupant, 0, 4);
    tcase_add_loop_test(tests, test_explosion_does_not_reach_over_a_ledge, 0, 2);
}
