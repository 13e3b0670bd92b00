// Tests that snapshot_read() restores a campaign exactly and rejects invalid input.
#include "ai/autopilot.h"
#include "base/random.h"
#include "support/storage_fixture.h"
#include "support/suites.h"

// Compares `test_campaign`, which is never deserialized, with a copy that is repeatedly serialized
// and deserialized.
START_TEST(test_snapshot_round_trip_preserves_simulation)
{
    uint64_t random_state = (uint64_t)_i;
    char *map = _i < count_builtin_maps(EPISODE_PACK)
                    ? read_builtin_map_text(_i)
                    : generate_random_map(random_state, 14, 45, "#====DDOoGH$mhuYRZ%%jVMJC");
    const struct rules rules = {.difficulty = EASY,
                                .is_peaceful = _i == count_builtin_maps(EPISODE_PACK) + 1};
    struct world *world = create_test_world_with_rules(map, rules, random_state);
    struct campaign *restored_campaign = create_test_campaign_with_rules(map, rules, random_state);
    struct autopilot autopilot;
    autopilot_init(&autopilot, world, 0);
    for (int iteration = 0; iteration < 100; iteration++) {
        char *snapshot = snapshot_serialize(restored_campaign);
        char *maps = snapshot_serialize_maps(restored_campaign);
        campaign_free(restored_campaign);
        restored_campaign = snapshot_read(make_span(maps), make_span(snapshot));
        free(maps);
        free(snapshot);
        ck_assert_ptr_nonnull(restored_campaign);
        const struct command random_command = generate_random_command(&random_state);
        for (int remaining_ticks = get_random_int(&random_state, 1, 50); remaining_ticks > 0;
             remaining_ticks--) {
            const struct command command = _i < count_builtin_maps(EPISODE_PACK)
                                               ? autopilot_get_command(&autopilot, world)
                                               : random_command;
            run_ticks(world, command, 1);
            run_ticks(&restored_campaign->world, command, 1);
        }
        assert_snapshots_equal(test_campaign, restored_campaign);
    }
    autopilot_free(&autopilot);
    campaign_free(restored_campaign);
    free(map);
}

START_TEST(test_invalid_snapshot_is_rejected)
{
    static const char *const edits[][2] = {{"kind=start", "kind=guard"},
                                           {"kind=guard", "kind=table"},
                                           {"x=1.5", "x=9.5"},
                                           {"x=1.5", "x=nan"},
                                           {"door x=3", "door x=2"},
                                           {"state=stand", "state=dance"},
                                           {"width=7", "width=9"},
                                           {"seen ", "seem "},
                                           {"kind=door", "kind=ammo"},
                                           {"shape=wall", "shape=door"},
                                           {"kind=guard x=5 ", "kind=guard x=1 "}};
    create_test_world("#>.D.G#");
    for (int i = 0; i < COUNT_OF(edits); i++) {
        char *snapshot = snapshot_serialize(test_campaign);
        char *maps = snapshot_serialize_maps(test_campaign);
        char *match = strstr(strstr(snapshot, edits[i][0]) ? snapshot : maps, edits[i][0]);
        ck_assert_ptr_nonnull(match);
        memcpy(match, edits[i][1], strlen(edits[i][0]));
        ck_assert_msg(!snapshot_read(make_span(maps), make_span(snapshot)),
                      "snapshot_read() accepted \"%s\"", edits[i][1]);
        free(maps);
        free(snapshot);
    }
}

TEST_SUITE(snapshot_read)
{
    tcase_add_loop_test(tests, test_snapshot_round_trip_preserves_simulation, 0, 10);
    tcase_add_test(tests, test_invalid_snapshot_is_rejected);
}
