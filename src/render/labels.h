// Text in the scene. Labels are queued by the other passes and drawn last, whole or not at all.
#pragma once

#include "render/renderer.h"

// In order of priority: of two overlapping labels, the one with the lower kind is drawn.
enum label_kind { LABEL_TARGET, LABEL_THREAT, LABEL_PLAYER_NAME, LABEL_WALL, LABEL_PICKUP };

struct label {
    enum label_kind kind;
    int centre_column, row;
    struct text_style text_style;
    char text[MAX_PLAYER_NAME_LENGTH + 8]; // holds an entity name, or a player name in brackets
    double depth;
    bool is_translucent; // keeps the scene as a darkened background; `text` must be ASCII
};

// A sprite that hides the labels behind it.
struct label_occluder {
    struct rectangle bounds;
    double depth;
    bool is_living_actor;
};

// Both functions append to a queue of `renderer`.
void queue_label(struct renderer *renderer, struct label label);
void queue_label_occluder(struct renderer *renderer, struct label_occluder occluder);

// Draws the queued labels that overlap neither each other nor an occluder, and empties the queues.
// A label that crosses the edge of the canvas is moved inside it.
void draw_labels(struct renderer *renderer);

// Returns the target of the viewer's weapon, or else the pickup under the crosshair, or nullptr.
// Defined in target_label.c.
const struct entity *find_labelled_entity(const struct renderer *renderer);
