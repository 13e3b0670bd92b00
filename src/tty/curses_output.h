// Converts canvases to terminal output with curses. Curses writes to a temporary file instead of
// the terminal, because it can neither report the size of its output nor cancel a blocked write.
#pragma once

#include "tty/output_buffer.h"
#include "tty/terminfo.h"

struct screen;

// Starts curses. Prints a diagnostic and returns nullptr if TERM is unsupported or the temporary
// file cannot be created. The caller frees the result with screen_close().
[[nodiscard]] struct screen *screen_open(int columns, int rows);
void screen_close(struct screen *screen);

// Returns the reduced terminfo entry, which `screen` owns.
const struct terminfo_entry *screen_get_terminfo(const struct screen *screen);

// These append the sequences that enter (`smcup`, `civis`, `clear`) and leave (`rmcup`, `cnorm`)
// the alternate screen. If `output_buffer` is nullptr, only the state of curses changes.
void screen_write_init_sequence(struct screen *screen, struct output_buffer *output_buffer);
void screen_write_restore_sequence(struct screen *screen, struct output_buffer *output_buffer);

// Forces a full repaint on the next frame. Call it when the terminal's contents are unknown.
void screen_invalidate(struct screen *screen);

// Appends the difference between the previous frame and `canvas`, which may be empty. The terminfo
// entry must support `canvas->settings.colour_depth`. Returns 0, or an errno value if the temporary
// file is full.
int screen_write_frame(struct screen *screen, const struct canvas *canvas,
                       struct output_buffer *output_buffer);
