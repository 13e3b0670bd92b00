// Converts key and mouse events to one `struct command` for each tick.
#pragma once

#include "cli/bindings.h"

struct player_input {
    struct key_state keys;
    struct command pending_command; // one-shot actions since the last tick
    int pointer_column;             // -1 if it is unknown
    double last_pointer_time, last_input_time;
};

// Releases all held keys, and discards the pending actions and the pointer position.
void player_input_reset(struct player_input *player_input);

// Handles a key press or repeat. Returns false for the press of a key that does not control the
// player, which the caller then handles.
bool player_input_handle_key(struct player_input *player_input, const struct input_event *input,
                             enum action action, double now);
void player_input_handle_release(struct player_input *player_input, const struct input_event *input,
                                 enum action action);
void player_input_handle_mouse(struct player_input *player_input, const struct input_event *input,
                               int column_count, double now);

// Call it while mouse reporting is off, since motion and button releases are then lost.
void player_input_reset_mouse(struct player_input *player_input);

// Returns the command for the tick at `tick_time`, and consumes the pending actions.
struct command player_input_build_command(struct player_input *player_input, int column_count,
                                          double tick_time);

// Returns the time since the last key or mouse event, or 0 while a key is known to be down.
double player_input_get_idle_seconds(const struct player_input *player_input, double now);
