#include "game/events.h"

#include "game/world.h"

void event_log_add(struct event_log *log, struct event event)
{
    log->entries[log->total_count++ % EVENT_LOG_CAPACITY] = event;
}

static bool is_participant_in_slot(const struct player *players, struct participant participant,
                                   int slot)
{
    return participant.player_id == (slot == NO_INDEX ? 0 : players[slot].identity.id);
}

const struct event *find_event_by_source(struct event_iterator iterator, enum event_kind kind,
                                         int slot)
{
    while (get_next_event(&iterator))
        if (iterator.event->kind == kind &&
            is_participant_in_slot(iterator.players, iterator.event->source, slot))
            return iterator.event;
    return nullptr;
}

const struct event *find_event_by_target(struct event_iterator iterator, enum event_kind kind,
                                         int slot)
{
    while (get_next_event(&iterator))
        if (iterator.event->kind == kind &&
            is_participant_in_slot(iterator.players, iterator.event->target, slot))
            return iterator.event;
    return nullptr;
}
