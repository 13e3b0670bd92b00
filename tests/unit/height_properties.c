// Tests properties of the simulation, the validator and the autopilot on random maps with heights.
#include "campaign/match.h"
#include "support/autopilot_runner.h"
#include "support/multiplayer_fixtures.h"
#include "support/random_height_map.h"
#include "support/world_fixtures.h"

constexpr int RUN_TICKS = 20 * TICK_RATE;

// Returns the number of seeds for a test: `default_count` times $RAYKEEP_SEED_FACTOR.
static uint64_t get_seed_count(uint64_t default_count)
{
    const char *factor = getenv("RAYKEEP_SEED_FACTOR");
    return default_count * (factor ? strtoull(factor, nullptr, 10) : 1);
}

static void check_actor_positions(const struct world *world, uint64_t seed, const char *map)
{
    const struct entity *actor = find_misplaced_actor(world);
    if (actor)
        ck_abort_msg("seed %d, tick %d: a %s overlaps a solid at (%g, %g, %g) in:\n%s", (int)seed,
                     world->tick, entity_kinds[actor->kind].name, actor->position.x,
                     actor->position.y, actor->z, map);
}

START_TEST(test_random_commands_keep_actors_between_floor_and_ceiling)
{
    for (uint64_t seed = 0; seed < get_seed_count(60); seed++) {
        bool is_exit_reachable;
        char *map = generate_height_map(seed, true, &is_exit_reachable);
        struct world *world = create_test_world_with_rules(map, peaceful_rules, seed);
        uint64_t random_state = seed;
        struct command command = {};
        for (int tick = 0; tick < RUN_TICKS; tick++) {
            if (tick % (TICK_RATE / 4) == 0) {
                command = generate_random_command(&random_state);
                command.should_dash = random_state % 5 == 0;
            }
            run_ticks(world, command, 1);
            check_actor_positions(world, seed, map);
        }
        free(map);
    }
}

START_TEST(test_bot_matches_keep_actors_between_floor_and_ceiling)
{
    for (uint64_t seed = 0; seed < get_seed_count(30); seed++) {
        bool is_exit_reachable;
        char *map = generate_height_map(seed, false, &is_exit_reachable);
        struct match match;
        match_init(&match, create_test_campaign_with_rules(map, deathmatch_rules, seed));
        match.campaign->match_config.min_players = 6;
        for (int tick = 0; tick < RUN_TICKS; tick++) {
            match_tick(&match);
            check_actor_positions(&match.campaign->world, seed, map);
        }
        match_free(&match);
        free(map);
    }
}

START_TEST(test_autopilot_reaches_every_exit_that_validator_calls_reachable)
{
    const uint64_t seed_count = get_seed_count(400);
    uint64_t reachable_count = 0;
    for (uint64_t seed = 0; seed < seed_count; seed++) {
        bool is_exit_reachable;
        char *map = generate_height_map(seed, false, &is_exit_reachable);
        reachable_count += is_exit_reachable;
        ck_assert_msg(!is_exit_reachable ||
                          run_autopilot(create_test_world_with_rules(map, peaceful_rules, seed),
                                        (struct handicap){}) == OUTCOME_WON,
                      "seed %d: the autopilot did not win:\n%s", (int)seed, map);
        free(map);
    }
    ASSERT_IN_RANGE((double)reachable_count / (double)seed_count, 0.25, 0.9);
}

TEST_SUITE(height_properties)
{
    tcase_add_test(tests, test_random_commands_keep_actors_between_floor_and_ceiling);
    tcase_add_test(tests, test_bot_matches_keep_actors_between_floor_and_ceiling);
    tcase_add_test(tests, test_autopilot_reaches_every_exit_that_validator_calls_reachable);
}
