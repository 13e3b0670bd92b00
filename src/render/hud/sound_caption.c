// Selects the most important recent sound, and describes it and its direction.
#include "game/enemy.h"
#include "render/hud/hud.h"

constexpr int SOUND_CAPTION_TICKS = 80;
constexpr int SOUND_CAPTION_RANGE = 16;               // in tiles
constexpr double VIEW_HALF_ANGLE = DEFAULT_FOV / 2.0; // in degrees

static const struct {
    int priority;        // 0 for no caption
    const char *caption; // nullptr if it depends on the source
} sounds[EVENT_COUNT] = {
    [EVENT_DOOR] = {1, "a door"},
    [EVENT_LIFT] = {1, "a lift"},
    [EVENT_JUMP] = {2, "a jump pad"},
    [EVENT_TELEPORT] = {2, "a teleporter"},
    [EVENT_ATTACK] = {3, nullptr},
    [EVENT_ALERT] = {4, nullptr},
    [EVENT_POWER_UP_SPAWN] = {5, "the rune"},
    [EVENT_GATE] = {5, nullptr},
};

// A teleport is heard at its destination.
static struct vec3 get_sound_position(const struct event *event)
{
    return event->kind == EVENT_TELEPORT ? (struct vec3){event->impact_position, event->impact_z}
                                         : (struct vec3){event->position, event->z};
}

// Returns true if `position` is in front of `listener` and not occluded.
static bool is_in_view(const struct world *world, const struct entity *listener,
                       struct vec3 position)
{
    constexpr double SOURCE_RADIUS = 0.75; // in tiles, so that a door does not occlude itself
    if (fabs(get_relative_bearing(listener->position, listener->heading, position.xy)) >
        VIEW_HALF_ANGLE)
        return false;
    const struct vec offset = vec_subtract(listener->position, position.xy);
    const double distance = vec_get_length(offset);
    return distance <= SOURCE_RADIUS ||
           is_actor_visible_from(
               world, get_eye_point(listener),
               (struct vec3){vec_add(position.xy, vec_scale(offset, SOURCE_RADIUS / distance)),
                             position.z});
}

// Returns the caption priority of `event` for `listener`, or 0 if it needs no caption.
static int get_sound_priority(const struct world *world, const struct event *event,
                              const struct entity *listener)
{
    if (!sounds[event->kind].priority)
        return 0;
    const struct vec position = get_sound_position(event).xy;
    const double distance = vec_get_distance(listener->position, position);
    const bool is_attack = event->kind == EVENT_ATTACK;
    if (distance > SOUND_CAPTION_RANGE || (event->kind == EVENT_LIFT && distance < 1))
        return 0;
    if (has_role(event->source.kind, ROLE_PLAYER) &&
        (!get_game_mode(world)->is_competitive ||
         event->source.player_id == get_participant(listener).player_id ||
         (is_attack && event->weapon == KNIFE)))
        return 0;
    const bool is_visible_attack = is_attack && get_relative_direction(listener, position) == EAST;
    return is_visible_attack || is_in_view(world, listener, get_sound_position(event))
               ? 0
               : sounds[event->kind].priority;
}

static const char *get_sound_name(const struct event *event)
{
    const struct enemy_info *enemy_info = &enemy_table[event->source.kind];
    if (sounds[event->kind].caption)
        return sounds[event->kind].caption;
    if (event->kind == EVENT_GATE)
        return has_role(event->source.kind, ROLE_DOOR) ? "a gate rises" : "a wall falls";
    if (has_role(event->source.kind, ROLE_PLAYER))
        return "shots";
    return event->kind == EVENT_ALERT ? enemy_info->alert_caption
                                      : enemy_info->attacks[event->attack_index].caption;
}

struct sound_caption get_sound_caption(const struct world *world, const struct entity *listener)
{
    static const char *const prefixes[DIRECTION_COUNT] = {"^ ", "", "v ", "< "};
    static const char *const suffixes[DIRECTION_COUNT] = {" ahead", " >", " behind", ""};
    const struct event *sound_event = nullptr;
    int max_priority = 0;
    for (struct event_iterator iterator = iterate_recent_events(world, SOUND_CAPTION_TICKS);
         get_next_event(&iterator);) {
        const int priority = get_sound_priority(world, iterator.event, listener);
        sound_event = priority > max_priority ? iterator.event : sound_event;
        max_priority = max_int(max_priority, priority);
    }
    if (!sound_event)
        return (struct sound_caption){};
    const struct vec3 position = get_sound_position(sound_event);
    const double rise = position.z - listener->z;
    struct sound_caption caption = {.direction = get_relative_direction(listener, position.xy)};
    snprintf(caption.text, sizeof caption.text, "%s%s%s%s", prefixes[caption.direction],
             get_sound_name(sound_event),
             rise >= ACTOR_HEIGHT    ? " above"
             : rise <= -ACTOR_HEIGHT ? " below"
                                     : "",
             suffixes[caption.direction]);
    return caption;
}
