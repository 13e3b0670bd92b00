#include "render/render_quality.h"

#include "base/geometry.h"

const char *const style_names[STYLE_COUNT] = {[STYLE_ASCII] = "ascii", [STYLE_BLOCKS] = "blocks"};

// clang-format off
const struct quality_level quality_levels[QUALITY_LEVEL_COUNT] = {
    // max_colour_depth, detail, light_step, view_scale, bytes_per_cell, min_fps
    {COLOURS_24BIT, DETAIL_HIGH,    1, 1.00, 1.00, 54},
    {COLOURS_24BIT, DETAIL_MEDIUM,  2, 1.00, 0.90, 54},
    {COLOURS_256,   DETAIL_MEDIUM,  5, 1.00, 0.48, 54},
    {COLOURS_256,   DETAIL_LOW,     5, 1.00, 0.36, 54},
    {COLOURS_256,   DETAIL_MINIMAL, 6, 1.00, 0.32, 54},
    {COLOURS_256,   DETAIL_MINIMAL, 6, 0.84, 0.25, 28},
    {COLOURS_256,   DETAIL_MINIMAL, 6, 0.53, 0.13, 29},
    {COLOURS_256,   DETAIL_MINIMAL, 6, 0.45, 0.10, 18},
    {COLOURS_256,   DETAIL_MINIMAL, 6, 0.30, 0.06, 0},
};
// clang-format on

int get_max_quality_level(enum colour_depth colour_depth)
{
    int quality_level = 0;
    while (colour_depth != COLOURS_24BIT &&
           quality_levels[quality_level].max_colour_depth == COLOURS_24BIT)
        quality_level++;
    return quality_level;
}

double get_view_scale(int quality_level, int column_count, int row_count)
{
    return max_double(quality_levels[quality_level].view_scale,
                      max_double((double)MIN_COLUMNS / column_count, (double)MIN_ROWS / row_count));
}

int count_redundant_quality_levels(int column_count, int row_count)
{
    int count = 0;
    for (int quality_level = 1; quality_level < QUALITY_LEVEL_COUNT; quality_level++)
        count += quality_levels[quality_level].view_scale < 1 &&
                 get_view_scale(quality_level, column_count, row_count) ==
                     get_view_scale(quality_level - 1, column_count, row_count);
    return count;
}

struct render_settings make_render_settings(enum render_style style, enum colour_depth colour_depth,
                                            int quality_level)
{
    quality_level = quality_level > get_max_quality_level(colour_depth)
                        ? quality_level
                        : get_max_quality_level(colour_depth);
    return (struct render_settings){style,
                                    colour_depth > quality_levels[quality_level].max_colour_depth
                                        ? colour_depth
                                        : quality_levels[quality_level].max_colour_depth,
                                    quality_level};
}
