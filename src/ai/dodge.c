#include "ai/dodge.h"

#include "ai/movement.h"
#include "base/random.h"
#include "game/collision.h"
#include "game/damage.h"
#include "game/dash.h"
#include "game/enemy_attack.h"
#include "game/entity.h"
#include "game/explosion.h"
#include "game/player.h"
#include "game/projectile.h"

constexpr int MAX_THREATS = 24;
constexpr int DODGE_DIRECTION_COUNT = 8;

constexpr double LOOKAHEAD_SECONDS = 0.6;
constexpr double DASH_SECONDS = (double)DASH_TICKS / TICK_RATE;
constexpr double SAFETY_MARGIN = 0.22;
constexpr double THREAT_DETECTION_RANGE = 6.0;
constexpr double DODGE_DISTANCE = 0.7; // tiles of free floor that a dodge requires

struct threat {
    struct vec offset, velocity;       // `offset` is relative to the dodging actor
    double clearance;                  // horizontal
    double start_seconds, end_seconds; // the interval, relative to now, in which it can hit
};

// The states in which an entity that has a row in `explosion_table` is treated as ignited.
static const bool is_ignited_state[STATE_COUNT] = {
    [STATE_AIM] = true,     [STATE_FIRE] = true, [STATE_LUNGE] = true,
    [STATE_RECOVER] = true, [STATE_PAIN] = true, [STATE_STAGGER] = true,
};

static bool is_explosion_imminent(const struct entity *entity)
{
    return explosion_table[entity->kind].radius > 0 && is_ignited_state[entity->state];
}

// The random draw is seeded by the heading, so its result is constant for one `projectile`.
static bool is_projectile_detected(const struct entity *projectile, struct dodge_skill skill)
{
    uint64_t random_state = (uint64_t)(projectile->heading * 1000);
    return projectile->timer_ticks >= skill.reaction_ticks &&
           !sample_probability(&random_state, skill.ignore_percent);
}

static bool is_lunge_detected(const struct entity *entity, struct dodge_skill skill)
{
    if (!has_role(entity->kind, ROLE_ENEMY) || get_current_attack(entity)->type != ATTACK_LUNGE)
        return false;
    return entity->state == STATE_LUNGE ||
           (entity->state == STATE_AIM && get_elapsed_windup_ticks(entity) >= skill.reaction_ticks);
}

// Returns the vertical distance from `actor` to `entity`, when `threat` passes nearest to it.
static double compute_vertical_gap(const struct entity *actor, const struct entity *entity,
                                   const struct threat *threat)
{
    double z = entity->z + CHEST_HEIGHT;
    if (has_role(entity->kind, ROLE_PROJECTILE)) {
        const double seconds = -vec_get_dot_product(threat->offset, threat->velocity) /
                               vec_get_dot_product(threat->velocity, threat->velocity);
        z = entity->z + entity->vertical_speed * TICK_RATE * fmax(seconds, 0);
    }
    return fabs(z - get_nearest_axis_point(actor, z).z);
}

// Fills `*threat` from `entity`. Returns false if `entity` is not a threat to `actor`.
static bool evaluate_threat(const struct world *world, const struct entity *actor,
                            const struct entity *entity, struct dodge_skill skill,
                            struct threat *threat)
{
    const bool is_projectile = has_role(entity->kind, ROLE_PROJECTILE);
    const double radius = explosion_table[entity->kind].radius;
    *threat = (struct threat){.offset = vec_subtract(entity->position, actor->position),
                              .end_seconds = LOOKAHEAD_SECONDS};
    if (is_projectile && is_hostile_to(world, entity->owner, actor) &&
        is_projectile_detected(entity, skill)) {
        threat->velocity =
            vec_scale(get_heading_vector(entity->heading), projectile_table[entity->kind].speed);
        threat->clearance = fmax(PROJECTILE_HIT_RADIUS + SAFETY_MARGIN, radius / 2);
        if (projectile_table[entity->kind].trajectory == TRAJECTORY_FALLING) {
            // It is harmless until it explodes.
            threat->start_seconds = threat->end_seconds =
                (double)(projectile_table[entity->kind].lifetime_ticks - entity->timer_ticks) /
                TICK_RATE;
            threat->clearance = radius + SAFETY_MARGIN;
        }
    } else if (is_lunge_detected(entity, skill)) {
        threat->velocity = vec_scale(get_heading_vector(entity->heading), LUNGE_SPEED);
        threat->clearance = 2 * ACTOR_RADIUS + SAFETY_MARGIN;
        threat->end_seconds = (double)LUNGE_TICKS / TICK_RATE;
    } else if (is_explosion_imminent(entity)) {
        threat->clearance = radius;
        threat->start_seconds = threat->end_seconds = LOOKAHEAD_SECONDS / 2;
    }
    if (threat->clearance == 0 || vec_get_length(threat->offset) >= THREAT_DETECTION_RANGE)
        return false;
    const double gap = compute_vertical_gap(actor, entity, threat);
    threat->clearance = sqrt(fmax(threat->clearance * threat->clearance - gap * gap, 0));
    // A projectile's `z` is its centre, and not the feet of an actor.
    return threat->clearance > 0 &&
           (is_projectile ? has_line_of_sight(world, get_eye_point(actor), get_base_point(entity))
                          : can_see_entity(world, actor, entity));
}

// Returns the smallest distance between `threat` and an actor at `origin` + `velocity` * t, for t
// from `start_seconds` to `end_seconds`, or HUGE_VAL if `threat` cannot hit in that interval.
static double compute_miss_distance(const struct threat *threat, struct vec origin,
                                    struct vec velocity, double start_seconds, double end_seconds)
{
    const double first_seconds = fmax(start_seconds, threat->start_seconds);
    const double last_seconds = fmin(end_seconds, threat->end_seconds);
    if (first_seconds > last_seconds)
        return HUGE_VAL;
    const struct vec offset = vec_subtract(threat->offset, origin);
    const struct vec relative_velocity = vec_subtract(threat->velocity, velocity);
    const double closest_approach_seconds =
        -vec_get_dot_product(offset, relative_velocity) /
        fmax(vec_get_dot_product(relative_velocity, relative_velocity), 1e-6);
    const double sample_seconds =
        clamp_double(closest_approach_seconds, first_seconds, last_seconds);
    return vec_get_length(vec_add(offset, vec_scale(relative_velocity, sample_seconds)));
}

// Returns the risk of walking at `velocity`, or, if `is_dash`, of a dash in that direction.
static double compute_risk(const struct threat *threats, int threat_count, struct vec velocity,
                           bool is_dash)
{
    const struct vec zero = {0, 0};
    const struct vec dash_offset =
        is_dash ? vec_scale(velocity, DASH_DISTANCE / vec_get_length(velocity)) : zero;
    const struct vec dash_velocity = vec_scale(dash_offset, 1 / DASH_SECONDS);
    double risk = 0;
    for (const struct threat *threat = threats; threat < threats + threat_count; threat++) {
        const double distance =
            is_dash ? fmin(compute_miss_distance(threat, zero, dash_velocity, 0, DASH_SECONDS),
                           compute_miss_distance(threat, dash_offset, zero, DASH_SECONDS, HUGE_VAL))
                    : compute_miss_distance(threat, zero, velocity, 0, HUGE_VAL);
        risk += fmax(0, threat->clearance - distance);
    }
    return risk;
}

void dodge_threats(const struct world *world, const struct entity *actor, struct dodge_skill skill,
                   bool can_dash, struct command *command)
{
    struct threat threats[MAX_THREATS];
    int threat_count = 0;
    for (int i = 0; i < world->actor_count && threat_count < MAX_THREATS; i++)
        threat_count += evaluate_threat(world, actor, &world->entities[world->actor_indices[i]],
                                        skill, &threats[threat_count]);
    double min_risk =
        threat_count > 0
            ? compute_risk(threats, threat_count,
                           compute_velocity(actor, get_command_movement(command)), false)
            : 0;
    // The candidates are standing still, a walk in each direction, and a dash in each direction.
    for (int i = 0; i <= DODGE_DIRECTION_COUNT * (1 + can_dash) && min_risk > 0; i++) {
        const bool is_dash = i > DODGE_DIRECTION_COUNT;
        const struct vec movement =
            i == 0 ? (struct vec){0, 0} : get_heading_vector(i * 360.0 / DODGE_DIRECTION_COUNT);
        const struct vec velocity = compute_velocity(actor, movement);
        const struct vec destination =
            vec_add(actor->position, vec_scale(velocity, DODGE_DISTANCE / WALK_SPEED));
        const double risk = compute_risk(threats, threat_count, velocity, is_dash);
        if (risk < min_risk &&
            shape_is_passable(get_shape_at(&world->tiles, get_tile_position(destination))) &&
            is_movement_safe(world, actor, movement, is_dash)) {
            min_risk = risk;
            set_command_movement(command, movement);
            command->should_dash = is_dash;
        }
    }
}
