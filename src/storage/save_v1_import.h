// Imports saves in the format of release 1.0.
#pragma once

#include "campaign/campaign.h"

// Returns a campaign for the caller to free, or nullptr if `text` is invalid.
[[nodiscard]] struct campaign *import_v1_save(struct span text);
