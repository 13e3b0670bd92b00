#include "app/session.h"

#include "game/weapon.h"

void session_close(struct session *session, bool may_rejoin)
{
    if (!session)
        return;
    autosave_end(&session->autosave);
    session->interface->close(session, may_rejoin);
}

struct session_event session_tick(struct session *session, const struct command *command)
{
    autosave_record_command(&session->autosave, command);
    return session->interface->tick(session, command);
}

int session_get_descriptor(const struct session *session)
{
    return session->interface->get_descriptor ? session->interface->get_descriptor(session) : -1;
}

void session_receive(struct session *session, double now)
{
    if (session->interface->receive)
        session->interface->receive(session, now);
}

struct session_event session_poll_event(struct session *session)
{
    return session->interface->poll_event ? session->interface->poll_event(session)
                                          : (struct session_event){};
}

void session_save(struct session *session)
{
    if (session->interface->save)
        session->interface->save(session);
}

bool session_is_taken_over(const struct session *session)
{
    return session->autosave.is_exclusive && autosave_is_taken_over(&session->autosave);
}

bool session_resume_play(struct session *session, int perk_index)
{
    return session->interface->resume_play && session->interface->resume_play(session, perk_index);
}

void session_replace_maps(struct session *session, struct pack pack)
{
    if (session->interface->replace_maps)
        session->interface->replace_maps(session, pack);
    else
        pack_free(&pack);
}

void session_send_chat(struct session *session, const char *text)
{
    if (session->interface->send_chat)
        session->interface->send_chat(session, text);
}

const struct roster *session_get_roster(const struct session *session)
{
    return session->interface->get_roster ? session->interface->get_roster(session) : nullptr;
}

void session_cycle_viewed_slot(struct session *session, int step)
{
    struct session_view *view = &session->view;
    for (int i = 0; i < MAX_PLAYERS; i++) {
        view->slot = (max_int(view->slot, 0) + step + MAX_PLAYERS) % MAX_PLAYERS;
        if (is_slot_occupied(session_get_world(session), view->slot))
            return;
    }
    view->slot = NO_INDEX;
}

bool session_is_aiming_at_opponent(const struct session *session)
{
    const int slot = session_get_viewed_slot(session);
    const struct entity *target =
        slot == NO_INDEX ? nullptr : find_weapon_target(session_get_world(session), slot);
    return target && !has_flag(target->kind, FLAG_EXPLOSIVE);
}
