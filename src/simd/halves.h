// The primitives of scalar.h as two registers of four lanes.
//
// A back end first defines the half-width types `hf` and `hi`, their primitives, and
// `hf_transpose`, and then includes this.
#ifndef SCREE_SIMD_HALVES_H
#define SCREE_SIMD_HALVES_H

#include "simd/dispatch.h"

enum { HALF_LANES = LANES / 2 };

typedef struct vf {
    hf low, high;
} vf;
typedef struct vi {
    hi low, high;
} vi;

#define DOUBLE_UNARY(result, name, half, argument)                                                 \
    static FORCE_INLINE result name(argument a) { return (result){half(a.low), half(a.high)}; }
#define DOUBLE_BINARY(result, name, half, argument)                                                \
    static FORCE_INLINE result name(argument a, argument b) {                                      \
        return (result){half(a.low, b.low), half(a.high, b.high)};                                 \
    }

DOUBLE_BINARY(vf, vf_add, hf_add, vf)
DOUBLE_BINARY(vf, vf_sub, hf_sub, vf)
DOUBLE_BINARY(vf, vf_mul, hf_mul, vf)
DOUBLE_BINARY(vf, vf_div, hf_div, vf)
DOUBLE_UNARY(vf, vf_sqrt, hf_sqrt, vf)
DOUBLE_BINARY(vf, vf_min, hf_min, vf)
DOUBLE_BINARY(vf, vf_max, hf_max, vf)
DOUBLE_BINARY(vi, vf_less, hf_less, vf)
DOUBLE_BINARY(vi, vf_at_most, hf_at_most, vf)
DOUBLE_UNARY(vi, vf_bits, hf_bits, vf)
DOUBLE_UNARY(vf, vf_from_bits, hf_from_bits, vi)
DOUBLE_UNARY(vi, vf_floor_to_int, hf_floor_to_int, vf)

DOUBLE_BINARY(vi, vi_add, hi_add, vi)
DOUBLE_BINARY(vi, vi_sub, hi_sub, vi)
DOUBLE_BINARY(vi, vi_mul, hi_mul, vi)
DOUBLE_BINARY(vi, vi_and, hi_and, vi)
DOUBLE_BINARY(vi, vi_or, hi_or, vi)
DOUBLE_BINARY(vi, vi_and_not, hi_and_not, vi)
DOUBLE_BINARY(vi, vi_equal, hi_equal, vi)

#undef DOUBLE_UNARY
#undef DOUBLE_BINARY

static FORCE_INLINE vf vf_splat(float value) { return (vf){hf_splat(value), hf_splat(value)}; }
static FORCE_INLINE vi vi_splat(uint32_t value) { return (vi){hi_splat(value), hi_splat(value)}; }

static FORCE_INLINE vf vf_load(const float *from) {
    return (vf){hf_load(from), hf_load(from + HALF_LANES)};
}

static FORCE_INLINE vi vi_load(const uint32_t *from) {
    return (vi){hi_load(from), hi_load(from + HALF_LANES)};
}

static FORCE_INLINE void vf_store(float *to, vf a) {
    hf_store(to, a.low);
    hf_store(to + HALF_LANES, a.high);
}

static FORCE_INLINE void vi_store(uint32_t *to, vi a) {
    hi_store(to, a.low);
    hi_store(to + HALF_LANES, a.high);
}

static FORCE_INLINE vf vf_select(vi mask, vf yes, vf no) {
    return (vf){hf_select(mask.low, yes.low, no.low), hf_select(mask.high, yes.high, no.high)};
}

static FORCE_INLINE uint32_t vi_lane_bits(vi mask) {
    return hi_lane_bits(mask.low) | hi_lane_bits(mask.high) << HALF_LANES;
}

static FORCE_INLINE void hf_load_records(const void *const records[HALF_LANES], hf columns[4]) {
    hf_transpose(hf_load(records[0]), hf_load(records[1]), hf_load(records[2]), hf_load(records[3]),
                 columns);
}

static FORCE_INLINE void hf_store_records(void *const records[HALF_LANES], hf x, hf y, hf z, hf w) {
    hf rows[4];
    hf_transpose(x, y, z, w, rows);
    hf_store(records[0], rows[0]);
    hf_store(records[1], rows[1]);
    hf_store(records[2], rows[2]);
    hf_store(records[3], rows[3]);
}

static FORCE_INLINE void vf_load_records(const void *const records[LANES], vf columns[4]) {
    hf low[4], high[4];
    hf_load_records(records, low);
    hf_load_records(records + HALF_LANES, high);
    columns[0] = (vf){low[0], high[0]};
    columns[1] = (vf){low[1], high[1]};
    columns[2] = (vf){low[2], high[2]};
    columns[3] = (vf){low[3], high[3]};
}

static FORCE_INLINE void vf_store_records(void *const records[LANES], const vf columns[4]) {
    hf_store_records(records, columns[0].low, columns[1].low, columns[2].low, columns[3].low);
    hf_store_records(records + HALF_LANES, columns[0].high, columns[1].high, columns[2].high,
                     columns[3].high);
}

#endif
