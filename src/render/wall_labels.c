// Queues text labels on exits and locked doors, so that they are identifiable without colour.
#include <ctype.h>

#include "game/door.h"
#include "render/labels.h"
#include "render/text_styles.h"

constexpr double LABEL_HEIGHT = 0.88;

constexpr int MIN_LABELLED_COLUMNS = 3; // a narrower face has no label

// Returns the lowercase label of the face at `hit`, or an empty string if it has none.
static const char *get_wall_name(const struct world *world, const struct ray_hit *hit)
{
    const enum key key = get_tile_shape(hit->tile) == SHAPE_DOOR
                             ? get_door_at(world, hit->tile_position)->key
                             : NO_KEY;
    return get_tile_shape(hit->tile) == SHAPE_EXIT ? "exit" : key ? key_names[key] : "";
}

// Queues `name` in uppercase in the middle of the `column_count` faces that start with `face`.
static void queue_face_label(struct renderer *renderer, const struct face *face, int column_count,
                             const char *name)
{
    for (int i = 0; i < column_count / 2; i++)
        face = &renderer->faces[face->next_index];
    struct label label = {
        LABEL_WALL, face->x,
        (int)max_double(project_row(&renderer->projection, face->base_height + LABEL_HEIGHT,
                                    max_double(face->hit.distance, NEAR_PLANE_DISTANCE)),
                        0),
        get_text_style(&renderer->canvas.settings, TEXT_BOLD), .depth = face->hit.distance};
    for (size_t i = 0; name[i] && i + 1 < sizeof label.text; i++)
        label.text[i] = (char)toupper((unsigned char)name[i]);
    if (label.row >= face->rows.start && label.row < face->rows.end)
        queue_label(renderer, label);
}

// Queues a label on each tile of the surface whose first column is `face`.
static void queue_surface_labels(struct renderer *renderer, const struct face *face)
{
    while (face) {
        const struct face *first_face = face;
        int column_count = 0;
        for (; face && are_hits_on_same_face(&face->hit, &first_face->hit); column_count++)
            face = face->next_index == NO_INDEX ? nullptr : &renderer->faces[face->next_index];
        const char *name = get_wall_name(renderer->world, &first_face->hit);
        if (*name && column_count >= MIN_LABELLED_COLUMNS)
            queue_face_label(renderer, first_face, column_count, name);
    }
}

void queue_wall_labels(struct renderer *renderer)
{
    for (int i = 0; i < renderer->face_count; i++)
        if (renderer->faces[i].kind == FACE_WALL && !renderer->faces[i].has_previous)
            queue_surface_labels(renderer, &renderer->faces[i]);
}
