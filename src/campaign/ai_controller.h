// Generates the commands of a player slot: with a bot if the game mode has bots, and otherwise with
// the autopilot.
#pragma once

#include "ai/autopilot.h"
#include "ai/bot.h"
#include "campaign/campaign.h"

// A zero-initialized controller is valid. ai_controller_reset() frees its memory.
struct ai_controller {
    enum { AI_NONE, AI_BOT, AI_AUTOPILOT } kind;
    unsigned world_generation; // `campaign->world_generation` at initialization
    union {
        struct bot bot;
        struct autopilot autopilot;
    };
};

// Returns the next command for `slot`. Reinitializes `controller` if the world has been replaced.
struct command ai_controller_get_command(struct ai_controller *controller,
                                         const struct campaign *campaign, int slot);
void ai_controller_reset(struct ai_controller *controller);

// Returns true if `controller` is an autopilot that has exceeded its progress timeout.
bool ai_controller_is_stuck(const struct ai_controller *controller,
                            const struct campaign *campaign);
