// Compiles a terminfo entry that is reduced to the capabilities that the game needs. With the full
// entry, curses evaluates every cursor movement capability and searches each frame for scrolled
// regions, which doubles its CPU time and saves no output.
#pragma once

#include "render/canvas.h"

struct terminfo_entry {
    const char *name;                                // TERM, or the fallback terminal type
    char *encoded_by_depth[COLOUR_DEPTH_COUNT];      // values for TERMINFO; nullptr if unsupported
    char *encoded_for_large_window[COLOURS_256 + 1]; // with LARGE_CURSOR_CAPABILITY
    bool uses_system_entry;             // this curses ignores a "hex:" entry in TERMINFO
    enum colour_depth max_colour_depth; // from the `colors` capability
    bool is_ansi; // `cup` starts with CSI, so unknown sequences are safe to send
};

// Loads the entry for TERM, passing `descriptor` to setupterm(). Prints a diagnostic and returns
// false if TERM is unset, has no entry or lacks `cup`. The caller calls terminfo_free(), also
// after a failure.
[[nodiscard]] bool terminfo_load(struct terminfo_entry *entry, int descriptor);

// Returns true if the entry for `colour_depth` writes the tokens of tty/update_encoder.h.
bool terminfo_uses_tokens(const struct terminfo_entry *entry, enum colour_depth colour_depth);

// Sets TERMINFO so that the next newterm() uses the entry for `colour_depth`. `is_large_window`
// must be true if a side of the window exceeds MAX_SMALL_WINDOW_SIDE.
void terminfo_select(const struct terminfo_entry *entry, enum colour_depth colour_depth,
                     bool is_large_window);

void terminfo_free(struct terminfo_entry *entry);
