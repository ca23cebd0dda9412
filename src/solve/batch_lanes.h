// Loads and stores of a batch, for kernels.
#ifndef SCREE_SOLVE_BATCH_LANES_H
#define SCREE_SOLVE_BATCH_LANES_H

#include "simd/simd.h"
#include "solve/solver_data.h"

static FORCE_INLINE vf3 rows_load(const float *rows) {
    return vf3_load(rows, rows + LANES, rows + (size_t)2 * LANES);
}
static FORCE_INLINE void rows_store(float *rows, vf3 a) {
    vf3_store(rows, rows + LANES, rows + (size_t)2 * LANES, a);
}

static FORCE_INLINE vf4 linear_of(const body_motion *motion, const uint32_t *bodies) {
    return vf4_gather(&motion->linear, sizeof *motion, bodies);
}
static FORCE_INLINE vf4 angular_of(const body_motion *motion, const uint32_t *bodies) {
    return vf4_gather(&motion->angular, sizeof *motion, bodies);
}

static FORCE_INLINE vi is_nonzero(vf a) { return vf_positive(vf_abs(a)); }

#endif
