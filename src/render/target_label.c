// Selects the entity whose name is shown in the scene.
#include "game/weapon.h"
#include "render/labels.h"

constexpr double MAX_PICKUP_DEPTH = 10;      // in tiles
constexpr double MAX_PICKUP_TANGENT = 0.07;  // of the angle from the crosshair: 4 degrees
constexpr double PICKUP_RADIUS = 0.25;       // in tiles
constexpr double PICKUP_CENTRE_HEIGHT = 0.2; // in tiles

// Returns the nearest visible pickup in the direction of the crosshair, or nullptr.
static const struct entity *find_centred_pickup(const struct renderer *renderer)
{
    const struct projection *projection = &renderer->projection;
    for (int i = renderer->visible_sprite_count - 1; i >= 0; i--) {
        const struct visible_sprite *sprite = &renderer->visible_sprites[i];
        if (sprite->depth > MAX_PICKUP_DEPTH)
            break;
        if (sprite->kind != SPRITE_ENTITY)
            continue;
        const struct entity *entity = &renderer->world->entities[sprite->entity_index];
        const double lateral_offset = vec_get_dot_product(
            vec_subtract(sprite->position, projection->position), projection->right);
        if (!has_role(entity->kind, ROLE_PICKUP) ||
            fabs(lateral_offset) > max_double(MAX_PICKUP_TANGENT * sprite->depth, PICKUP_RADIUS))
            continue;
        const int x = floor_to_int(project_column(projection, sprite->position, sprite->depth));
        const int y =
            floor_to_int(project_row(projection, sprite->z + PICKUP_CENTRE_HEIGHT, sprite->depth));
        if (x >= 0 && x < projection->column_count && y >= 0 && y < projection->row_count &&
            is_depth_visible(renderer, x, y, sprite->depth))
            return entity;
    }
    return nullptr;
}

const struct entity *find_labelled_entity(const struct renderer *renderer)
{
    if (renderer->viewer_slot == NO_INDEX || renderer->world->outcome != OUTCOME_PLAYING ||
        !is_player_alive(renderer->world, renderer->viewer_slot))
        return nullptr;
    const struct entity *target = find_weapon_target(renderer->world, renderer->viewer_slot);
    return target ? target : find_centred_pickup(renderer);
}
