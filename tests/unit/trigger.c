// Tests switches, tripwires and gates.
#include "game/door.h"
#include "game/enemy.h"
#include "support/world_fixtures.h"

START_TEST(test_only_matching_switch_opens_gate_permanently)
{
    struct world *world = create_test_world("legend: m = gate 2\n#######\nJ>M.m.#\n#######\n");
    run_ticks(world, (struct command){.forward = FULL_SPEED_PERCENT, .should_use = true},
              TICK_RATE);
    ck_assert_int_eq(world->doors[0].open_progress, 0);
    try_place_player(world, 0, (struct vec){1.5, 1.5}, 180);
    run_ticks(world, (struct command){.should_use = true}, 1);
    run_ticks(world, idle_command, 3 * DOOR_HOLD_TICKS);
    ck_assert(world->doors[0].open_progress == DOOR_SLIDE_TICKS &&
              world->doors[1].open_progress == 0);
}

START_TEST(test_tripwire_or_pickup_alerts_enemies_that_ignore_gunfire)
{
    char map[] = "legend: t = tripwire 3\nlegend: k = bread 3\nlegend: w = false-wall 3\nlegend: g "
                 "= guard 3\n#>.?.gwg#";
    *strchr(map, '?') = "tk"[_i];
    struct world *world = create_test_world(map);
    try_place_player(world, 0, get_player_entity(world, 0)->position, 180);
    run_ticks(world, fire_command, TICK_RATE);
    ck_assert(!enemy_is_alert(&world->entities[1]));
    run_ticks(world, (struct command){.forward = -FULL_SPEED_PERCENT}, TICK_RATE);
    ck_assert(enemy_is_alert(&world->entities[1]) && enemy_is_alert(&world->entities[2]));
    ck_assert(get_shape_at(&world->tiles, (struct tile_position){6, 0}) == SHAPE_FLOOR);
}

TEST_SUITE(trigger)
{
    tcase_add_test(tests, test_only_matching_switch_opens_gate_permanently);
    tcase_add_loop_test(tests, test_tripwire_or_pickup_alerts_enemies_that_ignore_gunfire, 0, 2);
}
