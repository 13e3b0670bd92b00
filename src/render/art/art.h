// Art assets, shared by all render styles and colour depths.
#pragma once

#include "render/sprite.h"
#include "render/wall_column.h"

// Wall textures and decals, defined in walls.c.
extern const struct wall_texture wall_textures[MATERIAL_COUNT];
extern const struct vector_shape *const door_art[]; // indexed by enum key
extern const struct vector_shape doorway_art[], exit_art[], gate_art[], crack_art[];
extern const struct vector_shape *const switch_art[]; // indexed by is_switch_active()

// A static sprite. The tables have zeroed rows for kinds of other categories.
struct prop {
    const struct vector_shape *shapes;
    const char *const *bitmaps;
    const char *palette_swaps;
    double flame_height;  // in tiles; if it is not 0, a small flame replaces a distant prop
    double shadow_radius; // in tiles; 0 for no shadow
    const struct prop *outdoor_variant; // replaces the prop under CEILING_NIGHT_SKY; may be nullptr
    enum { ANCHOR_FLOOR, ANCHOR_CEILING, ANCHOR_FLOOR_TO_CEILING, ANCHOR_AIRBORNE } anchor;
    char icon; // glyph on the automap
    bool has_contour;
    bool is_minor;               // a pickup that is culled at a shorter distance
    uint8_t glyph_palette_index; // see `struct sprite`
};

extern const struct prop prop_art[KIND_COUNT], pickup_art[KIND_COUNT];
extern const struct prop torch_art;
constexpr double PROP_CEILING_HEIGHT = 1.7; // the ceiling height that the art assumes

// Animations of events, defined in effects.c. Events without an effect have zeroed rows.
constexpr int EFFECT_FRAME_COUNT = 3;

struct effect {
    const struct vector_shape *frames[EFFECT_FRAME_COUNT];
    const char *palette_swaps;
    int duration_ticks;
    double scale, height;
};

extern const struct effect effect_table[EVENT_COUNT];
extern const struct prop projectile_art[KIND_COUNT];

// Held items, which distinguish enemy kinds at a distance. Their origin is the bottom centre.
extern const struct prop shield_art, bomb_art;

// Actor sprites, defined in actors.c, humanoids.c and hound.c.
enum view_angle { VIEW_FRONT, VIEW_SIDE, VIEW_BACK }; // side views face right
constexpr int WALK_FRAME_COUNT = 4;
// Returns the frame of the walk cycle of `actor`, from 0 to WALK_FRAME_COUNT - 1.
int get_walk_frame(const struct entity *actor);
struct sprite get_humanoid_sprite(const struct entity *actor, enum view_angle view_angle);
struct sprite get_hound_sprite(const struct entity *hound, enum view_angle view_angle);

struct actor_art {
    struct sprite (*get_sprite)(const struct entity *actor, enum view_angle view_angle);
    double scale;
    const struct prop *held_item;                   // may be nullptr
    double lowered_item_height, raised_item_height; // in tiles, before `scale` is applied
    double extra_min_scale; // in rows per tile; added to the minimum scale of a distant actor
    bool is_item_overhead;
    bool is_quadruped; // hit effects are drawn at half their usual height
};

// Kinds other than players and enemies have zeroed rows.
extern const struct actor_art actor_art[KIND_COUNT];

enum held_item_pose { HELD_ITEM_HIDDEN, HELD_ITEM_LOWERED, HELD_ITEM_RAISED };
extern const enum held_item_pose held_item_poses[STATE_COUNT];

static inline struct sprite get_prop_sprite(const struct prop *prop)
{
    return (struct sprite){.layers = {{.shapes = prop->shapes}},
                           .bitmaps = prop->bitmaps,
                           .palette_swaps = prop->palette_swaps,
                           .has_contour = prop->has_contour,
                           .glyph_palette_index = prop->glyph_palette_index};
}
