// Tests enemy perception, movement and targeting.
#include "game/enemy.h"
#include "game/enemy_info.h"
#include "render/art/art.h"
#include "support/multiplayer_fixtures.h"
#include "support/world_fixtures.h"

START_TEST(test_peaceful_guard_animates_walk_and_stops_at_approach_distance)
{
    struct world *world = create_test_world_with_rules(
        "################\n#>............G#\n################\n", peaceful_rules, 1);
    const struct entity *guard = &world->entities[1];
    for (int tick = 0; tick < 2 * TICK_RATE; tick++) {
        run_ticks(world, (struct command){}, 1);
        ck_assert_int_eq(get_walk_frame(guard), tick / 15 % WALK_FRAME_COUNT);
    }
    ck_assert_double_eq_tol(guard->position.x, 14.5 - 2 * 1.5, 1e-6);
    run_ticks(world, (struct command){}, 20 * TICK_RATE);
    ck_assert_double_eq_tol(guard->position.x - 1.5, 4, 0.1);
    ck_assert(guard->walk_ticks == 0 && get_player_entity(world, 0)->health == MAX_HEALTH);
    const uint64_t state_hash = hash_visible_state(world, 0);
    run_ticks(world, (struct command){}, 7);
    ck_assert(hash_visible_state(world, 0) == state_hash);
}

START_TEST(test_guard_detects_player_only_in_front_with_line_of_sight)
{
    static const char *const maps[] = {ENEMY_LEGEND "#>....G#", ENEMY_LEGEND "#>....e#",
                                       ENEMY_LEGEND "#>.D..G#"};
    for (int i = 0; i < COUNT_OF(maps); i++) {
        run_ticks(create_test_world(maps[i]), idle_command, TICK_RATE);
        ck_assert(enemy_is_alert(&test_campaign->world.entities[1]) == (i == 0));
    }
}

START_TEST(test_surprise_knife_attack_kills_guard_and_drops_ammo)
{
    struct world *world = create_test_world(ENEMY_LEGEND "#>e..#");
    equip_weapon(world, KNIFE);
    world->players[0].ammo = 1;
    run_ticks(world, fire_command, 1);
    static const enum actor_state expected_states[] = {STATE_STAGGER, STATE_KNEEL, STATE_FALL,
                                                       STATE_DEAD};
    for (int i = 0; i < COUNT_OF(expected_states); i++) {
        ck_assert_int_eq(world->entities[1].state, expected_states[i]);
        run_ticks(world, idle_command, 9);
    }
    run_ticks(world, (struct command){.forward = FULL_SPEED_PERCENT}, TICK_RATE);
    ck_assert(world->achieved_statistics.kill_count == 1 && world->players[0].score == 100 &&
              world->players[0].ammo == 3);
    ck_assert_double_gt(get_player_entity(world, 0)->position.x,
                        4); // a corpse does not block movement
}

START_TEST(test_guard_opens_door_and_hound_does_not)
{
    for (int is_hound = 0; is_hound <= 1; is_hound++) {
        struct world *world = create_test_world_with_rules(
            is_hound ? "#>.D..H#" : "#>.D..G#",
            (struct rules){.difficulty = NORMAL, .is_peaceful = true}, 1);
        run_ticks(world, idle_command, 4 * TICK_RATE);
        ck_assert((world->doors[0].open_progress > 0) == !is_hound);
    }
}

START_TEST(test_patrolling_guard_follows_corridor_loop)
{
    struct world *world =
        create_test_world(ENEMY_LEGEND "########\n#p...#>#\n#.##.###\n#....###\n########\n");
    bool is_visited[5][8] = {{false}};
    for (int tick = 0; tick < 15 * TICK_RATE; tick++) {
        run_ticks(world, idle_command, 1);
        is_visited[(int)world->entities[1].position.y][(int)world->entities[1].position.x] = true;
    }
    ck_assert(is_visited[1][4] && is_visited[3][4] && is_visited[3][1] && is_visited[2][1]);
}

START_TEST(test_enemy_targets_nearest_player_and_retargets_after_kill)
{
    struct world *world =
        create_two_player_world("############\n#>........K#\n############\n", coop_rules, 1.5, 6.5);
    const struct entity *knight = &world->entities[1];
    get_player_entity(world, 1)->health = 1;
    run_idle_ticks(TICK_RATE / 2);
    ck_assert_int_eq(knight->player_slot, 1);
    while (get_player_entity(world, 1)->health > 0)
        run_idle_ticks(1);
    ASSERT_CONTAINS(render_player_view(1, (struct hud_state){}), "Killed by a knight");
    run_idle_ticks(1);
    ck_assert(knight->player_slot == 0 && world->outcome == OUTCOME_PLAYING);
    run_idle_ticks(game_modes[MODE_COOP].respawn_ticks);
    ck_assert(is_player_alive(world, 1) &&
              vec_get_distance(get_player_entity(world, 1)->position,
                               get_player_entity(world, 0)->position) <= 1);
}

START_TEST(test_enemy_cancels_attack_when_target_slot_is_reused)
{
    struct world *world =
        create_two_player_world("############\n#>........K#\n############\n", coop_rules, 1.5, 6.5);
    const struct entity *knight = &world->entities[1];
    while (knight->state != STATE_AIM)
        run_idle_ticks(1);
    ck_assert_int_eq(knight->player_slot, 1);
    add_player(1, "eve");
    ck_assert_int_eq(knight->state, STATE_CHASE);
    ck_assert_int_eq(knight->player_slot, 0);
}

TEST_SUITE(enemy)
{
    tcase_add_test(tests, test_peaceful_guard_animates_walk_and_stops_at_approach_distance);
    tcase_add_test(tests, test_guard_detects_player_only_in_front_with_line_of_sight);
    tcase_add_test(tests, test_surprise_knife_attack_kills_guard_and_drops_ammo);
    tcase_add_test(tests, test_guard_opens_door_and_hound_does_not);
    tcase_add_test(tests, test_patrolling_guard_follows_corridor_loop);
    tcase_add_test(tests, test_enemy_targets_nearest_player_and_retargets_after_kill);
    tcase_add_test(tests, test_enemy_cancels_attack_when_target_slot_is_reused);
}
