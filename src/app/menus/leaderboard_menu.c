// The records pages: best times, roguelike runs and deathmatch standings.
#include "app/menus/pages.h"

constexpr int MAX_TIMES_PER_LEVEL = 3;
constexpr int MAX_BEST_TIME_LINES = 180;
constexpr int MAX_RUNS_PER_TABLE = 10;
constexpr int MAX_DAILY_TABLES = 5;
constexpr int MAX_LISTED_PLAYERS = MAX_PANEL_LINES - 4;

void build_records_page(struct menu *menu, struct menu_context)
{
    menu->panel.title = "Records";
    menu_add_item(menu, "Best times", MENU_OPEN_PAGE, PAGE_BEST_TIMES);
    menu_add_item(menu, "Daily and endless runs", MENU_OPEN_PAGE, PAGE_RUNS);
    menu_add_item(menu, "Standings", MENU_OPEN_PAGE, PAGE_STANDINGS);
}

void load_scores(struct menu_state *state)
{
    state->scores = score_table_read(state->storage);
}

void open_best_times_page(struct menu_state *state)
{
    load_scores(state);
    pack_free(&state->pack);
    catalog_load_builtin(&state->pack, EPISODE_PACK, &(struct diagnostics){});
}

// Adds the name and the fastest times of the level whose scores start at `first_score`.
static void add_best_times(struct menu *menu, const struct score_table *scores,
                           const struct score *first_score)
{
    char label[LEVEL_NAME_SIZE];
    score_table_format_level_name(scores, first_score, label);
    panel_add_line(&menu->panel, label, "");
    for (const struct score *score = first_score;
         score < scores->items + scores->count && score < first_score + MAX_TIMES_PER_LEVEL &&
         are_scores_for_same_level(score, first_score);
         score++) {
        char time_text[DURATION_TEXT_SIZE];
        format_duration(time_text, score->duration_ticks / TICK_RATE);
        snprintf(label, sizeof label, "%d. %s", (int)(score - first_score) + 1, score->player_name);
        menu_add_statistic(menu, label, "%s %6d", time_text, score->points);
    }
}

// Returns the index in `episode` of the level of `score`, or `episode->count` if it is not there.
static int find_level_index(const struct pack *episode, const struct score *score)
{
    int level_index = 0;
    while (level_index < episode->map_count &&
           !score_matches_map(score, episode->maps[level_index]))
        level_index++;
    return level_index;
}

// Lists the episode's levels, and then other levels, the newest first, up to MAX_BEST_TIME_LINES.
void build_best_times_page(struct menu *menu, struct menu_context context)
{
    const struct score_table *scores = &context.state->scores;
    menu->panel.title = "Best times";
    menu->panel.footer = "Esc goes back";
    for (int level_index = 0; level_index <= context.state->pack.map_count; level_index++)
        for (int i = scores->count - 1; i >= 0 && menu->panel.line_count < MAX_BEST_TIME_LINES; i--)
            if ((i == 0 || !are_scores_for_same_level(&scores->items[i], &scores->items[i - 1])) &&
                find_level_index(&context.state->pack, &scores->items[i]) == level_index)
                add_best_times(menu, scores, &scores->items[i]);
    if (scores->count == 0)
        panel_add_line(&menu->panel, "No level has a best time yet.", "");
}

void load_runs(struct menu_state *state)
{
    state->runs = run_leaderboard_read(state->storage);
}

void build_runs_page(struct menu *menu, struct menu_context context)
{
    const struct run_leaderboard *runs = &context.state->runs;
    menu->panel.title = "Runs";
    menu->panel.footer = "+ is still alive. Esc goes back";
    for (int i = 0, table_count = 0; i < runs->count; i++) {
        const struct run_record *run = &runs->records[i];
        char label[RUN_TABLE_NAME_SIZE + MAX_PLAYER_NAME_LENGTH];
        const bool is_first_in_table = run->rank == 1;
        table_count += is_first_in_table;
        if (run->rank > MAX_RUNS_PER_TABLE || (run->day && table_count > MAX_DAILY_TABLES))
            continue;
        if (is_first_in_table) {
            format_run_table_name(run, label);
            panel_add_line(&menu->panel, label, "depth   score");
        }
        snprintf(label, sizeof label, "%d. %s", run->rank, run->player_name);
        menu_add_statistic(menu, label, "%d%c %6d", run->depth, run->has_ended ? ' ' : '+',
                           run->score);
    }
    if (runs->count == 0)
        panel_add_line(&menu->panel, "Nobody has made a run yet.", "");
}

void load_standings(struct menu_state *state)
{
    state->standings = deathmatch_stats_read(state->storage);
}

void build_standings_page(struct menu *menu, struct menu_context context)
{
    const struct deathmatch_stats_list *standings = &context.state->standings;
    menu->panel.title = "Deathmatch standings";
    menu->panel.footer = "Esc goes back";
    if (standings->count > 0)
        panel_add_line(&menu->panel, "", "wins matches  frags deaths");
    else
        panel_add_line(&menu->panel, "No match has been finished yet.", "");
    for (int i = 0; i < min_int(standings->count, MAX_LISTED_PLAYERS); i++) {
        const struct deathmatch_stats *stats = &standings->items[i];
        char value[sizeof menu->panel.lines->value];
        snprintf(value, sizeof value, "%d %7d %6d %6d", stats->win_count, stats->match_count,
                 stats->frag_count, stats->death_count);
        panel_add_line(&menu->panel, stats->player_name, value);
    }
}
