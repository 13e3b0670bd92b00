// Tests how enemies move and fight on maps with heights and hazards.
#include "game/enemy_movement.h"
#include "game/enemy.h"
#include "game/walkability.h"
#include "support/world_fixtures.h"

#define TERRAIN_LEGEND                                                                             \
    "legend: ~ = lava\nlegend: l = lift\nlegend: j = jump-pad 1\nlegend: n = landing 1\n"          \
    "legend: t = teleporter 1\nlegend: p = guard east patrol\n"                                    \
    "legend: k = hound with gold-key\n"
#define FLOORS "\n\nfloor-heights:\n"

// Returns a world of `map_text` whose first enemy is alert.
static struct world *create_alerted_world(const char *map_text)
{
    struct world *world = create_test_world(map_text);
    alert_enemy(world, &world->entities[1], 0);
    return world;
}

// Runs `seconds` of idle ticks, and returns the total damage to the player, who does not die.
static int measure_damage(struct world *world, int seconds)
{
    int damage = 0;
    for (int tick = 0; tick < seconds * TICK_RATE; tick++) {
        run_ticks(world, idle_command, 1);
        damage += MAX_HEALTH - get_player_health();
        get_player_entity(world, 0)->health = MAX_HEALTH;
    }
    return damage;
}

static const char *const connected_maps[] = {
    "#>.....H#" FLOORS ".44321...",
    "#>.....H#" FLOORS "......66.",
    TERRAIN_LEGEND "#>..l..H#" FLOORS ".666.....",
    TERRAIN_LEGEND "#>..l..H#" FLOORS ".....666.",
    TERRAIN_LEGEND "#>.n..j.H#" FLOORS ".666......",
    TERRAIN_LEGEND "#>.t#t.H#",
    TERRAIN_LEGEND "#>..~..H#\n#...~...#\n#.......#\n",
};

START_TEST(test_hound_reaches_player_by_stairs_drop_lift_pad_teleporter_or_around_lava)
{
    struct world *world = create_alerted_world(connected_maps[_i]);
    ck_assert_int_gt(measure_damage(world, 10), 0);
    ck_assert_double_eq(world->entities[1].z, get_player_entity(world, 0)->z);
    ck_assert_int_eq(world->entities[1].health, enemy_table[KIND_HOUND].health);
}

START_TEST(test_melee_enemy_without_path_holds_position_and_does_not_attack)
{
    char map[] = "#>?..#" FLOORS ".2....";
    map[2] = "HRZ"[_i];
    struct world *world = create_alerted_world(map);
    ck_assert_int_eq(measure_damage(world, 5), 0);
    const struct entity *enemy = &world->entities[1];
    ck_assert(enemy->state == STATE_CHASE && enemy->walk_ticks == 0 && enemy->position.x == 2.5);
}

START_TEST(test_ranged_enemy_holds_high_ground_behind_parapet)
{
    char map[] = "#>......?.#\n#.........#" FLOORS ".......433.\n......1233.";
    map[8] = "YG"[_i];
    struct world *world = create_alerted_world(map);
    ck_assert_int_gt(measure_damage(world, 15), 0);
    ck_assert_double_lt(vec_get_distance(world->entities[1].position, (struct vec){8.5, 0.5}), 0.2);
}

static const char *const retreat_maps[] = {
    TERRAIN_LEGEND "#>Y.~~~#",
    TERRAIN_LEGEND "#>Y.j.n#",
    "#>Y....#" FLOORS ".444....",
};

START_TEST(test_retreat_stops_before_lava_pad_or_ledge)
{
    struct world *world = create_alerted_world(retreat_maps[_i]);
    measure_damage(world, 10);
    ASSERT_IN_RANGE(world->entities[1].position.x, 3, 4);
}

START_TEST(test_patrol_turns_at_lava_pad_and_ledge)
{
    struct world *world =
        create_test_world(TERRAIN_LEGEND "#########\n#.p..~#>#\n#....~###\n"
                                         "#.j...n.#\n#########" FLOORS ".\n.44444\n.44444\n.44\n");
    const struct entity *guard = &world->entities[1];
    double max_x = 0;
    for (int tick = 0; tick < 60 * TICK_RATE; tick++) {
        run_ticks(world, idle_command, 1);
        ck_assert(guard->z == 1 && guard->flight_ticks == 0 && guard->position.x < 5);
        max_x = max_double(max_x, guard->position.x);
    }
    ck_assert_double_gt(max_x, 4.4);
}

START_TEST(test_missed_lunge_stops_before_lava)
{
    struct world *world = create_alerted_world(TERRAIN_LEGEND "#~~>.R#\n#~~...#\n#~~...#\n");
    wait_for_enemy_state(STATE_AIM);
    run_ticks(world, (struct command){.strafe = FULL_SPEED_PERCENT}, TICK_RATE / 2);
    wait_for_enemy_state(STATE_RECOVER);
    ASSERT_IN_RANGE(world->entities[1].position.x, 3, 3.6);
}

START_TEST(test_crowd_on_bridge_stays_out_of_lava)
{
    struct world *world =
        create_test_world(TERRAIN_LEGEND "#~~~~~~HHH#\n#>.....HHH#\n#~~~~~~HHH#\n");
    for (int tick = 0; tick < 20 * TICK_RATE; tick++) {
        get_player_entity(world, 0)->health = MAX_HEALTH;
        run_ticks(world, idle_command, 1);
        for (int i = 1; i < world->entity_count; i++)
            ck_assert(!is_lava_tile(world, get_tile_position(world->entities[i].position)));
    }
}

static const char *const one_way_maps[] = {
    TERRAIN_LEGEND "#>....k#" FLOORS ".....66.",
    TERRAIN_LEGEND "#>n..jk#" FLOORS ".66.....",
};

START_TEST(test_key_carrier_does_not_take_drop_or_pad)
{
    struct world *world = create_alerted_world(one_way_maps[_i]);
    ck_assert_int_eq(measure_damage(world, 10), 0);
    ck_assert_double_gt(world->entities[1].position.x, 5);
}

START_TEST(test_door_opens_only_from_its_own_floor)
{
    struct world *world =
        create_alerted_world("#>.DG#" FLOORS ".11131\n\nceiling-heights:\n.cccc.");
    run_ticks(world, idle_command, 3 * TICK_RATE);
    ck_assert_int_eq(world->doors[0].open_progress, 0);
}

START_TEST(test_attack_range_includes_height)
{
    for (int is_high = 0; is_high <= 1; is_high++) {
        struct world *world =
            create_alerted_world(is_high ? TERRAIN_LEGEND "#>~~~~~~~~G#" FLOORS "..........k."
                                         : TERRAIN_LEGEND "#>~~~~~~~~G#" FLOORS "..........2.");
        ck_assert((measure_damage(world, 20) == 0) == is_high);
        ck_assert(world->entities[1].sees_player);
    }
}

TEST_SUITE(enemy_movement)
{
    tcase_add_loop_test(tests,
                        test_hound_reaches_player_by_stairs_drop_lift_pad_teleporter_or_around_lava,
                        0, COUNT_OF(connected_maps));
    tcase_add_loop_test(tests, test_melee_enemy_without_path_holds_position_and_does_not_attack, 0,
                        3);
    tcase_add_loop_test(tests, test_ranged_enemy_holds_high_ground_behind_parapet, 0, 2);
    tcase_add_loop_test(tests, test_retreat_stops_before_lava_pad_or_ledge, 0,
                        COUNT_OF(retreat_maps));
    tcase_add_test(tests, test_patrol_turns_at_lava_pad_and_ledge);
    tcase_add_test(tests, test_missed_lunge_stops_before_lava);
    tcase_add_test(tests, test_crowd_on_bridge_stays_out_of_lava);
    tcase_add_loop_test(tests, test_key_carrier_does_not_take_drop_or_pad, 0,
                        COUNT_OF(one_way_maps));
    tcase_add_test(tests, test_door_opens_only_from_its_own_floor);
    tcase_add_test(tests, test_attack_range_includes_height);
}
