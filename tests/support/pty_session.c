#include "support/pty_session.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "support/support.h"

constexpr double TIMEOUT_SECONDS = 20.0;
constexpr int MAX_PACKET_SIZE = 1400;

static void enqueue_packet(struct packet_queue *queue, const char *bytes, size_t size,
                           double delivery_time)
{
    struct packet *packet = allocate_array(1, sizeof *packet + size + 1);
    *packet = (struct packet){nullptr, get_monotonic_time(), delivery_time, size};
    memcpy(packet->bytes, bytes, size);
    *(queue->first ? &queue->last->next : &queue->first) = packet;
    queue->last = packet;
}

static struct packet *dequeue_due_packet(struct packet_queue *queue, double now)
{
    struct packet *packet = queue->first;
    if (!packet || packet->delivery_time > now)
        return nullptr;
    queue->first = packet->next;
    return packet;
}

static void enqueue_input(struct pty_session *session, const char *bytes, size_t size,
                          double delay_seconds)
{
    enqueue_packet(&session->input_queue, bytes, size,
                   get_monotonic_time() + delay_seconds + session->model.rtt_seconds / 2);
}

static void send_terminal_reply(const char *bytes, size_t size, void *context)
{
    struct pty_session *session = context;
    if (!session->model.is_unresponsive)
        enqueue_input(session, bytes, size, 0);
}

static void execute_child_command(const struct pty_session *session, const char *command)
{
    setsid();
    ioctl(session->slave_fd, TIOCSCTTY, 0);
    for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++)
        dup2(session->slave_fd, descriptor);
    for (int signal_number = 1; signal_number < 32;
         signal_number++) // a background job inherits ignored signals
        signal(signal_number, SIG_DFL);
    setenv("TERM", session->model.term ? session->model.term : "xterm-256color", 1);
    execl("/bin/sh", "sh", "-c", command, (char *)nullptr);
    _exit(127);
}

struct pty_session *pty_start(const char *command, struct terminal_model model)
{
    struct pty_session *session = allocate_array(1, sizeof *session);
    *session = (struct pty_session){
        .model = model, .exit_status = -1, .master_fd = posix_openpt(O_RDWR | O_NOCTTY)};
    REQUIRE(session->master_fd >= 0 && grantpt(session->master_fd) == 0 &&
            unlockpt(session->master_fd) == 0);
    session->slave_fd = open(ptsname(session->master_fd), O_RDWR | O_NOCTTY | O_CLOEXEC);
    REQUIRE(session->slave_fd >= 0 && tcgetattr(session->slave_fd, &session->initial_termios) == 0);
    fcntl(session->master_fd, F_SETFD, FD_CLOEXEC);
    fcntl(session->master_fd, F_SETFL, O_NONBLOCK);
    output_buffer_append(&session->received_bytes, "");

    session->vterm = vterm_new(24, 80);
    vterm_set_utf8(session->vterm, 1);
    vterm_output_set_callback(session->vterm, send_terminal_reply, session);
    vterm_screen_enable_altscreen(vterm_obtain_screen(session->vterm), 1);
    vterm_screen_reset(vterm_obtain_screen(session->vterm), 1);
    pty_resize(session, model.columns ? model.columns : 80, model.rows ? model.rows : 24);

    session->pid = fork();
    REQUIRE(session->pid >= 0);
    if (session->pid == 0)
        execute_child_command(session, command);
    return session;
}

static void clear_packet_queue(struct packet_queue *queue)
{
    for (struct packet *packet; (packet = dequeue_due_packet(queue, HUGE_VAL));)
        free(packet);
}

void pty_free(struct pty_session *session)
{
    if (session->exit_status < 0) {
        kill(-session->pid, SIGKILL);
        kill(session->pid, SIGKILL);
        waitpid(session->pid, nullptr, 0);
    }
    pty_disconnect(session);
    close(session->slave_fd);
    clear_packet_queue(&session->output_queue);
    clear_packet_queue(&session->input_queue);
    vterm_free(session->vterm);
    output_buffer_free(&session->received_bytes);
    free(session->screen_text);
    free(session->queue_delays);
    free(session);
}

static bool has_received_suffix(const struct pty_session *session, size_t size, const char *suffix)
{
    return size >= strlen(suffix) && memcmp(session->received_bytes.bytes + size - strlen(suffix),
                                            suffix, strlen(suffix)) == 0;
}

// Emulates the flag stack and the query of the kitty keyboard protocol, which libvterm lacks.
static void emulate_kitty_keyboard(struct pty_session *session, size_t start_offset)
{
    for (size_t size = start_offset + 1; size <= session->received_bytes.size; size++) {
        session->kitty_stack_depth += has_received_suffix(session, size, "\033[>15u");
        session->kitty_stack_depth -=
            session->kitty_stack_depth > 0 && has_received_suffix(session, size, "\033[<u");
        const char *reply = session->kitty_stack_depth > 0 ? "\033[?15u" : "\033[?0u";
        if (has_received_suffix(session, size, "\033[?u"))
            send_terminal_reply(reply, strlen(reply), session);
    }
}

static void deliver_packet(struct pty_session *session, const struct packet *packet)
{
    memcpy(output_buffer_reserve(&session->received_bytes, packet->size + 1), packet->bytes,
           packet->size + 1);
    session->received_bytes.size += packet->size;
    session->queue_delays = grow_array(session->queue_delays, session->queue_delay_count,
                                       sizeof *session->queue_delays);
    session->queue_delays[session->queue_delay_count++] =
        fmax(0, packet->delivery_time - packet->write_time - session->model.rtt_seconds / 2);
    if (session->model.has_kitty_keyboard)
        emulate_kitty_keyboard(session, session->received_bytes.size - packet->size);
    if (session->model.discards_output) {
        for (int i = pty_count_received(session, session->displayed_size, "\033[5n"); i > 0; i--)
            send_terminal_reply("\033[0n", strlen("\033[0n"), session);
        session->displayed_size =
            session->received_bytes.size > 3 ? session->received_bytes.size - 3 : 0;
        return;
    }
    // Withhold trailing non-ASCII bytes: libvterm can corrupt a UTF-8 sequence that spans two
    // writes.
    size_t end = session->received_bytes.size;
    while (end > session->displayed_size && session->received_bytes.bytes[end - 1] & 0x80)
        end--;
    vterm_input_write(session->vterm, session->received_bytes.bytes + session->displayed_size,
                      end - session->displayed_size);
    session->displayed_size = end;
}

// Drains the pty into an unbounded queue, as sshd does, so that the process gets no backpressure.
static void read_pty(struct pty_session *session)
{
    char bytes[MAX_PACKET_SIZE];
    for (ssize_t read_size; (read_size = read(session->master_fd, bytes, sizeof bytes)) > 0;) {
        const double kbit = session->model.bandwidth_kbit;
        session->link_idle_time = fmax(session->link_idle_time, get_monotonic_time()) +
                                  (kbit > 0 ? (double)read_size / (125 * kbit) : 0);
        enqueue_packet(&session->output_queue, bytes, (size_t)read_size,
                       session->link_idle_time + session->model.rtt_seconds / 2);
    }
}

static void write_pty(struct pty_session *session)
{
    for (struct packet *packet;
         (packet = session->input_queue.first) && packet->delivery_time <= get_monotonic_time();) {
        const ssize_t written_size = session->master_fd < 0
                                         ? (ssize_t)packet->size
                                         : write(session->master_fd, packet->bytes, packet->size);
        if (written_size <= 0)
            return;
        packet->size -= (size_t)written_size;
        memmove(packet->bytes, packet->bytes + written_size, packet->size);
        if (packet->size == 0)
            free(dequeue_due_packet(&session->input_queue, HUGE_VAL));
    }
}

void pty_step(struct pty_session *session, double seconds)
{
    double deadline = get_monotonic_time() + seconds;
    deadline =
        fmin(deadline,
             session->output_queue.first ? session->output_queue.first->delivery_time : deadline);
    deadline = fmin(deadline, session->input_queue.first ? session->input_queue.first->delivery_time
                                                         : deadline);
    struct pollfd poll_request = {.fd = session->is_stalled ? -1 : session->master_fd,
                                  .events = POLLIN};
    if (poll(&poll_request, 1, get_poll_timeout(deadline)) > 0)
        read_pty(session);
    for (struct packet *packet;
         (packet = dequeue_due_packet(&session->output_queue, get_monotonic_time())); free(packet))
        deliver_packet(session, packet);
    write_pty(session);
    int status = 0;
    if (session->exit_status < 0 && waitpid(session->pid, &status, WNOHANG) > 0)
        session->exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void pty_run(struct pty_session *session, double seconds)
{
    for (const double deadline = get_monotonic_time() + seconds; get_monotonic_time() < deadline;)
        pty_step(session, fmin(0.05, deadline - get_monotonic_time()));
}

void pty_send_after(struct pty_session *session, double seconds, const char *keys)
{
    if (*keys)
        enqueue_input(session, keys, strlen(keys), seconds);
    write_pty(session);
}

void pty_send(struct pty_session *session, const char *keys)
{
    pty_send_after(session, 0, keys);
}

void pty_resize(struct pty_session *session, int columns, int rows)
{
    session->model.columns = columns;
    session->model.rows = rows;
    vterm_set_size(session->vterm, rows, columns);
    ioctl(session->master_fd, TIOCSWINSZ,
          &(struct winsize){.ws_row = (unsigned short)rows, .ws_col = (unsigned short)columns});
}

void pty_disconnect(struct pty_session *session)
{
    if (session->master_fd >= 0)
        close(session->master_fd);
    session->master_fd = -1;
}

const char *pty_get_screen_text(struct pty_session *session)
{
    const int columns = session->model.columns;
    const size_t row_capacity = 4 * (size_t)columns;
    char *cursor = session->screen_text =
        reallocate_array(session->screen_text, (size_t)session->model.rows, row_capacity + 2);
    for (int y = 0; y < session->model.rows; y++) {
        cursor += vterm_screen_get_text(vterm_obtain_screen(session->vterm), cursor, row_capacity,
                                        (VTermRect){y, y + 1, 0, columns});
        *cursor++ = '\n';
    }
    *cursor = '\0';
    return session->screen_text;
}

int pty_count_received(const struct pty_session *session, size_t start_offset, const char *bytes)
{
    int count = 0;
    const size_t length = strlen(bytes);
    const char *end = session->received_bytes.bytes + session->received_bytes.size;
    for (const char *cursor = session->received_bytes.bytes + start_offset;
         (cursor = memchr(cursor, bytes[0], (size_t)(end - cursor))); cursor++)
        count += (size_t)(end - cursor) >= length && memcmp(cursor, bytes, length) == 0;
    return count;
}

static bool wait_for_text(struct pty_session *session, const char *text, bool is_expected)
{
    for (const double deadline = get_monotonic_time() + TIMEOUT_SECONDS;
         get_monotonic_time() < deadline; pty_run(session, 0.01))
        if ((strstr(pty_get_screen_text(session), text) != nullptr) == is_expected)
            return true;
    fprintf(stderr, "timed out waiting for \"%s\" to %s; the screen is:\n%s", text,
            is_expected ? "appear" : "disappear", session->screen_text);
    return false;
}

bool pty_wait_for_text(struct pty_session *session, const char *text)
{
    return wait_for_text(session, text, true);
}

bool pty_wait_for_no_text(struct pty_session *session, const char *text)
{
    return wait_for_text(session, text, false);
}

bool pty_wait_for_bytes(struct pty_session *session, const char *bytes, int expected_count)
{
    for (const double deadline = get_monotonic_time() + TIMEOUT_SECONDS;
         get_monotonic_time() < deadline; pty_run(session, 0.01))
        if (pty_count_received(session, 0, bytes) >= expected_count)
            return true;
    return false;
}

bool pty_wait_for_kitty_flags(struct pty_session *session, bool is_enabled)
{
    for (const double deadline = get_monotonic_time() + TIMEOUT_SECONDS;
         get_monotonic_time() < deadline; pty_run(session, 0.01))
        if (session->kitty_stack_depth == is_enabled)
            return true;
    return false;
}

static bool is_mode_set(const struct pty_session *session, int private_mode)
{
    char prefix[16];
    const int length = snprintf(prefix, sizeof prefix, "\033[?%d", private_mode);
    bool is_set = false;
    for (const char *cursor = session->received_bytes.bytes; (cursor = strstr(cursor, prefix));
         cursor += length)
        is_set = is_one_of(cursor[length], "hl") ? cursor[length] == 'h' : is_set;
    return is_set;
}

bool pty_wait_for_mode(struct pty_session *session, int private_mode, bool is_enabled)
{
    for (const double deadline = get_monotonic_time() + TIMEOUT_SECONDS;
         get_monotonic_time() < deadline; pty_run(session, 0.01))
        if (is_mode_set(session, private_mode) == is_enabled)
            return true;
    return false;
}

int pty_wait_for_exit(struct pty_session *session)
{
    for (const double deadline = get_monotonic_time() + TIMEOUT_SECONDS;
         session->exit_status < 0 && get_monotonic_time() < deadline;)
        pty_step(session, 0.01);
    pty_run(session, session->model.rtt_seconds + 0.03); // deliver the queued output
    return session->exit_status;
}

bool pty_is_restored(struct pty_session *session)
{
    struct termios current;
    REQUIRE(tcgetattr(session->slave_fd, &current) == 0);
    const struct termios *initial = &session->initial_termios;
    const bool is_unchanged = current.c_iflag == initial->c_iflag &&
                              current.c_oflag == initial->c_oflag &&
                              current.c_lflag == initial->c_lflag &&
                              memcmp(current.c_cc, initial->c_cc, sizeof current.c_cc) == 0;
    current.c_lflag &= ~(tcflag_t)ICANON; // so that poll() also reports an incomplete line
    tcsetattr(session->slave_fd, TCSANOW, &current);
    const bool has_unread_input =
        poll(&(struct pollfd){.fd = session->slave_fd, .events = POLLIN}, 1, 20) > 0;
    const char *error_message = !is_unchanged      ? "termios differs from its initial value"
                                : has_unread_input ? "input is left unread"
                                : fcntl(session->slave_fd, F_GETFL) & O_NONBLOCK
                                    ? "O_NONBLOCK is set"
                                    : nullptr;
    if (error_message)
        fprintf(stderr, "the terminal was not restored: %s\n", error_message);
    return !error_message;
}
