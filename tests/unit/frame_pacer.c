// Tests the frame pacer with a simulated link and clock.
#include "tty/frame_pacer.h"
#include "base/random.h"
#include "support/suites.h"

constexpr int CELL_COUNT = 160 * 50;
constexpr int MAX_REPLIES = 8192;

static struct frame_pacer pacer;

static struct {
    // `render_seconds` is the time per frame at a quality level whose `bytes_per_cell` is 1.
    double kbit, rtt, jitter, render_seconds;
    bool is_unresponsive, ignores_status_query, has_variable_frame_size;
    int reply_drop_count, redundant_level_count;
    double now, drain_time;
    uint64_t random_state;
    struct {
        double arrival_time;
        enum query query;
    } replies[MAX_REPLIES];
    int read_index, write_index, last_quality_level;
} simulation;

struct link_metrics {
    double fps, kbit, max_lag;
    int quality_change_count;
};

static void transmit_bytes(int byte_count, enum query query)
{
    simulation.drain_time =
        fmax(simulation.drain_time, simulation.now) + byte_count / (125 * simulation.kbit);
    if (query == QUERY_NONE || simulation.is_unresponsive ||
        (query == QUERY_STATUS && simulation.ignores_status_query) ||
        simulation.reply_drop_count-- > 0)
        return;
    simulation.replies[simulation.write_index % MAX_REPLIES].arrival_time =
        simulation.drain_time + simulation.rtt +
        simulation.jitter * get_random_int(&simulation.random_state, 0, 100) / 100;
    simulation.replies[simulation.write_index++ % MAX_REPLIES].query = query;
}

static void send_probe(void)
{
    pacer_record_probe(&pacer, simulation.now);
    transmit_bytes(3, QUERY_ATTRIBUTES);
}

static void connect_link(double kbit, double rtt, struct pacer_limits limits)
{
    simulation.kbit = kbit;
    simulation.rtt = rtt;
    simulation.now = 50;
    pacer_init(&pacer, limits);
    send_probe();
}

// Simulates `seconds` in steps of 1 ms, with a changed frame on every tick.
static struct link_metrics simulate_link(double seconds)
{
    struct link_metrics metrics = {};
    bool needs_redraw = false;
    for (int millisecond = 0; millisecond < seconds * 1000; millisecond++) {
        simulation.now += 0.001;
        needs_redraw |= millisecond * TICK_RATE / 1000 != (millisecond - 1) * TICK_RATE / 1000;
        while (simulation.read_index < simulation.write_index &&
               simulation.replies[simulation.read_index % MAX_REPLIES].arrival_time <=
                   simulation.now)
            pacer_record_reply(&pacer,
                               simulation.replies[simulation.read_index++ % MAX_REPLIES].query,
                               simulation.now);
        pacer_check_timeout(&pacer, simulation.now);
        if (needs_redraw && pacer_needs_probe(&pacer, simulation.now))
            send_probe();
        if (!needs_redraw || pacer_get_ready_time(&pacer, simulation.now) > simulation.now)
            continue;
        const int quality_level = pacer.quality.level;
        const int size_percent =
            simulation.has_variable_frame_size ? 20 + (int)(simulation.now * 1.3) % 5 * 40 : 100;
        const int byte_count = (int)(CELL_COUNT * quality_levels[quality_level].bytes_per_cell) *
                               get_random_int(&simulation.random_state, 80, 120) / 100 *
                               size_percent / 100;
        const struct frame_cost cost = {
            .byte_count = byte_count,
            .cell_count = CELL_COUNT,
            .quality_level = quality_level,
            .render_seconds =
                simulation.render_seconds * quality_levels[quality_level].bytes_per_cell,
            .redundant_level_count = simulation.redundant_level_count,
        };
        transmit_bytes(byte_count, pacer_record_frame(&pacer, cost, simulation.now));
        metrics.quality_change_count += quality_level != simulation.last_quality_level;
        simulation.last_quality_level = quality_level;
        metrics.fps += 1 / seconds;
        metrics.kbit += byte_count / 125.0 / seconds;
        metrics.max_lag = fmax(metrics.max_lag, simulation.drain_time - simulation.now);
        needs_redraw = false;
    }
    return metrics;
}

static const struct {
    double kbit, rtt, jitter, min_fps, max_lag;
    int quality_level;
} link_cases[] = {
    {1e6, 0, 0, 59, 0.002, 0},        {20000, 0.2, 0, 59, 0.01, 0},
    {20000, 0.6, 0, 59, 0.01, 0},     {20000, 0.05, 0.02, 57, 0.02, 0},
    {20000, 0.08, 0.06, 50, 0.03, 0}, {5000, 0.03, 0, 55, 0.04, 0},
    {3000, 0.05, 0, 50, 0.05, 2},     {1000, 0.05, 0, 55, 0.05, 5},
    {1200, 0.05, 0.02, 42, 0.08, 5},  {256, 0.05, 0, 28, 0.1, 6},
    {160, 0.05, 0, 20, 0.1, 7},       {64, 0.3, 0, 8, 0.3, 8},
};

START_TEST(test_pacer_saturates_link_with_low_lag_and_stable_quality)
{
    simulation.jitter = link_cases[_i].jitter;
    connect_link(link_cases[_i].kbit, link_cases[_i].rtt, (struct pacer_limits){});
    simulate_link(15);
    const struct link_metrics metrics = simulate_link(60);
    ASSERT_IN_RANGE(metrics.fps, link_cases[_i].min_fps, 61);
    ASSERT_IN_RANGE(metrics.max_lag, 0, link_cases[_i].max_lag);
    ASSERT_IN_RANGE(metrics.quality_change_count, 0, 1);
    ck_assert_int_eq(pacer.quality.level, link_cases[_i].quality_level);
}

START_TEST(test_lag_stays_bounded_with_variable_frame_sizes)
{
    simulation.has_variable_frame_size = true;
    simulation.jitter = 0.003 * _i;
    connect_link(1000, 0.05, (struct pacer_limits){});
    simulate_link(3);
    const struct link_metrics metrics = simulate_link(600);
    ASSERT_IN_RANGE(metrics.max_lag, 0, 0.2);
    ASSERT_IN_RANGE(metrics.quality_change_count, 0, 24);
}

START_TEST(test_idle_link_is_not_probed)
{
    connect_link(_i ? 1000 : 20000, 0.05, (struct pacer_limits){});
    simulate_link(2);
    simulation.now += 1;
    while (simulation.read_index < simulation.write_index)
        pacer_record_reply(&pacer, simulation.replies[simulation.read_index++].query,
                           simulation.now);
    ck_assert(!pacer_needs_probe(&pacer, simulation.now + 1000));
}

START_TEST(test_quality_level_tracks_bandwidth)
{
    connect_link(10000, 0.05, (struct pacer_limits){});
    simulate_link(3);
    simulation.kbit = 280;
    simulate_link(8);
    ck_assert_int_eq(pacer.quality.level, 6);
    ck_assert_double_lt(simulate_link(3).max_lag, 0.12);
    simulation.kbit = 10000;
    simulate_link(8);
    ck_assert_int_eq(pacer.quality.level, 0);
}

START_TEST(test_lag_and_frame_rate_recover_after_outage)
{
    connect_link(_i ? 1200 : 20000, 0.05, (struct pacer_limits){});
    simulate_link(3);
    const int quality_level = pacer.quality.level;
    simulation.drain_time = simulation.now + 5;
    ck_assert_double_lt(simulate_link(5).fps, 4);
    simulate_link(0.6);
    const struct link_metrics metrics = simulate_link(1);
    ck_assert(metrics.max_lag < 0.1 && metrics.fps > 28 && pacer.quality.level == quality_level);
}

START_TEST(test_rtt_increase_does_not_reduce_quality)
{
    connect_link(20000, 0.02, (struct pacer_limits){});
    simulate_link(3);
    simulation.rtt = 0.25;
    simulate_link(10);
    ck_assert_double_gt(simulate_link(3).fps, 55);
    ck_assert_int_eq(pacer.quality.level, 0);
}

START_TEST(test_frame_rate_recovers_after_lost_replies)
{
    connect_link(20000, 0.05, (struct pacer_limits){});
    simulate_link(2);
    simulation.reply_drop_count = 1 + 15 * _i;
    simulate_link(12);
    ck_assert_double_gt(simulate_link(3).fps, 55);
}

START_TEST(test_frames_are_sent_when_queries_are_unsupported)
{
    simulation.is_unresponsive = _i == 0;
    simulation.ignores_status_query = true;
    connect_link(20000, 0.05, (struct pacer_limits){});
    simulate_link(4);
    ck_assert_double_gt(simulate_link(3).fps, 58);
}

START_TEST(test_key_event_resumes_frames_after_reply_timeout)
{
    connect_link(20000, 0.05, (struct pacer_limits){});
    simulate_link(2);
    simulation.is_unresponsive = true;
    simulate_link(20);
    pacer_record_key(&pacer, simulation.now);
    ck_assert_double_gt(simulate_link(3).fps, 58);
}

START_TEST(test_bandwidth_and_fps_limits_are_enforced)
{
    const struct pacer_limits limits[] = {{.max_bytes_per_second = 125 * 800},
                                          {.fallback_bytes_per_second = 125 * 800},
                                          {.max_fps = 20}};
    simulation.is_unresponsive = _i == 1;
    connect_link(20000, 0.01, limits[_i]);
    simulate_link(4);
    const struct link_metrics metrics = simulate_link(10);
    ASSERT_IN_RANGE(_i < 2 ? metrics.kbit / 800 : metrics.fps / 20, 0.95, 1.01);
}

START_TEST(test_quality_level_tracks_render_time)
{
    connect_link(1e6, 0, (struct pacer_limits){});
    simulate_link(2);
    simulation.render_seconds = 0.02;
    simulate_link(6);
    ck_assert_int_eq(pacer.quality.level, 2);
    ck_assert_int_eq(simulate_link(60).quality_change_count, 0);
    simulation.render_seconds = 0;
    simulate_link(6);
    ck_assert_int_eq(pacer.quality.level, 0);
}

START_TEST(test_initial_quality_increases_after_first_bandwidth_sample)
{
    connect_link(50000, 0.03, (struct pacer_limits){.initial_quality_level = 2});
    simulate_link(0.2);
    ck_assert_int_eq(pacer.quality.level, 0);
}

START_TEST(test_default_bandwidth_limit_keeps_full_view_scale)
{
    connect_link(
        1e6, 0,
        (struct pacer_limits){.max_bytes_per_second = 125 * 1000, .is_default_limit = true});
    simulate_link(10);
    ck_assert_double_eq(quality_levels[pacer.quality.level].view_scale, 1);
}

START_TEST(test_redundant_quality_levels_are_not_selected)
{
    // Columns, rows and the expected quality level.
    static const int window_cases[][3] = {{160, 50, 8}, {80, 24, 7}, {60, 16, 6}, {40, 12, 4}};
    simulation.redundant_level_count =
        count_redundant_quality_levels(window_cases[_i][0], window_cases[_i][1]);
    connect_link(64, 0.05, (struct pacer_limits){});
    simulate_link(15);
    ck_assert_int_eq(pacer.quality.level, window_cases[_i][2]);
}

TEST_SUITE(frame_pacer)
{
    tcase_add_loop_test(tests, test_pacer_saturates_link_with_low_lag_and_stable_quality, 0,
                        COUNT_OF(link_cases));
    tcase_add_loop_test(tests, test_lag_and_frame_rate_recover_after_outage, 0, 2);
    tcase_add_loop_test(tests, test_frame_rate_recovers_after_lost_replies, 0, 2);
    tcase_add_loop_test(tests, test_frames_are_sent_when_queries_are_unsupported, 0, 2);
    tcase_add_loop_test(tests, test_bandwidth_and_fps_limits_are_enforced, 0, 3);
    tcase_add_loop_test(tests, test_idle_link_is_not_probed, 0, 2);
    tcase_add_loop_test(tests, test_lag_stays_bounded_with_variable_frame_sizes, 0, 3);
    tcase_add_test(tests, test_quality_level_tracks_bandwidth);
    tcase_add_test(tests, test_rtt_increase_does_not_reduce_quality);
    tcase_add_test(tests, test_key_event_resumes_frames_after_reply_timeout);
    tcase_add_test(tests, test_quality_level_tracks_render_time);
    tcase_add_test(tests, test_initial_quality_increases_after_first_bandwidth_sample);
    tcase_add_test(tests, test_default_bandwidth_limit_keeps_full_view_scale);
    tcase_add_loop_test(tests, test_redundant_quality_levels_are_not_selected, 0, 4);
}
