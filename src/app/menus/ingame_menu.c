// The pause, death, intermission and ending pages.
#include "app/menus/pages.h"
#include "campaign/roguelike.h"
#include "game/player_slot.h"

constexpr int MIN_ROWS_FOR_BRIEFING = 24;

// Keys are ignored for this long after a level ends.
constexpr double LEVEL_END_DEBOUNCE_SECONDS = 0.6;

// Each ignored key extends that period to at least this long after the key.
constexpr double KEY_DEBOUNCE_SECONDS = 0.2;

static void add_level_statistics(struct menu *menu, const struct world *world)
{
    char time_text[DURATION_TEXT_SIZE];
    char par_text[DURATION_TEXT_SIZE];
    format_duration(time_text, world->tick / TICK_RATE);
    format_duration(par_text, world->level->par_seconds);
    menu_add_statistic(menu, "Time", world->level->par_seconds ? "%s, par %s" : "%s", time_text,
                       par_text);
    menu_add_statistic(menu, "Kills", "%d of %d", world->achieved_statistics.kill_count,
                       world->total.kill_count);
    menu_add_statistic(menu, "Secrets", "%d of %d", world->achieved_statistics.secret_count,
                       world->total.secret_count);
    menu_add_statistic(menu, "Treasure", "%d of %d", world->achieved_statistics.treasure_count,
                       world->total.treasure_count);
}

static void add_exit_items(struct menu *menu)
{
    menu_add_item(menu, "Title menu", MENU_EXIT_TO_TITLE, 0);
    menu_add_item(menu, "Quit", MENU_QUIT, 0);
}

void build_pause_page(struct menu *menu, struct menu_context context)
{
    const struct campaign *campaign = session_get_campaign(context.session);
    menu->panel.title = session_can_pause(context.session) ? "Paused" : "The match goes on";
    menu->panel.body_text = context.window_row_count >= MIN_ROWS_FOR_BRIEFING
                                ? campaign->world.level->briefing
                                : nullptr;
    if (session_is_multiplayer(context.session))
        panel_add_line(&menu->panel, campaign->match_config.is_hidden ? "Its code" : "Its name",
                       campaign->match_config.name);
    menu_add_item(menu, "Resume", MENU_OPEN_PAGE, PAGE_GAMEPLAY);
    menu_add_item(menu, "Settings", MENU_OPEN_PAGE, PAGE_SETTINGS);
    menu_add_item(menu, "Keys", MENU_OPEN_PAGE, PAGE_HELP);
    menu_add_item(menu, "Records", MENU_OPEN_PAGE, PAGE_RECORDS);
    if (session_can_restart_level(context.session) && !is_roguelike(campaign->type))
        menu_add_item(menu, "Restart the level", MENU_RESUME_PLAY, 0);
    add_exit_items(menu);
    if (get_game_mode(&campaign->world)->is_competitive)
        return;
    panel_add_line(&menu->panel, "", "");
    add_level_statistics(menu, &campaign->world);
    for (enum perk perk = 0; perk < PERMANENT_PERK_COUNT; perk++)
        if (campaign->rules.perk_levels[perk])
            menu_add_statistic(menu, perk_table[perk].name, "x%d",
                               campaign->rules.perk_levels[perk]);
}

// A level can end while keys are held, and those must not activate an item. Enter is never ignored.
struct menu_action handle_level_end_key(struct menu_state *state,
                                        const struct menu_key_event *event)
{
    if (!page_has_flag(state->history[0].page, PAGE_FLAG_GAMEPLAY) ||
        event->input->key == ENTER_KEY ||
        event->time >= state->open_time + LEVEL_END_DEBOUNCE_SECONDS)
        return handle_list_key(state, event);
    state->open_time =
        fmax(state->open_time, event->time + KEY_DEBOUNCE_SECONDS - LEVEL_END_DEBOUNCE_SECONDS);
    return NO_MENU_ACTION;
}

static void add_run_result(struct menu *menu, struct menu_context context)
{
    const struct campaign *campaign = session_get_campaign(context.session);
    const int rank = run_leaderboard_get_rank(&context.state->runs, campaign);
    menu_add_statistic(menu, "Depth", "%d", campaign->level_index + 1);
    menu_add_statistic(menu, "Score", "%d", campaign->world.players[0].score);
    if (campaign->day_number && !context.state->storage->player_directory)
        panel_add_line(&menu->panel, "Unranked: you have no name here.", "");
    else if (rank > 0)
        menu_add_statistic(menu, campaign->day_number ? "Place on the day" : "Place among all runs",
                           "%d", rank);
    else if (campaign->day_number)
        panel_add_line(&menu->panel, "Only a first attempt is ranked.", "");
    panel_add_line(&menu->panel, "", "");
    menu_add_item(menu, "See the table", MENU_OPEN_PAGE, PAGE_RUNS);
    menu_add_item(menu, "Run again", MENU_SELECT_GAME_TYPE,
                  campaign->day_number ? NEW_GAME_DAILY : NEW_GAME_ENDLESS);
}

void build_death_page(struct menu *menu, struct menu_context context)
{
    const bool is_run_over = campaign_is_finished(session_get_campaign(context.session));
    menu->panel.title = is_run_over ? "The run is over" : "You have fallen";
    if (format_death_message(session_get_world(context.session),
                             session_get_viewed_slot(context.session), menu->text_buffer,
                             sizeof menu->text_buffer))
        panel_add_line(&menu->panel, menu->text_buffer, "");
    if (is_run_over)
        add_run_result(menu, context);
    else
        menu_add_item(menu, "Try the level again", MENU_RESUME_PLAY, 0);
    add_exit_items(menu);
}

struct menu_action get_death_autopilot_action(const struct session *session)
{
    return (struct menu_action){
        .type = campaign_is_finished(session_get_campaign(session)) ? MENU_QUIT : MENU_RESUME_PLAY};
}

static void add_perk_items(struct menu *menu, const struct campaign *campaign)
{
    enum perk offered_perks[PERK_OFFER_SIZE];
    get_perk_offer(campaign, offered_perks);
    menu->panel.footer = "Choose a perk, and go on";
    const struct inventory inventory = get_player_inventory(&campaign->world, 0);
    char status_text[sizeof menu->panel.lines->label];
    snprintf(status_text, sizeof status_text, "Health %d  Armour %d  Ammo %d", inventory.health,
             inventory.armour, inventory.ammo);
    panel_add_line(&menu->panel, "", "");
    panel_add_line(&menu->panel, status_text, "");
    for (int i = 0; i < PERK_OFFER_SIZE; i++)
        menu_add_value_item(menu, perk_table[offered_perks[i]].name,
                            perk_table[offered_perks[i]].description,
                            (struct menu_action){MENU_RESUME_PLAY, i});
}

void build_intermission_page(struct menu *menu, struct menu_context context)
{
    const struct campaign *campaign = session_get_campaign(context.session);
    const struct world *world = &campaign->world;
    const struct score *previous_best = &context.session->previous_best;
    char text[MEDALS_TEXT_SIZE];
    menu->panel.title = campaign_get_title(campaign);
    menu->panel.footer = "Enter goes on";
    menu->panel.has_backdrop = true;
    add_level_statistics(menu, world);
    format_duration(text, previous_best->duration_ticks / TICK_RATE);
    if (previous_best->duration_ticks > 0)
        menu_add_statistic(menu, world->tick < previous_best->duration_ticks ? "You beat" : "Best",
                           "%s by %s", text, previous_best->player_name);
    format_medals(text, campaign_get_medals(campaign));
    menu_add_statistic(menu, "Medals", "%s", text);
    menu_add_statistic(menu, "Bonus", "%d", campaign_get_bonus(campaign));
    menu_add_statistic(menu, "Score", "%d", world->players[0].score + campaign_get_bonus(campaign));
    if (is_roguelike(campaign->type))
        add_perk_items(menu, campaign);
    else
        menu_add_item(menu, campaign_is_last_level(campaign) ? "Finish" : "Next level",
                      MENU_RESUME_PLAY, 0);
}

struct menu_action get_intermission_autopilot_action(const struct session *)
{
    return (struct menu_action){.type = MENU_RESUME_PLAY};
}

void build_ending_page(struct menu *menu, struct menu_context context)
{
    const struct campaign *campaign = session_get_campaign(context.session);
    const struct campaign_totals totals = campaign_get_totals(campaign);
    menu->panel.has_image = campaign->world.level->has_beacon;
    menu->panel.has_backdrop = true;
    menu->panel.title = "The end";
    menu->panel.body_text = campaign->world.level->ending;
    char time_text[DURATION_TEXT_SIZE];
    format_duration(time_text, totals.seconds);
    snprintf(menu->text_buffer, sizeof menu->text_buffer, "%s, kills %d, secrets %d, deaths %d",
             time_text, totals.kills, totals.secrets, totals.deaths);
    menu->panel.footer = menu->text_buffer;
    menu_add_statistic(menu, "Final score", "%d",
                       campaign->world.players[0].score + campaign_get_bonus(campaign));
    add_exit_items(menu);
}

void draw_ending_image(const struct page_image_context *context)
{
    draw_ending_animation(context->renderer, context->canvas, context->animation_step);
}

struct menu_action get_ending_autopilot_action(const struct session *)
{
    return (struct menu_action){.type = MENU_QUIT};
}
