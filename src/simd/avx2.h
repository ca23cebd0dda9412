// The primitives of scalar.h on AVX2.
#ifndef SCREE_SIMD_AVX2_H
#define SCREE_SIMD_AVX2_H

#include <immintrin.h>

#include "base/platform.h"
#include "simd/dispatch.h"

typedef __m256 vf;
typedef __m256i vi;

static inline vf vf_splat(float value) { return _mm256_set1_ps(value); }
static inline vf vf_load(const float *from) { return _mm256_loadu_ps(from); }
static inline void vf_store(float *to, vf a) { _mm256_storeu_ps(to, a); }
static inline vf vf_add(vf a, vf b) { return _mm256_add_ps(a, b); }
static inline vf vf_sub(vf a, vf b) { return _mm256_sub_ps(a, b); }
static inline vf vf_mul(vf a, vf b) { return _mm256_mul_ps(a, b); }
static inline vf vf_div(vf a, vf b) { return _mm256_div_ps(a, b); }
static inline vf vf_sqrt(vf a) { return _mm256_sqrt_ps(a); }
static inline vf vf_min(vf a, vf b) { return _mm256_min_ps(a, b); }
static inline vf vf_max(vf a, vf b) { return _mm256_max_ps(a, b); }
static inline vi vf_bits(vf a) { return _mm256_castps_si256(a); }
static inline vf vf_from_bits(vi a) { return _mm256_castsi256_ps(a); }
static inline vi vf_less(vf a, vf b) { return vf_bits(_mm256_cmp_ps(a, b, _CMP_LT_OQ)); }
static inline vi vf_at_most(vf a, vf b) { return vf_bits(_mm256_cmp_ps(a, b, _CMP_LE_OQ)); }
static inline vf vf_select(vi mask, vf yes, vf no) {
    return _mm256_blendv_ps(no, yes, vf_from_bits(mask));
}
static inline vi vf_floor_to_int(vf a) { return _mm256_cvttps_epi32(_mm256_floor_ps(a)); }

static inline vi vi_splat(uint32_t value) { return _mm256_set1_epi32((int)value); }
static inline vi vi_load(const uint32_t *from) { return _mm256_loadu_si256((const void *)from); }
static inline void vi_store(uint32_t *to, vi a) { _mm256_storeu_si256((void *)to, a); }
static inline vi vi_add(vi a, vi b) { return _mm256_add_epi32(a, b); }
static inline vi vi_sub(vi a, vi b) { return _mm256_sub_epi32(a, b); }
static inline vi vi_mul(vi a, vi b) { return _mm256_mullo_epi32(a, b); }
static inline vi vi_and(vi a, vi b) { return _mm256_and_si256(a, b); }
static inline vi vi_or(vi a, vi b) { return _mm256_or_si256(a, b); }
static inline vi vi_and_not(vi a, vi without) { return _mm256_andnot_si256(without, a); }
static inline vi vi_equal(vi a, vi b) { return _mm256_cmpeq_epi32(a, b); }
static inline uint32_t vi_lane_bits(vi mask) {
    return (uint32_t)_mm256_movemask_ps(vf_from_bits(mask));
}

// Transposes each half of four registers.
static FORCE_INLINE void avx2_transpose(vf a, vf b, vf c, vf d, vf out[4]) {
    vf ab_low = _mm256_unpacklo_ps(a, b);
    vf ab_high = _mm256_unpackhi_ps(a, b);
    vf cd_low = _mm256_unpacklo_ps(c, d);
    vf cd_high = _mm256_unpackhi_ps(c, d);
    out[0] = _mm256_shuffle_ps(ab_low, cd_low, 0x44);
    out[1] = _mm256_shuffle_ps(ab_low, cd_low, 0xEE);
    out[2] = _mm256_shuffle_ps(ab_high, cd_high, 0x44);
    out[3] = _mm256_shuffle_ps(ab_high, cd_high, 0xEE);
}

static FORCE_INLINE void vf_load_records(const void *const records[LANES], vf columns[4]) {
    avx2_transpose(_mm256_loadu2_m128(records[4], records[0]),
                   _mm256_loadu2_m128(records[5], records[1]),
                   _mm256_loadu2_m128(records[6], records[2]),
                   _mm256_loadu2_m128(records[7], records[3]), columns);
}

static FORCE_INLINE void vf_store_records(void *const records[LANES], const vf columns[4]) {
    vf rows[4];
    avx2_transpose(columns[0], columns[1], columns[2], columns[3], rows);
    _mm256_storeu2_m128(records[4], records[0], rows[0]);
    _mm256_storeu2_m128(records[5], records[1], rows[1]);
    _mm256_storeu2_m128(records[6], records[2], rows[2]);
    _mm256_storeu2_m128(records[7], records[3], rows[3]);
}

#endif
