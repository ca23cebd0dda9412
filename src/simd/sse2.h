// The primitives of scalar.h on SSE2.
#ifndef SCREE_SIMD_SSE2_H
#define SCREE_SIMD_SSE2_H

#include <emmintrin.h>

#include "base/platform.h"

typedef __m128 hf;
typedef __m128i hi;

static inline hf hf_splat(float value) { return _mm_set1_ps(value); }
static inline hf hf_load(const float *from) { return _mm_loadu_ps(from); }
static inline void hf_store(float *to, hf a) { _mm_storeu_ps(to, a); }
static inline hf hf_add(hf a, hf b) { return _mm_add_ps(a, b); }
static inline hf hf_sub(hf a, hf b) { return _mm_sub_ps(a, b); }
static inline hf hf_mul(hf a, hf b) { return _mm_mul_ps(a, b); }
static inline hf hf_div(hf a, hf b) { return _mm_div_ps(a, b); }
static inline hf hf_sqrt(hf a) { return _mm_sqrt_ps(a); }
static inline hf hf_min(hf a, hf b) { return _mm_min_ps(a, b); }
static inline hf hf_max(hf a, hf b) { return _mm_max_ps(a, b); }
static inline hi hf_bits(hf a) { return _mm_castps_si128(a); }
static inline hf hf_from_bits(hi a) { return _mm_castsi128_ps(a); }
static inline hi hf_less(hf a, hf b) { return hf_bits(_mm_cmplt_ps(a, b)); }
static inline hi hf_at_most(hf a, hf b) { return hf_bits(_mm_cmple_ps(a, b)); }

static inline hf hf_select(hi mask, hf yes, hf no) {
    return _mm_or_ps(_mm_and_ps(hf_from_bits(mask), yes), _mm_andnot_ps(hf_from_bits(mask), no));
}

// Truncates, and adds the mask's -1 wherever that went up.
static inline hi hf_floor_to_int(hf a) {
    hi whole = _mm_cvttps_epi32(a);
    return _mm_add_epi32(whole, hf_less(a, _mm_cvtepi32_ps(whole)));
}

static inline hi hi_splat(uint32_t value) { return _mm_set1_epi32((int)value); }
static inline hi hi_load(const uint32_t *from) { return _mm_loadu_si128((const void *)from); }
static inline void hi_store(uint32_t *to, hi a) { _mm_storeu_si128((void *)to, a); }
static inline hi hi_add(hi a, hi b) { return _mm_add_epi32(a, b); }
static inline hi hi_sub(hi a, hi b) { return _mm_sub_epi32(a, b); }
static inline hi hi_and(hi a, hi b) { return _mm_and_si128(a, b); }
static inline hi hi_or(hi a, hi b) { return _mm_or_si128(a, b); }
static inline hi hi_and_not(hi a, hi without) { return _mm_andnot_si128(without, a); }
static inline hi hi_equal(hi a, hi b) { return _mm_cmpeq_epi32(a, b); }
static inline uint32_t hi_lane_bits(hi mask) {
    return (uint32_t)_mm_movemask_ps(hf_from_bits(mask));
}

// SSE2 multiplies only the even lanes.
static inline hi hi_mul(hi a, hi b) {
    hi even = _mm_mul_epu32(a, b);
    hi odd = _mm_mul_epu32(_mm_srli_epi64(a, 32), _mm_srli_epi64(b, 32));
    return _mm_unpacklo_epi32(_mm_shuffle_epi32(even, 0x08), _mm_shuffle_epi32(odd, 0x08));
}

static FORCE_INLINE void hf_transpose(hf a, hf b, hf c, hf d, hf out[4]) {
    hf ab_low = _mm_unpacklo_ps(a, b), ab_high = _mm_unpackhi_ps(a, b);
    hf cd_low = _mm_unpacklo_ps(c, d), cd_high = _mm_unpackhi_ps(c, d);
    out[0] = _mm_movelh_ps(ab_low, cd_low);
    out[1] = _mm_movehl_ps(cd_low, ab_low);
    out[2] = _mm_movelh_ps(ab_high, cd_high);
    out[3] = _mm_movehl_ps(cd_high, ab_high);
}

#include "simd/halves.h"

#endif
