#include "support/hud_fixture.h"

const char *consume_canvas_text(struct canvas canvas)
{
    static char *text;
    free(text);
    text = get_canvas_text(&canvas);
    canvas_free(&canvas);
    return text;
}

const char *render_hud_text(int columns, int rows, struct hud_state hud_state)
{
    hud_state.level_number = 3;
    return consume_canvas_text(
        render_test_frame(&test_campaign->world, columns, rows,
                          (struct render_settings){.colour_depth = COLOURS_NONE}, hud_state));
}

const char *render_default_hud_text(void)
{
    return render_hud_text(80, 24, (struct hud_state){});
}

struct world *create_named_deathmatch(int player_count, int name_length)
{
    struct world *world = create_test_world_with_rules("#>..................#",
                                                       (struct rules){.mode = MODE_DEATHMATCH}, 1);
    for (int slot = 0; slot < player_count; slot++) {
        struct player_identity identity = {.is_present = true, .id = (uint64_t)slot + 1};
        snprintf(identity.name, sizeof identity.name, "%.*s", name_length,
                 "abcdefghijklmnopqrstuvwx");
        assign_player_slot(world, slot, &identity, get_default_inventory(MODE_DEATHMATCH));
    }
    return world;
}
