// Tests evasion and the prediction of splash damage.
#include "ai/dodge.h"
#include "ai/splash_avoidance.h"
#include "game/damage.h"
#include "game/entity.h"
#include "game/projectile.h"
#include "support/height_maps.h"
#include "support/world_fixtures.h"

static struct command get_dodge_command(const struct world *world)
{
    struct command command = {};
    dodge_threats(world, get_player_entity(world, 0), (struct dodge_skill){}, true, &command);
    return command;
}

// Adds a bolt that flies west along y = 3.5, at the height `z`.
static void add_bolt(struct world *world, double z, double vertical_speed)
{
    add_entity(world, (struct entity){.kind = KIND_BOLT,
                                      .position = {7.5, 3.5},
                                      .z = z,
                                      .vertical_speed = vertical_speed,
                                      .heading = 180,
                                      .owner = {.kind = KIND_CROSSBOWMAN}});
}

// `_i` is 0 for a bolt that passes overhead, and 1 for one that descends to the player.
START_TEST(test_only_projectile_at_actor_height_is_dodged)
{
    struct world *world = create_test_world(HALL_MAP("#....>.........#\n") "ceiling-heights:\n*\n");
    add_bolt(world, 1.65, -0.05 * _i);
    const struct command command = get_dodge_command(world);
    ck_assert_int_eq(!command_is_idle(&command), _i);
}

static const char *const maps_with_hazard_to_south[] = {
    FEATURE_LEGEND WALL_ROW FLOOR_ROW FLOOR_ROW "#....>.........#\n#~~~~~~~~~~~~~~#\n" WALL_ROW,
    HALL_MAP("#....>.........#\n") "floor-heights:\n.\n.2222222222\n.2222222222\n.2222222222\n",
};

START_TEST(test_dodge_avoids_lava_and_ledges)
{
    struct world *world = create_test_world(maps_with_hazard_to_south[_i]);
    ck_assert(try_place_player(world, 0, (struct vec){5.5, 3.7}, 0));
    add_bolt(world, get_player_entity(world, 0)->z + CHEST_HEIGHT, 0);
    for (int tick = 0; tick < TICK_RATE; tick++) {
        run_ticks(world, get_dodge_command(world), 1);
        ck_assert_double_lt(get_player_entity(world, 0)->position.y, 4);
    }
}

START_TEST(test_falling_projectile_is_dodged)
{
    struct world *world = create_test_world(HALL_MAP("#....>.........#\n") "ceiling-heights:\n*\n");
    drop_projectile(world, &(struct entity){.kind = KIND_CASTELLAN}, KIND_METEOR,
                    get_base_point(get_player_entity(world, 0)), 0);
    for (int tick = 0; tick < 2 * TICK_RATE; tick++)
        run_ticks(world, get_dodge_command(world), 1);
    ck_assert_ptr_nonnull(
        find_event_by_source(iterate_recent_events(world, world->tick), EVENT_EXPLOSION, NO_INDEX));
    ck_assert_int_eq(get_player_health(), MAX_HEALTH);
}

START_TEST(test_dying_sapper_is_evaded_until_it_explodes)
{
    struct world *world = create_test_world("legend: s = sapper\n" HALL_MAP("#....>s........#\n"));
    struct entity *sapper = &world->entities[1];
    apply_damage(world, sapper,
                 (struct damage_info){.attacker = get_participant(get_player_entity(world, 0)),
                                      .amount = MAX_HEALTH});
    while (!find_event_by_source(iterate_recent_events(world, 1), EVENT_EXPLOSION, NO_INDEX)) {
        ck_assert_int_lt(get_dodge_command(world).forward, 0);
        ck_assert_int_lt(world->tick, TICK_RATE);
        run_ticks(world, idle_command, 1);
    }
    ck_assert_int_eq(world->entities[1].state, STATE_KNEEL);
}

// `_i` is 1 if a riser is in front of the shooter.
START_TEST(test_shell_at_riser_is_predicted_to_damage_shooter)
{
    struct world *world =
        create_test_world(_i ? HEIGHT_CORRIDOR_MAP(">...........", "004444444444")
                             : HEIGHT_CORRIDOR_MAP(">...........", "001111111111"));
    equip_weapon(world, MORTAR);
    ck_assert_int_eq(is_self_damage_likely(world, 0), _i);
}

TEST_SUITE(dodge)
{
    tcase_add_loop_test(tests, test_only_projectile_at_actor_height_is_dodged, 0, 2);
    tcase_add_loop_test(tests, test_dodge_avoids_lava_and_ledges, 0,
                        COUNT_OF(maps_with_hazard_to_south));
    tcase_add_test(tests, test_falling_projectile_is_dodged);
    tcase_add_test(tests, test_dying_sapper_is_evaded_until_it_explodes);
    tcase_add_loop_test(tests, test_shell_at_riser_is_predicted_to_damage_shooter, 0, 2);
}
