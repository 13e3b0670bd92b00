// Tracks which movement and fire controls are held. Without the kitty keyboard protocol a terminal
// sends only key presses and auto-repeats, so the state is inferred from their timing. The module
// does no I/O and reads no clock; times are in seconds.
#pragma once

#include "game/command.h"
#include "tty/input_event.h"

// Opposite controls differ only in bit 0, and the two walk controls come first.
enum control {
    FORWARD,
    BACKWARD,
    TURN_LEFT,
    TURN_RIGHT,
    STRAFE_LEFT,
    STRAFE_RIGHT,
    FIRE,
    CONTROL_COUNT
};

enum control_phase {
    PHASE_IDLE,
    PHASE_TAPPED,             // typed once; an auto-repeat may follow
    PHASE_RELEASED,           // typed once, and then a release event arrived
    PHASE_CANCELLED_OPPOSITE, // typed once, which only cancelled the opposite control
    PHASE_FIRST_REPEAT,       // typed again after approximately the repeat delay
    PHASE_REPEATING,
    PHASE_DOWN, // between a press event and its release event
};

struct control_state {
    enum control_phase phase;
    double last_event_time;
    double initial_delay;      // interval before the current series of repeats
    int repeat_count;          // in the current series
    int short_interval_count;  // consecutive intervals in the range of auto-repeat
    int tap_count;             // in the current series of quick taps of a turn control
    double assumed_held_until; // set when another key interrupts the auto-repeat
    bool follows_repeats;   // the series follows a gap in auto-repeat, which may be a network stall
    bool has_pending_press; // pressed since the last tick
};

// A key between its press event and its release event.
struct pressed_key {
    int key; // any unique key code; 0 for an unused entry
    enum control control;
};

constexpr int MAX_PRESSED_KEYS = 10;

// A zero-initialized state is ready for use.
struct key_state {
    struct control_state controls[CONTROL_COUNT];
    struct control_state step_turns[2]; // the left and the right 45-degree key
    struct pressed_key pressed_keys[MAX_PRESSED_KEYS];
    enum control latest_control;
    double repeat_delay, repeat_interval; // auto-repeat timing; 0 until measured
    double pending_tap_degrees;           // remaining rotation from taps
    bool is_repeat_suspected;    // limits `pending_tap_degrees` to the speed of a held turn
    double pending_fast_degrees; // remaining rotation from key_state_add_fast_turn()
    int turn_boost_percent;      // added to the speed of a held turn; 0 to 100
};

// Handles a KEY_EVENT_TYPED event, a press or auto-repeat, for a key bound to `control`.
void key_state_handle_typed_key(struct key_state *keys, enum control control, double now);

// Handles a press event. `control` stays held until all of its keys are released.
void key_state_handle_press(struct key_state *keys, enum control control, int key, double now);

// Releases the control that `key` pressed. Shift can change a binding while the key is down, so
// `bound_control` (CONTROL_COUNT for none) applies only if no press was recorded for `key`.
void key_state_handle_release(struct key_state *keys, int key, enum control bound_control);

// Handles a typed key that is bound to no control; it also interrupts the auto-repeat of a held
// key.
void key_state_handle_other_key(struct key_state *keys, double now);

// Queues a rotation of `degrees`, to be applied at the maximum turn rate.
void key_state_add_fast_turn(struct key_state *keys, double degrees);

// Queues a rotation of 45 degrees in `direction`, which is TURN_LEFT or TURN_RIGHT. If `is_typed`,
// the event may be an auto-repeat, and is ignored if its timing identifies it as one.
void key_state_handle_step_turn(struct key_state *keys, enum control direction, bool is_typed,
                                double now);

// Releases the keys in `pressed_keys`. Inferred holds are unchanged.
void key_state_release_pressed_keys(struct key_state *keys);

// Resets all controls, but keeps the measured auto-repeat timing and `turn_boost_percent`.
void key_state_release_all(struct key_state *keys);

// Returns true if any control is in PHASE_DOWN.
bool key_state_has_pressed_key(const struct key_state *keys);

// Returns FORWARD or BACK if that control is only assumed to be held at `now`, else CONTROL_COUNT.
enum control key_state_get_inferred_walk(const struct key_state *keys, double now);

// Returns true if FIRE was held when another key interrupted its auto-repeat. It may have been
// released since, so the caller should fire only while an opponent is targeted.
bool key_state_is_fire_inferred(const struct key_state *keys, double now);

// Sets `forward`, `strafe`, `turn` and `fire` in `command` for the tick at `now`.
void key_state_fill_command(struct key_state *keys, double now, struct command *command);
