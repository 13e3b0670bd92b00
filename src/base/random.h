// Pseudorandom numbers and hashes. They use only integer arithmetic, so every platform gives the
// same results.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Advances `*state` by one SplitMix64 step. Every value, including 0, is a valid state.
static inline uint64_t get_random_bits(uint64_t *state)
{
    uint64_t bits = *state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

// Returns an integer from `min_value` to `max_value`, inclusive.
static inline int get_random_int(uint64_t *state, int min_value, int max_value)
{
    return min_value + (int)(get_random_bits(state) % (uint64_t)(max_value - min_value + 1));
}

// Returns true with a probability of `percent` in 100.
static inline bool sample_probability(uint64_t *state, int percent)
{
    return get_random_int(state, 0, 99) < percent;
}

static inline uint64_t hash_mix(uint64_t hash, uint64_t bits)
{
    hash ^= bits;
    return get_random_bits(&hash);
}

// Returns a nonzero ID derived from `text`. Stored files contain these IDs, so the algorithm must
// not change.
static inline uint64_t hash_string_to_id(const char *text)
{
    uint64_t hash = 0;
    do
        hash = hash_mix(hash, (uint8_t)*text);
    while (*text++);
    return hash | 1;
}

// Returns the 32-bit FNV-1a hash. Stored files contain these hashes, so the algorithm must not
// change.
static inline uint32_t hash_bytes(const char *bytes, size_t size)
{
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ (uint8_t)bytes[i]) * 16777619U;
    return hash;
}
