// Tests joining, leaving, absence and the reuse of player slots.
#include "base/random.h"
#include "game/game_rules.h"
#include "game/projectile.h"
#include "support/hud_fixture.h"
#include "support/multiplayer_fixtures.h"
#include "support/world_fixtures.h"

START_TEST(test_next_level_keeps_inventory_without_keys_and_retry_restores_it)
{
    struct world *world = create_test_world("#>ou$X");
    add_test_map(&test_campaign->pack, "#>$.#");
    world->entities[0].health = 7;
    run_ticks(world, forward_command, 2 * TICK_RATE);
    campaign_advance_level(test_campaign);
    ck_assert(world->keys == NO_KEY && world->players[0].weapon == SCATTERGUN &&
              get_player_entity(world, 0)->health == 7);
    ck_assert_int_eq(world->players[0].score, 100 + 1000); // with the bonus for all treasure
    run_ticks(world, forward_command, TICK_RATE);
    campaign_retry_level(test_campaign);
    ck_assert(world->players[0].score == 1100 && get_player_entity(world, 0)->health == MAX_HEALTH);
}

START_TEST(test_spawn_protection_ends_on_timeout_or_on_firing)
{
    struct world *world = create_two_player_world(CORRIDOR_MAP, deathmatch_rules, 1.5, 4.5);
    world->players[1].protection_ticks = game_modes[MODE_DEATHMATCH].spawn_protection_ticks;
    run_two_player_ticks((struct command){.should_fire = true}, (struct command){}, TICK_RATE / 2);
    ck_assert_int_eq(get_player_entity(world, 1)->health, MAX_HEALTH);
    run_two_player_ticks((struct command){.should_fire = true}, (struct command){.should_fire = _i},
                         _i ? TICK_RATE / 2 : 2 * TICK_RATE);
    ck_assert_int_lt(get_player_entity(world, 1)->health, MAX_HEALTH);
}

START_TEST(test_absent_deathmatch_player_is_killed_respawns_and_keeps_frags)
{
    struct world *world = create_two_player_world(CORRIDOR_MAP, deathmatch_rules, 1.5, 4.5);
    const struct command absent_command = {.is_absent = true};
    world->players[1].frag_count = 3;
    run_two_player_ticks((struct command){}, absent_command, 5 * TICK_RATE);
    ck_assert(is_player_alive(world, 1));
    ASSERT_CONTAINS(render_player_view(1, (struct hud_state){}), "Away from the game");
    for (int i = 0; i < 10 * TICK_RATE && is_player_alive(world, 1); i++)
        run_two_player_ticks((struct command){.should_fire = true}, absent_command, 1);
    ck_assert(world->players[0].frag_count == 1 && world->players[1].death_count == 1);
    run_two_player_ticks((struct command){}, absent_command,
                         get_game_mode(world)->respawn_ticks + 2);
    ck_assert(is_player_alive(world, 1) && world->players[1].frag_count == 3);
}

START_TEST(test_absent_coop_player_leaves_world_and_keeps_score)
{
    struct world *world = create_two_player_world(CORRIDOR_MAP, coop_rules, 1.5, 4.5);
    world->players[1].score = 300;
    run_two_player_ticks((struct command){}, (struct command){.is_absent = true}, TICK_RATE - 1);
    ck_assert(is_player_alive(world, 1));
    run_two_player_ticks((struct command){}, (struct command){.is_absent = true},
                         LONG_ABSENCE_TICKS);
    ck_assert(!is_player_alive(world, 1));
    int ranking[MAX_PLAYERS];
    ck_assert(rank_players(world, ranking) == 2 && ranking[0] == 1);
    run_idle_ticks(1);
    ck_assert(is_player_alive(world, 1) && world->players[1].score == 300);
}

START_TEST(test_kill_feed_names_former_player_after_slot_reuse)
{
    kill_second_player(create_two_player_world(CORRIDOR_MAP, deathmatch_rules, 1.5, 4.5));
    add_player(0, "eve");
    const char *screen = render_hud_text(120, 50, (struct hud_state){.viewer_slot = 1});
    ASSERT_CONTAINS(screen, "ann [pistol] bob");
    ASSERT_CONTAINS(screen, "ann leaves");
    ASSERT_CONTAINS(screen, "eve joins");
    ASSERT_CONTAINS(screen, "Killed by ann");
    screen = render_player_view(0, (struct hud_state){});
    ASSERT_CONTAINS(screen, "ann leaves");
    ASSERT_NOT_CONTAINS(screen, "You killed");
}

START_TEST(test_corpse_is_removed_with_its_player)
{
    struct world *world = create_two_player_world(CORRIDOR_MAP, deathmatch_rules, 1.5, 4.5);
    kill_second_player(world);
    run_idle_ticks(2 * TICK_RATE);
    ck_assert_int_eq(world->actor_count, 3);
    add_player(1, "eve");
    run_idle_ticks(1);
    ck_assert_int_eq(world->actor_count, 2);
}

START_TEST(test_former_player_list_keeps_latest_unique_entries)
{
    const struct world *world = create_two_player_world(CORRIDOR_MAP, deathmatch_rules, 1.5, 4.5);
    for (int i = 0; i < 2 * MAX_FORMER_PLAYERS; i++)
        add_player(0, i % 2 ? "eve" : "cy");
    ck_assert_int_eq(world->former_player_count, 3);
    for (int i = 0; i <= MAX_FORMER_PLAYERS; i++) {
        char name[16];
        snprintf(name, sizeof name, "p%d", i);
        add_player(0, name);
    }
    ck_assert_ptr_null(find_player_identity(world, hash_string_to_id("eve")));
    ck_assert_str_eq(find_player_identity(world, hash_string_to_id("p0"))->name, "p0");
}

// Overwrites each player ID field `key` in `text` with spaces, and then with `replacement` if its
// value is `player_id`.
static void replace_id_fields(char *text, const char *key, uint64_t player_id,
                              const char *replacement)
{
    constexpr int ID_DIGIT_COUNT = 16;
    for (char *field; (field = strstr(text, key));) {
        const bool is_match = strtoull(field + strlen(key), nullptr, 16) == player_id;
        memset(field, ' ', strlen(key) + ID_DIGIT_COUNT);
        for (size_t i = 0; is_match && replacement[i]; i++)
            field[i] = replacement[i];
    }
}

START_TEST(test_legacy_slot_fields_load_as_player_ids)
{
    struct world *world =
        create_two_player_world("#########\n#..>=...#\n#########\n", coop_rules, 1.5, 3.5);
    launch_projectile(world, get_player_entity(world, 1), KIND_SHELL, 180, nullptr);
    launch_projectile(world, get_player_entity(world, 0), KIND_SHELL, 0, nullptr);
    run_two_player_ticks((struct command){}, (struct command){.should_use = true}, 1);
    ck_assert_int_eq(world->pushwall_count, 1);
    char *maps = snapshot_serialize_maps(test_campaign);
    char *text = snapshot_serialize(test_campaign);
    replace_id_fields(text, " owner-id=", get_player_id(world, 1), " owner-seat=1");
    replace_id_fields(text, " pusher-id=", get_player_id(world, 1), " seat=1");
    struct campaign *loaded = snapshot_read(make_span(maps), make_span(text));
    ck_assert_ptr_nonnull(loaded);
    ck_assert_uint_eq(snapshot_compute_checksum(loaded), snapshot_compute_checksum(test_campaign));
    campaign_free(loaded);
    free(text);
    free(maps);
}

TEST_SUITE(player_slot)
{
    tcase_add_test(tests, test_next_level_keeps_inventory_without_keys_and_retry_restores_it);
    tcase_add_loop_test(tests, test_spawn_protection_ends_on_timeout_or_on_firing, 0, 2);
    tcase_add_test(tests, test_absent_deathmatch_player_is_killed_respawns_and_keeps_frags);
    tcase_add_test(tests, test_absent_coop_player_leaves_world_and_keeps_score);
    tcase_add_test(tests, test_kill_feed_names_former_player_after_slot_reuse);
    tcase_add_test(tests, test_corpse_is_removed_with_its_player);
    tcase_add_test(tests, test_former_player_list_keeps_latest_unique_entries);
    tcase_add_test(tests, test_legacy_slot_fields_load_as_player_ids);
}
