#include "support/scene_fixture.h"

#include "render/colour.h"

struct canvas render_test_scene(const struct world *world, int column_count, int row_count,
                                struct render_settings settings)
{
    struct renderer renderer = {};
    struct canvas canvas = {.settings = settings};
    canvas_resize(&canvas, column_count, row_count);
    render_scene(&renderer, canvas, world,
                 (struct camera){.position = get_player_entity(world, 0)->position,
                                 .heading = get_player_entity(world, 0)->heading,
                                 .z = get_player_entity(world, 0)->z});
    renderer_free(&renderer);
    return canvas;
}

struct canvas render_map(const char *map, struct render_settings settings)
{
    return render_test_scene(create_test_world(map), SCENE_COLUMNS, SCENE_ROWS, settings);
}

int count_differing_cells(struct canvas a, struct canvas b, struct rectangle region)
{
    int difference_count = 0;
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++)
            difference_count += memcmp(canvas_get_cell(&a, x, y), canvas_get_cell(&b, x, y),
                                       sizeof(struct cell)) != 0;
    canvas_free(&a);
    canvas_free(&b);
    return difference_count;
}

int count_map_differences(const char *map_a, const char *map_b, struct render_settings settings)
{
    return count_differing_cells(render_map(map_a, settings), render_map(map_b, settings),
                                 (struct rectangle){0, 0, SCENE_COLUMNS, SCENE_ROWS});
}

double measure_brightness(struct canvas canvas, struct rectangle region)
{
    double sum = 0;
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++)
            sum += rgb_get_brightness(get_displayed_rgb(
                canvas.settings.colour_depth, canvas_get_cell(&canvas, x, y)->background));
    canvas_free(&canvas);
    return sum / region.width / region.height;
}

// With COLOURS_NONE, a cell takes its glyph from the palette entry, so a missing entry gives 0.
bool is_palette_index_defined(int palette_index)
{
    static const struct palette monochrome_palette = {.settings.colour_depth = COLOURS_NONE};
    const struct shade shade = {FULL_LIGHT_LEVEL, TINT_FIRE};
    return palette_index > PALETTE_NONE && palette_index < PALETTE_SIZE &&
           palette_compute_cell(&monochrome_palette, palette_index, shade).glyph != 0;
}
