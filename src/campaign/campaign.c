#include "campaign/campaign.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "campaign/builtin_maps.h"
#include "campaign/catalog.h"
#include "game/player_slot.h"
#include "map/generate.h"

constexpr int BONUS_PER_SECOND = 20;
constexpr int COMPLETION_BONUS = 1000;
constexpr unsigned COMPLETION_MEDALS =
    1U << MEDAL_KILLS | 1U << MEDAL_SECRETS | 1U << MEDAL_TREASURE;
constexpr int MAX_SCORE = 999999999;

const char *const campaign_type_names[CAMPAIGN_TYPE_COUNT] = {"episode", "endless", "daily",
                                                              "maps"};

struct campaign *campaign_create(enum campaign_type type, struct rules rules, uint64_t seed,
                                 struct pack pack, int level_index)
{
    struct campaign *campaign = allocate_array(1, sizeof *campaign);
    *campaign = (struct campaign){
        .type = type, .rules = rules, .seed = seed, .pack = pack, .level_index = level_index};
    if (!game_modes[rules.mode].is_multiplayer)
        campaign->members[0] =
            (struct campaign_member){.identity = {.is_present = true, .id = hash_string_to_id("")},
                                     .inventory = campaign_get_starting_inventory(campaign)};
    campaign_start_level(campaign);
    return campaign;
}

void campaign_free(struct campaign *campaign)
{
    if (!campaign)
        return;
    world_free(&campaign->world);
    pack_free(&campaign->pack);
    free(campaign);
}

uint64_t campaign_hash_maps(const struct campaign *campaign)
{
    uint64_t hash = 0;
    for (int i = 0; i < campaign->pack.map_count; i++) {
        const struct map *map = campaign->pack.maps[i];
        hash = hash_mix(hash, catalog_is_builtin(map) ? hash_bytes(map->name, strlen(map->name))
                                                      : map->checksum);
    }
    return hash;
}

static struct pack generate_run_level(uint64_t seed, int level_index)
{
    const int extra_tiles = 2 * min_int(level_index, 10);
    struct file_buffer map_file =
        generate_map((struct generator_parameters){.seed = seed + (uint64_t)level_index,
                                                   .width = DEFAULT_GENERATED_WIDTH + extra_tiles,
                                                   .height = DEFAULT_GENERATED_HEIGHT + extra_tiles,
                                                   .depth = level_index});
    struct pack pack = {};
    pack_read(&pack, &map_file, (struct parse_options){}, &(struct diagnostics){});
    file_buffer_free(&map_file);
    return pack;
}

struct campaign *campaign_create_builtin(enum campaign_type type, struct rules rules, uint64_t seed)
{
    if (is_roguelike(type))
        return campaign_create(type, rules, seed, generate_run_level(seed, 0), 0);
    const bool uses_arenas = game_modes[rules.mode].uses_arenas;
    struct pack pack = {};
    uint64_t random_state = seed;
    catalog_load_builtin(&pack, uses_arenas ? ARENA_PACK : EPISODE_PACK, &(struct diagnostics){});
    return campaign_create(type, rules, seed, pack,
                           uses_arenas ? get_random_int(&random_state, 0, pack.map_count - 1) : 0);
}

const struct map *campaign_get_map(const struct campaign *campaign)
{
    return campaign->pack.maps[is_roguelike(campaign->type) ? 0 : campaign->level_index];
}

const char *campaign_get_title(const struct campaign *campaign)
{
    return map_get_title(campaign_get_map(campaign));
}

int campaign_get_level_number(const struct campaign *campaign)
{
    return is_roguelike(campaign->type)
               ? campaign->level_index + 1
               : pack_get_level_number(&campaign->pack, campaign->level_index);
}

struct inventory campaign_get_starting_inventory(const struct campaign *campaign)
{
    const struct inventory inventory = campaign_get_map(campaign)->level.inventory;
    return inventory.health && game_modes[campaign->rules.mode].keeps_inventory
               ? inventory
               : get_default_inventory(campaign->rules.mode);
}

void campaign_start_level(struct campaign *campaign)
{
    const uint64_t seed = campaign->seed + 1000 * (uint64_t)campaign->level_index +
                          (uint64_t)campaign->failed_attempts;
    world_free(&campaign->world);
    world_init(&campaign->world, &campaign_get_map(campaign)->level, campaign->rules, seed);
    for (int slot = 0; slot < MAX_PLAYERS; slot++)
        assign_player_slot(&campaign->world, slot, &campaign->members[slot].identity,
                           campaign->members[slot].inventory);
    campaign->intermission_ticks = 0;
    campaign->world_generation++;
}

void campaign_retry_level(struct campaign *campaign)
{
    const struct campaign_totals totals = campaign_get_totals(campaign);
    campaign->previous_totals.seconds = totals.seconds;
    campaign->previous_totals.deaths = totals.deaths;
    campaign->failed_attempts++;
    campaign->has_custom_start = false;
    for (struct campaign_member *member = campaign->members;
         member < campaign->members + MAX_PLAYERS; member++) {
        member->inventory.health = MAX_HEALTH;
        member->inventory.ammo =
            max_int(member->inventory.ammo, campaign_get_starting_inventory(campaign).ammo);
    }
    campaign_start_level(campaign);
}

static int get_next_level_index(const struct campaign *campaign)
{
    int level_index = campaign->level_index + 1;
    while (level_index < campaign->pack.map_count &&
           campaign->pack.maps[level_index]->level.is_secret && !campaign->world.uses_secret_exit)
        level_index++;
    return level_index;
}

bool campaign_is_last_level(const struct campaign *campaign)
{
    return !is_roguelike(campaign->type) &&
           get_next_level_index(campaign) == campaign->pack.map_count;
}

bool campaign_is_lost_run(const struct campaign *campaign)
{
    const struct world *world = &campaign->world;
    return is_roguelike(campaign->type) &&
           (world->outcome == OUTCOME_LOST ||
            (world->outcome == OUTCOME_PLAYING && get_player_entity(world, 0)->health == 0));
}

bool campaign_is_finished(const struct campaign *campaign)
{
    return campaign_is_lost_run(campaign) ||
           (campaign->world.outcome == OUTCOME_WON && campaign_is_last_level(campaign));
}

void campaign_advance_level(struct campaign *campaign)
{
    const bool is_last_level = campaign_is_last_level(campaign);
    const int bonus = campaign_get_bonus(campaign);
    campaign->level_index = is_last_level ? 0 : get_next_level_index(campaign);
    for (int slot = 0; slot < MAX_PLAYERS; slot++) {
        if (!is_slot_occupied(&campaign->world, slot))
            continue;
        struct inventory inventory = get_player_inventory(&campaign->world, slot);
        inventory.score = min_int(MAX_SCORE, inventory.score + bonus);
        campaign->members[slot].inventory =
            is_last_level || !game_modes[campaign->rules.mode].keeps_inventory
                ? campaign_get_starting_inventory(campaign)
                : inventory;
    }
    campaign->previous_totals =
        is_last_level ? (struct campaign_totals){} : campaign_get_totals(campaign);
    campaign->seed += is_last_level;
    if (is_last_level)
        memset(campaign->departed_members, 0, sizeof campaign->departed_members);
    campaign->failed_attempts = 0;
    campaign->has_custom_start = false;
    if (is_roguelike(campaign->type)) {
        pack_free(&campaign->pack);
        campaign->pack = generate_run_level(campaign->seed, campaign->level_index);
    }
    campaign_start_level(campaign);
}

// Inserts the member in `slot` at the front of `departed_members`, with its current inventory.
static void record_departure(struct campaign *campaign, int slot)
{
    struct campaign_member *departed = campaign->departed_members;
    const struct player_identity *identity = &campaign->members[slot].identity;
    int evicted_index = 0; // a free entry, an entry with the same name, or the oldest
    while (evicted_index < MAX_PLAYERS - 1 && departed[evicted_index].identity.is_present &&
           strcmp(departed[evicted_index].identity.name, identity->name) != 0)
        evicted_index++;
    memmove(departed + 1, departed, (size_t)evicted_index * sizeof *departed);
    departed[0] = campaign->members[slot];
    departed[0].inventory = get_player_inventory(&campaign->world, slot);
}

void campaign_tick(struct campaign *campaign, const struct tick_input *input)
{
    struct world *world = &campaign->world;
    for (int slot = 0; slot < MAX_PLAYERS; slot++) {
        struct campaign_member *member = &campaign->members[slot];
        if (input->reassigned_slots >> slot & 1) {
            if (is_slot_occupied(world, slot) && get_game_mode(world)->keeps_inventory)
                record_departure(campaign, slot);
            *member = input->members[slot];
            assign_player_slot(world, slot, &member->identity, member->inventory);
        }
    }
    const int intermission_ticks = get_game_mode(world)->intermission_ticks;
    if (world->outcome == OUTCOME_PLAYING)
        world_tick(world, input->commands);
    else if (intermission_ticks > 0 && ++campaign->intermission_ticks >= intermission_ticks)
        (world->outcome == OUTCOME_WON ? campaign_advance_level : campaign_retry_level)(campaign);
}

void campaign_reload_maps(struct campaign *campaign, struct pack pack)
{
    const struct entity player_entity = *get_player_entity(&campaign->world, 0);
    pack_free(&campaign->pack);
    campaign->pack = pack;
    campaign->level_index = min_int(campaign->level_index, pack.map_count - 1);
    campaign->members[0].inventory = campaign_get_starting_inventory(campaign);
    campaign_start_level(campaign);
    try_place_player(&campaign->world, 0, player_entity.position, player_entity.heading);
}

static unsigned get_completion_medal_bit(enum medal medal, int achieved_count, int total_count)
{
    return (unsigned)(total_count > 0 && achieved_count >= total_count) << medal;
}

unsigned campaign_get_medals(const struct campaign *campaign)
{
    const struct world *world = &campaign->world;
    return (unsigned)(world->tick / TICK_RATE < world->level->par_seconds) << MEDAL_PAR |
           get_completion_medal_bit(MEDAL_KILLS, world->achieved_statistics.kill_count,
                                    world->total.kill_count) |
           get_completion_medal_bit(MEDAL_SECRETS, world->achieved_statistics.secret_count,
                                    world->total.secret_count) |
           get_completion_medal_bit(MEDAL_TREASURE, world->achieved_statistics.treasure_count,
                                    world->total.treasure_count) |
           (unsigned)world->uses_secret_exit << MEDAL_SECRET_EXIT;
}

int campaign_get_bonus(const struct campaign *campaign)
{
    const struct world *world = &campaign->world;
    const unsigned medals = campaign_get_medals(campaign);
    int bonus = BONUS_PER_SECOND * max_int(0, world->level->par_seconds - world->tick / TICK_RATE);
    for (enum medal medal = 0; medal < MEDAL_COUNT; medal++)
        bonus += (medals & COMPLETION_MEDALS) >> medal & 1 ? COMPLETION_BONUS : 0;
    return bonus;
}

struct campaign_totals campaign_get_totals(const struct campaign *campaign)
{
    const struct world *world = &campaign->world;
    const struct campaign_totals *previous = &campaign->previous_totals;
    return (struct campaign_totals){
        .seconds = min_int(MAX_CAMPAIGN_TOTAL, previous->seconds + world->tick / TICK_RATE),
        .deaths = min_int(MAX_CAMPAIGN_TOTAL, previous->deaths + (world->outcome == OUTCOME_LOST)),
        .kills =
            min_int(MAX_CAMPAIGN_TOTAL, previous->kills + world->achieved_statistics.kill_count),
        .secrets = min_int(MAX_CAMPAIGN_TOTAL,
                           previous->secrets + world->achieved_statistics.secret_count)};
}
