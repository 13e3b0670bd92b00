#include "app/presenter.h"

#include <stdlib.h>

#include "cli/settings.h"
#include "game/entity.h"

constexpr int BRIEFING_TICKS = 7 * TICK_RATE;
constexpr int NOTE_SIZE = 1200;
constexpr double NOTE_RANGE_TILES = 1.6;

// A window with fewer rows shows a nearby note without the briefing.
constexpr int MIN_ROWS_FOR_BRIEFING_AND_NOTE = 20;

// An idle enemy may take this many ticks to detect a change.
constexpr int STATIC_VIEW_TICKS = 12;

void presenter_show_notice(struct presenter *presenter, const char *text, double expiry_time)
{
    format_text(presenter->notice, sizeof presenter->notice, "%s", text);
    presenter->notice_expiry_time = expiry_time;
    presenter->needs_redraw = true;
}

void presenter_handle_tick(struct presenter *presenter, const struct session *session,
                           enum control inferred_walk)
{
    const struct world *world = session_get_world(session);
    const uint64_t view_hash = hash_visible_state(world, session_get_viewed_slot(session));
    const bool has_view_changed = view_hash != presenter->view_hash;
    presenter->needs_redraw |= has_view_changed || inferred_walk != presenter->inferred_walk ||
                               (presenter->shows_automap && world->tick % TICK_RATE == 0);
    presenter->inferred_walk = inferred_walk;
    presenter->unchanged_tick_count = has_view_changed ? 0 : presenter->unchanged_tick_count + 1;
    presenter->view_hash = view_hash;
}

bool presenter_is_view_static(const struct presenter *presenter)
{
    return presenter->unchanged_tick_count > STATIC_VIEW_TICKS;
}

void presenter_update_timers(struct presenter *presenter, struct menu_context context, double now)
{
    const enum page page = context.state->page;
    const bool shows_briefing =
        page_has_flag(page, PAGE_FLAG_GAMEPLAY) &&
        session_get_world(context.session)->tick < BRIEFING_TICKS + TICK_RATE;
    presenter->needs_redraw |= chat_overlay_expire_messages(&presenter->chat_overlay, now) ||
                               presenter->shows_link_statistics || presenter->notice[0] ||
                               shows_briefing;
    const int animation_step =
        min_int(presenter->animation_step + 1, page_table[page].animation_step_count);
    presenter->needs_redraw |= animation_step != presenter->animation_step;
    presenter->animation_step = animation_step;
    if (now >= presenter->notice_expiry_time)
        presenter->notice[0] = '\0';
}

static enum colour_depth select_colour_depth(const struct terminal *terminal,
                                             const struct options *options)
{
    const int requested_depth = options->settings[SETTING_COLOURS];
    if (requested_depth != COLOURS_AUTO &&
        screen_get_terminfo(terminal->screen)->encoded_by_depth[requested_depth])
        return (enum colour_depth)requested_depth;
    const char *no_color = getenv("NO_COLOR");
    return requested_depth == COLOURS_AUTO && no_color && *no_color ? COLOURS_NONE
                                                                    : terminal->colour_depth;
}

void presenter_update_render_settings(struct presenter *presenter, const struct terminal *terminal,
                                      const struct options *options)
{
    const struct render_settings settings =
        make_render_settings(get_effective_style(options), select_colour_depth(terminal, options),
                             get_effective_quality_level(options, terminal->pacer.quality.level));
    presenter->needs_redraw |= !are_render_settings_equal(presenter->canvas.settings, settings);
    presenter->canvas.settings = settings;
}

// Returns the text of the nearest visible note within NOTE_RANGE_TILES of `viewer`, or nullptr.
static const char *find_nearest_note(const struct world *world, const struct entity *viewer)
{
    const char *note = nullptr;
    double min_distance = NOTE_RANGE_TILES;
    for (struct entity_iterator iterator =
             iterate_nearby_entities(get_tile_position(viewer->position), 2);
         get_next_entity(world, &iterator);) {
        const struct entity *entity = &world->entities[iterator.index];
        const double distance =
            hypot(vec_get_distance(viewer->position, entity->position), viewer->z - entity->z);
        if (has_role(entity->kind, ROLE_NOTE) && distance < min_distance &&
            fabs(viewer->z - entity->z) < ACTOR_HEIGHT &&
            is_actor_visible_from(world, get_eye_point(viewer), get_base_point(entity))) {
            min_distance = distance;
            note = world->level->notes[entity->note_index];
        }
    }
    return note;
}

// Returns the text of the HUD's note area, which may point into `buffer`, or nullptr for none.
static const char *format_note(struct menu_context context, char buffer[NOTE_SIZE])
{
    const struct world *world = session_get_world(context.session);
    const int slot = session_get_viewed_slot(context.session);
    if (slot == NO_INDEX)
        return nullptr;
    if (context.session->is_spectator) {
        char label[PLAYER_LABEL_SIZE];
        snprintf(buffer, NOTE_SIZE, "Watching %s. Left and Right choose.",
                 format_player_label(world, slot, label));
        return buffer;
    }
    if (!page_has_flag(context.state->page, PAGE_FLAG_GAMEPLAY))
        return page_table[context.state->page].hud_note;
    const char *text = find_nearest_note(world, get_player_entity(world, slot));
    const char *author = world->level->author;
    char briefing[NOTE_SIZE];
    if (world->tick < BRIEFING_TICKS && (world->level->briefing || author) &&
        (!text || context.window_row_count >= MIN_ROWS_FOR_BRIEFING_AND_NOTE)) {
        format_text(briefing, sizeof briefing, "%s%s%s. %s %s",
                    campaign_get_title(session_get_campaign(context.session)),
                    author ? ", by " : "", author ? author : "",
                    world->level->briefing ? world->level->briefing : "", text ? text : "");
        text = briefing;
    }
    if (!text)
        return nullptr;
    bindings_expand_placeholders(&context.options->bindings, text, buffer, NOTE_SIZE);
    return buffer;
}

static void format_link_statistics(const struct link_statistics *statistics, char *text,
                                   size_t size)
{
    char rtt_text[24] = "unknown";
    if (statistics->rtt > 0)
        snprintf(rtt_text, sizeof rtt_text, "%.0f ms", 1000 * statistics->rtt);
    snprintf(text, size, " %.0f fps  %.0f kbit/s  rtt %s ", statistics->fps,
             statistics->kbit_per_second, rtt_text);
}

static void draw_menu(struct presenter *presenter, struct menu_context context,
                      const struct hud_state *hud_state)
{
    struct menu menu;
    menu_build(&menu, context);
    const struct rectangle image_area = panel_draw(&presenter->canvas, &menu.panel);
    if (image_area.height > 0)
        page_table[context.state->page].draw_image(&(struct page_image_context){
            .renderer = &presenter->renderer,
            .canvas = canvas_make_subview(&presenter->canvas, image_area),
            .world = session_get_world(context.session),
            .hud_state = hud_state,
            .animation_step = presenter->animation_step,
        });
}

static void draw_game(struct presenter *presenter, const struct link_statistics *statistics,
                      struct menu_context context)
{
    const struct campaign *campaign = session_get_campaign(context.session);
    const struct bindings *bindings = &context.options->bindings;
    const enum page page = context.state->page;
    const enum control walk = presenter->inferred_walk;
    const bool shows_stop_key =
        (walk == FORWARD || walk == BACKWARD) && page_has_flag(page, PAGE_FLAG_GAMEPLAY);
    char use_key[KEY_NAMES_SIZE];
    char help_key[KEY_NAMES_SIZE];
    char stop_key[KEY_NAMES_SIZE];
    bindings_format_key_names(bindings, ACTION_USE, 1, use_key);
    bindings_format_key_names(bindings, ACTION_HELP, 1, help_key);
    bindings_format_key_names(bindings, (enum action)(walk == BACKWARD ? FORWARD : BACKWARD),
                              KEYS_PER_ACTION, stop_key);
    char statistics_text[80];
    if (presenter->shows_link_statistics)
        format_link_statistics(statistics, statistics_text, sizeof statistics_text);
    char spectators[SPECTATOR_LIST_SIZE] = "";
    const struct roster *roster = session_get_roster(context.session);
    if (roster)
        format_spectator_list(roster, spectators);
    char note[NOTE_SIZE];
    struct chat_line chat_lines[MAX_CHAT_LINES];
    const struct hud_state hud_state = {
        .viewer_slot = session_get_viewed_slot(context.session),
        .level_number = campaign_get_level_number(campaign),
        .effects = (enum effects_level)context.options->settings[SETTING_EFFECTS],
        .stop_key_label = shows_stop_key ? stop_key : nullptr,
        .fov = context.options->settings[SETTING_FOV],
        .use_key_label = use_key,
        .help_key_label = help_key,
        .note = format_note(context, note),
        .chat_lines = chat_lines,
        .chat_line_count = chat_overlay_get_lines(&presenter->chat_overlay, chat_lines),
        .spectators = spectators,
        .chat_input =
            page_has_flag(page, PAGE_FLAG_CHAT_PROMPT) ? context.state->input_text : nullptr,
        .link_statistics = presenter->shows_link_statistics ? statistics_text : nullptr,
        .shows_minimap = context.options->settings[SETTING_MINIMAP],
        .shows_automap = presenter->shows_automap,
        .shows_scoreboard = presenter->shows_scoreboard,
        .is_scene_only = context.session->purpose == SESSION_BACKDROP,
    };
    render_frame(&presenter->renderer, &presenter->canvas, &campaign->world, &hud_state);
    if (page_has_flag(page, PAGE_FLAG_MENU))
        draw_menu(presenter, context, &hud_state);
}

void presenter_reset_view(struct presenter *presenter)
{
    renderer_invalidate(&presenter->renderer);
    presenter->shows_automap = presenter->shows_scoreboard = false;
    presenter->inferred_walk = CONTROL_COUNT;
    presenter->needs_redraw = true;
}

void presenter_draw_frame(struct presenter *presenter, struct terminal *terminal,
                          struct menu_context context)
{
    struct canvas *canvas = &presenter->canvas;
    const unsigned world_generation = session_get_campaign(context.session)->world_generation;
    if (presenter->world_generation != world_generation)
        presenter_reset_view(presenter);
    presenter->world_generation = world_generation;
    if (canvas->column_count != terminal->columns || canvas->row_count != terminal->rows)
        canvas_resize(canvas, terminal->columns, terminal->rows);
    if (!draw_resize_prompt(canvas)) {
        draw_game(presenter, &terminal->statistics, context);
        if (presenter->notice[0])
            draw_notice(canvas, presenter->notice);
        else if (presenter->is_mouse_idle)
            draw_notice(canvas, "Press any key to use the mouse again.");
    }
    terminal_send_frame(terminal, canvas);
    presenter->needs_redraw = false;
}

void presenter_free(struct presenter *presenter)
{
    renderer_free(&presenter->renderer);
    canvas_free(&presenter->canvas);
}
