// The --connect command: runs ssh, and runs it again after a dropped connection.
#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "cli/commands.h"
#include "cli/connect/ssh_arguments.h"
#include "cli/connect/ssh_process.h"
#include "tty/signals.h"

constexpr int MIN_RETRY_DELAY_SECONDS = 1;
constexpr int MAX_RETRY_DELAY_SECONDS = 16;
constexpr double STABLE_SESSION_SECONDS = 20; // a session this long resets the retry delay

static const char keystroke_timing_setting[] = "ObscureKeystrokeTiming=no";

struct connection {
    const struct options *options;
    struct terminal_state terminal;
    int signal_pipe;
    bool supports_keystroke_timing;
    bool is_reconnecting;
};

// OpenSSH before 9.5 rejects the option. Passing IgnoreUnknown instead would replace the value in
// the user's ssh_config. -G makes no connection.
static bool query_keystroke_timing_support(const char *destination)
{
    const char *const arguments[] = {
        "ssh", "-G", "-F", "/dev/null", "-o", keystroke_timing_setting, "--", destination, nullptr};
    return run_ssh_query(arguments, nullptr);
}

// Returns the effective ControlPath, which the caller frees, or nullptr if there is none.
[[nodiscard]] static char *query_control_path(const struct options *options)
{
    FILE *config_file = tmpfile();
    if (!config_file)
        return nullptr;
    const char **arguments = build_ssh_arguments(options, (const char *const[]){"-G", nullptr});
    char *path = nullptr;
    char *line = nullptr;
    size_t capacity = 0;
    if (run_ssh_query(arguments, config_file) && fseek(config_file, 0, SEEK_SET) == 0)
        while (!path && getline(&line, &capacity, config_file) > 0) {
            struct span remaining_input = make_span(line);
            if (span_equals_ignore_case(consume_word(&remaining_input), "controlpath"))
                path = span_copy_string(span_trim(remaining_input));
        }
    free(line);
    free(arguments);
    fclose(config_file);
    return path;
}

// The check omits the user's options: with "ControlMaster yes", -O would open a new connection.
static bool has_control_master_exited(const struct options *options)
{
    char *path = query_control_path(options);
    const char *const arguments[] = {
        "ssh",  "-F", "/dev/null", "-S", path, "-O", "check", "--", options->ssh_destination,
        nullptr};
    const bool has_exited = path && !run_ssh_query(arguments, nullptr);
    free(path);
    return has_exited;
}

static struct ssh_result attempt_connection(struct connection *connection)
{
    const char *extra_arguments[5] = {};
    const char **next = extra_arguments;
    if (connection->supports_keystroke_timing) {
        *next++ = "-o";
        *next++ = keystroke_timing_setting;
    }
    // The first attempt has no timeout, which would include the prompts of a jump host.
    if (connection->is_reconnecting) {
        *next++ = "-o";
        *next = "ConnectTimeout=15";
    }
    const char **arguments = build_ssh_arguments(connection->options, extra_arguments);
    const struct ssh_result result =
        run_ssh_session(arguments, &connection->terminal, connection->signal_pipe);
    free(arguments);
    return result;
}

static bool should_reconnect(const struct connection *connection, enum ssh_failure failure)
{
    if (is_shutting_down())
        return false;
    // A multiplexed session prints the same message after a drop as after "~.".
    if (failure == SSH_FAILURE_SHARED_CLOSED)
        return has_control_master_exited(connection->options);
    return failure == SSH_FAILURE_DROPPED ||
           (failure == SSH_FAILURE_UNREACHABLE && connection->is_reconnecting);
}

// Keys that the player still holds are not echoed, and terminal_state_restore() discards them.
static void disable_echo(struct terminal_state *terminal)
{
    tcdrain(STDIN_FILENO); // a background process stops here
    terminal_state_save(terminal, true);
    terminal_state_enter_raw_mode(terminal);
}

// Shows a countdown of `delay_seconds` on one line. Returns false if a signal cancels it.
static bool run_countdown(struct connection *connection, int delay_seconds)
{
    const double deadline = get_monotonic_time() + delay_seconds;
    int line_width = 0;
    disable_echo(&connection->terminal);
    for (int seconds;
         !is_shutting_down() && (seconds = (int)ceil(deadline - get_monotonic_time())) > 0;) {
        line_width = fprintf(
            stderr, "\rraykeep: connection lost; reconnecting in %d s (Ctrl-C cancels) ", seconds);
        fflush(stderr);
        poll(&(struct pollfd){.fd = connection->signal_pipe, .events = POLLIN}, 1,
             get_poll_timeout(deadline - (seconds - 1)));
        if (read_next_signal(connection->signal_pipe) == SIGTSTP) {
            terminal_state_restore(&connection->terminal, 0);
            suspend_process();
            if (!is_shutting_down())
                disable_echo(&connection->terminal);
        }
    }
    terminal_state_restore(&connection->terminal, 0);
    fprintf(stderr, "\r%*s\rraykeep: %s\n", line_width, "",
            is_shutting_down() ? "reconnection cancelled" : "reconnecting");
    return !is_shutting_down();
}

static int run_connection(struct connection *connection)
{
    int delay_seconds = MIN_RETRY_DELAY_SECONDS;
    while (true) {
        const struct ssh_result result = attempt_connection(connection);
        if (result.session_seconds >= STABLE_SESSION_SECONDS)
            delay_seconds = MIN_RETRY_DELAY_SECONDS;
        if (!should_reconnect(connection, result.failure) ||
            !run_countdown(connection, delay_seconds))
            return result.exit_status;
        connection->is_reconnecting = true;
        delay_seconds = min_int(2 * delay_seconds, MAX_RETRY_DELAY_SECONDS);
    }
}

int run_connect_command(const struct options *options)
{
    struct connection connection = {.options = options};
    connection.signal_pipe = install_signal_handlers(&connection.terminal);
    if (connection.signal_pipe < 0) {
        print_diagnostic("error", "cannot create the signal pipe: %s", strerror(errno));
        return EXIT_FAILURE;
    }
    install_child_signal_handler();
    connection.supports_keystroke_timing = query_keystroke_timing_support(options->ssh_destination);
    const int exit_status = is_shutting_down() ? SSH_FAILURE_STATUS : run_connection(&connection);
    unregister_terminal_state();
    return exit_status;
}
