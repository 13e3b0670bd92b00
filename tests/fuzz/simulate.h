// Simulates and renders parsed input, because any input that a parser accepts must be safe to play.
#pragma once

#include "campaign/campaign.h"
#include "render/frame.h"

static inline void simulate_and_render(struct campaign *campaign)
{
    static struct renderer renderer;
    struct canvas canvas = {};
    renderer_invalidate(&renderer);
    canvas_resize(&canvas, MIN_COLUMNS, MIN_ROWS);
    for (int i = 0; i < 40; i++) {
        const struct command command = {.forward = FULL_SPEED_PERCENT,
                                        .turn = encode_turn(i % 9),
                                        .should_fire = true,
                                        .should_use = true};
        campaign_tick(campaign, &(struct tick_input){.commands = {command, command}});
        if (i % 19 == 0 && is_slot_occupied(&campaign->world, 0))
            render_frame(&renderer, &canvas, &campaign->world,
                         &(struct hud_state){.use_key_label = "E",
                                             .help_key_label = "?",
                                             .shows_automap = i == 19});
    }
    canvas_free(&canvas);
}

// Takes ownership of `pack`, and simulates its last level.
static inline void simulate_and_render_pack(struct pack pack)
{
    if (pack.map_count == 0)
        return;
    struct campaign *campaign = campaign_create(CAMPAIGN_MAPS, (struct rules){.difficulty = HARD},
                                                1, pack, pack.map_count - 1);
    simulate_and_render(campaign);
    campaign_free(campaign);
}
