// Renders the frames of a scenario through curses, with no terminal and no pacing.
#pragma once

#include "bench.h"
#include "tty/curses_output.h"

struct scenario {
    int columns, rows;
    enum render_style style;
    bool shows_automap;
    int frame_count;        // 0 to run until the level ends
    struct command command; // if it neither turns nor moves, the autopilot or the bots play
};

struct frame_cost {
    double bytes, seconds;
    int frame_count;
};

static inline void add_cost(struct frame_cost *sum, struct frame_cost cost)
{
    *sum = (struct frame_cost){sum->bytes + cost.bytes, sum->seconds + cost.seconds,
                               sum->frame_count + cost.frame_count};
}

// Runs `scenario` in `campaign`, and returns the total cost of the frames that produced output.
// Takes ownership of `campaign`.
struct frame_cost measure_frame_cost(struct screen *screen, enum colour_depth colour_depth,
                                     struct campaign *campaign, struct scenario scenario);
