#include "map/generate.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "map/generator/generator.h"

constexpr int CELL_SIZE_TILES = 12;  // nominal side of a lattice cell
constexpr int MAX_LATTICE_SIDE = 32; // in cells; keeps the largest level within MAX_ENTITIES

// clang-format off
static const struct generator_style styles[] = {
    // theme        corridor walls  ornaments furniture, title nouns, sky %, lava
    {THEME_KEEP,    STONE,   "1123", "669",   "ATBU", {"Ward", "Barracks", "Bastion"}, 45, false},
    {THEME_DUNGEON, BRICK,   "2241", "44",    "BBU",  {"Cellars", "Pits", "Cisterns"}, 0, true},
    {THEME_GARDEN,  MOSS,    "4448", "4",     "PPU",  {"Garden", "Orchard", "Walks"}, 100, false},
    {THEME_LIBRARY, WOOD,    "773",  "97",    "TTA",  {"Archive", "Galleries", "Scriptorium"}, 0, false},
    {THEME_CRYPT,   STONE,   "884",  "8",     "UFA",  {"Vaults", "Catacombs", "Tombs"}, 10, true},
    {THEME_THRONE,  STONE,   "818",  "669",   "UAF",  {"Court", "Chambers", "Halls"}, 25, true},
};
// clang-format on

// Defines the glyphs that the generator uses in addition to the default legend.
static const char legend_lines[] = "legend: p = guard patrol\n"
                                   "legend: y = guard normal\n"
                                   "legend: q = crossbowman hard\n"
                                   "legend: l = knight with gold-key\n"
                                   "legend: k = gold-key 2\n"
                                   "legend: * = false-wall 2\n"
                                   "legend: e = hound 2\n"
                                   "legend: s = guard 2\n"
                                   "legend: z = sapper 2\n"
                                   "legend: ~ = lava\n"
                                   "legend: _ = lift\n";

static const char *select_briefing(const struct generator *generator)
{
    for (int i = 0; i < count_rooms(generator); i++)
        if (generator->rooms[i].role == ROOM_SWITCH)
            return "The gold key is behind a gate. Find the lever first.";
    return "Find the gold key, then the door that it opens.";
}

// Omits the default values at the end of each row of a layer, and replaces reserved floor.
static void print_grid(const struct tile_grid *grid, bool is_layer, FILE *stream)
{
    for (uint8_t *row = grid->data; row < grid->data + tile_grid_get_area(grid);
         row += grid->width) {
        int length = grid->width;
        while (is_layer && length > 1 && row[length - 1] == '.')
            length--;
        for (int x = 0; x < length; x++)
            row[x] = row[x] == RESERVED_FLOOR_GLYPH ? '.' : row[x];
        fwrite(row, 1, (size_t)length, stream);
        fputc('\n', stream);
    }
}

static void print_map(struct generator *generator, FILE *stream)
{
    static const char *const adjectives[] = {"Silent", "Sunken", "Broken",  "Hollow",
                                             "Frozen", "Ashen",  "Crooked", "Forgotten"};
    const struct generator_style *style = generator->style;
    const char *adjective = adjectives[sample_int(generator, 0, COUNT_OF(adjectives) - 1)];
    fprintf(stream, "title: The %s %s\n", adjective,
            style->title_nouns[sample_int(generator, 0, COUNT_OF(style->title_nouns) - 1)]);
    fprintf(stream, "briefing: %s\npar: %d\n", select_briefing(generator),
            30 + 10 * count_rooms(generator));
    fprintf(stream, "palette: %s\nwalls: %s\n%s", theme_names[style->theme],
            material_names[style->corridor_material], legend_lines);
    for (int i = 0; i < generator->jump_pad_count; i++)
        fprintf(stream, "legend: %c = jump-pad %d\nlegend: %c = landing %d\n", JUMP_PAD_GLYPHS[i],
                i + 1, LANDING_GLYPHS[i], i + 1);
    fputc('\n', stream);
    print_grid(&generator->glyphs, false, stream);
    fputs("\nfloor-heights:\n", stream);
    print_grid(&generator->floors, true, stream);
    fputs("\nceiling-heights:\n", stream);
    print_grid(&generator->ceilings, true, stream);
}

static struct tile_grid create_filled_grid(struct generator_parameters parameters, uint8_t value)
{
    struct tile_grid grid = {parameters.width, parameters.height, nullptr};
    grid.data = allocate_array(tile_grid_get_area(&grid), 1);
    if (value)
        memset(grid.data, value, tile_grid_get_area(&grid));
    return grid;
}

struct file_buffer generate_map(struct generator_parameters parameters)
{
    struct generator generator = {
        .parameters = parameters,
        .random_state = hash_mix(parameters.seed, 0),
        .glyphs = create_filled_grid(parameters, '#'),
        .gallery_rises = create_filled_grid(parameters, 0),
        .floors = create_filled_grid(parameters, '.'),
        .ceilings = create_filled_grid(parameters, '.'),
        .lattice_size = {clamp_int(parameters.width / CELL_SIZE_TILES, 3, MAX_LATTICE_SIDE),
                         clamp_int(parameters.height / CELL_SIZE_TILES, 2, MAX_LATTICE_SIDE)},
    };
    generator.style = &styles[sample_int(&generator, 0, COUNT_OF(styles) - 1)];
    generator.rooms = allocate_array((size_t)count_rooms(&generator), sizeof *generator.rooms);
    build_room_graph(&generator);
    choose_room_features(&generator);
    carve_rooms(&generator);
    build_room_features(&generator);
    populate_rooms(&generator);
    assign_heights(&generator);
    struct file_buffer map_file = {.name = format_string("generated-%" PRIu64, parameters.seed)};
    FILE *stream = open_string_stream(&map_file.text, &map_file.size);
    print_map(&generator, stream);
    fclose(stream);
    free(generator.rooms);
    free(generator.glyphs.data);
    free(generator.gallery_rises.data);
    free(generator.floors.data);
    free(generator.ceilings.data);
    return map_file;
}
