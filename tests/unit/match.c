// Tests slot assignment in a match, and its replication from tick inputs.
#include "campaign/match.h"
#include "base/random.h"
#include "support/multiplayer_fixtures.h"

START_TEST(test_humans_replace_bots_and_bots_refill_free_slots)
{
    struct match match;
    match_init(&match, campaign_create_builtin(CAMPAIGN_EPISODE, deathmatch_rules, 1));
    match.campaign->match_config.min_players = _i ? MAX_PLAYERS : 4;
    match_tick(&match);
    const struct world *world = &match.campaign->world;
    const int initial_count = count_occupied_slots(world);
    const int slot = match_add_local_player(&match, "ann");
    match_tick(&match);
    ck_assert(count_occupied_slots(world) == initial_count &&
              !world->players[slot].identity.is_bot);
    match_remove_player(&match, slot);
    match_tick(&match);
    ck_assert_int_eq(count_occupied_slots(world), _i ? MAX_PLAYERS : 4);
    for (int i = 0; i < MAX_PLAYERS; i++)
        ck_assert_int_ne(match_add_local_player(&match, "guest"), NO_INDEX);
    ck_assert_int_eq(match_add_local_player(&match, "late"), NO_INDEX);
    match_free(&match);
}

START_TEST(test_replica_keeps_same_checksum_while_slots_are_reassigned)
{
    uint64_t random_state = (uint64_t)_i;
    char *map = _i % 4 < 2 ? generate_random_map(random_state, 16, 30, "#===DDOoGGHK$mhurX")
                           : create_numbered_map(_i % 2 ? 1 : count_builtin_maps(EPISODE_PACK));
    struct match match;
    match_init(&match,
               create_test_campaign_with_rules(map,
                                               _i % 2 ? coop_rules
                                                      : (struct rules){.difficulty = HARD,
                                                                       .mode = MODE_DEATHMATCH,
                                                                       .frag_limit = 3,
                                                                       .time_limit_minutes = 1},
                                               random_state));
    match.campaign->match_config.min_players = 5;
    free(map);
    struct command random_commands[MAX_PLAYERS] = {{}};
    for (int iteration = 0; iteration < 50; iteration++) {
        struct campaign *copy = copy_campaign(match.campaign);
        for (int ticks = get_random_int(&random_state, 1, 200); ticks > 0; ticks--) {
            const int slot = get_random_int(&random_state, 0, MAX_PLAYERS - 1);
            random_commands[slot] = generate_random_command(&random_state);
            random_commands[slot].lag_ticks = (uint8_t)get_random_int(&random_state, 0, 20);
            random_commands[slot].is_absent = sample_probability(&random_state, 3);
            if (sample_probability(&random_state, 2))
                match_add_local_player(&match, "guest");
            else if (sample_probability(&random_state, 4) &&
                     match_get_member(&match, slot)->identity.is_present)
                match_remove_player(&match, slot);
            memcpy(match.pending_input.commands, random_commands, sizeof random_commands);
            const struct tick_input input = match_tick(&match);
            campaign_tick(copy, &input);
        }
        ck_assert_msg(snapshot_compute_checksum(copy) == snapshot_compute_checksum(match.campaign),
                      "the replica checksum differs in iteration %d", iteration);
        copy->world.entities[copy->world.entity_count - 1].heading += 1e-9;
        ck_assert(snapshot_compute_checksum(copy) != snapshot_compute_checksum(match.campaign));
        campaign_free(copy);
    }
    match_free(&match);
}

TEST_SUITE(match)
{
    tcase_add_loop_test(tests, test_humans_replace_bots_and_bots_refill_free_slots, 0, 2);
    tcase_add_loop_test(tests, test_replica_keeps_same_checksum_while_slots_are_reassigned, 0, 8);
}
