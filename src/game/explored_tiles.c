#include "game/explored_tiles.h"

#include "game/raycast.h"

constexpr int VIEW_RAY_COUNT = 12;
constexpr int VIEW_PHASE_COUNT = 8;
constexpr int VIEW_DEGREES = 120;
constexpr int FULL_CIRCLE_RAY_COUNT = 360;

static void mark_tile_explored(struct world *world, struct tile_position position)
{
    if (tile_grid_contains(&world->tiles, position))
        mark_index_explored(world, tile_grid_get_index(&world->tiles, position));
}

static bool is_wall_or_door(enum tile_shape shape)
{
    return shape != SHAPE_VOID && !shape_is_open(shape);
}

// Also marks the walls and doors adjacent to an open tile, which rays at a shallow angle would
// miss.
static void visit_tile(void *context, const struct ray_hit *entry)
{
    struct world *world = context;
    const struct tile_position position = entry->tile_position;
    if (is_tile_explored(world, position))
        return;
    mark_tile_explored(world, position);
    if (!shape_is_open(get_tile_shape(entry->tile)))
        return;
    for (int y = position.y - 1; y <= position.y + 1; y++)
        for (int x = position.x - 1; x <= position.x + 1; x++)
            if (is_wall_or_door(get_shape_at(&world->tiles, (struct tile_position){x, y})))
                mark_tile_explored(world, (struct tile_position){x, y});
}

static void explore_along_ray(struct world *world, const struct entity *viewer, double heading)
{
    cast_ray(world, &(struct ray){.origin = viewer->position,
                                  .tests_heights = true,
                                  .origin_z = get_eye_point(viewer).z,
                                  .direction = get_heading_vector(heading),
                                  .max_distance = SIGHT_RANGE,
                                  .visit_tile = visit_tile,
                                  .context = world});
}

void explore_all_directions(struct world *world, const struct entity *viewer)
{
    for (int i = 0; i < FULL_CIRCLE_RAY_COUNT && !get_game_mode(world)->reveals_map; i++)
        explore_along_ray(world, viewer, i * 360.0 / FULL_CIRCLE_RAY_COUNT);
}

void explore_field_of_view(struct world *world, const struct entity *viewer)
{
    const double phase = (double)(world->tick % VIEW_PHASE_COUNT) / VIEW_PHASE_COUNT;
    for (int i = 0; i < VIEW_RAY_COUNT && !get_game_mode(world)->reveals_map; i++)
        explore_along_ray(world, viewer,
                          viewer->heading + ((i + phase) / VIEW_RAY_COUNT - 0.5) * VIEW_DEGREES);
}
