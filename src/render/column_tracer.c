// Traces each screen column front to back through the height field.
//
// A window is a range of rows that no surface has covered yet. Wherever the ray enters a tile with
// other heights, the floor, the ceiling and the faces up to there cover rows at the window's ends,
// so each cell is assigned once. A roof or a low wall splits off a second window above it.
#include "render/vector_shape.h"
#include "render/visibility.h"

constexpr double MIN_FACE_DISTANCE = 0.01;
constexpr double MAX_PLANE_DISTANCE = 1e6; // at which a plane projects to the horizon

constexpr int GEOMETRY_CACHE_SIDE = 4;
constexpr int MAX_WAITING_WINDOWS = 8;
constexpr int MAX_TRANSPARENT_FACES = 12; // per column

// The free vertical interval of a tile through which a window passes.
struct section {
    double floor, ceiling; // `ceiling` is SKY_HEIGHT under open sky
    double base_height;    // the tile's own floor, which is below `floor` above a wall or a roof
    enum plane_kind floor_kind, ceiling_kind;
    bool is_sealed; // it is above a roof, from where no interior is visible
};

// The geometry of a tile: the section inside it, and the height of its wall or roof.
struct tile_geometry {
    struct section interior;
    double top;
    struct tile_position position;
    bool is_valid; // false for an empty cache entry
    bool is_solid, has_sky;
};

struct window {
    double top, bottom; // row coordinates
    // Limits the rows of sprites. A level floor does not, because a small sprite can extend into
    // the row below its base.
    double sprite_bottom;
    struct section section;
    double entry_distance; // at which the ray entered `section`
    struct tile_traversal traversal;
    uint8_t tile; // the tile in which `section` starts
};

struct tracer {
    struct renderer *renderer;
    int x;
    struct ray ray;
    struct window waiting_windows[MAX_WAITING_WINDOWS];
    int waiting_window_count;
    struct tile_geometry geometry_cache[GEOMETRY_CACHE_SIDE][GEOMETRY_CACHE_SIDE];
};

// Returns the first row whose centre is below `y`, which must not be negative.
static inline int round_row(double y)
{
    return (int)(y + 0.5);
}

static inline struct row_range get_window_rows(const struct window *window)
{
    return (struct row_range){round_row(window->top), round_row(window->bottom)};
}

static inline bool is_window_open(const struct window *window)
{
    return round_row(window->top) < round_row(window->bottom);
}

static void add_edge(const struct tracer *tracer, double y)
{
    struct renderer *renderer = tracer->renderer;
    renderer->edges = reserve_element(renderer->edges, renderer->edge_count,
                                      &renderer->edge_capacity, sizeof *renderer->edges);
    renderer->edges[renderer->edge_count++] = (struct surface_edge){tracer->x, y};
}

// Moves `*boundary`, the top or the bottom of `window`, to `y`, and returns the rows that it
// passes. `y` is clamped to the window.
static inline struct row_range
move_boundary(const struct tracer *tracer, const struct window *window, double *boundary, double y)
{
    const int old_row = round_row(*boundary);
    y = clamp_double(y, window->top, window->bottom);
    if (tracer->renderer->has_subcell_edges && y > window->top && y < window->bottom)
        add_edge(tracer, y);
    *boundary = y;
    return (struct row_range){min_int(old_row, round_row(y)), max_int(old_row, round_row(y))};
}

static inline void assign_plane(const struct tracer *tracer, struct row_range rows,
                                enum plane_kind kind, double height)
{
    const uint16_t plane_code = make_plane_code(kind, height);
    const ptrdiff_t stride = tracer->renderer->projection.column_count;
    uint16_t *column_codes = tracer->renderer->plane_codes + tracer->x;
    for (ptrdiff_t offset = rows.start * stride; offset < rows.end * stride; offset += stride)
        column_codes[offset] = plane_code;
}

static bool are_faces_on_same_surface(const struct face *a, const struct face *b)
{
    return a->kind == b->kind && are_hits_coplanar(&a->hit, &b->hit) &&
           a->top_height == b->top_height && a->bottom_height == b->bottom_height;
}

// Adds a face at `hit` between two heights, in front of which is `section`. Returns it, or nullptr
// if `rows` is empty.
static struct face *add_face(const struct tracer *tracer, enum face_kind kind,
                             const struct ray_hit *hit, const struct section *section,
                             struct row_range rows, struct extent heights)
{
    struct renderer *renderer = tracer->renderer;
    if (rows.start == rows.end)
        return nullptr;
    renderer->faces = reserve_element(renderer->faces, renderer->face_count,
                                      &renderer->face_capacity, sizeof *renderer->faces);
    struct face *face = &renderer->faces[renderer->face_count];
    const double room_top = section->ceiling < SKY_HEIGHT ? section->ceiling : heights.max;
    *face =
        (struct face){.kind = kind,
                      .x = tracer->x,
                      .rows = rows,
                      .hit = *hit,
                      .bottom_height = heights.min,
                      .top_height = heights.max,
                      .base_height = section->base_height,
                      .room_height = max_double(room_top - section->base_height, MIN_WALL_HEIGHT),
                      .next_index = NO_INDEX};
    if (!hit->is_found)
        record_tile_hit(&tracer->ray, &face->hit);
    const struct screen_column *previous_column = &renderer->columns[max_int(tracer->x - 1, 0)];
    for (int i = previous_column->first_face; i < previous_column->end_face && !face->has_previous;
         i++) {
        face->has_previous = renderer->faces[i].next_index == NO_INDEX &&
                             are_faces_on_same_surface(&renderer->faces[i], face);
        if (face->has_previous)
            renderer->faces[i].next_index = renderer->face_count;
    }
    renderer->face_count++;
    return face;
}

static void add_transparent_face(const struct tracer *tracer, enum face_kind kind,
                                 const struct ray_hit *hit, const struct window *window,
                                 struct extent heights)
{
    struct screen_column *column = &tracer->renderer->columns[tracer->x];
    struct face *face =
        column->pending_face_count < MAX_TRANSPARENT_FACES
            ? add_face(tracer, kind, hit, &window->section, get_window_rows(window), heights)
            : nullptr;
    if (!face)
        return;
    face->base_height = heights.min;
    face->is_pending = true;
    column->pending_face_count++;
}

// Ends the section of `window` at `distance`, and covers the rows of its floor and its ceiling.
// Returns the rows of the floor.
static struct row_range close_section(const struct tracer *tracer, struct window *window,
                                      double distance)
{
    struct renderer *renderer = tracer->renderer;
    const struct projection *projection = &renderer->projection;
    const struct section *section = &window->section;
    if (!section->is_sealed) {
        renderer->sprite_windows =
            reserve_element(renderer->sprite_windows, renderer->sprite_window_count,
                            &renderer->sprite_window_capacity, sizeof *renderer->sprite_windows);
        renderer->sprite_windows[renderer->sprite_window_count++] =
            (struct sprite_window){window->entry_distance > 0 ? window->entry_distance : -HUGE_VAL,
                                   distance,
                                   {round_row(window->top), round_row(window->sprite_bottom)}};
    }
    const struct row_range floor_rows = move_boundary(
        tracer, window, &window->bottom, project_row(projection, section->floor, distance));
    assign_plane(tracer, floor_rows, section->floor_kind, section->floor);
    if (section->ceiling < SKY_HEIGHT) {
        assign_plane(tracer,
                     move_boundary(tracer, window, &window->top,
                                   project_row(projection, section->ceiling, distance)),
                     section->ceiling_kind, section->ceiling);
    }
    window->entry_distance = distance;
    return floor_rows;
}

static struct tile_geometry compute_tile_geometry(const struct renderer *renderer,
                                                  struct tile_position position, uint8_t tile)
{
    const struct level *level = renderer->world->level;
    const struct tile_heights heights = get_tile_heights(level, position);
    const enum tile_shape shape = get_tile_shape(tile);
    const double floor = get_floor_height(renderer->world, position);
    const bool has_sky = renderer->hides_roofs || heights.ceiling == HEIGHT_CODE_SKY;
    struct tile_geometry geometry = {
        .interior = {floor, has_sky ? SKY_HEIGHT : decode_height(level, heights.ceiling), floor,
                     get_floor_kind(renderer, position, shape), PLANE_CEILING, false},
        .top = decode_height(level, heights.top),
        .is_solid = !shape_is_open(shape) && shape != SHAPE_DOOR &&
                    shape != SHAPE_MOVING_PUSHWALL && !tile_is_barred(tile),
        .position = position,
        .is_valid = true,
        .has_sky = has_sky};
    if (shape == SHAPE_DOOR) {
        geometry.interior.ceiling = min_double(geometry.interior.ceiling, floor + DOOR_HEIGHT);
        geometry.interior.ceiling_kind = PLANE_SOFFIT;
    } else if (!has_sky && tile_is_barred(tile)) {
        geometry.interior.ceiling = min_double(geometry.interior.ceiling, geometry.top);
    } else if (!has_sky && !geometry.is_solid) { // the tile may have been a secret wall
        geometry.top = max_double(geometry.top, geometry.interior.ceiling);
    }
    return geometry;
}

// The result is valid until the next call.
static const struct tile_geometry *get_tile_geometry(struct tracer *tracer,
                                                     struct tile_position position, uint8_t tile)
{
    struct tile_geometry *geometry =
        &tracer->geometry_cache[position.y & (GEOMETRY_CACHE_SIDE - 1)]
                               [position.x & (GEOMETRY_CACHE_SIDE - 1)];
    if (!geometry->is_valid || !are_tile_positions_equal(geometry->position, position))
        *geometry = compute_tile_geometry(tracer->renderer, position, tile);
    return geometry;
}

static struct section get_top_section(const struct tile_geometry *geometry)
{
    return (struct section){geometry->top, SKY_HEIGHT, geometry->interior.floor,
                            PLANE_ROOF,    PLANE_SKY,  !geometry->has_sky};
}

// Returns the height up to which the wall or the roof of `geometry` blocks the view from `section`.
static double get_blocked_height(const struct tile_geometry *geometry,
                                 const struct section *section)
{
    return geometry->has_sky || section->ceiling == SKY_HEIGHT
               ? min_double(geometry->top, section->ceiling)
               : section->ceiling;
}

// Covers `window` with the face of a wall at `hit`, and continues above the wall if it is low.
static void enter_wall(const struct tracer *tracer, struct window *window,
                       const struct ray_hit *hit, const struct tile_geometry *geometry,
                       enum face_kind kind)
{
    const double top = get_blocked_height(geometry, &window->section);
    const double top_row =
        top < window->section.ceiling
            ? project_row(&tracer->renderer->projection, top, window->entry_distance)
            : window->top;
    add_face(tracer, kind, hit, &window->section,
             move_boundary(tracer, window, &window->bottom, top_row),
             (struct extent){window->section.floor, top});
    window->sprite_bottom = window->bottom;
    window->section = get_top_section(geometry);
}

// Covers the top of `window` with the face above the ceiling of `geometry`. The rows above its roof
// become another window.
static void add_upper_face(struct tracer *tracer, struct window *window, const struct ray_hit *hit,
                           const struct tile_geometry *geometry)
{
    const struct projection *projection = &tracer->renderer->projection;
    const double top = get_blocked_height(geometry, &window->section);
    const double top_row = project_row(projection, top, window->entry_distance);
    if (top < window->section.ceiling && top_row > window->top &&
        tracer->waiting_window_count < MAX_WAITING_WINDOWS) {
        struct window *upper_window = &tracer->waiting_windows[tracer->waiting_window_count++];
        *upper_window = *window;
        move_boundary(tracer, window, &window->top, top_row);
        upper_window->bottom = upper_window->sprite_bottom = window->top;
        upper_window->tile = hit->tile;
        upper_window->section = get_top_section(geometry);
    }
    const struct row_range rows =
        move_boundary(tracer, window, &window->top,
                      project_row(projection, geometry->interior.ceiling, window->entry_distance));
    // The face is extended to its rows if no further window could be stored.
    add_face(tracer, FACE_UPPER, hit, &window->section, rows,
             (struct extent){geometry->interior.ceiling,
                             tracer->waiting_window_count < MAX_WAITING_WINDOWS
                                 ? top
                                 : window->section.ceiling});
}

// Narrows `window` to the interior of `geometry`. `floor_rows` are those of the floor before it.
static void enter_interior(struct tracer *tracer, struct window *window, const struct ray_hit *hit,
                           const struct tile_geometry *geometry, struct row_range floor_rows)
{
    const struct projection *projection = &tracer->renderer->projection;
    const struct section *section = &window->section;
    const double floor = geometry->interior.floor;
    if (get_tile_shape(hit->tile) == SHAPE_DOOR)
        add_transparent_face(tracer, FACE_DOOR_FRAME, hit, window,
                             (struct extent){floor, geometry->top});
    else if (tile_is_barred(hit->tile) && !tile_is_barred(window->tile))
        add_transparent_face(tracer, FACE_BARS, hit, window, (struct extent){floor, geometry->top});
    if (floor > section->floor)
        add_face(tracer, FACE_RISER, hit, section,
                 move_boundary(tracer, window, &window->bottom,
                               project_row(projection, floor, window->entry_distance)),
                 (struct extent){section->floor, floor});
    else if (floor < section->floor && section->floor_kind >= PLANE_FLOOR)
        add_face(tracer, FACE_LEDGE, hit, section, floor_rows,
                 (struct extent){floor, section->floor});
    if (floor != section->floor) {
        const bool is_visible_tread = floor > section->floor && floor < projection->eye_height;
        window->sprite_bottom =
            min_double(window->sprite_bottom, window->bottom + 0.5 * is_visible_tread);
    }
    if (geometry->interior.ceiling < section->ceiling)
        add_upper_face(tracer, window, hit, geometry);
    window->section = geometry->interior;
}

// Intersects the ray with the door panel or the moving pushwall in the tile that it entered at
// `hit`.
static void trace_moving_face(const struct tracer *tracer, struct window *window,
                              struct ray_hit hit, const struct tile_geometry *geometry)
{
    const enum tile_shape shape = get_tile_shape(hit.tile);
    if ((shape != SHAPE_DOOR && shape != SHAPE_MOVING_PUSHWALL) || !is_window_open(window))
        return;
    intersect_tile(tracer->renderer->world, &tracer->ray, &hit,
                   get_tile_exit_distance(&window->traversal));
    if (!hit.is_found)
        return;
    close_section(tracer, window, max_double(hit.distance, MIN_FACE_DISTANCE));
    enter_wall(tracer, window, &hit, geometry, FACE_WALL);
}

// Moves `window` into the current tile of its traversal.
static void enter_tile(struct tracer *tracer, struct window *window, uint8_t tile)
{
    const struct ray_hit hit = get_tile_entry(&tracer->ray, &window->traversal, tile, window->tile);
    const struct tile_geometry *geometry = get_tile_geometry(tracer, hit.tile_position, tile);
    const struct row_range floor_rows =
        close_section(tracer, window, max_double(hit.distance, MIN_FACE_DISTANCE));
    if (!is_window_open(window))
        return;
    if (get_tile_shape(tile) == SHAPE_VOID && window->section.floor_kind < PLANE_FLOOR) {
        window->section =
            (struct section){0, SKY_HEIGHT, 0, PLANE_SKY, PLANE_SKY, true}; // outside the walls
    } else if (geometry->is_solid) {
        enter_wall(tracer, window, &hit, geometry, FACE_WALL);
    } else if (window->section.is_sealed && geometry->interior.ceiling < SKY_HEIGHT) {
        enter_wall(tracer, window, &hit, geometry, FACE_UPPER);
    } else {
        enter_interior(tracer, window, &hit, geometry, floor_rows);
        trace_moving_face(tracer, window, hit, geometry);
    }
    window->tile = tile;
}

// Returns the distance beyond which `window` can show no further surface.
static double get_max_distance(const struct tracer *tracer, const struct window *window)
{
    const struct renderer *renderer = tracer->renderer;
    if (window->bottom >= renderer->projection.horizon_row)
        return SIGHT_RANGE;
    return min_double(
        get_plane_depth(&renderer->projection, renderer->level_summary.max_height, window->bottom),
        SIGHT_RANGE);
}

// Advances `window` to the next tile that can have another section. Returns false if there is none
// in range. This is the innermost loop of the renderer.
static bool find_next_section(const struct tracer *tracer, struct window *window)
{
    struct renderer *renderer = tracer->renderer;
    const struct tile_grid tiles = renderer->world->tiles;
    const struct tile_heights *heights = renderer->world->level->heights;
    const bool *landing_tiles = renderer->level_summary.landing_tiles;
    const double max_distance = get_max_distance(tracer, window);
    const uint8_t tile = window->tile;
    const bool is_open = shape_is_open(get_tile_shape(tile));
    const size_t first_index = tile_grid_get_index(&tiles, window->traversal.position);
    struct tile_traversal traversal = window->traversal;
    for (;;) {
        advance_traversal(&traversal);
        if (traversal.distance > max_distance)
            return false;
        if (!is_tile_traversed(renderer, traversal.position))
            collect_nearby_sprites(renderer, traversal.position);
        const size_t index = tile_grid_get_index(&tiles, traversal.position);
        if (!is_open || !tile_grid_contains(&tiles, traversal.position) ||
            tiles.data[index] != tile ||
            (heights && (memcmp(&heights[index], &heights[first_index], sizeof *heights) != 0 ||
                         (landing_tiles && landing_tiles[index] != landing_tiles[first_index]))))
            break;
    }
    window->traversal = traversal;
    return true;
}

static void trace_window(struct tracer *tracer, struct window *window)
{
    struct renderer *renderer = tracer->renderer;
    while (is_window_open(window) && find_next_section(tracer, window)) {
        const uint8_t tile = get_tile_at(&renderer->world->tiles, window->traversal.position);
        enter_tile(tracer, window, tile);
        if (window->section.floor_kind == PLANE_SKY &&
            !tile_grid_contains(&renderer->world->tiles, window->traversal.position))
            break;
    }
    if (!is_window_open(window))
        return;
    close_section(tracer, window, MAX_PLANE_DISTANCE);
    assign_plane(tracer, get_window_rows(window), PLANE_SKY, 0);
    renderer->is_sky_visible = true;
}

void trace_columns(struct renderer *renderer)
{
    const struct projection *projection = &renderer->projection;
    const struct tile_position position = get_tile_position(projection->position);
    const uint8_t tile = get_tile_at(&renderer->world->tiles, position);
    struct tile_geometry geometry = compute_tile_geometry(renderer, position, tile);
    geometry.interior.ceiling =
        max_double(geometry.interior.ceiling, projection->eye_height + MIN_FACE_DISTANCE);
    struct tracer tracer = {.renderer = renderer, .ray.origin = projection->position};
    for (tracer.x = 0; tracer.x < projection->column_count; tracer.x++) {
        struct screen_column *column = &renderer->columns[tracer.x];
        *column = (struct screen_column){.first_face = renderer->face_count,
                                         .first_window = renderer->sprite_window_count};
        tracer.ray.direction = get_column_ray(projection, tracer.x + 0.5);
        struct window window = {.bottom = projection->row_count,
                                .sprite_bottom = projection->row_count,
                                .section = geometry.interior,
                                .traversal = start_traversal(&tracer.ray),
                                .tile = tile};
        if (!shape_is_open(get_tile_shape(tile)))
            trace_moving_face(&tracer, &window,
                              get_tile_entry(&tracer.ray, &window.traversal, tile, SHAPE_FLOOR),
                              &geometry);
        for (;; window = tracer.waiting_windows[--tracer.waiting_window_count]) {
            trace_window(&tracer, &window);
            if (tracer.waiting_window_count == 0)
                break;
        }
        column->end_face = renderer->face_count;
        column->end_window = renderer->sprite_window_count;
    }
}
