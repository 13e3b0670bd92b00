// Draws the multiplayer kill feed (kills, key pickups, joins and leaves), and formats death
// messages.
#include "game/enemy.h"
#include "game/weapon.h"
#include "render/hud/hud.h"

constexpr int MAX_FEED_ROWS = 4;

// Returns the name of the player weapon that fires `projectile`, or nullptr if there is none.
static const char *find_launcher_name(enum entity_kind projectile)
{
    for (enum weapon weapon = 0; projectile && weapon < WEAPON_COUNT; weapon++)
        if (weapon_table[weapon].projectile == projectile)
            return weapon_names[weapon];
    return nullptr;
}

static const char *get_weapon_name(const struct event *kill_event)
{
    const char *launcher_name = find_launcher_name(kill_event->cause);
    if (launcher_name)
        return launcher_name;
    if (has_role(kill_event->cause, ROLE_ENEMY))
        return enemy_table[kill_event->cause].weapon_name;
    if (kill_event->cause)
        return entity_kinds[kill_event->cause].name;
    return has_role(kill_event->source.kind, ROLE_PLAYER)
               ? weapon_names[kill_event->weapon]
               : enemy_table[kill_event->source.kind].weapon_name;
}

// Draws the name of `participant` at (`x`, `y`), and returns the column after it.
static int draw_participant(struct canvas *canvas, int x, int y, const struct world *world,
                            struct participant participant, int viewer_slot)
{
    char label[PLAYER_LABEL_SIZE];
    const int slot = find_player_slot(world, participant.player_id);
    struct text_style text_style = get_text_style(
        &canvas->settings, has_role(participant.kind, ROLE_PLAYER) ? TEXT_NORMAL : TEXT_NEGATIVE);
    if (slot != NO_INDEX)
        text_style = slot == viewer_slot ? get_text_style(&canvas->settings, TEXT_SELECTED)
                                         : get_player_text_style(&canvas->settings, slot);
    return canvas_write_text(canvas, x, y, text_style,
                             make_span(slot == NO_INDEX
                                           ? format_participant_label(world, participant, label)
                                           : world->players[slot].identity.name));
}

static bool is_feed_event(const struct event *event, uint64_t viewer_id)
{
    if (event->kind == EVENT_KILL)
        return has_role(event->target.kind, ROLE_PLAYER);
    if (event->source.player_id == viewer_id)
        return false;
    if (event->kind == EVENT_PICKUP)
        return entity_kinds[event->target.kind].key;
    return event->kind == EVENT_JOIN || event->kind == EVENT_LEAVE;
}

static void draw_feed_row(struct canvas *canvas, int y, const struct world *world,
                          const struct event *event, int viewer_slot)
{
    const struct text_style dim_style = get_text_style(&canvas->settings, TEXT_DIM);
    char action_text[32];
    if (event->kind == EVENT_KILL)
        snprintf(action_text, sizeof action_text, " [%s] ", get_weapon_name(event));
    else if (event->kind == EVENT_PICKUP)
        snprintf(action_text, sizeof action_text, " found the %s key",
                 key_names[entity_kinds[event->target.kind].key]);
    else
        snprintf(action_text, sizeof action_text, event->kind == EVENT_JOIN ? " joins" : " leaves");
    int x = 0;
    if (event->source.kind != KIND_LAVA)
        x = draw_participant(canvas, canvas_write_text(canvas, x, y, dim_style, make_span(" ")), y,
                             world, event->source, viewer_slot);
    x = canvas_write_text(canvas, x, y, dim_style, make_span(action_text));
    if (event->kind == EVENT_KILL)
        x = draw_participant(canvas, x, y, world, event->target, viewer_slot);
    canvas_write_text(canvas, x, y, dim_style, make_span(" "));
}

int draw_kill_feed(struct canvas *canvas, const struct world *world, int viewer_slot)
{
    const struct event *events[MAX_FEED_ROWS];
    const int max_row_count = clamp_int(canvas->row_count / 15, 1, MAX_FEED_ROWS);
    int row_count = 0;
    for (struct event_iterator iterator = iterate_recent_events(world, KILL_FEED_TICKS);
         row_count < max_row_count && get_next_event(&iterator);)
        if (is_feed_event(iterator.event, get_player_id(world, viewer_slot)))
            events[row_count++] = iterator.event;
    for (int y = 0; y < row_count; y++)
        draw_feed_row(canvas, y, world, events[row_count - 1 - y], viewer_slot);
    return row_count;
}

bool format_death_message(const struct world *world, int slot, char *text, size_t size)
{
    const struct entity *player_entity = get_player_entity(world, slot);
    const struct event *kill_event = find_death_event(world, slot);
    char label[PLAYER_LABEL_SIZE];
    if (player_entity->health > 0 || !kill_event)
        return false;
    const bool is_suicide = kill_event->source.player_id == kill_event->target.player_id;
    if (has_role(kill_event->source.kind, ROLE_PLAYER) && !is_suicide)
        snprintf(text, size, "Killed by %s, with the %s",
                 format_participant_label(world, kill_event->source, label),
                 get_weapon_name(kill_event));
    else if (kill_event->cause == KIND_LAVA)
        snprintf(text, size, "Killed by lava");
    else if (has_flag(kill_event->cause, FLAG_EXPLOSIVE))
        snprintf(text, size, "Killed by a powder keg");
    else if (find_launcher_name(kill_event->cause))
        snprintf(text, size, "Killed by %s %s", is_suicide ? "your own" : "a",
                 entity_kinds[kill_event->cause].name);
    else
        format_text(text, size, "Killed by %s",
                    get_enemy_name(world, has_role(kill_event->cause, ROLE_ENEMY)
                                              ? kill_event->cause
                                              : kill_event->source.kind));
    return true;
}
