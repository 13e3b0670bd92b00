#include "ai/gaze.h"

#include "game/raycast.h"

constexpr int RAY_COUNT = 16;
constexpr double RAY_SPACING_DEGREES = 360.0 / RAY_COUNT;
constexpr double OPEN_DEPTH = 4.0; // in tiles; a deeper view is no better
constexpr double RAY_SLOPE = 0.15; // clears the next few steps of a staircase

// The costs of a half turn, relative to that of a view with no depth.
constexpr double ROUTE_DEVIATION_COST = 0.4;
constexpr double TURN_COST = 0.35;

// The rays around a viewpoint, each of which is cast when it is first needed.
struct ray_fan {
    const struct world *world;
    struct vec3 eye;
    double first_heading;
    double depths[RAY_COUNT]; // 0 until the ray is cast
};

// Returns a cost from 0, for a depth of OPEN_DEPTH, to 1. `ray_index` may be negative.
static double get_ray_cost(struct ray_fan *fan, int ray_index)
{
    double *depth = &fan->depths[(ray_index + RAY_COUNT) % RAY_COUNT];
    if (*depth == 0) {
        const struct ray ray = {
            .origin = fan->eye.xy,
            .direction = get_heading_vector(fan->first_heading + ray_index * RAY_SPACING_DEGREES),
            .max_distance = OPEN_DEPTH,
            .tests_heights = fan->world->level->heights != nullptr,
            .origin_z = fan->eye.z,
            .slope = RAY_SLOPE};
        *depth = cast_ray(fan->world, &ray).distance;
    }
    const double shortfall = 1 - *depth / OPEN_DEPTH;
    return shortfall * shortfall;
}

double select_gaze_offset(const struct world *world, const struct entity *actor,
                          struct vec viewpoint, double route_heading)
{
    struct ray_fan fan = {world, {viewpoint, get_eye_point(actor).z}, route_heading, {}};
    double best_offset = 0;
    double min_cost = HUGE_VAL;
    for (int i = 0; i < RAY_COUNT; i++) {
        const int ray_index = i % 2 ? (i + 1) / 2 : -i / 2; // 0, 1, -1, 2, -2 and so on
        const double offset = ray_index * RAY_SPACING_DEGREES;
        const double turn = get_heading_difference(actor->heading, route_heading + offset);
        double cost = (ROUTE_DEVIATION_COST * fabs(offset) + TURN_COST * fabs(turn)) / 180;
        if (cost >= min_cost)
            continue;
        cost += (get_ray_cost(&fan, ray_index - 1) + 2 * get_ray_cost(&fan, ray_index) +
                 get_ray_cost(&fan, ray_index + 1)) /
                4;
        if (cost < min_cost) {
            min_cost = cost;
            best_offset = offset;
        }
    }
    return best_offset;
}
