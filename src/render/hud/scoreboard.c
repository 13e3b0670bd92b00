// Draws the multiplayer scoreboard, and formats the display names of players and enemies.
#include <stdlib.h>

#include "base/memory.h"
#include "game/enemy.h"
#include "game/game_rules.h"
#include "render/hud/hud.h"
#include "render/hud/panel.h"

// In cells. The full layout fits the longest name, ", away" and aligned statistics.
constexpr int RANK_WIDTH = 3;
constexpr int MIN_FULL_TABLE_WIDTH = RANK_WIDTH + MAX_PLAYER_NAME_LENGTH + 20;

const char *format_participant_label(const struct world *world, struct participant participant,
                                     char label[PLAYER_LABEL_SIZE])
{
    if (has_role(participant.kind, ROLE_ENEMY))
        return get_enemy_name(world, participant.kind);
    const struct player_identity *identity = find_player_identity(world, participant.player_id);
    if (!identity)
        return "a former player";
    snprintf(label, PLAYER_LABEL_SIZE, "%s%s", identity->name, identity->is_bot ? " (bot)" : "");
    return label;
}

const char *format_player_label(const struct world *world, int slot, char label[PLAYER_LABEL_SIZE])
{
    return format_participant_label(world, get_participant(get_player_entity(world, slot)), label);
}

static void format_title(const struct world *world, char *title, size_t size)
{
    char label[PLAYER_LABEL_SIZE];
    const int winner_slot = find_winner_slot(world);
    if (world->outcome == OUTCOME_PLAYING)
        format_text(title, size, "%s",
                    world->level->title ? world->level->title : get_game_mode(world)->title);
    else if (!get_game_mode(world)->is_competitive)
        snprintf(title, size,
                 world->outcome == OUTCOME_WON ? "The party is through" : "The party has fallen");
    else if (winner_slot == NO_INDEX)
        snprintf(title, size, is_round_tied(world) ? "A tie" : "No winner");
    else
        snprintf(title, size, "%s wins", format_player_label(world, winner_slot, label));
}

// If the row exceeds `max_width`, the name is truncated, and not the rank or the absence marker.
static int add_player_row(struct panel *panel, const struct world *world, int slot, int rank,
                          const char *statistics, int max_width)
{
    const char *suffix = world->players[slot].is_absent ? ", away" : "";
    char label[PLAYER_LABEL_SIZE];
    char name[PLAYER_LABEL_SIZE];
    char row_label[sizeof panel->lines->label];
    truncate_text(name, sizeof name, make_span(format_player_label(world, slot, label)),
                  max_width - RANK_WIDTH - get_text_width(make_span(suffix)) - 1 -
                      get_text_width(make_span(statistics)));
    snprintf(row_label, sizeof row_label, "%-*d%s%s", RANK_WIDTH, rank, name, suffix);
    return panel_add_line(panel, row_label, statistics);
}

static void add_ranking(struct panel *panel, const struct world *world, int viewer_slot,
                        int max_width)
{
    const struct game_mode_info *mode = get_game_mode(world);
    const bool is_compact = max_width < MIN_FULL_TABLE_WIDTH;
    int ranking[MAX_PLAYERS];
    const int player_count = rank_players(world, ranking);
    char text[sizeof panel->lines->value];
    snprintf(text, sizeof text, "%s%cdeaths", mode->score_name, is_compact ? '/' : ' ');
    panel_add_line(panel, "", text);
    for (int i = 0; i < player_count; i++) {
        const struct player *player = &world->players[ranking[i]];
        snprintf(text, sizeof text, is_compact ? "%d/%d" : "%d %6d",
                 mode->hooks->get_score(world, ranking[i]), player->death_count);
        const int line_index = add_player_row(panel, world, ranking[i], i + 1, text, max_width);
        if (ranking[i] == viewer_slot)
            panel->selected_line_index = panel->scroll_target_index = line_index;
    }
}

void draw_scoreboard(struct canvas *canvas, const struct world *world,
                     const struct hud_state *hud_state)
{
    char title[2 * PLAYER_LABEL_SIZE];
    char footer[48] = "";
    format_title(world, title, sizeof title);
    if (world->outcome != OUTCOME_PLAYING)
        snprintf(footer, sizeof footer,
                 world->outcome == OUTCOME_WON ? "The next map follows" : "The level starts again");
    else
        get_game_mode(world)->hooks->format_objective(world, footer, sizeof footer);
    char *spectators = hud_state->spectators && *hud_state->spectators
                           ? format_string("Spectators: %s", hud_state->spectators)
                           : nullptr;
    struct panel panel = {.title = title, .footnote = spectators, .footer = footer};
    add_ranking(&panel, world, hud_state->viewer_slot, get_max_panel_width(canvas));
    panel_draw(canvas, &panel);
    free(spectators);
}
