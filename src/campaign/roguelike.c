#include "campaign/roguelike.h"

#include "base/random.h"
#include "game/pickup.h"
#include "game/player_slot.h"
#include "game/weapon.h"

constexpr int SECONDS_PER_DAY = 24 * 60 * 60;

int get_day_number(time_t timestamp)
{
    return clamp_int((int)(timestamp / SECONDS_PER_DAY), 1, MAX_DAY_NUMBER);
}

void format_date(char text[DATE_TEXT_SIZE], int day_number)
{
    struct tm date = {};
    gmtime_r(&(time_t){(time_t)day_number * SECONDS_PER_DAY}, &date);
    strftime(text, DATE_TEXT_SIZE, "%Y-%m-%d", &date);
}

struct campaign *create_daily_run(int day_number)
{
    struct campaign *campaign = campaign_create_builtin(
        CAMPAIGN_DAILY, (struct rules){.difficulty = NORMAL}, hash_mix(0, (uint64_t)day_number));
    campaign->day_number = day_number;
    return campaign;
}

static bool is_perk_useful(const struct campaign *campaign, enum perk perk)
{
    if (perk < PERMANENT_PERK_COUNT)
        return campaign->rules.perk_levels[perk] < MAX_PERK_LEVEL;
    const enum weapon weapon = item_table[perk_table[perk].item].weapon;
    return weapon == KNIFE ? pickup_is_useful(&campaign->world, 0, perk_table[perk].item)
                           : !weapon_is_owned(&campaign->world.players[0], weapon);
}

void get_perk_offer(const struct campaign *campaign, enum perk offer[PERK_OFFER_SIZE])
{
    uint64_t random_state = hash_mix(campaign->seed, (uint64_t)campaign->level_index);
    enum perk shuffled_perks[PERK_COUNT] = {};
    for (enum perk perk = 0; perk < PERK_COUNT; perk++) {
        const int swap_index = get_random_int(&random_state, 0, (int)perk);
        shuffled_perks[perk] = shuffled_perks[swap_index];
        shuffled_perks[swap_index] = perk;
    }
    int offer_count = 0;
    for (int i = 0; i < PERK_COUNT && offer_count < PERK_OFFER_SIZE; i++)
        if (is_perk_useful(campaign, shuffled_perks[i]))
            offer[offer_count++] = shuffled_perks[i];
    // If too few perks are useful, fill the offer with consumable perks.
    for (enum perk perk = PERK_HEAL; offer_count < PERK_OFFER_SIZE; perk++)
        if (!is_perk_useful(campaign, perk))
            offer[offer_count++] = perk;
}

static void advance_level_with_perk(struct campaign *campaign, enum perk perk)
{
    campaign_advance_level(campaign);
    if (perk < PERMANENT_PERK_COUNT)
        campaign->rules.perk_levels[perk]++;
    for (int i = 0; perk_table[perk].item && i < perk_table[perk].amount; i++)
        inventory_add_item(&campaign->members[0].inventory, &campaign->rules, perk_table[perk].item,
                           false);
    campaign_start_level(campaign);
}

void campaign_resume_play(struct campaign *campaign, int offer_index)
{
    enum perk offer[PERK_OFFER_SIZE];
    if (campaign->world.outcome != OUTCOME_WON) {
        campaign_retry_level(campaign);
    } else if (is_roguelike(campaign->type)) {
        get_perk_offer(campaign, offer);
        advance_level_with_perk(campaign, offer[offer_index]);
    } else {
        campaign_advance_level(campaign);
    }
}
