// Random 64-bit IDs that are unique across processes.
#pragma once

#include <stdint.h>

// Returns an ID from the system's entropy source. It is never 0.
uint64_t generate_unique_id(void);
