// --headless: the autopilot plays a whole campaign at full speed, without rendering.
#include <stdlib.h>

#include "base/clock.h"
#include "campaign/roguelike.h"
#include "cli/commands.h"
#include "cli/game_setup.h"
#include "cli/trace.h"
#include "game/game_rules.h"
#include "render/hud/hud.h"

constexpr int MAX_LEVEL_ATTEMPTS = 5;
constexpr int MAX_RUN_DEPTH = 100;

static void print_level_result(const struct campaign *campaign, int slot)
{
    static const char *const outcome_texts[OUTCOME_COUNT] = {[OUTCOME_PLAYING] = "found no way out",
                                                             [OUTCOME_WON] = "reached the exit",
                                                             [OUTCOME_LOST] = "died"};
    const struct world *world = &campaign->world;
    char duration[DURATION_TEXT_SIZE];
    format_duration(duration, world->tick / TICK_RATE);
    print_sanitized(stdout, campaign_get_map(campaign)->name);
    if (!get_game_mode(world)->is_competitive) {
        printf(": %s after %s, with %d of %d kills, %d health and %d rounds\n",
               outcome_texts[world->outcome], duration, world->achieved_statistics.kill_count,
               world->total.kill_count, get_player_entity(world, slot)->health,
               world->players[slot].ammo);
        return;
    }
    printf(": ended after %s\n  frags deaths\n", duration);
    int ranking[MAX_PLAYERS];
    for (int rank = 0, player_count = rank_players(world, ranking); rank < player_count; rank++) {
        const struct player *player = &world->players[ranking[rank]];
        char label[PLAYER_LABEL_SIZE];
        printf("  %5d %6d  %s\n", player->frag_count, player->death_count,
               format_player_label(world, ranking[rank], label));
    }
}

int run_headless_game(const struct options *options, FILE *trace_file)
{
    struct campaign *campaign = create_requested_campaign(options);
    if (!campaign)
        return EXIT_FAILURE;
    struct match match;
    const int slot = start_local_match(&match, campaign, "autopilot", true);
    const struct world *world = &campaign->world;
    const bool is_single_round = get_game_mode(world)->is_competitive && options->map_count == 0;
    for (;;) {
        while (world->outcome == OUTCOME_PLAYING &&
               !ai_controller_is_stuck(&match.ai_controllers[slot], campaign)) {
            match_tick(&match);
            if (trace_file)
                trace_tick(trace_file, world, slot, get_monotonic_time());
        }
        print_level_result(campaign, slot);
        if (world->outcome == OUTCOME_PLAYING || campaign_is_finished(campaign) ||
            is_single_round ||
            (world->outcome == OUTCOME_LOST &&
             campaign->failed_attempts + 1 == MAX_LEVEL_ATTEMPTS) ||
            (is_roguelike(campaign->type) && campaign->level_index + 1 == MAX_RUN_DEPTH))
            break;
        campaign_resume_play(campaign, 0);
    }
    const bool has_won = world->outcome == OUTCOME_WON;
    match_free(&match);
    return has_won ? EXIT_SUCCESS : EXIT_FAILURE;
}
