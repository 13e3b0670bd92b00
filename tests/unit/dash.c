// Tests the dash: its movement, its cooldown, its snapshot fields and its use by bots.
#include "game/dash.h"
#include "ai/bot.h"
#include "campaign/snapshot.h"
#include "game/collision.h"
#include "game/projectile.h"
#include "render/frame.h"
#include "support/hud_fixture.h"
#include "support/multiplayer_fixtures.h"
#include "support/world_fixtures.h"

#define CENTRED_MAP HALL_MAP("#......>.......#\n")

constexpr struct command dash_command = {.should_dash = true};

// Runs `command` with `should_dash` for one tick, and returns the displacement after half a second.
static struct vec measure_dash(struct world *world, struct command command)
{
    const struct vec start = get_player_entity(world, 0)->position;
    command.should_dash = true;
    run_ticks(world, command, 1);
    run_ticks(world, idle_command, TICK_RATE / 2);
    return vec_subtract(get_player_entity(world, 0)->position, start);
}

START_TEST(test_dash_covers_fixed_distance_in_direction_of_movement)
{
    static const struct {
        struct command command;
        double heading;
    } cases[] = {{{.forward = 100}, 0},
                 {{.forward = -100}, 180},
                 {{.strafe = -10}, 270},
                 {{.forward = 127, .strafe = 127}, 45},
                 {{}, 90}};
    for (int i = 0; i < COUNT_OF(cases); i++)
        ck_assert_double_lt(
            vec_get_distance(measure_dash(create_test_world(CENTRED_MAP), cases[i].command),
                             vec_scale(get_heading_vector(cases[i].heading), 1.5)),
            1e-9);
}

START_TEST(test_standing_dash_goes_left_if_right_is_obstructed)
{
    struct world *world = create_test_world(_i ? "#####\n#...#\n#...#\n#.>.#\n#.P.#\n#...#\n#####\n"
                                               : "#####\n#...#\n#...#\n#.>.#\n#####\n");
    ck_assert_double_eq_tol(measure_dash(world, idle_command).y, -DASH_DISTANCE, 1e-9);
}

START_TEST(test_dash_stops_at_wall_and_closed_door)
{
    struct world *world =
        create_test_world(_i ? "######\n#>D..#\n######\n" : "######\n#>#..#\n######\n");
    ck_assert_double_eq_tol(measure_dash(world, forward_command).x, 0.5 - ACTOR_RADIUS, 1e-3);
}

START_TEST(test_dash_repeats_only_after_cooldown)
{
    struct world *world = create_test_world(CENTRED_MAP);
    const struct entity *actor = get_player_entity(world, 0);
    run_ticks(world, dash_command, 2 * TICK_RATE);
    ck_assert_double_eq_tol(actor->position.y, 3.5 + DASH_DISTANCE, 1e-9);
    run_ticks(world, dash_command, DASH_TICKS);
    ck_assert_double_eq_tol(actor->position.y, 3.5, 1e-9);
}

START_TEST(test_snapshot_preserves_dash_in_progress)
{
    struct world *world = create_test_world(CENTRED_MAP);
    run_ticks(world, (struct command){.forward = -70, .strafe = -30, .should_dash = true}, 3);
    struct campaign *copy = copy_campaign(test_campaign);
    run_ticks(world, dash_command, TICK_RATE);
    run_ticks(&copy->world, dash_command, TICK_RATE);
    ck_assert_uint_eq(snapshot_compute_checksum(copy), snapshot_compute_checksum(test_campaign));
    campaign_free(copy);
}

START_TEST(test_hud_shows_cooldown_and_redraws_until_it_ends)
{
    struct world *world = create_test_world(CENTRED_MAP);
    run_ticks(world, dash_command, 1);
    ASSERT_CONTAINS(render_hud_text(40, 12, (struct hud_state){}), "DASH ..........");
    run_ticks(world, idle_command, TICK_RATE);
    ASSERT_CONTAINS(render_default_hud_text(), "DASH |||||.....");
    run_ticks(world, idle_command, TICK_RATE - 1);
    const uint64_t previous_hash = hash_visible_state(world, 0);
    run_ticks(world, idle_command, 1);
    ck_assert_uint_ne(hash_visible_state(world, 0), previous_hash);
    ASSERT_NOT_CONTAINS(render_default_hud_text(), "DASH");
}

// `_i` is 1 if the dash is available, and 0 if its cooldown is running.
START_TEST(test_bot_dashes_away_from_shell_if_dash_is_available)
{
    struct rules rules = deathmatch_rules;
    rules.difficulty = HARD;
    struct world *world = create_two_player_world(CENTRED_MAP, rules, 3.5, 7.5);
    world->players[1].dash_cooldown_ticks = _i ? 0 : TICK_RATE;
    launch_projectile(world, get_player_entity(world, 0), KIND_SHELL, 0, nullptr);
    run_idle_ticks(TICK_RATE / 4);
    struct bot bot;
    bot_init(&bot, world, 1, 7);
    ck_assert_int_eq(bot_get_command(&bot, world).should_dash, _i);
    bot_free(&bot);
}

TEST_SUITE(dash)
{
    tcase_add_test(tests, test_dash_covers_fixed_distance_in_direction_of_movement);
    tcase_add_loop_test(tests, test_standing_dash_goes_left_if_right_is_obstructed, 0, 2);
    tcase_add_loop_test(tests, test_dash_stops_at_wall_and_closed_door, 0, 2);
    tcase_add_test(tests, test_dash_repeats_only_after_cooldown);
    tcase_add_test(tests, test_snapshot_preserves_dash_in_progress);
    tcase_add_test(tests, test_hud_shows_cooldown_and_redraws_until_it_ends);
    tcase_add_loop_test(tests, test_bot_dashes_away_from_shell_if_dash_is_available, 0, 2);
}
