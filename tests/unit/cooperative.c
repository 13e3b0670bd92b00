// Tests the co-op game mode.
#include "game/game_rules.h"
#include "support/multiplayer_fixtures.h"

START_TEST(test_teammates_do_not_collide_or_damage_each_other_and_share_pickups)
{
    struct world *world =
        create_two_player_world("###########\n#>...ou..G#\n###########\n", coop_rules, 1.5, 3.5);
    run_two_player_ticks((struct command){.should_fire = true}, (struct command){}, 3 * TICK_RATE);
    ck_assert(world->achieved_statistics.kill_count == 1 && world->players[0].score == 100);
    ck_assert(!find_event_by_target(iterate_recent_events(world, 3 * TICK_RATE), EVENT_DAMAGE, 1) ||
              find_event_by_target(iterate_recent_events(world, 3 * TICK_RATE), EVENT_DAMAGE, 1)
                      ->source.kind == KIND_GUARD);
    run_two_player_ticks((struct command){.forward = FULL_SPEED_PERCENT}, (struct command){},
                         2 * TICK_RATE);
    run_two_player_ticks((struct command){}, (struct command){.forward = FULL_SPEED_PERCENT},
                         2 * TICK_RATE);
    ck_assert(world->keys == GOLD_KEY && world->players[0].weapon == SCATTERGUN &&
              world->players[1].weapon == SCATTERGUN);
}

START_TEST(test_exit_ends_level_after_countdown_and_team_death_restarts_it)
{
    struct world *world = create_two_player_world("######\n#>...X\n######\n", coop_rules, 4.5, 1.5);
    run_two_player_ticks((struct command){.should_use = true}, (struct command){}, 1);
    ASSERT_CONTAINS(render_player_view(1, (struct hud_state){}), "The party leaves in");
    run_idle_ticks(game_modes[MODE_COOP].exit_delay_ticks);
    ck_assert_int_eq(world->outcome, OUTCOME_WON);
    run_idle_ticks(game_modes[MODE_COOP].intermission_ticks);
    get_player_entity(world, 0)->health = get_player_entity(world, 1)->health = 0;
    run_idle_ticks(DYING_TICKS);
    ck_assert_int_eq(world->outcome, OUTCOME_LOST);
    run_idle_ticks(game_modes[MODE_COOP].intermission_ticks);
    ck_assert(is_player_alive(world, 0) && is_player_alive(world, 1) &&
              test_campaign->failed_attempts == 1);
}

TEST_SUITE(cooperative)
{
    tcase_add_test(tests, test_teammates_do_not_collide_or_damage_each_other_and_share_pickups);
    tcase_add_test(tests, test_exit_ends_level_after_countdown_and_team_death_restarts_it);
}
