#include "tty/terminal.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/diagnostics.h"
#include "tty/colour_depth.h"
#include "tty/signals.h"

constexpr double BYTES_PER_KBIT = 125.0;
constexpr int DEFAULT_REMOTE_KBIT = 1000; // limit for an SSH link that cannot be measured
constexpr double EXIT_TIMEOUT_SECONDS = 2.0;
constexpr double HANGUP_TIMEOUT_SECONDS = 0.4;
constexpr double FIRST_REPLY_TIMEOUT_SECONDS = 1.0;

// Synchronized output (mode 2026) is used unconditionally: terminals without it ignore the mode,
// but some would print the DECRQM query for it as text.
static const char begin_synchronized_update[] = "\033[?2026h";
static const char end_synchronized_update[] = "\033[?2026l";
static const char identity_query[] = "\033[>c"; // secondary device attributes (DA2)
static const char *const query_sequences[] = {
    [QUERY_NONE] = "", [QUERY_STATUS] = "\033[5n", [QUERY_ATTRIBUTES] = "\033[c"};

static void read_window_size(struct terminal *terminal)
{
    struct winsize size = {};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    terminal->columns = min_int(size.ws_col ? size.ws_col : 80, terminal->config.max_columns);
    terminal->rows = min_int(size.ws_row ? size.ws_row : 24, terminal->config.max_rows);
}

// tmux and screen reply to DSR and DA1 themselves, so the link behind them cannot be measured.
static struct pacer_limits make_pacer_limits(const struct terminal_config *config)
{
    const bool is_remote = getenv("SSH_CONNECTION") || getenv("SSH_CLIENT") || getenv("SSH_TTY");
    const double fallback_limit = is_remote ? DEFAULT_REMOTE_KBIT * BYTES_PER_KBIT : 0;
    const double default_limit = getenv("TMUX") || getenv("STY") ? fallback_limit : 0;
    return (struct pacer_limits){
        .max_bytes_per_second = config->max_kbit_per_second
                                    ? config->max_kbit_per_second * BYTES_PER_KBIT
                                    : default_limit,
        .fallback_bytes_per_second = fallback_limit,
        .max_fps = config->max_fps,
        .initial_quality_level = is_remote ? get_max_quality_level(COLOURS_256) : 0,
        .is_default_limit = !config->max_kbit_per_second,
    };
}

// Selects `colour_depth`, or the next lower depth that the terminfo entry supports.
static void raise_colour_depth(struct terminal *terminal, enum colour_depth colour_depth)
{
    while (colour_depth < terminal->colour_depth &&
           !screen_get_terminfo(terminal->screen)->encoded_by_depth[colour_depth])
        colour_depth++;
    terminal->colour_depth = colour_depth;
}

static void flush_output(struct terminal *terminal)
{
    terminal->is_hung_up |= !output_buffer_flush(&terminal->output);
}

static void send_probe(struct terminal *terminal)
{
    if (terminal->state.is_ansi)
        output_buffer_append(&terminal->output, query_sequences[QUERY_ATTRIBUTES]);
    pacer_record_probe(&terminal->pacer, get_monotonic_time());
    flush_output(terminal);
}

// Precondition: curses is in its endwin() state, set by screen_write_restore_sequence().
static void acquire_terminal(struct terminal *terminal)
{
    tcdrain(STDIN_FILENO); // a background process stops here, on SIGTTOU, until it is resumed
    if (is_shutting_down())
        return;
    screen_write_init_sequence(terminal->screen, &terminal->output);
    terminal_state_enter(&terminal->state, &terminal->output, terminal->config.allows_suspend);
    if (terminal->state.is_ansi && terminal->colour_depth != COLOURS_24BIT &&
        should_query_terminal_identity(getenv("TERM")))
        output_buffer_append(&terminal->output, identity_query);
    terminal->state.reply_deadline = get_monotonic_time() + FIRST_REPLY_TIMEOUT_SECONDS;
    terminal->parser = (struct input_parser){};
    terminal->frame_due_time = get_monotonic_time();
    pacer_discard_pending(&terminal->pacer);
    send_probe(terminal);
}

static void release_terminal(struct terminal *terminal)
{
    // Unsent output is discarded; the leading ESC of the restore sequence aborts any partial
    // sequence. The discarded bytes may include CSI < u, so the keyboard flags are popped again.
    terminal->state.has_keyboard_flags |=
        terminal->can_report_releases && !output_buffer_is_empty(&terminal->output);
    terminal->output.size = terminal->output.sent_size = 0;
    terminal_state_restore(&terminal->state,
                           terminal->is_hung_up ? HANGUP_TIMEOUT_SECONDS : EXIT_TIMEOUT_SECONDS);
}

bool terminal_open(struct terminal *terminal, struct terminal_config config)
{
    *terminal = (struct terminal){.config = config};
    // Standard output is readable too, because terminals are opened O_RDWR. Reopening the device is
    // not portable: macOS cannot poll() /dev/tty, and after su(1) another user owns the device.
    if (config.is_stdin_consumed)
        dup2(STDOUT_FILENO, STDIN_FILENO);
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO)) {
        print_diagnostic(
            "error", "standard %s is not a terminal; over SSH use ssh -t, or try --dump or --check",
            isatty(STDOUT_FILENO) ? "input" : "output");
        return false;
    }
    // This precedes newterm(), which would otherwise install its own handlers.
    terminal->signal_pipe = install_signal_handlers(&terminal->state);
    if (terminal->signal_pipe < 0)
        print_diagnostic("error", "cannot create the signal pipe: %s", strerror(errno));
    read_window_size(terminal);
    if (terminal->signal_pipe < 0 ||
        !(terminal->screen = screen_open(terminal->columns, terminal->rows))) {
        unregister_terminal_state();
        return false;
    }
    struct output_buffer curses_exit_sequence = {};
    screen_write_restore_sequence(terminal->screen, &curses_exit_sequence);
    terminal_state_init(&terminal->state, screen_get_terminfo(terminal->screen)->is_ansi,
                        &curses_exit_sequence);
    output_buffer_free(&curses_exit_sequence);
    pacer_init(&terminal->pacer, make_pacer_limits(&config));
    terminal->colour_depth = screen_get_terminfo(terminal->screen)->max_colour_depth;
    raise_colour_depth(
        terminal, detect_colour_depth_from_environment(getenv("TERM"), terminal->colour_depth));
    acquire_terminal(terminal);
    return true;
}

void terminal_close(struct terminal *terminal)
{
    terminal->is_hung_up |= has_received_hangup();
    release_terminal(terminal);
    unregister_terminal_state();
    if (terminal->error_number)
        print_diagnostic("error",
                         "cannot draw: writing curses output to a temporary file failed: %s",
                         strerror(terminal->error_number));
    screen_close(terminal->screen);
    terminal_state_free(&terminal->state);
    output_buffer_free(&terminal->output);
}

void terminal_suspend(struct terminal *terminal)
{
    // The output is discarded, because `state.restore_sequence` already contains it.
    screen_write_restore_sequence(terminal->screen, nullptr);
    release_terminal(terminal);
    if (!is_shutting_down())
        suspend_process();
    read_window_size(terminal);
    if (!is_shutting_down()) // `kill %1` sends SIGTERM to the stopped process
        acquire_terminal(terminal);
}

void terminal_wait(struct terminal *terminal, int extra_descriptor, double deadline)
{
    struct pollfd poll_descriptors[] = {
        {.fd = STDIN_FILENO, .events = POLLIN},
        {.fd = terminal->signal_pipe, .events = POLLIN},
        {.fd = output_buffer_is_empty(&terminal->output) ? -1 : STDOUT_FILENO, .events = POLLOUT},
        {.fd = extra_descriptor, .events = POLLIN},
    };
    const double poll_start_time = get_monotonic_time();
    const int ready_count =
        poll(poll_descriptors, COUNT_OF(poll_descriptors),
             get_poll_timeout(fmin(deadline, input_parser_get_deadline(&terminal->parser))));
    const double now = get_monotonic_time();
    terminal->frame_due_time = fmin(now, fmax(deadline, poll_start_time));
    ssize_t read_size = 0;
    if (poll_descriptors[0].revents) {
        read_size = read(STDIN_FILENO, terminal->input_buffer, sizeof terminal->input_buffer);
        terminal->is_hung_up |=
            read_size == 0 || (read_size < 0 && errno != EINTR && errno != EAGAIN);
    }
    terminal->has_pending_signals = ready_count < 0 || poll_descriptors[1].revents;
    if (poll_descriptors[2].revents)
        flush_output(terminal);
    input_parser_feed(&terminal->parser,
                      (struct span){terminal->input_buffer,
                                    terminal->input_buffer + (read_size > 0 ? read_size : 0)},
                      now);
}

static enum input_type handle_next_signal(struct terminal *terminal)
{
    const int signal_number = read_next_signal(terminal->signal_pipe);
    terminal->has_pending_signals = signal_number != 0;
    if (signal_number == SIGCONT && !is_shutting_down())
        terminal_state_apply_modes(&terminal->state, &terminal->output);
    if (signal_number == SIGWINCH || signal_number == SIGCONT) {
        screen_invalidate(terminal->screen);
        read_window_size(terminal);
        return INPUT_RESIZE;
    }
    return signal_number == SIGTSTP ? INPUT_SUSPEND : INPUT_NONE;
}

// Handles `event` and returns true if it is the reply to a query.
static bool handle_reply(struct terminal *terminal, const struct input_event *event)
{
    if (event->type == INPUT_STATUS || event->type == INPUT_ATTRIBUTES) {
        pacer_record_reply(&terminal->pacer,
                           event->type == INPUT_STATUS ? QUERY_STATUS : QUERY_ATTRIBUTES,
                           terminal->parser.now);
    } else if (event->type == INPUT_KEYBOARD_FLAGS) {
        terminal->can_report_releases = !terminal->config.disables_key_releases;
        // Every terminal that replies to CSI ? u also supports 24-bit colour.
        if (terminal->colour_depth <= COLOURS_256)
            raise_colour_depth(terminal, COLOURS_24BIT);
    } else if (event->type == INPUT_IDENTITY) {
        raise_colour_depth(terminal, detect_colour_depth_from_identity(event->model, event->version,
                                                                       terminal->colour_depth));
    } else {
        return false;
    }
    terminal->state.reply_deadline = HUGE_VAL;
    return true;
}

bool terminal_read_event(struct terminal *terminal, struct input_event *event)
{
    *event = (struct input_event){
        .type = terminal->has_pending_signals ? handle_next_signal(terminal) : INPUT_NONE};
    if (terminal->is_hung_up || terminal->error_number || is_shutting_down())
        event->type = INPUT_INTERRUPT;
    if (event->type != INPUT_NONE)
        return true;
    while (input_parser_read_event(&terminal->parser, event)) {
        if (event->type == INPUT_KEY)
            pacer_record_key(&terminal->pacer, terminal->parser.now);
        if (!handle_reply(terminal, event))
            return true;
    }
    return false;
}

double terminal_get_ready_time(struct terminal *terminal, double now)
{
    if (!output_buffer_is_empty(&terminal->output))
        return HUGE_VAL;
    pacer_check_timeout(&terminal->pacer, now);
    if (pacer_needs_probe(&terminal->pacer, now))
        send_probe(terminal);
    return pacer_get_ready_time(&terminal->pacer, now);
}

static void update_link_statistics(struct terminal *terminal, int byte_count, double now)
{
    struct link_statistics *statistics = &terminal->statistics;
    const double window_seconds = now - statistics->window_start_time;
    if (window_seconds >= 1)
        *statistics = (struct link_statistics){
            .window_start_time = now,
            .fps = statistics->frame_count / window_seconds,
            .kbit_per_second = statistics->byte_count / BYTES_PER_KBIT / window_seconds,
            .rtt = terminal->pacer.rtt,
        };
    statistics->frame_count += byte_count > 0;
    statistics->byte_count += byte_count;
}

void terminal_send_frame(struct terminal *terminal, const struct canvas *canvas)
{
    struct output_buffer *output_buffer = &terminal->output;
    const bool is_ansi = terminal->state.is_ansi;
    const size_t frame_offset = output_buffer->size;
    output_buffer_append(output_buffer, is_ansi ? begin_synchronized_update : "");
    const size_t payload_offset = output_buffer->size;
    terminal->error_number = screen_write_frame(terminal->screen, canvas, output_buffer);
    const double now = get_monotonic_time();
    if (output_buffer->size == payload_offset) {
        output_buffer->size = frame_offset;
    } else {
        output_buffer_append(output_buffer, is_ansi ? end_synchronized_update : "");
        const struct frame_cost cost = {
            .byte_count = (int)(output_buffer->size - frame_offset),
            .cell_count = canvas->column_count * canvas->row_count,
            .quality_level = canvas->settings.quality_level,
            .render_seconds = now - terminal->frame_due_time,
            .redundant_level_count =
                count_redundant_quality_levels(canvas->column_count, canvas->row_count),
        };
        const enum query query = pacer_record_frame(&terminal->pacer, cost, now);
        output_buffer_append(output_buffer, is_ansi ? query_sequences[query] : "");
    }
    update_link_statistics(terminal, (int)(output_buffer->size - frame_offset), now);
    flush_output(terminal);
}

double terminal_get_reply_delay(const struct terminal *terminal, double now)
{
    return pacer_get_reply_delay(&terminal->pacer, now);
}

void terminal_set_reporting(struct terminal *terminal, struct event_reporting reporting)
{
    terminal_state_set_reporting(&terminal->state, &terminal->output, reporting);
}

// CSI > 15 u is sent only after a reply to CSI ? u, because some terminals misparse it.
void terminal_set_release_reporting(struct terminal *terminal, bool is_enabled)
{
    if (!terminal->can_report_releases || !terminal->state.needs_mode_restore ||
        is_enabled == terminal->state.has_keyboard_flags)
        return;
    terminal_state_set_keyboard_flags(&terminal->state, &terminal->output, is_enabled);
    flush_output(terminal);
}

void terminal_send_bell(struct terminal *terminal)
{
    output_buffer_append(&terminal->output, "\a");
}
