#include "tty/adaptive_quality.h"

#include <assert.h>

#include "base/geometry.h"

constexpr double MAX_CPU_UTILIZATION = 0.75; // maximum fraction of wall time for rendering
constexpr double MAX_RENDER_SAMPLE_SECONDS = 0.06;
constexpr int BYTES_SMOOTHING_FRAMES = 12;
constexpr int RENDER_TIME_SMOOTHING_FRAMES = 24;
constexpr double INCREASE_HEADROOM = 1.2; // minimum headroom of a level to increase quality to it
constexpr double FAST_INCREASE_HEADROOM = 3.0; // minimum headroom that also shortens the backoff

// The delay before a quality decrease at a headroom of 1. It scales with the cube of the headroom.
constexpr double DECREASE_DELAY_SECONDS = 1.2;
// A decrease within this time of an increase multiplies the backoff by 4.
constexpr double FAILED_INCREASE_WINDOW_SECONDS = 20.0;
constexpr double MIN_BACKOFF_SECONDS = 2.0;
constexpr double MAX_BACKOFF_SECONDS = 64.0;

void quality_controller_init(struct quality_controller *controller, int quality_level)
{
    *controller =
        (struct quality_controller){.level = quality_level, .last_increase_time = -HUGE_VAL};
}

// Samples are clamped, because a full repaint or a stall does not predict later frames.
void quality_controller_record_frame(struct quality_controller *controller, struct frame_cost frame)
{
    const double bytes_per_cell = quality_levels[frame.quality_level].bytes_per_cell;
    controller->redundant_level_count = frame.redundant_level_count;
    if (frame.cell_count != controller->cell_count)
        controller->normalized_bytes = controller->cell_count = frame.cell_count;
    controller->normalized_bytes +=
        (fmin(frame.byte_count / bytes_per_cell,
              2 * fmax(controller->normalized_bytes, frame.cell_count)) -
         controller->normalized_bytes) /
        BYTES_SMOOTHING_FRAMES;
    controller->normalized_seconds +=
        (fmin(frame.render_seconds, MAX_RENDER_SAMPLE_SECONDS) / bytes_per_cell -
         controller->normalized_seconds) /
        RENDER_TIME_SMOOTHING_FRAMES;
}

// Returns the achievable frame rate of `quality_level` divided by its required frame rate. The size
// estimate is never below the level's `bytes_per_cell`, because a static scene underestimates it.
static double compute_headroom(const struct quality_controller *controller,
                               struct frame_budget budget, int quality_level)
{
    const double normalized_frame_seconds =
        fmax(fmax(controller->normalized_bytes, controller->cell_count) / budget.bytes_per_second,
             controller->normalized_seconds / MAX_CPU_UTILIZATION);
    return 1 / (normalized_frame_seconds * quality_levels[quality_level].bytes_per_cell *
                fmin(quality_levels[quality_level].min_fps, budget.max_fps));
}

// Returns the highest-quality level with at least `min_headroom`, or else the last non-redundant
// one.
static int find_highest_quality_level(const struct quality_controller *controller,
                                      struct frame_budget budget, double min_headroom)
{
    int quality_level = 0;
    while (quality_level < QUALITY_LEVEL_COUNT - 1 - controller->redundant_level_count &&
           compute_headroom(controller, budget, quality_level) < min_headroom)
        quality_level++;
    return quality_level;
}

void quality_controller_update(struct quality_controller *controller, struct frame_budget budget,
                               double now)
{
    assert(controller->level >= 0);
    const int sustainable_level = find_highest_quality_level(controller, budget, 1);
    const int increase_target_level =
        find_highest_quality_level(controller, budget, INCREASE_HEADROOM);
    const int change =
        (sustainable_level > controller->level) - (increase_target_level < controller->level);
    if (change != controller->pending_change)
        controller->pending_start_time = now;
    controller->pending_change = change;
    const double pending_seconds = now - controller->pending_start_time;
    if (change > 0 &&
        pending_seconds >= DECREASE_DELAY_SECONDS *
                               pow(compute_headroom(controller, budget, controller->level), 3)) {
        const double next_backoff_seconds =
            now - controller->last_increase_time < FAILED_INCREASE_WINDOW_SECONDS
                ? 4 * controller->backoff_seconds
                : 0;
        controller->backoff_seconds =
            clamp_double(next_backoff_seconds, MIN_BACKOFF_SECONDS, MAX_BACKOFF_SECONDS);
        controller->last_increase_time = -HUGE_VAL;
        controller->level = sustainable_level;
        controller->pending_change = 0;
    } else if (change < 0 &&
               pending_seconds >=
                   (compute_headroom(controller, budget, increase_target_level) <
                            FAST_INCREASE_HEADROOM
                        ? controller->backoff_seconds
                        : fmin(controller->backoff_seconds, 2 * MIN_BACKOFF_SECONDS))) {
        controller->last_increase_time = now;
        controller->level = increase_target_level;
        controller->pending_change = 0;
    }
}
