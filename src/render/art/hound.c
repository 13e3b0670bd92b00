// Hound sprites. The profile is the most recognizable view, so every view angle uses it for the
// body, and only the head turns toward the camera.
#include "render/art/art.h"

// clang-format off
// The origin of a head is at the level of the eyes.
#define PROFILE_SKULL \
    POLY('d', FLAT, {-5, 5}, {-6, 21}, {3, 7}), \
    POLY('h', FLAT, {-15, -8}, {-10, 4}, {-14, 19}, {-2, 8}, {7, 5}, {11, 0}, {25, -3}, {24, -9}, {6, -10}, {-4, -15}), \
    ELLIPSE('k', FLAT, 24, -4, 3, 3), BOX('k', DETAIL, -1, -2, 7, 2), BOX('v', FLAT, 2, -2, 6, 2)
#define FANG(x, y, length) POLY('w', LIGHT | DETAIL, {(x) - 2, y}, {(x) + 2, y}, {x, (y) - (length)})
#define FRONT_SKULL \
    POLY('h', SHADED, {-18, 25}, {-6, 11}, {6, 11}, {18, 25}, {17, 6}, {22, -6}, {9, -14}, {-9, -14}, {-22, -6}, {-17, 6}), \
    POLY('u', DETAIL, {-15, 18}, {-9, 10}, {-14, 8}), POLY('u', DETAIL, {15, 18}, {9, 10}, {14, 8}), \
    POLY('k', FLAT, {-13, 5}, {-3, 0}, {-5, -3}, {-12, -2}), POLY('k', FLAT, {13, 5}, {3, 0}, {5, -3}, {12, -2}), \
    BOX('v', FLAT, -10, -2, -5, 2), BOX('v', FLAT, 5, -2, 10, 2), \
    POLY('w', DETAIL, {-3, -3}, {3, -3}, {9, -14}, {-9, -14}), ELLIPSE('k', FLAT, 0, -9, 4, 3)

static const struct vector_shape profile_head[] = {
    POLY('h', DARK, {0, -9}, {20, -12}, {18, -16}, {-2, -15}), PROFILE_SKULL, FANG(18, -9, 6),
    END};
static const struct vector_shape front_head[] = {
    POLY('h', DARK, {-9, -13}, {9, -13}, {5, -22}, {-5, -22}), BOX('u', DETAIL, -6, -18, 6, -14), FRONT_SKULL, FANG(-5, -14, 6), FANG(5, -14, 6),
    END};
static const struct vector_shape biting_head[] = {
    POLY('h', DARK, {-13, -12}, {13, -12}, {8, -32}, {-8, -32}), POLY('r', FLAT, {-9, -13}, {9, -13}, {5, -28}, {-5, -28}),
    FRONT_SKULL, FANG(-6, -14, 8), FANG(6, -14, 8), FANG(-3, -28, -5), FANG(3, -28, -5),
    END};

static const struct vector_shape torso[] = {
    POLY('h', DARK, {-31, 42}, {-44, 45}, {-54, 58}, {-52, 40}, {-34, 33}),
    POLY('h', FLAT, {-37, 36}, {-30, 44}, {-10, 45}, {6, 55}, {22, 52}, {27, 36}, {17, 20}, {2, 21}, {-18, 31}, {-33, 26}),
    POLY('d', LIGHT, {-30, 45}, {-18, 49}, {-13, 46}, {-5, 55}, {-2, 51}, {7, 60}, {12, 50}, {0, 39}, {-20, 39}),
    POLY('h', DARK | DETAIL, {-18, 31}, {0, 28}, {17, 20}, {2, 21}), POLY('w', DETAIL, {15, 38}, {27, 36}, {18, 21}),
    END};
#define HIND_LEG(flags, knee_x, paw_x, paw_y) \
    POLY('h', flags, {-36, 34}, {-20, 33}, {(knee_x) + 5, 19}, {(paw_x) + 1, (paw_y) + 9}, {(paw_x) + 7, paw_y}, {(paw_x) - 4, paw_y}, \
         {(paw_x) - 5, (paw_y) + 13}, {(knee_x) - 4, 21})
#define FORELEG(flags, knee_x, paw_x, paw_y) \
    POLY('h', flags, {5, 32}, {19, 32}, {(knee_x) + 4, 16}, {(paw_x) + 3, (paw_y) + 5}, {(paw_x) + 8, paw_y}, {(paw_x) - 3, paw_y}, {(knee_x) - 3, 14})
static const struct vector_shape paws_standing[] = {
    HIND_LEG(DARK, -20, -20, 0), FORELEG(DARK, 5, 2, 0), HIND_LEG(FLAT, -30, -37, 0), FORELEG(FLAT, 15, 18, 0),
    END};
static const struct vector_shape paws_stretched[] = {
    HIND_LEG(DARK, -27, -35, 0), FORELEG(DARK, 16, 20, 0), HIND_LEG(FLAT, -38, -52, 5), FORELEG(FLAT, 28, 38, 7),
    END};
static const struct vector_shape paws_gathered[] = {
    HIND_LEG(DARK, -16, -12, 2), FORELEG(DARK, 8, -1, 4), HIND_LEG(FLAT, -23, -25, 0), FORELEG(FLAT, 15, 11, 0),
    END};
static const struct vector_shape corpse[] = {
    ELLIPSE('u', DARK, 10, 1, 40, 5), POLY('d', FLAT, {-30, 9}, {-52, 2}, {-30, 2}),
    POLY('h', DARK, {-26, 12}, {-33, 24}, {-27, 31}, {-25, 23}, {-17, 14}), POLY('h', DARK, {2, 14}, {5, 29}, {16, 27}, {10, 23}, {10, 14}),
    ELLIPSE('h', DARK | SHADED, -6, 9, 27, 9), POLY('h', DARK, {18, 3}, {19, 22}, {27, 14}, {35, 11}, {48, 6}, {46, 1}),
    BOX('r', DETAIL, 38, -2, 43, 2), GLYPH(0, FLAT, 'x', 29, 8),
    END};

static const char *const hound_bitmaps[] = {
    "\\    \" " "H....hh\n"
    "       " ".dhhhh.\n"
    "       " ".l..l..\n",

    "      ^ ^" "......H.H\n"
    "\\      \" " "H.....hhh\n"
    "         " ".dhhhhhw.\n"
    "         " ".ll...l..\n",

    "             " "........d.d..\n"
    "\\        \"   " "H.......hhhhk\n"
    "             " ".dhhdddhhww..\n"
    "             " ".dh....hh....\n"
    "             " "ll......ll...\n",
    nullptr};
static const char *const corpse_bitmaps[] = {"   x" "dddd\n", nullptr};
// clang-format on

constexpr struct vertex HEAD_POSITION = {22, 50};

// The head of the front view is centred on the entity's position.
static struct sprite make_standing_sprite(const struct vector_shape *leg_shapes,
                                          const struct vector_shape *head_shapes, int y_offset)
{
    const int x_offset = head_shapes == profile_head ? 0 : -HEAD_POSITION.x;
    return (struct sprite){{{leg_shapes, .x = x_offset, .y = max_int(y_offset, 0)},
                            {torso, .x = x_offset, .y = y_offset},
                            {head_shapes, .x = HEAD_POSITION.x + x_offset,
                             .y = HEAD_POSITION.y + y_offset, .is_snapped = true}},
                           .bitmaps = hound_bitmaps,
                           .palette_swaps = "h5dm",
                           .has_contour = true};
}

struct sprite get_hound_sprite(const struct entity *hound, enum view_angle view_angle)
{
    if (hound->state == STATE_AIM)
        return make_standing_sprite(paws_gathered, biting_head, -5);
    if (hound->state == STATE_FIRE)
        return make_standing_sprite(paws_stretched, biting_head, 14);
    if (is_death_state(hound->state) && hound->state != STATE_STAGGER)
        return (struct sprite){
            {{.shapes = corpse}}, .bitmaps = corpse_bitmaps, .palette_swaps = "hl"};
    const bool is_leaping = hound->walk_ticks > 0 && get_walk_frame(hound) >= 2;
    struct sprite sprite = make_standing_sprite(
        hound->walk_ticks == 0 ? paws_standing
        : is_leaping           ? paws_stretched
                               : paws_gathered,
        view_angle == VIEW_FRONT ? front_head : profile_head, is_leaping ? 4 : 0);
    if (hound->state == STATE_PAIN || hound->state == STATE_STAGGER)
        sprite.palette_swaps = "hrduvk";
    return sprite;
}
