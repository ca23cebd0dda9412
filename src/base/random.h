// Counter-based random numbers: a draw depends only on its key, never on an order of calls.
#ifndef SCREE_BASE_RANDOM_H
#define SCREE_BASE_RANDOM_H

#include <stdint.h>

// SplitMix64's finaliser.
static inline uint64_t random_mix(uint64_t key) {
    key += 0x9E3779B97F4A7C15U;
    key = (key ^ (key >> 30)) * 0xBF58476D1CE4E5B9U;
    key = (key ^ (key >> 27)) * 0x94D049BB133111EBU;
    return key ^ (key >> 31);
}

static inline uint64_t random_draw(uint64_t seed, uint64_t stream, uint64_t counter) {
    return random_mix(random_mix(random_mix(seed) ^ stream) ^ counter);
}

// From 0 up to, but not including, 1.
static inline float random_unit(uint64_t bits) { return (float)(uint32_t)(bits >> 40) * 0x1p-24f; }

#endif
