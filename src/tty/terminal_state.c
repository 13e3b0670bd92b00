#include "tty/terminal_state.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/span.h"

#define CSI "\033["
// `suffix` is "h" to set a private mode (DECSET), or "l" to reset it (DECRST).
#define FOCUS_MODE(suffix) CSI "?1004" suffix
#define BRACKETED_PASTE_MODE(suffix) CSI "?2004" suffix
#define MOUSE_MODES(suffix) CSI "?1002" suffix CSI "?1003" suffix CSI "?1006" suffix
#define QUERY_KEYBOARD_FLAGS CSI "?u" // kitty keyboard protocol
#define APPLICATION_KEYPAD "\033="    // DECKPAM: distinguishes keypad keys from the digit row
#define NUMERIC_KEYPAD "\033>"        // DECKPNM
#define PUSH_KEYBOARD_FLAGS CSI ">15u"
#define POP_KEYBOARD_FLAGS CSI "<u"
#define ALTERNATE_SCREEN_MODE(suffix) CSI "?1049" suffix
#define SET_MODES CSI "?25l" BRACKETED_PASTE_MODE("h") APPLICATION_KEYPAD
// Synchronized output, event reporting, the keypad, the cursor and SGR.
#define RESET_MODES                                                                                \
    CSI "?2026l" MOUSE_MODES("l") FOCUS_MODE("l") BRACKETED_PASTE_MODE("l") NUMERIC_KEYPAD CSI     \
        "?25h" CSI "m"
#define CLEAR_SCREEN CSI "H" CSI "J" // not every terminal has an alternate screen to leave

constexpr double RESUME_TIMEOUT_SECONDS = 1.0;

void terminal_state_init(struct terminal_state *state, bool is_ansi,
                         const struct output_buffer *curses_exit_sequence)
{
    *state = (struct terminal_state){.is_ansi = is_ansi};
    if (is_ansi)
        output_buffer_append(&state->restore_sequence, RESET_MODES CLEAR_SCREEN);
    memcpy(output_buffer_reserve(&state->restore_sequence, curses_exit_sequence->size + 1),
           curses_exit_sequence->bytes, curses_exit_sequence->size);
    state->restore_sequence.size += curses_exit_sequence->size;
}

void terminal_state_free(struct terminal_state *state)
{
    output_buffer_free(&state->restore_sequence);
}

void terminal_state_save(struct terminal_state *state, bool allows_suspend)
{
    tcgetattr(STDIN_FILENO, &state->original_termios);
    struct termios raw_termios = state->original_termios;
    // CR, NL, Ctrl-S, Ctrl-Q and 8-bit bytes must reach the input parser unchanged.
    raw_termios.c_iflag &= ~(tcflag_t)(ICRNL | INLCR | IGNCR | IXON | ISTRIP);
    raw_termios.c_oflag &= ~(tcflag_t)OPOST;
    raw_termios.c_lflag &= ~(tcflag_t)(ICANON | ECHO | IEXTEN);
    raw_termios.c_lflag |= ISIG | NOFLSH; // without NOFLSH, Ctrl-C would truncate escape sequences
    raw_termios.c_cc[VMIN] = 1;
    raw_termios.c_cc[VTIME] = 0;
    if (!allows_suspend)
        raw_termios.c_cc[VSUSP] = raw_termios.c_cc[VQUIT] = _POSIX_VDISABLE;
    state->raw_termios = raw_termios;
    state->output_flags = fcntl(STDOUT_FILENO, F_GETFL);
    state->needs_termios_restore = true;
}

void terminal_state_enter_raw_mode(const struct terminal_state *state)
{
    tcsetattr(STDIN_FILENO, TCSANOW, &state->raw_termios);
}

void terminal_state_enter(struct terminal_state *state, struct output_buffer *output_buffer,
                          bool allows_suspend)
{
    terminal_state_save(state, allows_suspend);
    state->reporting = (struct event_reporting){};
    state->needs_mode_restore = true;
    terminal_state_apply_modes(state, output_buffer);
}

static void write_reporting_changes(struct output_buffer *output_buffer,
                                    struct event_reporting previous, struct event_reporting next)
{
    if (next.reports_mouse != previous.reports_mouse)
        output_buffer_append(output_buffer,
                             next.reports_mouse ? MOUSE_MODES("h") : MOUSE_MODES("l"));
    if (next.reports_focus != previous.reports_focus)
        output_buffer_append(output_buffer, next.reports_focus ? FOCUS_MODE("h") : FOCUS_MODE("l"));
}

void terminal_state_apply_modes(const struct terminal_state *state,
                                struct output_buffer *output_buffer)
{
    if (!state->needs_mode_restore)
        return;
    terminal_state_enter_raw_mode(state);
    if (!state->is_ansi)
        return;
    output_buffer_append(output_buffer, SET_MODES QUERY_KEYBOARD_FLAGS);
    write_reporting_changes(output_buffer, (struct event_reporting){}, state->reporting);
}

void terminal_state_set_reporting(struct terminal_state *state, struct output_buffer *output_buffer,
                                  struct event_reporting reporting)
{
    if (state->is_ansi)
        write_reporting_changes(output_buffer, state->reporting, reporting);
    state->reporting = reporting;
}

// The reply to CSI ? u marks the position in the input at which the key encoding changes.
void terminal_state_set_keyboard_flags(struct terminal_state *state,
                                       struct output_buffer *output_buffer, bool reports_releases)
{
    output_buffer_append(output_buffer, reports_releases ? PUSH_KEYBOARD_FLAGS QUERY_KEYBOARD_FLAGS
                                                         : POP_KEYBOARD_FLAGS QUERY_KEYBOARD_FLAGS);
    state->has_keyboard_flags = reports_releases;
}

static bool wait_for_descriptor(int descriptor, short event, double deadline)
{
    struct pollfd poll_descriptor = {.fd = descriptor, .events = event};
    int ready_count = 0;
    do
        ready_count = poll(&poll_descriptor, 1, get_poll_timeout(deadline));
    while (ready_count < 0 && errno == EINTR);
    return ready_count > 0 && poll_descriptor.revents == event;
}

static void flush_until_deadline(struct output_buffer output_buffer, double deadline)
{
    while (output_buffer_flush(&output_buffer) && !output_buffer_is_empty(&output_buffer) &&
           get_monotonic_time() < deadline &&
           wait_for_descriptor(STDOUT_FILENO, POLLOUT, deadline)) {
    }
}

// `sequence` must not be longer than RESET_MODES.
static void send_sequence(const char *sequence, double deadline)
{
    char bytes[sizeof RESET_MODES];
    const size_t size = strnlen(sequence, sizeof bytes);
    memcpy(bytes, sequence, size);
    flush_until_deadline((struct output_buffer){.bytes = bytes, .size = size}, deadline);
}

// Sends a cursor position query (CSI 6 n) and discards input through its reply. Replies arrive in
// order, and only this one ends in a digit and 'R'.
static void discard_pending_replies(double deadline)
{
    send_sequence(CSI "6n", deadline);
    char previous_byte = 0;
    char byte = 0;
    while (!(byte == 'R' && is_digit(previous_byte)) && get_monotonic_time() < deadline &&
           wait_for_descriptor(STDIN_FILENO, POLLIN, deadline)) {
        previous_byte = byte;
        if (read(STDIN_FILENO, &byte, 1) != 1)
            break;
    }
}

static void send_restore_sequence(struct terminal_state *state, double deadline)
{
    // This precedes `rmcup`, because the alternate screen has its own stack of keyboard flags.
    if (state->has_keyboard_flags)
        send_sequence(POP_KEYBOARD_FLAGS, deadline);
    state->has_keyboard_flags = false;
    flush_until_deadline(state->restore_sequence, deadline);
    state->needs_mode_restore = false;
    if (state->is_ansi && get_monotonic_time() < state->reply_deadline)
        discard_pending_replies(deadline < state->reply_deadline ? deadline
                                                                 : state->reply_deadline);
}

// Sends only the sequences that are harmless or needed. On the main screen, `rmcup` would move the
// cursor over the child's last messages, and some terminals misparse POP_KEYBOARD_FLAGS.
static void reset_child_modes(struct terminal_state *state, double deadline)
{
    const struct mode_tracker modes = state->child_modes;
    terminal_state_enter_raw_mode(state); // replies must be readable, and must not be echoed
    for (int i = 0; i < modes.keyboard_stack_depths[modes.screen]; i++)
        send_sequence(POP_KEYBOARD_FLAGS, deadline);
    send_sequence(RESET_MODES, deadline);
    if (mode_tracker_is_full_screen(&modes))
        send_sequence(CLEAR_SCREEN, deadline);
    if (modes.screen == SCREEN_ALTERNATE) {
        send_sequence(ALTERNATE_SCREEN_MODE("l"), deadline);
        for (int i = 0; i < modes.keyboard_stack_depths[SCREEN_MAIN]; i++)
            send_sequence(POP_KEYBOARD_FLAGS, deadline);
    }
    state->child_modes = (struct mode_tracker){};
    if (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO))
        discard_pending_replies(deadline);
}

void terminal_state_resume_child(struct terminal_state *state, struct mode_tracker child_modes)
{
    if (!mode_tracker_is_full_screen(&child_modes))
        return;
    struct output_buffer output = {};
    if (child_modes.screen == SCREEN_ALTERNATE)
        output_buffer_append(&output, ALTERNATE_SCREEN_MODE("h"));
    output_buffer_append(&output, SET_MODES);
    write_reporting_changes(&output, (struct event_reporting){}, child_modes.reporting);
    for (int i = 0; i < child_modes.keyboard_stack_depths[child_modes.screen]; i++)
        output_buffer_append(&output, PUSH_KEYBOARD_FLAGS);
    mode_tracker_feed(&state->child_modes, make_span(output.bytes));
    flush_until_deadline(output, get_monotonic_time() + RESUME_TIMEOUT_SECONDS);
    output_buffer_free(&output);
}

void terminal_state_restore(struct terminal_state *state, double timeout)
{
    if (state->child_modes.is_ansi)
        reset_child_modes(state, get_monotonic_time() + timeout);
    if (state->needs_mode_restore)
        send_restore_sequence(state, get_monotonic_time() + timeout);
    if (!state->needs_termios_restore)
        return;
    tcflush(STDIN_FILENO, TCIFLUSH);
    tcsetattr(STDIN_FILENO, TCSANOW, &state->original_termios);
    fcntl(STDOUT_FILENO, F_SETFL, state->output_flags);
    state->needs_termios_restore = false;
}
