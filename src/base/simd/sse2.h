// The SIMD wrapper on SSE2, which every x86-64 processor has.
#include "base/simd/names.h"

#define WK_ISA(name) wk_sse2_##name
#define WK_LANES 4
#define WK_TARGET

#ifndef WK_SIMD_SSE2_H
#define WK_SIMD_SSE2_H

#include <emmintrin.h>

typedef __m128 vf;
typedef __m128 vm;

WK_VECTOR vf vf_set(float a) {
    return _mm_set1_ps(a);
}
WK_VECTOR vf vf_load(const float *from) {
    return _mm_loadu_ps(from);
}
WK_VECTOR void vf_store(float *to, vf a) {
    _mm_storeu_ps(to, a);
}
WK_VECTOR vf vf_add(vf a, vf b) {
    return _mm_add_ps(a, b);
}
WK_VECTOR vf vf_sub(vf a, vf b) {
    return _mm_sub_ps(a, b);
}
WK_VECTOR vf vf_mul(vf a, vf b) {
    return _mm_mul_ps(a, b);
}
WK_VECTOR vf vf_div(vf a, vf b) {
    return _mm_div_ps(a, b);
}
WK_VECTOR vf vf_min(vf a, vf b) {
    return _mm_min_ps(a, b);
}
WK_VECTOR vf vf_max(vf a, vf b) {
    return _mm_max_ps(a, b);
}
WK_VECTOR vf vf_sqrt(vf a) {
    return _mm_sqrt_ps(a);
}

/// Transposes four vectors, each group of four lanes by itself.
WK_VECTOR void WK_ISA(transpose)(const vf *in, vf *out, size_t out_stride) {
    vf low01 = _mm_unpacklo_ps(in[0], in[1]), high01 = _mm_unpackhi_ps(in[0], in[1]);
    vf low23 = _mm_unpacklo_ps(in[2], in[3]), high23 = _mm_unpackhi_ps(in[2], in[3]);
    out[0] = _mm_shuffle_ps(low01, low23, 0x44);
    out[out_stride] = _mm_shuffle_ps(low01, low23, 0xEE);
    out[2 * out_stride] = _mm_shuffle_ps(high01, high23, 0x44);
    out[3 * out_stride] = _mm_shuffle_ps(high01, high23, 0xEE);
}

WK_VECTOR vf vf_abs(vf a) {
    return _mm_andnot_ps(vf_set(-0.0f), a);
}
WK_VECTOR vm vf_less(vf a, vf b) {
    return _mm_cmplt_ps(a, b);
}
WK_VECTOR vf vf_select(vm mask, vf a, vf b) {
    return _mm_or_ps(_mm_and_ps(mask, a), _mm_andnot_ps(mask, b));
}
WK_VECTOR uint32_t vm_bits(vm mask) {
    return (uint32_t)_mm_movemask_ps(mask);
}
WK_VECTOR vf vf_previous(vf before, vf a) {
    return _mm_shuffle_ps(_mm_shuffle_ps(before, a, 0x0F), a, 0x98);
}

#include "base/simd/x86_rows.h"

WK_VECTOR void vf_load_records(const float *from, vf *columns) {
    const vf rows[4] = {vf_load(from), vf_load(from + 4), vf_load(from + 8), vf_load(from + 12)};
    WK_ISA(transpose)(rows, columns, 1);
}

WK_VECTOR void vf_store_records(float *to, const vf *columns, size_t count) {
    vf rows[WK_LONGEST_RECORD];
    WK_ISA(rows_of)(columns, rows, count);
    WK_UNROLL
    for (size_t i = 0; i < count; i++) {
        vf_store(to + 4 * i, rows[i]);
    }
}

WK_VECTOR vf vi_set(uint32_t a) {
    return _mm_castsi128_ps(_mm_set1_epi32((int)a));
}
WK_VECTOR vf vi_add(vf a, vf b) {
    return _mm_castsi128_ps(_mm_add_epi32(_mm_castps_si128(a), _mm_castps_si128(b)));
}
WK_VECTOR vf vi_and(vf a, vf b) {
    return _mm_castsi128_ps(_mm_and_si128(_mm_castps_si128(a), _mm_castps_si128(b)));
}
WK_VECTOR vf vi_or(vf a, vf b) {
    return _mm_castsi128_ps(_mm_or_si128(_mm_castps_si128(a), _mm_castps_si128(b)));
}
WK_VECTOR vf vi_shift_left(vf a, int32_t bits) {
    return _mm_castsi128_ps(_mm_slli_epi32(_mm_castps_si128(a), bits));
}
WK_VECTOR vf vi_shift_right(vf a, int32_t bits) {
    return _mm_castsi128_ps(_mm_srli_epi32(_mm_castps_si128(a), bits));
}
WK_VECTOR vf vi_truncate(vf a) {
    return _mm_castsi128_ps(_mm_cvttps_epi32(a));
}
WK_VECTOR vf vi_to_float(vf a) {
    return _mm_cvtepi32_ps(_mm_castps_si128(a));
}

WK_VECTOR vm vm_of(uint32_t bits) {
    const __m128i lanes = _mm_setr_epi32(1, 2, 4, 8);
    return _mm_castsi128_ps(
        _mm_cmpeq_epi32(_mm_and_si128(_mm_set1_epi32((int)bits), lanes), lanes));
}

typedef const uint32_t *vg;

WK_VECTOR vg vg_of(const uint32_t *indices) {
    return indices;
}
WK_VECTOR vf vf_gather(const float *from, vg at) {
    return _mm_setr_ps(from[at[0]], from[at[1]], from[at[2]], from[at[3]]);
}

WK_VECTOR void vf_store_quads(float *to, size_t stride, const vf *columns) {
    vf rows[4];
    WK_ISA(transpose)(columns, rows, 1);
    WK_UNROLL
    for (size_t i = 0; i < 4; i++) {
        vf_store(to + i * stride, rows[i]);
    }
}

#include "base/simd/derived.h"

#endif
