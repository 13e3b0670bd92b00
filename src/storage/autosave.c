#include "storage/autosave.h"

#include "base/lease.h"

constexpr int MAX_UNSAVED_TICKS = 30 * TICK_RATE;

static void acquire_lease(struct autosave *autosave)
{
    if (autosave->has_lease || !autosave->is_exclusive || !autosave->storage || !autosave->save.id)
        return;
    autosave->lease_descriptor = save_acquire_lease(autosave->storage, &autosave->save);
    autosave->has_lease = autosave->lease_descriptor >= 0;
}

void autosave_begin(struct autosave *autosave, struct storage *storage, struct save_handle save,
                    bool is_exclusive)
{
    *autosave =
        (struct autosave){.storage = storage && storage->player_directory ? storage : nullptr,
                          .save = save,
                          .is_exclusive = is_exclusive,
                          .last_attempt_tick = -1,
                          .last_save_tick = -1};
    acquire_lease(autosave);
}

void autosave_end(struct autosave *autosave)
{
    if (autosave->has_lease)
        save_release_lease(autosave->storage, &autosave->save, autosave->lease_descriptor);
    autosave->has_lease = false;
}

void autosave_enter_level(struct autosave *autosave)
{
    autosave->has_input = autosave->has_input_since_save = true;
    autosave->last_attempt_tick = autosave->last_save_tick = -1;
}

void autosave_record_command(struct autosave *autosave, const struct command *command)
{
    if (!command_is_idle(command))
        autosave->has_input = autosave->has_input_since_save = true;
}

bool autosave_is_due(const struct autosave *autosave, const struct campaign *campaign, bool is_idle)
{
    return autosave->has_input_since_save &&
           (is_idle || autosave->last_attempt_tick < 0 ||
            campaign->world.tick - autosave->last_attempt_tick >= MAX_UNSAVED_TICKS);
}

void autosave_flush(struct autosave *autosave, const struct campaign *campaign)
{
    const bool has_new_input = autosave->has_input_since_save;
    autosave->has_input_since_save = false;
    autosave->last_attempt_tick = campaign->world.tick;
    if (!autosave->storage || !autosave->has_input || autosave->is_lease_revoked ||
        (autosave->last_save_tick == campaign->world.tick &&
         save_exists(autosave->storage, &autosave->save)))
        return;
    if (campaign_is_finished(campaign))
        save_remove(autosave->storage, &autosave->save);
    else if (!save_write(autosave->storage, &autosave->save, campaign, time(nullptr)))
        return;
    else if (has_new_input) // elapsed ticks without input do not reorder the saves
        save_mark_as_latest(autosave->storage, &autosave->save);
    autosave->last_save_tick = campaign->world.tick;
    acquire_lease(autosave);
}

void autosave_handle_takeover(struct autosave *autosave, const struct campaign *campaign)
{
    if (!autosave->has_lease || !lease_is_revoked(autosave->lease_descriptor))
        return;
    autosave->has_input = true; // the world can change without input
    autosave_flush(autosave, campaign);
    autosave->is_lease_revoked = true;
    autosave_end(autosave);
}

bool autosave_is_taken_over(const struct autosave *autosave)
{
    return autosave->is_lease_revoked ||
           (autosave->storage && save_is_taken_over(autosave->storage, &autosave->save));
}
