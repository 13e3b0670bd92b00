// The sprite function, scale and held item of each kind of player and enemy.
#include "render/art/art.h"

// clang-format off
const struct actor_art actor_art[KIND_COUNT] = {
    [KIND_PLAYER]        = {get_humanoid_sprite, .scale = 1},
    [KIND_GUARD]         = {get_humanoid_sprite, .scale = 1},
    [KIND_HOUND]         = {get_hound_sprite,    .scale = 0.85, .is_quadruped = true},
    [KIND_KNIGHT]        = {get_humanoid_sprite, .scale = 1.02},
    [KIND_CROSSBOWMAN]   = {get_humanoid_sprite, .scale = 0.98},
    [KIND_SHIELD_BEARER] = {get_humanoid_sprite, .scale = 1.02, .held_item = &shield_art,
                            .lowered_item_height = 0.01, .raised_item_height = 0.1},
    [KIND_SAPPER]        = {get_humanoid_sprite, .scale = 0.86, .held_item = &bomb_art,
                            .lowered_item_height = 1.0, .raised_item_height = 1.06,
                            .is_item_overhead = true},
    [KIND_CASTELLAN]     = {get_humanoid_sprite, .scale = 1.6, .extra_min_scale = 4.5},
};

// All other states are HELD_ITEM_HIDDEN.
const enum held_item_pose held_item_poses[STATE_COUNT] = {
    [STATE_STAND]  = HELD_ITEM_LOWERED,
    [STATE_PATROL] = HELD_ITEM_LOWERED,
    [STATE_ALERT]  = HELD_ITEM_LOWERED,
    [STATE_CHASE]  = HELD_ITEM_LOWERED,
    [STATE_AIM]    = HELD_ITEM_RAISED,
    [STATE_FIRE]   = HELD_ITEM_RAISED,
    [STATE_LUNGE]  = HELD_ITEM_RAISED,
};
// clang-format on
