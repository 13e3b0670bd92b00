#include "campaign/match.h"

#include <stdio.h>
#include <string.h>

#include "base/random.h"
#include "game/player_slot.h"

static const char *const bot_names[MAX_PLAYERS] = {
    "Ash",   "Brine", "Cinder", "Dross", "Ember", "Flint",  "Gall",  "Husk",
    "Ichor", "Jet",   "Knell",  "Lye",   "Mire",  "Nettle", "Ochre", "Pitch"};

void match_init(struct match *match, struct campaign *campaign)
{
    *match = (struct match){.campaign = campaign};
}

void match_free(struct match *match)
{
    for (int slot = 0; slot < MAX_PLAYERS; slot++)
        ai_controller_reset(&match->ai_controllers[slot]);
    campaign_free(match->campaign);
    match->campaign = nullptr;
}

const struct campaign_member *match_get_member(const struct match *match, int slot)
{
    return match->pending_input.reassigned_slots >> slot & 1 ? &match->pending_input.members[slot]
                                                             : &match->campaign->members[slot];
}

static void reassign_slot(struct match *match, int slot, struct campaign_member member)
{
    struct player_identity *identity = &member.identity;
    if (identity->is_present)
        identity->id = hash_mix(hash_mix(member.user_id, (uint64_t)member.account_id),
                                hash_string_to_id(identity->name));
    member.inventory = campaign_get_starting_inventory(match->campaign);
    match->pending_input.members[slot] = member;
    match->pending_input.reassigned_slots |= 1U << slot;
    match->ai_controlled_slots &= ~(1U << slot);
    ai_controller_reset(&match->ai_controllers[slot]);
}

static struct campaign_member create_member(const char *name, bool is_bot)
{
    struct campaign_member member = {.identity = {.is_present = true, .is_bot = is_bot}};
    snprintf(member.identity.name, sizeof member.identity.name, "%s", name);
    if (!is_bot) {
        member.user_id = hash_string_to_id(name);
        memcpy(member.user_name, member.identity.name, sizeof member.user_name);
    }
    return member;
}

struct slot_summary {
    int occupied_count;
    int first_free_slot, last_bot_slot; // NO_INDEX if there is none
};

static struct slot_summary summarize_slots(const struct match *match)
{
    struct slot_summary summary = {.first_free_slot = NO_INDEX, .last_bot_slot = NO_INDEX};
    for (int slot = game_modes[match->campaign->rules.mode].max_players - 1; slot >= 0; slot--) {
        const struct player_identity *identity = &match_get_member(match, slot)->identity;
        summary.occupied_count += identity->is_present;
        if (!identity->is_present)
            summary.first_free_slot = slot;
        else if (identity->is_bot && summary.last_bot_slot == NO_INDEX)
            summary.last_bot_slot = slot;
    }
    return summary;
}

int match_add_user(struct match *match, const struct campaign_member *user)
{
    const struct slot_summary summary = summarize_slots(match);
    const int slot =
        summary.first_free_slot != NO_INDEX ? summary.first_free_slot : summary.last_bot_slot;
    if (slot != NO_INDEX)
        reassign_slot(match, slot, *user);
    for (const struct campaign_member *departed = match->campaign->departed_members;
         slot != NO_INDEX && departed < match->campaign->departed_members + MAX_PLAYERS; departed++)
        if (is_member_owned_by(departed, user->user_id, user->account_id) &&
            strcmp(departed->identity.name, user->identity.name) == 0)
            match->pending_input.members[slot].inventory = departed->inventory;
    return slot;
}

int match_add_local_player(struct match *match, const char *name)
{
    const struct campaign_member user = create_member(name, false);
    return match_add_user(match, &user);
}

void match_remove_player(struct match *match, int slot)
{
    reassign_slot(match, slot, (struct campaign_member){});
}

static void adjust_bot_count(struct match *match)
{
    const struct campaign *campaign = match->campaign;
    const int target_count =
        game_modes[campaign->rules.mode].has_bots ? campaign->match_config.min_players : 0;
    for (;;) {
        const struct slot_summary summary = summarize_slots(match);
        if (summary.occupied_count < target_count && summary.first_free_slot != NO_INDEX)
            reassign_slot(match, summary.first_free_slot,
                          create_member(bot_names[summary.first_free_slot], true));
        else if (summary.occupied_count > target_count && summary.last_bot_slot != NO_INDEX)
            match_remove_player(match, summary.last_bot_slot);
        else
            return;
    }
}

struct tick_input match_tick(struct match *match)
{
    adjust_bot_count(match);
    struct tick_input input = match->pending_input;
    match->pending_input = (struct tick_input){};
    for (int slot = 0; slot < MAX_PLAYERS && match->campaign->world.outcome == OUTCOME_PLAYING;
         slot++) {
        const struct player_identity *identity = &match->campaign->members[slot].identity;
        if (identity->is_present && !(input.reassigned_slots >> slot & 1) &&
            (identity->is_bot || match->ai_controlled_slots >> slot & 1))
            input.commands[slot] =
                ai_controller_get_command(&match->ai_controllers[slot], match->campaign, slot);
    }
    campaign_tick(match->campaign, &input);
    return input;
}
