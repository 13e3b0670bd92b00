#include "campaign/ai_controller.h"

void ai_controller_reset(struct ai_controller *controller)
{
    if (controller->kind == AI_BOT)
        bot_free(&controller->bot);
    else if (controller->kind == AI_AUTOPILOT)
        autopilot_free(&controller->autopilot);
    controller->kind = AI_NONE;
}

struct command ai_controller_get_command(struct ai_controller *controller,
                                         const struct campaign *campaign, int slot)
{
    const struct world *world = &campaign->world;
    if (controller->kind == AI_NONE || controller->world_generation != campaign->world_generation) {
        ai_controller_reset(controller);
        controller->world_generation = campaign->world_generation;
        controller->kind = get_game_mode(world)->has_bots ? AI_BOT : AI_AUTOPILOT;
        if (controller->kind == AI_BOT)
            bot_init(&controller->bot, world, slot,
                     world->random_state ^ (uint64_t)(slot + 1) << 40);
        else
            autopilot_init(&controller->autopilot, world, slot);
    }
    return controller->kind == AI_BOT ? bot_get_command(&controller->bot, world)
                                      : autopilot_get_command(&controller->autopilot, world);
}

bool ai_controller_is_stuck(const struct ai_controller *controller, const struct campaign *campaign)
{
    return controller->kind == AI_AUTOPILOT &&
           controller->world_generation == campaign->world_generation &&
           autopilot_is_stuck(&controller->autopilot, &campaign->world);
}
