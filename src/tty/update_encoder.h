// Converts the output of one curses update to the bytes that the terminal receives.
//
// Formatting `setaf`, `setab` and `cup` in tparm() costs more than the rest of a frame. The reduced
// terminfo entry therefore makes curses write a short token for each, and the SGR parameters of a
// colour pair are formatted once. A colour change is longer than a cursor movement, so the runs of
// text that curses has found are sent grouped by colour pair, and not in screen order.
#pragma once

#include "render/canvas.h"
#include "tty/cursor_movement.h"
#include "tty/output_buffer.h"

// The first byte of each token. Text never contains control characters.
#define PAIR_TOKEN "\001"
#define DEFAULT_PAIR_TOKEN "\002"
#define CURSOR_TOKEN "\003"
#define LARGE_CURSOR_TOKEN "\004"

// The values of `scp`, `op` and `cup`. %c writes 0 as 0x80, and ends the string at any other
// multiple of 256. Curses rewrites a gap of unchanged cells that is no longer than the output of
// `cup`, so that has five bytes, which is the usual length of a real movement.
#define SET_PAIR_CAPABILITY PAIR_TOKEN "%p1%c%p1%{256}%/%c"
#define CURSOR_CAPABILITY CURSOR_TOKEN "%i%p1%c%p2%c.."
#define LARGE_CURSOR_CAPABILITY                                                                    \
    LARGE_CURSOR_TOKEN "%p1%{128}%/%c%p1%{127}%&%c%p2%{128}%/%c%p2%{127}%&%c"

// A window with more columns or rows than this needs LARGE_CURSOR_CAPABILITY.
constexpr int MAX_SMALL_WINDOW_SIDE = 255;

static inline bool is_pair_encodable(int pair)
{
    return pair % 256 != 0;
}

struct cached_pair;
struct text_run;

// Zero-initialize it, and call update_encoder_reset() before the first update.
struct update_encoder {
    enum colour_depth colour_depth; // COLOURS_24BIT or COLOURS_256
    struct cached_pair *pairs;      // indexed by pair number
    int pair_capacity;

    // Where curses assumes the cursor to be. While that is unknown, no run is queued, and the
    // terminal's cursor is where curses left it.
    struct cursor_position curses_cursor;

    struct text_run *runs; // queued, in screen order
    int *queued_pairs;     // the pair numbers of those runs, each once
    int run_count, queued_pair_count, run_capacity;
};

// Call it whenever curses is restarted, because pair numbers are then reused.
void update_encoder_reset(struct update_encoder *encoder, enum colour_depth colour_depth);
void update_encoder_free(struct update_encoder *encoder);

// Call it in place of encode_update() for an update that is discarded.
void update_encoder_skip_update(struct update_encoder *encoder);

// Appends the encoding of `update`, for a screen of `column_count` columns, to `output`. A null
// byte must follow `update`. The terminal must have its default colours before, and needs SGR 0
// after.
void encode_update(struct update_encoder *encoder, struct span update, int column_count,
                   struct output_buffer *output);
