// Tests win conditions and ranking.
#include "game/game_rules.h"
#include "storage/deathmatch_stats.h"
#include "support/multiplayer_fixtures.h"
#include "support/world_fixtures.h"

START_TEST(test_exit_activates_on_contact_or_use_unless_boss_is_alive)
{
    run_ticks(create_test_world("#>..X"), forward_command, 2 * TICK_RATE);
    ck_assert(test_campaign->world.outcome == OUTCOME_WON);
    run_ticks(create_test_world("#>X"), use_command, 1);
    ck_assert(test_campaign->world.outcome == OUTCOME_WON);
    run_ticks(create_test_world("#C#>X"), use_command, 1);
    ck_assert(test_campaign->world.outcome == OUTCOME_PLAYING);
}

// bob has 3 frags, and is absent for the last `absent_ticks` of the round.
START_TEST(test_long_absence_forfeits_win_in_scoreboard_and_stats)
{
    static const struct {
        int absent_ticks, ann_frag_count;
        bool is_ann_absent;
        int winner_slot;
        const char *title;
    } cases[] = {{LONG_ABSENCE_TICKS - 1, 0, false, 1, "bob wins"},
                 {LONG_ABSENCE_TICKS, 0, false, 0, "ann wins"},
                 {LONG_ABSENCE_TICKS, 3, false, 0, "ann wins"},
                 {TICK_RATE, 3, false, NO_INDEX, "A tie"},
                 {LONG_ABSENCE_TICKS, 0, true, NO_INDEX, "No winner"}};
    struct rules rules = deathmatch_rules;
    rules.time_limit_minutes = 2;
    struct world *world = create_two_player_world(CORRIDOR_MAP, rules, 1.5, 4.5);
    world->players[0].frag_count = cases[_i].ann_frag_count;
    world->players[1].frag_count = 3;
    run_two_player_ticks((struct command){}, (struct command){.is_absent = true},
                         LONG_ABSENCE_TICKS);
    run_idle_ticks(get_remaining_ticks(world) - cases[_i].absent_ticks);
    run_two_player_ticks((struct command){.is_absent = cases[_i].is_ann_absent},
                         (struct command){.is_absent = true}, cases[_i].absent_ticks);
    ck_assert_int_eq(world->outcome, OUTCOME_WON);
    ck_assert_int_eq(find_winner_slot(world), cases[_i].winner_slot);
    ASSERT_CONTAINS(render_player_view(0, (struct hud_state){}), cases[_i].title);

    struct storage storage;
    storage_init(&storage, "", false);
    deathmatch_stats_record(&storage, test_campaign, 0);
    deathmatch_stats_record(&storage, test_campaign, 1);
    struct deathmatch_stats_list stats = deathmatch_stats_read(&storage);
    ck_assert_int_eq(stats.count, 2);
    for (int i = 0; i < stats.count; i++) {
        const int slot = strcmp(stats.items[i].player_name, "bob") == 0;
        ck_assert_int_eq(stats.items[i].win_count, slot == cases[_i].winner_slot);
    }
    deathmatch_stats_free(&stats);
    storage_free(&storage);
}

TEST_SUITE(game_rules)
{
    tcase_add_test(tests, test_exit_activates_on_contact_or_use_unless_boss_is_alive);
    tcase_add_loop_test(tests, test_long_absence_forfeits_win_in_scoreboard_and_stats, 0, 5);
}
