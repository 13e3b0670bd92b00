// Reads cub3D scenes: "KEY value" lines, and a grid of 1, 0, 2, D and one of N, S, E or W.
#include <stdlib.h>
#include <string.h>

#include "map/formats/formats.h"

constexpr int TAB_WIDTH = 4;
constexpr int MAX_IGNORED_ITEMS = 8;

// The ignored keys and tiles, which are collected so that one warning reports them all.
struct ignored_list {
    const char *first_location;
    char items[MAX_IGNORED_ITEMS][48];
    unsigned count;
};

struct cub3d_scene {
    struct level_builder *builder;
    struct ignored_list ignored_items;
    struct row_list grid;
    bool is_spaced;         // whitespace separates the tiles
    unsigned seen_key_mask; // one bit for each index of `known_keys`
    bool has_sprite_keys;
    bool has_sprite_image[10]; // indexed by digit: a header line assigns it an image
};

enum { KEY_FLOOR, KEY_CEILING };
static const char *const known_keys[] = {
    [KEY_FLOOR] = "F", [KEY_CEILING] = "C", "NO", "SO", "WE", "EA"};

static bool has_path(struct span value)
{
    const char *dot = span_find_any(value, ".");
    return span_find_any(value, "/\\") || (dot && dot + 1 < value.end && is_letter(dot[1]));
}

// A key can start with a digit and a grid row with a letter, so the whole `line` is examined.
static bool is_key_line(struct span line)
{
    struct span value = span_trim(line);
    const struct span key = consume_word(&value);
    int rgb = 0;
    if (has_path(line) || span_find_any(line, ",") ||
        (!is_digit(*key.start) && parse_rgb(value, &rgb)))
        return true;
    int binary_digit_count = 0;
    int other_count = 0;
    for (const char *c = key.start; c < value.end; c++) {
        binary_digit_count += *c == '0' || *c == '1';
        other_count += !is_whitespace(*c) && *c != '0' && *c != '1';
    }
    return !span_is_empty(key) && !is_digit(*key.start) &&
           (other_count > binary_digit_count || span_equals_ignore_case(key, "R"));
}

// Returns true if `line` is a colour or texture key that identifies the file as a cub3D scene.
static bool is_distinctive_key_line(struct span line)
{
    const struct span name = consume_word(&line);
    const int key_index = span_find_name_index(name, known_keys, COUNT_OF(known_keys));
    int rgb = 0;
    if (key_index == KEY_FLOOR || key_index == KEY_CEILING)
        return span_find_any(line, ",") && parse_rgb(line, &rgb);
    return (key_index >= 0 ||
            (span_get_length(name) <= 2 && span_contains_ignore_case(line, ".xpm") &&
             !span_find_any(line, "\"'"))) &&
           has_path(line) && !span_find_any(line, "#");
}

static bool grid_contains_any(struct row_list grid, const char *characters)
{
    for (int i = 0; i < grid.count; i++)
        if (span_find_any(grid.items[i], characters))
            return true;
    return false;
}

// Returns true if `rows` has only cub3D tiles, including a wall and a start (N, S, E or W).
static bool is_headerless_scene(struct row_list rows)
{
    bool has_start = false;
    for (int i = 0; i < rows.count; i++) {
        for (const char *c = rows.items[i].start; c < rows.items[i].end; c++) {
            if (*c == '0' || *c == '1' || is_one_of(*c, "2D \t"))
                continue;
            if (!is_one_of(*c, "NSEW"))
                return false;
            has_start = true;
        }
    }
    return has_start && grid_contains_any(rows, "1");
}

bool is_cub3d_scene(struct row_list rows)
{
    for (int i = 0; i < rows.count; i++)
        if (is_distinctive_key_line(rows.items[i]))
            return true;
    return is_headerless_scene(rows);
}

static void record_ignored_item(struct ignored_list *ignored, const char *description,
                                struct span name)
{
    char item[sizeof ignored->items[0]];
    snprintf(item, sizeof item, "%s '%.*s'", description, min_int(12, span_get_length(name)),
             name.start);
    for (unsigned i = 0; i < ignored->count; i++)
        if (strcmp(item, ignored->items[i]) == 0)
            return;
    if (ignored->count == 0)
        ignored->first_location = name.start;
    if (ignored->count < MAX_IGNORED_ITEMS)
        memcpy(ignored->items[ignored->count++], item, sizeof item);
}

static void report_ignored_items(const struct ignored_list *ignored,
                                 struct diagnostics *diagnostics)
{
    char list[sizeof ignored->items + 2 * (size_t)MAX_IGNORED_ITEMS];
    int length = 0;
    for (unsigned i = 0; i < ignored->count; i++)
        length += snprintf(list + length, sizeof list - (size_t)length, "%s%s", i ? ", " : "",
                           ignored->items[i]);
    if (ignored->count > 0)
        report_warning(diagnostics, ignored->first_location, "ignored %s%s", list,
                       ignored->count == MAX_IGNORED_ITEMS ? ", and possibly more" : "");
}

static void read_key(struct cub3d_scene *scene, struct span line)
{
    struct level *level = scene->builder->level;
    const struct span name = consume_word(&line);
    const struct span value = span_trim(line);
    const int key_index = span_find_name_index(name, known_keys, COUNT_OF(known_keys));
    scene->has_sprite_keys |= key_index < 0 && is_one_of(*name.start, "Ss");
    if (span_get_length(name) == 1 && *name.start >= '3' && *name.start <= '9' && has_path(value) &&
        !span_contains_ignore_case(value, "wall") && !scene->builder->options.disables_inference) {
        scene->has_sprite_image[*name.start - '0'] = true;
        return;
    }
    if (key_index < 0 || scene->seen_key_mask & 1U << key_index) {
        record_ignored_item(&scene->ignored_items,
                            key_index < 0 ? "the unknown key" : "the duplicate key", name);
        return;
    }
    scene->seen_key_mask |= 1U << key_index;
    if (key_index > KEY_CEILING ||
        parse_rgb(value, key_index == KEY_FLOOR ? &level->floor_rgb : &level->ceiling_rgb))
        return;
    if (span_find_any(value, "/."))
        record_ignored_item(&scene->ignored_items, "the texture path of key", name);
    else
        report_warning(
            scene->builder->diagnostics, value.start,
            "ignored the invalid colour \"%.*s\"; expected red,green,blue, each from 0 to 255",
            SPAN_QUOTED(value));
}

// Reads the key lines of `rows`, and appends the other lines to `scene->grid`.
static void classify_lines(struct cub3d_scene *scene, struct row_list rows)
{
    bool has_warned = false;
    for (int i = 0; i < rows.count; i++) {
        if (!is_key_line(rows.items[i])) {
            if (!span_is_empty(span_trim(rows.items[i])))
                row_list_add(&scene->grid, span_trim_end(rows.items[i]), scene->builder);
            continue;
        }
        if (scene->grid.count > 0 && !has_warned) {
            report_warning(
                scene->builder->diagnostics, rows.items[i].start,
                "this key follows the grid; a .cub file must have all keys before the grid");
            has_warned = true;
        }
        read_key(scene, rows.items[i]);
    }
}

static char get_glyph_at(const struct cub3d_scene *scene, struct tile_position position)
{
    const bool is_inside = position.y >= 0 && position.y < scene->grid.count && position.x >= 0 &&
                           position.x < span_get_length(scene->grid.items[position.y]);
    return (char)(is_inside ? scene->grid.items[position.y].start[position.x] : ' ');
}

// Defines each digit from 3 to 9 as scenery, unless it occurs on the border or forms a wall
// cluster. A cluster averages at least 1 adjacent wall per occurrence, or 3 if the header has
// sprite keys. If the digit has its own image, it must also average more than 2 equal neighbours.
static void infer_sprite_digits(struct cub3d_scene *scene)
{
    struct {
        int count, wall_neighbour_count, equal_neighbour_count;
        bool is_on_border;
    } digits[10] = {{}};
    for (struct tile_position position = {0, 0}; position.y < scene->grid.count; position.y++) {
        for (position.x = 0; position.x < span_get_length(scene->grid.items[position.y]);
             position.x++) {
            const int digit = get_glyph_at(scene, position) - '0';
            for (enum direction direction = 0;
                 digit >= 3 && digit <= 9 && direction < DIRECTION_COUNT; direction++) {
                const struct tile_position adjacent_position =
                    step_tile_position(position, direction);
                const char adjacent_glyph =
                    get_glyph_at(scene, scene->is_spaced && adjacent_position.y == position.y
                                            ? step_tile_position(adjacent_position, direction)
                                            : adjacent_position);
                digits[digit].count += direction == EAST;
                digits[digit].wall_neighbour_count +=
                    adjacent_glyph == '1' || adjacent_glyph == '0' + digit;
                digits[digit].equal_neighbour_count += adjacent_glyph == '0' + digit;
                digits[digit].is_on_border |= is_whitespace(adjacent_glyph);
            }
        }
    }
    for (int digit = 3; digit <= 9; digit++) {
        const bool has_image = scene->has_sprite_image[digit];
        const int count = digits[digit].count;
        const bool is_wall_cluster =
            digits[digit].wall_neighbour_count >=
                (has_image || scene->has_sprite_keys ? 3 : 1) * count &&
            (!has_image || digits[digit].equal_neighbour_count > 2 * count);
        if (!digits[digit].is_on_border && !is_wall_cluster)
            scene->builder->legend.definitions['0' + digit] =
                make_tile_definition(digit % 2 ? KIND_LAMP : KIND_BONES);
    }
}

static void define_tiles(struct cub3d_scene *scene)
{
    struct legend *legend = &scene->builder->legend;
    *legend = (struct legend){};
    for (int number = 1; number <= 9; number++)
        legend->definitions['0' + number] = make_numbered_wall(number);
    legend->definitions[' '].kind = legend->definitions['\t'].kind = KIND_VOID;
    legend->definitions['0'].kind = KIND_FLOOR;
    legend->definitions['2'] = (struct tile_definition){.kind = KIND_BARREL};
    legend->definitions['D'].kind = legend->definitions['d'].kind = KIND_DOOR;
    const char *start_glyphs = grid_contains_any(scene->grid, "ESWN") ? "ESWN" : "eswn";
    for (enum direction facing = 0; facing < DIRECTION_COUNT; facing++)
        legend->definitions[(uint8_t)start_glyphs[facing]] = make_start_definition(facing);
}

static void add_row(struct cub3d_scene *scene, struct span row)
{
    struct level_builder *builder = scene->builder;
    const int stride = scene->is_spaced ? 2 : 1;
    const int indent = (int)(span_trim(row).start - row.start);
    for (int x = indent % stride; x < span_get_length(row) && !builder->is_aborted; x += stride) {
        const char *location = row.start + x;
        const struct tile_definition *definition = &builder->legend.definitions[(uint8_t)*location];
        if (definition->kind == KIND_UNKNOWN) {
            record_ignored_item(&scene->ignored_items, "the unknown tile",
                                (struct span){location, location + 1});
            builder->legend.definitions[(uint8_t)*location].kind = KIND_FLOOR;
        }
        level_builder_add_cell(builder, definition, location);
        while (*location == '\t' && !scene->is_spaced && builder->cursor.x % TAB_WIDTH != 0 &&
               !builder->is_aborted)
            level_builder_add_cell(builder, definition, location);
    }
    level_builder_end_row(builder);
}

// Warns about the first floor tile that is adjacent to void. cub3D requires a closed border, but
// here void is solid, so the level is playable.
static void report_open_border(const struct cub3d_scene *scene)
{
    const struct tile_grid *level_tiles = &scene->builder->level->tiles;
    const struct tile_grid tiles = level_builder_get_tiles(scene->builder);
    for (struct tile_position position = {0, 0}; position.y < tiles.height; position.y++) {
        for (position.x = 0; position.x < level_tiles->width; position.x++) {
            for (enum direction direction = 0;
                 direction < DIRECTION_COUNT && shape_is_open(get_shape_at(&tiles, position));
                 direction++) {
                if (get_shape_at(&tiles, step_tile_position(position, direction)) != SHAPE_VOID)
                    continue;
                const struct span row = scene->grid.items[position.y];
                const int column =
                    min_int(position.x * (scene->is_spaced ? 2 : 1), span_get_length(row) - 1);
                report_warning(
                    scene->builder->diagnostics, row.start + column,
                    "the border is open to the %s of this tile; tiles outside the grid are solid",
                    direction_names[direction]);
                return;
            }
        }
    }
}

static void report_first_tab(const struct cub3d_scene *scene)
{
    for (int i = 0; i < scene->grid.count && !scene->is_spaced; i++) {
        const char *tab = span_find_any(scene->grid.items[i], "\t");
        if (tab) {
            report_warning(scene->builder->diagnostics, tab,
                           "tabs in the grid are expanded with a tab width of %d; use spaces to "
                           "avoid ambiguity",
                           TAB_WIDTH);
            return;
        }
    }
}

void read_cub3d_scene(struct level_builder *builder, struct row_list rows)
{
    struct cub3d_scene scene = {.builder = builder};
    classify_lines(&scene, rows);
    scene.is_spaced = are_rows_spaced(scene.grid);
    define_tiles(&scene);
    if (!builder->options.disables_inference)
        infer_sprite_digits(&scene);
    builder->has_symbols = builder->has_standard_walls = true;
    for (int digit = 0; digit <= 9; digit++) {
        const struct tile_definition *definition = find_number_definition(&builder->numbers, digit);
        if (definition)
            builder->legend.definitions['0' + digit] = *definition;
    }
    for (int i = 0; i < scene.grid.count && !builder->is_aborted; i++)
        add_row(&scene, scene.grid.items[i]);
    report_ignored_items(&scene.ignored_items, builder->diagnostics);
    if (scene.grid.count > 0 && !builder->is_aborted) {
        report_first_tab(&scene);
        report_open_border(&scene);
        if (!builder->has_start)
            report_warning(builder->diagnostics, scene.grid.items[0].start,
                           "no player start (N, S, E or W); starting in the largest open region");
    }
    free(scene.grid.items);
}
