#include "render/frame.h"

#include "render/hud/panel.h"

constexpr int DEATH_ANIMATION_TICKS = 36;
constexpr double DEATH_EYE_HEIGHT_OFFSET = 0.4;

// If the viewer is dead, lowers `camera` and rotates it toward the killer.
static void apply_death_animation(struct camera *camera, const struct world *world)
{
    const struct entity *player = get_player_entity(world, camera->viewer_slot);
    if (player->health > 0)
        return;
    const double progress = min_double((double)player->timer_ticks / DEATH_ANIMATION_TICKS, 1);
    const struct event *death_event = find_death_event(world, camera->viewer_slot);
    camera->z -= DEATH_EYE_HEIGHT_OFFSET * progress * progress;
    if (!death_event)
        return;
    const int killer_slot = find_player_slot(world, death_event->source.player_id);
    const bool is_killer_a_live_player = killer_slot != NO_INDEX &&
                                         killer_slot != camera->viewer_slot &&
                                         is_player_alive(world, killer_slot);
    camera->heading += progress * (2 - progress) *
                       get_relative_bearing(player->position, player->heading,
                                            is_killer_a_live_player
                                                ? get_player_entity(world, killer_slot)->position
                                                : death_event->position);
}

static struct camera make_camera(const struct world *world, const struct hud_state *hud_state)
{
    const struct entity *player = get_player_entity(world, hud_state->viewer_slot);
    struct camera camera = {.position = player->position,
                            .heading = player->heading,
                            .fov = hud_state->fov,
                            .theme = hud_state->is_scene_only ? &title_theme : nullptr,
                            .viewer_slot = hud_state->viewer_slot,
                            .z = get_camera_z(world, player),
                            .disables_flashes = hud_state->effects != EFFECTS_FULL};
    if (hud_state->effects != EFFECTS_OFF)
        apply_death_animation(&camera, world);
    return camera;
}

// Returns the view of `canvas` for the scene. If the view scale is below 1, the view is centred,
// and a backdrop and a border are drawn around it.
static struct canvas prepare_viewport(struct canvas *canvas)
{
    const double view_scale =
        get_view_scale(canvas->settings.quality_level, canvas->column_count, canvas->row_count);
    const struct tile_position inset = {(int)(canvas->column_count * (1 - view_scale) / 2),
                                        (int)(canvas->row_count * (1 - view_scale) / 2)};
    const struct rectangle bounds = {inset.x, inset.y, canvas->column_count - 2 * inset.x,
                                     canvas->row_count - 2 * inset.y};
    if (inset.x <= 0 || inset.y <= 0)
        return *canvas;
    draw_backdrop(canvas);
    draw_border(canvas, (struct rectangle){bounds.x - 1, bounds.y - 1, bounds.width + 2,
                                           bounds.height + 2});
    return canvas_make_subview(canvas, bounds);
}

void render_frame(struct renderer *renderer, struct canvas *canvas, const struct world *world,
                  const struct hud_state *hud_state)
{
    if (hud_state->viewer_slot == NO_INDEX) {
        draw_backdrop(canvas);
        draw_notice(canvas, "Nobody is playing.");
        draw_chat_lines(canvas, hud_state);
        return;
    }
    if (hud_state->is_scene_only) {
        render_scene(renderer, prepare_viewport(canvas), world, make_camera(world, hud_state));
        draw_chat_lines(canvas, hud_state);
        return;
    }
    struct canvas main_area = canvas_make_subview(
        canvas, (struct rectangle){0, 0, canvas->column_count,
                                   canvas->row_count - get_status_bar_height(canvas)});
    if (hud_state->shows_automap) {
        draw_automap(&main_area, world, hud_state->viewer_slot);
    } else {
        render_scene(renderer, prepare_viewport(&main_area), world, make_camera(world, hud_state));
        draw_damage_indicator(renderer, hud_state->effects);
        draw_weapon_overlay(renderer);
        draw_hud_messages(
            &main_area, world, hud_state,
            hud_state->shows_minimap ? draw_minimap(&main_area, world, hud_state->viewer_slot) : 0);
    }
    if (get_game_mode(world)->is_multiplayer &&
        (hud_state->shows_scoreboard || world->outcome != OUTCOME_PLAYING))
        draw_scoreboard(&main_area, world, hud_state);
    draw_chat_lines(&main_area, hud_state);
    draw_status_bar(canvas, world, hud_state);
}

void draw_style_previews(struct renderer *renderer, struct canvas canvas, const struct world *world,
                         const struct hud_state *hud_state, int style_count)
{
    constexpr int GAP_COLUMNS = 2;
    const int width = (canvas.column_count + GAP_COLUMNS) / STYLE_COUNT - GAP_COLUMNS;
    const int left_column =
        (canvas.column_count + GAP_COLUMNS - style_count * (width + GAP_COLUMNS)) / 2;
    for (int style = 0;
         style < min_int(style_count, STYLE_COUNT) && hud_state->viewer_slot != NO_INDEX; style++) {
        const struct rectangle bounds = {left_column + style * (width + GAP_COLUMNS), 0, width,
                                         canvas.row_count - 1};
        struct canvas preview = canvas_make_subview(&canvas, bounds);
        preview.settings.style = (enum render_style)style;
        render_scene(renderer, preview, world, make_camera(world, hud_state));
        draw_weapon_overlay(renderer);
        panel_draw_caption(&canvas, (struct rectangle){bounds.x, bounds.height, width, 1},
                           preview.settings.style == canvas.settings.style ? TEXT_SELECTED
                                                                           : TEXT_DIM,
                           style_names[style]);
    }
}

bool draw_resize_prompt(struct canvas *canvas)
{
    if (canvas->column_count >= MIN_COLUMNS && canvas->row_count >= MIN_ROWS)
        return false;
    const struct text_style text_style = get_text_style(&canvas->settings, TEXT_NORMAL);
    char prompt[80];
    snprintf(prompt, sizeof prompt, "Too small. Please enlarge the window to %dx%d.", MIN_COLUMNS,
             MIN_ROWS);
    canvas_fill(canvas, (struct rectangle){0, 0, canvas->column_count, canvas->row_count},
                make_cell(' ', text_style));
    struct span remaining_text = make_span(prompt);
    for (int y = 0; y < canvas->row_count && !span_is_empty(remaining_text); y++)
        canvas_write_text(canvas, 0, y, text_style,
                          consume_wrapped_line(&remaining_text, canvas->column_count));
    return true;
}
