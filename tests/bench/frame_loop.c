#include "frame_loop.h"

#include "ai/autopilot.h"
#include "campaign/match.h"

struct frame_cost measure_frame_cost(struct screen *screen, enum colour_depth colour_depth,
                                     struct campaign *campaign, struct scenario scenario)
{
    struct canvas canvas = {.settings = make_render_settings(scenario.style, colour_depth, 0)};
    struct renderer renderer = {};
    struct output_buffer output_buffer = {};
    struct frame_cost cost = {};
    struct autopilot autopilot;
    struct match match;
    struct world *world = &campaign->world;
    const struct hud_state hud_state = {.use_key_label = "E",
                                        .help_key_label = "?",
                                        .shows_minimap = true,
                                        .shows_automap = scenario.shows_automap};
    const bool has_bots = get_game_mode(world)->has_bots;
    const bool has_fixed_command = scenario.command.turn || scenario.command.forward;
    match_init(&match, campaign);
    if (has_bots)
        match_tick(&match); // assigns the bots to slots
    autopilot_init(&autopilot, world, 0);
    canvas_resize(&canvas, scenario.columns, scenario.rows);
    for (int frame_index = 0; scenario.frame_count ? frame_index <= scenario.frame_count
                                                   : world->outcome == OUTCOME_PLAYING;
         frame_index++) {
        const struct command command = has_fixed_command || has_bots
                                           ? scenario.command
                                           : autopilot_get_command(&autopilot, world);
        const double start_time = get_cpu_seconds();
        if (has_bots)
            match_tick(&match);
        else
            run_ticks(world, command, 1);
        render_frame(&renderer, &canvas, world, &hud_state);
        output_buffer.size = 0;
        REQUIRE(screen_write_frame(screen, &canvas, &output_buffer) == 0);
        if (frame_index > 0 && output_buffer.size > 0) // frame 0 is a full redraw
            add_cost(&cost, (struct frame_cost){(double)output_buffer.size,
                                                get_cpu_seconds() - start_time, 1});
    }
    autopilot_free(&autopilot);
    match_free(&match);
    output_buffer_free(&output_buffer);
    renderer_free(&renderer);
    canvas_free(&canvas);
    return cost;
}
