// Starts, resumes, hosts or joins a game, from the command line or a menu.
#include <stdlib.h>
#include <string.h>

#include "app/app.h"
#include "app/local_session.h"
#include "app/network_session.h"
#include "app/title_backdrop.h"
#include "base/random.h"
#include "cli/multiplayer_setup.h"
#include "storage/guest_accounts.h"

static void open_local_session(struct app *app, struct game_setup setup,
                               enum session_purpose purpose)
{
    session_close(app->session, false);
    app->session = local_session_open(setup, purpose, app->options, app->storage);
}

static void show_title(struct app *app)
{
    open_local_session(app, (struct game_setup){.campaign = create_backdrop_campaign()},
                       SESSION_BACKDROP);
    app_open_page(app, PAGE_TITLE);
}

// Returns a hash of the maps and rules, which the player who starts a match selects.
static uint64_t hash_match_settings(const struct campaign *campaign)
{
    const struct rules *rules = &campaign->rules;
    uint64_t hash = hash_mix(campaign_hash_maps(campaign), rules->difficulty);
    hash = hash_mix(hash, (uint64_t)rules->frag_limit);
    return hash_mix(hash, (uint64_t)rules->time_limit_minutes);
}

// `requested_hash` is from hash_match_settings(), or 0 if the player requested no settings.
static void show_join_message(struct app *app, uint64_t requested_hash)
{
    const struct campaign *campaign = session_get_campaign(app->session);
    struct chat_message message = {.slot = NO_INDEX};
    if (campaign->match_config.is_hidden)
        snprintf(message.text, sizeof message.text, "Friends join with the code %s",
                 campaign->match_config.name);
    else if (requested_hash && requested_hash != hash_match_settings(campaign))
        snprintf(message.text, sizeof message.text,
                 "This match had begun, so it keeps its own maps and rules.");
    if (message.text[0])
        chat_overlay_add_message(&app->presenter.chat_overlay, &message, app->now);
}

// Returns false, and sets `app->join_error`, if the connection fails.
[[nodiscard]] static bool start_network_game(struct app *app, struct game_setup setup,
                                             enum session_purpose purpose)
{
    const uint64_t requested_hash = setup.campaign ? hash_match_settings(setup.campaign) : 0;
    struct session *session = network_session_open(setup, purpose, app->options, app->storage,
                                                   app->lobby, app->join_error);
    if (!session)
        return false;
    session_close(app->session, false);
    app->session = session;
    app_open_page(app, PAGE_GAMEPLAY);
    show_join_message(app, requested_hash);
    return true;
}

static void show_daily_ranking_notice(struct app *app)
{
    struct run_leaderboard runs = run_leaderboard_read(app->storage);
    if (!app->storage->player_directory)
        app_show_notice(app, "This run is unranked: only a player with a name is ranked.");
    else if (run_leaderboard_get_rank(&runs, session_get_campaign(app->session)) == 0)
        app_show_notice(app, "This is practice: only the day's first attempt is ranked.");
    else
        app_show_notice(app, "This is your only ranked attempt today. You have one life.");
    run_leaderboard_free(&runs);
}

static void start_local_game(struct app *app, struct game_setup setup, enum session_purpose purpose)
{
    open_local_session(app, setup, purpose);
    if (purpose == SESSION_EDITING)
        app_watch_map_file(app);
    const bool is_level_won = session_get_world(app->session)->outcome == OUTCOME_WON;
    app_open_page(app, is_level_won ? PAGE_INTERMISSION : PAGE_GAMEPLAY);
    if (setup.campaign->type == CAMPAIGN_DAILY && purpose == SESSION_NORMAL)
        show_daily_ranking_notice(app);
}

// Returns false, and sets `app->join_error`, if `setup` is for a match that cannot be joined.
[[nodiscard]] static bool try_start_session(struct app *app, struct game_setup setup,
                                            bool is_editing)
{
    const enum session_purpose purpose = app->options->uses_autopilot ? SESSION_AUTOPILOT
                                         : is_editing                 ? SESSION_EDITING
                                                                      : SESSION_NORMAL;
    presenter_reset_view(&app->presenter);
    chat_overlay_clear_messages(&app->presenter.chat_overlay);
    if (setup.campaign && !setup.match_name[0] &&
        game_modes[setup.campaign->rules.mode].is_multiplayer)
        select_match_for_campaign(&setup, app->lobby);
    if (setup.match_name[0])
        return start_network_game(app, setup, purpose);
    if (setup.campaign)
        start_local_game(app, setup, purpose);
    else
        show_title(app);
    return true;
}

void app_start_session(struct app *app, struct game_setup setup)
{
    if (!try_start_session(app, setup, false))
        app_show_notice(app, app->join_error);
    app->join_error[0] = '\0';
}

void app_start_first_session(struct app *app, struct startup_request request)
{
    app->unregistered_key = request.unregistered_key;
    if (request.unregistered_key) {
        app->pending_setup = request.setup;
        show_title(app);
        app_open_page(app, PAGE_GUEST_NAME);
    } else if (!try_start_session(app, request.setup, app->options->watches_map_file)) {
        // A guest or a rejoining player has no other way to reach the title menu.
        app->should_quit = !app->options->is_kiosk && !app->options->should_resume;
        if (!app->should_quit) {
            show_title(app);
            app_show_notice(app, app->join_error);
            app->join_error[0] = '\0';
        }
    }
}

void app_register_guest(struct app *app, const char *name)
{
    char *player_name = app->options->player_name;
    const char *error_message =
        name ? claim_guest_name(app->storage, app->unregistered_key, name, player_name) : nullptr;
    if (error_message) {
        app_show_notice(app, error_message);
        return;
    }
    const struct game_setup setup = app->pending_setup;
    app->pending_setup = (struct game_setup){};
    app->presenter.notice[0] = '\0';
    if (name && strcmp(name, player_name) != 0) {
        char *notice = format_string("This key already has the name %s.", player_name);
        app_show_notice(app, notice);
        free(notice);
    }
    app_open_page(app, PAGE_TITLE); // remains open if the match cannot be joined
    app_start_session(app, setup);
}

void app_resume_save(struct app *app, const struct save_summary *summary)
{
    struct game_setup setup = {.save = summary->handle};
    if (summary->status == FILE_VALID)
        setup.campaign = save_resume(app->storage, &setup.save);
    if (setup.campaign) {
        app_start_session(app, setup);
    } else {
        menu_load_saves(&app->menu);
        app_show_notice(app, app->storage->error_message);
    }
}

bool app_load_pack(struct app *app, int entry_index)
{
    const struct catalog_entry *entry = &app->menu.catalog.entries[entry_index];
    struct diagnostics diagnostics = {};
    pack_free(&app->menu.pack);
    if (catalog_load(&app->menu.pack, entry, &diagnostics))
        return true;
    char *message = format_string("%s%s", entry->name, diagnostics.primary_message);
    app_show_notice(app, message);
    free(message);
    return false;
}

// Moves `app->menu.pack` into a new campaign, which the caller owns.
[[nodiscard]] static struct campaign *
create_campaign_from_selected_pack(struct app *app, enum game_mode mode, int level_index)
{
    const struct pack pack = app->menu.pack;
    app->menu.pack = (struct pack){};
    return create_pack_campaign(app->options, mode, pack, level_index);
}

void app_start_new_game(struct app *app, enum new_game_type type)
{
    const struct options *options = app->options;
    struct game_setup setup = {};
    switch (type) {
    case NEW_GAME_EPISODE:
        setup.campaign = create_builtin_campaign(options, CAMPAIGN_EPISODE, MODE_SOLO);
        break;
    case NEW_GAME_ENDLESS:
        setup.campaign = create_builtin_campaign(options, CAMPAIGN_ENDLESS, MODE_SOLO);
        break;
    case NEW_GAME_DAILY:
        setup = load_requested_save(options, app->storage,
                                    create_builtin_campaign(options, CAMPAIGN_DAILY, MODE_SOLO));
        break;
    case NEW_GAME_DEATHMATCH: // the same match that --deathmatch joins
        setup.campaign = create_builtin_campaign(options, CAMPAIGN_EPISODE, MODE_DEATHMATCH);
        select_named_match(&setup, game_modes[MODE_DEATHMATCH].name, options->min_players);
        break;
    case NEW_GAME_PACK:
        setup.campaign = create_campaign_from_selected_pack(app, MODE_SOLO, app->menu.level_index);
        break;
    }
    app_start_session(app, setup);
}

void app_host_match(struct app *app)
{
    const int *match_options = app->menu.match_options;
    const int map_number = match_options[MATCH_OPTION_MAP];
    if (map_number && !app_load_pack(app, map_number - 1))
        return;
    const enum game_mode mode = app->menu.match_mode;
    struct campaign *campaign = map_number
                                    ? create_campaign_from_selected_pack(app, mode, 0)
                                    : create_builtin_campaign(app->options, CAMPAIGN_EPISODE, mode);
    campaign->rules.difficulty = (enum difficulty)match_options[MATCH_OPTION_DIFFICULTY];
    campaign_start_level(campaign);
    campaign->match_config = (struct match_config){.is_hidden = match_options[MATCH_OPTION_HIDDEN],
                                                   .min_players = app->options->min_players};
    const struct game_setup setup = {.campaign = campaign};
    if (is_within_match_size_limit(&setup)) {
        app_start_session(app, setup);
    } else {
        app_show_notice(app, MATCH_TOO_LARGE_MESSAGE);
        campaign_free(campaign);
    }
}

void app_join_match(struct app *app, const char *name, bool is_spectator)
{
    const struct span trimmed_name = span_trim(make_span(name));
    struct game_setup setup = {.is_spectator = is_spectator};
    normalize_match_name(trimmed_name, setup.match_name);
    if (is_match_name(trimmed_name))
        app_start_session(app, setup);
    else
        app_show_notice(app, "A code is only letters and digits.");
}
