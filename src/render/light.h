// Lighting: ambient light, static lights (see lightmap.h), flashes and a headlight.
// The headlight is at the camera. Its attenuation and the fog provide the depth cue.
#pragma once

#include "render/lightmap.h"
#include "render/palette.h"

constexpr int LIGHT_CACHE_SIDE = 64;
constexpr int INTENSITY_STEP_COUNT = 1024;
constexpr int INTENSITY_STEPS_PER_UNIT = 400;

struct cached_lightmap {
    struct tile_position position;
    unsigned generation;
    struct tile_lightmap lightmap;
};

struct illumination {
    double total; // the intensity
    enum tint tint;
};

// Lightmaps are computed on first use and stored in a direct-mapped cache, so the cost depends on
// the view and not on the map size. Must be zero-initialized.
struct lighting {
    const struct world *world;
    struct vec3 eye;
    double ambient_intensity, headlight_intensity, static_light_scale;
    double fog_density; // attenuates the light; 0 with background colours, where fog is a tint
    int floor_hue_step; // between the bands of firelight on a floor
    struct point_light flash; // of a shot or an explosion; valid if its intensity is not 0

    unsigned generation;    // a lightmap with a different generation is stale
    uint64_t occluder_hash; // of the state of the doors and pushwalls
    int level_step;         // the `light_step` that `level_by_intensity` was built for
    uint8_t level_by_intensity[INTENSITY_STEP_COUNT];
    struct cached_lightmap lightmaps[LIGHT_CACHE_SIDE][LIGHT_CACHE_SIDE];
};

// Sets up `lighting` for a new frame. Retains `world` until the next call.
void lighting_prepare(struct lighting *lighting, const struct world *world, struct vec3 eye,
                      const struct render_settings *settings, const struct theme_info *theme);
// Adds the light of recent shots and explosions, as seen by the player in `viewer_slot`.
void lighting_add_flashes(struct lighting *lighting, int viewer_slot);
// Marks all lightmaps as stale. Required after a level change.
void lighting_invalidate(struct lighting *lighting);

// Returns the illumination at `point`, `height` tiles above the floor of its tile.
struct illumination sample_illumination(struct lighting *lighting, struct vec point, double height);
// Returns the illumination of the floor at `point`, `depth` tiles in front of the eye. The static
// light is quantized, so that it forms a few concentric bands around each source.
struct illumination sample_floor_illumination(struct lighting *lighting, struct vec point,
                                              double depth);
// Like sample_floor_illumination(), for a ceiling that is `height` tiles above the floor.
struct illumination sample_ceiling_illumination(struct lighting *lighting, struct vec point,
                                                double height, double depth);
// Returns the ambient light plus the headlight at `distance` tiles, without static lights.
struct illumination get_viewer_illumination(const struct lighting *lighting, double distance);

// Quantizes `illumination` to a light level. `reflectance` scales it, and is about 1.
static inline struct shade get_shade(const struct lighting *lighting,
                                     struct illumination illumination, double reflectance)
{
    const int intensity_step =
        min_int((int)(illumination.total * reflectance * INTENSITY_STEPS_PER_UNIT),
                INTENSITY_STEP_COUNT - 1);
    return (struct shade){lighting->level_by_intensity[intensity_step], illumination.tint};
}
