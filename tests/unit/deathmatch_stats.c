// Tests the aggregation of deathmatch results per player.
#include "storage/deathmatch_stats.h"
#include "support/server_fixture.h"
#include "support/suites.h"

START_TEST(test_second_connection_shares_mute_id_and_stats_row)
{
    struct storage storage;
    storage_init(&storage, "", false);
    start_test_server(MODE_DEATHMATCH);
    join_test_client(&test_clients[1], (struct hello_message){.name = "ann"}, 1);
    join_test_client(&test_clients[2], (struct hello_message){.name = "ann"}, 2);
    const struct roster_entry *entries = test_clients[0].roster.entries;
    ck_assert_int_eq(test_clients[0].roster.count, 3);
    ck_assert_str_eq(entries[1].name, "ann#2");
    ck_assert(entries[1].mute_id == entries[0].mute_id && entries[2].mute_id != entries[0].mute_id);
    for (int i = 0; i < 2; i++)
        test_server.match.campaign->world.players[test_clients[i].slot].frag_count = 2 + i;
    for (int i = 0; i < 2; i++)
        deathmatch_stats_record(&storage, test_server.match.campaign, test_clients[i].slot);
    struct deathmatch_stats_list stats = deathmatch_stats_read(&storage);
    ck_assert_int_eq(stats.count, 1);
    ck_assert_str_eq(stats.items[0].player_name, "ann");
    ck_assert(stats.items[0].match_count == 1 && stats.items[0].frag_count == 3);
    deathmatch_stats_free(&stats);
    storage_free(&storage);
}

START_TEST(test_duplicate_results_are_counted_once)
{
    struct storage storage;
    storage_init(&storage, "", false);
    start_test_server(MODE_DEATHMATCH);
    test_server.match.campaign->world.players[test_clients[0].slot].frag_count = 5;
    for (int i = 0; i < 4; i++) {
        test_server.match.campaign->level_index = i % 2;
        deathmatch_stats_record(&storage, test_server.match.campaign, test_clients[0].slot);
    }
    struct deathmatch_stats_list stats = deathmatch_stats_read(&storage);
    ck_assert(stats.count == 1 && stats.items[0].win_count == 2 && stats.items[0].frag_count == 10);
    deathmatch_stats_free(&stats);
    storage_free(&storage);
}

TEST_SUITE(deathmatch_stats)
{
    tcase_add_test(tests, test_second_connection_shares_mute_id_and_stats_row);
    tcase_add_test(tests, test_duplicate_results_are_counted_once);
}
