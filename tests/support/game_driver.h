// Helpers for tests that run the executable on a pty.
#pragma once

#include "support/pty_session.h"
#include "support/suites.h"

#define ROOM_MAP "room.map"
#define DUEL_MAP "#######\n#>...S#\n#######\n"
#define ENTER "\r"
#define ESCAPE "\033"
#define CTRL_C "\003"
#define CTRL_Z "\032"
#define UP "\033[A"
#define DOWN "\033[B"
#define LEFT "\033[D"

#define ASSERT_SCREEN_CONTAINS(text) ck_assert(pty_wait_for_text(session, text))

// The current session of the test. The teardown fixture frees it.
extern struct pty_session *session;

// Frees `session` and starts `command` as the new one. Creates ROOM_MAP if it does not exist.
void start_command(const char *command, struct terminal_model model);

// Calls start_command() for raykeep with `arguments`, and waits for the status bar.
void start_game(const char *arguments, struct terminal_model model);

// Sends Ctrl-C, and asserts exit status 0 and a restored terminal.
void quit_and_assert_restored(void);

// The last line of the file "trace", and the number of lines in it.
struct trace_sample {
    double x, y, heading;
    int tick_count;
};

struct trace_sample read_last_trace_sample(void);

// Waits until the trace has grown by `tick_count` lines, and returns its last sample.
struct trace_sample wait_for_ticks(int tick_count);

// Presses Down `item_index` times and then Enter, and waits for `expected_text`.
void select_menu_item(int item_index, const char *expected_text);

// Fires until the screen of `shooter` contains `expected_text`. Also sends `victim` an unbound key
// and reads its output, so that it does not time out.
void fire_until_text_appears(struct pty_session *shooter, const char *expected_text,
                             struct pty_session *victim);
