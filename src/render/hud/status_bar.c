// Draws the status bar: one row, or a row of labels above a row of values on a large canvas.
#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "game/game_rules.h"
#include "game/weapon.h"
#include "render/hud/hud.h"

constexpr int COMMON_FIELD_COUNT = 4; // health, armour, ammunition and the weapon
constexpr int TALL_LAYOUT_MIN_ROWS = 32;
constexpr int WIDE_LAYOUT_MIN_COLUMNS = 76;
constexpr int SPACED_LAYOUT_MIN_COLUMNS = 80; // one row, with two columns between widgets
constexpr int GAUGE_LAYOUT_MIN_COLUMNS = 130; // two rows, with gauges for armour and ammunition
constexpr int AMMO_WARNING_THRESHOLD = 6;
constexpr int LOW_TIME_SECONDS = 30;

struct status_widget {
    const char *label, *short_label; // for the two-row and the one-row layout
    enum text_style_id style_id;
    int value_width; // cells reserved for `value`, so that later widgets do not shift
    char value[64];
    struct gauge gauge; // follows `value`, unless its width is 0
    unsigned keys;      // drawn as chips, which divide `value_width` equally
    bool is_alarm;      // TEXT_ALARM fills the bar from its left edge to the end of this widget
};

int get_status_bar_height(const struct canvas *canvas)
{
    return canvas->row_count >= TALL_LAYOUT_MIN_ROWS &&
                   canvas->column_count >= WIDE_LAYOUT_MIN_COLUMNS
               ? 2
               : 1;
}

static struct status_widget make_number_widget(const char *label, const char *short_label,
                                               enum text_style_id style_id, int value_width,
                                               int number)
{
    struct status_widget widget = {
        .label = label,
        .short_label = short_label,
        .style_id = style_id,
        .value_width = value_width,
    };
    snprintf(widget.value, sizeof widget.value, "%d", number);
    return widget;
}

static struct status_widget make_health_widget(int health, int gauge_width)
{
    const bool is_critical = health <= CRITICAL_HEALTH;
    struct status_widget widget = make_number_widget("HEALTH", "HP", TEXT_BOLD, 3, health);
    widget.is_alarm = is_critical;
    widget.gauge = make_gauge(health, MAX_HEALTH, gauge_width,
                              is_critical                ? TEXT_NEGATIVE
                              : health <= MAX_HEALTH / 2 ? TEXT_GOLD
                                                         : TEXT_POSITIVE);
    return widget;
}

static void capitalise_word(char *word)
{
    *word = (char)toupper((unsigned char)*word);
}

static struct status_widget make_weapon_widget(enum weapon weapon, bool is_wide)
{
    struct status_widget widget = {
        .label = "WEAPON",
        .short_label = "",
        .style_id = TEXT_BOLD,
        .value_width = is_wide ? 10 : 7,
    };
    snprintf(widget.value, (size_t)widget.value_width + 1, "%s", weapon_names[weapon]);
    capitalise_word(widget.value);
    return widget;
}

static struct status_widget make_keys_widget(unsigned keys, bool is_wide, bool is_tall)
{
    struct status_widget widget = {.label = "KEYS",
                                   .short_label = "",
                                   .value_width = is_tall   ? 9
                                                  : is_wide ? 5
                                                            : 2,
                                   .keys = keys};
    if (is_tall && !keys)
        widget.value[0] = '-';
    return widget;
}

// Shows the frags of the player in `slot` and, if `is_wide`, the difference from the best opponent.
static struct status_widget make_frags_widget(const struct world *world, int slot, bool is_wide)
{
    int ranking[MAX_PLAYERS];
    const int player_count = rank_players(world, ranking);
    const int frags = world->players[slot].frag_count;
    const int frag_difference =
        player_count > 1 ? frags - world->players[ranking[ranking[0] == slot]].frag_count : 0;
    struct status_widget widget = {
        .label = "FRAGS",
        .short_label = is_wide ? "FRAGS" : "F",
        .style_id = frag_difference > 0 ? TEXT_POSITIVE : TEXT_GOLD,
        .value_width = is_wide ? 8 : 2,
    };
    snprintf(widget.value, sizeof widget.value, is_wide ? "%d (%+d)" : "%d", frags,
             frag_difference);
    return widget;
}

static struct status_widget make_time_widget(const struct world *world, bool is_wide)
{
    const int remaining_ticks = get_remaining_ticks(world);
    const int seconds =
        (remaining_ticks < 0 ? world->tick : remaining_ticks + TICK_RATE - 1) / TICK_RATE;
    struct status_widget widget = {
        .label = "TIME",
        .short_label = is_wide ? "TIME" : "",
        .style_id = remaining_ticks >= 0 && seconds <= LOW_TIME_SECONDS ? TEXT_NEGATIVE : TEXT_BOLD,
        .value_width = 5,
    };
    format_duration(widget.value, seconds);
    return widget;
}

static struct status_widget make_mode_widget(enum status_field field, const struct world *world,
                                             const struct hud_state *hud_state, bool is_wide,
                                             bool is_tall)
{
    const int slot = hud_state->viewer_slot;
    switch (field) {
    case STATUS_KEYS:
        return make_keys_widget(world->keys, is_wide, is_tall);
    case STATUS_SCORE:
        return make_number_widget("SCORE", is_wide ? "SCORE" : "$", TEXT_GOLD, 5 + is_tall,
                                  world->players[slot].score);
    case STATUS_LEVEL:
        return make_number_widget("LEVEL", is_wide ? "LEVEL" : "L", TEXT_BOLD,
                                  1 + (is_tall || hud_state->level_number > 9),
                                  hud_state->level_number);
    case STATUS_FRAGS:
        return make_frags_widget(world, slot, is_wide);
    case STATUS_TIME:
        return make_time_widget(world, is_wide);
    case STATUS_NONE:
        break;
    }
    return (struct status_widget){.label = "", .short_label = ""};
}

// Fills `widgets` with the fields for the size of `canvas`, and returns their number.
static int make_widgets(struct status_widget *widgets, const struct canvas *canvas,
                        const struct world *world, const struct hud_state *hud_state)
{
    constexpr int GAUGE_WIDTH = 10;
    const struct player *player = &world->players[hud_state->viewer_slot];
    const bool is_tall = get_status_bar_height(canvas) == 2;
    const bool is_wide = canvas->column_count >= WIDE_LAYOUT_MIN_COLUMNS;
    const bool has_gauges = is_tall && canvas->column_count >= GAUGE_LAYOUT_MIN_COLUMNS;
    const bool is_ammo_low = player->ammo <= AMMO_WARNING_THRESHOLD;
    int count = 0;
    const int health_gauge_width = is_tall   ? (canvas->column_count >= 100 ? 20 : GAUGE_WIDTH)
                                   : is_wide ? (canvas->column_count - 12) / 14
                                             : 0;
    widgets[count++] = make_health_widget(get_player_entity(world, hud_state->viewer_slot)->health,
                                          health_gauge_width);
    widgets[count] = make_number_widget("MAIL", is_wide ? "MAIL" : "M",
                                        player->armour ? TEXT_IRON : TEXT_DIM, 3, player->armour);
    widgets[count++].gauge =
        make_gauge(player->armour, MAX_ARMOUR, has_gauges ? GAUGE_WIDTH : 0, TEXT_IRON);
    widgets[count] = make_number_widget("AMMO", is_wide ? "AMMO" : "AM",
                                        is_ammo_low ? TEXT_NEGATIVE : TEXT_BOLD, 2, player->ammo);
    widgets[count++].gauge = make_gauge(player->ammo, MAX_AMMO, has_gauges ? GAUGE_WIDTH : 0,
                                        is_ammo_low ? TEXT_NEGATIVE : TEXT_GOLD);
    widgets[count++] = make_weapon_widget(player->weapon, is_wide);
    const enum status_field *fields = get_game_mode(world)->status_fields;
    for (int i = 0; i < MAX_MODE_STATUS_FIELDS && fields[i] != STATUS_NONE; i++)
        widgets[count++] = make_mode_widget(fields[i], world, hud_state, is_wide, is_tall);
    return count;
}

// Returns the width of `widget` in the two-row layout.
static int measure_tall_widget(const struct status_widget *widget)
{
    return max_int(widget->value_width + (widget->gauge.width > 0) + widget->gauge.width,
                   (int)strlen(widget->label));
}

// Draws a chip in the colour of each key of `widget`, from (`x`, `y`).
static void draw_key_chips(struct canvas *canvas, int x, int y, const struct status_widget *widget)
{
    const int chip_width = widget->value_width / 2;
    if (chip_width == 2 && widget->keys && canvas->settings.colour_depth != COLOURS_NONE) {
        // The chips share one word, whose halves have the colours of the keys.
        const struct text_style gold_style = get_text_style(&canvas->settings, TEXT_GOLD_CHIP);
        const struct text_style iron_style = get_text_style(&canvas->settings, TEXT_IRON_CHIP);
        x = canvas_write_text(canvas, x, y, widget->keys & GOLD_KEY ? gold_style : iron_style,
                              make_span("KE"));
        canvas_write_text(canvas, x, y, widget->keys & IRON_KEY ? iron_style : gold_style,
                          make_span(widget->keys == (GOLD_KEY | IRON_KEY) ? "YS" : "Y"));
        return;
    }
    for (unsigned key = GOLD_KEY; key <= IRON_KEY; key++) {
        if (!(widget->keys & key))
            continue;
        // A chip that is too short for the key's name has its initial.
        char text[8];
        snprintf(text, sizeof text, "%-*.*s", chip_width, chip_width > 3 ? chip_width : 1,
                 key_names[key]);
        capitalise_word(text);
        canvas_write_text(
            canvas, key == GOLD_KEY ? x : x + widget->value_width - chip_width, y,
            get_text_style(&canvas->settings, key == GOLD_KEY ? TEXT_GOLD_CHIP : TEXT_IRON_CHIP),
            make_span(text));
    }
}

// Draws `widget` from column `x`, and returns the column after it.
static int draw_widget(struct canvas *canvas, int x, const struct status_widget *widget)
{
    const bool is_tall = get_status_bar_height(canvas) == 2;
    const int y = canvas->row_count - 1;
    const char *label = is_tall ? widget->label : widget->short_label;
    const int label_width = (int)strlen(label);
    const int value_x = is_tall ? x : x + label_width + (label_width > 1);
    const int value_end_x = value_x + widget->value_width;
    const struct text_style label_style =
        get_text_style(&canvas->settings, widget->is_alarm ? TEXT_ALARM : TEXT_DIM);
    const int end_x =
        max_int(value_end_x + (widget->gauge.width > 0) + widget->gauge.width, x + label_width);
    if (widget->is_alarm)
        canvas_fill(canvas, (struct rectangle){0, y - is_tall, end_x + is_tall, 2},
                    make_cell(' ', label_style));
    canvas_write_text(canvas, x, y - is_tall, label_style, make_span(label));
    canvas_write_text(canvas, value_x, y,
                      widget->is_alarm ? label_style
                                       : get_text_style(&canvas->settings, widget->style_id),
                      make_span(widget->value));
    draw_key_chips(canvas, value_x, y, widget);
    draw_gauge(canvas, value_end_x + 1, y, widget->gauge);
    return end_x;
}

void draw_status_bar(struct canvas *canvas, const struct world *world,
                     const struct hud_state *hud_state)
{
    constexpr int TALL_MARGIN = 2;
    struct status_widget widgets[COMMON_FIELD_COUNT + MAX_MODE_STATUS_FIELDS];
    const int widget_count = make_widgets(widgets, canvas, world, hud_state);
    const bool is_tall = get_status_bar_height(canvas) == 2;
    const struct text_style dim_style = get_text_style(&canvas->settings, TEXT_DIM);
    const int top_row = canvas->row_count - get_status_bar_height(canvas);
    char help_text[32];
    format_text(help_text, sizeof help_text, "%s help ", hud_state->help_key_label);
    const int help_width = get_text_width(make_span(help_text));
    // The two-row layout distributes its free columns between the widgets.
    int free_width = canvas->column_count - TALL_MARGIN - help_width;
    for (int i = 0; i < widget_count; i++)
        free_width -= measure_tall_widget(&widgets[i]);
    const int spacing = is_tall ? max_int(free_width / widget_count, 1)
                                : 1 + (canvas->column_count >= SPACED_LAYOUT_MIN_COLUMNS);
    canvas_fill(canvas, (struct rectangle){0, top_row, canvas->column_count, 2},
                make_cell(' ', dim_style));
    int x = is_tall ? TALL_MARGIN : 1;
    for (int i = 0; i < widget_count; i++) {
        x = draw_widget(canvas, x, &widgets[i]) + spacing;
        if (spacing > 2)
            canvas_fill(canvas, (struct rectangle){x - 2 - (spacing > 4), top_row, 1, 2},
                        make_cell('|', get_text_style(&canvas->settings, TEXT_BACKDROP)));
    }
    if (x - spacing + help_width <= canvas->column_count)
        canvas_write_text(canvas, canvas->column_count - help_width, canvas->row_count - 1,
                          dim_style, make_span(help_text));
    if (hud_state->link_statistics)
        canvas_write_text(canvas, 0, top_row - 1, get_text_style(&canvas->settings, TEXT_NORMAL),
                          make_span(hud_state->link_statistics));
}
