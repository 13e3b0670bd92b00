#include "cli/commands.h"

#include <stdlib.h>

#include "campaign/catalog.h"
#include "cli/game_setup.h"
#include "cli/settings.h"
#include "map/generate.h"
#include "map/parse.h"
#include "render/frame.h"
#include "tty/terminal.h"

static void print_map_summary(const struct map *map)
{
    const struct level *level = &map->level;
    const int object_count = count_placements(level, ROLE_OBSTACLE) +
                             count_placements(level, ROLE_SCENERY) +
                             count_placements(level, ROLE_PICKUP);
    const struct vec start = get_tile_centre(level->start.position);
    print_sanitized(stdout, map->name);
    printf(": %dx%d, %d walls, %d doors, %d enemies, %d objects, start %g,%g,%d\n",
           level->tiles.width, level->tiles.height, level->wall_count,
           count_placements(level, ROLE_DOOR), count_placements(level, ROLE_ENEMY), object_count,
           start.x, start.y, (int)get_direction_heading(level->start.definition.facing));
}

int run_check_command(const struct options *options)
{
    bool is_valid = true;
    for (int i = 0; i < options->map_count; i++) {
        struct diagnostics diagnostics = {.stream = stderr};
        struct pack pack = {};
        is_valid &= catalog_load_named(&pack, options->map_names[i],
                                       (struct parse_options){.grid_name = options->grid_name,
                                                              .validates_all_levels = true},
                                       &diagnostics) &&
                    !(options->is_strict && diagnostics.warning_count > 0);
        for (int level_index = 0; level_index < pack.map_count; level_index++)
            print_map_summary(pack.maps[level_index]);
        pack_free(&pack);
    }
    return is_valid ? EXIT_SUCCESS : EXIT_FAILURE;
}

// Replaces the default in `*size` with --size, if that was given. Prints an error and returns false
// if the result is outside `min_size` to `max_size`.
static bool resolve_size(const struct options *options, struct tile_position min_size,
                         struct tile_position max_size, struct tile_position *size)
{
    if (options->width)
        *size = (struct tile_position){options->width, options->height};
    const bool is_valid = size->x >= min_size.x && size->y >= min_size.y && size->x <= max_size.x &&
                          size->y <= max_size.y;
    if (!is_valid)
        print_diagnostic("error", "--size %dx%d: expected a size from %dx%d to %dx%d", size->x,
                         size->y, min_size.x, min_size.y, max_size.x, max_size.y);
    return is_valid;
}

int run_dump_command(const struct options *options)
{
    struct tile_position size = {80, 24};
    if (!resolve_size(options, (struct tile_position){MIN_COLUMNS, MIN_ROWS},
                      (struct tile_position){MAX_COLUMNS, MAX_ROWS}, &size))
        return EXIT_USAGE;
    struct campaign *campaign = create_requested_campaign(options);
    if (!campaign)
        return EXIT_FAILURE;
    struct match match;
    const int slot = start_local_match(&match, campaign, get_player_name(options), false);
    struct canvas canvas = {.settings =
                                make_render_settings(get_effective_style(options), COLOURS_NONE,
                                                     get_effective_quality_level(options, 0))};
    struct renderer renderer = {};
    char use_key[KEY_NAMES_SIZE];
    char help_key[KEY_NAMES_SIZE];
    bindings_format_key_names(&options->bindings, ACTION_USE, 1, use_key);
    bindings_format_key_names(&options->bindings, ACTION_HELP, 1, help_key);
    canvas_resize(&canvas, size.x, size.y);
    render_frame(&renderer, &canvas, &campaign->world,
                 &(struct hud_state){.viewer_slot = slot,
                                     .level_number = campaign_get_level_number(campaign),
                                     .fov = options->settings[SETTING_FOV],
                                     .use_key_label = use_key,
                                     .help_key_label = help_key,
                                     .shows_minimap = options->settings[SETTING_MINIMAP]});
    canvas_print(&canvas, stdout);
    renderer_free(&renderer);
    canvas_free(&canvas);
    match_free(&match);
    return EXIT_SUCCESS;
}

int run_generate_command(const struct options *options)
{
    struct tile_position size = {DEFAULT_GENERATED_WIDTH, DEFAULT_GENERATED_HEIGHT};
    if (!resolve_size(options, (struct tile_position){MIN_GENERATED_SIDE, MIN_GENERATED_SIDE},
                      (struct tile_position){MAX_MAP_SIDE, MAX_MAP_SIDE}, &size))
        return EXIT_USAGE;
    struct file_buffer map_file = generate_map((struct generator_parameters){
        .seed = options->seed, .width = size.x, .height = size.y, .depth = 1});
    fwrite(map_file.text, 1, map_file.size, stdout);
    file_buffer_free(&map_file);
    return EXIT_SUCCESS;
}
