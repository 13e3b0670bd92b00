#include "game/dash.h"

#include "game/collision.h"
#include "game/entity.h"

// Returns the number of dash ticks along `heading` before the leading edge of `actor` enters a
// blocking tile, a special floor or a drop.
static int count_clear_ticks(const struct world *world, const struct entity *actor, double heading)
{
    const struct vec direction = get_heading_vector(heading);
    for (int tick_count = 0; tick_count < DASH_TICKS; tick_count++) {
        const double distance = ACTOR_RADIUS + (tick_count + 1) * DASH_DISTANCE / DASH_TICKS;
        const struct tile_position tile =
            get_tile_position(vec_add(actor->position, vec_scale(direction, distance)));
        const enum tile_shape shape = get_shape_at(&world->tiles, tile);
        if (!can_actor_enter_tile(world, actor, tile) || shape == SHAPE_LAVA ||
            shape_is_link_source(shape) ||
            get_floor_height(world, tile) < actor->z - 2 * STEP_HEIGHT)
            return tick_count;
    }
    return DASH_TICKS;
}

static double select_sidestep_heading(const struct world *world, const struct entity *actor)
{
    const double left_heading = actor->heading - 90;
    const double right_heading = actor->heading + 90;
    return count_clear_ticks(world, actor, left_heading) >
                   count_clear_ticks(world, actor, right_heading)
               ? left_heading
               : right_heading;
}

void try_start_dash(struct world *world, int slot, struct vec direction)
{
    struct player *player = &world->players[slot];
    if (player->dash_cooldown_ticks > 0)
        return;
    player->dash_cooldown_ticks = DASH_COOLDOWN_TICKS;
    player->dash_heading =
        normalize_heading(vec_get_length(direction) > 0
                              ? get_vector_heading(direction)
                              : select_sidestep_heading(world, get_player_entity(world, slot)));
}

struct vec get_dash_displacement(const struct player *player)
{
    return vec_scale(get_heading_vector(player->dash_heading), DASH_DISTANCE / DASH_TICKS);
}
