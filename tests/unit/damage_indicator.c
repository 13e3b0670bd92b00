// Tests the damage direction indicator.
#include "support/hud_fixture.h"

// Returns the number of cells in `bounds` whose background has three times as much red as green.
static int count_red_cells(enum effects_level effects, struct rectangle bounds)
{
    struct canvas canvas = render_test_frame(&test_campaign->world, 80, 24,
                                             make_render_settings(STYLE_ASCII, COLOURS_24BIT, 0),
                                             (struct hud_state){.effects = effects});
    int red_count = 0;
    for (int y = bounds.y; y < bounds.y + bounds.height; y++) {
        for (int x = bounds.x; x < bounds.x + bounds.width; x++) {
            const uint32_t background = canvas_get_cell(&canvas, x, y)->background;
            red_count += background >> 16 > 3 * (background >> 8 & 0xff);
        }
    }
    canvas_free(&canvas);
    return red_count;
}

START_TEST(test_indicator_is_brief_and_confined_to_one_edge)
{
    constexpr struct rectangle LEFT_EDGE = {0, 0, 3, 23};
    constexpr struct rectangle REMAINDER = {3, 0, 77, 23};
    struct world *world = create_test_world("#####\n#>..#\n#####\n");
    const int baseline_count = count_red_cells(EFFECTS_FULL, REMAINDER);
    run_ticks(world, (struct command){}, 1);
    get_player_entity(world, 0)->health = CRITICAL_HEALTH + 1;
    emit_event(world, (struct event){.kind = EVENT_DAMAGE,
                                     .position = {1.5, -3},
                                     .target = get_participant(get_player_entity(world, 0))});
    ck_assert_int_gt(count_red_cells(EFFECTS_OFF, LEFT_EDGE), 0);
    ck_assert_int_gt(count_red_cells(EFFECTS_FULL, LEFT_EDGE),
                     (intmax_t)2 * count_red_cells(EFFECTS_LOW, LEFT_EDGE));
    ck_assert_int_eq(count_red_cells(EFFECTS_FULL, REMAINDER), baseline_count);
    run_ticks(world, (struct command){}, 2 * TICK_RATE / 3);
    ck_assert_int_eq(count_red_cells(EFFECTS_FULL, LEFT_EDGE), 0);
}

TEST_SUITE(damage_indicator)
{
    tcase_add_test(tests, test_indicator_is_brief_and_confined_to_one_edge);
}
