// Detects the terminal's colour depth, which terminfo's `colors` capability usually understates.
#pragma once

#include "render/render_quality.h"

// Returns COLOURS_24BIT if COLORTERM or `term` indicates 24-bit colour and `known_depth` is not
// COLOURS_NONE. Otherwise returns `known_depth`.
enum colour_depth detect_colour_depth_from_environment(const char *term,
                                                       enum colour_depth known_depth);

// Returns true if terminals of type `term` accept DA2 (CSI > c), the secondary device attributes
// query, and the reply can identify their colour depth.
bool should_query_terminal_identity(const char *term);

// Returns the colour depth for `model` and `version`, the first two parameters of a DA2 reply. The
// result never has fewer colours than `known_depth`, and COLOURS_NONE is returned unchanged.
enum colour_depth detect_colour_depth_from_identity(int model, int version,
                                                    enum colour_depth known_depth);
