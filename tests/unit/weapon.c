// Tests weapon selection, targeting and lag compensation.
#include "game/weapon.h"
#include "game/enemy_info.h"
#include "game/entity.h"
#include "support/multiplayer_fixtures.h"
#include "support/world_fixtures.h"

START_TEST(test_target_must_be_in_cone_and_visible)
{
    struct world *world = create_test_world(ENEMY_LEGEND "#>......k#");
    try_place_player(world, 0, (struct vec){1.5, 0.5}, 6);
    ck_assert_ptr_eq(find_weapon_target(world, 0), &world->entities[1]);
    try_place_player(world, 0, (struct vec){1.5, 0.5}, 12);
    ck_assert_ptr_null(find_weapon_target(world, 0));
    world = create_test_world(ENEMY_LEGEND "#>.D.k#");
    ck_assert_ptr_null(find_weapon_target(world, 0));
}

START_TEST(test_weapons_differ_in_ammo_use_and_target_count)
{
    static const int expected_ammo_used[WEAPON_COUNT] = {
        [PISTOL] = 6, [SCATTERGUN] = 6, [REPEATER] = 18, [MORTAR] = 8};
    static const int expected_hit_counts[WEAPON_COUNT] = {
        [PISTOL] = 1, [SCATTERGUN] = 3, [REPEATER] = 1};
    for (enum weapon weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        struct world *world = create_test_world("#>.......#");
        equip_weapon(world, weapon);
        run_ticks(world, fire_command, 2 * TICK_RATE);
        ck_assert_int_eq(MAX_AMMO - world->players[0].ammo, expected_ammo_used[weapon]);
        world = create_test_world(ENEMY_LEGEND "#>.eee#");
        equip_weapon(world, weapon);
        run_ticks(world, fire_command, 1);
        int hit_count = 0;
        for (int i = 1; i <= 3; i++)
            hit_count += world->entities[i].health < enemy_table[KIND_GUARD].health;
        ck_assert_int_eq(hit_count, expected_hit_counts[weapon]);
    }
}

START_TEST(test_empty_gun_switches_to_knife_and_selection_requires_ownership)
{
    struct world *world = create_test_world("#>.#");
    run_ticks(world, (struct command){.should_select_weapon = true, .weapon = REPEATER}, 1);
    ck_assert(world->players[0].weapon == PISTOL);
    run_ticks(world, fire_command, 10 * TICK_RATE);
    ck_assert(world->players[0].ammo == 0 && world->players[0].weapon == KNIFE);
    run_ticks(world, (struct command){.should_cycle_weapon = true}, 1);
    ck_assert(world->players[0].weapon == PISTOL);
}

START_TEST(test_keg_is_targeted_only_at_smaller_angle_and_damages_nearby_shooter)
{
    struct world *world = create_test_world(HALL_MAP("#.>..%.........#\n#.........G....#\n"));
    try_place_player(world, 0, (struct vec){2.5, 3.5}, 7);
    run_ticks(world, fire_command, 1);
    ck_assert_int_lt(world->entities[1].health, enemy_table[KIND_GUARD].health);
    run_ticks(create_test_world("#>%#"), fire_command, TICK_RATE);
    ck_assert_int_le(get_player_health(), 10);
}

START_TEST(test_lag_compensation_rewinds_targets_up_to_limit)
{
    static const struct {
        int elapsed_ticks, lag_ticks;
        bool expects_hit;
    } cases[] = {{0, 0, true}, {9, 0, false}, {9, 9, true}, {12, 255, true}, {24, 255, false}};
    struct world *world = create_two_player_world("######\n#>...#\n#....#\n#....#\n######\n",
                                                  deathmatch_rules, 1.5, 3.5);
    run_two_player_ticks((struct command){}, (struct command){.strafe = FULL_SPEED_PERCENT},
                         cases[_i].elapsed_ticks);
    run_two_player_ticks(
        (struct command){.should_fire = true, .lag_ticks = (uint8_t)cases[_i].lag_ticks},
        (struct command){}, 1);
    ck_assert((get_player_entity(world, 1)->health < MAX_HEALTH) == cases[_i].expects_hit);
}

static const struct {
    const char *map;
    bool is_hit;
} height_cases[] = {
    {NARROW_MAP("#>....G..#") NARROW_FLOORS("......888."), true},  // at the edge of a ledge
    {NARROW_MAP("#>.....G.#") NARROW_FLOORS("...888888."), false}, // far behind that edge
    {NARROW_MAP("#>....G..#") NARROW_FLOORS(".88......."), true},  // below
    {NARROW_MAP("#>....G..#") NARROW_FLOORS(".....3...."), true},  // the head shows above a parapet
    {NARROW_MAP("#>....G..#") NARROW_FLOORS(".....4...."), false},
    {NARROW_MAP("#>....G..#") NARROW_FLOORS("......888.") NARROW_CEILINGS("...5......"), false},
};

START_TEST(test_weapons_aim_vertically_at_visible_targets)
{
    const bool uses_mortar = _i % 2;
    struct world *world = create_test_world(height_cases[_i / 2].map);
    const int health = world->entities[1].health;
    ck_assert((find_weapon_target(world, 0) != nullptr) == height_cases[_i / 2].is_hit);
    equip_weapon(world, uses_mortar ? MORTAR : PISTOL);
    run_ticks(world, fire_command, 1);
    run_ticks(world, idle_command, uses_mortar * 35);
    ck_assert(!height_cases[_i / 2].is_hit || world->entities[1].health < health);
    ck_assert(uses_mortar || height_cases[_i / 2].is_hit || world->entities[1].health == health);
}

START_TEST(test_lag_compensation_rewinds_the_height_of_a_target)
{
    struct world *world = create_two_player_world(
        NARROW_MAP("#>.......#") NARROW_FLOORS(".ccccc000c"), deathmatch_rules, 1.5, 7.5);
    struct entity *target = get_player_entity(world, 1);
    target->z = 2.4;
    run_idle_ticks(1);
    reset_position_history(world, target);
    target->vertical_speed = -0.3;
    run_idle_ticks(8);
    run_two_player_ticks((struct command){.should_fire = true, .lag_ticks = (uint8_t)(_i * 9)},
                         (struct command){}, 1);
    ck_assert((target->health < MAX_HEALTH) == (_i == 1));
}

TEST_SUITE(weapon)
{
    tcase_add_loop_test(tests, test_lag_compensation_rewinds_the_height_of_a_target, 0, 2);
    tcase_add_test(tests, test_target_must_be_in_cone_and_visible);
    tcase_add_test(tests, test_weapons_differ_in_ammo_use_and_target_count);
    tcase_add_test(tests, test_empty_gun_switches_to_knife_and_selection_requires_ownership);
    tcase_add_test(tests, test_keg_is_targeted_only_at_smaller_angle_and_damages_nearby_shooter);
    tcase_add_loop_test(tests, test_lag_compensation_rewinds_targets_up_to_limit, 0, 5);
    tcase_add_loop_test(tests, test_weapons_aim_vertically_at_visible_targets, 0,
                        2 * COUNT_OF(height_cases));
}
