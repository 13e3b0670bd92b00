#include "render/lightmap.h"

#include "game/entity.h"
#include "game/raycast.h"

constexpr int MAX_LIGHTS_PER_TILE = 8;
constexpr int SAMPLE_SCALE = 100;     // the sample value of intensity 1
constexpr double SAMPLE_INSET = 0.02; // keeps samples off the tile's boundary, floor and ceiling

constexpr double FLAME_HEIGHT = 1.0; // above the floor
constexpr double LAMP_DROP = 0.45;   // below the ceiling
constexpr double SKY_INTENSITY = 0.2;
constexpr double WALL_EXPOSURE = 0.9; // the factor for each wall that touches a sample

// The light that a floor tile emits. `position.z` is its height above the floor.
static const struct point_light floor_lights[SHAPE_COUNT] = {
    [SHAPE_LAVA] = {{.z = 0.4}, 0.6, 1.2, false},
    [SHAPE_JUMP_PAD] = {{.z = 0.5}, 0.35, 1.6, true},
    [SHAPE_TELEPORTER] = {{.z = 0.7}, 0.55, 1.4, true},
};

static const double entity_light_intensities[KIND_COUNT] = {[KIND_BRAZIER] = 1.3,
                                                            [KIND_LAMP] = 1.0};

// The lights with the highest intensity in one tile.
struct light_list {
    struct vec tile_centre;
    struct point_light lights[MAX_LIGHTS_PER_TILE];
    int light_count;
};

double compute_light_intensity(const struct point_light *light, struct vec3 point)
{
    const struct vec offset = vec_subtract(point.xy, light->position.xy);
    const double z_offset = point.z - light->position.z;
    const double distance_squared = vec_get_dot_product(offset, offset) + z_offset * z_offset;
    const double range_factor = max_double(1 - distance_squared / (LIGHT_RADIUS * LIGHT_RADIUS), 0);
    return light->intensity * range_factor / (1 + light->falloff * distance_squared);
}

static double compute_peak_intensity(const struct point_light *light, struct vec position)
{
    return compute_light_intensity(light, (struct vec3){position, light->position.z});
}

// Inserts `light` into `list`, sorted by descending intensity. A full list drops the weakest light.
static void insert_light(struct light_list *list, struct point_light light)
{
    const double intensity = compute_peak_intensity(&light, list->tile_centre);
    int index = list->light_count;
    for (; index > 0 &&
           compute_peak_intensity(&list->lights[index - 1], list->tile_centre) < intensity;
         index--)
        if (index < MAX_LIGHTS_PER_TILE)
            list->lights[index] = list->lights[index - 1];
    if (index < MAX_LIGHTS_PER_TILE)
        list->lights[index] = light;
    list->light_count = min_int(list->light_count + 1, MAX_LIGHTS_PER_TILE);
}

struct vec get_torch_position(struct tile_position wall_tile, enum direction side)
{
    return vec_add(get_tile_centre(wall_tile), vec_scale(get_direction_vector(side), 0.62));
}

static struct vec3 get_flame_point(const struct level *level, struct vec position)
{
    return (struct vec3){position,
                         get_base_floor_height(level, get_tile_position(position)) + FLAME_HEIGHT};
}

static void add_wall_lights(struct light_list *list, const struct world *world,
                            struct tile_position position, bool is_torch)
{
    for (enum direction side = 0; side < DIRECTION_COUNT; side++) {
        const struct vec direction = get_direction_vector(side);
        if (!shape_is_open(get_shape_at(&world->tiles, step_tile_position(position, side))) ||
            vec_get_dot_product(vec_subtract(list->tile_centre, get_tile_centre(position)),
                                direction) <= 0)
            continue;
        // A window's light is offset from the wall, so that it lights the floor more than the wall.
        const struct vec3 point = get_flame_point(
            world->level, is_torch ? get_torch_position(position, side)
                                   : vec_add(get_tile_centre(position), vec_scale(direction, 1.4)));
        insert_light(list, is_torch ? (struct point_light){point, 1.35, 1.0, false}
                                    : (struct point_light){point, 0.5, 1.1, true});
    }
}

static void add_tile_lights(struct light_list *list, const struct world *world,
                            struct tile_position position)
{
    const uint8_t tile = get_tile_at(&world->tiles, position);
    const enum tile_shape shape = get_tile_shape(tile);
    if (shape == SHAPE_TORCH || shape == SHAPE_EXIT ||
        tile == make_tile(SHAPE_WALL, WINDOW_MATERIAL)) {
        add_wall_lights(list, world, position, shape == SHAPE_TORCH);
    } else if (floor_lights[shape].intensity > 0) {
        struct point_light light = floor_lights[shape];
        light.position.xy = get_tile_centre(position);
        light.position.z += get_base_floor_height(world->level, position);
        insert_light(list, light);
    }
}

static bool is_under_sky(const struct level *level, struct tile_position tile)
{
    return get_tile_heights(level, tile).ceiling == HEIGHT_CODE_SKY;
}

static struct light_list collect_lights(const struct world *world, struct tile_position tile)
{
    struct light_list list = {.tile_centre = get_tile_centre(tile)};
    for (struct entity_iterator entity_iterator = iterate_nearby_entities(tile, LIGHT_RADIUS);
         get_next_entity(world, &entity_iterator);) {
        const struct entity *entity = &world->entities[entity_iterator.index];
        if (entity_light_intensities[entity->kind] == 0)
            continue;
        const struct tile_position entity_tile = get_tile_position(entity->position);
        struct vec3 point = get_flame_point(world->level, entity->position);
        if (entity->kind == KIND_LAMP && !is_under_sky(world->level, entity_tile))
            point.z = get_ceiling_height(world->level, entity_tile) - LAMP_DROP;
        insert_light(&list, (struct point_light){point, entity_light_intensities[entity->kind],
                                                 0.55, false});
    }
    for (int y = tile.y - LIGHT_RADIUS; y <= tile.y + LIGHT_RADIUS; y++)
        for (int x = tile.x - LIGHT_RADIUS; x <= tile.x + LIGHT_RADIUS; x++)
            add_tile_lights(&list, world, (struct tile_position){x, y});
    return list;
}

// The range of heights above a sample that a light reaches. Lifts cast no shadows, so that their
// movement does not change a lightmap.
struct shadow_ray {
    const struct level *level;
    double light_z;
    struct tile_position previous_tile;
    double min_z, max_z; // the range is empty if `min_z` > `max_z`
};

// Narrows the range of the shadow_ray `context` to the opening between two adjacent tiles.
static void clip_shadow_ray(void *context, const struct ray_hit *entry)
{
    struct shadow_ray *ray = context;
    const struct tile_position tiles[] = {ray->previous_tile, entry->tile_position};
    for (int i = 0; i < 2 && entry->distance > 0; i++) {
        ray->min_z =
            max_double(ray->min_z,
                       ray->light_z + (get_base_floor_height(ray->level, tiles[i]) - ray->light_z) /
                                          entry->distance);
        ray->max_z = min_double(
            ray->max_z, ray->light_z + (get_ceiling_height(ray->level, tiles[i]) - ray->light_z) /
                                           entry->distance);
    }
    ray->previous_tile = entry->tile_position;
}

static struct shadow_ray cast_shadow_ray(const struct world *world, struct vec3 origin,
                                         struct vec target)
{
    struct shadow_ray ray = {world->level, origin.z, get_tile_position(origin.xy), -HUGE_VAL,
                             HUGE_VAL};
    if (cast_ray(world,
                 &(struct ray){.origin = origin.xy,
                               .direction = vec_subtract(target, origin.xy),
                               .max_distance = 1,
                               .visit_tile = world->level->heights ? clip_shadow_ray : nullptr,
                               .context = &ray})
            .is_found)
        ray.min_z = HUGE_VAL;
    return ray;
}

// Returns the direction from the tile's centre to a sample; each component is -1, 0 or 1.
static struct tile_position get_sample_direction(int sample_index)
{
    return (struct tile_position){sample_index % SAMPLES_PER_TILE_SIDE - 1,
                                  sample_index / SAMPLES_PER_TILE_SIDE - 1};
}

static void add_intensity(uint8_t *sample, double intensity)
{
    *sample = (uint8_t)min_int(*sample + (int)(SAMPLE_SCALE * intensity + 0.5), UINT8_MAX);
}

static void add_point_light(struct tile_lightmap *lightmap, const struct world *world,
                            struct tile_position tile, const struct point_light *light)
{
    const double floor_z = get_base_floor_height(world->level, tile) + SAMPLE_INSET;
    const double ceiling_z = get_ceiling_height(world->level, tile) - SAMPLE_INSET;
    for (int i = 0; i < SAMPLES_PER_LAYER; i++) {
        const struct tile_position direction = get_sample_direction(i);
        const struct vec position =
            vec_add(get_tile_centre(tile),
                    vec_scale((struct vec){direction.x, direction.y}, 0.5 - SAMPLE_INSET));
        if (compute_peak_intensity(light, position) * SAMPLE_SCALE < 0.5)
            continue;
        const struct shadow_ray ray = cast_shadow_ray(world, light->position, position);
        for (int layer_index = 0; layer_index < lightmap->layer_count; layer_index++) {
            struct lightmap_layer *layer = &lightmap->layers[layer_index];
            const double z = min_double(floor_z + layer_index, ceiling_z);
            if (z < ray.min_z || z > ray.max_z)
                continue;
            add_intensity(
                light->is_moonlight ? &layer->moon_samples[i] : &layer->fire_samples[i],
                compute_light_intensity(light, (struct vec3){position, floor_z + layer_index}));
            *(light->is_moonlight ? &lightmap->has_moonlight : &lightmap->has_firelight) = true;
        }
    }
}

// Computes the exposure and the light of the sky at one sample, from the tiles that touch it.
static void add_ambient_light(struct tile_lightmap *lightmap, const struct world *world,
                              struct tile_position tile, int sample_index)
{
    const struct tile_position direction = get_sample_direction(sample_index);
    const struct tile_position neighbours[] = {{tile.x + direction.x, tile.y},
                                               {tile.x, tile.y + direction.y}};
    const double floor_z = get_base_floor_height(world->level, tile);
    const bool has_sky = is_under_sky(world->level, tile);
    double exposure = 1;
    int sky_count = 2 * has_sky;
    for (int i = 0; i < 2; i++) {
        const uint8_t neighbour = get_tile_at(&world->tiles, neighbours[i]);
        const bool is_open = shape_is_open(get_tile_shape(neighbour)) ||
                             tile_is_barred(neighbour) || get_tile_shape(neighbour) == SHAPE_DOOR;
        if (!is_open || get_base_floor_height(world->level, neighbours[i]) > floor_z + STEP_HEIGHT)
            exposure *= WALL_EXPOSURE;
        sky_count += is_open ? is_under_sky(world->level, neighbours[i]) : has_sky;
    }
    add_intensity(&lightmap->exposure_samples[sample_index], exposure);
    for (int i = 0; sky_count > 0 && i < lightmap->layer_count; i++)
        add_intensity(&lightmap->layers[i].moon_samples[sample_index],
                      SKY_INTENSITY * sky_count / 4);
    lightmap->has_moonlight |= sky_count > 0;
}

void compute_lightmap(struct tile_lightmap *lightmap, const struct world *world,
                      struct tile_position tile)
{
    const struct level *level = world->level;
    const double room_height =
        level->heights ? get_ceiling_height(level, tile) - get_base_floor_height(level, tile)
                       : get_wall_height(level);
    *lightmap = (struct tile_lightmap){
        .layer_count = (uint8_t)clamp_int((int)ceil(room_height) + 1, 2, LIGHTMAP_LAYER_COUNT)};
    for (int i = 0; i < SAMPLES_PER_LAYER; i++)
        add_ambient_light(lightmap, world, tile, i);
    const struct light_list list = collect_lights(world, tile);
    for (int i = 0; i < list.light_count; i++)
        add_point_light(lightmap, world, tile, &list.lights[i]);
}

// The first of the four samples around a point, and the point's offset from it in 1/256 samples.
struct sample_cell {
    int first_index, x_weight, y_weight;
};

static inline double interpolate_samples(const uint8_t *samples, struct sample_cell cell)
{
    const uint8_t *north_row = samples + cell.first_index;
    const uint8_t *south_row = north_row + SAMPLES_PER_TILE_SIDE;
    const int north_value = 256 * north_row[0] + (north_row[1] - north_row[0]) * cell.x_weight;
    const int south_value = 256 * south_row[0] + (south_row[1] - south_row[0]) * cell.x_weight;
    return (256 * north_value + (south_value - north_value) * cell.y_weight) *
           (1.0 / (256 * 256 * SAMPLE_SCALE));
}

struct static_light sample_lightmap(const struct tile_lightmap *lightmap, struct vec offset,
                                    double height)
{
    constexpr int MAX_COORDINATE = 256 * (SAMPLES_PER_TILE_SIDE - 1) - 1;
    const int x = (int)(offset.x * MAX_COORDINATE);
    const int y = (int)(offset.y * MAX_COORDINATE);
    const struct sample_cell cell = {(y >> 8) * SAMPLES_PER_TILE_SIDE + (x >> 8), x & 255, y & 255};
    const double layer_coordinate = clamp_double(height, 0, lightmap->layer_count - 1.001);
    const struct lightmap_layer *layers = &lightmap->layers[(int)layer_coordinate];
    const double fraction = layer_coordinate - (int)layer_coordinate;
    struct static_light light = {.exposure = interpolate_samples(lightmap->exposure_samples, cell)};
    for (int i = 0; i <= (fraction > 0); i++) {
        const double weight = i ? fraction : 1 - fraction;
        if (lightmap->has_firelight)
            light.firelight += weight * interpolate_samples(layers[i].fire_samples, cell);
        if (lightmap->has_moonlight)
            light.moonlight += weight * interpolate_samples(layers[i].moon_samples, cell);
    }
    return light;
}
