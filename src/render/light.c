#include "render/light.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/random.h"
#include "game/door.h"
#include "game/enemy_info.h"
#include "game/raycast.h"

constexpr int MUZZLE_FLASH_TICKS = 8;
constexpr int EXPLOSION_FLASH_TICKS = 30;

constexpr double HALF_HUE_FIRELIGHT = 1.0; // the intensity that gives half of MAX_HUE_SHIFT
constexpr double MAX_HUE_SHIFT = 13.0;     // in hue steps from TINT_MOON
constexpr double HALF_FOG_DISTANCE = 13.0;
constexpr double MOONLIGHT_BAND = 0.2;          // the intensity step on floors
constexpr double BAND_GAIN_PER_HUE_STEP = 0.12; // compensates for rounding down to a band
constexpr int CEILING_HUE_STEP = 3;
constexpr double FLASH_FALLOFF = 1.5;
constexpr double HEADLIGHT_FALLOFF = 0.065;
constexpr double MAX_LIGHTMAP_DISTANCE = 28.0; // from the eye; must fit in the lightmap cache

static const struct tile_lightmap *get_lightmap(struct lighting *lighting,
                                                struct tile_position tile)
{
    struct cached_lightmap *entry =
        &lighting->lightmaps[tile.y & (LIGHT_CACHE_SIDE - 1)][tile.x & (LIGHT_CACHE_SIDE - 1)];
    if (entry->generation != lighting->generation ||
        !are_tile_positions_equal(entry->position, tile)) {
        entry->position = tile;
        entry->generation = lighting->generation;
        compute_lightmap(&entry->lightmap, lighting->world, tile);
    }
    return &entry->lightmap;
}

// Returns the static light and the flash at `point`, `height` tiles above the floor of its tile.
static struct static_light sample_light_sources(struct lighting *lighting, struct vec point,
                                                double height, double distance)
{
    const struct world *world = lighting->world;
    const struct tile_position tile = get_tile_position(point);
    double z = height;
    double lightmap_height = height;
    if (world->level->heights) {
        z += get_floor_height(world, tile);
        lightmap_height = z - get_base_floor_height(world->level, tile);
    }
    struct static_light light =
        distance < MAX_LIGHTMAP_DISTANCE
            ? sample_lightmap(get_lightmap(lighting, tile),
                              (struct vec){point.x - tile.x, point.y - tile.y}, lightmap_height)
            : (struct static_light){.exposure = 1};
    // Weak firelight is suppressed, so that pools of light stay separate.
    light.firelight *= min_double(0.3 + light.firelight, 1);
    if (lighting->flash.intensity > 0)
        light.firelight += compute_light_intensity(&lighting->flash, (struct vec3){point, z});
    return light;
}

// Returns the number of hue steps by which `firelight` shifts the hue from TINT_MOON.
static int get_hue_shift(double firelight)
{
    return min_int((int)(MAX_HUE_SHIFT * firelight / (firelight + HALF_HUE_FIRELIGHT)), TINT_MOON);
}

static struct illumination combine_light(const struct lighting *lighting, struct static_light light,
                                         double distance)
{
    const double distance_squared = distance * distance;
    const double headlight =
        lighting->headlight_intensity / (1 + HEADLIGHT_FALLOFF * distance_squared);
    // The compression keeps a gradient where several fires overlap.
    const double firelight = light.firelight / (1 + 0.3 * light.firelight);
    const double total = (lighting->ambient_intensity + headlight) * light.exposure +
                         lighting->static_light_scale * (firelight + light.moonlight);
    const int fog_step = (int)(FOG_STEP_COUNT * distance_squared /
                                   (distance_squared + HALF_FOG_DISTANCE * HALF_FOG_DISTANCE) +
                               0.5);
    return (struct illumination){total / (1 + lighting->fog_density * distance_squared),
                                 (enum tint)(TINT_MOON - get_hue_shift(light.firelight) +
                                             HUE_COUNT * min_int(fog_step, FOG_STEP_COUNT - 1))};
}

struct illumination sample_illumination(struct lighting *lighting, struct vec point, double height)
{
    const double distance = vec_get_distance(point, lighting->eye.xy);
    return combine_light(lighting, sample_light_sources(lighting, point, height, distance),
                         distance);
}

// Like combine_light(), but the firelight changes only every `hue_step` hue steps.
static struct illumination combine_banded_light(const struct lighting *lighting,
                                                struct static_light light, int hue_step,
                                                double depth)
{
    const int band_index =
        get_hue_shift(light.firelight * (1 + BAND_GAIN_PER_HUE_STEP * hue_step)) / hue_step;
    const double hue_shift = band_index * hue_step + 0.01;
    return combine_light(
        lighting,
        (struct static_light){HALF_HUE_FIRELIGHT * hue_shift / (MAX_HUE_SHIFT - hue_shift),
                              MOONLIGHT_BAND * (int)(light.moonlight / MOONLIGHT_BAND + 0.5), 1},
        depth);
}

struct illumination sample_floor_illumination(struct lighting *lighting, struct vec point,
                                              double depth)
{
    return combine_banded_light(lighting, sample_light_sources(lighting, point, 0, depth),
                                lighting->floor_hue_step, depth);
}

struct illumination sample_ceiling_illumination(struct lighting *lighting, struct vec point,
                                                double height, double depth)
{
    return combine_banded_light(
        lighting,
        (struct static_light){.firelight =
                                  sample_light_sources(lighting, point, height, depth).firelight},
        CEILING_HUE_STEP, depth);
}

struct illumination get_viewer_illumination(const struct lighting *lighting, double distance)
{
    return combine_light(lighting, (struct static_light){.exposure = 1}, distance);
}

// Returns a hash that changes when a door or a pushwall has moved enough to change the shadows.
static uint64_t hash_occluders(const struct world *world, struct vec eye_position)
{
    constexpr int TICKS_PER_UPDATE = 10;
    uint64_t hash =
        (uint64_t)world->achieved_statistics.secret_count << 32 | world->active_triggers;
    for (int i = 0; i < world->pushwall_count; i++)
        hash =
            hash_mix(hash, (uint64_t)world->pushwalls[i].remaining_tile_count << 16 |
                               (uint64_t)(world->pushwalls[i].progress_ticks / TICKS_PER_UPDATE));
    for (int i = 0; i < world->door_count; i++) {
        const struct door *door = &world->doors[i];
        if (door->open_progress > 0 &&
            vec_get_distance(get_tile_centre(door->tile_position), eye_position) <
                MAX_LIGHTMAP_DISTANCE + LIGHT_RADIUS)
            hash = hash_mix(hash, (uint64_t)i << 8 |
                                      (uint64_t)(1 + door->open_progress / TICKS_PER_UPDATE));
    }
    return hash;
}

// Builds `level_by_intensity`, using every `level_step`-th light level. Fewer levels give longer
// runs of one colour.
static void build_level_table(struct lighting *lighting, int level_step)
{
    lighting->level_step = level_step;
    int level =
        FULL_LIGHT_LEVEL + (LIGHT_LEVEL_COUNT - 1 - FULL_LIGHT_LEVEL) / level_step * level_step;
    for (int i = INTENSITY_STEP_COUNT - 1; i >= 0; i--) {
        const int next_level = level - level_step;
        if (next_level >= 0 &&
            i < sqrt(get_light_intensity(level) * get_light_intensity(next_level)) *
                    INTENSITY_STEPS_PER_UNIT)
            level = next_level;
        lighting->level_by_intensity[i] = (uint8_t)level;
    }
}

void lighting_prepare(struct lighting *lighting, const struct world *world, struct vec3 eye,
                      const struct render_settings *settings, const struct theme_info *theme)
{
    const uint64_t hash = hash_occluders(world, eye.xy);
    if (hash != lighting->occluder_hash || lighting->generation == 0)
        lighting_invalidate(lighting);
    if (lighting->level_step != quality_levels[settings->quality_level].light_step)
        build_level_table(lighting, quality_levels[settings->quality_level].light_step);
    lighting->occluder_hash = hash;
    lighting->world = world;
    lighting->eye = eye;

    // Without background colours, glyph density must mainly show depth, so static lights are weak.
    const bool has_background_colours = uses_background_colours(settings);
    lighting->ambient_intensity = has_background_colours ? theme->ambient_intensity : 0.2;
    lighting->headlight_intensity = has_background_colours ? 0.3 : 0.85;
    lighting->static_light_scale = has_background_colours ? 0.95 : 0.2;
    lighting->fog_density = has_background_colours ? 0 : 0.011;
    lighting->floor_hue_step = settings->colour_depth == COLOURS_24BIT ? 2 : 3;
    lighting->flash.intensity = 0;
}

static bool has_muzzle_flash(const struct event *attack)
{
    if (has_role(attack->source.kind, ROLE_PLAYER))
        return attack->weapon != KNIFE;
    return enemy_table[attack->source.kind].attacks[attack->attack_index].has_muzzle_flash;
}

// Sets the flash of `lighting`, unless it already has one or `position` is hidden from the eye.
static void add_flash(struct lighting *lighting, struct vec3 position, double intensity)
{
    if (lighting->flash.intensity == 0 &&
        has_line_of_sight(lighting->world, lighting->eye, position))
        lighting->flash = (struct point_light){position, intensity, FLASH_FALLOFF, false};
}

// The flash decays over EXPLOSION_FLASH_TICKS, so consecutive explosions do not flicker.
static void add_explosion_flash(struct lighting *lighting)
{
    static const double intensities[] = {3.5, 2.2, 1}; // few steps: each one changes most cells
    for (struct event_iterator events =
             iterate_recent_events(lighting->world, EXPLOSION_FLASH_TICKS);
         get_next_event(&events);) {
        const struct event *event = events.event;
        if (event->kind == EVENT_EXPLOSION)
            add_flash(lighting, (struct vec3){event->position, event->z + HEIGHT_UNIT},
                      intensities[(lighting->world->tick - event->tick) * COUNT_OF(intensities) /
                                  EXPLOSION_FLASH_TICKS]);
    }
}

// MUZZLE_FLASH_TICKS exceeds the repeater's cooldown, so sustained fire does not flicker.
void lighting_add_flashes(struct lighting *lighting, int viewer_slot)
{
    bool has_viewer_fired = false;
    add_explosion_flash(lighting);
    for (struct event_iterator events = iterate_recent_events(lighting->world, MUZZLE_FLASH_TICKS);
         get_next_event(&events);) {
        const struct event *event = events.event;
        if (event->kind != EVENT_ATTACK || !has_muzzle_flash(event))
            continue;
        if (find_player_slot(lighting->world, event->source.player_id) == viewer_slot)
            has_viewer_fired = true;
        else
            add_flash(lighting, (struct vec3){event->position, event->z + EYE_HEIGHT}, 1.2);
    }
    lighting->headlight_intensity += has_viewer_fired ? 0.3 : 0;
}

void lighting_invalidate(struct lighting *lighting)
{
    lighting->generation++;
}
