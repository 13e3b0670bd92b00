// Humanoid sprites: the parts of a costume, attached to the joints of a pose.
#include <stdlib.h>

#include "game/enemy.h"
#include "render/art/costumes.h"

// Joint offsets along the torso's axes from the pelvis, in art units.
constexpr struct vertex SHOULDER_OFFSET = {16, 27};
constexpr struct vertex HIP_OFFSET = {7, 0};
constexpr int EYE_OFFSET = 43;

constexpr double PROFILE_WIDTH = 0.7; // of the torso, relative to the front view
constexpr int FAR_LIMB_LIGHT_OFFSET = -3;
constexpr int MIN_HEAD_ROTATION = 20; // in degrees; a smaller one would only distort the face

struct limb {
    struct vertex middle, end; // the elbow and the hand, or the knee and the sole
};

// The lower body. Index 0 is the limb on the left of the screen, or the near limb in a side view.
struct stance {
    struct vertex pelvis;
    struct limb legs[2];
};

enum weapon_pose { WEAPON_CARRIED, WEAPON_AIMED, WEAPON_DROPPED };

// The upper body. Positions are relative to the pelvis, and angles are anticlockwise, in degrees.
struct gesture {
    int lean;
    struct limb arms[2];
    enum weapon_pose weapon_pose;
    int weapon_angle;
    struct vertex muzzle; // the position of the flash, and of an aimed weapon
};

struct pose {
    const struct stance *stance;
    const struct gesture *gesture;
    enum view_angle view_angle;
    bool is_firing;
};

// clang-format off
static const struct stance standing = {{0, 42}, {{{-12, 22}, {-15, 0}}, {{10, 22}, {12, 0}}}};
static const struct stance braced   = {{0, 40}, {{{-17, 22}, {-21, 0}}, {{16, 21}, {20, 0}}}};
static const struct stance reeling  = {{2, 40}, {{{-14, 25}, {-20, 6}}, {{12, 20}, {13, 0}}}};
static const struct stance kneeling = {{0, 22}, {{{-13, 4}, {-27, 3}}, {{17, 19}, {17, 0}}}};
static const struct stance toppling = {{0, 12}, {{{-18, 20}, {-34, 4}}, {{-16, 10}, {-38, 14}}}};

static const struct stance front_walk[WALK_FRAME_COUNT] = {
    {{0, 41},  {{{-11, 21}, {-11, 0}}, {{10, 23}, {9, 3}}}},
    {{-1, 43}, {{{-8, 22}, {-7, 0}},   {{12, 29}, {8, 13}}}},
    {{0, 41},  {{{-10, 23}, {-9, 3}},  {{11, 21}, {11, 0}}}},
    {{1, 43},  {{{-12, 29}, {-8, 13}}, {{8, 22}, {7, 0}}}}};
static const struct stance side_walk[WALK_FRAME_COUNT] = {
    {{0, 41}, {{{11, 22}, {17, 1}},  {{-7, 21}, {-20, 3}}}},
    {{0, 43}, {{{2, 22}, {-2, 0}},   {{12, 27}, {-3, 12}}}},
    {{0, 41}, {{{-7, 21}, {-20, 3}}, {{11, 22}, {17, 1}}}},
    {{0, 43}, {{{12, 27}, {-3, 12}}, {{2, 22}, {-2, 0}}}}};

// Indexed by enum carry_style and enum view_angle.
static const struct gesture carrying[][VIEW_BACK + 1] = {
    [CARRY_GUN] = {
        {0,  {{{-24, 12}, {-10, 4}}, {{26, 12}, {15, 17}}}, WEAPON_CARRIED, 28,  {}},
        {-6, {{{-5, 11}, {9, 14}},   {{17, 15}, {29, 16}}}, WEAPON_CARRIED, 4,   {62, 21}},
        {0,  {{{-25, 11}, {-12, 8}}, {{24, 12}, {12, 8}}},  WEAPON_CARRIED, 40,  {28, 44}}},
    [CARRY_SHIELD] = {
        {0,  {{{-29, 15}, {-31, 24}}, {{24, 12}, {10, 10}}}, WEAPON_CARRIED, 96, {}},
        {-6, {{{-10, 12}, {2, 4}},    {{15, 15}, {27, 14}}}, WEAPON_CARRIED, 140, {}},
        {0,  {{{-29, 15}, {-31, 24}}, {{24, 12}, {10, 10}}}, WEAPON_CARRIED, 96, {}}},
    [CARRY_OVERHEAD] = {
        {0,  {{{-29, 41}, {-22, 60}}, {{29, 41}, {22, 60}}}, WEAPON_DROPPED, 0, {}},
        {-6, {{{-13, 41}, {-12, 60}}, {{20, 41}, {14, 60}}}, WEAPON_DROPPED, 0, {}},
        {0,  {{{-29, 41}, {-22, 60}}, {{29, 41}, {22, 60}}}, WEAPON_DROPPED, 0, {}}}};
// Indexed by enum carry_style.
static const struct gesture attacking[] = {
    [CARRY_GUN]      = {-3, {{{-31, 21}, {-12, 20}}, {{19, 9}, {-1, 13}}},  WEAPON_AIMED,   0,  {-7, 22}},
    [CARRY_SHIELD]   = {4,  {{{-33, 33}, {-30, 50}}, {{24, 16}, {10, 18}}}, WEAPON_CARRIED, 125, {}},
    [CARRY_OVERHEAD] = {0,  {{{-25, 46}, {-20, 66}}, {{25, 46}, {20, 66}}}, WEAPON_DROPPED, 0,  {}}};

static const struct gesture flinching  = {13,  {{{-35, 16}, {-40, 24}}, {{17, 14}, {0, 17}}},  WEAPON_CARRIED, 105, {}};
static const struct gesture staggering = {-16, {{{-22, 38}, {-30, 53}}, {{37, 26}, {47, 40}}}, WEAPON_DROPPED, 0,   {}};
static const struct gesture slumping   = {-24, {{{-12, 15}, {4, 14}},   {{31, 4}, {33, -14}}}, WEAPON_DROPPED, 0,   {}};
static const struct gesture falling    = {-58, {{{8, 32}, {12, 46}},    {{36, 0}, {50, -6}}},  WEAPON_DROPPED, 0,   {}};

// The following art is shared by all kinds; see `palette_swaps` in `struct costume`.
static const struct vector_shape corpse[] = {
    ELLIPSE('u', DARK, 14, 0, 32, 5),
    POLY('9', DARK | DETAIL, {-6, 13}, {-19, 25}, {-25, 23}, {-32, 8}, {-25, 8}, {-20, 15}, {-12, 8}),
    POLY('9', FLAT, {-4, 12}, {-4, 1}, {-36, 1}, {-36, 8}), POLY('n', FLAT, {-28, 9}, {-28, 1}, {-45, 1}, {-47, 18}, {-41, 18}, {-39, 8}),
    POLY('8', FLAT, {-11, 1}, {-9, 13}, {4, 13}, {14, 18}, {22, 15}, {24, 8}, {22, 1}), BOX('l', DETAIL, -4, 1, 0, 13),
    POLY('8', DARK | DETAIL, {21, 12}, {20, 5}, {8, 0}, {0, 0}, {0, 5}, {7, 6}), ELLIPSE('6', DETAIL, -2, 2, 4, 3),
    ELLIPSE('6', FLAT, 31, 9, 8, 8), POLY('6', DETAIL, {27, 15}, {30, 21}, {33, 15}),
    POLY('7', FLAT, {35, 20}, {42, 16}, {45, 8}, {41, 1}, {27, 1}, {35, 6}), GLYPH(0, FLAT, 'x', 32, 12),
    END};
static const char *const corpse_bitmaps[] = {
    "         " "l99l88867\n",

    "             " "l.....88.....\n"
    "            _" "l999l8888677U\n",
    nullptr};

static const struct vector_shape muzzle_flash[] = {
    POLY('o', FLAT, {-18, 3}, {-5, 4}, {-2, 13}, {4, 5}, {17, 7}, {7, -2}, {11, -13}, {0, -6}, {-10, -12}, {-7, -3}),
    ELLIPSE('f', FLAT, 0, 0, 6, 6), ELLIPSE('4', DETAIL, 0, 0, 3, 3),
    END};
// clang-format on

int get_walk_frame(const struct entity *actor)
{
    const int cycle_ticks = has_role(actor->kind, ROLE_PLAYER)
                                ? TICK_RATE / 2
                                : enemy_table[actor->kind].walk_cycle_ticks;
    return actor->walk_ticks > 0
               ? (actor->walk_ticks - 1) * WALK_FRAME_COUNT / cycle_ticks % WALK_FRAME_COUNT
               : 0;
}

static struct pose get_pose(const struct entity *actor, enum view_angle view_angle)
{
    const enum carry_style carry_style = costumes[actor->kind].carry_style;
    const struct stance *walk = view_angle == VIEW_SIDE ? side_walk : front_walk;
    const struct stance *stance = actor->walk_ticks > 0 ? &walk[get_walk_frame(actor)] : &standing;
    const bool is_firing = actor->state == STATE_FIRE && carry_style == CARRY_GUN;
    switch (actor->state) {
    case STATE_AIM:
    case STATE_FIRE:
    case STATE_LUNGE:
        if (view_angle == VIEW_FRONT)
            return (struct pose){actor->walk_ticks > 0 ? stance : &braced, &attacking[carry_style],
                                 .is_firing = is_firing};
        break;
    case STATE_RECOVER:
    case STATE_PAIN:
        return (struct pose){.stance = &reeling, .gesture = &flinching};
    case STATE_STAGGER:
        return (struct pose){.stance = &reeling, .gesture = &staggering};
    case STATE_KNEEL:
        return (struct pose){.stance = &kneeling, .gesture = &slumping};
    case STATE_FALL:
        return (struct pose){&toppling, &falling, .view_angle = VIEW_SIDE};
    default:
        break;
    }
    return (struct pose){stance, &carrying[carry_style][view_angle], view_angle,
                         .is_firing = is_firing};
}

// The state of the assembly of one sprite.
struct figure {
    struct sprite sprite;
    int layer_count;
    const struct costume *costume;
    struct pose pose;
    struct sprite_layer torso; // the transform of the torso; has no shapes
};

static struct vertex add_vertices(struct vertex a, struct vertex b)
{
    return (struct vertex){(int16_t)(a.x + b.x), (int16_t)(a.y + b.y)};
}

static struct sprite_layer make_rotated_layer(struct vertex origin, int angle)
{
    const struct vec x_axis = get_heading_vector(angle);
    return (struct sprite_layer){
        .x = origin.x, .y = origin.y, .x_axis = x_axis, .y_axis = {-x_axis.y, x_axis.x}};
}

// Returns the position of the point (`x`, `y`) of the torso.
static struct vertex get_torso_point(const struct figure *figure, double x, double y)
{
    const struct sprite_layer *torso = &figure->torso;
    return (struct vertex){(int16_t)(torso->x + x * torso->x_axis.x + y * torso->y_axis.x),
                           (int16_t)(torso->y + x * torso->x_axis.y + y * torso->y_axis.y)};
}

// Appends `layer` with `shapes`, unless `shapes` is nullptr.
static void add_layer(struct figure *figure, const struct vector_shape *shapes,
                      struct sprite_layer layer)
{
    if (!shapes)
        return;
    layer.shapes = shapes;
    figure->sprite.layers[figure->layer_count++] = layer;
}

// Appends `shapes`, stretched between the joints `from` and `to` of the limb with index `side`.
static void add_segment(struct figure *figure, const struct vector_shape *shapes,
                        struct vertex from, struct vertex to, int side)
{
    const struct vec bone = {to.x - from.x, to.y - from.y};
    const bool is_profile = figure->pose.view_angle == VIEW_SIDE;
    add_layer(figure, shapes,
              (struct sprite_layer){
                  .x = from.x,
                  .y = from.y,
                  .is_mirrored = side == 0 && !is_profile,
                  .light_offset = side == 1 ? FAR_LIMB_LIGHT_OFFSET : 0,
                  .x_axis = vec_scale((struct vec){-bone.y, bone.x}, 1 / vec_get_length(bone)),
                  .y_axis = vec_scale(bone, 1.0 / LIMB_LENGTH)});
}

// Returns the factor for the x offset of the shoulder and the hip with index `side`.
static double get_side_factor(const struct figure *figure, int side)
{
    return (side == 0 ? -1 : 1) * (figure->pose.view_angle == VIEW_SIDE ? 0.3 : 1);
}

static void add_leg(struct figure *figure, int side)
{
    const struct limb *leg = &figure->pose.stance->legs[side];
    const struct vertex hip =
        get_torso_point(figure, HIP_OFFSET.x * get_side_factor(figure, side), HIP_OFFSET.y);
    add_segment(figure, figure->costume->thigh, hip, leg->middle, side);
    add_segment(figure, figure->costume->shin, leg->middle, leg->end, side);
}

static void add_arm(struct figure *figure, int side)
{
    const struct limb *arm = &figure->pose.gesture->arms[side];
    const struct vertex shoulder = get_torso_point(
        figure, SHOULDER_OFFSET.x * get_side_factor(figure, side), SHOULDER_OFFSET.y);
    const struct vertex elbow = add_vertices(figure->pose.stance->pelvis, arm->middle);
    add_segment(figure, figure->costume->upper_arm, shoulder, elbow, side);
    add_segment(figure, figure->costume->forearm, elbow,
                add_vertices(figure->pose.stance->pelvis, arm->end), side);
}

static void add_head(struct figure *figure)
{
    const int lean = figure->pose.gesture->lean;
    struct sprite_layer layer = make_rotated_layer(get_torso_point(figure, 0, EYE_OFFSET),
                                                   abs(lean) >= MIN_HEAD_ROTATION ? lean : 0);
    layer.is_snapped = true;
    add_layer(figure, figure->costume->heads[figure->pose.view_angle], layer);
}

static void add_weapon(struct figure *figure)
{
    const struct gesture *gesture = figure->pose.gesture;
    const struct vertex pelvis = figure->pose.stance->pelvis;
    const struct vertex muzzle = add_vertices(pelvis, gesture->muzzle);
    const struct sprite_layer muzzle_layer = {.x = muzzle.x, .y = muzzle.y, .is_snapped = true};
    if (gesture->weapon_pose == WEAPON_AIMED)
        add_layer(figure, figure->costume->aimed_weapon, muzzle_layer);
    else if (gesture->weapon_pose == WEAPON_CARRIED)
        add_layer(
            figure, figure->costume->weapon,
            make_rotated_layer(add_vertices(pelvis, gesture->arms[0].end), gesture->weapon_angle));
    if (figure->pose.is_firing)
        add_layer(figure, muzzle_flash, muzzle_layer);
}

static void add_front_layers(struct figure *figure)
{
    add_layer(figure, figure->costume->cape, figure->torso);
    add_leg(figure, 1);
    add_leg(figure, 0);
    add_layer(figure, figure->costume->torso, figure->torso);
    add_layer(figure, figure->costume->emblem, figure->torso);
    add_arm(figure, 1);
    add_arm(figure, 0);
    add_head(figure);
    add_weapon(figure);
}

static void add_side_layers(struct figure *figure)
{
    // The cape is sheared, so that it trails behind the torso.
    struct sprite_layer cape = figure->torso;
    cape.x -= 12;
    cape.x_axis = vec_scale(cape.x_axis, -PROFILE_WIDTH);
    cape.y_axis.x += 0.25;
    add_layer(figure, figure->costume->cape, cape);
    add_arm(figure, 1);
    add_leg(figure, 1);
    add_leg(figure, 0);
    add_layer(figure, figure->costume->torso, figure->torso);
    add_head(figure);
    add_weapon(figure);
    add_arm(figure, 0);
}

static void add_back_layers(struct figure *figure)
{
    add_weapon(figure);
    add_arm(figure, 1);
    add_arm(figure, 0);
    add_leg(figure, 1);
    add_leg(figure, 0);
    add_layer(figure, figure->costume->torso, figure->torso);
    add_layer(figure, figure->costume->cape, figure->torso);
    add_head(figure);
}

// Returns the bitmaps of `pose`, or nullptr if it has none.
static const char *const *select_bitmaps(const struct figure_bitmaps *bitmaps, struct pose pose)
{
    if (pose.stance == &kneeling || pose.stance == &toppling)
        return nullptr;
    return pose.is_firing && bitmaps->firing ? bitmaps->firing : bitmaps->views[pose.view_angle];
}

struct sprite get_humanoid_sprite(const struct entity *actor, enum view_angle view_angle)
{
    static void (*const add_layers[])(struct figure *figure) = {[VIEW_FRONT] = add_front_layers,
                                                                [VIEW_SIDE] = add_side_layers,
                                                                [VIEW_BACK] = add_back_layers};
    const struct costume *costume = &costumes[actor->kind];
    struct sprite sprite = {.palette_swaps = costume->palette_swaps,
                            .player_palette_index =
                                (uint8_t)(has_role(actor->kind, ROLE_PLAYER)
                                              ? PALETTE_FIRST_PLAYER + actor->player_slot
                                              : PALETTE_NONE)};
    if (actor->state == STATE_DEAD) {
        sprite.layers[0].shapes = corpse;
        sprite.bitmaps = corpse_bitmaps;
        return sprite;
    }
    const struct pose pose = get_pose(actor, view_angle);
    sprite.bitmaps = select_bitmaps(&figure_bitmaps[actor->kind], pose);
    sprite.glyph_palette_index = costume->eye_palette_index;
    sprite.has_contour = true;
    struct figure figure = {.sprite = sprite,
                            .costume = costume,
                            .pose = pose,
                            .torso = make_rotated_layer(pose.stance->pelvis, pose.gesture->lean)};
    if (pose.view_angle == VIEW_SIDE)
        figure.torso.x_axis = vec_scale(figure.torso.x_axis, PROFILE_WIDTH);
    add_layers[pose.view_angle](&figure);
    return figure.sprite;
}
