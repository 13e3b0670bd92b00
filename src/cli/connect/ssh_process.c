#include "cli/connect/ssh_process.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/diagnostics.h"
#include "tty/signals.h"

#ifndef __GLIBC__
extern char **environ;
#endif

constexpr int OUTPUT_READ_SIZE = 1 << 16; // the capacity of a pipe
constexpr int MESSAGE_LOG_SIZE = 1 << 14;
constexpr int MAX_DRAIN_READS = 64; // a ControlPersist master or a proxy can keep writing
constexpr int STATUS_NOT_EXECUTABLE = 126;
constexpr int STATUS_NOT_FOUND = 127;
constexpr int STATUS_SIGNAL_BASE = 128;

// Their sum is less than the timeout of begin_shutdown().
constexpr double TERMINATION_TIMEOUT_SECONDS = 0.5;
constexpr double REPLY_TIMEOUT_SECONDS = 1.5;

// The most recent bytes of standard error.
struct message_log {
    char bytes[MESSAGE_LOG_SIZE];
    size_t size;
};

struct ssh_process {
    pid_t process_id;
    int output_pipe, error_pipe; // read descriptors; -1 after end of file
    int signal_pipe;
    struct terminal_state *terminal;
    double first_output_time; // 0 before any output
    double kill_time;         // when SIGKILL is due; HUGE_VAL until ssh is asked to terminate
    struct message_log messages;
    struct message_log
        hidden_messages; // printed over the game, so restoring the screen erases them
};

// Starts `arguments` with `descriptors` as its standard streams. Returns 0 or an errno value.
static int spawn_process(pid_t *process_id, const char *const *arguments, const int descriptors[3])
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i <= STDERR_FILENO; i++)
        if (descriptors[i] != i)
            posix_spawn_file_actions_adddup2(&actions, descriptors[i], i);
    sigset_t ignored_signals; // a child would inherit SIG_IGN
    sigemptyset(&ignored_signals);
    sigaddset(&ignored_signals, SIGPIPE);
    sigaddset(&ignored_signals, SIGXFSZ);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &ignored_signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    char *const *argument_vector; // posix_spawnp() does not write to the strings
    memcpy(&argument_vector, &arguments, sizeof argument_vector);
    const int error_number =
        posix_spawnp(process_id, arguments[0], &actions, &attributes, argument_vector, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (!error_number)
        register_child_process(*process_id);
    return error_number;
}

bool run_ssh_query(const char *const *arguments, FILE *output_file)
{
    const int null_device = open("/dev/null", O_RDWR | O_CLOEXEC);
    if (null_device < 0)
        return false;
    pid_t process_id = 0;
    int status = -1;
    const int descriptors[] = {null_device, output_file ? fileno(output_file) : null_device,
                               null_device};
    if (spawn_process(&process_id, arguments, descriptors) == 0)
        while (waitpid(process_id, &status, 0) < 0 && errno == EINTR)
            kill(process_id, SIGKILL); // only a termination signal interrupts waitpid()
    register_child_process(0);
    close(null_device);
    return status == 0;
}

static void close_descriptor(int *descriptor)
{
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

[[nodiscard]] static bool open_pipe(int *read_descriptor, int *write_descriptor)
{
    int descriptors[2];
    if (pipe(descriptors) != 0)
        return false;
    fcntl(descriptors[0], F_SETFL, O_NONBLOCK);
    fcntl(descriptors[0], F_SETFD, FD_CLOEXEC);
    fcntl(descriptors[1], F_SETFD, FD_CLOEXEC);
    *read_descriptor = descriptors[0];
    *write_descriptor = descriptors[1];
    return true;
}

// Returns 0 or an errno value.
static int start_ssh(struct ssh_process *ssh, const char *const *arguments)
{
    int descriptors[] = {STDIN_FILENO, -1, -1};
    const int error_number = open_pipe(&ssh->output_pipe, &descriptors[STDOUT_FILENO]) &&
                                     open_pipe(&ssh->error_pipe, &descriptors[STDERR_FILENO])
                                 ? spawn_process(&ssh->process_id, arguments, descriptors)
                                 : errno;
    close_descriptor(&descriptors[STDOUT_FILENO]);
    close_descriptor(&descriptors[STDERR_FILENO]);
    return error_number;
}

// Returns the number of bytes read, which may be 0. Closes `*descriptor` at end of file.
static size_t read_pipe(int *descriptor, char *bytes, size_t capacity)
{
    const ssize_t size = *descriptor < 0 ? 0 : read(*descriptor, bytes, capacity);
    if (size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR))
        close_descriptor(descriptor);
    return size > 0 ? (size_t)size : 0;
}

// Returns the number of bytes written, which is less than `size` after an error or during shutdown.
static size_t write_bytes(int descriptor, const char *bytes, size_t size)
{
    size_t offset = 0;
    while (offset < size && !is_shutting_down()) {
        const ssize_t written_size = write(descriptor, bytes + offset, size - offset);
        if (written_size >= 0)
            offset += (size_t)written_size;
        else if (errno == EAGAIN) // ssh can set O_NONBLOCK on the terminal
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            break;
    }
    return offset;
}

// `size` must not exceed MESSAGE_LOG_SIZE.
static void append_messages(struct message_log *log, const char *bytes, size_t size)
{
    const size_t max_retained_size = sizeof log->bytes - size;
    if (log->size > max_retained_size) {
        memmove(log->bytes, log->bytes + log->size - max_retained_size, max_retained_size);
        log->size = max_retained_size;
    }
    memcpy(log->bytes + log->size, bytes, size);
    log->size += size;
}

static void request_termination(struct ssh_process *ssh, int signal_number)
{
    if (!ssh->process_id || ssh->kill_time < HUGE_VAL)
        return;
    kill(ssh->process_id, signal_number);
    ssh->kill_time = get_monotonic_time() + TERMINATION_TIMEOUT_SECONDS;
}

// Copies one read from each pipe to the terminal. Returns false if both were empty.
static bool relay_output(struct ssh_process *ssh)
{
    // Standard error is read first and handled last, so a message follows all earlier output.
    char messages[MESSAGE_LOG_SIZE];
    char output[OUTPUT_READ_SIZE];
    const size_t message_size = read_pipe(&ssh->error_pipe, messages, sizeof messages);
    const size_t output_size = read_pipe(&ssh->output_pipe, output, sizeof output);
    if (output_size > 0 && ssh->first_output_time == 0) {
        ssh->first_output_time = get_monotonic_time();
        ssh->messages.size = 0;
    }
    const size_t written_size = write_bytes(STDOUT_FILENO, output, output_size);
    mode_tracker_feed(&ssh->terminal->child_modes, (struct span){output, output + written_size});
    if (written_size < output_size && !is_shutting_down())
        request_termination(ssh, SIGHUP);

    append_messages(&ssh->messages, messages, message_size);
    const bool is_written = write_bytes(STDERR_FILENO, messages, message_size) == message_size;
    if (!is_written ||
        (message_size > 0 && mode_tracker_is_full_screen(&ssh->terminal->child_modes) &&
         isatty(STDERR_FILENO)))
        append_messages(&ssh->hidden_messages, messages, message_size);
    return output_size > 0 || message_size > 0;
}

// The shell regains the terminal only when this process stops too.
static void suspend_with_ssh(struct ssh_process *ssh)
{
    struct terminal_state *terminal = ssh->terminal;
    relay_output(ssh);
    const struct mode_tracker child_modes = terminal->child_modes;
    // After "~^Z" or at a prompt, ssh restores termios itself, and sets it again on SIGCONT.
    struct termios ssh_termios = {};
    const bool needs_termios = tcgetattr(STDIN_FILENO, &ssh_termios) == 0 &&
                               ssh_termios.c_lflag != terminal->original_termios.c_lflag;
    terminal_state_restore(terminal, REPLY_TIMEOUT_SECONDS);
    suspend_process();
    if (!is_shutting_down()) {
        tcdrain(STDIN_FILENO); // after `bg`, this stops the process again
        terminal->needs_termios_restore = true;
        if (needs_termios)
            tcsetattr(STDIN_FILENO, TCSANOW, &ssh_termios);
        terminal_state_resume_child(terminal, child_modes);
    }
    kill(ssh->process_id, SIGCONT);
}

// Handles the pending signals. Returns the exit status of ssh, or -1 if it is still running.
static int handle_signals(struct ssh_process *ssh)
{
    for (int signal_number; (signal_number = read_next_signal(ssh->signal_pipe));) {
        if (signal_number == SIGTSTP)
            kill(ssh->process_id, SIGTSTP);
        else if (signal_number == SIGHUP || signal_number == SIGINT || signal_number == SIGTERM)
            request_termination(ssh, signal_number);
    }
    int status = 0;
    if (waitpid(ssh->process_id, &status, WNOHANG | WUNTRACED) <= 0)
        return -1;
    if (!WIFSTOPPED(status))
        return WIFEXITED(status) ? WEXITSTATUS(status) : STATUS_SIGNAL_BASE + WTERMSIG(status);
    if (!is_shutting_down())
        suspend_with_ssh(ssh);
    return -1;
}

// Returns the exit status. End of file is no sign of exit: the children of ssh inherit the pipes.
static int relay_until_exit(struct ssh_process *ssh)
{
    int exit_status = -1;
    while (exit_status < 0) {
        struct pollfd poll_descriptors[] = {{.fd = ssh->signal_pipe, .events = POLLIN},
                                            {.fd = ssh->output_pipe, .events = POLLIN},
                                            {.fd = ssh->error_pipe, .events = POLLIN}};
        poll(poll_descriptors, COUNT_OF(poll_descriptors), get_poll_timeout(ssh->kill_time));
        if (get_monotonic_time() >= ssh->kill_time)
            kill(ssh->process_id, SIGKILL);
        if (poll_descriptors[0].revents)
            exit_status = handle_signals(ssh);
        else
            relay_output(ssh);
    }
    ssh->process_id = 0;
    register_child_process(0);
    return exit_status;
}

// Relays the remaining output, and restores the terminal.
static void finish_session(struct ssh_process *ssh)
{
    struct terminal_state *terminal = ssh->terminal;
    if (terminal->needs_termios_restore) { // the remaining output can contain queries
        struct termios attributes = terminal->original_termios;
        attributes.c_lflag &= ~(tcflag_t)ECHO;
        tcsetattr(STDIN_FILENO, TCSANOW, &attributes);
    }
    for (int i = 0; i < MAX_DRAIN_READS && relay_output(ssh); i++) {
    }
    terminal_state_restore(terminal, REPLY_TIMEOUT_SECONDS);
    fwrite(ssh->hidden_messages.bytes, 1, ssh->hidden_messages.size, stderr);
    fflush(stderr);
}

struct ssh_result run_ssh_session(const char *const *arguments, struct terminal_state *terminal,
                                  int signal_pipe)
{
    struct ssh_process ssh = {.output_pipe = -1,
                              .error_pipe = -1,
                              .signal_pipe = signal_pipe,
                              .terminal = terminal,
                              .kill_time = HUGE_VAL};
    struct ssh_result result = {};
    tcdrain(STDIN_FILENO); // a background process stops here, before it saves the shell's termios
    terminal_state_save(terminal, true);
    const int error_number = start_ssh(&ssh, arguments);
    if (error_number) {
        print_diagnostic("error",
                         "cannot run ssh: %s; --connect requires the OpenSSH client in PATH",
                         strerror(error_number));
        result.exit_status = error_number == ENOENT ? STATUS_NOT_FOUND : STATUS_NOT_EXECUTABLE;
    } else {
        result.exit_status = relay_until_exit(&ssh);
    }
    finish_session(&ssh);
    close_descriptor(&ssh.output_pipe);
    close_descriptor(&ssh.error_pipe);
    const bool has_session_started = ssh.first_output_time > 0;
    if (has_session_started)
        result.session_seconds = get_monotonic_time() - ssh.first_output_time;
    if (result.exit_status == SSH_FAILURE_STATUS && ssh.kill_time == HUGE_VAL)
        result.failure = classify_ssh_failure(
            (struct span){ssh.messages.bytes, ssh.messages.bytes + ssh.messages.size},
            has_session_started);
    return result;
}
