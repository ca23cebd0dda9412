// Seeded random numbers for property tests: `rng r = rng_seeded(1);`.
//
// C leaves open the order in which arguments and initialisers are evaluated. Where the values must
// be the same with every compiler, draw once per statement.
#ifndef SCREE_TESTS_RNG_H
#define SCREE_TESTS_RNG_H

#include "base/random.h"
#include "base/vec.h"

typedef struct rng {
    uint64_t seed, draws;
} rng;

static inline rng rng_seeded(uint64_t seed) { return (rng){seed, 0}; }
static inline uint64_t rng_bits(rng *r) { return random_draw(r->seed, 0, r->draws++); }
static inline uint32_t rng_below(rng *r, uint32_t end) { return (uint32_t)(rng_bits(r) % end); }

static inline float rng_float(rng *r, float low, float high) {
    return low + (high - low) * random_unit(rng_bits(r));
}

// Each coordinate from `low` to `high`.
static inline vec3 rng_vec3(rng *r, float low, float high) {
    float x = rng_float(r, low, high);
    float y = rng_float(r, low, high);
    return v3(x, y, rng_float(r, low, high));
}

static inline vec3 rng_direction(rng *r) {
    for (;;) {
        vec3 point = rng_vec3(r, -1, 1);
        float length = v3_length(point);
        if (length > 0.1f && length <= 1) return v3_scale(point, 1 / length);
    }
}

static inline quat rng_rotation(rng *r) {
    vec3 axis = rng_direction(r);
    return quat_normalize((quat){axis.x, axis.y, axis.z, rng_float(r, -2, 2)});
}

#endif
