// Marks the edge of the scene in the direction from which the viewer was damaged, and its
// corners while the viewer's health is critical.
#include "render/colour.h"
#include "render/hud/hud.h"

constexpr int DAMAGE_INDICATOR_TICKS = 32;
constexpr int GLOW_TICKS = 16;
constexpr int BAND_COUNT = 3;

// Returns a band along the edge of `canvas` in `direction`, where EAST is ahead. It is `inset`
// cells from that edge, and covers `fraction` of its length.
static struct rectangle get_edge_band(const struct canvas *canvas, enum direction direction,
                                      int inset, double fraction)
{
    const int x = (int)(canvas->column_count * (1 - fraction) / 2);
    const int y = (int)(canvas->row_count * (1 - fraction) / 2);
    if (direction == EAST || direction == WEST)
        return (struct rectangle){x, direction == EAST ? inset : canvas->row_count - 1 - inset,
                                  canvas->column_count - 2 * x, 1};
    return (struct rectangle){direction == NORTH ? inset : canvas->column_count - 1 - inset, y, 1,
                              canvas->row_count - 2 * y};
}

// Draws bands of decreasing length and increasing brightness, which form a tapered arc.
static void draw_glow(struct canvas *canvas, enum direction direction)
{
    static const struct {
        double fraction;
        uint32_t rgb;
    } bands[BAND_COUNT] = {{0.9, 0x601410}, {0.72, 0x8c1810}, {0.54, 0xb01c14}};
    const int thickness = direction == EAST || direction == WEST ? 1 : BAND_COUNT;
    for (int i = 0; i < BAND_COUNT; i++) {
        const struct rgb rgb = unpack_rgb(bands[i].rgb);
        const struct text_style style = {BLACK,
                                         quantize_colour(canvas->settings.colour_depth, rgb, rgb)};
        for (int inset = 0; inset < thickness; inset++)
            canvas_fill(canvas,
                        get_edge_band(canvas, direction, inset,
                                      max_double(bands[i].fraction - 0.22 * inset, 0)),
                        make_cell(' ', style));
    }
}

static void draw_corner_marks(struct canvas *canvas)
{
    const int height = max_int(canvas->row_count / 10, 2);
    const int width = 2 * height;
    const struct cell cell = make_cell(uses_background_colours(&canvas->settings) ? ' ' : '!',
                                       get_text_style(&canvas->settings, TEXT_ALARM));
    for (int corner = 0; corner < 4; corner++) {
        const int is_right = corner % 2;
        const int is_bottom = corner / 2;
        canvas_fill(canvas,
                    (struct rectangle){is_right * (canvas->column_count - width),
                                       is_bottom * (canvas->row_count - 1), width, 1},
                    cell);
        canvas_fill(canvas,
                    (struct rectangle){is_right * (canvas->column_count - 1),
                                       is_bottom * (canvas->row_count - height), 1, height},
                    cell);
    }
}

void draw_damage_indicator(struct renderer *renderer, enum effects_level effects_level)
{
    const struct world *world = renderer->world;
    struct canvas *canvas = &renderer->canvas;
    const struct entity *player = get_player_entity(world, renderer->viewer_slot);
    if (player->health > 0 && player->health <= CRITICAL_HEALTH)
        draw_corner_marks(canvas);
    const struct event *event = find_event_by_target(
        iterate_recent_events(world, DAMAGE_INDICATOR_TICKS), EVENT_DAMAGE, renderer->viewer_slot);
    if (!event)
        return;
    const enum direction direction = event->cause == KIND_LAVA
                                         ? WEST // the bottom edge
                                         : get_relative_direction(player, event->position);
    if (effects_level == EFFECTS_FULL && uses_background_colours(&canvas->settings) &&
        world->tick - event->tick < GLOW_TICKS)
        draw_glow(canvas, direction);
    canvas_fill(canvas, get_edge_band(canvas, direction, 0, direction == WEST ? 0.5 : 0.3),
                make_cell("^>v<"[direction], get_text_style(&canvas->settings, TEXT_ALARM)));
}
