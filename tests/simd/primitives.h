// Runs every primitive of one back end on the same inputs.
#ifndef SCREE_TESTS_PRIMITIVES_H
#define SCREE_TESTS_PRIMITIVES_H

#include <stdbool.h>

#include "simd/dispatch.h"

enum { MAX_ANSWERS = 64 };

typedef struct inputs {
    float a[LANES], b[LANES];
    float bounded[LANES]; // within ±2^30
    uint32_t i[LANES], j[LANES], mask[LANES];
    uint32_t order[LANES]; // a permutation of the lanes
} inputs;

typedef struct answer {
    const char *primitive;
    bool is_arithmetic; // so the bits of a NaN that it makes are the processor's choice
    uint32_t lanes[LANES];
} answer;

typedef struct answers {
    answer list[MAX_ANSWERS];
    uint32_t count;
} answers;

struct primitives {
    void (*run)(const inputs *in, answers *out);
};
KERNELS_DECLARE(primitives);

#endif
