#include "support/autopilot_runner.h"

#include <stdlib.h>

#include "campaign/roguelike.h"
#include "support/support.h"

constexpr int MAX_LEVEL_ATTEMPTS = 100;

const struct handicap human_handicap = {{20, 25}, 11, 20};

enum outcome run_autopilot(struct world *world, struct handicap handicap)
{
    struct autopilot autopilot;
    autopilot_init(&autopilot, world, 0);
    autopilot.combat.handicap = handicap;
    while (world->outcome == OUTCOME_PLAYING && !autopilot_is_stuck(&autopilot, world)) {
        const struct command command = autopilot_get_command(&autopilot, world);
        REQUIRE(abs(command.turn) <= TURN_PER_TICK);
        run_ticks(world, command, 1);
    }
    autopilot_free(&autopilot);
    return world->outcome;
}

static void record_attempt(struct autopilot_statistics *statistics, const struct world *world)
{
    statistics->attempt_count++;
    statistics->death_count += world->outcome == OUTCOME_LOST;
    statistics->stall_count += world->outcome == OUTCOME_PLAYING;
    statistics->total_health +=
        world->outcome == OUTCOME_WON ? get_player_entity(world, 0)->health : 0;
    statistics->total_ammo += world->outcome == OUTCOME_WON ? world->players[0].ammo : 0;
}

struct autopilot_statistics run_autopilot_episodes(enum difficulty difficulty,
                                                   struct handicap handicap, int seed_count,
                                                   struct autopilot_statistics *level_statistics)
{
    struct autopilot_statistics statistics = {};
    for (int seed = 0; seed < seed_count; seed++) {
        struct campaign *campaign = campaign_create_builtin(
            CAMPAIGN_EPISODE, (struct rules){.difficulty = difficulty}, 100000 * (uint64_t)seed);
        for (;; campaign_resume_play(campaign, 0)) {
            run_autopilot(&campaign->world, handicap);
            record_attempt(&statistics, &campaign->world);
            if (level_statistics)
                record_attempt(&level_statistics[campaign->level_index], &campaign->world);
            if (campaign_is_finished(campaign))
                break;
            REQUIRE(campaign->failed_attempts < MAX_LEVEL_ATTEMPTS);
        }
        campaign_free(campaign);
    }
    return statistics;
}
