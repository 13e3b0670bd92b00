// Tests which enemies a sound alerts.
#include "game/enemy.h"
#include "support/world_fixtures.h"

START_TEST(test_gunfire_passes_only_open_doors_and_knife_is_silent)
{
    struct world *world = create_test_world(ENEMY_LEGEND "#######\n#>D...#\n#####e#\n#####a#\n");
    const struct entity *guard = &world->entities[1];
    run_ticks(world, fire_command, 1);
    run_ticks(world,
              (struct command){.should_use = true, .should_select_weapon = true, .weapon = KNIFE},
              TICK_RATE);
    run_ticks(world, fire_command, TICK_RATE);
    ck_assert(!enemy_is_alert(guard));
    equip_weapon(world, PISTOL);
    run_ticks(world, fire_command, TICK_RATE / 2);
    ck_assert(enemy_is_alert(guard) && !enemy_is_alert(&world->entities[2]));
}

START_TEST(test_sound_needs_air_between_floor_and_ceiling)
{
    struct world *world = create_test_world(
        _i ? NARROW_MAP("#<......G#") NARROW_FLOORS("....66666.") NARROW_CEILINGS(".666......")
           : NARROW_MAP("#<......G#") NARROW_FLOORS("....66666."));
    propagate_sound(world, get_player_entity(world, 0)->position, 0);
    ck_assert(enemy_is_alert(&world->entities[1]) == (_i == 0));
}

TEST_SUITE(sound_propagation)
{
    tcase_add_test(tests, test_gunfire_passes_only_open_doors_and_knife_is_silent);
    tcase_add_loop_test(tests, test_sound_needs_air_between_floor_and_ceiling, 0, 2);
}
