// The shapes of each kind of humanoid, which humanoids.c attaches to the joints of a pose.
#pragma once

#include "render/art/art.h"

// The length of a limb segment, in art units. A pose stretches the segment between two joints.
constexpr int LIMB_LENGTH = 20;

enum carry_style { CARRY_GUN, CARRY_SHIELD, CARRY_OVERHEAD };

// A limb segment extends from its origin to (0, LIMB_LENGTH), with x toward the outside of the
// body. The origin of the torso, the emblem and the cape is between the hips, that of a head is
// between the eyes, and that of a weapon is in the hand.
struct costume {
    const struct vector_shape *heads[VIEW_BACK + 1];
    const struct vector_shape *torso;
    const struct vector_shape *emblem; // on the front of the torso
    const struct vector_shape *cape;   // on the back of the torso; may be nullptr
    const struct vector_shape *upper_arm, *forearm, *thigh, *shin;
    const struct vector_shape *weapon;       // points along the x axis; may be nullptr
    const struct vector_shape *aimed_weapon; // points at the camera; nullptr without a gun
    enum carry_style carry_style;
    uint8_t eye_palette_index; // of the glyphs in its bitmaps; PALETTE_NONE for dark glyphs
    // The colours of the art that all kinds share: '6' is the face, '7' the headgear, '8' the torso
    // and '9' the legs.
    const char *palette_swaps;
};

// Kinds other than humanoids have zeroed rows.
extern const struct costume costumes[KIND_COUNT];

struct figure_bitmaps {
    const char *const *views[VIEW_BACK + 1]; // nullptr for a view that has only vector shapes
    const char *const *firing;               // may be nullptr
};

extern const struct figure_bitmaps figure_bitmaps[KIND_COUNT];
