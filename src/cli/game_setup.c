#include "cli/game_setup.h"

#include <time.h>
#include <unistd.h>

#include "base/unique_id.h"
#include "campaign/catalog.h"
#include "campaign/roguelike.h"
#include "game/player_slot.h"

static struct rules make_rules(const struct options *options, enum game_mode mode)
{
    const bool is_competitive = game_modes[mode].is_competitive;
    return (struct rules){.difficulty = (enum difficulty)options->settings[SETTING_DIFFICULTY],
                          .is_peaceful = options->is_peaceful && !is_competitive,
                          .mode = mode,
                          .frag_limit = is_competitive ? options->frag_limit : 0,
                          .time_limit_minutes = is_competitive ? options->time_limit_minutes : 0};
}

const char *get_player_name(const struct options *options)
{
    return options->player_name[0] ? options->player_name
           : options->is_kiosk     ? options->guest.name
                                   : "player";
}

int start_local_match(struct match *match, struct campaign *campaign, const char *player_name,
                      bool uses_autopilot)
{
    match_init(match, campaign);
    const bool is_multiplayer = game_modes[campaign->rules.mode].is_multiplayer;
    const int slot = is_multiplayer ? match_add_local_player(match, player_name) : 0;
    match->ai_controlled_slots = (unsigned)uses_autopilot << slot;
    if (is_multiplayer)
        match_tick(match);
    return slot;
}

uint64_t get_seed(const struct options *options)
{
    if (options->has_seed || options->is_headless || options->command != COMMAND_PLAY)
        return options->seed;
    return (uint64_t)time(nullptr) << 16 ^ (uint64_t)getpid();
}

struct campaign *create_builtin_campaign(const struct options *options, enum campaign_type type,
                                         enum game_mode mode)
{
    struct campaign *campaign =
        type == CAMPAIGN_DAILY
            ? create_daily_run(get_day_number(time(nullptr)))
            : campaign_create_builtin(type, make_rules(options, mode), get_seed(options));
    campaign->match_config.id = is_roguelike(type) ? generate_unique_id() : 0;
    return campaign;
}

struct campaign *create_pack_campaign(const struct options *options, enum game_mode mode,
                                      struct pack pack, int level_index)
{
    return campaign_create(catalog_is_episode(&pack) ? CAMPAIGN_EPISODE : CAMPAIGN_MAPS,
                           make_rules(options, mode), get_seed(options), pack, level_index);
}

// Validates every map in advance, so that none can fail to load during the game. Prints an error
// and returns nullptr if a map or --level is invalid.
static struct campaign *load_requested_maps(const struct options *options)
{
    struct diagnostics diagnostics = {.stream = stderr};
    struct pack pack = {};
    if (options->map_count == 0)
        catalog_load_builtin(
            &pack, game_modes[options->mode].uses_arenas ? ARENA_PACK : EPISODE_PACK, &diagnostics);
    for (int i = 0; i < options->map_count; i++)
        catalog_load_named(&pack, options->map_names[i],
                           (struct parse_options){.grid_name = options->grid_name}, &diagnostics);
    int level_index = 0;
    while (options->start_level_number && level_index < pack.map_count &&
           pack_get_level_number(&pack, level_index) != options->start_level_number)
        level_index++;
    if (diagnostics.error_count == 0 && level_index < pack.map_count)
        return create_pack_campaign(options, options->mode, pack, level_index);
    if (diagnostics.error_count == 0)
        print_diagnostic("error", "--level %d: no such level; the level count is %d",
                         options->start_level_number, pack.map_count);
    pack_free(&pack);
    return nullptr;
}

struct campaign *create_requested_campaign(const struct options *options)
{
    struct campaign *campaign =
        options->map_count > 0 || options->start_level_number
            ? load_requested_maps(options)
            : create_builtin_campaign(options, options->campaign_type, options->mode);
    if (!campaign)
        return nullptr;
    bool is_valid = true;
    if (options->has_start_position &&
        !try_place_player(&campaign->world, 0, options->start_position, options->start_heading)) {
        report_error(
            &(struct diagnostics){.stream = stderr, .file_name = campaign_get_map(campaign)->name},
            nullptr,
            "--at %g,%g is in a wall, in an obstacle or outside the map; the first tile's "
            "centre is 0.5,0.5",
            options->start_position.x, options->start_position.y);
        is_valid = false;
    }
    campaign->has_custom_start = options->has_start_position;
    campaign->match_config.min_players =
        game_modes[options->mode].has_bots ? options->min_players : 0;
    if (is_valid)
        return campaign;
    campaign_free(campaign);
    return nullptr;
}

struct resume_request {
    const struct options *options;
    const struct campaign *new_campaign; // starts if no save matches; may be nullptr
};

static bool is_requested_save(const struct save_summary *summary, const void *context)
{
    const struct resume_request *request = context;
    const struct options *options = request->options;
    const struct campaign *new_campaign = request->new_campaign;
    if (new_campaign && is_roguelike(new_campaign->type))
        return summary->campaign_type == new_campaign->type &&
               summary->day == new_campaign->day_number;
    const bool accepts_any_mode = !is_multiplayer_requested(options) && options->map_count == 0 &&
                                  options->resume_type == CAMPAIGN_TYPE_COUNT;
    if (!accepts_any_mode && summary->mode != options->mode)
        return false;
    if (new_campaign && options->map_count > 0)
        return summary->campaign_type == new_campaign->type &&
               summary->maps_hash == campaign_hash_maps(new_campaign);
    return options->resume_type == CAMPAIGN_TYPE_COUNT ||
           summary->campaign_type == options->resume_type;
}

struct game_setup load_requested_save(const struct options *options, struct storage *storage,
                                      struct campaign *new_campaign)
{
    struct save_summary summary;
    struct game_setup setup = {};
    if (find_latest_save(storage, is_requested_save,
                         &(struct resume_request){options, new_campaign}, &summary)) {
        setup.save = summary.handle;
        setup.campaign = save_resume(storage, &setup.save);
    }
    if (!setup.campaign)
        return (struct game_setup){.campaign = new_campaign};
    campaign_free(new_campaign);
    return setup;
}
