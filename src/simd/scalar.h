// The primitives in plain C: the reference that every other back end matches bit for bit.
#ifndef SCREE_SIMD_SCALAR_H
#define SCREE_SIMD_SCALAR_H

#include "base/vec.h"
#include "simd/dispatch.h"

typedef struct vf {
    float lane[LANES];
} vf;
typedef struct vi {
    uint32_t lane[LANES];
} vi;

#define EACH_LANE(type, expression)                                                                \
    type result;                                                                                   \
    for (int i = 0; i < LANES; i++) result.lane[i] = (expression);                                 \
    return result

// Loads and stores need no alignment.
static inline vf vf_splat(float value) { EACH_LANE(vf, value); }
static inline vf vf_load(const float *from) { EACH_LANE(vf, from[i]); }
static inline void vf_store(float *to, vf a) { memcpy(to, &a, sizeof a); }
static inline vf vf_add(vf a, vf b) { EACH_LANE(vf, a.lane[i] + b.lane[i]); }
static inline vf vf_sub(vf a, vf b) { EACH_LANE(vf, a.lane[i] - b.lane[i]); }
static inline vf vf_mul(vf a, vf b) { EACH_LANE(vf, a.lane[i] * b.lane[i]); }
static inline vf vf_div(vf a, vf b) { EACH_LANE(vf, a.lane[i] / b.lane[i]); }
static inline vf vf_sqrt(vf a) { EACH_LANE(vf, sqrtf(a.lane[i])); }

// With equal or unordered arguments, both give `b`.
static inline vf vf_min(vf a, vf b) { EACH_LANE(vf, min_f(a.lane[i], b.lane[i])); }
static inline vf vf_max(vf a, vf b) { EACH_LANE(vf, max_f(a.lane[i], b.lane[i])); }

static inline vi vf_less(vf a, vf b) { EACH_LANE(vi, a.lane[i] < b.lane[i] ? ~0U : 0); }
static inline vi vf_at_most(vf a, vf b) { EACH_LANE(vi, a.lane[i] <= b.lane[i] ? ~0U : 0); }
static inline vf vf_select(vi mask, vf yes, vf no) {
    EACH_LANE(vf, mask.lane[i] ? yes.lane[i] : no.lane[i]);
}
static inline vi vf_bits(vf a) { EACH_LANE(vi, float_bits(a.lane[i])); }
static inline vf vf_from_bits(vi a) { EACH_LANE(vf, bits_float(a.lane[i])); }

// Rounds down to a signed integer. Lanes must lie within ±2^30.
static inline vi vf_floor_to_int(vf a) { EACH_LANE(vi, (uint32_t)(int32_t)floorf(a.lane[i])); }

static inline vi vi_splat(uint32_t value) { EACH_LANE(vi, value); }
static inline vi vi_load(const uint32_t *from) { EACH_LANE(vi, from[i]); }
static inline void vi_store(uint32_t *to, vi a) { memcpy(to, &a, sizeof a); }
static inline vi vi_add(vi a, vi b) { EACH_LANE(vi, a.lane[i] + b.lane[i]); }
static inline vi vi_sub(vi a, vi b) { EACH_LANE(vi, a.lane[i] - b.lane[i]); }
static inline vi vi_mul(vi a, vi b) { EACH_LANE(vi, a.lane[i] * b.lane[i]); }
static inline vi vi_and(vi a, vi b) { EACH_LANE(vi, a.lane[i] & b.lane[i]); }
static inline vi vi_or(vi a, vi b) { EACH_LANE(vi, a.lane[i] | b.lane[i]); }
static inline vi vi_and_not(vi a, vi without) { EACH_LANE(vi, a.lane[i] & ~without.lane[i]); }
static inline vi vi_equal(vi a, vi b) { EACH_LANE(vi, a.lane[i] == b.lane[i] ? ~0U : 0); }

// Bit i is lane i of the mask.
static inline uint32_t vi_lane_bits(vi mask) {
    uint32_t bits = 0;
    for (int i = 0; i < LANES; i++) bits |= (mask.lane[i] >> 31) << i;
    return bits;
}

// Lane i of `columns` is the four floats at `records[i]`.
static inline void vf_load_records(const void *const records[LANES], vf columns[4]) {
    for (int i = 0; i < LANES; i++) {
        float record[4];
        memcpy(record, records[i], sizeof record);
        for (int k = 0; k < 4; k++) columns[k].lane[i] = record[k];
    }
}

// Lanes that share an address must hold the same values, or ones that nobody reads.
static inline void vf_store_records(void *const records[LANES], const vf columns[4]) {
    for (int i = 0; i < LANES; i++) {
        float record[4];
        for (int k = 0; k < 4; k++) record[k] = columns[k].lane[i];
        memcpy(records[i], record, sizeof record);
    }
}

#undef EACH_LANE

#endif
