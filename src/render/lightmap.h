// The static light of one tile: fires, lava, windows and the sky, with shadows.
#pragma once

#include "game/world.h"

constexpr int LIGHT_RADIUS = 6; // in tiles
constexpr int SAMPLES_PER_TILE_SIDE = 3;
constexpr int SAMPLES_PER_LAYER = SAMPLES_PER_TILE_SIDE * SAMPLES_PER_TILE_SIDE;
// Layer n is n tiles above the floor, with every lift lowered.
constexpr int LIGHTMAP_LAYER_COUNT = 10;

// Tiles share no samples, so interpolation cannot leak light through a wall.
struct tile_lightmap {
    uint8_t layer_count; // up to the ceiling; at least 2
    bool has_firelight, has_moonlight;
    uint8_t exposure_samples[SAMPLES_PER_LAYER];
    struct lightmap_layer {
        uint8_t fire_samples[SAMPLES_PER_LAYER], moon_samples[SAMPLES_PER_LAYER];
    } layers[LIGHTMAP_LAYER_COUNT];
};

struct static_light {
    double firelight, moonlight; // intensities
    double exposure;             // the ambient occlusion factor: 1 in the open, less in a corner
};

struct point_light {
    struct vec3 position;
    double intensity, falloff;
    bool is_moonlight;
};

// Returns the intensity of `light` at `point`, without occlusion.
double compute_light_intensity(const struct point_light *light, struct vec3 point);

void compute_lightmap(struct tile_lightmap *lightmap, const struct world *world,
                      struct tile_position tile);

// Interpolates `lightmap` at `offset` from the tile's north-west corner, and `height` above layer
// 0.
struct static_light sample_lightmap(const struct tile_lightmap *lightmap, struct vec offset,
                                    double height);

// Returns the position of the torch flame on face `side` of `wall_tile`.
struct vec get_torch_position(struct tile_position wall_tile, enum direction side);
