#include "support/map_parser.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static char *format_tile_grid(const struct tile_grid *tiles)
{
    char *tile_string = allocate_array(tile_grid_get_area(tiles) + (size_t)tiles->height + 1, 1);
    char *cursor = tile_string;
    for (struct tile_position position = {0, 0}; position.y < tiles->height; position.y++) {
        for (position.x = 0; position.x < tiles->width; position.x++) {
            const uint8_t tile = get_tile_at(tiles, position);
            *cursor++ = (char)(get_tile_shape(tile) == SHAPE_WALL
                                   ? '1' + (int)get_tile_material(tile)
                                   : " .oD#=~X!JF%LPT"[get_tile_shape(tile)]);
        }
        *cursor++ = '/';
    }
    return tile_string;
}

const struct parse_result *parse_test_map_with_options(const char *text,
                                                       struct parse_options options)
{
    static struct parse_result result;
    level_free(&result.level);
    free(result.messages);
    free(result.tile_string);
    size_t size = 0;
    struct diagnostics diagnostics = {.stream = open_string_stream(&result.messages, &size)};
    set_diagnostics_file(&diagnostics, "m", skip_byte_order_mark(text, strlen(text)));
    result.is_valid = parse_level(&result.level, diagnostics.text, options, &diagnostics);
    result.tile_string = format_tile_grid(&result.level.tiles);
    fclose(diagnostics.stream);
    return &result;
}

const struct parse_result *parse_test_map(const char *text)
{
    return parse_test_map_with_options(text, (struct parse_options){});
}
