#include "game/explosion.h"

#include "game/damage.h"
#include "game/enemy.h"
#include "game/entity.h"
#include "game/raycast.h"

constexpr int FUSE_TICKS = 11;
constexpr int EXPLOSIVE_RESPAWN_TICKS = 30 * TICK_RATE;

constexpr double FULL_DAMAGE_RADIUS = 0.8; // in tiles

const struct explosion_info explosion_table[KIND_COUNT] = {
    [KIND_KEG] = {.damage = 110, .radius = MAX_EXPLOSION_RADIUS},
    [KIND_SAPPER] = {.damage = 55, .radius = 2.4},
    [KIND_SHELL] = {.damage = 85, .radius = 2.1},
    [KIND_METEOR] = {.damage = 30, .radius = 0.55},
};

// An explosion spares the teammates of a player who owns it, and a boss that owns it.
static bool is_spared(const struct world *world, struct participant owner,
                      const struct entity *entity)
{
    if (has_flag(owner.kind, FLAG_BOSS))
        return entity->kind == owner.kind;
    return has_role(owner.kind, ROLE_PLAYER) &&
           owner.player_id != get_participant(entity).player_id &&
           !is_hostile_to(world, owner, entity);
}

void explode_entity(struct world *world, const struct entity *source)
{
    const struct explosion_info *explosion = &explosion_table[source->kind];
    const struct vec3 centre = {
        source->position, source->z + (has_role(source->kind, ROLE_PROJECTILE) ? 0 : CHEST_HEIGHT)};
    emit_event(world, (struct event){.kind = EVENT_EXPLOSION,
                                     .position = centre.xy,
                                     .z = centre.z,
                                     .source = {.kind = source->kind},
                                     .target = get_participant(nullptr)});
    for (struct entity_iterator entity_iterator = iterate_nearby_entities(
             get_tile_position(source->position), 1 + (int)explosion->radius);
         get_next_entity(world, &entity_iterator);) {
        struct entity *entity = &world->entities[entity_iterator.index];
        const double distance = vec3_get_distance(centre, get_nearest_axis_point(entity, centre.z));
        if (entity->health == 0 || distance >= explosion->radius ||
            is_spared(world, source->owner, entity) ||
            !is_actor_visible_from(world, centre, get_base_point(entity)))
            continue;
        const double damage_factor =
            distance <= FULL_DAMAGE_RADIUS
                ? 1
                : (explosion->radius - distance) / (explosion->radius - FULL_DAMAGE_RADIUS);
        apply_damage(world, entity,
                     (struct damage_info){.attacker = source->owner,
                                          .origin = centre,
                                          .amount = (int)(explosion->damage * damage_factor),
                                          .cause = source->kind,
                                          .ignores_shields = true});
    }
    propagate_sound(world, source->position, find_player_slot(world, source->owner.player_id));
}

void ignite_explosive(struct entity *explosive, struct participant attacker)
{
    explosive->health = 0;
    explosive->owner = attacker;
    explosive->state = STATE_FIRE;
    explosive->timer_ticks = FUSE_TICKS;
}

static void set_occupied_tile_shape(struct world *world, const struct entity *explosive,
                                    enum tile_shape shape)
{
    set_tile_at(&world->tiles, get_tile_position(explosive->position), (uint8_t)shape);
    world->is_distance_field_stale = true;
}

void update_explosive(struct world *world, struct entity *explosive)
{
    explosive->timer_ticks -= explosive->timer_ticks > 0;
    if (explosive->health > 0 || explosive->timer_ticks > 0)
        return;
    if (explosive->state == STATE_FIRE) {
        set_occupied_tile_shape(world, explosive, SHAPE_FLOOR);
        explode_entity(world, explosive);
        explosive->state = STATE_DEAD;
        explosive->timer_ticks = EXPLOSIVE_RESPAWN_TICKS;
        explosive->inactive_until_tick = INFINITE_TICK;
        if (!get_game_mode(world)->respawns_items)
            remove_entity(world, explosive);
    } else if (find_actor_in_tile(world, get_tile_position(explosive->position)) == NO_INDEX) {
        set_occupied_tile_shape(world, explosive, SHAPE_OBSTACLE);
        explosive->state = STATE_STAND;
        explosive->health = 1;
        explosive->inactive_until_tick = 0;
    }
}
