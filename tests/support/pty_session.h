// Runs a process on a pty, and passes its output over a simulated link to libvterm.
#pragma once

#include <sys/types.h>
#include <termios.h>
#include <vterm.h>

#include "tty/output_buffer.h"

struct terminal_model {
    int columns, rows;                  // 80x24 if 0
    const char *term;                   // xterm-256color if nullptr
    double bandwidth_kbit, rtt_seconds; // in kbit/s (0 for unlimited) and in seconds
    bool is_unresponsive;               // answers no query
    bool discards_output; // skips libvterm to save CPU, but still answers status queries
    bool has_kitty_keyboard;
};

struct packet {
    struct packet *next;
    double write_time, delivery_time;
    size_t size;
    char bytes[];
};

struct packet_queue {
    struct packet *first, *last;
};

struct pty_session {
    struct terminal_model model;
    pid_t pid;
    int master_fd, slave_fd;
    int exit_status;       // 128 + N after signal N; -1 while the process runs
    bool is_stalled;       // if true, the pty is not read
    int kitty_stack_depth; // the number of pushed kitty keyboard flag sets
    struct termios initial_termios;
    VTerm *vterm;
    struct packet_queue output_queue, input_queue;
    double link_idle_time;
    struct output_buffer received_bytes; // every byte that has reached the terminal
    size_t displayed_size;               // the number of those bytes passed to libvterm
    char *screen_text;

    // The time that each output packet spent queued for the link, in seconds.
    double *queue_delays;
    int queue_delay_count;
};

// Runs `command` in the shell. Prefix it with "exec" to make `pid` the ID of the program itself.
// The caller releases the result with pty_free(), which kills the process if it is still running.
[[nodiscard]] struct pty_session *pty_start(const char *command, struct terminal_model model);
void pty_free(struct pty_session *session);

// Waits at most `seconds` for I/O, delivers the packets that are due, and updates `exit_status`.
void pty_step(struct pty_session *session, double seconds);

// Calls pty_step() repeatedly for `seconds`.
void pty_run(struct pty_session *session, double seconds);

void pty_send(struct pty_session *session, const char *keys);
void pty_send_after(struct pty_session *session, double seconds, const char *keys);
void pty_resize(struct pty_session *session, int columns, int rows);
void pty_disconnect(struct pty_session *session);

// Returns the screen with one line for each row. `session` owns the text until the next call.
const char *pty_get_screen_text(struct pty_session *session);

// Counts the occurrences of `bytes` in `session->received`, from `start_offset`.
int pty_count_received(const struct pty_session *session, size_t start_offset, const char *bytes);

// These return false if the condition is still unmet after a timeout of 20 seconds.
bool pty_wait_for_text(struct pty_session *session, const char *text);
bool pty_wait_for_no_text(struct pty_session *session, const char *text);
bool pty_wait_for_bytes(struct pty_session *session, const char *bytes, int expected_count);
bool pty_wait_for_kitty_flags(struct pty_session *session, bool is_enabled);
bool pty_wait_for_mode(struct pty_session *session, int private_mode, bool is_enabled);
int pty_wait_for_exit(struct pty_session *session); // returns `exit_status`; -1 on timeout

// Returns true if termios equals `initial_termios`, O_NONBLOCK is clear and no input is left
// unread. Otherwise prints the cause.
bool pty_is_restored(struct pty_session *session);
