// The measurement helpers and the entry point of each part of the benchmark.
#pragma once

#include "base/clock.h"
#include "support/pty_session.h"
#include "support/support.h"

extern const char hall_map[];   // flat and roofed
extern const char bailey_map[]; // under open sky, with stairs, a gallery and battlements

static inline double get_cpu_seconds(void)
{
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

#define FRAME_START_SEQUENCE "\033[?2026h"
#define TURN_LEFT_KEY "\033[D"

// Sends `key` at 30 Hz for `seconds`.
void hold_key(struct pty_session *session, const char *key, double seconds);

double get_process_cpu_seconds(pid_t pid);

// Sorts `values` in place and returns the percentile `percent`, or 0 if `count` is 0.
double compute_percentile(double *values, int count, int percent);

// Starts raykeep with `arguments` on a pty. The caller frees the session.
[[nodiscard]] struct pty_session *launch_game(const char *arguments, struct terminal_model model);

// Waits for the end of the next frame, and returns the seconds since `start_time`.
double measure_time_to_next_frame(struct pty_session *session, double start_time);

// Starts raykeep at 160x50 and returns the seconds until its first frame. Also stores its peak
// resident memory in `*peak_megabytes`, unless that is nullptr.
double measure_time_to_first_frame(const char *arguments, double *peak_megabytes);

// Runs `command` in the shell, and prints `label` and the wall-clock time.
void benchmark_command(const char *label, const char *command);

void benchmark_links(void);
void benchmark_concurrent_players(void);
void benchmark_matches(void);
void benchmark_frames(void);
void benchmark_instructions(void);
void benchmark_peer(void);
void benchmark_levels(void);
void benchmark_menus(void);
void benchmark_large_inputs(void);
void benchmark_balance(void);
void benchmark_controls(void);
