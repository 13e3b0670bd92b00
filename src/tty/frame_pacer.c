#include "tty/frame_pacer.h"

#include <string.h>

#include "base/geometry.h"

constexpr double INITIAL_BYTES_PER_SECOND = 60e3;
constexpr double TARGET_QUEUE_SECONDS = 0.012;     // keeps the link saturated between frames
constexpr double MAX_JITTER_MARGIN_SECONDS = 0.04; // added to TARGET_QUEUE_SECONDS
constexpr double STALL_THRESHOLD_SECONDS = 0.15;
constexpr double FIRST_REPLY_TIMEOUT_SECONDS = 1.0;
constexpr double UNRESPONSIVE_TIMEOUT_SECONDS = 15.0;
// The range of `min_rtt_lifetime`, which doubles whenever a probe confirms `min_rtt`.
constexpr double MIN_RTT_INITIAL_LIFETIME = 4.0;
constexpr double MIN_RTT_LIFETIME_LIMIT = 64.0;
constexpr double PROBE_INTERVAL_SECONDS = 1.0;
// Keeps a probe and the next frame in separate packets.
constexpr double POST_PROBE_DELAY_SECONDS = 0.004;
constexpr double BANDWIDTH_DECAY = 0.85; // weight that earlier samples retain per frame
// The required frame rate under a default bandwidth limit, which must not shrink the viewport.
constexpr double DEFAULT_LIMIT_TARGET_FPS = 20.0;
constexpr double INITIAL_ESTIMATE_WEIGHT_SECONDS = 0.002;
constexpr double MAX_DELIVERY_EXCESS_SECONDS = 0.1;
constexpr double MAX_JITTER_SAMPLE_SECONDS = 0.05;
constexpr double FRAME_INTERVAL_SECONDS = 1.0 / 60;

// The time constants of the moving averages, in samples.
constexpr int FRAME_SIZE_SMOOTHING_SAMPLES = 8;
constexpr int RTT_SMOOTHING_SAMPLES = 8;
constexpr int JITTER_SMOOTHING_SAMPLES = 16;

constexpr int FRAME_SIZE_MARGIN_BYTES = 500;
constexpr int PROBE_BACKOFF_QUERY_COUNT = 32;

void pacer_init(struct frame_pacer *pacer, struct pacer_limits limits)
{
    *pacer = (struct frame_pacer){
        .limits = limits,
        .frame_query = QUERY_STATUS,
        .min_rtt_lifetime = MIN_RTT_INITIAL_LIFETIME,
        .delivered_bytes = INITIAL_BYTES_PER_SECOND * INITIAL_ESTIMATE_WEIGHT_SECONDS,
        .delivery_seconds = INITIAL_ESTIMATE_WEIGHT_SECONDS,
    };
    quality_controller_init(&pacer->quality, limits.initial_quality_level);
}

static double estimate_transmit_seconds(const struct frame_pacer *pacer, double byte_count)
{
    return byte_count * pacer->delivery_seconds / pacer->delivered_bytes;
}

// Returns the local time at which the data of the first `query_count` pending queries will have
// passed the bottleneck of the link.
static double estimate_drain_time(const struct frame_pacer *pacer, int query_count)
{
    double drain_time = pacer->last_reply_time - pacer->min_rtt;
    for (int i = 0; i < query_count; i++)
        drain_time = fmax(drain_time, pacer->pending_queries[i].send_time) +
                     estimate_transmit_seconds(pacer, pacer->pending_queries[i].byte_count);
    return drain_time;
}

static double estimate_reply_time(const struct frame_pacer *pacer)
{
    return estimate_drain_time(pacer, 1) + pacer->min_rtt;
}

double pacer_get_reply_delay(const struct frame_pacer *pacer, double now)
{
    return pacer->pending_query_count > 0 && pacer->has_replied && !pacer->is_unresponsive
               ? now - estimate_reply_time(pacer)
               : 0;
}

static bool is_stalled(const struct frame_pacer *pacer, double now)
{
    return pacer_get_reply_delay(pacer, now) > STALL_THRESHOLD_SECONDS + 2 * pacer->jitter;
}

// An increased RTT is indistinguishable from reduced bandwidth, except by a probe on an idle link.
// Draining the link costs one round trip, so `min_rtt` expires infrequently.
static bool is_min_rtt_stale(const struct frame_pacer *pacer)
{
    return pacer->has_replied && pacer->min_rtt_age > pacer->min_rtt_lifetime;
}

double pacer_get_ready_time(const struct frame_pacer *pacer, double now)
{
    const double rate_limit_time = fmax(pacer->bandwidth_ready_time, pacer->next_frame_time);
    if (pacer->is_unresponsive)
        return rate_limit_time;
    if (pacer->pending_query_count >= MAX_PENDING_QUERIES - 1 || is_stalled(pacer, now) ||
        is_min_rtt_stale(pacer))
        return HUGE_VAL;
    return fmax(rate_limit_time, estimate_drain_time(pacer, pacer->pending_query_count) -
                                     TARGET_QUEUE_SECONDS -
                                     fmin(2 * pacer->jitter, MAX_JITTER_MARGIN_SECONDS));
}

void pacer_check_timeout(struct frame_pacer *pacer, double now)
{
    if (pacer->pending_query_count > 0 && !pacer->has_replied &&
        now - pacer->pending_queries[0].send_time > FIRST_REPLY_TIMEOUT_SECONDS)
        pacer->is_unresponsive = true;
}

bool pacer_needs_probe(const struct frame_pacer *pacer, double now)
{
    if (pacer->is_unresponsive || pacer->pending_query_count == MAX_PENDING_QUERIES)
        return false;
    if (pacer->pending_query_count > 0 && is_stalled(pacer, now))
        return now - pacer->pending_queries[pacer->pending_query_count - 1].send_time >
               PROBE_INTERVAL_SECONDS *
                   (1 + (double)pacer->pending_query_count / PROBE_BACKOFF_QUERY_COUNT);
    return pacer->pending_query_count == 0 && is_min_rtt_stale(pacer);
}

void pacer_record_probe(struct frame_pacer *pacer, double now)
{
    const bool is_link_idle = pacer->pending_query_count == 0;
    if (pacer->pending_query_count < MAX_PENDING_QUERIES)
        pacer->pending_queries[pacer->pending_query_count++] = (struct pending_query){
            .send_time = now, .query = QUERY_ATTRIBUTES, .is_on_idle_link = is_link_idle};
    if (is_link_idle)
        pacer->min_rtt_age = 0;
    pacer->next_frame_time =
        fmax(pacer->next_frame_time, pacer->has_replied ? now + POST_PROBE_DELAY_SECONDS : 0);
}

static double get_bandwidth_limit(const struct frame_pacer *pacer)
{
    return pacer->limits.max_bytes_per_second > 0 || !pacer->is_unresponsive
               ? pacer->limits.max_bytes_per_second
               : pacer->limits.fallback_bytes_per_second;
}

static void update_quality_level(struct frame_pacer *pacer, double now)
{
    if (!pacer->is_unresponsive && !pacer->has_bandwidth_sample && get_bandwidth_limit(pacer) == 0)
        return;
    const double link_bandwidth = pacer->is_unresponsive || !pacer->has_bandwidth_sample
                                      ? HUGE_VAL
                                      : 1 / estimate_transmit_seconds(pacer, 1);
    const double bandwidth_limit =
        get_bandwidth_limit(pacer) > 0 ? get_bandwidth_limit(pacer) : HUGE_VAL;
    const double max_fps = fmin(pacer->limits.max_fps > 0 ? pacer->limits.max_fps : HUGE_VAL,
                                pacer->limits.is_default_limit && bandwidth_limit < link_bandwidth
                                    ? DEFAULT_LIMIT_TARGET_FPS
                                    : HUGE_VAL);
    quality_controller_update(&pacer->quality,
                              (struct frame_budget){fmin(link_bandwidth, bandwidth_limit), max_fps},
                              now);
}

enum query pacer_record_frame(struct frame_pacer *pacer, struct frame_cost frame, double now)
{
    const int byte_count = frame.byte_count;
    if (get_bandwidth_limit(pacer) > 0)
        pacer->bandwidth_ready_time =
            fmax(pacer->bandwidth_ready_time, now - TARGET_QUEUE_SECONDS) +
            byte_count / get_bandwidth_limit(pacer);
    if (pacer->limits.max_fps > 0)
        pacer->next_frame_time =
            fmax(pacer->next_frame_time, now - TARGET_QUEUE_SECONDS) + 1 / pacer->limits.max_fps;
    // The sample is clamped, because a full repaint does not predict later frames.
    pacer->average_frame_bytes +=
        (fmin(byte_count, 3 * pacer->average_frame_bytes + FRAME_SIZE_MARGIN_BYTES) -
         pacer->average_frame_bytes) /
        FRAME_SIZE_SMOOTHING_SAMPLES;
    quality_controller_record_frame(&pacer->quality, frame);
    update_quality_level(pacer, now);
    // An outdated `min_rtt` matters only while the link limits the frame rate.
    if (estimate_transmit_seconds(pacer, pacer->average_frame_bytes) > FRAME_INTERVAL_SECONDS)
        pacer->min_rtt_age += estimate_transmit_seconds(pacer, byte_count);
    if (pacer->is_unresponsive || pacer->pending_query_count == MAX_PENDING_QUERIES)
        return QUERY_NONE;
    pacer->pending_queries[pacer->pending_query_count++] = (struct pending_query){
        .send_time = now, .byte_count = byte_count, .query = pacer->frame_query};
    return pacer->frame_query;
}

static void update_min_rtt(struct frame_pacer *pacer, struct pending_query answered_query,
                           double rtt_sample)
{
    if (answered_query.is_on_idle_link && pacer->has_replied) {
        const bool is_confirmed =
            fabs(rtt_sample - pacer->min_rtt) < pacer->min_rtt / 4 + MAX_JITTER_MARGIN_SECONDS;
        pacer->min_rtt_lifetime = is_confirmed
                                      ? fmin(2 * pacer->min_rtt_lifetime, MIN_RTT_LIFETIME_LIMIT)
                                      : MIN_RTT_INITIAL_LIFETIME;
    } else if (rtt_sample < pacer->min_rtt + POST_PROBE_DELAY_SECONDS) {
        pacer->min_rtt_age = 0;
    }
    if (!pacer->has_replied || answered_query.is_on_idle_link || rtt_sample < pacer->min_rtt)
        pacer->min_rtt = rtt_sample;
}

static void update_link_estimates(struct frame_pacer *pacer, struct pending_query answered_query,
                                  double now)
{
    const double rtt_sample = now - answered_query.send_time;
    update_min_rtt(pacer, answered_query, rtt_sample);
    pacer->rtt = pacer->has_replied ? pacer->rtt + (rtt_sample - pacer->rtt) / RTT_SMOOTHING_SAMPLES
                                    : rtt_sample;
    if (answered_query.byte_count == 0)
        return;

    // The sample is clamped, so that an outage does not distort the bandwidth estimate.
    const double expected_seconds = estimate_transmit_seconds(pacer, answered_query.byte_count);
    const double measured_seconds =
        clamp_double(now - fmax(answered_query.send_time + pacer->min_rtt, pacer->last_reply_time),
                     1e-5, 4 * expected_seconds + MAX_DELIVERY_EXCESS_SECONDS);
    pacer->jitter += (fmin(fabs(measured_seconds - expected_seconds), MAX_JITTER_SAMPLE_SECONDS) -
                      pacer->jitter) /
                     JITTER_SMOOTHING_SAMPLES;
    pacer->delivered_bytes = BANDWIDTH_DECAY * pacer->delivered_bytes + answered_query.byte_count;
    pacer->delivery_seconds = BANDWIDTH_DECAY * pacer->delivery_seconds + measured_seconds;
    pacer->has_bandwidth_sample = true;
}

void pacer_record_reply(struct frame_pacer *pacer, enum query query, double now)
{
    int query_index = 0;
    while (query_index < pacer->pending_query_count &&
           pacer->pending_queries[query_index].query != query)
        query_index++;
    if (query_index == pacer->pending_query_count)
        return;
    pacer->supports_status_query |= query == QUERY_STATUS;
    if (query_index > 0 && !pacer->supports_status_query)
        pacer->frame_query = QUERY_ATTRIBUTES; // the terminal appears to ignore DSR
    const struct pending_query answered_query = pacer->pending_queries[query_index];
    update_link_estimates(pacer, answered_query, now);
    // Consecutive probes are identical and some may have been lost, so one reply acknowledges all.
    while (answered_query.byte_count == 0 && query_index + 1 < pacer->pending_query_count &&
           pacer->pending_queries[query_index + 1].byte_count == 0) {
        query_index++;
        pacer->min_rtt_age = 0;
    }
    pacer->pending_query_count -= query_index + 1;
    memmove(pacer->pending_queries, pacer->pending_queries + query_index + 1,
            (size_t)pacer->pending_query_count * sizeof answered_query);
    pacer->last_reply_time = now;
    pacer->has_replied = true;
    pacer->is_unresponsive = false;
    update_quality_level(pacer, now);
}

void pacer_record_key(struct frame_pacer *pacer, double now)
{
    pacer->is_unresponsive |= pacer_get_reply_delay(pacer, now) > UNRESPONSIVE_TIMEOUT_SECONDS;
}

void pacer_discard_pending(struct frame_pacer *pacer)
{
    pacer->pending_query_count = 0;
}
