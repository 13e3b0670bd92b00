// Selects the quality level from the available bandwidth and CPU time. Level 0 has the highest
// quality. Quality decreases quickly, and increases after an exponential backoff. The module does
// no I/O and reads no clock.
#pragma once

#include "render/render_quality.h"

// The measurements of one rendered frame.
struct frame_cost {
    int byte_count, cell_count;
    int quality_level;
    double render_seconds;     // from the frame's due time until its output was ready
    int redundant_level_count; // count_redundant_quality_levels() for the window size
};

// The limits within which a quality level must fit.
struct frame_budget {
    double bytes_per_second;
    double max_fps; // upper bound on the `min_fps` of each level
};

struct quality_controller {
    int level;
    int cell_count, redundant_level_count;
    // Moving averages of frame size and render time, divided by the level's `bytes_per_cell`.
    double normalized_bytes, normalized_seconds;
    int pending_change; // +1 while `level` is too expensive, -1 while a higher quality fits, else 0
    double pending_start_time;
    double last_increase_time, backoff_seconds;
};

void quality_controller_init(struct quality_controller *controller, int quality_level);

// Adds `frame` to the moving averages.
void quality_controller_record_frame(struct quality_controller *controller,
                                     struct frame_cost frame);

// Changes `controller->level` once it has been unsuitable for `budget` for the required delay.
// `now` is in seconds.
void quality_controller_update(struct quality_controller *controller, struct frame_budget budget,
                               double now);
