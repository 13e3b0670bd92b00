// Render settings: the style, the colour depth, and the quality level that the bandwidth allows.
#pragma once

enum render_style { STYLE_ASCII, STYLE_BLOCKS, STYLE_COUNT };
enum colour_depth {
    COLOURS_24BIT,
    COLOURS_256,
    COLOURS_16,
    COLOURS_8,
    COLOURS_NONE,
    COLOUR_DEPTH_COUNT
};

extern const char *const style_names[STYLE_COUNT];

enum detail_level {
    DETAIL_MINIMAL, // planes have one colour per row, and walls have only coarse joints
    DETAIL_LOW,     // the floor is lit per tile; no seams, outlines or ceiling light
    DETAIL_MEDIUM,
    DETAIL_HIGH, // the reflectance varies per wall block and floor segment
};

// A row of `quality_levels`, which is ordered from the highest quality (index 0) to the lowest.
struct quality_level {
    enum colour_depth max_colour_depth;
    enum detail_level detail;
    int light_step;        // interval between the light levels that are used
    double view_scale;     // viewport size as a fraction of the window's width and height
    double bytes_per_cell; // estimated output per frame and window cell while the camera moves
    double min_fps;        // below this frame rate, the next lower quality is preferred
};

constexpr int QUALITY_LEVEL_COUNT = 9;
constexpr int MIN_COLUMNS = 40;
constexpr int MIN_ROWS = 12;
extern const struct quality_level quality_levels[QUALITY_LEVEL_COUNT];

struct render_settings {
    enum render_style style;
    enum colour_depth colour_depth;
    int quality_level;
};

// Returns the index of the highest quality level that applies to `colour_depth`.
int get_max_quality_level(enum colour_depth colour_depth);

// Returns the viewport size as a fraction of the window size. The viewport is never smaller than
// MIN_COLUMNS x MIN_ROWS.
double get_view_scale(int quality_level, int column_count, int row_count);
// Returns the number of quality levels that the minimum viewport size makes identical to the
// previous level, in a window of `column_count` x `row_count`.
int count_redundant_quality_levels(int column_count, int row_count);

// Returns the settings for `quality_level`, limited to get_max_quality_level(). The resulting
// colour depth is the lower of `colour_depth` and that level's maximum.
struct render_settings make_render_settings(enum render_style style, enum colour_depth colour_depth,
                                            int quality_level);

static inline bool are_render_settings_equal(struct render_settings a, struct render_settings b)
{
    return a.style == b.style && a.colour_depth == b.colour_depth &&
           a.quality_level == b.quality_level;
}

static inline enum detail_level get_detail_level(const struct render_settings *settings)
{
    return quality_levels[settings->quality_level].detail;
}

// Returns true if surfaces are drawn as background colours with dark foreground lines. Otherwise
// they are glyphs on black, and the glyph density shows the light level.
static inline bool uses_background_colours(const struct render_settings *settings)
{
    return settings->colour_depth <= COLOURS_256;
}
