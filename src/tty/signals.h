// Signal handling. Handlers write the signal number to a self-pipe that poll() can monitor.
#pragma once

#include <sys/types.h>

#include "tty/terminal_state.h"

// Returns the read descriptor of the self-pipe, or -1 with errno set. A fatal signal or exit()
// restores the terminal from `state`, which must stay valid until unregister_terminal_state().
[[nodiscard]] int install_signal_handlers(struct terminal_state *state);

// Stops the handlers from restoring the terminal.
void unregister_terminal_state(void);

// Adds SIGCHLD to the signals that the self-pipe reports.
void install_child_signal_handler(void);

// Makes the handlers kill `process_id` before they restore the terminal, which it shares. Pass 0
// once it has been reaped.
void register_child_process(pid_t process_id);

// Starts a timer that ends the process after 2.5 seconds. SIGHUP, SIGINT and SIGTERM also start it,
// and later calls have no effect.
void begin_shutdown(void);
bool is_shutting_down(void);
bool has_received_hangup(void);

// Returns the next signal number from `pipe_descriptor`, or 0 if none is pending.
int read_next_signal(int pipe_descriptor);

// Sends SIGTSTP to the process group, as Ctrl-Z does, and returns after SIGCONT.
void suspend_process(void);
