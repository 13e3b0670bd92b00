#include "app/local_session.h"

#include <stdlib.h>

#include "app/title_backdrop.h"
#include "campaign/roguelike.h"
#include "storage/run_leaderboard.h"

struct local_session {
    struct session base;
    struct match match;
    struct storage *storage;
    const char *player_name;
    bool is_result_recorded; // for the current level
};

static struct local_session *get_local_session(struct session *session)
{
    return (struct local_session *)session;
}

// The daily run has one ranked attempt for each account, so it requires an account.
static bool is_ranked(const struct local_session *local)
{
    const struct campaign *campaign = local->match.campaign;
    return local->base.purpose == SESSION_NORMAL && !campaign->rules.is_peaceful &&
           !campaign->has_custom_start &&
           (campaign->type != CAMPAIGN_DAILY || local->storage->player_directory);
}

static void close_session(struct session *session, bool /* may_rejoin */)
{
    struct local_session *local = get_local_session(session);
    match_free(&local->match);
    free(local);
}

static void save_game(struct session *session)
{
    autosave_flush(&session->autosave, session_get_campaign(session));
}

static void record_result(struct local_session *local)
{
    struct session *session = &local->base;
    const struct campaign *campaign = local->match.campaign;
    const struct score score = make_score(campaign, local->player_name);
    const bool is_eligible = is_ranked(local) && !session_is_taken_over(session);
    local->is_result_recorded = true;
    session->previous_best = (struct score){};
    if (is_eligible && is_roguelike(campaign->type))
        run_leaderboard_record(local->storage, campaign, local->player_name);
    else if (is_eligible && campaign->world.outcome == OUTCOME_WON)
        session->previous_best = score_table_add(local->storage, &score);
    // The save of a finished game is removed even if there has been no input since it was loaded.
    session->autosave.has_input |= campaign_is_finished(campaign);
    save_game(session);
}

// A lost run is recorded at the tick of the fatal damage, before any frame shows the death.
static struct session_event run_tick(struct session *session, const struct command *command)
{
    struct local_session *local = get_local_session(session);
    const struct campaign *campaign = local->match.campaign;
    local->match.pending_input.commands[session->view.slot] =
        session->purpose == SESSION_BACKDROP ? get_backdrop_command(campaign->world.tick)
                                             : *command;
    match_tick(&local->match);
    if (session->purpose == SESSION_BACKDROP)
        return (struct session_event){.type = SESSION_EVENT_TICK};
    const struct session_event event = {
        .type = SESSION_EVENT_TICK,
        .has_level_ended = campaign->world.outcome != OUTCOME_PLAYING,
        .has_run_ended = !local->is_result_recorded && campaign_is_lost_run(campaign),
    };
    if (event.has_level_ended || event.has_run_ended)
        record_result(local);
    return event;
}

static bool resume_play(struct session *session, int perk_index)
{
    struct local_session *local = get_local_session(session);
    struct campaign *campaign = local->match.campaign;
    if (session->purpose == SESSION_EDITING)
        campaign_retry_level(campaign);
    else if (campaign_is_finished(campaign))
        return false;
    else
        campaign_resume_play(campaign, perk_index);
    local->is_result_recorded = false;
    autosave_enter_level(&session->autosave);
    return true;
}

static void replace_maps(struct session *session, struct pack pack)
{
    campaign_reload_maps(get_local_session(session)->match.campaign, pack);
}

static const struct session_interface local_interface = {
    .can_pause = true,
    .close = close_session,
    .tick = run_tick,
    .save = save_game,
    .resume_play = resume_play,
    .replace_maps = replace_maps,
};

struct session *local_session_open(struct game_setup setup, enum session_purpose purpose,
                                   const struct options *options, struct storage *storage)
{
    struct local_session *local = allocate_array(1, sizeof *local);
    struct session *session = &local->base;
    session->interface = &local_interface;
    session->purpose = purpose;
    local->storage = storage;
    local->player_name = get_player_name(options);
    session->view.campaign = setup.campaign;
    session->view.slot =
        start_local_match(&local->match, setup.campaign, local->player_name,
                          !session_accepts_input(session) && purpose != SESSION_BACKDROP);
    autosave_begin(&session->autosave, purpose == SESSION_NORMAL ? storage : nullptr, setup.save,
                   true);
    if (is_ranked(local) && setup.campaign->type == CAMPAIGN_DAILY && !setup.save.id) {
        // Recording the run at its start makes it the ranked attempt, regardless of its outcome.
        run_leaderboard_record(storage, setup.campaign, local->player_name);
        autosave_enter_level(&session->autosave);
    }
    return session;
}
