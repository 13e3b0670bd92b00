#include "tty/key_state.h"

#include <stddef.h>

#include "base/geometry.h"
#include "base/memory.h"

// Durations, in seconds.
constexpr double MIN_REPEAT_DELAY = 0.22; // keyboards start to repeat after 250 to 660 ms
constexpr double MAX_REPEAT_DELAY = 0.72;
constexpr double MIN_MEASURED_DELAY = 0.17; // the range of delays that calibration accepts
constexpr double MAX_MEASURED_DELAY = 1.1;
constexpr double REPEAT_DELAY_TOLERANCE = 0.07;
constexpr double MAX_REPEAT_INTERVAL = 0.1;
constexpr double MIN_REPEAT_INTERVAL = 0.008;       // shorter intervals are batched input
constexpr double MAX_DELAYED_REPEAT_INTERVAL = 0.2; // allows for network jitter
constexpr double RELEASE_RAMP_SECONDS = 0.04;
constexpr double FIRE_HOLD_SECONDS = 0.11;
constexpr double TURN_RAMP_SECONDS = 0.16;
constexpr double MAX_CHORD_INTERVAL = 0.08; // keys within this interval count as simultaneous
// From the last key event. It exceeds MAX_MEASURED_DELAY, so a held key renews the walk in time.
constexpr double INFERRED_WALK_TIMEOUT_SECONDS = 1.4;

// A tap moves at full speed briefly, and then slowly until the first auto-repeat times out. Each
// constant gives the distance of one phase, in seconds at full speed.
constexpr double WALK_TAP_SECONDS = 0.085;
constexpr double STRAFE_TAP_SECONDS = 0.17; // sufficient to dodge a projectile
constexpr double SLOW_PHASE_SECONDS = 0.075;

constexpr double HELD_DEGREES_PER_TICK = (double)TURN_PER_TICK / TURN_UNITS_PER_DEGREE;
constexpr double FAST_DEGREES_PER_TICK =
    (double)MAX_TURN_PER_TICK / TURN_UNITS_PER_DEGREE - 3 * HELD_DEGREES_PER_TICK;
constexpr double MAX_TAP_DEGREES_PER_TICK = 8.0;
constexpr double MAX_PENDING_DEGREES = 180.0;
constexpr double STEP_TURN_DEGREES = 45.0;

// The rotation of each tap in a series; the last value applies to all further taps. Acceleration
// is full up to QUICK_TAP_INTERVAL, and decreases linearly to none at MIN_REPEAT_DELAY.
static const double tap_degrees[] = {5, 10, 18, 27, 30};
constexpr double QUICK_TAP_INTERVAL = 0.17;
constexpr double MIN_TAP_INTERVAL = 0.045; // faster than a finger

static enum control get_opposite_control(enum control control)
{
    return control == FIRE ? FIRE : control ^ 1;
}

static bool is_turn_control(enum control control)
{
    return control == TURN_LEFT || control == TURN_RIGHT;
}

static bool is_strafe_control(enum control control)
{
    return control == STRAFE_LEFT || control == STRAFE_RIGHT;
}

static double get_first_repeat_timeout(const struct key_state *keys)
{
    return keys->repeat_delay > 0 ? keys->repeat_delay + REPEAT_DELAY_TOLERANCE : MAX_REPEAT_DELAY;
}

static double get_next_repeat_timeout(const struct key_state *keys)
{
    return 1.5 * (keys->repeat_interval > 0 ? keys->repeat_interval : MAX_REPEAT_INTERVAL) + 0.03;
}

static bool is_repeat_interval(double interval)
{
    return interval >= MIN_REPEAT_INTERVAL && interval <= MAX_REPEAT_INTERVAL;
}

static bool is_first_repeat_interval(const struct key_state *keys, double interval)
{
    return interval >= (keys->repeat_delay > 0 ? keys->repeat_delay - REPEAT_DELAY_TOLERANCE
                                               : MIN_REPEAT_DELAY) &&
           interval <= get_first_repeat_timeout(keys);
}

static bool is_control_assumed_held(const struct key_state *keys, const struct control_state *state,
                                    double now)
{
    const double elapsed_seconds = now - state->last_event_time;
    return now < state->assumed_held_until ||
           (state->phase == PHASE_TAPPED && elapsed_seconds >= MIN_REPEAT_INTERVAL &&
            elapsed_seconds <= MAX_CHORD_INTERVAL) ||
           (state->phase == PHASE_REPEATING && elapsed_seconds <= get_next_repeat_timeout(keys));
}

// Only the most recently pressed key auto-repeats, so `control` may still be held. A walk continues
// until it is cancelled or times out; strafing and firing continue while other key events arrive.
static void extend_assumed_hold(struct key_state *keys, enum control control, double now)
{
    struct control_state *state = &keys->controls[control];
    if (is_control_assumed_held(keys, state, now) &&
        (control != FIRE || state->phase == PHASE_REPEATING))
        state->assumed_held_until = now + (control <= BACKWARD ? INFERRED_WALK_TIMEOUT_SECONDS
                                                               : get_first_repeat_timeout(keys));
}

// `new_control` is CONTROL_COUNT for a key that is bound to no control.
static void extend_other_holds(struct key_state *keys, enum control new_control, double now)
{
    for (enum control control = 0; control < CONTROL_COUNT; control++)
        if (control != new_control && !is_turn_control(control) &&
            !(new_control <= BACKWARD && is_strafe_control(control)))
            extend_assumed_hold(keys, control, now);
}

void key_state_handle_other_key(struct key_state *keys, double now)
{
    extend_other_holds(keys, CONTROL_COUNT, now);
}

static void record_repeat(struct key_state *keys, struct control_state *state, double interval)
{
    state->repeat_count = state->phase == PHASE_REPEATING ? state->repeat_count + 1 : 1;
    state->phase = PHASE_REPEATING;
    state->assumed_held_until = 0;
    if (is_repeat_interval(interval))
        keys->repeat_interval = keys->repeat_interval > 0
                                    ? keys->repeat_interval + (interval - keys->repeat_interval) / 4
                                    : interval;
    // Three regular repeats indicate auto-repeat, so `initial_delay` is the keyboard's repeat
    // delay.
    if (state->repeat_count == 3 && state->initial_delay > MIN_MEASURED_DELAY &&
        state->initial_delay < MAX_MEASURED_DELAY)
        keys->repeat_delay = state->initial_delay;
}

// Returns the number of consecutive repeat intervals, ending with `interval`, that identify
// auto-repeat. Quick taps have such intervals too, but differ from the keyboard's timing.
static int get_repeat_threshold(const struct key_state *keys, const struct control_state *state,
                                double interval)
{
    if (keys->repeat_interval > 0 && interval > 1.5 * keys->repeat_interval + 0.01)
        return 2 * COUNT_OF(tap_degrees);
    const bool follows_repeat_delay =
        keys->repeat_delay > 0
            ? fabs(state->initial_delay - keys->repeat_delay) <= 2 * REPEAT_DELAY_TOLERANCE
            : state->initial_delay < MAX_MEASURED_DELAY;
    return follows_repeat_delay || state->follows_repeats ? 1 : COUNT_OF(tap_degrees);
}

// Updates `state` for a typed event, `interval` after the previous one. Returns true for a tap,
// and false for an auto-repeat. Unless `detects_quick_taps`, any repeat interval is an auto-repeat.
static bool record_typed_event(struct key_state *keys, struct control_state *state, double interval,
                               bool detects_quick_taps)
{
    const bool was_repeating = state->phase == PHASE_REPEATING;
    const int threshold = detects_quick_taps ? get_repeat_threshold(keys, state, interval) : 1;
    state->short_interval_count = interval > MAX_REPEAT_INTERVAL
                                      ? 0
                                      : state->short_interval_count + is_repeat_interval(interval);
    if (was_repeating ? interval <= MAX_DELAYED_REPEAT_INTERVAL
                      : is_repeat_interval(interval) && state->short_interval_count >= threshold) {
        record_repeat(keys, state, interval);
        state->tap_count = 0;
        return false;
    }
    state->phase = !was_repeating && is_first_repeat_interval(keys, interval) ? PHASE_FIRST_REPEAT
                                                                              : PHASE_TAPPED;
    if (interval > MIN_MEASURED_DELAY) {
        state->initial_delay = was_repeating ? HUGE_VAL : interval;
        state->follows_repeats = was_repeating && interval < MAX_MEASURED_DELAY;
    }
    return true;
}

// Queues the rotation of a tap of the turn `control`, less `held_degrees`, and discards the pending
// rotation of taps in the opposite direction. `interval` is the time since the previous tap.
static void add_turn_tap(struct key_state *keys, enum control control, double interval,
                         double held_degrees)
{
    struct control_state *state = &keys->controls[control];
    const bool is_batched_repeat = state->follows_repeats && interval < MIN_REPEAT_INTERVAL;
    const double acceleration =
        is_batched_repeat
            ? 0
            : clamp_double((MIN_REPEAT_DELAY - interval) / (MIN_REPEAT_DELAY - QUICK_TAP_INTERVAL),
                           0, 1);
    state->tap_count = acceleration > 0 ? min_int(state->tap_count + 1, COUNT_OF(tap_degrees)) : 1;
    keys->controls[get_opposite_control(control)].tap_count = 0;
    const double degrees = tap_degrees[0] - held_degrees +
                           acceleration * (tap_degrees[state->tap_count - 1] - tap_degrees[0]);
    const double sign = control == TURN_RIGHT ? 1 : -1;
    keys->pending_tap_degrees =
        sign * fmin(fmax(0, sign * keys->pending_tap_degrees) + degrees, MAX_PENDING_DEGREES);
    keys->is_repeat_suspected = interval >= MIN_REPEAT_INTERVAL && interval < MIN_TAP_INTERVAL;
}

void key_state_handle_typed_key(struct key_state *keys, enum control control, double now)
{
    struct control_state *state = &keys->controls[control];
    const double interval = keys->latest_control == control && state->phase != PHASE_IDLE
                                ? now - state->last_event_time
                                : HUGE_VAL;
    const bool is_braking =
        control != FIRE && now < keys->controls[get_opposite_control(control)].assumed_held_until;
    if (control != FIRE)
        keys->controls[get_opposite_control(control)] = (struct control_state){.phase = PHASE_IDLE};
    extend_other_holds(keys, control, now);
    if (now < state->assumed_held_until) // pressed again during an assumed hold
        state->assumed_held_until = now + get_first_repeat_timeout(keys);

    if (record_typed_event(keys, state, interval, is_turn_control(control)) &&
        is_turn_control(control))
        add_turn_tap(keys, control, interval, 0);
    if (is_braking)
        state->phase = PHASE_CANCELLED_OPPOSITE;
    state->last_event_time = now;
    keys->latest_control = control;
}

// A walk key pressed just before release reporting was enabled has no press event. It may still be
// held when a new key interrupts its auto-repeat, so its hold is extended.
static void extend_typed_walk(struct key_state *keys, double now)
{
    for (enum control control = FORWARD; control <= BACKWARD; control++) {
        struct control_state *state = &keys->controls[control];
        if (state->phase == PHASE_TAPPED &&
            now < fmax(state->last_event_time + get_first_repeat_timeout(keys),
                       state->assumed_held_until))
            state->assumed_held_until = now + get_first_repeat_timeout(keys);
    }
}

// Returns the entry for `key`, or nullptr. A `key` of 0 finds an unused entry.
static struct pressed_key *find_pressed_key(struct key_state *keys, int key)
{
    for (struct pressed_key *pressed_key = keys->pressed_keys;
         pressed_key < keys->pressed_keys + MAX_PRESSED_KEYS; pressed_key++)
        if (pressed_key->key == key)
            return pressed_key;
    return nullptr;
}

void key_state_handle_press(struct key_state *keys, enum control control, int key, double now)
{
    extend_typed_walk(keys, now);
    struct pressed_key *pressed_key =
        find_pressed_key(keys, key) ? nullptr : find_pressed_key(keys, 0);
    if (!pressed_key)
        return;
    *pressed_key = (struct pressed_key){key, control};
    struct control_state *state = &keys->controls[control];
    if (state->phase == PHASE_DOWN)
        return;
    if (is_turn_control(control)) // the time until the release provides the unaccelerated part
        add_turn_tap(keys, control, now - state->last_event_time, tap_degrees[0]);
    *state = (struct control_state){.phase = PHASE_DOWN,
                                    .last_event_time = now,
                                    .tap_count = state->tap_count,
                                    .has_pending_press = true};
}

void key_state_handle_release(struct key_state *keys, int key, enum control bound_control)
{
    struct pressed_key *released_key = find_pressed_key(keys, key);
    const enum control control = released_key ? released_key->control : bound_control;
    if (released_key)
        released_key->key = 0;
    if (control == CONTROL_COUNT)
        return;
    for (int i = 0; i < MAX_PRESSED_KEYS; i++)
        if (keys->pressed_keys[i].key && keys->pressed_keys[i].control == control)
            return;
    struct control_state *state = &keys->controls[control];
    state->assumed_held_until = 0;
    if (state->phase == PHASE_DOWN)
        state->phase = PHASE_IDLE;
    else if (state->phase == PHASE_TAPPED)
        state->phase = PHASE_RELEASED;
}

void key_state_add_fast_turn(struct key_state *keys, double degrees)
{
    keys->pending_fast_degrees += degrees;
}

void key_state_handle_step_turn(struct key_state *keys, enum control direction, bool is_typed,
                                double now)
{
    struct control_state *state = &keys->step_turns[direction == TURN_RIGHT];
    const double interval = state->phase == PHASE_IDLE ? HUGE_VAL : now - state->last_event_time;
    state->last_event_time = now;
    if (is_typed && !record_typed_event(keys, state, interval, true))
        return;
    const double degrees = keys->pending_fast_degrees +
                           (direction == TURN_RIGHT ? STEP_TURN_DEGREES : -STEP_TURN_DEGREES);
    if (fabs(degrees) <= MAX_PENDING_DEGREES)
        keys->pending_fast_degrees = degrees;
}

void key_state_release_pressed_keys(struct key_state *keys)
{
    for (int i = 0; i < MAX_PRESSED_KEYS; i++)
        if (keys->pressed_keys[i].key)
            key_state_handle_release(keys, keys->pressed_keys[i].key, CONTROL_COUNT);
}

void key_state_release_all(struct key_state *keys)
{
    *keys = (struct key_state){.repeat_delay = keys->repeat_delay,
                               .repeat_interval = keys->repeat_interval,
                               .turn_boost_percent = keys->turn_boost_percent};
}

bool key_state_has_pressed_key(const struct key_state *keys)
{
    for (enum control control = 0; control < CONTROL_COUNT; control++)
        if (keys->controls[control].phase == PHASE_DOWN)
            return true;
    return false;
}

enum control key_state_get_inferred_walk(const struct key_state *keys, double now)
{
    return now < keys->controls[FORWARD].assumed_held_until    ? FORWARD
           : now < keys->controls[BACKWARD].assumed_held_until ? BACKWARD
                                                               : CONTROL_COUNT;
}

bool key_state_is_fire_inferred(const struct key_state *keys, double now)
{
    return now < keys->controls[FIRE].assumed_held_until;
}

// Returns 1 while the control is held, decreasing to 0 after its auto-repeat times out. Taps give
// 0.
static double get_hold_factor(const struct key_state *keys, const struct control_state *state,
                              double now)
{
    if (state->phase == PHASE_DOWN || state->has_pending_press || now < state->assumed_held_until)
        return 1;
    if (state->phase != PHASE_REPEATING)
        return 0;
    return clamp_double(1 - (now - state->last_event_time - get_next_repeat_timeout(keys)) /
                                RELEASE_RAMP_SECONDS,
                        0, 1);
}

// Returns the speed of a walk or strafe `control`, as a fraction of full speed.
static double get_move_speed(const struct key_state *keys, enum control control, double now)
{
    const struct control_state *state = &keys->controls[control];
    const double elapsed_seconds = now - state->last_event_time;
    const double full_speed_seconds =
        is_strafe_control(control) ? STRAFE_TAP_SECONDS : WALK_TAP_SECONDS;
    const bool is_tap_active =
        state->phase == PHASE_RELEASED
            ? elapsed_seconds < full_speed_seconds
            : (state->phase == PHASE_TAPPED || state->phase == PHASE_FIRST_REPEAT) &&
                  elapsed_seconds < get_first_repeat_timeout(keys);
    const double tap_speed = elapsed_seconds < full_speed_seconds
                                 ? 1
                                 : SLOW_PHASE_SECONDS / get_first_repeat_timeout(keys);
    return fmax(get_hold_factor(keys, state, now), is_tap_active ? tap_speed : 0);
}

static double get_turn_speed(const struct key_state *keys, enum control control, double now)
{
    const struct control_state *state = &keys->controls[control];
    const double ramp_factor =
        state->phase == PHASE_REPEATING
            ? 1
            : clamp_double(0.4 + 0.6 * (now - state->last_event_time) / TURN_RAMP_SECONDS, 0.4, 1);
    return ramp_factor * get_hold_factor(keys, state, now);
}

// Clamps `*pending_degrees` to +/-`max_degrees`, subtracts the result from it, and returns the
// result.
static double consume_pending_turn(double *pending_degrees, double max_degrees)
{
    const double consumed_degrees = clamp_double(*pending_degrees, -max_degrees, max_degrees);
    *pending_degrees -= consumed_degrees;
    return consumed_degrees;
}

// Returns the rotation for one tick: the held turn times `speed_factor`, plus part of the pending
// turns.
static double consume_turn_degrees(struct key_state *keys, double now, double speed_factor)
{
    const double held_speed =
        get_turn_speed(keys, TURN_RIGHT, now) - get_turn_speed(keys, TURN_LEFT, now);
    if (fabs(held_speed) >= 1)
        keys->pending_tap_degrees = 0;
    const double max_tap_degrees =
        clamp_double(fabs(keys->pending_tap_degrees) / 4, 0.12,
                     keys->is_repeat_suspected ? HELD_DEGREES_PER_TICK : MAX_TAP_DEGREES_PER_TICK);
    const double degrees = held_speed * speed_factor * HELD_DEGREES_PER_TICK +
                           consume_pending_turn(&keys->pending_fast_degrees, FAST_DEGREES_PER_TICK);
    // Taps use the remainder of MAX_TURN_PER_TICK, so that encode_turn() discards no rotation.
    const double available_degrees =
        (double)MAX_TURN_PER_TICK / TURN_UNITS_PER_DEGREE - fabs(degrees);
    return degrees + consume_pending_turn(&keys->pending_tap_degrees,
                                          fmin(max_tap_degrees, available_degrees));
}

void key_state_fill_command(struct key_state *keys, double now, struct command *command)
{
    const struct control_state *fire_state = &keys->controls[FIRE];
    command->forward =
        encode_speed(get_move_speed(keys, FORWARD, now) - get_move_speed(keys, BACKWARD, now));
    command->strafe = encode_speed(get_move_speed(keys, STRAFE_RIGHT, now) -
                                   get_move_speed(keys, STRAFE_LEFT, now));
    command->turn =
        encode_turn(consume_turn_degrees(keys, now, 1 + keys->turn_boost_percent / 100.0));
    command->should_fire =
        fire_state->phase == PHASE_DOWN || fire_state->has_pending_press ||
        (fire_state->phase != PHASE_IDLE && now - fire_state->last_event_time < FIRE_HOLD_SECONDS);
    for (enum control control = 0; control < CONTROL_COUNT; control++)
        keys->controls[control].has_pending_press = false;
}
