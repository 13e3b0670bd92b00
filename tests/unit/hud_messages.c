// Tests use hints, sound captions, notifications and notes.
#include "game/door.h"
#include "game/projectile.h"
#include "support/hud_fixture.h"

START_TEST(test_usable_tiles_show_hints)
{
    static const char *const cases[][2] = {
        {"#>D.#", "[E] open"}, {"#>O.#", "find the gold key"},
        {"#>J", "[E] pull"},   {"#>M.J", "raised from elsewhere"},
        {"#>X", "[E] leave"},  {"C#>X", "Barred"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        create_test_world(cases[i][0]);
        ASSERT_CONTAINS(render_default_hud_text(), cases[i][1]);
    }
    create_test_world("#>...D#");
    ASSERT_NOT_CONTAINS(render_default_hud_text(), "[E]");
}

START_TEST(test_sound_caption_and_damage_indicator_show_direction)
{
    struct world *world = create_test_world("#G#\n#.#\n#.#\n#>#\n###\n");
    run_ticks(world, (struct command){}, 10);
    ASSERT_CONTAINS(render_default_hud_text(), "\n < a shout ");
    while (get_player_entity(world, 0)->health == MAX_HEALTH)
        run_ticks(world, (struct command){}, 1);
    ASSERT_CONTAINS(render_default_hud_text(), "\n<");
    try_place_player(world, 0, get_player_entity(world, 0)->position, 90);
    ASSERT_CONTAINS(render_default_hud_text(), "vvvvvvvv");
    ASSERT_CONTAINS(render_default_hud_text(), "behind");
}

START_TEST(test_pushwall_has_crack_and_blocked_notification_but_no_hint)
{
    create_test_world("####\n>.##\n####\n");
    char *plain_wall_text = span_copy_string(make_span(render_default_hud_text()));
    struct world *world = create_test_world("####\n>.=#\n####\n");
    ck_assert_str_ne(render_default_hud_text(), plain_wall_text);
    free(plain_wall_text);
    run_ticks(world, (struct command){.forward = FULL_SPEED_PERCENT}, TICK_RATE);
    ASSERT_NOT_CONTAINS(render_default_hud_text(), "[E]");
    run_ticks(world, (struct command){.should_use = true}, 1);
    ASSERT_CONTAINS(render_default_hud_text(), "something blocks it");
    ck_assert_int_eq(world->achieved_statistics.secret_count, 0);
}

START_TEST(test_truncated_utf8_in_note_does_not_corrupt_other_text)
{
    static const char *const notes[] = {"To the caf\xe9", "To the caf\xc3", "To the caf\xf0\x9f"};
    create_test_world("#>.#");
    const char *text = render_hud_text(80, 24, (struct hud_state){.note = notes[_i]});
    ASSERT_CONTAINS(text, "To the caf?");
    ASSERT_CONTAINS(text, "AMMO 16");
}

START_TEST(test_first_door_of_episode_has_hint_and_opens)
{
    test_campaign =
        campaign_create_builtin(CAMPAIGN_EPISODE, (struct rules){.difficulty = NORMAL}, 1);
    struct world *world = &test_campaign->world;
    ck_assert(try_place_player(world, 0, (struct vec){6.9, 14.5}, 0));
    ASSERT_CONTAINS(render_default_hud_text(), "Move closer, then press E");
    ck_assert(try_place_player(world, 0, (struct vec){8.25, 14.5}, 0));
    ASSERT_CONTAINS(render_hud_text(40, 12, (struct hud_state){}), "[E] open");
    run_ticks(world, (struct command){.should_use = true}, 1);
    ck_assert_int_gt(get_door_at(world, (struct tile_position){10, 14})->open_ticks_remaining, 0);
}

START_TEST(test_rune_is_announced_and_timed)
{
    struct world *world = create_named_deathmatch(2, 3);
    emit_event(world, (struct event){.kind = EVENT_POWER_UP_WARNING});
    ASSERT_CONTAINS(render_default_hud_text(), "The rune appears in 10 seconds");
    emit_event(world, (struct event){.kind = EVENT_POWER_UP_SPAWN});
    ASSERT_CONTAINS(render_default_hud_text(), "The rune has appeared");
    emit_event(world, (struct event){.kind = EVENT_PICKUP,
                                     .source = get_participant(get_player_entity(world, 1)),
                                     .target = {.kind = KIND_RUNE}});
    ASSERT_CONTAINS(render_default_hud_text(), "abc has the rune");
    world->players[0].power_up_ticks = 11 * TICK_RATE + 1;
    ASSERT_CONTAINS(render_default_hud_text(), "RUNE 12 s");
}

START_TEST(test_falling_fire_is_announced)
{
    struct world *world = create_test_world("#########\n#<.....C#\n#########\n");
    run_ticks(world, (struct command){}, 10);
    ASSERT_NOT_CONTAINS(render_default_hud_text(), "Falling fire");
    drop_projectile(world, &world->entities[1], KIND_METEOR,
                    get_base_point(get_player_entity(world, 0)), 0);
    run_ticks(world, (struct command){}, 2);
    ASSERT_CONTAINS(render_default_hud_text(), "Falling fire");
}

TEST_SUITE(hud_messages)
{
    tcase_add_test(tests, test_usable_tiles_show_hints);
    tcase_add_test(tests, test_sound_caption_and_damage_indicator_show_direction);
    tcase_add_test(tests, test_pushwall_has_crack_and_blocked_notification_but_no_hint);
    tcase_add_loop_test(tests, test_truncated_utf8_in_note_does_not_corrupt_other_text, 0, 3);
    tcase_add_test(tests, test_first_door_of_episode_has_hint_and_opens);
    tcase_add_test(tests, test_rune_is_announced_and_timed);
    tcase_add_test(tests, test_falling_fire_is_announced);
}
