// The SIMD wrapper on AVX-512F.
#include "base/simd/names.h"

#define WK_ISA(name) wk_avx512_##name
#define WK_LANES 16
#define WK_TARGET WK_TARGET_OF("avx512f,avx2,fma")

#ifndef WK_SIMD_AVX512_H
#define WK_SIMD_AVX512_H

#include <immintrin.h>

typedef __m512 vf;
typedef __mmask16 vm;

WK_VECTOR vf vf_set(float a) {
    return _mm512_set1_ps(a);
}
WK_VECTOR vf vf_load(const float *from) {
    return _mm512_loadu_ps(from);
}
WK_VECTOR void vf_store(float *to, vf a) {
    _mm512_storeu_ps(to, a);
}
WK_VECTOR vf vf_add(vf a, vf b) {
    return _mm512_add_ps(a, b);
}
WK_VECTOR vf vf_sub(vf a, vf b) {
    return _mm512_sub_ps(a, b);
}
WK_VECTOR vf vf_mul(vf a, vf b) {
    return _mm512_mul_ps(a, b);
}
WK_VECTOR vf vf_div(vf a, vf b) {
    return _mm512_div_ps(a, b);
}
WK_VECTOR vf vf_min(vf a, vf b) {
    return _mm512_min_ps(a, b);
}
WK_VECTOR vf vf_max(vf a, vf b) {
    return _mm512_max_ps(a, b);
}
WK_VECTOR vf vf_sqrt(vf a) {
    return _mm512_sqrt_ps(a);
}

WK_VECTOR vf vf_ticks_since(uint32_t now, vf ticks) {
    return _mm512_cvtepi32_ps(
        _mm512_sub_epi32(_mm512_set1_epi32((int)now), _mm512_castps_si512(ticks)));
}

WK_VECTOR vf vf_pack_color(vf r, vf g, vf b, vf a) {
    __m512i low =
        _mm512_or_si512(_mm512_cvtps_epi32(r), _mm512_slli_epi32(_mm512_cvtps_epi32(g), 8));
    __m512i high = _mm512_or_si512(_mm512_slli_epi32(_mm512_cvtps_epi32(b), 16),
                                   _mm512_slli_epi32(_mm512_cvtps_epi32(a), 24));
    return _mm512_castsi512_ps(_mm512_or_si512(low, high));
}

/// Transposes four vectors, each group of four lanes by itself.
WK_VECTOR void WK_ISA(transpose)(const vf *in, vf *out, size_t out_stride) {
    vf low01 = _mm512_unpacklo_ps(in[0], in[1]), high01 = _mm512_unpackhi_ps(in[0], in[1]);
    vf low23 = _mm512_unpacklo_ps(in[2], in[3]), high23 = _mm512_unpackhi_ps(in[2], in[3]);
    out[0] = _mm512_shuffle_ps(low01, low23, 0x44);
    out[out_stride] = _mm512_shuffle_ps(low01, low23, 0xEE);
    out[2 * out_stride] = _mm512_shuffle_ps(high01, high23, 0x44);
    out[3 * out_stride] = _mm512_shuffle_ps(high01, high23, 0xEE);
}

WK_VECTOR vf vf_abs(vf a) {
    return _mm512_abs_ps(a);
}
WK_VECTOR vf vf_fma(vf a, vf b, vf c) {
    return _mm512_fmadd_ps(a, b, c);
}
WK_VECTOR vf vf_fnma(vf a, vf b, vf c) {
    return _mm512_fnmadd_ps(a, b, c);
}
WK_VECTOR vm vf_less(vf a, vf b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}
WK_VECTOR vf vf_select(vm mask, vf a, vf b) {
    return _mm512_mask_blend_ps(mask, b, a);
}
WK_VECTOR uint32_t vm_bits(vm mask) {
    return mask;
}

WK_VECTOR vf vf_previous(vf before, vf a) {
    __m512i lanes =
        _mm512_setr_epi32(15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30);
    return _mm512_permutex2var_ps(before, lanes, a);
}

#include "base/simd/x86_rows.h"

WK_VECTOR vf vf_rsqrt(vf a) {
    return WK_ISA(refine_rsqrt)(a, _mm512_rsqrt14_ps(a));
}

/// Transposes four vectors, with a group of four lanes as the unit.
WK_VECTOR void WK_ISA(transpose_groups)(const vf *in, vf *out, size_t out_stride) {
    vf low01 = _mm512_shuffle_f32x4(in[0], in[1], 0x44),
       high01 = _mm512_shuffle_f32x4(in[0], in[1], 0xEE);
    vf low23 = _mm512_shuffle_f32x4(in[2], in[3], 0x44),
       high23 = _mm512_shuffle_f32x4(in[2], in[3], 0xEE);
    out[0] = _mm512_shuffle_f32x4(low01, low23, 0x88);
    out[out_stride] = _mm512_shuffle_f32x4(low01, low23, 0xDD);
    out[2 * out_stride] = _mm512_shuffle_f32x4(high01, high23, 0x88);
    out[3 * out_stride] = _mm512_shuffle_f32x4(high01, high23, 0xDD);
}

WK_VECTOR void vf_load_records(const float *from, vf *columns) {
    const vf lines[4] = {vf_load(from), vf_load(from + 16), vf_load(from + 32), vf_load(from + 48)};
    vf rows[4];
    WK_ISA(transpose_groups)(lines, rows, 1);
    WK_ISA(transpose)(rows, columns, 1);
}

/// The records in memory order, 64 bytes to a vector.
WK_VECTOR void WK_ISA(lines_of)(const vf *columns, vf *lines, size_t count) {
    vf rows[16];
    WK_ISA(rows_of)(columns, rows, count);
    WK_UNROLL
    for (size_t i = 0; i < count / 4; i++) {
        WK_ISA(transpose_groups)(rows + 4 * i, lines + i, count / 4);
    }
}

WK_VECTOR void vf_store_records(float *to, const vf *columns, size_t count) {
    vf lines[16];
    WK_ISA(lines_of)(columns, lines, count);
    WK_UNROLL
    for (size_t i = 0; i < count; i++) {
        vf_store(to + 16 * i, lines[i]);
    }
}

WK_VECTOR void vf_stream_records(float *to, const vf *columns, size_t count) {
    vf lines[16];
    WK_ISA(lines_of)(columns, lines, count);
    if ((uintptr_t)to % 64 == 0) {
        WK_UNROLL
        for (size_t i = 0; i < count; i++) {
            _mm512_stream_ps(to + 16 * i, lines[i]);
        }
        return;
    }
    WK_UNROLL
    for (size_t i = 0; i < count; i++) {
        _mm_stream_ps(to + 16 * i, _mm512_castps512_ps128(lines[i]));
        _mm_stream_ps(to + 16 * i + 4, _mm512_extractf32x4_ps(lines[i], 1));
        _mm_stream_ps(to + 16 * i + 8, _mm512_extractf32x4_ps(lines[i], 2));
        _mm_stream_ps(to + 16 * i + 12, _mm512_extractf32x4_ps(lines[i], 3));
    }
}

#include "base/simd/vec3.h"

#endif
