// Selects each room's feature, and builds those that change its tiles: galleries and lava pools.
#include "base/memory.h"
#include "map/generator/generator.h"

constexpr int GALLERY_UNITS = 4;
constexpr int GALLERY_DEPTH = 2;
constexpr int MIN_GALLERY_LENGTH = 6;
constexpr int MIN_GALLERY_ROOM_DEPTH = 7;
constexpr int LAVA_INSET = 2;

// Coordinates in a room, relative to one of its sides.
struct side_frame {
    struct tile_position origin;
    enum direction along_direction, inward_direction;
    int length, depth;
};

void choose_room_features(struct generator *generator)
{
    static const enum room_feature features[] = {FEATURE_GALLERY, FEATURE_GALLERY,  FEATURE_GALLERY,
                                                 FEATURE_LAVA,    FEATURE_LAVA,     FEATURE_DAIS,
                                                 FEATURE_BASIN,   FEATURE_TERRACES, FEATURE_NONE};
    for (int i = 0; i < count_rooms(generator); i++) {
        struct room *room = &generator->rooms[i];
        room->feature = features[sample_int(generator, 0, COUNT_OF(features) - 1)];
        if (room->role == ROOM_KEY)
            room->feature = FEATURE_DAIS;
        else if (room->role == ROOM_START || room->role == ROOM_VAULT)
            room->feature = FEATURE_NONE;
        else if (room->feature == FEATURE_LAVA &&
                 (room->role != ROOM_COMBAT || !generator->style->has_lava))
            room->feature = FEATURE_BASIN;
    }
}

static struct side_frame make_side_frame(const struct room *room, enum direction side)
{
    const struct tile_position size = {room->max_corner.x - room->min_corner.x + 1,
                                       room->max_corner.y - room->min_corner.y + 1};
    const bool is_vertical = side == EAST || side == WEST;
    return (struct side_frame){
        {side == EAST || side == SOUTH ? room->max_corner.x : room->min_corner.x,
         side == SOUTH || side == WEST ? room->max_corner.y : room->min_corner.y},
        rotate_direction(side, 1),
        rotate_direction(side, 2),
        is_vertical ? size.y : size.x,
        is_vertical ? size.x : size.y};
}

static struct tile_position get_frame_tile(const struct side_frame *frame, int offset, int depth)
{
    const struct tile_position along =
        step_tile_position((struct tile_position){}, frame->along_direction);
    const struct tile_position inward =
        step_tile_position((struct tile_position){}, frame->inward_direction);
    return (struct tile_position){frame->origin.x + along.x * offset + inward.x * depth,
                                  frame->origin.y + along.y * offset + inward.y * depth};
}

// A doorway has reserved floor in front of it, so no doorway opens onto a gallery.
static bool can_build_gallery(const struct generator *generator, const struct side_frame *frame)
{
    for (int i = 0; i < frame->length * GALLERY_DEPTH; i++)
        if (get_glyph_at(generator, get_frame_tile(frame, i / GALLERY_DEPTH, i % GALLERY_DEPTH)) !=
            '.')
            return false;
    return frame->length >= MIN_GALLERY_LENGTH && frame->depth >= MIN_GALLERY_ROOM_DEPTH;
}

static void set_gallery_rise(struct generator *generator, struct tile_position position, int units)
{
    set_tile_at(&generator->gallery_rises, position, (uint8_t)(units + 1));
}

// The way up starts in the gallery's front row, at offset 0: a lift, a jump pad or stairs.
static void build_gallery_access(struct generator *generator, const struct side_frame *frame)
{
    const struct tile_position start = get_frame_tile(frame, 0, GALLERY_DEPTH - 1);
    const int choice = sample_int(generator, 0, 3);
    set_gallery_rise(generator, start, 0);
    if (choice == 0) {
        set_glyph_at(generator, start, LIFT_GLYPH);
    } else if (choice == 1 && generator->jump_pad_count < (int)strlen(JUMP_PAD_GLYPHS)) {
        set_glyph_at(generator, start, JUMP_PAD_GLYPHS[generator->jump_pad_count]);
        set_glyph_at(generator, get_frame_tile(frame, frame->length / 2, GALLERY_DEPTH - 1),
                     LANDING_GLYPHS[generator->jump_pad_count++]);
    } else {
        for (int offset = 0; offset + 1 < GALLERY_UNITS; offset++)
            for (int depth = 0; depth < GALLERY_DEPTH; depth++)
                set_gallery_rise(generator, get_frame_tile(frame, offset, depth), offset + 1);
    }
}

// The gallery and the row in front of it are reserved, so that no later obstacle can make a route
// depend on the one-way drop between them.
static void build_gallery(struct generator *generator, const struct side_frame *frame)
{
    for (int offset = 0; offset < frame->length; offset++) {
        for (int depth = 0; depth <= GALLERY_DEPTH; depth++) {
            set_glyph_at(generator, get_frame_tile(frame, offset, depth), RESERVED_FLOOR_GLYPH);
            set_gallery_rise(generator, get_frame_tile(frame, offset, depth),
                             depth < GALLERY_DEPTH ? GALLERY_UNITS : 0);
        }
    }
    build_gallery_access(generator, frame);
    set_glyph_at(generator, get_frame_tile(frame, frame->length - 1, 0),
                 sample_glyph(generator, "$mfh"));
    set_glyph_at(generator, get_frame_tile(frame, frame->length - 2, GALLERY_DEPTH - 1), 'Y');
}

// Prefers the side that faces the entrance. Returns false if no side is free.
static bool try_build_gallery(struct generator *generator, const struct room *room)
{
    static const int quarter_turns[] = {2, 1, -1};
    for (int i = 0; i < COUNT_OF(quarter_turns); i++) {
        const struct side_frame frame =
            make_side_frame(room, rotate_direction(room->entrance_side, quarter_turns[i]));
        if (can_build_gallery(generator, &frame)) {
            build_gallery(generator, &frame);
            return true;
        }
    }
    return false;
}

// Fills the middle of `room` with two pools, and leaves a bridge in line with the entrance.
static void build_lava_pools(struct generator *generator, const struct room *room)
{
    const struct tile_position centre = get_room_centre(room);
    const bool is_east_west = room->entrance_side == EAST || room->entrance_side == WEST;
    for (struct tile_position position = get_scan_start(room, 0);
         advance_room_scan(room, 0, &position);) {
        const int axis_offset = is_east_west ? position.y - centre.y : position.x - centre.x;
        if (axis_offset == 0 || axis_offset == 1)
            try_place_glyph(generator, position, RESERVED_FLOOR_GLYPH);
        else if (get_room_inset(room, position) >= LAVA_INSET)
            try_place_glyph(generator, position, LAVA_GLYPH);
    }
}

void build_room_features(struct generator *generator)
{
    for (int i = 0; i < count_rooms(generator); i++) {
        struct room *room = &generator->rooms[i];
        if (room->feature == FEATURE_GALLERY && !try_build_gallery(generator, room))
            room->feature = FEATURE_TERRACES;
        else if (room->feature == FEATURE_LAVA)
            build_lava_pools(generator, room);
    }
}
