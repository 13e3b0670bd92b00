// Lossless serialization of a campaign as text. Its maps rarely change, so they are serialized
// separately from its state.
#pragma once

#include "base/serializer.h"
#include "campaign/campaign.h"

extern const struct field member_fields[];

void snapshot_write_maps(FILE *stream, const struct campaign *campaign);
void snapshot_write(FILE *stream, const struct campaign *campaign);

// These return the output of the two functions above as a string that the caller frees.
[[nodiscard]] char *snapshot_serialize_maps(const struct campaign *campaign);
[[nodiscard]] char *snapshot_serialize(const struct campaign *campaign);

// Returns a new campaign from `maps_text` and the state in `text`, or nullptr if either is invalid.
// The caller releases it with campaign_free().
[[nodiscard]] struct campaign *snapshot_read(struct span maps_text, struct span text);

// Reads the state in `text` into `campaign`, which must be zeroed except for its `pack`. Returns
// false if `text` is invalid.
[[nodiscard]] bool snapshot_read_into(struct campaign *campaign, struct span text);

// Returns a hash of all mutable state except tiles. It is fast enough to call once per second.
uint64_t snapshot_compute_checksum(const struct campaign *campaign);
