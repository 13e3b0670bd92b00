// Sets and restores the terminal's termios attributes and DEC private modes.
#pragma once

#include <termios.h>

#include "tty/mode_tracker.h"
#include "tty/output_buffer.h"

struct terminal_state {
    struct termios original_termios, raw_termios;
    int output_flags; // original F_GETFL flags; a signal can arrive while O_NONBLOCK is set
    struct output_buffer restore_sequence; // resets every mode that this module or curses sets
    bool needs_mode_restore, needs_termios_restore;
    bool has_keyboard_flags;
    struct event_reporting reporting;
    bool is_ansi;
    double reply_deadline; // limit on waiting for the first reply; HUGE_VAL once it arrives
    struct mode_tracker child_modes; // set by a child process whose output this process relays
};

// Builds the restore sequence, which ends in a copy of `curses_exit_sequence`, the output of
// endwin().
void terminal_state_init(struct terminal_state *state, bool is_ansi,
                         const struct output_buffer *curses_exit_sequence);
void terminal_state_free(struct terminal_state *state);

// Saves the termios attributes and the file status flags for terminal_state_restore(). If
// `allows_suspend` is false, raw mode disables VSUSP (Ctrl-Z) and VQUIT.
void terminal_state_save(struct terminal_state *state, bool allows_suspend);

// Disables echo and line editing. Precondition: terminal_state_save() has been called.
void terminal_state_enter_raw_mode(const struct terminal_state *state);

// Saves the termios attributes, enables raw mode, and appends the mode changes to `output_buffer`.
void terminal_state_enter(struct terminal_state *state, struct output_buffer *output_buffer,
                          bool allows_suspend);

// Applies raw mode and the private modes again, because a shell may reset them before SIGCONT.
void terminal_state_apply_modes(const struct terminal_state *state,
                                struct output_buffer *output_buffer);
void terminal_state_set_reporting(struct terminal_state *state, struct output_buffer *output_buffer,
                                  struct event_reporting reporting);

// Pushes the kitty keyboard flags (CSI > 15 u) if `reports_releases`, else pops them (CSI < u).
void terminal_state_set_keyboard_flags(struct terminal_state *state,
                                       struct output_buffer *output_buffer, bool reports_releases);

// Sets the modes of the game that `child_modes` recorded before terminal_state_restore().
void terminal_state_resume_child(struct terminal_state *state, struct mode_tracker child_modes);

// Restores the terminal, including `state->child_modes`. Waits up to `timeout` seconds for pending
// replies, so that the shell does not receive them. Async-signal-safe and reentrant.
void terminal_state_restore(struct terminal_state *state, double timeout);
