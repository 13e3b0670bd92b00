// Tests of saving and resuming, with the executable on a pty.
#include <signal.h>
#include <unistd.h>

#include "game/entity.h"
#include "storage/saves.h"
#include "support/game_driver.h"

static void fire_one_shot(void)
{
    pty_send(session, " ");
    ASSERT_SCREEN_CONTAINS("AMMO 15");
}

static void select_knife(void)
{
    pty_send(session, "1");
    ASSERT_SCREEN_CONTAINS("Knife");
}

static void disconnect_and_wait_for_exit(void)
{
    pty_disconnect(session);
    ck_assert_int_eq(pty_wait_for_exit(session), 0);
}

static void assert_startup_text(const char *arguments, const char *expected_text)
{
    start_game(arguments, (struct terminal_model){});
    ASSERT_SCREEN_CONTAINS(expected_text);
    quit_and_assert_restored();
}

// Waits for an autosave, clears `session` and returns its old value. The process keeps running.
static struct pty_session *detach_session_after_autosave(void)
{
    const char *output = nullptr;
    while (run_shell(&output, "grep -q '^player.* ammo=15' raykeep/games/*/save") != 0)
        pty_run(session, 0.05);
    struct pty_session *detached_session = session;
    session = nullptr;
    return detached_session;
}

static void reattach_session(struct pty_session *detached_session)
{
    pty_free(session);
    session = detached_session;
}

START_TEST(test_game_without_progress_is_not_saved)
{
    start_game("--trace trace " ROOM_MAP, (struct terminal_model){});
    wait_for_ticks(20);
    pty_send(session, "\t\t?");
    ASSERT_SCREEN_CONTAINS("Save and quit");
    quit_and_assert_restored();
    ck_assert_int_ne(access("raykeep", F_OK), 0);
}

START_TEST(test_new_game_preserves_existing_save)
{
    write_file("a", "#>X\n");
    write_file("b", "#>.X\n");
    write_file("c", "#>..X\n");
    start_game("a b c", (struct terminal_model){});
    for (int level = 2; level <= 3; level++) {
        pty_send(session, "e");
        ASSERT_SCREEN_CONTAINS("Next level");
        select_menu_item(0, level == 2 ? "LEVEL 2" : "LEVEL 3");
    }
    disconnect_and_wait_for_exit();
    assert_startup_text("a b c", "LEVEL 1");
    assert_startup_text("castle", "LEVEL 1");
    assert_startup_text("--resume", "LEVEL 3");

    start_game("--resume castle", (struct terminal_model){});
    fire_one_shot();
    quit_and_assert_restored();
    assert_startup_text("--resume a b", "LEVEL 1");
    assert_startup_text("--resume ./a b c", "LEVEL 3");
    assert_startup_text("--resume castle.map", "AMMO 15");
}

START_TEST(test_kiosk_map_has_separate_save_per_guest)
{
    start_game("--kiosk --resume --player ann " ROOM_MAP, (struct terminal_model){});
    fire_one_shot();
    disconnect_and_wait_for_exit();
    assert_startup_text("--kiosk --resume --player bob " ROOM_MAP, "AMMO 16");
    assert_startup_text("--kiosk --resume --player ann " ROOM_MAP, "AMMO 15");
}

START_TEST(test_stale_session_reports_takeover_and_does_not_save)
{
    static const char *const pending_keys[] = {"w", ESCAPE, " " ENTER ENTER ENTER, ""};
    start_game(ROOM_MAP, (struct terminal_model){});
    fire_one_shot();
    struct pty_session *stale_session = detach_session_after_autosave();
    // Stop the process, so that `pending_keys` arrive before it detects the takeover.
    kill(stale_session->pid, SIGSTOP);
    start_game("--resume", (struct terminal_model){});
    select_knife();
    quit_and_assert_restored();

    reattach_session(stale_session);
    pty_send(session, pending_keys[_i]);
    kill(session->pid, SIGCONT);
    ASSERT_SCREEN_CONTAINS("ontinued elsewhere");
    kill(session->pid, SIGTERM);
    ck_assert_int_eq(pty_wait_for_exit(session), 0);
    ASSERT_SCREEN_CONTAINS("this copy was not saved");
    assert_startup_text("--resume", "Knife");
    const char *output = nullptr;
    run_shell(&output, "ls raykeep/games | wc -l");
    ck_assert_int_eq(strtol(output, nullptr, 10), 1);
}

START_TEST(test_concurrent_games_use_separate_saves)
{
    write_file("short.map", "#>X\n");
    start_game(ROOM_MAP, (struct terminal_model){});
    fire_one_shot();
    struct pty_session *first_session = detach_session_after_autosave();
    start_game("short.map", (struct terminal_model){});
    fire_one_shot();
    pty_send(session, "e");
    ASSERT_SCREEN_CONTAINS("Finish");
    quit_and_assert_restored();
    start_game(ROOM_MAP, (struct terminal_model){});
    fire_one_shot();
    quit_and_assert_restored();

    reattach_session(first_session);
    select_knife();
    quit_and_assert_restored();
    assert_startup_text("--resume", "Knife");
    start_command("exec $RAYKEEP", (struct terminal_model){});
    ASSERT_SCREEN_CONTAINS("Continue");
    select_menu_item(0, "Map 1: room.map");
    ASSERT_NOT_CONTAINS(pty_get_screen_text(session), "short.map");
    select_menu_item(1, "AMMO 15  Pistol");
}

START_TEST(test_save_is_deleted_after_confirmation_and_rewritten_by_running_game)
{
    start_game(ROOM_MAP, (struct terminal_model){});
    fire_one_shot();
    pty_send(session, "?");
    struct pty_session *live_session = detach_session_after_autosave();
    start_command("exec $RAYKEEP", (struct terminal_model){});
    ASSERT_SCREEN_CONTAINS("Continue");
    select_menu_item(0, "D deletes");
    pty_send(session, "d");
    ASSERT_SCREEN_CONTAINS("Delete it?");
    pty_send(session, "ny");
    ASSERT_SCREEN_CONTAINS("D deletes");
    ASSERT_SCREEN_CONTAINS("room.map");
    pty_send(session, "dy");
    ASSERT_SCREEN_CONTAINS("no saved game");
    quit_and_assert_restored();
    reattach_session(live_session);
    quit_and_assert_restored();
    assert_startup_text("--resume", "AMMO 15");
}

// The terminal keeps answering queries, as tmux and mosh do during a network outage.
START_TEST(test_damage_to_idle_player_pauses_and_saves)
{
    write_file("yard.map", "legend: g = guard west ambush\n#>......................g#\n");
    start_game("--at 15.5,0.5,0 yard.map", (struct terminal_model){});
    pty_send(session, "1");
    ASSERT_SCREEN_CONTAINS("Paused");
    const char *output = nullptr;
    run_shell(&output, "sed -n 's/^summary.* health=\\([0-9]*\\).*/\\1/p' raykeep/games/*/save");
    ASSERT_IN_RANGE(strtol(output, nullptr, 10), 50, 99);
    char health_text[16];
    snprintf(health_text, sizeof health_text, "HP %ld ", strtol(output, nullptr, 10));
    ASSERT_SCREEN_CONTAINS(health_text);
}

START_TEST(test_episode_save_and_settings_persist_across_other_games)
{
    start_command("exec $RAYKEEP", (struct terminal_model){});
    ASSERT_SCREEN_CONTAINS("New game");
    select_menu_item(0, "a fair fight");
    select_menu_item(0, "Pistol");
    fire_one_shot();
    pty_send(session, ESCAPE);
    ASSERT_SCREEN_CONTAINS("Resume");
    select_menu_item(1, "Corner map");
    select_menu_item(0, "Style                 blocks");
    quit_and_assert_restored();

    start_game("--detail 8 " ROOM_MAP, (struct terminal_model){});
    ck_assert_int_gt(pty_count_received(session, 0, "\xe2\x96"), 0);
    quit_and_assert_restored();

    start_command("exec $RAYKEEP", (struct terminal_model){});
    ASSERT_SCREEN_CONTAINS("Continue");
    select_menu_item(0, "Episode 1: The Gatehouse (normal)");
    ASSERT_SCREEN_CONTAINS("D deletes");
    // The timestamp of a save is in minutes, and a minute boundary may have passed.
    const char *text = pty_get_screen_text(session);
    ck_assert_msg(strstr(text, "HP 100      now") || strstr(text, "HP 100    1 min"),
                  "expected a save age of at most 1 minute in:\n%s", text);
    select_menu_item(0, "AMMO 15");
}

START_TEST(test_sigterm_saves_exact_position_independently_of_map_file)
{
    start_game("--trace trace " ROOM_MAP, (struct terminal_model){});
    pty_send(session, "w" LEFT);
    const struct trace_sample sample_before = wait_for_ticks(60);
    kill(session->pid, SIGTERM);
    ck_assert_int_eq(pty_wait_for_exit(session), 0);
    write_file(ROOM_MAP, "gone");
    start_game("--resume --trace trace", (struct terminal_model){});
    const struct trace_sample sample_after = wait_for_ticks(1);
    ck_assert(sample_before.x > 2.5 && sample_after.x == sample_before.x &&
              sample_after.y == sample_before.y && sample_after.heading == sample_before.heading);
}

static long read_saved_tick(void)
{
    const char *output = nullptr;
    run_shell(&output, "sed -n 's/^world.* tick=\\([0-9]*\\).*/\\1/p' raykeep/games/*/save");
    return strtol(output, nullptr, 10);
}

START_TEST(test_unresponsive_terminal_saves_and_pauses)
{
    start_game(ROOM_MAP, (struct terminal_model){});
    session->model.is_unresponsive = true;
    pty_send(session, LEFT);
    // Skip the idle autosave, and wait for the save at the pause.
    while (read_saved_tick() < 5L * TICK_RATE)
        pty_run(session, 0.1);
    session->model.is_unresponsive = false;
    ASSERT_SCREEN_CONTAINS("Paused");
}

START_TEST(test_custom_start_records_no_score_after_resume)
{
    const char *output = nullptr;
    write_file("long.map", "#>.....X\n");
    start_game("--at 6.5,0.5,0 long.map", (struct terminal_model){});
    fire_one_shot();
    quit_and_assert_restored();
    start_game("--resume", (struct terminal_model){});
    pty_send(session, "e");
    ASSERT_SCREEN_CONTAINS("Kills");
    run_shell(&output, "$RAYKEEP --scores");
    ASSERT_CONTAINS(output, "No level");
}

START_TEST(test_unwritable_state_directory_is_reported_and_game_continues)
{
    write_file("raykeep", "a regular file at the path of the state directory");
    start_game(ROOM_MAP, (struct terminal_model){});
    fire_one_shot();
    ASSERT_SCREEN_CONTAINS("cannot save");
    quit_and_assert_restored();
}

// Stores an endless run whose player has `health`, and a lit keg that deals 1 to 99 damage to them
// after `fuse_ticks`.
static void store_run_with_lit_keg(int health, int fuse_ticks)
{
    struct storage storage;
    storage_init(&storage, "", false);
    test_campaign = create_test_campaign("###########\n#>........#\n#........X#\n###########\n");
    test_campaign->type = CAMPAIGN_ENDLESS;
    get_player_entity(&test_campaign->world, 0)->health = health;
    add_entity(&test_campaign->world, (struct entity){.kind = KIND_KEG,
                                                      .state = STATE_FIRE,
                                                      .position = {3.5, 1.5},
                                                      .timer_ticks = fuse_ticks,
                                                      .owner = get_participant(nullptr)});
    ck_assert(save_write(&storage, &(struct save_handle){}, test_campaign, 0));
    storage_free(&storage);
}

START_TEST(test_run_death_is_stored_before_it_is_displayed)
{
    const char *output = nullptr;
    store_run_with_lit_keg(1, TICK_RATE / 2);
    start_game("--resume=endless", (struct terminal_model){});
    ASSERT_SCREEN_CONTAINS("HP 0 ");
    kill(session->pid, _i ? SIGKILL : SIGSTOP);
    ck_assert_int_eq(run_shell(&output, "$RAYKEEP --resume=endless"), 1);
    ASSERT_CONTAINS(output, "no saved game");
    run_shell(&output, "$RAYKEEP --scores");
    ASSERT_CONTAINS(output, "Endless run");
    ASSERT_NOT_CONTAINS(output, "still alive");
}

START_TEST(test_takeover_continues_from_state_of_live_process)
{
    store_run_with_lit_keg(MAX_HEALTH, TICK_RATE / 2);
    start_game("--resume --trace trace", (struct terminal_model){});
    ck_assert(pty_wait_for_no_text(session, "HP 100"));
    char health_text[sizeof "HP 99 "];
    snprintf(health_text, sizeof health_text, "%s", strstr(pty_get_screen_text(session), "HP "));
    const int elapsed_ticks = wait_for_ticks(TICK_RATE / 4).tick_count;
    struct pty_session *first_session = session;
    session = nullptr;
    start_game("--resume", (struct terminal_model){});
    ASSERT_CONTAINS(pty_get_screen_text(session), health_text);
    ck_assert_int_ge(read_saved_tick(), elapsed_ticks);
    ck_assert(pty_wait_for_text(first_session, "Continued elsewhere"));
    pty_free(first_session);
    quit_and_assert_restored();
}

START_TEST(test_continue_page_and_resume_reach_oldest_of_many_saves)
{
    store_run_with_lit_keg(77, 60 * TICK_RATE);
    struct storage storage;
    storage_init(&storage, "", false);
    create_test_world("#>..#");
    for (int i = 0; i < 101; i++)
        ck_assert(save_write(&storage, &(struct save_handle){}, test_campaign, 0));
    storage_free(&storage);
    start_command("exec $RAYKEEP", (struct terminal_model){});
    ASSERT_SCREEN_CONTAINS("Continue");
    select_menu_item(0, "D deletes");
    pty_send(session, UP ENTER);
    ASSERT_SCREEN_CONTAINS("Endless 1");
    ASSERT_SCREEN_CONTAINS("Newer saves");
    quit_and_assert_restored();
    assert_startup_text("--resume=endless", "HP 77");
}

START_TEST(test_daily_run_reports_whether_attempt_is_ranked)
{
    const char *output = nullptr;
    start_game("--kiosk --daily", (struct terminal_model){});
    ASSERT_SCREEN_CONTAINS("unranked");
    quit_and_assert_restored();
    run_shell(&output, "$RAYKEEP --scores");
    ASSERT_NOT_CONTAINS(output, "Daily run");
    start_game("--kiosk --daily --player ann", (struct terminal_model){});
    ASSERT_SCREEN_CONTAINS("only ranked attempt");
    quit_and_assert_restored();
    run_shell(&output, "$RAYKEEP --scores");
    ASSERT_CONTAINS(output, "ann, still alive");
}

PTY_TEST_SUITE(saving, nullptr)
{
    tcase_add_loop_test(tests, test_run_death_is_stored_before_it_is_displayed, 0, 2);
    tcase_add_test(tests, test_takeover_continues_from_state_of_live_process);
    tcase_add_test(tests, test_continue_page_and_resume_reach_oldest_of_many_saves);
    tcase_add_test(tests, test_daily_run_reports_whether_attempt_is_ranked);
    tcase_add_test(tests, test_game_without_progress_is_not_saved);
    tcase_add_test(tests, test_new_game_preserves_existing_save);
    tcase_add_test(tests, test_kiosk_map_has_separate_save_per_guest);
    tcase_add_loop_test(tests, test_stale_session_reports_takeover_and_does_not_save, 0, 4);
    tcase_add_test(tests, test_concurrent_games_use_separate_saves);
    tcase_add_test(tests, test_save_is_deleted_after_confirmation_and_rewritten_by_running_game);
    tcase_add_test(tests, test_damage_to_idle_player_pauses_and_saves);
    tcase_add_test(tests, test_episode_save_and_settings_persist_across_other_games);
    tcase_add_test(tests, test_sigterm_saves_exact_position_independently_of_map_file);
    tcase_add_test(tests, test_unresponsive_terminal_saves_and_pauses);
    tcase_add_test(tests, test_custom_start_records_no_score_after_resume);
    tcase_add_test(tests, test_unwritable_state_directory_is_reported_and_game_continues);
}
