// Runs ssh(1) as a child process. It reads the terminal itself, but its output passes through this
// process, which therefore knows the modes to reset and the messages to classify.
#pragma once

#include "cli/connect/ssh_failure.h"
#include "tty/terminal_state.h"

struct ssh_result {
    int exit_status; // as in a shell: 128 + N after signal N, and 126 or 127 if ssh did not start
    enum ssh_failure failure;
    double session_seconds; // the time since the first remote output, or 0 if there was none
};

// Runs `arguments`, which end in nullptr, until ssh exits or this process receives a termination
// signal, and then restores the terminal. `signal_pipe` is the result of
// install_signal_handlers(`terminal`), and must report SIGCHLD.
[[nodiscard]] struct ssh_result run_ssh_session(const char *const *arguments,
                                                struct terminal_state *terminal, int signal_pipe);

// Runs `arguments` without the terminal, and returns true if the exit status is 0. Standard output
// goes to `output_file`, which may be nullptr.
[[nodiscard]] bool run_ssh_query(const char *const *arguments, FILE *output_file);
