// Draws the explored tiles, with north at the top, as a minimap or a full-screen automap.
#include "base/memory.h"
#include "game/damage.h"
#include "game/door.h"
#include "game/entity.h"
#include "game/explored_tiles.h"
#include "game/trigger.h"
#include "render/art/art.h"
#include "render/hud/hud.h"
#include "render/hud/panel.h"

constexpr int MINIMAP_MIN_COLUMNS = 60;
constexpr int MIN_FULL_PROGRESS_COLUMNS = 68;

// On the automap, a tile is two cells wide, because a cell is about twice as high as it is wide. On
// the minimap, two tiles of a column share one cell, which shows the `narrow_glyph` of one of them.
struct map_symbol {
    char glyphs[2], narrow_glyph;
    bool is_on_floor; // the background is the floor's, and TEXT_DIM selects its foreground too
    enum text_style_id style_id;
};

struct map_options {
    bool has_shades; // background colours give the floor heights
    bool is_minimap; // omits obstacles, pickups other than keys and, if `has_shades`, ledges
};

static const struct map_symbol shape_symbols[SHAPE_COUNT] = {
    [SHAPE_OBSTACLE] = {{'o', ' '}, 'o', true, TEXT_DIM},
    [SHAPE_EXIT] = {{'E', 'X'}, 'X', false, TEXT_POSITIVE},
    [SHAPE_LAVA] = {{'~', '~'}, '~', false, TEXT_LAVA},
    [SHAPE_LIFT] = {{'^', 'v'}, '=', true, TEXT_BOLD},
    [SHAPE_JUMP_PAD] = {{'^', '^'}, '*', true, TEXT_IRON},
    [SHAPE_TELEPORTER] = {{'(', ')'}, 'o', true, TEXT_IRON},
};

// Returns true if the tile adjacent to `tile` in `direction` is more than one step lower.
static bool has_ledge(const struct world *world, struct tile_position tile,
                      enum direction direction)
{
    const struct tile_position neighbour = step_tile_position(tile, direction);
    return shape_is_open(get_shape_at(&world->tiles, neighbour)) &&
           get_tile_heights(world->level, tile).floor >
               get_tile_heights(world->level, neighbour).raised_floor + 1;
}

// Returns the symbol of an empty floor. Without shades, a digit gives its height in tiles.
static struct map_symbol get_floor_symbol(const struct world *world, struct tile_position tile,
                                          struct map_options options)
{
    const int height = (int)get_base_floor_height(world->level, tile);
    const char fill = (char)(options.has_shades ? ' ' : height > 0 ? '0' + height : '.');
    if (get_tile_heights(world->level, tile).floor <= 1 ||
        (options.is_minimap && options.has_shades))
        return (struct map_symbol){{fill, ' '}, fill, true, TEXT_DIM};
    const char edge = (char)(has_ledge(world, tile, SOUTH)   ? '_'
                             : has_ledge(world, tile, NORTH) ? '"'
                                                             : 0);
    const char left = (char)(has_ledge(world, tile, WEST) ? '|' : edge ? edge : fill);
    const char right = (char)(has_ledge(world, tile, EAST) ? '|' : edge ? edge : ' ');
    return (struct map_symbol){{left, right}, right == '|' ? right : left, true, TEXT_DIM};
}

static struct map_symbol get_open_tile_symbol(const struct world *world, struct tile_position tile,
                                              struct map_options options)
{
    for (struct entity_iterator iterator = iterate_nearby_entities(tile, 0);
         get_next_entity(world, &iterator);) {
        const enum entity_kind kind = world->entities[iterator.index].kind;
        const enum key key = entity_kinds[kind].key;
        if (pickup_art[kind].icon && (key || !options.is_minimap))
            return (struct map_symbol){{pickup_art[kind].icon, key ? 'k' : ' '},
                                       'k',
                                       true,
                                       key == IRON_KEY ? TEXT_IRON : TEXT_GOLD};
    }
    const enum tile_shape shape = get_shape_at(&world->tiles, tile);
    return shape_symbols[shape].narrow_glyph && !(options.is_minimap && shape == SHAPE_OBSTACLE)
               ? shape_symbols[shape]
               : get_floor_symbol(world, tile, options);
}

static struct map_symbol get_tile_symbol(const struct world *world,
                                         const struct entity *player_entity,
                                         struct tile_position tile, struct map_options options)
{
    static const struct map_symbol door_symbols[] = {
        [NO_KEY] = {{'[', ']'}, '+', false, TEXT_DOOR},
        [GOLD_KEY] = {{'G', 'G'}, 'G', false, TEXT_GOLD},
        [IRON_KEY] = {{'I', 'I'}, 'I', false, TEXT_IRON}};
    static const struct map_symbol player_symbols[] = {{{'-', '>'}, '>', false, TEXT_SELECTED},
                                                       {{'\\', '/'}, 'v', false, TEXT_SELECTED},
                                                       {{'<', '-'}, '<', false, TEXT_SELECTED},
                                                       {{'/', '\\'}, '^', false, TEXT_SELECTED}};
    const enum tile_shape shape = get_shape_at(&world->tiles, tile);
    if (are_tile_positions_equal(tile, get_tile_position(player_entity->position)))
        return player_symbols[get_nearest_direction(player_entity->heading)];
    if (!is_tile_explored(world, tile))
        return (struct map_symbol){{' ', ' '}, ' ', false, TEXT_DIM};
    if (shape_is_open(shape))
        return get_open_tile_symbol(world, tile, options);
    if (shape == SHAPE_DOOR && is_closed_gate(world, get_door_at(world, tile)))
        return (struct map_symbol){{'M', 'M'}, '+', false, TEXT_NEGATIVE};
    if (shape == SHAPE_SWITCH)
        return (struct map_symbol){
            {'o', '/'}, '/', false, is_switch_active(world, tile) ? TEXT_DIM : TEXT_NEGATIVE};
    if (shape == SHAPE_DOOR)
        return door_symbols[get_door_at(world, tile)->key];
    if (!options.is_minimap && tile_is_barred(get_tile_at(&world->tiles, tile)))
        return (struct map_symbol){{':', ':'}, ':', false, TEXT_IRON};
    return shape_symbols[shape].narrow_glyph
               ? shape_symbols[shape]
               : (struct map_symbol){{'#', '#'}, '#', false, TEXT_WALL};
}

// A tile as it appears on a map.
struct map_tile {
    struct map_symbol symbol;
    struct text_style style;
};

// The inputs that are the same for all tiles of a map.
struct map_view {
    const struct render_settings *settings;
    const struct world *world;
    const struct entity *player_entity;
    bool is_minimap;
};

static struct map_tile get_map_tile(const struct map_view *view, struct tile_position tile)
{
    const struct map_symbol symbol = get_tile_symbol(
        view->world, view->player_entity, tile,
        (struct map_options){uses_background_colours(view->settings), view->is_minimap});
    const struct text_style style = get_text_style(view->settings, symbol.style_id);
    if (!symbol.is_on_floor)
        return (struct map_tile){symbol, style};
    const struct text_style floor_style =
        get_floor_text_style(view->settings, get_tile_heights(view->world->level, tile).floor);
    return (struct map_tile){symbol,
                             symbol.style_id == TEXT_DIM
                                 ? floor_style
                                 : (struct text_style){style.foreground, floor_style.background}};
}

// Of two tiles that share a cell, the one with the higher priority is shown.
enum map_priority {
    PRIORITY_UNEXPLORED,
    PRIORITY_FLOOR,
    PRIORITY_WALL,
    PRIORITY_FEATURE,
    PRIORITY_PLAYER
};

static enum map_priority get_map_priority(struct map_symbol symbol)
{
    switch (symbol.style_id) {
    case TEXT_DIM:
        return symbol.is_on_floor ? PRIORITY_FLOOR : PRIORITY_UNEXPLORED;
    case TEXT_LAVA:
        return PRIORITY_FLOOR;
    case TEXT_WALL:
        return PRIORITY_WALL;
    case TEXT_SELECTED:
        return PRIORITY_PLAYER;
    default:
        return PRIORITY_FEATURE;
    }
}

// Returns the minimap cell for `upper_tile` and the tile to its south.
static struct cell get_minimap_cell(const struct map_view *view, struct tile_position upper_tile)
{
    const struct map_tile upper = get_map_tile(view, upper_tile);
    const struct map_tile lower = get_map_tile(view, step_tile_position(upper_tile, SOUTH));
    const bool is_lower_shown = get_map_priority(lower.symbol) > get_map_priority(upper.symbol);
    const struct map_tile shown = is_lower_shown ? lower : upper;
    const struct map_tile hidden = is_lower_shown ? upper : lower;
    const struct tile_position opposite_tile = {upper_tile.x,
                                                upper_tile.y + (is_lower_shown ? -1 : 2)};
    // A wall would close a corridor that is one tile wide, so it becomes a line beside the floor.
    if (get_map_priority(shown.symbol) == PRIORITY_WALL &&
        get_map_priority(hidden.symbol) == PRIORITY_FLOOR &&
        !shape_is_open(get_shape_at(&view->world->tiles, opposite_tile)))
        return make_cell(is_lower_shown ? '_' : '"',
                         (struct text_style){shown.style.foreground, hidden.style.background});
    return make_cell(shown.symbol.narrow_glyph, shown.style);
}

// Returns the first visible tile coordinate on one axis; all sizes are in tiles. A map that fits in
// `viewport_size` is centred. Otherwise the viewport follows the player, clamped to the map.
static int get_scroll_offset(int player_coordinate, int map_size, int viewport_size)
{
    return map_size <= viewport_size
               ? (map_size - viewport_size) / 2
               : clamp_int(player_coordinate - viewport_size / 2, 0, map_size - viewport_size);
}

static void draw_map(struct canvas *canvas, struct rectangle box, const struct world *world,
                     int slot, bool is_minimap)
{
    const struct entity *player_entity = get_player_entity(world, slot);
    const struct map_view view = {&canvas->settings, world, player_entity, is_minimap};
    const struct tile_position player_tile = get_tile_position(player_entity->position);
    const int tile_width = is_minimap ? 1 : 2;
    const int tiles_per_row = is_minimap ? 2 : 1;
    // The origin is a whole number of rows, so that scrolling keeps the pairs of tiles.
    const struct tile_position origin_tile = {
        get_scroll_offset(player_tile.x, world->tiles.width, box.width / tile_width),
        tiles_per_row * get_scroll_offset(player_tile.y / tiles_per_row,
                                          (world->tiles.height + tiles_per_row - 1) / tiles_per_row,
                                          box.height)};
    for (int y = 0; y < box.height; y++) {
        for (int x = 0; x < box.width / tile_width; x++) {
            struct cell *cells = canvas_get_cell(canvas, box.x + tile_width * x, box.y + y);
            const struct tile_position tile = {origin_tile.x + x,
                                               origin_tile.y + tiles_per_row * y};
            if (is_minimap) {
                *cells = get_minimap_cell(&view, tile);
                continue;
            }
            const struct map_tile map_tile = get_map_tile(&view, tile);
            for (int i = 0; i < tile_width; i++)
                cells[i] = make_cell(map_tile.symbol.glyphs[i], map_tile.style);
        }
    }
    for (int other_slot = 0; other_slot < MAX_PLAYERS; other_slot++) {
        if (!is_player_alive(world, other_slot) ||
            is_hostile_to(world, get_participant(player_entity),
                          get_player_entity(world, other_slot)) ||
            are_tile_positions_equal(
                get_tile_position(get_player_entity(world, other_slot)->position), player_tile))
            continue;
        // An ally outside the viewport is clamped to its edge.
        const struct tile_position ally_tile =
            get_tile_position(get_player_entity(world, other_slot)->position);
        const char *name = world->players[other_slot].identity.name;
        canvas_write_text(
            canvas,
            box.x +
                tile_width * clamp_int(ally_tile.x - origin_tile.x, 0, box.width / tile_width - 1),
            box.y + clamp_int((ally_tile.y - origin_tile.y) / tiles_per_row, 0, box.height - 1),
            get_player_text_style(&canvas->settings, other_slot),
            (struct span){name, name + strnlen(name, (size_t)tile_width)});
    }
}

int draw_minimap(struct canvas *canvas, const struct world *world, int slot)
{
    if (canvas->column_count < MINIMAP_MIN_COLUMNS)
        return 0;
    const int height =
        clamp_int(min_int(canvas->row_count / 5, canvas->column_count / 14), 4, 13) | 1;
    const int width = 2 * height + 5;
    // The border is a blank margin on the left and at the bottom, or lines without shades.
    const struct rectangle box = {canvas->column_count - width, 0, width, height};
    const struct text_style border_style = get_text_style(&canvas->settings, TEXT_BORDER);
    const bool has_shades = uses_background_colours(&canvas->settings);
    canvas_fill(canvas, (struct rectangle){box.x - 1, 0, 1, height},
                make_cell(has_shades ? ' ' : '|', border_style));
    canvas_fill(canvas, (struct rectangle){box.x - 1, height, width + 1, 1},
                make_cell(has_shades ? ' ' : '-', border_style));
    draw_map(canvas, box, world, slot, true);
    return canvas->column_count - box.x + 1;
}

static const struct legend_entry {
    const char *symbol, *description;
    enum text_style_id style_id;
} legend_entries[] = {
    {"[]", "door", TEXT_DOOR},       {"GG", "gold lock", TEXT_GOLD}, {"II", "iron lock", TEXT_IRON},
    {"Gk", "key", TEXT_GOLD},        {"EX", "exit", TEXT_POSITIVE},  {"MM", "gate", TEXT_NEGATIVE},
    {"o/", "lever", TEXT_NEGATIVE},  {"+", "health", TEXT_GOLD},     {"=", "ammo", TEXT_GOLD},
    {"A", "mail", TEXT_GOLD},        {"$", "gold", TEXT_GOLD},       {"_|", "ledge", TEXT_NORMAL},
    {"~~", "lava", TEXT_LAVA},       {"^v", "lift", TEXT_BOLD},      {"^^", "jump pad", TEXT_IRON},
    {"()", "teleporter", TEXT_IRON}, {"Z", "rune", TEXT_GOLD},
};

// A canvas with fewer rows than this shows only the first entries.
constexpr int FULL_LEGEND_MIN_ROWS = 16;
constexpr int SHORT_LEGEND_ENTRY_COUNT = 11;

// Wraps the entries to `column_count`, fills in `positions`, and returns the number of rows.
static int lay_out_legend(int column_count, int entry_count,
                          struct tile_position positions[COUNT_OF(legend_entries)])
{
    constexpr int MARGIN = 1;
    constexpr int SPACING = 2;
    struct tile_position next_position = {MARGIN, 0};
    for (int i = 0; i < entry_count; i++) {
        const int width =
            (int)(strlen(legend_entries[i].symbol) + 1 + strlen(legend_entries[i].description));
        if (next_position.x + width > column_count)
            next_position = (struct tile_position){MARGIN, next_position.y + 1};
        positions[i] = next_position;
        next_position.x += width + SPACING;
    }
    return next_position.y + 1;
}

// Draws the legend at the bottom of `canvas`, and returns the index of its first row.
static int draw_legend(struct canvas *canvas)
{
    struct tile_position positions[COUNT_OF(legend_entries)];
    const int entry_count = canvas->row_count >= FULL_LEGEND_MIN_ROWS ? COUNT_OF(legend_entries)
                                                                      : SHORT_LEGEND_ENTRY_COUNT;
    const int top_row =
        canvas->row_count - lay_out_legend(canvas->column_count, entry_count, positions);
    for (int i = 0; i < entry_count; i++) {
        const struct legend_entry *entry = &legend_entries[i];
        const int y = top_row + positions[i].y;
        const int x = canvas_write_text(canvas, positions[i].x, y,
                                        get_text_style(&canvas->settings, entry->style_id),
                                        make_span(entry->symbol));
        canvas_write_text(canvas, x + 1, y, get_text_style(&canvas->settings, TEXT_DIM),
                          make_span(entry->description));
    }
    return top_row;
}

static void draw_progress(struct canvas *canvas, const struct world *world, int y)
{
    const struct level_statistics *achieved = &world->achieved_statistics;
    const struct level_statistics *total = &world->total;
    char time_text[DURATION_TEXT_SIZE];
    format_duration(time_text, world->tick / TICK_RATE);
    char text[128];
    snprintf(text, sizeof text,
             canvas->column_count >= MIN_FULL_PROGRESS_COLUMNS
                 ? "Time %s   Kills %d/%d   Secrets %d/%d   Treasure %d/%d"
                 : "%s K %d/%d S %d/%d T %d/%d",
             time_text, achieved->kill_count, total->kill_count, achieved->secret_count,
             total->secret_count, achieved->treasure_count, total->treasure_count);
    panel_draw_caption(canvas, (struct rectangle){0, y, canvas->column_count, 1}, TEXT_BOLD, text);
}

void draw_automap(struct canvas *canvas, const struct world *world, int slot)
{
    const int rows = canvas->row_count;
    const bool has_progress = !get_game_mode(world)->is_competitive;
    const struct text_style dim_style = get_text_style(&canvas->settings, TEXT_DIM);
    canvas_fill(canvas, (struct rectangle){0, 0, canvas->column_count, rows},
                make_cell(' ', dim_style));
    const int legend_top = draw_legend(canvas);
    draw_map(canvas, (struct rectangle){0, 1, canvas->column_count, legend_top - 1 - has_progress},
             world, slot, false);
    if (has_progress)
        draw_progress(canvas, world, legend_top - 1);
    canvas_fill(canvas, (struct rectangle){0, 0, canvas->column_count, 1},
                make_cell('=', get_text_style(&canvas->settings, TEXT_BORDER)));
    panel_draw_caption(canvas, (struct rectangle){0, 0, canvas->column_count, 1}, TEXT_GOLD,
                       world->level->title ? world->level->title : "Map");
}
