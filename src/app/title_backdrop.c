#include "app/title_backdrop.h"

constexpr int DRIFT_PERIOD_TICKS = 40 * TICK_RATE;
constexpr double DRIFT_SPEED = 0.04; // the maximum, as a fraction of the walking speed

// clang-format off
static const char map_text[] = {
#embed "../../maps/title.map" suffix(, 0)
};
// clang-format on

struct campaign *create_backdrop_campaign(void)
{
    struct pack pack = {};
    struct file_buffer map_file = file_buffer_create("title", map_text, sizeof map_text - 1);
    pack_read(&pack, &map_file, (struct parse_options){}, &(struct diagnostics){});
    file_buffer_free(&map_file);
    return campaign_create(CAMPAIGN_MAPS, (struct rules){.difficulty = NORMAL, .is_peaceful = true},
                           0, pack, 0);
}

// The speeds of a period sum to zero, so the viewer returns to the start.
struct command get_backdrop_command(int tick)
{
    return (struct command){
        .strafe =
            encode_speed(DRIFT_SPEED * get_heading_vector(tick * 360.0 / DRIFT_PERIOD_TICKS).x)};
}
