// Tests slot assignment, chat and input validation in the match server.
#include <unistd.h>

#include "base/random.h"
#include "game/dash.h"
#include "support/server_fixture.h"
#include "support/suites.h"

static const struct world *replace_test_server(void)
{
    server_free(&test_server);
    server_init(&test_server, test_clients[0].campaign);
    test_clients[0].campaign = nullptr;
    client_close(&test_clients[0], false);
    join_test_client(&test_clients[0], (struct hello_message){.name = "ann"}, 1);
    return &test_server.match.campaign->world;
}

static const char *get_display_name(const struct client *client)
{
    return client->campaign->members[client->slot].identity.name;
}

START_TEST(test_stalled_client_is_absent_has_bounded_backlog_and_resyncs)
{
    const struct world *world = start_test_server(MODE_DEATHMATCH);
    join_test_client(&test_clients[1], (struct hello_message){.name = "bob"}, 1);
    run_server_ticks(40 * TICK_RATE, 1);
    assert_client_synchronized(&test_clients[0]);
    ck_assert(world->players[test_clients[1].slot].is_absent &&
              message_socket_get_backlog(&test_server.clients[1].connection) < 1 << 16);
    run_server_ticks(2 * TICK_RATE, 2);
    assert_client_synchronized(&test_clients[1]);
    ck_assert(!world->players[test_clients[1].slot].is_absent);
}

START_TEST(test_invalid_excessive_and_partial_messages_do_not_affect_other_clients)
{
    uint64_t random_state = (uint64_t)_i;
    const struct world *world = start_test_server(MODE_DEATHMATCH);
    join_test_client(&test_clients[1], (struct hello_message){.name = "bob"}, 1);
    const int slot = test_clients[1].slot;
    for (int tick = 0; tick < 3 * TICK_RATE; tick++) {
        const struct vec previous_position = get_player_entity(world, slot)->position;
        const int death_count = world->players[slot].death_count;
        for (int i = 0; i < 50; i++)
            client_send_command(&test_clients[1], &(struct command){.forward = 127,
                                                                    .strafe = -128,
                                                                    .turn = INT16_MAX,
                                                                    .should_fire = true,
                                                                    .should_use = true,
                                                                    .should_cycle_weapon = true,
                                                                    .should_select_weapon = true,
                                                                    .weapon = 255,
                                                                    .lag_ticks = 255});
        client_send_chat(&test_clients[1], "spam");
        uint64_t invalid_bytes[] = {get_random_bits(&random_state) % 2
                                        ? MESSAGE_HELLO | 3 << 8
                                        : get_random_bits(&random_state),
                                    get_random_bits(&random_state)};
        const int descriptor = connect_test_socket(1);
        REQUIRE(write(descriptor, invalid_bytes,
                      (size_t)get_random_int(&random_state, 0, sizeof invalid_bytes)) >= 0);
        close(descriptor);
        run_server_ticks(1, 1);
        ck_assert(death_count > 0 ||
                  vec_get_distance(previous_position, get_player_entity(world, slot)->position) <
                      0.1);
    }
    run_server_ticks(2, 1);
    assert_client_synchronized(&test_clients[0]);
    ASSERT_IN_RANGE(received_chat_count, 4, 5);
    ck_assert_int_eq(test_server.client_count, 2);
}

START_TEST(test_disconnected_slot_is_reserved_for_its_account_until_timeout)
{
    start_test_server(MODE_DEATHMATCH);
    join_test_client(&test_clients[1], (struct hello_message){.name = "bob"}, 1);
    const int slot = test_clients[1].slot;
    client_close(&test_clients[1], false);
    const struct world *world = replace_test_server();
    run_server_ticks(_i ? SLOT_RESERVATION_TICKS + 1 : SLOT_RESERVATION_TICKS - 10, 1);
    ck_assert((is_slot_occupied(world, slot) &&
               strcmp(world->players[slot].identity.name, "bob") == 0) == !_i);
    join_test_client(&test_clients[2],
                     (struct hello_message){.name = "bob", .takes_over_slot = true}, 2);
    ck_assert_str_eq(get_display_name(&test_clients[2]), _i ? "bob" : "bob#2");
    join_test_client(&test_clients[1],
                     (struct hello_message){.name = "bob", .takes_over_slot = true}, 1);
    ck_assert(_i || test_clients[1].slot == slot);
}

START_TEST(test_takeover_disconnects_previous_client_of_slot)
{
    start_test_server(MODE_DEATHMATCH);
    join_test_client(&test_clients[1],
                     (struct hello_message){.name = "ann", .takes_over_slot = true}, 1);
    ck_assert_int_eq(test_clients[1].slot, test_clients[0].slot);
    ASSERT_CONTAINS(test_clients[0].disconnect_reason, "another terminal");
}

START_TEST(test_rejoining_coop_player_retains_inventory)
{
    const struct world *world = start_test_server(MODE_COOP);
    join_test_client(&test_clients[1], (struct hello_message){.name = "bob"}, 1);
    test_server.match.campaign->world.players[test_clients[1].slot].ammo = 77;
    test_clients[0].campaign->world.players[test_clients[1].slot].ammo = 77;
    client_close(&test_clients[1], true);
    run_server_ticks(2, 1);
    ck_assert_int_eq(count_occupied_slots(world), 1);
    replace_test_server();
    join_test_client(&test_clients[1], (struct hello_message){.name = "bob"}, 1);
    ck_assert_int_eq(test_clients[1].campaign->world.players[test_clients[1].slot].ammo, 77);
}

START_TEST(test_duplicate_name_resumes_its_slot_and_control_characters_are_rejected)
{
    start_test_server(MODE_DEATHMATCH);
    join_test_client(&test_clients[1], (struct hello_message){.name = "ann"}, 1);
    client_close(&test_clients[1], false);
    run_server_ticks(1, 1);
    join_test_client(&test_clients[1],
                     (struct hello_message){.name = "ann", .takes_over_slot = true}, 1);
    ck_assert_str_eq(get_display_name(&test_clients[1]), "ann#2");
    assert_client_synchronized(&test_clients[0]);
    join_test_client(&test_clients[2], (struct hello_message){.name = "\033[2J"}, 1);
    ASSERT_CONTAINS(test_clients[2].disconnect_reason, "invalid hello message or player name");
}

START_TEST(test_same_display_name_does_not_grant_slot)
{
    start_test_server(MODE_DEATHMATCH);
    join_test_client(&test_clients[1], (struct hello_message){.name = "guest1", .user_id = 7}, 1);
    const int slot = test_clients[1].slot;
    client_close(&test_clients[1], false);
    run_server_ticks(1, 1);
    join_test_client(
        &test_clients[2],
        (struct hello_message){.name = "guest1", .user_id = 8, .takes_over_slot = true}, 1);
    ck_assert_int_ne(test_clients[2].slot, slot);
    join_test_client(&test_clients[1], (struct hello_message){.name = "bob"}, 1);
    ck_assert(test_clients[1].hello.player_id != test_clients[0].hello.player_id);
    client_close(&test_clients[1], false);
    join_test_client(&test_clients[1], (struct hello_message){.name = "guest1", .user_id = 7}, 1);
    ck_assert_int_eq(test_clients[1].slot, slot);
}

START_TEST(test_reconnect_to_taken_over_slot_is_refused)
{
    start_test_server(MODE_DEATHMATCH);
    join_test_client(
        &test_clients[1],
        (struct hello_message){.name = "ann", .player_id = test_clients[0].hello.player_id}, 1);
    ASSERT_CONTAINS(test_clients[1].disconnect_reason, "another terminal");
    assert_client_synchronized(&test_clients[0]);
}

// `_i` selects a versus round, its intermission, or a co-op game.
START_TEST(test_spectator_chat_reaches_players_only_outside_versus_rounds)
{
    start_test_server(_i == 2 ? MODE_COOP : MODE_DEATHMATCH);
    join_test_client(&test_clients[1], (struct hello_message){.name = "sam", .is_spectator = true},
                     1);
    char spectator_names[SPECTATOR_LIST_SIZE];
    format_spectator_list(&test_clients[0].roster, spectator_names);
    ck_assert_str_eq(spectator_names, "sam");
    test_server.match.campaign->world.outcome = _i == 1 ? OUTCOME_WON : OUTCOME_PLAYING;
    client_send_chat(&test_clients[1], "behind you");
    run_server_ticks(1, 2);
    ck_assert_int_eq(received_chat_count, _i > 0);
    ck_assert_str_eq(test_clients[1].last_chat.text, "behind you");
}

START_TEST(test_match_pauses_without_clients_until_reservations_expire)
{
    const struct world *world = start_test_server(MODE_DEATHMATCH);
    run_server_ticks(10, 1);
    client_close(&test_clients[0], false);
    run_server_ticks(2, 0);
    const int disconnect_tick = world->tick;
    run_server_ticks(SLOT_RESERVATION_TICKS / 2, 0);
    ck_assert(world->tick == disconnect_tick && server_is_in_use(&test_server));
    run_server_ticks(SLOT_RESERVATION_TICKS / 2, 0);
    ck_assert(!server_is_in_use(&test_server));
    server_free(&test_server);
}

START_TEST(test_dash_survives_merge_and_flood_does_not_bypass_cooldown)
{
    const struct world *world = start_test_server(MODE_DEATHMATCH);
    const int slot = test_clients[0].slot;
    for (int tick = 0; tick <= DASH_COOLDOWN_TICKS; tick++) {
        const struct vec previous_position = get_player_entity(world, slot)->position;
        for (int i = 0; i < 20; i++)
            client_send_command(&test_clients[0], &(struct command){.should_dash = i < 19});
        run_server_ticks(1, 1);
        ck_assert_int_eq(world->players[slot].dash_cooldown_ticks,
                         DASH_COOLDOWN_TICKS - tick % DASH_COOLDOWN_TICKS);
        ck_assert_double_le(
            vec_get_distance(previous_position, get_player_entity(world, slot)->position),
            DASH_DISTANCE / DASH_TICKS + 1e-9);
    }
    run_server_ticks(DASH_COOLDOWN_TICKS + 1, 1);
    ck_assert_int_eq(world->players[slot].dash_cooldown_ticks, 0);
    assert_client_synchronized(&test_clients[0]);
}

TEST_SUITE(server)
{
    tcase_add_test(tests, test_dash_survives_merge_and_flood_does_not_bypass_cooldown);
    tcase_add_test(tests, test_stalled_client_is_absent_has_bounded_backlog_and_resyncs);
    tcase_add_loop_test(
        tests, test_invalid_excessive_and_partial_messages_do_not_affect_other_clients, 0, 3);
    tcase_add_loop_test(tests, test_disconnected_slot_is_reserved_for_its_account_until_timeout, 0,
                        2);
    tcase_add_test(tests, test_takeover_disconnects_previous_client_of_slot);
    tcase_add_test(tests, test_rejoining_coop_player_retains_inventory);
    tcase_add_test(tests, test_duplicate_name_resumes_its_slot_and_control_characters_are_rejected);
    tcase_add_test(tests, test_same_display_name_does_not_grant_slot);
    tcase_add_test(tests, test_reconnect_to_taken_over_slot_is_refused);
    tcase_add_loop_test(tests, test_spectator_chat_reaches_players_only_outside_versus_rounds, 0,
                        3);
    tcase_add_test(tests, test_match_pauses_without_clients_until_reservations_expire);
}
