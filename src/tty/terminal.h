// The main loop's interface to the terminal: reads input events and sends frames with flow control.
#pragma once

#include "tty/curses_output.h"
#include "tty/frame_pacer.h"
#include "tty/input_parser.h"
#include "tty/terminal_state.h"

// The maximum canvas size, in cells. The remainder of a larger window is unused.
constexpr int MAX_COLUMNS = 1000;
constexpr int MAX_ROWS = 500;

struct terminal_config {
    int max_columns, max_rows;
    int max_kbit_per_second, max_fps; // 0 to adapt to the measured link
    bool allows_suspend;
    bool is_stdin_consumed;     // standard input supplied a map, so keys are read from stdout
    bool disables_key_releases; // never enables the kitty keyboard protocol
};

// Output statistics. The rates and `rtt` are updated once per second.
struct link_statistics {
    double window_start_time;
    int frame_count, byte_count; // since `window_start_time`
    double fps, kbit_per_second;
    double rtt; // in seconds; 0 if the terminal does not reply
};

struct terminal {
    struct terminal_config config;
    int columns, rows;
    enum colour_depth colour_depth; // the highest detected depth
    double frame_due_time;          // scheduled end of the last terminal_wait()
    struct screen *screen;
    struct output_buffer output;
    struct terminal_state state;
    struct input_parser parser;
    struct frame_pacer pacer;
    struct link_statistics statistics;
    int signal_pipe;
    int error_number; // errno of a failed screen_write_frame(), or 0
    bool has_pending_signals, is_hung_up;
    bool can_report_releases; // the kitty keyboard protocol is supported and not disabled
    char input_buffer[4096];
};

// Puts the terminal in raw mode on the alternate screen; terminal_close() restores it. Prints a
// diagnostic and returns false if there is no usable terminal.
[[nodiscard]] bool terminal_open(struct terminal *terminal, struct terminal_config config);
void terminal_close(struct terminal *terminal);

// Restores the terminal, stops the process with SIGTSTP, and reinitializes the terminal on SIGCONT.
void terminal_suspend(struct terminal *terminal);

// Blocks until input or a signal arrives, `extra_descriptor` (-1 for none) is readable, pending
// output can be written, or the monotonic time reaches `deadline`.
void terminal_wait(struct terminal *terminal, int extra_descriptor, double deadline);

// Stores the next event from the last terminal_wait() in `*event`. Returns false if there is none.
bool terminal_read_event(struct terminal *terminal, struct input_event *event);

// Returns the earliest time to send a frame, or HUGE_VAL while output or a required reply is
// pending. It may send a probe, so call it only when there is a frame to send.
double terminal_get_ready_time(struct terminal *terminal, double now);
void terminal_send_frame(struct terminal *terminal, const struct canvas *canvas);

// Returns the seconds by which a reply is late; see pacer_get_reply_delay().
double terminal_get_reply_delay(const struct terminal *terminal, double now);

// Enables or disables key release events (the kitty keyboard protocol). If the connection drops
// while they are enabled, they corrupt input to the local shell, so enable them only while they are
// used.
void terminal_set_release_reporting(struct terminal *terminal, bool is_enabled);

// Enables or disables mouse and focus events. After a dropped connection the local shell receives
// them, so enable them only while they are used.
void terminal_set_reporting(struct terminal *terminal, struct event_reporting reporting);

void terminal_send_bell(struct terminal *terminal);
