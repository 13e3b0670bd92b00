#include "tty/colour_depth.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/span.h"

// tmux and screen inherit COLORTERM from the outer terminal, but quantize 24-bit colours less
// accurately than the renderer does.
static bool is_multiplexed(const char *term)
{
    return getenv("TMUX") || getenv("STY") || span_starts_with(make_span(term), "screen") ||
           span_starts_with(make_span(term), "tmux");
}

enum colour_depth detect_colour_depth_from_environment(const char *term,
                                                       enum colour_depth known_depth)
{
    static const char *const truecolor_terminal_names[] = {
        "kitty", "foot", "alacritty", "wezterm", "ghostty", "iterm2", "contour"};
    const char *colorterm = getenv("COLORTERM");
    bool has_24bit_colour = strstr(term, "-direct") != nullptr;
    if (colorterm && !is_multiplexed(term) && strcmp(term, "linux") != 0)
        has_24bit_colour |= strcmp(colorterm, "truecolor") == 0 || strcmp(colorterm, "24bit") == 0;
    for (int i = 0; i < COUNT_OF(truecolor_terminal_names); i++)
        has_24bit_colour |= strcasestr(term, truecolor_terminal_names[i]) != nullptr;
    return has_24bit_colour && known_depth != COLOURS_NONE ? COLOURS_24BIT : known_depth;
}

bool should_query_terminal_identity(const char *term)
{
    return span_starts_with(make_span(term), "xterm") || span_starts_with(make_span(term), "putty");
}

enum colour_depth detect_colour_depth_from_identity(int model, int version,
                                                    enum colour_depth known_depth)
{
    // The DA2 replies of macOS Terminal (1;95), mosh (1;10), tmux (84) and screen (83) must not
    // match any row.
    static const struct {
        int model, min_version, max_version;
        enum colour_depth colour_depth;
    } known_terminals[] = {
        {41, 331, INT_MAX, COLOURS_24BIT}, // xterm and iTerm2
        {41, 0, 330, COLOURS_256},
        {1, 3600, INT_MAX, COLOURS_24BIT}, // kitty; VTE reports 1, 61 or 65, by version
        {61, 3600, INT_MAX, COLOURS_24BIT},
        {65, 3600, INT_MAX, COLOURS_24BIT},
        {0, 136, 136, COLOURS_24BIT}, // PuTTY
        {0, 115, 115, COLOURS_24BIT}, // Konsole reports 0 or 1, by version
        {1, 115, 115, COLOURS_24BIT},
        {0, 10, 10, COLOURS_24BIT},          // Windows Terminal
        {77, 20000, INT_MAX, COLOURS_24BIT}, // mintty
    };
    for (int i = 0; i < COUNT_OF(known_terminals) && known_depth != COLOURS_NONE; i++)
        if (model == known_terminals[i].model && version >= known_terminals[i].min_version &&
            version <= known_terminals[i].max_version &&
            known_terminals[i].colour_depth < known_depth)
            return known_terminals[i].colour_depth;
    return known_depth;
}
