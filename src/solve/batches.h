// Cuts the contacts into groups that tasks can solve side by side, and those into batches of eight
// that share no body. Both follow from the contacts alone, never from the number of threads or
// lanes.
#ifndef SCREE_SOLVE_BATCHES_H
#define SCREE_SOLVE_BATCHES_H

#include "solve/solver_data.h"

// Groups of one pass share no body.
enum { PASS_BETWEEN, PASS_FAR, PASS_WITHIN, PASS_COUNT };

// Set, beside its colours, for a body that has a contact in that pass.
#define COLOUR_TOUCHED 0x80000000U

typedef struct slab_ring {
    vec3 slabs_per_unit; // along one axis only
    uint32_t mask;
} slab_ring;

slab_ring slab_ring_of(const solve *job);

static inline uint8_t slab_of(const slab_ring *ring, vec4 ball) {
    float place = clamp_f(v3_dot(v4_xyz(ball), ring->slabs_per_unit), -1e6f, 1e6f) + 0x1p20f;
    return (uint8_t)((uint32_t)(int32_t)place & ring->mask);
}

static inline bool body_is_touched(const solve *job, uint32_t body) {
    const uint32_t *colours = job->batches->colours.data + body;
    size_t count = job->bodies->count;
    return (colours[PASS_BETWEEN * count] | colours[PASS_FAR * count] |
            colours[PASS_WITHIN * count]) != 0;
}

// Before the bodies are loaded, since they need their slabs.
void batches_choose_regions(const solve *job);

// Fills the buckets and `plans`, and makes room for `rows`.
bool batches_plan(const solve *job, const crew *workers);

void batches_free(batches *b, memory *mem);

#endif
