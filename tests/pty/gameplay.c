// Tests of the executable on a pty: input, menus and map reloading.
#include <unistd.h>

#include "cli/keyboard_layout.h"
#include "render/hud/panel.h"
#include "storage/saves.h"
#include "storage/scores.h"
#include "support/game_driver.h"
#include "tty/key_state.h"

START_TEST(test_movement_keys_ignore_caps_lock)
{
    start_game("--trace trace " ROOM_MAP, (struct terminal_model){});
    pty_send(session, "W");
    ASSERT_IN_RANGE(wait_for_ticks(60).x - 2.5, 0.1, 0.8);
    pty_send(session, "d");
    ASSERT_IN_RANGE(wait_for_ticks(60).y - 3.5, 0.5, 1);
    pty_send(session, LEFT);
    ASSERT_IN_RANGE(360 - wait_for_ticks(40).heading, 2, 12);
    quit_and_assert_restored();
}

START_TEST(test_kitty_key_is_held_by_position_until_focus_loss)
{
    start_game("--trace trace " ROOM_MAP, (struct terminal_model){.has_kitty_keyboard = true});
    ck_assert(pty_wait_for_bytes(session, "\033[>15u", 1));
    pty_send(session, "\033[122::119u");
    ck_assert_double_gt(wait_for_ticks(50).x, 5);
    pty_send(session, "\033[O");
    ASSERT_SCREEN_CONTAINS("Paused");
    const struct trace_sample paused_sample = read_last_trace_sample();
    pty_run(session, 0.2);
    ck_assert_int_eq(read_last_trace_sample().tick_count, paused_sample.tick_count);
    ck_assert(pty_wait_for_kitty_flags(session, false));
    pty_send(session, "\033[I");
    ck_assert_double_eq(wait_for_ticks(20).x, paused_sample.x);
    pty_send(session, "?");
    ASSERT_SCREEN_CONTAINS("Up/Z");
    quit_and_assert_restored();
    start_game("--trace trace " ROOM_MAP, (struct terminal_model){});
    pty_send(session, "z"); // the detected AZERTY layout was saved
    ASSERT_IN_RANGE(wait_for_ticks(60).x - 2.5, 0.1, 0.8);
}

START_TEST(test_mouse_turns_and_fires)
{
    start_game("--mouse --trace trace " ROOM_MAP, (struct terminal_model){});
    pty_send(session, "\033[<35;40;9M\033[<35;50;9M\033[<0;50;9M\033[<0;50;9m");
    ASSERT_SCREEN_CONTAINS("AMMO 15");
    ck_assert_double_eq_tol(wait_for_ticks(10).heading, 30, 1e-3);
}

START_TEST(test_large_paste_is_ignored)
{
    start_game("--trace trace " ROOM_MAP, (struct terminal_model){});
    char paste[20000] = "";
    for (size_t i = 0; i + 1 < sizeof paste; i++)
        paste[i] = "wasd qe?\r"[i % 9];
    pty_send(session, paste);
    ck_assert(wait_for_ticks(40).x == 2.5);
    ASSERT_SCREEN_CONTAINS("AMMO 16");
}

START_TEST(test_help_shows_configured_keys_and_meter_shows_link_statistics)
{
    const char *output = nullptr;
    run_shell(&output, "mkdir raykeep; echo 'bind forward=z,k' >raykeep/config");
    start_game(ROOM_MAP, (struct terminal_model){});
    pty_send(session, "?");
    ASSERT_SCREEN_CONTAINS("Z/K");
    pty_send(session, "?f");
    ASSERT_SCREEN_CONTAINS("kbit/s  rtt");
}

START_TEST(test_simulation_is_independent_of_frame_rate)
{
    const char *output = nullptr;
    start_game("--autopilot --seed 3 --fps 3 --trace trace gatehouse", (struct terminal_model){});
    wait_for_ticks(150);
    quit_and_assert_restored();
    ck_assert_int_eq(
        run_shell(&output, "$RAYKEEP --autopilot --headless --seed 3 --trace fast gatehouse && "
                           "head -n 150 fast | cut -f 2- >a && head -n 150 trace | cut -f 2- | cmp "
                           "- a && test ! -e raykeep"),
        0);
}

START_TEST(test_level_completion_records_score_and_starts_next_level)
{
    const char *output = nullptr;
    write_file("one.map", "title: First\033[2J\npar: 1:00\n#>X\n");
    start_game("--player ann one.map one.map", (struct terminal_model){});
    pty_send(session, "e");
    ASSERT_SCREEN_CONTAINS("par 1:00");
    ASSERT_SCREEN_CONTAINS("First?[2J");
    select_menu_item(0, "LEVEL 2");
    pty_send(session, "e");
    ASSERT_SCREEN_CONTAINS("by ann");
    select_menu_item(0, "Final score");
    pty_send(session, DOWN ENTER);
    ck_assert(pty_wait_for_exit(session) == 0 && pty_is_restored(session));
    run_shell(&output, "$RAYKEEP --scores; $RAYKEEP --resume --player ann");
    ASSERT_CONTAINS(output, "First?[2J (normal)\n");
    ASSERT_CONTAINS(output, "no saved game");
}

START_TEST(test_damage_rings_bell_and_death_offers_retry)
{
    write_file("doom.map", "#CCC#\n#C>C#\n#CCC#\n");
    start_game("--bell --difficulty hard doom.map", (struct terminal_model){});
    while (!strstr(pty_get_screen_text(session), "You have fallen")) {
        pty_send(session, "n"); // prevents the idle pause
        pty_run(session, 0.2);
    }
    ck_assert_int_gt(pty_count_received(session, 0, "\a"), 0);
    select_menu_item(0, "HP 100");
}

START_TEST(test_keyboard_works_with_map_from_stdin)
{
    start_command("cat " ROOM_MAP " | $RAYKEEP -", (struct terminal_model){});
    ASSERT_SCREEN_CONTAINS("AMMO 16");
    pty_send(session, " ");
    ASSERT_SCREEN_CONTAINS("AMMO 15");
}

START_TEST(test_watch_reloads_without_focus_keeps_position_and_reports_invalid_map)
{
    write_file("w.map", "#>......#\n");
    start_game("--watch --trace trace --at 4.5,0.5,0 w.map", (struct terminal_model){});
    pty_send(session, "\033[O");
    write_file("new", "#>....D.#\n");
    ck_assert_int_eq(rename("new", "w.map"), 0);
    ASSERT_SCREEN_CONTAINS("[E] open");
    write_file("w.map", "#>....Q.#\n");
    ASSERT_SCREEN_CONTAINS("w.map:1:7: error: unknown tile 'Q'");
    ASSERT_SCREEN_CONTAINS("[E] open");
    write_file("w.map", "#>....X.#\n");
    ASSERT_SCREEN_CONTAINS("[E] leave");
    ck_assert(pty_wait_for_no_text(session, "error"));
    pty_send(session, "\033[I");
    ck_assert(wait_for_ticks(1).x == 4.5);
}

START_TEST(test_anonymous_guest_has_size_limit_idle_timeout_and_no_suspend_or_save)
{
    start_game("--kiosk --idle 2 " ROOM_MAP, (struct terminal_model){.columns = 300, .rows = 100});
    pty_send(session, CTRL_Z "\034 ");
    ASSERT_SCREEN_CONTAINS(" 15 ");
    pty_send(session, "?");
    ASSERT_SCREEN_CONTAINS("Ctrl-C");
    ASSERT_NOT_CONTAINS(pty_get_screen_text(session), "Save");
    ASSERT_IN_RANGE(strcspn(pty_get_screen_text(session), "\n"), 200, 240);
    ck_assert_int_eq(pty_count_received(session, 0, "\033[?1049l"), 0);
    ck_assert(pty_wait_for_exit(session) == 0 && pty_is_restored(session));
    ASSERT_SCREEN_CONTAINS("with no key");
    ck_assert_int_ne(access("raykeep", F_OK), 0);
}

START_TEST(test_kitty_flags_are_enabled_only_during_active_play)
{
    start_command("exec $RAYKEEP --trace trace",
                  (struct terminal_model){.has_kitty_keyboard = true});
    ASSERT_SCREEN_CONTAINS("New game");
    select_menu_item(0, "a fair fight");
    ck_assert_int_eq(pty_count_received(session, 0, "\033[>15u"), 0);
    select_menu_item(0, "Pistol");
    ck_assert(pty_wait_for_kitty_flags(session, true));
    pty_send(session, "\033[27u");
    ASSERT_SCREEN_CONTAINS("Resume");
    ck_assert(pty_wait_for_kitty_flags(session, false));
    pty_send(session, ENTER);
    ck_assert(pty_wait_for_kitty_flags(session, true));
    ck_assert(pty_wait_for_kitty_flags(session, false)); // after the idle timeout

    pty_send(session, LEFT);
    ck_assert(pty_wait_for_kitty_flags(session, true));
    ASSERT_IN_RANGE(360 - wait_for_ticks(60).heading, 2, 12);
    pty_send(session, LEFT);
    wait_for_ticks(5);
    session->model.is_unresponsive = true; // while the key is held
    ck_assert(pty_wait_for_kitty_flags(session, false));
    const double heading = wait_for_ticks(5).heading;
    ck_assert_double_eq(wait_for_ticks(20).heading, heading);
    ASSERT_NOT_CONTAINS(pty_get_screen_text(session), "Paused");
}

START_TEST(test_missing_locale_allows_blocks_only_if_utf8)
{
    const char *output = nullptr;
    run_shell(&output, "LC_ALL= LC_CTYPE= LANG=xx_YY.%s $RAYKEEP --dump --style blocks castle",
              _i ? "UTF-8" : "ISO-8859-1");
    ASSERT_CONTAINS(output, "HP 100");
    ck_assert((strchr(output, '\xe2') != nullptr) == _i);
}

START_TEST(test_menu_rebinding_applies_immediately_and_persists)
{
    start_game(ROOM_MAP, (struct terminal_model){});
    pty_send(session, ESCAPE);
    ASSERT_SCREEN_CONTAINS("Kills");
    select_menu_item(1, "Turn speed");
    pty_send(session, UP ENTER);
    ASSERT_SCREEN_CONTAINS("Backspace resets");
    select_menu_item(FIRE, "press a key");
    pty_send(session, "g");
    ck_assert(pty_wait_for_no_text(session, "press a key"));
    pty_send(session, ESCAPE);
    ASSERT_SCREEN_CONTAINS("Turn speed");
    pty_send(session, ESCAPE);
    ASSERT_SCREEN_CONTAINS("Resume");
    pty_send(session, UP ENTER "g");
    ASSERT_SCREEN_CONTAINS("AMMO 15");
    quit_and_assert_restored();
    start_game(ROOM_MAP, (struct terminal_model){});
    pty_send(session, "g");
    ASSERT_SCREEN_CONTAINS("AMMO 15");
}

// Loads the latest save, applies `modify_world` to it, and writes it back.
static void modify_latest_save(void (*modify_world)(struct world *world))
{
    struct storage storage;
    storage_init(&storage, "", false);
    struct save_list saves = list_saves(&storage, 0, 1);
    ck_assert_int_eq(saves.count, 1);
    campaign_free(test_campaign);
    test_campaign = save_resume(&storage, &saves.items[0].handle);
    modify_world(&test_campaign->world);
    ck_assert(save_write(&storage, &saves.items[0].handle, test_campaign, 0));
    save_list_free(&saves);
    storage_free(&storage);
}

static void schedule_level_exit(struct world *world)
{
    world->exit_tick = world->tick + 1;
}

static void kill_player(struct world *world)
{
    get_player_entity(world, 0)->health = 0;
}

START_TEST(test_daily_run_resumes_offers_perk_ends_on_death_and_is_ranked_once)
{
    const char *output = nullptr;
    start_game("--daily", (struct terminal_model){});
    quit_and_assert_restored();
    modify_latest_save(schedule_level_exit);
    start_command("exec $RAYKEEP --daily", (struct terminal_model){});
    ASSERT_SCREEN_CONTAINS("Choose a perk");
    select_menu_item(2, "LEVEL 2");
    quit_and_assert_restored();
    modify_latest_save(kill_player);
    start_command("exec $RAYKEEP --daily", (struct terminal_model){});
    ASSERT_SCREEN_CONTAINS("The run is over");
    ASSERT_SCREEN_CONTAINS("Place on the day");
    pty_run(session, 0.7); // the menu ignores keys at first
    select_menu_item(1, "LEVEL 1");
    ASSERT_SCREEN_CONTAINS("This is practice");
    quit_and_assert_restored();
    run_shell(&output, "$RAYKEEP --scores | tr -s ' '");
    ASSERT_CONTAINS(output, "depth score\n 2 ");
    ASSERT_NOT_CONTAINS(output, "alive");
}

START_TEST(test_reached_level_is_selectable_and_listed_despite_many_scores)
{
    start_game("gatehouse", (struct terminal_model){});
    pty_send(session, " ");
    ASSERT_SCREEN_CONTAINS("AMMO 15");
    quit_and_assert_restored();
    modify_latest_save(schedule_level_exit);
    start_command("exec $RAYKEEP --resume", (struct terminal_model){});
    ASSERT_SCREEN_CONTAINS("Medals");
    quit_and_assert_restored();
    struct storage storage;
    storage_init(&storage, "", false);
    for (int i = 0; i < 150; i++) {
        struct score score = {.title = "The Silent Ward",
                              .player_name = "player",
                              .difficulty = NORMAL,
                              .duration_ticks = 900,
                              .points = 10};
        snprintf(score.level_checksum, sizeof score.level_checksum, "%x", (unsigned)i);
        score_table_add(&storage, &score);
    }
    storage_free(&storage);
    start_command("exec $RAYKEEP", (struct terminal_model){});
    ASSERT_SCREEN_CONTAINS("New game");
    select_menu_item(8, "Best times");
    select_menu_item(0, "The Gatehouse (normal)");
    pty_send(session, ESCAPE);
    ASSERT_SCREEN_CONTAINS("Standings");
    pty_send(session, ESCAPE);
    ASSERT_SCREEN_CONTAINS("New game");
    pty_send(session, UP UP UP ENTER ENTER);
    ASSERT_SCREEN_CONTAINS("Par -----");
    ASSERT_NOT_CONTAINS(pty_get_screen_text(session), "Cloister");
    select_menu_item(1, "a fair fight");
    select_menu_item(0, "The Oubliette.");
}

START_TEST(test_installed_pack_is_in_guest_title_menu_and_match_setup)
{
    const char *output = nullptr;
    run_shell(&output, "mkdir -p raykeep/maps");
    write_file("raykeep/maps/duo.txt", "title: One\nauthor: Ann\n#>.X\ntitle: Two\n#>X\n");
    start_command("exec $RAYKEEP --kiosk", (struct terminal_model){});
    ASSERT_SCREEN_CONTAINS("New game");
    if (_i) {
        select_menu_item(3, "No match is running");
        select_menu_item(1, "the episode");
        select_menu_item(1, "duo.txt");
        pty_send(session, UP ENTER);
    } else {
        select_menu_item(5, "2 levels");
        select_menu_item(1, "not reached");
        select_menu_item(0, "a fair fight");
        pty_send(session, ENTER);
    }
    ASSERT_SCREEN_CONTAINS("One, by Ann.");
    quit_and_assert_restored();
}

// A process in a new session cannot open /dev/tty.
START_TEST(test_piped_map_reads_keys_without_dev_tty)
{
    start_command("cat " ROOM_MAP " | setsid -w $RAYKEEP -", (struct terminal_model){});
    ASSERT_SCREEN_CONTAINS("AMMO 16");
    pty_send(session, " ");
    ASSERT_SCREEN_CONTAINS("AMMO 15");
    pty_send(session, "\033[99;5u"); // Ctrl-C, which raises no SIGINT in that session
    ck_assert(pty_wait_for_exit(session) == 0 && pty_is_restored(session));
}

START_TEST(test_chat_and_briefing_keep_unicode_unless_locale_is_ascii)
{
    write_file("text.map", "title: Замок\nbriefing: 城へ\n#####\n#>..#\n#####\n");
    start_game("--coop --bots 0 --player ann text.map", (struct terminal_model){});
    ASSERT_SCREEN_CONTAINS("Замок. 城へ");
    struct pty_session *receiver = pty_start(_i ? "LC_ALL=C exec $RAYKEEP --coop --player bob"
                                                : "exec $RAYKEEP --coop --player bob",
                                             (struct terminal_model){});
    ck_assert(pty_wait_for_text(receiver, "AMMO"));
    pty_send(session, "t");
    ASSERT_SCREEN_CONTAINS("Say:");
    pty_send(session, "привет café 猫 İe\u0301");
    ASSERT_SCREEN_CONTAINS("Say: привет café 猫 İe\u0301_");
    pty_send(session, "\177");
    ASSERT_SCREEN_CONTAINS("Say: привет café 猫 İ_");
    pty_send(session, "\xe2\x80\xae!" ENTER); // U+202E
    ck_assert(pty_wait_for_text(receiver, _i ? "ann: ???????????? caf?? ??? ?????"
                                               "!"
                                             : "ann: привет café 猫 İ?!"));
    for (size_t i = 0; _i && i < receiver->received_bytes.size; i++)
        if (receiver->received_bytes.bytes[i] & 0x80)
            ck_abort_msg("byte %zu is not ASCII", i);
    pty_send(receiver, CTRL_C);
    ck_assert_int_eq(pty_wait_for_exit(receiver), 0);
    pty_free(receiver);
    quit_and_assert_restored();
}

START_TEST(test_quick_taps_and_45_degree_keys_turn)
{
    start_game("--trace trace " ROOM_MAP, (struct terminal_model){});
    pty_send(session, "c");
    ck_assert_double_eq_tol(wait_for_ticks(30).heading, 45, 1e-3);
    pty_send(session, "z");
    ck_assert_double_eq_tol(wait_for_ticks(30).heading, 0, 1e-3);
    for (int tap = 0; tap < 5; tap++)
        pty_send_after(session, 0.11 * tap, "o");
    const double heading = wait_for_ticks(80).heading;
    ASSERT_IN_RANGE(heading, 60, 135);
    pty_send(session, "i");
    ASSERT_IN_RANGE(heading - wait_for_ticks(40).heading, 3, 7);
}

START_TEST(test_dash_key_moves_player_and_shows_cooldown)
{
    start_game("--trace trace " ROOM_MAP, (struct terminal_model){});
    pty_send(session, "v");
    ASSERT_SCREEN_CONTAINS("DASH |");
    pty_send(session, "v");
    ck_assert(pty_wait_for_no_text(session, "DASH"));
    ck_assert_double_eq_tol(read_last_trace_sample().y, 3.5 + 1.5, 1e-3);
}

START_TEST(test_inferred_walk_ends_within_1500_ms)
{
    write_file("long.map", "#>..............................#\n");
    start_game("--trace trace long.map", (struct terminal_model){});
    for (int i = 0; i < 8; i++)
        pty_send_after(session, 0.03 * i, i < 7 ? "w" : " ");
    ASSERT_SCREEN_CONTAINS("stops");
    const double x = wait_for_ticks(3 * TICK_RATE / 2).x;
    ck_assert_double_gt(x, 6);
    ck_assert_double_eq(wait_for_ticks(20).x, x);
}

START_TEST(test_help_fits_80x24_and_scrolls_at_40x12)
{
    char arguments[80];
    snprintf(arguments, sizeof arguments, "--coop --layout %s " ROOM_MAP, layout_names[_i]);
    start_game(arguments, (struct terminal_model){});
    pty_send(session, "?");
    ASSERT_SCREEN_CONTAINS("Ctrl-C");
    ASSERT_SCREEN_CONTAINS("Turn 45 left | right");
    pty_resize(session, 40, 12);
    ck_assert(pty_wait_for_no_text(session, "Ctrl-C"));
    ASSERT_SCREEN_CONTAINS("Turn left | right Left/");
    ASSERT_SCREEN_CONTAINS("Dash");
    for (int i = 0; i < 12; i++)
        pty_send_after(session, 0.02 * i, DOWN);
    ASSERT_SCREEN_CONTAINS("Ctrl-C");
}

PTY_TEST_SUITE(gameplay, nullptr)
{
    tcase_add_test(tests, test_quick_taps_and_45_degree_keys_turn);
    tcase_add_test(tests, test_dash_key_moves_player_and_shows_cooldown);
    tcase_add_test(tests, test_inferred_walk_ends_within_1500_ms);
    tcase_add_loop_test(tests, test_help_fits_80x24_and_scrolls_at_40x12, 0, LAYOUT_COUNT);
    tcase_add_loop_test(tests, test_chat_and_briefing_keep_unicode_unless_locale_is_ascii, 0, 2);
    tcase_add_test(tests, test_piped_map_reads_keys_without_dev_tty);
    tcase_add_test(tests, test_kitty_flags_are_enabled_only_during_active_play);
    tcase_add_loop_test(tests, test_missing_locale_allows_blocks_only_if_utf8, 0, 2);
    tcase_add_test(tests, test_movement_keys_ignore_caps_lock);
    tcase_add_test(tests, test_kitty_key_is_held_by_position_until_focus_loss);
    tcase_add_test(tests, test_mouse_turns_and_fires);
    tcase_add_test(tests, test_large_paste_is_ignored);
    tcase_add_test(tests, test_help_shows_configured_keys_and_meter_shows_link_statistics);
    tcase_add_test(tests, test_simulation_is_independent_of_frame_rate);
    tcase_add_test(tests, test_level_completion_records_score_and_starts_next_level);
    tcase_add_test(tests, test_damage_rings_bell_and_death_offers_retry);
    tcase_add_test(tests, test_keyboard_works_with_map_from_stdin);
    tcase_add_test(tests, test_watch_reloads_without_focus_keeps_position_and_reports_invalid_map);
    tcase_add_test(tests, test_anonymous_guest_has_size_limit_idle_timeout_and_no_suspend_or_save);
    tcase_add_test(tests, test_menu_rebinding_applies_immediately_and_persists);
    tcase_add_test(tests, test_daily_run_resumes_offers_perk_ends_on_death_and_is_ranked_once);
    tcase_add_test(tests, test_reached_level_is_selectable_and_listed_despite_many_scores);
    tcase_add_loop_test(tests, test_installed_pack_is_in_guest_title_menu_and_match_setup, 0, 2);
}
