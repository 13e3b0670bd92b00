// Tests the kill feed and the death message.
#include "game/enemy_info.h"
#include "support/hud_fixture.h"

START_TEST(test_kill_feed_names_cause_for_every_enemy)
{
    static const char *const expected_causes[KIND_COUNT] = {
        [KIND_GUARD] = "[pistol]",         [KIND_HOUND] = "[bite]",
        [KIND_KNIGHT] = "[repeater]",      [KIND_CROSSBOWMAN] = "[bolt]",
        [KIND_SHIELD_BEARER] = "[shield]", [KIND_SAPPER] = "[bomb]",
        [KIND_CASTELLAN] = "[fireball]"};
    if (entity_kinds[_i].role != ROLE_ENEMY)
        return;
    ck_assert(expected_causes[_i] && enemy_table[_i].weapon_name);
    char map[64];
    snprintf(map, sizeof map, "legend: e = %s west\n#>..e#", entity_kinds[_i].name);
    struct world *world = create_test_world_with_rules(
        map, (struct rules){.difficulty = NORMAL, .mode = MODE_COOP}, 1);
    assign_player_slot(world, 0,
                       &(struct player_identity){.is_present = true, .name = "ann", .id = 1},
                       (struct inventory){.health = 1});
    world->players[0].protection_ticks = 0;
    while (get_player_entity(world, 0)->health > 0)
        run_ticks(world, (struct command){}, 1);
    char expected[64];
    snprintf(expected, sizeof expected, "%s %s ann", enemy_table[_i].name, expected_causes[_i]);
    ASSERT_CONTAINS(render_default_hud_text(), expected);
}

START_TEST(test_death_lowers_camera_and_faces_and_names_killer)
{
    struct world *world = create_test_world("#K#\n#.#\n#.#\n#>#\n###\n");
    while (get_player_entity(world, 0)->health > 0)
        run_ticks(world, (struct command){}, 1);
    run_ticks(world, (struct command){}, TICK_RATE);
    struct renderer renderer = {};
    struct canvas canvas = {};
    canvas_resize(&canvas, 80, 24);
    render_frame(&renderer, &canvas, world,
                 &(struct hud_state){.use_key_label = "E", .help_key_label = "?"});
    ck_assert(world->outcome == OUTCOME_PLAYING && renderer.projection.eye_height < EYE_HEIGHT / 2);
    ck_assert_double_eq_tol(get_vector_heading(renderer.projection.forward), 270, 1);
    renderer_free(&renderer);
    canvas_free(&canvas);
    ASSERT_CONTAINS(render_default_hud_text(), "Killed by a knight");
    run_ticks(world, (struct command){}, TICK_RATE);
    ck_assert(world->outcome == OUTCOME_LOST);
}

START_TEST(test_lava_is_named_as_cause_of_death)
{
    struct world *world = create_named_deathmatch(2, 3);
    get_player_entity(world, 0)->health = 0;
    emit_event(world, (struct event){.kind = EVENT_KILL,
                                     .source = {.kind = KIND_LAVA},
                                     .cause = KIND_LAVA,
                                     .target = get_participant(get_player_entity(world, 0))});
    ASSERT_CONTAINS(render_default_hud_text(), " [lava] abc ");
    ASSERT_CONTAINS(render_default_hud_text(), "Killed by lava");
}

TEST_SUITE(kill_feed)
{
    tcase_add_loop_test(tests, test_kill_feed_names_cause_for_every_enemy, 0, KIND_COUNT);
    tcase_add_test(tests, test_death_lowers_camera_and_faces_and_names_killer);
    tcase_add_test(tests, test_lava_is_named_as_cause_of_death);
}
