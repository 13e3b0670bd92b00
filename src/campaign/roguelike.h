// Perk offers between the levels of a roguelike run, and the date and seed of the daily run.
#pragma once

#include <time.h>

#include "campaign/campaign.h"

constexpr int PERK_OFFER_SIZE = 3;
constexpr int DATE_TEXT_SIZE = 16;

// Returns the days from 1970-01-01 to `timestamp` in UTC, clamped to 1..MAX_DAY_NUMBER.
int get_day_number(time_t timestamp);

// Writes `day_number` to `text` as YYYY-MM-DD.
void format_date(char text[DATE_TEXT_SIZE], int day_number);

// Returns a new run whose seed depends only on `day_number`. The caller releases it with
// campaign_free().
[[nodiscard]] struct campaign *create_daily_run(int day_number);

// Fills `offer` with distinct perks for a level that has been won. The result depends only on the
// seed, the level index, and the player's perks and inventory.
void get_perk_offer(const struct campaign *campaign, enum perk offer[PERK_OFFER_SIZE]);

// Advances to the next level if the current one is won, and otherwise retries it. When a roguelike
// run advances, it applies the perk at `offer_index` of get_perk_offer().
void campaign_resume_play(struct campaign *campaign, int offer_index);
