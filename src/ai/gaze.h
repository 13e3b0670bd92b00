// Chooses where a walking bot or the autopilot looks.
#pragma once

#include "game/world.h"

// Returns the angle, in degrees clockwise from `route_heading`, at which `actor` should look from
// `viewpoint`. It balances the depth of the view against the turn from the route and from the
// heading of `actor`.
double select_gaze_offset(const struct world *world, const struct entity *actor,
                          struct vec viewpoint, double route_heading);
