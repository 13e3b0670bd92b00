// Tests the deathmatch game mode.
#include "game/door.h"
#include "game/weapon.h"
#include "support/multiplayer_fixtures.h"

START_TEST(test_frag_is_counted_and_displayed_and_victim_respawns_at_distance)
{
    struct world *world = create_two_player_world(CORRIDOR_MAP, deathmatch_rules, 1.5, 4.5);
    ASSERT_CONTAINS(render_player_view(0, (struct hud_state){}), "bob");
    kill_second_player(world);
    ck_assert(world->players[0].frag_count == 1 && world->players[1].death_count == 1);
    ASSERT_CONTAINS(render_player_view(0, (struct hud_state){}), "You killed bob");
    ASSERT_CONTAINS(render_player_view(0, (struct hud_state){}), "FRAGS 1 (+1)");
    ASSERT_CONTAINS(render_player_view(1, (struct hud_state){}), "Killed by ann, with the pistol");
    ASSERT_CONTAINS(render_player_view(1, (struct hud_state){.shows_scoreboard = true}), ">2  bob");
    run_idle_ticks(3 * TICK_RATE / 2 - 2);
    ck_assert(!is_player_alive(world, 1));
    run_idle_ticks(3);
    ck_assert(get_player_entity(world, 1)->health == MAX_HEALTH &&
              get_player_entity(world, 1)->position.x > 9);
    ck_assert_int_eq(world->actor_count, 3); // with the corpse
    run_idle_ticks(12 * TICK_RATE);
    ck_assert_int_eq(world->actor_count, 2);
}

START_TEST(test_round_ends_at_frag_or_time_limit_and_resets_frags)
{
    struct world *world = create_two_player_world(CORRIDOR_MAP,
                                                  (struct rules){.difficulty = NORMAL,
                                                                 .mode = MODE_DEATHMATCH,
                                                                 .frag_limit = _i,
                                                                 .time_limit_minutes = 1},
                                                  1.5, 4.5);
    kill_second_player(world);
    run_idle_ticks(_i ? 0 : 60 * TICK_RATE - world->tick - 1);
    ck_assert_int_eq(world->outcome, _i ? OUTCOME_WON : OUTCOME_PLAYING);
    run_idle_ticks(1);
    ASSERT_CONTAINS(render_player_view(1, (struct hud_state){}), "ann wins");
    run_idle_ticks(game_modes[MODE_DEATHMATCH].intermission_ticks);
    ck_assert(world->outcome == OUTCOME_PLAYING && world->players[0].frag_count == 0 &&
              count_occupied_slots(world) == 2);
}

START_TEST(test_deathmatch_respawns_items_and_removes_locks_enemies_and_exits)
{
    struct world *world =
        create_two_player_world("#########\n#>r..O.GX\n#########\n", deathmatch_rules, 1.5, 6.5);
    ck_assert(world->total.kill_count == 0 &&
              get_door_at(world, (struct tile_position){5, 1})->key == NO_KEY);
    const struct entity *repeater = world->entities;
    while (repeater->kind != KIND_REPEATER)
        repeater++;
    run_two_player_ticks((struct command){.forward = FULL_SPEED_PERCENT},
                         (struct command){.forward = FULL_SPEED_PERCENT, .should_use = true},
                         TICK_RATE);
    ck_assert(weapon_is_owned(&world->players[0], REPEATER) && !is_entity_active(world, repeater) &&
              world->outcome == OUTCOME_PLAYING);
    run_idle_ticks(10 * TICK_RATE);
    ck_assert(is_entity_active(world, repeater));
}

TEST_SUITE(deathmatch)
{
    tcase_add_test(tests, test_frag_is_counted_and_displayed_and_victim_respawns_at_distance);
    tcase_add_loop_test(tests, test_round_ends_at_frag_or_time_limit_and_resets_frags, 0, 2);
    tcase_add_test(tests, test_deathmatch_respawns_items_and_removes_locks_enemies_and_exits);
}
