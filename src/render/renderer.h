// The first-person renderer: draws a const world to a canvas from a camera's viewpoint.
#pragma once

#include "game/raycast.h"
#include "render/light.h"

// Distances and heights are in tiles.
constexpr double NEAR_PLANE_DISTANCE = 0.2;
constexpr double DOOR_HEIGHT = 1.15;

// Horizontal field of view, in degrees.
constexpr int DEFAULT_FOV = 66;
constexpr int MIN_FOV = 48;
constexpr int MAX_FOV = 120;

struct camera {
    struct vec position;
    double heading;
    int fov;                        // in degrees; 0 selects DEFAULT_FOV
    const struct theme_info *theme; // nullptr selects the level's theme
    int viewer_slot;                // slot index of the viewing player
    double z;                       // the eye is EYE_HEIGHT above this height
    bool disables_flashes;          // shots and explosions emit no light
};

// The perspective projection of a camera onto a canvas. A cell is twice as tall as it is wide.
struct projection {
    struct vec position, forward, right;
    int column_count, row_count;
    double focal_length; // columns per tile at depth 1
    double horizon_row;
    double eye_height; // absolute, in tiles
};

// A half-open range of canvas rows.
struct row_range {
    int start, end;
};

enum plane_kind {
    PLANE_NONE, // the cell shows a face
    PLANE_SKY,
    PLANE_CEILING,
    PLANE_SOFFIT, // the underside of a lintel
    PLANE_ROOF,   // the top of a roof or a wall
    PLANE_FLOOR,  // actors stand on this and the following kinds
    PLANE_LIFT,
    PLANE_LAVA,
    PLANE_JUMP_PAD,
    PLANE_LANDING,
    PLANE_TELEPORTER,
    PLANE_KIND_COUNT
};

// A plane code identifies a horizontal surface. It holds the kind, and the height in fixed point.
constexpr int PLANE_HEIGHT_BITS = 12;
constexpr double PLANE_HEIGHT_SCALE = 256.0;

static inline uint16_t make_plane_code(enum plane_kind kind, double height)
{
    return (uint16_t)((int)kind << PLANE_HEIGHT_BITS | (int)(height * PLANE_HEIGHT_SCALE + 0.5));
}

static inline enum plane_kind get_plane_kind(uint16_t plane_code)
{
    return (enum plane_kind)(plane_code >> PLANE_HEIGHT_BITS);
}

static inline double get_plane_height(uint16_t plane_code)
{
    return (plane_code & ((1 << PLANE_HEIGHT_BITS) - 1)) / PLANE_HEIGHT_SCALE;
}

enum face_kind {
    FACE_WALL,  // a wall or a door panel
    FACE_RISER, // the side of a higher floor
    FACE_UPPER, // above a door or a lower ceiling
    FACE_LEDGE, // a face that points away from the camera; its rows are those of the floor above it
    // The following kinds are transparent, and are drawn in depth order with the sprites.
    FACE_BARS,
    FACE_DOOR_FRAME
};

// One screen column of a vertical surface. Heights are absolute.
struct face {
    enum face_kind kind;
    int x;
    struct row_range rows; // the visible rows
    struct ray_hit hit;
    double bottom_height, top_height;
    double base_height, room_height; // see `struct wall_column`
    int next_index;                  // the same surface in column `x` + 1, or NO_INDEX
    bool has_previous;               // it is the `next_index` of another face
    bool is_pending;                 // it is transparent, and has not been drawn
};

// The rows of a column that nothing occludes between two depths.
struct sprite_window {
    double near_depth, far_depth;
    struct row_range rows;
};

// A boundary between two surfaces, at row coordinate `y` of column `x`.
struct surface_edge {
    int x;
    double y;
};

// The visibility result for one column: half-open ranges of `faces` and `sprite_windows`. Faces
// whose rows overlap are ordered front to back.
struct screen_column {
    int first_face, end_face;
    int first_window, end_window;
    int pending_face_count;
};

// A billboard to draw.
struct visible_sprite {
    enum { SPRITE_ENTITY, SPRITE_EFFECT, SPRITE_TORCH, SPRITE_MARKER } kind;
    int entity_index;           // of SPRITE_ENTITY
    const struct event *event;  // of SPRITE_EFFECT
    enum plane_kind floor_kind; // of SPRITE_MARKER
    struct vec position;
    double z, depth;
};

// Data that is derived once from a whole level.
struct level_summary {
    const struct level *level; // nullptr if the summary is stale
    double max_height;         // of any wall, roof or standing sprite
    bool *landing_tiles;       // per tile; nullptr if the level has no link
};

constexpr int VISIBILITY_RADIUS = 3 * SIGHT_RANGE;
constexpr int VISIBILITY_SIDE = 2 * VISIBILITY_RADIUS + 1;

// Per-frame state, and buffers that are reused between frames. Must be zero-initialized.
struct renderer {
    const struct world *world;
    int viewer_slot;
    bool hides_roofs;       // the camera's theme replaces every ceiling with sky
    bool has_subcell_edges; // wall edges are drawn with a resolution of 1/8 row
    bool is_sky_visible;    // some plane code is PLANE_SKY
    struct canvas canvas;   // a view of the caller's canvas
    struct projection projection;
    struct theme_info theme;
    struct level_summary level_summary;
    struct palette *palette;
    struct lighting *lighting;

    struct screen_column *columns;
    int column_capacity;
    uint16_t *plane_codes; // per cell, in row-major order
    size_t plane_code_capacity;
    struct face *faces;
    int face_count, face_capacity;
    struct sprite_window *sprite_windows;
    int sprite_window_count, sprite_window_capacity;
    struct surface_edge *edges; // empty unless `has_subcell_edges`
    int edge_count, edge_capacity;
    double sprite_row;                      // the centre of the sprite that is being drawn
    struct visible_sprite *visible_sprites; // sorted back to front
    int visible_sprite_count, visible_sprite_capacity;
    struct fragment *fragments; // scratch buffer for sprite rasterization
    size_t fragment_capacity;
    struct label *labels; // see labels.h
    struct label_occluder *label_occluders;
    int label_count, label_occluder_count;

    // Records which tiles around the camera the rays have reached in this frame.
    uint8_t visibility_stamps[VISIBILITY_SIDE][VISIBILITY_SIDE];
    struct tile_position visibility_origin; // the tile of visibility_stamps[0][0]
    uint8_t stale_stamp;                    // stamps up to this value are from earlier frames
};

// Overwrites every cell of `canvas` with `world` as seen from `camera`. `renderer` retains `world`
// and the cells of `canvas` for the overlays of the same frame.
void render_scene(struct renderer *renderer, struct canvas canvas, const struct world *world,
                  struct camera camera);

// Discards the cached lighting and level data. Required before rendering a different world.
void renderer_invalidate(struct renderer *renderer);
// Frees the buffers of `renderer` and resets it to zero.
void renderer_free(struct renderer *renderer);

// Returns the camera `z` for `actor`. It varies continuously where the actor's `z` changes by a
// step.
double get_camera_z(const struct world *world, const struct entity *actor);

static inline uint16_t *get_plane_codes(const struct renderer *renderer, int y)
{
    return &renderer->plane_codes[(ptrdiff_t)y * renderer->projection.column_count];
}

static inline bool has_open_sky(const struct renderer *renderer, struct tile_position position)
{
    return renderer->hides_roofs ||
           get_tile_heights(renderer->world->level, position).ceiling == HEIGHT_CODE_SKY;
}

static inline struct vec get_column_ray(const struct projection *projection, double column)
{
    return vec_add(projection->forward,
                   vec_scale(projection->right,
                             (column - projection->column_count / 2.0) / projection->focal_length));
}

static inline double project_depth(const struct projection *projection, struct vec point)
{
    return vec_get_dot_product(vec_subtract(point, projection->position), projection->forward);
}

static inline double project_column(const struct projection *projection, struct vec point,
                                    double depth)
{
    return projection->column_count / 2.0 +
           vec_get_dot_product(vec_subtract(point, projection->position), projection->right) *
               projection->focal_length / depth;
}

// Returns the projected height of one tile at `depth`, in rows.
static inline double get_rows_per_tile(const struct projection *projection, double depth)
{
    return projection->focal_length / 2 / depth;
}

static inline double project_row(const struct projection *projection, double height, double depth)
{
    return projection->horizon_row -
           (height - projection->eye_height) * get_rows_per_tile(projection, depth);
}

// Returns the depth at which row coordinate `y` intersects the horizontal plane at `height`.
static inline double get_plane_depth(const struct projection *projection, double height, double y)
{
    return fabs(height - projection->eye_height) * projection->focal_length / 2 /
           max_double(fabs(y - projection->horizon_row), 0.01);
}

// Returns a deterministic hash of (`x`, `y`), from 0 to 255.
static inline unsigned hash_coordinates(int x, int y)
{
    const uint32_t hash = ((uint32_t)x * 0x9e3779b1U ^ (uint32_t)y * 0x85ebca6bU) + 0x27d4eb2fU;
    return (hash ^ hash >> 15) * 0x2c1b3c6dU >> 24;
}

// Fills the columns, plane codes, faces, sprite windows, edges and visible sprites of `renderer`.
void compute_visibility(struct renderer *renderer);

// Returns the opaque face in the cell at (`x`, `y`), or nullptr if there is none.
const struct face *find_face_at(const struct renderer *renderer, int x, int y);

// Returns true if nothing occludes `depth` in the cell at (`x`, `y`), which must be on the canvas.
bool is_depth_visible(const struct renderer *renderer, int x, int y, double depth);

// The render passes, in drawing order.
void draw_planes(struct renderer *renderer);
void draw_grass(struct renderer *renderer);
void draw_walls(struct renderer *renderer);
void draw_outlines(struct renderer *renderer);
void draw_sky_details(struct renderer *renderer);
void draw_subcell_edges(struct renderer *renderer);
void draw_shadows(struct renderer *renderer);
void draw_impact_marks(struct renderer *renderer);
void queue_wall_labels(struct renderer *renderer);
void draw_billboards(struct renderer *renderer);

// Draws the pending transparent faces of column `x` that are farther than `depth`, back to front.
void draw_transparent_faces(struct renderer *renderer, int x, double depth);

// Draws the transparent faces of column `x` that are behind `depth`, and returns the rows in which
// nothing occludes `depth`. Of several such ranges, it returns the nearest to
// `renderer->sprite_row`. The range is empty if `x` is off the canvas.
struct row_range prepare_sprite_column(struct renderer *renderer, int x, double depth);

// The maximum duration of an effect.
constexpr int MAX_EFFECT_TICKS = 36;

// Stores the position of the effect of `event` in `*position`. Returns false if the effect is not
// visible in this frame.
[[nodiscard]] bool get_effect_position(const struct renderer *renderer, const struct event *event,
                                       struct vec3 *position);
void draw_effect(struct renderer *renderer, const struct visible_sprite *visible_sprite);

// Returns the cell of the sky gradient for row `y`.
struct cell get_sky_cell(struct renderer *renderer, int y);
