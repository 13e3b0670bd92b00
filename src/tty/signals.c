#include "tty/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"

constexpr int SHUTDOWN_TIMEOUT_MILLISECONDS = 2500;

// These are global because a signal handler has no context parameter.
static volatile sig_atomic_t has_shutdown_started, has_sighup_arrived;
static volatile sig_atomic_t pipe_write_descriptor = -1;
static volatile sig_atomic_t child_process_id;
static struct terminal_state *volatile state_to_restore;

static void set_signal_handler(int signal_number, void (*handler)(int signal_number), int flags)
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = flags};
    sigemptyset(&action.sa_mask);
    sigaction(signal_number, &action, nullptr);
}

static void forward_signal(int signal_number)
{
    const int saved_errno = errno;
    const unsigned char byte = (unsigned char)signal_number;
    if (write(pipe_write_descriptor, &byte, 1) < 0)
        errno = saved_errno; // the pipe is full, so poll() already reports it as readable
}

static void kill_child_process(void)
{
    if (child_process_id > 0 && kill(child_process_id, SIGKILL) == 0)
        waitpid(child_process_id, nullptr, 0);
    child_process_id = 0;
}

static void restore_terminal(void)
{
    kill_child_process();
    if (state_to_restore)
        terminal_state_restore(state_to_restore, 1);
}

// Exits when shutdown has blocked. The game is saved before the terminal is closed, so a null
// `state_to_restore` means success. SIGTTOU is ignored, or tcsetattr() would stop a background
// process.
static void handle_shutdown_timeout(int signal_number)
{
    (void)signal_number;
    set_signal_handler(SIGTTOU, SIG_IGN, 0);
    kill_child_process();
    if (state_to_restore)
        terminal_state_restore(state_to_restore, 0);
    _exit(state_to_restore ? EXIT_FAILURE : EXIT_SUCCESS);
}

void begin_shutdown(void)
{
    if (has_shutdown_started)
        return;
    has_shutdown_started = true;
    set_signal_handler(SIGALRM, handle_shutdown_timeout, 0);
    const struct timeval timeout = {SHUTDOWN_TIMEOUT_MILLISECONDS / 1000,
                                    SHUTDOWN_TIMEOUT_MILLISECONDS % 1000 * 1000L};
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value = timeout}, nullptr);
}

bool is_shutting_down(void)
{
    return has_shutdown_started;
}

bool has_received_hangup(void)
{
    return has_sighup_arrived;
}

static void handle_termination_signal(int signal_number)
{
    has_sighup_arrived |= signal_number == SIGHUP;
    begin_shutdown();
    forward_signal(signal_number);
}

static void handle_fatal_signal(int signal_number)
{
    restore_terminal();
    set_signal_handler(signal_number, SIG_DFL, 0);
    raise(signal_number);
}

int install_signal_handlers(struct terminal_state *state)
{
    static const int termination_signals[] = {SIGHUP, SIGINT, SIGTERM};
    static const int forwarded_signals[] = {SIGTSTP, SIGCONT, SIGWINCH};
    static const int fatal_signals[] = {SIGABRT, SIGBUS,  SIGFPE,   SIGILL,  SIGQUIT,
                                        SIGSEGV, SIGSYS,  SIGTRAP,  SIGXCPU, SIGALRM,
                                        SIGUSR1, SIGUSR2, SIGVTALRM};
    int pipe_descriptors[2];
    if (pipe(pipe_descriptors) != 0)
        return -1;
    for (int i = 0; i < COUNT_OF(pipe_descriptors); i++) {
        fcntl(pipe_descriptors[i], F_SETFL, O_NONBLOCK);
        fcntl(pipe_descriptors[i], F_SETFD, FD_CLOEXEC);
    }
    pipe_write_descriptor = pipe_descriptors[1];
    state_to_restore = state;
    static char alternate_stack[1 << 16]; // lets the SIGSEGV handler run after a stack overflow
    sigaltstack(&(stack_t){.ss_sp = alternate_stack, .ss_size = sizeof alternate_stack}, nullptr);
    // Without SA_RESTART, these interrupt any blocking system call.
    for (int i = 0; i < COUNT_OF(termination_signals); i++)
        set_signal_handler(termination_signals[i], handle_termination_signal, 0);
    for (int i = 0; i < COUNT_OF(forwarded_signals); i++)
        set_signal_handler(forwarded_signals[i], forward_signal, SA_RESTART);
    for (int i = 0; i < COUNT_OF(fatal_signals); i++)
        set_signal_handler(fatal_signals[i], handle_fatal_signal, SA_ONSTACK);
    set_signal_handler(SIGPIPE, SIG_IGN, 0);
    atexit(restore_terminal);
    return pipe_descriptors[0];
}

// The handlers stay installed, so that a second SIGINT cannot interrupt the final save.
void unregister_terminal_state(void)
{
    state_to_restore = nullptr;
}

void install_child_signal_handler(void)
{
    set_signal_handler(SIGCHLD, forward_signal, SA_RESTART);
}

void register_child_process(pid_t process_id)
{
    child_process_id = process_id;
}

int read_next_signal(int pipe_descriptor)
{
    unsigned char byte = 0;
    return read(pipe_descriptor, &byte, 1) == 1 ? byte : 0;
}

void suspend_process(void)
{
    set_signal_handler(SIGTSTP, SIG_DFL, 0);
    kill(0, SIGTSTP);
    set_signal_handler(SIGTSTP, forward_signal, SA_RESTART);
}
