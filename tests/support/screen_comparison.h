// Compares the screen of libvterm with a canvas.
#pragma once

#include <vterm.h>

#include "render/canvas.h"

constexpr int MISMATCH_TEXT_SIZE = 100;

// Returns the number of cells whose glyph or visible colours differ, and describes the first in
// `first_mismatch`.
int count_mismatched_cells(VTerm *vterm, const struct canvas *canvas,
                           char first_mismatch[MISMATCH_TEXT_SIZE]);
