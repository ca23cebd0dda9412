// The primitives of scalar.h on 64-bit ARM's NEON.
#ifndef SCREE_SIMD_NEON_H
#define SCREE_SIMD_NEON_H

#include <arm_neon.h>

#include "base/platform.h"

typedef float32x4_t hf;
typedef uint32x4_t hi;

static inline hf hf_splat(float value) { return vdupq_n_f32(value); }
static inline hf hf_add(hf a, hf b) { return vaddq_f32(a, b); }
static inline hf hf_sub(hf a, hf b) { return vsubq_f32(a, b); }
static inline hf hf_mul(hf a, hf b) { return vmulq_f32(a, b); }
static inline hf hf_div(hf a, hf b) { return vdivq_f32(a, b); }
static inline hf hf_sqrt(hf a) { return vsqrtq_f32(a); }
static inline hi hf_bits(hf a) { return vreinterpretq_u32_f32(a); }
static inline hf hf_from_bits(hi a) { return vreinterpretq_f32_u32(a); }
static inline hi hf_less(hf a, hf b) { return vcltq_f32(a, b); }
static inline hi hf_at_most(hf a, hf b) { return vcleq_f32(a, b); }
static inline hf hf_select(hi mask, hf yes, hf no) { return vbslq_f32(mask, yes, no); }
static inline hi hf_floor_to_int(hf a) { return vreinterpretq_u32_s32(vcvtmq_s32_f32(a)); }

// As bytes, because a record may hold integers and the compiler must not assume otherwise.
static inline hf hf_load(const float *from) {
    return vreinterpretq_f32_u8(vld1q_u8((const uint8_t *)from));
}

static inline void hf_store(float *to, hf a) { vst1q_u8((uint8_t *)to, vreinterpretq_u8_f32(a)); }

// NEON's own minimum and maximum treat zeros of either sign, and NaN, in another way.
static inline hf hf_min(hf a, hf b) { return hf_select(hf_less(a, b), a, b); }
static inline hf hf_max(hf a, hf b) { return hf_select(hf_less(b, a), a, b); }

static inline hi hi_splat(uint32_t value) { return vdupq_n_u32(value); }
static inline hi hi_load(const uint32_t *from) { return vld1q_u32(from); }
static inline void hi_store(uint32_t *to, hi a) { vst1q_u32(to, a); }
static inline hi hi_add(hi a, hi b) { return vaddq_u32(a, b); }
static inline hi hi_sub(hi a, hi b) { return vsubq_u32(a, b); }
static inline hi hi_mul(hi a, hi b) { return vmulq_u32(a, b); }
static inline hi hi_and(hi a, hi b) { return vandq_u32(a, b); }
static inline hi hi_or(hi a, hi b) { return vorrq_u32(a, b); }
static inline hi hi_and_not(hi a, hi without) { return vbicq_u32(a, without); }
static inline hi hi_equal(hi a, hi b) { return vceqq_u32(a, b); }

static inline uint32_t hi_lane_bits(hi mask) {
    static const uint32_t lane_bit[4] = {1, 2, 4, 8};
    return vaddvq_u32(hi_and(mask, hi_load(lane_bit)));
}

static FORCE_INLINE void hf_transpose(hf a, hf b, hf c, hf d, hf out[4]) {
    hf ac_low = vzip1q_f32(a, c), ac_high = vzip2q_f32(a, c);
    hf bd_low = vzip1q_f32(b, d), bd_high = vzip2q_f32(b, d);
    out[0] = vzip1q_f32(ac_low, bd_low);
    out[1] = vzip2q_f32(ac_low, bd_low);
    out[2] = vzip1q_f32(ac_high, bd_high);
    out[3] = vzip2q_f32(ac_high, bd_high);
}

#include "simd/halves.h"

#endif
