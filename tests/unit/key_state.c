// Tests the inference of held keys with a simulated keyboard and clock.
#include "tty/key_state.h"
#include "game/player.h"
#include "support/suites.h"

constexpr double TICK_SECONDS = 1.0 / TICK_RATE;

static const struct keyboard {
    double repeat_delay, repeat_rate;
} keyboards[] = {{0.25, 30}, {0.25, 12}, {0.5, 33},  {0.5, 12},
                 {0.66, 25}, {0.66, 40}, {0.66, 12}, {0.25, 10.9}};

static struct key_state keys;
static double now = 100;
static double next_tick_time = 100.004;

// Accumulated from the commands since the last reset_observations().
static struct {
    double walk_distance, turn_degrees;
    double stationary_seconds, max_stationary_seconds; // consecutive time without walking
    double last_motion_time;
    int fire_tick_count;
    struct command last_command;
} observations;

static void advance_time(double seconds)
{
    now += seconds;
    while (next_tick_time <= now) {
        key_state_fill_command(&keys, next_tick_time, &observations.last_command);
        observations.walk_distance += (double)observations.last_command.forward /
                                      FULL_SPEED_PERCENT * WALK_SPEED * TICK_SECONDS;
        observations.turn_degrees += (double)observations.last_command.turn / TURN_UNITS_PER_DEGREE;
        observations.fire_tick_count += observations.last_command.should_fire;
        observations.stationary_seconds = observations.last_command.forward != 0
                                              ? 0
                                              : observations.stationary_seconds + TICK_SECONDS;
        observations.max_stationary_seconds =
            fmax(observations.max_stationary_seconds, observations.stationary_seconds);
        if (observations.last_command.forward != 0 || observations.last_command.turn != 0)
            observations.last_motion_time = next_tick_time;
        next_tick_time += TICK_SECONDS;
    }
}

static void type_control(enum control control)
{
    key_state_handle_typed_key(&keys, control, now);
}

// Simulates a press and `repeat_count` auto-repeats. `now` ends at the time of the last event.
static void hold_control(enum control control, struct keyboard keyboard, int repeat_count)
{
    type_control(control);
    for (int i = 0; i < repeat_count; i++) {
        advance_time(i == 0 ? keyboard.repeat_delay : 1 / keyboard.repeat_rate);
        type_control(control);
    }
}

static void reset_observations(void)
{
    advance_time(2);
    memset(&observations, 0, sizeof observations);
}

START_TEST(test_tap_moves_short_distance_before_and_after_calibration)
{
    for (int iteration = 0; iteration < 2; iteration++) {
        type_control(FORWARD);
        advance_time(2);
        type_control(TURN_RIGHT);
        advance_time(2);
        ASSERT_IN_RANGE(observations.walk_distance, 0.1, 0.8);
        ASSERT_IN_RANGE(observations.turn_degrees, 2 + SNAP_DEGREES, 12 - SNAP_DEGREES);
        hold_control(BACKWARD, keyboards[_i], 10);
        reset_observations();
    }
    ck_assert_double_eq_tol(keys.repeat_delay, keyboards[_i].repeat_delay, 1e-6);
}

START_TEST(test_held_walk_key_moves_on_every_tick)
{
    for (int iteration = 0; iteration < 2; iteration++) {
        hold_control(FORWARD, keyboards[_i], 20);
        ck_assert_double_eq(observations.max_stationary_seconds, 0);
        ck_assert_int_eq(observations.last_command.forward, FULL_SPEED_PERCENT);
        reset_observations();
    }
}

START_TEST(test_held_turn_key_eases_out_and_has_full_speed_on_second_repeat)
{
    type_control(TURN_LEFT);
    advance_time(TICK_SECONDS);
    ck_assert_int_lt(observations.last_command.turn, -TURN_UNITS_PER_DEGREE);
    for (int tick = 1; tick < (int)(keyboards[_i].repeat_delay / TICK_SECONDS); tick++) {
        const int previous_turn = observations.last_command.turn;
        advance_time(TICK_SECONDS);
        ASSERT_IN_RANGE(observations.last_command.turn - previous_turn, 0,
                        0.4 * TURN_UNITS_PER_DEGREE);
    }
    type_control(TURN_LEFT);
    advance_time(1 / keyboards[_i].repeat_rate);
    ck_assert_int_lt(observations.last_command.turn, 0);
    for (int repeat = 0; repeat < 10; repeat++) {
        type_control(TURN_LEFT);
        advance_time(TICK_SECONDS);
        ck_assert_int_eq(observations.last_command.turn, -TURN_PER_TICK);
        advance_time(1 / keyboards[_i].repeat_rate - TICK_SECONDS);
    }
}

static void tap_control(enum control control, int tap_count, double interval)
{
    for (int tap = 0; tap < tap_count; tap++) {
        type_control(control);
        advance_time(interval);
    }
}

START_TEST(test_slow_turn_taps_rotate_5_degrees_each)
{
    for (int iteration = 0; iteration < 2; iteration++) {
        for (int milliseconds = 220; milliseconds < 1200; milliseconds += 20) {
            tap_control(TURN_RIGHT, 5, milliseconds / 1000.0);
            advance_time(1);
            ck_assert_double_eq_tol(observations.turn_degrees, 25, 0.3);
            reset_observations();
        }
        hold_control(FORWARD, keyboards[_i], 10);
        reset_observations();
    }
}

START_TEST(test_movement_stops_within_150_ms_at_30_hz_repeat_rate)
{
    for (enum control control = FORWARD; control <= TURN_RIGHT; control++) {
        hold_control(control, (struct keyboard){0.5, 30}, 15);
        const double release_time = now;
        advance_time(1);
        ASSERT_IN_RANGE(observations.last_motion_time - release_time, 0.03, 0.15 - TICK_SECONDS);
    }
}

START_TEST(test_inferred_walk_continues_until_opposite_key)
{
    hold_control(FORWARD, keyboards[_i], 10);
    advance_time(0.02);
    hold_control(TURN_LEFT, keyboards[_i], 30);
    hold_control(FIRE, keyboards[_i], 30);
    ck_assert(observations.max_stationary_seconds == 0 &&
              observations.last_command.forward == FULL_SPEED_PERCENT &&
              observations.fire_tick_count > 10);
    type_control(BACKWARD);
    const double initial_distance = observations.walk_distance;
    advance_time(1);
    ck_assert_double_eq(observations.walk_distance, initial_distance);
}

START_TEST(test_inferred_walk_times_out_and_tap_is_not_extended)
{
    hold_control(FORWARD, keyboards[2], 10);
    type_control(TURN_LEFT);
    advance_time(2);
    reset_observations();
    type_control(FORWARD);
    advance_time(0.1);
    hold_control(TURN_LEFT, keyboards[2], 60);
    ASSERT_IN_RANGE(observations.walk_distance, 0.1, 0.8);
}

START_TEST(test_simultaneous_presses_stay_active_until_released)
{
    key_state_handle_press(&keys, FORWARD, 'w', now);
    key_state_handle_press(&keys, STRAFE_LEFT, 'a', now);
    key_state_handle_press(&keys, TURN_RIGHT, RIGHT_KEY, now);
    key_state_handle_press(&keys, FIRE, ' ', now);
    key_state_handle_release(&keys, ' ', FIRE); // in the same tick as the press
    advance_time(3);
    ck_assert(observations.last_command.forward == FULL_SPEED_PERCENT &&
              observations.last_command.strafe == -FULL_SPEED_PERCENT &&
              observations.last_command.turn == TURN_PER_TICK && observations.fire_tick_count == 1);
    key_state_handle_release(&keys, 'w', FORWARD);
    advance_time(TICK_SECONDS);
    ck_assert(observations.last_command.forward == 0 &&
              observations.last_command.strafe == -FULL_SPEED_PERCENT);
    key_state_release_all(&keys);
    advance_time(TICK_SECONDS);
    ck_assert(observations.last_command.strafe == 0 && observations.last_command.turn == 0);
}

START_TEST(test_fast_turn_rotates_by_requested_angle)
{
    key_state_add_fast_turn(&keys, 180);
    advance_time(0.5);
    ck_assert_double_eq_tol(observations.turn_degrees, 180, 1e-9);
}

START_TEST(test_control_stays_active_until_last_key_is_released)
{
    key_state_handle_press(&keys, FORWARD, 'w', now);
    key_state_handle_press(&keys, FORWARD, UP_KEY, now);
    key_state_handle_press(&keys, FORWARD, UP_KEY, now); // an auto-repeat
    key_state_handle_release(&keys, UP_KEY, FORWARD);
    advance_time(2);
    ck_assert_int_eq(observations.last_command.forward, FULL_SPEED_PERCENT);
    key_state_handle_release(&keys, 'w', CONTROL_COUNT);
    advance_time(TICK_SECONDS);
    ck_assert_int_eq(observations.last_command.forward, 0);
}

// The key may be released after release reporting is enabled, or before, in which case no event
// arrives.
START_TEST(test_key_typed_before_release_reporting_is_applied_and_released)
{
    for (int sends_release = 0; sends_release < 2; sends_release++) {
        type_control(FORWARD);
        type_control(FIRE);
        if (sends_release) {
            key_state_handle_release(&keys, 'w', FORWARD);
            key_state_handle_release(&keys, ' ', FIRE);
        }
        advance_time(2);
        ASSERT_IN_RANGE(observations.walk_distance, 0.1, 0.8);
        ck_assert(observations.fire_tick_count > 0 && observations.last_command.forward == 0 &&
                  !observations.last_command.should_fire);
        reset_observations();
    }
    type_control(FORWARD);
    for (int i = 0; i < 5; i++) {
        advance_time(0.3);
        key_state_handle_press(&keys, TURN_LEFT, LEFT_KEY, now);
    }
    ck_assert_int_eq(observations.last_command.forward, FULL_SPEED_PERCENT);
    key_state_handle_release(&keys, 'w', FORWARD);
    advance_time(TICK_SECONDS);
    ck_assert_int_eq(observations.last_command.forward, 0);
}

START_TEST(test_intermittent_fire_does_not_stop_inferred_walk)
{
    const enum control walk_control = _i ? BACKWARD : FORWARD;
    hold_control(walk_control, keyboards[2], 10);
    for (int shot = 0; shot < 5; shot++) {
        type_control(FIRE);
        advance_time(1.3);
    }
    ck_assert(observations.max_stationary_seconds == 0 &&
              key_state_get_inferred_walk(&keys, now) == walk_control);
    type_control(walk_control); // a tap replaces the inferred walk, and then times out
    advance_time(1);
    ck_assert(observations.last_command.forward == 0 &&
              key_state_get_inferred_walk(&keys, now) == CONTROL_COUNT);
}

START_TEST(test_walk_and_turn_chord_holds_both_controls)
{
    type_control(FORWARD);
    advance_time(0.04);
    hold_control(TURN_LEFT, keyboards[2], 60);
    ck_assert(observations.last_command.forward == FULL_SPEED_PERCENT &&
              observations.last_command.turn == -TURN_PER_TICK);
}

START_TEST(test_fire_is_inferred_during_turn_only_if_held)
{
    hold_control(FIRE, keyboards[2], 10 * _i);
    advance_time(0.02);
    hold_control(TURN_LEFT, keyboards[2], 60);
    ck_assert(key_state_is_fire_inferred(&keys, now) == _i &&
              !observations.last_command.should_fire);
    advance_time(1);
    ck_assert(!key_state_is_fire_inferred(&keys, now));
}

START_TEST(test_turn_boost_scales_held_turn_speed)
{
    keys.turn_boost_percent = 100;
    key_state_handle_press(&keys, TURN_RIGHT, RIGHT_KEY, now);
    advance_time(1);
    ck_assert(observations.last_command.turn == 2 * TURN_PER_TICK);
}

START_TEST(test_five_quick_taps_turn_90_degrees_at_every_spacing)
{
    for (int iteration = 0; iteration < 2; iteration++) {
        const double repeat_delay = keys.repeat_delay;
        const double repeat_interval = keys.repeat_interval;
        for (int milliseconds = 0; milliseconds <= 150; milliseconds++) {
            tap_control(TURN_LEFT, 5, milliseconds / 1000.0);
            advance_time(1);
            ck_assert_double_eq_tol(observations.turn_degrees, -90, 0.3);
            reset_observations();
        }
        ck_assert(keys.repeat_delay == repeat_delay && keys.repeat_interval == repeat_interval);
        hold_control(TURN_LEFT, keyboards[_i], 10);
        reset_observations();
    }
}

START_TEST(test_held_turn_key_does_not_accelerate)
{
    const struct keyboard keyboard = {_i % 2 ? 1 : keyboards[_i / 2].repeat_delay,
                                      keyboards[_i / 2].repeat_rate};
    for (int iteration = 0; iteration < 2; iteration++) {
        hold_control(TURN_RIGHT, keyboard, 4);
        advance_time(1);
        ASSERT_IN_RANGE(observations.turn_degrees, 15, 60);
        reset_observations();
    }
}

START_TEST(test_inferred_walk_ends_within_1500_ms_and_survives_repeat_delay)
{
    const struct keyboard keyboard = {_i % 2 ? 1 : keyboards[_i / 2].repeat_delay,
                                      keyboards[_i / 2].repeat_rate};
    hold_control(FORWARD, keyboards[_i / 2], 10);
    hold_control(TURN_LEFT, keyboard, 40);
    hold_control(FIRE, keyboard, 40);
    ck_assert_double_eq(observations.max_stationary_seconds, 0);
    const double last_key_time = now;
    advance_time(4);
    ASSERT_IN_RANGE(observations.last_motion_time - last_key_time, 1.1, 1.5);
}

START_TEST(test_reversal_cancels_acceleration_and_pending_rotation)
{
    tap_control(TURN_RIGHT, 5, 0.12);
    observations.turn_degrees = 0;
    tap_control(TURN_LEFT, 1, 0.12);
    ASSERT_IN_RANGE(observations.turn_degrees, -5, -4);
    observations.turn_degrees = 0;
    tap_control(TURN_RIGHT, 1, 1);
    ck_assert_double_eq_tol(observations.turn_degrees, 5, 0.1);
}

START_TEST(test_repeats_batched_by_network_stall_do_not_accelerate)
{
    hold_control(TURN_RIGHT, keyboards[2], 10);
    advance_time(0.3);
    observations.turn_degrees = 0;
    tap_control(TURN_RIGHT, 10, 0);
    advance_time(1);
    ck_assert_double_eq_tol(observations.turn_degrees, 50, 0.3);
}

START_TEST(test_quick_taps_with_release_events_accelerate)
{
    for (int tap = 0; tap < 5; tap++) {
        key_state_handle_press(&keys, TURN_RIGHT, RIGHT_KEY, now);
        advance_time(0.06);
        key_state_handle_release(&keys, RIGHT_KEY, TURN_RIGHT);
        advance_time(0.07);
    }
    advance_time(1);
    ASSERT_IN_RANGE(observations.turn_degrees, 75, 105);
}

START_TEST(test_step_turns_accumulate_and_ignore_auto_repeat)
{
    for (int tap = 0; tap < 3; tap++) {
        key_state_handle_step_turn(&keys, TURN_LEFT, true, now);
        advance_time(0.09);
    }
    advance_time(1);
    ck_assert_double_eq_tol(observations.turn_degrees, -135, 1e-6);
    reset_observations();
    for (int event = 0; event < 40; event++) {
        key_state_handle_step_turn(&keys, TURN_RIGHT, true, now);
        advance_time(event == 0 ? keyboards[_i].repeat_delay : 1 / keyboards[_i].repeat_rate);
    }
    ck_assert_double_eq_tol(observations.turn_degrees, 90, 1e-6);
}

TEST_SUITE(key_state)
{
    tcase_add_loop_test(tests, test_five_quick_taps_turn_90_degrees_at_every_spacing, 0,
                        COUNT_OF(keyboards));
    tcase_add_loop_test(tests, test_held_turn_key_does_not_accelerate, 0, 2 * COUNT_OF(keyboards));
    tcase_add_loop_test(tests, test_inferred_walk_ends_within_1500_ms_and_survives_repeat_delay, 0,
                        2 * COUNT_OF(keyboards));
    tcase_add_test(tests, test_reversal_cancels_acceleration_and_pending_rotation);
    tcase_add_test(tests, test_repeats_batched_by_network_stall_do_not_accelerate);
    tcase_add_test(tests, test_quick_taps_with_release_events_accelerate);
    tcase_add_loop_test(tests, test_step_turns_accumulate_and_ignore_auto_repeat, 0,
                        COUNT_OF(keyboards));
    tcase_add_test(tests, test_control_stays_active_until_last_key_is_released);
    tcase_add_test(tests, test_key_typed_before_release_reporting_is_applied_and_released);
    tcase_add_loop_test(tests, test_tap_moves_short_distance_before_and_after_calibration, 0,
                        COUNT_OF(keyboards));
    tcase_add_loop_test(tests, test_held_walk_key_moves_on_every_tick, 0, COUNT_OF(keyboards));
    tcase_add_loop_test(tests, test_held_turn_key_eases_out_and_has_full_speed_on_second_repeat, 0,
                        COUNT_OF(keyboards));
    tcase_add_loop_test(tests, test_inferred_walk_continues_until_opposite_key, 0,
                        COUNT_OF(keyboards));
    tcase_add_loop_test(tests, test_slow_turn_taps_rotate_5_degrees_each, 0, COUNT_OF(keyboards));
    tcase_add_test(tests, test_movement_stops_within_150_ms_at_30_hz_repeat_rate);
    tcase_add_test(tests, test_inferred_walk_times_out_and_tap_is_not_extended);
    tcase_add_test(tests, test_simultaneous_presses_stay_active_until_released);
    tcase_add_test(tests, test_fast_turn_rotates_by_requested_angle);
    tcase_add_loop_test(tests, test_intermittent_fire_does_not_stop_inferred_walk, 0, 2);
    tcase_add_test(tests, test_walk_and_turn_chord_holds_both_controls);
    tcase_add_loop_test(tests, test_fire_is_inferred_during_turn_only_if_held, 0, 2);
    tcase_add_test(tests, test_turn_boost_scales_held_turn_speed);
}
