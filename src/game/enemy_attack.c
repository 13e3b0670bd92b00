#include "game/enemy_attack.h"

#include "base/random.h"
#include "game/collision.h"
#include "game/damage.h"
#include "game/enemy_movement.h"
#include "game/projectile.h"
#include "game/raycast.h"

constexpr int BASE_HIT_PERCENT = 90;
constexpr int HIT_PENALTY_PERCENT_PER_TILE = 5;
constexpr int MOVING_TARGET_PENALTY_PERCENT = 25;
constexpr int MIN_HIT_PERCENT = 10;
constexpr int MAX_APPROACH_DEGREES = 20; // from the heading of a bombarded player

constexpr double RANGE_TOLERANCE = 0.3; // in tiles, for a target that has just left the range
constexpr double LUNGE_HIT_RANGE = 2 * ACTOR_RADIUS + 0.1;
constexpr double LUNGE_HALF_ANGLE = 35.0; // in degrees
constexpr double SCATTER_DISTANCE = 1.5;  // in tiles, per further projectile of a bombardment

bool is_target_in_reach(const struct world *world, const struct entity *enemy, double range)
{
    const struct entity *target = get_enemy_target(world, enemy);
    return get_actor_distance(enemy, target) <= range &&
           (!get_current_attack(enemy)->is_melee || has_continuous_floor(world, enemy, target));
}

static void damage_target(struct world *world, const struct entity *enemy)
{
    const struct attack *attack = get_current_attack(enemy);
    apply_damage(world, get_player_entity(world, enemy->player_slot),
                 make_damage_info(enemy, get_random_int(&world->random_state, attack->min_damage,
                                                        attack->max_damage)));
}

// Requires line of sight. The hit probability falls with distance, and if the target is moving.
static void fire_hitscan(struct world *world, const struct entity *enemy)
{
    const struct entity *target = get_player_entity(world, enemy->player_slot);
    const double distance = get_actor_distance(enemy, target);
    const int hit_percent = BASE_HIT_PERCENT - (int)(HIT_PENALTY_PERCENT_PER_TILE * distance) -
                            (target->walk_ticks > 0 ? MOVING_TARGET_PENALTY_PERCENT : 0);
    if (is_target_in_reach(world, enemy, get_current_attack(enemy)->range + RANGE_TOLERANCE) &&
        can_see_entity(world, enemy, target) &&
        sample_probability(&world->random_state, max_int(hit_percent, MIN_HIT_PERCENT)))
        damage_target(world, enemy);
}

// The middle shot of a sweep and the middle projectile of a spread are aimed at the target.
void fire_enemy_projectiles(struct world *world, const struct entity *enemy,
                            const struct entity *target)
{
    const struct attack *attack = get_current_attack(enemy);
    const int shot_offset = enemy->remaining_shot_count - attack->shot_count / 2;
    for (int i = -(attack->projectiles_per_shot / 2); i < (attack->projectiles_per_shot + 1) / 2;
         i++)
        launch_projectile(world, enemy, attack->projectile,
                          enemy->heading + shot_offset * attack->sweep_degrees +
                              i * attack->spread_degrees,
                          target);
}

// The first projectile lands on `player`, and the others at random points nearby. All approach from
// about the direction that `player` faces, so that they are in view.
static void bombard_player(struct world *world, const struct entity *enemy,
                           const struct entity *player)
{
    const struct attack *attack = get_current_attack(enemy);
    const double heading =
        player->heading +
        get_random_int(&world->random_state, -MAX_APPROACH_DEGREES, MAX_APPROACH_DEGREES);
    drop_projectile(world, enemy, attack->projectile, get_base_point(player), heading);
    for (int i = 1; i < attack->projectiles_per_shot; i++) {
        const struct vec direction =
            get_heading_vector(get_random_int(&world->random_state, 0, 359));
        const struct vec point =
            vec_add(player->position, vec_scale(direction, SCATTER_DISTANCE * i));
        if (shape_is_open(get_shape_at(&world->tiles, get_tile_position(point))))
            drop_projectile(world, enemy, attack->projectile,
                            get_point_above_floor(world, point, 0), heading);
    }
}

static void bombard_players(struct world *world, const struct entity *enemy)
{
    for (int slot = 0; slot < MAX_PLAYERS; slot++)
        if (is_player_alive(world, slot) &&
            get_actor_distance(enemy, get_player_entity(world, slot)) <=
                get_current_attack(enemy)->range)
            bombard_player(world, enemy, get_player_entity(world, slot));
}

void fire_enemy_attack(struct world *world, struct entity *enemy)
{
    enemy->remaining_shot_count -= enemy->remaining_shot_count > 0;
    emit_event(world, (struct event){.kind = EVENT_ATTACK,
                                     .position = enemy->position,
                                     .z = enemy->z,
                                     .source = get_participant(enemy),
                                     .target = get_participant(nullptr),
                                     .attack_index = enemy->attack_index});
    if (get_current_attack(enemy)->type == ATTACK_HITSCAN)
        fire_hitscan(world, enemy);
    else if (get_current_attack(enemy)->type == ATTACK_PROJECTILE)
        fire_enemy_projectiles(world, enemy, get_enemy_target(world, enemy));
    else if (get_current_attack(enemy)->type == ATTACK_BOMBARDMENT)
        bombard_players(world, enemy);
}

bool update_enemy_lunge(struct world *world, struct entity *enemy)
{
    const struct vec target = get_enemy_target(world, enemy)->position;
    move_enemy_safely(world, enemy,
                      vec_scale(get_heading_vector(enemy->heading), LUNGE_SPEED / TICK_RATE));
    if (!is_target_in_reach(world, enemy, LUNGE_HIT_RANGE) ||
        fabs(get_relative_bearing(enemy->position, enemy->heading, target)) > LUNGE_HALF_ANGLE)
        return false;
    damage_target(world, enemy);
    return true;
}
