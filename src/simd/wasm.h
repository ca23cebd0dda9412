// The primitives of scalar.h on WebAssembly's 128-bit vectors.
#ifndef SCREE_SIMD_WASM_H
#define SCREE_SIMD_WASM_H

#include <wasm_simd128.h>

#include "base/platform.h"

typedef v128_t hf;
typedef v128_t hi;

static inline hf hf_splat(float value) { return wasm_f32x4_splat(value); }
static inline hf hf_load(const float *from) { return wasm_v128_load(from); }
static inline void hf_store(float *to, hf a) { wasm_v128_store(to, a); }
static inline hf hf_add(hf a, hf b) { return wasm_f32x4_add(a, b); }
static inline hf hf_sub(hf a, hf b) { return wasm_f32x4_sub(a, b); }
static inline hf hf_mul(hf a, hf b) { return wasm_f32x4_mul(a, b); }
static inline hf hf_div(hf a, hf b) { return wasm_f32x4_div(a, b); }
static inline hf hf_sqrt(hf a) { return wasm_f32x4_sqrt(a); }
static inline hi hf_bits(hf a) { return a; }
static inline hf hf_from_bits(hi a) { return a; }
static inline hi hf_less(hf a, hf b) { return wasm_f32x4_lt(a, b); }
static inline hi hf_at_most(hf a, hf b) { return wasm_f32x4_le(a, b); }
static inline hf hf_select(hi mask, hf yes, hf no) { return wasm_v128_bitselect(yes, no, mask); }
static inline hi hf_floor_to_int(hf a) { return wasm_i32x4_trunc_sat_f32x4(wasm_f32x4_floor(a)); }

// These instructions give their first argument on a tie, so the arguments change places.
static inline hf hf_min(hf a, hf b) { return wasm_f32x4_pmin(b, a); }
static inline hf hf_max(hf a, hf b) { return wasm_f32x4_pmax(b, a); }

static inline hi hi_splat(uint32_t value) { return wasm_i32x4_splat((int32_t)value); }
static inline hi hi_load(const uint32_t *from) { return wasm_v128_load(from); }
static inline void hi_store(uint32_t *to, hi a) { wasm_v128_store(to, a); }
static inline hi hi_add(hi a, hi b) { return wasm_i32x4_add(a, b); }
static inline hi hi_sub(hi a, hi b) { return wasm_i32x4_sub(a, b); }
static inline hi hi_mul(hi a, hi b) { return wasm_i32x4_mul(a, b); }
static inline hi hi_and(hi a, hi b) { return wasm_v128_and(a, b); }
static inline hi hi_or(hi a, hi b) { return wasm_v128_or(a, b); }
static inline hi hi_and_not(hi a, hi without) { return wasm_v128_andnot(a, without); }
static inline hi hi_equal(hi a, hi b) { return wasm_i32x4_eq(a, b); }
static inline uint32_t hi_lane_bits(hi mask) { return (uint32_t)wasm_i32x4_bitmask(mask); }

static FORCE_INLINE void hf_transpose(hf a, hf b, hf c, hf d, hf out[4]) {
    hf ab_low = wasm_i32x4_shuffle(a, b, 0, 4, 1, 5),
       ab_high = wasm_i32x4_shuffle(a, b, 2, 6, 3, 7);
    hf cd_low = wasm_i32x4_shuffle(c, d, 0, 4, 1, 5),
       cd_high = wasm_i32x4_shuffle(c, d, 2, 6, 3, 7);
    out[0] = wasm_i64x2_shuffle(ab_low, cd_low, 0, 2);
    out[1] = wasm_i64x2_shuffle(ab_low, cd_low, 1, 3);
    out[2] = wasm_i64x2_shuffle(ab_high, cd_high, 0, 2);
    out[3] = wasm_i64x2_shuffle(ab_high, cd_high, 1, 3);
}

#include "simd/halves.h"

#endif
