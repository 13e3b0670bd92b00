// Flow control for frames. sshd buffers a megabyte, so write() gives no backpressure on a slow
// link. Each frame is therefore followed by a query, and the reply times give estimates of the
// round-trip time (RTT) and bandwidth. The module does no I/O and reads no clock; times are in
// seconds.
#pragma once

#include "tty/adaptive_quality.h"

// QUERY_STATUS is DSR (CSI 5 n), and QUERY_ATTRIBUTES is DA1 (CSI c). Replies arrive in order, so a
// reply of one type shows that earlier queries of the other type were lost.
enum query { QUERY_NONE, QUERY_STATUS, QUERY_ATTRIBUTES };

constexpr int MAX_PENDING_QUERIES = 128;

// A query whose reply has not arrived.
struct pending_query {
    double send_time;
    int byte_count; // of the preceding frame; 0 for a probe
    enum query query;
    bool is_on_idle_link; // true for a probe sent while no other query was pending
};

struct pacer_limits {
    double max_bytes_per_second;      // 0 for no limit
    double fallback_bytes_per_second; // replaces a limit of 0 while `is_unresponsive` is set
    double max_fps;                   // 0 for no limit
    int initial_quality_level;
    bool is_default_limit; // the bandwidth limits are defaults, not set by the user
};

struct frame_pacer {
    struct pacer_limits limits;
    struct pending_query pending_queries[MAX_PENDING_QUERIES];
    int pending_query_count;
    bool has_replied, has_bandwidth_sample, supports_status_query, is_unresponsive;
    enum query frame_query;

    // Link estimates.
    double min_rtt;                       // RTT with empty queues
    double min_rtt_age, min_rtt_lifetime; // counted only while the link is saturated
    double rtt, jitter;
    double last_reply_time;
    // Exponentially decayed sums, whose ratio is the bandwidth estimate.
    double delivered_bytes, delivery_seconds;

    // The earliest send times that the bandwidth limit and the frame rate limit allow.
    double bandwidth_ready_time, next_frame_time;

    double average_frame_bytes;
    struct quality_controller quality;
};

void pacer_init(struct frame_pacer *pacer, struct pacer_limits limits);

// Sets `is_unresponsive` if the terminal's first reply has timed out.
void pacer_check_timeout(struct frame_pacer *pacer, double now);

// Returns the seconds by which the oldest pending reply is late; negative if it is not yet due.
// Returns 0 if no query is pending, or the terminal has never replied or is unresponsive.
double pacer_get_reply_delay(const struct frame_pacer *pacer, double now);

// Returns the earliest time to send a frame, or HUGE_VAL if a reply must arrive first.
double pacer_get_ready_time(const struct frame_pacer *pacer, double now);

// Returns true if a probe, a QUERY_ATTRIBUTES without a frame, must be sent before the next frame.
bool pacer_needs_probe(const struct frame_pacer *pacer, double now);
void pacer_record_probe(struct frame_pacer *pacer, double now);

// Records that `frame` was sent at `now`. Returns the query to append to it, or QUERY_NONE.
enum query pacer_record_frame(struct frame_pacer *pacer, struct frame_cost frame, double now);

// Matches a reply to the oldest pending query of type `query`, and updates the link estimates.
void pacer_record_reply(struct frame_pacer *pacer, enum query query, double now);

// A key event shows that the link is up. If replies have timed out regardless, this sets
// `is_unresponsive`, so that frames resume without flow control.
void pacer_record_key(struct frame_pacer *pacer, double now);

// Removes all pending queries. Call it after their replies were flushed from the input queue.
void pacer_discard_pending(struct frame_pacer *pacer);
