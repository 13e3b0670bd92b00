// The record types and field tables that the snapshot writer and reader share.
#pragma once

#include "base/serializer.h"
#include "campaign/campaign.h"

// A "tile" line: a tile that differs from the level's initial tile.
struct tile_change {
    struct tile_position position;
    enum tile_shape shape;
    enum material material;
};

// A "seen" line: a run of explored tiles in row-major order.
struct explored_span {
    int first_index, tile_count;
};

// A "step" line: one sample of an entity's position history.
struct history_sample {
    int entity_index, sample_index;
    struct vec3 position;
};

// The records of the "thing" and "slider" lines. Format versions 1 to 3 stored a slot index in
// place of a player ID. The reader converts `legacy_slot`; the writer leaves it 0, which omits the
// field.
struct entity_record {
    struct entity entity;
    int legacy_slot;
};

struct pushwall_record {
    struct pushwall pushwall;
    int legacy_slot;
};

constexpr int MAX_STORED_INT = 2000000000;
constexpr int MAX_TIMER_TICKS = 1 << 16;
constexpr int MAX_SAVED_ENTITIES = 4 * MAX_ENTITIES;

extern const struct field campaign_fields[];
extern const struct field world_fields[];
extern const struct field player_fields[];
extern const struct field former_player_fields[];
extern const struct field pushwall_fields[];
extern const struct field entity_fields[];
extern const struct field door_fields[];
extern const struct field tile_change_fields[];
extern const struct field explored_span_fields[];
extern const struct field lift_fields[];
extern const struct field history_sample_fields[];
