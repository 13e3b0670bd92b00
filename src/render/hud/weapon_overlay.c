// Draws the held weapon and the crosshair over the scene.
#include <ctype.h>

#include "game/weapon.h"
#include "render/art/weapons.h"
#include "render/colour.h"
#include "render/hud/hud.h"

constexpr int HIT_MARKER_TICKS = 10;

// The viewport size, in cells, from which WEAPON_LARGE is used. Multiples of ZOOM_STEP magnify it.
constexpr struct tile_position MIN_LARGE_VIEWPORT = {90, 34};
constexpr struct tile_position ZOOM_STEP = {90, 40};

// A bitmap in the format of `struct weapon_art`.
struct bitmap {
    const char *rows;
    int width, height;
};

struct bitmap_transform {
    int centre_column, top_row;
    int zoom; // cells per bitmap cell, along each axis
    bool has_rune, has_outline;
};

static struct bitmap parse_bitmap(const char *rows)
{
    const int width = (int)strcspn(rows, "\n");
    return (struct bitmap){rows, width, (int)strlen(rows) / (width + 1)};
}

static char get_colour_code(struct bitmap bitmap, int x, int y)
{
    return bitmap.rows[y * (bitmap.width + 1) + x];
}

static bool is_opaque(struct bitmap bitmap, int x, int y)
{
    return x >= 0 && x < bitmap.width && y >= 0 && y < bitmap.height &&
           get_colour_code(bitmap, x, y) != '.';
}

// Returns the glyph of the opaque cell (`x`, `y`) for output without background colours.
static int get_line_art_glyph(struct bitmap bitmap, int x, int y)
{
    const bool is_left_edge = !is_opaque(bitmap, x - 1, y);
    if (is_left_edge == !is_opaque(bitmap, x + 1, y))
        return is_left_edge ? '^' : get_weapon_glyph(get_colour_code(bitmap, x, y));
    return is_opaque(bitmap, x, y - 1) ? '|' : is_left_edge ? '/' : '\\';
}

// Draws the outline in `bounds`, the canvas cells of the transparent cell (`x`, `y`) of `bitmap`.
static void draw_outline_cell(struct canvas *canvas, struct rectangle bounds, struct bitmap bitmap,
                              bool has_rune, int x, int y)
{
    const struct render_settings *settings = &canvas->settings;
    const struct text_style style = get_weapon_style(
        settings->colour_depth, has_rune ? AURA_COLOUR_CODE : OUTLINE_COLOUR_CODE, false);
    const int bottom_row = bounds.y + bounds.height - 1;
    if (is_opaque(bitmap, x - 1, y) || is_opaque(bitmap, x + 1, y)) {
        canvas_fill(canvas, bounds, make_cell(' ', style));
    } else if (is_opaque(bitmap, x, y + 1) && uses_background_colours(settings) &&
               bottom_row >= 0 && bottom_row < canvas->row_count) {
        // A whole cell would make the top edge twice as thick as the sides.
        const int glyph = settings->style == STYLE_BLOCKS ? GLYPH_LOWER_EIGHTH + 1 : '_';
        for (int column = max_int(bounds.x, 0);
             column < min_int(bounds.x + bounds.width, canvas->column_count); column++) {
            struct cell *cell = canvas_get_cell(canvas, column, bottom_row);
            *cell = make_cell(glyph, (struct text_style){style.background, cell->background});
        }
    }
}

// Draws cell (`x`, `y`) of `bitmap`, which may be one cell outside it.
static void draw_bitmap_cell(struct canvas *canvas, struct bitmap bitmap,
                             const struct bitmap_transform *transform, int x, int y)
{
    const struct render_settings *settings = &canvas->settings;
    const struct rectangle bounds = {
        transform->centre_column + (x - bitmap.width / 2) * transform->zoom,
        transform->top_row + y * transform->zoom, transform->zoom, transform->zoom};
    if (is_opaque(bitmap, x, y))
        canvas_fill(
            canvas, bounds,
            make_cell(uses_background_colours(settings) ? ' ' : get_line_art_glyph(bitmap, x, y),
                      get_weapon_style(settings->colour_depth, get_colour_code(bitmap, x, y),
                                       transform->has_rune)));
    else if (transform->has_outline)
        draw_outline_cell(canvas, bounds, bitmap, transform->has_rune, x, y);
}

static void draw_bitmap(struct canvas *canvas, struct bitmap bitmap,
                        const struct bitmap_transform *transform)
{
    for (int y = -1; y < bitmap.height; y++)
        for (int x = -1; x <= bitmap.width; x++)
            draw_bitmap_cell(canvas, bitmap, transform, x, y);
}

// Returns the weapon's column offset in the walk cycle. It is zero below DETAIL_MEDIUM, because
// each change resends the whole weapon.
static int get_sway_offset(const struct renderer *renderer)
{
    const int walk_ticks = get_player_entity(renderer->world, renderer->viewer_slot)->walk_ticks;
    return get_detail_level(&renderer->canvas.settings) >= DETAIL_MEDIUM
               ? floor_to_int(get_heading_vector(walk_ticks * 360.0 / TICK_RATE).y + 0.5)
               : 0;
}

static enum weapon_size get_weapon_size(const struct canvas *canvas)
{
    return canvas->column_count >= MIN_LARGE_VIEWPORT.x && canvas->row_count >= MIN_LARGE_VIEWPORT.y
               ? WEAPON_LARGE
               : WEAPON_SMALL;
}

static void draw_weapon(struct renderer *renderer)
{
    struct canvas *canvas = &renderer->canvas;
    const struct player *player = &renderer->world->players[renderer->viewer_slot];
    const struct weapon_art *art = &weapon_art[player->weapon];
    const enum weapon_size size = get_weapon_size(canvas);
    const int zoom =
        max_int(min_int(canvas->column_count / ZOOM_STEP.x, canvas->row_count / ZOOM_STEP.y), 1);
    const bool is_attacking =
        find_event_by_source(iterate_recent_events(renderer->world, art->attack_ticks),
                             EVENT_ATTACK, renderer->viewer_slot);
    const struct tile_position offset = is_attacking
                                            ? art->attack_offsets[size]
                                            : (struct tile_position){get_sway_offset(renderer), 0};
    const struct bitmap bitmap = parse_bitmap(art->bitmaps[size]);
    // The weapon is cropped to the bottom third of the viewport. Rows that an attack raises into
    // view are hidden at rest.
    const int visible_height =
        min_int((bitmap.height + min_int(art->attack_offsets[size].y, 0)) * zoom,
                (canvas->row_count + 1) / 3);
    const struct bitmap_transform transform = {
        .centre_column = canvas->column_count / 2 + offset.x * zoom,
        .top_row = canvas->row_count - visible_height + offset.y * zoom,
        .zoom = zoom,
        .has_rune = player->power_up_ticks > 0,
        .has_outline = true};
    if (is_attacking && art->flash_bitmaps) {
        const struct bitmap flash = parse_bitmap(art->flash_bitmaps[size]);
        draw_bitmap(
            canvas, flash,
            &(struct bitmap_transform){.centre_column = transform.centre_column,
                                       .top_row = transform.top_row - (flash.height - 1) * zoom,
                                       .zoom = zoom});
    }
    draw_bitmap(canvas, bitmap, &transform);
}

// Draws the glyphs of `pattern`, centred on the crosshair, and keeps the backgrounds of the cells.
static void draw_crosshair_pattern(struct renderer *renderer, const char *pattern,
                                   enum text_style_id style_id)
{
    constexpr double MAX_BACKGROUND_BRIGHTNESS = 160; // a glyph on a brighter cell is dark
    struct canvas *canvas = &renderer->canvas;
    const struct text_style style = get_text_style(&canvas->settings, style_id);
    const int left_column = renderer->projection.column_count / 2 - (int)strlen(pattern) / 2;
    const int y = (int)renderer->projection.horizon_row;
    for (int i = 0; pattern[i]; i++) {
        if (pattern[i] == '.')
            continue;
        struct cell *cell =
            canvas_get_cell(canvas, clamp_int(left_column + i, 0, canvas->column_count - 1), y);
        if (!uses_background_colours(&canvas->settings)) {
            *cell = make_cell(pattern[i], style);
            continue;
        }
        if (cell->glyph <= 'z' && isalpha((int)cell->glyph))
            continue; // a name remains legible
        const bool is_bright =
            rgb_get_brightness(get_displayed_rgb(canvas->settings.colour_depth, cell->background)) >
            MAX_BACKGROUND_BRIGHTNESS;
        *cell = make_cell(
            pattern[i],
            (struct text_style){is_bright ? style.background : style.foreground, cell->background});
    }
}

static void draw_crosshair(struct renderer *renderer, bool has_target)
{
    const struct event_iterator recent_events =
        iterate_recent_events(renderer->world, HIT_MARKER_TICKS);
    if (find_event_by_source(recent_events, EVENT_KILL, renderer->viewer_slot))
        draw_crosshair_pattern(renderer, ">>>.......<<<", TEXT_GOLD);
    else if (find_event_by_source(recent_events, EVENT_DAMAGE, renderer->viewer_slot))
        draw_crosshair_pattern(renderer, ">>.......<<", TEXT_BOLD);
    else if (has_target)
        draw_crosshair_pattern(renderer, "[.......]", TEXT_GOLD);
    else
        draw_crosshair_pattern(renderer, "- + -", TEXT_BOLD);
}

void draw_weapon_overlay(struct renderer *renderer)
{
    if (renderer->world->outcome == OUTCOME_PLAYING &&
        is_player_alive(renderer->world, renderer->viewer_slot)) {
        const struct entity *target = find_weapon_target(renderer->world, renderer->viewer_slot);
        draw_weapon(renderer);
        draw_crosshair(renderer, target != nullptr);
    }
}
