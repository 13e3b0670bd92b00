// Parses another program's terminal output, and records the modes that it sets.
#pragma once

#include "base/span.h"

constexpr int MAX_TRACKED_PARAMETERS = 16;

// Optional input events: mouse tracking (modes 1002, 1003 and 1006) and focus changes (mode 1004).
struct event_reporting {
    bool reports_mouse, reports_focus;
};

enum screen_buffer { SCREEN_MAIN, SCREEN_ALTERNATE, SCREEN_BUFFER_COUNT };

// A zero-initialized tracker describes a terminal in its default state.
struct mode_tracker {
    bool is_ansi; // the output contained a control sequence (CSI)
    bool is_cursor_hidden;
    enum screen_buffer screen;
    struct event_reporting reporting;
    int keyboard_stack_depths[SCREEN_BUFFER_COUNT]; // pushed sets of kitty keyboard flags

    enum : unsigned char { TRACKER_GROUND, TRACKER_ESCAPE, TRACKER_CSI } parser_state;
    char private_marker; // one of "<=>?", or 0
    int parameters[MAX_TRACKED_PARAMETERS];
    int parameter_index;
};

// Parses `output`. A sequence may span several calls.
void mode_tracker_feed(struct mode_tracker *tracker, struct span output);

// The hidden cursor identifies a full-screen program on a terminal with no alternate screen.
static inline bool mode_tracker_is_full_screen(const struct mode_tracker *tracker)
{
    return tracker->screen == SCREEN_ALTERNATE || tracker->is_cursor_hidden;
}
