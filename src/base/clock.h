// Clock access and sleeping. All times are in seconds.
#pragma once

#include <time.h>

static inline double convert_timespec_to_seconds(struct timespec timespec)
{
    return (double)timespec.tv_sec + (double)timespec.tv_nsec / 1e9;
}

static inline double read_clock(clockid_t clock_id)
{
    struct timespec now = {};
    clock_gettime(clock_id, &now);
    return convert_timespec_to_seconds(now);
}

// Returns CLOCK_MONOTONIC, which changes to the wall clock do not affect.
static inline double get_monotonic_time(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

// Sleeps until the monotonic time `deadline`. Returns early if a signal interrupts it.
static inline void sleep_until(double deadline)
{
    const double remaining_seconds = deadline - get_monotonic_time();
    if (remaining_seconds > 0)
        nanosleep(
            &(struct timespec){
                (time_t)remaining_seconds,
                (long)((remaining_seconds - (double)(time_t)remaining_seconds) * 1e9)},
            nullptr);
}

// Returns the milliseconds until `deadline` as a poll() timeout: rounded up, and limited to 60 s.
static inline int get_poll_timeout(double deadline)
{
    const double remaining_seconds = deadline - get_monotonic_time();
    return remaining_seconds <= 0   ? 0
           : remaining_seconds > 60 ? 60000
                                    : (int)(remaining_seconds * 1000) + 1;
}
