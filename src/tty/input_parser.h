// A state machine that parses terminal input into events. It does no I/O and reads no clock.
#pragma once

#include "base/span.h"
#include "tty/input_event.h"

enum input_parser_state {
    PARSER_GROUND,
    PARSER_ESCAPE,
    PARSER_ESCAPE_TIMED_OUT, // ESC was reported as a key, but may still start a delayed sequence
    PARSER_SEQUENCE,         // after CSI (ESC [) or SS3 (ESC O)
    PARSER_CONTROL_STRING,   // inside an OSC, DCS, APC or PM control string
    PARSER_SKIP,
    PARSER_UTF8, // inside a multibyte UTF-8 character
};

// A zero-initialized parser is ready for use.
struct input_parser {
    struct span remaining_input;
    double now;
    enum input_parser_state state;
    double state_start_time;
    char introducer; // the byte after ESC
    char sequence[48];
    int length;                 // bytes in `sequence`; in PARSER_SKIP, bytes still to skip
    double paste_end_time;      // typed keys before this time belong to a paste
    bool is_in_bracketed_paste; // between CSI 200 ~ and CSI 201 ~
    bool reports_releases, reports_base_layout_keys; // from the last reply to CSI ? u
    bool maps_keypad_to_arrows;
    bool is_text_mode; // reports pasted text as keys, and does not translate digits to arrows
};

// Sets the input to `bytes`, received at `now`, in seconds. The caller keeps `bytes` valid until
// input_parser_read_event() returns false.
void input_parser_feed(struct input_parser *parser, struct span bytes, double now);

// Stores the next event in `*event`. Returns false if the input is exhausted.
bool input_parser_read_event(struct input_parser *parser, struct input_event *event);

// Returns the time at which a pending ESC becomes the Esc key, or HUGE_VAL if there is none. Call
// input_parser_feed() at that time, with an empty span if there is no input.
double input_parser_get_deadline(const struct input_parser *parser);
