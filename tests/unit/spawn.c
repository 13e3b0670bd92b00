// Tests the selection of spawn positions.
#include "base/random.h"
#include "game/collision.h"
#include "game/entity.h"
#include "support/multiplayer_fixtures.h"

// Also asserts that no two living players overlap.
static int count_living_players(const struct world *world)
{
    int player_count = 0;
    for (int slot = 0; slot < MAX_PLAYERS; slot++) {
        if (!is_player_alive(world, slot))
            continue;
        player_count++;
        for (int other_slot = 0; other_slot < slot; other_slot++)
            if (is_player_alive(world, other_slot) &&
                vec_get_distance(get_player_entity(world, slot)->position,
                                 get_player_entity(world, other_slot)->position) <
                    2 * ACTOR_RADIUS - CONTACT_EPSILON)
                ck_abort_msg("slots %d and %d overlap at tick %d", other_slot, slot, world->tick);
    }
    return player_count;
}

static void add_players(int player_count)
{
    for (int slot = 0; slot < player_count; slot++) {
        char name[16];
        snprintf(name, sizeof name, "p%d", slot);
        add_player(slot, name);
    }
}

// `_i` selects the mode, and seeds the map, the player count and the deaths.
START_TEST(test_all_players_spawn_and_respawn_without_overlap)
{
    uint64_t random_state = (uint64_t)_i;
    struct rules rules = _i % 2 ? coop_rules : deathmatch_rules;
    char *map = _i < 32 ? create_numbered_map(_i / 2)
                        : generate_random_map(random_state, 12, 20, "##DDTB%S");
    struct world *world = create_test_world_with_rules(map, rules, random_state);
    free(map);
    for (int i = 0; i < world->actor_count; i++)
        if (has_role(world->entities[world->actor_indices[i]].kind, ROLE_ENEMY))
            remove_entity(world, &world->entities[world->actor_indices[i]]);
    finish_entity_updates(world);
    const int slot_count = get_game_mode(world)->max_players;
    const int player_count = _i < 32 ? slot_count : get_random_int(&random_state, 2, slot_count);
    add_players(player_count);
    ck_assert_int_eq(count_living_players(world), player_count);
    for (int iteration = 0; iteration < 3; iteration++) {
        for (int slot = 1; slot < player_count; slot++)
            if (sample_probability(&random_state, 60))
                get_player_entity(world, slot)->health = 0;
        run_idle_ticks(get_game_mode(world)->respawn_ticks + 2);
        ck_assert_int_eq(count_living_players(world), player_count);
    }
}

START_TEST(test_more_idle_players_than_spawn_points_all_spawn)
{
    create_test_world_with_rules("#########\n#S.....S#\n#.......#\n#S..>..S#\n#########\n",
                                 deathmatch_rules, 1);
    add_players(14);
    ck_assert_int_lt(test_campaign->world.spawn_point_count, 14);
    ck_assert_int_eq(count_living_players(&test_campaign->world), 14);
}

START_TEST(test_spawn_is_deferred_while_map_is_full)
{
    struct world *world = create_test_world_with_rules("#####\n#>..#\n#####\n",
                                                       _i ? coop_rules : deathmatch_rules, 1);
    add_players(4);
    run_idle_ticks(TICK_RATE);
    ck_assert_int_eq(count_living_players(world), 3);
    ck_assert(!is_player_alive(world, 3));
    ASSERT_CONTAINS(render_player_view(3, (struct hud_state){}), "Waiting for room to spawn");
    assign_player_slot(world, 1, &(struct player_identity){}, (struct inventory){});
    run_idle_ticks(1);
    ck_assert_int_eq(count_living_players(world), 3);
}

START_TEST(test_coop_spawn_stays_behind_locked_door)
{
    struct world *world =
        create_test_world_with_rules("########\n#>.O..o#\n########\n", coop_rules, 1);
    add_players(4);
    for (int slot = 0; slot < 4; slot++)
        ck_assert_double_lt(get_player_entity(world, slot)->position.x, 3);
}

TEST_SUITE(spawn)
{
    tcase_add_loop_test(tests, test_all_players_spawn_and_respawn_without_overlap, 0, 96);
    tcase_add_test(tests, test_more_idle_players_than_spawn_points_all_spawn);
    tcase_add_loop_test(tests, test_spawn_is_deferred_while_map_is_full, 0, 2);
    tcase_add_test(tests, test_coop_spawn_stays_behind_locked_door);
}
